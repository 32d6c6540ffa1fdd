"""Shapes typed as rows of characters, with a blank line between layers."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from snugfit.core.errors import InputError, located
from snugfit.geometry.cells import Cube, box, low_corner, shifted
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.grids.hex import GRID as HEXAGONS
from snugfit.geometry.grids.sphere import GRID as SPHERES
from snugfit.geometry.grids.sphere import from_hexagon
from snugfit.packing import limits
from snugfit.text.values import require_at_most

_SPACED_ROW = re.compile(r"[^\s,;]([\s,;][^\s,;])*[,;]*")
_Row = tuple[int, int, int, str]  # its line from 1, its y and z, and its text


def read_picture(text: str, symbols: str, letters: bool, grid: Grid) -> dict[Cube, str]:
    """The mark of each cell. Errors count lines from 1."""
    rows = list(rows_in(text))
    if grid is SPHERES and _is_hexagonal(rows):
        flat = read_picture(text, symbols, letters, HEXAGONS)
        return {from_hexagon(cell): mark for cell, mark in flat.items()}
    # Beside a packed row, the space in `# #` may be meant as a gap.
    is_packed = any(not _SPACED_ROW.fullmatch(row.lstrip()) for *_, row in rows)
    # The first character of all says which columns a staggered grid's cells stand in.
    margin = len(rows[0][3]) - len(rows[0][3].lstrip()) if rows else 0
    glyphs = "".join(sorted({grid.glyph(cell) for cell in box((2, 1, 1))} - {"#"}))
    marks: dict[Cube, str] = {}
    for number, y, z, row in rows:
        with located(line=number):
            is_staggered = grid.columns_per_cell > 1
            # Where each cell shows which way it points, an indent is as good as dots.
            if glyphs and any(glyph in row for glyph in glyphs) and is_packed:
                row = row.lstrip().rjust(len(row), ".")
            found = _staggered(row, y, margin % 2) if is_staggered else _upright(row, is_packed)
            for column, mark in found:
                cell = grid.cell_at((column, y, z))
                if mark in glyphs:
                    marks[cell] = _as_plain_cell(mark, column, grid.glyph(cell))
                elif mark in symbols or (letters and mark.isalnum()):
                    marks[cell] = mark
                elif mark != ".":
                    allowed = ", ".join(symbols + glyphs + ".") + " and letters" * letters
                    raise InputError(f"{mark!r} cannot stand in this picture, only {allowed}")
    return marks


def _is_hexagonal(rows: list[_Row]) -> bool:
    """Whether they are one layer of spaced rows, each half a cell along from the one above."""
    indents = [len(row) - len(row.lstrip()) for *_, row in rows]
    is_staggered = all((above + below) % 2 for above, below in pairwise(indents))
    is_spaced = all(_SPACED_ROW.fullmatch(row.lstrip()) for *_, row in rows)
    return len(rows) > 1 and is_staggered and is_spaced and not any(z for _, _, z, _ in rows)


def rows_in(text: str) -> Iterator[_Row]:
    """A picture's rows, without the indent that they share."""
    require_at_most(len(text), 4 * limits.TARGET_CELLS, "characters in a picture")
    lines = [line.rstrip() for line in text.split("\n")]
    indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    y = z = 0
    for number, line in enumerate(lines, 1):
        if line:
            yield number, y, z, line[indent:]
            y += 1
        elif y:
            y, z = 0, z + 1


def _upright(row: str, is_packed: bool) -> list[tuple[int, str]]:
    if row[0].isspace():
        raise InputError(
            "this row is indented more than the others; start every layer at the left, "
            "and use '.' for a gap"
        )
    marks = re.sub(r"[\s,;]", "", row)
    if is_packed and marks != row.rstrip(",;"):
        raise InputError("put one space between all cells of a picture or none; use '.' for a gap")
    return list(enumerate(marks))


def _staggered(row: str, y: int, margin: int) -> list[tuple[int, str]]:
    found = [(column - margin, mark) for column, mark in enumerate(row) if mark != " "]
    if "\t" in row or any((column - y) % 2 for column, _ in found):
        raise InputError(
            "put one space between cells, and start each row one space to the left or right of "
            "the row above. The first row of each layer lines up with the first of all"
        )
    return found


def _as_plain_cell(mark: str, column: int, glyph: str) -> str:
    if mark != glyph:
        advice = "the top left cell is '^', so each row may need one more '.' in front"
        raise InputError(f"the cell in column {column + 1} is {glyph!r}, not {mark!r}; {advice}")
    return "#"


def draw_picture(marks: Mapping[Cube, str], grid: Grid) -> str | None:
    """The reverse of `read_picture`, or None if some cells lie before a picture's first."""
    spots = {
        grid.spot_of(cell): grid.glyph(cell) if mark == "#" else mark
        for cell, mark in marks.items()
    }
    left, top, first = low_corner(spots)
    margin = grid.columns_per_cell - 1
    if min(left + margin, top, first) < 0:
        return None
    width, height, depth = (max(axis) + 1 for axis in zip(*spots, strict=True))
    require_at_most(width * height * depth, limits.TARGET_CELLS, "cells in a picture")

    def row(y: int, z: int) -> str:
        columns = range(min(left, 0), width)
        if not margin:
            return "".join(spots.get((x, y, z), ".") for x in columns)
        drawn = "".join(spots.get((x, y, z), " ") for x in columns).rstrip()
        if not drawn or (left > 0 and not y):  # a dot keeps the place of the row, or of them all
            dot = y % 2 - columns[0]
            return " " * dot + "." + drawn[dot + 1 :]
        return drawn

    return "\n\n".join("\n".join(row(y, z) for y in range(height)) for z in range(depth))


def at_top_left(cells: list[Cube], grid: Grid) -> list[Cube]:
    """The cells in the same order, slid to where their picture has the least margin."""
    left, top, first = low_corner(map(grid.spot_of, cells))
    x, y, z = grid.cell_at((left + grid.columns_per_cell - 1, top, first))
    return shifted(cells, (-x, -y, -z)) if grid.is_shift((x, y, z)) else grid.at_origin(cells)
