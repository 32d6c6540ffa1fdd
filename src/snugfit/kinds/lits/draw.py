"""Pictures of LITS boards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from snugfit.core.document import Marked
from snugfit.core.picture import INK, PAPER, Picture, middle
from snugfit.core.styled import colour_of
from snugfit.geometry.cells import squares

if TYPE_CHECKING:
    from snugfit.kinds.lits.model import Lits

_HOLE = "#5b6673"


def board(puzzle: Lits, grid: Sequence[str] = (), marked: Marked = ()) -> Picture:
    picture = Picture(puzzle.width, puzzle.height)
    labels = {(x, y): puzzle.regions[y][x] for x, y in squares(puzzle.width, puzzle.height)}
    for (x, y), label in labels.items():
        letter = grid[y][x] if grid else "."
        if letter == ".":
            picture.cell((x, y), PAPER if label else _HOLE)
        else:
            picture.cell((x, y), colour_of("LITS#".index(letter)))
            picture.label(letter, middle((x, y)))
    picture.borders(labels)
    for (x, y), (right, below) in sorted(puzzle.walls):
        picture.line([(right, below), (x + 1, y + 1)], INK)
    for cell in marked:
        picture.ring(middle(cell))
    return picture
