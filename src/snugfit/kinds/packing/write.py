"""Writing packings as TOML."""

from __future__ import annotations

import json
from collections.abc import Mapping
from math import prod
from typing import TYPE_CHECKING

from snugfit.core.errors import InputError
from snugfit.core.toml import key, string
from snugfit.geometry.cells import Cube, at_origin, extent, low_corner
from snugfit.kinds.packing.layers import labels
from snugfit.kinds.packing.pieces import Piece, placements_drawn
from snugfit.kinds.packing.shapes import draw_picture

if TYPE_CHECKING:
    from snugfit.kinds.packing.model import Packing


def toml(puzzle: Packing) -> str:
    used = {*puzzle.colours.values(), *puzzle.fits, *(c for cs in puzzle.fits.values() for c in cs)}
    used.update(colour for piece in puzzle.pieces for colour in piece.colours if colour)
    if not all(len(colour) == 1 and colour.isalnum() for colour in used):
        raise InputError("a TOML picture can only hold colours that are one letter or digit")
    if min(low_corner(puzzle.target)) < 0:
        raise InputError("a TOML picture cannot hold cells at negative coordinates")

    letters = _placed_letters(puzzle)
    marks = dict.fromkeys(puzzle.target, "#") | dict.fromkeys(puzzle.optional, "+") | letters
    lines = [f"title = {string(puzzle.title)}"] if puzzle.title else []
    if not puzzle.flip:
        lines.append("flip = false")
    if puzzle.max_holes is not None:
        lines.append(f"max_holes = {puzzle.max_holes}")
    lines.append(f"target = {_shape(marks)}")
    if puzzle.colours:
        lines.append(f"colours = {_picture(dict.fromkeys(marks, '#') | dict(puzzle.colours))}")
    if puzzle.fits:
        lines += ["", "[fits]"]
        lines += [f"{key(c)} = {string(''.join(sorted(cs)))}" for c, cs in puzzle.fits.items()]
    for piece in puzzle.pieces:
        lines += ["", *_piece(piece)]
    for name, cells in () if letters else puzzle.placed:
        lines += ["", "[[placed]]", f"name = {string(name)}", f"cells = {json.dumps(cells)}"]
    return "\n".join(lines) + "\n"


def _placed_letters(puzzle: Packing) -> dict[Cube, str]:
    """The placed pieces as letters for the target's picture, if they would read back the same."""
    pairs = zip(labels(puzzle.placed), puzzle.placed, strict=True)
    letters = {cell: label for label, (_, cells) in pairs for cell in cells}
    if any(len(label) > 1 for label in letters.values()) or puzzle.optional & letters.keys():
        return {}
    try:
        same = tuple(sorted(placements_drawn(letters, puzzle.pieces))) == puzzle.placed
    except InputError:
        return {}
    return letters if same else {}


def _piece(piece: Piece) -> list[str]:
    cells = piece.cells if min(low_corner(piece.cells)) >= 0 else at_origin(piece.cells)
    lines = [f"[pieces.{key(piece.name)}]"]
    if piece.least != piece.most:
        lines.append(f"count = [{piece.least}, {piece.most}]")
    elif piece.least != 1:
        lines.append(f"count = {piece.least}")
    if piece.groups:
        lines.append(f"groups = {{ {', '.join(f'{group} = {n}' for group, n in piece.groups)} }}")
    lines.append(f"shape = {_shape(dict.fromkeys(cells, '#'))}")
    if any(piece.colours):
        colours = {cell: colour or "#" for cell, colour in zip(cells, piece.colours, strict=True)}
        lines.append(f"colours = {_picture(colours)}")
    return lines


def _shape(marks: Mapping[Cube, str]) -> str:
    size = extent(marks)
    if set(marks.values()) == {"#"} and prod(size) == len(marks) and not any(low_corner(marks)):
        return string("x".join(map(str, size if size[2] > 1 else size[:2])))
    return _picture(marks)


def _picture(marks: Mapping[Cube, str]) -> str:
    return f'"""\n{draw_picture(marks)}\n"""'
