"""puzz.link's addresses and pzprv3 files, for any genre whose board is divided into regions.

An address is decoded, never fetched. A `genre` is given as messages name it, such as "LITS".
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, islice, takewhile
from typing import NamedTuple
from urllib.parse import unquote

from snugfit.core.errors import InputError, located, quoted
from snugfit.core.search import log
from snugfit.geometry.cells import Square, components, neighbours, squares
from snugfit.pencil import MOST_CELLS, SHADED, UNSHADED
from snugfit.text.source import Line, Source, whole_number
from snugfit.text.values import require_at_most

Edge = tuple[Square, Square]
_ADDRESS = r"https?://\S*\?\S*|[\w.-]+\.[a-z]+/\S*\?\S+"
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_FILE_START = re.compile(r"(v:.*/)?pzprv3", re.IGNORECASE)
_MARKS = {"#": SHADED, "+": UNSHADED}
_LONE_HASH = "#"  # an empty comment, except among the marks of a board that is one cell wide
_LIKE_MARKS = re.compile(r"[\W_xX]+|[#+.]\s.*")
_END_OF_DATA = re.compile(r"https?:|info:\{|history:\{|__HISTORY__")


class BorderMap(NamedTuple):
    """A board as these formats give it: the borders between its cells, and a player's marks."""

    width: int
    height: int
    borders: set[Edge]
    marks: Mapping[Square, str] = {}

    def labels(self) -> list[list[int]]:
        """Number, from 1, the groups of cells that are joined without crossing a border."""

        def reachable(cell: Square) -> list[Square]:
            return [n for n in neighbours(cell) if (min(cell, n), max(cell, n)) not in self.borders]

        labels = [[0] * self.width for _ in range(self.height)]
        for label, cells in enumerate(components(squares(self.width, self.height), reachable), 1):
            for x, y in cells:
                labels[y][x] = label
        return labels


def _edges(width: int, height: int) -> tuple[list[Edge], list[Edge]]:
    """The pairs of cells side by side, and those one above the other, each in reading order."""
    beside = [((x, y), (x + 1, y)) for x, y in squares(width - 1, height)]
    above = [((x, y), (x, y + 1)) for x, y in squares(width, height - 1)]
    return beside, above


def borders_between(labels: Sequence[Sequence[object]]) -> set[Edge]:
    beside, above = _edges(len(labels[0]), len(labels))
    return {(a, b) for a, b in beside + above if labels[a[1]][a[0]] != labels[b[1]][b[0]]}


def is_link(text: str, genre: str) -> bool:
    link = rf"{_ADDRESS}|{genre}(_edit|_play)?/\S*\d/\d\S*"
    return bool(re.fullmatch(link, text.strip().strip("<>"), re.I)) and "penpa" not in text.lower()


def link_lines(source: Source, genre: str) -> list[Line]:
    """The links of a file that holds little else: a link above a grid is only its title."""
    are_links = [is_link(line.bare, genre) for line in source.head]
    others = are_links.count(False)
    if not are_links or others > (2 if are_links[-1] else min(1, len(are_links) - 1)):
        return []
    return [line for line in source.lines_up_to(MOST_CELLS) if is_link(line.bare, genre)]


def is_pzprv3(source: Source) -> bool:
    return any(_FILE_START.match(line.bare) for line in source.head[:3])


def read_link(link: str, genre: str) -> BorderMap:
    address, name = link.strip().strip("<>"), genre.lower()
    page, query = address.split("?")[:2] if "?" in address else ("", address)
    if not query:
        raise InputError("the link is cut short: it needs a type, columns, rows and a body")
    query = unquote(query)
    if whole_file := re.fullmatch(r"(?:[^/&]*&)*(pzprv3.*)", query, re.DOTALL):
        return read_pzprv3_boards(Source.of(whole_file[1], link), genre)[0]
    if query.startswith("problem="):
        return _read_kanpen(query.removeprefix("problem=").split("/"))
    fields = re.sub(r"^([^/&]*&)+|^pzpr=|&.*", "", query).split("/")
    is_old = bool(re.search(rf"indi\.s58\.xrea\.com/{name}/s[ac]/", page))
    if not is_old and f"{name}.html" not in page:
        found = fields.pop(0)
        if found.lower() not in (name, f"{name}_edit", f"{name}_play"):
            raise InputError(f"this link is to a puzzle of type {quoted(found)}, not to {genre}")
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
        return BorderMap(width, height, borders_between(rows))
    return BorderMap(width, height, _decode_borders(width, height, fields[2]))


def read_pzprv3_boards(source: Source, genre: str) -> list[BorderMap]:
    """Read all the boards in a file, each of which runs from its header to the next."""
    boards: list[list[Line]] = []
    for line in _pzprv3_lines(source):
        if line.text.startswith("v:"):
            _warn_of_variant()
        elif line.bare.lower().startswith("pzprv3"):
            boards.append([line])
        elif boards:
            boards[-1].append(line)
    return [_read_pzprv3(source, lines, genre) for lines in boards]


def link_to(board: BorderMap, genre: str) -> str:
    body = ""
    for pairs in _edges(board.width, board.height):
        bits = "".join(str(int(pair in board.borders)) for pair in pairs)
        fives = (bits[at : at + 5].ljust(5, "0") for at in range(0, len(bits), 5))
        body += "".join(_DIGITS[int(five, 2)] for five in fives)
    return f"https://puzz.link/p?{genre.lower()}/{board.width}/{board.height}/{body}"


def pzprv3_of(board: BorderMap, genre: str) -> str:
    """Use version 3.1 only for borders inside a region, as older programs silently misread it."""
    (width, height, borders, marks), labels = board, board.labels()
    if borders != borders_between(labels):
        head = ["pzprv3.1", genre.lower(), height, width]
        rows = [
            [int(pair in borders) for pair in pairs[at : at + length]]
            for pairs, length in zip(_edges(width, height), (width - 1, width), strict=True)
            for at in range(0, len(pairs), length or 1)
        ]
    else:
        head = ["pzprv3", genre.lower(), height, width, max(map(max, labels))]
        rows = [[label - 1 for label in row] for row in labels]
    signs = {cell: "#" if mark == SHADED else "+" for cell, mark in marks.items()}
    lines = [
        *head,
        *("".join(f"{item} " for item in row) for row in rows),
        *("".join(f"{signs.get((x, y), '.')} " for x in range(width)) for y in range(height)),
    ]
    return "".join(f"{line}\n" for line in lines)


def _pzprv3_lines(source: Source) -> Iterator[Line]:
    """Split a file at line ends and slashes. Except among marks, `#` starts a comment."""
    for number, text in source.each_raw_line():
        for part in map(str.strip, text.split("/")):
            is_marks = re.fullmatch(r"[#+.](\s+[#+.])*", part)
            line = Line(number, part if is_marks else part.partition("#")[0].strip())
            if line.words:
                yield line
            if not is_marks and "#" in part:
                break


def _read_pzprv3(source: Source, lines: list[Line], genre: str) -> BorderMap:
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
    number, (found,) = take(1)
    if found.lower() != genre.lower():
        raise source.error(f"this file holds a puzzle of type {quoted(found)}, not {genre}", number)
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
        marks = _marks(source, below, width, height)
        return BorderMap(width, height, borders_between(labels), marks)
    bits: list[bool] = []
    rows_of_upright_borders = height if width > 1 else 0
    for count in [width - 1] * rows_of_upright_borders + [width] * (height - 1):
        number, words = take(count)
        with located(line=number):
            bits += [bool(whole_number(word, "a border", 0, 1)) for word in words]
    beside, above = _edges(width, height)
    marks = _marks(source, _lines_of_marks(rest, width, height), width, height)
    return BorderMap(width, height, set(compress(beside + above, bits)), marks)


def _lines_of_marks(rest: Iterator[Line], width: int, height: int) -> list[Line]:
    """Take one line more than the board has rows, which shows whether there are too many."""
    meant = (line for line in rest if width == 1 or line.text != _LONE_HASH)
    return list(islice(meant, height + 1))


def _marks(source: Source, lines: list[Line], width: int, height: int) -> dict[Square, str]:
    """Read a player's marks. Damaged ones are left out, since the board is still of use."""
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
        words = "%s, line %d: the marks do not fit the board, and are left out"
        log.warning(words, source.name, lines[0].number)
    return marks if is_whole else {}


def _read_kanpen(fields: list[str]) -> BorderMap:
    if len(fields) < 4:
        raise InputError("the link is cut short")
    width, height = _size(fields[1], fields[0])
    rows = [field.replace("_", " ").split() for field in fields[3:] if field]
    if len(rows) != height or any(len(row) != width for row in rows):
        raise InputError(f"the link does not hold {height} rows of {width} labels")
    return BorderMap(width, height, borders_between(rows))


def _decode_borders(width: int, height: int, body: str) -> set[Edge]:
    if strange := re.search("[^0-9a-vA-V]", body):
        raise InputError(f"{quoted(strange[0])} cannot stand in a link's body")
    beside, above = _edges(width, height)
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


def _warn_of_variant() -> None:
    log.warning("this puzzle is marked as having its own rules; the usual ones are applied")
