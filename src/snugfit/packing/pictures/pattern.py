"""One repeat of a grid's cells, from which the page can lay out any number of them."""

import math
from functools import cache
from itertools import count
from typing import Any

from snugfit.geometry.cells import Cube, box
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.grids.prisms import Point, Prisms
from snugfit.packing.pictures.plans import has_plans
from snugfit.pictures.sketch import key_of

_AXES = (1, 0, 0), (0, 1, 0), (0, 0, 1)
_BALL_SIDES = 20


@cache
def pattern_of(grid: Grid) -> dict[str, Any]:
    x, y, z = period = tuple(_period(grid, axis) for axis in _AXES)
    spots = [spot for spot in box((x, y, z)) if is_cell(grid, spot)]
    shapes = list(dict.fromkeys(grid.pose([grid.cell_at(spot)]) for spot in spots))
    a, b, c = first = spots[0]
    repeats = (a + x, b, c), (a, b + y, c), (a, b, c + z)
    return {
        "name": grid.name,
        "hasPlans": has_plans(grid),
        "period": period,
        "unit": [grid.step * grid.columns_per_cell, grid.step, grid.step],
        "planShifts": [_from(_outline(grid, first)[0], _outline(grid, s)[0]) for s in repeats],
        "spaceShifts": [_from(_centre(grid, first), _centre(grid, spot)) for spot in repeats],
        "tiles": {
            key_of(spot): {
                "shape": shapes.index(grid.pose([grid.cell_at(spot)])),
                "outline": _outline(grid, spot),
                "centre": _centre(grid, spot),
                "faces": grid.faces(grid.cell_at(spot)),
            }
            for spot in spots
        },
    }


def is_cell(grid: Grid, spot: Cube) -> bool:
    cell = grid.cell_at(spot)
    return grid.spot_of(cell) == spot and grid.holds(cell)


def _period(grid: Grid, axis: Cube) -> int:
    def repeats_after(n: int) -> bool:
        spot = n * axis[0], n * axis[1], n * axis[2]
        return grid.spot_of(grid.cell_at(spot)) == spot and grid.is_shift(grid.cell_at(spot))

    return next(filter(repeats_after, count(1)))


def _centre(grid: Grid, spot: Cube) -> tuple[float, ...]:
    return grid.centre(grid.cell_at(spot))


def _outline(grid: Grid, spot: Cube) -> list[Point]:
    """Tetrahedra have no plan, so each is a square at its spot, as in BurrTools."""
    if isinstance(grid, Prisms):
        return grid.outline(grid.cell_at(spot))
    if not has_plans(grid):
        x, y, _ = spot
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
    a, b, _ = _centre(grid, spot)
    angles = (math.tau * (side + 0.5) / _BALL_SIDES for side in range(_BALL_SIDES))
    return [(a + 0.49 * math.cos(angle), b + 0.49 * math.sin(angle)) for angle in angles]


def _from(start: tuple[float, ...], end: tuple[float, ...]) -> list[float]:
    return [b - a for a, b in zip(start, end, strict=True)]
