"""Hints, explanations and grades: by a genre's named rules where they reach, else by the solver."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, cast

from snugfit.core.errors import Failure, Stopped, located
from snugfit.core.results import Cells, Explanation, Hint, Marks, Step, Violation
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.kinds.asking import Solutions
from snugfit.pencil import Level
from snugfit.pencil.formats.grids import Mark
from snugfit.pencil.tutor.reasoner import Reasoner
from snugfit.text.source import Source, Text, as_source
from snugfit.text.wording import place

WHAT_IF = "what-if"  # the rule of a step that supposes a mark, and finds that it fails


@dataclass(frozen=True)
class PencilHint(Hint):
    """`cells` is the first of the cells that its `step` decides. `start` is the player's marks."""

    step: Step | None = None
    start: Marks = field(default_factory=dict, hash=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | (self.step.to_json() if self.step else {})


class Tutor(ABC, Generic[Mark]):
    """An instance follows one player's marks through one puzzle, a step at a time.

    A genre fills in the abstract methods. Its class is then its kind's hinter and explainer.
    """

    reasoner_class: type[Reasoner[Mark]]
    legend: ClassVar[str]  # what the signs in a grid mean, for someone who has mistaken them

    def __init__(
        self, puzzle: Any, grid: Text | None, search: Search, printed: Iterable[Square] = ()
    ) -> None:
        """`printed` is the cells that the puzzle itself fills in, which no step need decide."""
        self.puzzle, self.search = puzzle, search
        source = None if grid is None else as_source(grid)
        with located(source.name if source else None):
            self.start = self._read_marks(source)
        self.marks = dict(self.start)
        self._solutions = map(self._true_marks, Solutions(puzzle, search, explains=False))
        self.truth = self._completion()  # of one solution, or empty if none has the player's marks
        self._open = {cell for cell, true in self.truth.items() if self.marks.get(cell) not in true}
        self._open.difference_update(printed)

    @abstractmethod
    def _read_marks(self, source: Source | None) -> dict[Square, Mark]:
        """Read the player's grid. With none, give any marks that came in the puzzle's own file."""

    @staticmethod
    @abstractmethod
    def _true_marks(solution: Any) -> dict[Square, list[Mark]]:
        """The marks that a solution makes true of each cell, the most informative last."""

    @abstractmethod
    def _step_by_rules(self, new_marks: Mapping[Square, Mark]) -> Step | None:
        """Take in the marks made since the last call, and find the easiest step by a named rule.

        `truth` may only spare it from testing what cannot fail: a step must hold in all solutions.
        """

    @abstractmethod
    def _level(self, step: Step) -> Level: ...

    @classmethod
    def wrong_marks(cls, puzzle: Any, grid: Text, search: Search) -> list[Violation]:
        return cls(puzzle, grid, search)._faults()

    @classmethod
    def hint(cls, puzzle: Any, grid: Text | None, search: Search) -> Hint:
        tutor = cls(puzzle, grid, search)
        start = tutor.start
        if faults := tutor._faults():
            message = f"No hint: {tutor._blame(faults)}."
            return PencilHint("unsolvable", message=message, wrong=_cells(faults), start=start)
        if step := next(tutor._steps(), None):
            cell, mark = step.marks[0]
            because, message = step.because, step.message
            return PencilHint("found", (cell,), mark, because, message, step=step, start=start)
        what = "no unmarked cell is forced" if tutor._open else "every cell is marked"
        return PencilHint("none", message=f"No hint: {what}.", start=start)

    @classmethod
    def explain(cls, puzzle: Any, grid: Text | None, search: Search) -> Explanation:
        tutor = cls(puzzle, grid, search)
        start, steps = tutor.start, []
        if faults := tutor._faults():
            reason = tutor._blame(faults)
            return Explanation("unsolvable", start=start, reason=reason, wrong=_cells(faults))
        try:
            for step in tutor._steps():
                steps.append(step)
        except Stopped as stopped:
            stopped.steps = tuple(steps)
            raise
        # A second solution may differ only in what no mark shows.
        if tutor._open or (not start and next(tutor._solutions, None) is not None):
            return Explanation("multiple", tuple(steps), None, start)
        grade = max(map(tutor._level, steps), default=Level.EASY).name.lower()
        return Explanation("explained", tuple(steps), grade, start)

    @classmethod
    def graded_steps(cls, puzzle: Any, search: Search) -> Iterator[tuple[Level, Step]]:
        """The steps of `explain`, each found when it is asked for. The hardest gives the grade."""
        tutor = cls(puzzle, None, search)
        return ((tutor._level(step), step) for step in tutor._steps())

    @classmethod
    def agreed_marks(cls, puzzle: Any, two: Sequence[Any], search: Search) -> Marks | None:
        first, second = map(cls._true_marks, two)
        alike = [(cell, mark) for cell in first for mark in first[cell] if mark in second[cell]]
        with suppress(Stopped):
            return cls.reasoner_class(puzzle, search, with_premises=False).agreed(alike)
        return None

    def _steps(self) -> Iterator[Step]:
        """Take steps until no open cell is forced."""
        new_marks = self.start
        while self._open:
            self.search.stop_if_due()
            step = self._step_by_rules(new_marks) or self._reasoner.forced_step(
                self.marks, {cell: self.truth[cell] for cell in self._open}
            )
            if step is None:
                return
            new_marks = cast(dict[Square, Mark], dict(step.marks))
            for cell, mark in new_marks.items():
                if mark not in self.truth[cell]:
                    wrong = f"the rule {step.rule} is wrong about {place(cell)}"
                    raise Failure(f"this is a bug: {wrong}")
            self.marks |= new_marks
            self._open.difference_update(new_marks)
            yield step

    def _completion(self) -> dict[Square, list[Mark]]:
        """Most puzzles have one solution, so the first that is found is usually the player's."""
        first = next(self._solutions, {})
        if not first or all(mark in first.get(cell, ()) for cell, mark in self.marks.items()):
            return first
        another = self._reasoner.completion(self.marks)
        return {} if another is None else first | another

    def _faults(self) -> list[Violation]:
        return [] if self.truth else self._reasoner.wrong_marks(self.marks)

    def _blame(self, faults: Sequence[Violation]) -> str:
        if len(faults) == 1:
            return faults[0].message
        words = f"{faults[0].message}, and {len(faults) - 1} more of the marks cannot be right"
        are_alike = len({self.marks[x, y] for x, y in _cells(faults)}) == 1
        return f"{words}. In a grid, {self.legend}" if len(faults) > 2 and are_alike else words

    @cached_property
    def _reasoner(self) -> Reasoner[Mark]:
        """The formula is slow to build, and most puzzles are explained without it."""
        return self.reasoner_class(self.puzzle, self.search)


def capitalised(words: str) -> str:
    """Words that begin a sentence. A cell's name, such as r1c2, keeps its small letter."""
    return words if words[1].isdecimal() else words[0].upper() + words[1:]


def numbered(parts: Iterable[Step]) -> list[str]:
    """A line for each part of a long step."""
    return [f"({number}) {part.message}" for number, part in enumerate(parts, 1)]


def _cells(faults: Sequence[Violation]) -> Cells:
    return tuple(cell for fault in faults for cell in fault.cells)
