"""Packings on the page."""

import json
import math
import re
from collections.abc import Iterable, Sequence

from snugfit import catalog
from snugfit.core.errors import InputError, quoted
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, box, extent, low_corner, shifted
from snugfit.geometry.grids import GRID_NAMES, grid_named
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.polyforms import ONE_SIDED, SET_NAMES, grid_of_set
from snugfit.interlock.containers import opening_of
from snugfit.packing import limits
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pictures.handling import ways_to_hold
from snugfit.packing.pictures.pattern import is_cell, pattern_of
from snugfit.packing.pictures.scene import bodies_of, scene_of
from snugfit.packing.piece_lists import pieces_of
from snugfit.packing.pieces import ANY, Piece
from snugfit.pictures.sketch import Sketcher, Spot, Values, key_of, spot_of
from snugfit.text.forms import BY_CELL, cell_key, either_form, require_form, table_of
from snugfit.text.values import integer, sequence

_MOST_CELLS_HANDLED = 5_000  # among all the pieces, for a puzzle that can be played
# A frame counts spots, and some grids have many to a cell.
_MOST_SPOTS = 8 * limits.TARGET_CELLS
_PLACEMENTS = [{"name": str, "keys": [cell_key]}]
_PIECE = {
    "name": str,
    "cells": BY_CELL,
    "least": int,
    "most": int,
    "paint": str,
    "groups": table_of(str, int),
    "rotate?": either_form("half", bool),
    "otherShapes?": [BY_CELL],
    "balls?": bool,
}
_SKETCH = {
    "grid": str,
    "cells": BY_CELL,
    "colours": BY_CELL,
    "labels": BY_CELL,
    "pieces": [_PIECE],
    "placed": _PLACEMENTS,
    "flip": bool,
    "holes": either_form(None, int),
    "fits": table_of(str, [str]),
    "opening": table_of(str, either_form(None, [[int]])),
    "wrap?": str,
    "moves?": either_form(None, str),
}


class PackingSketcher(Sketcher):
    sketch_form, work_form = _SKETCH, {"pieces?": _PLACEMENTS}

    def require_drawable(self, sketch: Values, work: Values) -> None:
        grid_named(sketch["grid"])
        require_form(sequence(sketch.get("low"), "sketch.low", 3), [int], "sketch.low")
        size = [integer(n, "a side", 1) for n in sequence(sketch.get("size"), "sketch.size", 3)]
        integer(math.prod(size), "the frame's size", 1, _MOST_SPOTS)
        if not all(
            re.fullmatch("(#[0-9a-fA-F]{6})?", piece["paint"]) for piece in sketch["pieces"]
        ):
            raise InputError("paint is written like '#ffb703'")

    def kit(self) -> Values:
        grids = {name: pattern_of(grid_named(name)) | {"sets": _sets(name)} for name in GRID_NAMES}
        blank: Values = self.sketch_of(Packing("4x3", "L3")) | {"pieces": []}
        sliding = [name for name in GRID_NAMES if grid_named(name).slides]
        return {"blank": blank, "grids": grids, "slidingGrids": sliding, "anyNumber": ANY}

    def sketch_of(self, puzzle: Packing) -> Values:
        grid = puzzle.geometry

        def key(cell: Cube) -> str:
            return key_of(grid.spot_of(cell))

        spots = list(map(grid.spot_of, puzzle.target.union(puzzle.labels)))
        whole = opening_of(list(puzzle.opening), puzzle.target)
        return {
            "grid": puzzle.grid,
            "low": low_corner(spots),
            "size": extent(spots),
            "cells": {key(c): "+" if c in puzzle.optional else "#" for c in sorted(puzzle.target)},
            "colours": {key(cell): colour for cell, colour in puzzle.colours.items()},
            "labels": {key(cell): label for cell, label in puzzle.labels.items()},
            "pieces": [_sketch_of_piece(piece, grid) for piece in puzzle.pieces],
            "placed": [{"name": name, "keys": list(map(key, at))} for name, at in puzzle.placed],
            "flip": puzzle.flip,
            "wrap": puzzle.wrap,
            "moves": None if puzzle.moves == puzzle.usual_moves else puzzle.moves,
            "holes": puzzle.max_holes,
            "fits": {colour: sorted(under) for colour, under in puzzle.fits.items()},
            # A side that is wholly open stays so when the target is resized.
            "opening": {
                side: None if own == whole[side] else sorted(own)
                for side, own in puzzle.opening.items()
            },
        }

    def puzzle_of(self, sketch: Values) -> Packing:
        grid = grid_named(sketch["grid"])
        marks = _by_cell(sketch["cells"], grid)
        if not marks:
            raise InputError("the target has no cells yet")
        if not sketch["pieces"]:
            raise InputError("there are no pieces yet")
        return Packing(
            list(marks),
            [_piece_of(each, grid) for each in sketch["pieces"]],
            grid=grid.name,
            flip=sketch["flip"],
            wrap=sketch.get("wrap", ""),
            moves=sketch.get("moves"),
            optional=[cell for cell, mark in marks.items() if mark == "+"],
            max_holes=sketch["holes"],
            placed=[(each["name"], _cells(each["keys"], grid)) for each in sketch["placed"]],
            colours=_by_cell(sketch["colours"], grid),
            fits=sketch["fits"],
            labels=_by_cell(sketch["labels"], grid),
            opening=opening_of(sketch["opening"], marks),
        )

    def shown(self, solution: PackingSolution) -> Values:
        return scene_of(solution)

    def aids(self, puzzle: Packing) -> Values:
        is_playable = sum(sum(piece.sizes) for piece in puzzle.pieces) <= _MOST_CELLS_HANDLED
        pieces = puzzle.pieces if is_playable else ()
        ways = {piece.name: ways_to_hold(puzzle, piece) for piece in pieces}
        return {
            "ways": ways,
            "beyond": _beyond(puzzle, ways) if puzzle.wrap and ways else {},
            "container": bodies_of(puzzle, ()),
        }

    def parts(self, sketch: Values, name: str) -> list[Values]:
        grid = grid_named(sketch["grid"])
        return [_sketch_of_piece(piece, grid) for piece in pieces_of(name, grid)]

    def spots(self, puzzle: Packing, cells: Iterable[Sequence[int]]) -> list[Spot]:
        return [puzzle.geometry.spot_of((x, y, z)) for x, y, z in cells]

    def work_text(self, puzzle: Packing, work: Values) -> str:
        played = [(p["name"], _cells(p["keys"], puzzle.geometry)) for p in work.get("pieces", ())]
        pieces = [{"name": name, "cells": cells} for name, cells in (*puzzle.placed, *played)]
        return json.dumps({"pieces": pieces})

    def is_solved(self, puzzle: Packing, work: Values, search: Search) -> bool:
        return not puzzle.check(self.work_text(puzzle, work))


def _beyond(puzzle: Packing, ways: dict[str, list[Values]]) -> dict[str, str]:
    """The target's own spot for each one past a joined edge, as far as a piece can reach."""
    grid, spots = puzzle.geometry, list(map(puzzle.geometry.spot_of, puzzle.target))
    held = [list(map(spot_of, way["cells"])) for own in ways.values() for way in own]
    reach = max(max(extent(cells)[:2]) for cells in held)
    (x, y, z), (width, height, depth) = low_corner(spots), extent(spots)
    above = reach if puzzle.wrap == "xy" else 0
    around = shifted(box((width + 2 * reach, height + 2 * above, depth)), (x - reach, y - above, z))
    cells = {spot: grid.cell_at(spot) for spot in around if is_cell(grid, spot)}
    homes = {spot: grid.spot_of(puzzle.wrapping.home(cell)) for spot, cell in cells.items()}
    return {key_of(spot): key_of(home) for spot, home in homes.items() if home != spot}


def _sets(grid: str) -> list[str]:
    """Balls can be joined as squares are, and as hexagons are."""
    grids = (grid, "square", "hex") if grid == "sphere" else (grid,)
    own = [name for name in SET_NAMES if grid_of_set(name) in grids and ONE_SIDED not in name]
    toys = [name for name in catalog.toy_names() if "pyramid" not in name]
    return own + toys if "square" in grids else own


def _sketch_of_piece(piece: Piece, grid: Grid) -> Values:
    first, *others = (
        {key_of(grid.spot_of(cell)): colour for cell, colour in zip(*shape, strict=True)}
        for shape in piece.shapes
    )
    return {
        "name": piece.name,
        "cells": first,
        "otherShapes": others,
        "balls": piece.balls,
        "least": piece.least,
        "most": piece.most,
        "paint": piece.paint,
        "rotate": piece.rotate,
        "groups": dict(piece.groups),
    }


def _piece_of(sketch: Values, grid: Grid) -> Piece:
    shapes = [_by_cell(each, grid) for each in (sketch["cells"], *sketch.get("otherShapes", ()))]
    if not all(shapes):
        raise InputError(f"the piece {quoted(sketch['name'])} has no cells yet")
    return Piece(
        sketch["name"],
        shapes=[list(cells) for cells in shapes],
        count=(sketch["least"], sketch["most"]),
        colours=[{cell: colour for cell, colour in cells.items() if colour} for cells in shapes],
        groups=sketch["groups"],
        paint=sketch["paint"],
        rotate=sketch.get("rotate", True),
        balls=sketch.get("balls", False) and grid.name == "square",
    )


def _cells(keys: Iterable[str], grid: Grid) -> list[Cube]:
    return [grid.cell_at(spot_of(key)) for key in keys]


def _by_cell(by_key: Values, grid: Grid) -> dict[Cube, str]:
    return dict(zip(_cells(by_key, grid), by_key.values(), strict=True))
