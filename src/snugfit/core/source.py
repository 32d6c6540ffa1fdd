"""Input as people save it, turned into clean text that remembers where it came from."""

from __future__ import annotations

import codecs
import re
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, NamedTuple

from snugfit.core import limits
from snugfit.core.errors import InputError, located, quoted

_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_GZIP = b"\x1f\x8b"
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))
_SEPARATORS = re.compile(r"[\s,;]+")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def words(self) -> list[str]:
        return split_words(self.text)


@dataclass(frozen=True)
class Source:
    """Text with Unix line ends, and the name by which errors refer to it."""

    name: str
    text: str

    @classmethod
    def of(cls, content: str | bytes, name: str = "<text>") -> Source:
        with located(name):
            limits.require_at_most(len(content), limits.FILE_BYTES, "bytes")
            text = content if isinstance(content, str) else _decode(_unzip(content))
            if _BINARY.search(text):
                raise InputError("this is binary data, not text")
            text = text.translate(_INVISIBLE).replace("\r\n", "\n").replace("\r", "\n")
            if not text.strip():
                raise InputError("the input is empty")
        return cls(name, text)

    @classmethod
    def from_stream(cls, stream: BinaryIO, name: str) -> Source:
        return cls.of(stream.read(limits.FILE_BYTES + 1), name)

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
        bare = (Line(number, text.partition("#")[0].strip()) for number, text in self.raw_lines)
        return [line for line in bare if line.text.strip(' \t,;"')]

    @cached_property
    def raw_lines(self) -> list[Line]:
        """The lines that are not blank, for formats in which `#` is not a comment."""
        numbered = enumerate(self.text.split("\n"), 1)
        return [Line(number, text) for number, line in numbered if (text := line.strip())]

    @property
    def opening_remark(self) -> str:
        """The first line, if that is a comment: plain text formats keep their title there."""
        first = self.raw_lines[0].text
        return first.lstrip("# ").rstrip(" \t,;") if first.startswith("#") else ""

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(cause, self.name, line)


def split_words(text: str) -> list[str]:
    """Split at spaces, tabs, commas or semicolons, and drop a spreadsheet's quotes."""
    return _SEPARATORS.sub(" ", text.replace('"', " ")).split()


def whole_number(word: str, what: str, least: int = 0, most: int = 10**18) -> int:
    digits = re.fullmatch(r"([-+]?[0-9]{1,19})(\.0+)?", word)
    if not digits:
        raise InputError(f"{what} must be a whole number, not {quoted(word)}")
    number = int(digits[1])
    if not least <= number <= most:
        raise InputError(f"{what} {number} is out of range: it must be from {least} to {most:,}")
    return number


def _unzip(data: bytes) -> bytes:
    if not data.startswith(_GZIP):
        return data
    inflater = zlib.decompressobj(wbits=31)
    try:
        plain = inflater.decompress(data, limits.FILE_BYTES + 1)
    except zlib.error:
        raise InputError("the gzip data is damaged") from None
    if len(plain) > limits.FILE_BYTES:
        raise InputError(f"it unpacks to more than the limit of {limits.FILE_BYTES:,} bytes")
    if not inflater.eof:
        raise InputError("the gzip data is cut short")
    return plain


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKED_ENCODINGS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and len(data) >= 4:
        # UTF-16 without a mark shows itself by the zero beside each ASCII character.
        if data[0] and not data[1] and not data[3]:
            encoding = "utf-16-le"
        elif data[1] and not data[0] and not data[2]:
            encoding = "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
