"""Where pentominoes can lie. A set of placements is an integer, with a bit for each."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from snugfit.geometry.cells import squares
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.pencil.hooks.search.tiling import places_of
from snugfit.pencil.hooks.tutor.board import NOT_EMPTY
from snugfit.pencil.hooks.tutor.grid import Grid, bits_of, members


class Placement(NamedTuple):
    letter: str
    cells: tuple[int, ...]


class Placements:
    def __init__(self, grid: Grid) -> None:
        self.every = [
            Placement(letter, tuple(sorted(map(grid.cell, place))))
            for letter in PENTOMINOES
            for place in places_of(letter, grid.size)
        ]
        self.lettered = dict.fromkeys(PENTOMINOES, 0)
        self.on = [0] * len(grid.cells)
        for number, (letter, cells) in enumerate(self.every):
            self.lettered[letter] |= 1 << number
            for cell in cells:
                self.on[cell] |= 1 << number
        self._blocks = [
            [grid.cell((left + x, top + y)) for x, y in squares(2, 2)]
            for left, top in squares(grid.size - 1, grid.size - 1)
        ]
        self.open = lru_cache(maxsize=256)(self._open)

    def _open(self, empty: int, filled: int, no_2x2: bool) -> int:
        """Those that cover no empty cell, and fill no block if that is a rule."""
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


@cache
def placements_in(grid: Grid) -> Placements:
    return Placements(grid)


@lru_cache(maxsize=2**16)
def summing(options: tuple[int, ...]) -> tuple[int, ...]:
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
