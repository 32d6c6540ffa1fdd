"""The compiled disassembler: its tables, and how Python drives it."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from snugfit.core.search import Search
from snugfit.geometry.grids.square import GRID as CUBES
from snugfit.geometry.quarter_turns import QuarterTurn, plane_of
from snugfit.kernels.cover.problem import Ints, scattered
from snugfit.kernels.motion import state as arrays
from snugfit.kernels.motion.routes import Bodies, Motion, Offsets, Route, TooManyPositions, times
from snugfit.kernels.motion.shapes import Shapes, places_of
from snugfit.kernels.native.arguments import Packed, as_declared
from snugfit.kernels.native.loading import bound_kernel

_SLICE = 1_000_000  # effort
_FIRST_POSITIONS = 2**12
_MOST_BYTES = 2**30
_MOST_REACH = 31  # a row of pivots is one word
_PIVOT_SLOTS = 2**13


class BeyondReach(Exception):
    """The bodies have spread too far for the kernel's tables of turns."""


class Disassembler:
    """Takes assemblies apart on one thread, and remembers the gaps between pairs of shapes."""

    def __init__(self, shapes: Shapes, most_bodies: int, turning_room: float = 0) -> None:
        """With `turning_room`, it tries turns too, and holds so many places of bodies at most."""
        self._most_positions = turning_room / most_bodies or math.inf
        self._shapes, solids, n = shapes, shapes.solids, most_bodies
        ways, words = len(solids.steps), 1 if n <= 64 else arrays.MOST_BODIES // 64
        self._work = arrays.MotionState(
            status=np.zeros(1, arrays.STATUS),
            solids=solids,
            pivots=_pivots_for(0, n if turning_room else 0),
            memo=_empty_memo(min(2**16, 256 * len(solids.lows) ** 2)),
            places=np.zeros(n, np.int64),
            allowances=np.zeros(n, np.int64),
            waiting=np.zeros((n, words), np.uint64),
            members=np.zeros(n, np.int64),
            weights=scattered(n) | np.uint64(1),
            measured=np.zeros(n, np.int64),
            pairs=np.zeros((n, n), arrays.PAIR),
            touches=np.zeros((ways + 2, n, words), np.uint64),
            faces=np.zeros((ways, n, words), np.uint64),
            choices=np.zeros((n + 2, 2, words), np.uint64),
            escaping=np.zeros(words, np.uint64),
            **_room_for(math.ceil(min(_FIRST_POSITIONS, self._most_positions)), n, words),
        )
        self._status, self._packed = self._work.status[0], Packed(self._work)

    @staticmethod
    def suits(most_bodies: int, longest: int, whole: int) -> bool:
        """Whether places have room, given the longest side of a body and of the assembly.

        Bodies part before they lie all end to end.
        """
        reach = most_bodies * longest + whole
        return most_bodies <= arrays.MOST_BODIES and reach < 2 ** (arrays.OFFSET_BITS - 1)

    def start(self, assemblies: arrays.Assemblies, splits_once: bool = False) -> None:
        self._work.status[:] = 0
        self._status["splits_once"] = splits_once
        self.resume(assemblies)

    def resume(self, assemblies: arrays.Assemblies) -> None:
        """Go on with other assemblies, of which the first is the one that is under way."""
        self._assemblies = as_declared(assemblies)
        self._levels = np.zeros(len(assemblies.starts) - 1, np.int64)
        self._status["assembly"] = 0
        self._bind()

    @property
    def levels(self) -> Ints:
        """For each assembly that is done, the moves to its first split, 0 or UNSETTLED."""
        return np.asarray(self._levels[: self._status["assembly"]])

    @property
    def effort(self) -> int:
        """The effort that the last `advance` took."""
        return _SLICE - int(self._status["effort"])

    def advance(self) -> bool:
        """Go on for some milliseconds. Returns whether all are done."""
        status = self._status
        status["effort"] = _SLICE
        self._advance()
        if status["needs"] == arrays.MORE_POSITIONS:
            self._make_room()
        elif status["needs"] == arrays.MORE_REACH:
            self._reach_further()
        elif status["needs"] == arrays.TURNED_SHAPE:
            self._shapes.turn(*status["wanted"].tolist())
            self._replace(solids=self._shapes.solids)
        status["needs"] = arrays.NOTHING
        return bool(status["assembly"] == len(self._levels))

    def shortest_split(self, members: Bodies, start: Offsets, search: Search) -> Route | None:
        """Find the fewest slides that split some bodies in two, where body k has shape k."""
        if not self._splits(members, start, search):
            return None
        route = [(group, int(each["line"]), int(each["steps"])) for group, each in self._way()]
        line, sign = self._status[["escape_line", "escape_sign"]].item()
        return [*route[::-1], (_as_integer(self._work.escaping), line, sign)]

    def way_to_split(self, search: Search) -> list[Motion] | None:
        """As `TurningSpace.way_to_split`, where body k has shape k, but the first stays still."""
        count = len(self._work.members)
        if not self._splits(tuple(range(count)), ((0, 0, 0),) * count, search):
            return None
        if not self._status["has_turned"] and self.levels[0] == arrays.UNSETTLED:
            raise BeyondReach
        return [_motion(group, arrival, 2**count - 1) for group, arrival in self._way()][::-1]

    def _splits(self, members: Bodies, start: Offsets, search: Search) -> bool:
        places = places_of(np.array(members), np.array(start))
        self.start(arrays.Assemblies.one(places), splits_once=True)
        while not self.advance():
            search.stop_if_due()
        return bool(self.levels[0])

    def _way(self) -> Iterator[tuple[int, Any]]:
        """The group and the arrival of each move to the last split, from the last back."""
        at = self._status["expanded"]
        while at:
            yield _as_integer(self._work.movers[at]), self._work.arrivals[at]
            at = self._work.arrivals[at]["parent"]

    def _replace(self, **arrays: Any) -> None:
        self._work = self._work._replace(**arrays)
        self._packed = Packed(self._work)
        self._bind()

    def _bind(self) -> None:
        arguments = self._packed, self._assemblies, self._levels
        self._advance = bound_kernel("take_assemblies_apart", *arguments)

    def _make_room(self) -> None:
        """Start the current group again, with four times the room for its positions."""
        work = self._work
        most, size = (
            len(work.positions),
            work.positions.nbytes + work.arrivals.nbytes + work.movers.nbytes,
        )
        if 4 * size > _MOST_BYTES or most >= self._most_positions:
            raise TooManyPositions(f"stopped, as the pieces have over {most:,} positions")
        self._replace(**_room_for(4 * most, len(work.members), len(work.escaping)))
        self._status["found"] = 0

    def _reach_further(self) -> None:
        """Make larger tables for turns, or else leave this assembly to the kernel's twin."""
        low, high = self._work.pivots.box
        if (side := int(max(high - low))) <= _MOST_REACH:
            reach = min(side + side // 2, _MOST_REACH)  # as bodies will spread further
            self._replace(pivots=_pivots_for(reach, len(self._work.members)))
            return
        status = self._status
        self._levels[status["assembly"]] = arrays.UNSETTLED
        status["assembly"] += 1
        status["waiting"] = status["found"] = 0


def _motion(group: int, arrival: Any, everyone: int) -> Motion:
    line, steps = int(arrival["line"]), int(arrival["steps"])
    if not arrival["is_turn"]:
        group, sign = (everyone ^ group, -1) if group & 1 else (group, 1)
        return group, times(CUBES.slides[line], sign * steps)
    through = dict(zip(plane_of(line), (arrival["pivot"] / 2).tolist(), strict=True))
    x, y, z = (through.get(axis, 0.0) for axis in range(3))
    return group, QuarterTurn(line, (x, y, z), steps)


def _as_integer(words: Any) -> int:
    return int.from_bytes(words.tobytes(), "little")


def _empty_memo(slots: int) -> Any:
    """A fresh page that is read before it is written is mapped twice, which stalls all threads."""
    memo = np.empty(slots, arrays.PAIR)
    memo["key"] = 0
    return memo


def _room_for(positions: int, bodies: int, words: int) -> dict[str, Any]:
    return {
        "positions": np.zeros((positions, bodies), np.int64),
        "arrivals": np.zeros(positions, arrays.ARRIVAL),
        "movers": np.zeros((positions, words), np.uint64),
        "table": np.zeros(2 * positions, np.int32),
    }


def _pivots_for(reach: int, bodies: int) -> arrays.Pivots:
    """Tables for turns in a box with sides of up to `reach`. With no bodies, they are empty."""
    offsets, rows, slots = (2 * reach + 1, 4 * reach + 1, _PIVOT_SLOTS) if bodies else (0, 0, 0)
    return arrays.Pivots(
        hitting=np.zeros((offsets, offsets, 2, rows), np.uint64),
        is_known=np.zeros((offsets, offsets), np.bool_),
        memo_keys=np.zeros((slots, 3), np.int64),
        memo=np.zeros((slots, 3, 2, rows), np.uint64),
        blocked=np.zeros((bodies, bodies, offsets), np.uint64),
        is_filled=np.zeros((bodies, bodies), np.bool_),
        reached=np.zeros((2, bodies, offsets), np.uint64),
        box=np.zeros((2, 3), np.int64),
        squares=np.zeros((2 * reach**2, 2), np.int64),
    )
