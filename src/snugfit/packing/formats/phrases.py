"""Packings in one line, such as "25 Y in 5x5x5" or "hexiamonds in rhombus 6x6"."""

import re
from itertools import product
from math import prod

from snugfit import catalog
from snugfit.core.errors import InputError, quoted, unknown
from snugfit.geometry.grids import grid_named
from snugfit.packing import limits
from snugfit.packing.formats.read_toml import read_toml
from snugfit.packing.model import Packing
from snugfit.packing.piece_lists import TIMES, grid_implied, is_one_sided
from snugfit.packing.shapes import OUTLINE_WORDS, box_size
from snugfit.text.source import whole_number
from snugfit.text.toml import Table
from snugfit.text.values import require_at_most

# A target is a box, an outline with its size, or a built-in puzzle's name.
_TARGET = r"(?:-?[0-9]|[a-z])[^\n/\\]{0,99}"
_PHRASE = re.compile(
    rf"([^\n/\\]{{1,2000}}?)[ \t]+(in|inside)[ \t]+(?:(?:an?|the) +)?({_TARGET})", re.I
)
_SIZED = re.compile(rf"(?:(?:{OUTLINE_WORDS}) *)?-?[0-9]", re.I)
_AFTER_BOX = re.compile(r"(\s+(box|cube|tray|board|grid|square|rectangle))?\.?$", re.I)
_ON_GRID = re.compile(r"\s+on\s+(?:(?:the|an?)\s+)?([\w-]+)(?:\s+grid)?\.?$", re.I)
_RULE = re.compile(r"[\s,]+(cylinder|torus|fixed)\b", re.I)
_WRAPS = {"cylinder": "x", "torus": "xy"}
_VARIABLE = re.compile(r"([0-9]*)(?<![a-wyz-])n(?![a-wyz0-9-])", re.I)
_RANGE = re.compile(r"([0-9]+) *(?:\.{2,3}|\u2026) *([0-9]+)")


def is_phrase(text: str) -> bool:
    """Whether the text has a phrase's form, and a target that a phrase can have."""
    phrase = _matched(text)
    return bool(phrase and (_SIZED.match(phrase[3]) or _board_name(phrase[3])))


def could_be_phrase(text: str) -> bool:
    """Whether the text has a phrase's form, and a target that is no file's name."""
    phrase = _matched(text)
    return is_phrase(text) or bool(phrase and "." not in phrase[3])


def read_phrases(text: str) -> list[Packing]:
    """A packing for each size that the ranges give, with the last range running fastest."""
    phrase = _parsed(text)
    start, target = phrase.string[: phrase.start(3)], phrase[3]
    ranges = [_sizes(*ends) for ends in _RANGE.findall(target)]
    require_at_most(
        prod(each.stop - each.start for each in ranges), limits.PHRASE_SIZES, "sizes in a range"
    )
    between = _RANGE.split(target)[::3]
    puzzles, cells = [], 0
    for sizes in product(*ranges):
        parts = (f"{words}{size}" for words, size in zip(between, (*sizes, ""), strict=True))
        puzzles.append(read_phrase(start + "".join(parts)))
        cells += len(puzzles[-1].target)
        require_at_most(cells, limits.PHRASE_CELLS, "cells in all the sizes of a range")
    return puzzles


def phrase_of_size(text: str, size: int) -> Packing:
    """The packing that a phrase such as "any I2 in 4xN" gives for one N. "2N" is twice that."""
    phrase = _parsed(text)
    if not _VARIABLE.search(phrase[3]) or _RANGE.search(phrase[3]):
        raise InputError("write N for the size that varies, as in 'any tetrominoes in 4xN'")
    if "*" in phrase[3] and re.search(r"[0-9n] *[x\u00d7] *[0-9n]", phrase[3], re.I):
        raise InputError("beside an x, * is ambiguous; write 2N for twice N, or 2xN for two sides")

    def value(variable: re.Match[str]) -> str:
        return str(size * whole_number(variable[1] or "1", "a multiple of N", 1))

    return read_phrase(phrase.string[: phrase.start(3)] + _VARIABLE.sub(value, phrase[3]))


def read_phrase(text: str) -> Packing:
    phrase = _parsed(text)
    if _VARIABLE.search(phrase[3]):
        raise InputError("a size of N is for `sequence`; give a number, or a range such as 1..9")
    listing, preposition, place = phrase.groups()
    rules = {word.lower() for word in _RULE.findall(place)}
    if rules >= _WRAPS.keys():
        raise InputError("a target is a cylinder or a torus, not both")
    place, grid = _place_and_grid(_RULE.sub("", place))
    title, fill = phrase.string, preposition.lower() == "in"
    wrap, rotate = "".join(_WRAPS.get(word, "") for word in rules), "fixed" not in rules
    if _SIZED.match(place):
        target = _shape_in_words(place)
        grid = grid or grid_implied(listing, target)
        return Packing(target, listing, grid=grid, title=title, fill=fill, rotate=rotate, wrap=wrap)
    puzzle = on_board(listing, _board(place), grid, title, fill)
    return puzzle.changed(rotate=rotate, wrap=wrap) if rules else puzzle


def _board_name(place: str) -> str | None:
    """The built-in packing that these words name, with any date or blockers."""
    name = _AFTER_BOX.sub("", _place_and_grid(_RULE.sub("", place))[0])
    return name if catalog.kind_named(name) == "packing" else None


def _board(place: str) -> Packing:
    name = _board_name(place)
    if built_in := name and catalog.find(name):
        return read_toml(Table.parse(built_in.source))
    boards = [each for each in catalog.names() if catalog.kind_named(each) == "packing"]
    raise unknown("target", place.split()[0], [*OUTLINE_WORDS.split("|"), *boards])


def _matched(text: str) -> re.Match[str] | None:
    return _PHRASE.fullmatch(text.replace("\u00a0", " ").strip())


def _parsed(text: str) -> re.Match[str]:
    if phrase := _matched(text):
        return phrase
    raise InputError(f"expected a phrase such as '25 Y in 5x5x5', not {quoted(text.strip())}")


def _sizes(first: str, last: str) -> range:
    sizes = range(whole_number(first, "a size", 1), whole_number(last, "a size", 1) + 1)
    if not sizes:
        raise InputError(f"the range from {first} to {last} runs backwards")
    return sizes


def target_in_words(text: str) -> tuple[str, str]:
    """The shape and the grid of "5x5x5", "pyramid 5" or "hexagon 3 on hex"."""
    place, grid = _place_and_grid(text)
    shape = _shape_in_words(place)
    return shape, grid or grid_implied((), shape)


def _place_and_grid(text: str) -> tuple[str, str]:
    named = _ON_GRID.search(text)
    return (text[: named.start()], named[1]) if named else (text, "")


def _shape_in_words(place: str) -> str:
    shape = TIMES.sub("x", _AFTER_BOX.sub("", place))
    if not re.match(OUTLINE_WORDS, shape, re.I):
        box_size(shape)
    return shape


def on_board(listing: str, board: Packing, grid: str, title: str, fill: bool) -> Packing:
    """Other pieces in a packing's target. `grid` is the one that the user named, if any."""
    if grid and grid_named(grid).name != board.grid:
        raise InputError(f"its target is on the {board.grid} grid, so leave out 'on {grid}'")
    if not grid and board.grid == "square":
        grid_implied(listing, board.target)  # which refuses balls in a target of cubes
    flip = not is_one_sided(listing)
    return board.changed(pieces=listing, placed=(), flip=flip, title=title, fill=fill)
