"""The ways that a piece can lie on each grid, worked out afresh from a few basic turns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from snugfit.kinds.packing.pieces import Piece

Cube = tuple[int, int, int]
Form = tuple[object, tuple[Cube, ...]]  # the same for shapes that a shift takes to each other
_Turning = Callable[[list[Cube]], list[Cube]]  # which gives no cells if they would leave the grid


class _Rules(NamedTuple):
    spin: _Turning  # on the table
    tips: tuple[_Turning, ...]  # which, with spins, give every other rotation
    sort_of: Callable[[int, int, int], object] = lambda x, y, z: 0  # cells that a shift can join


def _each(turn: Callable[[int, int, int], Cube]) -> _Turning:
    return lambda cells: [turn(*cell) for cell in cells]


def _spin_triangle(x: int, y: int, z: int) -> Cube:
    """A triangle is where three strips cross, and a sixth of a turn takes each to the next."""
    falling, rising = -((y - x) // 2), -((x + y) // 2)
    y, falling, rising = -falling, -rising, 1 - y
    return falling - rising, y, z


def _spin_balls_about_diagonal(cells: list[Cube]) -> list[Cube]:
    """By a sixth of a turn."""
    a, b, c = cells[0]
    arms = [(x - a, y - b, z - c) for x, y, z in cells]
    if any(sum(arm) % 3 for arm in arms):
        return []
    return [(n - z, n - x, n - y) for x, y, z in arms for n in [2 * (x + y + z) // 3]]


_SPIN, _TIP = _each(lambda x, y, z: (-y, x, z)), _each(lambda x, y, z: (x, -z, y))
# Where a cube is cut up, these turn about its corner, which lies between coordinates -1 and 0.
_CUT_SPIN, _CUT_TIP = _each(lambda x, y, z: (-1 - y, x, z)), _each(lambda x, y, z: (x, -1 - z, y))
_RULES = {
    "square": _Rules(_SPIN, (_TIP,)),
    "hex": _Rules(_each(lambda x, y, z: (-y, x + y, z)), (_each(lambda x, y, z: (y, x, -z)),)),
    "triangle": _Rules(
        _each(_spin_triangle), (_each(lambda x, y, z: (-x, y, -z)),), lambda x, y, z: (x + y) % 2
    ),
    "sphere": _Rules(_SPIN, (_TIP, _spin_balls_about_diagonal)),
    "rhombic": _Rules(_CUT_SPIN, (_CUT_TIP,), lambda x, y, z: (x % 5, y % 5, z % 5)),
    "tetra-octa": _Rules(
        _CUT_SPIN,
        (_CUT_TIP,),
        lambda x, y, z: (x % 3, y % 3, z % 3, (x // 3 + y // 3 + z // 3) % 2),
    ),
}


def form_of(ordered: Sequence[Cube], grid: str) -> Form:
    a, b, c = ordered[0]
    return _RULES[grid].sort_of(a, b, c), tuple((x - a, y - b, z - c) for x, y, z in ordered)


@lru_cache(maxsize=1024)
def turnings(
    piece: Piece, grid: str, may_flip: bool, may_turn: bool = True
) -> dict[Form, set[tuple[str, ...]]]:
    """Each form that a piece can take, with the ways its colours then lie."""
    rules = _RULES[grid]
    turns = (rules.spin, *rules.tips) if may_flip else (rules.spin,)
    found: dict[Form, set[tuple[str, ...]]] = {}
    is_laid = grid == "square" and may_turn and not may_flip
    waiting = [_laid_flat(piece.cells) if is_laid else list(piece.cells)]
    for cells in waiting:
        ordered, colours = zip(*sorted(zip(cells, piece.colours, strict=True)), strict=True)
        if colours not in (known := found.setdefault(form_of(ordered, grid), set())):
            known.add(colours)
            waiting += filter(None, [turn(cells) for turn in turns if may_turn])
    return found


def _laid_flat(cells: Sequence[Cube]) -> list[Cube]:
    """A flat piece of cubes that was drawn standing up, tipped over by cycling its axes."""
    tipped = list(cells)
    for _ in range(3):
        if len({z for _, _, z in tipped}) == 1:
            break
        tipped = [(y, z, x) for x, y, z in tipped]
    return tipped
