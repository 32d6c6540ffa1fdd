"""The rules about pentominoes. They do not use that each is there only once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from snugfit.pencil.hooks.clues import Clue
from snugfit.pencil.hooks.search.readings import Reading
from snugfit.pencil.hooks.tutor.board import EMPTY, Board
from snugfit.pencil.hooks.tutor.grid import Grid, bits_of, members
from snugfit.pencil.hooks.tutor.phrases import cells_phrase, clue_phrase, either
from snugfit.pencil.hooks.tutor.placements import Placement, placements_in, summing
from snugfit.pencil.hooks.tutor.rule import Level, Options, Reason, Rule
from snugfit.text.wording import short_place

_MOST_PLACEMENTS = 6  # so many can be listed


class _OfPlacements(Rule):
    def __init__(self, grid: Grid, no_2x2: bool) -> None:
        self.watched, self._no_2x2 = grid.cells, no_2x2
        self._placements = placements_in(grid)

    def _fitting(self, board: Board, among: int) -> Iterator[tuple[Placement, Options]]:
        """Those that fit, each with what it leaves for its cells."""
        placements, options = self._placements, board.options
        for number in members(
            among & placements.open(board.holding[0], board.filled, self._no_2x2)
        ):
            each = placements.every[number]
            if all(labels := summing(tuple([options[cell] for cell in each.cells]))):
                yield each, dict(zip(each.cells, labels, strict=True))

    def _conditions(self) -> str:
        return "with labels that sum to a multiple of 5" + (
            " and no 2x2 block" if self._no_2x2 else ""
        )


def _shared(fitting: Iterable[tuple[Placement, Options]], cell: int) -> Options:
    """What holds in every case, if they are few. With none, nothing is left for the cell."""
    cases = [options for _, options in islice(fitting, _MOST_PLACEMENTS + 1)]
    if not cases:
        return {cell: 0}
    if len(cases) > _MOST_PLACEMENTS:
        return {}
    shared = dict(cases[0])
    for case in cases[1:]:
        shared = {cell: options | case[cell] for cell, options in shared.items() if cell in case}
    return shared


def _listing(grid: Grid, placements: Sequence[Placement]) -> str:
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
        self._lettered = self._placements.lettered[str(reading.value)]

    def leaves(self, board: Board) -> Options:
        return _shared(self._seen_first(board), self._line[0])

    def _seen_first(self, board: Board) -> Iterator[tuple[Placement, Options]]:
        among = self._lettered
        for at, cell in enumerate(self._line):
            for each, options in self._fitting(board, among & self._placements.on[cell]):
                yield each, {**dict.fromkeys(self._line[:at], EMPTY), **options}
            if board.filled >> cell & 1:
                return
            among &= ~self._placements.on[cell]

    def reason(self, board: Board, removed: Options) -> Reason:
        fitting = [each for each, _ in self._seen_first(board)]
        words = f"{clue_phrase(self.clue)} is the first pentomino seen from there"
        look = bits_of([*self._line, *(cell for each in fitting for cell in each.cells)])
        return Reason(f"{words}; {self._conditions()}, {_listing(board.grid, fitting)}", look)


class PentominoCover(_OfPlacements):
    """A filled cell is part of a pentomino, and a cell that none can cover is empty."""

    name, level = "pentomino", Level.MEDIUM

    def __init__(self, grid: Grid, no_2x2: bool, cell: int) -> None:
        super().__init__(grid, no_2x2)
        self._cell, self._covering = cell, self._placements.on[cell]

    def leaves(self, board: Board) -> Options:
        if board.options[self._cell] == EMPTY:
            return {}
        fitting = self._fitting(board, self._covering)
        if not board.filled >> self._cell & 1:
            return {} if any(fitting) else {self._cell: EMPTY}
        return _shared(fitting, self._cell)

    def reason(self, board: Board, removed: Options) -> Reason:
        grid, fitting = board.grid, [each for each, _ in self._fitting(board, self._covering)]
        cell = cells_phrase(grid, 1 << self._cell)
        if not fitting:
            return Reason(
                f"No pentomino {self._conditions()} can cover {cell}", grid.around(1 << self._cell)
            )
        look = bits_of(cell for each in fitting for cell in each.cells)
        return Reason(
            f"A pentomino covers {cell}; {self._conditions()}, {_listing(grid, fitting)}", look
        )
