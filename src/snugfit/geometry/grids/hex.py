"""Hexagons. Each row lies half a cell to the right of the one above."""

from collections.abc import Iterator
from types import MappingProxyType

from snugfit.geometry.cells import Cube, box, shifted
from snugfit.geometry.grids.prisms import HEXAGON_TURNS, ROW_HEIGHT, Point, Prisms, block

_SIDES = [(-1, 0, 0), (0, -1, 0), (1, -1, 0), (1, 0, 0), (0, 1, 0), (-1, 1, 0)]
_CORNERS = [(-1, -1), (0, -2), (1, -1), (1, 1), (0, 2), (-1, 1)]  # in half columns, third rows


def _triangle(side: int) -> Iterator[Cube]:
    """This triangle has its tip at the top."""
    return (((side - 1) // 2 - k, y, 0) for y in range(side) for k in range(y + 1))


def _hexagon(side: int) -> Iterator[Cube]:
    reach = side - 1
    cells = box((2 * side - 1, 2 * side - 1, 1))
    return ((x - (reach + 1) // 2, y, z) for x, y, z in cells if reach <= x + y <= 3 * reach)


class Hexagons(Prisms):
    name = "hex"
    turns = HEXAGON_TURNS
    slides = (0, 0, 1), (0, 1, 0), (-1, 1, 0), (1, 0, 0)
    columns_per_cell = 2
    slants = 1, 0, -1
    outlines = MappingProxyType(
        {"box": block, "rhombus": block, "triangle": _triangle, "hexagon": _hexagon}
    )

    def outline(self, cell: Cube) -> list[Point]:
        x, y, _ = cell
        return [((2 * x + y + i) / 2, (3 * y + j) * ROW_HEIGHT / 3) for i, j in _CORNERS]

    def sides(self, cell: Cube) -> list[Cube]:
        return shifted(_SIDES, cell)

    def spot_of(self, cell: Cube) -> Cube:
        x, y, z = cell
        return 2 * x + y, y, z

    def cell_at(self, spot: Cube) -> Cube:
        column, y, z = spot
        return (column - y) // 2, y, z


GRID = Hexagons()
