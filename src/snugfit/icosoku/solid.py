"""The ball itself, as plain shapes for the page's viewer.

The axes are a grid's, and are right-handed: x runs right, y down the page and z into it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from snugfit.geometry.grids.grid import Vector
from snugfit.geometry.surfaces import edges_of, middle_of
from snugfit.icosoku.ball import AREAS
from snugfit.icosoku.draw import MOST_DOTS_DRAWN, colour_of_area, dots_across
from snugfit.icosoku.model import IcoSoku
from snugfit.icosoku.tiles import Tile, peg_names
from snugfit.pictures.colours import BLANK
from snugfit.text.wording import plural

_RADIUS = 3.0
_CORE = 0.96  # of the radius; tiles are as thick as the rest
_PEG_COLOUR = "#3b4859"  # to be seen on a light page and on a dark one


@dataclass
class Inscription:
    """Writing on a face, or, if it has no normal, on the ball whose centre it is at."""

    text: str
    at: Vector
    size: float
    normal: Vector | None = None


@dataclass
class SolidPart:
    """Something that moves as one."""

    name: str
    colour: str
    centre: Vector = (0, 0, 0)
    faces: list[list[Vector]] = field(default_factory=list)  # anticlockwise from outside
    balls: list[Vector] = field(default_factory=list)
    radius: float = 0  # of each ball
    marks: list[Inscription] = field(default_factory=list)


@dataclass
class Solid:
    parts: list[SolidPart]  # in the order in which to build it
    frame: list[SolidPart]  # what is there before any part
    tiled: bool = False  # whether the parts are tiles on a ball about the origin


def solid(puzzle: IcoSoku, tiles: Sequence[Tile]) -> Solid:
    names = peg_names(puzzle.pegs)
    faces = [[_on_ball(vertex, _CORE) for vertex in reversed(area)] for area in AREAS]
    pegs = [_on_ball(vertex, 1.02) for vertex in range(len(names))]
    numbers = [Inscription(name, at, 0.6) for name, at in zip(names, pegs, strict=True)]
    frame = [
        SolidPart("the ball", BLANK, faces=faces),
        SolidPart("the pegs", _PEG_COLOUR, balls=pegs, radius=0.42, marks=numbers),
    ]
    return Solid([_tile(tile, names) for tile in tiles], frame, tiled=True)


def _tile(tile: Tile, names: Sequence[str]) -> SolidPart:
    vertices = AREAS[tile.area]
    top, under = ([_on_ball(vertex, scale) for vertex in vertices] for scale in (1, _CORE))
    sides = zip(edges_of(top), edges_of(under), strict=True)
    walls = [[a, b, d, c] for (a, b), (c, d) in sides]
    x, y, z = centre = middle_of(top)
    height = math.hypot(x, y, z)
    normal = x / height, y / height, z / height
    marks = []
    for corner, count in enumerate(tile.dots):
        text, copies, size = ("●", count, 0.3) if count <= MOST_DOTS_DRAWN else (str(count), 1, 0.6)
        places = dots_across(top, corner, copies, 0.6, 0.3)
        marks += [Inscription(text, (a, b, c), size, normal) for a, b, c in places]
    words = ", ".join(
        f"{plural(count, 'dot')} at peg {names[vertex]}"
        for vertex, count in zip(vertices, tile.dots, strict=True)
    )
    return SolidPart(
        words, colour_of_area(tile.area), centre, [top[::-1], under, *walls], marks=marks
    )


def _on_ball(vertex: int, scale: float) -> Vector:
    """Up is against z, so the rings run anticlockwise from above when y falls."""
    radius = scale * _RADIUS
    if vertex in (0, 11):
        return 0, 0, radius if vertex else -radius
    ring, step = divmod(vertex - 1, 5)
    angle, height = math.tau * (step + ring / 2) / 5, radius / math.sqrt(5)
    return 2 * height * math.cos(angle), -2 * height * math.sin(angle), height if ring else -height
