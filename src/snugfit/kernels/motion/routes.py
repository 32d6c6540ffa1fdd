"""What the searches for a split are given, and what they find."""

from snugfit.core.errors import Stopped
from snugfit.geometry.cells import Cube
from snugfit.geometry.quarter_turns import QuarterTurn

Bodies = tuple[int, ...]
Offsets = tuple[Cube, ...]  # of each of some bodies, from where it lies when assembled
# Each move is a *group*, with a bit for each of the bodies to split; which of the grid's slides it
# makes; and how many steps. The last takes its group away for good, forwards (1) or backwards (-1).
Route = list[tuple[int, int, int]]
Motion = tuple[int, Cube | QuarterTurn]  # a group, and what it does


class TooManyPositions(Stopped):
    """Memory ran out, so nothing is known of whether the bodies are locked."""


def times(step: Cube, count: int) -> Cube:
    x, y, z = step
    return count * x, count * y, count * z


def moved(offsets: Offsets, group: int, by: Cube) -> Offsets:
    a, b, c = by
    return tuple(
        [
            (x + a, y + b, z + c) if group >> at & 1 else (x, y, z)
            for at, (x, y, z) in enumerate(offsets)
        ]
    )
