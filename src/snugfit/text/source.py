"""Input as people save it, turned into clean text that remembers where it came from."""

from __future__ import annotations

import codecs
import csv
import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from pathlib import Path
from typing import BinaryIO, NamedTuple

from snugfit.core.errors import InputError, located, quoted
from snugfit.text.values import LARGEST, integer, require_at_most

MOST_BYTES = 32 * 2**20

_GZIP = b"\x1f\x8b"
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))
# What comes along when text is copied: a terminal's colour codes, and Markdown's fences.
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_FENCE = re.compile(r"```\w*(?=[ \t]*(\n|$))")
_SEPARATORS = str.maketrans(',;"', "   ")
_WORD = re.compile(r'[^\s,;"]')
_LINE = re.compile(r"\S[^\n]*")
_HEAD_LINES, _HEAD_WIDTH = 100, 5_000


class Line(NamedTuple):
    number: int
    text: str

    @property
    def words(self) -> list[str]:
        return split_words(self.text)

    @property
    def cells(self) -> list[str]:
        """The line as a spreadsheet's row, with its empty cells."""
        delimiter = next((each for each in ",;" if each in self.text), "\t")
        try:
            (row,) = csv.reader([self.text], delimiter=delimiter, skipinitialspace=True)
        except csv.Error as error:
            raise InputError(f"this row cannot be read: {error}", line=self.number) from None
        return [cell.strip() for cell in row]

    @property
    def bare(self) -> str:
        """The text without the quotes and empty cells that a spreadsheet puts around it."""
        return self.text.strip(' \t,;"')


@dataclass(frozen=True)
class Source:
    """Text with Unix line ends, and the name by which errors refer to it."""

    name: str
    text: str

    @classmethod
    def of(cls, content: str | bytes, name: str = "<text>") -> Source:
        with located(name):
            require_at_most(len(content), MOST_BYTES, "bytes")
            text = content if isinstance(content, str) else _decode(_unzip(content))
            if _BINARY.search(text):
                raise InputError("this is binary data, not text")
            text = text.translate(_INVISIBLE).replace("\r\n", "\n").replace("\r", "\n")
            text = _FENCE.sub("", _COLOUR_CODE.sub("", text))
            if not text.strip():
                raise InputError("the input is empty")
        return cls(name, text)

    @classmethod
    def from_stream(cls, stream: BinaryIO, name: str) -> Source:
        return cls.of(stream.read(MOST_BYTES + 1), name)

    @classmethod
    def from_stdin(cls) -> Source:
        return cls.from_stream(sys.stdin.buffer, "standard input")

    @classmethod
    def from_file(cls, path: str | Path) -> Source:
        if Path(path).is_dir():
            raise InputError("this is a directory, not a file", str(path))
        try:
            with Path(path).open("rb") as stream:
                return cls.from_stream(stream, str(path))
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", str(path)) from None

    @cached_property
    def lines(self) -> list[Line]:
        """The lines that say something, without their `#` comments."""
        return list(self.each_line())

    @cached_property
    def raw_lines(self) -> list[Line]:
        """The lines that are not blank, for formats in which `#` is not a comment."""
        return list(self.each_raw_line())

    @cached_property
    def head(self) -> list[Line]:
        """The starts of the first `lines`: enough to recognise a format, however big the file."""
        first = islice(self.each_line(), _HEAD_LINES)
        return [Line(number, text[:_HEAD_WIDTH]) for number, text in first]

    def remark_above(self, number: int) -> str:
        """The first of the comments just above a line, where plain text formats keep a title."""
        remark = ""
        for line in takewhile(lambda line: line.number < number, self.each_raw_line()):
            remark = (remark or line.text) if line.text.startswith("#") else ""
        return remark.lstrip("# ").rstrip(" \t,;")

    def lines_up_to(self, limit: int) -> list[Line]:
        """The `lines`. If there are too many, they are refused without reading the rest."""
        lines = list(islice(self.each_line(), limit + 1))
        if len(lines) > limit:
            raise self.error(f"too many lines: the limit is {limit:,}", lines[-1].number)
        return lines

    def each_line(self) -> Iterator[Line]:
        """The `lines`, read only as far as they are wanted."""
        for number, text in self.each_raw_line():
            if _WORD.search(meant := text.partition("#")[0]):
                yield Line(number, meant.rstrip())

    def each_raw_line(self) -> Iterator[Line]:
        number, counted = 1, 0
        for line in _LINE.finditer(self.text):
            number += self.text.count("\n", counted, line.start())
            counted = line.end()
            yield Line(number, line[0].rstrip())

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(cause, self.name, line)


def split_words(text: str) -> list[str]:
    """Split at spaces, tabs, commas or semicolons, and drop a spreadsheet's quotes."""
    return text.translate(_SEPARATORS).split()


def whole_number(word: str, what: str, least: int = 0, most: int = LARGEST) -> int:
    digits = re.fullmatch(r"([-+]?[0-9]{1,19})(\.0+)?", word)
    if not digits:
        raise InputError(f"{what} must be a whole number, not {quoted(word)}")
    return integer(int(digits[1]), what, least, most)


Text = str | bytes | Path | Source


def as_source(text: Text) -> Source:
    if isinstance(text, Path):
        return Source.from_file(text)
    if isinstance(text, str | bytes):
        return Source.of(text)
    if not isinstance(text, Source):
        raise InputError(f"expected text or a Path, not {quoted(text)}")
    return text


def _unzip(data: bytes) -> bytes:
    if not data.startswith(_GZIP):
        return data
    try:
        plain = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_BYTES + 1)
    except EOFError:
        raise InputError("the gzip data is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise InputError("the gzip data is damaged") from None
    if len(plain) > MOST_BYTES:
        raise InputError(f"it unpacks to more than the limit of {MOST_BYTES:,} bytes")
    return plain


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("snugfit.windows-1252", _as_windows_1252)


def _decode(data: bytes) -> str:
    # Not a statistical detector: those expect prose, and read `? ? ? ?` as Chinese in UTF-16.
    return data.decode(json.detect_encoding(data), errors="snugfit.windows-1252")
