"""Packings in one line, such as "25 Y in 5x5x5" or "hexiamonds in rhombus 6x6"."""

from __future__ import annotations

import re
from itertools import product
from math import prod

from snugfit.core.errors import InputError, quoted
from snugfit.geometry.grids import grid_named
from snugfit.kinds.packing import limits
from snugfit.kinds.packing.model import Packing
from snugfit.kinds.packing.piece_lists import TIMES, grid_implied, is_one_sided
from snugfit.kinds.packing.shapes import OUTLINE_WORDS, box_size
from snugfit.text.source import whole_number
from snugfit.text.values import require_at_most

_TARGET = rf"(?:(?:{OUTLINE_WORDS}) *)?-?[0-9][^\n/\\]{{0,99}}"
_PHRASE = re.compile(rf"([^\n/\\]{{1,2000}}?)[ \t]+(in|inside)[ \t]+(?:an? +)?({_TARGET})", re.I)
_AFTER_BOX = re.compile(r"(\s+(box|cube|tray|board|grid|square|rectangle))?\.?$", re.I)
_ON_GRID = re.compile(r"\s+on\s+(?:(?:the|an?)\s+)?([\w-]+)(?:\s+grid)?\.?$", re.I)
_RULE = re.compile(r"[\s,]+(cylinder|torus|fixed)\b", re.I)
_WRAPS = {"cylinder": "x", "torus": "xy"}
_RANGE = re.compile(r"([0-9]+) *(?:\.{2,3}|\u2026) *([0-9]+)")


def is_phrase(text: str) -> bool:
    return bool(_matched(text))


def read_phrases(text: str) -> list[Packing]:
    """One for each size that its ranges give, with the last range running fastest."""
    phrase = _parsed(text)
    start, target = phrase.string[: phrase.start(3)], phrase[3]
    ranges = [_sizes(*ends) for ends in _RANGE.findall(target)]
    require_at_most(prod(map(len, ranges)), limits.PHRASE_SIZES, "sizes in a range")
    between = _RANGE.split(target)[::3]
    puzzles, cells = [], 0
    for sizes in product(*ranges):
        parts = (f"{words}{size}" for words, size in zip(between, (*sizes, ""), strict=True))
        puzzles.append(read_phrase(start + "".join(parts)))
        cells += len(puzzles[-1].target)
        require_at_most(cells, limits.PHRASE_CELLS, "cells in all the sizes of a range")
    return puzzles


def read_phrase(text: str) -> Packing:
    phrase = _parsed(text)
    listing, preposition, place = phrase.groups()
    rules = {word.lower() for word in _RULE.findall(place)}
    if rules >= _WRAPS.keys():
        raise InputError("a target is a cylinder or a torus, not both")
    target, grid = target_in_words(_RULE.sub("", place), grid_implied(listing))
    return Packing(
        target,
        listing,
        grid=grid,
        title=phrase.string,
        fill=preposition.lower() == "in",
        rotate="fixed" not in rules,
        wrap="".join(_WRAPS.get(word, "") for word in rules),
    )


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


def target_in_words(text: str, grid: str = "square") -> tuple[str, str]:
    """The shape and the grid of "5x5x5", "pyramid 5" or "hexagon 3 on hex"."""
    if named := _ON_GRID.search(text):
        text, grid = text[: named.start()], named[1]
    elif grid == "square" and re.match("(?i)pyramid|tetrahedron", text):
        grid = "sphere"
    shape = TIMES.sub("x", _AFTER_BOX.sub("", text))
    if not re.match(OUTLINE_WORDS, shape, re.I):
        box_size(shape)
    return shape, grid


def on_board(listing: str, board: Packing, grid: str, title: str, fill: bool) -> Packing:
    """Other pieces in a packing's target. `grid` is the one that the user named, if any."""
    if grid and grid_named(grid).name != board.grid:
        raise InputError(f"its target is on the {board.grid} grid, so leave out 'on {grid}'")
    flip = not is_one_sided(listing)
    return board.changed(pieces=listing, placed=(), flip=flip, title=title, fill=fill)
