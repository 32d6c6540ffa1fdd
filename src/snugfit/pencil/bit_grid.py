"""Sets of cells as the bits of an integer, so that one operation acts on a whole board."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from snugfit.geometry.cells import Square, squares
from snugfit.text.wording import listed, short_place


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def each_bit(bits: int) -> Iterator[int]:
    """Each member as a set of its own."""
    while bits:
        yield (lowest := bits & -bits)
        bits ^= lowest


def bits_of(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def lowest(bits: int) -> int:
    return next(members(bits))


class BitGrid:
    """The numbers of a grid's cells and unknowns, and the geometry of sets of cells."""

    def __init__(self, width: int, height: int, labels: int = 1, hidden: int = 0) -> None:
        self.width, self.height = width, height
        self.cells = range(width * height)
        self.labels = range(1, labels + 1)
        self.unknowns = range(width * height + hidden)
        self.hidden = self.unknowns[width * height :]
        self.everywhere = (1 << len(self.cells)) - 1
        self._first_column = bits_of(self.cells[::width])
        self._last_column = self._first_column << width - 1
        self._staying: dict[int, int] = {}  # the cells that a move sideways keeps on the grid

    @cached_property
    def blocks(self) -> list[list[int]]:
        """The cells of each 2x2 block."""
        return [
            [self.cell((left + x, top + y)) for x, y in squares(2, 2)]
            for left, top in squares(self.width - 1, self.height - 1)
        ]

    def cell(self, square: Square) -> int:
        return square[1] * self.width + square[0]

    def square(self, cell: int) -> Square:
        return cell % self.width, cell // self.width

    def bits(self, cells: Iterable[Square]) -> int:
        return bits_of(map(self.cell, cells))

    def squares(self, cells: int) -> tuple[Square, ...]:
        return tuple(map(self.square, members(cells)))

    def row(self, y: int) -> int:
        return (1 << self.width) - 1 << y * self.width

    def column(self, x: int) -> int:
        return self._first_column << x

    def moved(self, cells: int, right: int, down: int) -> int:
        """Move some cells. Those that leave the grid are lost."""
        if right not in self._staying:
            columns = (x for x in range(self.width) if 0 <= x + right < self.width)
            self._staying[right] = sum(map(self.column, columns))
        cells &= self._staying[right]
        shift = down * self.width + right
        return cells << shift & self.everywhere if shift > 0 else cells >> -shift

    def around(self, cells: int) -> int:
        """These cells and their neighbours."""
        sideways = (cells & ~self._first_column) >> 1 | (cells & ~self._last_column) << 1
        return (cells | sideways | cells >> self.width | cells << self.width) & self.everywhere

    def reached(self, start: int, through: int) -> int:
        while (further := self.around(start) & through) != start:
            start = further
        return start

    def patches(self, cells: int) -> Iterator[int]:
        while cells:
            yield (patch := self.reached(cells & -cells, cells))
            cells ^= patch

    def name(self, cell: int) -> str:
        return short_place(self.square(cell))

    def names(self, cells: int) -> str:
        return listed(map(self.name, members(cells)), len(self.cells))
