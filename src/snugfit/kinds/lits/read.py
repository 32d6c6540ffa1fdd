"""Reading LITS boards: plain grids of labels, links and pzprv3 files."""

from __future__ import annotations

from collections import Counter
from typing import Any

from snugfit.core import limits
from snugfit.core.errors import located
from snugfit.core.puzzle import Puzzle
from snugfit.core.search import log
from snugfit.core.source import Line, Source
from snugfit.core.styled import listed
from snugfit.geometry.cells import patches
from snugfit.kinds.lits import links
from snugfit.kinds.lits.model import HOLE, Lits

_MOST_HEADINGS = 5


def recognises(source: Source) -> bool:
    """Whatever no other kind claims is taken for a grid if it repeats its words as one does."""
    if links.is_pzprv3(source) or _link_line(source):
        return True
    words = [word for line in source.lines[:100] for word in line.words]
    if len(words) == len(source.lines[:100]):
        return len(words) > 1 and len({len(word) for word in words[1:]}) == 1
    is_numeric = sum(map(str.isdecimal, words)) > 0.6 * len(words)
    return is_numeric or 2 * len(set(words)) <= len(words)


def read(source: Source) -> list[Puzzle[Any]]:
    if links.is_pzprv3(source):
        return [links.read_pzprv3(source)]
    if line := _link_line(source):
        with located(line=line.number if "\n" in source.text else None):
            return [links.read_link(line.text.strip(' ,;"'))]
    return [read_grid(source)]


def read_grid(source: Source) -> Lits:
    lines = source.lines
    limits.require_at_most(len(lines), limits.LITS_CELLS, "rows")
    if not lines:
        raise source.error("there is no grid, only comments")
    rows = [line.words for line in lines]
    limits.require_at_most(sum(map(len, rows[1:])), limits.LITS_CELLS, "cells")
    if len(rows) > 1 and all(len(row) == 1 and len(row[0]) > 3 for row in rows[1:]):
        rows = [list(row[0]) if len(row) == 1 else row for row in rows]
    headings = _count_headings(rows)
    title = next(
        (line.text.strip(' \t,;"') for line in lines[:headings] if not line.text[0].isdigit()),
        source.opening_remark,
    )
    lines, rows = lines[headings:], rows[headings:]

    width = Counter(map(len, rows)).most_common(1)[0][0]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            cause = f"this row has {len(row)} cells, but the others have {width}"
            raise source.error(f"{cause}; write {HOLE} for a hole", line.number)
    puzzle = Lits(rows, title=title)
    if scattered := [name for name, cells in puzzle._cells_by_region.items() if patches(cells)[1:]]:
        log.warning("%s: region %s lies in separate patches", source.name, listed(scattered))
    return puzzle


def _link_line(source: Source) -> Line | None:
    lines = source.lines
    return (
        lines[-1] if 0 < len(lines) <= 3 and links.is_link(lines[-1].text.strip(' ,;"')) else None
    )


def _count_headings(rows: list[list[str]]) -> int:
    """How many lines stand above the grid: titles, or the grid's size."""
    count = 0
    while count < min(_MOST_HEADINGS, len(rows) - 1) and _is_heading(
        rows[count], rows[count + 1 :]
    ):
        count += 1
    return count


def _is_heading(row: list[str], below: list[list[str]]) -> bool:
    width = len(below[-1])
    if len(row) == 2 != width and set(row) == {str(len(below)), str(width)}:
        return True
    # A region needs four cells, so a rarer word is no label.
    words = {word for word in row if not word.isdecimal() and word != HOLE}
    rare = [
        word for word in words if row.count(word) < 4 and not any(word in each for each in below)
    ]
    return bool(rare) and (len(row) != width or 2 * len(rare) >= width)
