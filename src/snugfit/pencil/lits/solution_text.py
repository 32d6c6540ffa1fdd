"""A shaded LITS board as text: writing solutions, and reading them or half-finished work."""

from functools import cache

from snugfit.core.errors import InputError, quoted
from snugfit.core.results import Marked, Marks
from snugfit.geometry.cells import Square, squares
from snugfit.pencil import SHADED, UNSHADED, links
from snugfit.pencil.grids import (
    SIGNS_OF_FILLED,
    SIGNS_OF_UNDECIDED,
    GridRow,
    find_grids,
    half_finished,
    marks_in,
)
from snugfit.pencil.lits.check import letter_of
from snugfit.pencil.lits.formats import GENRE, border_map
from snugfit.pencil.lits.model import HOLE, LETTERS, Lits, LitsSolution
from snugfit.text.source import Source
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.styled import Row, Span

_SYMBOLS = {SHADED: "#", UNSHADED: "."}
_MEANINGS = {
    **{letter: letter.upper() for letter in "LITSlits"},
    **dict.fromkeys(SIGNS_OF_FILLED, SHADED),
    **dict.fromkeys(".-+@", UNSHADED),
}


def rows(solution: LitsSolution, marked: Marked) -> list[Row]:
    pairs = zip(solution.grid, solution.puzzle.regions, strict=True)
    return [
        [
            _span(HOLE if letter == "." and not label else letter, (x, y) in marked)
            for x, (letter, label) in enumerate(zip(letters, labels, strict=True))
        ]
        for y, (letters, labels) in enumerate(pairs)
    ]


@cache
def _span(mark: str, is_starred: bool) -> Span:
    colour = LETTERS.index(mark) if mark in LETTERS else None
    return Span(mark + ("*" if is_starred else " "), colour)


def rows_showing(puzzle: Lits, marks: Marks) -> list[Row]:
    size = puzzle.width, puzzle.height
    spans = {cell: Span(f"{HOLE} ") for cell in squares(*size) if not puzzle.label_at(cell)}
    for cell, mark in marks.items():
        spans.setdefault(cell, _span(_SYMBOLS.get(mark, mark), False))
    return half_finished(size, spans)


def read_marks(puzzle: Lits, source: Source) -> dict[Square, str]:
    """The decided cells of a half-finished grid: each a letter, SHADED or UNSHADED."""
    refuse_error_cells(source, hash_is_cell=True)
    if links.is_pzprv3(source):
        return _saved_marks(puzzle, source)
    first, *others = _grids(puzzle, source)
    if others:
        raise source.error(f"the board has only {puzzle.height} rows", others[0][0].line)
    return _marks(puzzle, first)


def read_solutions(puzzle: Lits, source: Source) -> list[LitsSolution]:
    refuse_error_cells(source, hash_is_cell=True)
    return [_solution(puzzle, grid) for grid in _grids(puzzle, source)]


def _saved_marks(puzzle: Lits, source: Source) -> dict[Square, str]:
    board, *others = links.read_pzprv3_boards(source, GENRE)
    if others:
        cause = f"it holds {len(others) + 1} boards, so it is not clear whose marks count"
        raise source.error(cause)
    if board != border_map(puzzle)._replace(marks=board.marks):
        raise source.error("its marks are on another board")
    return dict(board.marks)


def _solution(puzzle: Lits, grid: list[GridRow]) -> LitsSolution:
    """Cells that are merely shaded get the letter of the shape that they make, if there is one."""
    marks = _marks(puzzle, grid)
    for x, y in squares(puzzle.width, puzzle.height):
        if (x, y) not in marks:
            cause = "this grid is not finished: check it with --partial"
            raise InputError(cause, line=grid[y].line)
    for cells in puzzle.cells_by_region.values():
        letter = letter_of([cell for cell in cells if marks[cell] != UNSHADED])
        marks |= {cell: letter or SHADED for cell in cells if marks[cell] == SHADED}
    symbols = {cell: _SYMBOLS.get(mark, mark) for cell, mark in marks.items()}
    lines = ("".join(symbols[x, y] for x in range(puzzle.width)) for y in range(puzzle.height))
    return LitsSolution(puzzle, tuple(lines))


def _grids(puzzle: Lits, source: Source) -> list[list[GridRow]]:
    known = {*SIGNS_OF_UNDECIDED, *_MEANINGS, *puzzle.cells_by_region}
    return find_grids(source, (puzzle.width, puzzle.height), known.__contains__)


def _marks(puzzle: Lits, grid: list[GridRow]) -> dict[Square, str]:
    uses_dots = any("." in row.cells for row in grid)

    def meaning(cell: Square, word: str) -> str | None:
        """A cell that shows its own label is unshaded, unless the grid uses dots for that."""
        label = puzzle.label_at(cell)
        is_mark = word in _MEANINGS or word in tuple(SIGNS_OF_UNDECIDED)
        if word == label and not (uses_dots and is_mark):
            return UNSHADED
        if not is_mark:
            cause = f"column {cell[0] + 1} shows {quoted(word)}, but lies in region {label or HOLE}"
            raise InputError(cause)
        return _MEANINGS.get(word)

    return marks_in(grid, meaning)
