"""A packing's own rules for someone who has never met them, and small packings that show them."""

import math
from collections.abc import Iterator

from snugfit.geometry.cells import Cube, extent
from snugfit.geometry.grids.grid import Grid
from snugfit.kinds.protocols import Rules
from snugfit.packing.model import Packing
from snugfit.packing.pictures.plans import has_plans
from snugfit.packing.pieces import ANY, Piece, Rotate
from snugfit.text.wording import listed, plural

_PIECES_FOR_A_BOX = {
    "A": [(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 1, 0)],
    "B": [(0, 1, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1)],
    "C": [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)],
}
_EXAMPLE_SIZES = ((4, 5, 3), (5, 4, 4), (3, 4, 4))  # of the pieces


def rules_in_words(puzzle: Packing) -> Rules:
    general = [
        "Fit the pieces into the target, which is drawn above them. No piece may overlap another, "
        "or stick out.",
        _turning(puzzle),
    ]
    if not _is_flat(puzzle) and has_plans(puzzle.geometry):
        general.append(
            "A solid is drawn from one corner, and then layer by layer from the top. Write each "
            "piece's name in the cells that it takes."
        )
    rules = [*_counts(puzzle), _filling(puzzle)]
    if puzzle.rotate and not all(piece.rotate for piece in puzzle.pieces):
        rules.append("A piece that is marked as fixed must lie just as it is drawn.")
    if any(piece.rotate == "half" for piece in puzzle.pieces):
        rules.append("A piece marked for half turns lies as it is drawn, or turned half round.")
    if any(len(piece.shapes) > 1 for piece in puzzle.pieces):
        rules.append("A piece that is drawn with several shapes may lie as any one of them.")
    if puzzle.wrap:
        rules.append(f"{seams_in_words(puzzle)}: a piece may leave by one and return by the other.")
    if puzzle.placed:
        rules.append(
            "The pieces that are drawn in the target are already in place, and stay there. They "
            "are among those shown below it."
        )
    if puzzle.colours and any(shape.coloured for p in puzzle.pieces for shape in p.shapes):
        rules += _colours(puzzle)
    if puzzle.opening:
        sides = listed(puzzle.opening)
        rules.append(f"The target is the inside of a box, with an opening at the {sides}.")
    if puzzle.moves != "none":
        how = "slides and quarter turns" if puzzle.moves == "turns" else "straight slides"
        rules.append(f"The pieces are rigid, and must be put together by {how}.")
    return Rules(general, rules)


def seams_in_words(puzzle: Packing) -> str:
    also = ", and so are the upper and lower" if puzzle.wrap == "xy" else ""
    return f"The left and right edges are joined{also}"


def examples(puzzle: Packing) -> Iterator[Packing]:
    """Small packings on the puzzle's grid, which are flat or solid, and turn, as it does."""
    is_flat, turns_freely = _is_flat(puzzle), any(piece.turns_freely for piece in puzzle.pieces)
    rotate: Rotate = "half" if puzzle.rotate and not turns_freely else puzzle.rotate
    if puzzle.grid == "square" and turns_freely:  # these two need their pieces turned
        if is_flat:
            yield Packing("5x3", "P, U, V", flip=puzzle.flip)
        else:
            yield Packing("3x2x2", _PIECES_FOR_A_BOX)
    (start,) = puzzle.geometry.at_origin([min(puzzle.target)])
    for sizes in _EXAMPLE_SIZES:
        bodies = list(_heap(puzzle.geometry, start, sizes, is_flat))
        pieces = [Piece(name, body) for name, body in zip("ABC", bodies, strict=True)]
        target = [cell for body in bodies for cell in body]
        yield Packing(target, pieces, flip=puzzle.flip, grid=puzzle.grid, rotate=rotate)


def _is_flat(puzzle: Packing) -> bool:
    return has_plans(puzzle.geometry) and extent(puzzle.target)[2] == 1


def _turning(puzzle: Packing) -> str:
    if not puzzle.rotate:
        return "A piece must lie just as it is drawn: it may not be turned."
    if not any(piece.turns_freely for piece in puzzle.pieces):
        return "A piece may not be turned over, nor by a part of a half turn."
    if not _is_flat(puzzle):
        return "A piece may be turned any way round, but cannot become its mirror image."
    if puzzle.flip:
        return "A piece may be turned round, and turned over."
    return "A piece may be turned round, but not turned over."


def _counts(puzzle: Packing) -> Iterator[str]:
    if all(piece.least == piece.most == 1 for piece in puzzle.pieces):
        yield "Use every piece exactly once."
        return
    if all((piece.least, piece.most) == (0, ANY) for piece in puzzle.pieces):
        yield "Use any number of copies of each piece, or none."
        return
    yield "Use each piece as many times as the number before its name says, or once if it has none."
    if any(piece.least != piece.most != ANY for piece in puzzle.pieces):
        yield "A range, such as 0\u20131, gives the fewest and the most copies that you may use."
    if any((piece.least, piece.most) == (0, ANY) for piece in puzzle.pieces):
        yield "Where it says 'any', use as many copies as you like, or none."


def _filling(puzzle: Packing) -> str:
    if not puzzle.optional or puzzle.max_holes == 0:
        return "Leave no cell of the target empty."
    if not puzzle.fill and puzzle.max_holes is None:
        return "The pieces need only fit: cells may stay empty."
    rule = "Fill every grey cell. A white cell that is marked + may stay empty"
    if puzzle.max_holes is None:
        return f"{rule}."
    return f"{rule}, but no more than {plural(puzzle.max_holes, 'such cell')} in all."


def _colours(puzzle: Packing) -> Iterator[str]:
    yield (
        "Some cells are marked with a colour. A marked cell of a piece must lie on a cell with "
        "the same mark, or on one with none."
    )
    for colour, others in sorted(puzzle.fits.items()):
        places = ", ".join(sorted(others))
        if places:
            yield f"A piece's cell marked {colour} may instead lie only on: {places}, or no mark."
        else:
            yield f"A piece's cell marked {colour} may instead lie only on a cell with no mark."


def _heap(grid: Grid, start: Cube, sizes: tuple[int, ...], is_flat: bool) -> Iterator[list[Cube]]:
    """Joined bodies of up to these sizes, which huddle round one cell."""
    taken: list[Cube] = []
    lowest = start[2] if is_flat else math.inf

    def nearest_beside(cells: list[Cube]) -> Cube | None:
        free = {near for cell in cells for near in grid.neighbours(cell)}.difference(taken)
        allowed = sorted(cell for cell in free if start[2] <= cell[2] <= lowest)
        centre = grid.centre(start)
        return min(allowed, key=lambda cell: math.dist(grid.centre(cell), centre), default=None)

    for size in sizes:
        body: list[Cube] = []
        cell = nearest_beside(taken) if taken else start
        while cell and len(body) < size:
            body.append(cell)
            taken.append(cell)
            cell = nearest_beside(body)
        yield body
