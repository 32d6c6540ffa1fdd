"""How hard a board is, by the rules that it needs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

from snugfit.core.results import Step
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil.lits.model import Lits
from snugfit.pencil.lits.tutor.layout import Layout
from snugfit.pencil.lits.tutor.reasoning import Reasoning

_EASY_RULES = {"overlap", "2x2", "same-shape"}
_MEDIUM_RULES = {"neighbour", "isolation"}


def grade(steps: Sequence[Step]) -> str:
    rules = {step.rule for step in steps}
    if rules <= _EASY_RULES:
        return "easy"
    return "medium" if rules <= _EASY_RULES | _MEDIUM_RULES else "hard"


class Reach:
    """How far the rules go on a board that has a solution, without a word of explanation."""

    def __init__(self, puzzle: Lits, search: Search) -> None:
        self._reasoning = Reasoning(Layout(puzzle, search))
        self.beyond_easy = self._open_after(_EASY_RULES)
        """The cells that the easy rules leave open."""
        self.doubt = sum(math.log(left.bit_count()) for left in self._reasoning.position.left)
        """The logarithm of the number of ways to choose among the tetrominoes that they leave."""

    @cached_property
    def beyond_medium(self) -> list[Square]:
        return self._open_after(_EASY_RULES | _MEDIUM_RULES)

    @property
    def grade(self) -> str:
        if not self.beyond_easy:
            return "easy"
        return "hard" if self.beyond_medium else "medium"

    def _open_after(self, rules: set[str]) -> list[Square]:
        reasoning, position = self._reasoning, self._reasoning.position
        while (finding := reasoning.easiest()) and finding.rule.name in rules:
            assert finding.marks
            reasoning.take(finding.marks)
        return [position.layout.square(cell) for cells in position.open_cells for cell in cells]
