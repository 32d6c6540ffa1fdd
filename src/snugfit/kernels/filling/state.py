"""The arrays that the two kernels work on."""

from typing import Any, NamedTuple

import numpy as np

from snugfit.kernels.compiling.arguments import record

NONE = -1  # in place of an option: the cell is empty
SEARCHING, FOUND, REFUTED = range(3)

ANNEALING = record(
    effort=np.int64,  # left before pausing
    random=np.uint64,
    holes=np.int64,
    value=np.int64,
    best=np.int64,
    goal=np.int64,  # pause on reaching this value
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
    starts: Any
    cells: Any
    stocks: Any  # [option]
    values: Any  # [stock]
    limits: Any  # [stock]


class AnnealingState(NamedTuple):
    """The arrays that annealing works on."""

    status: Any
    options: Options
    cover_starts: Any  # [cell]
    covers: Any  # the options on each cell in turn
    owners: Any  # [cell]: an option, or NONE
    best_owners: Any
    holes: Any  # the empty cells that some option could cover
    hole_slots: Any  # [cell]
    used: Any  # [stock]
    copy_starts: Any  # [stock]
    copies: Any  # the chosen options of each stock in turn
    copy_slots: Any  # [option]
    rivals: Any  # the options that the current move would lift
    odds: Any  # [loss]: the chance of accepting it, out of 2**32


class ProvingState(NamedTuple):
    """The prover's arrays. Options are in order of their first cells; sets are words of bits."""

    status: Any
    options: Options
    firsts: Any  # [cell]: the first option that starts there
    horizons: Any  # [cell]: how far to look for cells that can no longer be covered
    covering: Any  # [cell, word]: its options
    spans: Any  # [cell, 2]: the words in which it has any
    stocked: Any  # [stock, word]: its options
    weights: Any  # [cell]
    loads: Any  # [option]: its cells' weights and its stock's bonus
    tally_words: Any  # [stock]: where in a state its copies are counted
    tally_units: Any  # [stock]: what one adds there, or 0 if it cannot run out
    left: Any  # [stock]
    levels: Any
    states: Any  # [level, word]: the free cells, and then the tallies
    live: Any  # [level, word]: the options that still fit
