"""An exact cover's solution as text, with a line for each option, and reading that back."""

import re

from snugfit.core.results import Marked
from snugfit.cover.model import CoverSolution, ExactCover
from snugfit.cover.write import words
from snugfit.text.source import Source
from snugfit.text.styled import Row, rows_of

_EMPTY = "no options"


def rows(solution: CoverSolution, marked: Marked) -> list[Row]:
    lines = []
    for number in solution.options:
        star = "*" if (number,) in marked else ""
        lines.append(f"option {number}{star}: {words(solution.puzzle.options[number])}")
    return rows_of(*lines) or rows_of(_EMPTY)


def read_solutions(puzzle: ExactCover, source: Source) -> list[CoverSolution]:
    """A blank line ends a solution."""
    solutions = []
    for block in re.split(r"\n\s*\n", source.text):
        numbers = re.findall(r"(?im)^\s*option (\d{1,18})\b", block)
        if numbers or re.search(rf"(?m)^\W*{_EMPTY}[\s,;\"]*$", block):
            solutions.append(puzzle.solution_from_json({"options": list(map(int, numbers))}))
    return solutions
