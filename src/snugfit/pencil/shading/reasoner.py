"""Reasoning about a shading puzzle with the SAT solver, and why one has no solution."""

from snugfit.core.search import Search
from snugfit.geometry.cells import Square, squares
from snugfit.pencil import SHADED, UNSHADED
from snugfit.pencil.shading.genre import RuledBoard
from snugfit.pencil.shading.model import ShadingPuzzle
from snugfit.pencil.tutor.reasoner import Reasoner
from snugfit.text.wording import listed


class ShadingReasoner(Reasoner[str]):
    def _encode(self, search: Search, with_premises: bool) -> None:
        board = RuledBoard(self.puzzle)
        self._grid, self._clauses = board.grid, board.clauses(search, with_premises)
        self.formula, self.premises = self._clauses.formula, self._clauses.premises

    def _new_literal(self, cell: Square, mark: str) -> int:
        shaded = self._clauses.shaded[self._grid.cell(cell)]
        return -shaded if mark == UNSHADED else shaded

    def _words(self, mark: str) -> str:
        return mark

    def _possible_hints(self) -> list[tuple[Square, str]]:
        cells = list(filter(self.puzzle.has_cell, squares(self.puzzle.width, self.puzzle.height)))
        return [(cell, mark) for mark in (SHADED, UNSHADED) for cell in cells]


def reason(puzzle: ShadingPuzzle, search: Search) -> str | None:
    clues = ShadingReasoner.conflicting_premises(puzzle, search)
    if clues is None:
        return None
    if not clues:
        return "the pieces do not fit on this grid, whatever the clues"
    return f"no shading suits {listed(clues, most=40)}"
