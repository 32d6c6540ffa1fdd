"""How a dissection comes apart. It is `kernels/motion` again, for shapes that keep changing.

That engine's tables take longer to build than this takes to answer. Here a pair of bodies' clashes
along a whole line are one word, made from their rods when it is first needed.
"""

from typing import Any

from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from snugfit.kernels.carving.state import MIDDLE_BIT, MOST_POSITIONS, UNSETTLED, DissectionState
from snugfit.kernels.native.decorators import inline, outline, unsigned

_FREE = 99  # as a gap
_PAIR_EFFORT = 25


@outline
def find_split(w: DissectionState, group: int) -> None:
    """Search breadth first from the bodies' offsets, and leave them where the split begins."""
    s, space, count = w.status[0], w.space, 0
    for body in range(s.bodies):
        if group >> body & 1:
            space.members[count] = body
            for axis in range(3):
                space.positions[0, count, axis] = space.offsets[body, axis]
            count += 1
    s.clock += 1
    s.positions, s.leaving, space.depths[0], space.keys[0] = 0, 0, 0, 0
    _keep_if_new(w)
    at = 0
    while at < s.positions < MOST_POSITIONS:
        s.effort -= _PAIR_EFFORT * count * count
        s.depth = space.depths[at]
        _measure_gaps(w, at, count)
        if _find_way_out(w, count):
            for member in range(count):
                for axis in range(3):
                    space.offsets[space.members[member], axis] = space.positions[at, member, axis]
            return
        for axis in range(3):
            _add_moves(w, at, axis, count)
        at += 1


@outline
def split_whole(w: DissectionState) -> None:
    for body in range(w.status[0].bodies):
        for axis in range(3):
            w.space.offsets[body, axis] = 0
    find_split(w, (1 << w.status[0].bodies) - 1)


@outline
def level_of(w: DissectionState) -> Any:
    """The moves to the first split, or 0 if it does not come wholly apart, or UNSETTLED."""
    s = w.status[0]
    split_whole(w)
    level = s.depth + 1
    if s.leaving and rest_comes_apart(w):
        return level
    return UNSETTLED if s.positions == MOST_POSITIONS else 0


@outline
def rest_comes_apart(w: DissectionState) -> bool:
    """Whether both halves come wholly apart, once `find_split` has split the whole."""
    s, waiting = w.status[0], w.space.waiting
    waiting[0], waiting[1], count = s.leaving, ((1 << s.bodies) - 1) ^ s.leaving, 2
    while count:
        count -= 1
        group = waiting[count]
        if group & (group - 1):
            find_split(w, group)
            if not s.leaving:
                return False
            waiting[count], waiting[count + 1] = s.leaving, group ^ s.leaving
            count += 2
    return True


@inline
def _measure_gaps(w: DissectionState, at: int, count: int) -> None:
    space = w.space
    position = space.positions[at]
    for axis in range(3):
        for i in range(count):
            space.touches[axis, i] = space.faces[axis, i] = 1 << i
    for j in range(1, count):
        for i in range(j):
            x, y = position[i, 0] - position[j, 0], position[i, 1] - position[j, 1]
            z = position[i, 2] - position[j, 2]
            _set_gaps(w, i, j, 0, x, y, z)
            _set_gaps(w, i, j, 1, y, z, x)
            _set_gaps(w, i, j, 2, z, x, y)


@inline
def _set_gaps(w: DissectionState, i: int, j: int, axis: int, along: int, u: int, v: int) -> None:
    space = w.space
    clashes = _clashes(w, space.members[i], space.members[j], axis, u, v)
    here = MIDDLE_BIT + max(1 - MIDDLE_BIT, min(along, MIDDLE_BIT - 1))
    ahead, behind = clashes >> here + 1, clashes << 64 - here
    forwards = trailing_zeros(ahead) if ahead else _FREE
    backwards = leading_zeros(behind) if behind else _FREE
    space.gaps[axis, unsigned(i), unsigned(j)] = forwards
    space.gaps[axis, unsigned(j), unsigned(i)] = backwards
    space.touches[axis, unsigned(i)] |= (forwards == 0) << j
    space.touches[axis, unsigned(j)] |= (backwards == 0) << i
    space.faces[axis, unsigned(i)] |= (ahead != 0) << j
    space.faces[axis, unsigned(j)] |= (behind != 0) << i


@inline
def _clashes(w: DissectionState, body: Any, other: Any, axis: int, u: int, v: int) -> Any:
    """Find the shifts along an axis at which a body, moved sideways by u and v, hits another."""
    tables, cut, space, side = w.tables, w.dissection, w.space, w.tables.side
    if abs(u) >= side or abs(v) >= side:
        return 0
    body, other = unsigned(body), unsigned(other)
    slot = body, other, axis, unsigned((u + side) * 2 * side + v + side)
    versions = max(cut.versions[body], cut.versions[other])
    if space.clash_versions[slot] != versions:
        clashes, sideways, rods = 0, u * 3 * side + v, cut.rods[other, axis]
        for cell in cut.cells[body, : cut.sizes[body]]:
            rod = rods[unsigned(tables.rods[axis, cell] + sideways)]
            clashes |= rod << MIDDLE_BIT - tables.places[axis, cell]
        space.clash_versions[slot], space.clashes[slot] = versions, clashes
    return space.clashes[slot]


@inline
def _taken_along(blockers: Any, member: int) -> Any:
    """The group that must go if this member does."""
    group, done = blockers[member], 1 << member
    while group != done:
        another = trailing_zeros(group ^ done)
        group, done = group | blockers[unsigned(another)], done | 1 << another
    return group


@inline
def _find_way_out(w: DissectionState, count: int) -> bool:
    s, space, everyone = w.status[0], w.space, (1 << count) - 1
    s.ways_out, leaving = 0, 0
    for axis in range(3):
        for member in range(count):
            group = _taken_along(space.faces[axis], member)
            if group != everyone and group & -group == 1 << member:  # each group once
                leaving = group
                s.ways_out += 1
            elif group != everyone and not leaving:
                leaving = group
    for member in range(count):
        s.leaving |= (leaving >> member & 1) << space.members[member]
    return bool(leaving)


@inline
def _add_moves(w: DissectionState, at: int, axis: int, count: int) -> None:
    """Slide each group that can go forwards without the others."""
    space, everyone, can_move = w.space, (1 << count) - 1, False
    for member in range(count):
        space.pushed[member] = _taken_along(space.touches[axis], member)
        can_move |= space.pushed[member] != everyone
    choices, depth = space.choices, int(can_move)
    choices[0, 0] = choices[0, 1] = 0
    while depth and w.status[0].positions < MOST_POSITIONS:
        depth -= 1
        moving, staying = choices[depth, 0], choices[depth, 1]
        while moving | staying != everyone:
            member = trailing_zeros(~(moving | staying))
            if not space.pushed[unsigned(member)] & staying:
                choices[depth, 0] = moving | space.pushed[unsigned(member)]
                choices[depth, 1] = staying
                depth += 1
            staying |= 1 << member
        if moving and staying:
            _slide(w, at, axis, count, moving)


@inline
def _slide(w: DissectionState, at: int, axis: int, count: int, group: int) -> None:
    s, space, room, weight = w.status[0], w.space, _FREE, 0
    for i in range(count):
        # The first member stays where it is, so that a position has one key.
        weight += space.weights[i, axis] * ((group >> i & 1) - (group & 1))
        if group >> i & 1:
            for j in range(count):
                if not group >> j & 1:
                    room = min(room, space.gaps[axis, i, j])
    for steps in range(1, room + 1):
        new = s.positions
        if new == MOST_POSITIONS:
            return
        space.keys[new] = space.keys[at] + steps * weight
        if _keep_if_new(w):
            space.depths[new] = space.depths[at] + 1
            for i in range(count):
                for each in range(3):
                    space.positions[new, i, each] = space.positions[at, i, each]
                space.positions[new, i, axis] += steps * ((group >> i & 1) - (group & 1))


@inline
def _keep_if_new(w: DissectionState) -> bool:
    """Keep the latest position if its key is new. Equal keys are too unlikely to matter."""
    s, table = w.status[0], w.space.table
    key, last = w.space.keys[s.positions], len(table) - 1
    slot = key >> 40 & last
    while table[slot, 1] == s.clock:
        if table[slot, 0] == key:
            return False
        slot = slot + 1 & last
    table[slot, 0], table[slot, 1] = key, s.clock
    s.positions += 1
    return True
