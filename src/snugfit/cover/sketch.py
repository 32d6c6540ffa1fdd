"""Exact cover on the page, where it is only ever text."""

from snugfit.core.errors import InputError
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.pictures.sketch import Sketcher, Values


class CoverSketcher(Sketcher):
    def kit(self) -> Values:
        return {"blank": None}

    def sketch_of(self, puzzle: Puzzle[Solution]) -> Values:
        return {}

    def puzzle_of(self, sketch: Values) -> Puzzle[Solution]:
        raise InputError("an exact cover problem is given as text")

    def shown(self, solution: Solution) -> Values:
        return {}
