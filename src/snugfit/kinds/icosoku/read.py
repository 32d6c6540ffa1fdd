"""Reading IcoSoku arrangements: twelve pegs, or a TOML file."""

from __future__ import annotations

import re
from typing import Any

from snugfit.core.errors import InputError, located
from snugfit.core.puzzle import Puzzle
from snugfit.core.source import Line, Source, whole_number
from snugfit.core.toml import Table, has_key
from snugfit.core.values import expect
from snugfit.kinds.icosoku.ball import STANDARD_TILES, VERTICES
from snugfit.kinds.icosoku.model import IcoSoku, pegs_of, tiles_of


def is_pegs(text: str) -> bool:
    words = _words(text)
    return len(words) > 1 and 4 * sum(map(str.isdecimal, words)) >= 3 * len(words)


def recognises(source: Source) -> bool:
    """One row of numbers, or twelve in all, unless they repeat as a LITS grid's do."""
    if has_key(source, "pegs", "tiles"):
        return True
    lines = _peg_lines(source) if len(source.lines) <= VERTICES + 3 else []
    words = [word for line in lines for word in _words(line.text)]
    is_short = len(lines) == 1 or len(words) <= VERTICES + 1
    return is_short and is_pegs(" ".join(words)) and 2 * len(set(words)) > len(words)


def read(source: Source) -> list[Puzzle[Any]]:
    if has_key(source, "pegs", "tiles", "title"):
        return [_read_toml(Table.parse(source))]
    pegs: list[int] = []
    number = None
    for line in _peg_lines(source):
        number = line.number if "\n" in source.text else None
        with located(line=number):
            for word in _words(line.text):
                if (peg := whole_number(word, "peg", 1, VERTICES)) in pegs:
                    raise InputError(f"peg {peg} is repeated")
                pegs.append(peg)
    if len(pegs) != VERTICES:
        raise source.error(f"expected {VERTICES} pegs, not {len(pegs)}", number)
    return [IcoSoku(pegs)]


def _words(text: str) -> list[str]:
    return Line(0, re.sub(r"[\[\]()]", " ", text)).words


def _peg_lines(source: Source) -> list[Line]:
    """The lines below any title."""
    lines = source.lines
    first = next((at for at, line in enumerate(lines) if not line.text.strip('"')[0].isalpha()), 0)
    return lines[first:]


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
