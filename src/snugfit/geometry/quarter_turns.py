"""Quarter turns of cubes about a line, and where a body lies after some turns and slides."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from snugfit.geometry.cells import Cube, shifted
from snugfit.geometry.turns import IDENTITY, Turn, axis_turn

PLAY = 0.02  # of a cube's side: the gap between two pieces, which is all that a turn may use


class Transform(NamedTuple):
    """Each cell is turned about the origin's centre, and then shifted."""

    turn: Turn = IDENTITY
    shift: Cube = (0, 0, 0)

    def apply(self, cells: Iterable[Cube]) -> list[Cube]:
        return shifted(self.turn.apply(cells), self.shift)

    def then(self, later: Transform) -> Transform:
        return Transform(later.turn.after(self.turn), later.apply([self.shift])[0])


class QuarterTurn(NamedTuple):
    """A turn about the line along an axis `through` a point, where cell x spans x to x + 1.

    One positive quarter takes x to y, y to z, or z to x. The point is a cell's centre or corner.
    """

    axis: int
    through: tuple[float, float, float]
    quarters: int  # 1 or -1

    @property
    def inverse(self) -> QuarterTurn:
        return self._replace(quarters=-self.quarters)

    @property
    def transform(self) -> Transform:
        u, v = plane_of(self.axis)
        axes, signs = [0, 1, 2], [1, 1, 1]
        axes[u], axes[v], signs[u], signs[v] = v, u, -self.quarters, self.quarters
        centre = [along - 0.5 for along in self.through]  # in cells' own coordinates
        x, y, z = (round(centre[k] - signs[k] * centre[axes[k]]) for k in range(3))
        return Transform(axis_turn(axes, signs), (x, y, z))


def plane_of(axis: int) -> tuple[int, int]:
    """Return the other two axes. A positive quarter takes the first to the second."""
    return (axis + 1) % 3, (axis + 2) % 3
