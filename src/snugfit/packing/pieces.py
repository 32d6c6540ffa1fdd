"""Pieces, and pieces in place."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from inspect import Parameter
from typing import Any, Literal, NamedTuple

from snugfit.core.errors import InputError, quoted
from snugfit.core.grouping import grouped, keys_by_value
from snugfit.geometry.cells import Cube, reading_order
from snugfit.geometry.grids import grid_named
from snugfit.geometry.grids.grid import Grid, Pose
from snugfit.geometry.grids.square import GRID as SQUARES
from snugfit.geometry.turns import HALF_TURN, IDENTITY
from snugfit.geometry.wrapping import Wrapping
from snugfit.kinds.document import initialise
from snugfit.packing import limits
from snugfit.packing.shapes import ColoursLike, ShapeLike, colours_of, cube_of, marks_of
from snugfit.text.source import whole_number
from snugfit.text.values import expect, integer, require_at_most, sequence

ANY = 10**9  # as a piece's `most`: there is no limit. No target has room for so many

_NO_SHAPE: Any = Parameter.empty  # so that help() shows `shape` as the usual, required argument

Rotate = bool | Literal["half"]


class Placement(NamedTuple):
    """One copy of a piece, where it lies."""

    name: str
    cells: tuple[Cube, ...]

    @classmethod
    def of(cls, name: object, cells: object) -> Placement:
        cubes = sorted(map(cube_of, sequence(cells, "a piece's cells")), key=reading_order)
        if not cubes:
            raise InputError("a placed piece needs cells")
        return cls(expect(name, str, "a piece's name"), tuple(cubes))

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "cells": list(map(list, self.cells))}


class Shape(NamedTuple):
    """An outline that a piece can lie as."""

    cells: tuple[Cube, ...]
    colours: tuple[str, ...]  # of each cell, "" for none

    @classmethod
    def of(cls, shape: ShapeLike, colours: ColoursLike | None, grid: Grid) -> Shape:
        cells = tuple(sorted(marks_of(shape, grid=grid), key=reading_order))
        coloured = colours_of(colours, cells, grid)
        return cls(cells, tuple(coloured.get(cell, "") for cell in cells))

    @property
    def coloured(self) -> dict[Cube, str]:
        return {cell: colour for cell, colour in zip(*self, strict=True) if colour}


@dataclass(frozen=True, init=False)
class Piece:
    """A kind of piece, of which from `least` to `most` interchangeable copies are used.

    `count` is a number, a range, or "any", which is from 0 to `ANY`. With `shapes` in place of
    `shape`, each copy lies as any one of them, and `colours` may be a list with an entry for each.
    With `rotate=False` the piece lies just as it is given, and with "half" it may also be given a
    half turn on the table. Neither is turned over.
    `groups` gives how many copies belong to each numbered group, whose members need not come apart.
    `paint` is the colour that it is shown in, such as "#ffb703". `grid` says how to read a picture.
    A flat piece of `balls` is given in squares, and becomes balls in a target of several layers.
    """

    name: str
    shapes: tuple[Shape, ...]
    cells: tuple[Cube, ...]  # of the first shape
    colours: tuple[str, ...]  # likewise
    least: int
    most: int
    groups: tuple[tuple[int, int], ...]
    paint: str = field(compare=False)
    rotate: Rotate
    balls: bool = field(compare=False)

    def __init__(
        self,
        name: str,
        shape: ShapeLike = _NO_SHAPE,
        count: int | str | Sequence[int | str] = 1,
        colours: ColoursLike | Sequence[ColoursLike] | None = None,
        groups: Mapping[int, int] | None = None,
        *,
        shapes: Sequence[ShapeLike] | None = None,
        paint: str = "",
        grid: str = "square",
        rotate: Rotate = True,
        balls: bool = False,
    ) -> None:
        if not expect(name, str, "a piece's name").strip() or not name.isprintable():
            raise InputError(f"{quoted(name)} cannot be a piece's name")
        if not re.fullmatch("(#[0-9a-fA-F]{6})?", expect(paint, str, "the paint")):
            raise InputError(f"paint is written like '#ffb703', not {quoted(paint)}")
        if (shape is _NO_SHAPE) == (shapes is None):
            raise InputError("a piece has either a 'shape' or a list of 'shapes'")
        own = shapes_of([shape] if shapes is None else shapes, colours, grid_named(grid))
        least, most = count_range(count)
        initialise(
            self,
            name=name,
            shapes=own,
            cells=own[0].cells,
            colours=own[0].colours,
            least=least,
            most=most,
            groups=groups_of(groups or {}),
            paint=paint,
            rotate=rotate_of(rotate),
            balls=expect(balls, bool, "balls"),
        )

    def with_count(self, least: int, most: int) -> Piece:
        if (least, most) == (self.least, self.most):
            return self
        return self.changed(count=(least, most))

    def changed(self, **changes: Any) -> Piece:
        """A copy with other values for some of the constructor's arguments."""
        arguments: dict[str, Any] = {
            "name": self.name,
            "shapes": [shape.cells for shape in self.shapes],
            "count": (self.least, self.most),
            "colours": [shape.coloured for shape in self.shapes],
            "groups": dict(self.groups),
            "paint": self.paint,
            "rotate": self.rotate,
            "balls": self.balls,
        }
        if "shape" in changes:
            arguments |= {"shapes": None, "colours": self.shapes[0].coloured}
        return Piece(**arguments | changes)

    @property
    def sizes(self) -> list[int]:
        """The numbers of cells that it can cover, in rising order."""
        return sorted({len(shape.cells) for shape in self.shapes})

    @property
    def turns_freely(self) -> bool:
        return self.rotate is True

    @property
    def copies(self) -> str:
        """How many, for a caption: "2", "0\u20131", "any" or "2 or more"."""
        if self.most == ANY != self.least:
            return f"{self.least} or more" if self.least else "any"
        return f"{self.least}\u2013{self.most}" if self.least != self.most else str(self.most)

    def lying_flat(self) -> list[Cube]:
        """A flat piece's cells laid in one layer, in the same order and the same side up."""
        return SQUARES.lying_flat(self.cells)


PiecesLike = str | Mapping[str, ShapeLike] | Iterable[Piece]


@lru_cache(maxsize=256)
def orientations(piece: Piece, grid: Grid, flip: bool) -> tuple[Pose, ...]:
    """The distinct ways in which a piece can lie, in a fixed order."""
    poses: set[Pose] = set()
    for cells, colours in piece.shapes:
        if not piece.rotate:
            poses.add(grid.pose(cells, colours))
        elif piece.rotate == "half":
            poses.update(grid.poses(cells, (IDENTITY, HALF_TURN), colours))
        elif flip:
            poses.update(grid.poses(cells, grid.rotations, colours))
        else:
            poses.update(grid.poses(grid.lying_flat(cells), grid.flat_rotations, colours))
    return tuple(sorted(poses))


def unzipped(pose: Pose) -> tuple[list[Cube], list[str]]:
    """A pose's cells, and their colours."""
    return [cell for cell, _ in pose], [colour for _, colour in pose]


def is_joined(piece: Piece, grid: Grid) -> bool:
    return all(len(grid.patches(shape.cells)) == 1 for shape in piece.shapes)


def shapes_of(shapes: object, colours: Any, grid: Grid) -> tuple[Shape, ...]:
    """`colours` is a list with an entry for each shape, or one colouring for them all."""
    outlines = sequence(shapes, "'shapes'")
    if not outlines:
        raise InputError("'shapes' must list at least one shape")
    require_at_most(len(outlines), limits.SHAPES, "shapes for one piece")
    colourings = colours if isinstance(colours, list) else [colours] * len(outlines)
    if len(colourings) != len(outlines):
        raise InputError("a list of colours needs one entry for each of the piece's shapes")
    return tuple(Shape.of(*pair, grid) for pair in zip(outlines, colourings, strict=True))


def rotate_of(value: object) -> Rotate:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and value.strip().lower() == "half":
        return "half"
    raise InputError(f"rotate must be true or false, or 'half', not {quoted(value)}")


def count_range(count: object) -> tuple[int, int]:
    if isinstance(count, (list, tuple)):
        low, high = sequence(count, "a range", 2)
    else:
        low, high = 0 if _is_any(count) else count, count
    if isinstance(high, str) and not _is_any(high):
        raise InputError(f"a count must be a whole number, a range or 'any', not {quoted(high)}")
    least = integer(low, "a count", 0, ANY)
    most = ANY if _is_any(high) else integer(high, "a count", 0, ANY)
    if least > most:
        raise InputError(f"the range from {least} to {most} runs backwards")
    return least, most


def _is_any(count: object) -> bool:
    return isinstance(count, str) and count.strip().lower() == "any"


def groups_of(groups: object) -> tuple[tuple[int, int], ...]:
    pairs = expect(groups, dict, "the groups").items()
    numbered = [(whole_number(str(g), "a group", 1), integer(n, "its copies", 1)) for g, n in pairs]
    return tuple(sorted(numbered))


class ShapeIndex:
    """Which pieces can lie on some cells, going by shape alone."""

    def __init__(
        self, pieces: Sequence[Piece], poses: Callable[[Piece], Sequence[Pose]], wrapping: Wrapping
    ) -> None:
        self._form, self._sizes = wrapping.form, {size for piece in pieces for size in piece.sizes}
        self._names = grouped(
            (form, piece.name)
            for piece in pieces
            for form in {self._form([cell for cell, _ in pose]) for pose in poses(piece)}
        )

    def names(self, cells: Collection[Cube]) -> list[str]:
        return self._names.get(self._form(cells), []) if len(cells) in self._sizes else []


def placements_drawn(
    marks: Mapping[Cube, str], pieces: Sequence[Piece], grid: Grid, wrapping: Wrapping
) -> list[Placement]:
    """The pieces that a picture's letters stand for.

    A letter's cells are one piece or, failing that, one for each patch. The letter is the
    piece's name, or else any letter if only one kind of piece has that shape.
    """
    if not marks:
        return []
    shapes = ShapeIndex(pieces, partial(orientations, grid=grid, flip=True), wrapping)
    placements = []
    for mark, cells in keys_by_value(marks).items():
        for part in [cells] if shapes.names(cells) else wrapping.patches(cells):
            names = shapes.names(part)
            name = mark if mark in names else mark.upper()
            if len(names) != 1 and name not in names:
                x, y, z = min(map(grid.spot_of, part), key=reading_order)
                problem = f"could be {' or '.join(names)}" if names else "has no piece's shape"
                raise InputError(
                    f"the piece drawn as {mark!r} at row {y + 1}, column {x + 1}, layer {z + 1} "
                    f"{problem}; use the piece's name, and different letters for copies that touch"
                )
            placements.append(Placement.of(name if name in names else names[0], part))
    return placements
