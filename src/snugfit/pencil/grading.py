"""How hard a shading puzzle is, by how far the named rules go without a word of explanation."""

from functools import cached_property
from typing import Protocol

from snugfit.geometry.cells import Square
from snugfit.pencil import Level


class Solving(Protocol):
    def after(self, level: Level) -> list[Square]:
        """The cells that rules up to this level leave open. Ask for the easier levels first."""

    def doubt(self) -> float:
        """A finer measure of how much is still open."""


class Grading:
    """The puzzle must have a solution."""

    def __init__(self, solving: Solving) -> None:
        self._solving = solving
        self.beyond_easy = solving.after(Level.EASY)
        """The cells that the easy rules leave open."""
        self.doubt = solving.doubt()

    @cached_property
    def beyond_medium(self) -> list[Square]:
        return self._solving.after(Level.MEDIUM)

    @property
    def grade(self) -> str:
        if not self.beyond_easy:
            return "easy"
        return "hard" if self.beyond_medium else "medium"
