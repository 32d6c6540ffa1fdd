"""Why a packing has no solution, and what its author may have meant instead."""

from __future__ import annotations

from collections import Counter
from contextlib import closing, suppress

from snugfit.core.errors import InputError, Stopped
from snugfit.core.puzzle import EXHAUSTED
from snugfit.core.search import Search
from snugfit.kinds.packing.counts import moves_tried
from snugfit.kinds.packing.model import Packing
from snugfit.kinds.packing.options import options_of
from snugfit.kinds.packing.pieces import is_joined
from snugfit.kinds.packing.search.encode import Encoding
from snugfit.kinds.packing.search.proofs import impossibility
from snugfit.kinds.packing.search.solve import solutions
from snugfit.kinds.packing.surveys.options import survey_of

_TRYING_SECONDS = 2.0


def reason(puzzle: Packing, search: Search) -> str:
    symmetric = survey_of(search).symmetric
    cause = EXHAUSTED + " that a symmetry fixes" * symmetric
    cause += " and" * (symmetric and options_of(search).assemble)
    if options_of(search).turns:
        cause += f" that can be assembled by {moves_tried(True)}"
    elif options_of(search).assemble:
        cause += " that straight slides can assemble; turning moves are not searched"
    with suppress(Stopped):
        cause = impossibility(Encoding(puzzle, search), search) or cause
    advice = _about_volumes(puzzle) or _about_holes(puzzle) or _about_the_grid(puzzle)
    advice = (
        advice
        or (None if symmetric else _about_flipping(puzzle, search))
        or _about_turning(puzzle, search)
    )
    return f"{cause}. {advice}" if advice else cause


def _about_volumes(puzzle: Packing) -> str | None:
    least = sum(piece.least * piece.sizes[0] for piece in puzzle.pieces)
    if puzzle.placed and least > len(puzzle.target):
        return "In the target's picture '.' is outside the target, and '#' is a free cell"
    piece, *others = puzzle.pieces
    copies, left_over = divmod(len(puzzle.target), len(piece.cells))
    if (
        others
        or len(piece.sizes) > 1
        or piece.most != 1
        or copies < 2
        or left_over
        or puzzle.optional
    ):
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


def _about_flipping(puzzle: Packing, search: Search) -> str | None:
    if puzzle.flip or not _is_soon_solved(puzzle.changed(flip=True), search):
        return None
    return "Turning pieces over would give solutions: allow it with flip = true"


def _about_turning(puzzle: Packing, search: Search) -> str | None:
    if all(piece.turns_freely for piece in puzzle.pieces):
        return None
    freed = puzzle.changed(pieces=[piece.changed(rotate=True) for piece in puzzle.pieces])
    return (
        "Turning the fixed pieces would give solutions" if _is_soon_solved(freed, search) else None
    )


def _is_soon_solved(puzzle: Packing, search: Search) -> bool:
    brief = search.aside().within(_TRYING_SECONDS)
    with (
        suppress(Stopped, InputError),
        closing(solutions(puzzle, brief)) as found,
    ):
        return next(found, None) is not None
    return False
