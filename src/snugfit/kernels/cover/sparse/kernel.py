"""Depth-first exact cover on sparse lists, with bounds, amounts and colours.

A decision takes an option; undoing it bans that option instead. Options that can no longer be
used are *hidden*, and a trail of them makes undoing cheap. The items that still need options form
a sparse set, as in Knuth's dancing cells. Each decision serves the item with the least to spare.

Where the items are many, a *tournament* finds that item without looking at them all: a binary tree
whose leaves are blocks of items, and whose every node holds the tightest item below it.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from snugfit.kernels.cover.sparse.state import BLOCK, NO_ITEM, SparseState
from snugfit.kernels.native.arguments import Ints1D
from snugfit.kernels.native.decorators import inline, kernel, outline
from snugfit.kernels.simd.hashing import random_below

_DEAD_END, _SOLVED = -1, -2
_NO_NEED = 2**30  # ranks an item that may take more options after all those that must
_ENTRY_EFFORT = 2
_LONGEST_DIVE = 20_000_000  # a dive cannot be paused, so a very deep one is cut short


@kernel
def begin_sparse(s: SparseState, taken: Ints1D, banned: Ints1D, path: Ints1D) -> None:
    """Go back to the root, from there into a branch, and along the path of a paused search."""
    status = s.status[0]
    while status.depth:
        _undo(s)
    for option in banned:
        if not s.hidden[option]:
            _decide(s, option, False)
    status.finished = False
    for option in taken:
        if s.hidden[option]:
            status.finished = True
        else:
            _decide(s, option, True)
    status.floor = status.depth
    for step in path:
        _decide(s, step if step >= 0 else ~step, step >= 0)
    status.effort, status.listed = 0, 0


@kernel
def advance_sparse(s: SparseState) -> None:
    status = s.status[0]
    while not status.finished and status.effort < status.limit:
        item = _tightest_item(s)
        if item >= 0:
            forced = s.items[item].supply == s.items[item].need
            _decide(s, _visible_option(s, item), True)
            s.decisions[status.depth - 1].forced = forced
            continue
        if item == _SOLVED:
            _record_solution(s)
        while status.depth > status.floor and not _has_alternative(s.decisions[status.depth - 1]):
            _undo(s)
        if status.depth == status.floor:
            status.finished = True
        else:
            _undo(s)
            _decide(s, s.decisions[status.depth].option, False)


@kernel
def dive_sparse(s: SparseState) -> None:
    """Make one random descent, to estimate the branch's effort and solutions."""
    status = s.status[0]
    weight, effort, item = 1.0, 0.0, _DEAD_END
    until = status.effort + _LONGEST_DIVE
    while not status.finished and weight < 1e250 and status.effort < until:
        before = status.effort
        item = _tightest_item(s)
        if item < 0:
            break
        # A child bans the item's first few options and takes the next, if one is left.
        options = _visible_count(s, item)
        children = options + (s.items[item].need <= 0)
        child = random_below(status, children)
        for _ in range(child):
            _decide(s, _visible_option(s, item), False)
        if child < options:
            _decide(s, _visible_option(s, item), True)
        weight *= children
        effort += 2 * weight * (status.effort - before)
    while status.depth > status.floor:
        _undo(s)
    status.sampled_effort = effort
    status.sampled_found = 0.0 if item == _DEAD_END else weight


@outline
def _tightest_item(s: SparseState) -> int:
    """The item to serve next. Ties go to the first, whatever order `needy` has come to be in."""
    status = s.status[0]
    if len(s.tournament):
        return _play_tournament(s)
    status.effort += 10 + status.needy
    best = NO_ITEM
    for item in s.needy[: status.needy]:
        spare = np.int64(s.items[item].supply - s.items[item].need)
        if spare < 0:
            return _DEAD_END
        best = min(best, spare << 31 | item)
    if status.needy:
        return best & 2**31 - 1
    # Every need is met, but options that are still visible may each be added or not.
    if status.trail < len(s.hidden):
        status.effort += len(s.items)
        for item in range(len(s.items)):
            if s.items[item].supply:
                return item
    return _SOLVED


@outline
def _play_tournament(s: SparseState) -> int:
    """The same choice as `_tightest_item` makes, from only the blocks that have changed."""
    status, ranks = s.status[0], s.tournament
    status.effort += 10 + 4 * BLOCK * status.stale
    for block in s.stale[: status.stale]:
        s.is_stale[block] = False
        best = NO_ITEM
        for item in range(BLOCK * block, min(BLOCK * (block + 1), len(s.items))):
            if s.items[item].need > 0:
                spare = np.int64(s.items[item].supply - s.items[item].need)
                best = min(best, int(spare) << 31 | item)
            elif s.items[item].supply:
                best = min(best, _NO_NEED << 31 | item)
        node = len(ranks) // 2 + block
        while node and ranks[node] != best:
            ranks[node] = best
            best = min(best, ranks[node ^ 1])
            node //= 2
    status.stale = 0
    if ranks[1] == NO_ITEM:
        return _SOLVED
    return _DEAD_END if ranks[1] < 0 else ranks[1] & 2**31 - 1


@outline
def _mark_stale(s: SparseState, option: int) -> None:
    status = s.status[0]
    for at in _entries(s, option):
        block = s.by_option[at].item // BLOCK
        if not s.is_stale[block]:
            s.is_stale[block] = True
            s.stale[status.stale] = block
            status.stale += 1


@inline
def _has_alternative(decision: Any) -> bool:
    return bool(decision.taken and not decision.forced)


@inline
def _visible_option(s: SparseState, item: int) -> int:
    at = s.items[item].first
    while s.hidden[s.by_item[at].option]:
        at += 1
    return int(s.by_item[at].option)


@inline
def _visible_count(s: SparseState, item: int) -> int:
    count = 0
    for entry in s.by_item[s.items[item].first : s.items[item].last]:
        count += not s.hidden[entry.option]
    return count


@outline
def _decide(s: SparseState, option: int, taken: bool) -> None:
    status = s.status[0]
    decision = s.decisions[status.depth]
    decision.option, decision.taken, decision.forced = option, taken, False
    decision.trail, decision.needy = status.trail, status.needy
    status.depth += 1
    _hide(s, option)
    if not taken:
        return
    for at in _entries(s, option):
        entry = s.by_option[at]
        item = s.items[entry.item]
        if not entry.colour:
            if 0 < item.need <= entry.amount:
                _satisfy(s, entry.item)
            item.need -= entry.amount
            item.room -= entry.amount
        if entry.colour or item.room < item.largest:
            status.effort += item.last - item.first
            for rival in s.by_item[item.first : item.last]:
                clashes = rival.colour != entry.colour if entry.colour else rival.amount > item.room
                if clashes and not s.hidden[np.uint32(rival.option)]:
                    _hide(s, rival.option)


@outline
def _undo(s: SparseState) -> None:
    status = s.status[0]
    status.depth -= 1
    decision = s.decisions[status.depth]
    for option in s.trail[decision.trail : status.trail]:
        s.hidden[np.uint32(option)] = False
        _offer(s, option, 1)
    status.trail, status.needy = decision.trail, decision.needy
    if decision.taken:
        for at in _entries(s, decision.option):
            entry = s.by_option[at]
            if not entry.colour:
                s.items[entry.item].need += entry.amount
                s.items[entry.item].room += entry.amount


@inline
def _hide(s: SparseState, option: int) -> None:
    status = s.status[0]
    s.hidden[np.uint32(option)] = True
    s.trail[status.trail] = option
    status.trail += 1
    status.effort += _ENTRY_EFFORT * len(_entries(s, option))
    _offer(s, option, -1)


@inline
def _offer(s: SparseState, option: int, sign: int) -> None:
    for at in _entries(s, option):
        entry = s.by_option[np.uint32(at)]
        s.items[np.uint32(entry.item)].supply += sign * entry.amount
    if len(s.tournament):
        _mark_stale(s, option)


@inline
def _entries(s: SparseState, option: int) -> range:
    return range(s.starts[np.uint32(option)], s.starts[np.uint32(option + 1)])


@inline
def _satisfy(s: SparseState, item: int) -> None:
    """Swap an item just past the end of `needy`, from where undoing brings it back."""
    status = s.status[0]
    status.needy -= 1
    slot, last = s.items[item].slot, s.needy[status.needy]
    s.needy[slot], s.items[last].slot = last, slot
    s.needy[status.needy], s.items[item].slot = item, status.needy


@inline
def _record_solution(s: SparseState) -> None:
    status = s.status[0]
    status.found += 1
    if status.listing:
        for decision in s.decisions[: status.depth]:
            s.listing[status.listed] = decision.option
            status.listed += decision.taken
        s.listing[status.listed] = -1
        status.listed += 1
        if status.listed + len(s.decisions) >= len(s.listing):
            status.limit = 0
