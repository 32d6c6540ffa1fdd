"""The arrays that the disassembler's kernel works on.

A *place* is a body's shape and offset in one number, so that a slide is an addition. A *position*
has a place for each member of a group. A set of bodies is a row of words, with a bit for each.
"""

from typing import Annotated, Any, NamedTuple, Self

import numpy as np

from snugfit.kernels.native.arguments import Ints1D, Ints2D, Ints3D, Words1D, Words2D, record

MOST_BODIES = 512
MOST_SHAPES = 2**14
OFFSET_BITS = 12  # for each axis of a place: x, y and then z, below the shape
ORIGIN = sum(2 ** (OFFSET_BITS * axis - 1) for axis in (1, 2, 3))  # the place of shape 0 at 0
FREE = 2**15 - 1  # as a gap
UNSETTLED = -1  # as a level: it needed turns, or outgrew their tables

# What Python must supply before the kernel can go on.
NOTHING, MORE_POSITIONS, MORE_REACH, TURNED_SHAPE = range(4)

STATUS = record(
    effort=np.int64,  # left before pausing
    needs=np.int64,
    wanted=(np.int64, 3),  # the entry of `Solids.turned` that is needed
    assembly=np.int64,  # the current one
    level=np.int64,  # its moves to the first split, once it has split
    splits_once=np.bool_,  # whether one split is all that is asked of each
    has_turned=np.bool_,  # whether the current one has needed turns
    waiting=np.int64,  # groups of its bodies that are still to be split
    members=np.int64,  # of the current group
    found=np.int64,  # positions of that group; 0 between two groups
    expanded=np.int64,  # of those, by slides
    turned=np.int64,  # of those, by turns
    fewer_turns=np.int64,  # how many positions are reached by fewer turns than the latest
    loosened=np.int64,  # the ways, as bits, in which a body has got clear of another
    choices=np.int64,  # that are waiting
    escape_line=np.int64,
    escape_sign=np.int64,
)
# How a position was reached, and where it is in the hash table.
ARRIVAL = record(
    parent=np.int32,
    depth=np.int32,
    slot=np.int32,
    line=np.int16,  # of a slide, or the axis of a turn
    steps=np.int16,  # or quarters
    pivot=(np.int16, 2),  # in half cells
    is_turn=np.bool_,
)
# Two bodies. `touching` and `facing` have a bit for each way of the first; no grid has over 8.
PAIR = record(key=np.int64, touching=np.int32, facing=np.int32, gaps=(np.int16, 8))

Sets = Annotated[Any, np.uint64, 3]


class Solids(NamedTuple):
    """The shapes that bodies can have. A *way* is twice a line of slides, plus 1 for backwards."""

    steps: Ints2D  # [way, axis]
    front_starts: Ints2D  # [shape, way]: in `fronts`
    fronts: Annotated[Any, np.int32, 2]  # [cell, axis]: the cells that a shape enters in one step
    front_boxes: Annotated[Any, np.int32, 4]  # [shape, way, axis, least or most], of those cells
    lows: Ints2D  # [shape, axis]: the corner of its box
    sizes: Ints2D  # [shape, axis]
    box_starts: Ints1D  # [shape]: in `filled`
    filled: Annotated[Any, np.uint8]  # each box's cells, with z fastest
    turned: Ints3D  # [shape, axis, positive quarter or negative]: a shape, or -1 if not yet known


class Pivots(NamedTuple):
    """Where turns are blocked, as `kernel/turns.py` describes. With no rows, none is tried."""

    hitting: Annotated[Any, np.uint64, 4]  # [across, down, quarter, row], for two squares
    is_known: Annotated[Any, np.bool_, 2]  # [across, down]
    memo_keys: Ints2D  # [slot, axis]
    memo: Annotated[Any, np.uint64, 4]  # [slot, axis, quarter, row], for two shapes at an offset
    blocked: Annotated[Any, np.uint64, 3]  # [i, j, row]: where a positive turn of i would hit j
    is_filled: Annotated[Any, np.bool_, 2]  # [i, j]
    reached: Annotated[Any, np.uint64, 3]  # [side, member, row]
    box: Ints2D  # [low or high, axis], round all the members
    squares: Ints2D  # room for those of one layer


class Assemblies(NamedTuple):
    """Some bodies, and the choices of them that are to be taken apart."""

    places: Ints1D  # [body], or -1 for one that is to be left out
    allowances: Ints1D  # [body]: as bits, the groups of pieces that need not come apart
    first_fixed: int  # this body and all later ones are in every assembly
    chosen: Ints1D  # the others of each
    starts: Ints1D  # [assembly]: in `chosen`

    @classmethod
    def one(cls, places: Any) -> Self:
        return cls(places, np.zeros_like(places), 0, np.zeros(0, int), np.zeros(2, int))


class MotionState(NamedTuple):
    status: Annotated[Any, STATUS]
    solids: Solids
    pivots: Pivots
    memo: Annotated[Any, PAIR]  # for two shapes at an offset
    places: Ints1D  # [body] of the current assembly
    allowances: Ints1D  # the same
    waiting: Words2D  # sets of bodies
    members: Ints1D  # the bodies of the current group
    weights: Words1D  # [member]: scattered numbers, for hashing
    measured: Ints1D  # [member]: the place for which its pairs stand
    pairs: Annotated[Any, PAIR, 2]  # [i, j], for i > j
    touches: Sets  # [way, member]: those with no gap ahead of it. The last two ways are a turn's
    faces: Sets  # the same with any gap that has an end
    choices: Sets  # [depth, 2]: the members that move, and those that stay
    escaping: Words1D  # the members that leave at a split
    positions: Ints2D  # [position, member]. The first member never moves
    arrivals: Annotated[Any, ARRIVAL]  # [position]
    movers: Words2D  # [position]: the members that moved to reach it
    table: Annotated[
        Any, np.int32
    ]  # of positions. An entry counts only if its arrival names that slot
