"""The tray of a flat puzzle: its outline, its labels, and the solid that a printer makes of it."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from manifold3d import CrossSection, JoinType, OpType

from snugfit.fabricate.bodies import tidied
from snugfit.fabricate.settings import Settings
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.prisms import Prisms
from snugfit.packing.model import Packing
from snugfit.pictures.font import HALF_CAPITAL, glyph_of, text_contours, warn_of_missing

_RIM = 0.6  # of a piece's height, so that it can be lifted out


def tray_solid(puzzle: Packing, grid: Prisms, settings: Settings) -> Any:
    """Make the tray round the target, in units. The labels are sunk half way into its floor."""
    cells, wall = sorted(puzzle.target.union(puzzle.labels)), settings.wall / settings.unit
    inside = flat_shape(cells, grid, 1).offset(settings.inset, JoinType.Miter, 4)
    left, top, right, bottom = inside.bounds()
    size = right - left + 2 * wall, bottom - top + 2 * wall
    outside = CrossSection.square(size).translate((left - wall, top - wall))
    lines = lettering(puzzle.labels, grid, 1)
    floor = min(puzzle.target)[2] + 1  # z runs down, into the table

    def slab(shape: Any, start: float, end: float) -> Any:
        return shape.extrude(end - start).translate((0, 0, start))

    letters = slab(CrossSection(lines), floor - 1, floor + wall / 2)
    return tidied(
        slab(outside, floor - _RIM, floor + wall) - slab(inside, floor - 1, floor) - letters
    )


def flat_shape(cells: Iterable[Cube], grid: Prisms, unit: float) -> Any:
    tiles = [CrossSection.hull_points(unit * np.array(grid.outline(cell))) for cell in cells]
    return CrossSection.batch_boolean(tiles, OpType.Add).simplify(1e-5 * unit)


def lettering(labels: Mapping[Cube, str], grid: Prisms, unit: float) -> list[Any]:
    """Draw the cells' labels as outlines, so that the cutter needs no font."""
    warn_of_missing({c for text in labels.values() for c in text if glyph_of(c, False).is_missing})
    return [line for cell, text in labels.items() for line in _label(text, cell, grid, unit)]


def _label(text: str, cell: Cube, grid: Prisms, unit: float) -> list[Any]:
    if not (lines := text_contours(text, bold=False)):
        return []
    xs, corners = np.concatenate(lines)[:, 0], np.array(grid.outline(cell))
    centre = corners.mean(axis=0)
    room = 2 * np.linalg.norm((corners[0] + corners[1]) / 2 - centre)
    scale = room * min(0.36, 0.8 / np.ptp(xs))
    middle = (xs.min() + xs.max()) / 2, HALF_CAPITAL
    return [
        unit * (centre + (np.array([*line, line[0]]) - middle) * (scale, -scale)) for line in lines
    ]
