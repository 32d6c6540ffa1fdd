"""Boards given by their borders, as puzz.link's formats give them."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from snugfit.geometry.cells import Square, components, neighbours, squares
from snugfit.pencil.lits.model import Lits

Edge = tuple[Square, Square]


def edges(width: int, height: int) -> tuple[list[Edge], list[Edge]]:
    """The pairs of cells side by side, and those one above the other, each in reading order."""
    beside = [((x, y), (x + 1, y)) for x, y in squares(width - 1, height)]
    above = [((x, y), (x, y + 1)) for x, y in squares(width, height - 1)]
    return beside, above


def regions_within(width: int, height: int, borders: Collection[Edge]) -> list[list[int]]:
    """Labels from 1 for the groups of cells that can be reached without crossing a border."""

    def reachable(cell: Square) -> list[Square]:
        return [n for n in neighbours(cell) if (min(cell, n), max(cell, n)) not in borders]

    labels = [[0] * width for _ in range(height)]
    for label, cells in enumerate(components(squares(width, height), reachable), 1):
        for x, y in cells:
            labels[y][x] = label
    return labels


def borders_of(puzzle: Lits) -> set[Edge]:
    return borders_between(puzzle.regions) | puzzle.walls


def borders_between(labels: Sequence[Sequence[object]]) -> set[Edge]:
    beside, above = edges(len(labels[0]), len(labels))
    return {(a, b) for a, b in beside + above if labels[a[1]][a[0]] != labels[b[1]][b[0]]}
