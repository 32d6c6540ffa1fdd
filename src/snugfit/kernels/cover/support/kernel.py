"""Depth-first exact cover that drops hopeless options before it branches.

An item *supports* the options that hold it, and those compatible with one that does. Any other
option would leave it uncovered, and is dropped. That makes more items scarce, so each node goes on
until its scarce items support every live option: this is arc consistency, on bit sets of options.
The end does not depend on the order of the steps, so a node is the same however it is reached.

A set of options has 64 *lanes*, with option k at bit k // 64 of lane k % 64. Options that share an
item tend to be numbered closely, so this spreads them: the lanes of a small set mostly hold one
option or none, and a loop over it mispredicts few jumps.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros

from snugfit.kernels.cover.stack.kernel import note_solution, recall, remember, thin
from snugfit.kernels.cover.stack.state import SAMPLING
from snugfit.kernels.cover.support.state import (
    END,
    ITEM_ROOMS,
    LANES,
    OPTION_ROOMS,
    SupportState,
    records,
)
from snugfit.kernels.native.decorators import inline, kernel_for, unsigned
from snugfit.kernels.simd import item_sets as v
from snugfit.kernels.simd.item_sets import ItemSet
from snugfit.kernels.simd.wide import Wide, above, load, store, without_lowest

_SCARCE = 8  # an item with more live options seldom fails to support any
_URGENT = 4  # these go first: they drop the most, and cost the least
_SET_EFFORT = 15  # to start on a set of options


@kernel_for(records(*rooms)._asdict() for rooms in product(OPTION_ROOMS, ITEM_ROOMS))
def advance_support(s: SupportState) -> None:
    """Search until finished, or at the limit."""
    status = s.status[0]
    like = above(load(s.frames[0].supply), 0)
    while status.top and status.effort < status.limit:
        status.top -= 1
        child = s.pending[unsigned(status.top)]
        if child.depth < 0:
            still_open = v.read(s.frames[-child.depth].open, like)
            remember(s.memo, still_open, 0, status.found - child.found)
        else:
            _visit(s, child.depth + 1, child.option)


@inline
def _visit(s: SupportState, depth: int, chosen: int) -> None:
    status, option = s.status[0], s.options[unsigned(chosen)]
    parent, frame = s.frames[unsigned(depth - 1)], s.frames[unsigned(depth)]
    taken = above(load(option.uses), 0)
    still_open = v.read(parent.open, taken) & ~taken
    needed = still_open & v.read(s.exact, taken)
    frame.option = chosen
    if v.is_empty(needed):
        _record_solution(s, depth)
        return
    if status.mode != SAMPLING:
        if recall(status, s.memo, still_open, 0):
            return
        marker = s.pending[unsigned(status.top)]
        marker.depth, marker.found = -depth, status.found
        status.top += 1

    first, effort_before = status.top, status.effort
    v.write(frame.open, still_open)
    live = load(parent.live) & load(option.compatible)
    if _settle(s, parent, frame, live, needed, unsettled_parent=depth == 1):
        item = _scarcest(load(frame.supply), needed)
        _push_each(s, depth, load(s.holders[item].lanes) & load(frame.live))
    if status.mode == SAMPLING:
        thin(status, s.pending, first, parent, frame, status.effort - effort_before)


@inline
def _settle(
    s: SupportState, parent: Any, frame: Any, live: Wide, needed: ItemSet, unsettled_parent: bool
) -> bool:
    """Fill the frame with the options that survive. False if they leave an item uncovered."""
    store(frame.live, load(parent.live))
    supply = load(parent.supply)
    stale = needed if unsettled_parent else needed ^ needed  # items whose support may have shrunk
    while True:
        before, supply = supply, _supply_without(s, supply, load(frame.live) & ~live)
        if not v.is_empty(needed & ~above(supply, 0)):
            return False
        store(frame.live, live)
        stale = (stale | above(before - supply, 0)) & needed & ~above(supply, _SCARCE)
        if v.is_empty(stale):
            store(frame.supply, supply)
            return True
        urgent = stale & ~above(supply, _URGENT)
        due = stale if v.is_empty(urgent) else urgent
        stale = stale ^ due
        while not v.is_empty(due):
            holders = load(s.holders[unsigned(v.first_item(due))].lanes)
            if v.is_empty(above(holders & live, 0)):
                return False
            live = live & _with_compatible(s, holders, holders & live)
            due = v.rest(due)


def _over_options(step: Callable[[SupportState, Any, int], Any], effort: int) -> Callable[..., Any]:
    """Make a function that applies `step` to a value and each option of a set in turn."""

    @inline
    def fold(s: SupportState, value: Any, options: Wide) -> Any:
        lanes, occupied, steps = s.scratch[0].lanes, v.low_word(above(options, 0)), 0
        while occupied:  # each round takes the first option of every lane
            store(lanes, options)
            options = without_lowest(options)
            still_occupied = v.low_word(above(options, 0))
            while occupied:
                lane = unsigned(trailing_zeros(occupied))
                bit = trailing_zeros(unsigned(lanes[lane]))
                value = step(s, value, unsigned(LANES) * bit + lane)
                steps += 1
                occupied &= occupied - 1
            occupied = still_occupied
        s.status[0].effort += _SET_EFFORT + effort * steps
        return value

    return fold


@inline
def _add_compatible(s: SupportState, options: Wide, option: int) -> Wide:
    return options | load(s.options[option].compatible)


@inline
def _withdraw(s: SupportState, supply: Wide, option: int) -> Wide:
    return supply - load(s.options[option].uses)


@inline
def _push(s: SupportState, depth: int, option: int) -> int:
    status = s.status[0]
    child = s.pending[unsigned(status.top)]
    child.depth, child.option = depth, option
    status.top += 1
    return depth


_with_compatible = _over_options(_add_compatible, 3)
_supply_without = _over_options(_withdraw, 5)
_push_each = _over_options(_push, 0)


@inline
def _scarcest(supply: Wide, needed: ItemSet) -> int:
    bound = 1
    while v.is_empty(needed & ~above(supply, bound)):
        bound += 1
    item: int = v.first_item(needed & ~above(supply, bound))
    return item


@inline
def _record_solution(s: SupportState, depth: int) -> None:
    status = s.status[0]
    if note_solution(status, s.frames[depth - 1]):
        path = s.listing[status.listed - 1]
        for level in range(2, depth + 1):
            path[level - 2] = s.frames[level].option
        path[depth - 1] = END
