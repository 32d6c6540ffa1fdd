"""What checkpoints know a packing by. Any change to it orphans those that users have saved."""

from snugfit.core.questions import Moves
from snugfit.packing.model import Packing


def identity_of(puzzle: Packing) -> object:
    at_origin = puzzle.geometry.at_origin
    return [
        sorted(puzzle.target),
        sorted(puzzle.optional),
        [[p.name, at_origin(p.cells), p.colours, p.least, p.most] for p in puzzle.pieces],
        puzzle.placed,
        puzzle.flip,
        puzzle.max_holes,
        sorted(puzzle.colours.items()),
        sorted([colour, sorted(others)] for colour, others in puzzle.fits.items()),
        *([] if puzzle.grid == "square" else [puzzle.grid]),
        *sorted(puzzle.container),
        *([["wrap", puzzle.wrap]] if puzzle.wrap else []),
        *(["fixed", piece.name] for piece in puzzle.pieces if not piece.rotate),
        *(["half", piece.name] for piece in puzzle.pieces if piece.rotate == "half"),
        *(
            ["or", piece.name, at_origin(cells), colours]
            for piece in puzzle.pieces
            for cells, colours in piece.shapes[1:]
        ),
    ]


def identity_with_moves(puzzle: Packing, moves: Moves) -> list[object]:
    """With moves, the pieces' groups decide what can be put together too."""
    grouped = [piece for piece in puzzle.pieces if piece.groups and moves != "none"]
    return [moves, identity_of(puzzle), *([piece.name, piece.groups] for piece in grouped)]
