"""Whether a quarter turn can be made, found by turning real polygons a little at a time."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

Cube = tuple[int, int, int]

_PLAY = 0.02  # of a cube's side, between two pieces
_LONGEST_STEP = 0.005  # that a corner goes between two looks
_GLANCE = 40  # looks
_DIAGONAL = math.sqrt(2)  # squares whose centres are further apart cannot meet


def turned(cells: Iterable[Cube], axis: int, through: Sequence[float], quarters: int) -> list[Cube]:
    first, second = (axis + 1) % 3, (axis + 2) % 3
    images = []
    for cell in cells:
        a, b = cell[first] + 0.5 - through[first], cell[second] + 0.5 - through[second]
        image = list(cell)
        image[first] = math.floor(through[first] - quarters * b)
        image[second] = math.floor(through[second] + quarters * a)
        images.append((image[0], image[1], image[2]))
    return images


def collides(
    moving: Sequence[Cube],
    still: Sequence[Cube],
    axis: int,
    through: Sequence[float],
    quarters: int,
) -> bool:
    """Cubes meet only those of their own layer across the axis."""
    import numpy as np
    import shapely

    first, second = (axis + 1) % 3, (axis + 2) % 3
    square = (1 - _PLAY) / 2 * np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])

    def centres(cells: Sequence[Cube], layer: int) -> np.ndarray:
        """As complex numbers, from the pivot."""
        own = [complex(c[first], c[second]) for c in cells if c[axis] == layer]
        return np.asarray(np.array(own) + complex(0.5 - through[first], 0.5 - through[second]))

    def polygons(points: np.ndarray) -> np.ndarray:
        return np.asarray(shapely.polygons(np.stack([points.real, points.imag], axis=-1)))

    for layer in {cell[axis] for cell in moving} & {cell[axis] for cell in still}:
        others = centres(still, layer)
        obstacles = shapely.multipolygons(polygons(others[:, None] + square))
        shapely.prepare(obstacles)
        for centre in centres(moving, layer):
            looks = math.ceil(math.pi / 2 * np.abs(centre + square).max() / _LONGEST_STEP)
            spins = np.exp(1j * np.linspace(0, quarters * math.pi / 2, looks + 1))[:, None]
            path = spins[:, 0] * centre
            near = spins[_is_near(path.real, others.real) & _is_near(path.imag, others.imag)]
            for some in near[::_GLANCE], near:  # most collisions show at a glance
                if shapely.intersects(obstacles, polygons(some * (centre + square))).any():
                    return True
    return False


def _is_near(path: Any, others: Any) -> Any:
    return (others.min() - _DIAGONAL < path) & (path < others.max() + _DIAGONAL)
