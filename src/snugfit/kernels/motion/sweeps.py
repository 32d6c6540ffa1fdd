"""Which quarter turns of one square would hit another, for all pivots at once.

A *pivot* is a centre or a corner of a square in the plane. A set of them is a mask, with the bit
`stride * u + v` for the one that is u and v half squares from the mask's origin.
"""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from snugfit.geometry.quarter_turns import PLAY
from snugfit.kernels.cover.problem import as_integer

Layer = frozenset[tuple[int, int]]

_MOST_LAYERS, _MOST_BYTES = 2**15, 2**26  # of the masks that are remembered for whole layers
_HALF_SIDE = (1 - PLAY) / 2
_DIAGONAL = 2**0.5
# Each corner, with each of two opposite sides, and each of the two points where they may cross.
_CROSSINGS = np.array(list(product((-1, 1), repeat=4))).T[:, :, None]


class Sweeps:
    """Tables of collisions, for pivots within `reach` squares of the square that turns."""

    def __init__(self, reach: int) -> None:
        self.reach = reach
        self.stride = 8 * reach  # so that a mask can be shifted by `reach` squares and more
        self.hitting = lru_cache(None)(self._find_hitting)
        most = min(_MOST_LAYERS, _MOST_BYTES // (self.stride * reach))
        self.hitting_any = lru_cache(most)(self._find_any)
        # A pivot that is half of a square along one axis only would take cubes off the grid.
        i, j = np.nonzero(np.indices((4 * reach + 1,) * 2).sum(axis=0) % 2 == 0)
        self._bits, self._pivots = i * self.stride + j, np.array([i, j]) / 2 - reach

    def _find_any(self, squares: Layer, across: int, down: int) -> tuple[int, int]:
        """Unite what `hitting` gives for each square of a layer whose origin is this far off."""
        positive = negative = 0
        for u, v in squares:
            one_way, other_way = self.hitting(across + u, down + v)
            positive, negative = positive | one_way, negative | other_way
        return positive, negative

    def _find_hitting(self, across: int, down: int) -> tuple[int, int]:
        """The pivots about which a square hits the one this far off: by a positive quarter, and by
        a negative. The masks' origin is `reach` squares before the turning square's centre.
        """
        turning, still = -self._pivots, np.array([[across], [down]]) - self._pivots
        may_meet = np.abs(np.hypot(*turning) - np.hypot(*still)) < _DIAGONAL
        turning, still, bits = turning[:, may_meet], still[:, may_meet], self._bits[may_meet]
        positive, negative = _corner_hits(turning, still) | _corner_hits(still, turning)[::-1]
        one_way, other_way = (np.bincount(bits[hit]) > 0 for hit in (positive, negative))
        return as_integer(one_way), as_integer(other_way)


@lru_cache(maxsize=4)
def sweeps_within(reach: int) -> Sweeps:
    return Sweeps(reach)


def _corner_hits(turning: Any, still: Any) -> Any:
    """Whether a corner of one square crosses a side of another, as it turns about the origin.

    The centres are [axis, case], and the result is [a positive quarter or a negative, case].
    Two squares that come to overlap first touch with a corner on a side. So this, for each against
    the other, decides the whole sweep exactly.
    """
    hits = np.zeros((2, turning.shape[1]), np.bool_)
    i, j, end, sign = _CROSSINGS
    x, y = turning[0] + i * _HALF_SIDE, turning[1] + j * _HALF_SIDE
    for axis in (0, 1):
        # Where the corner's circle meets the line that one side lies on.
        line = still[axis] + end * _HALF_SIDE
        square = x * x + y * y - line * line
        along = sign * np.sqrt(np.maximum(square, 0))
        a, b = (line, along) if axis == 0 else (along, line)
        is_on_side = (square >= 0) & (np.abs(along - still[1 - axis]) <= _HALF_SIDE)
        is_met, sine = is_on_side & (x * a + y * b >= 0), x * b - y * a
        hits[0] |= (is_met & (sine >= 0)).any(axis=0)
        hits[1] |= (is_met & (sine <= 0)).any(axis=0)
    return hits
