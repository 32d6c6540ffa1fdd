"""Making Hooks puzzles: a random solution, then true clues until it is the only one, then fewer."""

from __future__ import annotations

from contextlib import suppress
from random import Random

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.kernels.sat.formula import Model, OutOfBudget
from snugfit.kinds.generation import Draft, Request, Scale, first_to_suit
from snugfit.pencil.hooks.clues import FIRST_PENTOMINO, Clue
from snugfit.pencil.hooks.model import Hooks
from snugfit.pencil.hooks.partitions import CORNERS
from snugfit.pencil.hooks.search.solve import Encoding, obstacle
from snugfit.pencil.hooks.true_clues import REGIONS, kind_of, true_clues
from snugfit.text.source import whole_number

SMALL_SCALE, LARGE_SCALE = Scale(medium=500, hard=1_200), Scale(medium=4_000, hard=12_000)
_LARGEST_SMALL = 6
_USUAL_KINDS = {"FIRST-DIGIT", FIRST_PENTOMINO, "DIGIT"}
_LATE_LETTERS = 2
_PATIENCE = 100_000  # conflicts in failed tries, before the kinds of clue are deemed too weak alone
_FIRST_CONFLICTS, _MOST_CONFLICTS = 2_000, 32_000  # for deciding on one clue
_SOLUTION_CONFLICTS = 5_000
_LAYOUTS_TRIED = 500


def generate(request: Request, search: Search) -> Draft:
    request.refuse("hooks", "pieces")
    like = request.like if isinstance(request.like, Hooks) else Hooks()
    size = whole_number(request.size_text(str(like.size)).lower().partition("x")[0], "size", 3, 9)
    rules = like.changed(
        size=size, clues=(), title="", corners=like.corners if size == like.size else None
    )
    if reason := obstacle(rules):
        raise InputError(reason)
    kinds = set(map(kind_of, like.clues)) or _USUAL_KINDS
    scale = SMALL_SCALE if size <= _LARGEST_SMALL else LARGE_SCALE

    patience = _PATIENCE

    def attempt() -> Draft | None:
        nonlocal patience
        setter = _Setter(rules, request.random, search)
        with suppress(OutOfBudget):
            if clues := setter.minimal_clues(kinds, with_digits=patience < 0):
                puzzle = rules.changed(clues=clues)
                measure = dead_ends(puzzle, search)
                return Draft(puzzle, scale.grade(measure), measure)
        patience -= _PATIENCE // 100 + setter.formula.conflicts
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
        self.formula = self._encoding.formula

    def minimal_clues(self, kinds: set[str], with_digits: bool) -> list[Clue] | None:
        """Clues of these kinds, or None if all of them together still leave two solutions.

        `with_digits` adds given digits to choose from, which are the first to be dropped.
        """
        model = self._random_model()
        solution = self._encoding.solution(model)
        self.formula.add([-literal for literal in self._encoding.facts(model)])
        clues = true_clues(solution, kinds | {"DIGIT"} if with_digits else kinds, self._random)
        if REGIONS in kinds and REGIONS not in map(kind_of, clues):
            return None
        premises = dict(zip(clues, self.formula.several(len(clues)), strict=True))
        for clue, premise in premises.items():
            self._encoding.add(clue, premise)
        if self.formula.solve(list(premises.values()), _MOST_CONFLICTS):
            return None
        needed = self._needed([premises[clue] for clue in self._dropping_order(clues, kinds)])
        return [clue for clue in clues if premises[clue] in needed]

    def _dropping_order(self, clues: list[Clue], wanted: set[str]) -> list[Clue]:
        """The last are the likeliest to stay: so unwanted kinds go first, and regions last.

        A pentomino's letter says nothing of the hooks, so proofs that rest on many are slow.
        """
        shuffled = self._random.sample(clues, len(clues))
        letters = [clue for clue in shuffled if kind_of(clue) == FIRST_PENTOMINO]
        order = [clue for clue in shuffled if clue not in letters]
        for letter in letters[:_LATE_LETTERS]:
            order.insert(len(order) - self._random.randint(0, self._rules.size), letter)
        order = letters[_LATE_LETTERS:] + order
        return sorted(order, key=lambda clue: (kind_of(clue) in wanted, kind_of(clue) == REGIONS))

    def _needed(self, premises: list[int]) -> list[int]:
        """Drop each premise that the rest can do without, many at a time while they are plenty.

        One that is slow to decide is put off, which tends to leave the puzzle quick to prove.
        """
        formula = self.formula
        needed: list[int] = []
        conflicts, stride = _FIRST_CONFLICTS, len(premises)
        while premises:
            if conflicts > _MOST_CONFLICTS:
                raise OutOfBudget
            put_off: list[int] = []
            while premises:
                stride = max(1, min(stride, len(premises) // 4))
                tried, rest = premises[:stride], premises[stride:]
                spared = self._is_unique_with([*put_off, *rest], conflicts)
                if spared:
                    for premise in tried:
                        formula.add([-premise])
                elif stride > 1:
                    stride //= 2
                    continue
                elif spared is None:
                    put_off += tried
                else:
                    needed += tried
                    formula.add(tried)
                premises = rest
            premises, conflicts = put_off, 4 * conflicts
        return needed

    def _is_unique_with(self, premises: list[int], conflicts: int) -> bool | None:
        """None if that is not known after so many conflicts."""
        with suppress(OutOfBudget):
            return self.formula.solve(premises, conflicts) is None
        return None

    def _random_model(self) -> Model:
        """Fill a random layout of labelled hooks. With that given, the search is short."""
        grid, formula, random = self._encoding.grid, self.formula, self._random
        for _ in range(_LAYOUTS_TRIED):
            corners = self._rules.corners or random.choices(CORNERS, k=grid.size - 1)
            layout = grid.layout(corners, _random_labels(grid.size, random))
            formula.prefer(random.choice((1, -1)) * grid.digit[cell][0] for cell in grid.cells)
            with suppress(OutOfBudget):
                if model := formula.solve(layout, _SOLUTION_CONFLICTS):
                    return model
        if model := formula.solve():
            return model
        raise InputError("these rules have no solution at this size")


def _random_labels(size: int, random: Random) -> list[int]:
    """For the hooks from the largest down, each with room for its label."""
    unused, labels = list(range(1, size + 1)), []
    for cells in range(1, 2 * size, 2):
        labels.append(random.choice([label for label in unused if label <= cells]))
        unused.remove(labels[-1])
    return labels[::-1]
