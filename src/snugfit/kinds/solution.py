"""What every kind's solutions offer."""

from __future__ import annotations

from abc import abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snugfit.core.errors import located
from snugfit.core.files import format_of, write_file
from snugfit.kinds.document import Document
from snugfit.kinds.writing import kind_of

if TYPE_CHECKING:
    from snugfit.kinds.puzzle import Puzzle


class Solution(Document):
    """An answer to a puzzle. Those that a search returns have passed the checker."""

    _is_solution = True
    puzzle: Puzzle[Any]

    @property
    def _puzzle(self) -> Puzzle[Any]:
        return self.puzzle

    def save(self, path: str | Path, format: str | None = None, **settings: Any) -> None:
        """Write a file, whole or not at all. The extension picks the format.

        The BurrTools file that the puzzle came from gains this solution, and loses nothing.
        """
        is_usual = format in (None, format_of(Path(path))) and not settings
        with located(str(path)):
            content = kind_of(self).written_back(Path(path), [self]) if is_usual else None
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
