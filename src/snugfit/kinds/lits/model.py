"""A LITS board and its solutions."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from snugfit.core import limits
from snugfit.core.document import Marked, Writer
from snugfit.core.errors import InputError, quoted
from snugfit.core.picture import Picture
from snugfit.core.puzzle import Puzzle
from snugfit.core.results import Cells, Hint, Violation
from snugfit.core.search import Search
from snugfit.core.solution import Solution
from snugfit.core.source import Source
from snugfit.core.styled import Row, Span
from snugfit.core.values import entry, expect, integer, sequence
from snugfit.geometry.cells import Square, neighbours
from snugfit.kinds.lits import check, draw, marks, write

HOLE = "@"
LETTERS = "LITS"
Wall = tuple[Square, Square]


@dataclass(frozen=True)
class LitsSolution(Solution):
    puzzle: Lits = field(repr=False, compare=False)
    grid: tuple[str, ...]  # a letter on each shaded cell, "." elsewhere

    def to_json(self) -> dict[str, Any]:
        return {"grid": list(self.grid)}

    def _rows(self, marked: Marked = ()) -> list[Row]:
        def span(x: int, y: int, letter: str) -> Span:
            text = letter if self.puzzle.regions[y][x] or letter != "." else HOLE
            colour = LETTERS.index(letter) if letter in LETTERS else None
            return Span(text + ("*" if (x, y) in marked else " "), colour)

        return [[span(x, y, cell) for x, cell in enumerate(row)] for y, row in enumerate(self.grid)]

    def _rows_showing(self, cells: Marked) -> list[Row]:
        return [
            [
                span if (x, y) in cells or span.text[0] == HOLE else Span("? ")
                for x, span in enumerate(row)
            ]
            for y, row in enumerate(self._rows())
        ]

    def _picture(self, marked: Marked = ()) -> Picture:
        return draw.board(self.puzzle, self.grid, marked)

    def _contents(self) -> dict[tuple[int, ...], object]:
        return {(x, y): cell for y, row in enumerate(self.grid) for x, cell in enumerate(row)}


@dataclass(frozen=True, init=False, repr=False)
class Lits(Puzzle[LitsSolution]):
    """A grid of region labels, row by row, with None or "@" for a hole.

    `walls` are pairs of neighbouring (x, y) cells of one region that no tetromino may join.
    """

    kind = "lits"
    _has_hints = True

    regions: tuple[tuple[str | None, ...], ...]
    walls: frozenset[Wall]
    title: str = field(compare=False)

    def __init__(
        self,
        regions: Iterable[Iterable[object]],
        walls: Iterable[Sequence[Sequence[int]]] = (),
        title: str = "",
    ) -> None:
        rows = [
            list(row) if isinstance(row, str) else sequence(row, "a row")
            for row in sequence(regions, "the regions")
        ]
        if not rows or not rows[0] or any(len(row) != len(rows[0]) for row in rows):
            raise InputError("the regions must be rows of equal length")
        limits.require_at_most(len(rows) * len(rows[0]), limits.LITS_CELLS, "cells")
        labels = tuple(
            tuple([None if label is None or label == HOLE else str(label) for label in row])
            for row in rows
        )
        if not any(map(any, labels)) or any("" in row for row in labels):
            raise InputError("a board needs at least one region, and no label may be empty")
        vars(self).update(regions=labels, title=expect(title, str, "the title"))
        vars(self).update(walls=frozenset(filter(None, map(self._inner_wall, walls))))

    def __repr__(self) -> str:
        return f"<Lits {self.width}x{self.height}: {len(self._cells_by_region)} regions>"

    @property
    def width(self) -> int:
        return len(self.regions[0])

    @property
    def height(self) -> int:
        return len(self.regions)

    @cached_property
    def _cells_by_region(self) -> dict[str, list[Square]]:
        cells: dict[str, list[Square]] = {}
        for y, row in enumerate(self.regions):
            for x, label in enumerate(row):
                if label:
                    cells.setdefault(label, []).append((x, y))
        return cells

    def _label_at(self, cell: Square) -> str | None:
        x, y = cell
        return self.regions[y][x] if 0 <= x < self.width and 0 <= y < self.height else None

    def _joined(self, cell: Square) -> list[Square]:
        """The neighbours with no border between them and the cell."""
        label = self._label_at(cell)
        alike = (near for near in neighbours(cell) if self._label_at(near) == label)
        return [near for near in alike if (min(cell, near), max(cell, near)) not in self.walls]

    def _inner_wall(self, wall: object) -> Wall | None:
        pairs = (sequence(cell, "a cell", 2) for cell in sequence(wall, "a wall", 2))
        first, second = sorted(
            (integer(x, "x", 0, self.width - 1), integer(y, "y", 0, self.height - 1))
            for x, y in pairs
        )
        if second not in neighbours(first):
            raise InputError(f"a wall lies between two neighbouring cells, not {quoted(wall)}")
        label = self._label_at(first)
        return (first, second) if label and label == self._label_at(second) else None

    def _import_solver(self) -> None:
        import snugfit.kinds.lits.solve  # noqa: F401

    def _violations(self, solution: LitsSolution) -> list[Violation]:
        return check.violations(self, solution.grid)

    def _solutions(self, search: Search) -> Generator[LitsSolution]:
        from snugfit.kinds.lits import solve

        for grid in solve.grids(self, search):
            yield LitsSolution(self, grid)

    def _reason(self, search: Search) -> str:
        from snugfit.kinds.lits import explain

        return explain.reason(self, search)

    def _agreed_cells(self, two: list[LitsSolution], search: Search) -> Cells | None:
        from snugfit.kinds.lits import explain

        return explain.agreed_cells(self, two[0].grid, two[1].grid, search)

    def _check_partial(self, grid: Source, search: Search) -> list[Violation]:
        from snugfit.kinds.lits import explain

        return explain.wrong_marks(self, marks.read_partial(self, grid), search)

    def _hint(self, grid: Source | None, search: Search) -> Hint:
        from snugfit.kinds.lits import explain

        return explain.hint(self, marks.read_partial(self, grid) if grid else {}, search)

    def _from_json(self, values: Any) -> LitsSolution:
        rows = sequence(entry(values, "grid", "a LITS solution"), "'grid'", self.height)
        for row in rows:
            if len(expect(row, str, "a row")) != self.width or set(row) - {*LETTERS, "."}:
                raise InputError(
                    f"a row must be {self.width} of L, I, T, S and '.', not {quoted(row)}"
                )
        return LitsSolution(self, tuple(rows))

    def _from_text(self, source: Source) -> list[LitsSolution]:
        return [LitsSolution(self, grid) for grid in marks.read_solutions(self, source)]

    def _picture(self, marked: Marked = ()) -> Picture:
        return draw.board(self, (), marked)

    def _writers(self) -> dict[str, Writer]:
        return {
            "txt": lambda: write.plain_grid(self),
            "url": lambda: write.link(self) + "\n",
            "pzprv3": lambda: write.pzprv3(self),
        }
