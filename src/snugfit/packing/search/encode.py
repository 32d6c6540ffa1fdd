"""A packing as an exact-cover problem.

The items are the free cells, then the kinds of piece. An option puts one piece in one place.
Where few cells can stay empty, a hole is one more kind of piece, so that they can be rationed.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from math import prod
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from snugfit.core.grouping import grouped
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, extent, low_corner, reading_order
from snugfit.geometry.grids.grid import Pose
from snugfit.kernels.cover.problem import Cover, Ints, starts_of
from snugfit.packing import limits
from snugfit.packing.model import Packing, may_lie_on
from snugfit.packing.pieces import Piece, Placement, orientations
from snugfit.packing.search.wrapped_target import WrappedCells
from snugfit.text.values import require_at_most

_MANY_CELLS = 16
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
        for piece, shapes in zip(remaining, self._poses_within_limits(remaining), strict=True):
            search.stop_if_due()
            least, most = max(0, piece.least - used[piece.name]), piece.most - used[piece.name]
            tables = [search.interruptibly(partial(self._places, shapes, n)) for n in piece.sizes]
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

    def _poses_within_limits(self, pieces: list[Piece]) -> list[list[Pose]]:
        found: list[list[Pose]] = []
        placements = entries = 0
        for piece in self._search.watching(pieces, 16):
            found.append([])
            for shape in orientations(piece, self.puzzle.geometry, self.puzzle.flip):
                if shifts := self._most_shifts(shape):
                    placements, entries = placements + shifts, entries + shifts * len(shape)
                    found[-1].append(shape)
            require_at_most(placements, limits.PLACEMENTS, "placements")
            require_at_most(entries, limits.PLACEMENT_CELLS, "cells in all placements")
        return found

    def _most_shifts(self, shape: Pose) -> int:
        if self.puzzle.wrap:
            depth = max(z for (_, _, z), _ in shape) + 1
            return len(self.cells) if depth <= self.item_at.shape[2] else 0
        return prod(map(len, self._shifts_within_box(shape)))

    def _shifts_within_box(self, shape: Pose) -> list[range]:
        """The shifts along each axis that keep a shape within the box round the target."""
        far_corner = map(max, zip(*(cell for cell, _ in shape), strict=True))
        pairs = zip(self.item_at.shape, far_corner, strict=True)
        return [range(0, side - far, self.puzzle.geometry.step) for side, far in pairs]

    @cached_property
    def _is_shift(self) -> NDArray[np.bool_]:
        """Whether a pose may be shifted to a position, if that is whole steps from the corner."""
        grid = self.puzzle.geometry
        steps = np.indices(self.item_at.shape) // grid.step
        return np.asarray(np.tensordot(grid.paired, steps, 1) % 2 == 0)

    def _places(self, poses: list[Pose], size: int) -> Ints:
        """The cells' items for each placement of those poses that have `size` cells."""
        shapes = [pose for pose in poses if len(pose) == size]
        colours = {colour for shape in shapes for _, colour in shape if colour}
        found = [np.zeros((0, size), np.int64)]
        for shape in shapes:
            cells = [cell for cell, _ in shape]
            items = self._wrapped.places(cells) if self.puzzle.wrap else self._places_within(shape)
            for colour in colours if self.puzzle.colours else ():
                columns = [column for column, (_, own) in enumerate(shape) if own == colour]
                items = items[self._accepting(colour)[items[:, columns]].all(axis=1)]
            found.append(items)
        places = np.sort(np.concatenate(found), axis=1)
        # Orientations may share their cells, if they differ only in colour or go round a seam.
        if colours or self.puzzle.wrap:
            return np.unique(places, axis=0)
        return places[np.argsort(places[:, 0], kind="stable")]

    def _places_within(self, shape: Pose) -> Ints:
        numbers, cells = self._numbers, np.array([cell for cell, _ in shape])
        x, y, z = (slice(0, each.stop, each.step) for each in self._shifts_within_box(shape))
        shifts = numbers[x, y, z][self._is_shift[x, y, z]]
        arms = numbers[tuple(cells.T)]
        if len(arms) > _MANY_CELLS:  # a few of them rule out most shifts, and cost far less
            some = arms[:: len(arms) // _MANY_CELLS * 2]
            shifts = shifts[(self.item_at.ravel()[shifts[:, None] + some] >= 0).all(axis=1)]
        items = self.item_at.ravel()[shifts[:, None] + arms]
        return np.asarray(items[(items >= 0).all(axis=1)])

    @cached_property
    def _numbers(self) -> Ints:
        """Each position's index in the flattened `item_at`."""
        return np.arange(self.item_at.size).reshape(self.item_at.shape)

    @cached_property
    def _wrapped(self) -> WrappedCells:
        return WrappedCells(self.puzzle, self.cells)

    def _accepting(self, colour: str) -> NDArray[np.bool_]:
        if colour not in self._accepted:
            fitting = [may_lie_on(self.puzzle, colour, cell) for cell in self.cells]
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
