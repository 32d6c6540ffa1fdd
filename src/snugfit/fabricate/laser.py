"""A flat puzzle and its tray as an SVG at true size, for a laser cutter."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from manifold3d import CrossSection, JoinType

from snugfit.core.errors import InputError
from snugfit.core.search import log
from snugfit.fabricate.markup import escaped
from snugfit.fabricate.pieces import pieces_to_make, puzzle_of, warn_of_losses
from snugfit.fabricate.plates import PlatePosition, laid_out
from snugfit.fabricate.settings import BedLike, Settings, settings_of
from snugfit.fabricate.trays import flat_shape, lettering
from snugfit.geometry.grids.prisms import Prisms
from snugfit.packing.model import Packing, PackingSolution

_GAP = 2.0  # mm between two cuts
_HAIRLINE = 0.025  # mm. Some cutters engrave a wider line, and do not cut it
_CUT, _ENGRAVE = "#ff0000", "#0000ff"


class _FlatPart(NamedTuple):
    """Closed outlines in millimetres, with y down the page."""

    name: str
    cuts: Sequence[Any]
    marks: Sequence[Any] = ()


def laser(
    document: Packing | PackingSolution,
    unit: float = 10,
    clearance: float = 0.2,
    kerf: float | None = None,
    wall: float | None = None,
    bed: BedLike | None = None,
    plate: int | None = None,
) -> list[bytes]:
    """Write an SVG for each plate. Cuts run half the kerf outside, so parts come out at size."""
    settings = settings_of("laser", unit, clearance, wall=wall, kerf=kerf, bed=bed, plate=plate)
    puzzle = puzzle_of(document)
    grid = puzzle.geometry
    pieces, parts = pieces_to_make(document, "laser"), []
    assert isinstance(grid, Prisms)
    warn_of_losses(pieces, puzzle)
    for piece in pieces:
        if not grid.is_flat(piece.cells):
            raise InputError(f"{piece.name} is not flat, so a laser cannot cut it")
        shape = flat_shape(grid.lying_flat(piece.cells), grid, unit)
        parts.append(_FlatPart(piece.name, _grown(shape, (settings.kerf - clearance) / 2)))
    parts += _tray(puzzle, grid, settings)
    shadows = [np.concatenate(part.cuts) for part in parts]
    plates = laid_out([part.name for part in parts], shadows, settings, _GAP + settings.kerf)
    sheets = ([_placed(parts[n], place, settings) for n, place in each.items()] for each in plates)
    return ["\n".join(_svg(sheet, puzzle.title, settings)).encode() for sheet in sheets]


def _tray(puzzle: Packing, grid: Prisms, settings: Settings) -> list[_FlatPart]:
    """A frame with the target cut out of it, and a base to glue it on."""
    unit, kerf, clearance = settings.unit, settings.kerf, settings.clearance
    # A labelled cell outside the target is one day's date, which on other days is covered.
    cells = sorted(puzzle.target.union(puzzle.labels))
    laid = dict(zip(cells, grid.lying_flat(cells), strict=True))
    target = flat_shape(laid.values(), grid, unit)
    left, top, right, bottom = target.bounds()
    border = CrossSection.square((right - left, bottom - top)).translate((left, top))
    edge = _grown(border, settings.wall + (clearance + kerf) / 2)
    hole = _grown(target, (clearance - kerf) / 2)
    if puzzle.opening.keys() - {"top"} or any(
        len(spots) < len(puzzle.target) for spots in puzzle.opening.values()
    ):
        log.warning("the tray is wholly open at the top, unlike this puzzle's container")
    words = sorted(puzzle.labels.items())
    labels = lettering({laid[cell]: text for cell, text in words}, grid, unit)
    # What the target surrounds falls out of the frame, so the base shows where to glue it.
    islands = [line for line in _grown(target, clearance / 2) if _area(line) < 0]
    return [_FlatPart("frame", [*hole, *edge]), _FlatPart("base", edge, [*labels, *islands])]


def _grown(shape: Any, by: float) -> list[Any]:
    """Grow a shape and return its outlines, holes first, since a part cut free may shift."""
    moved = shape.offset(by, JoinType.Miter, 4) if by else shape
    return sorted(map(np.array, moved.simplify(1e-5).to_polygons()), key=_area)


def _area(outline: Any) -> float:
    """Return the area inside an outline, which is negative for a hole."""
    x, y = outline.T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def _placed(part: _FlatPart, place: PlatePosition, settings: Settings) -> _FlatPart:
    margin = 0 if settings.bed else _GAP
    cuts, marks = ([place.of(line) + margin for line in lines] for lines in (part.cuts, part.marks))
    return _FlatPart(part.name, cuts, marks)


def _svg(parts: Sequence[_FlatPart], title: str, settings: Settings) -> Iterator[str]:
    reach = np.concatenate([line for part in parts for line in part.cuts]).max(axis=0) + _GAP
    width, height = (f"{side:.3f}" for side in np.maximum(reach, settings.bed or 0))
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm"'
        f' viewBox="0 0 {width} {height}" fill="none" stroke-width="{_HAIRLINE}">'
    )
    yield f"<title>{escaped(title)}</title>"
    for part in parts:
        yield f"<g><title>{escaped(part.name)}</title>"
        for colour, lines in (_ENGRAVE, part.marks), (_CUT, part.cuts):
            for line in lines:
                corners = " ".join(f"{x:.3f},{y:.3f}" for x, y in line)
                yield f'<polygon stroke="{colour}" points="{corners}"/>'
        yield "</g>"
    yield "</svg>\n"
