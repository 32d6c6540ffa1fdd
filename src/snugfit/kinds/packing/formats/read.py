"""Reading packings from TOML files and phrases."""

from __future__ import annotations

import re
from typing import Any

from snugfit.core.errors import InputError, located, quoted, unknown
from snugfit.core.search import log
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids import grid_named
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.wrapping import Wrapping
from snugfit.kinds.packing import limits
from snugfit.kinds.packing.containers import opening_of
from snugfit.kinds.packing.formats import phrases, solution_text
from snugfit.kinds.packing.formats.burrtools import read as burrtools
from snugfit.kinds.packing.model import Packing, PackingSolution
from snugfit.kinds.packing.piece_lists import grid_implied, pieces_of
from snugfit.kinds.packing.pieces import Piece, PiecesLike, count_range, groups_of
from snugfit.kinds.packing.shapes import (
    BOX,
    colours_of,
    is_empty,
    labels_of,
    marks_of,
    require_on_grid,
)
from snugfit.text.evidence import Evidence
from snugfit.text.source import Line, Source
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.toml import Table, has_key
from snugfit.text.values import entry, expect, integer, require_at_most, sequence

_KEYS = (
    "title",
    "flip",
    "target",
    "pieces",
    "colours",
    "fits",
    "max_holes",
    "placed",
    "grid",
    "optional",
    "labels",
    "blocked",
    "opening",
    "fill",
    "rotate",
    "wrap",
)


def recognises(source: Source) -> Evidence:
    if burrtools.is_xml(source) or has_key(source, "target", "pieces") or _phrase_lines(source):
        return Evidence.SIGNATURE
    # TOML with those keys mistyped comes here too, to be told the right ones.
    is_toml = any(re.match(r"""\w+\s*=\s*["'\[]""", line.text) for line in source.head[:1])
    return Evidence.RESEMBLANCE if is_toml or has_key(source, *_KEYS) else Evidence.NONE


def read(source: Source) -> list[Packing | InputError]:
    if burrtools.is_xml(source):
        return burrtools.read(source)
    puzzles: list[Packing | InputError] = []
    lines = _phrase_lines(source)
    if lines and lines[0] != source.head[0] and re.search(BOX, source.head[0].text):
        log.warning("%s: the first line is no phrase, and is taken for a title", source.name)
    if lines:
        refuse_error_cells(source)
    for line in lines:
        with located(line=line.number if "\n" in source.text else None):
            puzzles += phrases.read_phrases(line.bare)
    return puzzles or [_read_toml(Table.parse(source))]


def read_in(words: str, source: Source, on: str) -> list[Packing | InputError]:
    """Some pieces in each target of another packing's file, or in a file that is just a picture.

    `words` end with "in" or "inside". `on` may name a picture's grid.
    """
    listing, _, preposition = words.rpartition(" ")
    title, fill = f"{words} {source.name}", preposition == "in"
    if not recognises(source):
        grid = on or grid_implied(listing)
        with located(source.name):
            marks_of(source.text, True, grid_named(grid))  # so that an error names the file
        return [Packing(source.text, listing, grid=grid, title=title, fill=fill)]
    with located(source.name):
        others = read(source)
    return [
        each if isinstance(each, InputError) else phrases.on_board(listing, each, on, title, fill)
        for each in others
    ]


def read_solutions(puzzle: Packing, source: Source) -> list[PackingSolution]:
    if burrtools.is_xml(source):
        return [
            PackingSolution(puzzle, each) for each in burrtools.stored_solutions(puzzle, source)
        ]
    return solution_text.read(puzzle, source)


def _phrase_lines(source: Source) -> list[Line]:
    """The lines, if all are phrases but perhaps for a title."""
    if not source.head or any("=" in line.text for line in source.head):
        return []
    if not all(phrases.is_phrase(line.bare) for line in source.head[1:] or source.head):
        return []
    first, *others = source.lines
    return [first, *others] if phrases.is_phrase(first.bare) else others


def _read_toml(file: Table) -> Packing:
    file.allow(_KEYS)
    settings: dict[str, Any] = {}
    with file.at("title", "") as title:
        settings["title"] = expect(title, str, "the title")
    with file.at("flip", None) as flip:
        settings["flip"] = None if flip is None else expect(flip, bool, "flip")
    with file.at("fill", True) as fill:
        settings["fill"] = expect(fill, bool, "fill")
    with file.at("max_holes", None) as holes:
        settings["max_holes"] = None if holes is None else integer(holes, "max_holes")
    with file.at("pieces", "") as listing:
        implied = grid_implied(listing) if listing and isinstance(listing, str) else "square"
    with file.at("grid", implied) as name:
        grid = grid_named(expect(name, str, "the grid"))
    with file.at("target") as target:
        cells = marks_of(target, True, grid)
        require_on_grid(cells, "the target", grid)
    with file.at("optional", ()) as optional:
        settings["optional"] = () if is_empty(optional) else list(marks_of(optional, grid=grid))
    with file.at("wrap", "") as wrap:
        settings["wrap"] = expect(wrap, str, "wrap").lower()
        Wrapping(grid, [*cells, *settings["optional"]], settings["wrap"])  # to name the line
    with file.at("colours", {}) as colours:
        settings["colours"] = colours_of(colours, [*cells, *settings["optional"]], grid)
    with file.at("labels", {}) as labels:
        settings["labels"] = labels_of(labels, cells, grid)
    with file.at("blocked", []) as blocked:
        left_open = _cells_labelled(sequence(blocked, "'blocked'"), settings["labels"])
    with file.at("opening", ()) as opening:
        settings["opening"] = opening_of(opening, cells)
    with file.at("fits", {}) as fits:
        pairs = expect(fits, dict, "'fits'").items()
        settings["fits"] = {name: expect(others, str, "the colours") for name, others in pairs}
    with file.at("placed", []) as placed:
        settings["placed"] = [
            (entry(piece, "name", "a placed piece"), entry(piece, "cells", "a placed piece"))
            for piece in sequence(placed, "'placed'")
        ]
    with file.at("rotate", True) as rotate:
        expect(rotate, bool, "rotate")
    pieces = _read_pieces(file, grid, rotate)
    settings["rotate"] = rotate or not isinstance(pieces, str)  # a piece's table has the last word
    with file.at("placed" if settings["placed"] else "target"):
        puzzle = Packing(target, pieces, grid=grid.name, **settings)
    with file.at("blocked", []):
        return _without(puzzle, left_open) if left_open else puzzle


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
    cells_by_label: dict[str, list[Cube]] = {}
    for cell, label in labels.items():
        cells_by_label.setdefault(label.lower(), []).append(cell)
    found: list[Cube] = []
    for word in map(str, words):
        if word.lower() not in cells_by_label:
            raise unknown("label", word, labels.values())
        if cells_by_label[word.lower()][0] in found:
            raise InputError(f"{quoted(word)} is blocked twice")
        found += cells_by_label[word.lower()]
    return found


def _read_pieces(file: Table, grid: Grid, rotate: bool) -> PiecesLike:
    with file.at("pieces") as pieces:
        if isinstance(pieces, str):
            pieces_of(pieces, grid)
            return pieces
        if not isinstance(pieces, dict):
            raise InputError("'pieces' must list them in words, or hold a table for each piece")
        require_at_most(len(pieces), limits.PIECE_KINDS, "kinds of piece")
        table = file.table("pieces")
        return pieces_of([_read_piece(table, name, grid, rotate) for name in table.values], grid)


def _read_piece(pieces: Table, name: str, grid: Grid, rotate: bool) -> Piece:
    with pieces.at(name) as value:
        if not isinstance(value, dict):
            return Piece(name, value, grid=grid.name, rotate=rotate)
        table = pieces.table(name)
        table.allow(("shape", "count", "colours", "groups", "paint", "rotate"))
        with table.at("shape") as shape:
            cells = list(marks_of(shape, grid=grid))
            require_on_grid(cells, "this piece", grid)
        with table.at("count", 1) as count:
            bounds = count_range(count)
        with table.at("colours", {}) as colours:
            coloured = colours_of(colours, cells, grid)
        with table.at("groups", {}) as groups:
            members = dict(groups_of(groups))
        with table.at("rotate", rotate) as own:
            rotate = expect(own, bool, "rotate")
        with table.at("paint", "") as paint:
            return Piece(name, cells, bounds, coloured, members, paint=paint, rotate=rotate)
