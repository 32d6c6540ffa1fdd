"""A bank is a list of polyominoes, each of which may be turned or mirrored."""

from collections.abc import Iterable
from functools import cache

from snugfit.geometry.cells import Square
from snugfit.geometry.grids.square import flat_poses
from snugfit.geometry.shapes import STANDARD_PIECES

Polyomino = tuple[Square, ...]  # sorted, and moved as far up and left as it will go


def polyomino(cells: Iterable[Square]) -> Polyomino:
    """A shape in the one pose that stands for them all, which is as low as any."""
    return min(poses_of(tuple(cells)), key=lambda pose: (size_of(pose)[1], pose))


@cache
def poses_of(shape: Polyomino) -> list[Polyomino]:
    return sorted(tuple(sorted(pose)) for pose in flat_poses([(x, y, 0) for x, y in shape]))


def bar(length: int) -> Polyomino:
    return tuple((x, 0) for x in range(length))


def size_of(shape: Polyomino) -> tuple[int, int]:
    return max(x for x, _ in shape) + 1, max(y for _, y in shape) + 1


def is_straight(shape: Polyomino) -> bool:
    return 1 in size_of(shape)


def drawing_of(shape: Polyomino) -> str:
    """A shape on one line, as in "xx./.xx"."""
    width, height = size_of(shape)
    rows = ("".join(".x"[(x, y) in shape] for x in range(width)) for y in range(height))
    return "/".join(rows)


@cache
def usual_names() -> dict[Polyomino, str]:
    names: dict[Polyomino, str] = {}
    for name, cubes in STANDARD_PIECES.items():
        if not any(z for _, _, z in cubes):
            names.setdefault(polyomino((x, y) for x, y, _ in cubes), name)
    return names


def piece_phrase(shape: Polyomino, noun: str) -> str:
    """Words such as "2-cell ship" or "5-cell T piece", which take an s in the plural."""
    if is_straight(shape):
        return (
            f"straight {len(shape)}-cell {noun}" if len(shape) > 2 else f"{len(shape)}-cell {noun}"
        )
    name = usual_names().get(shape)
    return f"{len(shape)}-cell {name[0]} {noun}" if name else f"[{drawing_of(shape)}] {noun}"
