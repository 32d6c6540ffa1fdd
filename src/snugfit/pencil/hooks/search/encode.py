"""The grid of a Hooks puzzle as a SAT formula.

Peeling a hook off takes one row and one column from the square. So each row and each column has a
*level*, the size of the hook that takes it, and a cell lies in the hook of the higher of its two.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from snugfit.core.search import Search
from snugfit.geometry.cells import Square, neighbours, squares
from snugfit.kernels.sat.formula import FALSE, Model, holds
from snugfit.pencil.connectivity import Connectivity
from snugfit.pencil.figures import new_formula
from snugfit.pencil.hooks.model import Hooks
from snugfit.pencil.hooks.partitions import Grid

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
        if puzzle.no_2x2:
            for x, y in squares(size - 1, size - 1):
                formula.add([self.digit[x + dx, y + dy][0] for dx, dy in squares(2, 2)])
        if puzzle.connected and size > 1:
            self._require_connected()

    def digit_at(self, model: Model, cell: Square) -> int:
        """A cell's variables are consecutive, and only the true one is positive in a model."""
        first = self.digit[cell][0]
        return max(model[first : first + self.size + 1]) - first

    def digits(self, model: Model) -> Grid:
        span = range(self.size)
        return tuple(tuple([self.digit_at(model, (x, y)) for x in span]) for y in span)

    def hooks(self, model: Model) -> Grid:
        columns, rows = self._levels(model, self._columns), self._levels(model, self._rows)
        return tuple(tuple([self.size - max(row, column) for column in columns]) for row in rows)

    def facts(self, model: Model) -> list[int]:
        """True literals that fix the digits and the partition."""
        shown = [self.digit[c][d] for c in self.cells if (d := self.digit_at(model, c))]
        levels = [
            lit for axis in (self._columns, self._rows) for line in axis.level for lit in line
        ]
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

    def _require_connected(self) -> None:
        filled = {cell: -self.digit[cell][0] for cell in self.cells}
        links = {
            cell: {near: filled[near] for near in neighbours(cell) if near in filled}
            for cell in self.cells
        }
        connectivity = Connectivity(self.formula, filled, links)
        for cell in self.cells:
            connectivity.require_exit([cell])
        self.formula.lazy_rules.append(lambda model: connectivity.cut(connectivity.islands(model)))
