"""Things in three dimensions, as plain shapes for the page's viewer.

The axes are a grid's, and are right-handed: x runs right, y down the page and z into it.
"""

from __future__ import annotations

from dataclasses import dataclass, field

Vector = tuple[float, float, float]


@dataclass
class Mark:
    """Writing on a face, or, if it has no normal, on the ball whose centre it is at."""

    text: str
    at: Vector
    size: float
    normal: Vector | None = None


@dataclass
class Part:
    """Something that moves as one."""

    name: str
    colour: str
    centre: Vector = (0, 0, 0)
    faces: list[list[Vector]] = field(default_factory=list)  # anticlockwise from outside
    balls: list[Vector] = field(default_factory=list)
    radius: float = 0  # of each ball
    marks: list[Mark] = field(default_factory=list)


@dataclass
class Step:
    """One move of an assembly: the offsets of the parts in hand, before and after."""

    words: str
    before: dict[int, Vector]
    after: dict[int, Vector]


@dataclass
class Solid:
    parts: list[Part]  # in the order in which to build it
    frame: list[Part]  # what is there before any part
    tiled: bool = False  # whether the parts are tiles on a ball about the origin
