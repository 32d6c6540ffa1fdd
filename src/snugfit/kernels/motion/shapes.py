"""The shapes of bodies, in the form that the disassembler's kernel needs."""

import threading
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.quarter_turns import plane_of
from snugfit.kernels.cover.problem import Ints
from snugfit.kernels.motion.plain import offsets_passed
from snugfit.kernels.motion.routes import times
from snugfit.kernels.motion.state import OFFSET_BITS, ORIGIN, Solids
from snugfit.kernels.native.arguments import as_declared


class _Occupancy(NamedTuple):
    owner: Hashable
    low: Any
    box: Any  # [x, y, z]: whether it has that cell
    fronts: list[Any]  # [way]: from its box's corner


class Shapes:
    """Some shapes, each where it lies at the offset 0. More are added as bodies turn.

    Turns lead from a shape to others of its owner. By default, each has an owner of its own.
    """

    def __init__(self, grid: Grid, shapes: Sequence[Any], owners: Sequence[Hashable] = ()) -> None:
        self._grid, self._lock = grid, threading.Lock()
        self._shapes: list[_Occupancy] = []
        self._numbers: dict[Hashable, int] = {}
        for owner, cells in zip(owners or range(len(shapes)), map(np.array, shapes), strict=True):
            low = cells.min(axis=0)
            box = np.zeros(cells.max(axis=0) - low + 1, np.uint8)
            box[tuple((cells - low).T)] = 1
            self._add(owner, low, box)
        self.solids = self._solids(np.zeros((0, 3, 2), np.int64))

    def turn(self, shape: int, axis: int, side: int) -> None:
        """Fill an entry of `solids.turned`."""
        owner, low, box, _ = self._shapes[shape]
        box = np.rot90(box, -1 if side else 1, plane_of(axis))
        with self._lock:
            if _key(owner, box) not in self._numbers:
                self._add(owner, low, box)
                self.solids = self._solids(self.solids.turned)
            self.solids.turned[shape, axis, side] = self._numbers[_key(owner, box)]

    def _add(self, owner: Hashable, low: Any, box: Any) -> None:
        self._numbers.setdefault(_key(owner, box), len(self._shapes))
        parity = int(low[0] + low[1]) % 2 * self._grid.paired[0]
        fronts = _fronts(self._grid, parity, box.shape, box.tobytes())
        self._shapes.append(_Occupancy(owner, low, box, fronts))

    def _solids(self, turned: Any) -> Solids:
        _, lows, boxes, each_fronts = zip(*self._shapes, strict=True)
        fronts = [front for each in each_fronts for front in each]
        starts, ways = np.cumsum([0, *map(len, fronts)]), len(each_fronts[0])
        solids = Solids(
            steps=_steps(self._grid),
            front_starts=starts[ways * np.arange(len(boxes))[:, None] + np.arange(ways + 1)],
            fronts=np.concatenate(fronts) + np.repeat(lows, np.diff(starts[::ways]), axis=0),
            lows=lows,
            sizes=[box.shape for box in boxes],
            box_starts=np.cumsum([0, *(box.size for box in boxes)]),
            filled=np.concatenate([box.ravel() for box in boxes]),
            turned=np.concatenate([turned, np.full((len(boxes) - len(turned), 3, 2), -1)]),
        )
        return as_declared(solids)


def places_of(shapes: Ints, offsets: Ints) -> Any:
    """The place of each shape at its offset."""
    weights = np.array([2 ** (OFFSET_BITS * field) for field in (3, 2, 1, 0)], np.int64)
    return ORIGIN + shapes * weights[0] + offsets @ weights[1:]


def _key(owner: Hashable, box: Any) -> Hashable:
    return owner, box.shape, box.tobytes()


def _steps(grid: Grid) -> list[tuple[int, int, int]]:
    return [times(step, sign) for step in grid.slides for sign in (1, -1)]


@lru_cache(maxsize=1024)
def _fronts(grid: Grid, parity: int, size: tuple[int, ...], filled: bytes) -> list[Any]:
    """For each way, the cells that a shape enters in one step."""
    own = np.zeros([side + 4 for side in size], np.uint8)  # with a margin of two
    own[2:-2, 2:-2, 2:-2] = np.frombuffer(filled, np.uint8).reshape(size)
    passed, strides = _offsets_passed(grid), np.array(own.strides)
    inside = np.argwhere(own)
    parities = (inside[:, 0] + inside[:, 1] + parity) % 2
    entered = np.zeros((len(passed), own.size), np.uint8)
    starts = (inside @ strides)[:, None]
    for way, offsets in enumerate(passed):
        entered[way, starts + (offsets @ strides)[parities]] = 1
    ways, cells = np.nonzero(entered > own.ravel())
    fronts = np.stack(np.unravel_index(cells, own.shape), axis=1) - 2
    return [fronts[ways == way] for way in range(len(passed))]


@cache
def _offsets_passed(grid: Grid) -> list[Ints]:
    return [np.array(offsets_passed(grid, step)) for step in _steps(grid)]
