"""Telling apart several plain grids in one file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from snugfit.core.errors import InputError
from snugfit.core.search import log
from snugfit.pencil.lits.formats.doubts import scattered_regions
from snugfit.pencil.lits.formats.grid import Grid, blocks_of, grid_in
from snugfit.pencil.lits.model import HOLE, Lits
from snugfit.text.source import Line, Source

_SHORTEST_SIDE = 4  # of a grid that nothing but its labels sets apart from another
_CUTS_TRIED = 3
_GAP = re.compile(r"[\s,;|]+")

Rows = Sequence[Sequence[str]]


def between_blank_lines(source: Source, lines: list[Line]) -> list[Lits]:
    """The boards that blank lines or comments set apart, if there are several and all are sound."""
    blocks, boards, titles = blocks_of(lines), [], []
    if len(blocks) < 2:
        return []
    for block in blocks:
        titles += block
        if len(block) > 1:  # a line that stands alone is the next one's title
            try:
                grid = grid_in(source, titles)
                board = grid.board()
            except InputError:
                return []
            found = [board] if _is_sound(board) else where_labels_restart(grid)
            if not found:
                return []
            boards += found
            titles = []
    lone_lines = sum(len(block) == 1 for block in blocks)
    return boards if len(boards) > 1 and lone_lines <= len(boards) + 1 else []


def between_gutters(grid: Grid) -> list[Lits]:
    """The boards that a wider gap in every row sets side by side, if all are sound."""
    cuts = _gutters(grid.lines[0])
    width = len(grid.rows[0])
    if not cuts or any(len(row) != width for row in grid.rows):
        return []
    spans = list(pairwise([0, *cuts, width]))
    is_narrow = min(end - start for start, end in spans) < _SHORTEST_SIDE
    if is_narrow or any(_gutters(line) != cuts for line in grid.lines):
        return []
    return _boards([[row[start:end] for row in grid.rows] for start, end in spans], grid.title)


def where_labels_restart(grid: Grid) -> list[Lits]:
    """The sound boards that run together in a grid, each using the labels of the last again."""
    if boards := _boards(_stacked(grid.rows), grid.title):
        how = "one below another"
    else:
        parts = _stacked(_transposed(grid.rows))
        boards, how = _boards(list(map(_transposed, parts)), grid.title), "side by side"
    if boards:
        words = "%s: the labels start again, so this is read as %d grids, %s"
        log.warning(words, grid.source.name, len(boards), how)
    return boards


def _gutters(line: Line) -> list[int]:
    """How many cells come before each of a row's widest gaps. A tab is wider than any spaces."""
    gaps = _GAP.findall(line.text.strip(" \t,;|"))
    if len(set(gaps)) < 2:
        return []
    widths = [(gap.count("\t"), len(gap.strip()), len(gap)) for gap in gaps]
    widest = max(widths)
    return [cells for cells, width in enumerate(widths, 1) if width == widest]


def _stacked(rows: Rows) -> list[Rows]:
    """Sound grids that make up these rows, each with most of its labels in the next too."""
    parts: list[Rows] = []
    while rows:
        end = _first_return(rows)
        for height in range(end, end - _CUTS_TRIED, -1):
            if min(height, len(rows[0])) >= _SHORTEST_SIDE and _boards([rows[:height]]):
                break
        else:
            return []
        parts.append(rows[:height])
        rows = rows[height:]
    return parts if len(parts) > 1 and all(map(_share_labels, parts, parts[1:])) else []


def _first_return(rows: Rows) -> int:
    """The first row with a label that had ended. A sound grid stops there, or a little before."""
    ended: set[str] = set()
    for number, (above, row) in enumerate(pairwise(rows), 1):
        if not ended.isdisjoint(row):
            return number
        ended |= set(above) - {HOLE, *row}
    return len(rows)


def _share_labels(first: Rows, second: Rows) -> bool:
    some, others = ({label for row in rows for label in row} - {HOLE} for rows in (first, second))
    shared = len(some & others)
    return shared > 1 and 2 * shared > min(len(some), len(others))


def _transposed(rows: Rows) -> Rows:
    return list(zip(*rows, strict=True))


def _boards(parts: Sequence[Rows], title: str = "") -> list[Lits]:
    """All of them, or none if one is not sound."""
    try:
        boards = [Lits(rows, title=title) for rows in parts]
    except InputError:
        return []
    return boards if all(map(_is_sound, boards)) else []


def _is_sound(board: Lits) -> bool:
    return min(map(len, board.cells_by_region.values())) >= 4 and not scattered_regions(board)
