"""Text for people, in which some stretches carry a colour that a terminal can show."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)

# Light enough to carry black letters, and ordered so that the first few differ most.
PALETTE = (
    *("#8ecae6", "#ffb703", "#95d5a2", "#f4978e", "#cdb4f0", "#f9f079", "#5fd0c5", "#ffafd7"),
    *("#d4a373", "#a0a8ff", "#c4dd5a", "#c9ced6", "#ff9f5a", "#d98fd9", "#b7f0e4", "#ffdcc0"),
)


class Span(NamedTuple):
    text: str
    colour: int | None = None


Row = list[Span]


def colour_of(index: int) -> str:
    """The palette's colours first, then as many more light ones as are asked for."""
    if index < len(PALETTE):
        return PALETTE[index]
    return "#" + "".join(f"{140 + index * step % 113:02x}" for step in (47, 71, 29))


def printable(text: str) -> str:
    """Users' text without the characters that would steer a terminal or break a picture."""
    return _UNPRINTABLE.sub("\ufffd", text)


def rows_of(*lines: str) -> list[Row]:
    return [[Span(line)] for line in lines]


def plain(rows: Iterable[Row]) -> str:
    return "\n".join(printable("".join(span.text for span in row)).rstrip() for row in rows)


def side_by_side(panels: Sequence[Sequence[Row]], width: int = 100) -> list[Row]:
    """Lay panels out from left to right, starting a new band below when `width` is used up."""
    pitch = max(_width(row) for panel in panels for row in panel) + 3
    across = max(1, (width + 3) // pitch)
    rows: list[Row] = []
    for first in range(0, len(panels), across):
        if first:
            rows.append([])
        for parts in zip_longest(*panels[first : first + across]):
            padded = [[*(part or []), Span(" " * (pitch - _width(part or [])))] for part in parts]
            rows.append([span for part in padded for span in part])
    return rows


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(words: Iterable[object], most: int = 12) -> str:
    """Words joined as in "a, b and c", cut short when there are many."""
    names = [str(word) for word in words]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def place(cell: Sequence[int]) -> str:
    """A cell as people read it: row, then column, from 1."""
    layer = f", layer {cell[2] + 1}" if len(cell) > 2 else ""
    return f"row {cell[1] + 1}, column {cell[0] + 1}{layer}"


def _width(row: Row) -> int:
    return sum(len(span.text) for span in row)
