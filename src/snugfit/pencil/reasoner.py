"""A pencil puzzle as a formula, for what is wrong or forced where no named rule says."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Generic

from snugfit.core.results import Step
from snugfit.geometry.cells import Square
from snugfit.kernels.sat.formula import holds
from snugfit.pencil.deduction import Deduction, Statement
from snugfit.pencil.marks import Mark


class Reasoner(ABC, Generic[Mark]):
    """One puzzle as a formula, in which any mark on any cell can be stated."""

    deduction: Deduction

    @abstractmethod
    def statement(self, cell: Square, mark: Mark) -> Statement: ...

    @abstractmethod
    def possible_hints(self) -> list[tuple[Square, Mark]]:
        """The marks that a hint might give, the most welcome first."""

    def settles(self, mark: Mark) -> bool:
        """Whether a cell with this mark needs no other."""
        return True

    def statements(self, marks: Mapping[Square, Mark]) -> list[Statement]:
        return [self._stated(cell, mark) for cell, mark in marks.items()]

    def completion(self, marks: Mapping[Square, Mark]) -> dict[Square, list[Mark]] | None:
        """What is true of each cell that a hint might mark, in a solution with these marks."""
        hints = {hint: self._stated(*hint) for hint in self.possible_hints()}
        given = [statement.literal for statement in self.statements(marks)]
        model = self.deduction.formula.solve([*given, *self.deduction.premises])
        if model is None:
            return None
        true = {cell: [mark] for (cell, mark), each in hints.items() if holds(model, each.literal)}
        return true | {cell: [mark] for cell, mark in marks.items() if self.settles(mark)}

    def forced_step(
        self, marks: Mapping[Square, Mark], truth: Mapping[Square, Sequence[Mark]]
    ) -> Step | None:
        """A mark with a small reason. `truth` is what one solution makes of the open cells."""
        hints = self.possible_hints()
        possible = [self._stated(cell, mark) for cell, mark in hints if mark in truth.get(cell, ())]
        return self.deduction.forced_step(self.statements(marks), possible)

    @cached_property
    def _stated(self) -> Callable[[Square, Mark], Statement]:
        """One literal for each mark, so that what is proved of it serves later steps."""
        return cache(self.statement)
