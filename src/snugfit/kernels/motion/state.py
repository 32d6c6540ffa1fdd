"""The arrays that the disassembler's kernel works on."""

from typing import Any, NamedTuple

import numpy as np

from snugfit.kernels.compiling.arguments import record

MOST_BODIES = 63  # a group of them is an int64
MOST_SHAPES = 2**13
OFFSET_BITS = 12  # for each axis, in the key of a pair of bodies
FREE = 2**15 - 1  # as a gap

STATUS = record(
    effort=np.int64,  # left before pausing
    assembly=np.int64,  # the current one
    assemblies=np.int64,
    splits_once=np.bool_,  # whether one split is all that is asked of each
    waiting=np.int64,  # groups of its bodies that are still to be split
    members=np.int64,  # of the current group
    found=np.int64,  # positions of that group; 0 between two groups
    expanded=np.int64,  # of those
    is_full=np.bool_,  # whether the positions have run out of room
    escape_group=np.int64,
    escape_line=np.int64,
    escape_sign=np.int64,
)
# How a position was reached, and where it is in the hash table.
ARRIVAL = record(
    group=np.int64, parent=np.int32, depth=np.int32, slot=np.int32, line=np.int16, steps=np.int16
)


class Solids(NamedTuple):
    """The shapes that bodies can have. A *way* is twice a line of slides, plus 1 for backwards."""

    steps: Any  # [way, axis]
    front_starts: Any  # [shape, way]: in `fronts`
    fronts: Any  # [cell, axis]: the cells that a shape enters in one step
    lows: Any  # [shape, axis]: the corner of its box
    sizes: Any  # [shape, axis]
    box_starts: Any  # [shape]: in `filled`
    filled: Any  # each box's cells, with z fastest


class MotionState(NamedTuple):
    status: Any
    solids: Solids
    memo_keys: Any  # of pairs of shapes at an offset
    memo_gaps: Any  # [pair, way]
    shapes: Any  # [assembly, body], and then -1
    offsets: Any  # [assembly, body, axis]
    levels: Any  # [assembly]: the moves to its first split, or 0 if it is locked
    waiting: Any  # groups, as bits
    members: Any  # the bodies of the current group
    gaps: Any  # [way, i, j]: how many steps member i can go before it meets member j
    pair_keys: Any  # [i, j]: what those gaps are of
    touches: Any  # [way, member]: itself and those with no gap ahead of it, as bits
    faces: Any  # the same with any gap that has an end
    pushed: Any  # [2, member]: the group that must go with it, and those that it must go with
    choices: Any  # [depth, 2]: the members that move, and those that stay
    positions: Any  # [position, member, axis], relative to the first member
    arrivals: Any  # [position]
    table: Any  # of positions. An entry counts only if its arrival names that slot.
