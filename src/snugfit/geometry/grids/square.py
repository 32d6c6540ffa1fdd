"""Squares, and cubes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from types import MappingProxyType

from snugfit.geometry.cells import Cube, Square, extent, neighbours
from snugfit.geometry.grids.prisms import Point, Prisms, block
from snugfit.geometry.turns import Turn


def _staircase(side: int) -> Iterator[Cube]:
    return ((x, y, 0) for y in range(side) for x in range(y + 1))


class Squares(Prisms):
    name = "square"
    slides = (0, 0, 1), (0, 1, 0), (1, 0, 0)  # up and down first, as one builds on a table
    is_two_coloured = True
    outlines = MappingProxyType({"box": block, "triangle": _staircase})

    def neighbours(self, cell: Cube) -> list[Cube]:
        return neighbours(cell)

    def outline(self, cell: Cube) -> list[Point]:
        x, y, _ = cell
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]

    def sides(self, cell: Cube) -> list[Cube]:
        x, y, z = cell
        return [(x - 1, y, z), (x, y - 1, z), (x + 1, y, z), (x, y + 1, z)]

    def turned(self, cells: Sequence[Cube], turn: Turn) -> list[Cube]:
        return turn.apply(cells)

    def is_shift(self, offset: Cube) -> bool:
        return True

    def is_flat(self, cells: Iterable[Cube]) -> bool:
        """Cubes are flat if they are one layer along any axis."""
        return 1 in extent(cells)

    def lying_flat(self, cells: Sequence[Cube]) -> list[Cube]:
        if not self.is_flat(cells):
            return list(cells)
        images = (turn.apply(cells) for turn in self._laying)
        return next(image for image in images if extent(image)[2] == 1)

    @cached_property
    def _laying(self) -> list[Turn]:
        """The rotations, with those that reverse no axis first so that a piece keeps its side."""
        return sorted(self.rotations, key=lambda turn: -sum(map(sum, turn.rows)))


GRID = Squares()


def flat_poses(cells: Sequence[Cube]) -> list[tuple[Square, ...]]:
    """The orientations of a polyomino that may be turned over."""
    poses = GRID.poses(cells, GRID.flat_turns)
    return [tuple((x, y) for (x, y, _), _ in each) for each in poses]
