"""The arrays that the disassembler's kernel works on."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from snugfit.kernels.native.arguments import Ints1D, Ints2D, Ints3D, record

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

    steps: Ints2D  # [way, axis]
    front_starts: Ints2D  # [shape, way]: in `fronts`
    fronts: Annotated[Any, np.int32, 2]  # [cell, axis]: the cells that a shape enters in one step
    lows: Ints2D  # [shape, axis]: the corner of its box
    sizes: Ints2D  # [shape, axis]
    box_starts: Ints1D  # [shape]: in `filled`
    filled: Annotated[Any, np.uint8]  # each box's cells, with z fastest


class MotionState(NamedTuple):
    status: Annotated[Any, STATUS]
    solids: Solids
    memo_keys: Ints1D  # of pairs of shapes at an offset
    memo_gaps: Annotated[Any, np.int16, 2]  # [pair, way]
    shapes: Ints2D  # [assembly, body], and then -1
    offsets: Ints3D  # [assembly, body, axis]
    levels: Ints1D  # [assembly]: the moves to its first split, or 0 if it is locked
    waiting: Ints1D  # groups, as bits
    members: Ints1D  # the bodies of the current group
    gaps: Annotated[
        Any, np.int16, 3
    ]  # [way, i, j]: how many steps member i can go before it meets member j
    pair_keys: Ints2D  # [i, j]: what those gaps are of
    touches: Ints2D  # [way, member]: itself and those with no gap ahead of it, as bits
    faces: Ints2D  # the same with any gap that has an end
    pushed: Ints2D  # [2, member]: the group that must go with it, and those that it must go with
    choices: Ints2D  # [depth, 2]: the members that move, and those that stay
    positions: Annotated[Any, np.int16, 3]  # [position, member, axis], relative to the first member
    arrivals: Annotated[Any, ARRIVAL]  # [position]
    table: Annotated[
        Any, np.int32
    ]  # of positions. An entry counts only if its arrival names that slot.
