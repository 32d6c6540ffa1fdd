"""The look of a step, whatever the puzzle: where to look is tinted, and what is new is ringed."""

from __future__ import annotations

from snugfit.core.results import Step
from snugfit.pictures.picture import Picture, middle

LOOK = "#fff0b3"
_NUMBERS = "#66707a"
_MARGIN = 0.65


def ring_new_marks(picture: Picture, step: Step) -> None:
    for cell, _ in step.marks:
        picture.ring(middle(cell))


def with_coordinates(grid: Picture) -> Picture:
    """With the numbers by which sentences name rows and columns."""
    picture = Picture(grid.width + _MARGIN, grid.height + _MARGIN)
    picture.place(grid, (_MARGIN, _MARGIN))
    for column in range(int(grid.width)):
        picture.label(column + 1, (_MARGIN + column + 0.5, 0.25), 0.34, _NUMBERS)
    for row in range(int(grid.height)):
        picture.label(row + 1, (0.25, _MARGIN + row + 0.5), 0.34, _NUMBERS, room=0.5)
    return picture
