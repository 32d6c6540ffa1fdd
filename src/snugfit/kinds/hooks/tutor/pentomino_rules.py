"""The rules about pentominoes. They do not use that each is there only once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from snugfit.geometry.shapes import PENTOMINOES
from snugfit.kinds.hooks.clues import Clue
from snugfit.kinds.hooks.search.readings import Reading
from snugfit.kinds.hooks.search.tiling import places_of
from snugfit.kinds.hooks.tutor.board import EMPTY, NOT_EMPTY, Board
from snugfit.kinds.hooks.tutor.grid import Grid, bits_of, members
from snugfit.kinds.hooks.tutor.phrases import cells_phrase, clue_phrase, either
from snugfit.kinds.hooks.tutor.rule import Level, Options, Reason, Rule
from snugfit.text.wording import short_place

_MOST_PLACEMENTS = 6  # so many can be listed


class _Placement(NamedTuple):
    letter: str
    cells: tuple[int, ...]
    bits: int
    before: int = 0  # cells that must be empty for it to be seen first


@cache
def _placements(grid: Grid, letter: str) -> list[_Placement]:
    each = (tuple(sorted(map(grid.cell, place))) for place in places_of(letter, grid.size))
    return [_Placement(letter, cells, bits_of(cells)) for cells in each]


@lru_cache(maxsize=2**15)
def _summing(options: tuple[int, ...]) -> tuple[int, ...]:
    """For each of five cells, the labels that can be part of a sum that is a multiple of 5."""
    labels = [list(members(each & NOT_EMPTY)) for each in options]
    kept = []
    for at, own in enumerate(labels):
        remainders = {0}
        for other in labels[:at] + labels[at + 1 :]:
            remainders = {(remainder + label) % 5 for remainder in remainders for label in other}
        kept.append(bits_of(label for label in own if -label % 5 in remainders))
    return tuple(kept)


class _OfPlacements(Rule):
    def __init__(self, grid: Grid, no_2x2: bool) -> None:
        self.watched, self._no_2x2 = grid.cells, no_2x2

    def _fitting(self, board: Board, placements: Iterable[_Placement]) -> dict[_Placement, Options]:
        """Those that fit, each with what it leaves for its cells."""
        fitting: dict[_Placement, Options] = {}
        empty, filled = board.holding[0], board.filled
        for each in placements:
            if each.bits & empty or each.before & filled:
                continue
            if self._no_2x2 and board.grid.full_blocks(each.bits | filled):
                continue
            if all(labels := _summing(tuple([board.options[cell] for cell in each.cells]))):
                options = dict.fromkeys(members(each.before), EMPTY)
                fitting[each] = options | dict(zip(each.cells, labels, strict=True))
        return fitting

    def _conditions(self) -> str:
        return "with labels that sum to a multiple of 5" + (
            " and no 2x2 block" if self._no_2x2 else ""
        )


def _shared(cases: Sequence[Options]) -> Options:
    """What holds in every case, if they are few."""
    if len(cases) > _MOST_PLACEMENTS:
        return {}
    shared = dict(cases[0])
    for case in cases[1:]:
        shared = {cell: options | case[cell] for cell, options in shared.items() if cell in case}
    return shared


def _listing(grid: Grid, placements: Sequence[_Placement]) -> str:
    if not placements:
        return "it fits nowhere"
    spelt = (" ".join(short_place(grid.square(cell)) for cell in each.cells) for each in placements)
    return f"it can only be {either(f'[{cells}]' for cells in spelt)}"


class FirstPentomino(_OfPlacements):
    """What is common to all the placements that would make a pentomino the first in its line."""

    name, level = "pentomino-clue", Level.MEDIUM
    clue: Clue

    def __init__(self, grid: Grid, no_2x2: bool, clue: Clue, reading: Reading) -> None:
        super().__init__(grid, no_2x2)
        self.clue, self._line = clue, list(map(grid.cell, reading.cells))
        self._placements = [
            each._replace(before=bits_of(takewhile(lambda c: c not in each.cells, self._line)))  # noqa: B023
            for each in _placements(grid, str(reading.value))
            if each.bits & bits_of(self._line)
        ]

    def leaves(self, board: Board) -> Options:
        fitting = self._fitting(board, self._placements)
        return _shared(list(fitting.values())) if fitting else {self._line[0]: 0}

    def reason(self, board: Board, removed: Options) -> Reason:
        fitting = list(self._fitting(board, self._placements))
        words = f"{clue_phrase(self.clue)} is the first pentomino seen from there"
        look = bits_of([*self._line, *(cell for each in fitting for cell in each.cells)])
        return Reason(f"{words}; {self._conditions()}, {_listing(board.grid, fitting)}", look)


class PentominoCover(_OfPlacements):
    """A filled cell is part of a pentomino, and a cell that none can cover is empty."""

    name, level = "pentomino", Level.MEDIUM

    def __init__(self, grid: Grid, no_2x2: bool, cell: int) -> None:
        super().__init__(grid, no_2x2)
        self._cell = cell
        each = (placement for letter in PENTOMINOES for placement in _placements(grid, letter))
        self._placements = [placement for placement in each if placement.bits >> cell & 1]

    def leaves(self, board: Board) -> Options:
        if board.options[self._cell] == EMPTY:
            return {}
        if not board.filled >> self._cell & 1:
            coverable = any(self._fitting(board, [each]) for each in self._placements)
            return {} if coverable else {self._cell: EMPTY}
        fitting = self._fitting(board, self._placements)
        return _shared(list(fitting.values())) if fitting else {self._cell: 0}

    def reason(self, board: Board, removed: Options) -> Reason:
        grid, fitting = board.grid, list(self._fitting(board, self._placements))
        cell = cells_phrase(grid, 1 << self._cell)
        if not fitting:
            return Reason(
                f"No pentomino {self._conditions()} can cover {cell}", grid.around(1 << self._cell)
            )
        look = bits_of(cell for each in fitting for cell in each.cells)
        return Reason(
            f"A pentomino covers {cell}; {self._conditions()}, {_listing(grid, fitting)}", look
        )
