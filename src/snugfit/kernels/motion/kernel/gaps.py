"""How far each body can slide before it meets each other one."""

from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros

from snugfit.kernels.motion.kernel.positions import key_of, offset_of, shape_of
from snugfit.kernels.motion.state import FREE, MotionState, Solids
from snugfit.kernels.native.decorators import inline, outline, unsigned
from snugfit.kernels.simd import item_sets as v
from snugfit.kernels.simd.hashing import mix, scaled
from snugfit.kernels.simd.item_sets import ItemSet

_PAIR_EFFORT, _CELL_EFFORT = 5, 10


@inline
def forget_gaps(w: MotionState, none: ItemSet) -> None:
    """Begin on a new group, as if no two members were in each other's way."""
    s = w.status[0]
    s.loosened = -1
    for i in range(s.members):
        w.measured[i] = -1
        for j in range(i):
            pair = w.pairs[i, j]
            pair.key = pair.touching = pair.facing = 0
        for way in range(len(w.solids.steps)):
            v.write(w.touches[way, i], none)
            v.write(w.faces[way, i], none)


@inline
def measure_gaps(w: MotionState, position: Any, none: ItemSet) -> None:
    """Bring the pairs up to date. Most members lie as they did in the last position."""
    s, moved = w.status[0], none
    for i in range(s.members):
        moved = moved | v.either(position[i] != w.measured[i], v.single(i, none), none)
        w.measured[i] = position[i]
    others = first_members(s.members, none)
    while not v.is_empty(moved):
        one = v.first_item(moved)
        others, moved = others ^ v.lowest(moved), v.rest(moved)
        s.effort -= _PAIR_EFFORT * s.members
        left = others
        while not v.is_empty(left):
            other = v.first_item(left)
            _update(w, position, unsigned(max(one, other)), unsigned(min(one, other)), none)
            left = v.rest(left)


@inline
def first_members(count: int, none: ItemSet) -> ItemSet:
    last = v.single(count - 1, none)
    return last | last - v.single(0, none)


@inline
def gap_between(w: MotionState, i: int, j: int, way: int) -> Any:
    return w.pairs[unsigned(max(i, j)), unsigned(min(i, j))].gaps[unsigned(way ^ (i < j))]


@inline
def _update(w: MotionState, position: Any, i: Any, j: Any, none: ItemSet) -> None:
    s, pair, key = w.status[0], w.pairs[i, j], key_of(position[i], position[j])
    if pair.key == key:
        return
    slot = scaled(mix(unsigned(0), key), len(w.memo))
    known = w.memo[slot]
    if known.key != key:
        known.key = key
        s.effort -= _measure(w.solids, position[i], position[j], known)
    _toggle(w.touches, pair.touching ^ known.touching, i, j, none)
    _toggle(w.faces, pair.facing ^ known.facing, i, j, none)
    s.loosened |= pair.facing & ~known.facing
    w.pairs[i, j] = known


@inline
def _toggle(blockers: Any, ways: int, i: Any, j: Any, none: ItemSet) -> None:
    """In each of these ways, j now blocks i if it did not, and the reverse."""
    while ways:
        way = unsigned(trailing_zeros(ways))
        ahead, behind = blockers[way, i], blockers[way ^ unsigned(1), j]
        v.write(ahead, v.read(ahead, none) ^ v.single(j, none))
        v.write(behind, v.read(behind, none) ^ v.single(i, none))
        ways &= ways - 1


@outline
def _measure(solids: Solids, place: int, others_place: int, pair: Any) -> Any:
    """Work out a pair's gaps, from whichever has the smaller front. Returns the effort."""
    shape, other = shape_of(place), shape_of(others_place)
    x = offset_of(place, 0) - offset_of(others_place, 0)
    y = offset_of(place, 1) - offset_of(others_place, 1)
    z = offset_of(place, 2) - offset_of(others_place, 2)
    starts, ways = solids.front_starts, len(solids.steps)
    own, others = starts[shape, ways] - starts[shape, 0], starts[other, ways] - starts[other, 0]
    pair.touching = pair.facing = 0
    for way in range(ways):
        if own <= others:
            gap = _gap(solids, shape, other, (x, y, z), way)
        else:
            gap = _gap(solids, other, shape, (-x, -y, -z), way ^ 1)
        pair.gaps[way] = gap
        pair.touching |= (gap == 0) << way
        pair.facing |= (gap != FREE) << way
    return _CELL_EFFORT * min(own, others)


@outline
def _gap(solids: Solids, shape: int, other: int, offset: Any, way: int) -> Any:
    """Measure a gap by moving each cell of a shape's front until it meets the other shape."""
    step, size, gap = solids.steps[way], solids.sizes[other], FREE
    for axis in range(3):  # most pairs are ruled out by their boxes
        low, high = solids.front_boxes[shape, way, axis]
        corner = solids.lows[other, axis] - offset[axis]
        if (high < corner and step[axis] <= 0) or (low >= corner + size[axis] and step[axis] >= 0):
            return gap
    stride = (step[0] * size[1] + step[1]) * size[2] + step[2]
    starts = solids.front_starts
    for cell in solids.fronts[starts[shape, way] : starts[shape, way + 1]]:
        first, end, index = 0, gap, 0
        for axis in range(3):
            at = cell[axis] + offset[axis] - solids.lows[other, axis]
            index = index * size[axis] + at
            if step[axis]:
                along, halving = at if step[axis] > 0 else size[axis] - 1 - at, abs(step[axis]) - 1
                first = max(first, -(along >> halving))  # a step is 1 or 2 along an axis
                end = min(end, (size[axis] - 1 - along >> halving) + 1)
            elif not 0 <= at < size[axis]:
                end = 0
        for steps in range(first, end):
            if solids.filled[unsigned(solids.box_starts[other] + index + steps * stride)]:
                gap = steps
                break
        if not gap:
            break
    return gap
