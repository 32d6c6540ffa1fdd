"""Making Hooks puzzles: a random solution, then true clues until it is the only one, then fewer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from random import Random
from string import ascii_uppercase

from snugfit.core.errors import InputError
from snugfit.core.generation import Draft, Request, Scale, first_to_suit
from snugfit.core.search import Search
from snugfit.core.source import whole_number
from snugfit.engines.sat.formula import Model, OutOfBudget
from snugfit.geometry.cells import Square, neighbours, squares
from snugfit.kinds.hooks.clues import (
    EDGES,
    FIRST_PENTOMINO,
    CellClue,
    Clue,
    OutsideClue,
    RegionsClue,
)
from snugfit.kinds.hooks.measures import MEASURES
from snugfit.kinds.hooks.model import Hooks, HooksSolution
from snugfit.kinds.hooks.solve import Encoding, obstacle

SMALL_SCALE, LARGE_SCALE = Scale(medium=500, hard=1_200), Scale(medium=10_000, hard=40_000)
_LARGEST_SMALL = 6
_USUAL_KINDS = {"FIRST-DIGIT", FIRST_PENTOMINO, "DIGIT"}
_SOLUTION_CONFLICTS = 5_000


def generate(request: Request, search: Search) -> Draft:
    request.refuse("hooks", "pieces")
    like = request.like if isinstance(request.like, Hooks) else Hooks()
    size = whole_number(request.size_text(str(like.size)).lower().partition("x")[0], "size", 3, 9)
    rules = like._changed(
        size=size, clues=(), title="", corners=like.corners if size == like.size else None
    )
    if reason := obstacle(rules):
        raise InputError(reason)
    kinds = {getattr(clue, "measure", "REGIONS") for clue in like.clues} or _USUAL_KINDS
    scale = SMALL_SCALE if size <= _LARGEST_SMALL else LARGE_SCALE

    def attempt() -> Draft | None:
        with suppress(OutOfBudget):
            if clues := _Setter(rules, request.random, search).minimal_clues(kinds):
                puzzle = rules._changed(clues=clues)
                return Draft(puzzle, scale.grade(measure := dead_ends(puzzle, search)), measure)
        return None

    return first_to_suit(request, attempt, 300, search)


def dead_ends(puzzle: Hooks, search: Search) -> int:
    """How many conflicts a fresh SAT solver meets in solving the puzzle and proving it unique."""
    encoding = Encoding(puzzle, search)
    for clue in puzzle.clues:
        encoding.add(clue)
    while model := encoding.formula.solve():
        encoding.formula.add([-literal for literal in encoding.facts(model)])
    return encoding.formula.conflicts


class _Setter:
    def __init__(self, rules: Hooks, random: Random, search: Search) -> None:
        self._rules, self._random = rules, random
        self._encoding = Encoding(rules, search)
        self._formula = self._encoding.formula

    def minimal_clues(self, kinds: set[str]) -> list[Clue] | None:
        """None if all the clues of these kinds together still leave two solutions."""
        model = self._random_model()
        solution = self._encoding.solution(model)
        self._formula.add([-literal for literal in self._encoding.facts(model)])
        clues = [
            c
            for c in _true_clues(solution, self._random)
            if getattr(c, "measure", "REGIONS") in kinds
        ]
        if "REGIONS" in kinds and not any(isinstance(clue, RegionsClue) for clue in clues):
            return None
        premises = dict(zip(self._formula.several(len(clues)), clues, strict=True))
        for premise, clue in premises.items():
            self._encoding.add(clue, premise)
        if self._formula.solve(list(premises)):
            return None
        # Regions go last, so that they stay if they are of any use.
        order = self._random.sample(list(premises), len(premises))
        order.sort(key=lambda premise: isinstance(premises[premise], RegionsClue))
        needed: list[int] = []
        while order:
            premise = order.pop(0)
            if self._formula.solve([*needed, *order]):
                needed.append(premise)
                self._formula.add([premise])
            else:
                self._formula.add([-premise])
        return [premises[premise] for premise in sorted(needed)]

    def _random_model(self) -> Model:
        """Wish for random digits in random cells, and give up the wishes that cannot be had."""
        grid, formula, size = self._encoding.grid, self._formula, self._rules.size
        wishes = [
            grid.digit[c][self._random.randint(1, size)]
            for c in self._random.sample(grid.cells, size)
        ]
        while not (model := formula.solve(wishes, _SOLUTION_CONFLICTS)):
            if not (failed := formula.failed_assumptions()):
                raise InputError("these rules have no solution at this size")
            wishes.remove(failed[0])
        return model


def _true_clues(solution: HooksSolution, random: Random) -> Iterator[Clue]:
    size, digits = solution.puzzle.size, solution.digits
    for edge, index in product(EDGES, range(size)):
        cells = OutsideClue(edge, index, "SUM", 0).readings(size)[0].cells
        line = [digits[y][x] for x, y in cells]
        for name, measure in MEASURES.items():
            if any(line) and (value := measure.of(line)):
                yield OutsideClue(edge, index, name, value)
        for letter in "".join(solution.pentominoes[y][x] for x, y in cells).replace(".", "")[:1]:
            yield OutsideClue(edge, index, FIRST_PENTOMINO, letter)
    for x, y in squares(size, size):
        if digits[y][x]:
            yield CellClue((x, y), "DIGIT", digits[y][x])
        else:
            around = CellClue((x, y), "NEIGHBOUR-SUM", 0).readings(size)[1].cells
            yield CellClue((x, y), "NEIGHBOUR-SUM", sum(digits[j][i] for i, j in around))
    yield from _equal_regions(solution, random)


def _equal_regions(solution: HooksSolution, random: Random) -> Iterator[RegionsClue]:
    """A division into regions with equal sums, if growing them at random finds one."""
    size = solution.puzzle.size
    values = {(x, y): solution.digits[y][x] for x, y in squares(size, size)}
    total = sum(values.values())
    share = next(n for n in range(max(size + 2, total // 26 + 1), total + 1) if total % n == 0)
    for _ in range(2_000 if share < total else 0):
        letters: dict[Square, str] = {}
        for letter in ascii_uppercase[: total // share]:
            region = [next(cell for cell in values if cell not in letters and values[cell])]
            while (room := share - sum(map(values.__getitem__, region))) > 0:
                near = (
                    n
                    for cell in region
                    for n in neighbours(cell)
                    if n not in letters and n not in region
                )
                if not (choices := [n for n in near if values.get(n, share + 1) <= room]):
                    break
                region.append(min(choices, key=lambda cell: cell[1] + 3 * random.random()))
            if room:
                break
            letters |= dict.fromkeys(region, letter)
        else:
            while len(letters) < len(values):
                letters = {
                    n: c for cell, c in letters.items() for n in neighbours(cell) if n in values
                } | letters
            yield RegionsClue(
                tuple("".join(letters[x, y] for x in range(size)) for y in range(size))
            )
            return
