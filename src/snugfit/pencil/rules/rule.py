"""What a rule of the library provides. Every rule is about which cells are shaded."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from snugfit.geometry.cells import Square
from snugfit.kernels.sat.formula import TRUE, Formula
from snugfit.pencil import Level


class Shades(NamedTuple):
    """Some cells that are shaded, and some that are not, as the bits of a BitGrid."""

    shaded: int = 0
    unshaded: int = 0

    @property
    def cells(self) -> int:
        return self.shaded | self.unshaded

    def plus(self, other: "Shades") -> "Shades":
        return Shades(self.shaded | other.shaded, self.unshaded | other.unshaded)

    def clashes(self, other: "Shades") -> bool:
        return bool(self.shaded & other.unshaded or self.unshaded & other.shaded)


def agreed(ways: Iterable[Shades]) -> Shades | None:
    """What all of these have in common, or None if there are none."""
    shaded = unshaded = -1
    for way in ways:
        shaded &= way.shaded
        unshaded &= way.unshaded
    return None if shaded < 0 else Shades(shaded, unshaded)


class Premise(NamedTuple):
    """A part of a puzzle, such as a region or a clue, that can be blamed or left out."""

    name: str  # as a list of causes gives it
    phrase: str  # as a sentence gives it
    cells: Sequence[Square]  # where to look


class Reason(NamedTuple):
    words: str  # they go before ", so ..."
    look: int = 0  # the cells to look at, as bits
    because: tuple[str, ...] = ()  # the names of premises


class Clauses:
    """A formula with a literal for each cell, which is true if the cell is shaded."""

    def __init__(self, formula: Formula, shaded: Sequence[int], with_premises: bool) -> None:
        self.formula, self.shaded, self.with_premises = formula, shaded, with_premises
        self.premises: dict[int, Premise] = {}

    def literal_for(self, premise: Premise) -> int:
        """The literal on which a premise's clauses depend."""
        if not self.with_premises:
            return TRUE
        literal = self.formula.new()
        self.premises[literal] = premise
        return literal


class Deduction(ABC):
    """One way in which people use a rule. A *subject* is a line, cell or piece, by number."""

    name: ClassVar[str]
    level: ClassVar[Level]

    def subjects(self, marks: Shades) -> Iterable[int]:
        """Those of which it may have something to say."""
        return [0]

    def subjects_since(self, marks: Shades, new: int) -> Iterable[int]:
        """The same, given that it had nothing to say before these cells were marked."""
        return self.subjects(marks)

    @abstractmethod
    def forces(self, marks: Shades, subject: int) -> Shades | None:
        """What must hold. The marks are at a dead end if this clashes with them, or is None."""

    @abstractmethod
    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        """Why some of what it forces must hold or, given None, why nothing can."""


class Rule(ABC):
    printed = Shades()  # the cells that it fills in itself

    @abstractmethod
    def post(self, clauses: Clauses, known: Shades) -> None:
        """Add its clauses. `known` holds in every solution, and may spare it some."""

    @abstractmethod
    def deductions(self) -> list[Deduction]: ...


def in_each(ways: int) -> str:
    """The end of a reason that has gone through several ways."""
    return {1: "only one way", 2: "2 ways, which agree on this"}.get(
        ways, f"{ways:,} ways, which all agree on this"
    )
