"""A piece as one solid, with its surface moved in so that it fits beside the others."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
from manifold3d import Manifold, OpType

from snugfit.core.errors import InputError
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.surfaces import outer_faces

_NECK = 0.25  # the radius of what joins two balls. Up to 0.36 would clear the balls around it.
_LEAST_BEVEL = 0.002  # of a unit


def body(cells: Sequence[Cube], grid: Grid, inset: float, bevel: float = 0) -> Any:
    """Make a piece's solid, with all lengths in units. A bevel only takes material away."""
    bevel = bevel if bevel >= _LEAST_BEVEL else 0
    if grid.name == "square":
        solid = union(_shrunk_boxes(cells, exact(inset), exact(bevel)))
    elif grid.faces(cells[0]):
        solid = _shaved(cells, grid, inset, bevel)
    else:
        solid = union(_balls_and_necks(cells, grid, inset))
    return tidied(solid)


def union(solids: Iterable[Any]) -> Any:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def tidied(solid: Any) -> Any:
    """Remove from a solid the seams of what it was made from."""
    return solid.as_original().simplify(1e-7)


def exact(length: float) -> float:
    """Round a length to one that is exact in binary, so that faces meant to meet do."""
    return round(length * 2**20) / 2**20


def corners_and_triangles(solid: Any) -> tuple[Any, Any]:
    mesh = solid.to_mesh64()
    return np.array(mesh.vert_properties)[:, :3], np.array(mesh.tri_verts, dtype=int)


def _shrunk_boxes(cells: Sequence[Cube], inset: float, bevel: float) -> Iterator[Any]:
    """The piece's largest full boxes of up to 2x2x2 cubes, each shrunk on all sides.

    They overlap wherever a face goes on, so only the bevels of the piece's own edges show.
    """
    members, sizes = set(cells), list(product((1, 2), repeat=3))
    full = {
        ((x, y, z), size)
        for (x, y, z), size in product(cells, sizes)
        if all((x + i, y + j, z + k) in members for i, j, k in product(*map(range, size)))
    }
    shapes = {size: _bevelled_box(np.array(size) - 2 * inset, bevel) for size in sizes}
    for corner, size in sorted(full):
        if full.isdisjoint(_boxes_around(corner, size)):
            yield shapes[size].translate([n + inset for n in corner])


def _boxes_around(corner: Cube, size: Sequence[int]) -> Iterator[tuple[tuple[int, ...], ...]]:
    for axis, back in product(range(3), (0, 1)):
        if size[axis] == 1:
            start = (*corner[:axis], corner[axis] - back, *corner[axis + 1 :])
            yield start, (*size[:axis], 2, *size[axis + 1 :])


def _bevelled_box(size: Any, bevel: float) -> Any:
    core = np.array(list(product(*((bevel, side - bevel) for side in size))))
    return _grown(core, bevel * np.concatenate([np.eye(3), -np.eye(3)]))


def _grown(points: Any, reach: Any) -> Any:
    return Manifold.hull_points((np.array(points)[:, None] + reach).reshape(-1, 3))


def _shaved(cells: Sequence[Cube], grid: Grid, inset: float, bevel: float) -> Any:
    """The cells, less all that lies within `inset` of their outside."""
    corners = [np.concatenate(grid.faces(cell)) for cell in cells]
    faces = outer_faces(grid, set(cells))
    normals = np.array(sorted({normal for _, _, normal in faces}))
    normals = np.concatenate([normals, -normals])
    # Each cell is swollen a little, so that rounding leaves no crack between two of them.
    whole = union(
        Manifold.hull_points(each + 1e-5 * (each - each.mean(axis=0))) for each in corners
    )

    def core(depth: float) -> Any:
        return whole - union(_grown(face, depth * normals) for _, face, _ in faces)

    solid = core(inset)
    # A hollow inside is a part too, but its volume is negative.
    if sum(part.volume() > 1e-9 for part in solid.decompose()) != len(grid.patches(cells)):
        raise InputError(
            "the clearance would cut through a piece; use a smaller one, or a larger unit"
        )
    # Shaving deeper and growing back blunts the edges. Thin cells take a smaller bevel.
    while bevel >= _LEAST_BEVEL:
        inner = tidied(core(inset + bevel))
        if not inner.is_empty() and inner.genus() == solid.genus():
            points, triangles = corners_and_triangles(inner)
            return union([inner, *(_grown(each, bevel * normals) for each in points[triangles])])
        bevel /= 2
    return solid


def _balls_and_necks(cells: Sequence[Cube], grid: Grid, inset: float) -> Iterator[Any]:
    ball, knob, members = Manifold.sphere(0.5 - inset, 48), Manifold.sphere(_NECK, 16), set(cells)
    for cell in cells:
        yield ball.translate(grid.centre(cell))
        for near in members.intersection(grid.neighbours(cell)):
            if cell < near:
                yield Manifold.batch_hull([knob.translate(grid.centre(c)) for c in (cell, near)])
