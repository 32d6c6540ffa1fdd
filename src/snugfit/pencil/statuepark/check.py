"""The rules of Statue Park, read directly."""

from collections.abc import Iterator, Sequence

from snugfit.core.results import Violation
from snugfit.kinds.protocols import Checker
from snugfit.pencil.checking import bank_faults, joined_groups, shaded_cells, violation_at
from snugfit.pencil.statuepark.model import StatuePark


def checker(puzzle: StatuePark) -> Checker:
    return lambda solution: list(_violations(puzzle, solution.grid))


def _violations(puzzle: StatuePark, grid: Sequence[str]) -> Iterator[Violation]:
    shaded = shaded_cells(grid)
    clues = {(x, y): clue for y, row in enumerate(puzzle.clues) for x, clue in enumerate(row)}
    for cell, clue in clues.items():
        if clue == "x" and cell not in shaded:
            yield violation_at("circle", [cell], "a black circle is not shaded")
        if clue == "o" and cell in shaded:
            yield violation_at("circle", [cell], "a white circle is shaded")
    yield from bank_faults("bank", "piece", joined_groups(sorted(shaded)), puzzle.bank)
    for island in joined_groups(cell for cell in clues if cell not in shaded)[1:]:
        yield violation_at("connected", island, "unshaded cells are cut off from the rest")
