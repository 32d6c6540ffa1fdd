"""What puzzles and solutions have in common: they print, draw and save themselves."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from snugfit.core.errors import InputError, located
from snugfit.core.files import format_of, write_numbered
from snugfit.core.search import log
from snugfit.kinds.writing import files_of, formats_of, kind_of, text_of

if TYPE_CHECKING:
    from snugfit.kinds.puzzle import Puzzle


class Document(ABC):
    _is_solution: ClassVar[bool]

    @property
    @abstractmethod
    def _puzzle(self) -> Puzzle[Any]:
        """The puzzle itself, or the one that a solution solves."""

    @property
    def formats(self) -> tuple[str, ...]:
        """The formats in which this can be written, its own text format first."""
        return formats_of(kind_of(self), self._is_solution)

    def dumps(self, format: str | None = None, **settings: Any) -> bytes:
        """The content of a file in one of `formats`. Pictures take `marked`: cells to ring."""
        first, *others = files_of(self, format or self.formats[0], settings)
        if others:
            advice = "choose one, or write them to files"
            raise InputError(f"the parts take {len(others) + 1} plates: {advice}")
        return first

    def save(self, path: str | Path, format: str | None = None, **settings: Any) -> None:
        """Write a file, whole or not at all. The extension picks the format.

        Parts that take several plates go to a file for each: NAME-1.stl, NAME-2.stl and so on.
        """
        with located(str(path)):
            contents = files_of(self, format or format_of(Path(path)) or self.formats[0], settings)
        names = write_numbered(Path(path), contents)
        if len(names) > 1:
            log.warning("the parts take %d plates, in %s to %s", len(names), names[0], names[-1])

    def __str__(self) -> str:
        return text_of(self)

    def _repr_svg_(self) -> str:
        return self.dumps("svg").decode()


def initialise(frozen: object, **fields: object) -> None:
    """Set the fields of a frozen dataclass from a constructor of its own, and nowhere else."""
    for name, value in fields.items():
        object.__setattr__(frozen, name, value)
