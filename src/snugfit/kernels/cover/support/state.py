"""The arrays that the support kernel works on."""

from functools import cache
from typing import Annotated, Any, NamedTuple

import numpy as np

from snugfit.kernels.cover.stack.state import STATUS
from snugfit.kernels.native.arguments import Ints2D, Words1D, record

LANES = 64
OPTION_ROOMS, ITEM_ROOMS = (1024, 2048, 4096), (128, 256)  # the sizes that are compiled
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
    """A name in an annotation stands for that field of the problem's `Records`."""

    status: Annotated[Any, STATUS]
    options: Annotated[Any, "option"]
    holders: Annotated[Any, "options"]  # [item]: the options that hold it
    exact: Words1D  # the set of the items that must be used
    frames: Annotated[Any, "frame"]
    pending: Annotated[Any, PENDING]
    memo: Ints2D
    scratch: Annotated[Any, "options"]  # one set of options
    listing: Ints2D  # [solution]: its options, then END
