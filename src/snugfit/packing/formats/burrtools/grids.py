"""How BurrTools numbers its grids, their cells and their rotations."""

from collections.abc import Iterable, Sequence

from snugfit.geometry.cells import Cube, shifted
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.grids.prisms import LEFT_TO_RIGHT, TOP_TO_BOTTOM, sixths
from snugfit.geometry.turns import IDENTITY, Turn, axis_turn, cross

GRID_TYPES = ("square", "triangle", "sphere", "rhombic", "tetra-octa")

# Each gives the image of (x, y, z); a capital is negative.
_OF_CUBES = """
    xyz xZy xYZ xzY  Zyx YZx zYx yzx  XyZ XZY XYz Xzy
    zyX yZX ZYX YzX  Yxz zxy yxZ ZxY  yXz ZXy YXZ zXY
"""
_OF_SPHERES = """
    xyz zYx Yxz yzx  XYz Zyx yXz YZx  zxy xzY Xzy ZxY
    ZXy XZY xZy zXY  zyX xYZ YzX yxZ  ZYX XyZ yZX YXZ
"""
# The spheres' other 96. Each is the first two rows of a matrix, in thirds; a is -1, and b is -2.
_IN_THIRDS = """
    122ba2 2b121b 1b22ab 221b12 ab2212 12bb21 a2bb12 1b2221 1bb2a2 22ab1b 12bbab 2ba212
    a22b1b 1bb22a abb21b 122b2a 21212b 12b212 21b122 12221b 2a2a22 1bbb1b 2aba2b 1b2b12
    bb12a2 b1bbb1 b1b1bb 2a222a a22bb1 bb1a22 22aa22 1bbbb1 22a1bb bb11bb a2222a bb1b1b
    a222a2 2a2bb1 b1ba22 22a2a2 b1b22a 2a21bb b21ab2 babab2 2ba12b ab22ba 212b21 b21212
    babb21 bab2ba 2babab b21bab 2122ba b2112b 212ab2 ab2b21 2baab2 bab12b 12b2ba ab2bab
    ba22b1 b2aba2 ba2abb 21bb2a 2b1122 1222b1 abb2b1 b2a122 b2aabb abbb2a 2b1abb 2b1ba2
    21b2b1 ba2122 b2a21b abbba2 ba2b2a 21babb b121b2 2ab221 bba2ab b12bba 2211b2 bba1b2
    a2b221 a2bbba bbaa2b 221a2b 1b2bba 2212ab b12221 2ab1b2 bbab12 a2b2ab 2abbba b12a2b
"""


def rotations_of(grid: Grid) -> list[Turn]:
    if grid.name == "triangle":
        sides = IDENTITY, LEFT_TO_RIGHT.after(TOP_TO_BOTTOM)
        return [sixths(-count).after(side) for side in sides for count in range(6)]
    if grid.name == "sphere":
        return [*map(_from_image, _OF_SPHERES.split()), *map(_from_thirds, _IN_THIRDS.split())]
    return list(map(_from_image, _OF_CUBES.split()))


def _from_image(image: str) -> Turn:
    return axis_turn(map("xyz".index, image.lower()), (-1 if c.isupper() else 1 for c in image))


def _from_thirds(rows: str) -> Turn:
    a, b, c, d, e, f = ("ba.12".index(digit) - 2 for digit in rows)
    return Turn.of([(a, b, c), (d, e, f), [n // 3 for n in cross((a, b, c), (d, e, f))]], 3)


def exchanged(cells: Iterable[Cube], size: Cube, grid: Grid) -> list[Cube]:
    """BurrTools' coordinates for ours, or ours for its, in a shape of this size.

    Its rows of triangles run up the page, so there a shape is turned over about the x axis.
    """
    if grid.name != "triangle":
        return list(cells)
    top, deepest = size[1] - size[1] % 2, size[2] - 1
    return [(x, top - y, deepest - z) for x, y, z in cells]


def landed(cells: Sequence[Cube], hotspot: Cube, turn: Turn, at: Cube, grid: Grid) -> list[Cube]:
    """Where a piece lies once it is turned and its hotspot is put somewhere. Empty if nowhere."""
    if not (turned := grid.turned([hotspot, *cells], turn)):
        return []
    x, y, z = (a - b for a, b in zip(at, turned[0], strict=True))
    return shifted(turned[1:], (x, y, z))
