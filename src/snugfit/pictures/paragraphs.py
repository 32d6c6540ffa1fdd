"""Text wrapped into left-aligned lines, each a picture of its own so that a page can break it."""

import re
from collections.abc import Iterator

from snugfit.pictures.colours import INK
from snugfit.pictures.font import text_width
from snugfit.pictures.picture import Picture, Writing, beside, stacked
from snugfit.text.styled import one_line, printable

_LEADING = 1.4
_WORD = re.compile(r"\[[^]]{1,40}\]\S*|\S+")  # a short list in brackets is kept on one line
_NUMBERED = re.compile(r"\(\d+\) ")


def lines(
    text: str, width: float, size: float, *, bold: bool = False, colour: str = INK
) -> list[Picture]:
    """Wrap a text into lines. It keeps its own line breaks, and the indents after them."""
    pictures = []
    for given in text.splitlines():
        spaces = len(given) - len(given.lstrip())
        indent = min(0.5 * size * spaces, width / 3)
        number = _NUMBERED.match(given)
        hang = size * text_width(number[0], bold) if number else 0
        for row, words in enumerate(_wrapped(given, (width - indent - hang) / size, bold)):
            writing = Writing(words, (indent + (hang if row else 0), size), size, colour, bold)
            pictures.append(Picture(width, _LEADING * size, [writing]))
    return pictures


def paragraph(
    text: str, width: float, size: float, *, bold: bool = False, colour: str = INK
) -> Picture:
    return stacked(lines(text, width, size, bold=bold, colour=colour))


def bulleted(text: str, width: float, size: float) -> list[Picture]:
    """The lines of one item of a list."""
    indent = 1.4 * size
    first, *rest = lines(text, width - indent, size)
    (bullet,) = lines("\u2022", indent, size)
    opening = beside([bullet, first]).lowered(0.4 * size)
    return [opening, *(beside([Picture(indent, 0), line]) for line in rest)]


def centred(
    text: str, width: float, size: float, *, bold: bool = False, colour: str = INK
) -> Picture:
    """Centre one line. If need be it is set a little smaller, and then cut short."""
    fitting = 0.999 * width / max(text_width(one_line(text), bold), 1)
    small = max(min(size, fitting), 0.75 * size)
    shown = abridged(text, width, small, bold=bold)
    left = (width - small * text_width(shown, bold)) / 2
    return Picture(width, _LEADING * size, [Writing(shown, (left, size), small, colour, bold)])


def abridged(text: str, width: float, size: float, *, bold: bool = False) -> str:
    """Cut a text short, with an ellipsis, if it does not fit on one line."""
    whole = one_line(text)
    if size * text_width(whole, bold) <= width:
        return whole
    return next(_broken(whole, width / size - 1, bold)).rstrip() + "\u2026"


def _wrapped(text: str, room: float, bold: bool) -> Iterator[str]:
    line = ""
    for word in _WORD.findall(text):
        for part in _broken(printable(word), room, bold):
            if line and text_width(f"{line} {part}", bold) > room:
                yield line
                line = ""
            line = f"{line} {part}" if line else part
    yield line


def _broken(word: str, room: float, bold: bool) -> Iterator[str]:
    """A word that is longer than a line, in parts that fit."""
    part, used = "", 0.0
    for letter in word:
        width = text_width(letter, bold)
        if part and used + width > room:
            yield part
            part, used = "", 0.0
        part += letter
        used += width
    yield part
