"""What the genres share in showing a puzzle, in pictures and on the web page.

In the picture of a step, the cells to look at are tinted, and the new marks are ringed.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from snugfit.core.results import Marks, Step
from snugfit.geometry.cells import Square
from snugfit.pictures.colours import INK
from snugfit.pictures.picture import Picture, middle
from snugfit.pictures.sketch import Sketcher, Values, spot_of
from snugfit.text.styled import Row, plain

LOOK = "#fff0b3"
_NUMBERS = "#66707a"
_MARGIN = 0.65


class PencilView(Sketcher):
    """A genre's subclass is its kind's sketcher, and draws its hints and steps."""

    @abstractmethod
    def rows_showing(self, puzzle: Any, marks: Marks) -> list[Row]:
        """A half-finished grid with these marks, as text."""

    @abstractmethod
    def step_picture(self, puzzle: Any, marks: Marks, step: Step) -> Picture: ...

    def hint_rows(self, puzzle: Any, hint: Any) -> list[Row]:
        if hint.step is None:
            return []
        return self.rows_showing(puzzle, {**hint.start, **dict(hint.step.marks)})

    def hint_picture(self, puzzle: Any, hint: Any) -> Picture:
        """Without a step, the wrong marks are ringed as a step's new ones are."""
        blamed = tuple((cell, hint.start[cell]) for cell in hint.wrong)
        return self.step_picture(puzzle, hint.start, hint.step or Step("", hint.message, blamed))

    def work_text(self, puzzle: Any, work: Values) -> str:
        return plain(self.rows_showing(puzzle, marks_of(work)))


def marks_of(work: Values) -> dict[Square, Any]:
    """The marks in a player's work on the web page."""
    return {spot_of(key)[:2]: mark for key, mark in work.get("marks", {}).items()}


def draw_dot(picture: Picture, cell: Square) -> None:
    """Draw the mark for a cell that is known to stay blank."""
    picture.disc(middle(cell), 0.08, INK)


def ring(picture: Picture, cells: Iterable[Sequence[int]]) -> None:
    for cell in cells:
        picture.ring(middle(cell))


def with_coordinates(grid: Picture) -> Picture:
    """The grid, with the numbers of its rows and columns in a margin."""
    picture = Picture(grid.width + _MARGIN, grid.height + _MARGIN)
    picture.place(grid, (_MARGIN, _MARGIN))
    for column in range(int(grid.width)):
        picture.label(column + 1, (_MARGIN + column + 0.5, 0.25), 0.34, _NUMBERS)
    for row in range(int(grid.height)):
        picture.label(row + 1, (0.25, _MARGIN + row + 0.5), 0.34, _NUMBERS, room=0.5)
    return picture
