"""The rule that a line or a region has just so many shaded cells."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from snugfit.kernels.sat.formula import TRUE, Formula
from snugfit.pencil import Level
from snugfit.pencil.bit_grid import BitGrid, each_bit, members
from snugfit.pencil.rules.rule import (
    Clauses,
    Deduction,
    Premise,
    Reason,
    Rule,
    Shades,
    agreed,
    in_each,
)
from snugfit.text.wording import plural

_MOST_WAYS = 21  # that a person would go through: two cells of seven
_REMEMBERED = 50_000

# Given marks and some new ones, it adds what plainly follows, or gives None at a dead end.
Follower = Callable[[Shades, Shades], Shades | None]


class Quota(NamedTuple):
    premise: Premise
    cells: int
    count: int  # type: ignore[assignment]

    def wanted(self, marks: Shades) -> int:
        return self.count - (self.cells & marks.shaded).bit_count()


class Quotas(Rule):
    """`follow` is the genre's other rule at a glance, with which each way to fill one is tried."""

    def __init__(self, grid: BitGrid, quotas: Sequence[Quota], follow: Follower) -> None:
        self._grid, self._quotas, self._follow = grid, quotas, follow

    def post(self, clauses: Clauses, known: Shades) -> None:
        for premise, cells, count in self._quotas:
            literals = [clauses.shaded[cell] for cell in members(cells)]
            condition = clauses.literal_for(premise)
            _at_most(clauses.formula, literals, count, condition)
            _at_most(
                clauses.formula, [-each for each in literals], len(literals) - count, condition
            )

    def deductions(self) -> list[Deduction]:
        return [AllOrNone(self._quotas), WaysToFill(self._grid, self._quotas, self._follow)]


def _at_most(formula: Formula, literals: list[int], most: int, condition: int) -> None:
    if most < 0:
        formula.add([-condition])
    elif condition == TRUE:
        formula.at_most(literals, most)
    elif most < len(literals):
        # The solver's bounds have no conditions, so the condition uses up the slack instead.
        slack = formula.several(len(literals) - most)
        for literal in slack:
            formula.add([-condition, literal])
        formula.at_most(literals + slack, len(literals))


class AllOrNone(Deduction):
    """A line or region has all its shaded cells, or needs all its open ones."""

    name, level = "count", Level.EASY

    def __init__(self, quotas: Sequence[Quota]) -> None:
        self._quotas = quotas

    def subjects(self, marks: Shades) -> Iterable[int]:
        return range(len(self._quotas))

    def subjects_since(self, marks: Shades, new: int) -> Iterable[int]:
        return [number for number, quota in enumerate(self._quotas) if quota.cells & new]

    def forces(self, marks: Shades, subject: int) -> Shades | None:
        quota = self._quotas[subject]
        wanted, undecided = quota.wanted(marks), quota.cells & ~marks.cells
        if not 0 <= wanted <= undecided.bit_count():
            return None
        if wanted == 0:
            return Shades(0, undecided)
        return Shades(undecided, 0) if wanted == undecided.bit_count() else Shades()

    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        quota = self._quotas[subject]
        wanted, cells = quota.wanted(marks), plural(quota.count, "shaded cell")
        if wanted < 0:
            words = f"should have {cells}, but has {quota.count - wanted}"
        elif wanted == 0:
            words = f"has its {cells}" if quota.count else "has no shaded cells"
        else:
            room = (quota.cells & ~marks.unshaded).bit_count()
            words = f"needs {cells}, {'and' if forced else 'but'} has room for only {room}"
        return Reason(f"{quota.premise.phrase} {words}", quota.cells, (quota.premise.name,))


class WaysToFill(Deduction):
    """The few ways to give a line or region the rest of its shaded cells agree on a cell."""

    name, level = "ways", Level.MEDIUM

    def __init__(self, grid: BitGrid, quotas: Sequence[Quota], follow: Follower) -> None:
        self._quotas, self._follow = quotas, follow
        self._near = [grid.around(grid.around(grid.around(quota.cells))) for quota in quotas]
        self._ways_near = lru_cache(_REMEMBERED)(self._find_ways)

    def subjects(self, marks: Shades) -> Iterable[int]:
        undecided = ~marks.cells
        return (number for number, quota in enumerate(self._quotas) if quota.cells & undecided)

    def subjects_since(self, marks: Shades, new: int) -> Iterable[int]:
        undecided, quotas = ~marks.cells, self._quotas
        near = (number for number, cells in enumerate(self._near) if cells & new)
        return (number for number in near if quotas[number].cells & undecided)

    def forces(self, marks: Shades, subject: int) -> Shades | None:
        return self._ways(marks, subject)[1]

    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        quota, (ways, _) = self._quotas[subject], self._ways(marks, subject)
        more = "more " if quota.cells & marks.shaded else ""
        wanted = plural(quota.wanted(marks), f"{more}shaded cell")
        if ways:
            words = f"can get its {wanted} in {in_each(ways)}"
        else:
            words = f"needs {wanted}, but each choice clashes with the cells round it"
        return Reason(f"{quota.premise.phrase} {words}", quota.cells, (quota.premise.name,))

    def _ways(self, marks: Shades, subject: int) -> tuple[int, Shades | None]:
        near = self._near[subject]
        return self._ways_near(marks.shaded & near, marks.unshaded & near, subject)

    def _find_ways(self, shaded: int, unshaded: int, subject: int) -> tuple[int, Shades | None]:
        """How many ways there are, and what they agree on."""
        marks, quota = Shades(shaded, unshaded), self._quotas[subject]
        wanted, undecided = quota.wanted(marks), quota.cells & ~marks.cells
        if wanted < 0 or comb(undecided.bit_count(), wanted) > _MOST_WAYS:
            return 0, Shades()
        choices = map(sum, combinations(each_bit(undecided), wanted))
        tried = (self._follow(marks, Shades(chosen, undecided ^ chosen)) for chosen in choices)
        ways = [way for way in tried if way is not None]
        return len(ways), agreed(ways)
