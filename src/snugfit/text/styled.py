"""Text for people, in which some stretches carry a colour that a terminal can show."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class Span(NamedTuple):
    text: str
    colour: int | str | None = None  # a place in the palette, or a colour such as "#ffb703"


Row = list[Span]


def printable(text: str) -> str:
    """Users' text without the characters that would steer a terminal or break a picture."""
    return _UNPRINTABLE.sub("\ufffd", text)


def escaped(text: str) -> str:
    """Write unprintable characters as TOML's escapes. They must stand only inside strings."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def one_line(text: str) -> str:
    """Users' text, fit to stand in a comment or a caption."""
    return printable(" ".join(text.split()))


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


def _width(row: Row) -> int:
    return sum(len(span.text) for span in row)
