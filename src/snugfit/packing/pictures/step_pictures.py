"""Pictures of a solution, with the steps that put it together if it has them."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from snugfit.core.results import Marked
from snugfit.geometry.cells import Cube, shifted
from snugfit.geometry.grids.grid import Grid, Vector
from snugfit.geometry.quarter_turns import QuarterTurn, plane_of
from snugfit.geometry.surfaces import middle_of
from snugfit.interlock.assemble import shell_of, with_container
from snugfit.interlock.instructions import words_for
from snugfit.interlock.moves import AnyMove, stages
from snugfit.packing.labels import labels_of_bodies, paints
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pictures import corner_view
from snugfit.packing.pictures.draw import loose_pieces, packed
from snugfit.pictures import sheets
from snugfit.pictures.colours import FAINT
from snugfit.pictures.picture import Picture, flowed

STEPS_KEY = (
    "Each step is shown before its move. Right is to the lower right; forward, to the lower left."
)
_SIDE, _ARROW = 6.0, 2.5
_MOST_ON_A_SHEET = 20
_ARC_STEPS = 8


def puzzle_picture(puzzle: Packing, marked: Marked) -> Picture:
    target = packed(puzzle, puzzle.placed, marked)
    return flowed([target, loose_pieces(puzzle, target.width)])


def solution_picture(solution: PackingSolution, marked: Marked) -> Picture:
    plans = packed(solution.puzzle, solution.pieces, marked)
    if not solution.moves:
        return plans
    first = list(islice(pictures_of_steps(solution, solution.moves), _MOST_ON_A_SHEET))
    steps = sheets.contact_sheet(first).captioned(STEPS_KEY, 0.5, longest=100)
    if (count := len(solution.moves)) > len(first):
        remark = f"These are the first {len(first)} of {count} steps. A PDF has them all."
        steps = steps.captioned(remark, 0.6, bold=True, longest=100)
    return flowed([plans, steps])


def solution_pages(solution: PackingSolution, marked: Marked) -> list[Picture] | None:
    if not solution.moves:
        return None
    plans = packed(solution.puzzle, solution.pieces, marked)
    heading = f"{solution.puzzle.title or 'Assembly'}: level {solution.level}"
    return [
        *sheets.pages([plans], 1, 1, heading),
        *sheets.pages([loose_pieces(solution.puzzle)], 1, 1, "The pieces, and their layers"),
        *sheets.pages(pictures_of_steps(solution, solution.moves), 3, 4, STEPS_KEY),
    ]


def pictures_of_steps(solution: PackingSolution, moves: Sequence[AnyMove]) -> Iterator[Picture]:
    """A picture for each move, with the moving pieces in colour and any box as if of glass."""
    grid, bodies = solution.puzzle.geometry, with_container(solution.puzzle, solution.pieces)
    names, colours = labels_of_bodies(solution), paints(solution.puzzle, solution.pieces)
    shell = shell_of(bodies)
    for number, stage in enumerate(stages(moves, len(bodies)), 1):
        cells = {body: at.apply(bodies[body].cells) for body, at in stage.before.items()}
        moving = [cell for body in stage.move.pieces for cell in cells[body]]
        glass = cells.pop(shell) if shell in cells and shell is not None else []
        owners = {cell: body for body, own in cells.items() for cell in own}
        shown = {body: colours[body] if body in stage.move.pieces else FAINT for body in cells}
        view = corner_view.view(grid, owners, shown, names, glass, _arrow(moving, stage.move, grid))
        frame, scale = Picture(_SIDE, _SIDE), min(0.9, _SIDE / max(view.width, view.height))
        frame.place(view, ((_SIDE - scale * view.width) / 2, 0), scale)
        words = f"{number}. {words_for(stage, names, grid).partition(', to join')[0]}"
        words, *details = re.split(r",? (?=seen from |about (?:row|column) )", words)
        for detail in reversed(details):  # of a turn
            frame = frame.captioned(detail, 0.34)
        yield frame.captioned(words, min(0.42, 10.5 / len(words)))


def _arc(cells: list[Cube], turn: QuarterTurn, grid: Grid) -> list[Vector]:
    """The path of the cube that goes furthest."""
    u, v = plane_of(turn.axis)
    pivot = complex(turn.through[u], turn.through[v])
    start = max(map(grid.centre, cells), key=lambda at: abs(complex(at[u], at[v]) - pivot))
    arm = complex(start[u], start[v]) - pivot or 1
    points = []
    for step in range(_ARC_STEPS + 1):
        end, point = pivot + arm * 1j ** (turn.quarters * step / _ARC_STEPS), list(start)
        point[u], point[v] = end.real, end.imag
        points.append((point[0], point[1], point[2]))
    return points


def _arrow(cells: list[Cube], move: AnyMove, grid: Grid) -> list[Vector]:
    """The points of an arrow that shows a move, from the middle of what moves."""
    if move.turn:
        return _arc(cells, move.turn, grid)
    start, end = (middle_of(map(grid.centre, each)) for each in (cells, shifted(cells, move.by)))
    stretch = _ARROW / math.dist(start, end)
    x, y, z = (a + stretch * (b - a) for a, b in zip(start, end, strict=True))
    return [start, (x, y, z)]
