"""A grid with clues in some cells, perhaps counts for its lines, and a bank of pieces."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import ClassVar, NamedTuple, Self

from snugfit.core.errors import InputError, quoted
from snugfit.core.grouping import grouped
from snugfit.geometry.cells import Square
from snugfit.kinds.document import initialise
from snugfit.pencil.clues.bank_words import Bank, bank_of, read_bank
from snugfit.pencil.shading.model import ShadingPuzzle
from snugfit.text.values import LARGEST, integer, require_at_most, sequence
from snugfit.text.wording import listed, place

BLANK = "."
_MOST_PLACEMENTS = 1_000_000
Tallies = tuple[int | None, ...]


class Sign(NamedTuple):
    """One kind of clue in a cell."""

    symbols: str  # the words that stand for it, of which the first is the one written
    number: int  # in puzz.link's formats
    meaning: str
    # Each word is a way for it to hold: the cell, and those above, right, below and left of it.
    patterns: str

    @property
    def symbol(self) -> str:
        return self.symbols.split()[0]


@dataclass(frozen=True, init=False, repr=False)
class CluePuzzle(ShadingPuzzle):
    signs: ClassVar[tuple[Sign, ...]]  # the most telling first
    has_counts: ClassVar[bool] = False
    bank_noun: ClassVar[str] = "bank"
    usual_banks: ClassVar[Mapping[str, str]]  # in words, by puzz.link's letter

    clues: tuple[tuple[str, ...], ...]
    bank: Bank
    columns: Tallies
    rows: Tallies
    title: str = field(compare=False)
    marks: Mapping[Square, str] = field(compare=False)

    def __init__(
        self,
        clues: Iterable[Iterable[str]],
        bank: str | Iterable[int] | Bank,
        columns: Iterable[int | None] | None = None,
        rows: Iterable[int | None] | None = None,
        title: str = "",
        marks: Mapping[Square, str] | None = None,
    ) -> None:
        grid = [
            list(row) if isinstance(row, str) else sequence(row, "a row")
            for row in sequence(clues, "the clues")
        ]
        if not grid or not grid[0] or any(len(row) != len(grid[0]) for row in grid):
            raise InputError("the clues must be rows of equal length")
        require_at_most(len(grid) * len(grid[0]), self.most_cells, "cells")
        initialise(self, clues=self._in_usual_symbols(grid), bank=_as_bank(bank))
        poses = 8 * len(set(self.bank))
        require_at_most(poses * self.width * self.height, _MOST_PLACEMENTS, "placements")
        initialise(self, columns=self._counts(columns, "column", self.width, self.height))
        initialise(self, rows=self._counts(rows, "row", self.height, self.width))
        self._take_title_and_marks(title, marks)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.width}x{self.height}: {len(self.bank)} pieces>"

    @property
    def width(self) -> int:
        return len(self.clues[0])

    @property
    def height(self) -> int:
        return len(self.clues)

    @cached_property
    def signs_by_cell(self) -> dict[Square, Sign]:
        signs = {sign.symbol: sign for sign in self.signs}
        cells = (((x, y), each) for y, row in enumerate(self.clues) for x, each in enumerate(row))
        return {cell: signs[symbol] for cell, symbol in cells if symbol != BLANK}

    def with_signs(self, signs: Mapping[Square, Sign]) -> Self:
        """The puzzle with just these clues in its cells."""
        clues = [[BLANK] * self.width for _ in range(self.height)]
        for (x, y), sign in signs.items():
            clues[y][x] = sign.symbol
        return type(self)(clues, self.bank, self.columns, self.rows)

    def _in_usual_symbols(self, grid: list[list[str]]) -> tuple[tuple[str, ...], ...]:
        usual = {word: sign.symbol for sign in self.signs for word in sign.symbols.split()}
        usual[BLANK] = BLANK
        for y, row in enumerate(grid):
            for x, word in enumerate(row):
                if str(word).lower() not in usual:
                    known = listed([BLANK, *(sign.symbol for sign in self.signs)], most=20)
                    raise InputError(f"{quoted(word)} at {place((x, y))} is none of {known}")
        return tuple(tuple(usual[word.lower()] for word in row) for row in grid)

    def _counts(
        self, given: Iterable[int | None] | None, noun: str, lines: int, most: int
    ) -> Tallies:
        counts = [None] * lines if given is None else sequence(given, f"the {noun}s' counts", lines)
        if not self.has_counts and any(count is not None for count in counts):
            raise InputError(f"a {self.label} has no counts")
        return tuple(
            None if count is None else integer(count, f"{noun} {number}'s count", 0, most)
            for number, count in enumerate(counts, 1)
        )


def _as_bank(bank: object) -> Bank:
    if isinstance(bank, str):
        return read_bank(bank)
    pieces = sequence(bank, "the pieces")
    if all(isinstance(piece, tuple) for piece in pieces):
        return bank_of(tuple(dict.fromkeys(map(_as_square, piece))) for piece in pieces)
    # Lengths are read apart from names, or the 2 of [2, "L3"] would count copies.
    sorts = grouped((words.isdecimal(), words) for words in map(_as_words, pieces))
    return bank_of(shape for words in sorts.values() for shape in read_bank(", ".join(words)))


def _as_square(cell: object) -> Square:
    x, y = (integer(n, "a coordinate", -LARGEST) for n in sequence(cell, "a piece's cell", 2))
    return x, y


def _as_words(piece: object) -> str:
    if not isinstance(piece, str | Integral):
        cause = "a piece must be a length, a name or a drawing such as 'xx./.xx'"
        raise InputError(f"{cause}, not {quoted(piece)}")
    return str(piece)
