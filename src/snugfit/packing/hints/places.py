"""Where a cell stands in a position's picture, and how sentences name cells and pieces."""

from collections.abc import Iterable, Sequence
from functools import partial

from snugfit.geometry.cells import Cube, low_corner
from snugfit.geometry.grids.grid import Grid
from snugfit.packing.check.rules import Checker
from snugfit.packing.model import Packing
from snugfit.packing.pictures.standing import grid_shown
from snugfit.packing.pieces import Placement
from snugfit.text.wording import place_on

Layers = dict[int, dict[int, list[Cube]]]  # the cells of each row, by layer and row


def in_layers(grid: Grid, cells: Iterable[Cube]) -> Layers:
    layers: Layers = {}
    spot_of = grid.spot_of
    for cell in sorted(cells, key=lambda cell: spot_of(cell)[::-1]):
        _, row, layer = spot_of(cell)
        layers.setdefault(layer, {}).setdefault(row, []).append(cell)
    return layers


def rows_side_by_side(layers: Layers, chosen: Iterable[int]) -> list[list[Cube]]:
    """The cells on each line of text, when the chosen layers stand side by side."""
    band = [layers[layer] for layer in chosen]
    rows = sorted({row for layer in band for row in layer})
    return [[cell for layer in band for cell in layer.get(row, [])] for row in rows]


def where(puzzle: Packing, cell: Cube) -> str:
    """A cell in words, as one counts on the printed picture. Other grids show only the target."""
    if cell not in puzzle.target:
        return place_on(puzzle.grid, cell) if _is_as_typed(puzzle) else f"cell {list(cell)}"
    layers = in_layers(grid_shown(puzzle), puzzle.target)
    row, across, layer = _counted(puzzle, layers, cell)
    words = f"row {row}, {'column' if puzzle.grid == 'square' else 'cell'} {across}"
    return f"{words} of layer {layer}" if len(layers) > 1 else words


def place_shown(puzzle: Packing, cell: Sequence[int]) -> str:
    """A cell in words for a message: by its coordinates, unless the target is shown turned."""
    if _is_as_typed(puzzle):
        return place_on(puzzle.grid, cell)
    x, y, z = (*cell, 0)[:3]
    return where(puzzle, (x, y, z))


def checker(puzzle: Packing) -> Checker:
    """A checker whose messages can be followed on the printed picture."""
    return Checker(puzzle, partial(place_shown, puzzle))


def _is_as_typed(puzzle: Packing) -> bool:
    return grid_shown(puzzle) is puzzle.geometry


def cells_in_short(puzzle: Packing, cells: Iterable[Cube]) -> str:
    """Cells of the target, counted as by `where`: "r1c2 r1c3 of layer 1, r1c2 of layer 2"."""
    grid = grid_shown(puzzle)
    layers = in_layers(grid, puzzle.target)
    names: dict[int, list[str]] = {}
    for cell in sorted(cells, key=lambda cell: grid.spot_of(cell)[::-1]):
        row, across, layer = _counted(puzzle, layers, cell)
        names.setdefault(layer, []).append(f"r{row}c{across}")
    return ", ".join(
        " ".join(some) + (f" of layer {layer}" if len(layers) > 1 else "")
        for layer, some in names.items()
    )


def _counted(puzzle: Packing, layers: Layers, cell: Cube) -> tuple[int, int, int]:
    """A cell's row, its place in the row and its layer, each from 1."""
    x, y, z = grid_shown(puzzle).spot_of(cell)
    if puzzle.grid == "square":
        left, top, _ = low_corner(puzzle.target)
        return y - top + 1, x - left + 1, z + 1
    return list(layers[z]).index(y) + 1, layers[z][y].index(cell) + 1, z + 1


def piece_at(puzzle: Packing, placement: Placement) -> str:
    spot_of = grid_shown(puzzle).spot_of
    first = min(placement.cells, key=lambda cell: spot_of(cell)[::-1])
    return f"piece {placement.name} at {where(puzzle, first)}"
