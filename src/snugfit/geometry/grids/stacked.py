"""Balls seen with a long diagonal of their grid pointing down, so that each layer is hexagonal.

A tetrahedron stands on a face in this way. The cells keep their coordinates: only their spots, and
their places in space, differ from those in square trays.
"""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from itertools import product
from math import prod, sqrt

from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Vector
from snugfit.geometry.grids.sphere import Spheres
from snugfit.geometry.turns import cross, dot

_DIAGONALS = [(x, y, z) for z, y, x in product((1, -1), repeat=3)]


class HexagonalLayers(Spheres):
    """Rows are staggered. The layers of a tetrahedron all start in the same row and column."""

    columns_per_cell = 2

    def __init__(self, down: Cube, top: int) -> None:
        self._down, self._top = down, top
        self._hand = prod(down)  # so that the view is never a mirror image

    def spot_of(self, cell: Cube) -> Cube:
        x, y, z = (n * sign for n, sign in zip(cell, self._down, strict=True))
        return self._hand * (y - x), z, (x + y + z) // 2 - self._top

    def cell_at(self, spot: Cube) -> Cube:
        column, row, layer = spot
        both, difference = 2 * (layer + self._top) - row, self._hand * column
        a, b, c = self._down
        return a * (both - difference) // 2, b * (both + difference) // 2, c * row

    def centre(self, cell: Cube) -> Vector:
        column, row, layer = self.spot_of(cell)
        return column / 2, row * sqrt(3) / 2 - layer / sqrt(3), layer * sqrt(2 / 3)


@lru_cache(maxsize=8)  # each sentence of a hint asks again
def on_a_face(balls: frozenset[Cube]) -> HexagonalLayers | None:
    """Stand balls on their largest hexagonal face, if in trays they would balance on a line and no
    tray holds as many as that face.
    """
    trays = Counter(z for _, _, z in balls)
    lowest = max(trays)
    if not _are_in_line([ball for ball in balls if ball[2] == lowest]):
        return None
    layers = {down: Counter(dot(ball, down) // 2 for ball in balls) for down in _DIAGONALS}
    bases = {down: sizes[max(sizes)] for down, sizes in layers.items()}
    down = max(bases, key=bases.__getitem__)
    top, bottom = min(layers[down]), max(layers[down])
    base = [ball for ball in balls if dot(ball, down) // 2 == bottom]
    if len(base) <= max(trays.values()) or _are_in_line(base):
        return None
    return HexagonalLayers(down, top)


def _are_in_line(balls: Collection[Cube]) -> bool:
    (a, b, c), *others = balls
    steps = [(x - a, y - b, z - c) for x, y, z in others]
    return not any(any(cross(steps[0], step)) for step in steps)
