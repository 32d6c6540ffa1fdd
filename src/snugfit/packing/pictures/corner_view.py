"""Cells seen from above one corner, with x running to the right and y towards the viewer's left."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from snugfit.core.grouping import grouped
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Face, Grid, Vector
from snugfit.geometry.surfaces import OuterFace, edges_of, middle_of, outer_faces
from snugfit.geometry.turns import dot
from snugfit.pictures.colours import BLANK, INK, ink_on, shaded
from snugfit.pictures.picture import Figure, Picture, Point

_LIGHT = (0.76, 0.88, 1.0)  # on faces that look along x, y and z
_GLASS_EDGE = "#8793a1"
_ZOOM = math.sqrt(1.5)  # at which a cube's edges are one unit long
_SINE, _COSINE = math.sqrt(1 / 3), math.sqrt(2 / 3)  # of the angle above the table


class _Camera(NamedTuple):
    grid: Grid
    right: Vector
    down: Vector
    towards: Vector  # the viewer

    @classmethod
    def on(cls, grid: Grid) -> _Camera:
        """Along a cube's diagonal, other grids' faces would line up and hide their shape."""
        angle = math.radians(45 if grid.name == "square" else 20)
        cos, sin = math.cos(angle), math.sin(angle)
        down, towards = (sin * _SINE, cos * _SINE, _COSINE), (sin * _COSINE, cos * _COSINE, -_SINE)
        return cls(grid, (cos, -sin, 0), down, towards)

    def sees(self, point: Vector) -> Point:
        return _ZOOM * dot(point, self.right), _ZOOM * dot(point, self.down)

    def path(self, points: Iterable[Vector]) -> list[Point]:
        return list(map(self.sees, points))

    def nearness(self, cell: Cube) -> tuple[float, Cube]:
        """A key that sorts cells from the farthest."""
        return dot(self.grid.centre(cell), self.towards), cell

    def facing(self, cells: Collection[Cube]) -> list[OuterFace]:
        """The faces that look towards the viewer, farthest first."""
        faces = outer_faces(self.grid, cells)
        seen = [face for face in faces if dot(face.normal, self.towards) > 1e-6]
        return sorted(seen, key=lambda face: self.nearness(face.cell))

    def in_front(self, seen: list[OuterFace]) -> list[OuterFace]:
        """Leave out the faces of each cell that is exactly behind another."""
        cells = dict.fromkeys(face.cell for face in seen)
        nearest = set({self._spot(cell): cell for cell in cells}.values())
        return [face for face in seen if face.cell in nearest]

    def _spot(self, cell: Cube) -> Point:
        """Where a cell is seen, rounded so that those on one line of sight are equal."""
        x, y = self.sees(self.grid.centre(cell))
        return round(x, 4), round(y, 4)


def view(
    grid: Grid,
    owners: Mapping[Cube, int],
    colours: Mapping[int, str],
    labels: Sequence[str] = (),
    within: Iterable[Cube] = (),
    arrow: Sequence[Vector] = (),
) -> Picture:
    """Cells with one owner are drawn as one body, and the cells `within` as if of glass."""
    camera, (behind, edges) = _Camera.on(grid), _glass(grid, frozenset(within))
    drawn = Picture(0, 0, behind)
    draw = _draw_faces if not owners or grid.faces(next(iter(owners))) else _draw_balls
    draw(drawn, camera, owners, colours, labels)
    for edge in edges:
        drawn.add(edge)
    if arrow:
        drawn.arrow(camera.path(arrow))
    return drawn.cropped()


@lru_cache(maxsize=2)  # it is the same in each step of an assembly
def _glass(grid: Grid, cells: frozenset[Cube]) -> tuple[Sequence[Figure], Sequence[Figure]]:
    """The faces that go behind the pieces, and the edges that go over them."""
    camera, behind, edges = _Camera.on(grid), Picture(0, 0), Picture(0, 0)
    seen = camera.facing(cells)
    for _, face, normal in camera.in_front(seen):
        behind.polygon(camera.path(face), _lit(BLANK, normal), _lit(BLANK, normal))
    beside = _faces_by_edge(seen, dict.fromkeys(cells, 0))
    for _, face, normal in seen:
        for edge in _creases(face, (0, normal), beside):
            edges.line(camera.path(edge), _GLASS_EDGE, 0.02)
    return behind.shapes, edges.shapes


def _faces_by_edge(
    faces: list[OuterFace], owners: Mapping[Cube, int]
) -> dict[frozenset[Vector], list[object]]:
    """The owner and the normal of each face that meets an edge."""
    return grouped(
        (frozenset(edge), (owners[cell], normal))
        for cell, face, normal in faces
        for edge in edges_of(face)
    )


def _lit(colour: str, normal: Vector) -> str:
    return shaded(colour, sum(n * n * k for n, k in zip(normal, _LIGHT, strict=True)))


def _draw_faces(
    drawn: Picture,
    camera: _Camera,
    owners: Mapping[Cube, int],
    colours: Mapping[int, str],
    labels: Sequence[str],
) -> None:
    seen, has_layers = camera.facing(owners), camera.grid.has_layers
    beside = _faces_by_edge(seen, owners)
    for cell, face, normal in camera.in_front(seen):
        owner = owners[cell]
        colour = _lit(colours[owner], normal)
        drawn.polygon(camera.path(face), colour, shaded(colour, 0.88))
        if labels and has_layers:
            at = camera.sees(middle_of(face))
            drawn.label(labels[owner], at, 0.34, ink_on(colours[owner]), room=0.6)
        for edge in _creases(face, (owner, normal), beside):
            drawn.line(camera.path(edge), INK, 0.06 if has_layers else 0.02)


def _creases(
    face: Face, own: object, beside: Mapping[frozenset[Vector], list[object]]
) -> Iterator[tuple[Vector, Vector]]:
    """The edges beyond which the same body does not go on in the same plane."""
    return (edge for edge in edges_of(face) if beside[frozenset(edge)].count(own) < 2)


def _draw_balls(
    drawn: Picture,
    camera: _Camera,
    owners: Mapping[Cube, int],
    colours: Mapping[int, str],
    labels: Sequence[str],
) -> None:
    for cell in sorted(owners, key=camera.nearness):
        (x, y), colour = camera.sees(camera.grid.centre(cell)), colours[owners[cell]]
        drawn.disc((x, y), _ZOOM / 2, shaded(colour, 0.84), INK)
        drawn.disc((x - 0.06, y - 0.08), _ZOOM / 2 - 0.13, colour)
        if labels:
            drawn.label(labels[owners[cell]], (x, y), 0.4, ink_on(colour))
