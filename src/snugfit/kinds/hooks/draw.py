"""Pictures of Hooks grids."""

from __future__ import annotations

from collections import Counter

from snugfit.core.results import Marked, Marks, Step
from snugfit.geometry.cells import Square, squares
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.kinds.hooks.clues import FIRST_PENTOMINO, CellClue, OutsideClue, RegionsClue
from snugfit.kinds.hooks.formats.solution_text import FILLED, rows_showing
from snugfit.kinds.hooks.model import Hooks, HooksSolution
from snugfit.kinds.hooks.partitions import partition
from snugfit.kinds.hooks.tutor.givens import known_hooks, printed_cells
from snugfit.pencil.hints import Showing
from snugfit.pencil.pictures import LOOK, ring_new_marks
from snugfit.pictures.colours import BLANK, INK, PAPER, colour_of
from snugfit.pictures.picture import Picture, flowed, middle

_SIGNS = ("", "\u2020", "\u2021", "\u00a7", "*", "\u00b6", "#")  # to tell kinds of clue apart
_REGION, _LINE_NUMBER = "#2f6fd0", "#6b7683"


def outside_spot(clue: OutsideClue, size: int, distance: int = 1) -> Square:
    """Where a clue is written, this far out from the grid."""
    across = -distance if clue.edge in ("TOP", "LEFT") else size - 1 + distance
    return (clue.index, across) if clue.edge in ("TOP", "BOTTOM") else (across, clue.index)


def puzzle_picture(puzzle: Hooks, marked: Marked) -> Picture:
    return _grid(puzzle, None, marked)


def solution_picture(solution: HooksSolution, marked: Marked) -> Picture:
    return _grid(solution.puzzle, solution, marked)


def step_picture(puzzle: Hooks, marks: Marks, step: Step) -> Picture:
    size, cells, look = puzzle.size, squares(puzzle.size, puzzle.size), set(step.look)
    picture, marks = Picture(size, size), {**marks, **dict(step.marks)}
    printed, hooks = printed_cells(puzzle), known_hooks(puzzle, marks)
    for cell in cells:
        picture.cell(cell, LOOK if cell in look else PAPER)
        if cell not in marks or cell in printed:
            continue
        if marks[cell]:
            picture.label("#" if marks[cell] == FILLED else marks[cell], middle(cell), 0.55)
        else:
            picture.disc(middle(cell), 0.08, INK)
    picture.borders({cell: hooks.get(cell) for cell in cells})
    _draw_inside_clues(picture, puzzle, solved=False)
    ring_new_marks(picture, step)
    _number_lines(picture, size)
    return _with_outside_clues(picture, puzzle, None)


_SHOWING = Showing(rows_showing, step_picture)
hint_rows = _SHOWING.hint_rows
hint_picture = _SHOWING.hint_picture


def _number_lines(picture: Picture, size: int) -> None:
    """Small, and inside the grid, where they cannot be taken for outside clues."""
    for line in range(size):
        picture.label(f"c{line + 1}", (line + 0.78, 0.17), 0.19, _LINE_NUMBER)
        picture.label(f"r{line + 1}", (0.2, line + 0.83), 0.19, _LINE_NUMBER)


def _grid(puzzle: Hooks, solution: HooksSolution | None, marked: Marked) -> Picture:
    size, cells = puzzle.size, squares(puzzle.size, puzzle.size)
    picture = Picture(size, size)
    hooks = solution.hooks if solution else puzzle.corners and partition(puzzle.corners)
    for x, y in cells:
        picture.cell((x, y), BLANK if hooks and hooks[y][x] % 2 == 0 else PAPER)
    if solution:
        _draw_digits(picture, solution)
    picture.borders({(x, y): hooks and hooks[y][x] for x, y in cells})
    _draw_inside_clues(picture, puzzle, solved=solution is not None)
    for cell in marked:
        picture.ring(middle(cell))
    return _with_outside_clues(picture, puzzle, solution)


def _draw_inside_clues(picture: Picture, puzzle: Hooks, solved: bool) -> None:
    cells = squares(puzzle.size, puzzle.size)
    for clue in puzzle.clues:
        if isinstance(clue, RegionsClue):
            picture.borders({(x, y): clue.rows[y][x] for x, y in cells}, _REGION, 0.04)
        elif isinstance(clue, CellClue):
            _draw_cell_clue(picture, clue, solved)


def _draw_digits(picture: Picture, solution: HooksSolution) -> None:
    for x, y in squares(solution.puzzle.size, solution.puzzle.size):
        if digit := solution.digits[y][x]:
            letter = solution.pentominoes[y][x]
            picture.cell(
                (x, y), colour_of(digit - 1 if letter == "." else list(PENTOMINOES).index(letter))
            )
            picture.label(digit, middle((x, y)), 0.55)
            if letter != ".":
                picture.label(letter, (x + 0.81, y + 0.79), 0.24, bold=True)


def _draw_cell_clue(picture: Picture, clue: CellClue, solved: bool) -> None:
    at = middle(clue.cell)
    if clue.measure != "DIGIT":
        picture.disc(at, 0.38, PAPER, INK)
        picture.label(clue.value, at, 0.38, room=0.6)
    elif not clue.value:
        picture.label("\u00d7", at)
    elif solved:
        picture.line([(at[0] - 0.17, at[1] + 0.3), (at[0] + 0.17, at[1] + 0.3)], width=0.04)
    else:
        picture.label(clue.value, at, 0.55, bold=True)


def _with_outside_clues(inner: Picture, puzzle: Hooks, solution: HooksSolution | None) -> Picture:
    clues = [clue for clue in puzzle.clues if isinstance(clue, OutsideClue)]
    measures = sorted({clue.measure for clue in clues} - {"FIRST-DIGIT", FIRST_PENTOMINO})
    is_plain_taken = any(clue.measure == "FIRST-DIGIT" for clue in clues)
    signs = dict(zip(measures, _SIGNS[1:] if is_plain_taken else _SIGNS, strict=False))
    stacked: Counter[Square] = Counter()
    for clue in clues:
        stacked[outside_spot(clue, puzzle.size)] += 1
        spot = outside_spot(clue, puzzle.size, stacked[outside_spot(clue, puzzle.size)])
        inner.label(f"{clue.value}{signs.get(clue.measure, '')}", middle(spot), bold=True, room=0.9)
    margin = max(stacked.values(), default=0)
    picture = Picture(inner.width + 2 * margin, inner.height + 2 * margin)
    picture.place(inner, (margin, margin))

    notes = [
        f"{sign or 'Outside'}: {name.lower().replace('-', ' ')}" for name, sign in signs.items()
    ]
    if any(isinstance(clue, RegionsClue) for clue in puzzle.clues):
        notes.append("The blue regions have equal sums")
    notes += [f"Answer: {solution.answer}"] if solution else []
    return flowed([picture, *(Picture(0, -0.4).captioned(note, 0.4) for note in notes)], gap=0.25)
