"""The shapes of bodies, in the form that the disassembler's kernel needs."""

import threading
from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any

import numpy as np

from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.quarter_turns import plane_of
from snugfit.kernels.cover.problem import Ints, starts_of
from snugfit.kernels.motion.plain import offsets_passed
from snugfit.kernels.motion.routes import times
from snugfit.kernels.motion.state import FREE, OFFSET_BITS, ORIGIN, Solids
from snugfit.kernels.native.arguments import as_declared
from snugfit.kernels.native.loading import call_kernel


class Shapes:
    """Some shapes, each where it lies at the offset 0. More are added as bodies turn.

    Turns lead from a shape to others of its owner. By default, each has an owner of its own.
    """

    def __init__(self, grid: Grid, shapes: Sequence[Any], owners: Sequence[Hashable] = ()) -> None:
        self._grid, self._lock = grid, threading.Lock()
        self._cells = [np.asarray(cells, np.int64) for cells in shapes]
        self._owners = list(owners or range(len(shapes)))
        self.solids = self._solids(np.zeros((0, 3, 2), np.int64))

    def turn(self, shape: int, axis: int, side: int) -> None:
        """Fill an entry of `solids.turned`."""
        with self._lock:
            owner = self._owners[shape]
            box = np.rot90(self._box(shape), -1 if side else 1, plane_of(axis))
            own = (other for other, each in enumerate(self._owners) if each == owner)
            turned = next((other for other in own if np.array_equal(self._box(other), box)), None)
            if turned is None:
                turned = len(self._cells)
                self._cells.append(np.argwhere(box) + self.solids.lows[shape])
                self._owners.append(owner)
                self.solids = self._solids(self.solids.turned)
            self.solids.turned[shape, axis, side] = turned

    def _box(self, shape: int) -> Any:
        """`[x, y, z]`: whether the shape has that cell."""
        start, end = self.solids.box_starts[shape : shape + 2]
        return self.solids.filled[start:end].reshape(self.solids.sizes[shape])

    def _solids(self, turned: Any) -> Solids:
        cells, starts = np.concatenate(self._cells), starts_of(map(len, self._cells))
        lows = np.minimum.reduceat(cells, starts[:-1])
        sizes = np.maximum.reduceat(cells, starts[:-1]) - lows + 1
        box_starts, passed = starts_of(sizes.prod(axis=1)), _passed(self._grid)
        solids = Solids(
            steps=_steps(self._grid),
            front_starts=np.zeros((len(lows), len(_steps(self._grid)) + 1), np.int64),
            fronts=np.empty((len(cells) * len(passed) // 2, 3), np.int32),
            front_boxes=np.full((len(lows), len(_steps(self._grid)), 3, 2), (FREE, -FREE)),
            lows=lows,
            sizes=sizes,
            box_starts=box_starts,
            filled=np.zeros(box_starts[-1], np.uint8),
            turned=np.concatenate([turned, np.full((len(lows) - len(turned), 3, 2), -1)]),
        )
        solids = as_declared(solids)
        call_kernel("find_fronts", solids, cells, starts.astype(np.int64), passed)
        return solids


def places_of(shapes: Ints, offsets: Ints) -> Any:
    """The place of each shape at its offset."""
    weights = np.array([2 ** (OFFSET_BITS * field) for field in (3, 2, 1, 0)], np.int64)
    return ORIGIN + shapes * weights[0] + offsets @ weights[1:]


def _steps(grid: Grid) -> list[tuple[int, int, int]]:
    return [times(step, sign) for step in grid.slides for sign in (1, -1)]


@cache
def _passed(grid: Grid) -> Ints:
    """Each cell that a cell passes in one step: the way, the parity of its x + y, the offset."""
    rows = [
        (way, parity, *offset)
        for way, step in enumerate(_steps(grid))
        for parity, offsets in enumerate(offsets_passed(grid, step))
        for offset in offsets
    ]
    return np.array(rows, np.int64)
