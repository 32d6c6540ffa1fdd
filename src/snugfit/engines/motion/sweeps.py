"""Which quarter turns of one square would hit another, for all pivots at once.

A *pivot* is a centre or a corner of a square in the plane. A set of them is a mask, with the bit
`stride * u + v` for the one that is u and v half squares from the mask's origin.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from snugfit.geometry.quarter_turns import PLAY

_HALF_SIDE = (1 - PLAY) / 2


class Sweeps:
    """For pivots within `reach` squares of the one that turns, along each axis."""

    def __init__(self, reach: int) -> None:
        self.reach = reach
        self.stride = 8 * reach  # so that a mask can be shifted by `reach` squares and more
        self.hitting = lru_cache(None)(self._find_hitting)

    def _find_hitting(self, across: int, down: int) -> tuple[int, int]:
        """The pivots about which a square hits the one this far off: by a positive quarter, and by
        a negative. The masks' origin is `reach` squares before the turning square's centre.
        """
        halves = np.arange(-2 * self.reach, 2 * self.reach + 1)
        u, v = np.meshgrid(halves / 2, halves / 2, indexing="ij")
        turning, still = (-u, -v), (across - u, down - v)
        positive = _corner_hits(turning, still, 1) | _corner_hits(still, turning, -1)
        negative = _corner_hits(turning, still, -1) | _corner_hits(still, turning, 1)
        return self._as_mask(positive), self._as_mask(negative)

    def _as_mask(self, flags: Any) -> int:
        padded = np.pad(flags, [(0, 0), (0, self.stride - flags.shape[1])])
        return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")


@lru_cache(maxsize=8)
def sweeps_within(reach: int) -> Sweeps:
    return Sweeps(reach)


def _corner_hits(turning: tuple[Any, Any], still: tuple[Any, Any], quarters: int) -> Any:
    """Whether a corner of one square crosses a side of another, as it turns about the origin.

    Two squares that come to overlap first touch with a corner on a side. So this, for each against
    the other, decides the whole sweep exactly.
    """
    hits = np.zeros(turning[0].shape, np.bool_)
    ends = -_HALF_SIDE, _HALF_SIDE
    for i, j in product(ends, ends):
        x, y = turning[0] + i, turning[1] + j
        for axis, end, sign in product((0, 1), ends, (-1, 1)):
            # Where the corner's circle meets the line that one side lies on.
            line = still[axis] + end
            square = x * x + y * y - line * line
            along = sign * np.sqrt(np.maximum(square, 0))
            a, b = (line, along) if axis == 0 else (along, line)
            is_on_side = (square >= 0) & (np.abs(along - still[1 - axis]) <= _HALF_SIDE)
            is_on_arc = (x * a + y * b >= 0) & (quarters * (x * b - y * a) >= 0)
            hits |= is_on_side & is_on_arc
    return hits
