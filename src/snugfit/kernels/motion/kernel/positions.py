"""Places and positions: reading them, and keeping those that are new."""

from typing import Any

import numpy as np

from snugfit.kernels.motion.state import (
    MORE_POSITIONS,
    OFFSET_BITS,
    ORIGIN,
    MotionState,
)
from snugfit.kernels.native.decorators import inline, unsigned
from snugfit.kernels.simd import item_sets as v
from snugfit.kernels.simd.hashing import mix, scaled
from snugfit.kernels.simd.item_sets import ItemSet

_SHAPE_SHIFT = 3 * OFFSET_BITS
_MEMBER_EFFORT = 3


@inline
def shape_of(place: int) -> int:
    return place >> _SHAPE_SHIFT


@inline
def offset_of(place: int, axis: int) -> Any:
    return (place >> OFFSET_BITS * (2 - axis) & 2**OFFSET_BITS - 1) - (1 << OFFSET_BITS - 1)


@inline
def shift_of(place: int) -> Any:
    """What was added to a place to give it its offset."""
    return (place & 2**_SHAPE_SHIFT - 1) - ORIGIN


@inline
def shift_by(distance: int, axis: int) -> int:
    return distance << OFFSET_BITS * (2 - axis)


@inline
def with_shape(place: int, shape: int) -> int:
    return place + (shape - shape_of(place) << _SHAPE_SHIFT)


@inline
def key_of(place: int, other: int) -> Any:
    """A number, never 0, for two shapes and the offset between them."""
    return (shape_of(other) + 1 << _SHAPE_SHIFT + 14) + place - shift_of(other)


@inline
def begin_position(w: MotionState, parent: int, movers: ItemSet) -> bool:
    """Copy a position to the row after those found, to be changed there. False if there is none."""
    s = w.status[0]
    s.effort -= _MEMBER_EFFORT * s.members
    if s.found == len(w.positions):
        s.needs = MORE_POSITIONS
        return False
    new, old = w.positions[unsigned(s.found)], w.positions[unsigned(parent)]
    for at in range(s.members):
        new[at] = old[at]
    arrival = w.arrivals[unsigned(s.found)]
    arrival.parent, arrival.depth = parent, w.arrivals[unsigned(parent)].depth + 1
    v.write(w.movers[unsigned(s.found)], movers)
    return True


@inline
def keep_if_new(w: MotionState) -> None:
    """Keep the position written just after those found, unless it is one of them."""
    s, total = w.status[0], unsigned(0)
    new = w.positions[unsigned(s.found)]
    for at in range(s.members):
        total += unsigned(new[at]) * w.weights[at]
    slot: Any = np.int64(scaled(mix(unsigned(0), total), len(w.table)))
    while True:
        known = w.table[unsigned(slot)]
        if known >= s.found or w.arrivals[unsigned(known)].slot != slot:
            break
        old, differences = w.positions[unsigned(known)], 0
        for at in range(s.members):
            differences |= new[at] ^ old[at]
        if not differences:
            return
        slot = slot + 1 if slot + 1 < len(w.table) else 0
    w.table[unsigned(slot)], w.arrivals[unsigned(s.found)].slot = s.found, slot
    s.found += 1
