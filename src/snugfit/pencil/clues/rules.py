"""A puzzle's clues, as the library's rules take them."""

from collections.abc import Iterator

from snugfit.geometry.cells import Square
from snugfit.pencil.bit_grid import BitGrid
from snugfit.pencil.clues.model import CluePuzzle, Sign
from snugfit.pencil.rules.counts import Quota
from snugfit.pencil.rules.patterns import CellPatterns, Patterns
from snugfit.pencil.rules.rule import Premise, Shades
from snugfit.text.wording import short_place

_STEPS = ((0, 0), (0, -1), (1, 0), (0, 1), (-1, 0))  # in the order of a sign's patterns


def patterns_of(puzzle: CluePuzzle, grid: BitGrid) -> Patterns:
    clues = []
    for cell, sign in puzzle.signs_by_cell.items():
        name = f"the clue at {short_place(cell)}"
        ways = list(ways_to_hold(sign, cell, grid))
        clues.append(CellPatterns(Premise(name, name, [cell]), ways, sign.meaning))
    return Patterns(grid, clues)


def ways_to_hold(sign: Sign, cell: Square, grid: BitGrid) -> Iterator[Shades]:
    """Those of a sign's patterns that shade nothing off the grid."""
    cells = [grid.moved(grid.bits([cell]), *step) for step in _STEPS]
    for pattern in sign.patterns.split():
        shaded, unshaded = (
            [each for each, mark in zip(cells, pattern, strict=True) if mark == wanted]
            for wanted in "#."
        )
        if all(shaded):
            yield Shades(sum(shaded), sum(unshaded))


def line_quotas(puzzle: CluePuzzle, grid: BitGrid) -> list[Quota]:
    lines = [(f"row {y + 1}", grid.row(y), count) for y, count in enumerate(puzzle.rows)]
    lines += [(f"column {x + 1}", grid.column(x), count) for x, count in enumerate(puzzle.columns)]
    return [
        Quota(Premise(f"the count of {name}", name, grid.squares(cells)), cells, count)
        for name, cells, count in lines
        if count is not None
    ]
