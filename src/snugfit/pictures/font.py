"""The letters of DejaVu Sans as polygons, so that no picture or part depends on a system's fonts.

A unit is the font's size. x runs right from the letter's start, and y up from the baseline.
"""

import json
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from snugfit.core.search import log
from snugfit.pictures.picture import Point
from snugfit.text.wording import listed

HALF_CAPITAL = 0.36
# The build makes this from the font. It has a member for each weight and block of 256 characters.
OUTLINES = Path(__file__).with_name("fonts") / "outlines.zip"
UNITS = 2048  # in the font's size
BOX = 0  # the character whose outline stands for those that are missing


class Glyph(NamedTuple):
    contours: list[list[Point]]
    advance: float
    is_missing: bool


@cache
def glyph_of(letter: str, bold: bool) -> Glyph:
    found = _block(member_for(ord(letter), bold)).get(str(ord(letter)))
    advance, contours = found or _block(member_for(BOX, bold))[str(BOX)]
    scaled = [[(x / UNITS, y / UNITS) for x, y in contour] for contour in contours]
    return Glyph(scaled, advance / UNITS, not found)


def text_width(text: str, bold: bool) -> float:
    return sum(glyph_of(letter, bold).advance for letter in text)


def warn_of_missing(letters: Collection[str]) -> None:
    if letters:
        log.warning("the font lacks %s, so boxes are drawn", listed(sorted(letters)))


def text_contours(text: str, bold: bool) -> list[list[Point]]:
    contours, left = [], 0.0
    for glyph in (glyph_of(letter, bold) for letter in text):
        contours += [[(left + x, y) for x, y in contour] for contour in glyph.contours]
        left += glyph.advance
    return contours


def member_for(character: int, bold: bool) -> str:
    return f"{'bold' if bold else 'regular'}-{character // 256}.json"


@cache
def _block(member: str) -> Any:
    with ZipFile(OUTLINES) as archive:
        return json.loads(archive.read(member)) if member in archive.namelist() else {}
