"""What a booklet must say of a board of regions, beyond its genre's rules."""

from snugfit.geometry.cells import patches, reading_order
from snugfit.pencil.regions.model import RegionPuzzle
from snugfit.text.wording import place


def oddities(puzzle: RegionPuzzle) -> list[str]:
    rules = []
    if any(None in row for row in puzzle.regions):
        rules.append("A dark cell is a hole. It is in no region, and does not count as shaded.")
    for cells in puzzle.cells_by_region.values():
        if len(parts := patches(cells)) > 1:
            starts = sorted(min(patch, key=reading_order) for patch in parts)
            rules.append(
                f"The patches at these cells are one region: {'; '.join(map(place, starts))}."
            )
    return rules
