"""The rules of Battleships, read directly."""

from collections.abc import Iterator, Sequence

from snugfit.core.results import Violation
from snugfit.kinds.protocols import Checker
from snugfit.pencil.battleship.model import Battleship
from snugfit.pencil.checking import Square, bank_faults, joined_groups, shaded_cells, violation_at
from snugfit.text.wording import plural

# The sides on which a ship goes on from each part. They are given again here, so that a slip in
# the solver's table cannot pass.
_GOES_ON = {"o": "", "^": "S", "v": "N", "<": "E", ">": "W"}
_GOES_ON |= {"nw": "SE", "ne": "SW", "sw": "NE", "se": "NW"}


def checker(puzzle: Battleship) -> Checker:
    return lambda solution: list(_violations(puzzle, solution.grid))


def _violations(puzzle: Battleship, grid: Sequence[str]) -> Iterator[Violation]:
    shaded = shaded_cells(grid)
    for y, row in enumerate(puzzle.clues):
        for x, clue in enumerate(row):
            if clue != "." and not _bears_out(clue, x, y, shaded):
                yield violation_at("clue", [(x, y)], f"the shading does not match the clue {clue}")
    ships = joined_groups(sorted(shaded))
    yield from bank_faults("fleet", "ship", ships, puzzle.bank)
    ship_of = {cell: number for number, ship in enumerate(ships) for cell in ship}
    for (x, y), ship in ship_of.items():
        for corner in (x - 1, y + 1), (x + 1, y + 1):
            if ship_of.get(corner, ship) != ship:
                yield violation_at("touching", [(x, y), corner], "two ships touch at a corner")
    xs, ys = range(len(grid[0])), range(len(grid))
    lines = [(f"row {y + 1}", puzzle.rows[y], [(x, y) for x in xs]) for y in ys]
    lines += [(f"column {x + 1}", puzzle.columns[x], [(x, y) for y in ys]) for x in xs]
    for name, count, cells in lines:
        if count not in (None, found := len(shaded.intersection(cells))):
            yield violation_at(
                "count", cells, f"{name} has {plural(found, 'shaded cell')}, not {count}"
            )


def _bears_out(clue: str, x: int, y: int, shaded: set[Square]) -> bool:
    if (x, y) not in shaded or clue == "~":
        return (x, y) not in shaded and clue == "~"
    sides = {"N": (x, y - 1), "S": (x, y + 1), "E": (x + 1, y), "W": (x - 1, y)}
    goes_on = "".join(side for side, near in sides.items() if near in shaded)
    if clue == "+":
        return "NS" in goes_on or "EW" in goes_on
    return clue == "x" or goes_on == _GOES_ON[clue]
