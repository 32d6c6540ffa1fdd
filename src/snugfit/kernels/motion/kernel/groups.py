"""The groups that can move, given the members that are directly in the way of each.

`ahead[i]` is the set that member i would run into, and `behind[i]` those that would run into it.
"""

from typing import Any

from snugfit.kernels.motion.kernel.gaps import first_members
from snugfit.kernels.motion.state import MotionState
from snugfit.kernels.native.decorators import inline, unsigned
from snugfit.kernels.simd import item_sets as v
from snugfit.kernels.simd.item_sets import ItemSet


@inline
def pushed(ahead: Any, member: int, already: ItemSet) -> ItemSet:
    """Add to a group a member, and all that must go with it."""
    fresh = v.single(member, already)
    group = already | fresh
    while not v.is_empty(fresh):
        more = v.read(ahead[unsigned(v.first_item(fresh))], group) & ~group
        group, fresh = group | more, v.rest(fresh) | more
    return group


@inline
def begin_groups(w: MotionState, none: ItemSet) -> None:
    v.write(w.choices[0, 0], none)
    v.write(w.choices[0, 1], none)
    w.status[0].choices = 1


@inline
def next_group(w: MotionState, ahead: Any, behind: Any, none: ItemSet) -> ItemSet:
    """Each group that can go ahead without the others, in rising order, and then none."""
    s = w.status[0]
    everyone = first_members(s.members, none)
    while s.choices:
        choice = w.choices[unsigned(s.choices - 1)]
        moving, staying = v.read(choice[0], none), v.read(choice[1], none)
        undecided = everyone & ~(moving | staying)
        if v.is_empty(undecided):
            s.choices -= 1
            if not v.is_empty(moving) and not v.is_empty(staying):
                return moving
        else:
            member, other_choice = v.last_item(undecided), w.choices[unsigned(s.choices)]
            v.write(choice[0], pushed(ahead, member, moving))
            v.write(other_choice[0], moving)
            v.write(other_choice[1], pushed(behind, member, staying))
            s.choices += 1
    return none
