"""puzz.link's pzprv3 files: a header, the lines of a genre's own, and a player's marks."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, pairwise, takewhile

from snugfit.core.errors import located, quoted
from snugfit.core.search import log
from snugfit.geometry.cells import Square
from snugfit.pencil import SHADED, UNSHADED
from snugfit.pencil.formats.links import board_size, warn_of_variant
from snugfit.text.source import Line, Source

_FILE_START = re.compile(r"(v:.*/)?pzprv3", re.IGNORECASE)
_MARKS = {"#": SHADED, "+": UNSHADED}
_LONE_HASH = "#"  # an empty comment, except among the marks of a board that is one cell wide
_LIKE_MARKS = re.compile(r"[\W_xX]+|[#+.]\s.*")
_END_OF_DATA = re.compile(r"https?:|info:\{|history:\{|__HISTORY__")


def is_pzprv3(source: Source) -> bool:
    return any(_FILE_START.match(line.bare) for line in source.head[:3])


class SavedBoard:
    """One board of a file. Its header is read at once, and the rest line by line."""

    def __init__(self, source: Source, lines: list[Line], kind: str, label: str) -> None:
        self._source, self.line = source, 1
        self._rest = takewhile(lambda line: not _END_OF_DATA.match(line.text), lines)
        (version,) = self.take(1)
        self.version = version.lower()
        if self.version not in ("pzprv3", "pzprv3.1"):
            raise source.error(f"unknown version {quoted(version)}", self.line)
        (found,) = self.take(1)
        if found.lower() != kind:
            cause = f"this file holds a puzzle of type {quoted(found)}, not {label}"
            raise source.error(cause, self.line)
        (rows,), (columns,) = self.take(1), self.take(1)
        with located(line=self.line):
            self.width, self.height = board_size(columns, rows)

    def take(self, count: int) -> list[str]:
        """The next line, which must have this many items."""
        line = next((line for line in self._rest if line.text != _LONE_HASH), None)
        if line is None:
            raise self._source.error("the file is cut short", self.line)
        self.line = line.number
        if len(words := line.words) != count:
            raise self._source.error(f"expected {count} items here, not {len(words)}", self.line)
        return words

    def marks(self, after_numbers: bool) -> dict[Square, str]:
        """Read a player's marks. Damaged ones are left out, since the board is still of use.

        `after_numbers` says that a row of numbers here would be one too many of the board's.
        """
        meant = (line for line in self._rest if self.width == 1 or line.text != _LONE_HASH)
        lines = list(islice(meant, self.height + 1))  # one more shows whether there are too many
        first = lines[0].words if lines and after_numbers else []
        if len(first) == self.width and first[0].isdecimal():
            cause = f"the header gives {self.height} rows, but there are more"
            raise self._source.error(cause, lines[0].number)
        lines = [line for line in lines if _LIKE_MARKS.fullmatch(line.text)]
        rows = [line.text.split() for line in lines]
        fit = (len(row) == self.width and set(row) <= {*_MARKS, "."} for row in rows)
        if rows and not (len(rows) == self.height and all(fit)):
            words = "%s, line %d: the marks do not fit the board, and are left out"
            log.warning(words, self._source.name, lines[0].number)
            return {}
        cells = (((x, y), word) for y, row in enumerate(rows) for x, word in enumerate(row))
        return {cell: _MARKS[word] for cell, word in cells if word in _MARKS}


def saved_boards(source: Source, kind: str, label: str) -> Iterator[SavedBoard]:
    """All the boards in a file, each of which runs from its header to the next."""
    boards: list[list[Line]] = []
    for line in _lines(source):
        if line.text.startswith("v:"):
            warn_of_variant()
        elif line.bare.lower().startswith("pzprv3"):
            boards.append([line])
        elif boards:
            boards[-1].append(line)
    return (SavedBoard(source, lines, kind, label) for lines in boards)


def kind_in(source: Source) -> str:
    """The genre that a file's first header names."""
    lines = [line.bare.lower() for line in islice(_lines(source), 6)]
    return next((kind for head, kind in pairwise(lines) if head.startswith("pzprv3")), "")


def marks_rows(width: int, height: int, marks: Mapping[Square, str]) -> list[list[str]]:
    signs = {cell: "#" if mark == SHADED else "+" for cell, mark in marks.items()}
    return [[signs.get((x, y), ".") for x in range(width)] for y in range(height)]


def file_text(head: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    lines = [*head, *("".join(f"{item} " for item in row) for row in rows)]
    return "".join(f"{line}\n" for line in lines)


def _lines(source: Source) -> Iterator[Line]:
    """Split a file at line ends and slashes. Except among marks, `#` starts a comment."""
    for number, text in source.each_raw_line():
        for part in map(str.strip, text.split("/")):
            is_marks = re.fullmatch(r"[#+.](\s+[#+.])*", part)
            line = Line(number, part if is_marks else part.partition("#")[0].strip())
            if line.words:
                yield line
            if not is_marks and "#" in part:
                break
