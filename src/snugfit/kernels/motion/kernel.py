"""Taking many assemblies apart, each by breadth-first searches. `plain.py` is the twin of one."""

from __future__ import annotations

from typing import Any

import numpy as np

from snugfit.kernels.motion.state import FREE, MOST_SHAPES, OFFSET_BITS, MotionState, Solids
from snugfit.kernels.native.decorators import inline, kernel, outline, unsigned
from snugfit.kernels.simd.hashing import mix, scaled

_PAIR_EFFORT, _CELL_EFFORT = 20, 10


@kernel
def take_assemblies_apart(w: MotionState) -> None:
    s = w.status[0]
    while s.effort > 0 and s.assembly < s.assemblies and not s.is_full:
        if not s.found:
            _take_up_a_group(w)
        elif s.expanded == s.found:
            w.levels[s.assembly], s.waiting, s.found = 0, 0, 0
            s.assembly += 1
        else:
            _measure_gaps(w)
            if _find_escape(w):
                _split(w)
            else:
                for line in range(len(w.gaps) // 2):
                    _add_moves(w, line)
                s.expanded += 1


@outline
def _take_up_a_group(w: MotionState) -> None:
    s = w.status[0]
    if not s.waiting:
        w.levels[s.assembly], w.waiting[0], s.waiting = 0, 0, 1
        for body in range(w.shapes.shape[1]):
            w.waiting[0] |= (w.shapes[s.assembly, body] >= 0) << body
    s.members, s.expanded = 0, 0
    for body in range(w.shapes.shape[1]):
        if w.waiting[s.waiting - 1] >> body & 1:
            w.members[s.members] = body
            s.members += 1
    offsets = w.offsets[s.assembly]
    for at in range(s.members):
        for other in range(at):
            w.pair_keys[at, other] = 0
        for way in range(len(w.gaps)):
            w.touches[way, at] = w.faces[way, at] = 1 << at
        for axis in range(3):
            w.positions[0, at, axis] = offsets[w.members[at], axis] - offsets[w.members[0], axis]
    _keep_if_new(w)
    w.arrivals[0].depth = 0


@outline
def _split(w: MotionState) -> None:
    """The halves replace their group among those waiting, each from where it now lies."""
    s, leaving = w.status[0], 0
    if not w.levels[s.assembly]:
        w.levels[s.assembly] = w.arrivals[s.expanded].depth + 1
    for at in range(s.members):
        leaving |= (s.escape_group >> at & 1) << w.members[at]
        for axis in range(3):
            w.offsets[s.assembly, w.members[at], axis] = w.positions[s.expanded, at, axis]
    s.waiting, s.found = s.waiting - 1, 0
    for half in (w.waiting[s.waiting] ^ leaving, leaving):
        if half & (half - 1) and not s.splits_once:
            w.waiting[s.waiting] = half
            s.waiting += 1
    s.assembly += not s.waiting


@inline
def _measure_gaps(w: MotionState) -> None:
    s = w.status[0]
    position, shapes = w.positions[s.expanded], w.shapes[s.assembly]
    s.effort -= _PAIR_EFFORT * s.members**2
    for i in range(1, s.members):
        for j in range(i):
            shape, other = shapes[w.members[i]], shapes[w.members[j]]
            x, y = position[i, 0] - position[j, 0], position[i, 1] - position[j, 1]
            z = position[i, 2] - position[j, 2]
            key = shape * MOST_SHAPES + other + 1
            for along in (x, y, z):
                key = (key << OFFSET_BITS) + along
            if w.pair_keys[i, j] != key:  # most pairs lie as they did in the last position
                w.pair_keys[i, j] = key
                slot = scaled(mix(unsigned(0), key), len(w.memo_keys))
                if w.memo_keys[slot] != key:
                    w.memo_keys[slot] = key
                    s.effort -= _remember(w.solids, shape, other, (x, y, z), w.memo_gaps[slot])
                for way in range(len(w.gaps)):
                    _set_gap(w, way, i, j, w.memo_gaps[slot, way])
                    _set_gap(w, way ^ 1, j, i, w.memo_gaps[slot, way])


@inline
def _set_gap(w: MotionState, way: Any, i: Any, j: int, gap: int) -> None:
    way, i, others = unsigned(way), unsigned(i), ~(1 << j)
    w.gaps[way, i, unsigned(j)] = gap
    w.touches[way, i] = w.touches[way, i] & others | (gap == 0) << j
    w.faces[way, i] = w.faces[way, i] & others | (gap != FREE) << j


@outline
def _remember(solids: Solids, shape: int, other: int, offset: Any, gaps: Any) -> Any:
    """Work out a pair's gaps, from whichever has the smaller front. Returns the effort."""
    starts, ways = solids.front_starts, len(solids.steps)
    back = -offset[0], -offset[1], -offset[2]
    own, others = starts[shape, ways] - starts[shape, 0], starts[other, ways] - starts[other, 0]
    for way in range(ways):
        if own <= others:
            gaps[way] = _gap(solids, shape, other, offset, way)
        else:
            gaps[way] = _gap(solids, other, shape, back, way ^ 1)
    return _CELL_EFFORT * min(own, others)


@outline
def _gap(solids: Solids, shape: int, other: int, offset: Any, way: int) -> Any:
    """Measure a gap by moving each cell of a shape's front until it meets the other shape."""
    step, size, gap = solids.steps[way], solids.sizes[other], FREE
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


@inline
def _push(blockers: Any, members: int, groups: Any) -> None:
    """Find all that must go with each member, given those that are directly in its way."""
    for i in range(members):
        groups[i] = blockers[i]
    for through in range(members):
        reached = groups[through]
        for i in range(members):
            groups[i] |= reached & -(groups[i] >> through & 1)


@inline
def _all_go_together(blockers: Any, line: int, members: int) -> bool:
    """Whether the first member takes all others with it both ways. Then so does each."""
    for way in (2 * line, 2 * line + 1):
        group, before = 1, 0
        while group != before and group + 1 != 1 << members:
            before = group
            for i in range(members):
                group |= blockers[way, i] & -(group >> i & 1)
        if group + 1 != 1 << members:
            return False
    return True


@inline
def _find_escape(w: MotionState) -> bool:
    """Note the move that frees the fewest members, if any does."""
    s = w.status[0]
    fewest = s.members
    for line in range(len(w.gaps) // 2):
        if _all_go_together(w.faces, line, s.members):
            continue
        for sign in (-1, 1):
            _push(w.faces[2 * line + (sign < 0)], s.members, w.pushed[0])
            for group in w.pushed[0, : s.members]:
                size = _size_of(group)
                if size < fewest:
                    fewest, s.escape_group, s.escape_line, s.escape_sign = size, group, line, sign
    return bool(fewest < s.members)


@inline
def _size_of(group: int) -> int:
    size = 0
    while group:
        group, size = group & (group - 1), size + 1
    return size


@outline
def _add_moves(w: MotionState, line: int) -> None:
    """Add the slides of each group that can go forwards, in rising order of the groups."""
    s = w.status[0]
    if _all_go_together(w.touches, line, s.members):
        return
    _push(w.touches[2 * line], s.members, w.pushed[0])
    _push(w.touches[2 * line + 1], s.members, w.pushed[1])
    w.choices[0, 0], w.choices[0, 1], depth = 0, 0, 1
    while depth and not s.is_full:
        depth -= 1
        moving, staying, member = w.choices[depth, 0], w.choices[depth, 1], s.members - 1
        while member >= 0 and (moving | staying) >> member & 1:
            member -= 1
        if member >= 0:
            w.choices[depth, 0] = moving | w.pushed[0, member]
            w.choices[depth + 1, 0], w.choices[depth + 1, 1] = moving, staying | w.pushed[1, member]
            depth += 2
        elif moving and staying:
            _slide(w, moving, line)


@inline
def _slide(w: MotionState, group: int, line: int) -> None:
    s, room, step = w.status[0], FREE, w.solids.steps[2 * line]
    for i in range(s.members):
        if group >> i & 1:
            for j in range(s.members):
                if not group >> j & 1:
                    room = min(room, w.gaps[2 * line, i, j])
    for steps in range(1, room + 1):
        s.effort -= _PAIR_EFFORT * s.members
        if s.found == len(w.positions):
            s.is_full = True
            return
        for at in range(s.members):
            along = steps * ((group >> at & 1) - (group & 1))
            for axis in range(3):
                w.positions[s.found, at, axis] = (
                    w.positions[s.expanded, at, axis] + along * step[axis]
                )
        arrival = w.arrivals[s.found]
        arrival.group, arrival.line, arrival.steps = group, line, steps
        arrival.parent, arrival.depth = s.expanded, w.arrivals[s.expanded].depth + 1
        _keep_if_new(w)


@inline
def _keep_if_new(w: MotionState) -> None:
    """Keep the position written just after those found, unless it is one of them."""
    s, mixed = w.status[0], unsigned(0)
    new = w.positions[s.found]
    for at in range(1, s.members):
        mixed = mix(mixed, (new[at, 0] << 32) + (new[at, 1] << 16) + new[at, 2])
    slot: Any = np.int64(scaled(mixed, len(w.table)))
    while w.table[slot] < s.found and w.arrivals[w.table[slot]].slot == slot:
        known, differences = w.table[slot], 0
        for at in range(1, s.members):
            for axis in range(3):
                differences |= new[at, axis] ^ w.positions[known, at, axis]
        if not differences:
            return
        slot = slot + 1 if slot + 1 < len(w.table) else 0
    w.table[slot], w.arrivals[s.found].slot = s.found, slot
    s.found += 1
