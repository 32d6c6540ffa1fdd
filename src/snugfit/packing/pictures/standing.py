"""Which way up a target is shown, in text and in pictures."""

from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.grids.stacked import on_a_face
from snugfit.packing.model import Packing


def grid_shown(puzzle: Packing) -> Grid:
    """The puzzle's own grid, unless its balls would then balance on an edge or a point."""
    may_be_turned = puzzle.grid == "sphere" and not puzzle.wrap
    return (on_a_face(puzzle.target) if may_be_turned else None) or puzzle.geometry


def grids_read(puzzle: Packing) -> list[Grid]:
    """Text may be laid out as it is shown, or as the target is typed."""
    return list(dict.fromkeys([grid_shown(puzzle), puzzle.geometry]))
