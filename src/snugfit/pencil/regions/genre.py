"""A genre whose clues are regions."""

from functools import cached_property
from typing import ClassVar

from snugfit.core.search import Search
from snugfit.kinds.generation import Draft, Request
from snugfit.kinds.protocols import Rules
from snugfit.pencil.bit_grid import BitGrid
from snugfit.pencil.regions.formats import RegionFormats
from snugfit.pencil.regions.generate import generate
from snugfit.pencil.regions.model import RegionPuzzle, region_phrase
from snugfit.pencil.regions.planting import Planter
from snugfit.pencil.regions.rules_in_words import oddities
from snugfit.pencil.regions.views import RegionView
from snugfit.pencil.rules.counts import Quota
from snugfit.pencil.rules.patterns import Blocked
from snugfit.pencil.rules.rule import Premise
from snugfit.pencil.shading.genre import Genre


class RegionGenre(Genre):
    planter: ClassVar[Planter]

    @cached_property
    def formats(self) -> RegionFormats:
        return RegionFormats(self.model)

    @cached_property
    def view(self) -> RegionView:
        return RegionView(self.text, self.general_rules)

    def generate(self, request: Request, search: Search) -> Draft:
        return generate(self.planter, request, search)

    def rules_in_words(self, puzzle: RegionPuzzle) -> Rules:
        return Rules(self.general_rules, oddities(puzzle))

    def quotas(self, puzzle: RegionPuzzle, grid: BitGrid) -> list[Quota]:
        return [
            Quota(
                Premise(puzzle.region_name(label), region_phrase(cells[0]), cells),
                grid.bits(cells),
                puzzle.shaded_per_region,
            )
            for label, cells in puzzle.cells_by_region.items()
        ]

    def holes(self, puzzle: RegionPuzzle, grid: BitGrid) -> Blocked:
        return Blocked(grid.everywhere ^ grid.bits(puzzle.region_cells))
