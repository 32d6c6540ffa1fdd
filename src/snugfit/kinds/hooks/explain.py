"""What a setter or a stuck solver wants to know about a Hooks puzzle."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from snugfit.core.errors import Stopped
from snugfit.core.puzzle import EXHAUSTED
from snugfit.core.results import Cells, Hint, Violation
from snugfit.core.search import Search
from snugfit.core.styled import listed
from snugfit.engines.sat.deduction import Deduction, Statement
from snugfit.engines.sat.formula import FALSE
from snugfit.geometry.cells import Square
from snugfit.kinds.hooks.clues import name_of
from snugfit.kinds.hooks.model import Hooks, HooksSolution
from snugfit.kinds.hooks.report import FILLED
from snugfit.kinds.hooks.solve import Encoding, obstacle


def reason(puzzle: Hooks, search: Search) -> str:
    if found := obstacle(puzzle):
        return found
    with suppress(Stopped):
        clues = _Reasoner(puzzle, search).deduction.contradiction()
        if clues == []:
            return "the rules cannot be met on this grid, whatever the clues"
        if clues:
            what = "this clue cannot hold" if len(clues) == 1 else "these clues cannot all hold"
            given = " with the given CORNERS" if puzzle.corners else ""
            return f"{what}{given}: {listed(clues, most=40)}"
    return EXHAUSTED


def agreed_cells(
    puzzle: Hooks, first: HooksSolution, second: HooksSolution, search: Search
) -> Cells | None:
    """The cells that show the same label, or are empty, in every solution."""
    with suppress(Stopped):
        reasoner = _Reasoner(puzzle, search)
        alike = [(x, y) for x, y in reasoner.cells if first.digits[y][x] == second.digits[y][x]]
        statements = [reasoner.statement((x, y), first.digits[y][x]) for x, y in alike]
        agreed = reasoner.deduction.agreed(statements)
        return None if agreed is None else tuple(statement.cell for statement in agreed)
    return None


def wrong_marks(puzzle: Hooks, marks: Mapping[Square, int], search: Search) -> list[Violation]:
    reasoner = _Reasoner(puzzle, search)
    return reasoner.deduction.wrong_marks([reasoner.statement(*mark) for mark in marks.items()])


def hint(puzzle: Hooks, marks: Mapping[Square, int], search: Search) -> Hint:
    reasoner = _Reasoner(puzzle, search)
    readings = (reading for clue in puzzle.clues for reading in clue.readings(puzzle.size))
    printed = {cells[0] for cells, _, _ in readings if len(cells) == 1}  # no news to anyone
    cells = [cell for cell in reasoner.cells if cell not in printed]
    possible = [reasoner.statement(c, d) for d in range(puzzle.size, -1, -1) for c in cells]
    return reasoner.deduction.hint([reasoner.statement(*mark) for mark in marks.items()], possible)


class _Reasoner:
    def __init__(self, puzzle: Hooks, search: Search) -> None:
        encoding = Encoding(puzzle, search)
        self._grid, self.cells = encoding.grid, encoding.grid.cells
        premises = dict(zip(encoding.formula.several(len(puzzle.clues)), puzzle.clues, strict=True))
        for premise, clue in premises.items():
            encoding.add(clue, premise)
        if obstacle(puzzle):
            encoding.formula.add([FALSE])
        self.deduction = Deduction(encoding.formula, {p: name_of(c) for p, c in premises.items()})

    def statement(self, cell: Square, mark: int) -> Statement:
        digits = self._grid.digit[cell]
        if mark == FILLED:
            return Statement(cell, "filled", "filled", -digits[0])
        return Statement(cell, mark, str(mark or "empty"), digits[mark])
