"""Writing packings as TOML: in pictures, or in lists of cells where a picture would not do."""

import re
from collections.abc import Mapping
from math import prod
from typing import Any

import tomlkit

from snugfit.core.errors import InputError
from snugfit.core.grouping import grouped
from snugfit.geometry.cells import Cube, extent, low_corner, reading_order
from snugfit.geometry.grids.grid import Grid
from snugfit.packing.labels import labels
from snugfit.packing.model import Packing
from snugfit.packing.pieces import ANY, Piece, Shape, placements_drawn
from snugfit.packing.typed_pictures import at_top_left, draw_picture
from snugfit.text.styled import escaped


def toml(puzzle: Packing) -> str:
    used = {*puzzle.colours.values(), *puzzle.fits, *(c for cs in puzzle.fits.values() for c in cs)}
    used.update(c for p in puzzle.pieces for shape in p.shapes for c in shape.coloured.values())
    if not all(len(colour) == 1 and colour.isalnum() for colour in used):
        raise InputError("a TOML picture can only hold colours that are one letter or digit")

    grid, letters = puzzle.geometry, _placed_letters(puzzle)
    marks = dict.fromkeys(puzzle.target, "#") | dict.fromkeys(_marked_optional(puzzle), "+")
    values: dict[str, Any] = {"title": puzzle.title} if puzzle.title else {}
    if puzzle.grid != "square":
        values["grid"] = puzzle.grid
    if not puzzle.flip:
        values["flip"] = False
    if not puzzle.rotate:
        values["rotate"] = False
    if puzzle.wrap:
        values["wrap"] = puzzle.wrap
    if puzzle.moves != puzzle.usual_moves:
        values["moves"] = puzzle.moves
    if not puzzle.fill:
        values["fill"] = False
    if puzzle.max_holes is not None:
        values["max_holes"] = puzzle.max_holes
    if drawn := _shape(marks | letters, grid):
        values["target"] = drawn
    else:
        values["target"], letters = sorted(puzzle.target, key=reading_order), {}
        if _marked_optional(puzzle):
            values["optional"] = sorted(puzzle.optional, key=reading_order)
    if puzzle.labels:
        rows = _rows_of_words(puzzle.labels) if puzzle.grid == "square" else None
        values["labels"] = rows or _by_name(puzzle.labels)
    if puzzle.colours:
        values["colours"] = _colours(dict.fromkeys(marks, "") | dict(puzzle.colours), grid)
    if puzzle.opening:
        spots = puzzle.opening.items()
        values["opening"] = {side: _shape(dict.fromkeys(own, "#"), grid) for side, own in spots}
    if puzzle.fits:
        values["fits"] = {colour: "".join(sorted(under)) for colour, under in puzzle.fits.items()}
    values["pieces"] = {piece.name: _piece(piece, grid, puzzle.rotate) for piece in puzzle.pieces}
    if puzzle.placed and not letters:
        values["placed"] = [{"name": name, "cells": cells} for name, cells in puzzle.placed]
    return escaped(tomlkit.dumps(values))


def _marked_optional(puzzle: Packing) -> frozenset[Cube]:
    """The cells to mark with `+`. There are none where `fill = false` speaks for them all."""
    return puzzle.optional if puzzle.fill else frozenset()


def _placed_letters(puzzle: Packing) -> dict[Cube, str]:
    """The placed pieces as letters for the target's picture, if they would read back the same."""
    pairs = zip(labels(puzzle.pieces, puzzle.placed, longest=1), puzzle.placed, strict=True)
    letters = {cell: label for label, (_, cells) in pairs for cell in cells}
    if not _are_marks(letters) or _marked_optional(puzzle) & letters.keys():
        return {}
    try:
        drawn = placements_drawn(letters, puzzle.pieces, puzzle.geometry, puzzle.wrapping)
    except InputError:
        return {}
    return letters if tuple(sorted(drawn)) == puzzle.placed else {}


def _are_marks(letters: Mapping[Cube, str]) -> bool:
    """Whether all can stand in a picture, where a `v` would be taken for a triangle."""
    return all(len(letter) <= 1 and letter != "v" for letter in letters.values())


def _piece(piece: Piece, grid: Grid, others_rotate: bool) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if piece.most == ANY:
        values["count"] = [piece.least, "any"] if piece.least else "any"
    elif piece.least != piece.most:
        values["count"] = [piece.least, piece.most]
    elif piece.least != 1:
        values["count"] = piece.least
    if others_rotate and not piece.turns_freely:
        values["rotate"] = piece.rotate
    if piece.balls:
        values["balls"] = True
    if piece.groups:
        values["groups"] = tomlkit.inline_table()
        values["groups"].update({str(group): copies for group, copies in piece.groups})
    if piece.paint:
        values["paint"] = piece.paint
    shapes, colourings = zip(*(_drawn(shape, grid) for shape in piece.shapes), strict=True)
    is_single = len(shapes) == 1
    values["shape" if is_single else "shapes"] = shapes[0] if is_single else list(shapes)
    if any(shape.coloured for shape in piece.shapes):
        values["colours"] = colourings[0] if is_single else list(colourings)
    return values


def _drawn(shape: Shape, grid: Grid) -> tuple[Any, Any]:
    """A shape's outline and its colours, as TOML values."""
    cells = list(shape.cells)
    if grid.name != "square" or min(low_corner(cells)) < 0:
        cells = at_top_left(cells, grid)
    outline = _shape(dict.fromkeys(cells, "#"), grid) or cells
    return outline, shape.coloured and _colours(dict(zip(cells, shape.colours, strict=True)), grid)


def _shape(marks: Mapping[Cube, str], grid: Grid) -> Any:
    size = extent(marks)
    is_full = set(marks.values()) == {"#"} and prod(size) == len(marks)
    if grid.name == "square" and is_full and not any(low_corner(marks)):
        return "x".join(map(str, size if size[2] > 1 else size[:2]))
    return _block(draw_picture(marks, grid))


def _colours(colours: Mapping[Cube, str], grid: Grid) -> Any:
    """Cells with no colour are drawn too, so that the picture lines up with the shape's."""
    drawn = draw_picture({cell: colour or "#" for cell, colour in colours.items()}, grid)
    return _block(drawn) if drawn and _are_marks(colours) else _by_name(colours)


def _rows_of_words(words: Mapping[Cube, str]) -> Any:
    if min(low_corner(words)) < 0 or not all(re.fullmatch(r"\w+", word) for word in words.values()):
        return None
    width, height, depth = (max(axis) + 1 for axis in zip(*words, strict=True))
    pitch = max(map(len, words.values()))

    def row(y: int, z: int) -> str:
        return " ".join(words.get((x, y, z), ".").ljust(pitch) for x in range(width)).rstrip()

    return _block("\n\n".join("\n".join(row(y, z) for y in range(height)) for z in range(depth)))


def _by_name(names: Mapping[Cube, str]) -> dict[str, list[Cube]]:
    return grouped((name, cell) for cell, name in sorted(names.items()) if name)


def _block(text: str | None) -> Any:
    """A string that starts below its quotes, so that the first row lines up with the rest."""
    return text and tomlkit.value(f'"""\n{text}\n"""')
