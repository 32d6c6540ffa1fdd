"""The other grids as text: only the target's cells, each where it stands in its layer."""

import re
from collections.abc import Mapping

from snugfit.core.errors import InputError
from snugfit.geometry.cells import Cube, low_corner
from snugfit.geometry.grids.grid import Grid
from snugfit.packing.hints.places import in_layers, rows_side_by_side
from snugfit.packing.model import Packing
from snugfit.text.source import Line, split_words
from snugfit.text.styled import Row, Span

_SIDES = {"^": ("/", "\\"), "v": ("\\", "/")}  # a triangle's left and right, by its glyph
_NOT_LABELS = str.maketrans("/\\*", "   ")


class ShapedText:
    """Writes and reads solutions. Reading goes by the headings, and by the order in each row."""

    def __init__(self, puzzle: Packing, grid: Grid) -> None:
        self._grid, self._cell_count = grid, len(puzzle.target)
        self._spots = {cell: self._grid.spot_of(cell) for cell in puzzle.target}
        self._rows = in_layers(grid, puzzle.target)
        self._expected: list[list[Cube]] = []  # the cells of the lines to come
        self._labels: dict[Cube, str] = {}

    def layers(self, spans: Mapping[Cube, Span], widest: int) -> dict[int, list[Row]]:
        left, top, _ = low_corner(self._spots.values())
        widest = max(widest, *(len(span.text) for span in spans.values()))
        unit = -(-(widest + 1) // self._grid.columns_per_cell)

        def text_row(cells: list[Cube]) -> Row:
            row, end = [], 0
            for cell in cells:
                start, span = unit * (self._spots[cell][0] - left), spans[cell]
                before, after = _SIDES.get(self._grid.glyph(cell), ("", ""))
                # A triangle's left side is already there if it is its neighbour's right.
                row.append(Span(" " * (start - end) + before if start >= end else ""))
                row += [span._replace(text=span.text.ljust(widest)), Span(after)]
                end = start + len(before) + widest + len(after)
            return row

        return {
            layer: [text_row(rows.get(y, [])) for y in range(top, max(rows) + 1)]
            for layer, rows in self._rows.items()
        }

    def read(self, line: Line) -> dict[Cube, str] | None:
        """Take in a line. If that completes a solution, give each cell's label."""
        text = line.text.partition("#")[0]
        if re.fullmatch(r"(?i)(layer\s+-?[0-9]{1,7}[\s,;]*)+", text):
            self._expect(line, [int(number) - 1 for number in re.findall("-?[0-9]+", text)])
            return None
        words = split_words(text.translate(_NOT_LABELS))
        is_row = all(re.fullmatch(r"[A-Za-z0-9]{1,3}|[+?]", word) for word in words)
        if not self._expected and len(self._rows) == 1 and is_row:
            lines = rows_side_by_side(self._rows, self._rows)
            self._expected = lines if len(words) == len(lines[0]) else []
        if not self._expected or not words:
            return None
        cells = self._expected.pop(0)
        if len(words) != len(cells) or not is_row:
            raise InputError(f"expected {len(cells)} labels in this row", line=line.number)
        self._labels |= zip(cells, words, strict=True)
        if len(self._labels) < self._cell_count:
            return None
        labels, self._labels = self._labels, {}
        return labels

    def require_finished(self) -> None:
        if self._expected or self._labels:
            cells = f"{len(self._labels)} of the target's {self._cell_count} cells"
            raise InputError(f"the grid is incomplete: it has {cells}")

    def _expect(self, heading: Line, layers: list[int]) -> None:
        if self._expected:
            raise InputError("the layer above this lacks a row", line=heading.number)
        for layer in layers:
            if layer not in self._rows:
                raise InputError(f"the target has no layer {layer + 1}", line=heading.number)
        self._expected = rows_side_by_side(self._rows, layers)
