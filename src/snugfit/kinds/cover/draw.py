"""An exact-cover problem as a matrix: a column for each item, and a row for each option."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from snugfit.core.document import Marked
from snugfit.core.picture import PAPER, Picture, middle
from snugfit.core.styled import colour_of

if TYPE_CHECKING:
    from snugfit.kinds.cover.model import ExactCover

_MOST = 60  # rows or columns


def matrix(puzzle: ExactCover, options: Sequence[int], marked: Marked) -> Picture:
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
