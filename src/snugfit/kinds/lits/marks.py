"""Reading what people write on a LITS board: whole solutions, or half-finished work."""

from __future__ import annotations

from typing import TYPE_CHECKING

from snugfit.core.errors import quoted
from snugfit.core.grids import GridRow, find_grids
from snugfit.core.source import Source
from snugfit.geometry.cells import Square
from snugfit.kinds.lits.check import letter_of

if TYPE_CHECKING:
    from snugfit.kinds.lits.model import Lits

SHADED, UNSHADED, UNDECIDED = "#", ".", "?"
_MEANINGS = {
    **{letter: letter.upper() for letter in "LITSlits"},
    **dict.fromkeys("#xX", SHADED),
    **dict.fromkeys(".-+@", UNSHADED),
    UNDECIDED: UNDECIDED,
}


def read_partial(puzzle: Lits, source: Source) -> dict[Square, str]:
    """The decided cells: each a letter, SHADED or UNSHADED."""
    first, *others = _grids(puzzle, source)
    if others:
        raise source.error(f"the board has only {puzzle.height} rows", others[0][0].line)
    return {cell: mark for cell, mark in _marks(puzzle, source, first).items() if mark != UNDECIDED}


def read_solutions(puzzle: Lits, source: Source) -> list[tuple[str, ...]]:
    solutions = []
    for rows in _grids(puzzle, source):
        marks = _marks(puzzle, source, rows)
        for (_, y), mark in marks.items():
            if mark == UNDECIDED:
                raise source.error(
                    "this grid is not finished: check it with --partial", rows[y].line
                )
        for cells in puzzle._cells_by_region.values():
            letter = letter_of([cell for cell in cells if marks[cell] != UNSHADED])
            marks |= {cell: letter or SHADED for cell in cells if marks[cell] == SHADED}
        width, height = range(puzzle.width), range(puzzle.height)
        solutions.append(tuple("".join(marks[x, y] for x in width) for y in height))
    return solutions


def _grids(puzzle: Lits, source: Source) -> list[list[GridRow]]:
    known = _MEANINGS.keys() | puzzle._cells_by_region.keys()
    return find_grids(source, (puzzle.width, puzzle.height), known.__contains__)


def _marks(puzzle: Lits, source: Source, rows: list[GridRow]) -> dict[Square, str]:
    """A cell that shows its own label is unshaded, unless the grid uses dots for that."""
    uses_dots = any(UNSHADED in row.cells for row in rows)
    marks = {}
    for y, (line, words) in enumerate(rows):
        for x, (word, label) in enumerate(zip(words, puzzle.regions[y], strict=True)):
            if word == label and not (uses_dots and word in _MEANINGS):
                marks[x, y] = UNSHADED
            elif word in _MEANINGS:
                marks[x, y] = _MEANINGS[word]
            else:
                cause = f"column {x + 1} shows {quoted(word)}, but lies in region {label or '@'}"
                raise source.error(cause, line)
    return marks
