"""Making puzzles with clues: a random solution, true clues until the rules find it, then fewer."""

from collections.abc import Callable
from random import Random

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.kernels.sat.formula import OutOfBudget
from snugfit.kinds.asking import why_unsolvable
from snugfit.kinds.generation import Draft, Request, first_to_suit
from snugfit.pencil import Level
from snugfit.pencil.bit_grid import BitGrid, bits_of
from snugfit.pencil.clues.model import BLANK, CluePuzzle, Sign
from snugfit.pencil.clues.rules import ways_to_hold
from snugfit.pencil.grading import Grading
from snugfit.pencil.rules.rule import Shades
from snugfit.pencil.shading.deducing import OpenCells
from snugfit.pencil.shading.genre import RuledBoard
from snugfit.pencil.solving import is_unsatisfiable

_TRIES = 40
_CONFLICTS = 500  # for a solution with some cells chosen, or to prove that it is the only one
_HARD_SHARE = 0.15  # of the cells, that the medium rules should leave open


def generate(
    model: type[CluePuzzle], usual_bank: Callable[[int], str], request: Request, search: Search
) -> Draft:
    width, height = request.sides(3, 30)
    if request.like and request.pieces:
        raise InputError(f"a theme has its own {model.bank_noun}, so no pieces can be asked for")
    bank = request.pieces or usual_bank(width * height)
    theme = request.like or model([BLANK * width] * height, bank)
    solutions = _RandomSolutions(theme, request.random, search)

    def attempt() -> Draft | None:
        setter = _ClueSetter(theme, solutions.draw(), request, search)
        setter.give_enough(Level.EASY if request.difficulty == "easy" else Level.MEDIUM)
        if request.difficulty == "hard":
            setter.drop_until_hard()
        puzzle = setter.puzzle(setter.given)
        grading = Grading(OpenCells(puzzle, search))
        return Draft(puzzle, grading.grade, len(grading.beyond_easy) / (width * height))

    instead = "drawing less" if request.like else "another size"
    return first_to_suit(request, attempt, _TRIES, search, instead)


class _RandomSolutions:
    def __init__(self, theme: CluePuzzle, random: Random, search: Search) -> None:
        self._theme, self._random, self._search = theme, random, search
        self._clauses = RuledBoard(theme).clauses(search)

    def draw(self) -> int:
        """The shaded cells of a solution in which many cells were chosen at random."""
        formula, shaded, random = self._clauses.formula, self._clauses.shaded, self._random
        formula.prefer(random.choice((-literal, literal)) for literal in shaded)
        chosen = random.sample(shaded, min(len(self._theme.bank), len(shaded)))
        while True:
            try:
                model = formula.solve(chosen, _CONFLICTS if chosen else None)
            except OutOfBudget:
                chosen = chosen[: len(chosen) // 2]
                continue
            if model:
                return bits_of(cell for cell, literal in enumerate(shaded) if model[literal] > 0)
            if not (failed := formula.failed_assumptions()):
                raise InputError(f"it has no solution: {why_unsolvable(self._theme, self._search)}")
            chosen.remove(max(failed, key=chosen.index))


class _ClueSetter:
    """Clues come in groups: a cell's, and under symmetry its image's."""

    def __init__(self, theme: CluePuzzle, shaded: int, request: Request, search: Search) -> None:
        self._grid = grid = BitGrid(theme.width, theme.height)
        self._solution = Shades(shaded, grid.everywhere ^ shaded)
        self._random, self._is_symmetric, self._search = request.random, request.symmetric, search
        self._theme = self._with_counts(theme) if theme.has_counts else theme
        self.given: list[Square] = []  # a cell of each group that has been added

    def puzzle(self, given: list[Square]) -> CluePuzzle:
        drawn = self._theme.signs_by_cell
        cells = [*drawn, *given]
        if self._is_symmetric:
            cells += [(self._grid.width - 1 - x, self._grid.height - 1 - y) for x, y in cells]
        return self._theme.with_signs({cell: self._true_sign(cell) for cell in cells} | drawn)

    def give_enough(self, level: Level) -> None:
        while open_cells := self._open_cells(self.given, level):
            # Several at once spare many rounds on a large grid. The needless ones go again below.
            self.given += self._random.sample(open_cells, 1 + len(open_cells) // 25)
        for cell in self.given.copy():
            fewer = [other for other in self.given if other != cell]
            if not self._open_cells(fewer, level):
                self.given = fewer

    def drop_until_hard(self) -> None:
        for cell in self._random.sample(self.given, len(self.given)):
            fewer = [other for other in self.given if other != cell]
            if self._is_soon_proved_unique(fewer):
                self.given = fewer
                if len(self._open_cells(fewer, Level.MEDIUM)) > _HARD_SHARE * len(self._grid.cells):
                    return

    def _open_cells(self, given: list[Square], level: Level) -> list[Square]:
        return OpenCells(self.puzzle(given), self._search).after(level)

    def _is_soon_proved_unique(self, given: list[Square]) -> bool:
        clauses = RuledBoard(self.puzzle(given)).clauses(self._search)
        literals = enumerate(clauses.shaded)
        clauses.formula.add([-each for cell, each in literals if self._solution.shaded >> cell & 1])
        return bool(is_unsatisfiable(clauses.formula, [], _CONFLICTS))

    def _true_sign(self, cell: Square) -> Sign:
        return next(
            sign
            for sign in self._theme.signs
            if not all(way.clashes(self._solution) for way in ways_to_hold(sign, cell, self._grid))
        )

    def _with_counts(self, theme: CluePuzzle) -> CluePuzzle:
        grid, shaded = self._grid, self._solution.shaded
        columns = [(grid.column(x) & shaded).bit_count() for x in range(grid.width)]
        rows = [(grid.row(y) & shaded).bit_count() for y in range(grid.height)]
        return type(theme)(theme.clues, theme.bank, columns, rows)
