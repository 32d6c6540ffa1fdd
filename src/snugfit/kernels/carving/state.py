"""The arrays that the annealer's kernel works on."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from snugfit.kernels.native.arguments import Ints1D, Ints2D, Ints3D, Words1D, Words2D, record

MOST_BODIES = 24
LONGEST_SIDE = 24
MIDDLE_BIT = 31  # of a set of shifts along a line, as bits: the one for no shift
MOST_POSITIONS = 2_000  # a dissection that has more is passed over
LEVEL = 100  # what one level adds to a score
UNSETTLED = -1  # as a level: the pieces have too many positions

STATUS = record(
    effort=np.int64,  # left before pausing
    random=np.uint64,
    pieces=np.int64,
    bodies=np.int64,  # the pieces, and then any that are fixed. The next number owns the voids.
    free_cells=np.int64,  # which come before those of the fixed bodies
    least_cells=np.int64,  # in a piece
    most_cells=np.int64,
    least_voids=np.int64,
    most_voids=np.int64,
    to_beat=np.int64,  # a higher level counts only if the pieces have no other solution
    proof_effort=np.int64,  # the most to spend on finding another
    needs_proof=np.bool_,  # whether one that takes more than that counts as having another
    is_coloured=np.bool_,  # whether a piece fits only where its blank lies
    flaws=np.int64,  # how many dissections had one
    unevenness_cost=np.int64,  # for each cell too few or too many
    void_cost=np.int64,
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
    # The search for fillings:
    placements=np.int64,
    placed=np.int64,  # pieces, or -1 once the search is over
    are_all_used=np.bool_,  # whether each kind of piece is used once, or is only there to choose
    rows=np.int64,  # written so far
    wanted=np.uint64,  # the key of a filling to stop at
    foreseen_effort=np.float64,
    foreseen_fillings=np.float64,
)
# One filling. Its key is the same for all its images under the target's symmetries.
ROW = record(pieces=np.uint64, key=np.uint64, level=np.int32, branch=np.int32)


class CellTables(NamedTuple):
    """What is fixed about the cells. A *rod* is all the cells of one line along an axis."""

    side: int  # of a cube that holds them all
    places: Ints2D  # [axis, cell]
    rods: Ints2D  # [axis, cell]: the number of its rod, with a margin of `side` rods all round
    neighbours: Annotated[Any, np.uint16, 2]  # [cell, 6], with the cell itself where there is none
    allowed: Ints1D  # [cell]: those that may own it, as bits
    points: Ints1D  # [cell]: its place as one number, in a box with a margin of `side` all round
    cell_at: Annotated[Any, np.int16]  # [point]: a free cell, or -1
    rotations: Ints2D  # [rotation, axis]: how far a step along the axis then moves a point
    scattered: Words1D  # random, for hashing small numbers
    images: Words2D  # [symmetry, free cell]: the scattered number of its image
    proper: int  # how many of the symmetries are rotations, which come first


class Catalogue(NamedTuple):
    """The kinds of piece to choose from. With none, a piece may have any shape."""

    starts: Ints1D  # [kind], in `cells`
    cells: Ints2D  # [entry, axis]
    copies: Ints1D  # [kind]: the most that may be used
    pose_keys: Words1D  # in rising order
    pose_kinds: Ints1D


class Fillings(NamedTuple):
    """A depth-first search for the ways to fill the free cells. A set of cells is some words."""

    required: Words1D  # the cells that may not be voids
    masks: Words2D  # [placement]
    kinds: Ints1D  # [placement]
    copies: Ints1D  # [kind]: that are left
    tallies: Ints1D  # [kind]: its placements in a list
    live: Annotated[Any, np.int32, 2]  # [depth]: the placements that fit, with its children first
    frames: Ints2D  # [depth]: how many are live, how many are children, and how many were tried
    covered: Words2D  # [depth]
    reach: Words1D  # the cells that live placements cover
    shape: Ints2D  # [cell, axis]: of the piece that is being placed
    arms: Ints1D  # [cell]: of one pose, from its first point
    poses: Words1D  # keys, as of the poses that it has had
    own_owners: Ints1D  # [free cell]: kept while other fillings are judged
    verdicts: Words2D  # [slot]: a dissection's key, and whether it has no other solution
    rows: Annotated[Any, ROW]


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

    # [body, other, axis, sideways offset]: the shifts along the axis at which the two overlap
    clashes: Annotated[Any, np.int64, 4]
    clash_versions: Annotated[Any, np.int64, 4]  # those of the bodies, for which that holds
    members: Ints1D  # of the current group
    gaps: Ints3D  # [axis, i, j]: how far member i can go forwards before it meets member j
    touches: Ints2D  # [axis, member]: itself and those with no gap ahead of it, as bits
    faces: Ints2D  # the same with any gap that has an end
    pushed: Ints1D  # [member]: all that must move if it does
    choices: Ints2D  # [depth]: the members that move, and those that stay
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
    catalogue: Catalogue
    fillings: Fillings
    allowances: Ints1D  # how far a score may fall, each as likely as the others
    undo: Ints2D  # [change, 2]: a cell and its old owner
    old_versions: Ints1D  # [owner]
    flood: Ints2D  # [2, cell]: a queue, and the clock when each cell joined it
    best_owners: Ints1D  # [cell]
