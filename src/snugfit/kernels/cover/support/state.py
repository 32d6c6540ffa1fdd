"""The arrays that the support kernel works on."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from snugfit.kernels.compiling.arguments import record

LANES = 64
MOST_SUPPLY = 255  # an item's live options are counted in a byte
END = -1  # of a listed solution

# A child that waits its turn. A negative depth instead marks the end of that frame's subtree.
PENDING = record(depth=np.int32, option=np.int32, found=np.int64)


class Records(NamedTuple):
    options: np.dtype[Any]  # a set of them
    option: np.dtype[Any]
    frame: np.dtype[Any]


@cache
def records(options: int, items: int) -> Records:
    """Make the record types for a problem with up to this many options and items."""
    option_set, counts = (f"uint{options // LANES}", LANES), (np.uint8, items)
    return Records(
        record(lanes=option_set),
        record(compatible=option_set, uses=counts),  # `uses` has a 1 for each of its items
        record(
            live=option_set,
            supply=counts,  # how many live options each item is in
            open=(np.uint64, 4),  # the items not yet used up
            option=np.int64,  # that led here
            weight=np.float64,
            dives=np.float64,
            padding=np.int64,  # to a whole cache line
        ),
    )


class SupportState(NamedTuple):
    status: Any
    options: Any
    holders: Any  # [item]: the options that hold it
    exact: Any  # the set of the items that must be used
    frames: Any
    pending: Any
    memo: Any
    scratch: Any  # one set of options
    listing: Any  # [solution]: its options, then END
