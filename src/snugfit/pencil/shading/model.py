"""A puzzle whose answer is a shading."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from snugfit.core.errors import InputError, quoted
from snugfit.geometry.cells import Square
from snugfit.kinds.document import initialise
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.pencil import SHADED, UNSHADED
from snugfit.text.values import entry, expect, sequence


@dataclass(frozen=True)
class Shading(Solution):
    puzzle: Any = field(repr=False, compare=False)
    grid: tuple[str, ...]  # one of the puzzle's `letters` on each shaded cell, "." elsewhere

    def to_json(self) -> dict[str, Any]:
        return {"grid": list(self.grid)}

    def _contents(self) -> dict[tuple[int, ...], object]:
        return {(x, y): cell for y, row in enumerate(self.grid) for x, cell in enumerate(row)}


class ShadingPuzzle(Puzzle[Shading]):
    """`marks` is a player's saved work, "shaded" or "unshaded" by cell. Only advice uses it."""

    label: ClassVar[str]
    letters: ClassVar[str] = "#"
    most_cells: ClassVar[int] = 10_000
    marks: Mapping[Square, str]

    @property
    @abstractmethod
    def width(self) -> int: ...

    @property
    @abstractmethod
    def height(self) -> int: ...

    def has_cell(self, cell: Square) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def solution_from_json(self, values: Any) -> Shading:
        rows = sequence(entry(values, "grid", f"a {self.label} solution"), "'grid'", self.height)
        for row in rows:
            if len(expect(row, str, "a row")) != self.width or set(row) - {*self.letters, "."}:
                signs = f"{', '.join(self.letters)} and '.'"
                raise InputError(f"a row must be {self.width} of {signs}, not {quoted(row)}")
        return Shading(self, tuple(rows))

    def with_title(self, title: str) -> Self:
        twin = copy(self)
        initialise(twin, title=expect(title, str, "the title"))
        return twin

    def _take_title_and_marks(self, title: str, marks: Mapping[Square, str] | None) -> None:
        initialise(self, title=expect(title, str, "the title"), marks=dict(marks or {}))
        for cell, mark in self.marks.items():
            if mark not in (SHADED, UNSHADED) or not self.has_cell(cell):
                raise InputError(f"{quoted(mark)} cannot be a mark at {quoted(cell)}")
