"""A board with marks, and the options that the marks plainly leave to each region."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from typing import NamedTuple

from snugfit.pencil import SHADED, UNSHADED
from snugfit.pencil.lits.model import LETTERS
from snugfit.pencil.lits.tutor.layout import Cells, Layout, Options

CellMark = tuple[int, str]  # SHADED or UNSHADED
Side = tuple[int, ...]  # neighbours of a region that could be joined to each other without it


class Exclusion(NamedTuple):
    """Why a region cannot take some options: they `would` do something."""

    options: Options
    would: str
    cells: Cells  # where to look
    regions: tuple[int, ...] = ()  # the others that it rests on
    subject: str = ""  # the options in words, where the rule itself has some


class Position:
    """The marks so far, and three ever smaller sets of each region's options.

    Those in `fitting` fit the region's own marks. Those in `unblocked` also fill no 2x2 block with
    its neighbours' shading, and those in `left` also touch no shading of their own shape.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.shaded = bytearray(len(layout.covering))  # a flag for each cell
        self.open_cells = list(layout.cells)
        self.fitting = [(1 << len(each)) - 1 for each in layout.tetrominoes]
        self.unblocked = list(self.fitting)
        self.left = list(self.fitting)
        self.letters = [self._only_letter(region) for region in range(len(self.left))]
        self.changed = set(range(len(self.left)))  # the regions, until someone clears this
        self.graph = RegionGraph(layout)

    def copy(self) -> Position:
        twin = copy(self)
        twin.shaded, twin.changed = self.shaded.copy(), self.changed.copy()
        twin.open_cells, twin.letters = self.open_cells.copy(), self.letters.copy()
        twin.fitting, twin.unblocked = self.fitting.copy(), self.unblocked.copy()
        twin.left, twin.graph = self.left.copy(), self.graph.copy()
        return twin

    def mark(self, cell: int, value: str) -> None:
        layout = self.layout
        region, covering = layout.region_of[cell], layout.covering[cell]
        self.shaded[cell] = is_shaded = value == SHADED
        self.open_cells[region] = tuple([each for each in self.open_cells[region] if each != cell])
        self.require(region, covering if is_shaded else ~covering)
        if is_shaded:
            self._keep_shape_away(cell)
            for corner in layout.corners_needing.get(cell, ()):
                if self.unblocked[corner.region] & corner.options and self.is_shaded(corner.rest):
                    self._narrow(corner.region, ~corner.options)

    def require(self, region: int, options: Options) -> None:
        self.fitting[region] &= options
        self._narrow(region, options)

    def is_shaded(self, cells: Cells) -> bool:
        for cell in cells:  # noqa: SIM110 - `all` takes three times as long, and this is hot
            if not self.shaded[cell]:
                return False
        return True

    def agreed(self, region: int, options: Options) -> list[CellMark]:
        """The open cells of a region that all these options shade, or that none does."""
        marks, covering = [], self.layout.covering
        for cell in self.open_cells[region]:
            shading = options & covering[cell]
            if not shading:
                marks.append((cell, UNSHADED))
            elif shading == options:
                marks.append((cell, SHADED))
        return marks

    def against(self, region: int, marks: Sequence[CellMark]) -> Options:
        """The options left by the marks so far that break one of these, or all if given none."""
        breaking = 0 if marks else -1
        for cell, value in marks:
            covering = self.layout.covering[cell]
            breaking |= ~covering if value == SHADED else covering
        return self.fitting[region] & breaking

    def unshaded(self, cells: Cells) -> list[int]:
        return [cell for cell in cells if not self.shaded[cell]]

    def _narrow(self, region: int, options: Options) -> None:
        self.unblocked[region] &= options
        self.left[region] &= options
        self.changed.add(region)
        if self.letters[region] is None:
            self.letters[region] = self._only_letter(region)
            if self.letters[region] is not None:
                for cell in self.layout.cells[region]:
                    if self.shaded[cell]:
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


class RegionGraph:
    """Which regions can still touch, and so which ones the shading must pass through.

    A *link* joins two regions while they have options that touch and break no rule.
    """

    def __init__(self, layout: Layout) -> None:
        self.links = [tuple(borders) for borders in layout.borders]
        self._sides: dict[int, list[Side]] | None = None  # of the regions that have several
        self.stranded: list[int] = []  # the fewest regions from which no link leads to the rest

    def copy(self) -> RegionGraph:
        twin = copy(self)
        twin.links = self.links.copy()
        return twin

    def sides(self, region: int) -> list[Side]:
        """Group a region's neighbours, so that its tetromino must touch one from each group."""
        assert self._sides is not None
        if len(self.links) == 1:
            return []
        return self._sides.get(region) or [self.links[region]]

    def update(self, position: Position, changed: Iterable[int]) -> list[int]:
        """Cut the links that these regions have lost. Returns those whose sides may be new."""
        has_cut = False
        for here in changed:
            borders, left = position.layout.borders[here], position.left
            for there in self.links[here]:
                if not left[here] & borders[there].meeting(left[there]):
                    self.links[here] = tuple([each for each in self.links[here] if each != there])
                    self.links[there] = tuple([each for each in self.links[there] if each != here])
                    has_cut = True
        if self._sides is not None and not has_cut:
            return []
        before, self._sides = self._sides or {}, self._find_sides(position)
        return [region for region, sides in self._sides.items() if before.get(region) != sides]

    def reached(self, starts: Collection[int], without: int | None = None) -> list[int]:
        found, seen = list(starts), {*starts, without}
        for region in found:
            for near in self.links[region]:
                if near not in seen:
                    seen.add(near)
                    found.append(near)
        return found

    def _find_sides(self, position: Position) -> dict[int, list[Side]]:
        """Find the cut vertices, and the sides that each separates, by depth-first search."""
        links = self.links
        order, furthest_back = [0] * len(links), [0] * len(links)  # numbered from 1 as they are met
        order[0] = furthest_back[0] = met = 1
        branches: dict[int, list[Side]] = {}
        path = [(0, iter(links[0]))]
        while path:
            here, untried = path[-1]
            for there in untried:
                if not order[there]:
                    met += 1
                    order[there] = furthest_back[there] = met
                    path.append((there, iter(links[there])))
                    break
                if order[there] < furthest_back[here]:
                    furthest_back[here] = order[there]
            else:
                path.pop()
                if not path:
                    break
                parent = path[-1][0]
                if furthest_back[here] < furthest_back[parent]:
                    furthest_back[parent] = furthest_back[here]
                if furthest_back[here] >= order[parent] and position.open_cells[parent]:
                    side = tuple([near for near in links[parent] if order[near] >= order[here]])
                    branches.setdefault(parent, []).append(side)
        if met < len(links):
            apart = self.reached([order.index(0)])
            self.stranded = min(self.reached([0]), apart, key=len)
        for region, sides in branches.items():
            if rest := tuple([near for near in links[region] if not any(near in s for s in sides)]):
                sides.append(rest)
        return branches
