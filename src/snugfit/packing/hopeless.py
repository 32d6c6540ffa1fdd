"""Requests to the generator that no amount of trying would meet. Nothing here uses chance."""

from collections import Counter
from math import factorial

from snugfit.core.errors import InputError
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Grid

# Measured, not proved: below these, the hardest cuttings with one solution that were found on
# several grids came to a sixth of the grade's effort at most.
_FEWEST_CELLS = {"medium": 21, "hard": 28}
_FEWEST_PIECES = {"medium": 4, "hard": 5}
_LARGEST_LISTED = 4  # cells of a piece. Larger ones have shapes enough.


def refuse_hopeless(
    target: list[Cube], grid: Grid, sizes: list[int] | None, difficulty: str | None
) -> None:
    if difficulty in _FEWEST_CELLS:
        if len(target) < (fewest := _FEWEST_CELLS[difficulty]):
            raise InputError(
                f"{len(target)} cells are too few for a {difficulty} packing: cut into enough "
                f"pieces for that, they fit in more than one way in every trial. Ask for at least "
                f"{fewest} cells, such as 4x4x4, or for a lower difficulty"
            )
        if sizes and len(sizes) < (fewest := _FEWEST_PIECES[difficulty]):
            raise InputError(
                f"fewer than {fewest} pieces take too little search for a {difficulty} packing; "
                "ask for smaller pieces, or for a lower difficulty"
            )
    if sizes and _least_swaps(target, grid, sizes) > len(grid.turns):
        raise InputError(
            "so many small pieces must repeat their shapes, and swapping those gives a second "
            "solution; ask for larger pieces"
        )


def _least_swaps(target: list[Cube], grid: Grid, sizes: list[int]) -> int:
    """Ways to exchange pieces of one shape. With one solution, each is a turn of the target."""
    swaps = 1
    for size, pieces in Counter(sizes).items():
        if size <= _LARGEST_LISTED and pieces > 1 and (shapes := _shapes_in(target, grid, size)):
            each, extra = divmod(pieces, shapes)
            swaps *= factorial(each) ** shapes * (each + 1) ** extra
    return swaps


def _shapes_in(target: list[Cube], grid: Grid, size: int) -> int:
    cells = set(target)
    beside = {cell: cells.intersection(grid.neighbours(cell)) for cell in target}
    parts = {frozenset([cell]) for cell in target}
    for _ in range(size - 1):
        parts = {part | {near} for part in parts for cell in part for near in beside[cell] - part}
    slid = {frozenset(grid.at_origin(part)) for part in parts}
    return len({grid.poses(sorted(part), grid.rotations)[0] for part in slid})
