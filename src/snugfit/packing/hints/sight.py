"""What a player can see in a position, without searching: what fits where, and what is stuck.

Sets of cells and sets of options are integers, with a bit for each.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

from snugfit.packing.pieces import is_joined
from snugfit.packing.search.encode import Encoding

_MOST_CELLS, _MOST_OPTIONS = 1_000, 50_000


class Trouble(NamedTuple):
    """A cell that nothing covers, a gap of a hopeless size, or a piece with too few places."""

    kind: Literal["cell", "gap", "piece"]
    subject: int  # a cell's item, or a piece's stock
    size: int = 0  # of the gap that the cell is in


class View(NamedTuple):
    """The position with some more pieces in it, in the mind's eye."""

    free: int  # cells
    live: int  # options
    used: tuple[int, ...] = ()  # the stock of each piece that was added


class Need(NamedTuple):
    """A cell that must be covered or a piece that must go in, and the options that would do."""

    ways: int
    item: int | None = None
    stock: int | None = None


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Sight:
    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding
        puzzle, cells = encoding.puzzle, encoding.cells
        self.stocks = [stock for stock in encoding.stocks if stock.piece]  # holes come last
        self.covering = [0] * len(cells)  # the options on each cell
        self.places: list[int] = []  # the options of each stock
        self._cells_of: list[int] = []  # by option
        for stock in self.stocks:
            self.places.append((1 << stock.option_count) - 1 << len(self._cells_of))
            for items in stock.places():
                for item in items:
                    self.covering[item] |= 1 << len(self._cells_of)
                self._cells_of.append(sum(1 << item for item in items))

        item_of = {cell: item for item, cell in enumerate(cells)}
        grid = puzzle.geometry
        self._beside = [
            sum(1 << item_of[near] for near in puzzle.wrapping.neighbours(cell) if near in item_of)
            for cell in cells
        ]
        may_stay_empty = puzzle.optional if puzzle.max_holes != 0 else frozenset()
        self.needed = sum(1 << item_of[cell] for cell in cells if cell not in may_stay_empty)
        self.start = View((1 << len(cells)) - 1, (1 << len(self._cells_of)) - 1)
        self._are_joined = all(is_joined(piece, grid) for piece in puzzle.pieces)
        self._troubles: dict[tuple[int, tuple[int, ...]], Trouble | None] = {}
        self.effort = 0  # cells looked at

    @staticmethod
    def suits(encoding: Encoding) -> bool:
        options = sum(stock.option_count for stock in encoding.stocks)
        return len(encoding.cells) <= _MOST_CELLS and options <= _MOST_OPTIONS

    def gap_size(self, item: int) -> int:
        return self._gap(item, self.start.free).bit_count()

    def after(self, view: View, option: int) -> View:
        stock = int(self.encoding.stock_of_option[option])
        live, used = view.live, (*view.used, stock)
        for item in members(self._cells_of[option]):
            live &= ~self.covering[item]
        if used.count(stock) == self.stocks[stock].most:
            live &= ~self.places[stock]
        return View(view.free ^ self._cells_of[option], live, tuple(sorted(used)))

    def needs(self, view: View, most_ways: int) -> list[Need]:
        """The needs that have at most so many ways to be met, those with the fewest first."""
        pieces = [
            Need(self.places[index] & view.live, stock=index)
            for index, stock in enumerate(self.stocks)
            if stock.least > view.used.count(index)
        ]
        items = members(view.free & self.needed)
        cells = [Need(self.covering[item] & view.live, item=item) for item in items]
        needs = [need for need in pieces + cells if need.ways.bit_count() <= most_ways]
        return sorted(needs, key=lambda need: need.ways.bit_count())

    def trouble(self, view: View) -> Trouble | None:
        key = view.free, view.used
        if key not in self._troubles:
            self.effort += view.free.bit_count()
            self._troubles[key] = self._trouble(*view)
        return self._troubles[key]

    def trouble_after(self, view: View, option: int) -> Trouble | None:
        return self.trouble(self.after(view, option))

    def _trouble(self, free: int, live: int, used: tuple[int, ...]) -> Trouble | None:
        """The trouble that a player would see first, if there is any."""
        bare = [item for item in members(free & self.needed) if not self.covering[item] & live]
        if bare:
            size, item = min((self._gap(item, free).bit_count(), item) for item in bare)
            return Trouble("cell", item, size)
        if gap := self._hopeless_gap(free, used):
            return Trouble("gap", next(members(gap)), gap.bit_count())
        for index, stock in enumerate(self.stocks):
            if stock.least > used.count(index) and not self.places[index] & live:
                return Trouble("piece", index)
        return None

    def _hopeless_gap(self, free: int, used: tuple[int, ...]) -> int:
        """The cells of the smallest sealed-off gap whose size no pieces add up to, or 0."""
        gaps, rest = [], free
        while rest:
            gaps.append(self._gap(next(members(rest)), free))
            rest ^= gaps[-1]
        if len(gaps) < 2 or not self._are_joined:
            return 0
        sums = 1  # a bit for each number of cells that some of the pieces have
        for index, stock in enumerate(self.stocks):
            for _ in range(min(stock.most - used.count(index), free.bit_count() // stock.sizes[0])):
                sums = reduce(or_, (sums << size for size in stock.sizes), sums)
        for gap in sorted(gaps, key=int.bit_count):
            that_fit = sums & (2 << gap.bit_count()) - 1
            if not that_fit >> (gap & self.needed).bit_count():
                return gap
        return 0

    def _gap(self, item: int, free: int) -> int:
        gap = edge = 1 << item
        while edge:
            reached = 0
            for member in members(edge):
                reached |= self._beside[member]
            edge = reached & free & ~gap
            gap |= edge
        return gap
