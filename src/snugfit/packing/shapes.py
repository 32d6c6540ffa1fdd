"""Shapes as users give them: an outline, a standard piece, a picture, cells or a mask."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence, Sized
from difflib import get_close_matches
from inspect import signature
from math import prod
from numbers import Real
from typing import Any

from snugfit.core.errors import InputError, quoted, unknown
from snugfit.core.grouping import grouped
from snugfit.geometry.cells import Cube, extent
from snugfit.geometry.grids import GRID_NAMES, grid_named
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.grids.square import GRID as SQUARES
from snugfit.geometry.polyforms import SET_NAMES
from snugfit.geometry.shapes import STANDARD_PIECES
from snugfit.packing import limits
from snugfit.packing.typed_pictures import read_picture, rows_in
from snugfit.text.source import split_words, whole_number
from snugfit.text.values import expect, integer, require_at_most, sequence

ShapeLike = str | Iterable[Sequence[int]]
ColoursLike = str | Mapping[Cube, str]

BOX = r"[0-9]+(?:\s*[x\u00d7]\s*[0-9]+){1,2}"
OUTLINE_WORDS = "rhombus|hexagon|triangle|pyramid|tetrahedron"
_OUTLINE = re.compile(rf"({OUTLINE_WORDS})\s*([0-9][0-9x\u00d7 ]*)", re.IGNORECASE)
_FARTHEST = 10**6
_LONGEST_SIDE = 60  # of an outline that has just one size


def cube_of(value: object) -> Cube:
    numbers = sequence(value, "a cell")
    coordinates = [integer(n, "a coordinate", -_FARTHEST, _FARTHEST) for n in numbers]
    if len(coordinates) not in (2, 3):
        raise InputError(f"a cell is [x, y] or [x, y, z], not {quoted(value)}")
    x, y, z = (*coordinates, 0)[:3]
    return x, y, z


def box_size(text: str) -> Cube:
    if not re.fullmatch(BOX, text.strip(), re.IGNORECASE):
        raise InputError(f"a box is written like 10x6 or 5x4x3, not {quoted(text)}")
    sides = [whole_number(side, "a box's side", 1) for side in re.findall("[0-9]+", text)]
    require_at_most(prod(sides), limits.TARGET_CELLS, "cells")
    width, height, depth = (*sides, 1)[:3]
    return width, height, depth


def outline_of(word: str, sizes: Sequence[int], grid: Grid) -> list[Cube]:
    if word not in grid.outlines:
        others = " or ".join(name for name in GRID_NAMES if word in grid_named(name).outlines)
        advice = f"name the grid, as in '{word} 3 on {others.split()[0]}'"
        raise InputError(f"the {grid.name} grid has no {word}, but {others} has; {advice}")
    try:
        signature(grid.outlines[word]).bind(*sizes)
    except TypeError:
        wanted = " by ".join(signature(grid.outlines[word]).parameters)
        cause = f"a {word} on the {grid.name} grid is given by its {wanted} alone"
        raise InputError(cause) from None
    if len(sizes) == 1:
        require_at_most(sizes[0], _LONGEST_SIDE, f"cells along a {word}'s side")
    require_at_most(prod(sizes) * grid.step**3, limits.TARGET_CELLS, "cells")
    return list(grid.outlines[word](*sizes))


def carried_over(cells: Iterable[Cube], name: str, grid: Grid) -> list[Cube]:
    """A piece of cubes on another grid. A flat one may be made of balls, as many toys' are."""
    members = list(cells)
    if grid is SQUARES or (grid.name == "sphere" and extent(members)[2] == 1):
        return list(map(grid.cell_at, members))
    raise InputError(
        f"{name} is made of cubes, and does not lie on the {grid.name} grid; draw it instead"
    )


def marks_of(shape: ShapeLike, letters: bool = False, grid: Grid = SQUARES) -> dict[Cube, str]:
    """Each cell of a shape with its mark: `#`, or in a target's picture also `+` or a letter."""
    if _is_mask(shape):
        marks = dict.fromkeys(_cells_of_mask(shape), "#")
    elif not isinstance(shape, str):
        if not isinstance(shape, Iterable):
            raise InputError(
                f"a shape is a box like '10x6', a picture or a list of cells, not {quoted(shape)}"
            )
        cells = sequence(shape, "a shape")
        require_at_most(len(cells), limits.TARGET_CELLS, "cells")
        if _are_zeros_and_ones(cells):
            raise InputError(
                "this looks like rows of 0s and 1s, but a shape is a list of cells such as [x, y], "
                "each given once; draw it as a picture instead, or give a mask of true and false"
            )
        marks = dict.fromkeys(map(cube_of, cells), "#")
    elif re.fullmatch(r"-?[0-9]([0-9x\u00d7* ]|by)*", shape.strip(), re.IGNORECASE):
        width, height, depth = box_size(shape)
        sizes = (width, height, depth) if depth > 1 else (width, height)
        marks = dict.fromkeys(outline_of("box", sizes, grid), "#")
    elif outline := _OUTLINE.fullmatch(shape.strip()):
        sides = [whole_number(side, "a side", 1) for side in re.findall("[0-9]+", outline[2])]
        marks = dict.fromkeys(outline_of(outline[1].lower(), sides, grid), "#")
    elif shape.strip().isalnum() and not letters:
        name = shape.strip().upper()
        if name not in STANDARD_PIECES:
            raise unknown("piece", shape.strip(), [*STANDARD_PIECES, *SET_NAMES])
        marks = dict.fromkeys(carried_over(STANDARD_PIECES[name], name, grid), "#")
    else:
        marks = read_picture(shape, "#+" if letters else "#", letters, grid)
    if not marks:
        raise InputError("the shape has no cells; in a picture '#' is a cell, and '.' is none")
    require_at_most(prod(extent(marks)), limits.TARGET_CELLS, "cells in the box around it")
    return marks


def require_on_grid(cells: Iterable[Cube], whose: str, grid: Grid) -> None:
    if stray := next((cell for cell in cells if not grid.holds(cell)), None):
        raise InputError(f"{whose} has {list(stray)}, but on the {grid.name} grid {grid.cell_rule}")


def is_empty(shape: ShapeLike) -> bool:
    """Whether a shape has no cells. `not shape` would fail on an array."""
    if _is_mask(shape):
        return not _cells_of_mask(shape)
    return not (len(shape) if isinstance(shape, Sized) else shape)


def _is_mask(shape: Any) -> bool:
    """Whether it is an array of booleans, or lists of them."""
    while isinstance(shape, (list, tuple)) and shape:
        shape = shape[0]
    return isinstance(shape, bool) or getattr(shape, "dtype", None) == "bool"


def _cells_of_mask(mask: Any) -> list[Cube]:
    """A mask is indexed by [y, x] or [z, y, x], so that it prints as the shape is drawn."""
    import numpy as np

    try:
        values = np.asarray(mask)
    except ValueError:
        raise InputError("a mask's rows must all have one length") from None
    if values.dtype != bool or values.ndim not in (2, 3):
        raise InputError("a mask has only true and false, in rows or in layers of rows")
    require_at_most(int(values.sum()), limits.TARGET_CELLS, "cells")
    return [(x, y, z) for z, y, x in np.argwhere(np.array(values, ndmin=3)).tolist()]


def _are_zeros_and_ones(rows: list[Any]) -> bool:
    """Whether they are a matrix's rows, which cannot all be cells. Tuples are always cells."""
    if any(isinstance(row, (tuple, str)) or not isinstance(row, Collection) for row in rows):
        return False
    if not all(isinstance(n, Real) and n in (0, 1) for row in rows for n in row):
        return False
    cells = {(*row, 0)[:3] for row in rows}
    return len(cells) < len(rows) or (len(rows) > 1 and all(len(row) > 3 for row in rows))


def colours_of(
    colours: ColoursLike | None, cells: Iterable[Cube], grid: Grid = SQUARES
) -> dict[Cube, str]:
    """The colours of those cells that have one."""
    if colours is None or is_empty(colours):
        return {}
    cells = list(cells)
    if not isinstance(colours, str):
        if not isinstance(colours, Mapping):
            raise InputError(f"colours are a picture or 'chessboard', not {quoted(colours)}")
        given = _by_cell(colours)
    elif colours.strip().lower() == "chessboard":
        if not grid.is_two_coloured:
            raise InputError(f"the {grid.name} grid has no chessboard colouring")
        given = {cell: "BW"[sum(cell) % 2] for cell in cells}
    elif get_close_matches(colours[:20].lower(), ["chessboard"]):
        raise unknown("colouring", colours, ["chessboard"])
    else:
        drawn = read_picture(colours, "#+", True, grid)
        given = {cell: mark for cell, mark in drawn.items() if mark.isalnum()}
    if strays := given.keys() - set(cells):
        x, y, z = grid.spot_of(min(strays))
        raise InputError(f"row {y + 1}, column {x + 1}, layer {z + 1} has a colour but is no cell")
    return given


def labels_of(labels: ColoursLike | None, cells: Iterable[Cube], grid: Grid) -> dict[Cube, str]:
    """What is printed on cells: rows of words, with `.` for none, or a mapping."""
    if labels is None or is_empty(labels):
        return {}
    if isinstance(labels, Mapping):
        found = _by_cell(labels)
    elif grid.columns_per_cell > 1:
        found = _in_turn(expect(labels, str, "the labels"), cells, grid)
    else:
        found = {
            grid.cell_at((x, y, z)): word
            for _, y, z, row in rows_in(expect(labels, str, "the labels"))
            for x, word in enumerate(split_words(row))
            if word != "."
        }
    require_at_most(len(found), limits.TARGET_CELLS, "labels")
    return found


def _in_turn(text: str, cells: Iterable[Cube], grid: Grid) -> dict[Cube, str]:
    """Staggered rows of words cannot line up, so each row has a word for each of its cells."""
    rows = grouped((grid.spot_of(cell)[1:], cell) for cell in sorted(cells))
    found: dict[Cube, str] = {}
    for number, y, z, row in rows_in(text):
        words, own = split_words(row), rows.get((y, z), [])
        if len(words) != len(own):
            cause = f"this row has {len(own)} cells, so it needs as many labels; write '.' for none"
            raise InputError(cause, line=number)
        found |= {cell: word for cell, word in zip(own, words, strict=True) if word != "."}
    return found


def _by_cell(values: Mapping[Any, Any]) -> dict[Cube, str]:
    """Each cell's name, from such a mapping or, as in a file, from lists of cells by name."""
    if not all(isinstance(key, str) for key in values):
        return {cube_of(cell): str(name) for cell, name in values.items()}
    lists = {name: sequence(own, f"the cells of {quoted(name)}") for name, own in values.items()}
    return {cube_of(cell): name for name, cells in lists.items() for cell in cells}
