"""Proofs that some pieces fill no rectangle or box at all, whatever its size.

They allow any number of each piece, so they hold for limited numbers too.
"""

from __future__ import annotations

from collections import deque
from itertools import count

from snugfit.core.search import Search
from snugfit.geometry.cells import Cube
from snugfit.text.wording import plural

Shape = list[Cube]  # a piece in one orientation, with its least coordinates at 0

_DEEPEST = 12  # rows along a side


def never_fills(shapes: list[Shape], solid: bool, patience: int, search: Search) -> str | None:
    """Why the shapes fill no box, if a reason is found within `patience` steps."""
    if not any((0, 0, 0) in shape for shape in shapes):
        return "no piece can cover a corner without sticking out"
    if solid:
        return None
    steps = count()
    for depth in range(1, _DEEPEST + 1):
        if _is_endless(shapes, depth, steps, patience, search):
            return (
                f"the {plural(depth, 'row')} along one side cannot be covered from one corner to "
                "the next, however long the side is; every way to start leads to a dead end or "
                "repeats itself for ever"
            )
    return None


def _is_endless(
    shapes: list[Shape], depth: int, steps: count[int], patience: int, search: Search
) -> bool:
    """Whether no covering of the first rows ever comes to a straight end.

    A filled rectangle would give one, if need be by stacking copies until it is deep enough.
    A state is the cells that are covered from the first unfinished column on, as bits.
    """
    column, starting_at = (1 << depth) - 1, _clipped(shapes, depth)
    seen, waiting = {0}, deque([0])
    while waiting:
        if (step := next(steps)) > patience:
            return False
        if not step % 1024:
            search.stop_if_due()
        state = waiting.popleft()
        row = (~state & state + 1).bit_length() - 1
        for after in (state | mask for mask in starting_at[row] if not state & mask):
            while after & column == column:
                after >>= depth
            if not after:
                return False
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return True


def _clipped(shapes: list[Shape], depth: int) -> list[set[int]]:
    """The parts of pieces that can lie in the first rows, as bits, by their first cell's row."""
    starting_at: list[set[int]] = [set() for _ in range(depth)]
    for shape in shapes:
        for offset in range(depth):
            if part := sorted((x, y + offset) for x, y, _ in shape if y + offset < depth):
                left, row = part[0]
                starting_at[row].add(sum(1 << (x - left) * depth + y for x, y in part))
    return starting_at
