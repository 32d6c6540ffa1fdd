"""Reasoning about a Hooks puzzle with the SAT solver, and why one has no solution."""

from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.kernels.sat.formula import FALSE
from snugfit.pencil import FILLED
from snugfit.pencil.hooks.clues import Clue, RegionsClue, name_of
from snugfit.pencil.hooks.measures import printed_cells, readings_of
from snugfit.pencil.hooks.model import Hooks
from snugfit.pencil.hooks.solve import HooksEncoding, obstacle
from snugfit.pencil.hooks.words import clue_phrase
from snugfit.pencil.rules.rule import Premise
from snugfit.pencil.tutor.reasoner import Reasoner
from snugfit.text.wording import listed


class HooksReasoner(Reasoner[int]):
    """The premises are the clues. They cost little, so they are there even if not asked for."""

    def _encode(self, search: Search, with_premises: bool) -> None:
        encoding = HooksEncoding(self.puzzle, search)
        self.formula, self._digit = encoding.formula, encoding.grid.digit
        clues = encoding.add_as_premises(self.puzzle.clues)
        self.premises = {literal: self._premise(clue) for literal, clue in clues.items()}
        if obstacle(self.puzzle):
            self.formula.add([FALSE])

    def _premise(self, clue: Clue) -> Premise:
        # Regions cover the grid, so there is nowhere in particular to look.
        readings = [] if isinstance(clue, RegionsClue) else readings_of(clue, self.puzzle.size)
        cells = [cell for reading in readings for cell in reading.cells]
        return Premise(name_of(clue), clue_phrase(clue), cells)

    def _new_literal(self, cell: Square, mark: int) -> int:
        return -self._digit[cell][0] if mark == FILLED else self._digit[cell][mark]

    def _words(self, mark: int) -> str:
        return "filled" if mark == FILLED else str(mark or "empty")

    def _is_final(self, mark: int) -> bool:
        return mark != FILLED

    def _possible_hints(self) -> list[tuple[Square, int]]:
        """A cell whose content is printed in the puzzle would make a useless hint."""
        printed = printed_cells(self.puzzle)
        cells = [cell for cell in self._digit if cell not in printed]
        return [(cell, digit) for digit in range(self.puzzle.size, -1, -1) for cell in cells]


def reason(puzzle: Hooks, search: Search) -> str | None:
    if found := obstacle(puzzle):
        return found
    clues = HooksReasoner.conflicting_premises(puzzle, search)
    if clues is None:
        return None
    if not clues:
        return "the rules cannot be met on this grid, whatever the clues"
    what = "this clue cannot hold" if len(clues) == 1 else "these clues cannot all hold"
    given = " with the given CORNERS" if puzzle.corners else ""
    return f"{what}{given}: {listed(clues, most=40)}"
