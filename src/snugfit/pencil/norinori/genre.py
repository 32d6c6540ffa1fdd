"""Norinori, from the library's rules."""

from snugfit.pencil.banks import bar
from snugfit.pencil.bit_grid import BitGrid
from snugfit.pencil.norinori.model import Norinori
from snugfit.pencil.norinori.planting import PLANTER
from snugfit.pencil.regions.genre import RegionGenre
from snugfit.pencil.rules.counts import Quotas
from snugfit.pencil.rules.pieces import Pieces
from snugfit.pencil.rules.rule import Rule


class NorinoriGenre(RegionGenre):
    model = Norinori
    planter = PLANTER
    general_rules = (
        "Bold lines divide the grid into regions. Shade exactly two cells in each region.",
        "The shaded cells form dominoes: each shares an edge with exactly one other. A domino "
        "may cross a bold line, and two may touch at a corner.",
    )
    example_links = ("norinori/5/5/bjl4e34r", "norinori/5/5/a3ug6b4p")

    def rules(self, puzzle: Norinori, grid: BitGrid) -> list[Rule]:
        dominoes = Pieces(grid, [bar(2)], "domino", any_number=True)
        two_in_each = Quotas(grid, self.quotas(puzzle, grid), dominoes.follow)
        return [self.holes(puzzle, grid), two_in_each, dominoes]


GENRE = NorinoriGenre()
