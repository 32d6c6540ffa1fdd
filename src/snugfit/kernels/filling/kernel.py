"""The two searches: annealing finds good fillings, and a depth-first sweep settles the rest."""

from __future__ import annotations

from typing import Any

import numpy as np

from snugfit.kernels.filling.state import (
    FOUND,
    NONE,
    REFUTED,
    SEARCHING,
    AnnealingState,
    ProvingState,
)
from snugfit.kernels.native.arguments import Ints1D, Words2D
from snugfit.kernels.native.decorators import inline, kernel, unsigned
from snugfit.kernels.simd.hashing import GOLDEN, HALF, mix, scaled

_ONE = np.uint64(1)


@kernel
def anneal_filling(s: AnnealingState) -> None:
    """Put an option on an empty cell and lift those in its way, if that loses little."""
    status, o = s.status[0], s.options
    _enter_zone(s)
    while status.effort > 0 and status.holes and status.gain < status.goal:
        status.effort -= 25
        cell = s.holes[_below(s, status.holes)]
        first = s.cover_starts[cell]
        option = s.covers[first + _below(s, s.cover_starts[cell + 1] - first)]
        if not _is_in_zone(s, option):  # whose cells another thread may be changing
            continue
        loss, rivals = _rivals_of(s, option)
        if loss > 0 and (loss >= len(s.odds) or _below(s, 2**32) >= s.odds[loss]):
            continue
        may_lift = True
        for rival in s.rivals[:rivals]:
            may_lift &= _is_in_zone(s, rival)
        if not may_lift:
            continue
        if loss > 0:  # only now can a record be lost
            _keep_if_best(s)
        for rival in s.rivals[:rivals]:
            _lift(s, rival)
        _lay(s, option)
        status.effort -= 10 * (o.starts[option + 1] - o.starts[option])
    _keep_if_best(s)


@kernel
def lay_greedily(s: AnnealingState, order: Ints1D) -> None:
    _enter_zone(s)
    for option in order:
        if not _rivals_of(s, option)[1]:
            _lay(s, option)
    _keep_if_best(s)


@inline
def _enter_zone(s: AnnealingState) -> None:
    status = s.status[0]
    status.holes = status.gain = status.best = 0
    for cell in range(status.low, status.high):
        s.best_owners[cell] = s.owners[cell]
        if s.owners[cell] == NONE and s.cover_starts[cell] < s.cover_starts[cell + 1]:
            s.holes[status.holes], s.hole_slots[cell] = cell, status.holes
            status.holes += 1


@inline
def _is_in_zone(s: AnnealingState, option: int) -> Any:
    status, o = s.status[0], s.options
    first, last = o.starts[unsigned(option)], o.starts[unsigned(option + 1)] - 1
    return (status.low <= o.cells[unsigned(first)]) & (o.cells[unsigned(last)] < status.high)


@inline
def _below(s: AnnealingState, count: int) -> Any:
    status = s.status[0]
    status.random += GOLDEN
    return np.int64(scaled(_mix(unsigned(0), status.random), count))


@inline
def _mix(mixed: Any, word: Any) -> Any:
    """This folds a word's high half into its low one first, which `mix` does not."""
    return mix(mixed ^ word, (mixed ^ word) >> HALF)


@inline
def _rivals_of(s: AnnealingState, option: int) -> tuple[int, int]:
    """List the options that must make way for one. Returns the value lost, and their number."""
    o = s.options
    stock = o.stocks[option]
    loss, count, used = -o.values[stock], 0, s.used[stock]
    for entry in range(o.starts[option], o.starts[option + 1]):
        rival = s.owners[unsigned(o.cells[unsigned(entry)])]
        is_new = rival != NONE
        for earlier in range(count):
            is_new &= s.rivals[earlier] != rival
        if is_new:
            s.rivals[count] = rival
            count += 1
            loss += o.values[o.stocks[rival]]
            used -= o.stocks[rival] == stock
    if s.is_scarce[stock] and used == o.limits[stock]:
        s.rivals[count] = s.copies[s.copy_starts[stock] + _below(s, used)]
        count += 1
        loss += o.values[stock]
    return loss, count


@inline
def _lift(s: AnnealingState, option: int) -> None:
    status, o = s.status[0], s.options
    for cell in o.cells[o.starts[option] : o.starts[option + 1]]:
        s.owners[cell] = NONE
        s.holes[status.holes], s.hole_slots[cell] = cell, status.holes
        status.holes += 1
    stock = o.stocks[option]
    status.gain -= o.values[stock]
    if s.is_scarce[stock]:
        s.used[stock] -= 1
        last = s.copies[s.copy_starts[stock] + s.used[stock]]
        s.copies[s.copy_slots[option]], s.copy_slots[last] = last, s.copy_slots[option]


@inline
def _lay(s: AnnealingState, option: int) -> None:
    status, o = s.status[0], s.options
    for cell in o.cells[o.starts[option] : o.starts[option + 1]]:
        s.owners[cell] = option
        status.holes -= 1
        last = s.holes[status.holes]
        s.holes[s.hole_slots[cell]], s.hole_slots[last] = last, s.hole_slots[cell]
    stock = o.stocks[option]
    status.gain += o.values[stock]
    if s.is_scarce[stock]:
        s.copy_slots[option] = s.copy_starts[stock] + s.used[stock]
        s.copies[s.copy_slots[option]] = option
        s.used[stock] += 1


@inline
def _keep_if_best(s: AnnealingState) -> None:
    status = s.status[0]
    if status.gain > status.best:
        status.best = status.gain
        status.effort -= (status.high - status.low) // 4
        for cell in range(status.low, status.high):
            s.best_owners[cell] = s.owners[cell]


@kernel
def prove_filling(t: ProvingState, failures: Words2D) -> None:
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
def _take(t: ProvingState, depth: int) -> None:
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
def _close(t: ProvingState, state: Any, live: Any, cell: int) -> None:
    _drop(state, cell)
    at = unsigned(cell)
    for word in range(t.spans[at, 0], t.spans[at, 1]):
        live[unsigned(word)] &= ~t.covering[at, unsigned(word)]


@inline
def _has_hope(t: ProvingState, depth: int) -> bool:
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
    return mixed >> HALF & unsigned(len(failures) - 1)


@inline
def _has_failed(t: ProvingState, failures: Any, depth: int) -> bool:
    state = t.states[depth]
    row, differences = failures[_row_for(state, failures)], unsigned(0)
    for word in range(len(state)):
        differences |= row[word] ^ state[word]
    return bool(not differences and np.int64(row[len(state)]) <= t.levels[depth].need)


@inline
def _retreat(t: ProvingState, failures: Any) -> None:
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
