"""What never changes on a board: each region's tetrominoes, and how they meet their neighbours'."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil.lits.model import LETTERS, Lits
from snugfit.pencil.lits.search.board import Board

Options = int
Cells = tuple[int, ...]  # by their numbers on the Board


class Corner(NamedTuple):
    """One region's share of a 2x2 block: its `options` fill the block if the `rest` is shaded."""

    region: int
    options: Options
    rest: Cells
    block: Cells


class Clash(NamedTuple):
    """Any of `mine` breaks a rule beside any of `theirs`, if the `rest` is shaded."""

    mine: Options
    theirs: Options
    rest: Cells = ()


class Border:
    """How one region's options get on with a neighbour's."""

    def __init__(self) -> None:
        self.contacts: list[tuple[int, int]] = []  # pairs of cells, mine first
        self.touches: list[Clash] = []  # which break no rule by themselves
        self.same_shapes: list[Clash] = []
        self.blocks: list[Clash] = []  # that lie in these two regions
        self.junctions: list[Clash] = []  # blocks that a third region has a share of
        self._smothering: dict[tuple[Options, tuple[Clash, ...]], Options] = {}
        self._meeting: dict[Options, Options] = {}

    def smothering(self, theirs: Options, junctions: tuple[Clash, ...]) -> Options:
        """My options that clash with every one of theirs."""
        key = theirs, junctions
        if key not in self._smothering:
            clashes = [*self.same_shapes, *self.blocks, *junctions]
            self._smothering[key] = against_all(clashes, theirs)
        return self._smothering[key]

    def meeting(self, theirs: Options) -> Options:
        """My options that touch one of theirs and do not clash with it."""
        if theirs not in self._meeting:
            clashes, meeting, touching = self.same_shapes + self.blocks, 0, 0
            for touch in self.touches:
                touching |= touch.theirs
            for option in each_of(theirs & touching):
                meeting |= _against(self.touches, option) & ~_against(clashes, option)
            self._meeting[theirs] = meeting
        return self._meeting[theirs]


class Layout:
    def __init__(self, puzzle: Lits, search: Search) -> None:
        self.board = board = Board(puzzle, search)
        self.region_of = board.region_of
        self.cells = [tuple(map(board.number, each)) for each in puzzle.cells_by_region.values()]
        self.tetrominoes = board.tetrominoes()
        self.covering: list[Options] = [0] * len(board.region_of)  # by cell
        self.shaped = [[0] * len(LETTERS) for _ in self.cells]  # by region, then letter
        for region, tetrominoes in enumerate(search.watching(self.tetrominoes, 16)):
            for index, (letter, *cells) in enumerate(tetrominoes):
                self.shaped[region][letter] |= 1 << index
                for cell in cells:
                    self.covering[cell] |= 1 << index
        self.borders: list[dict[int, Border]] = [defaultdict(Border) for _ in self.cells]
        self.corners_of: list[list[Corner]] = [[] for _ in self.cells]
        self.corners_needing: dict[int, list[Corner]] = defaultdict(list)  # by a cell of `rest`
        for cell in search.watching(range(len(self.covering)), 256):
            if self.covering[cell]:
                self._add_contacts(cell)
                self._add_block(cell)

    def square(self, cell: int) -> Square:
        y, x = divmod(cell - 1, self.board.stride)
        return x, y - 1

    def across_borders(self, cell: int) -> Iterator[int]:
        """The cells beside this one that another region could shade."""
        stride, region = self.board.stride, self.region_of[cell]
        for near in (cell - stride, cell - 1, cell + 1, cell + stride):
            if self.covering[near] and self.region_of[near] != region:
                yield near

    def _add_contacts(self, cell: int) -> None:
        here = self.region_of[cell]
        for near in self.across_borders(cell):
            there = self.region_of[near]
            border, mine, theirs = (
                self.borders[here][there],
                self.covering[cell],
                self.covering[near],
            )
            border.contacts.append((cell, near))
            border.touches.append(Clash(mine, theirs))
            for my_shape, their_shape in zip(self.shaped[here], self.shaped[there], strict=True):
                if mine & my_shape and theirs & their_shape:
                    border.same_shapes.append(Clash(mine & my_shape, theirs & their_shape))

    def _add_block(self, top_left: int) -> None:
        stride = self.board.stride
        block = top_left, top_left + 1, top_left + stride, top_left + stride + 1
        shares: dict[int, Options] = {}
        for cell in block:
            region = self.region_of[cell]
            shares[region] = shares.get(region, -1) & self.covering[cell]
        if not all(shares.values()):
            return
        for here, mine in shares.items():
            rest = tuple(cell for cell in block if self.region_of[cell] != here)
            corner = Corner(here, mine, rest, block)
            self.corners_of[here].append(corner)
            for cell in rest:
                self.corners_needing[cell].append(corner)
            for there in sorted(shares.keys() - {here}):
                border = self.borders[here][there]
                thirds = tuple(cell for cell in rest if self.region_of[cell] != there)
                clashes = border.junctions if thirds else border.blocks
                clashes.append(Clash(mine, shares[there], thirds))


def each_of(options: Options) -> Iterator[Options]:
    while options:
        lowest = options & -options
        yield lowest
        options ^= lowest


def against_all(clashes: list[Clash], theirs: Options) -> Options:
    """My options that have one of these clashes with every one of theirs, who must have some."""
    mine = -1
    for option in each_of(theirs):
        mine &= _against(clashes, option)
        if not mine:
            break
    return mine


def _against(clashes: list[Clash], their_option: Options) -> Options:
    mine = 0
    for clash in clashes:
        if clash.theirs & their_option:
            mine |= clash.mine
    return mine
