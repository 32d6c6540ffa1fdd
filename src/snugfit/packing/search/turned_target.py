"""Where a target's cells go when it is turned and put back in its place."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from snugfit.geometry.cells import Cube, shifted
from snugfit.geometry.turns import Motion, Turn
from snugfit.kernels.cover.problem import Ints
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.wrapped_target import free_then_covered, marks_on


class TurnedTarget:
    """A target that does not wrap, with its cells numbered as by `free_then_covered`."""

    def __init__(self, encoding: Encoding) -> None:
        puzzle = encoding.puzzle
        cells = free_then_covered(puzzle, encoding.cells)
        self._grid, self._corner = puzzle.geometry, encoding.corner[:, None]
        self._container = puzzle.container
        axes: Any = np.array(cells).T
        self._points = np.array(self._grid.point_of(axes))
        self._low = self._points.min(axis=1, keepdims=True)
        self._high = self._points.max(axis=1)
        self._number_at = np.full(encoding.item_at.shape, -1)
        self._number_at[tuple(axes - self._corner)] = np.arange(len(cells))
        self._marks = marks_on(puzzle, cells)

    def numbers_of(self, cells: Sequence[Cube]) -> Ints:
        return np.asarray(self._number_at[tuple(np.array(cells).T - self._corner)])

    def motions(self, turn: Turn) -> Iterator[Motion]:
        """The motions with this turn that might keep the target."""
        yield Motion(turn)

    def product(self, then: Motion, first: Motion) -> Motion:
        return Motion(then.turn.after(first.turn))

    def inverse(self, motion: Motion) -> Motion:
        return Motion(motion.turn.inverse)

    def images(self, motion: Motion) -> Ints | None:
        """The number of each cell's image, or None if the motion changes the target."""
        turn = motion.turn
        points = np.array(turn.rows) @ self._points
        points += turn.divisor * self._low - points.min(axis=1, keepdims=True)
        if turn.divisor > 1 and (points % turn.divisor).any():
            return None
        points //= turn.divisor
        if (points.max(axis=1) != self._high).any():
            return None
        axes: Any = points
        positions = np.array(self._grid.cell_of(axes)) - self._corner
        if positions.min() < 0 or (positions.max(axis=1) >= self._number_at.shape).any():
            return None
        images = np.asarray(self._number_at[tuple(positions)])
        is_exact = images.min() >= 0 and np.array_equal(self._points[:, images], points)
        is_kept = is_exact and np.array_equal(self._marks[images], self._marks)
        return images if is_kept and self._keeps_surroundings(turn, images) else None

    def _keeps_surroundings(self, turn: Turn, images: Ints) -> bool:
        """Whether the container and the grid are kept: triangles may end up pointing wrongly."""
        before, after = (self._grid.cell_of(self._points[:, n].tolist()) for n in (0, images[0]))
        turned, *walls = self._grid.turned([before, *self._container], turn)
        x, y, z = (a - b for a, b in zip(after, turned, strict=True))
        return self._grid.is_shift((x, y, z)) and set(shifted(walls, (x, y, z))) == self._container
