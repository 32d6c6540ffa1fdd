"""Pictures of LITS boards."""

from __future__ import annotations

from collections.abc import Sequence

from snugfit.core.results import Marked, Marks, Step
from snugfit.geometry.cells import Square, squares
from snugfit.pencil.hints import Showing
from snugfit.pencil.lits.formats.solution_text import rows_showing
from snugfit.pencil.lits.model import LETTERS, UNSHADED, Lits, LitsSolution
from snugfit.pencil.pictures import LOOK, ring_new_marks, with_coordinates
from snugfit.pictures.colours import INK, PAPER, colour_of
from snugfit.pictures.picture import Picture, middle

_HOLE, _SHADED = "#5b6673", "#9aa6b4"
_RIM = 0.13  # round the shading of a cell to look at, where its tint shows


def puzzle_picture(puzzle: Lits, marked: Marked) -> Picture:
    return _board(puzzle, (), marked)


def solution_picture(solution: LitsSolution, marked: Marked) -> Picture:
    return _board(solution.puzzle, solution.grid, marked)


def step_picture(puzzle: Lits, marks: Marks, step: Step) -> Picture:
    picture, look = Picture(puzzle.width, puzzle.height), set(step.look)
    marks = {**marks, **dict(step.marks)}
    for cell in squares(puzzle.width, puzzle.height):
        mark = marks.get(cell)
        is_shaded = mark not in (None, UNSHADED)
        if not puzzle.label_at(cell):
            picture.cell(cell, _HOLE)
        elif cell not in look:
            picture.cell(cell, _SHADED if is_shaded else PAPER)
        else:
            picture.cell(cell, LOOK)
            if is_shaded:
                _shade_within_rim(picture, cell)
        if mark == UNSHADED and puzzle.label_at(cell):
            picture.disc(middle(cell), 0.08, INK)
        elif mark and mark in LETTERS:
            picture.label(mark, middle(cell))
    _draw_borders(picture, puzzle)
    ring_new_marks(picture, step)
    return with_coordinates(picture)


def _shade_within_rim(picture: Picture, cell: Square) -> None:
    square = Picture(1, 1)
    square.cell((0, 0), _SHADED, stroke=None)
    picture.place(square, (cell[0] + _RIM, cell[1] + _RIM), 1 - 2 * _RIM)


SHOWING = Showing(rows_showing, step_picture)


def _board(puzzle: Lits, grid: Sequence[str], marked: Marked) -> Picture:
    picture = Picture(puzzle.width, puzzle.height)
    for x, y in squares(puzzle.width, puzzle.height):
        letter = grid[y][x] if grid else "."
        if letter == ".":
            picture.cell((x, y), PAPER if puzzle.regions[y][x] else _HOLE)
        else:
            picture.cell((x, y), colour_of("LITS#".index(letter)))
            picture.label(letter, middle((x, y)))
    _draw_borders(picture, puzzle)
    for cell in marked:
        picture.ring(middle(cell))
    return picture


def _draw_borders(picture: Picture, puzzle: Lits) -> None:
    picture.borders({(x, y): puzzle.regions[y][x] for x, y in squares(puzzle.width, puzzle.height)})
    for (x, y), (right, below) in sorted(puzzle.walls):
        picture.line([(right, below), (x + 1, y + 1)], INK)
