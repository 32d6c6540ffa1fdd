"""The pentomino rule as clauses. A placement's sum is posted only once it has come out wrong."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product

from snugfit.engines.sat.formula import FALSE, Model
from snugfit.geometry.cells import Square, squares
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.geometry.turns import flat_poses
from snugfit.kinds.hooks.encode import GridEncoding


class Tiling:
    def __init__(self, grid: GridEncoding, letters: Sequence[str]) -> None:
        self._grid, formula = grid, grid.formula
        self._placements = [(c, cells) for c in letters for cells in _places(c, grid.size)]
        self._first = formula.variables + 1
        unused = iter(formula.several(len(self._placements)))
        covering: dict[Square, dict[str, list[int]]] = {cell: {} for cell in grid.cells}
        for letter in letters:
            places = _places(letter, grid.size)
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
        self._residues: dict[Square, list[int]] = {}
        self._slots: dict[str, list[list[int]]] = {}
        formula.lazy_rules.append(self._sums_hold)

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

    def _sums_hold(self, model: Model) -> bool:
        all_hold, add = True, self._grid.formula.add
        for literal in self.chosen(model):
            letter, cells = self._placements[literal - self._first]
            if sum(self._grid.digit_at(model, cell) for cell in cells) % 5:
                all_hold = False
                for cell, slot in zip(cells, self._slots_of(letter), strict=True):
                    for on_cell, in_slot in zip(self._residues_of(cell), slot, strict=True):
                        add([-literal, -on_cell, in_slot])
                        add([-literal, on_cell, -in_slot])
        return all_hold

    def _residues_of(self, cell: Square) -> list[int]:
        """A literal for each remainder that the cell's label can leave."""
        if cell not in self._residues:
            digits = self._grid.digit[cell]
            self._residues[cell] = [
                self._grid.formula.any_of(digits[r or 5 :: 5]) for r in range(5)
            ]
        return self._residues[cell]

    def _slots_of(self, letter: str) -> list[list[int]]:
        """The remainders on a pentomino's five squares, wherever it lies. They add up to 0."""
        if letter not in self._slots:
            formula = self._grid.formula
            a, b, c, d, e, ab, abc = (formula.choice(5) for _ in range(7))
            minus_abc = [abc[-r] for r in range(5)]
            for left, right, total in ((a, b, ab), (ab, c, abc), (d, e, minus_abc)):
                for i, j in product(range(5), repeat=2):
                    x, y, z = left[i], right[j], total[(i + j) % 5]
                    formula.add([-x, -y, z])
                    formula.add([-x, y, -z])
                    formula.add([x, -y, -z])
            self._slots[letter] = [a, b, c, d, e]
        return self._slots[letter]


@cache
def _places(letter: str, size: int) -> list[tuple[Square, ...]]:
    return [
        tuple([(left + x, top + y) for x, y in pose])
        for pose in flat_poses(PENTOMINOES[letter])
        for left, top in squares(*(size - max(axis) for axis in zip(*pose, strict=True)))
    ]
