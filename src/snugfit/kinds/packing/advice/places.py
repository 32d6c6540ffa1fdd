"""Where a cell stands in a position's picture, and how sentences name cells and pieces."""

from __future__ import annotations

from collections.abc import Iterable

from snugfit.geometry.cells import Cube, low_corner
from snugfit.kinds.packing.model import Packing
from snugfit.kinds.packing.pieces import Placement
from snugfit.text.wording import place_on

Layers = dict[int, dict[int, list[Cube]]]  # the cells of each row, by layer and row


def in_layers(puzzle: Packing, cells: Iterable[Cube]) -> Layers:
    layers: Layers = {}
    spot_of = puzzle.geometry.spot_of
    for cell in sorted(cells, key=lambda cell: spot_of(cell)[::-1]):
        _, row, layer = spot_of(cell)
        layers.setdefault(layer, {}).setdefault(row, []).append(cell)
    return layers


def where(puzzle: Packing, cell: Cube) -> str:
    """As someone would count on the printed picture, where other grids show only the target."""
    if cell not in puzzle.target:
        return place_on(puzzle.grid, cell)
    layers = in_layers(puzzle, puzzle.target)
    x, y, z = puzzle.geometry.spot_of(cell)
    if puzzle.grid == "square":
        left, top, _ = low_corner(puzzle.target)
        words = f"row {y - top + 1}, column {x - left + 1}"
    else:
        words = f"row {list(layers[z]).index(y) + 1}, cell {layers[z][y].index(cell) + 1}"
    return f"{words} of layer {z + 1}" if len(layers) > 1 else words


def piece_at(puzzle: Packing, placement: Placement) -> str:
    spot_of = puzzle.geometry.spot_of
    first = min(placement.cells, key=lambda cell: spot_of(cell)[::-1])
    return f"piece {placement.name} at {where(puzzle, first)}"
