"""Cubes cut into 24 tetrahedra, from which rhombic dodecahedra are built, as in BurrTools.

A cube is 5x5x5 coordinates. From its middle, a cell lies 2 towards a face and 1 towards an edge of
that face. Its corners are the cube's centre, that face's centre, and the ends of that edge.
"""

from collections.abc import Iterator
from types import MappingProxyType

from snugfit.geometry.cells import Cube, box
from snugfit.geometry.grids.grid import Vector
from snugfit.geometry.grids.tetrahedra import Tetrahedra


def _is_cell(cell: Cube) -> bool:
    return sorted(abs(n % 5 - 2) for n in cell) == [0, 1, 2]


def _cubes(width: int, height: int, depth: int = 1) -> Iterator[Cube]:
    return filter(_is_cell, box((5 * width, 5 * height, 5 * depth)))


class Rhombic(Tetrahedra):
    name = "rhombic"
    step = 5
    outlines = MappingProxyType({"box": _cubes})
    cell_rule = "a cell lies 0, 1 and 2 from the middle of its 5x5x5 block, in any order"

    def holds(self, cell: Cube) -> bool:
        return _is_cell(cell)

    def corners(self, cell: Cube) -> list[Vector]:
        def corner(towards_face: int, towards_edge: int, along_edge: int) -> Vector:
            by_place = -towards_face, -towards_edge, along_edge, towards_edge, towards_face
            x, y, z = (n // 5 + (1 + by_place[n % 5]) / 2 for n in cell)
            return x, y, z

        return [corner(0, 0, 0), corner(1, 0, 0), corner(1, 1, -1), corner(1, 1, 1)]


GRID = Rhombic()
