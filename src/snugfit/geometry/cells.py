"""Cells of a square or cubic grid. x runs right, y down the page, and z into it."""

from collections.abc import Callable, Hashable, Iterable
from itertools import chain, product
from typing import Any, TypeVar

Square = tuple[int, int]
Cube = tuple[int, int, int]
Cell = TypeVar("Cell", Square, Cube)
T = TypeVar("T", bound=Hashable)


def box(size: Cube) -> list[Cube]:
    width, height, depth = size
    return [(x, y, z) for z, y, x in product(range(depth), range(height), range(width))]


def squares(width: int, height: int) -> list[Square]:
    """A rectangle's cells in reading order."""
    return [(x, y) for y in range(height) for x in range(width)]


def neighbours(cell: Cell) -> list[Cell]:
    x, y, z = cell[0], cell[1], cell[-1]
    near: list[Any]
    if len(cell) == 2:
        near = [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]
    else:
        near = [(x, y - 1, z), (x - 1, y, z), (x + 1, y, z), (x, y + 1, z)]
        near += [(x, y, z - 1), (x, y, z + 1)]
    return near


def reading_order(cell: tuple[int, ...]) -> tuple[int, ...]:
    return cell[::-1]


def components(members: Iterable[T], adjacent: Callable[[T], Iterable[T]]) -> list[list[T]]:
    """The connected groups, each led by its first member in the order given."""
    ordered = list(members)
    left = set(ordered)
    groups = []
    for first in ordered:
        if first in left:
            left.remove(first)
            group = [first]
            for member in group:
                for other in adjacent(member):
                    if other in left:
                        left.remove(other)
                        group.append(other)
            groups.append(group)
    return groups


def patches(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The groups of cells that are joined edge to edge, or face to face."""
    return components(cells, neighbours)


def is_one_patch(cells: Iterable[Square]) -> bool:
    """Whether the squares are all joined. This is quicker than asking `patches`."""
    left = set(cells)
    reached = [left.pop()]
    for x, y in reached:
        for near in (x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1):
            if near in left:
                left.remove(near)
                reached.append(near)
    return not left


def low_corner(cells: Iterable[Cube]) -> Cube:
    xs, ys, zs = _axes(cells)
    return min(xs), min(ys), min(zs)


def extent(cells: Iterable[Cube]) -> Cube:
    """The size of the smallest box that holds the cells."""
    xs, ys, zs = _axes(cells)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1, max(zs) - min(zs) + 1


def _axes(cells: Iterable[Cube]) -> tuple[list[int], list[int], list[int]]:
    """Like `zip(*cells)`, which is several times slower on a large target."""
    flat = list(chain.from_iterable(cells))
    return flat[0::3], flat[1::3], flat[2::3]


def shifted(cells: Iterable[Cube], offset: Cube) -> list[Cube]:
    dx, dy, dz = offset
    return [(x + dx, y + dy, z + dz) for x, y, z in cells]


def at_origin(cells: Iterable[Cube]) -> list[Cube]:
    """The cells, in the same order, slid until their box starts at the origin."""
    members = list(cells)
    x, y, z = low_corner(members)
    return shifted(members, (-x, -y, -z))
