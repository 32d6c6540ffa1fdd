"""Filling in the tables of some shapes. `PlainSpace` finds the same fronts for itself."""

from typing import Any

from snugfit.kernels.motion.state import Solids
from snugfit.kernels.native.arguments import Ints1D, Ints2D
from snugfit.kernels.native.decorators import inline, kernel


@kernel
def find_fronts(solids: Solids, cells: Ints2D, starts: Ints1D, passed: Ints2D) -> None:
    """Fill each shape's box, and list the cells outside it that it enters in one step each way."""
    found = 0
    for shape in range(len(solids.lows)):
        own = cells[starts[shape] : starts[shape + 1]]
        for cell in own:
            solids.filled[_index_in_box(solids, shape, cell[0], cell[1], cell[2])] = 1
        solids.front_starts[shape, 0] = found
        for row in passed:
            way, parity = row[0], row[1]
            for cell in own:
                x, y, z = cell[0] + row[2], cell[1] + row[3], cell[2] + row[4]
                index = _index_in_box(solids, shape, x, y, z)
                if (cell[0] + cell[1]) % 2 == parity and (index < 0 or not solids.filled[index]):
                    front = solids.fronts[found]
                    front[0], front[1], front[2] = x, y, z
                    found += 1
                    for axis, span in enumerate(solids.front_boxes[shape, way]):
                        span[0], span[1] = min(span[0], front[axis]), max(span[1], front[axis])
            solids.front_starts[shape, way + 1] = found


@inline
def _index_in_box(solids: Solids, shape: int, x: int, y: int, z: int) -> Any:
    """A cell's place in `filled`, or -1 if it is outside the shape's box."""
    low, size = solids.lows[shape], solids.sizes[shape]
    x, y, z = x - low[0], y - low[1], z - low[2]
    if not (0 <= x < size[0] and 0 <= y < size[1] and 0 <= z < size[2]):
        return -1
    return solids.box_starts[shape] + (x * size[1] + y) * size[2] + z
