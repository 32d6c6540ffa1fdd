"""Whether some of a solid's pieces stay where they are put, before the others are there."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, hypot, pi, tau

from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Vector
from snugfit.geometry.surfaces import middle_of
from snugfit.packing.model import Packing
from snugfit.packing.pictures.standing import grid_shown
from snugfit.packing.pieces import Placement

_TINY = 1e-6


class Balance:
    """The target stands on a table, the way up that it is shown.

    A cell is *firm* if it is on the table or all that is under it is firm. Only firm cells bear
    weight, so no piece tips another over.
    """

    def __init__(self, puzzle: Packing) -> None:
        self._grid, self._placed = grid_shown(puzzle), puzzle.placed
        self._fixed = puzzle.container.union(*(cells for _, cells in puzzle.placed))
        depths = {cell: max(z for _, _, z in self._corners(cell)) for cell in puzzle.target}
        table = max(depths.values())
        self._on_table = {cell for cell, depth in depths.items() if depth > table - _TINY}

    def holds(self, pieces: Sequence[Placement]) -> bool:
        """Whether these all stay put. The puzzle's own placed pieces are fixed, and bear weight."""
        firm, pieces = set(self._fixed), [each for each in pieces if each not in self._placed]
        every = [cell for _, cells in pieces for cell in cells]
        for cell in sorted(every, key=self._depth, reverse=True):
            if cell in self._on_table or firm.issuperset(self._under(cell)):
                firm.add(cell)
        return all(self._rests(cells, firm) for _, cells in pieces)

    def _rests(self, cells: Sequence[Cube], firm: set[Cube]) -> bool:
        """Whether the centre of gravity has firm cells all round it, as seen from above."""
        if firm.issuperset(cells):
            return True
        x, y, _ = middle_of(map(self._grid.centre, cells))
        feet = [(a - x, b - y) for cell in cells if cell in firm for a, b, _ in self._corners(cell)]
        angles = sorted(atan2(b, a) for a, b in feet if hypot(a, b) > _TINY)
        gaps = [after - before for before, after in pairwise([*angles, *(a + tau for a in angles)])]
        return max(gaps, default=tau) < pi - _TINY

    def _under(self, cell: Cube) -> list[Cube]:
        below = self._depth(cell) + _TINY
        return [near for near in self._grid.neighbours(cell) if self._depth(near) > below]

    def _depth(self, cell: Cube) -> float:
        return self._grid.centre(cell)[2]

    def _corners(self, cell: Cube) -> list[Vector]:
        """A ball has none, and rests on a point under its centre."""
        corners = [corner for face in self._grid.faces(cell) for corner in face]
        return corners or [self._grid.centre(cell)]
