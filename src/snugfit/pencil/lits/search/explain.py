"""What a setter or a stuck solver wants to know about a LITS board."""

from __future__ import annotations

from contextlib import suppress

from snugfit.core.errors import Stopped
from snugfit.core.search import Search
from snugfit.geometry.cells import Square, squares
from snugfit.kernels.sat.formula import FALSE
from snugfit.pencil.advice import Adviser
from snugfit.pencil.deduction import Deduction, Statement
from snugfit.pencil.lits.formats.solution_text import read_marks
from snugfit.pencil.lits.model import LETTERS, SHADED, UNSHADED, Lits, LitsSolution
from snugfit.pencil.lits.search.board import Board
from snugfit.pencil.lits.search.encode import Encoding
from snugfit.pencil.lits.search.seams import seam_between_boards
from snugfit.pencil.lits.tutor.grade import grade
from snugfit.pencil.lits.tutor.tutor import tutor_for
from snugfit.pencil.reasoner import Reasoner
from snugfit.text.wording import listed, short_place


class _LitsReasoner(Reasoner[str]):
    """Its premises are the regions."""

    def __init__(self, puzzle: Lits, search: Search, traced: bool) -> None:
        board = Board(puzzle, search)
        self._cells = _cells(puzzle)
        self._encoding = encoding = Encoding(board, board.tetrominoes(), search, premises=traced)
        names = (puzzle.region_name(label) for label in board.labels)
        premises = dict(zip(encoding.premises, names, strict=False))
        cells = dict(zip(encoding.premises, puzzle.cells_by_region.values(), strict=False))
        phrases = {premise: f"the region at {short_place(cells[premise][0])}" for premise in cells}
        self.deduction = Deduction(encoding.formula, premises, phrases, cells)

    def statement(self, cell: Square, mark: str) -> Statement:
        """Each has a literal of its own, so that a failure can be traced back to it."""
        encoding = self._encoding
        number = encoding.board.number(cell)
        shaded, region = encoding.shaded[number], encoding.board.region_of[number]
        if mark == UNSHADED:
            return Statement(cell, mark, mark, encoding.formula.all_of([-shaded]))
        if mark == SHADED:
            return Statement(cell, mark, mark, encoding.formula.all_of([shaded]))
        has_letter = encoding.letters[region][LETTERS.index(mark)] if region >= 0 else FALSE
        words = f"part of {'a' if mark == 'T' else 'an'} {mark}"
        return Statement(cell, mark, words, encoding.formula.all_of([shaded, has_letter]))

    def possible_hints(self) -> list[tuple[Square, str]]:
        return [(cell, mark) for mark in (SHADED, UNSHADED) for cell in self._cells]


def _cells(puzzle: Lits) -> list[Square]:
    return [cell for cell in squares(puzzle.width, puzzle.height) if puzzle.label_at(cell)]


def _true_marks(solution: LitsSolution) -> dict[Square, list[str]]:
    letters = {(x, y): solution.grid[y][x] for x, y in _cells(solution.puzzle)}
    return {
        cell: [SHADED, mark] if mark in LETTERS else [UNSHADED] for cell, mark in letters.items()
    }


ADVISER = Adviser(
    _LitsReasoner,
    read_marks,
    _true_marks,
    tutor_for,
    grade,
    "? is undecided, . or a region's label is unshaded, and # or x is shaded",
    saved_marks=lambda puzzle: puzzle.marks,
)


def reason(puzzle: Lits, search: Search) -> str | None:
    with suppress(Stopped):
        board = Board(puzzle, search)
        for label, tetrominoes in zip(board.labels, board.tetrominoes(), strict=True):
            if not tetrominoes:
                return f"{puzzle.region_name(label)} holds no tetromino"
    regions = ADVISER.contradiction(puzzle, search)
    if regions is None:
        return None
    if not regions:
        return "the holes cut the board into parts that no shading can join"
    cause = f"no shading suits {listed(regions, most=40)}"
    if seam := seam_between_boards(puzzle, search):
        cause += f"; it seems to be two boards that meet {seam}, so give each a file"
    return cause
