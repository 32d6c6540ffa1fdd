"""Where the pieces of a bank can still lie, found for a whole board at once.

A placement is a pose with its top left corner on a cell, which is its *start*. Its *halo* is the
cells round it, which no other piece may take.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from snugfit.core.grouping import grouped
from snugfit.geometry.cells import Square, neighbours, squares
from snugfit.pencil.banks import Polyomino, poses_of
from snugfit.pencil.bit_grid import BitGrid, members
from snugfit.pencil.rules.counts import Quota
from snugfit.pencil.rules.rule import Shades

_REMEMBERED = 256


class Lying(NamedTuple):
    """One pose of a shape. Its cells and halo are given from its start."""

    shape: int
    cells: Polyomino
    halo: tuple[Square, ...]
    slices: tuple[tuple[int, tuple[Square, ...]], ...]  # an axis, and several cells in a line


class Places(NamedTuple):
    finished: int  # the cells of the pieces that nothing can be added to
    copies: list[int]  # that are left of each shape
    starts: list[int]  # of each pose
    stray: int  # the cells of a finished piece that the bank does not have


class Placing:
    """`lines` is the quotas of rows and columns, which a piece may not overfill."""

    def __init__(
        self,
        grid: BitGrid,
        copies: dict[Polyomino, int],
        apart_at_corners: bool,
        lines: Sequence[Quota] = (),
    ) -> None:
        self.grid, self.shapes, self.copies = grid, list(copies), list(copies.values())
        self.poses = [
            _lying(number, pose, apart_at_corners)
            for number, shape in enumerate(self.shapes)
            for pose in poses_of(shape)
        ]
        self.lines = lines
        self._shape_of = {pose.cells: pose.shape for pose in self.poses}
        self._cells = {cell for pose in self.poses for cell in pose.cells}
        self._halos = {cell for pose in self.poses for cell in pose.halo}
        self._longest = max((len(line) for p in self.poses for _, line in p.slices), default=0)
        self.places = lru_cache(_REMEMBERED)(self._find_places)
        self._stocks = [(0, self.copies, 0)]  # finished cells, copies left, and any stray
        self.placement = cache(self._placement)
        self._over = cache(self._find_over)

    def of_shape(self, marks: Shades, shape: int) -> Iterator[Shades]:
        for number, starts in enumerate(self.places(marks).starts):
            if self.poses[number].shape == shape:
                yield from (self.placement(number, start) for start in members(starts))

    def over(self, marks: Shades, cell: int) -> Iterator[Shades]:
        """The placements that cover a cell."""
        for number, (starts, near) in enumerate(
            zip(self.places(marks).starts, self._over(cell), strict=True)
        ):
            if starts & near:
                yield from (self.placement(number, start) for start in members(starts & near))

    def coverable(self, marks: Shades) -> int:
        cells, width = 0, self.grid.width
        for pose, starts in zip(self.poses, self.places(marks).starts, strict=True):
            if starts:
                for x, y in pose.cells:
                    cells |= starts << y * width + x
        return cells

    def _placement(self, number: int, start: int) -> Shades:
        pose, moved = self.poses[number], self.grid.moved
        cells, halo = (
            sum(moved(1 << start, *at) for at in part) for part in (pose.cells, pose.halo)
        )
        return Shades(cells, halo)

    def _find_over(self, cell: int) -> list[int]:
        moved = {(x, y): self.grid.moved(1 << cell, -x, -y) for x, y in self._cells}
        return [sum(map(moved.__getitem__, pose.cells)) for pose in self.poses]

    def _find_places(self, marks: Shades, within_counts: bool = True) -> Places:
        grid = self.grid
        undecided = grid.everywhere & ~marks.cells
        growing = grid.reached(grid.around(undecided) & marks.shaded, marks.shaded)
        finished = marks.shaded ^ growing
        copies, stray = self._stock_after(finished)
        usable = self._seen_from_starts(undecided | growing, self._cells)
        shaded = self._seen_from_starts(marks.shaded, self._halos)
        all_starts = []
        for shape, cells, halo, _ in self.poses:
            starts = -1 if copies[shape] > 0 else 0
            for cell in cells if starts else ():
                starts &= usable[cell]
            touching = 0
            for cell in halo if starts else ():
                touching |= shaded[cell]
            all_starts.append(starts & ~touching)
        if self.lines and within_counts:
            self._drop_overfilling(marks, all_starts)
        return Places(finished, copies, all_starts, stray)

    def _seen_from_starts(self, cells: int, offsets: set[Square]) -> dict[Square, int]:
        """For each offset, the starts from which it leads to one of these cells."""
        return {(x, y): self.grid.moved(cells, -x, -y) for x, y in offsets}

    def _stock_after(self, finished: int) -> tuple[list[int], int]:
        """Marks mostly grow from one call to the next, so it goes on from an earlier answer."""
        while not self._are_whole_pieces(self._stocks[-1][0], finished):
            self._stocks.pop()
        counted, copies, stray = self._stocks[-1]
        if counted == finished:
            return copies, stray
        copies = copies.copy()
        for patch in self.grid.patches(finished ^ counted):
            shape = self.shape_at(patch)
            if shape is None or not copies[shape]:
                stray = patch
            else:
                copies[shape] -= 1
        self._stocks.append((finished, copies, stray))
        return copies, stray

    def _are_whole_pieces(self, some: int, finished: int) -> bool:
        return self.grid.around(some) & finished == some

    def shape_at(self, patch: int) -> int | None:
        cells = self.grid.squares(patch)
        left, top = min(x for x, _ in cells), cells[0][1]
        return self._shape_of.get(tuple(sorted((x - left, y - top) for x, y in cells)))

    def _drop_overfilling(self, marks: Shades, all_starts: list[int]) -> None:
        """Drop the placements that would add more shaded cells to a line than it wants."""
        grid = self.grid
        wanting = [[0] * self._longest, [0] * self._longest]  # the lines, by axis and number
        for line in self.lines:
            # A line of one cell has no direction, and no slice lies along it.
            if line.cells.bit_count() > 1 and 0 <= (wanted := line.wanted(marks)) < self._longest:
                is_column = line.cells & line.cells >> grid.width
                wanting[bool(is_column)][wanted] |= line.cells
        new = self._seen_from_starts(grid.everywhere & ~marks.shaded, self._cells)
        for number, pose in enumerate(self.poses):
            for axis, cells in pose.slices if all_starts[number] else ():
                adding = [-1]  # the starts at which it adds at least 0, 1, 2... cells
                for cell in cells:
                    adding.append(0)
                    for many in range(len(adding) - 1, 0, -1):
                        adding[many] |= adding[many - 1] & new[cell]
                too_many = 0
                for lines, starts in zip(wanting[axis], adding[1:], strict=False):
                    too_many |= starts & lines >> grid.cell(cells[0])
                all_starts[number] &= ~too_many


@cache
def _lying(shape: int, cells: Polyomino, apart_at_corners: bool) -> Lying:
    near = {each for cell in cells for each in neighbours(cell)}
    if apart_at_corners:
        near |= {(x + i - 1, y + j - 1) for x, y in cells for i, j in squares(3, 3)}
    lines = [
        (axis, tuple(line))
        for axis in (0, 1)
        for line in grouped((cell[1 - axis], cell) for cell in cells).values()
    ]
    slices = tuple((axis, line) for axis, line in lines if len(line) > 1)
    return Lying(shape, cells, tuple(sorted(near.difference(cells))), slices)
