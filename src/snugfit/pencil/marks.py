"""Half-finished grids: reading a person's marks, and showing which cells are decided."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from snugfit.core.errors import located
from snugfit.geometry.cells import Square
from snugfit.pencil.grids import GridRow
from snugfit.text.styled import Row, Span

Mark = TypeVar("Mark")  # what a kind's players write in a cell

UNDECIDED = "?"
SIGNS_OF_UNDECIDED = UNDECIDED + "_"
SIGNS_OF_FILLED = "#xX\u25a0\u2588"  # with a black square, and a full block


def marks_in(
    rows: Sequence[GridRow], meaning: Callable[[Square, str], Mark | None]
) -> dict[Square, Mark]:
    """The decided cells. `meaning` gives None for an undecided one, and may raise InputError."""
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
