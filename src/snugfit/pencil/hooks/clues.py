"""Clues, and the words in which they are written."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from snugfit.core.errors import InputError, quoted, unknown
from snugfit.geometry.cells import Square
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.text.source import whole_number

EDGES = ("TOP", "BOTTOM", "LEFT", "RIGHT")
# What an outside clue can say of its line's digits.
MEASURE_NAMES = (
    "SUM",
    "FIRST-DIGIT",
    "FIRST-TWO-PRODUCT",
    "FIRST-RUN-SUM",
    "SUM-OF-RUN-PRODUCTS",
    "CONCAT-PRODUCT",
    "CONCAT-GCD",
)
FIRST_PENTOMINO = "FIRST-PENTOMINO"
REGIONS = "REGIONS"
_LARGEST_VALUE = 10**12


@dataclass(frozen=True)
class OutsideClue:
    edge: str
    index: int  # of the row or column, from 0
    measure: str
    value: int | str
    line: int | None = field(default=None, compare=False)

    def __str__(self) -> str:
        measure = "" if self.measure in ("FIRST-DIGIT", FIRST_PENTOMINO) else f" {self.measure}"
        return f"OUTSIDE {self.edge} {self.index + 1}{measure} {self.value}"


@dataclass(frozen=True)
class CellClue:
    cell: Square
    measure: str  # DIGIT, with the value 0 for an empty cell, or NEIGHBOUR-SUM
    value: int
    line: int | None = field(default=None, compare=False)

    def __str__(self) -> str:
        what = f"{self.measure} {self.value}".replace("DIGIT 0", "EMPTY")
        return f"CELL {self.cell[1] + 1} {self.cell[0] + 1} {what}"


@dataclass(frozen=True)
class RegionsClue:
    """Lettered regions that cover the grid, and all have the same sum."""

    measure: ClassVar[str] = REGIONS
    rows: tuple[str, ...]
    line: int | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return f"EQUAL-REGION-SUMS {' '.join(self.rows)}"


Clue = OutsideClue | CellClue | RegionsClue
CLUE_KEYWORDS = ("OUTSIDE", "CELL", "EQUAL-REGION-SUMS")


def usual_spelling(word: str) -> str:
    """A keyword may be in any letter case, and joined by hyphens or underscores."""
    name = word.upper().replace("_", "-")
    return name.replace("NEIGHBOR", "NEIGHBOUR").replace("CENTER", "CENTRE")


def keyword(word: str, what: str, known: Collection[str]) -> str:
    if (name := usual_spelling(word)) not in known:
        raise unknown(what, word, known)
    return name


def require_words(words: Sequence[str], form: str, *counts: int) -> None:
    if len(words) not in counts:
        raise InputError(f"expected {form}, not {quoted(' '.join(words))}")


def parse_clue(words: Sequence[str], size: int, line: int | None = None) -> Clue:
    name = keyword(words[0] if words else "", "keyword", CLUE_KEYWORDS)
    if name == "OUTSIDE":
        return _outside_clue(words, size, line)
    if name == "CELL":
        return _cell_clue(words, size, line)
    rows = tuple(words[1:])
    if len(rows) != size or any(len(row) != size or not row.isprintable() for row in rows):
        raise InputError(f"{name} needs {size} rows of {size} letters, on its line")
    return RegionsClue(rows, line)


def _outside_clue(words: Sequence[str], size: int, line: int | None) -> OutsideClue:
    require_words(words, "OUTSIDE, an edge, a row or column, and a value", 4, 5)
    edge = keyword(words[1], "edge", EDGES)
    index = whole_number(words[2], "column" if edge in ("TOP", "BOTTOM") else "row", 1, size) - 1
    if len(words) == 5:
        measure = keyword(words[3], "kind of clue", [*MEASURE_NAMES, FIRST_PENTOMINO])
    else:
        measure = FIRST_PENTOMINO if words[3].isalpha() else "FIRST-DIGIT"
    value: int | str
    if measure == FIRST_PENTOMINO:
        value = keyword(words[-1], "pentomino", PENTOMINOES)
    elif measure == "FIRST-DIGIT":
        value = whole_number(words[-1], "label", 1, size)
    else:
        value = whole_number(words[-1], "value", 0, _LARGEST_VALUE)
    return OutsideClue(edge, index, measure, value, line)


def _cell_clue(words: Sequence[str], size: int, line: int | None) -> CellClue:
    form = "CELL, a row, a column, and EMPTY or DIGIT with a label"
    require_words(words, form, 4, 5)
    y, x = whole_number(words[1], "row", 1, size), whole_number(words[2], "column", 1, size)
    measure = keyword(words[3], "kind of clue", ("EMPTY", "DIGIT", "NEIGHBOUR-SUM"))
    require_words(words, form, 4 if measure == "EMPTY" else 5)
    if measure == "NEIGHBOUR-SUM":
        return CellClue((x - 1, y - 1), measure, whole_number(words[4], "sum"), line)
    digit = whole_number(words[4], "label", 1, size) if measure == "DIGIT" else 0
    return CellClue((x - 1, y - 1), "DIGIT", digit, line)


def name_of(clue: Clue) -> str:
    return f"{clue} (line {clue.line})" if clue.line else str(clue)
