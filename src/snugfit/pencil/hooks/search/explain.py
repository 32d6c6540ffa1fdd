"""What a setter or a stuck solver wants to know about a Hooks puzzle."""

from __future__ import annotations

from snugfit.core.search import Search
from snugfit.geometry.cells import Square, squares
from snugfit.kernels.sat.formula import FALSE
from snugfit.pencil.advice import Adviser
from snugfit.pencil.deduction import Deduction, Statement
from snugfit.pencil.hooks.clues import Clue, RegionsClue, name_of
from snugfit.pencil.hooks.formats.solution_text import FILLED, read_marks
from snugfit.pencil.hooks.model import Hooks, HooksSolution
from snugfit.pencil.hooks.search.readings import readings_of
from snugfit.pencil.hooks.search.solve import Encoding, obstacle
from snugfit.pencil.hooks.tutor.givens import printed_cells
from snugfit.pencil.hooks.tutor.phrases import clue_phrase
from snugfit.pencil.hooks.tutor.rulebook import grade
from snugfit.pencil.hooks.tutor.steps import HooksTutor
from snugfit.pencil.reasoner import Reasoner
from snugfit.text.wording import listed


class _HooksReasoner(Reasoner[int]):
    """Its premises are the clues. They cost little, so they are there whether traced or not."""

    def __init__(self, puzzle: Hooks, search: Search, traced: bool) -> None:
        encoding = Encoding(puzzle, search)
        self._puzzle, self._grid = puzzle, encoding.grid
        premises = dict(zip(encoding.formula.several(len(puzzle.clues)), puzzle.clues, strict=True))
        for premise, clue in premises.items():
            encoding.add(clue, premise)
        if obstacle(puzzle):
            encoding.formula.add([FALSE])
        names = {premise: name_of(clue) for premise, clue in premises.items()}
        phrases = {premise: clue_phrase(clue) for premise, clue in premises.items()}
        cells = {
            premise: _cells_to_look_at(clue, puzzle.size) for premise, clue in premises.items()
        }
        self.deduction = Deduction(encoding.formula, names, phrases, cells)

    def statement(self, cell: Square, mark: int) -> Statement:
        digits = self._grid.digit[cell]
        if mark == FILLED:
            return Statement(cell, "filled", "filled", -digits[0])
        return Statement(cell, mark, str(mark or "empty"), digits[mark])

    def settles(self, mark: int) -> bool:
        return mark != FILLED

    def possible_hints(self) -> list[tuple[Square, int]]:
        """A cell whose content is printed in the puzzle would make a useless hint."""
        size, printed = self._puzzle.size, printed_cells(self._puzzle)
        cells = [cell for cell in self._grid.cells if cell not in printed]
        return [(cell, digit) for digit in range(size, -1, -1) for cell in cells]


def _cells_to_look_at(clue: Clue, size: int) -> list[Square]:
    """Regions cover the grid, so there is nothing to pick out."""
    readings = [] if isinstance(clue, RegionsClue) else readings_of(clue, size)
    return [cell for reading in readings for cell in reading.cells]


def _true_marks(solution: HooksSolution) -> dict[Square, list[int]]:
    size = solution.puzzle.size
    return {(x, y): [solution.digits[y][x]] for x, y in squares(size, size)}


ADVISER = Adviser(
    _HooksReasoner,
    read_marks,
    _true_marks,
    HooksTutor,
    grade,
    "? is undecided, . or 0 is empty, and # or x is filled",
    printed_cells,
)


def reason(puzzle: Hooks, search: Search) -> str | None:
    if found := obstacle(puzzle):
        return found
    clues = ADVISER.contradiction(puzzle, search)
    if clues is None:
        return None
    if not clues:
        return "the rules cannot be met on this grid, whatever the clues"
    what = "this clue cannot hold" if len(clues) == 1 else "these clues cannot all hold"
    given = " with the given CORNERS" if puzzle.corners else ""
    return f"{what}{given}: {listed(clues, most=40)}"
