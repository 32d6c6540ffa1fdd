"""What the checkers of pencil puzzles share with each other, and with no solver."""

from __future__ import annotations

from collections.abc import Iterable

from snugfit.core.results import Violation
from snugfit.text.wording import place

Square = tuple[int, int]
_STRIDE = 100_000  # wider than any board


def violation_at(rule: str, cells: Iterable[Square], what: str) -> Violation:
    ordered = tuple(sorted(cells, key=lambda cell: (cell[1], cell[0])))
    return Violation(rule, ordered, f"{what}, at {place(ordered[0])}")


def joined_groups(cells: Iterable[Square]) -> list[list[Square]]:
    """The groups of cells that are joined edge to edge, largest first."""
    # As numbers, which are quicker to step between than pairs.
    unvisited = {y * _STRIDE + x: (x, y) for x, y in cells}
    groups = []
    for start in list(unvisited):
        if start not in unvisited:
            continue
        numbers, group = [start], [unvisited.pop(start)]
        for number in numbers:
            for near in number + 1, number - 1, number + _STRIDE, number - _STRIDE:
                if near in unvisited:
                    numbers.append(near)
                    group.append(unvisited.pop(near))
        groups.append(group)
    return sorted(groups, key=len, reverse=True)
