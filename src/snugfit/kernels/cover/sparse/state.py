"""The arrays that the sparse kernel works on."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from snugfit.kernels.native.arguments import Ints1D, record

ITEM = record(
    need=np.int32,  # how much more it must be used
    room=np.int32,  # how much more it may be used
    supply=np.int32,  # how much the visible options offer
    largest=np.int32,  # the largest amount that any option takes
    slot=np.int32,  # its place in `needy`
    first=np.int32,  # its stretch of `by_item`
    last=np.int32,
)
ENTRY = record(item=np.int32, option=np.int32, amount=np.int32, colour=np.int32)
DECISION = record(
    option=np.int64,
    taken=np.bool_,
    forced=np.bool_,  # no solution does without the option
    trail=np.int64,
    needy=np.int64,
)
STATUS = record(
    depth=np.int64,
    floor=np.int64,  # decisions below this belong to the branch, and are never undone
    trail=np.int64,
    needy=np.int64,
    stale=np.int64,  # how many blocks have changed since the tournament was played
    finished=np.bool_,
    listing=np.bool_,
    listed=np.int64,  # how much of the listing is filled
    effort=np.int64,
    limit=np.int64,
    found=np.int64,
    random=np.uint64,
    sampled_effort=np.float64,  # what the last dive makes of the branch
    sampled_found=np.float64,
)
BLOCK = 16  # items
NO_ITEM = 2**62  # as a rank


class SparseState(NamedTuple):
    status: Annotated[Any, STATUS]
    items: Annotated[Any, ITEM]
    starts: Ints1D  # of each option in `by_option`
    by_option: Annotated[Any, ENTRY]
    by_item: Annotated[Any, ENTRY]
    hidden: Annotated[Any, np.bool_]
    trail: Annotated[Any, np.int32]
    needy: Annotated[Any, np.int32]  # the items with a need come first
    decisions: Annotated[Any, DECISION]
    tournament: Ints1D  # ranks; node n plays 2n against 2n + 1. Empty if the items are few
    is_stale: Annotated[Any, np.bool_]  # [block]
    stale: Ints1D  # those blocks
    listing: Annotated[Any, np.int32]  # each solution's options, followed by -1
