"""What a named rule provides, and the rules that many genres have: no 2x2, and connected."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, ClassVar, NamedTuple

from snugfit.pencil import Level
from snugfit.pencil.candidates import EMPTY, NOT_EMPTY, Candidates, bits_of, lowest, members

Options = Mapping[int, int]  # as bits, by unknown


class Reason(NamedTuple):
    words: str  # they go before ", so ..."
    look: int = 0  # the cells to look at, as bits


class Rule(ABC):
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


class TwoByTwo(Rule):
    """No 2x2 block is filled."""

    name, level = "2x2", Level.EASY

    def allows(self, board: Candidates) -> Options:
        block = bits_of(self.watched)
        return {cell: EMPTY for cell in self.watched if block & ~board.filled in (0, 1 << cell)}

    def reason(self, board: Candidates, removed: Options) -> Reason:
        block = bits_of(self.watched)
        others = board.grid.names(block & ~(1 << min(removed)))
        return Reason(f"{others} are filled, and no 2x2 block may be", block)


class CutOff(Rule):
    """A cell that cannot be joined to a filled one is empty."""

    name, level = "cut-off", Level.EASY

    def allows(self, board: Candidates) -> Options:
        if not board.filled:
            return {}
        return dict.fromkeys(members(_passable(board) & ~_joinable(board)), EMPTY)

    def reason(self, board: Candidates, removed: Options) -> Reason:
        grid, cells = board.grid, bits_of(removed)
        wall = grid.around(grid.reached(cells, _passable(board))) & board.holding[0]
        start = grid.name(lowest(board.filled))
        words = f"The filled cells must all join, but empty cells part {grid.names(cells)}"
        return Reason(f"{words} from {start}", wall)


class Connection(Rule):
    """A cell that is the only way between two filled ones is filled."""

    name, level = "connection", Level.MEDIUM

    def allows(self, board: Candidates) -> Options:
        if not board.filled or board.filled & ~_joinable(board):
            return {}
        undecided = members(_passable(board) & ~board.filled)
        return {
            cell: NOT_EMPTY for cell in undecided if board.filled & ~_joinable(board, 1 << cell)
        }

    def reason(self, board: Candidates, removed: Options) -> Reason:
        grid, cases, look = board.grid, [], 0
        for cell in removed.keys() & self.allows(board).keys():
            near = _joinable(board, 1 << cell)
            far = grid.reached(1 << lowest(board.filled & ~near), _passable(board) & ~(1 << cell))
            ends = (grid.name(lowest(part & board.filled)) for part in (near, far))
            cases.append(f"from {' to '.join(ends)} goes through {grid.name(cell)}")
            look |= min(near, far, key=int.bit_count)
        return Reason(f"The filled cells must all join, and every way {', and '.join(cases)}", look)


def _passable(board: Candidates) -> int:
    return board.grid.everywhere & ~board.holding[0]


def _joinable(board: Candidates, avoiding: int = 0) -> int:
    """The cells that can be joined to the first filled one, without passing through `avoiding`."""
    return board.grid.reached(1 << lowest(board.filled), _passable(board) & ~avoiding)
