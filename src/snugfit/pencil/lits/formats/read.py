"""Recognising and reading LITS boards: plain grids of labels, links and pzprv3 files."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from snugfit.core.errors import InputError, located
from snugfit.core.search import log
from snugfit.pencil.lits.formats import links, several
from snugfit.pencil.lits.formats.doubts import (
    doubt_about,
    refuse_packing,
    scattered_regions,
    warn_of_patches,
)
from snugfit.pencil.lits.formats.grid import Grid, blocks_of, grid_in
from snugfit.pencil.lits.model import HOLE, MOST_CELLS, Lits
from snugfit.text.evidence import Evidence
from snugfit.text.source import Line, Source
from snugfit.text.spreadsheets import refuse_error_cells


def recognises(source: Source) -> Evidence:
    if links.is_pzprv3(source) or _link_lines(source):
        return Evidence.SIGNATURE
    if re.match(r'\s*\{\s*"', source.text):  # JSON, whose lists may look like rows
        return Evidence.NONE
    try:
        grid = grid_in(source, source.head)
    except InputError:
        return Evidence.NONE
    if _could_be_solved(grid):
        return Evidence.FORM
    resembles = _has_regions(grid.rows) or any(map(_is_board_like, _grids_apart(source)))
    return Evidence.RESEMBLANCE if resembles else Evidence.NONE


def read(source: Source) -> list[Lits]:
    return _read(source, is_guess=False)


def read_guessed(source: Source) -> list[Lits]:
    return _read(source, is_guess=True)


def _read(source: Source, is_guess: bool) -> list[Lits]:
    refuse_error_cells(source)
    if links.is_pzprv3(source):
        return links.read_pzprv3_boards(source)
    if link_lines := _link_lines(source):
        return [_read_link(source, line) for line in link_lines]
    lines = source.lines_up_to(2 * MOST_CELLS)
    apart = several.between_blank_lines(source, lines)
    try:
        grid = grid_in(source, lines)
        apart = apart or several.between_gutters(grid)
        whole = grid.board()
    except InputError:
        if apart:
            return apart
        raise
    scattered = scattered_regions(whole)
    if scattered and (boards := apart or several.where_labels_restart(grid)):
        return boards
    if is_guess:
        refuse_packing(grid, whole)
    warn_of_patches(source, whole, scattered)
    doubt = doubt_about(grid, whole, scattered)
    if apart:
        log.warning("%s: this may be %d grids, but is read as one", source.name, len(apart))
        cause = f"as one grid this has no solution; if it is {len(apart)} grids, give each a file"
        doubt = source.error(cause)
    return [whole.doubted(doubt) if doubt and is_guess else whole]


def _could_be_solved(grid: Grid) -> bool:
    """Whether it is a rectangle in which each label has cells enough for a tetromino."""
    sizes = Counter(label for row in grid.rows for label in row if label != HOLE)
    if len(set(map(len, grid.rows))) > 1 or min(sizes.values(), default=0) < 4:
        return False
    # A title over rows of different words is how an exact cover lists its items and options.
    repeats_in_a_row = any(len(set(row)) < len(row) for row in grid.rows)
    return repeats_in_a_row or len(sizes) == 1 or not grid.has_heading


def _grids_apart(source: Source) -> Iterator[Grid]:
    blocks = blocks_of(source.head)
    for block in blocks if len(blocks) > 1 else ():
        with suppress(InputError):
            yield grid_in(source, block)


def _is_board_like(grid: Grid) -> bool:
    """Among other text it takes more to tell, as a list of pieces has small grids too."""
    labels = {label for row in grid.rows for label in row if label.isalnum()}
    return len(labels) > 1 and _could_be_solved(grid) and _has_regions(grid.rows)


def _has_regions(rows: list[list[str]]) -> bool:
    """Whether they are a rectangle but for slips, and most cells are like one beside them."""
    labels = {(x, y): label for y, row in enumerate(rows) for x, label in enumerate(row)}
    # Signs are left out, as the blank cells of any puzzle lie together.
    labels = {cell: label for cell, label in labels.items() if label.isalnum()} or labels
    like_a_neighbour = sum(
        any(labels.get(near) == label for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
        for (x, y), label in labels.items()
    )
    return _is_nearly_rectangle(rows) and 2 * like_a_neighbour >= len(labels)


def _is_nearly_rectangle(rows: list[list[str]]) -> bool:
    """A row of another length is a slip only if it is made of the other rows' labels."""
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if width == 1 and any(len(row[0]) > 1 and row[0].isalpha() for row in rows):
        return False  # a column of words
    odd = [row for row in rows if len(row) != width]
    known = {label for row in rows if len(row) == width for label in row}
    are_slips = all(2 * sum(label in known for label in row) > len(row) for row in odd)
    # A list of pieces has a single letter in each row.
    has_borders = any(len(set(filter(str.isalnum, row))) > 1 for row in rows)
    return not odd or (2 * len(odd) <= len(rows) and are_slips and has_borders)


def _read_link(source: Source, line: Line) -> Lits:
    with located(line=line.number if "\n" in source.text else None):
        return links.read_link(line.bare)


def _link_lines(source: Source) -> list[Line]:
    """The links of a file that holds little else: a link above a grid is only its title."""
    head = source.head
    others = sum(not links.is_link(line.bare) for line in head)
    if not head or others > (2 if links.is_link(head[-1].bare) else min(1, len(head) - 1)):
        return []
    return [line for line in source.lines_up_to(MOST_CELLS) if links.is_link(line.bare)]
