"""Which way up a part prints with the least support."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from snugfit.fabricate.bodies import corners_and_triangles
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.surfaces import outer_faces

AXES = np.concatenate([np.eye(3)[::-1], -np.eye(3)[::-1]])  # the last layer down comes first
_STEEPEST = 0.72  # a printer manages overhangs of 45 degrees, whose cosine is just under this


class Rest(NamedTuple):
    turn: Any  # a rotation, so a piece keeps its handedness. After it, z is up.
    needs_support: bool


def ways_down(cells: Sequence[Cube], grid: Grid) -> Any:
    """List the directions that may point down: to each face, or across each plane of balls."""
    if grid.faces(cells[0]):
        ways = np.array([normal for _, _, normal in outer_faces(grid, set(cells))])
    else:
        arms = np.array(list(map(grid.centre, grid.neighbours((0, 0, 0)))))
        ways = np.array([np.cross(one, other) for one, other in combinations(arms, 2)])
        ways = np.concatenate([ways, -ways])
        ways = ways[np.linalg.norm(ways, axis=1) > 0.1]
    ways = np.array(sorted(set(map(tuple, ways.round(9).tolist())), key=lambda way: way[::-1]))
    return (ways / np.linalg.norm(ways, axis=1, keepdims=True))[::-1]


def best_rest(solid: Any, ways: Any, is_round: bool = False) -> Rest:
    """Choose the way down with least overhang, then most on the bed. Balls just lie low."""
    points, triangles = corners_and_triangles(solid)
    a, b, c = points[triangles].transpose(1, 0, 2)
    outwards = np.cross(b - a, c - a) / 2
    areas = np.linalg.norm(outwards, axis=1)

    def cost(down: Any) -> tuple[bool, float, float, float]:
        heights = (points @ down).max() - (points @ down)[triangles]
        shadows, is_on_bed = outwards @ down, heights.max(axis=1) < 1e-3
        overhang = shadows[(shadows > _STEEPEST * areas) & ~is_on_bed].sum()
        footing, height = shadows[is_on_bed].sum(), np.average(heights.mean(axis=1), weights=areas)
        if is_round:
            return True, 0, 0, round(height, 3)
        return footing < 1e-3, round(overhang, 2), -round(footing, 2), round(height, 3)

    down = min(ways, key=cost)
    is_on_edge, overhang, _, _ = cost(down)
    return Rest(_turn(down), bool(is_on_edge or overhang))


def _turn(down: Any) -> Any:
    across = np.eye(3)[np.argmin(np.abs(down))]
    across = across - (across @ down) * down
    across /= np.linalg.norm(across)
    return np.array([across, np.cross(-down, across), -down])
