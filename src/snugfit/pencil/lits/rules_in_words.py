"""The rules of LITS for someone who has never met it, and small boards that show them."""

from __future__ import annotations

from collections.abc import Iterator

from snugfit.geometry.cells import components, neighbours, reading_order
from snugfit.kinds.protocols import Rules
from snugfit.pencil.lits.model import Lits
from snugfit.text.wording import place

# Each has one solution, with all four letters in it.
_EXAMPLES = (
    "12222 12322 12333 14443 44444",
    "11222 12233 13333 13343 33444",
    "11122 12223 22233 22223 24444",
)


def rules_in_words(puzzle: Lits) -> Rules:
    general = [
        "Bold lines divide the grid into regions. In each region, shade exactly four cells that "
        "are joined along their edges, in the shape of an L, an I, a T or an S. A shape may be "
        "turned or mirrored.",
        "Two shapes of the same letter never touch along an edge, even if one is turned or "
        "mirrored. They may touch at a corner.",
        "All the shaded cells join up along their edges into one group.",
        "No 2\u00d72 block of cells is fully shaded.",
    ]
    rules = []
    if any(None in row for row in puzzle.regions):
        rules.append("A dark cell is a hole. It is in no region, and does not count as shaded.")
    if puzzle.walls:
        rules.append("A bold line inside a region is a wall. No shape lies on both sides of one.")
    for cells in puzzle.cells_by_region.values():
        if len(patches := components(cells, neighbours)) > 1:
            starts = sorted(min(patch, key=reading_order) for patch in patches)
            where = "; ".join(map(place, starts))
            rules.append(f"The patches at these cells are one region, with one shape: {where}.")
    return Rules(general, rules)


def examples(puzzle: Lits) -> Iterator[Lits]:
    for board in _EXAMPLES:
        yield Lits(board.split())
