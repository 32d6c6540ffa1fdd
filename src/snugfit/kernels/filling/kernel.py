"""The two searches: annealing finds good fillings, and a depth-first sweep settles the rest."""

from __future__ import annotations

from typing import Any

import numpy as np

from snugfit.kernels.compiling.decorators import inline, kernel, unsigned
from snugfit.kernels.filling.state import FOUND, NONE, REFUTED, SEARCHING, Board, Tree

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF, _ONE = np.uint64(32), np.uint64(1)


@kernel
def anneal(b: Board) -> None:
    """Put an option on an empty cell and lift those in its way, if that loses little."""
    status, o = b.status[0], b.options
    while status.effort > 0 and status.holes and status.value < status.goal:
        status.effort -= 25
        cell = b.holes[_below(b, status.holes)]
        first = b.cover_starts[cell]
        option = b.covers[first + _below(b, b.cover_starts[cell + 1] - first)]
        loss, rivals = _rivals_of(b, option)
        if loss > 0 and (loss >= len(b.odds) or _below(b, 2**32) >= b.odds[loss]):
            continue
        if loss > 0:  # only now can a record be lost
            _keep_if_best(b)
        for rival in b.rivals[:rivals]:
            _lift(b, rival)
        _lay(b, option)
        status.effort -= 10 * (o.starts[option + 1] - o.starts[option])
    _keep_if_best(b)


@kernel
def lay_greedily(b: Board, order: Any) -> None:
    for option in order:
        if not _rivals_of(b, option)[1]:
            _lay(b, option)
    _keep_if_best(b)


@inline
def _below(b: Board, count: int) -> Any:
    status = b.status[0]
    status.random += _MIXER
    return np.int64((_mix(unsigned(0), status.random) >> _HALF) * unsigned(count) >> _HALF)


@inline
def _mix(mixed: Any, word: Any) -> Any:
    mixed ^= word
    mixed = (mixed ^ mixed >> _HALF) * _MIXER
    return (mixed ^ mixed >> _HALF) * _MIXER


@inline
def _rivals_of(b: Board, option: int) -> tuple[int, int]:
    """List those that must make way for it. Returns the value lost, and how many they are."""
    o = b.options
    stock = o.stocks[option]
    loss, count, used = -o.values[stock], 0, b.used[stock]
    for entry in range(o.starts[option], o.starts[option + 1]):
        rival = b.owners[unsigned(o.cells[unsigned(entry)])]
        is_new = rival != NONE
        for earlier in range(count):
            is_new &= b.rivals[earlier] != rival
        if is_new:
            b.rivals[count] = rival
            count += 1
            loss += o.values[o.stocks[rival]]
            used -= o.stocks[rival] == stock
    if used == o.limits[stock]:
        b.rivals[count] = b.copies[b.copy_starts[stock] + _below(b, used)]
        count += 1
        loss += o.values[stock]
    return loss, count


@inline
def _lift(b: Board, option: int) -> None:
    status, o = b.status[0], b.options
    for cell in o.cells[o.starts[option] : o.starts[option + 1]]:
        b.owners[cell] = NONE
        b.holes[status.holes], b.hole_slots[cell] = cell, status.holes
        status.holes += 1
    stock = o.stocks[option]
    status.value -= o.values[stock]
    b.used[stock] -= 1
    last = b.copies[b.copy_starts[stock] + b.used[stock]]
    b.copies[b.copy_slots[option]], b.copy_slots[last] = last, b.copy_slots[option]


@inline
def _lay(b: Board, option: int) -> None:
    status, o = b.status[0], b.options
    for cell in o.cells[o.starts[option] : o.starts[option + 1]]:
        b.owners[cell] = option
        status.holes -= 1
        last = b.holes[status.holes]
        b.holes[b.hole_slots[cell]], b.hole_slots[last] = last, b.hole_slots[cell]
    stock = o.stocks[option]
    status.value += o.values[stock]
    b.copy_slots[option] = b.copy_starts[stock] + b.used[stock]
    b.copies[b.copy_slots[option]] = option
    b.used[stock] += 1


@inline
def _keep_if_best(b: Board) -> None:
    status = b.status[0]
    if status.value > status.best:
        status.best = status.value
        status.effort -= len(b.owners) // 4
        for cell in range(len(b.owners)):
            b.best_owners[cell] = b.owners[cell]


@kernel
def prove(t: Tree, failures: Any) -> None:
    """Cover the first free cell in each way, or leave it empty, until the need is met.

    A row of `failures` is a whole state, and then a need that it is known not to meet.
    """
    status, o = t.status[0], t.options
    while status.effort > 0 and status.outcome == SEARCHING:
        depth = status.depth
        level = t.levels[depth]
        option, end = level.next, t.firsts[level.cell + 1]
        while option < end and not _has(t.live[depth], option):
            option += 1
        if option > end:
            _retreat(t, failures)
            continue
        level.next, level.chosen = option + 1, option if option < end else NONE
        child = t.levels[depth + 1]
        child.need = level.need - (o.values[o.stocks[option]] if option < end else 0)
        child.weight = level.weight - (t.loads[option] if option < end else t.weights[level.cell])
        status.effort -= 10
        if child.need <= 0:
            status.outcome = FOUND
        elif child.weight >= child.need * status.unit:
            _take(t, depth)
            if _has_hope(t, depth) and not _has_failed(t, failures, depth + 1):
                status.depth += 1
                if option < end:
                    t.left[o.stocks[option]] -= 1


@inline
def _has(words: Any, bit: int) -> Any:
    return words[unsigned(bit >> 6)] >> unsigned(bit & 63) & _ONE


@inline
def _drop(words: Any, bit: int) -> None:
    words[unsigned(bit >> 6)] &= ~(_ONE << unsigned(bit & 63))


@inline
def _take(t: Tree, depth: int) -> None:
    """Make the next level's state and options, from this one's and its choice."""
    level, o = t.levels[depth], t.options
    state, live = t.states[depth + 1], t.live[depth + 1]
    for word in range(len(state)):
        state[word] = t.states[depth, word]
    for word in range(len(live)):
        live[word] = t.live[depth, word]
    t.status[0].effort -= 150 + len(live)
    if level.chosen == NONE:
        _close(t, state, live, level.cell)
        return
    for entry in range(o.starts[level.chosen], o.starts[level.chosen + 1]):
        _close(t, state, live, o.cells[unsigned(entry)])
    stock = o.stocks[level.chosen]
    state[t.tally_words[stock]] += t.tally_units[stock]
    if t.left[stock] == 1:
        for word in range(len(live)):
            live[word] &= ~t.stocked[stock, word]


@inline
def _close(t: Tree, state: Any, live: Any, cell: int) -> None:
    _drop(state, cell)
    at = unsigned(cell)
    for word in range(t.spans[at, 0], t.spans[at, 1]):
        live[unsigned(word)] &= ~t.covering[at, unsigned(word)]


@inline
def _has_hope(t: Tree, depth: int) -> bool:
    """Write off the cells that nothing can cover now, which prunes and makes more states alike."""
    level, child = t.levels[depth], t.levels[depth + 1]
    state, live = t.states[depth + 1], t.live[depth + 1]
    spare, first = child.weight - child.need * t.status[0].unit, NONE
    for cell in range(level.cell + 1, len(t.weights)):
        if first != NONE and cell > t.horizons[level.cell]:
            break
        if not _has(state, cell):
            continue
        at = unsigned(cell)
        word = t.spans[at, 1] - 1
        while word >= t.spans[at, 0] and not live[unsigned(word)] & t.covering[at, unsigned(word)]:
            word -= 1
        if word < t.spans[at, 0]:
            _drop(state, cell)
            spare -= t.weights[at]
            if spare < 0:
                return False
        elif first == NONE:
            first = cell
    child.weight = spare + child.need * t.status[0].unit
    child.cell, child.next = first, t.firsts[first]
    return first != NONE


@inline
def _row_for(state: Any, failures: Any) -> Any:
    mixed = unsigned(0)
    for word in state:
        mixed = _mix(mixed, word)
    return mixed >> _HALF & unsigned(len(failures) - 1)


@inline
def _has_failed(t: Tree, failures: Any, depth: int) -> bool:
    state = t.states[depth]
    row, differences = failures[_row_for(state, failures)], unsigned(0)
    for word in range(len(state)):
        differences |= row[word] ^ state[word]
    return bool(not differences and np.int64(row[len(state)]) <= t.levels[depth].need)


@inline
def _retreat(t: Tree, failures: Any) -> None:
    status = t.status[0]
    state = t.states[status.depth]
    row = failures[_row_for(state, failures)]
    for word in range(len(state)):
        row[word] = state[word]
    row[len(state)] = t.levels[status.depth].need
    status.stored += 1
    status.depth -= 1
    if status.depth < 0:
        status.outcome = REFUTED
    elif t.levels[status.depth].chosen != NONE:
        t.left[t.options.stocks[t.levels[status.depth].chosen]] += 1
