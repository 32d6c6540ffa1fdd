"""Why a packing has no solution, and what its author may have meant instead."""

from collections import Counter
from contextlib import suppress

from snugfit.core.errors import InputError, Stopped
from snugfit.core.questions import Count, Question, Solve, Unique
from snugfit.core.search import Search
from snugfit.kinds.asking import EXHAUSTED, first_solutions
from snugfit.packing.counts import moves_tried
from snugfit.packing.model import Packing
from snugfit.packing.pieces import is_joined
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.proofs import impossibility

_TRYING_SECONDS = 2.0


def reason(puzzle: Packing, search: Search, question: Question) -> str:
    symmetric = isinstance(question, Unique | Count) and question.symmetric
    if isinstance(question, Solve) and question.hardest and puzzle.moves == "none":
        puzzle = puzzle.with_moves("slides")
    cause = EXHAUSTED + " that a symmetry fixes" * symmetric
    cause += " and" * (symmetric and puzzle.moves != "none")
    if puzzle.moves == "turns":
        cause += f" that can be assembled by {moves_tried(True)}"
    elif puzzle.moves == "slides":
        cause += " that straight slides can assemble; turning moves are not searched"
    if symmetric:
        cause += ". It is the tiling that must be symmetric, not just its outline"
    with suppress(Stopped):
        cause = impossibility(Encoding(puzzle, search), search) or cause
    solving = Solve(symmetric=symmetric)
    advice = _about_volumes(puzzle) or _about_holes(puzzle) or _about_the_grid(puzzle)
    advice = advice or _about_freer_pieces(puzzle, search, solving)
    return f"{cause}. {advice}" if advice else cause


def _about_volumes(puzzle: Packing) -> str | None:
    least = sum(piece.least * piece.sizes[0] for piece in puzzle.pieces)
    if puzzle.placed and least > len(puzzle.target):
        return "In the target's picture '.' is outside the target, and '#' is a free cell"
    piece, *others = puzzle.pieces
    copies, left_over = divmod(len(puzzle.target), len(piece.cells))
    is_one_piece = not others and len(piece.sizes) == 1 and piece.most == 1
    if not is_one_piece or copies < 2 or left_over or puzzle.optional:
        return None
    return (
        f"There is only one copy of {piece.name}, and it takes {copies:,} to fill "
        f"{len(puzzle.target):,} cells: give the piece that count"
    )


def _about_holes(puzzle: Packing) -> str | None:
    if not puzzle.max_holes or puzzle.optional:
        return None
    return (
        "No cell may stay empty: max_holes only limits the optional cells, so draw those that "
        "may as '+' in the target"
    )


def _about_the_grid(puzzle: Packing) -> str | None:
    layers = [size for _, size in sorted(Counter(z for _, _, z in puzzle.target).items())]
    pyramid = [side**2 for side in range(1, len(layers) + 1)]
    if len(layers) > 2 and puzzle.grid == "square" and layers in (pyramid, pyramid[::-1]):
        return 'The target was read as cubes; for a pyramid of balls, set grid = "sphere"'
    if len(layers) > 2 and puzzle.grid == "sphere" and layers == pyramid[::-1]:
        return "Layers of balls are drawn from the top, so a pyramid starts with its tip"
    for piece in puzzle.pieces:
        if puzzle.grid == "triangle" and not is_joined(piece, puzzle.geometry):
            return f"{piece.name} is in parts: a picture's top left triangle points up"
    return None


def _about_freer_pieces(puzzle: Packing, search: Search, question: Solve) -> str | None:
    if not puzzle.flip and _is_soon_solved(puzzle.changed(flip=True), search, question):
        return "Turning pieces over would give solutions: allow it with flip = true"
    if not all(piece.turns_freely for piece in puzzle.pieces):
        freed = puzzle.changed(pieces=[piece.changed(rotate=True) for piece in puzzle.pieces])
        if _is_soon_solved(freed, search, question):
            return "Turning the fixed pieces would give solutions"
    return None


def _is_soon_solved(puzzle: Packing, search: Search, question: Solve) -> bool:
    with suppress(Stopped, InputError):
        return bool(first_solutions(puzzle, search.within(_TRYING_SECONDS), 1, question))
    return False
