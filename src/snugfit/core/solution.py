"""The protocol that every kind's solutions follow."""

from __future__ import annotations

import json
from abc import abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from snugfit.core.document import Document, Marked, Writer
from snugfit.core.solids import Solid
from snugfit.core.source import Source
from snugfit.core.styled import Row, plain

if TYPE_CHECKING:
    from snugfit.core.puzzle import Puzzle


class Solution(Document):
    """An answer to a puzzle. Those that a search returns have passed the checker."""

    puzzle: Puzzle[Any]

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """The solution as plain values, in the form that `--json` prints."""

    @property
    def _title(self) -> str:
        return self.puzzle.title

    def _solid(self) -> Solid | None:
        """The solution in three dimensions, if it has them."""
        return None

    def __str__(self) -> str:
        return plain(self._rows())

    @abstractmethod
    def _rows(self, marked: Marked = ()) -> list[Row]:
        """The text for people, with a star on the `marked` cells."""

    def _rows_showing(self, cells: Marked) -> list[Row]:
        """A half-finished grid in which only these cells are decided."""
        return self._rows(cells)

    @abstractmethod
    def _contents(self) -> dict[tuple[int, ...], object]:
        """What each cell holds, so that two solutions can be compared."""

    def _writers(self) -> dict[str, Writer]:
        return {
            "txt": lambda: f"{self}\n",
            "json": lambda: json.dumps(self.to_json()) + "\n",
            "jsonl": lambda: json.dumps({"solution": self.to_json()}) + "\n",
        }


def is_json(source: Source) -> bool:
    return source.text.lstrip().startswith("{")


def json_solutions(source: Source) -> Iterator[tuple[int, Any]]:
    """Each solution, with its line, in anything that `--json` prints or `save` writes."""
    text, decoder = source.text.rstrip(), json.JSONDecoder()
    at, line = 0, 1
    while at < len(text):
        if text[at].isspace():
            at, line = at + 1, line + (text[at] == "\n")
            continue
        try:
            value, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise source.error(f"bad JSON: {error.msg}", error.lineno) from None
        except (RecursionError, ValueError):
            raise source.error("bad JSON: too deep a list or too long a number", line) from None
        if not isinstance(value, dict):
            raise source.error("expected a JSON object", line)
        if "solution" in value:
            yield line, value["solution"]
        elif isinstance(value.get("solutions"), list):
            yield from ((line, solution) for solution in value["solutions"])
        elif "status" not in value:
            yield line, value
        at, line = end, line + text.count("\n", at, end)
