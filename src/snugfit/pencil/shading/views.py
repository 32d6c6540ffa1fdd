"""Showing a shaded board, in pictures and on the web page. A subclass adds its clues."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from snugfit.core.results import Marked, Marks, Step
from snugfit.core.search import Search
from snugfit.geometry.cells import Square, squares
from snugfit.pencil import UNSHADED
from snugfit.pencil.shading.model import Shading, ShadingPuzzle
from snugfit.pencil.shading.solution_text import ShadingText
from snugfit.pencil.views import LOOK, PencilView, draw_dot, marks_of, ring
from snugfit.pictures.colours import PAPER, colour_of
from snugfit.pictures.picture import Picture, middle
from snugfit.pictures.sketch import Values, key_of
from snugfit.text.forms import BY_CELL
from snugfit.text.styled import Row, plain

SHADE, _HOLE = "#9aa6b4", "#5b6673"
_RIM = 0.13  # round the shading of a cell to look at, where its tint shows
_WORK = {"marks?": BY_CELL}


@dataclass(frozen=True)
class ShadingView(PencilView):
    text: ShadingText
    rules: Sequence[str]
    work_form = _WORK

    @abstractmethod
    def _draw_clues(self, picture: Picture, puzzle: Any) -> None:
        """Draw what is on the grid, over the shading."""

    @abstractmethod
    def _framed(self, picture: Picture, puzzle: Any, is_step: bool) -> Picture:
        """Add what is round the grid. A step's picture needs the numbers of its lines."""

    def printed(self, puzzle: Any) -> dict[Square, str]:
        """The marks that the puzzle itself makes."""
        return {}

    def puzzle_picture(self, puzzle: ShadingPuzzle, marked: Marked) -> Picture:
        return self._board(puzzle, ["." * puzzle.width] * puzzle.height, marked)

    def solution_picture(self, solution: Shading, marked: Marked) -> Picture:
        return self._board(solution.puzzle, solution.grid, marked)

    def step_picture(self, puzzle: ShadingPuzzle, marks: Marks, step: Step) -> Picture:
        picture, look = Picture(puzzle.width, puzzle.height), set(step.look)
        printed = self.printed(puzzle)
        marks = {**printed, **marks, **dict(step.marks)}
        for cell in squares(puzzle.width, puzzle.height):
            mark = marks.get(cell)
            is_shaded = mark not in (None, UNSHADED)
            if not puzzle.has_cell(cell):
                picture.cell(cell, _HOLE)
                continue
            picture.cell(cell, LOOK if cell in look else SHADE if is_shaded else PAPER)
            if is_shaded and cell in look:
                _shade_within_rim(picture, cell)
            if mark == UNSHADED and cell not in printed:
                draw_dot(picture, cell)
            elif mark and mark in puzzle.letters:
                picture.label(mark, middle(cell))
        self._draw_clues(picture, puzzle)
        ring(picture, dict(step.marks))
        return self._framed(picture, puzzle, is_step=True)

    def rows_showing(self, puzzle: ShadingPuzzle, marks: Marks) -> list[Row]:
        return self.text.rows_showing(puzzle, {**self.printed(puzzle), **marks})

    def kit(self) -> Values:
        return {"rules": " ".join(self.rules), "letters": self.text.formats.model.letters}

    def shown(self, solution: Shading) -> Values:
        return {"grid": solution.grid}

    def saved_work(self, puzzle: ShadingPuzzle) -> Values:
        return {"marks": {key_of(cell): mark for cell, mark in puzzle.marks.items()}}

    def is_solved(self, puzzle: ShadingPuzzle, work: Values, search: Search) -> bool:
        """Nobody need put a dot in every cell that stays white."""
        white = dict.fromkeys(squares(puzzle.width, puzzle.height), UNSHADED)
        marks = white | self.printed(puzzle) | marks_of(work)
        return not puzzle.check(plain(self.rows_showing(puzzle, marks)))

    def _board(self, puzzle: ShadingPuzzle, grid: Sequence[str], marked: Marked) -> Picture:
        picture = Picture(puzzle.width, puzzle.height)
        for x, y in squares(puzzle.width, puzzle.height):
            if (letter := grid[y][x]) == ".":
                picture.cell((x, y), PAPER if puzzle.has_cell((x, y)) else _HOLE)
            elif letter == "#":
                picture.cell((x, y), SHADE)
            else:
                picture.cell((x, y), colour_of(puzzle.letters.index(letter)))
                picture.label(letter, middle((x, y)))
        self._draw_clues(picture, puzzle)
        ring(picture, marked)
        return self._framed(picture, puzzle, is_step=False)


def _shade_within_rim(picture: Picture, cell: Square) -> None:
    square = Picture(1, 1)
    square.cell((0, 0), SHADE, stroke=None)
    picture.place(square, (cell[0] + _RIM, cell[1] + _RIM), 1 - 2 * _RIM)
