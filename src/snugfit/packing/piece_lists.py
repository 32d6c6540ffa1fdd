"""Pieces in words: "25 Y", "pentominoes, O4", "hexiamonds" or a toy's name."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from snugfit import catalog
from snugfit.core.errors import InputError, quoted, unknown
from snugfit.geometry.cells import extent
from snugfit.geometry.grids.grid import Grid, Pose
from snugfit.geometry.grids.sphere import from_hexagon
from snugfit.geometry.grids.square import GRID as SQUARES
from snugfit.geometry.polyforms import ONE_SIDED, SET_NAMES, grid_of_set, standard_set
from snugfit.geometry.shapes import STANDARD_PIECES
from snugfit.packing import limits
from snugfit.packing.pieces import ANY, Piece, PiecesLike
from snugfit.packing.shapes import BOX, ShapeLike, box_size, carried_over, marks_of
from snugfit.text.source import whole_number
from snugfit.text.values import expect, require_at_most, sequence

TIMES = re.compile(r"(?<=[0-9])\s*(?:[*\u00d7]|by)\s*(?=[0-9])", re.I)
_COUNTED = re.compile(r"([0-9]+)(?:-([0-9]+))?(?:\s+|(?=[A-Za-z]))(.+)")
_ANY = re.compile(r"(?:([0-9]+)(?:-any|\s+or\s+more)|any(?:\s+number\s+of)?)\s+(.+)", re.I)
_FIXED = re.compile(r"fixed[\s-]+", re.I)
_PLURALS = {"l-tromino": "L3", "i-tromino": "I3"}


def piece_set(name: str) -> tuple[Piece, ...]:
    """The pieces of a standard set or of a toy, such as "hexiamonds" or "kanoodle"."""
    wanted = _set_name(expect(name, str, "a set's name"))
    if wanted in SET_NAMES:
        return _standard_pieces(wanted)
    if wanted not in catalog.toy_names():
        raise unknown("set of pieces", name, _every_set())
    toy = _toy(wanted)
    if isinstance(toy["pieces"], str):
        return pieces_of(toy["pieces"], SQUARES)
    balls = toy.get("balls", False)
    return tuple(Piece(name, **table, balls=balls) for name, table in toy["pieces"].items())


def pieces_of(pieces: PiecesLike, grid: Grid, room: int = 0) -> tuple[Piece, ...]:
    """The pieces, however they are given. `room` is the number of cells in the target."""
    if isinstance(pieces, str):
        pieces = _listed(pieces, grid, room)
    if isinstance(pieces, Mapping):
        pieces = [Piece(name, shape, grid=grid.name) for name, shape in pieces.items()]
    found = tuple(sequence(pieces, "the pieces"))
    if not found or not all(isinstance(piece, Piece) for piece in found):
        raise InputError("a packing needs pieces: a set's name, shapes by name, or Piece objects")
    require_at_most(len(found), limits.PIECE_KINDS, "kinds of piece")
    names: set[str] = set()
    for piece in found:
        if piece.name in names:
            raise InputError(f"two pieces are named {quoted(piece.name)}")
        names.add(piece.name)
    return tuple(_as_balls(p, grid) if p.balls and grid is not SQUARES else p for p in found)


def is_one_sided(listing: str) -> bool:
    toys = (name for name in _set_names(listing) if name in catalog.toy_names())
    return ONE_SIDED in _set_name(listing) or any(_toy(name).get("flip") is False for name in toys)


def grid_implied(pieces: PiecesLike, target: ShapeLike = "1x1", balls: bool = False) -> str:
    """The grid that is meant where none is named. `balls` says that the pieces are of balls."""
    if isinstance(target, str) and re.match(r"(?i)\s*(pyramid|tetrahedron)", target):
        return "sphere"
    if isinstance(pieces, str):
        names = _set_names(pieces)
        grids = (grid for grid in map(_grid_of, names) if grid != "square")
        if grid := next(grids, None):
            return grid
        toys = (name for name in names if name in catalog.toy_names())
        pieces = [piece for name in toys for piece in piece_set(name)]
    are_balls = balls or any(isinstance(piece, Piece) and piece.balls for piece in pieces)
    if not are_balls or extent(marks_of(target, True))[2] == 1:
        return "square"
    if isinstance(target, str) and "\n" in target.strip():
        return "sphere"
    raise InputError(
        "these pieces are made of balls, and this target of cubes. Draw layers of balls, or name "
        "an outline such as 'pyramid 5'; to take the pieces for cubes, name the square grid"
    )


def _set_names(listing: str) -> list[str]:
    """What each term would be called, if it were a set."""
    return [_set_name(_FIXED.sub("", _count_and_shape(term)[1])) for term in _terms(listing)]


@cache
def _toy(name: str) -> dict[str, Any]:
    return tomllib.loads(catalog.toy_text(name))


@cache  # reading a file asks twice: to name a fault's line, and to build the puzzle
def _standard_pieces(name: str) -> tuple[Piece, ...]:
    return tuple(Piece(*each) for each in standard_set(name).items())


def _grid_of(name: str) -> str:
    if name in catalog.toy_names():
        return str(_toy(name).get("grid", "square"))
    return grid_of_set(name) if name in SET_NAMES else "square"


def _every_set() -> list[str]:
    return [*SET_NAMES, *catalog.toy_names()]


def _set_name(text: str) -> str:
    """A set's name in its standard spelling: plural, with hyphens between its words."""
    joined = "-".join(text.lower().replace("_", " ").replace("-", " ").split())
    if joined in catalog.toy_names():  # "katamino" has no plural
        return joined
    plural = re.sub(r"mino(e?s)?$", "minoes", joined)
    return re.sub(r"(iamond|cube|sphere)$", r"\1s", re.sub(r"hex$", "hexes", plural))


def _terms(listing: str) -> list[str]:
    terms = re.split(r"(?i)(?:,\s*)?\band\b|[,;+]", TIMES.sub("x", listing))
    return [term.strip() for term in terms]


def _listed(listing: str, grid: Grid, room: int) -> list[Piece]:
    pieces: dict[str, Piece] = {}
    for piece in (piece for term in _terms(listing) for piece in _pieces(term, grid, room)):
        while earlier := pieces.get(piece.name):
            if earlier.shapes != piece.shapes:
                piece = piece.changed(name=f"{piece.name}{len(piece.cells)}")
            elif earlier.rotate != piece.rotate:
                piece = piece.changed(name=f"{piece.name}-{'free' if piece.rotate else 'fixed'}")
            else:
                break
        if earlier:
            most = min(earlier.most + piece.most, ANY)
            piece = piece.with_count(earlier.least + piece.least, most)
        pieces[piece.name] = piece
    return list(pieces.values())


def _count_and_shape(term: str) -> tuple[tuple[int, int], str]:
    if not term:
        raise InputError("a piece is missing from the list")
    if unlimited := _ANY.fullmatch(term):
        return (whole_number(unlimited[1] or "0", "a count"), ANY), unlimited[2]
    if re.fullmatch(r"[0-9]+\s*x\s+[0-9]+x[0-9]+", term, re.I):
        raise InputError(f"{quoted(term)} is ambiguous: write 2x1x3 for a box, or 2 1x3 for two")
    # "2 X5" looks like a box, but counts pentominoes.
    is_box = re.fullmatch(BOX, term, re.I) and not re.fullmatch(r"[0-9]+\s+X5", term, re.I)
    parts = _COUNTED.fullmatch(term)
    if is_box or not parts:
        return (1, 1), term
    least, most = parts[1], parts[2] or parts[1]
    return (whole_number(least, "a count"), whole_number(most, "a count")), parts[3]


def _pieces(term: str, grid: Grid, room: int) -> list[Piece]:
    count, shape = _count_and_shape(term)
    is_fixed = bool(_FIXED.match(shape))
    shape = _FIXED.sub("", shape, 1) if is_fixed else shape
    name = _set_name(shape)
    if name in SET_NAMES or name in catalog.toy_names():
        members = _set_on(grid, name)
        if is_fixed:
            members = _in_every_pose(members, grid)
        cells = sum(len(piece.cells) for piece in members)
        # "12 pentominoes" is the set, unless there is room for twelve sets.
        if count == (len(members), len(members)) and len(members) * cells > room:
            count = 1, 1
        return [piece.with_count(*count) for piece in members]
    if lettered := re.fullmatch(r"([a-z])-pentominoes", name):
        shape = lettered[1]
    shape = _PLURALS.get(name.removesuffix("es"), shape)
    if not re.fullmatch(r"[\w -]+", shape):
        raise InputError(f"{quoted(shape)} is neither a standard piece nor a box")
    if shape[0].isdigit():
        box_size(shape)
        shape = re.sub(r"\s", "", shape).lower()
        return [Piece(shape, shape, count, grid=grid.name, rotate=not is_fixed)]
    letters = re.sub(r"[\s_-]", "", shape).upper()
    if letters not in STANDARD_PIECES:
        what = "piece" if len(letters) < 4 else "set of pieces"
        raise unknown(what, shape, [*STANDARD_PIECES, *_every_set()])
    return [Piece(letters, list(marks_of(letters, grid=grid)), count, rotate=not is_fixed)]


def _in_every_pose(members: tuple[Piece, ...], grid: Grid) -> tuple[Piece, ...]:
    """Make each orientation a piece of its own, as in the 19 fixed tetrominoes."""
    is_flat = grid.has_layers and all(extent(piece.cells)[2] == 1 for piece in members)
    found: dict[Pose, Piece] = {}
    for piece in members:
        turns = grid.flat_turns if is_flat else grid.rotations
        poses = [pose for shape in piece.shapes for pose in grid.poses(shape.cells, turns)]
        for number, pose in enumerate((pose for pose in poses if pose not in found), 1):
            cells = [cell for cell, _ in pose]
            found[pose] = Piece(
                f"{piece.name}-{number}", cells, paint=piece.paint, rotate=False, balls=piece.balls
            )
        require_at_most(len(found), limits.PIECE_KINDS, "kinds of piece")
    return tuple(found.values())


def _set_on(grid: Grid, name: str) -> tuple[Piece, ...]:
    own_grid = grid_of_set(name) if name in SET_NAMES else "square"
    if own_grid == grid.name:
        return piece_set(name)
    if own_grid == "hex" and grid.name == "sphere":
        return tuple(Piece(p.name, list(map(from_hexagon, p.cells))) for p in piece_set(name))
    if own_grid != "square":
        raise InputError(f"{name} lie on the {own_grid} grid, not on the {grid.name} one")
    return tuple(_as_balls(piece, grid, f"a piece of {name}") for piece in piece_set(name))


def _as_balls(piece: Piece, grid: Grid, what: str = "") -> Piece:
    """A flat piece that is given in squares, on the sphere grid. Any other grid is refused."""
    shapes = [carried_over(shape.cells, what or piece.name, grid) for shape in piece.shapes]
    colours = [
        {grid.cell_at(cell): colour for cell, colour in shape.coloured.items()}
        for shape in piece.shapes
    ]
    return piece.changed(shapes=shapes, colours=colours, balls=False)
