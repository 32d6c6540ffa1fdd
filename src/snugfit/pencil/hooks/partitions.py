"""Partitions of the grid into hooks, named by the corner at which each hook bends."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from snugfit.core.errors import InputError
from snugfit.geometry.cells import Square, squares
from snugfit.pencil.hooks.clues import keyword

CORNERS = ("TL", "TR", "BL", "BR")
Grid = tuple[tuple[int, ...], ...]


def parse_corners(words: Sequence[str], size: int) -> tuple[str, ...]:
    names = [keyword(word, "corner", (*CORNERS, "CENTRE")) for word in words]
    if names == ["CENTRE"]:
        return tuple(("TL", "BR")[hook % 2] for hook in range(size - 1))
    if len(names) not in (1, size - 1) or "CENTRE" in names:
        raise InputError(f"expected CENTRE, one corner, or {size - 1} corners, largest hook first")
    return tuple(names * (size - 1) if len(names) == 1 else names)


def partition(corners: Sequence[str]) -> Grid:
    """Each cell's hook number, 1 for the outermost."""
    size = len(corners) + 1
    hooks = [[size] * size for _ in range(size)]
    origin = (0, 0)
    for number, corner in enumerate(corners, 1):
        cells, origin = _peel(origin, size - number + 1, corner)
        for x, y in cells:
            hooks[y][x] = number
    return tuple(map(tuple, hooks))


def corners_fitting(
    digits: Grid, origin: Square = (0, 0), side: int | None = None
) -> Iterator[list[str]]:
    """The partitions in which each hook holds one label, as often as that label says."""
    side = side or len(digits)
    if side == 1:
        yield []
        return
    for corner in CORNERS:
        cells, inner = _peel(origin, side, corner)
        shown = [digits[y][x] for x, y in cells if digits[y][x]]
        if set(shown) == {len(shown)}:
            yield from ([corner, *rest] for rest in corners_fitting(digits, inner, side - 1))


def _peel(origin: Square, side: int, corner: str) -> tuple[list[Square], Square]:
    """The cells of a square's hook, and the origin of the square that remains."""
    left, top = origin
    row = 0 if corner[0] == "T" else side - 1
    column = 0 if corner[1] == "L" else side - 1
    cells = [(left + x, top + y) for x, y in squares(side, side) if x == column or y == row]
    return cells, (left + (column == 0), top + (row == 0))
