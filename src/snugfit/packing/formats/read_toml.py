"""Reading a packing from TOML, so that each error names its line."""

from typing import Any

from snugfit.core.errors import InputError, quoted, unknown
from snugfit.core.grouping import grouped
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids import grid_named
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.grids.square import GRID as SQUARES
from snugfit.geometry.wrapping import Wrapping
from snugfit.interlock.containers import opening_of
from snugfit.packing import limits
from snugfit.packing.model import Packing
from snugfit.packing.piece_lists import grid_implied, pieces_of
from snugfit.packing.pieces import (
    Piece,
    PiecesLike,
    Rotate,
    count_range,
    groups_of,
    rotate_of,
    shapes_of,
)
from snugfit.packing.shapes import colours_of, is_empty, labels_of, marks_of, require_on_grid
from snugfit.text.toml import Table
from snugfit.text.values import entry, expect, integer, require_at_most, sequence

_ABOUT_THE_TARGET = "target optional colours labels blocked opening grid wrap"
_ABOUT_THE_RULES = "flip rotate balls fits fill max_holes moves"
KEYS = f"title pieces placed {_ABOUT_THE_TARGET} {_ABOUT_THE_RULES}".split()


def read_toml(file: Table) -> Packing:
    file.allow(KEYS)
    _refuse_stray_settings(file)
    settings: dict[str, Any] = {
        "title": file.get("title", "", expect, str, "the title"),
        "flip": file.get("flip", None, expect, bool, "flip"),
        "fill": file.get("fill", True, expect, bool, "fill"),
        "max_holes": file.get("max_holes", None, integer, "max_holes"),
    }
    with file.at("grid", None) as name:
        grid = grid_named(_implied_grid(file) if name is None else expect(name, str, "the grid"))
    balls = file.get("balls", False, expect, bool, "balls") and grid is SQUARES
    with file.at("target") as target:
        cells = marks_of(target, True, grid)
        require_on_grid(cells, "the target", grid)
    with file.at("optional", ()) as optional:
        settings["optional"] = () if is_empty(optional) else list(marks_of(optional, grid=grid))
    every = [*cells, *settings["optional"]]
    with file.at("wrap", "") as wrap:
        settings["wrap"] = expect(wrap, str, "wrap").lower()
        Wrapping(grid, every, settings["wrap"])  # to name the line
    settings["colours"] = file.get("colours", {}, colours_of, every, grid)
    settings["labels"] = file.get("labels", {}, labels_of, cells, grid)
    with file.at("blocked", []) as blocked:
        left_open = _cells_labelled(sequence(blocked, "'blocked'"), settings["labels"])
    settings["opening"] = file.get("opening", (), opening_of, every)
    with file.at("fits", {}) as fits:
        pairs = expect(fits, dict, "'fits'").items()
        settings["fits"] = {name: expect(others, str, "the colours") for name, others in pairs}
    with file.at("placed", []) as placed:
        settings["placed"] = [
            (entry(piece, "name", "a placed piece"), entry(piece, "cells", "a placed piece"))
            for piece in sequence(placed, "'placed'")
        ]
    rotate = file.get("rotate", True, rotate_of)
    pieces = _read_pieces(file, grid, rotate, balls)
    if isinstance(pieces, str):  # a piece's own table has the last word
        settings["rotate"] = rotate
    with file.at("placed" if settings["placed"] else "target"):
        puzzle = Packing(target, pieces, grid=grid.name, **settings)
    if balls and isinstance(pieces, str):
        puzzle = puzzle.changed(pieces=[piece.changed(balls=True) for piece in puzzle.pieces])
    puzzle = file.get("moves", puzzle, puzzle.with_moves)
    with file.at("blocked", []):
        return _without(puzzle, left_open) if left_open else puzzle


def peek(table: object, key: str) -> Any:
    """The value of a key in any letter case, before the table has been checked. Or else None."""
    pairs = table.items() if isinstance(table, dict) else ()
    return next((value for name, value in pairs if name.lower() == key), None)


def is_blank(piece: object) -> bool:
    """Whether a piece's picture, or the one in its table, has optional cells."""
    picture = piece if isinstance(piece, str) else peek(piece, "shape")
    return isinstance(picture, str) and "+" in picture


def _refuse_stray_settings(file: Table) -> None:
    """TOML gives a key to the table above it, so a late setting would be taken for a piece's."""
    pieces = file.values.get("pieces")
    if not isinstance(pieces, dict):
        return
    stray = [key for key, value in pieces.items() if isinstance(value, bool) and key in KEYS]
    if "target" not in file.values and any(peek(t, "target") for t in (pieces, *pieces.values())):
        stray.append("target")
    if stray:
        cause = f"move {stray[0]!r} to the top of the file; under a [heading] it is part of that"
        raise file.source.error(cause, file.line_of(stray[0]))


def _implied_grid(file: Table) -> str:
    with file.at("pieces", "") as pieces:
        is_listed = bool(pieces) and isinstance(pieces, str)
        if is_listed:
            grid_implied(pieces)  # so that a fault in the list is placed on its line
    tables = [file.values, *(pieces.values() if isinstance(pieces, dict) else ())]
    balls = any(peek(table, "balls") is True for table in tables)
    with file.at("target") as target:
        return grid_implied(pieces if is_listed else (), target, balls)


def _without(puzzle: Packing, cells: list[Cube]) -> Packing:
    if stray := next((cell for cell in cells if cell not in puzzle.target), None):
        raise InputError(f"{quoted(puzzle.labels[stray])} is blocked, but is not in the target")
    target = puzzle.target.difference(cells)
    colours = {cell: colour for cell, colour in puzzle.colours.items() if cell in target}
    rest = puzzle.changed(target=target, optional=puzzle.optional & target, colours=colours)
    if rest.periods != puzzle.periods:
        raise InputError("a whole edge is blocked, so the target would wrap at another place")
    return rest


def _cells_labelled(words: list[Any], labels: dict[Cube, str]) -> list[Cube]:
    cells_by_label = grouped((label.lower(), cell) for cell, label in labels.items())
    found: list[Cube] = []
    for word in map(str, words):
        if word.lower() not in cells_by_label:
            raise unknown("label", word, labels.values())
        if cells_by_label[word.lower()][0] in found:
            raise InputError(f"{quoted(word)} is blocked twice")
        found += cells_by_label[word.lower()]
    return found


def _read_pieces(file: Table, grid: Grid, rotate: Rotate, balls: bool) -> PiecesLike:
    with file.at("pieces") as pieces:
        if isinstance(pieces, str):
            pieces_of(pieces, grid)  # to name the line
            return pieces
        if not isinstance(pieces, dict):
            raise InputError("'pieces' must list them in words, or hold a table for each piece")
        require_at_most(len(pieces), limits.PIECE_KINDS, "kinds of piece")
        table = file.table("pieces")
        return pieces_of([_read_piece(table, name, grid, rotate, balls) for name in pieces], grid)


def _read_piece(pieces: Table, name: str, grid: Grid, rotate: Rotate, balls: bool) -> Piece:
    with pieces.at(name) as value:
        if is_blank(value):
            raise InputError("this piece has optional cells, so it is a blank for `design` to cut")
        if not isinstance(value, dict):
            return Piece(name, value, grid=grid.name, rotate=rotate, balls=balls)
        table = pieces.table(name)
        table.allow(("shape", "shapes", "count", "colours", "groups", "paint", "rotate", "balls"))
        has_several = "shapes" in table.values
        if has_several and "shape" in table.values:
            raise InputError("a piece has either a 'shape' or a list of 'shapes', not both")
        with table.at("shapes" if has_several else "shape") as given:
            outlines = given if has_several else [given]
            for shape in shapes_of(outlines, None, grid):
                require_on_grid(shape.cells, "this piece", grid)
        settings = {"count": table.get("count", 1, count_range)}
        with table.at("colours", {}) as colours:
            shapes_of(outlines, colours, grid)
        settings["groups"] = dict(table.get("groups", (), groups_of))
        settings["rotate"] = table.get("rotate", rotate, rotate_of)
        settings["balls"] = table.get("balls", balls, expect, bool, "balls") and grid is SQUARES
        with table.at("paint", "") as paint:
            settings |= {"shapes": outlines, "colours": colours, "paint": paint}
            return Piece(name, grid=grid.name, **settings)
