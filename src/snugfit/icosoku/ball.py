"""The toy: its faces, called areas, and its tiles, numbered as in SethosII/icosoku-solver.

Vertex 0 is the top, 1 to 5 the upper ring, 6 to 10 the lower ring and 11 the bottom. The rings
run anticlockwise seen from above. An area's vertices and a tile's dots are listed clockwise.
"""

from collections import Counter
from collections.abc import Iterable

Triple = tuple[int, int, int]

VERTICES = 12
AREAS: tuple[Triple, ...] = (
    *((0, 2, 1), (0, 3, 2), (0, 4, 3), (0, 5, 4), (0, 1, 5)),
    *((1, 2, 6), (2, 7, 6), (2, 3, 7), (3, 8, 7), (3, 4, 8)),
    *((4, 9, 8), (4, 5, 9), (5, 10, 9), (5, 1, 10), (1, 6, 10)),
    *((6, 7, 11), (7, 8, 11), (8, 9, 11), (9, 10, 11), (10, 6, 11)),
)
STANDARD_TILES: tuple[Triple, ...] = (
    *((0, 0, 0), (0, 0, 1), (0, 0, 2), (0, 0, 3), (0, 1, 1)),
    *((0, 1, 2), (0, 1, 2), (0, 1, 2), (0, 2, 1), (0, 2, 1)),
    *((0, 2, 1), (0, 2, 2), (0, 3, 3), (1, 1, 1), (1, 2, 3)),
    *((1, 2, 3), (1, 3, 2), (1, 3, 2), (2, 2, 2), (3, 3, 3)),
)


def turned(dots: Triple, orientation: int) -> Triple:
    """The dots at an area's vertices, after this many clockwise turns of the tile."""
    return dots[-orientation % 3], dots[(1 - orientation) % 3], dots[(2 - orientation) % 3]


def turns_of(dots: Triple) -> list[Triple]:
    return [turned(dots, orientation) for orientation in range(3)]


def kinds_of(tiles: Iterable[Triple]) -> Counter[Triple]:
    """Count the tiles of each kind. A kind goes by the least of its turns."""
    return Counter(min(turns_of(dots)) for dots in tiles)
