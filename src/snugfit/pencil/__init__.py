"""Pencil puzzles. The modules here serve every genre, and each genre has a folder of its own."""

from enum import IntEnum

MOST_CELLS = 90_000
SHADED, UNSHADED = "shaded", "unshaded"  # a player's marks, in the genres that shade cells
FILLED = -1  # a player's mark, in those that have labels: the cell has one that is not yet known


class Level(IntEnum):
    """How hard a rule is to apply."""

    EASY = 0
    MEDIUM = 1
    HARD = 2
