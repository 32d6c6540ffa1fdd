"""The 48 ways to turn or mirror the cubic grid, and the orientations they give a shape."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import permutations, product
from typing import NamedTuple

from snugfit.geometry.cells import Cube, Square, at_origin


class Turn(NamedTuple):
    """Coordinate i of the image is `signs[i]` times coordinate `axes[i]` of the original."""

    axes: tuple[int, ...]
    signs: tuple[int, ...]

    def apply(self, cells: Iterable[Cube]) -> list[Cube]:
        (i, j, k), (a, b, c) = self
        return [(a * cell[i], b * cell[j], c * cell[k]) for cell in cells]

    def after(self, first: Turn) -> Turn:
        """The turn that does `first`, then this one."""
        (i, j, k), (a, b, c) = self
        axes, signs = first
        return Turn((axes[i], axes[j], axes[k]), (a * signs[i], b * signs[j], c * signs[k]))

    @property
    def inverse(self) -> Turn:
        axes = tuple(self.axes.index(axis) for axis in range(3))
        return Turn(axes, tuple(self.signs[axis] for axis in axes))

    @property
    def mirrors(self) -> bool:
        swaps_two_axes = self.axes not in ((0, 1, 2), (1, 2, 0), (2, 0, 1))
        return swaps_two_axes != (self.signs.count(-1) % 2 == 1)


TURNS = tuple(
    Turn(axes, signs) for axes in permutations(range(3)) for signs in product((1, -1), repeat=3)
)
ROTATIONS = tuple(turn for turn in TURNS if not turn.mirrors)
# These keep a flat piece lying on its table with the same side up.
FLAT_TURNS = tuple(turn for turn in TURNS if turn.axes[2] == 2 and turn.signs[2] == 1)
FLAT_ROTATIONS = tuple(turn for turn in FLAT_TURNS if not turn.mirrors)
MIRROR = Turn((0, 1, 2), (-1, 1, 1))

# A shape at the origin with its cells sorted, each paired with its colour.
Pose = tuple[tuple[Cube, str], ...]


def pose(cells: Iterable[Cube], colours: Sequence[str] = ()) -> Pose:
    moved = at_origin(cells)
    return tuple(sorted(zip(moved, colours or [""] * len(moved), strict=True)))


def poses(cells: Sequence[Cube], turns: Iterable[Turn], colours: Sequence[str] = ()) -> list[Pose]:
    """The distinct orientations of a shape, in a fixed order."""
    return sorted({pose(turn.apply(cells), colours) for turn in turns})


def flat_poses(cells: Sequence[Cube]) -> list[tuple[Square, ...]]:
    """The orientations of a polyomino that may be turned over."""
    return [tuple((x, y) for (x, y, _), _ in each) for each in poses(cells, FLAT_TURNS)]
