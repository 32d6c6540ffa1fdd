"""One player's way through a puzzle: by a tutor's rules where they reach, else by the solver."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, cast

from snugfit.core.errors import Failure
from snugfit.core.results import Step, Violation
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil.marks import Mark
from snugfit.pencil.reasoner import Reasoner
from snugfit.pencil.tutor import Tutor
from snugfit.text.wording import place

Truth = Mapping[Square, Sequence[Mark]]  # the marks that one solution makes true of each cell


class Lesson(Generic[Mark]):
    """Ask for `wrong_marks` first: there are steps only if it finds none."""

    def __init__(
        self,
        marks: Mapping[Square, Mark],
        printed: Collection[Square],
        search: Search,
        solutions: Iterator[Truth[Mark]],
        new_tutor: Callable[[], Tutor[Mark]],
        new_reasoner: Callable[[], Reasoner[Mark]],
    ) -> None:
        self.marks = dict(marks)
        self._search, self._solutions = search, solutions
        self._new_tutor, self._new_reasoner = new_tutor, new_reasoner
        self._truth = self._completion()
        self._open = {
            cell
            for cell, true in (self._truth or {}).items()
            if marks.get(cell) not in true and cell not in printed
        }

    def wrong_marks(self) -> list[Violation]:
        if self._truth is not None:
            return []
        return self._reasoner.deduction.wrong_marks(self._reasoner.statements(self.marks))

    def next_step(self) -> Step | None:
        """The step is taken, too. There is none once no open cell is forced."""
        assert self._truth is not None
        self._search.stop_if_due()
        if self.is_finished():
            return None
        step = self._tutor.next_step(self._truth)
        if step is None:
            open_truth = {cell: self._truth[cell] for cell in self._open}
            step = self._reasoner.forced_step(self.marks, open_truth)
        if step is None:
            return None
        marks = cast(dict[Square, Mark], dict(step.marks))
        for cell, mark in marks.items():
            if mark not in self._truth[cell]:
                raise Failure(f"this is a bug: the rule {step.rule} is wrong about {place(cell)}")
        self.marks |= marks
        self._open.difference_update(marks)
        self._tutor.note(marks)
        return step

    def is_finished(self) -> bool:
        return not self._open

    def has_rival(self) -> bool:
        """Whether there is a second solution, which may differ only in what no mark shows."""
        return next(self._solutions, None) is not None

    def _completion(self) -> Truth[Mark] | None:
        """Most puzzles have one solution, so the first is usually the player's."""
        first = next(self._solutions, None)
        if first is None or all(mark in first.get(cell, ()) for cell, mark in self.marks.items()):
            return first
        another = self._reasoner.completion(self.marks)
        return None if another is None else {**first, **another}

    @cached_property
    def _reasoner(self) -> Reasoner[Mark]:
        """It is slow to build, and most lessons never need it."""
        return self._new_reasoner()

    @cached_property
    def _tutor(self) -> Tutor[Mark]:
        tutor = self._new_tutor()
        tutor.note(self.marks)
        return tutor
