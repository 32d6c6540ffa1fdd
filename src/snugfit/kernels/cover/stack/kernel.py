"""What the kernels with a stack share: solutions, remembered subtrees and sampling."""

from __future__ import annotations

from typing import Any

from snugfit.kernels.cover.stack.state import COUNTING, LISTING, LISTING_ROWS
from snugfit.kernels.native.decorators import inline, outline
from snugfit.kernels.simd import item_sets as v
from snugfit.kernels.simd.hashing import random_below
from snugfit.kernels.simd.item_sets import ItemSet

_LARGEST_MEMO = 2**32  # so that the count of one `advance` cannot overflow


@inline
def note_solution(status: Any, parent: Any) -> bool:
    """Count a solution. True if it must also be written, to the row that `listed` now ends on."""
    status.found += 1
    status.effort += 20
    status.sampled_found += parent.weight
    if status.mode != LISTING:
        return False
    status.listed += 1
    if status.listed == LISTING_ROWS:
        status.limit = 0
    return True


@inline
def recall(status: Any, memo: Any, still_open: ItemSet, numbering: int) -> bool:
    """Add a subtree's count if it is known, and there is nothing in it to list."""
    slot = memo[v.scramble(still_open) & len(memo) - 1]
    same = v.is_empty(v.read(slot, still_open) ^ still_open) and slot[-2] == numbering
    if same and (status.mode == COUNTING or not slot[-1]):
        status.found += slot[-1]
        status.effort += 20
        return True
    return False


@inline
def remember(memo: Any, still_open: ItemSet, numbering: int, found: int) -> None:
    if found < _LARGEST_MEMO:
        slot = memo[v.scramble(still_open) & len(memo) - 1]
        v.write(slot, still_open)
        slot[-2], slot[-1] = numbering, found


@outline
def thin(status: Any, pending: Any, first: int, parent: Any, frame: Any, effort: int) -> None:
    """Keep as many random children as there are descents to spend, to stand for them all.

    A frame's `weight` is how many nodes each of its children stands for, and its `dives` how many
    descents each may spend.
    """
    status.sampled_effort += parent.weight * effort
    end, children = status.top, status.top - first
    kept = min(children, max(1, int(parent.dives)))
    status.top = first
    for at in range(first, end):
        if random_below(status, end - at) < first + kept - status.top:
            pending[status.top] = pending[at]
            status.top += 1
    frame.weight, frame.dives = parent.weight * children / kept, parent.dives / kept
