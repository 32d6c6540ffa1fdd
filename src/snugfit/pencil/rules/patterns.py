"""Clues in cells, each of which allows a few patterns of the cells on and round it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from snugfit.pencil import Level
from snugfit.pencil.bit_grid import BitGrid, members
from snugfit.pencil.rules.rule import Clauses, Deduction, Premise, Reason, Rule, Shades, agreed


class CellPatterns(NamedTuple):
    premise: Premise  # its first cell is the clue's own
    allowed: Sequence[Shades]
    meaning: str  # as in "r1c1 is the top end of a ship"


class Patterns(Rule):
    def __init__(self, grid: BitGrid, clues: Sequence[CellPatterns]) -> None:
        self._grid, self._clues = grid, clues
        for clue in clues:
            own, common = grid.bits(clue.premise.cells[:1]), agreed(clue.allowed) or Shades()
            self.printed = self.printed.plus(Shades(common.shaded & own, common.unshaded & own))

    def post(self, clauses: Clauses, known: Shades) -> None:
        formula, shaded = clauses.formula, clauses.shaded
        for clue in self._clues:
            ways = [
                formula.all_of(
                    [shaded[cell] for cell in members(way.shaded)]
                    + [-shaded[cell] for cell in members(way.unshaded)]
                )
                for way in clue.allowed
            ]
            formula.add([-clauses.literal_for(clue.premise), *ways])

    def deductions(self) -> list[Deduction]:
        return [ClueShows(self._grid, self._clues)]


class Blocked(Rule):
    """Some cells are no part of the board."""

    def __init__(self, cells: int) -> None:
        self.printed = Shades(0, cells)

    def post(self, clauses: Clauses, known: Shades) -> None:
        for cell in members(self.printed.unshaded):
            clauses.formula.add([-clauses.shaded[cell]])

    def deductions(self) -> list[Deduction]:
        return []


class ClueShows(Deduction):
    """A clue decides the cells on which its remaining patterns agree."""

    name, level = "clue", Level.EASY

    def __init__(self, grid: BitGrid, clues: Sequence[CellPatterns]) -> None:
        self._grid = grid
        # One that is only about its own cell says no more than is printed.
        self._clues = [c for c in clues if [way.cells.bit_count() for way in c.allowed] != [1]]

    def subjects(self, marks: Shades) -> Iterable[int]:
        return range(len(self._clues))

    def forces(self, marks: Shades, subject: int) -> Shades | None:
        return agreed(way for way in self._clues[subject].allowed if not way.clashes(marks))

    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        premise, allowed, meaning = self._clues[subject]
        look = self._grid.bits(premise.cells)
        words = f"{self._grid.names(look)} is {meaning}"
        if forced is None:
            words += ", but the cells beside it do not allow that"
        elif len(allowed) > 1:
            words += ", which can lie only one way"
        return Reason(words, look, (premise.name,))
