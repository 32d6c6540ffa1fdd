"""Taking many assemblies apart, each by breadth-first searches.

`plain.py` is the twin of one such search, and `turning.py` of one with turns.
"""

from snugfit.kernels.motion.kernel.gaps import (
    first_members,
    forget_gaps,
    gap_between,
    measure_gaps,
)
from snugfit.kernels.motion.kernel.groups import begin_groups, next_group, pushed
from snugfit.kernels.motion.kernel.positions import begin_position, keep_if_new, shift_by, shift_of
from snugfit.kernels.motion.kernel.turns import add_turns
from snugfit.kernels.motion.state import FREE, MOST_BODIES, UNSETTLED, Assemblies, MotionState
from snugfit.kernels.native.arguments import Ints1D
from snugfit.kernels.native.decorators import inline, kernel, outline, unsigned
from snugfit.kernels.simd import item_sets as v
from snugfit.kernels.simd.item_sets import ItemSet

_POSITION_EFFORT = 100


@kernel
def take_assemblies_apart(w: MotionState, every: Assemblies, levels: Ints1D) -> None:
    """A level is the number of moves to the first split, or 0 if the assembly is locked."""
    if len(w.escaping) == 1:
        _advance(w, every, levels, v.no_items(64))
    else:
        _advance(w, every, levels, v.no_items(MOST_BODIES))


@outline
def _advance(w: MotionState, every: Assemblies, levels: Ints1D, none: ItemSet) -> None:
    """All that slides reach is searched before one more turn is tried, nearest first."""
    s, may_turn = w.status[0], w.pivots.blocked.size > 0
    while s.effort > 0 and s.assembly < len(levels) and not s.needs:
        if not s.waiting:
            _take_up_an_assembly(w, every, none)
        elif not s.found:
            _take_up_a_group(w, none)
        elif s.turned < s.fewer_turns and _is_turn_next(w):
            add_turns(w, s.turned, none)
            s.turned += not s.needs
        elif s.expanded < s.found:
            _expand(w, none)
        elif may_turn and s.fewer_turns < s.found:
            s.fewer_turns = s.found
        else:
            s.level = s.waiting = s.found = 0
        if not s.waiting:
            levels[s.assembly] = UNSETTLED if s.level and s.has_turned else s.level
            s.assembly += 1


@inline
def _is_turn_next(w: MotionState) -> bool:
    s = w.status[0]
    return bool(s.expanded == s.found or w.arrivals[s.turned].depth <= w.arrivals[s.expanded].depth)


@outline
def _take_up_an_assembly(w: MotionState, every: Assemblies, none: ItemSet) -> None:
    s, count = w.status[0], 0
    for body in every.chosen[every.starts[s.assembly] : every.starts[s.assembly + 1]]:
        if every.places[body] >= 0:
            w.places[count], w.allowances[count] = every.places[body], every.allowances[body]
            count += 1
    for body in range(every.first_fixed, len(every.places)):
        w.places[count], w.allowances[count] = every.places[body], every.allowances[body]
        count += 1
    v.write(w.waiting[0], first_members(max(count, 1), none))
    s.level, s.waiting, s.has_turned = 0, 1, False


@outline
def _take_up_a_group(w: MotionState, none: ItemSet) -> None:
    s, places = w.status[0], w.places
    s.members = s.expanded = s.turned = s.fewer_turns = 0
    group = v.read(w.waiting[s.waiting - 1], none)
    shift = shift_of(places[v.first_item(group)])
    while not v.is_empty(group):
        w.members[s.members] = v.first_item(group)
        w.positions[0, s.members] = places[v.first_item(group)] - shift
        s.members += 1
        group = v.rest(group)
    forget_gaps(w, none)
    keep_if_new(w)
    w.arrivals[0].depth = 0


@inline
def _expand(w: MotionState, none: ItemSet) -> None:
    s = w.status[0]
    s.effort -= _POSITION_EFFORT
    measure_gaps(w, w.positions[unsigned(s.expanded)], none)
    if s.loosened and _find_escape(w, none):
        _split(w, none)
        return
    s.loosened = 0
    for line in range(len(w.solids.steps) // 2):
        begin_groups(w, none)
        while not s.needs:
            group = next_group(w, w.touches[2 * line], w.touches[2 * line + 1], none)
            if v.is_empty(group):
                break
            _slide(w, group, line, none)
    s.expanded += 1


@inline
def _slide(w: MotionState, group: ItemSet, line: int, none: ItemSet) -> None:
    """Add the positions in which a group has gone forwards, by each distance that it can."""
    s, room, left = w.status[0], FREE, group
    while not v.is_empty(left) and room > 1:
        i = v.first_item(left)
        faced, left = v.read(w.faces[2 * line, unsigned(i)], none) & ~group, v.rest(left)
        while not v.is_empty(faced):
            room = min(room, gap_between(w, i, v.first_item(faced), 2 * line))
            faced = v.rest(faced)
    step, shift, moved = w.solids.steps[2 * line], 0, group
    for axis in range(3):
        shift += shift_by(step[axis], axis)
    if v.first_item(group) == 0:  # which never moves, so the others go backwards
        shift, moved = -shift, first_members(s.members, none) ^ group
    for steps in range(1, room + 1):
        if not begin_position(w, s.expanded, group):
            return
        new, arrival, left = w.positions[unsigned(s.found)], w.arrivals[unsigned(s.found)], moved
        while not v.is_empty(left):
            new[unsigned(v.first_item(left))] += steps * shift
            left = v.rest(left)
        arrival.line, arrival.steps, arrival.is_turn = line, steps, False
        keep_if_new(w)


@inline
def _find_escape(w: MotionState, none: ItemSet) -> bool:
    """Note the move that frees the fewest members, if any does."""
    s = w.status[0]
    fewest = s.members
    for line in range(len(w.solids.steps) // 2):
        if not s.loosened >> 2 * line & 3:
            continue
        # If the first member takes all others with it both ways, then so does each.
        together = pushed(w.faces[2 * line], 0, none) & pushed(w.faces[2 * line + 1], 0, none)
        if v.size(together) == s.members:
            continue
        for sign in (-1, 1):
            for member in range(s.members):
                group = pushed(w.faces[2 * line + (sign < 0)], member, none)
                if v.size(group) < fewest:
                    fewest, s.escape_line, s.escape_sign = v.size(group), line, sign
                    v.write(w.escaping, group)
    return bool(fewest < s.members)


@outline
def _split(w: MotionState, none: ItemSet) -> None:
    """The halves replace their group among those waiting, each from where it now lies."""
    s, escaping = w.status[0], v.read(w.escaping, none)
    if not s.level:
        s.level = w.arrivals[s.expanded].depth + 1
    s.has_turned |= s.fewer_turns > 0
    s.waiting, s.found = s.waiting - 1, 0
    for leaves in (False, True):
        half, allowed = none, -1
        for at in range(s.members):
            if v.is_empty(escaping & v.single(at, none)) != leaves:
                body = w.members[at]
                w.places[body] = w.positions[s.expanded, at]
                half, allowed = half | v.single(body, none), allowed & w.allowances[body]
        if v.size(half) > 1 and not allowed and not s.splits_once:
            v.write(w.waiting[s.waiting], half)
            s.waiting += 1
