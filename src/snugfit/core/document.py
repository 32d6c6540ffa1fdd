"""What puzzles and solutions have in common: they print, draw and save themselves."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

from snugfit.core.errors import located, unknown
from snugfit.core.files import format_of, replacing

Writer = Callable[..., str | bytes]


class Document(ABC):
    @property
    def formats(self) -> tuple[str, ...]:
        """The formats in which this can be written, its own text format first."""
        return tuple(self._writers())

    def dumps(self, format: str | None = None, **settings: Any) -> bytes:
        """The content of a file in one of `formats`."""
        writers = self._writers()
        format = (format or next(iter(writers))).lower()
        if format not in writers:
            raise unknown("format", format, writers)
        content = writers[format](**settings)
        return content.encode() if isinstance(content, str) else content

    def save(self, path: str | Path, format: str | None = None, **settings: Any) -> None:
        """Write a file, whole or not at all. The extension picks the format."""
        with located(str(path)):
            content = self.dumps(format or format_of(Path(path)), **settings)
        with replacing(Path(path)) as stream:
            stream.write(content)

    @abstractmethod
    def _writers(self) -> dict[str, Writer]:
        """A function for each format. It raises InputError rather than lose anything."""
