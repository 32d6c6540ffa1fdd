"""The ways that a piece can lie on each grid, worked out afresh from a few basic turns."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from snugfit.packing.pieces import Piece

Cube = tuple[int, int, int]
Form = tuple[object, tuple[Cube, ...]]  # the same for shapes that a shift takes to each other
_Turning = Callable[[list[Cube]], list[Cube]]  # which gives no cells if they would leave the grid


class _BasicTurns(NamedTuple):
    spin: _Turning  # on the table
    tips: tuple[_Turning, ...]  # which, with spins, give every other rotation
    sort_of: Callable[[int, int, int], object] = lambda x, y, z: 0  # cells that a shift can join
    spins: int = 4  # in a whole turn


def _each(turn: Callable[[int, int, int], Cube]) -> _Turning:
    return lambda cells: [turn(*cell) for cell in cells]


def _spin_triangle(x: int, y: int, z: int) -> Cube:
    """A triangle is where three strips cross, and a sixth of a turn takes each to the next."""
    falling, rising = -((y - x) // 2), -((x + y) // 2)
    y, falling, rising = -falling, -rising, 1 - y
    return falling - rising, y, z


def _spin_balls_about_diagonal(cells: list[Cube]) -> list[Cube]:
    """Spin by a sixth of a turn, or return no cells if that would take them off the grid."""
    a, b, c = cells[0]
    arms = [(x - a, y - b, z - c) for x, y, z in cells]
    if any(sum(arm) % 3 for arm in arms):
        return []
    return [(n - z, n - x, n - y) for x, y, z in arms for n in [2 * (x + y + z) // 3]]


_SPIN, _TIP = _each(lambda x, y, z: (-y, x, z)), _each(lambda x, y, z: (x, -z, y))
# Where a cube is cut up, these turn about its corner, which lies between coordinates -1 and 0.
_CUT_SPIN, _CUT_TIP = _each(lambda x, y, z: (-1 - y, x, z)), _each(lambda x, y, z: (x, -1 - z, y))
_BASIC_TURNS = {
    "square": _BasicTurns(_SPIN, (_TIP,)),
    "hex": _BasicTurns(
        _each(lambda x, y, z: (-y, x + y, z)), (_each(lambda x, y, z: (y, x, -z)),), spins=6
    ),
    "triangle": _BasicTurns(
        _each(_spin_triangle), (_each(lambda x, y, z: (-x, y, -z)),), lambda x, y, z: (x + y) % 2, 6
    ),
    "sphere": _BasicTurns(_SPIN, (_TIP, _spin_balls_about_diagonal)),
    "rhombic": _BasicTurns(_CUT_SPIN, (_CUT_TIP,), lambda x, y, z: (x % 5, y % 5, z % 5)),
    "tetra-octa": _BasicTurns(
        _CUT_SPIN,
        (_CUT_TIP,),
        lambda x, y, z: (x % 3, y % 3, z % 3, (x // 3 + y // 3 + z // 3) % 2),
    ),
}


def form_of(ordered: Sequence[Cube], grid: str) -> Form:
    a, b, c = ordered[0]
    return _BASIC_TURNS[grid].sort_of(a, b, c), tuple((x - a, y - b, z - c) for x, y, z in ordered)


@lru_cache(maxsize=1024)
def turnings(
    piece: Piece, grid: str, may_flip: bool, rotate: bool | str = True
) -> dict[Form, set[tuple[str, ...]]]:
    """Each form that a piece can take, with the ways its colours then lie."""
    basic = _BASIC_TURNS[grid]
    turns: tuple[_Turning, ...] = ()
    if rotate == "half":
        turns = (partial(_half_turn, basic),)
    elif rotate:
        turns = (basic.spin, *basic.tips) if may_flip else (basic.spin,)
    is_laid = grid == "square" and rotate is True and not may_flip
    found: dict[Form, set[tuple[str, ...]]] = {}
    waiting = [(_laid_flat(cells) if is_laid else list(cells), own) for cells, own in piece.shapes]
    for cells, own in waiting:
        ordered, colours = zip(*sorted(zip(cells, own, strict=True)), strict=True)
        if colours not in (known := found.setdefault(form_of(ordered, grid), set())):
            known.add(colours)
            waiting += [(turned, own) for turn in turns if (turned := turn(cells))]
    return found


def _half_turn(basic: _BasicTurns, cells: list[Cube]) -> list[Cube]:
    for _ in range(basic.spins // 2):
        cells = basic.spin(cells)
    return cells


def _laid_flat(cells: Sequence[Cube]) -> list[Cube]:
    """Tip over a flat piece of cubes that was drawn standing up, by cycling its axes."""
    tipped = list(cells)
    for _ in range(3):
        if len({z for _, _, z in tipped}) == 1:
            break
        tipped = [(y, z, x) for x, y, z in tipped]
    return tipped
