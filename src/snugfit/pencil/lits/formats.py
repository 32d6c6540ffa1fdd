"""Reading LITS boards. Unlike other genres', they may be bare grids of labels, with no header."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from snugfit.core.errors import InputError
from snugfit.core.search import log
from snugfit.geometry.cells import neighbours
from snugfit.pencil import MOST_CELLS
from snugfit.pencil.formats import links, pzprv3
from snugfit.pencil.formats.recognition import is_puzz_link
from snugfit.pencil.lits import guessing
from snugfit.pencil.lits.model import Lits
from snugfit.pencil.regions.exact_grid import lacks_spaces, read_board, walls_apart
from snugfit.pencil.regions.formats import RegionFormats
from snugfit.pencil.regions.label_grid import LabelGrid, grid_in
from snugfit.pencil.regions.model import HOLE
from snugfit.text.evidence import Evidence
from snugfit.text.source import Line, Source
from snugfit.text.spreadsheets import refuse_error_cells

_HEADER = "LITS REGIONS"


class LitsFormats(RegionFormats):
    def recognises(self, source: Source) -> Evidence:
        if _has_header(source) or is_puzz_link(source, Lits.kind):
            return Evidence.SIGNATURE
        if pzprv3.is_pzprv3(source) or links.link_lines(source, Lits.kind):
            return Evidence.FORM  # if no genre claims it, this reader will say what it is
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

    def read_guessed(self, source: Source) -> list[Any]:
        return self.read(source, is_guess=True)

    def read(self, source: Source, is_guess: bool = False) -> list[Any]:
        refuse_error_cells(source)
        if not _has_header(source):
            return self._read_puzz_link(source) or _read_bare(source, is_guess)
        lines = source.lines_up_to(3 * MOST_CELLS)
        starts = [at for at, line in enumerate(lines) if _is_header(line)]
        spans = pairwise([*starts, len(lines)])
        return [read_board(Lits, source, lines[a], lines[a + 1 : b]) for a, b in spans]

    def _header(self, puzzle: Any) -> list[str]:
        return [] if guessing.is_unmistakable(puzzle) and not puzzle.walls else [_HEADER]

    def _are_safe(self, puzzle: Any, labels: list[str]) -> bool:
        # Elsewhere that they would not be, the header has the grid read just as it stands.
        return not lacks_spaces(puzzle.regions, puzzle.shaded_per_region)


FORMATS = LitsFormats(Lits)


def _has_header(source: Source) -> bool:
    return bool(source.head) and _is_header(source.head[0])


def _is_header(line: Line) -> bool:
    return line.words == _HEADER.split()


def _read_bare(source: Source, is_guess: bool) -> list[Lits]:
    lines = source.lines_up_to(2 * MOST_CELLS)
    for wall in walls_apart(lines)[1]:
        raise source.error(f"a board with walls needs the header {_HEADER} above it", wall.number)
    apart = guessing.between_blank_lines(source, lines)
    try:
        grid = grid_in(source, lines)
        apart = apart or guessing.between_gutters(grid)
        whole = Lits(grid.rectangle(), title=grid.title)
    except InputError:
        if apart:
            return apart
        raise
    scattered = guessing.scattered_regions(whole)
    if scattered and (boards := apart or guessing.where_labels_restart(grid)):
        return boards
    if is_guess:
        guessing.refuse_packing(grid, whole)
        guessing.warn_of_norinori(source, whole)
    guessing.warn_of_patches(source, whole, scattered)
    doubt = guessing.doubt_about(grid, whole, scattered)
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
    blocks = guessing.blocks_of(source.head)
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
        label in map(labels.get, neighbours(cell)) for cell, label in labels.items()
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
