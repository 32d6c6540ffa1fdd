"""A board that is divided into regions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from snugfit.core.errors import InputError, quoted
from snugfit.geometry.cells import Square, neighbours, squares
from snugfit.kinds.document import initialise
from snugfit.pencil.shading.model import ShadingPuzzle
from snugfit.text.values import integer, require_at_most, sequence
from snugfit.text.wording import place, short_place

HOLE = "@"
OPEN = "?"  # in a theme, the label of the cells that are yet to be divided
Wall = tuple[Square, Square]


@dataclass(frozen=True, init=False, repr=False)
class RegionPuzzle(ShadingPuzzle):
    """A grid of region labels, row by row, with None or "@" for a hole.

    `walls` are pairs of neighbouring (x, y) cells of one region with a border between them.
    """

    shaded_per_region: ClassVar[int]  # so no region of a solvable board is smaller

    regions: tuple[tuple[str | None, ...], ...]
    walls: frozenset[Wall]
    title: str = field(compare=False)
    marks: Mapping[Square, str] = field(compare=False)

    def __init__(
        self,
        regions: Iterable[Iterable[object]],
        walls: Iterable[Sequence[Sequence[int]]] = (),
        title: str = "",
        marks: Mapping[Square, str] | None = None,
    ) -> None:
        rows = [
            list(row) if isinstance(row, str) else sequence(row, "a row")
            for row in sequence(regions, "the regions")
        ]
        if not rows or not rows[0] or any(len(row) != len(rows[0]) for row in rows):
            raise InputError("the regions must be rows of equal length")
        require_at_most(len(rows) * len(rows[0]), self.most_cells, "cells")
        labels = tuple(
            tuple([None if label is None or label == HOLE else str(label) for label in row])
            for row in rows
        )
        if not any(map(any, labels)) or any("" in row for row in labels):
            raise InputError("a board needs at least one region, and no label may be empty")
        initialise(self, regions=labels)
        initialise(self, walls=frozenset(filter(None, map(self._inner_wall, walls))))
        self._take_title_and_marks(title, marks)

    def __repr__(self) -> str:
        size, regions = f"{self.width}x{self.height}", len(self.cells_by_region)
        return f"<{type(self).__name__} {size}: {regions} regions>"

    @property
    def width(self) -> int:
        return len(self.regions[0])

    @property
    def height(self) -> int:
        return len(self.regions)

    @cached_property
    def cells_by_region(self) -> dict[str, list[Square]]:
        """The cells of each region, in reading order."""
        cells: dict[str, list[Square]] = {}
        for y, row in enumerate(self.regions):
            for x, label in enumerate(row):
                if label:
                    cells.setdefault(label, []).append((x, y))
        return cells

    @property
    def region_cells(self) -> list[Square]:
        """All the cells but the holes, in reading order."""
        return [(x, y) for x, y in squares(self.width, self.height) if self.regions[y][x]]

    def label_at(self, cell: Square) -> str | None:
        """The label of a cell's region, or None for a hole or a cell off the board."""
        x, y = cell
        return self.regions[y][x] if 0 <= x < self.width and 0 <= y < self.height else None

    def has_cell(self, cell: Square) -> bool:
        return bool(self.label_at(cell))

    def region_name(self, label: str) -> str:
        return f"region {label} (at {place(self.cells_by_region[label][0])})"

    def _inner_wall(self, wall: object) -> Wall | None:
        pairs = (sequence(cell, "a cell", 2) for cell in sequence(wall, "a wall", 2))
        first, second = sorted(
            (integer(x, "x", 0, self.width - 1), integer(y, "y", 0, self.height - 1))
            for x, y in pairs
        )
        if second not in neighbours(first):
            raise InputError(f"a wall lies between two neighbouring cells, not {quoted(wall)}")
        label = self.label_at(first)
        return (first, second) if label and label == self.label_at(second) else None


def region_phrase(first_cell: Square) -> str:
    """A sentence names a region by its first cell, since a printed board shows no labels."""
    return f"the region at {short_place(first_cell)}"
