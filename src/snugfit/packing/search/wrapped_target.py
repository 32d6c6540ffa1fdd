"""A cylinder or a torus for the solver: where pieces lie on it, and the motions that keep it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from snugfit.geometry.cells import Cube, shifted
from snugfit.geometry.turns import Motion, Turn
from snugfit.kernels.cover.problem import Ints
from snugfit.packing import limits
from snugfit.packing.model import Packing
from snugfit.text.values import require_at_most


def free_then_covered(puzzle: Packing, free: Sequence[Cube]) -> list[Cube]:
    """The order in which symmetries number cells: as the encoding does, then the covered ones."""
    return [*free, *(cell for _, cells in puzzle.placed for cell in cells)]


def marks_on(puzzle: Packing, cells: Sequence[Cube]) -> Ints:
    """A number for each cell, equal where cells have one colour and are equally optional."""
    numbers: dict[object, int] = {}
    marks = ((cell in puzzle.optional, puzzle.colours.get(cell)) for cell in cells)
    return np.array([numbers.setdefault(mark, len(numbers)) for mark in marks])


class WrappedCells:
    """Some of the target's cells, numbered in the order given."""

    def __init__(self, puzzle: Packing, cells: Sequence[Cube]) -> None:
        self._grid, self._wrapping = puzzle.geometry, puzzle.wrapping
        self._cells = np.array(cells, np.int64).reshape(-1, 3)
        whole = self._folded(np.array(list(puzzle.target)))
        # A margin of no cells, to which all that lie outside are clipped.
        self._low, self._high = whole.min(axis=0) - 1, whole.max(axis=0) + 1
        self._number_at = np.full(self._high - self._low + 1, -1)
        self._number_at[tuple((self._folded(self._cells) - self._low).T)] = range(len(cells))

    def numbers_of(self, cells: Sequence[Cube] | Ints) -> Ints:
        """The number of each cell, or -1 for one that is not among those numbered."""
        spots = self._folded(np.asarray(cells)).clip(self._low, self._high) - self._low
        return np.asarray(self._number_at[spots[..., 0], spots[..., 1], spots[..., 2]])

    def places(self, shape: Sequence[Cube]) -> Ints:
        """A row of cell numbers for each shift at which the shape fits. Rows may repeat."""
        if len(set(map(self._wrapping.folded, shape))) < len(shape):  # it would overlap itself
            return np.zeros((0, len(shape)), np.int64)
        shifts = self._cells[self._reached_from(shape[0])] - shape[0]
        found = self.numbers_of(shifts[:, None] + shape)
        return np.asarray(found[(found >= 0).all(axis=1)])

    def _reached_from(self, cell: Cube) -> Ints:
        """The cells that a shift of the grid can take this one to."""
        steps, rest = np.divmod(self._cells - cell, self._grid.step)
        return np.flatnonzero(~rest.any(axis=1) & (steps @ self._grid.paired % 2 == 0))

    def _folded(self, cells: Ints) -> Ints:
        axes: Any = np.moveaxis(cells, -1, 0)
        return np.stack(self._wrapping.folded(axes), axis=-1)


class WrappedTarget(WrappedCells):
    """As a `TurnedTarget`, but a turn may be followed by any shift round the target."""

    def __init__(self, puzzle: Packing, free: Sequence[Cube]) -> None:
        require_at_most(len(puzzle.target), limits.WRAPPED_CELLS, "cells to find symmetries round")
        self._listed = free_then_covered(puzzle, free)
        super().__init__(puzzle, self._listed)
        self._marks = marks_on(puzzle, self._listed)
        self._turned: dict[Turn, Ints] = {}  # each cell's offset from the first
        self._images: dict[Motion, Ints] = {}

    def motions(self, turn: Turn) -> Iterator[Motion]:
        if turn.divisor == 1 and all(self._keeps(turn, each) for each in self._wrapping.periods):
            turned = self._grid.turned(self._listed, turn)
            self._turned[turn] = np.subtract(turned, turned[0])
            yield from (Motion(turn, cell) for cell in self._reached_from(turned[0]).tolist())

    def images(self, motion: Motion) -> Ints | None:
        if motion not in self._images:
            images = self.numbers_of(self._turned[motion.turn] + self._cells[motion.landing])
            if images.min() < 0 or not np.array_equal(self._marks[images], self._marks):
                return None
            self._images[motion] = images.astype(np.int16)
        return self._images[motion]

    def product(self, then: Motion, first: Motion) -> Motion:
        images = np.asarray(self.images(then))
        return Motion(then.turn.after(first.turn), int(images[first.landing]))

    def inverse(self, motion: Motion) -> Motion:
        return Motion(motion.turn.inverse, int(np.asarray(self.images(motion)).argmin()))

    def _keeps(self, turn: Turn, period: Cube) -> bool:
        """Whether cells that are one by this period are still one when turned."""
        cell = self._listed[0]
        one, other = self._grid.turned([cell, *shifted([cell], period)], turn)
        return self._wrapping.folded(one) == self._wrapping.folded(other)
