"""Which pieces to make of a puzzle or a solution, and what to call them."""

from collections import Counter
from typing import NamedTuple

from snugfit.core.errors import InputError
from snugfit.core.search import log
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.prisms import Prisms
from snugfit.packing.labels import labels, own_paints, paints
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pieces import Placement
from snugfit.packing.shapes import require_on_grid
from snugfit.text.values import require_at_most
from snugfit.text.wording import listed

_MOST_CELLS = 20_000


class PieceToMake(NamedTuple):
    name: str  # no two are the same
    label: str  # as in the solution's text
    colour: str
    cells: tuple[Cube, ...]


def puzzle_of(document: Packing | PackingSolution) -> Packing:
    return document if isinstance(document, Packing) else document.puzzle


def require_makeable(puzzle: Packing, format: str) -> None:
    """Refuse a puzzle of which no solution could be printed or cut."""
    if puzzle.wrap:
        raise InputError("a target that wraps cannot be made: its pieces would have to bend")
    if several := [piece.name for piece in puzzle.pieces if len(piece.shapes) > 1]:
        raise InputError(f"a piece with several shapes cannot be made: {listed(several)}")
    grid = puzzle.geometry
    if format == "laser" and not (isinstance(grid, Prisms) and grid.is_flat(puzzle.target)):
        raise InputError("a laser cuts only one layer of squares, hexagons or triangles")
    needed = sum(piece.least * len(piece.cells) for piece in puzzle.pieces)
    cells = max(needed, len(puzzle.target - puzzle.optional)) + len(puzzle.container)
    require_at_most(cells, _MOST_CELLS, "cells for a mesh")


def pieces_to_make(document: Packing | PackingSolution, format: str) -> list[PieceToMake]:
    """List a solution's pieces, or as many copies of a puzzle's as a solution could need."""
    puzzle = puzzle_of(document)
    require_makeable(puzzle, format)
    if isinstance(document, PackingSolution):
        for name, own in document.pieces:  # one that is being checked may be nonsense
            require_on_grid(own, f"the piece {name}", puzzle.geometry)
        pieces, colours = list(document.pieces), paints(puzzle, document.pieces)
    else:
        pieces = _copies(puzzle)
        colours = own_paints(puzzle.pieces, pieces)
    if not pieces:
        raise InputError("there are no pieces to make a mesh of")
    cells = sum(len(cells) for _, cells in pieces) + len(puzzle.container)
    require_at_most(cells, _MOST_CELLS, "cells for a mesh")
    copies, letters = Counter(name for name, _ in pieces), labels(puzzle.pieces, pieces)
    return [
        PieceToMake(name if copies[name] == 1 else f"{name} ({label})", label, colour, tuple(cells))
        for (name, cells), label, colour in zip(pieces, letters, colours, strict=True)
    ]


def warn_of_losses(pieces: list[PieceToMake], puzzle: Packing) -> None:
    """Say where the parts will not be the puzzle that was solved."""
    if puzzle.colours and any(any(piece.colours) for piece in puzzle.pieces):
        log.warning("the cells' colours are not on the parts; copy them from the puzzle's picture")
    if loose := [each.name for each in pieces if len(puzzle.geometry.patches(each.cells)) > 1]:
        log.warning("%s will print in parts: not all cubes are joined face to face", listed(loose))


def _copies(puzzle: Packing) -> list[Placement]:
    copies = {
        piece: min(piece.most, max(piece.least, len(puzzle.target) // len(piece.cells)))
        for piece in puzzle.pieces
    }
    cells = sum(count * len(piece.cells) for piece, count in copies.items())
    require_at_most(cells, _MOST_CELLS, "cells for a mesh")
    return [Placement(piece.name, piece.cells) for piece in copies for _ in range(copies[piece])]
