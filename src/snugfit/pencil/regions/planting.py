"""What a genre of regions gives the generator: chiefly a way to plant a solution."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil.grading import Solving
from snugfit.pencil.regions.model import RegionPuzzle
from snugfit.pencil.tutor.reasoner import Reasoner

Letters = dict[Square, str]  # of the shaded cells


@dataclass
class Ground:
    """Some cells that are in no region yet. Under symmetry, all that is done has its image."""

    shading: Letters
    free: set[Square]
    random: Random
    images: Callable[[list[Square]], list[list[Square]]]  # some cells, and any image of them
    regions: list[list[Square]] = field(default_factory=list)

    def shade(self, piece: list[Square], letter: str, fits: Callable[[list[Square]], bool]) -> bool:
        """Shade some free cells, if they fit."""
        done: list[Square] = []
        for cells in self.images(piece):
            are_free = all(cell in self.free and cell not in self.shading for cell in cells)
            if not are_free or not fits(cells):
                for cell in done:
                    del self.shading[cell]
                return False
            self.shading |= dict.fromkeys(cells, letter)
            done += cells
        return True

    def enclose(self, region: list[Square]) -> bool:
        """Make a region of some free cells, unless it would overlap its own image."""
        both = self.images(region)
        if len(set().union(*both)) < sum(map(len, both)):
            return False
        self.regions += both
        self.free.difference_update(*both)
        return True


class Planter(NamedTuple):
    model: type[RegionPuzzle]
    plant: Callable[[Ground], bool]  # shades the ground and encloses that, or fails
    # Whether a region could shade a cell that it gains, if the others' shading stays.
    could_shade: Callable[[Letters, set[Square], Square], bool]
    solving: Callable[[Any, Search], Solving]
    reasoner: type[Reasoner[str]]
    stirs_per_cell: float = 0  # replantings before the regions grow, if the first planting is plain
