"""Tetrahedra, and octahedra in eighths, as in BurrTools.

A cube is 3x3x3 coordinates. The cell in its middle is a regular tetrahedron, and four cells in its
corners are what that leaves. Which four they are alternates from cube to cube.
"""

from collections.abc import Iterator
from types import MappingProxyType

from snugfit.geometry.cells import Cube, box, shifted
from snugfit.geometry.grids.grid import Vector
from snugfit.geometry.grids.tetrahedra import Tetrahedra


def _is_cell(cell: Cube) -> bool:
    places = {n % 3 for n in cell}
    return places == {1} or (1 not in places and sum(_nearest_corner(cell)) % 2 == 1)


def _nearest_corner(cell: Cube) -> Cube:
    x, y, z = cell
    return (x + 1) // 3, (y + 1) // 3, (z + 1) // 3


def _cubes(width: int, height: int, depth: int = 1) -> Iterator[Cube]:
    return filter(_is_cell, box((3 * width, 3 * height, 3 * depth)))


class TetraOcta(Tetrahedra):
    name = "tetra-octa"
    step = 3
    paired = 1, 1, 1
    outlines = MappingProxyType({"box": _cubes})
    cell_rule = "a cell is the middle of a 3x3x3 block, or one of four of its corners"

    def holds(self, cell: Cube) -> bool:
        return _is_cell(cell)

    def corners(self, cell: Cube) -> list[Vector]:
        x, y, z = cell
        of_cube = shifted(box((2, 2, 2)), (x // 3, y // 3, z // 3))
        even: list[Vector] = [corner for corner in of_cube if not sum(corner) % 2]
        if x % 3 == 1:
            return even
        tip = _nearest_corner(cell)
        beside = [c for c in even if sum(a != b for a, b in zip(c, tip, strict=True)) == 1]
        return [tip, *beside]


GRID = TetraOcta()
