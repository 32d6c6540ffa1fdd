"""Reading IcoSoku arrangements: lines of twelve pegs, or a TOML file."""

import re
from typing import Any

from snugfit.core.errors import InputError, located
from snugfit.icosoku.ball import STANDARD_TILES, VERTICES
from snugfit.icosoku.model import IcoSoku, pegs_of, tiles_of
from snugfit.kinds.puzzle import Puzzle
from snugfit.text.evidence import Evidence
from snugfit.text.source import Line, Source, split_words, whole_number
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.toml import Table, has_key
from snugfit.text.values import expect

_MOST_TITLES = 3


def is_pegs(text: str) -> bool:
    words = _words(text)
    return len(words) > 1 and 4 * sum(map(str.isdecimal, words)) >= 3 * len(words)


def recognises(source: Source) -> Evidence:
    """Pegs are one row of numbers, or twelve in all, unless they repeat as a LITS grid's do."""
    if has_key(source, "pegs", "peg", "tiles"):
        return Evidence.SIGNATURE
    lines = _below_title(source.head)
    listed = _arrangements(lines)
    # Two that differ are no rows of a LITS grid, even if another line has a slip.
    if len(listed) == len(lines) > 1 or len(set(listed)) > 1:
        return Evidence.SIGNATURE
    words = [word for line in lines for word in _words(line.text)]
    if _is_arrangement(words):
        return Evidence.FORM
    is_short = len(lines) == 1 or len(words) <= VERTICES + 1
    is_packed_grid = len(lines) > 1 and all(len(word) > 2 for word in words)
    are_pegs = is_short and is_pegs(" ".join(words)) and 2 * len(set(words)) > len(words)
    return Evidence.RESEMBLANCE if are_pegs and not is_packed_grid else Evidence.NONE


def read(source: Source) -> list[Puzzle[Any]]:
    if has_key(source, "pegs", "peg", "tiles", "title"):
        return [_read_toml(Table.parse(source))]
    refuse_error_cells(source)
    lines = _below_title(source.head)
    if _arrangements(lines):
        return [_read_pegs(source, [line]) for line in _below_title(source.lines)]
    return [_read_pegs(source, lines)]


def _is_arrangement(words: list[str]) -> bool:
    pegs = (word.removesuffix(".0").lstrip("0") for word in words)
    return len(words) == VERTICES and set(pegs) == set(map(str, range(1, VERTICES + 1)))


def _arrangements(lines: list[Line]) -> list[tuple[str, ...]]:
    """The words of each line that is a whole arrangement."""
    return [tuple(words) for line in lines if _is_arrangement(words := _words(line.text))]


def _read_pegs(source: Source, lines: list[Line]) -> IcoSoku:
    pegs: list[int] = []
    number = None
    for line in lines:
        number = line.number if "\n" in source.text else None
        with located(line=number):
            for word in _words(line.text):
                if (peg := whole_number(word, "peg", 1, VERTICES)) in pegs:
                    raise InputError(f"peg {peg} is repeated")
                pegs.append(peg)
    if len(pegs) != VERTICES:
        raise source.error(f"expected {VERTICES} pegs, not {len(pegs)}", number)
    return IcoSoku(pegs)


def _words(text: str) -> list[str]:
    return split_words(re.sub(r"(?i)^pegs\b:?|[\[\]()]", " ", text))


def _below_title(lines: list[Line]) -> list[Line]:
    first = 0
    while first < min(_MOST_TITLES, len(lines) - 1) and _is_title(lines[first].text):
        first += 1
    return lines[first:]


def _is_title(text: str) -> bool:
    return any(map(str.isalpha, text)) and not is_pegs(text)


def _read_toml(file: Table) -> IcoSoku:
    file.allow(("title", "pegs", "tiles", "placed"))
    with file.at("title", "") as title:
        expect(title, str, "the title")
    with file.at("pegs") as values:
        pegs = pegs_of(values)
    with file.at("tiles", STANDARD_TILES) as values:
        tiles = tiles_of(values)
    with file.at("placed", []) as placed:
        return IcoSoku(pegs, tiles, placed, title)


read_guessed = read  # its signs are never in doubt
