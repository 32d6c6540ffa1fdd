"""The pieces that a design's are chosen from."""

from collections import Counter
from collections.abc import Sequence

from snugfit.core.errors import InputError
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.square import GRID as CUBES
from snugfit.kernels.carving.block import Family
from snugfit.kernels.carving.state import MOST_BODIES
from snugfit.packing.piece_lists import grid_implied, pieces_of
from snugfit.packing.pieces import Piece, PiecesLike, is_joined


def canonical(cells: Sequence[Cube]) -> tuple[Cube, ...]:
    """The same cells for a shape, however it is turned or shifted."""
    return tuple(cell for cell, _ in min(CUBES.poses(cells, CUBES.rotations)))


def cube_pieces(pieces: PiecesLike) -> tuple[Piece, ...]:
    if isinstance(pieces, str) and (grid := grid_implied(pieces)) != "square":
        raise InputError(f"designs are made of cubes, not on the {grid} grid")
    return pieces_of(pieces, CUBES)


def family_of(pieces: PiecesLike) -> Family:
    """A piece's count is the most copies that a design may use."""
    copies: Counter[tuple[Cube, ...]] = Counter()
    for piece in cube_pieces(pieces):
        if len(piece.shapes) > 1 or any(piece.colours) or not piece.turns_freely:
            raise InputError(
                f"{piece.name} must have one shape and no colours, and be free to turn"
            )
        if not is_joined(piece, CUBES):
            raise InputError(f"{piece.name} is not joined by faces")
        copies[canonical(piece.cells)] += piece.most
    if not +copies:
        raise InputError("there are no pieces to choose from")
    return tuple((shape, min(most, MOST_BODIES)) for shape, most in copies.items() if most)
