"""A board that is being divided into regions, and the small changes that a generator makes to it.

A cell that is in no region yet is a *hole*.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from snugfit.core.search import Search
from snugfit.geometry.cells import Square, is_one_patch, neighbours, reading_order
from snugfit.kinds.writing import kind_of
from snugfit.pencil.grading import Grading
from snugfit.pencil.regions.model import OPEN, RegionPuzzle
from snugfit.pencil.regions.planting import Ground, Letters, Planter
from snugfit.pencil.regions.theme import Theme

_RESHADING = 0.3  # the share of changes that may shade a drawn region anew
_MOST_RIVALS = 10  # second solutions that one regrowing may rule out
Owner = str | int  # a drawn region's label, or the number of one that is planted
Owners = dict[Square, Owner]


class Division(NamedTuple):
    owners: Owners
    solution: Letters  # the one that was planted


class Divider:
    """Under symmetry, each change is made to its image too."""

    def __init__(
        self, planter: Planter, theme: Theme, random: Random, search: Search, stays_easy: bool
    ) -> None:
        self.planter, self.theme, self.random, self._search = planter, theme, random, search
        self.cells = sorted([*theme.drawn, *theme.open], key=reading_order)
        self._open = set(theme.open)
        self._stays_easy = stays_easy  # a finished board can seldom be steered to that
        self._numbers = count()
        # Some regions grow faster than others, which gives the spread of sizes that setters have.
        self._weights: dict[Owner, float] = defaultdict(lambda: random.expovariate(1) ** 2 + 0.01)

    # Judging a division

    def board(self, owners: Owners) -> RegionPuzzle:
        """The puzzle in which cells have these owners. A number must not pass for a drawn label."""
        rows: list[list[str | None]] = [[None] * self.theme.width for _ in range(self.theme.height)]
        for (x, y), owner in owners.items():
            rows[y][x] = owner if isinstance(owner, str) else f"{OPEN} {owner}"
        return self.planter.model(rows, self.theme.walls)

    def solutions(self, owners: Owners) -> Iterator[Letters]:
        board = self.board(owners)
        for solution in kind_of(board).solver().solutions(board, self._search):
            grid = solution.grid
            yield {(x, y): grid[y][x] for x, y in self.cells if grid[y][x] != "."}

    def grading(self, owners: Owners) -> Grading:
        return Grading(self.planter.solving(self.board(owners), self._search))

    def doubtful_cells(self, division: Division) -> set[Square]:
        """There are none if the planted solution is the only one, and is easy enough."""
        owners, planted = division
        is_solved = False
        for solution in self.solutions(owners):
            if shaded_too := solution.keys() - planted.keys():
                return shaded_too
            is_solved = True
        if not is_solved:
            return set(planted)
        return set(self.grading(owners).beyond_easy) - planted.keys() if self._stays_easy else set()

    # Changing it

    def regions_round(self, owners: Owners, cell: Square, most: int) -> set[Owner]:
        """Choose a few regions near a cell, or near the drawn region that it is part of."""
        drawn, cells = self.theme.drawn, [cell]
        may_reshade = self.random.random() < _RESHADING
        if may_reshade and cell in drawn:
            cells = [each for each, label in drawn.items() if label == drawn[cell]]
        near = _round(cells) if most <= 2 else _round(_round(cells))
        near = [each for each in near if each in owners]
        if not may_reshade:
            near = [each for each in near if each not in drawn] or near
        chosen = self.random.choices(near, k=most) if near else []
        return {owners[each] for both in self.theme.images(chosen) for each in both}

    def replanted(self, division: Division, cleared: set[Owner]) -> Division | None:
        """Clear some regions, and plant their ground afresh."""
        owners = {cell: owner for cell, owner in division.owners.items() if owner not in cleared}
        kept = {cell: letter for cell, letter in division.solution.items() if cell in owners}
        if (in_drawn := self.theme.shading(kept, cleared, self.random)) is None:
            return None
        owners |= self.theme.drawn
        free = self._open - owners.keys()
        if division.owners:  # elsewhere nothing more will fit than before
            lost = (cell for cell, owner in division.owners.items() if owner in cleared)
            free &= set(_round(set(_round(lost))))
        ground = Ground(kept | in_drawn, free, self.random, self.theme.images)
        if not self.planter.plant(ground):
            return None
        for region in ground.regions:
            owners |= dict.fromkeys(region, next(self._numbers))
        # Open cells that no region could grow into would stay holes.
        has_room = all(not owners.keys().isdisjoint(patch) for patch in self.theme.open_patches)
        return Division(owners, ground.shading) if has_room else None

    def shrunk(self, division: Division, regions: set[Owner]) -> Division:
        """Make holes of the cells that some regions can do without."""
        smaller = Division(dict(division.owners), division.solution)
        cells = {cell for cell, owner in division.owners.items() if owner in regions}
        while hole := self._spare_cell(smaller, cells & smaller.owners.keys()):
            for (each,) in self.theme.images([hole]):
                del smaller.owners[each]
        return smaller

    def regrown(self, changed: Division, holes: Iterable[Square], least: int) -> Division | None:
        """Fill the holes at and beside these, so that `least` cells or more are in regions.

        All are filled before the solver is asked. Each rival solution then takes one cell back.
        """
        grown = Division(dict(changed.owners), changed.solution)
        near = [cell for cell in dict.fromkeys(_round(holes)) if cell in self._open]
        self.random.shuffle(near)
        refused: set[tuple[Square, Owner]] = set()
        for _ in range(_MOST_RIVALS):
            for cell in near + near:  # a hole among holes must wait for its neighbours
                if cell not in grown.owners:
                    self._fill(grown, cell, refused)
            if len(grown.owners) < least:
                return None
            if not (doubtful := self.doubtful_cells(grown)):
                return grown
            if not (hole := self._spare_cell(grown, doubtful)):
                return None
            for (each,) in self.theme.images([hole]):
                refused.add((each, grown.owners.pop(each)))
            near.append(hole)
        return None

    def handed_over(self, division: Division, cell: Square, near: Square) -> Owners | None:
        """Give a spare cell to its neighbour's region, unless that plainly allows a rival."""
        owners = division.owners
        if near not in self._open or owners[near] == owners[cell]:
            return None
        if not self._spare_cell(division, {cell}):
            return None
        if self.planter.could_shade(division.solution, _cells_of(owners, owners[near]), cell):
            return None
        changed = owners | {a: owners[b] for a, b in self.theme.images([cell, near])}
        return changed if is_one_patch(_cells_of(changed, changed[cell])) else None

    def _fill(self, division: Division, hole: Square, refused: set[tuple[Square, Owner]]) -> None:
        """Give a hole to a region beside it, unless that plainly allows a second solution."""
        owners, solution = division
        beside = [near for near in neighbours(hole) if near in owners and near in self._open]
        beside.sort(key=lambda near: self.random.expovariate(self._weights[owners[near]]))
        for near in beside:
            if (hole, owners[near]) in refused:
                continue
            if not self.planter.could_shade(solution, _cells_of(owners, owners[near]), hole):
                owners |= {a: owners[b] for a, b in self.theme.images([hole, near])}
                return
            refused.add((hole, owners[near]))

    def _spare_cell(self, division: Division, cells: set[Square]) -> Square | None:
        """Choose one of these cells that is unshaded, and without which its region is whole."""
        owners, solution = division
        loose = sorted((cells & self._open).difference(solution))
        for cell in self.random.sample(loose, len(loose)):
            if is_one_patch(_cells_of(owners, owners[cell]).difference(*self.theme.images([cell]))):
                return cell
        return None


def _cells_of(owners: Owners, region: Owner) -> set[Square]:
    return {cell for cell, owner in owners.items() if owner == region}


def _round(cells: Iterable[Square]) -> list[Square]:
    """Some cells and their neighbours, each as often as it is met."""
    return [near for cell in cells for near in (cell, *neighbours(cell))]
