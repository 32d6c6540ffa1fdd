"""The rules of Hooks as a SAT formula.

Peeling a hook off takes one row and one column from the square. So each row and each column has a
*level*, the size of the hook that takes it, and a cell lies in the hook of the higher of its two.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, product

from snugfit.core.search import Search
from snugfit.geometry.cells import Square, squares
from snugfit.geometry.grids.square import flat_poses
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.kernels.sat.formula import FALSE, Model, holds
from snugfit.pencil.bit_grid import BitGrid
from snugfit.pencil.hooks.model import Hooks, Numbers
from snugfit.pencil.rules.connected import Connected
from snugfit.pencil.rules.no_2x2 import No2x2
from snugfit.pencil.rules.rule import Clauses, Shades
from snugfit.pencil.solving import new_formula

Literals = list[list[int]]


@dataclass
class _Axis:
    """Literals about the rows, or the columns. Sizes and labels count from 0 here."""

    inside: Literals  # [line][size]: it crosses the square of that size
    level: Literals  # [line][size]
    label: Literals  # [line][label]: of the hook that takes it


class GridEncoding:
    def __init__(self, puzzle: Hooks, search: Search) -> None:
        self.size = size = puzzle.size
        self.formula = formula = new_formula(search)
        self.cells = squares(size, size)
        self.digit = {cell: formula.choice(size + 1) for cell in self.cells}  # 0 for empty
        self._labels = labels = None if puzzle.label_equals_hook_size else self._permutation()
        self._columns = self._axis(labels, [corner[1] == "L" for corner in puzzle.corners or ()])
        self._rows = self._axis(labels, [corner[0] == "T" for corner in puzzle.corners or ()])
        self._in_row_arm = {cell: formula.new() for cell in self.cells}
        for cell in self.cells:
            search.stop_if_due()
            self._tie_to_hook(cell)
        for digit in range(1, size + 1):
            formula.exactly([self.digit[cell][digit] for cell in self.cells], digit)
        for hook, digit in product(range(size), repeat=2):
            if labels and digit > 2 * hook:  # the hook has too few cells for this label
                formula.add([-labels[hook][digit]])
        grid = BitGrid(size, size)
        filled = Clauses(formula, [-self.digit[cell][0] for cell in self.cells], False)
        if puzzle.no_2x2:
            No2x2(grid).post(filled, Shades())
        if puzzle.connected and size > 1:
            Connected(grid).post(filled, Shades())

    def digit_at(self, model: Model, cell: Square) -> int:
        """Read a cell's digit: its variables are consecutive, and only the true one is positive."""
        first = self.digit[cell][0]
        return max(model[first : first + self.size + 1]) - first

    def digits(self, model: Model) -> Numbers:
        span = range(self.size)
        return tuple(tuple([self.digit_at(model, (x, y)) for x in span]) for y in span)

    def hooks(self, model: Model) -> Numbers:
        columns, rows = self._levels(model, self._columns), self._levels(model, self._rows)
        return tuple(tuple([self.size - max(row, column) for column in columns]) for row in rows)

    def facts(self, model: Model) -> list[int]:
        """True literals that fix the digits and the partition."""
        shown = [self.digit[c][d] for c in self.cells if (d := self.digit_at(model, c))]
        levels = chain(*self._columns.level, *self._rows.level)
        return shown + [literal for literal in levels if holds(model, literal)]

    def layout(self, corners: Sequence[str], labels: Sequence[int]) -> list[int]:
        """Literals that give each hook, largest first, its corner and any open label."""
        literals, sizes = [], range(self.size - 1, -1, -1)
        for axis, near_side in ((self._rows, "T"), (self._columns, "L")):
            lines = list(axis.level)
            for size, corner in zip(sizes, corners, strict=False):
                literals.append(lines.pop(0 if near_side in corner else -1)[size])
        if self._labels:
            pairs = zip(sizes, labels, strict=True)
            literals += [self._labels[size][label - 1] for size, label in pairs]
        return literals

    def hook_label(self, cell: Square) -> list[int]:
        """New literals for the label of the hook through a cell, filled or not, from 1 up."""
        (x, y), add, in_row_arm = cell, self.formula.add, self._in_row_arm[cell]
        labels = self.formula.choice(self.size)
        sources = labels, self._rows.label[y], self._columns.label[x], self.digit[cell][1:]
        for label, of_row, of_column, digit in zip(*sources, strict=True):
            for elsewhere, source in ((-in_row_arm, of_row), (in_row_arm, of_column)):
                add([elsewhere, -source, label])
                add([elsewhere, source, -label])
            add([-digit, label])
        return labels

    def _levels(self, model: Model, axis: _Axis) -> list[int]:
        return [[holds(model, literal) for literal in line].index(True) for line in axis.level]

    def _permutation(self) -> Literals:
        table = [self.formula.choice(self.size) for _ in range(self.size)]
        for column in zip(*table, strict=True):
            self.formula.exactly_one(column)
        return table

    def _axis(self, labels: Literals | None, peeled_first: list[bool]) -> _Axis:
        formula, size = self.formula, self.size
        add, span = formula.add, range(size)
        starts = [formula.choice(size - k) for k in span]  # [size][offset] of each square
        for outer, inner in zip(starts[1:], starts, strict=False):
            for offset, start in enumerate(outer):
                add([-start, *inner[offset : offset + 2]])
            for offset, start in enumerate(inner):
                add([-start, *outer[max(offset - 1, 0) : offset + 1]])
        for peeled in range(1, len(peeled_first) + 1):
            add([starts[size - 1 - peeled][sum(peeled_first[:peeled])]])

        inside = [[formula.any_of(starts[k][max(i - k, 0) : i + 1]) for k in span] for i in span]
        level = self._permutation()
        for i, k in product(span, repeat=2):
            smaller = inside[i][k - 1] if k else FALSE
            add([-level[i][k], inside[i][k]])
            add([-level[i][k], -smaller])
            add([level[i][k], -inside[i][k], smaller])
            add([-smaller, inside[i][k]])
        if labels is None:
            return _Axis(inside, level, level)
        label = self._permutation()
        for i, k, d in product(span, repeat=3):
            a, b, c = level[i][k], labels[k][d], label[i][d]
            add([-a, -b, c])
            add([-a, b, -c])
            add([a, -b, -c])
        return _Axis(inside, level, label)

    def _tie_to_hook(self, cell: Square) -> None:
        (x, y), add, (empty, *digits) = cell, self.formula.add, self.digit[cell]
        rows, columns = self._rows, self._columns
        in_row_arm = self._in_row_arm[cell]  # the row's level is at least the column's
        for k in range(self.size):
            add([-rows.level[y][k], -columns.inside[x][k], in_row_arm])
            add([-rows.level[y][k], columns.inside[x][k], -in_row_arm])
            lower = rows.inside[y][k - 1] if k else FALSE
            add([-columns.level[x][k], lower, in_row_arm])
            add([-columns.level[x][k], -lower, -in_row_arm])
        for digit, of_row, of_column in zip(digits, rows.label[y], columns.label[x], strict=True):
            add([-digit, of_row, of_column])
            add([-digit, -in_row_arm, of_row])
            add([-digit, in_row_arm, of_column])
            add([-in_row_arm, -of_row, digit, empty])
            add([in_row_arm, -of_column, digit, empty])


class Tiling:
    """The pentomino rule as clauses.

    Sums are taken over the labels of the cells' hooks, not over the digits shown. So once the hooks
    are labelled, four placements in five are ruled out before any cell is filled.
    """

    def __init__(self, grid: GridEncoding, letters: Sequence[str]) -> None:
        self._grid, formula = grid, grid.formula
        self._placements: dict[int, tuple[str, tuple[Square, ...]]] = {}  # by literal
        covering: dict[Square, dict[str, list[int]]] = {cell: {} for cell in grid.cells}
        for letter in letters:
            places = places_of(letter, grid.size)
            literals = formula.several(len(places))
            formula.at_most(literals, 1)
            for literal, cells in zip(literals, places, strict=True):
                self._placements[literal] = letter, cells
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
        return [literal for literal in self._placements if model[literal] > 0]

    def letters(self, model: Model) -> list[str]:
        rows = [["."] * self._grid.size for _ in range(self._grid.size)]
        for literal in self.chosen(model):
            letter, cells = self._placements[literal]
            for x, y in cells:
                rows[y][x] = letter
        return list(map("".join, rows))

    def _require_sums(self) -> None:
        add = self._grid.formula.add
        for literal, (_, cells) in self._placements.items():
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
