"""Squares and cubes as text: each layer is a full rectangle, with `.` outside the target."""

import re
from collections.abc import Mapping
from itertools import product

from snugfit.core.errors import InputError
from snugfit.geometry.cells import Cube, extent, low_corner
from snugfit.packing.model import Packing
from snugfit.text.source import Line
from snugfit.text.styled import Row, Span


class BoxedText:
    """Writes and reads solutions. Layers may stand side by side or not, and need no headings."""

    def __init__(self, puzzle: Packing) -> None:
        corner, self._size = low_corner(puzzle.target), extent(puzzle.target)
        self._ranges = [range(low, low + n) for low, n in zip(corner, self._size, strict=True)]
        self._band: list[list[str]] = []  # the rows so far of some layers that stand side by side
        self._words: list[str] = []  # of the layers before those

    def layers(self, spans: Mapping[Cube, Span], widest: int) -> dict[int, list[Row]]:
        def padded(cell: Cube) -> Span:
            span = spans.get(cell, Span("."))
            return span._replace(text=span.text.ljust(widest + 1))

        xs, ys, zs = self._ranges
        return {z: [[padded((x, y, z)) for x in xs] for y in ys] for z in zs}

    def read(self, line: Line) -> dict[Cube, str] | None:
        """Take in a line. If that completes a solution, give each cell's label."""
        width, height, depth = self._size
        if words := _grid_row(line, width, depth, strict=bool(self._band)):
            if self._band and len(words) != len(self._band[0]):
                cause = f"expected {len(self._band[0])} cells in this row"
                raise InputError(cause, line=line.number)
            self._band.append(words)
        if len(self._band) == height:
            for first in range(0, len(words), width):
                self._words += [word for row in self._band for word in row[first : first + width]]
            self._band = []
        if len(self._words) != width * height * depth:
            return None
        cells = ((x, y, z) for z, y, x in product(*reversed(self._ranges)))
        labels, self._words = dict(zip(cells, self._words, strict=True)), []
        return labels

    def require_finished(self) -> None:
        if self._band or self._words:
            size = "{} columns, {} rows and {} layers".format(*self._size)
            raise InputError(f"the grid is incomplete: the target has {size}")


def _grid_row(line: Line, width: int, depth: int, strict: bool) -> list[str]:
    """The cells of a row of the grid, or nothing if the line is a heading or a remark."""
    words = Line(line.number, line.text.partition("#")[0].replace("*", " ")).words
    if not strict and re.match(r"[A-Z][a-z]{3}|[A-Z][a-z]+ [a-z]{2}", line.text):
        return []  # words, which a row of labels never spells
    # A row may be typed without spaces, but in a single column one word is one label.
    if len(words) == 1 and len(words[0]) % width == 0 and width * depth > 1:
        return list(words[0])
    is_row = all(re.fullmatch(r"[A-Za-z0-9]{1,3}|[.+?]", word) for word in words)
    if is_row and words and len(words) % width:
        if strict or all(len(word) == 1 for word in words):
            cause = f"this row has {len(words)} cells, but a layer has {width}"
            raise InputError(cause, line=line.number)
        return []
    return words if is_row else []
