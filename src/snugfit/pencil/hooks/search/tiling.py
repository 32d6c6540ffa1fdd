"""The pentomino rule as clauses.

Sums are taken over the labels of the cells' hooks, not over the digits shown. So once the hooks are
labelled, four placements in five are ruled out before any cell is filled.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product

from snugfit.geometry.cells import Square, squares
from snugfit.geometry.grids.square import flat_poses
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.kernels.sat.formula import FALSE, Model
from snugfit.pencil.hooks.search.encode import GridEncoding


class Tiling:
    def __init__(self, grid: GridEncoding, letters: Sequence[str]) -> None:
        self._grid, formula = grid, grid.formula
        self._placements = [(c, cells) for c in letters for cells in places_of(c, grid.size)]
        self._first = formula.variables + 1
        unused = iter(formula.several(len(self._placements)))
        covering: dict[Square, dict[str, list[int]]] = {cell: {} for cell in grid.cells}
        for letter in letters:
            places = places_of(letter, grid.size)
            literals = [next(unused) for _ in places]
            formula.at_most(literals, 1)
            for literal, cells in zip(literals, places, strict=True):
                for cell in cells:
                    covering[cell].setdefault(letter, []).append(literal)
        self._owner = {
            cell: {letter: formula.any_of(literals) for letter, literals in by_letter.items()}
            for cell, by_letter in covering.items()
        }
        for cell, owners in self._owner.items():
            formula.exactly_one([grid.digit[cell][0], *owners.values()])
        self._remainders: dict[tuple[Square, ...], list[int]] = {}
        self._require_sums()

    def owner(self, cell: Square, letter: str) -> int:
        return self._owner[cell].get(letter, FALSE)

    def chosen(self, model: Model) -> list[int]:
        return [lit for lit in model[self._first : self._first + len(self._placements)] if lit > 0]

    def letters(self, model: Model) -> list[str]:
        rows = [["."] * self._grid.size for _ in range(self._grid.size)]
        for literal in self.chosen(model):
            letter, cells = self._placements[literal - self._first]
            for x, y in cells:
                rows[y][x] = letter
        return list(map("".join, rows))

    def _require_sums(self) -> None:
        add = self._grid.formula.add
        for literal, (_, cells) in enumerate(self._placements, self._first):
            head, tail = self._remainder(cells[:3]), self._remainder(cells[3:])
            for remainder in range(5):
                add((-literal, -head[remainder], tail[-remainder]))

    def _remainder(self, cells: tuple[Square, ...]) -> list[int]:
        """A literal for each remainder that the labels of these cells' hooks can leave."""
        if cells not in self._remainders:
            formula = self._grid.formula
            if len(cells) == 1:
                labels = self._grid.hook_label(cells[0])
                total = [formula.any_of(labels[(r - 1) % 5 :: 5]) for r in range(5)]
            else:
                left, right = self._remainder(cells[:-1]), self._remainder(cells[-1:])
                total = formula.choice(5)
                for i, j in product(range(5), repeat=2):
                    formula.add((-left[i], -right[j], total[(i + j) % 5]))
            self._remainders[cells] = total
        return self._remainders[cells]


@cache
def places_of(letter: str, size: int) -> list[tuple[Square, ...]]:
    return [
        tuple([(left + x, top + y) for x, y in pose])
        for pose in flat_poses(PENTOMINOES[letter])
        for left, top in squares(*(size - max(axis) for axis in zip(*pose, strict=True)))
    ]
