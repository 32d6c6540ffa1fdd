"""Close-packed balls: the cells whose coordinates have an even sum.

In text and in space, a layer is a square tray of balls with its sides upright. Each starts half a
ball further up and to the left than the one above, as the layers of a pyramid do.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import sqrt
from types import MappingProxyType

from snugfit.geometry.cells import Cube, box, shifted
from snugfit.geometry.grids.grid import Face, Grid, Vector
from snugfit.geometry.turns import CUBE_TURNS, Turn, dot

_TOUCHING = [(x, y, z) for x, y, z in product((-1, 0, 1), repeat=3) if x * x + y * y + z * z == 2]
# A sixth of a turn about a long diagonal keeps a flat piece of triangles on the grid, and some
# others too. With the cube's turns before and after, it gives every matrix that has rows like its.
_ROWS = [(x, y, z) for x, y, z in product((-2, -1, 1, 2), repeat=3) if x * x + y * y + z * z == 9]
_SIXTH_TURNS = tuple(
    Turn((a, b, c), 3)
    for a in _ROWS
    for b in _ROWS
    if not dot(a, b)
    for c in _ROWS
    if not dot(a, c) and not dot(b, c)
)


def _cell_at(spot: Cube) -> Cube:
    column, row, z = spot
    return column + row - z, row - column, z


def from_hexagon(cell: Cube) -> Cube:
    """The ball that stands for a cell of the hex grid, in one of the planes of triangles."""
    x, y, _ = cell
    return x + y, -x, y


def _tray(width: int, height: int) -> Iterator[Cube]:
    return map(_cell_at, box((width, height, 1)))


def _pyramid(side: int) -> Iterator[Cube]:
    return (_cell_at((x, y, z)) for x, y, z in box((side, side, side)) if max(x, y) <= z)


def _tetrahedron(side: int) -> Iterator[Cube]:
    """Its trays run from a row of balls to a column of them. `stacked.py` stands it on a face."""
    return (_cell_at((x, y, z)) for x, y, z in box((side, side, side)) if y <= z <= x)


class Spheres(Grid):
    name = "sphere"
    turns = CUBE_TURNS + _SIXTH_TURNS
    paired = 1, 1, 1
    outlines = MappingProxyType({"box": _tray, "pyramid": _pyramid, "tetrahedron": _tetrahedron})
    cell_rule = "a ball's coordinates have an even sum"

    def holds(self, cell: Cube) -> bool:
        return not sum(cell) % 2

    def neighbours(self, cell: Cube) -> list[Cube]:
        return shifted(_TOUCHING, cell)

    def centre(self, cell: Cube) -> Vector:
        x, y, z = cell
        return (x - y) / 2, (x + y) / 2, z / sqrt(2)

    def faces(self, cell: Cube) -> list[Face]:
        return []

    def spot_of(self, cell: Cube) -> Cube:
        x, y, z = cell
        return (x - y + z) // 2, (x + y + z) // 2, z

    def cell_at(self, spot: Cube) -> Cube:
        return _cell_at(spot)

    def turned(self, cells: Sequence[Cube], turn: Turn) -> list[Cube]:
        """Turn the balls about the first, since no other point need stay on the grid."""
        (a, b, c), n = cells[0], turn.divisor
        images = turn.apply(shifted(cells, (-a, -b, -c)))
        if any(x % n or y % n or z % n for x, y, z in images):
            return []
        return [(x // n, y // n, z // n) for x, y, z in images]


GRID = Spheres()
