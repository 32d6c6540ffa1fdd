"""TOML files whose errors can name a line, which `tomllib` alone cannot do."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from snugfit.core.errors import InputError, quoted, unknown
from snugfit.text.source import Source
from snugfit.text.values import expect, require_at_most

_MOST_LISTS = 750_000  # enough to list the cells of the largest packing three times
_TRIPLE_QUOTE = re.compile("\"{3}|'{3}")
_ADVICE = (
    ("[\u201c\u201d\u2018\u2019]", "use straight quotes"),
    (r"=\s*(?!true|false)(?i:true|false|yes|no)\b", "write true or false"),
    (r"^\w+\s*=\s*[0-9][0-9, ]*[, ][0-9]+$", "write a list like [1, 2, 3]"),
    (r"^\w+\s*=\s*[^\s\"'\[{]", "put text in quotes"),
    (r"^[A-Za-z][^=]*$", "write key = value, or start a remark with #"),
)


class Table:
    """One table of a file, with keys checked and in any letter case."""

    def __init__(
        self, source: Source, values: dict[str, Any], within: tuple[Table, str] | None = None
    ) -> None:
        self.source = source
        self.values = values
        self._within = within

    @classmethod
    def parse(cls, source: Source) -> Table:
        text = source.text.replace("\xa0", " ")
        require_at_most(text.count("["), _MOST_LISTS, "lists")
        try:
            return cls(source, tomllib.loads(text))
        except (ValueError, RecursionError) as error:
            raise _syntax_error(source, str(error)) from None

    @cached_property
    def line(self) -> int:
        """Where the table starts. Finding it is a search, so only errors ask."""
        if self._within is None:
            return 1
        parent, name = self._within
        return parent.line_of(name)

    def allow(self, keys: Collection[str]) -> None:
        """Refuse any other key."""
        known: dict[str, Any] = {}
        for key, value in self.values.items():
            with self.at(key):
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
                error.line = self._line_in_value(key, error.line)
                error.source = self.source.name
            raise

    def get(self, key: str, default: Any, check: Callable[..., Any], *arguments: Any) -> Any:
        """What `check(value, *arguments)` makes of a key's value, or the default if it has none."""
        with self.at(key, default) as value:
            return check(value, *arguments) if key in self.values else default

    def table(self, key: str) -> Table:
        return Table(self.source, self.get(key, ..., expect, dict, repr(key)), (self, key))

    def line_of(self, key: str) -> int:
        name = re.escape(key).replace("colour", "colou?r")
        pattern = rf"""(^|[\[.{{,])\s*["']?{name}["']?\s*[=\].]"""
        later = [line for line in self.source.lines if line.number >= self.line]
        # The exact spelling first, since pieces `a` and `A` may both exist.
        spellings = re.compile(pattern), re.compile(pattern, re.IGNORECASE)
        found = (n for spelling in spellings for n, text in later if spelling.search(text))
        return next(found, self.line)

    def _line_in_value(self, key: str, row: int | None) -> int:
        """The file's line for a row, from 1, of a key's string."""
        first = self.line_of(key)
        _, *after_quotes = _TRIPLE_QUOTE.split(dict(self.source.raw_lines).get(first, ""))
        if not row or len(after_quotes) != 1:
            return first
        # TOML drops a line break that directly follows the opening quotes.
        starts_below = self.source.text.split("\n")[first - 1].endswith(('"""', "'''"))
        return first + row if starts_below else first + row - 1


def _syntax_error(source: Source, message: str) -> InputError:
    where = re.search(r" \(at line (\d+), column \d+\)", message)
    number = int(where[1]) if where else source.raw_lines[-1].number
    text = dict(source.raw_lines).get(number, "")
    cause = message.replace(where[0], "") if where else message
    advice = next((f"; {tip}" for sign, tip in _ADVICE if re.search(sign, text[:200])), "")
    if not cause.startswith(("Invalid value", "Expected")):
        advice = ""
    return source.error(f"bad TOML in {quoted(text)}: {cause}{advice}", number)


def has_key(source: Source, *keys: str) -> bool:
    """Whether a line near the top starts with one of these keys, as a value or as a table."""
    pattern = re.compile(rf"(\[+\s*)?({'|'.join(keys)})\s*[=.\]]", re.IGNORECASE)
    return any(pattern.match(line.text) for line in source.head)
