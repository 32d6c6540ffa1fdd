"""The quarter turns from a position, about each line that meets the box round its members.

The masks here are as in `sweeps.py`, but they start at the corner of that box.
"""

from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros

from snugfit.kernels.motion.kernel.gaps import first_members
from snugfit.kernels.motion.kernel.groups import begin_groups, next_group
from snugfit.kernels.motion.kernel.positions import (
    begin_position,
    keep_if_new,
    key_of,
    shape_of,
    shift_by,
    with_shape,
)
from snugfit.kernels.motion.kernel.sweeps import corner_of, find_blocking
from snugfit.kernels.motion.state import MORE_REACH, TURNED_SHAPE, MotionState, Solids
from snugfit.kernels.native.decorators import inline, outline, unsigned
from snugfit.kernels.simd import item_sets as v
from snugfit.kernels.simd.hashing import mix, scaled
from snugfit.kernels.simd.item_sets import ItemSet


@outline
def add_turns(w: MotionState, parent: int, none: ItemSet) -> None:
    s, p, position = w.status[0], w.pivots, w.positions[parent]
    if _find_box(w, position) > len(p.is_known) // 2:
        s.needs = MORE_REACH
        return
    for axis in range(3):
        rows = _find_rigid_pivots(w, position, axis)
        for row in range(rows):
            loose = p.reached[0, 0, row]
            for member in range(s.members):
                loose &= p.reached[0, member, row] & p.reached[1, member, row]
            loose ^= p.reached[0, 0, row]
            while loose and not s.needs:
                _turn_about(w, parent, axis, row, trailing_zeros(loose), none)
                loose &= loose - unsigned(1)


@outline
def _find_box(w: MotionState, position: Any) -> Any:
    """Find the box round all the members, and return its longest side."""
    box, longest = w.pivots.box, 0
    for axis in range(3):
        box[0, axis] = box[1, axis] = corner_of(w.solids, position[0], axis)
        for place in position[: w.status[0].members]:
            low = corner_of(w.solids, place, axis)
            box[0, axis] = min(box[0, axis], low)
            box[1, axis] = max(box[1, axis], low + w.solids.sizes[shape_of(place), axis])
        longest = max(longest, box[1, axis] - box[0, axis])
    return longest


@outline
def _find_rigid_pivots(w: MotionState, position: Any, axis: int) -> Any:
    """Find, for all pivots at once, whom the first member pushes and who pushes it.

    Where those are everyone, nothing can turn. Returns the number of rows.
    """
    p, members = w.pivots, w.status[0].members
    rows = 2 * (p.box[1, (axis + 1) % 3] - p.box[0, (axis + 1) % 3]) + 1
    height = p.box[1, (axis + 2) % 3] - p.box[0, (axis + 2) % 3]
    for i in range(members):
        for j in range(members):
            p.is_filled[i, j] = False
        for row in range(rows):
            p.reached[0, i, row] = p.reached[1, i, row] = 0 if i else (2 << height - row % 2) - 1
    for side in range(2):
        reached, has_grown = p.reached[side], True
        while has_grown:
            has_grown = False
            w.status[0].effort -= members**2 * rows // 2
            for i in range(members):
                for j in range(members):
                    if _has_more(reached[i], reached[j], rows):
                        _fill_blocked(w, position, axis, i, j)
                        blocked = p.blocked[j, i] if side else p.blocked[i, j]
                        has_grown |= _spread(reached[i], blocked, reached[j], rows)
    return rows


@inline
def _has_more(mask: Any, other: Any, rows: int) -> bool:
    more = unsigned(0)
    for row in range(rows):
        more |= mask[row] & ~other[row]
    return bool(more)


@inline
def _spread(source: Any, through: Any, target: Any, rows: int) -> bool:
    gained = unsigned(0)
    for row in range(rows):
        gained |= source[row] & through[row] & ~target[row]
        target[row] |= source[row] & through[row]
    return bool(gained)


@outline
def _fill_blocked(w: MotionState, position: Any, axis: int, one: int, other: int) -> None:
    """A negative turn of one body hits another just where a positive turn of that one would."""
    p, i, j = w.pivots, max(one, other), min(one, other)
    if p.is_filled[i, j]:
        return
    p.is_filled[i, j] = True
    key = key_of(position[i], position[j])
    slot = scaled(mix(unsigned(0), key), len(p.memo_keys))
    masks = p.memo[slot, axis]
    if p.memo_keys[slot, axis] != key:
        p.memo_keys[slot, axis] = key
        find_blocking(w, position[i], position[j], axis, masks)
    reach, u, v = len(p.is_known) // 2, (axis + 1) % 3, (axis + 2) % 3
    first = 2 * (reach + p.box[0, u] - corner_of(w.solids, position[i], u)) - 1
    down = reach + p.box[0, v] - corner_of(w.solids, position[i], v) - 1
    for row in range(2 * (p.box[1, u] - p.box[0, u]) + 1):
        p.blocked[i, j, row] = masks[0, first + row] >> unsigned(down + row % 2)
        p.blocked[j, i, row] = masks[1, first + row] >> unsigned(down + row % 2)


@outline
def _turn_about(w: MotionState, parent: int, axis: int, row: int, bit: Any, none: ItemSet) -> None:
    s, p, position = w.status[0], w.pivots, w.positions[parent]
    s.effort -= 4 * s.members**2
    ahead, behind = w.touches[-2], w.touches[-1]
    for i in range(s.members):
        v.write(ahead[i], _hit_by(w, position, axis, i, row, bit, False, none))
        v.write(behind[i], _hit_by(w, position, axis, i, row, bit, True, none))
    across = 2 * p.box[0, (axis + 1) % 3] + row
    down = 2 * (p.box[0, (axis + 2) % 3] + int(bit)) + row % 2
    begin_groups(w, none)
    while not s.needs:
        group, quarters = next_group(w, ahead, behind, none), 1
        if v.is_empty(group):
            return
        if v.first_item(group) == 0:  # which never moves, so the others turn the other way
            group, quarters = first_members(s.members, none) ^ group, -1
        if not begin_position(w, parent, group):
            return
        new, arrival = w.positions[s.found], w.arrivals[s.found]
        arrival.line, arrival.steps, arrival.is_turn = axis, quarters, True
        arrival.pivot[0], arrival.pivot[1] = across, down
        while not v.is_empty(group):
            member, group = v.first_item(group), v.rest(group)
            shape, side = shape_of(new[member]), int(quarters < 0)
            if w.solids.turned[shape, axis, side] < 0:
                s.needs, s.wanted[0], s.wanted[1], s.wanted[2] = TURNED_SHAPE, shape, axis, side
                return
            new[member] = _turned(w.solids, new[member], axis, quarters, across, down)
        keep_if_new(w)


@inline
def _hit_by(
    w: MotionState, position: Any, axis: int, i: int, row: int, bit: Any, back: bool, none: ItemSet
) -> ItemSet:
    """The members that one would hit by a positive turn about a pivot, or by a negative."""
    hit = none
    for j in range(w.status[0].members):
        if j != i:
            _fill_blocked(w, position, axis, i, j)
            mask = w.pivots.blocked[j, i, row] if back else w.pivots.blocked[i, j, row]
            hit = hit | v.either(mask >> unsigned(bit) & unsigned(1) != 0, v.single(j, none), none)
    return hit


@inline
def _turned(solids: Solids, place: int, axis: int, quarters: int, across: int, down: int) -> Any:
    """A place after a turn about a pivot, which is given in half cells."""
    u, v, size = (axis + 1) % 3, (axis + 2) % 3, solids.sizes[shape_of(place)]
    a, b = corner_of(solids, place, u), corner_of(solids, place, v)
    if quarters > 0:
        a, b = (across + down) // 2 - b - size[v], (down - across) // 2 + a
    else:
        a, b = (across - down) // 2 + b, (across + down) // 2 - a - size[u]
    new = with_shape(place, solids.turned[shape_of(place), axis, int(quarters < 0)])
    new += shift_by(corner_of(solids, place, axis) - corner_of(solids, new, axis), axis)
    return (
        new
        + shift_by(a - corner_of(solids, new, u), u)
        + shift_by(b - corner_of(solids, new, v), v)
    )
