"""How pictures, booklets and hints speak of Hooks clues."""

from typing import NamedTuple

from snugfit.pencil.hooks.clues import FIRST_PENTOMINO, CellClue, Clue, OutsideClue, RegionsClue
from snugfit.pencil.hooks.model import Hooks
from snugfit.text.wording import short_place

_SIGNS = ("", "\u2020", "\u2021", "\u00a7", "*", "\u00b6", "#")
_EDGES = {
    "TOP": "above column",
    "BOTTOM": "below column",
    "LEFT": "left of row",
    "RIGHT": "right of row",
}


class MeasureWords(NamedTuple):
    """What an outside clue says of its line, in words that follow "this number is"."""

    in_hint: str
    in_picture: str = ""
    in_booklet: str = ""


_MEASURE_WORDS = {
    "FIRST-DIGIT": MeasureWords("the first label seen from there"),
    "SUM": MeasureWords(
        "the sum of that line", "the sum of its line", "the sum of the numbers in its row or column"
    ),
    "FIRST-TWO-PRODUCT": MeasureWords(
        "the product of the first two labels seen from there",
        "the product of the first two numbers met",
        "the product of the first two numbers met from that side, skipping empty cells, or 0 if "
        "there are fewer than two",
    ),
    "FIRST-RUN-SUM": MeasureWords(
        "the sum of the first run of labels from there",
        "the sum of the first run met",
        "the sum of the first unbroken run of numbers met from that side",
    ),
    "SUM-OF-RUN-PRODUCTS": MeasureWords(
        "the sum of the products of that line's runs",
        "the sum of the runs' products",
        "found by multiplying the numbers in each unbroken run of its row or column, and adding "
        "the results",
    ),
    "CONCAT-PRODUCT": MeasureWords(
        "the product of the numbers that the runs spell from there",
        "the product of the runs, each read as one number",
        "found by reading each unbroken run from that side as one number (4 then 2 is 42), and "
        "multiplying those numbers",
    ),
    "CONCAT-GCD": MeasureWords(
        "the greatest common divisor of the numbers that the runs spell from there",
        "the greatest common divisor of the runs, each read as one number",
        "found by reading each unbroken run from that side as one number (4 then 2 is 42), and "
        "taking the greatest common divisor of those numbers",
    ),
}


def measure_words(measure: str) -> MeasureWords:
    """A new measure goes by its name until it has words of its own."""
    name = measure.lower().replace("-", " ")
    return _MEASURE_WORDS.get(measure, MeasureWords(f"that line's {name}", name, name))


def clue_phrase(clue: Clue) -> str:
    if isinstance(clue, OutsideClue):
        return f"the {clue.value} {_EDGES[clue.edge]} {clue.index + 1}"
    if not isinstance(clue, CellClue):
        return "the regions' equal sums"
    if clue.measure != "DIGIT":
        return f"the circled {clue.value} at {short_place(clue.cell)}"
    return f"the {clue.value or 'cross'} at {short_place(clue.cell)}"


def signs_of(puzzle: Hooks) -> dict[str, str]:
    """The footnote sign of each measure in use. The first label or pentomino seen needs none."""
    used = {clue.measure for clue in puzzle.clues if isinstance(clue, OutsideClue)}
    signs = _SIGNS[1:] if "FIRST-DIGIT" in used else _SIGNS
    return dict(zip(sorted(used - {"FIRST-DIGIT", FIRST_PENTOMINO}), signs, strict=False))


def notes_on(puzzle: Hooks) -> list[str]:
    signs, notes = signs_of(puzzle), []
    for measure, sign in signs.items():
        which = f"A number with {sign}" if sign else "A number outside"
        if not sign and len(signs) > 1:
            which = "A plain number outside"
        notes.append(f"{which} is {measure_words(measure).in_picture}.")
    if any(isinstance(clue, RegionsClue) for clue in puzzle.clues):
        notes.append("The blue regions have equal sums.")
    return notes
