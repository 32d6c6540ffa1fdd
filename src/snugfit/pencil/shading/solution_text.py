"""A shaded board as text: writing solutions, and reading them or half-finished work."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from snugfit.core.errors import InputError
from snugfit.core.results import Marked, Marks
from snugfit.geometry.cells import Square, squares
from snugfit.pencil import SHADED, UNSHADED
from snugfit.pencil.formats.grids import (
    SIGNS_OF_FILLED,
    SIGNS_OF_UNDECIDED,
    GridRow,
    find_grids,
    half_finished,
    marks_in,
)
from snugfit.pencil.formats.pzprv3 import is_pzprv3
from snugfit.pencil.shading.formats import Formats
from snugfit.pencil.shading.model import Shading, ShadingPuzzle
from snugfit.text.source import Source
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.styled import Row, Span

SYMBOLS = {SHADED: "#", UNSHADED: "."}
MEANINGS = dict.fromkeys(SIGNS_OF_FILLED, SHADED) | dict.fromkeys(".-+@~", UNSHADED)
_NO_CELL = "@"


@dataclass(frozen=True)
class ShadingText:
    formats: Formats
    meanings: ClassVar[Mapping[str, str]] = MEANINGS

    def rows(self, solution: Shading, marked: Marked) -> list[Row]:
        puzzle = solution.puzzle
        spans = {symbol: self._span(puzzle, symbol) for symbol in f"{puzzle.letters}#."}

        def span(cell: Square, symbol: str) -> Span:
            own = spans[symbol] if symbol != "." or puzzle.has_cell(cell) else Span(f"{_NO_CELL} ")
            return own._replace(text=f"{own.text[0]}*") if cell in marked else own

        rows = enumerate(solution.grid)
        return [[span((x, y), symbol) for x, symbol in enumerate(row)] for y, row in rows]

    def rows_showing(self, puzzle: ShadingPuzzle, marks: Marks) -> list[Row]:
        size = puzzle.width, puzzle.height
        spans = {cell: self._span(puzzle, SYMBOLS.get(m) or m) for cell, m in marks.items()}
        holes = (cell for cell in squares(*size) if not puzzle.has_cell(cell))
        return half_finished(size, spans | dict.fromkeys(holes, Span(f"{_NO_CELL} ")))

    def read_marks(self, puzzle: ShadingPuzzle, source: Source | None) -> dict[Square, str]:
        """The decided cells of a half-finished grid or, given none, the puzzle's saved marks."""
        if source is None:
            return dict(puzzle.marks)
        if is_pzprv3(source):
            return dict(self.formats.saved_marks(puzzle, source))
        first, *others = self._grids(puzzle, source)
        if others:
            raise source.error(f"the board has only {puzzle.height} rows", others[0][0].line)
        return self._marks(puzzle, first)

    def read_solutions(self, puzzle: ShadingPuzzle, source: Source) -> list[Shading]:
        solutions, columns = [], range(puzzle.width)
        for grid in self._grids(puzzle, source):
            marks = self._marks(puzzle, grid)
            for x, y in squares(puzzle.width, puzzle.height):
                if (x, y) not in marks:
                    cause = "this grid is not finished: check it with --partial"
                    raise InputError(cause, line=grid[y].line)
            symbols = {cell: SYMBOLS.get(m, m) for cell, m in self._lettered(puzzle, marks).items()}
            rows = ("".join(symbols[x, y] for x in columns) for y in range(puzzle.height))
            solutions.append(Shading(puzzle, tuple(rows)))
        return solutions

    def _words(self, puzzle: Any) -> set[str]:
        """All that may stand in a cell."""
        return {*SIGNS_OF_UNDECIDED, *self.meanings}

    def _marks(self, puzzle: Any, grid: list[GridRow]) -> dict[Square, str]:
        return marks_in(grid, lambda _, word: self.meanings.get(word))

    def _lettered(self, puzzle: Any, marks: dict[Square, str]) -> dict[Square, str]:
        """The marks of a finished grid, with any letters that a solution has."""
        return marks

    def _grids(self, puzzle: ShadingPuzzle, source: Source) -> list[list[GridRow]]:
        refuse_error_cells(source, hash_is_cell=True)
        return find_grids(source, (puzzle.width, puzzle.height), self._words(puzzle).__contains__)

    def _span(self, puzzle: ShadingPuzzle, symbol: str) -> Span:
        return Span(
            f"{symbol} ", puzzle.letters.index(symbol) if symbol in puzzle.letters else None
        )
