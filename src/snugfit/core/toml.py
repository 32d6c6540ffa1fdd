"""TOML files whose errors can name a line, which `tomllib` alone cannot do."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from snugfit.core.errors import InputError, located, unknown
from snugfit.core.source import Source
from snugfit.core.values import expect


class Table:
    """One table of a file, with keys checked and in any letter case."""

    def __init__(self, source: Source, values: dict[str, Any], line: int = 1) -> None:
        self.source = source
        self.values = values
        self.line = line

    @classmethod
    def parse(cls, source: Source) -> Table:
        text = source.text.replace("\xa0", " ")
        try:
            return cls(source, tomllib.loads(text))
        except (ValueError, RecursionError) as error:
            where = re.search(r" \(at line (\d+), column \d+\)", str(error))
            cause = str(error).replace(where[0], "") if where else str(error)
            line = int(where[1]) if where else source.raw_lines[-1].number
            raise source.error(f"bad TOML: {cause}", line) from None

    def allow(self, keys: Collection[str]) -> None:
        """Refuse any other key."""
        known: dict[str, Any] = {}
        for key, value in self.values.items():
            with located(self.source.name, self.line_of(key)):
                name = key.lower().replace("color", "colour")
                if name not in keys:
                    raise unknown("key", key, keys)
                if name in known:
                    raise InputError(f"{name!r} is given twice")
                known[name] = value
        self.values = known

    @contextmanager
    def at(self, key: str, default: Any = ...) -> Iterator[Any]:
        """The value of a key. Errors in the block are given its line."""
        if key not in self.values and default is ...:
            raise self.source.error(f"{key!r} is missing", self.line)
        try:
            yield self.values.get(key, default)
        except InputError as error:
            if error.source is None:
                # A line that is already known counts from the start of a multi-line string.
                error.line = self.line_of(key) + (error.line or 0)
                error.source = self.source.name
            raise

    def table(self, key: str) -> Table:
        with self.at(key) as value:
            return Table(self.source, expect(value, dict, repr(key)), self.line_of(key))

    def line_of(self, key: str) -> int:
        name = re.escape(key).replace("colour", "colou?r")
        pattern = re.compile(rf"""(^|[\[.{{,])\s*["']?{name}["']?\s*[=\].]""", re.IGNORECASE)
        lines = self.source.raw_lines
        later = (n for n, text in lines if n >= self.line and pattern.search(text))
        return next(later, self.line)


def has_key(source: Source, *keys: str) -> bool:
    """Whether a line starts with one of these keys, as a value or as a table."""
    pattern = rf"^[ \t]*(\[+[ \t]*)?({'|'.join(keys)})[ \t]*[=.\]]"
    return bool(re.search(pattern, source.text, re.IGNORECASE | re.MULTILINE))


def string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else string(name)
