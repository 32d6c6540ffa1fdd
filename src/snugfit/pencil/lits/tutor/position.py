"""A board with marks, and the options that the marks plainly leave to each region."""

from __future__ import annotations

from copy import copy
from typing import NamedTuple

from snugfit.pencil.lits.model import LETTERS
from snugfit.pencil.lits.tutor.layout import Cells, Layout, Options

OPEN, DARK, LIGHT = range(3)  # a cell that is unmarked, shaded, unshaded
CellMark = tuple[int, int]


class Objection(NamedTuple):
    """Why a region cannot take some options: they `would` do something."""

    options: Options
    would: str
    cells: Cells  # where to look
    regions: tuple[int, ...] = ()  # the others that it rests on
    subject: str = ""  # the options in words, where the rule itself has some


class Position:
    """For each region: the options that fit its own marks, those of them that fill no 2x2 block
    with its neighbours' shading, and those of these that touch no shading of their own shape.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.marks = bytearray(len(layout.covering))
        self.open_cells = list(layout.cells)
        self.fitting = [(1 << len(each)) - 1 for each in layout.tetrominoes]
        self.unblocked = list(self.fitting)
        self.left = list(self.fitting)
        self.letters = [self._only_letter(region) for region in range(len(self.left))]
        self.changed = set(range(len(self.left)))  # the regions, until someone clears this

    def copy(self) -> Position:
        twin = copy(self)
        twin.marks, twin.changed = self.marks.copy(), self.changed.copy()
        twin.open_cells, twin.letters = self.open_cells.copy(), self.letters.copy()
        twin.fitting, twin.unblocked = self.fitting.copy(), self.unblocked.copy()
        twin.left = self.left.copy()
        return twin

    def mark(self, cell: int, value: int) -> None:
        layout = self.layout
        region, covering = layout.region_of[cell], layout.covering[cell]
        self.marks[cell] = value
        self.open_cells[region] = tuple([each for each in self.open_cells[region] if each != cell])
        self.require(region, covering if value == DARK else ~covering)
        if value == DARK:
            self._keep_shape_away(cell)
            for corner in layout.corners_needing.get(cell, ()):
                if self.unblocked[corner.region] & corner.options and self.is_shaded(corner.rest):
                    self._narrow(corner.region, ~corner.options)

    def require(self, region: int, options: Options) -> None:
        self.fitting[region] &= options
        self._narrow(region, options)

    def is_shaded(self, cells: Cells) -> bool:
        for cell in cells:  # noqa: SIM110 - `all` takes three times as long, and this is hot
            if self.marks[cell] != DARK:
                return False
        return True

    def agreed(self, region: int, options: Options) -> list[CellMark]:
        """The open cells of a region that all these options shade, or that none does."""
        marks, covering = [], self.layout.covering
        for cell in self.open_cells[region]:
            shading = options & covering[cell]
            if not shading:
                marks.append((cell, LIGHT))
            elif shading == options:
                marks.append((cell, DARK))
        return marks

    def against(self, mark: CellMark) -> Options:
        """The options that fit the marks so far, but not this one."""
        cell, value = mark
        covering = self.layout.covering[cell]
        return self.fitting[self.layout.region_of[cell]] & (
            ~covering if value == DARK else covering
        )

    def _narrow(self, region: int, options: Options) -> None:
        self.unblocked[region] &= options
        self.left[region] &= options
        self.changed.add(region)
        if self.letters[region] is None:
            self.letters[region] = self._only_letter(region)
            if self.letters[region] is not None:
                for cell in self.layout.cells[region]:
                    if self.marks[cell] == DARK:
                        self._keep_shape_away(cell)

    def _only_letter(self, region: int) -> int | None:
        options = self.unblocked[region]
        for letter in range(len(LETTERS)):
            if not options & ~self.layout.shaped[region][letter]:
                return letter
        return None

    def _keep_shape_away(self, shaded: int) -> None:
        layout = self.layout
        letter = self.letters[layout.region_of[shaded]]
        if letter is None:
            return
        for near in layout.across_borders(shaded):
            there = layout.region_of[near]
            if touching := self.left[there] & layout.covering[near] & layout.shaped[there][letter]:
                self.left[there] ^= touching
                self.changed.add(there)
