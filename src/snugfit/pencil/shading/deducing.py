"""Applying the library's deductions to a player's marks."""

from collections.abc import Iterator
from typing import NamedTuple

from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil import Level
from snugfit.pencil.rules.rule import Deduction, Shades
from snugfit.pencil.shading.genre import RuledBoard
from snugfit.pencil.shading.model import ShadingPuzzle


class Deduced(NamedTuple):
    """The new marks that a deduction gives. With none, it is a dead end."""

    deduction: Deduction
    subject: int
    marks: Shades | None


def deduced(deduction: Deduction, subject: int, marks: Shades) -> Deduced | None:
    forced = deduction.forces(marks, subject)
    if forced is None or forced.clashes(marks):
        return Deduced(deduction, subject, None)
    new = Shades(forced.shaded & ~marks.shaded, forced.unshaded & ~marks.unshaded)
    return Deduced(deduction, subject, new) if new.cells else None


class Deducer:
    def __init__(self, puzzle: ShadingPuzzle, search: Search) -> None:
        board, self._search = RuledBoard(puzzle), search
        self.grid, self.printed = board.grid, board.printed
        deductions = (each for rule in board.rules for each in rule.deductions())
        self.deductions = sorted(deductions, key=lambda each: each.level)

    def following(
        self, marks: Shades, hardest: Level = Level.MEDIUM, settled: int | None = None
    ) -> Iterator[Deduced]:
        """All that follows from some marks, the easiest first, up to any dead end.

        `settled` is any cells whose marks are known to give nothing on their own.
        """
        allowed = [each for each in self.deductions if each.level <= hardest]
        seen = dict.fromkeys(allowed, settled)
        before = None
        while marks is not before:
            self._search.stop_if_due()
            before = marks
            for deduction in allowed:
                old, seen[deduction] = seen[deduction], marks.cells
                if old is None:
                    subjects = deduction.subjects(marks)
                else:
                    subjects = deduction.subjects_since(marks, marks.cells ^ old)
                for subject in subjects:
                    if found := deduced(deduction, subject, marks):
                        yield found
                        if found.marks is None:
                            return
                        marks = marks.plus(found.marks)
                if marks is not before:
                    break


class OpenCells:
    """Tells how far the deductions go on a puzzle that has a solution."""

    def __init__(self, puzzle: ShadingPuzzle, search: Search) -> None:
        self._deducer = Deducer(puzzle, search)
        self._marks = self._deducer.printed

    def after(self, level: Level) -> list[Square]:
        grid = self._deducer.grid
        for found in self._deducer.following(self._marks, level):
            assert found.marks
            self._marks = self._marks.plus(found.marks)
        return list(grid.squares(grid.everywhere & ~self._marks.cells))

    def doubt(self) -> float:
        return len(self._deducer.grid.cells) - self._marks.cells.bit_count()
