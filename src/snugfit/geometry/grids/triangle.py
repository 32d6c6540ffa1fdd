"""Triangles. The x-th of row y points up when x + y is even."""

from collections.abc import Iterator
from types import MappingProxyType

from snugfit.geometry.cells import Cube, box
from snugfit.geometry.grids.prisms import HEXAGON_TURNS, ROW_HEIGHT, Point, Prisms


def _rhombus(width: int, height: int, depth: int = 1) -> Iterator[Cube]:
    """The sizes are those of its sides, so a row has twice `width` triangles."""
    return ((x + y + 1, y, z) for x, y, z in box((2 * width, height, depth)))


def _triangle(side: int) -> Iterator[Cube]:
    tip = side - side % 2
    return ((tip + x, y, 0) for y in range(side) for x in range(-y, y + 1))


def _hexagon(side: int) -> Iterator[Cube]:
    margin = 1 - side % 2  # so that the top row starts by pointing up
    for y in range(2 * side):
        indent = max(side - 1 - y, y - side)
        yield from ((margin + x, y, 0) for x in range(indent, 4 * side - 1 - indent))


class Triangles(Prisms):
    name = "triangle"
    turns = HEXAGON_TURNS
    paired = 1, 1, 0
    slants = 1, 0, -1
    slides = (0, 0, 1), (1, 1, 0), (-1, 1, 0), (2, 0, 0)
    is_two_coloured = True
    outlines = MappingProxyType(
        {"box": _rhombus, "rhombus": _rhombus, "triangle": _triangle, "hexagon": _hexagon}
    )

    def outline(self, cell: Cube) -> list[Point]:
        x, y, _ = cell
        tip, base = (y + 1, y) if (x + y) % 2 else (y, y + 1)
        corners = (x - 1, base), (x, tip), (x + 1, base)
        return [(column / 2, row * ROW_HEIGHT) for column, row in corners]

    def sides(self, cell: Cube) -> list[Cube]:
        x, y, z = cell
        return [(x, y - 1 if (x + y) % 2 else y + 1, z), (x - 1, y, z), (x + 1, y, z)]

    def glyph(self, cell: Cube) -> str:
        return "v" if (cell[0] + cell[1]) % 2 else "^"

    def point_of(self, cell: Cube) -> Cube:
        """A point is measured in thirds of a side, from the tip of cell (0, 0)."""
        x, y, z = cell
        down = 3 * y + 2 - (x + y) % 2
        return (3 * x - down) // 2, down, z

    def cell_of(self, point: Cube) -> Cube:
        along, down, z = point
        return (2 * along + down) // 3, down // 3, z


GRID = Triangles()
