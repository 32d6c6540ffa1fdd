"""Showing LITS boards, with their rules."""

from collections.abc import Iterator

from snugfit.kinds.protocols import Rules
from snugfit.pencil.lits.model import Lits
from snugfit.pencil.lits.solution_text import TEXT
from snugfit.pencil.regions.rules_in_words import oddities
from snugfit.pencil.regions.views import RegionView

_RULES = (
    "Bold lines divide the grid into regions. In each region, shade exactly four cells that "
    "are joined along their edges, in the shape of an L, an I, a T or an S. A shape may be "
    "turned or mirrored.",
    "Two shapes of the same letter never touch along an edge, even if one is turned or "
    "mirrored. They may touch at a corner.",
    "All the shaded cells join up along their edges into one group.",
    "No 2\u00d72 block of cells is fully shaded.",
)
_WALLS = "A bold line inside a region is a wall. No shape lies on both sides of one."
# Each has one solution, with all four letters in it.
_EXAMPLES = (
    "12222 12322 12333 14443 44444",
    "11222 12233 13333 13343 33444",
    "11122 12223 22233 22223 24444",
)

VIEW = RegionView(TEXT, _RULES)


def rules_in_words(puzzle: Lits) -> Rules:
    return Rules(_RULES, [*oddities(puzzle), *([_WALLS] if puzzle.walls else [])])


def examples(puzzle: Lits) -> Iterator[Lits]:
    for board in _EXAMPLES:
        yield Lits(board.split())
