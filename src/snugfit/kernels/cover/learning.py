"""Finding solutions by clause learning, which sees at once some dead ends that a search repeats."""

from collections.abc import Iterator

import numpy as np

from snugfit.core.grouping import grouped
from snugfit.core.search import Search
from snugfit.kernels.cover.problem import Cover, Selection
from snugfit.kernels.sat.formula import FALSE, Formula, OutOfBudget

BUILDING_EFFORT = 300  # for each entry of the problem
_CONFLICTS = 200  # between two looks at the effort


class ClauseLearning:
    """A variable for each option."""

    @staticmethod
    def suits(cover: Cover) -> bool:
        """Clauses cannot count. On a multiplicity the solver may never pause, let alone end."""
        is_counted = (cover.least > 1) | ((cover.most > 1) & (cover.most < cover.supply))
        return bool((cover.amounts == 1).all() and not is_counted.any())

    def __init__(self, cover: Cover, search: Search) -> None:
        assert self.suits(cover)
        self._formula, self._is_anchored = Formula(search, may_stall=True), cover.anchored
        self._options = self._formula.several(cover.option_count)
        self.finished = False
        """Whether every solution has been found."""
        by_item = np.argsort(cover.items, kind="stable")
        uses = np.stack([np.array(self._options)[cover.owners], cover.colours], axis=1)[by_item]
        ends = np.cumsum(cover.supply).tolist()
        stretches = zip([0, *ends], ends, cover.least.tolist(), cover.most.tolist(), strict=False)
        for start, end, least, most in search.watching(stretches, 256):
            self._require_uses(uses[start:end].tolist(), least, most)

    def _exclude(self, solution: Selection) -> None:
        taken = {self._options[option] for option in solution}
        others = () if self._is_anchored else set(self._options) - taken  # a larger one may do too
        self._formula.add([FALSE, *(-each for each in sorted(taken)), *sorted(others)])

    def solutions(self, effort: float) -> Iterator[Selection]:
        """Search on for about this much effort. Each solution that is found is excluded."""
        until = self._formula.effort + effort
        while not self.finished and self._formula.effort < until:
            try:
                model = self._formula.solve(conflicts=_CONFLICTS)
            except OutOfBudget:
                continue
            if model is None:
                self.finished = True
                return
            solution = tuple(at for at, each in enumerate(self._options) if model[each] > 0)
            self._exclude(solution)
            yield solution

    def _require_uses(self, uses: list[list[int]], least: int, most: int) -> None:
        """Hold an item within its bounds. The options of one colour use it once between them."""
        by_colour = grouped((colour, variable) for variable, colour in uses)
        formula, users = self._formula, by_colour.pop(0, [])
        users += map(formula.any_of, by_colour.values())
        if most < len(users):
            formula.at_most(users, most)
        if least:
            formula.add([FALSE, *users])
