"""What a setter or a stuck solver wants to know about a LITS board."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress

from snugfit.core.errors import Stopped
from snugfit.core.puzzle import EXHAUSTED
from snugfit.core.results import Cells, Hint, Violation
from snugfit.core.search import Search
from snugfit.core.styled import listed, place
from snugfit.engines.sat.deduction import Deduction, Statement
from snugfit.engines.sat.formula import FALSE
from snugfit.geometry.cells import Square, squares
from snugfit.kinds.lits.encode import Encoding
from snugfit.kinds.lits.marks import SHADED, UNSHADED
from snugfit.kinds.lits.model import LETTERS, Lits
from snugfit.kinds.lits.placements import Board


def reason(puzzle: Lits, search: Search) -> str:
    board = Board(puzzle)
    for label, placements in zip(board.labels, board.placements(), strict=True):
        if not placements:
            return f"{_name(puzzle, label)} holds no tetromino"
    with suppress(Stopped):
        regions = _Reasoner(puzzle, search).deduction.contradiction()
        if regions is not None:
            if not regions:
                return "the holes cut the board into parts that no shading can join"
            return f"no shading suits {listed(regions, most=40)}"
    return EXHAUSTED


def agreed_cells(
    puzzle: Lits, first: Sequence[str], second: Sequence[str], search: Search
) -> Cells | None:
    with suppress(Stopped):
        reasoner = _Reasoner(puzzle, search, premises=False)
        alike = [(x, y) for x, y in reasoner.cells if first[y][x] == second[y][x]]
        agreed = reasoner.deduction.agreed(
            [reasoner.statement((x, y), first[y][x]) for x, y in alike]
        )
        return None if agreed is None else tuple(statement.cell for statement in agreed)
    return None


def wrong_marks(puzzle: Lits, marks: Mapping[Square, str], search: Search) -> list[Violation]:
    reasoner = _Reasoner(puzzle, search)
    return reasoner.deduction.wrong_marks([reasoner.statement(*mark) for mark in marks.items()])


def hint(puzzle: Lits, marks: Mapping[Square, str], search: Search) -> Hint:
    reasoner = _Reasoner(puzzle, search)
    possible = [reasoner.statement(c, mark) for mark in (SHADED, UNSHADED) for c in reasoner.cells]
    return reasoner.deduction.hint([reasoner.statement(*mark) for mark in marks.items()], possible)


class _Reasoner:
    def __init__(self, puzzle: Lits, search: Search, premises: bool = True) -> None:
        board = Board(puzzle)
        self.cells = [
            cell for cell in squares(puzzle.width, puzzle.height) if puzzle._label_at(cell)
        ]
        self._encoding = encoding = Encoding(board, board.placements(), search, premises)
        names = (_name(puzzle, label) for label in board.labels)
        self.deduction = Deduction(
            encoding.formula, dict(zip(encoding.premises, names, strict=False))
        )

    def statement(self, cell: Square, mark: str) -> Statement:
        """Each has a literal of its own, so that a failure can be traced back to it."""
        encoding, number = self._encoding, self._encoding.board.number(cell)
        conditions = [-encoding.shaded[number] if mark == UNSHADED else encoding.shaded[number]]
        if mark in LETTERS:
            region = encoding.board.region_of[number]
            conditions.append(
                encoding.letters[region][LETTERS.index(mark)] if region >= 0 else FALSE
            )
        value = {SHADED: "shaded", UNSHADED: "unshaded"}.get(mark, mark)
        words = f"part of {'a' if mark == 'T' else 'an'} {mark}" if mark in LETTERS else value
        return Statement(cell, value, words, encoding.formula.all_of(conditions))


def _name(puzzle: Lits, label: str) -> str:
    return f"region {label} (at {place(puzzle._cells_by_region[label][0])})"
