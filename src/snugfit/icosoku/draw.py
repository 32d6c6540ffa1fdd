"""Pictures of IcoSoku: the unfolded net as seen from outside."""

import math
from collections.abc import Iterator, Sequence

from snugfit.core.results import Marked
from snugfit.icosoku.ball import AREAS
from snugfit.icosoku.model import IcoSoku, IcoSokuSolution
from snugfit.icosoku.tiles import Tile, peg_names
from snugfit.pictures.colours import BLANK, INK, PAPER, colour_of
from snugfit.pictures.picture import Picture, Point

_SIDE = 3.0
_RISE = _SIDE * math.sqrt(3) / 2
_PEG = 0.36
MOST_DOTS_DRAWN = 3  # more are written as a number


def puzzle_picture(puzzle: IcoSoku, marked: Marked) -> Picture:
    return _net(puzzle, puzzle.placed, marked)


def solution_picture(solution: IcoSokuSolution, marked: Marked) -> Picture:
    return _net(solution.puzzle, solution.tiles, marked)


def _net(puzzle: IcoSoku, tiles: Sequence[Tile], marked: Marked) -> Picture:
    picture = Picture(5.5 * _SIDE + 2 * _PEG, 3 * _RISE + 2 * _PEG)
    dots_on = {tile.area: tile.dots for tile in tiles}
    pegs: dict[Point, int] = {}
    for area, vertices in enumerate(AREAS):
        corners = net_corners(area)
        pegs |= dict(zip(corners, vertices, strict=True))
        picture.polygon(corners, colour_of_area(area) if area in dots_on else BLANK, INK, 0.05)
        for k, count in enumerate(dots_on.get(area, ())):
            if count <= MOST_DOTS_DRAWN:
                for x, y in dots_across(corners, k, count):
                    picture.disc((x, y), 0.095, INK)
            else:
                ((x, y),) = dots_across(corners, k, 1)
                picture.label(count, (x, y), 0.35)
        if (area,) in marked:
            x, y = (sum(axis) / 3 for axis in zip(*corners, strict=True))
            picture.ring((x, y), 0.25)
    names = peg_names(puzzle.pegs)
    for corner, vertex in pegs.items():
        picture.disc(corner, _PEG, INK)
        picture.label(names[vertex], corner, 0.38, PAPER, bold=True, room=0.56)
    return picture


def net_corners(area: int) -> list[Point]:
    return [_unfolded(area, vertex) for vertex in AREAS[area]]


def colour_of_area(area: int) -> str:
    """The caps alternate three colours, and the band between them two others."""
    return colour_of(3 + area % 2 if 5 <= area < 15 else (0, 1, 0, 1, 2)[area % 5])


def _unfolded(area: int, vertex: int) -> Point:
    """The net is five slanting strips of four faces, so rings are cut open at the left."""
    strip = (area - 5) // 2 if 5 <= area < 15 else area % 5
    if vertex in (0, 11):
        row, across = (0, strip + 0.5) if vertex == 0 else (3, strip + 1)
    else:
        ring, step = divmod(vertex - 1, 5)
        if step < strip:  # the ring's first vertex, met again at the far end
            step += 5
        row, across = ring + 1, step + ring / 2
    return _PEG + across * _SIDE, _PEG + row * _RISE


def dots_across(
    corners: Sequence[Sequence[float]], k: int, count: int, near: float = 0.66, width: float = 0.24
) -> Iterator[list[float]]:
    """Dots in a row across corner k of a triangle, in any number of dimensions."""
    for dot in range(count):
        sideways = (dot - (count - 1) / 2) * width / max(count, 3)
        weights = near, (1 - near) / 2 + sideways, (1 - near) / 2 - sideways
        turned = zip(corners[k], corners[k - 1], corners[k - 2], strict=True)
        yield [sum(w * c for w, c in zip(weights, axis, strict=True)) for axis in turned]
