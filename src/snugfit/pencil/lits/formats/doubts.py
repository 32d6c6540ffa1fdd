"""Signs that a grid was never meant as one LITS board, some plain and some only doubts."""

from __future__ import annotations

import re
from collections.abc import Sequence

from snugfit.core.errors import InputError, quoted
from snugfit.core.search import log
from snugfit.geometry.cells import is_one_patch
from snugfit.pencil.lits.formats.grid import Grid
from snugfit.pencil.lits.model import HOLE, Lits
from snugfit.text.source import Source
from snugfit.text.wording import listed, place, plural

_FREE_CELLS = (*".-_?\u00b7", "0", "x")
_LARGEST_PIECE = 6  # cells, in any common toy


def scattered_regions(board: Lits) -> list[str]:
    return [label for label, cells in board.cells_by_region.items() if not is_one_patch(cells)]


def warn_of_patches(source: Source, board: Lits, scattered: list[str]) -> None:
    if len(scattered) == 1:
        log.warning("%s: region %s lies in separate patches", source.name, *scattered)
    elif scattered:
        words = f"each of the regions {listed(scattered)} lies in separate patches"
        if 2 * len(scattered) > len(board.cells_by_region):
            words += "; if this is several grids, put them one below another, with a blank line"
        log.warning("%s: %s", source.name, words)


def refuse_packing(grid: Grid, board: Lits) -> None:
    """Pieces on a board may well have solutions as LITS, and those would only mislead."""
    blanks = _blank_like(list(board.cells_by_region))
    if _is_pentomino_tiling(board):
        cause = "it looks like a solution of a packing; give that to `check`, after its puzzle"
    elif free := next((label for label in blanks if _marks_free_cells(board, label)), None):
        cause = _like_a_toy(free)
    else:
        return
    advice = f"If it is LITS, write {HOLE} for any hole, or say so with --kind lits"
    raise grid.source.error(f"{cause}. {advice}", grid.lines[0].number)


def doubt_about(grid: Grid, board: Lits, scattered: list[str]) -> InputError | None:
    """What to say if it has no solution."""
    flaw = _flawed_region(board, set(scattered))
    strange = _blank_like(list(board.cells_by_region))
    if not flaw and not strange:
        return None
    row = 0
    if set(board.cells_by_region) == {"0", "1"}:
        cause = "it looks like a matrix of 0s and 1s; write an exact cover as DLX text"
    elif strange:
        cause = _like_a_toy(strange[0])
    elif _counts_up(grid.rows[0]):
        cause = "the first row looks like the columns' numbers; remove it"
    elif _counts_up([row[0] for row in grid.rows]):
        cause = "the first column looks like the rows' numbers; remove it"
    else:
        assert flaw
        cause, row = flaw
    advice = "If it is LITS as it stands, --kind lits will say why it has no solution"
    message = f"this does not work as a LITS grid: {cause}. {advice}"
    return grid.source.error(message, grid.lines[row].number)


def _marks_free_cells(board: Lits, blank: str) -> bool:
    """Whether a label lies in patches, or round regions that are as small as a toy's pieces."""
    regions = board.cells_by_region
    sizes = [len(cells) for label, cells in regions.items() if label.isalnum() and label != blank]
    if blank not in _FREE_CELLS or not sizes:
        return False
    is_scattered = not is_one_patch(regions[blank])
    if blank.isalnum():  # a 0 or an x is a fair label too, even for a large region
        return is_scattered and 2 * len(regions[blank]) >= sum(sizes)
    return is_scattered or max(sizes) <= _LARGEST_PIECE


def _like_a_toy(blank: str) -> str:
    return (
        f"with {quoted(blank)} in it, it looks like a toy's board; to finish a packing, "
        "draw that as the target in a TOML file, with # for a free cell"
    )


def _blank_like(labels: list[str]) -> list[str]:
    """The labels that seem to stand for an empty cell: a sign, or a 0 or x among capitals."""
    others = [label for label in labels if not label.isupper()]
    if others in (["0"], ["x"]) and len(labels) > 1:
        return others
    return [label for label in others if not re.search(r"[^\W_]", label)]


def _is_pentomino_tiling(board: Lits) -> bool:
    regions = board.cells_by_region
    are_named_so = len(regions) > 4 and set(regions) <= set("FILNPTUVWXYZ")
    return are_named_so and all(len(cells) == 5 for cells in regions.values())


def _flawed_region(board: Lits, scattered: set[str]) -> tuple[str, int] | None:
    """What is wrong with the first region that no setter would draw, and its row.

    A few regions of two or three cells are a setter's slip, and a fair reason for no solution.
    """
    regions = board.cells_by_region
    most_are_small = 2 * sum(len(cells) < 4 for cells in regions.values()) > len(regions)
    for label, cells in regions.items():
        if len(cells) == 1 or (len(cells) < 4 and most_are_small):
            flaw = f"has only {plural(len(cells), 'cell')}"
        elif label in scattered:
            flaw = "lies in separate patches"
        else:
            continue
        return f"region {label} (at {place(cells[0])}) {flaw}", cells[0][1]
    return None


def _counts_up(labels: Sequence[str]) -> bool:
    """Whether these run like 1, 2, 3 or A, B, C. The first may be the corner of a table."""
    numbers = [int(label) if label.isdecimal() else ord(label[-1]) for label in labels[1:99]]
    return len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
