"""An exact-cover problem as a matrix: a column for each item, and a row for each option."""

from collections.abc import Sequence

from snugfit.core.results import Marked
from snugfit.cover.model import CoverSolution, ExactCover
from snugfit.pictures.colours import PAPER, colour_of
from snugfit.pictures.picture import Picture, middle

_MOST = 60  # rows or columns


def puzzle_picture(puzzle: ExactCover, marked: Marked) -> Picture:
    return _matrix(puzzle, range(len(puzzle.options)), marked)


def solution_picture(solution: CoverSolution, marked: Marked) -> Picture:
    return _matrix(solution.puzzle, solution.options, marked)


def _matrix(puzzle: ExactCover, options: Sequence[int], marked: Marked) -> Picture:
    items = [*puzzle.primary, *puzzle.secondary]
    picture = Picture(min(len(items), _MOST) + 1, min(len(options), _MOST) + 1)
    for x, item in enumerate(items[:_MOST], 1):
        picture.label(item, middle((x, 0)), 0.4, bold=item in puzzle.primary)
    for y, number in enumerate(options[:_MOST], 1):
        option = puzzle.options[number]
        picture.label(number, middle((0, y)), 0.4, room=0.6)
        if (number,) in marked:
            picture.ring(middle((0, y)))
        for x, item in enumerate(items[:_MOST], 1):
            picture.cell((x, y), colour_of(item not in puzzle.primary) if item in option else PAPER)
            if item in option:
                picture.label(option[item] or "1", middle((x, y)), 0.4)
    if max(len(items), len(options)) > _MOST:
        return picture.captioned(f"Part of {len(options):,} options by {len(items):,} items", 1)
    return picture
