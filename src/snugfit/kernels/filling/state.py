"""The arrays that the two kernels work on."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from snugfit.kernels.native.arguments import Ints1D, Ints2D, Words1D, Words2D, record

NONE = -1  # in place of an option: the cell is empty
SEARCHING, FOUND, REFUTED = range(3)

ANNEALING = record(
    effort=np.int64,  # left before pausing
    random=np.uint64,
    low=np.int64,  # the zone's first cell
    high=np.int64,  # the cell after its last
    holes=np.int64,
    gain=np.int64,  # of value, in this call
    best=np.int64,  # the most gained
    goal=np.int64,  # pause on gaining this much
)
PROVING = record(effort=np.int64, depth=np.int64, outcome=np.int64, stored=np.int64, unit=np.int64)
LEVEL = record(
    cell=np.int64,  # the first that is free
    next=np.int64,  # of the options that start there; after the last, the cell stays empty
    chosen=np.int64,
    need=np.int64,  # the value still to be gained
    weight=np.int64,  # of the free cells and the stock that is left
)


class Options(NamedTuple):
    starts: Ints1D
    cells: Ints1D
    stocks: Ints1D  # [option]
    values: Ints1D  # [stock]
    limits: Ints1D  # [stock]


class AnnealingState(NamedTuple):
    """The arrays for annealing one zone. Zones have their own `status`, `holes` and `rivals`."""

    status: Annotated[Any, ANNEALING]
    options: Options
    cover_starts: Ints1D  # [cell]
    covers: Ints1D  # the options on each cell in turn
    owners: Ints1D  # [cell]: an option, or NONE
    best_owners: Ints1D
    holes: Ints1D  # the empty cells that some option could cover
    hole_slots: Ints1D  # [cell]
    is_scarce: Annotated[Any, np.bool_]  # [stock]: whether the next four arrays keep count of it
    used: Ints1D  # [stock]
    copy_starts: Ints1D  # [stock]
    copies: Ints1D  # the chosen options of each stock in turn
    copy_slots: Ints1D  # [option]
    rivals: Ints1D  # the options that the current move would lift
    odds: Ints1D  # [loss]: the chance of accepting it, out of 2**32


class ProvingState(NamedTuple):
    """The prover's arrays. Options are in order of their first cells; sets are words of bits."""

    status: Annotated[Any, PROVING]
    options: Options
    firsts: Ints1D  # [cell]: the first option that starts there
    horizons: Ints1D  # [cell]: how far to look for cells that can no longer be covered
    covering: Words2D  # [cell, word]: its options
    spans: Ints2D  # [cell, 2]: the words in which it has any
    stocked: Words2D  # [stock, word]: its options
    weights: Ints1D  # [cell]
    loads: Ints1D  # [option]: its cells' weights and its stock's bonus
    tally_words: Ints1D  # [stock]: where in a state its copies are counted
    tally_units: Words1D  # [stock]: what one adds there, or 0 if it cannot run out
    left: Ints1D  # [stock]
    levels: Annotated[Any, LEVEL]
    states: Words2D  # [level, word]: the free cells, and then the tallies
    live: Words2D  # [level, word]: the options that still fit
