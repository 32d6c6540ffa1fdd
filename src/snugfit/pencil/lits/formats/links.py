"""Reading puzz.link's addresses and its pzprv3 files. An address is decoded, never fetched."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import compress, islice, takewhile
from urllib.parse import unquote

from snugfit.core.errors import InputError, located, quoted
from snugfit.core.search import log
from snugfit.geometry.cells import Square
from snugfit.pencil.lits.formats.borders import Edge, borders_between, edges, regions_within
from snugfit.pencil.lits.model import MOST_CELLS, SHADED, UNSHADED, Lits
from snugfit.text.source import Line, Source, whole_number
from snugfit.text.values import require_at_most

_LINK = re.compile(
    r"(https?://\S*\?\S*|[\w.-]+\.[a-z]+/\S*\?\S+|lits(_edit|_play)?/\S*\d/\d\S*)", re.I
)
_OLD_HOST = re.compile(r"indi\.s58\.xrea\.com/lits/s[ac]/")
_FILE_START = re.compile(r"(v:.*/)?pzprv3", re.IGNORECASE)
_MARKS = {"#": SHADED, "+": UNSHADED}
_LONE_HASH = "#"  # an empty comment, except among the marks of a board that is one cell wide
_LIKE_MARKS = re.compile(r"[\W_xX]+|[#+.]\s.*")
_END_OF_DATA = re.compile(r"https?:|info:\{|history:\{|__HISTORY__")


def is_link(text: str) -> bool:
    return bool(_LINK.fullmatch(text.strip().strip("<>"))) and "penpa" not in text.lower()


def is_pzprv3(source: Source) -> bool:
    return any(_FILE_START.match(line.bare) for line in source.head[:3])


def read_link(link: str) -> Lits:
    address = link.strip().strip("<>")
    page, query = address.split("?")[:2] if "?" in address else ("", address)
    if not query:
        raise InputError("the link is cut short: it needs a type, columns, rows and a body")
    query = unquote(query)
    if whole_file := re.fullmatch(r"(?:[^/&]*&)*(pzprv3.*)", query, re.DOTALL):
        return read_pzprv3_boards(Source.of(whole_file[1], link))[0]
    if query.startswith("problem="):
        return _read_kanpen(query.removeprefix("problem=").split("/"))
    fields = re.sub(r"^([^/&]*&)+|^pzpr=|&.*", "", query).split("/")
    is_old = bool(_OLD_HOST.search(page))
    if not is_old and "lits.html" not in page:
        genre = fields.pop(0)
        if genre.lower() not in ("lits", "lits_edit", "lits_play"):
            raise InputError(f"this link is to a puzzle of type {quoted(genre)}, not to LITS")
    flags = ""
    while fields and not fields[0].isdecimal():
        if (field := fields.pop(0)).startswith("v:"):
            _warn_of_variant()
        else:
            flags += field
    if len(fields) < 3:
        raise InputError("the link is cut short: it needs columns, rows and a body")
    if any(fields[3:]):
        raise InputError(f"the link has {quoted('/'.join(fields[3:]))} after its body")
    width, height = _size(fields[0], fields[1])
    # The old site's bodies hold labels unless flagged; everywhere else they hold borders.
    holds_labels = ("c" not in flags) if is_old else ("d" in flags)
    if holds_labels:
        _require_length(fields[2], width * height)
        rows = [fields[2][y * width : (y + 1) * width] for y in range(height)]
        return _board(width, height, borders_between(rows))
    return _board(width, height, _decode_borders(width, height, fields[2]))


def read_pzprv3_boards(source: Source) -> list[Lits]:
    """Each board runs from its header to the next."""
    boards: list[list[Line]] = []
    for line in _pzprv3_lines(source):
        if line.text.startswith("v:"):
            _warn_of_variant()
        elif line.bare.lower().startswith("pzprv3"):
            boards.append([line])
        elif boards:
            boards[-1].append(line)
    return [_read_pzprv3(source, lines) for lines in boards]


def _pzprv3_lines(source: Source) -> Iterator[Line]:
    """A slash ends a line too. Among marks `#` is a shaded cell, and elsewhere a comment."""
    for number, text in source.each_raw_line():
        for part in map(str.strip, text.split("/")):
            is_marks = re.fullmatch(r"[#+.](\s+[#+.])*", part)
            line = Line(number, part if is_marks else part.partition("#")[0].strip())
            if line.words:
                yield line
            if not is_marks and "#" in part:
                break


def _read_pzprv3(source: Source, lines: list[Line]) -> Lits:
    rest = takewhile(lambda line: not _END_OF_DATA.match(line.text), lines)
    last = 1

    def take(count: int) -> tuple[int, list[str]]:
        nonlocal last
        line = next((line for line in rest if line.text != _LONE_HASH), None)
        if line is None:
            raise source.error("the file is cut short", last)
        last = line.number
        if len(words := line.words) != count:
            raise source.error(f"expected {count} items here, not {len(words)}", last)
        return last, words

    number, (version,) = take(1)
    if version.lower() not in ("pzprv3", "pzprv3.1"):
        raise source.error(f"unknown version {quoted(version)}", number)
    number, (genre,) = take(1)
    if genre.lower() != "lits":
        raise source.error(f"this file holds a puzzle of type {quoted(genre)}, not LITS", number)
    (_, (rows,)), (number, (columns,)) = take(1), take(1)
    with located(line=number):
        width, height = _size(columns, rows)
    if version.lower() == "pzprv3":
        take(1)  # the number of regions
        labels = []
        for _ in range(height):
            number, words = take(width)
            if set(words) <= set(".+"):
                raise source.error(f"expected {height} rows of labels before the marks", number)
            labels.append(words)
        below = _lines_of_marks(rest, width, height)
        if below and len(below[0].words) == width and below[0].words[0].isdecimal():
            cause = f"the header gives {height} rows, but there are more"
            raise source.error(cause, below[0].number)
        return _board(width, height, borders_between(labels), _marks(source, below, width, height))
    bits: list[bool] = []
    rows_of_upright_borders = height if width > 1 else 0
    for count in [width - 1] * rows_of_upright_borders + [width] * (height - 1):
        number, words = take(count)
        with located(line=number):
            bits += [bool(whole_number(word, "a border", 0, 1)) for word in words]
    beside, above = edges(width, height)
    marks = _marks(source, _lines_of_marks(rest, width, height), width, height)
    return _board(width, height, set(compress(beside + above, bits)), marks)


def _lines_of_marks(rest: Iterator[Line], width: int, height: int) -> list[Line]:
    """One more than the board has rows, to show if there are too many."""
    meant = (line for line in rest if width == 1 or line.text != _LONE_HASH)
    return list(islice(meant, height + 1))


def _marks(source: Source, lines: list[Line], width: int, height: int) -> dict[Square, str]:
    """A board is still of use if its marks are missing or damaged."""
    lines = [line for line in lines if _LIKE_MARKS.fullmatch(line.text)]
    rows = [line.text.split() for line in lines]
    marks = {
        (x, y): _MARKS[word]
        for y, row in enumerate(rows)
        for x, word in enumerate(row)
        if word in _MARKS
    }
    is_whole = len(rows) == height and all(
        len(row) == width and set(row) <= {*_MARKS, "."} for row in rows
    )
    if rows and not is_whole:
        log.warning(
            "%s, line %d: the marks do not fit the board, and are left out",
            source.name,
            lines[0].number,
        )
    return marks if is_whole else {}


def _read_kanpen(fields: list[str]) -> Lits:
    if len(fields) < 4:
        raise InputError("the link is cut short")
    width, height = _size(fields[1], fields[0])
    rows = [field.replace("_", " ").split() for field in fields[3:] if field]
    if len(rows) != height or any(len(row) != width for row in rows):
        raise InputError(f"the link does not hold {height} rows of {width} labels")
    return _board(width, height, borders_between(rows))


def _decode_borders(width: int, height: int, body: str) -> set[Edge]:
    if strange := re.search("[^0-9a-vA-V]", body):
        raise InputError(f"{quoted(strange[0])} cannot stand in a link's body")
    beside, above = edges(width, height)
    split = (len(beside) + 4) // 5
    _require_length(body, split + (len(above) + 4) // 5)
    borders: set[Edge] = set()
    for pairs, digits in ((beside, body[:split]), (above, body[split:])):
        bits = "".join(f"{int(digit, 32):05b}" for digit in digits)
        borders.update(compress(pairs, map(int, bits)))
    return borders


def _require_length(body: str, length: int) -> None:
    if len(body) != length:
        problem = "cut short" if len(body) < length else "too long"
        raise InputError(
            f"the link is {problem}: its body has {len(body)} characters, not {length}"
        )


def _size(columns: str, rows: str) -> tuple[int, int]:
    width, height = whole_number(columns, "the width", 1), whole_number(rows, "the height", 1)
    require_at_most(width * height, MOST_CELLS, "cells")
    return width, height


def _board(
    width: int, height: int, borders: set[Edge], marks: dict[Square, str] | None = None
) -> Lits:
    labels = regions_within(width, height, borders)
    return Lits(labels, borders - borders_between(labels), marks=marks)


def _warn_of_variant() -> None:
    log.warning("this puzzle is marked as having its own rules; the usual ones are applied")
