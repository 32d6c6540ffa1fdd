"""What a named rule provides in a genre with labels, and how the library's deductions serve."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, ClassVar

from snugfit.pencil import Level
from snugfit.pencil.bit_grid import BitGrid, bits_of, members
from snugfit.pencil.rules.connected import Joining, OnlyWay, Unreachable
from snugfit.pencil.rules.no_2x2 import LastOfBlock
from snugfit.pencil.rules.rule import Deduction, Reason, Shades
from snugfit.pencil.tutor.candidates import EMPTY, NOT_EMPTY, Candidates

_FILLED_CELLS = Joining(True, "filled", "empty")

Options = Mapping[int, int]  # as bits, by unknown


class CandidateRule(ABC):
    """A rule as it applies to one block, label or clue. It need not track what it relies on.

    A `board` is the genre's own subclass of Candidates.
    """

    name: ClassVar[str]
    level: ClassVar[Level]
    clue_name: str | None = None  # of the clue that it applies, if any
    rank = 0  # among the genre's rules, from the easiest

    def __init__(self, watched: Sequence[int]) -> None:
        self.watched = watched  # the unknowns on which `allows` depends

    @cached_property
    def view(self) -> Callable[[Sequence[int]], Hashable]:
        """A function that picks the watched unknowns from a board's options."""
        return itemgetter(*self.watched)

    @abstractmethod
    def allows(self, board: Any) -> Options:
        """The options that the rule allows for some unknowns: none, if the board breaks it."""

    @abstractmethod
    def reason(self, board: Any, removed: Options) -> Reason:
        """Why these options are ruled out on this board."""


class _OfFilledCells(CandidateRule):
    """One of the library's deductions, with filled cells for shaded ones."""

    def __init__(self, watched: Sequence[int], deduction: Deduction, subject: int = 0) -> None:
        super().__init__(watched)
        self._deduction, self._subject = deduction, subject

    def allows(self, board: Candidates) -> Options:
        forced = self._deduction.forces(Shades(board.filled, board.holding[0]), self._subject)
        assert forced
        filled = dict.fromkeys(members(forced.shaded), NOT_EMPTY)
        return filled | dict.fromkeys(members(forced.unshaded), EMPTY)

    def reason(self, board: Candidates, removed: Options) -> Reason:
        marks, cells = Shades(board.filled, board.holding[0]), bits_of(removed)
        return self._deduction.reason(marks, self._subject, Shades(cells, cells))


class TwoByTwo(_OfFilledCells):
    name, level = LastOfBlock.name, LastOfBlock.level


class CutOff(_OfFilledCells):
    name, level = Unreachable.name, Unreachable.level


class Connection(_OfFilledCells):
    name, level = OnlyWay.name, OnlyWay.level


def no_2x2_rules(grid: BitGrid) -> list[CandidateRule]:
    deduction = LastOfBlock(grid, _FILLED_CELLS.word)
    return [TwoByTwo(block, deduction, number) for number, block in enumerate(grid.blocks)]


def connected_rules(grid: BitGrid) -> list[CandidateRule]:
    return [
        CutOff(grid.cells, Unreachable(grid, _FILLED_CELLS)),
        Connection(grid.cells, OnlyWay(grid, _FILLED_CELLS)),
    ]
