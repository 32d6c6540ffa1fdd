"""The arrays that the vector kernel works on."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from snugfit.kernels.cover.stack.state import STATUS
from snugfit.kernels.native.arguments import Ints1D, Ints2D, Words2D, record

MOST_ITEMS = 512
MOST_COUNTED = 60
GAP = 48  # words left after a list, for its padding and what `append` spoils

_SET = (np.uint64, MOST_ITEMS // 64)


# A node on the current path.
FRAME = record(
    bits=np.int64,  # the width of its rows
    start=np.int64,
    end=np.int64,
    open=_SET,  # the items not yet used up
    needed=_SET,  # of those, the ones that must be used exactly once
    chosen=_SET,  # the option that led here, as the parent numbers items
    kept=_SET,  # if narrower than the parent: the parent's items that it has renumbered
    numbering=np.int64,  # the same in frames that number items alike
    weight=np.float64,
    dives=np.float64,
)
# A child that waits its turn. A negative depth instead marks the end of a subtree to remember.
PENDING = record(bits=np.int32, depth=np.int32, found=np.int64, option=_SET)
COUNTED = record(counter=np.int64, amount=np.int64, slack=np.int64)


class VectorState(NamedTuple):
    status: Annotated[Any, STATUS]
    rows: Words2D
    frames: Annotated[Any, FRAME]
    pending: Annotated[Any, PENDING]
    counted: Annotated[Any, COUNTED]  # a COUNTED for each counted bit
    spare: Ints2D  # [depth, counter]: how much more of the item may be used
    memo: Ints2D
    scratch: Ints1D
    item_keys: Ints1D  # an option's key is the sum of its items' keys
    listing: Ints2D  # [solution]: the keys of its options, then 0
    avoids_pext: int  # whether that instruction is slow here
