"""A Norinori board."""

from snugfit.pencil.regions.model import RegionPuzzle


class Norinori(RegionPuzzle):
    """A grid of region labels, row by row, with None or "@" for a hole."""

    kind, label = "norinori", "Norinori"
    shaded_per_region = 2
