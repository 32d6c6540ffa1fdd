"""Rotations and mirrors, as matrices."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import permutations, product
from math import gcd
from typing import NamedTuple, TypeVar

from snugfit.geometry.cells import Cube

N = TypeVar("N", int, float)
Triple = tuple[N, N, N]


class Turn(NamedTuple):
    """A matrix of fractions with one divisor, in lowest terms. Its determinant is 1 or -1."""

    rows: tuple[Cube, ...]
    divisor: int = 1

    @classmethod
    def of(cls, rows: Iterable[Iterable[int]], divisor: int = 1) -> Turn:
        (a, b, c), (d, e, f), (g, h, i) = rows
        n = gcd(a, b, c, d, e, f, g, h, i, divisor)
        return cls(
            ((a // n, b // n, c // n), (d // n, e // n, f // n), (g // n, h // n, i // n)),
            divisor // n,
        )

    def apply(self, points: Iterable[Cube]) -> list[Cube]:
        """Multiply points by the matrix. They are still to be divided by the divisor."""
        (a, b, c), (d, e, f), (g, h, i) = self.rows
        return [
            (a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z)
            for x, y, z in points
        ]

    def after(self, first: Turn) -> Turn:
        """The turn that does `first`, then this one."""
        return _product(self, first)

    @property
    def inverse(self) -> Turn:
        a, b, c = self.rows
        columns = [cross(b, c), cross(c, a), cross(a, b)]
        sign = -1 if self.mirrors else 1
        rows = ([sign * n for n in row] for row in zip(*columns, strict=True))
        return Turn.of(rows, self.divisor**2)

    @property
    def mirrors(self) -> bool:
        a, b, c = self.rows
        return dot(a, cross(b, c)) < 0


class Motion(NamedTuple):
    """A turn, and the shift that puts a shape back in its place.

    A shape that wraps has many such shifts, told apart by the cell on which its first one lands.
    """

    turn: Turn
    landing: int = 0


@cache
def _product(then: Turn, first: Turn) -> Turn:
    columns = then.apply(zip(*first.rows, strict=True))
    return Turn.of(zip(*columns, strict=True), then.divisor * first.divisor)


def dot(u: Triple[N], v: Triple[N]) -> N:
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2]


def cross(u: Triple[N], v: Triple[N]) -> Triple[N]:
    return u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]


def axis_turn(axes: Iterable[int], signs: Iterable[int]) -> Turn:
    """Coordinate i of the image is `signs[i]` times coordinate `axes[i]` of the original."""
    pairs = zip(axes, signs, strict=True)
    return Turn.of([sign * (column == axis) for column in range(3)] for axis, sign in pairs)


CUBE_TURNS = tuple(
    axis_turn(axes, signs)
    for axes in permutations(range(3))
    for signs in product((1, -1), repeat=3)
)
IDENTITY = CUBE_TURNS[0]
HALF_TURN = Turn(((-1, 0, 0), (0, -1, 0), (0, 0, 1)))  # on the table
