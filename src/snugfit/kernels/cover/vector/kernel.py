"""Depth-first exact cover on lists of bit masks.

Each node keeps the options that are still possible as a list of rows, one item set each. It
*expands* by taking its scarcest item and pushing each row that holds it, unless a read-only pass
shows that row to be a dead end. The search *descends* into a child by sifting the parent's list.
Once half of the items are gone, the rest are renumbered to fit half the width.

Items that may be used several times are *counted*. They have the lowest bits, one for each amount
that options take of them, and those bits clash with nothing until too little is left.
"""

from __future__ import annotations

from typing import Annotated, Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from snugfit.kernels.cover.stack.kernel import note_solution, recall, remember, thin
from snugfit.kernels.cover.stack.state import SAMPLING
from snugfit.kernels.cover.vector import scans
from snugfit.kernels.cover.vector.state import FRAME, VectorState
from snugfit.kernels.native.arguments import Ints1D
from snugfit.kernels.native.decorators import inline, kernel, outline, unsigned
from snugfit.kernels.simd import item_sets as v
from snugfit.kernels.simd.item_sets import ItemSet

_WORTH_NARROWING = 24  # rows


@kernel
def advance_vector(s: VectorState) -> None:
    """Search until finished, or at the limit."""
    status = s.status[0]
    while status.top and status.effort < status.limit:
        bits = s.pending[unsigned(status.top - 1)].bits
        if bits <= 128:
            _advance_narrow(s)
            continue
        depth = _descend(s, v.no_items(256)) if bits == 256 else _descend(s, v.no_items(512))
        if depth:
            bits = s.frames[unsigned(depth)].bits
            if bits == 128:
                _expand(s, depth, v.no_items(128))
            elif bits == 256:
                _expand(s, depth, v.no_items(256))
            else:
                _expand(s, depth, v.no_items(512))


@outline
def _advance_narrow(s: VectorState) -> None:
    """Search until finished, at the limit, or back at a node wider than 128 items."""
    status = s.status[0]
    while status.top and status.effort < status.limit:
        bits = s.pending[unsigned(status.top - 1)].bits
        if bits == 64:
            depth = _descend(s, v.no_items(64))
        elif bits == 32:
            depth = _descend(s, v.no_items(32))
        elif bits == 128:
            depth = _descend(s, v.no_items(128))
        else:
            return
        if depth:
            bits = s.frames[unsigned(depth)].bits
            if bits == 64:
                _expand(s, depth, v.no_items(64))
            elif bits == 32:
                _expand(s, depth, v.no_items(32))
            else:
                _expand(s, depth, v.no_items(128))


@inline
def _descend(s: VectorState, like: ItemSet) -> int:
    """Pop a child and make its frame. Returns its depth, or 0 if there is nothing to expand."""
    status = s.status[0]
    status.top -= 1
    child = s.pending[unsigned(status.top)]
    option = v.read(child.option, like)
    if v.width(like) > 32 and child.depth < 0:
        numbering = s.frames[unsigned(~child.depth)].numbering
        remember(s.memo, option, numbering, status.found - child.found)
        return 0

    depth: int = child.depth + 1
    parent, frame = s.frames[unsigned(depth - 1)], s.frames[unsigned(depth)]
    v.write(frame.chosen, option)
    counted = v.from_word((1 << len(s.counted)) - 1, like)
    taken = option & ~counted
    if len(s.counted):
        used = v.low_word(option & counted)
        taken = taken | v.from_word(_spend(s.counted, s.spare, depth, used), like)
    needed = v.read(parent.needed, like) & ~taken
    if v.is_empty(needed):
        _record_solution(s, depth)
        return 0

    still_open = v.read(parent.open, like) & ~taken | counted
    if v.width(like) > 32 and _recall(s, depth, still_open):
        return 0
    start = _after(parent.end, like)
    end = scans.sift(s.rows, parent.start, parent.end, taken, start)
    _fill_frame(s, frame, start, end, still_open, needed)
    if v.width(like) > 32:
        status.numberings += frame.bits < parent.bits
        frame.numbering = status.numberings if frame.bits < parent.bits else parent.numbering
    return depth


@inline
def _after(end: int, like: ItemSet) -> int:
    """Where the next list can start: past this one's padding, on a whole block."""
    lanes: int = v.lanes(like)
    return (end + 3 * lanes - 1) & -lanes


@inline
def _fill_frame(
    s: VectorState, frame: Any, start: int, end: int, kept: ItemSet, needed: ItemSet
) -> None:
    half = v.width(kept) // 2
    if half >= 32 and v.size(kept) <= half and end - start >= _WORTH_NARROWING:
        to = 2 * start if half == 32 else start  # the same place, counted in narrower rows
        avoids_pext = s.avoids_pext != 0
        for at in range(end - start):
            row = v.load_row(s.rows, start + at, kept)
            v.store_row(s.rows, to + at, v.squeeze(row, kept, avoids_pext))
        frame.bits, frame.start, frame.end = half, to, to + end - start
        still_open = v.squeeze(kept, kept, avoids_pext)
        v.write(frame.kept, kept)
        v.write(frame.open, still_open)
        v.write(frame.needed, v.squeeze(needed, kept, avoids_pext))
        scans.pad(s.rows, frame.end, still_open)
    else:
        frame.bits, frame.start, frame.end = v.width(kept), start, end
        v.write(frame.open, kept)
        v.write(frame.needed, needed)


@inline
def _expand(s: VectorState, depth: int, like: ItemSet) -> None:
    """Push the children that are not dead ends, so that the first row is popped first."""
    status, frame = s.status[0], s.frames[unsigned(depth)]
    start, end, needed = frame.start, frame.end, v.read(frame.needed, like)
    item, count = scans.scarcest(s.rows, start, end, needed, s.scratch)
    children = _after(end, like)
    scans.gather(s.rows, start, item, count, children)

    uncounted = ~v.from_word((1 << len(s.counted)) - 1, like)
    first = top = status.top
    for at in range(children + count - 1, children - 1, -1):
        option = v.load_row(s.rows, at, like)
        reachable = scans.reach(s.rows, start, end, option & uncounted)
        # Write first and keep afterwards: a jump here would be mispredicted half the time.
        child = s.pending[unsigned(top)]
        child.bits, child.depth = v.width(like), depth
        v.write(child.option, option)
        top += v.is_empty(needed & ~option & ~reachable)
    status.top = top

    effort = (count + 3) * (end - start + 80) * max(v.width(like), 64) // 512
    status.effort += effort
    if status.mode == SAMPLING:
        thin(status, s.pending, first, s.frames[depth - 1], frame, effort)


@outline
def _spend(counted: Any, spare: Any, depth: int, used: int) -> int:
    """Take the `used` bits' amounts from their counters, and return the bits that no longer fit."""
    for counter in range(spare.shape[1]):
        spare[depth, counter] = spare[depth - 1, counter]
    for bit in range(len(counted)):
        spare[depth, counted[bit].counter] -= (used >> bit & 1) * counted[bit].amount
    blocked = 0
    for bit in range(len(counted)):
        blocked |= (counted[bit].amount > spare[depth, counted[bit].counter]) << bit
    return blocked


@inline
def _record_solution(s: VectorState, depth: int) -> None:
    status = s.status[0]
    for bit in s.counted:
        if s.spare[depth, bit.counter] > bit.slack:
            return
    if note_solution(status, s.frames[depth - 1]):
        trace_path(s.frames, depth, s.item_keys, s.scratch, s.listing[status.listed - 1])


@inline
def _recall(s: VectorState, depth: int, still_open: ItemSet) -> bool:
    """Add the subtree's count if it is known. If not, arrange to remember it when it ends."""
    status = s.status[0]
    if len(s.counted) or status.mode == SAMPLING:  # counters are part of the subproblem too
        return False
    if recall(status, s.memo, still_open, s.frames[unsigned(depth - 1)].numbering):
        return True
    marker = s.pending[unsigned(status.top)]
    marker.bits, marker.depth, marker.found = v.width(still_open), -depth, status.found
    v.write(marker.option, still_open)
    status.top += 1
    return False


@kernel
def trace_path(
    frames: Annotated[Any, FRAME], depth: int, item_keys: Ints1D, keys: Ints1D, path: Ints1D
) -> None:
    """Write the keys of the options that lead from frame 1 to frame `depth`, then a 0."""
    for item in range(frames[0].bits):
        keys[item] = item_keys[item]
    for level in range(1, depth + 1):
        frame, bits = frames[level], frames[level - 1].bits
        if level > 1:
            path[level - 2] = 0
            for word in range((bits + 63) // 64):
                left = frame.chosen[word]
                while left:
                    path[level - 2] += keys[64 * word + np.int64(trailing_zeros(left))]
                    left &= left - np.uint64(1)
        if level < depth and frame.bits < bits:
            rank = 0
            for item in range(bits):
                keys[rank] = keys[item]
                rank += frame.kept[item >> 6] >> np.uint64(item & 63) & np.uint64(1) != 0
    path[depth - 1] = 0
