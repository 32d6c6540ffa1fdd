"""What never changes on a board: each region's tetrominoes, and how they meet their neighbours'."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil.bit_grid import each_bit
from snugfit.pencil.lits.board import Board
from snugfit.pencil.lits.model import LETTERS, Lits
from snugfit.pencil.regions.model import region_phrase
from snugfit.text.wording import listed, short_place

MOST_NAMED = 8  # regions, or cells that a tetromino misses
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
        self._conflicting: dict[tuple[Options, tuple[Clash, ...]], Options] = {}
        self._meeting: dict[Options, Options] = {}

    def conflicting(self, theirs: Options, junctions: tuple[Clash, ...]) -> Options:
        """This region's options that clash with every one of the neighbour's."""
        key = theirs, junctions
        if key not in self._conflicting:
            clashes = [*self.same_shapes, *self.blocks, *junctions]
            self._conflicting[key] = against_all(clashes, theirs)
        return self._conflicting[key]

    def meeting(self, theirs: Options) -> Options:
        """This region's options that touch one of the neighbour's without clashing with it."""
        if theirs not in self._meeting:
            clashes, meeting, touching = self.same_shapes + self.blocks, 0, 0
            for touch in self.touches:
                touching |= touch.theirs
            for option in each_bit(theirs & touching):
                meeting |= _against(self.touches, option) & ~_against(clashes, option)
            self._meeting[theirs] = meeting
        return self._meeting[theirs]


class Layout:
    """The tables that the rules look things up in, and the names that sentences use."""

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

    def cell_name(self, cell: int) -> str:
        return short_place(self.square(cell))

    def cell_names(self, cells: Iterable[int]) -> str:
        return listed(map(self.cell_name, cells), most=10)

    def block_name(self, block: Cells) -> str:
        return f"the 2x2 block from {self.cell_name(block[0])} to {self.cell_name(block[-1])}"

    def region_name(self, region: int) -> str:
        return region_phrase(self.square(self.cells[region][0]))

    def region_names(self, regions: Sequence[int], joint: str = "and") -> str:
        firsts = (self.cell_name(self.cells[region][0]) for region in sorted(regions))
        noun = "regions" if joint == "and" and len(regions) != 1 else "region"
        return f"the {noun} at {listed(firsts, MOST_NAMED)}".replace(" and ", f" {joint} ")

    def any_that(self, does: str, cells: Sequence[int]) -> str:
        """Words such as "any tetromino on both r1c1 and r1c2", or none if there are no cells."""
        every = {0: "", 1: "", 2: "both "}.get(len(cells), "all of ")
        return f"any tetromino {does} {every}{self.cell_names(cells)}" if cells else ""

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
            border = self.borders[here][there]
            mine, theirs = self.covering[cell], self.covering[near]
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


def against_all(clashes: list[Clash], theirs: Options) -> Options:
    """One region's options that clash with every one of `theirs`, which must not be empty."""
    mine = -1
    for option in each_bit(theirs):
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
