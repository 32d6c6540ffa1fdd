"""The rules of Norinori, read directly."""

from collections.abc import Iterator, Sequence

from snugfit.core.grouping import grouped
from snugfit.core.results import Violation
from snugfit.kinds.protocols import Checker
from snugfit.pencil.checking import joined_groups, shaded_cells, violation_at
from snugfit.pencil.norinori.model import Norinori
from snugfit.text.wording import plural


def checker(puzzle: Norinori) -> Checker:
    return lambda solution: list(_violations(puzzle, solution.grid))


def _violations(puzzle: Norinori, grid: Sequence[str]) -> Iterator[Violation]:
    shaded, rows = shaded_cells(grid), enumerate(puzzle.regions)
    regions = grouped((label, (x, y)) for y, row in rows for x, label in enumerate(row))
    for label, cells in regions.items():
        own = shaded.intersection(cells)
        if label is None and own:
            yield violation_at("hole", own, "a hole is shaded")
        elif label is not None and len(own) != 2:
            problem = f"region {label} has {plural(len(own), 'shaded cell')}, not 2"
            yield violation_at("count", own or cells, problem)
    for group in joined_groups(sorted(shaded)):
        if len(group) != 2:
            problem = f"a group of {plural(len(group), 'shaded cell')} is no domino"
            yield violation_at("domino", group, problem)
