"""A target's symmetries in words, as someone who looks at it would say them."""

import math

import numpy as np
from numpy.typing import NDArray

from snugfit.geometry.turns import Turn
from snugfit.kernels.cover.problem import Ints
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.wrapped_target import free_then_covered
from snugfit.text.wording import place_on

Floats = NDArray[np.float64]

_TURNS = {
    0: "a shift",
    180: "a half turn",
    120: "a third of a turn",
    90: "a quarter turn",
    60: "a sixth of a turn",
}
_FLAT_MIRRORS = {0: "the top-bottom mirror", 90: "the left-right mirror"}


class Namer:
    def __init__(self, encoding: Encoding) -> None:
        puzzle, grid = encoding.puzzle, encoding.puzzle.geometry
        self._puzzle = puzzle
        self._cells = free_then_covered(puzzle, encoding.cells)
        self._is_flat = grid.is_flat(puzzle.target)
        near = {min(puzzle.target)}
        for _ in range(3):
            near.update(*map(grid.neighbours, list(near)))
        cells = sorted(near)
        points, centres = (np.array([*map(at, cells)]) for at in (grid.point_of, grid.centre))
        self._to_space = np.linalg.lstsq(points - points[0], centres - centres[0], rcond=None)[0].T

    def name(self, turn: Turn, images: Ints) -> str:
        """A turn in words. Across seams it takes `images`, where each cell goes, to tell it."""
        matrix = self._to_space @ np.array(turn.rows) @ np.linalg.inv(self._to_space) / turn.divisor
        name = _in_the_plane(matrix[:2, :2]) if self._is_flat else _in_space(matrix)
        if not self._puzzle.wrap:
            return name
        ends = (self._cells[at][: 2 if self._is_flat else 3] for at in (0, images[0]))
        start, end = (place_on(self._puzzle.grid, cell) for cell in ends)
        return f"{name} that takes {start} to {end}"


def _in_the_plane(matrix: Floats) -> str:
    """Turning a flat board over looks like a mirror, and is called one."""
    angle = round(math.degrees(math.atan2(-matrix[1, 0], matrix[0, 0])))  # y runs down the page
    if np.linalg.det(matrix) > 0:
        return _turn_of(abs(angle))
    slope = angle // 2 % 180
    way = f"rises at {slope}" if slope < 90 else f"falls at {180 - slope}"
    return _FLAT_MIRRORS.get(slope, f"the mirror in the line that {way} degrees")


def _in_space(matrix: Floats) -> str:
    sign = np.sign(np.linalg.det(matrix))
    cosine = np.clip((np.trace(matrix) - sign) / 2, -1, 1)
    angle = round(math.degrees(math.acos(cosine)))
    if sign > 0 and not angle:
        return _turn_of(0)
    axis = _direction(np.linalg.svd(matrix - sign * np.eye(3))[2][-1])
    if sign > 0:
        return f"{_turn_of(angle)} about {axis}"
    if angle == 180:
        return "inversion through the centre"
    if angle == 0:
        return f"the mirror normal to {axis}"
    return f"{_turn_of(angle)} about {axis} with the mirror normal to it"


def _turn_of(degrees: int) -> str:
    return _TURNS.get(degrees, f"a turn of {degrees} degrees")


def _direction(axis: Floats) -> str:
    used = np.flatnonzero(np.abs(axis) > 1e-6)
    if len(used) == 1:
        return f"the {'xyz'[used[0]]} axis"
    scaled = np.round(axis / np.abs(axis).max() * np.sign(axis[used[0]]), 2) + 0.0  # never -0
    return f"the axis ({', '.join(f'{n:g}' for n in scaled)})"
