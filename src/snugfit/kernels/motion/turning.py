"""The search for a split by quarter turns and slides, in plain Python: the kernel's twin.

All that slides can reach is searched before any turn is tried, so the way found has the fewest
turns, and then the fewest moves. The last body stays still, since only relative motion matters.
"""

import heapq
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, extent, low_corner, shifted
from snugfit.geometry.grids.square import GRID as CUBES
from snugfit.geometry.quarter_turns import QuarterTurn, Transform, plane_of
from snugfit.geometry.turns import Turn
from snugfit.kernels.motion.plain import PlainSpace, escape, movable
from snugfit.kernels.motion.routes import Motion, TooManyPositions, times
from snugfit.kernels.motion.sweeps import Layer, Sweeps, sweeps_within

_MOST_PLACES = 1_500_000  # of bodies, among all positions: some hundreds of megabytes
_REMEMBERED = 2**15
_REACH_STEP = 8

Position = tuple[tuple[int, Cube], ...]  # of each body: one of its shapes, and its box's corner


class _Arrival(NamedTuple):
    moves: int
    parent: Position | None
    motion: Motion | None


class TurningSpace:
    def __init__(
        self, bodies: Sequence[Sequence[Cube]], search: Search, most_places: float
    ) -> None:
        self._search, self._most_positions = search, min(most_places, _MOST_PLACES) // len(bodies)
        self._shapes: list[tuple[Cube, ...]] = []  # each at the origin
        self._sizes: list[Cube] = []
        self._numbers: dict[tuple[int, tuple[Cube, ...]], int] = {}
        self._plain = PlainSpace(CUBES, self._shapes, search)
        self._turned = lru_cache(None)(self._find_turned)
        self._layers = lru_cache(None)(self._find_layers)
        self._blocking = lru_cache(_REMEMBERED)(self._find_blocking)
        self._start = tuple(self._place_of(body, cells) for body, cells in enumerate(bodies))
        self._arrivals: dict[Position, _Arrival] = {}

    def way_to_split(self) -> list[Motion] | None:
        """The motions after which some bodies can slide away for good, or None if none can."""
        fresh = {self._start: _Arrival(0, None, None)}
        while fresh:
            reached: list[Position] = []
            for position, can_split in self._by_slides(fresh):
                if can_split:
                    return self._way_to(position)
                reached.append(position)
            fresh = {}
            for position in reached:  # in order of their moves, so the first way is the shortest
                self._search.stop_if_due()
                for motion, following in self._turns_from(position):
                    if following not in self._arrivals and following not in fresh:
                        moves = self._arrivals[position].moves + 1
                        fresh[following] = _Arrival(moves, position, motion)
                self._require_room(len(fresh))
        return None

    def _by_slides(self, starts: dict[Position, _Arrival]) -> Iterator[tuple[Position, bool]]:
        """Yield the positions that slides reach, nearest first, and whether each splits."""
        arrivals, order = self._arrivals, count()
        arrivals |= starts
        queue = [(arrival.moves, next(order), position) for position, arrival in starts.items()]
        done: set[Position] = set()
        while queue:
            moves, _, position = heapq.heappop(queue)
            if position in done:
                continue
            done.add(position)
            shapes, offsets = zip(*position, strict=True)
            gaps = [self._plain.gaps(shapes, offsets, step) for step in CUBES.slides]
            yield position, bool(escape(gaps))
            for motion, following in _slides_from(position, gaps):
                is_sooner = following in starts and moves + 1 < arrivals[following].moves
                if following not in arrivals or is_sooner:
                    arrivals[following] = _Arrival(moves + 1, position, motion)
                    heapq.heappush(queue, (moves + 1, next(order), following))
            self._require_room(0)

    def _turns_from(self, position: Position) -> Iterator[tuple[Motion, Position]]:
        """Yield every possible turn about a line that meets the box round all the bodies."""
        corners = [at for _, at in position]
        corners += [shifted([self._sizes[shape]], at)[0] for shape, at in position]
        low, size = low_corner(corners), [side - 1 for side in extent(corners)]
        sweeps = sweeps_within(_REACH_STEP * (max(size) // _REACH_STEP + 1))
        for axis in range(3):
            u, v = plane_of(axis)
            pivots = _pivots_within(size[u], size[v], sweeps.stride)
            positive, negative = self._blocked(position, axis, low, sweeps)
            for quarters, blocked in (1, positive), (-1, negative):
                for group, free in _turnable(blocked, pivots):
                    for i, j in _each_pivot(free, sweeps.stride):
                        through = [0.0] * 3
                        through[u], through[v] = low[u] + i / 2, low[v] + j / 2
                        turn = QuarterTurn(axis, (through[0], through[1], through[2]), quarters)
                        yield (group, turn), self._after(position, group, _transform_of(turn))

    def _blocked(
        self, position: Position, axis: int, low: Cube, sweeps: Sweeps
    ) -> tuple[list[list[int]], list[list[int]]]:
        """Tabulate, for each way round, the pivots from `low` about which body i would hit j."""
        u, v = plane_of(axis)
        positive, negative = ([[0] * len(position) for _ in position] for _ in range(2))
        for i, (shape, at) in enumerate(position):
            # From the middle of the body's first cell, less the reach, to the window's corner.
            across, down = (2 * (sweeps.reach + low[k] - at[k]) - 1 for k in (u, v))
            shift = across * sweeps.stride + down
            for j, (other, (x, y, z)) in enumerate(position[:i]):
                offset = x - at[0], y - at[1], z - at[2]
                masks = self._blocking(shape, other, offset, axis, sweeps)
                positive[i][j] = negative[j][i] = masks[0] >> shift
                negative[i][j] = positive[j][i] = masks[1] >> shift
        return positive, negative

    def _find_blocking(
        self, shape: int, other: int, offset: Cube, axis: int, sweeps: Sweeps
    ) -> tuple[int, int]:
        """Find the pivots about which a shape at the origin would hit another at an offset."""
        u, v = plane_of(axis)
        others = self._layers(other, axis)
        meetings: dict[tuple[int, int], set[Layer]] = {}
        for layer, squares in self._layers(shape, axis).items():
            for square in squares if layer - offset[axis] in others else ():
                meetings.setdefault(square, set()).add(others[layer - offset[axis]])
        positive = negative = 0
        for (a, b), layers_met in meetings.items():
            forwards = backwards = 0
            for met in layers_met:
                one_way, other_way = sweeps.hitting_any(met, offset[u] - a, offset[v] - b)
                forwards, backwards = forwards | one_way, backwards | other_way
            positive |= forwards << 2 * (a * sweeps.stride + b)
            negative |= backwards << 2 * (a * sweeps.stride + b)
        return positive, negative

    def _find_layers(self, shape: int, axis: int) -> dict[int, Layer]:
        u, v = plane_of(axis)
        layers: dict[int, set[tuple[int, int]]] = {}
        for cell in self._shapes[shape]:
            layers.setdefault(cell[axis], set()).add((cell[u], cell[v]))
        return {layer: frozenset(squares) for layer, squares in layers.items()}

    def _after(self, position: Position, group: int, transform: Transform) -> Position:
        places = list(position)
        for body, (shape, at) in enumerate(position):
            if group >> body & 1:
                turned, corner = self._turned(body, shape, transform.turn)
                places[body] = turned, shifted(transform.apply([at]), corner)[0]
        return tuple(places)

    def _find_turned(self, body: int, shape: int, turn: Turn) -> tuple[int, Cube]:
        return self._place_of(body, turn.apply(self._shapes[shape]))

    def _place_of(self, body: int, cells: Sequence[Cube]) -> tuple[int, Cube]:
        """Return a body's shape number and corner. Orientations that look alike are one shape."""
        shape = tuple(sorted(CUBES.at_origin(cells)))
        if (body, shape) not in self._numbers:
            self._numbers[body, shape] = len(self._shapes)
            self._shapes.append(shape)
            self._sizes.append(extent(shape))
        return self._numbers[body, shape], low_corner(cells)

    def _way_to(self, position: Position) -> list[Motion]:
        motions, arrival = [], self._arrivals[position]
        while arrival.parent and arrival.motion:
            motions.append(arrival.motion)
            arrival = self._arrivals[arrival.parent]
        return motions[::-1]

    def _require_room(self, more: int) -> None:
        if len(self._arrivals) + more > self._most_positions:
            most = self._most_positions
            raise TooManyPositions(
                f"stopped, as with turns the pieces have over {most:,.0f} positions"
            )


@lru_cache(maxsize=_REMEMBERED)
def _transform_of(turn: QuarterTurn) -> Transform:
    return turn.transform


def _slides_from(
    position: Position, gaps: list[list[list[float]]]
) -> Iterator[tuple[Motion, Position]]:
    everyone = 2 ** len(position) - 1
    for step, table in zip(CUBES.slides, gaps, strict=True):
        for going, room in movable(table):
            has_last = going >> len(position) - 1
            group, sign = (everyone ^ going, -1) if has_last else (going, 1)
            for distance in range(1, room + 1):
                a, b, c = by = times(step, sign * distance)
                places = [
                    (shape, (x + a, y + b, z + c)) if group >> body & 1 else position[body]
                    for body, (shape, (x, y, z)) in enumerate(position)
                ]
                yield (group, by), tuple(places)


def _turnable(blocked: list[list[int]], pivots: int) -> Iterator[tuple[int, int]]:
    """Each group without the last body that has pivots to turn about, and those pivots."""
    last = len(blocked) - 1
    waiting = [(0, last - 1, pivots)]  # a group so far, the next body to decide, and its pivots
    while waiting:
        group, body, free = waiting.pop()
        if body < 0:
            if group:
                yield group, free
            continue
        if_going = if_staying = free
        for decided in range(body + 1, last + 1):
            if group >> decided & 1:
                if_staying &= ~blocked[decided][body]
            else:
                if_going &= ~blocked[body][decided]
        choices = (group | 1 << body, if_going), (group, if_staying)
        waiting += [(chosen, body - 1, left) for chosen, left in choices if left]


@lru_cache(maxsize=256)
def _pivots_within(width: int, height: int, stride: int) -> int:
    """Mask a box's centres and corners. Other pivots would take cubes off the grid."""
    halves = ((i, j) for i in range(2 * width + 1) for j in range(i % 2, 2 * height + 1, 2))
    return sum(1 << i * stride + j for i, j in halves)


def _each_pivot(mask: int, stride: int) -> Iterator[tuple[int, int]]:
    while mask:
        bit = mask.bit_length() - 1
        yield divmod(bit, stride)
        mask ^= 1 << bit
