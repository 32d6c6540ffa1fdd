"""Reading packings from TOML files and phrases."""

import re

from snugfit.core.errors import InputError, located
from snugfit.core.search import log
from snugfit.geometry.grids import grid_named
from snugfit.packing.formats import phrases
from snugfit.packing.formats.burrtools import read as burrtools
from snugfit.packing.formats.read_toml import KEYS, read_toml
from snugfit.packing.model import Packing
from snugfit.packing.piece_lists import grid_implied
from snugfit.packing.shapes import BOX, marks_of
from snugfit.text.evidence import Evidence
from snugfit.text.source import Line, Source
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.toml import Table, has_key


def recognises(source: Source) -> Evidence:
    if burrtools.is_xml(source) or has_key(source, "target", "pieces") or _phrase_lines(source):
        return Evidence.SIGNATURE
    # TOML with those keys mistyped comes here too, to be told the right ones.
    is_toml = any(re.match(r"""\w+\s*=\s*["'\[]""", line.text) for line in source.head[:1])
    return Evidence.RESEMBLANCE if is_toml or has_key(source, *KEYS) else Evidence.NONE


def read(source: Source) -> list[Packing | InputError]:
    if burrtools.is_xml(source):
        return burrtools.read(source)
    puzzles: list[Packing | InputError] = []
    lines = _phrase_lines(source)
    if not lines and phrases.could_be_phrase(source.text) and not recognises(source):
        lines = list(source.lines)  # so that the error names the word that is not understood
    if lines and lines[0] != source.head[0] and re.search(BOX, source.head[0].text):
        log.warning("%s: the first line is no phrase, and is taken for a title", source.name)
    if lines:
        refuse_error_cells(source)
    for line in lines:
        with located(line=line.number if "\n" in source.text else None):
            puzzles += phrases.read_phrases(line.bare)
    return puzzles or [read_toml(Table.parse(source))]


def one_packing(source: Source) -> Packing:
    """The only packing in a file that gives a target, where there is no way to choose one."""
    with located(source.name):
        first, *others = read(source)
        if others:
            raise InputError(f"it holds {len(others) + 1} puzzles; convert the one that you mean")
    if isinstance(first, InputError):
        raise first
    return first


def read_in(words: str, source: Source, on: str) -> list[Packing | InputError]:
    """Some pieces in each target of another packing's file, or in a file that is just a picture.

    `words` end with "in" or "inside". `on` may name a picture's grid.
    """
    listing, _, preposition = words.rpartition(" ")
    title, fill = f"{words} {source.name}", preposition == "in"
    if not recognises(source):
        with located(source.name):
            grid = on or grid_implied(listing, source.text)
            marks_of(source.text, True, grid_named(grid))  # so that an error names the file
        return [Packing(source.text, listing, grid=grid, title=title, fill=fill)]
    with located(source.name):
        others = read(source)
    return [
        each if isinstance(each, InputError) else phrases.on_board(listing, each, on, title, fill)
        for each in others
    ]


def _phrase_lines(source: Source) -> list[Line]:
    """The lines, if all are phrases but perhaps for a title."""
    if not source.head or any("=" in line.text for line in source.head):
        return []
    if not all(phrases.is_phrase(line.bare) for line in source.head[1:] or source.head):
        return []
    first, *others = source.lines
    return [first, *others] if phrases.is_phrase(first.bare) else others


read_guessed = read  # its signs are never in doubt
