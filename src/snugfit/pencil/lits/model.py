"""A LITS board."""

from snugfit.pencil import MOST_CELLS
from snugfit.pencil.regions.model import RegionPuzzle

LETTERS = "LITS"


class Lits(RegionPuzzle):
    """A grid of region labels, row by row, with None or "@" for a hole.

    `walls` are pairs of neighbouring (x, y) cells of one region that no tetromino may join.
    """

    kind, label, letters, most_cells = "lits", "LITS", LETTERS, MOST_CELLS
    shaded_per_region = 4


def a_shape(letter: str) -> str:
    return f"{'a' if letter == 'T' else 'an'} {letter}"
