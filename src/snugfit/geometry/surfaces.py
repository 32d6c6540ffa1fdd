"""The outside of some cells, as flat faces in space."""

import math
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Face, Grid, Vector
from snugfit.geometry.turns import cross, dot


class OuterFace(NamedTuple):
    cell: Cube
    corners: Face
    normal: Vector  # outwards, one unit long, and rounded so that those of one plane are equal


def outer_faces(grid: Grid, cells: Collection[Cube]) -> list[OuterFace]:
    """List the faces of these cells that none of the others lies against."""
    found: list[OuterFace] = []
    for cell in cells:
        around = grid.neighbours(cell)
        against = tuple(near for near in around if near in cells)
        if len(against) < len(around):
            found += _bare_faces(grid, cell, against)
    return found


@lru_cache(maxsize=4096)  # most cells stay as they are from one step of an assembly to the next
def _bare_faces(grid: Grid, cell: Cube, against: tuple[Cube, ...]) -> tuple[OuterFace, ...]:
    hidden = {frozenset(face) for near in against for face in grid.faces(near)}
    outer = (face for face in grid.faces(cell) if frozenset(face) not in hidden)
    return tuple(OuterFace(cell, face, _normal(face, grid.centre(cell))) for face in outer)


def edges_of(face: Face) -> Iterator[tuple[Vector, Vector]]:
    return ((face[k - 1], face[k]) for k in range(len(face)))


def middle_of(points: Iterable[Vector]) -> Vector:
    x, y, z = (sum(axis) / len(axis) for axis in zip(*points, strict=True))
    return x, y, z


def _normal(face: Face, inside: Vector) -> Vector:
    def arm(end: Vector) -> Vector:
        return end[0] - face[0][0], end[1] - face[0][1], end[2] - face[0][2]

    normal = cross(arm(face[1]), arm(face[2]))
    length = math.copysign(math.hypot(*normal), -dot(normal, arm(inside)))
    x, y, z = (round(n / length, 6) for n in normal)
    return x, y, z
