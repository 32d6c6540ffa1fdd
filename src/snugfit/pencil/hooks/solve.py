"""Finding the solutions of a Hooks puzzle."""

from collections.abc import Generator, Hashable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from typing import Any

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.kernels.sat.automata import TooManyStates, require_accepted
from snugfit.kernels.sat.formula import TRUE, Model, holds
from snugfit.pencil.hooks.clues import FIRST_PENTOMINO, Clue, OutsideClue, RegionsClue, name_of
from snugfit.pencil.hooks.encode import GridEncoding, Tiling
from snugfit.pencil.hooks.measures import MEASURES, Measure, grid_total, readings_of
from snugfit.pencil.hooks.model import Hooks, HooksSolution, solution_of
from snugfit.pencil.solving import each_model

_ANY_LINE = -1  # as a set of bits


def solutions(puzzle: Hooks, search: Search) -> Generator[HooksSolution]:
    if not obstacle(puzzle):
        encoding = HooksEncoding(puzzle, search)
        yield from map(encoding.solution, encoding.models())


def obstacle(puzzle: Hooks) -> str | None:
    """Why there is no solution, if arithmetic shows it. The SAT solver is slow to find that out."""
    area, letters = puzzle.size * (puzzle.size + 1) // 2, len(_letters(puzzle))
    if puzzle.pentominoes and area % 5:
        return f"the filled area, {area}, is no multiple of 5, so pentominoes cannot cover it"
    if puzzle.pentominoes and area > 5 * letters:
        return f"the filled area, {area}, is more than the {letters} usable pentominoes can cover"
    total = grid_total(puzzle.size)
    for clue in puzzle.clues:
        if isinstance(clue, RegionsClue) and total % (regions := len(set("".join(clue.rows)))):
            cause = f"the labels add up to {total}, which {regions} regions cannot share equally"
            return f"{cause}: {name_of(clue)}"
    return None


def _letters(puzzle: Hooks) -> list[str]:
    return [letter for letter in PENTOMINOES if letter != "P" or not puzzle.no_2x2]


class HooksEncoding:
    """A puzzle's rules, to which clues are added one by one."""

    def __init__(self, puzzle: Hooks, search: Search) -> None:
        self.puzzle = puzzle
        self.grid = GridEncoding(puzzle, search)
        self.formula = self.grid.formula
        self.tiling = Tiling(self.grid, _letters(puzzle)) if puzzle.pentominoes else None

    def add(self, clue: Clue, premise: int = TRUE) -> None:
        """Require the clue whenever `premise` holds."""
        size = self.puzzle.size
        is_line = isinstance(clue, OutsideClue)
        for cells, name, value in readings_of(clue, size):
            if name == FIRST_PENTOMINO:
                self._add_first_pentomino(cells, str(value), premise)
                continue
            try:
                self._add_measure(cells, MEASURES[name](int(value), size), is_line, premise)
            except TooManyStates:
                cause = "a clue can be met in too many ways to encode"
                raise InputError(cause, line=clue.line) from None

    def add_as_premises(self, clues: Sequence[Clue]) -> dict[int, Clue]:
        """Give each clue a new literal, and require the clue while that is assumed."""
        premises = dict(zip(self.formula.several(len(clues)), clues, strict=True))
        for premise, clue in premises.items():
            self.add(clue, premise)
        return premises

    def models(self) -> Iterator[Model]:
        """Add the puzzle's own clues, and give a model for each of its solutions."""
        for clue in self.puzzle.clues:
            self.add(clue)
        return each_model(self.formula, self.facts)

    def solution(self, model: Model) -> HooksSolution:
        size = self.puzzle.size
        letters = self.tiling.letters(model) if self.tiling else ["." * size] * size
        return solution_of(self.puzzle, self.grid.digits(model), self.grid.hooks(model), letters)

    def facts(self, model: Model) -> list[int]:
        """True literals that together fix the solution."""
        return self.grid.facts(model) + (self.tiling.chosen(model) if self.tiling else [])

    def _add_first_pentomino(self, cells: list[Square], letter: str, premise: int) -> None:
        assert self.tiling
        owners = [self.tiling.owner(cell, letter) for cell in cells]
        self.formula.add([-premise, *owners])
        for count, cell in enumerate(cells, 1):
            self.formula.add([-premise, self.grid.digit[cell][0], *owners[:count]])

    def _add_measure(
        self, cells: list[Square], measure: Measure, is_line: bool, premise: int
    ) -> None:
        """Require a measure of some cells, by an automaton that also tracks the possible lines."""
        size = self.puzzle.size
        allowed = [[(digit, _ANY_LINE) for digit in range(size + 1)]] * len(cells)
        if is_line and measure.is_large and self.puzzle.label_equals_hook_size and size <= 12:
            allowed = _possible_lines(size)

        def moves(position: int, both: Any) -> dict[int, Hashable]:
            (state, lines), left = both, len(cells) - position
            return {
                digit: (to, lines & allowing)
                for digit, allowing in allowed[position]
                if lines & allowing and (to := measure.step(state, digit, left)) is not None
            }

        def accepts(both: Any) -> bool:
            return measure.step(both[0], 0, 0) is not None

        choices = [self.grid.digit[cell] for cell in cells]
        require_accepted(self.formula, choices, (measure.start, _ANY_LINE), moves, accepts, premise)
        if measure.is_loose:
            self.formula.lazy_rules.append(partial(self._measure_holds, cells, measure, premise))

    def _measure_holds(
        self, cells: list[Square], measure: Measure, premise: int, model: Model
    ) -> bool:
        shown = [self.grid.digit_at(model, cell) for cell in cells]
        if not holds(model, premise) or measure.really_holds(shown):
            return True
        literals = (self.grid.digit[cell][digit] for cell, digit in zip(cells, shown, strict=True))
        self.formula.add([-premise, *(-literal for literal in literals)])
        return False


@cache
def _possible_lines(size: int) -> list[list[tuple[int, int]]]:
    """Where labels equal sizes, a line runs along one hook's arm and crosses each larger hook.

    For each position: the digits it can show, each with the lines that allow it, as bits.
    """
    lines = []
    for arm in range(1, size + 1):
        larger = range(arm + 1, size + 1)
        for before in (c for count in range(len(larger) + 1) for c in combinations(larger, count)):
            lines.append([*reversed(before), *[arm] * arm, *(d for d in larger if d not in before)])
    return [
        [(0, _ANY_LINE)]
        + [
            (d, sum(1 << i for i, line in enumerate(lines) if line[at] == d))
            for d in range(1, size + 1)
        ]
        for at in range(size)
    ]
