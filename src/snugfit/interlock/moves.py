"""The moves that put a packing together."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from snugfit.core.errors import InputError
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.quarter_turns import QuarterTurn, Transform, plane_of
from snugfit.packing.shapes import cube_of
from snugfit.text.values import entry, expect, integer, sequence

_LONGEST_SLIDE = 500_000
_FURTHEST_PIVOT = 1_000
_AXES = ("x", "y", "z")


class Move(NamedTuple):
    """Some pieces slide `by` an offset. A move that `joins` brings them in from clear outside."""

    pieces: tuple[int, ...]  # positions in the solution
    by: Cube
    joins: bool

    @property
    def turn(self) -> None:
        return None

    def to_json(self) -> dict[str, Any]:
        return {"pieces": list(self.pieces), "by": list(self.by), "joins": self.joins}


class TurningMove(NamedTuple):
    """Some pieces make a quarter turn. It has a Move's fields too, so that both read alike."""

    pieces: tuple[int, ...]
    turn: QuarterTurn
    by: Cube = (0, 0, 0)
    joins: bool = False

    def to_json(self) -> dict[str, Any]:
        axis, through, quarters = self.turn
        point = [int(n) if n == int(n) else n for n in through]
        turn = {"axis": _AXES[axis], "through": point, "quarters": quarters}
        return Move(self.pieces, self.by, self.joins).to_json() | {"turn": turn}


AnyMove = Move | TurningMove


def move_from_json(values: Any, piece_count: int, grid: Grid) -> AnyMove:
    numbers = sequence(entry(values, "pieces", "a move"), "a move's pieces")
    pieces = tuple(integer(n, "piece", 0, piece_count - 1) for n in numbers)
    if not pieces:
        raise InputError("a move needs pieces")
    by = cube_of(entry(values, "by", "a move"))
    joins = expect(entry(values, "joins", "a move"), bool, "'joins'")
    if values.get("turn") is not None:
        if any(by) or joins or grid.name != "square":
            raise InputError("a turn is of cubes, and neither slides nor joins")
        return TurningMove(pieces, _turn_from_json(values["turn"]))
    if not steps_of(by, grid) or max(map(abs, by)) > _LONGEST_SLIDE:
        lines = "one axis" if grid.name == "square" else f"a line of the {grid.name} grid"
        raise InputError(f"a move goes some way along {lines}, not by {list(by)}")
    return Move(pieces, by, joins)


def _turn_from_json(values: object) -> QuarterTurn:
    name, quarters = entry(values, "axis", "a turn"), entry(values, "quarters", "a turn")
    if name not in _AXES or quarters not in (1, -1):
        raise InputError("a turn is by 1 or -1 quarters, about the axis x, y or z")
    x, y, z = through = sequence(entry(values, "through", "a turn"), "a turn's point", 3)
    if not all(isinstance(n, int | float) and abs(n) <= _FURTHEST_PIVOT for n in through):
        raise InputError(f"a turn's point is three numbers, of {_FURTHEST_PIVOT:,} at most")
    if {through[axis] % 1 for axis in plane_of(_AXES.index(name))} not in ({0}, {0.5}):
        raise InputError(
            "a turn's line goes through the centres of cells, or through their corners"
        )
    return QuarterTurn(_AXES.index(name), (x, y, z), int(quarters))


def turns_among(moves: Sequence[AnyMove]) -> int:
    return sum(move.turn is not None for move in moves)


def steps_of(by: Cube, grid: Grid) -> tuple[Cube, int] | None:
    """Split an offset into one of the grid's steps, forwards or backwards, and a count."""
    for x, y, z in grid.slides:
        count = by[2] // z if z else by[1] // y if y else by[0] // x
        if count and by == (count * x, count * y, count * z):
            return ((x, y, z), count) if count > 0 else ((-x, -y, -z), -count)
    return None


class AssemblyStep(NamedTuple):
    """A move, with where each piece of the group being joined lies before and after it."""

    move: AnyMove
    before: dict[int, Transform]
    after: dict[int, Transform]


def stages(moves: Sequence[AnyMove], piece_count: int) -> list[AssemblyStep]:
    """Find where the pieces lie at each move, working backwards from the finished packing."""
    transforms = dict.fromkeys(range(piece_count), Transform())
    together, found = dict.fromkeys(transforms, frozenset(transforms)), []
    for move in reversed(moves):
        # A move that breaks the rules may take pieces from several groups, and is shown even so.
        group = frozenset[int]().union(*(together[piece] for piece in move.pieces))
        x, y, z = move.by
        after = {piece: transforms[piece] for piece in sorted(group)}
        back = move.turn.inverse.transform if move.turn else Transform(shift=(-x, -y, -z))
        transforms |= {piece: transforms[piece].then(back) for piece in move.pieces}
        found.append(AssemblyStep(move, {piece: transforms[piece] for piece in after}, after))
        if move.joins:
            for half in (group.intersection(move.pieces), group.difference(move.pieces)):
                together |= dict.fromkeys(half, half)
    return found[::-1]
