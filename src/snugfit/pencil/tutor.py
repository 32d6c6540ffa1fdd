"""What a kind provides so that its puzzles can be explained by named rules."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic

from snugfit.core.results import Step
from snugfit.geometry.cells import Square
from snugfit.pencil.marks import Mark

SEARCH = "search"  # the rule of a step that only the solver found


class Tutor(ABC, Generic[Mark]):
    """It follows one player's marks, which can always be completed, and knows the rules."""

    @abstractmethod
    def note(self, marks: Mapping[Square, Mark]) -> None:
        """Take in more marks: the player's, or those of a step."""

    @abstractmethod
    def next_step(self, truth: Mapping[Square, Sequence[Mark]]) -> Step | None:
        """The easiest step by a named rule that decides an open cell, or None if there is none.

        `truth` is the marks that one solution makes true of each cell. It may only spare the tutor
        from testing what cannot fail: every step must hold in all solutions.
        """


class SilentTutor(Tutor[Mark]):
    """For a puzzle too large for a kind's rules, which is left to the solver."""

    def note(self, marks: Mapping[Square, Mark]) -> None:
        pass

    def next_step(self, truth: Mapping[Square, Sequence[Mark]]) -> Step | None:
        return None
