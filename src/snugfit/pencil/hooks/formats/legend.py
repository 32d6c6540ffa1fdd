"""The signs that tell kinds of outside clue apart in a picture, and the notes beneath it."""

from __future__ import annotations

from snugfit.pencil.hooks.clues import FIRST_PENTOMINO, OutsideClue, RegionsClue
from snugfit.pencil.hooks.model import Hooks

_SIGNS = ("", "\u2020", "\u2021", "\u00a7", "*", "\u00b6", "#")
_MEANINGS = {
    "SUM": "the sum of its line",
    "FIRST-TWO-PRODUCT": "the product of the first two numbers met",
    "FIRST-RUN-SUM": "the sum of the first run met",
    "SUM-OF-RUN-PRODUCTS": "the sum of the runs' products",
    "CONCAT-PRODUCT": "the product of the runs, each read as one number",
    "CONCAT-GCD": "the greatest common divisor of the runs, each read as one number",
}


def signs_of(puzzle: Hooks) -> dict[str, str]:
    """By measure. The first label or pentomino seen needs none, and no note."""
    used = {clue.measure for clue in puzzle.clues if isinstance(clue, OutsideClue)}
    signs = _SIGNS[1:] if "FIRST-DIGIT" in used else _SIGNS
    return dict(zip(sorted(used - {"FIRST-DIGIT", FIRST_PENTOMINO}), signs, strict=False))


def notes_on(puzzle: Hooks) -> list[str]:
    signs, notes = signs_of(puzzle), []
    for measure, sign in signs.items():
        which = f"A number with {sign}" if sign else "A number outside"
        if not sign and len(signs) > 1:
            which = "A plain number outside"
        notes.append(f"{which} is {_MEANINGS.get(measure, measure.lower().replace('-', ' '))}.")
    if any(isinstance(clue, RegionsClue) for clue in puzzle.clues):
        notes.append("The blue regions have equal sums.")
    return notes
