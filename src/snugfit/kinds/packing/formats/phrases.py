"""Packings in one line, such as "25 Y in 5x5x5" or "hexiamonds in rhombus 6x6"."""

from __future__ import annotations

import re

from snugfit.core.errors import InputError, quoted
from snugfit.kinds.packing.model import Packing
from snugfit.kinds.packing.piece_lists import TIMES, grid_implied
from snugfit.kinds.packing.shapes import OUTLINE_WORDS, box_size

_TARGET = rf"(?:(?:{OUTLINE_WORDS}) *)?-?[0-9][^\n/\\]{{0,99}}"
_PHRASE = re.compile(rf"([^\n/\\]{{1,2000}}?)[ \t]+(in|inside)[ \t]+(?:an? +)?({_TARGET})", re.I)
_AFTER_BOX = re.compile(r"(\s+(box|cube|tray|board|grid|square|rectangle))?\.?$", re.I)
_ON_GRID = re.compile(r"\s+on\s+(?:(?:the|an?)\s+)?([\w-]+)(?:\s+grid)?\.?$", re.I)


def is_phrase(text: str) -> bool:
    return bool(_PHRASE.fullmatch(text.strip()))


def read_phrase(text: str) -> Packing:
    text = text.strip()
    phrase = _PHRASE.fullmatch(text)
    if not phrase:
        raise InputError(f"expected a phrase such as '25 Y in 5x5x5', not {quoted(text)}")
    target, grid = target_in_words(phrase[3], grid_implied(phrase[1]))
    return Packing(target, phrase[1], grid=grid, title=text, fill=phrase[2].lower() == "in")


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
