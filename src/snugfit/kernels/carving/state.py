"""The arrays that the annealer's kernel works on."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from snugfit.kernels.native.arguments import Ints1D, Ints2D, Ints3D, record

MOST_BODIES = 12  # every group of them is looked at
LONGEST_SIDE = 24
MIDDLE_BIT = 31  # of a set of shifts along a line, as bits: the one for no shift
MOST_POSITIONS = 2_000  # a dissection that has more is passed over
LEVEL = 100  # what one level adds to a score

STATUS = record(
    effort=np.int64,  # left before pausing
    random=np.uint64,
    pieces=np.int64,
    bodies=np.int64,  # the pieces, and then any that are fixed. The next number owns the voids.
    free_cells=np.int64,  # which come before those of the fixed bodies
    least_cells=np.int64,  # in a piece
    most_cells=np.int64,
    unevenness_cost=np.int64,  # for each cell too few or too many
    most_if_uneven=np.int64,  # the most levels that count in such a dissection's score
    most_if_locked=np.int64,
    needs_turns=np.bool_,  # whether to seek dissections that slides leave loosely stuck
    score=np.int64,
    best_level=np.int64,  # of the even dissections met that come wholly apart
    clock=np.int64,  # a number that is new each time that it is asked for
    changes=np.int64,  # in the current step
    # What the last search for a split found:
    depth=np.int64,
    positions=np.int64,
    leaving=np.int64,  # a group, or none if it is locked
    ways_out=np.int64,
)


class CellTables(NamedTuple):
    """What is fixed about the cells. A *rod* is all the cells of one line along an axis."""

    side: int  # of a cube that holds them all
    places: Ints2D  # [axis, cell]
    rods: Ints2D  # [axis, cell]: the number of its rod, with a margin of `side` rods all round
    neighbours: Annotated[Any, np.uint16, 2]  # [cell, 6], with the cell itself where there is none
    is_hidden: Annotated[Any, np.bool_]  # [cell]: whether it may be a void


class Dissection(NamedTuple):
    """Who owns each cell, in the forms that are quick to use."""

    owners: Ints1D  # [cell]
    sizes: Ints1D  # [owner]
    cells: Annotated[Any, np.uint16, 2]  # [owner, slot]
    slots: Ints1D  # [cell]
    rods: Ints3D  # [owner, axis, rod]: its cells there, as bits
    versions: Ints1D  # [owner]: the clock when it last changed


class Space(NamedTuple):
    """The arrays of the breadth-first search over the bodies' positions."""

    clash_versions: Annotated[
        Any, np.int64, 4
    ]  # [body, other, axis, sideways offset]: those for which the next holds
    clashes: Annotated[
        Any, np.int64, 4
    ]  # the same: the shifts along the axis at which the two overlap, as bits
    members: Ints1D  # of the current group
    gaps: Ints3D  # [axis, i, j]: how far member i can go forwards before it meets member j
    touches: Ints2D  # [axis, member]: itself and those with no gap ahead of it, as bits
    faces: Ints2D  # the same with any gap that has an end
    pushed: Ints1D  # [group]: itself and all that it touches
    positions: Annotated[Any, np.int16, 3]  # [position, member, axis]
    depths: Ints1D  # [position]
    keys: Ints1D  # [position]
    weights: Ints2D  # [member, axis]: random, and a position's key is its offsets times these
    table: Ints2D  # [slot, 2]: a key, and the clock of the search that met it
    offsets: Ints2D  # [body, axis]: where each lies, as the whole is taken apart
    waiting: Ints1D  # groups that are still to be split


class DissectionState(NamedTuple):
    status: Annotated[Any, STATUS]
    tables: CellTables
    dissection: Dissection
    space: Space
    allowances: Ints1D  # how far a score may fall, each as likely as the others
    undo: Ints2D  # [change, 2]: a cell and its old owner
    old_versions: Ints1D  # [owner]
    flood: Ints2D  # [2, cell]: a queue, and the clock when each cell joined it
    best_owners: Ints1D  # [cell]
