"""The exact number of solutions, by dynamic programming over the faces.

After each face, partial solutions are merged if they leave the same *needs* at the vertices and
have spent the same *hand* of tiles. The needs fix how many dots were spent, so each vector of
needs owns one dense row of counts, over just the hands with that many dots.
"""

from typing import Any, NamedTuple

import numpy as np

from snugfit.core.errors import InputError
from snugfit.core.results import Counts
from snugfit.core.search import Search
from snugfit.icosoku.ball import AREAS, kinds_of
from snugfit.icosoku.model import IcoSoku
from snugfit.icosoku.search.kernel import Tables
from snugfit.icosoku.search.obstacles import obstacle
from snugfit.icosoku.search.tables import Start, start_of, tables_for
from snugfit.kernels.cover.problem import Ints, starts_of
from snugfit.kernels.native.loading import call_kernel

_MOST_COUNTS = 2**28  # in one layer: 2 GB
_MOST_NEEDS = 2**21
_TOO_MANY = "this set has too many partial solutions to count in memory"
_BEAM = 100
_SLICE_STEPS = 20_000


class _Hands:
    """Every selection from the stock, as a mixed-radix number, ranked within its size and dots."""

    def __init__(self, stock: list[int], dots: list[int]) -> None:
        self.stock = stock
        self.strides = np.cumprod([1, *(copies + 1 for copies in stock)])
        sizes = totals = np.zeros(1, int)
        for copies, each in zip(stock, dots, strict=True):
            taken = np.arange(copies + 1)[:, None]
            sizes, totals = (taken + sizes).ravel(), (taken * each + totals).ravel()
        self.span = int(totals.max()) + 1
        self._groups = sizes * self.span + totals
        self._sorted = np.argsort(self._groups, kind="stable")
        self.counts = np.bincount(self._groups, minlength=(sum(stock) + 1) * self.span)
        self._starts = starts_of(self.counts)
        self._ranks = np.empty(len(sizes), np.int64)
        self._ranks[self._sorted] = np.arange(len(sizes)) - self._starts[self._groups[self._sorted]]
        self.counts = self.counts.reshape(-1, self.span)

    def additions(self, size: int) -> tuple[Ints, Any]:
        """List hands' ranks before and after adding a tile, in runs by [kind * span + dots]."""
        hands = self._sorted[self._starts[size * self.span] : self._starts[(size + 1) * self.span]]
        lengths, pairs = [], []
        for copies, stride in zip(self.stock, self.strides, strict=False):
            able = hands[hands // stride % (copies + 1) < copies]
            lengths.append(np.bincount(self._groups[able] % self.span, minlength=self.span))
            pairs.append(np.stack([self._ranks[able], self._ranks[able + stride]], axis=1))
        return starts_of(np.concatenate(lengths)), np.concatenate(pairs).astype(np.uint32)


class _Layer(NamedTuple):
    needs: Any  # [row, vertex]
    spent: Ints  # [row]: dots
    starts: Ints  # [row]: in `ways`
    ways: Any


def count(puzzle: IcoSoku, search: Search) -> Counts:
    if obstacle(puzzle):
        return Counts(0)
    start, tables = start_of(puzzle), tables_for(puzzle.tiles)
    hands = _Hands(start.stock, [sum(kind) for kind in kinds_of(puzzle.tiles)])
    kinds, dots = np.array(tables.move_kind), np.array(tables.move_dots, np.int8).reshape(-1, 3)
    most = int(dots.max())
    order = _face_order(start, tables, hands, most)
    needs = np.array([start.need], np.int8)
    layer = _Layer(needs, np.zeros(1, np.int64), starts_of([1]), np.ones(1, np.uint32))
    for size, area in enumerate(order):
        search.report(0, size / len(order))
        corners = list(AREAS[area])
        room = [most * sum(v in AREAS[later] for later in order[size + 1 :]) for v in corners]
        stretches, pairs = hands.additions(size)
        after = layer.needs[:, None, corners] - dots
        stretch = kinds * hands.span + layer.spent[:, None]
        legal = ((after >= 0) & (after <= room)).all(axis=2) & (np.diff(stretches)[stretch] > 0)
        rows, moves = np.nonzero(legal)
        if not len(rows):
            return Counts(0)
        needs = layer.needs[rows]
        needs[:, corners] = after[rows, moves]
        _, firsts, targets = np.unique(_keys(needs), return_index=True, return_inverse=True)
        spent = (layer.spent[rows] + dots.sum(axis=1)[moves])[firsts]
        starts = starts_of(hands.counts[size + 1, spent])
        following = _Layer(needs[firsts], spent, starts, _room_for(starts, layer.ways))

        used = stretch[rows, moves]
        steps = np.stack(
            [layer.starts[rows], starts[targets], stretches[used], stretches[used + 1]], 1
        )
        steps = steps[np.argsort(targets, kind="stable")].astype(np.int64)
        for first in range(0, len(steps), _SLICE_STEPS):
            search.stop_if_due()
            some = steps[first : first + _SLICE_STEPS]
            call_kernel("carry_ways", some, pairs, layer.ways, following.ways)
        layer = following
    return Counts(int(layer.ways[0]))


def _keys(needs: Any) -> Any:
    """Number the rows, so that two get the same number just if they are equal."""
    low, spans = needs.min(axis=0), np.ptp(needs, axis=0).astype(np.int64) + 1
    if np.prod(spans, dtype=float) > 2**62:
        raise InputError(_TOO_MANY)
    return (needs - low) @ (np.cumprod(spans) // spans)


def _room_for(starts: Ints, earlier: Any) -> Any:
    """Allocate counts wide enough for the sum of 64 earlier ones, as none has more sources."""
    largest = int(earlier.max())
    if starts[-1] > _MOST_COUNTS or len(starts) > _MOST_NEEDS or largest >= 2**58:
        raise InputError(_TOO_MANY)
    is_narrow = largest < 2**26 and earlier.itemsize == 4
    return np.zeros(starts[-1], np.uint32 if is_narrow else np.uint64)


def _face_order(start: Start, tables: Tables, hands: _Hands, most: int) -> list[int]:
    """An order that keeps the layers small, found by a beam search over sets of faces."""
    around = [areas & start.open_areas for areas in tables.around]

    def choices(vertex: int, done: int) -> int:
        """How many different needs a vertex can have."""
        filled, need = (around[vertex] & done).bit_count(), start.need[vertex]
        greatest = min(need, most * (around[vertex].bit_count() - filled))
        return greatest - max(0, need - most * filled) + 1

    beam: dict[int, tuple[float, float, list[int]]] = {0: (0, 1, [])}  # cost, needs, order
    for hand_count in hands.counts.sum(axis=1).tolist()[1:]:
        grown: dict[int, tuple[float, float, list[int]]] = {}
        for done, (cost, needs, order) in beam.items():
            for area in range(len(AREAS)):
                if (start.open_areas & ~done) >> area & 1:
                    now, size = done | 1 << area, needs
                    for vertex in AREAS[area]:
                        size *= choices(vertex, now) / choices(vertex, done)
                    entry = cost + size * hand_count, size, [*order, area]
                    grown[now] = min(grown.get(now, entry), entry)
        beam = dict(sorted(grown.items(), key=lambda item: item[1])[:_BEAM])
    return beam[start.open_areas][2]
