"""Reading and writing LITS boards: plain grids of labels, links and pzprv3 files.

A format that would change the puzzle refuses to write it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from snugfit.core.errors import InputError, located
from snugfit.core.search import log
from snugfit.pencil import MOST_CELLS, links
from snugfit.pencil.lits import exact_grid
from snugfit.pencil.lits.label_grid import (
    LabelGrid,
    between_blank_lines,
    between_gutters,
    blocks_of,
    doubt_about,
    grid_in,
    is_unmistakable,
    refuse_packing,
    scattered_regions,
    warn_of_patches,
    where_labels_restart,
)
from snugfit.pencil.lits.model import HOLE, Lits
from snugfit.text.evidence import Evidence
from snugfit.text.source import Line, Source
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.styled import one_line

GENRE = "LITS"


def recognises(source: Source) -> Evidence:
    if exact_grid.recognises(source) or links.is_pzprv3(source) or links.link_lines(source, GENRE):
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


def read_guessed(source: Source) -> list[Lits]:
    return read(source, is_guess=True)


def read(source: Source, is_guess: bool = False) -> list[Lits]:
    refuse_error_cells(source)
    if exact_grid.recognises(source):
        return exact_grid.read(source)
    if links.is_pzprv3(source):
        return list(map(_board, links.read_pzprv3_boards(source, GENRE)))
    if link_lines := links.link_lines(source, GENRE):
        return [_read_link(source, line) for line in link_lines]
    lines = source.lines_up_to(2 * MOST_CELLS)
    apart = between_blank_lines(source, lines)
    try:
        grid = grid_in(source, lines)
        apart = apart or between_gutters(grid)
        whole = grid.board()
    except InputError:
        if apart:
            return apart
        raise
    scattered = scattered_regions(whole)
    if scattered and (boards := apart or where_labels_restart(grid)):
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


def _could_be_solved(grid: LabelGrid) -> bool:
    """Whether the grid is a rectangle in which each label has cells enough for a tetromino."""
    sizes = Counter(label for row in grid.rows for label in row if label != HOLE)
    if len(set(map(len, grid.rows))) > 1 or min(sizes.values(), default=0) < 4:
        return False
    # A title over rows of different words is how an exact cover lists its items and options.
    repeats_in_a_row = any(len(set(row)) < len(row) for row in grid.rows)
    return repeats_in_a_row or len(sizes) == 1 or not grid.has_heading


def _grids_apart(source: Source) -> Iterator[LabelGrid]:
    blocks = blocks_of(source.head)
    for block in blocks if len(blocks) > 1 else ():
        with suppress(InputError):
            yield grid_in(source, block)


def _is_board_like(grid: LabelGrid) -> bool:
    """A stricter test, for a grid among other text, since a list of pieces has grids too."""
    labels = {label for row in grid.rows for label in row if label.isalnum()}
    return len(labels) > 1 and _could_be_solved(grid) and _has_regions(grid.rows)


def _has_regions(rows: list[list[str]]) -> bool:
    """Whether the rows are nearly a rectangle, and most cells are like one beside them."""
    labels = {(x, y): label for y, row in enumerate(rows) for x, label in enumerate(row)}
    # Signs are left out, as the blank cells of any puzzle lie together.
    labels = {cell: label for cell, label in labels.items() if label.isalnum()} or labels
    like_a_neighbour = sum(
        any(labels.get(near) == label for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
        for (x, y), label in labels.items()
    )
    return _is_nearly_rectangle(rows) and 2 * like_a_neighbour >= len(labels)


def _is_nearly_rectangle(rows: list[list[str]]) -> bool:
    """Whether any rows of another length look like slips, being made of the others' labels."""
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
        return _board(links.read_link(line.bare, GENRE))


def plain_grid(puzzle: Lits) -> str:
    labels = list(puzzle.cells_by_region)
    are_words = all(re.fullmatch(r"\w+", label) for label in labels)
    names = {label: label if are_words else str(n) for n, label in enumerate(labels, 1)}
    pitch = max(map(len, names.values()))
    rows = (
        " ".join(names.get(label or "", "@").rjust(pitch) for label in row)
        for row in puzzle.regions
    )
    title = f"# {one_line(puzzle.title)}\n" if puzzle.title else ""
    header = [] if is_unmistakable(puzzle) and not puzzle.walls else [exact_grid.HEADER]
    return title + "\n".join([*header, *rows, *exact_grid.wall_lines(puzzle)]) + "\n"


def link(puzzle: Lits) -> str:
    return links.link_to(_lossless_borders(puzzle, "a link"), GENRE) + "\n"


def pzprv3(puzzle: Lits) -> str:
    return links.pzprv3_of(_lossless_borders(puzzle, "a pzprv3 file"), GENRE)


def border_map(puzzle: Lits) -> links.BorderMap:
    borders = links.borders_between(puzzle.regions) | puzzle.walls
    return links.BorderMap(puzzle.width, puzzle.height, borders, puzzle.marks)


def _lossless_borders(puzzle: Lits, format: str) -> links.BorderMap:
    if not all(map(all, puzzle.regions)):
        raise InputError(f"{format} would lose the holes; use a plain grid")
    board = border_map(puzzle)
    if max(map(max, board.labels())) != len(puzzle.cells_by_region):
        raise InputError(f"{format} would make each patch of a region a region of its own")
    return board


def _board(given: links.BorderMap) -> Lits:
    labels = given.labels()
    return Lits(labels, given.borders - links.borders_between(labels), marks=given.marks)
