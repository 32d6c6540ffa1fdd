"""What a setter or a stuck solver wants to know, for any pencil puzzle that has a Reasoner."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from snugfit.core.errors import Stopped, located
from snugfit.core.results import Explanation, Hint, Step, Violation
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.kinds.asking import Solutions
from snugfit.pencil.hints import PencilHint, hint_of
from snugfit.pencil.lesson import Lesson
from snugfit.pencil.marks import Mark
from snugfit.pencil.reasoner import Reasoner
from snugfit.pencil.tutor import Tutor
from snugfit.text.source import Source, Text, as_source


@dataclass(frozen=True)
class Adviser(Generic[Mark]):
    """Its methods are entries for a kind's table."""

    reasoner: Callable[[Any, Search, bool], Reasoner[Mark]]
    """From a puzzle, and whether a failure must be traced to the parts of it that cause it."""
    read_marks: Callable[[Any, Source], Mapping[Square, Mark]]
    true_marks: Callable[[Any], Mapping[Square, Sequence[Mark]]]
    """The marks that a solution makes true of each cell, the most telling last."""
    tutor: Callable[[Any, Search], Tutor[Mark]]
    grade: Callable[[Sequence[Step]], str]
    """Of a puzzle, from the steps that solve it."""
    legend: str
    """What the signs in a half-finished grid mean, for someone who seems to have mistaken them."""
    printed: Callable[[Any], Collection[Square]] = lambda puzzle: ()
    """The cells whose content the puzzle itself shows, which no step need decide."""
    saved_marks: Callable[[Any], Mapping[Square, Mark]] = lambda puzzle: {}
    """Those that came in the puzzle's own file, to start from if no others are given."""

    def contradiction(self, puzzle: Any, search: Search) -> list[str] | None:
        """Few parts of an unsolvable puzzle that cannot hold together, if found in time."""
        with suppress(Stopped):
            return self.reasoner(puzzle, search, True).deduction.contradiction()
        return None

    def agreed_marks(
        self, puzzle: Any, two: Sequence[Any], search: Search
    ) -> dict[Square, Mark] | None:
        first, second = map(self.true_marks, two)
        alike = [(cell, mark) for cell in first for mark in first[cell] if mark in second[cell]]
        with suppress(Stopped):
            reasoner = self.reasoner(puzzle, search, False)
            marks = {reasoner.statement(*each): each for each in search.watching(alike)}
            agreed = reasoner.deduction.agreed(list(marks))
            if agreed is not None:
                return dict(marks[statement] for statement in agreed)
        return None

    def wrong_marks(self, puzzle: Any, grid: Text, search: Search) -> list[Violation]:
        return self._lesson(puzzle, grid, search).wrong_marks()

    def hint(self, puzzle: Any, grid: Text | None, search: Search) -> Hint:
        lesson = self._lesson(puzzle, grid, search)
        start = dict(lesson.marks)
        if faults := lesson.wrong_marks():
            message = f"No hint: {self._blame(faults, start)}."
            return PencilHint("unsolvable", message=message, wrong=_cells(faults), start=start)
        if step := lesson.next_step():
            return hint_of(step, start)
        what = "every cell is marked" if lesson.is_finished() else "no unmarked cell is forced"
        return PencilHint("none", message=f"No hint: {what}.", start=start)

    def explain(self, puzzle: Any, grid: Text | None, search: Search) -> Explanation:
        lesson = self._lesson(puzzle, grid, search)
        start = dict(lesson.marks)
        if faults := lesson.wrong_marks():
            reason = self._blame(faults, start)
            return Explanation("unsolvable", start=start, reason=reason, wrong=_cells(faults))
        steps = []
        try:
            while step := lesson.next_step():
                steps.append(step)
        except Stopped as stopped:
            stopped.steps = tuple(steps)
            raise
        if not lesson.is_finished() or (not start and lesson.has_rival()):
            return Explanation("multiple", tuple(steps), None, start)
        return Explanation("explained", tuple(steps), self.grade(steps), start)

    def _lesson(self, puzzle: Any, grid: Text | None, search: Search) -> Lesson[Mark]:
        marks = self.saved_marks(puzzle)
        if grid is not None:
            source = as_source(grid)
            with located(source.name):
                marks = self.read_marks(puzzle, source)
        return Lesson(
            marks,
            self.printed(puzzle),
            search,
            solutions=map(self.true_marks, Solutions(puzzle, search, explains=False)),
            new_tutor=partial(self.tutor, puzzle, search),
            new_reasoner=partial(self.reasoner, puzzle, search, True),
        )

    def _blame(self, faults: Sequence[Violation], marks: Mapping[Any, Mark]) -> str:
        if len(faults) == 1:
            return faults[0].message
        words = f"{faults[0].message}, and {len(faults) - 1} more of the marks cannot be right"
        are_alike = len({marks[cell] for cell in _cells(faults)}) == 1
        return f"{words}. In a grid, {self.legend}" if len(faults) > 2 and are_alike else words


def _cells(faults: Sequence[Violation]) -> tuple[tuple[int, ...], ...]:
    return tuple(cell for fault in faults for cell in fault.cells)
