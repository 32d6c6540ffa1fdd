"""A grid's cells as numbers, sets of them as bits, and the places where a hook can lie.

Here a hook goes by its *side*, that of the square which it is cut from.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from snugfit.geometry.cells import Square, squares
from snugfit.pencil.hooks.partitions import CORNERS


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def bits_of(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def lowest(bits: int) -> int:
    return next(members(bits))


class Place(NamedTuple):
    """Where a hook lies. Its square and the square inside it go by their top left cells."""

    number: int  # among the places for its side
    corner: str
    bend: int
    cells: int
    square: int
    inner: int


class Grid:
    """It also numbers the *unknowns*: the cells first, then each hook's place and its label."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.cells = range(size * size)
        self.sides = range(size, 0, -1)
        self.labels = range(1, size + 1)
        self.unknowns = range(size * size + 2 * size)
        self.of_hooks = self.unknowns[size * size :]
        self.everywhere = bits_of(self.cells)
        self.places = {side: self._places(side) for side in self.sides}
        self._first_column = bits_of(self.cells[::size])
        self._last_column = self._first_column << size - 1

    def cell(self, square: Square) -> int:
        return square[1] * self.size + square[0]

    def square(self, cell: int) -> Square:
        return cell % self.size, cell // self.size

    def place_of(self, side: int) -> int:
        return len(self.cells) + side - 1

    def label_of(self, side: int) -> int:
        return self.place_of(side) + self.size

    def side_of(self, unknown: int) -> int:
        return (unknown - len(self.cells)) % self.size + 1

    def around(self, cells: int) -> int:
        """These cells and their neighbours."""
        sideways = (cells & ~self._first_column) >> 1 | (cells & ~self._last_column) << 1
        return (cells | sideways | cells >> self.size | cells << self.size) & self.everywhere

    def reached(self, start: int, through: int) -> int:
        while (further := self.around(start) & through) != start:
            start = further
        return start

    def _places(self, side: int) -> list[Place]:
        size, places = self.size, list[Place]()
        row, column = bits_of(range(side)), bits_of(range(0, side * size, size))
        for square in map(self.cell, squares(size - side + 1, size - side + 1)):
            for corner in CORNERS if side > 1 else CORNERS[:1]:
                is_top, is_left = corner[0] == "T", corner[1] == "L"
                down, across = 0 if is_top else (side - 1) * size, 0 if is_left else side - 1
                cells = (row << down | column << across) << square
                inner = square + is_top * size + is_left
                bend = square + down + across
                places.append(Place(len(places), corner, bend, cells, square, inner))
        return places


@cache
def grid_of(size: int) -> Grid:
    return Grid(size)
