"""Solutions and half-finished grids as text: finding them among other lines, and their marks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise, takewhile
from operator import not_
from typing import NamedTuple, TypeVar

from snugfit.core.errors import located, quoted
from snugfit.geometry.cells import Square
from snugfit.text.source import Line, Source, split_words
from snugfit.text.styled import Row, Span
from snugfit.text.wording import plural

Mark = TypeVar("Mark", bound=str | int)  # what a genre's players write in a cell

UNDECIDED = "?"
SIGNS_OF_UNDECIDED = UNDECIDED + "_"
SIGNS_OF_FILLED = "#xX\u25a0\u2588"  # with a black square, and a full block


class GridRow(NamedTuple):
    line: int
    cells: list[str]


def find_grids(
    source: Source,
    size: tuple[int, int],
    is_cell: Callable[[str], bool],
    lines: Iterable[Line] | None = None,
) -> list[list[GridRow]]:
    """Find each grid of this width and height. Other text may stand only between the grids."""
    width, height = size
    grids: list[list[GridRow]] = []
    rows: list[GridRow] = []
    near_miss = None

    def is_row(cells: list[str]) -> bool:
        return len(cells) == width and all(map(is_cell, cells))

    for number, text in source.raw_lines if lines is None else lines:
        # A `*` only marks a cell. A `#` may be a cell, or else it starts a comment.
        whole = _cells(text, width)
        uncommented = _cells(text.partition("#")[0], width)
        if cells := next(filter(is_row, (whole, uncommented)), None):
            rows.append(GridRow(number, cells))
            if len(rows) == height:
                grids.append(rows)
                rows = []
        elif cells := uncommented:
            strange = [cell for cell in cells if not is_cell(cell)]
            cause = f"this row has {plural(len(cells), 'cell')}, but the grid is {width} wide"
            if len(cells) < width and is_cell("?"):
                cause += "; write ? for an undecided cell"
            if strange:
                cause = f"{quoted(strange[0])} cannot stand in a cell"
            if rows:
                raise source.error(cause, number)
            if 2 * len(strange) < len(cells):
                near_miss = near_miss or source.error(cause, number)
    if rows or not grids:
        cause = f"expected a grid of {width} columns and {height} rows, but found {len(rows)} rows"
        raise near_miss or source.error(cause, rows[-1].line if rows else None)
    return grids


def _cells(text: str, width: int) -> list[str]:
    words = split_words(text.replace("*", " "))  # a star takes the place of the space after a cell
    packed = "".join(words)
    is_packed = len(packed) == width and len(split_words(text)) == 1
    return list(packed) if is_packed else words


def marks_in(
    rows: Sequence[GridRow], meaning: Callable[[Square, str], Mark | None]
) -> dict[Square, Mark]:
    """Read a grid's marks. `meaning` gives None for an undecided cell, or raises InputError."""
    marks = {}
    for y, (line, words) in enumerate(rows):
        with located(line=line):
            for x, word in enumerate(words):
                if (mark := meaning((x, y), word)) is not None:
                    marks[x, y] = mark
    return marks


def half_finished(size: tuple[int, int], spans: Mapping[Square, Span], pitch: int = 1) -> list[Row]:
    """A grid in which the cells that have no span are undecided."""
    width, height = size
    undecided = Span(f"{UNDECIDED:>{pitch}} ")
    return [[spans.get((x, y), undecided) for x in range(width)] for y in range(height)]


def refuse_empty_cells(source: Source, lines: list[Line], advice: str) -> None:
    """Refuse an empty cell, which would vanish and shift the rest of its row to the left."""
    margin = _empty_cells_before(lines[0].cells)
    for line in lines:
        cells = line.cells
        if _empty_cells_before(cells) != margin or _has_gap(line, cells[margin:]):
            raise source.error(f"a cell is empty; {advice}", line.number)


def _empty_cells_before(cells: list[str]) -> int:
    return len(list(takewhile(not_, cells)))


def _has_gap(line: Line, cells: list[str]) -> bool:
    filled = [at for at, cell in enumerate(cells) if cell]
    steps = {after - before for before, after in pairwise(filled)}
    is_padded_with_tabs = "\t\t" in line.text and 1 not in steps
    return max(steps, default=1) > 1 and not is_padded_with_tabs
