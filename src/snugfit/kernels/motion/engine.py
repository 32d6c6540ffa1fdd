"""The compiled disassembler: its tables, and how Python drives it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from snugfit.core.search import Search
from snugfit.geometry.cells import extent
from snugfit.geometry.grids.grid import Grid
from snugfit.kernels.motion import state as arrays
from snugfit.kernels.motion.plain import offsets_passed
from snugfit.kernels.motion.routes import Bodies, Offsets, Route, TooManyPositions, times
from snugfit.kernels.native.arguments import as_declared
from snugfit.kernels.native.loading import call_kernel

_SLICE = 10_000_000  # effort
_FIRST_POSITIONS = 2**12
_MOST_BYTES = 2**30


class Shapes:
    """Some shapes, each where it lies at the offset 0, in the form that the kernel needs."""

    def __init__(self, grid: Grid, shapes: Sequence[Any]) -> None:
        steps = [times(step, sign) for step in grid.slides for sign in (1, -1)]
        fronts, boxes, lows = [], [], []
        for cells in map(np.array, shapes):
            low = cells.min(axis=0)
            own = np.zeros(np.ptp(cells, axis=0) + 5, np.uint8)  # with a margin of two
            inside = cells - low + 2
            own[tuple(inside.T)] = 1
            for step in steps:
                entered = np.zeros_like(own)
                passed = np.array(offsets_passed(grid, step))[cells[:, :2].sum(1) % 2]
                entered[tuple((inside[:, None] + passed).T)] = 1
                fronts.append(np.argwhere(entered > own) + low - 2)
            boxes.append(own[2:-2, 2:-2, 2:-2])
            lows.append(low)
        starts = np.cumsum([0, *map(len, fronts)])
        firsts = len(steps) * np.arange(len(boxes))
        solids = arrays.Solids(
            steps=steps,
            front_starts=starts[firsts[:, None] + np.arange(len(steps) + 1)],
            fronts=np.concatenate(fronts),
            lows=lows,
            sizes=[box.shape for box in boxes],
            box_starts=np.cumsum([0, *(box.size for box in boxes)]),
            filled=np.concatenate([box.ravel() for box in boxes]),
        )
        self.solids = as_declared(solids)


class Disassembler:
    """Takes assemblies apart on one thread, and remembers the gaps between pairs of shapes."""

    def __init__(self, shapes: Shapes, most_bodies: int) -> None:
        ways, n = len(shapes.solids.steps), most_bodies
        pairs = min(2**19, 256 * len(shapes.solids.lows) ** 2)
        self._work = arrays.MotionState(
            status=np.zeros(1, arrays.STATUS),
            solids=shapes.solids,
            memo_keys=np.zeros(pairs, np.int64),
            memo_gaps=np.empty((pairs, ways), np.int16),
            shapes=np.zeros((0, n), np.int64),
            offsets=np.zeros((0, n, 3), np.int64),
            levels=np.zeros(0, np.int64),
            waiting=np.zeros(n, np.int64),
            members=np.zeros(n, np.int64),
            gaps=np.full((ways, n, n), arrays.FREE, np.int16),
            pair_keys=np.zeros((n, n), np.int64),
            touches=np.zeros((ways, n), np.int64),
            faces=np.zeros((ways, n), np.int64),
            pushed=np.zeros((2, n), np.int64),
            choices=np.zeros((n + 2, 2), np.int64),
            **_room_for(_FIRST_POSITIONS, n),
        )
        self._status = self._work.status[0]

    @staticmethod
    def suits(most_bodies: int, cells: Any) -> bool:
        """Whether the kernel's keys have room. Bodies part before they lie all end to end."""
        reach = most_bodies * max(extent(cells))
        return most_bodies <= arrays.MOST_BODIES and reach < 2 ** (arrays.OFFSET_BITS - 1)

    def start(self, shapes: Any, offsets: Any, splits_once: bool) -> None:
        levels = np.zeros(len(shapes), np.int64)
        self._work = self._work._replace(shapes=shapes, offsets=offsets, levels=levels)
        self._work.status[:] = 0
        self._status["assemblies"], self._status["splits_once"] = len(shapes), splits_once

    @property
    def levels(self) -> list[int]:
        """For each assembly that is done, the moves to its first split, or 0 if it is locked."""
        return list(self._work.levels[: self._status["assembly"]].tolist())

    @property
    def effort(self) -> int:
        """The effort that the last `advance` took."""
        return _SLICE - int(self._status["effort"])

    def advance(self) -> bool:
        """Go on for some milliseconds. Returns whether all are done."""
        self._status["effort"] = _SLICE
        call_kernel("take_assemblies_apart", self._work)
        if self._status["is_full"]:
            self._make_room()
        return bool(self._status["assembly"] == self._status["assemblies"])

    def shortest_split(self, members: Bodies, start: Offsets, search: Search) -> Route | None:
        """Find the fewest moves that split some bodies in two, where body k has shape k."""
        shapes = np.full((1, len(self._work.members)), -1, np.int64)
        offsets = np.zeros((*shapes.shape, 3), np.int64)
        shapes[0, : len(members)], offsets[0, : len(members)] = members, start
        self.start(shapes, offsets, splits_once=True)
        while not self.advance():
            search.stop_if_due()
        if self.levels == [0]:
            return None
        route = [self._status[["escape_group", "escape_line", "escape_sign"]].item()]
        arrival = self._work.arrivals[self._status["expanded"]]
        while arrival["depth"]:
            route.append(arrival[["group", "line", "steps"]].item())
            arrival = self._work.arrivals[arrival["parent"]]
        return route[::-1]

    def _make_room(self) -> None:
        """Start the current group again, with four times the room for its positions."""
        positions = self._work.positions
        if 4 * (positions.nbytes + self._work.arrivals.nbytes) > _MOST_BYTES:
            raise TooManyPositions(f"stopped, as the pieces have over {len(positions):,} positions")
        self._work = self._work._replace(**_room_for(4 * len(positions), positions.shape[1]))
        self._status["is_full"], self._status["found"] = False, 0


def _room_for(positions: int, bodies: int) -> dict[str, Any]:
    return {
        "positions": np.zeros((positions, bodies, 3), np.int16),
        "arrivals": np.zeros(positions, arrays.ARRIVAL),
        "table": np.zeros(2 * positions, np.int32),
    }
