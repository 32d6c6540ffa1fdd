"""Reasoning about a grid puzzle: what is forced, what is wrong, and because of what.

A *premise* is a part of the puzzle, such as a region or a clue, that holds only while its literal
is assumed. A *mark* is something that a person has written in a cell.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from snugfit.core.errors import Stopped
from snugfit.core.results import Step, Violation
from snugfit.geometry.cells import Square
from snugfit.kernels.sat.formula import Formula, Model, OutOfBudget, holds
from snugfit.pencil.forcing import Forcing
from snugfit.pencil.tutor import SEARCH
from snugfit.text.wording import listed, place, short_place

SIDE_SECONDS = 5.0  # for making an answer that is already certain more helpful
_SHRINKING_CONFLICTS = 3_000


class Statement(NamedTuple):
    """That a cell holds a value."""

    cell: Square
    value: str | int
    words: str  # as in "row 1, column 2 is ..."
    literal: int


@dataclass
class Deduction:
    formula: Formula
    premises: Mapping[int, str]  # names, by literal
    phrases: Mapping[int, str] = field(default_factory=dict)  # where a sentence has other words
    cells: Mapping[int, Sequence[Square]] = field(default_factory=dict)  # that each is about

    def contradiction(self) -> list[str] | None:
        """Few premises that cannot hold together, or None if time ran out. There must be some."""
        core = None
        with self._briefly():
            if self.formula.solve(list(self.premises)) is None:
                core = self._core_among(self.premises)
        return None if core is None else self._names(self._shrunk(core))

    def wrong_marks(self, marks: Sequence[Statement]) -> list[Violation]:
        """Nothing if the marks can be completed. Else those that are wrong, alone or together."""
        premises, by_literal = list(self.premises), {mark.literal: mark for mark in marks}
        if self.formula.solve([*premises, *by_literal]) is not None:
            return []
        together = self._core_among(by_literal)
        model = self.formula.solve(premises)
        if model is None:
            return [Violation("unsolvable", (), "the puzzle has no solution, whatever is marked")]
        doubtful = [mark for mark in marks if not holds(model, mark.literal)]
        wrong = [m for m in doubtful if self.formula.solve([*premises, m.literal]) is None]
        if wrong:
            return [
                Violation("mark", (m.cell,), f"{place(m.cell)} cannot be {m.words}") for m in wrong
            ]
        cells = tuple(by_literal[literal].cell for literal in self._shrunk(together, premises))
        where = "; ".join(map(place, cells))
        return [Violation("marks", cells, f"these marks cannot all be right: {where}")]

    def forced_step(
        self, marks: Sequence[Statement], statements: Sequence[Statement]
    ) -> Step | None:
        """One of the statements that follows from few premises.

        They must all hold in some solution with these marks, which include those of earlier calls.
        """
        by_literal = {statement.literal: statement for statement in statements}
        found = self._forcing.plainest([mark.literal for mark in marks], list(by_literal))
        if found is None:
            return None
        best, reasons = by_literal[found[0]], found[1]
        grounds = [self.phrases.get(literal, self.premises[literal]) for literal in reasons]
        grounds = grounds or ["the rules"]
        grounds += ["the marks so far"] if marks else []
        message = (
            f"No simple rule goes further, but the solver finds that {short_place(best.cell)} is "
            f"{best.words}: nothing else suits {listed(grounds, most=40)}."
        )
        look = tuple(cell for literal in reasons for cell in self.cells.get(literal, ()))
        return Step(SEARCH, message, ((best.cell, best.value),), look, tuple(self._names(reasons)))

    def agreed(self, statements: Sequence[Statement]) -> list[Statement] | None:
        """Those of the statements that hold in every solution, or None if time ran out."""
        with self._briefly():
            return list(self._forced(statements))
        return None

    @cached_property
    def _forcing(self) -> Forcing:
        return Forcing(self.formula, list(self.premises))

    def _forced(self, statements: Sequence[Statement]) -> Iterator[Statement]:
        """Each statement that cannot be false."""
        waiting = list(reversed(statements))
        while waiting:
            statement = waiting.pop()
            self.formula.prefer(-other.literal for other in waiting[-200:])
            model: Model | None = self.formula.solve([-statement.literal, *self.premises])
            if model is None:
                yield statement
            else:
                waiting = [other for other in waiting if holds(model, other.literal)]

    def _shrunk(self, core: list[int], fixed: Sequence[int] = ()) -> list[int]:
        """Drop the assumptions that a failure does not need, as far as time allows."""
        needed: list[int] = []
        with self._briefly():
            while core:
                *others, tried = core
                if self._fails_soon([*fixed, *needed, *others]):
                    core = self._core_among(others)
                else:
                    needed, core = [*needed, tried], others
        return sorted(needed + core, key=abs)

    def _fails_soon(self, assumptions: list[int]) -> bool:
        with suppress(OutOfBudget):
            return self.formula.solve(assumptions, _SHRINKING_CONFLICTS) is None
        return False

    def _core_among(self, literals: Iterable[int]) -> list[int]:
        failed = set(self.formula.failed_assumptions())
        return [literal for literal in literals if literal in failed]

    def _names(self, literals: list[int]) -> list[str]:
        return [self.premises[literal] for literal in literals]

    @contextmanager
    def _briefly(self) -> Iterator[None]:
        """Abandon the block, without an error, when the time for side tasks is up."""
        search = self.formula.search
        self.formula.search = search.within(SIDE_SECONDS)
        try:
            with suppress(Stopped):
                yield
        finally:
            self.formula.search = search
