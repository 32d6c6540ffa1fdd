"""A packing as an exact-cover problem.

The items are the free cells, then the kinds of piece. An option puts one piece in one place.
Where few cells can stay empty, a hole is one more kind of piece, so that they can be rationed.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snugfit.core.grouping import grouped
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, extent, low_corner, reading_order
from snugfit.geometry.grids.grid import Grid
from snugfit.kernels.cover.problem import Cover, Ints, starts_of
from snugfit.kernels.native.loading import call_kernel
from snugfit.packing import limits
from snugfit.packing.model import Packing, may_lie_on
from snugfit.packing.pieces import Piece, Placement, orientations
from snugfit.packing.search.wrapped_target import WrappedCells
from snugfit.text.values import require_at_most

FEW_HOLES = 12  # With more, as inside a burr, the cells that must be filled prune better alone.


@dataclass
class Stock:
    """One kind of piece that is still to be placed, or the holes if `piece` is None."""

    piece: Piece | None
    least: int
    most: int
    tables: list[Ints]  # one for each size, in rising order. [placement]: its cells' items
    item: int | None = None  # None if the cells alone already imply its bounds

    @property
    def sizes(self) -> list[int]:
        return [table.shape[1] for table in self.tables]

    @property
    def option_count(self) -> int:
        return sum(map(len, self.tables))

    def places(self) -> list[list[int]]:
        """The items of each placement's cells."""
        return [row for table in self.tables for row in table.tolist()]

    def place(self, number: int) -> list[int]:
        for table in self.tables:
            if number < len(table):
                break
            number -= len(table)
        return list(table[number].tolist())


class _Poses(NamedTuple):
    """Some poses of one size, as arrays."""

    cells: Ints  # [pose, cell, axis]
    colours: NDArray[np.object_]  # [pose, cell]
    ends: Ints  # [pose, axis]: its greatest coordinate

    def where(self, chosen: NDArray[np.bool_]) -> "_Poses":
        return _Poses(self.cells[chosen], self.colours[chosen], self.ends[chosen])


@lru_cache(maxsize=256)  # hints, sequences and the smallest box encode the same pieces many times
def _poses_by_size(piece: Piece, grid: Grid, flip: bool) -> list[_Poses]:
    by_size = []
    for size in piece.sizes:
        poses = [pose for pose in orientations(piece, grid, flip) if len(pose) == size]
        axes = chain.from_iterable(cell for pose in poses for cell, _ in pose)
        cells = np.fromiter(axes, np.int64).reshape(-1, size, 3)
        colours = np.array([colour for pose in poses for _, colour in pose], object)
        by_size.append(_Poses(cells, colours.reshape(-1, size), cells.max(axis=1)))
    return by_size


class Encoding:
    def __init__(self, puzzle: Packing, search: Search, most_holes: float = FEW_HOLES) -> None:
        self.puzzle, self._search = puzzle, search
        free = puzzle.target.difference(*(cells for _, cells in puzzle.placed))
        # Numbering along the longest side last keeps the edge of a sweep short.
        size = extent(puzzle.target)
        axes = sorted(range(3), key=lambda axis: (-size[axis], -axis))
        self.cells: list[Cube] = search.interruptibly(lambda: sorted(free, key=itemgetter(*axes)))
        self.optional = np.array([cell in puzzle.optional for cell in self.cells], np.bool_)
        self.corner = np.array(puzzle.geometry.corner_of(puzzle.target))
        # Where steps come in pairs, a pose may start a step from the origin, and must reach back.
        self.corner[0] -= 2 * puzzle.geometry.step * any(puzzle.geometry.paired)
        self.positions = np.array(self.cells, np.int64).reshape(-1, 3) - self.corner
        room = np.add(low_corner(puzzle.target), size) - self.corner
        self.item_at = np.full(room, -1, np.int64)  # by position
        self.item_at[tuple(self.positions.T)] = np.arange(len(self.cells))

        used = Counter(name for name, _ in puzzle.placed)
        remaining = [piece for piece in puzzle.pieces if piece.most > used[piece.name]]
        self._accepted: dict[str, NDArray[np.bool_]] = {}  # by colour: the cells it may lie on
        self.stocks: list[Stock] = []
        for piece, by_size in zip(remaining, self._poses_within_limits(remaining), strict=True):
            search.stop_if_due()
            least, most = max(0, piece.least - used[piece.name]), piece.most - used[piece.name]
            tables = [search.interruptibly(partial(self._places, poses)) for poses in by_size]
            self.stocks.append(Stock(piece, least, most, tables))
        self.may_stay_empty = self._add_holes(most_holes)
        self._decoded: dict[int, Placement | None] = {}

    @cached_property
    def cover(self) -> Cover:
        return self._search.interruptibly(self._as_cover)

    def _as_cover(self) -> Cover:
        bounds = [(int(not empty), 1) for empty in self.may_stay_empty.tolist()]
        tables = []
        for stock in self.stocks:
            if self._is_implied(stock):
                tables += stock.tables
            else:
                stock.item = len(bounds)
                bounds.append((stock.least, stock.most))
                tables += [np.insert(t, t.shape[1], stock.item, axis=1) for t in stock.tables]
        return cover_of(bounds, tables)

    @cached_property
    def stock_starts(self) -> Ints:
        """The first option of each stock."""
        return starts_of(stock.option_count for stock in self.stocks)

    @cached_property
    def stock_of_option(self) -> Ints:
        return np.repeat(np.arange(len(self.stocks)), np.diff(self.stock_starts))

    def decode(self, options: Iterable[int], search: Search | None = None) -> tuple[Placement, ...]:
        """A whole solution, in reading order, with the pieces that were already placed."""
        added = map(self.placement, (search or self._search).watching(options))
        return in_reading_order([*filter(None, added), *self.puzzle.placed])

    def options_of(self, placements: Iterable[Placement]) -> tuple[int, ...]:
        """The reverse of `decode`, for a solution with no holes and nothing already placed."""
        item_of = {cell: item for item, cell in enumerate(self.cells)}
        index_of = {stock.piece.name: k for k, stock in enumerate(self.stocks) if stock.piece}
        options, starts = [], self.stock_starts.tolist()
        rows_by_table = grouped(
            ((index_of[name], len(cells)), [item_of[cell] for cell in cells])
            for name, cells in self._search.watching(placements)
        )
        for (index, size), rows in rows_by_table.items():
            stock = self.stocks[index]
            *smaller, table = stock.tables[: stock.sizes.index(size) + 1]
            start = starts[index] + sum(map(len, smaller))
            options += (start + _rows_among(table, rows, len(self.cells))).tolist()
        return tuple(options)

    def placement(self, option: int) -> Placement | None:
        if option not in self._decoded:
            index = self.stock_of_option[option]
            stock = self.stocks[index]
            items = stock.place(option - self.stock_starts[index])
            cells = tuple(sorted((self.cells[item] for item in items), key=reading_order))
            self._decoded[option] = Placement(stock.piece.name, cells) if stock.piece else None
        return self._decoded[option]

    def _poses_within_limits(self, pieces: list[Piece]) -> list[list[_Poses]]:
        """For each piece and each of its sizes, the poses that fit in the box round the target."""
        found: list[list[_Poses]] = []
        placements = entries = 0
        for piece in self._search.watching(pieces, 16):
            found.append([])
            for poses in _poses_by_size(piece, self.puzzle.geometry, self.puzzle.flip):
                shifts = self._most_shifts(poses)
                placements += int(shifts.sum())
                entries += int(shifts.sum()) * poses.cells.shape[1]
                found[-1].append(poses.where(shifts > 0))
            require_at_most(placements, limits.PLACEMENTS, "placements")
            require_at_most(entries, limits.PLACEMENT_CELLS, "cells in all placements")
        return found

    def _most_shifts(self, poses: _Poses) -> Ints:
        counts = self._shifts_along_axes(poses)
        if self.puzzle.wrap:
            return np.where(counts[:, 2], np.int64(len(self.cells)), 0)
        return np.asarray(counts.prod(axis=1))

    def _shifts_along_axes(self, poses: _Poses) -> Ints:
        """`[pose, axis]`: how many shifts keep it within the box round the target."""
        room = self.item_at.shape - poses.ends
        return np.asarray(np.maximum((room - 1) // self.puzzle.geometry.step + 1, 0))

    def _places(self, poses: _Poses) -> Ints:
        """The cells' items for each placement of some poses."""
        lying = self._places_round if self.puzzle.wrap else self._places_within
        numbers, places = lying(poses)
        colours = set(poses.colours.ravel().tolist()) - {""}
        for colour in colours if self.puzzle.colours else ():
            has_another = (poses.colours != colour)[numbers]
            fits = (has_another | self._accepting(colour)[places]).all(axis=1)
            numbers, places = numbers[fits], places[fits]
        places.sort(axis=1)
        # Orientations may share their cells, if they differ only in colour or go round a seam.
        if colours or self.puzzle.wrap:
            return _distinct_rows(places)
        return places[np.argsort(places[:, 0], kind="stable")]

    def _places_round(self, poses: _Poses) -> tuple[Ints, Ints]:
        """As `_places_within`, on a target that wraps."""
        tables = [self._wrapped.places(list(map(tuple, cells))) for cells in poses.cells.tolist()]
        numbers = np.repeat(np.arange(len(tables)), np.array(list(map(len, tables)), int))
        return numbers, np.concatenate([np.zeros((0, poses.cells.shape[1]), np.int64), *tables])

    def _places_within(self, poses: _Poses) -> tuple[Ints, Ints]:
        """For each placement, the number of its pose and its cells' items."""
        grid, cells, shifts = self.puzzle.geometry, poses.cells, self._shifts_along_axes(poses)
        places = np.empty((shifts.prod(axis=1).sum(), cells.shape[1]), np.int64)
        counts, paired = np.zeros(len(cells), np.int64), np.array(grid.paired, np.int64)
        call_kernel("find_places", self.item_at, cells, shifts, grid.step, paired, places, counts)
        # `repeat` takes only the platform's own integers.
        numbers = np.repeat(np.arange(len(cells)), counts.astype(int))
        return numbers, places[: len(numbers)]

    @cached_property
    def _wrapped(self) -> WrappedCells:
        return WrappedCells(self.puzzle, self.cells)

    def _accepting(self, colour: str) -> NDArray[np.bool_]:
        if colour not in self._accepted:
            under = list(map(self.puzzle.colours.get, self.cells))
            fits = {each: may_lie_on(self.puzzle, colour, each) for each in set(under)}
            fitting = [fits[each] for each in under]
            self._accepted[colour] = np.array(fitting, np.bool_)
        return self._accepted[colour]

    def _add_holes(self, most_holes: float) -> NDArray[np.bool_]:
        """Ration the holes if that is needed or helps. Returns the cells that need no option."""
        cells, optional = len(self.cells), int(self.optional.sum())
        most = min(optional, cells - sum(stock.least * stock.sizes[0] for stock in self.stocks))
        least = max(0, cells - sum(stock.most * stock.sizes[-1] for stock in self.stocks))
        allowed = self.puzzle.max_holes
        if allowed is not None and allowed < most:
            most = allowed
        elif 3 * most > cells or (most > most_holes and optional < 0.7 * cells):
            return self.optional
        if most > 0:
            places = np.flatnonzero(self.optional).reshape(-1, 1)
            self.stocks.append(Stock(None, min(least, most), most, [places]))
        return np.zeros_like(self.optional)

    def _is_implied(self, stock: Stock) -> bool:
        if stock.most == 1 == stock.least:
            return False  # worth keeping to branch on
        size = stock.sizes[0]
        if stock.least == 0 and (stock.most + 1) * size > len(self.cells):
            return True
        others = [other for other in self.stocks if other is not stock]
        if self.may_stay_empty.any() or not all(o.least == 1 == o.most for o in others):
            return False
        if any(len(each.tables) > 1 for each in self.stocks):
            return False
        room = len(self.cells) - sum(other.sizes[0] for other in others)
        return stock.least * size <= room <= stock.most * size


def cover_of(bounds: list[tuple[int, int]], tables: list[Ints]) -> Cover:
    """The problem whose items have these bounds, and whose options are the tables' rows."""
    least, most = np.array(bounds, np.int64).reshape(-1, 2).T.copy()
    items = np.concatenate([table.ravel() for table in tables] or [np.zeros(0, np.int64)])
    lengths = np.repeat([table.shape[1] for table in tables], [len(table) for table in tables])
    return Cover(least, most, starts_of(lengths), items, np.ones_like(items), np.zeros_like(items))


def _distinct_rows(table: Ints) -> Ints:
    """As `np.unique` with axis 0, which is slower."""
    table = table[np.lexsort(table.T[::-1])]
    is_new = np.ones(len(table), np.bool_)
    is_new[1:] = (table[1:] != table[:-1]).any(axis=1)
    return np.asarray(table[is_new])


def _rows_among(table: Ints, rows: list[list[int]], cell_count: int) -> Ints:
    """Where some rows that share no cell stand in a table, whatever their own order."""
    row_of_item = np.full(cell_count, -1)
    row_of_item[np.array(rows)] = np.arange(len(rows))[:, None]
    first = row_of_item[table[:, 0]]
    matches = np.flatnonzero(first >= 0)
    for column in range(1, table.shape[1]):
        matches = matches[row_of_item[table[matches, column]] == first[matches]]
    return matches


def in_reading_order(placements: Iterable[Placement]) -> tuple[Placement, ...]:
    return tuple(sorted(placements, key=lambda placement: placement.cells[0][::-1]))
