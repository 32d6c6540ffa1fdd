"""What each clue comes down to, for the solver. The checker reads clues for itself."""

from __future__ import annotations

from typing import NamedTuple

from snugfit.geometry.cells import Square, neighbours, squares
from snugfit.pencil.hooks.clues import CellClue, Clue, OutsideClue, RegionsClue


class Reading(NamedTuple):
    """These cells, in this order, have this value."""

    cells: list[Square]
    measure: str
    value: int | str


def readings_of(clue: Clue, size: int) -> list[Reading]:
    if isinstance(clue, OutsideClue):
        return [Reading(line_from(clue.edge, clue.index, size), clue.measure, clue.value)]
    if isinstance(clue, CellClue):
        if clue.measure == "DIGIT":
            return [Reading([clue.cell], "SUM", clue.value)]
        return [Reading([clue.cell], "SUM", 0), Reading(around(clue.cell, size), "SUM", clue.value)]
    return _equal_sums(clue, size)


def line_from(edge: str, index: int, size: int) -> list[Square]:
    steps = range(size) if edge in ("TOP", "LEFT") else reversed(range(size))
    is_column = edge in ("TOP", "BOTTOM")
    return [(index, step) if is_column else (step, index) for step in steps]


def around(cell: Square, size: int) -> list[Square]:
    return [(x, y) for x, y in neighbours(cell) if 0 <= x < size and 0 <= y < size]


def _equal_sums(clue: RegionsClue, size: int) -> list[Reading]:
    regions: dict[str, list[Square]] = {}
    for x, y in squares(size, size):
        regions.setdefault(clue.rows[y][x], []).append((x, y))
    # Each label d shows d times, so the grid's total is known before it is solved.
    share = sum(digit * digit for digit in range(size + 1)) // len(regions)
    return [Reading(cells, "SUM", share) for cells in regions.values()]
