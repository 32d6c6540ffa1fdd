"""What every kind's solutions offer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snugfit.core.document import Document
from snugfit.core.errors import located
from snugfit.core.files import format_of, write_file

if TYPE_CHECKING:
    from snugfit.core.puzzle import Puzzle


class Solution(Document, ABC):
    """An answer to a puzzle. Those that a search returns have passed the checker."""

    puzzle: Puzzle[Any]

    def save(self, path: str | Path, format: str | None = None, **settings: Any) -> None:
        """Write a file, whole or not at all. The extension picks the format.

        The BurrTools file that the puzzle came from gains this solution, and loses nothing.
        """
        is_usual = format in (None, format_of(Path(path))) and not settings
        with located(str(path)):
            content = self._table.written_back(Path(path), [self]) if is_usual else None
        if content:
            write_file(Path(path), content)
        else:
            super().save(path, format, **settings)

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """The solution as plain values, in the form that `--json` prints."""

    @abstractmethod
    def _contents(self) -> dict[tuple[int, ...], object]:
        """What each cell holds, so that two solutions can be compared."""
