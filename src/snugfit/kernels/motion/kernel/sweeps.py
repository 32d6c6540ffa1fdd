"""The pivots about which a quarter turn of one shape would hit another. `sweeps.py` is the twin.

A mask of pivots has a row for each half square across. Its bits are whole squares down, and a half
more in odd rows. It starts `reach` squares before the centre of the turning square, or of the first
square in the turning shape's box.
"""

import math
from typing import Any

from snugfit.geometry.quarter_turns import PLAY
from snugfit.kernels.motion.kernel.positions import offset_of, shape_of
from snugfit.kernels.motion.state import MotionState, Pivots, Solids
from snugfit.kernels.native.decorators import inline, outline, unsigned

_HALF_SIDE = (1 - PLAY) / 2
_DIAGONAL = 2**0.5
_PIVOT_EFFORT = 10


@inline
def corner_of(solids: Solids, place: int, axis: int) -> Any:
    return offset_of(place, axis) + solids.lows[shape_of(place), axis]


@outline
def find_blocking(w: MotionState, place: int, other: int, axis: int, masks: Any) -> None:
    """Fill `masks`, by [quarter, row], for a body at one place and a body at another."""
    solids, p, u, v = w.solids, w.pivots, (axis + 1) % 3, (axis + 2) % 3
    reach, rows = len(p.is_known) // 2, masks.shape[1]
    across = corner_of(solids, other, u) - corner_of(solids, place, u)
    down = corner_of(solids, other, v) - corner_of(solids, place, v)
    above = corner_of(solids, other, axis) - corner_of(solids, place, axis)
    for row in range(rows):
        masks[0, row] = masks[1, row] = 0
    layers = solids.sizes[shape_of(place), axis], solids.sizes[shape_of(other), axis]
    for layer in range(max(0, above), min(layers[0], above + layers[1])):
        own = _list_squares(solids, shape_of(place), axis, layer, p.squares, 0)
        both = _list_squares(solids, shape_of(other), axis, layer - above, p.squares, own)
        w.status[0].effort -= own * (both - own) * rows // 4
        for square in p.squares[:own]:
            a, b = square[0], square[1]
            for met in p.squares[own:both]:
                x, y = unsigned(reach + across + met[0] - a), unsigned(reach + down + met[1] - b)
                if not p.is_known[x, y]:
                    w.status[0].effort -= _PIVOT_EFFORT * rows * reach
                    _find_hitting(p, across + met[0] - a, down + met[1] - b)
                for quarter in range(2):
                    mask, hitting = masks[quarter, 2 * a :], p.hitting[x, y, quarter]
                    for row in range(len(mask)):
                        mask[row] |= hitting[row] << unsigned(b)


@inline
def _list_squares(solids: Solids, shape: int, axis: int, layer: int, squares: Any, at: int) -> int:
    """Write the squares of one layer of a shape from `at`, and return where they end."""
    size, u, v = solids.sizes[shape], (axis + 1) % 3, (axis + 2) % 3
    strides = size[1] * size[2], size[2], 1
    first = solids.box_starts[shape] + layer * strides[axis]
    for a in range(size[u]):
        for b in range(size[v]):
            if solids.filled[first + a * strides[u] + b * strides[v]]:
                squares[at, 0], squares[at, 1] = a, b
                at += 1
    return at


@outline
def _find_hitting(p: Pivots, across: int, down: int) -> None:
    """Tabulate the pivots about which a square hits the one that is this far off."""
    reach = len(p.is_known) // 2
    masks = p.hitting[reach + across, reach + down]
    for row in range(masks.shape[1]):
        for bit in range(2 * reach + 1):
            x, y = reach - row / 2, reach - bit - row % 2 / 2
            quarters = _hits(x, y, x + across, y + down)
            masks[0, row] |= unsigned(quarters & 1) << unsigned(bit)
            masks[1, row] |= unsigned(quarters >> 1) << unsigned(bit)
    p.is_known[reach + across, reach + down] = True


@inline
def _hits(x: float, y: float, still_x: float, still_y: float) -> int:
    """Whether a square hits another as it turns about the origin: 1 if positively, 2 negatively."""
    radius, others_radius = math.sqrt(x * x + y * y), math.sqrt(still_x**2 + still_y**2)
    if abs(radius - others_radius) >= _DIAGONAL:
        return 0
    # Most that remain are plain hits: the circles within the two squares would meet.
    is_apart = (x - still_x) ** 2 + (y - still_y) ** 2 > 2
    if is_apart and abs(radius - others_radius) < 0.9 and x * still_x + y * still_y >= 0:
        return 1 if x * still_y > y * still_x else 2
    backwards = _corner_hits(still_x, still_y, x, y)
    return _corner_hits(x, y, still_x, still_y) | backwards >> 1 | (backwards & 1) << 1


@outline
def _corner_hits(centre_x: float, centre_y: float, still_x: float, still_y: float) -> int:
    """The same for only the corners of the one square, crossing the sides of the other."""
    quarters = 0
    for x in (centre_x - _HALF_SIDE, centre_x + _HALF_SIDE):
        for y in (centre_y - _HALF_SIDE, centre_y + _HALF_SIDE):
            for end in (-_HALF_SIDE, _HALF_SIDE):
                quarters |= _crossings(x, y, still_x + end, still_y)
                # With the axes exchanged, the two ways round are too.
                mirrored = _crossings(y, x, still_y + end, still_x)
                quarters |= mirrored >> 1 | (mirrored & 1) << 1
    return quarters


@inline
def _crossings(x: float, y: float, line: float, middle: float) -> int:
    """The quarters in which a point's circle meets an upright side, whose middle is given."""
    square, quarters = x * x + y * y - line * line, 0
    if square >= 0:
        for along in (-math.sqrt(square), math.sqrt(square)):
            if abs(along - middle) <= _HALF_SIDE and x * line + y * along >= 0:
                sine = x * along - y * line
                quarters |= (sine >= 0) | (sine <= 0) << 1
    return quarters
