"""A picture as a list of plain shapes. Kinds compose these, and `render` makes files of them.

A unit is one cell; x runs right and y down.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from snugfit.pictures.colours import ALERT, FAINT, INK, PAPER

Point = tuple[float, float]

PICTURE_FORMATS = ("svg", "png", "pdf")
THIN, BOLD = 0.025, 0.085


class Outline(NamedTuple):
    """A line through the points, closed if it has a fill."""

    points: Sequence[Point]
    fill: str | None
    stroke: str | None
    width: float


class Label(NamedTuple):
    text: str
    at: Point
    size: float
    colour: str
    bold: bool
    room: float  # it shrinks to fit this width


class Writing(NamedTuple):
    """A line of running text, from the left end of its baseline."""

    text: str
    at: Point
    size: float
    colour: str
    bold: bool


Figure = Outline | Label | Writing


class _Inset(NamedTuple):
    """One picture in another. Its shapes are moved only once, however deep it ends up."""

    parts: tuple[Figure | _Inset, ...]
    at: Point
    scale: float


class Picture:
    def __init__(self, width: float, height: float, shapes: Iterable[Figure] = ()) -> None:
        self.width, self.height = width, height
        self._parts: list[Figure | _Inset] = list(shapes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Picture):
            return NotImplemented
        return (self.width, self.height, self.shapes) == (other.width, other.height, other.shapes)

    @property
    def shapes(self) -> tuple[Figure, ...]:
        """All that is drawn, from the back to the front."""
        return tuple(_moved(self._parts, 0, 0, 1))

    def add(self, shape: Figure) -> None:
        self._parts.append(shape)

    def polygon(
        self, points: Sequence[Point], fill: str, stroke: str | None = None, width: float = THIN
    ) -> None:
        self.add(Outline(points, fill, stroke, width))

    def line(self, points: Sequence[Point], colour: str = INK, width: float = BOLD) -> None:
        self.add(Outline(points, None, colour, width))

    def disc(self, at: Point, radius: float, fill: str, stroke: str | None = None) -> None:
        self.polygon(_circle(at, radius), fill, stroke)

    def label(
        self,
        text: object,
        at: Point,
        size: float = 0.5,
        colour: str = INK,
        bold: bool = False,
        room: float = 0.85,
    ) -> None:
        self.add(Label(str(text), at, size, colour, bold, room))

    def cell(self, cell: tuple[int, int], fill: str, stroke: str | None = FAINT) -> None:
        x, y = cell
        self.polygon([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)], fill, stroke)

    def borders(
        self, owners: Mapping[tuple[int, int], object], colour: str = INK, width: float = BOLD
    ) -> None:
        """Draw lines between cells with different owners, and round the outside."""
        for (x, y), owner in owners.items():
            for step in (-1, 1):
                edge = max(step, 0)
                if (x + step, y) not in owners or (step > 0 and owners[x + 1, y] != owner):
                    self.line([(x + edge, y), (x + edge, y + 1)], colour, width)
                if (x, y + step) not in owners or (step > 0 and owners[x, y + 1] != owner):
                    self.line([(x, y + edge), (x + 1, y + edge)], colour, width)

    def ring(self, at: Point, radius: float = 0.4) -> None:
        """Draw the ring that marks a cell as needing attention."""
        points = _circle(at, radius)
        self.line([*points, points[0]], ALERT, 0.08)

    def arrow(self, path: Sequence[Point]) -> None:
        start, end = path[-2:]
        angle = math.atan2(end[1] - start[1], end[0] - start[0])
        barbs = [
            (end[0] - 0.7 * math.cos(angle + a), end[1] - 0.7 * math.sin(angle + a))
            for a in (0.5, -0.5)
        ]
        for colour, width in ((PAPER, 0.34), (ALERT, 0.18)):
            self.line(path, colour, width)
            self.line([barbs[0], end, barbs[1]], colour, width)

    def place(self, other: Picture, at: Point, scale: float = 1) -> None:
        self._parts.append(_Inset(tuple(other._parts), at, scale))

    def cropped(self) -> Picture:
        """Return the picture with just the room that its outlines take, wherever they lie."""
        xs, ys = zip(*_points(self._parts), strict=True)
        result = Picture(max(xs) - min(xs), max(ys) - min(ys))
        result.place(self, (-min(xs), -min(ys)))
        return result

    def scaled(self, scale: float) -> Picture:
        result = Picture(scale * self.width, scale * self.height)
        result.place(self, (0, 0), scale)
        return result

    def lowered(self, gap: float) -> Picture:
        """Return the picture with this much room above it."""
        return stacked([Picture(0, gap), self])

    def scale_to_fit(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height)

    def fitted(self, width: float, height: float, most: float = math.inf) -> Picture:
        """Scale the picture to be as large as this room allows, up to a scale of `most`."""
        return self.scaled(min(self.scale_to_fit(width, height), most))

    def captioned(
        self, text: str, size: float = 0.45, bold: bool = False, longest: int = 40
    ) -> Picture:
        """The picture with a line of text above it, which past `longest` letters may shrink."""
        if not text:
            return self
        width = max(self.width, 0.55 * size * min(len(text), longest))
        result = Picture(width, self.height + 1.9 * size)
        result.label(text, (width / 2, 0.6 * size), size, bold=bold, room=width)
        result.place(self, ((width - self.width) / 2, 1.9 * size))
        return result


class Page(Picture):
    """A picture in points, which is printed at just that size."""


class Sheet(NamedTuple):
    """A picture that is ready for a file. Its width and height include a margin all round."""

    width: float
    height: float
    margin: float
    scale: float  # the points in a unit
    shapes: list[Outline | Writing]


def middle(cell: Sequence[int]) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def flowed(pictures: Iterable[Picture], width: float = 0, gap: float = 0.7) -> Picture:
    """Set pictures in centred rows of at most this width, or with none one under another."""
    rows: list[list[Picture]] = []
    for picture in pictures:
        if not rows or sum(each.width + gap for each in rows[-1]) + picture.width > width + 1e-6:
            rows.append([])
        rows[-1].append(picture)
    widths = [sum(each.width + gap for each in row) - gap for row in rows]
    result = Picture(max(widths), -gap)
    for row, row_width in zip(rows, widths, strict=True):
        x, y = (result.width - row_width) / 2, result.height + gap
        for picture in row:
            result.place(picture, (x, y))
            x += picture.width + gap
        result.height = y + max(each.height for each in row)
    return result


def stacked(pictures: Iterable[Picture], gap: float = 0) -> Picture:
    """Set pictures one under another, with their left edges in line."""
    result = Picture(0, 0)
    for number, picture in enumerate(pictures):
        top = result.height + gap if number else 0
        result.place(picture, (0, top))
        result.width, result.height = max(result.width, picture.width), top + picture.height
    return result


def beside(pictures: Iterable[Picture], gap: float = 0) -> Picture:
    """Set pictures from left to right, with their tops in line."""
    result = Picture(0, 0)
    for number, picture in enumerate(pictures):
        left = result.width + gap if number else 0
        result.place(picture, (left, 0))
        result.width, result.height = left + picture.width, max(result.height, picture.height)
    return result


def _moved(parts: Iterable[Figure | _Inset], x: float, y: float, scale: float) -> Iterator[Figure]:
    for part in parts:
        if isinstance(part, Outline):
            points = [(x + scale * a, y + scale * b) for a, b in part.points]
            yield Outline(points, part.fill, part.stroke, scale * part.width)
            continue
        at = x + scale * part.at[0], y + scale * part.at[1]
        if isinstance(part, _Inset):
            yield from _moved(part.parts, *at, scale * part.scale)
        elif isinstance(part, Label):
            yield part._replace(at=at, size=scale * part.size, room=scale * part.room)
        else:
            yield part._replace(at=at, size=scale * part.size)


def _points(parts: Iterable[Figure | _Inset]) -> Iterator[Point]:
    for part in parts:
        if isinstance(part, Outline):
            yield from part.points
        elif isinstance(part, _Inset):
            (x, y), scale = part.at, part.scale
            yield from ((x + scale * a, y + scale * b) for a, b in _points(part.parts))


def _circle(at: Point, radius: float) -> list[Point]:
    angles = (math.tau * step / 32 for step in range(32))
    return [(at[0] + radius * math.cos(a), at[1] + radius * math.sin(a)) for a in angles]
