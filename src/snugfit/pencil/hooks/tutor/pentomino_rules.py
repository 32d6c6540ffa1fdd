"""The rules about pentominoes. They do not use that each is there only once.

A set of placements is an integer, with a bit for each.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, product

from snugfit.geometry.shapes import PENTOMINOES
from snugfit.pencil import Level
from snugfit.pencil.bit_grid import bits_of, members
from snugfit.pencil.hooks.clues import Clue, name_of
from snugfit.pencil.hooks.encode import places_of
from snugfit.pencil.hooks.measures import Reading
from snugfit.pencil.hooks.tutor.board import HookBoard, HookGrid
from snugfit.pencil.hooks.words import clue_phrase
from snugfit.pencil.rules.rule import Reason
from snugfit.pencil.tutor.candidate_rules import CandidateRule, Options
from snugfit.pencil.tutor.candidates import EMPTY, NOT_EMPTY, either

_MOST_PLACEMENTS = 6  # so many can be listed
Pentomino = tuple[int, ...]  # its cells


class _PentominoTable:
    """Every placement of a pentomino, and those that have each letter or cover each cell."""

    def __init__(self, grid: HookGrid) -> None:
        self.every: list[Pentomino] = []
        self.lettered = dict.fromkeys(PENTOMINOES, 0)
        self.on = [0] * len(grid.cells)
        for letter in PENTOMINOES:
            for place in places_of(letter, grid.size):
                bit = 1 << len(self.every)
                self.every.append(tuple(sorted(map(grid.cell, place))))
                self.lettered[letter] |= bit
                for cell in self.every[-1]:
                    self.on[cell] |= bit
        self._blocks = grid.blocks
        self.open = lru_cache(maxsize=256)(self._open)

    def _open(self, empty: int, filled: int, no_2x2: bool) -> int:
        """The placements that cover no empty cell, and fill no 2x2 block if that is a rule."""
        closed = 0
        for cell in members(empty):
            closed |= self.on[cell]
        for block in self._blocks if no_2x2 else ():
            filling = -1
            for cell in block:
                if not filled >> cell & 1:
                    filling &= self.on[cell]
            closed |= filling
        return ~closed


_table_of = cache(_PentominoTable)


@lru_cache(maxsize=2**16)
def _summing(options: tuple[int, ...]) -> tuple[int, ...]:
    """For each of five cells, the labels that can be part of a sum that is a multiple of 5."""
    remainders = list(map(_remainders, options))
    kept = []
    for at, own in enumerate(options):
        others = 1
        for each in remainders[:at] + remainders[at + 1 :]:
            others = _added(others, each)
        kept.append(_completing(own, others))
    return tuple(kept)


@lru_cache(maxsize=2**12)
def _remainders(options: int) -> int:
    return bits_of(label % 5 for label in members(options & NOT_EMPTY))


@cache
def _added(some: int, others: int) -> int:
    return bits_of((a + b) % 5 for a, b in product(members(some), members(others)))


@lru_cache(maxsize=2**14)
def _completing(options: int, remainders: int) -> int:
    return bits_of(label for label in members(options & NOT_EMPTY) if remainders >> -label % 5 & 1)


class _OfPlacements(CandidateRule):
    def __init__(self, grid: HookGrid, no_2x2: bool) -> None:
        self.watched, self._no_2x2 = grid.cells, no_2x2
        self._placements = _table_of(grid)

    def _fitting(self, board: HookBoard, among: int) -> Iterator[tuple[Pentomino, Options]]:
        """The placements among these that fit, each with the labels that it leaves its cells."""
        placements, options = self._placements, board.options
        among &= placements.open(board.holding[0], board.filled, self._no_2x2)
        for number in members(among):
            each = placements.every[number]
            if all(labels := _summing(tuple([options[cell] for cell in each]))):
                yield each, dict(zip(each, labels, strict=True))

    def _conditions(self) -> str:
        blocks = " and no 2x2 block" if self._no_2x2 else ""
        return f"with labels that sum to a multiple of 5{blocks}"


def _shared(fitting: Iterable[tuple[Pentomino, Options]], cell: int) -> Options:
    """The options that the placements leave their common cells, if the placements are few.

    If there are none, the given cell is left with no option.
    """
    cases = [options for _, options in islice(fitting, _MOST_PLACEMENTS + 1)]
    if not cases:
        return {cell: 0}
    if len(cases) > _MOST_PLACEMENTS:
        return {}
    shared = dict(cases[0])
    for case in cases[1:]:
        shared = {cell: options | case[cell] for cell, options in shared.items() if cell in case}
    return shared


def _listing(grid: HookGrid, placements: Sequence[Pentomino]) -> str:
    if not placements:
        return "it fits nowhere"
    each = (f"[{' '.join(map(grid.name, cells))}]" for cells in placements)
    return f"it can only be {either(each)}"


class FirstPentomino(_OfPlacements):
    """What is common to all the placements that would make a pentomino the first in its line."""

    name, level = "pentomino-clue", Level.MEDIUM

    def __init__(self, grid: HookGrid, no_2x2: bool, clue: Clue, reading: Reading) -> None:
        super().__init__(grid, no_2x2)
        self.clue, self.clue_name = clue, name_of(clue)
        self._line = list(map(grid.cell, reading.cells))
        self._lettered = self._placements.lettered[str(reading.value)]

    def allows(self, board: HookBoard) -> Options:
        return _shared(self._seen_first(board), self._line[0])

    def _seen_first(self, board: HookBoard) -> Iterator[tuple[Pentomino, Options]]:
        among = self._lettered
        for at, cell in enumerate(self._line):
            for each, options in self._fitting(board, among & self._placements.on[cell]):
                yield each, {**dict.fromkeys(self._line[:at], EMPTY), **options}
            if board.filled >> cell & 1:
                return
            among &= ~self._placements.on[cell]

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        fitting = [each for each, _ in self._seen_first(board)]
        words = f"{clue_phrase(self.clue)} is the first pentomino seen from there"
        look = bits_of([*self._line, *(cell for each in fitting for cell in each)])
        return Reason(f"{words}; {self._conditions()}, {_listing(board.grid, fitting)}", look)


class PentominoCover(_OfPlacements):
    """A filled cell is part of a pentomino, and a cell that none can cover is empty."""

    name, level = "pentomino", Level.MEDIUM

    def __init__(self, grid: HookGrid, no_2x2: bool, cell: int) -> None:
        super().__init__(grid, no_2x2)
        self._cell, self._covering = cell, self._placements.on[cell]

    def allows(self, board: HookBoard) -> Options:
        if board.options[self._cell] == EMPTY:
            return {}
        fitting = self._fitting(board, self._covering)
        if not board.filled >> self._cell & 1:
            return {} if any(fitting) else {self._cell: EMPTY}
        return _shared(fitting, self._cell)

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        grid, fitting = board.grid, [each for each, _ in self._fitting(board, self._covering)]
        cell, conditions = grid.name(self._cell), self._conditions()
        if not fitting:
            look = grid.around(1 << self._cell)
            return Reason(f"No pentomino {conditions} can cover {cell}", look)
        look = bits_of(cell for each in fitting for cell in each)
        return Reason(f"A pentomino covers {cell}; {conditions}, {_listing(grid, fitting)}", look)
