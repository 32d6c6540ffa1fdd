"""What every named rule provides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import IntEnum
from functools import cached_property
from operator import itemgetter
from typing import ClassVar, NamedTuple

from snugfit.pencil.hooks.clues import Clue
from snugfit.pencil.hooks.tutor.board import Board

Options = Mapping[int, int]  # as bits, by unknown


class Level(IntEnum):
    EASY = 0
    MEDIUM = 1
    HARD = 2


class Reason(NamedTuple):
    words: str  # they go before ", so ..."
    look: int  # cells, as bits


class Rule(ABC):
    """A rule as it applies to one hook, label or clue. It need not track what it relies on."""

    name: ClassVar[str]
    level: ClassVar[Level]
    clue: Clue | None = None
    watched: Sequence[int]
    """The unknowns on which `leaves` depends."""

    @cached_property
    def view(self) -> Callable[[Sequence[int]], Hashable]:
        """It picks the watched unknowns from a board's options."""
        return itemgetter(*self.watched)

    @abstractmethod
    def leaves(self, board: Board) -> Options:
        """The options that it allows for some unknowns: none at all, if the board breaks it."""

    @abstractmethod
    def reason(self, board: Board, removed: Options) -> Reason:
        """Why these options are ruled out on this board."""
