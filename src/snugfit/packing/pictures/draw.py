"""Pictures of packings: flat ones from above, solid ones in a corner view and layer by layer."""

import math
from collections.abc import Sequence

from snugfit.core.results import Marked
from snugfit.geometry.cells import Cube, extent
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.turns import IDENTITY
from snugfit.packing.labels import labels, legend, own_paints, owners_of, paint_of, paints
from snugfit.packing.model import Packing
from snugfit.packing.pictures import corner_view
from snugfit.packing.pictures.plans import Plans, has_plans
from snugfit.packing.pictures.rules_in_words import seams_in_words
from snugfit.packing.pictures.standing import grid_shown
from snugfit.packing.pieces import Piece, Placement, Shape
from snugfit.packing.shapes import require_on_grid
from snugfit.pictures.colours import BLANK, PAPER, ink_on
from snugfit.pictures.picture import Picture, flowed

_TARGET = -1  # as an owner: a cell with no piece on it
_MOST_LABELLED = 5_000  # cells; beyond that letters would be too small to read
_MOST_PIECES = 200
_NOTES_DOWN, _NOTES_WIDTH = 12, 10  # the lines in a column, and the least room for columns
_GREY = "#6b7785"


def packed(
    puzzle: Packing, placements: Sequence[Placement], marked: Marked = (), is_partial: bool = False
) -> Picture:
    """The target with pieces in it. With `is_partial`, the room left is drawn as if of glass."""
    grid, is_solved = grid_shown(puzzle), placements is not puzzle.placed
    # Above the loose pieces, every copy has the colour in which its piece is drawn there.
    colours = paints(puzzle, placements) if is_solved else own_paints(puzzle.pieces, placements)
    names = labels(puzzle.pieces, placements) if len(puzzle.target) <= _MOST_LABELLED else []
    notes = list(legend(puzzle.pieces, placements)) if names else []
    if puzzle.wrap:
        notes.append(seams_in_words(puzzle))

    def from_a_corner() -> Picture:
        if not (is_solved and placements):
            owners = dict.fromkeys(puzzle.target, _TARGET)
            return corner_view.view(grid, owners, {_TARGET: BLANK}, (), puzzle.container)
        glass = puzzle.container or (puzzle.target if is_partial else ())
        return corner_view.view(grid, owners_of(placements), dict(enumerate(colours)), names, glass)

    if not has_plans(grid):
        for name, cells in placements:  # a solution that is being checked may be nonsense
            require_on_grid(cells, f"the piece {name}", grid)
        panels = _each_in_its_place(puzzle, placements, colours, names)
        return _with_notes(_in_rows([from_a_corner().scaled(2), *panels]), notes)
    layers = _plans(puzzle, placements, colours, names, marked).layers
    if len(layers) == 1 and not puzzle.container:
        return _with_notes(layers[min(layers)], notes)
    ends = {min(layers): ": top", max(layers): ": bottom"}
    panels = [plan.captioned(f"Layer {z + 1}{ends.get(z, '')}") for z, plan in layers.items()]
    notes += ["\u25b2 goes on above, \u25bc goes on below"] if placements else []
    view = from_a_corner()
    view = view.scaled(min(1, max(panels[0].width + 0.9, panels[0].height) / view.height))
    return _with_notes(_in_rows([view, *panels]), notes)


def loose_pieces(puzzle: Packing, width: float = 0) -> Picture:
    shown = puzzle.pieces[:_MOST_PIECES]
    pieces = [_piece(piece, paint_of(piece, n), puzzle.geometry) for n, piece in enumerate(shown)]
    area = sum(piece.width * piece.height for piece in pieces)
    picture = flowed(pieces, max(width, 1.5 * math.sqrt(area)), 0.7)
    if len(shown) == len(puzzle.pieces):
        return picture
    remark = f"These are the first {len(shown)} of {len(puzzle.pieces):,} pieces."
    return picture.captioned(remark, 0.9, bold=True)


def _plans(
    puzzle: Packing,
    placements: Sequence[Placement],
    colours: Sequence[str],
    names: Sequence[str],
    marked: Marked,
) -> Plans:
    plans = Plans(grid_shown(puzzle), puzzle.target.union(puzzle.labels))
    bodies = [puzzle.target.intersection(cells) for _, cells in placements]
    for number, body in enumerate(bodies):
        ink = ink_on(colours[number])
        for cell in sorted(body):
            plans.fill(cell, colours[number], colours[number])
            if names:
                plans.label(cell, names[number], 0.45, ink)
            if len(plans.layers) > 1:
                plans.mark_joints(cell, body, ink)
    empty = puzzle.target.difference(*bodies)
    for cell in sorted(empty):
        is_optional = cell in puzzle.optional
        plans.fill(cell, PAPER if is_optional else BLANK)
        marks = puzzle.colours.get(cell, "") + "+" * is_optional
        if words := f"{puzzle.labels.get(cell, '')} {marks}".strip():
            plans.label(cell, words, 0.34 if cell in puzzle.labels else 0.4, _GREY)
    for cell in sorted(puzzle.labels.keys() - puzzle.target):
        plans.fill(cell, PAPER)
        plans.label(cell, puzzle.labels[cell], 0.4)
    plans.outline([*bodies, empty] if puzzle.geometry.has_layers else bodies, puzzle.wrapping.home)
    for cell in puzzle.target.intersection(marked):
        plans.layer_of(cell).ring(plans.middle(cell))
    return plans


def _each_in_its_place(
    puzzle: Packing, placements: Sequence[Placement], colours: Sequence[str], names: Sequence[str]
) -> list[Picture]:
    """A picture of each piece within the target, for a grid that has no layers to show."""
    return [
        corner_view.view(puzzle.geometry, dict.fromkeys(cells, 0), {0: colour}, (), puzzle.target)
        .scaled(2)
        .captioned(name)
        for (_, cells), colour, name in zip(placements[:_MOST_PIECES], colours, names, strict=False)
    ]


def _with_notes(picture: Picture, notes: Sequence[str]) -> Picture:
    if not notes:
        return picture
    lines = [Picture(0, -0.4).captioned(line, 0.36) for line in notes]
    starts = range(0, len(lines), _NOTES_DOWN)
    columns = [flowed(lines[start : start + _NOTES_DOWN], gap=0.3) for start in starts]
    return flowed([picture, flowed(columns, max(picture.width, _NOTES_WIDTH))], gap=0.3)


def _in_rows(panels: list[Picture]) -> Picture:
    pitch, height = max(panel.width for panel in panels) + 0.7, panels[-1].height
    across = math.ceil(math.sqrt(1.4 * len(panels) * height / pitch))
    return flowed(panels, math.ceil(len(panels) / math.ceil(len(panels) / across)) * pitch)


def _distance_from_back(cells: list[Cube]) -> int:
    return len(cells) * extent(cells)[2] + sum(x + y - z for x, y, z in cells)


def _piece(piece: Piece, colour: str, grid: Grid) -> Picture:
    shapes = [_shape(shape, piece.turns_freely, colour, grid) for shape in piece.shapes]
    picture = shapes[0] if len(shapes) == 1 else flowed(shapes, 12, 0.6)
    caption = piece.name if piece.copies == "1" else f"{piece.copies} \u00d7 {piece.name}"
    caption += {True: "", "half": ", half turns", False: ", fixed"}[piece.rotate]
    caption += ", as one of these" * (len(shapes) > 1)
    return picture.scaled(0.6 if has_plans(grid) else 1.2).captioned(caption, 0.38)


def _shape(shape: Shape, may_turn: bool, colour: str, grid: Grid) -> Picture:
    cells = grid.lying_flat(shape.cells) if may_turn else list(shape.cells)
    if has_plans(grid) and extent(cells)[2] == 1:
        return _layers(cells, shape, colour, grid)[0]
    # With its weight at the bottom and the back, a piece hides the least of itself.
    turns = grid.rotations if may_turn else [IDENTITY]
    turned = filter(None, (grid.turned(cells, turn) for turn in turns))
    cells = min(map(grid.at_origin, turned), key=_distance_from_back)
    picture = corner_view.view(grid, dict.fromkeys(cells, 0), {0: colour})
    if has_plans(grid):  # one view hides cells
        layers = [layer.scaled(0.6) for layer in _layers(cells, shape, colour, grid)]
        picture = flowed([picture, flowed(layers, 1.6 * picture.width, 0.4)], gap=0.4)
    return picture


def _layers(cells: list[Cube], shape: Shape, colour: str, grid: Grid) -> list[Picture]:
    """A piece's layers from the top. Each shows the other layers' cells as blanks."""
    plans, own = Plans(grid, cells), set(cells)
    columns = {(x, y) for x, y, _ in cells} if grid.has_layers else ()
    for cell in sorted({(x, y, z) for x, y in columns for z in plans.layers} - own):
        plans.fill(cell, PAPER)
    for cell, under in zip(cells, shape.colours, strict=True):
        plans.fill(cell, colour, PAPER)
        plans.label(cell, under, 0.5, ink_on(colour))
    plans.outline([own])
    return list(plans.layers.values())
