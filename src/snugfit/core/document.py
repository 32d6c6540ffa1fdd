"""What puzzles and solutions have in common: they print, draw and save themselves."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any

from snugfit.core.errors import InputError, located, unknown
from snugfit.core.files import format_of, replacing
from snugfit.core.picture import Picture

Writer = Callable[..., str | bytes]
Marked = Collection[tuple[int, ...]]
PICTURE_FORMATS = ("svg", "png", "pdf")


class Document(ABC):
    @property
    @abstractmethod
    def _title(self) -> str: ...

    @property
    def formats(self) -> tuple[str, ...]:
        """The formats in which this can be written, its own text format first."""
        return tuple(self._all_writers())

    def dumps(self, format: str | None = None, **settings: Any) -> bytes:
        """The content of a file in one of `formats`. Pictures take `marked`: cells to ring."""
        writers = self._all_writers()
        format = (format or next(iter(writers))).lower()
        if format not in writers:
            raise unknown("format", format, writers)
        if settings and (stray := settings.keys() - signature(writers[format]).parameters.keys()):
            raise InputError(f"{min(stray)} does not apply to {format} files")
        content = writers[format](**settings)
        return content.encode() if isinstance(content, str) else content

    def save(self, path: str | Path, format: str | None = None, **settings: Any) -> None:
        """Write a file, whole or not at all. The extension picks the format."""
        with located(str(path)):
            content = self.dumps(format or format_of(Path(path)), **settings)
        with replacing(Path(path)) as stream:
            stream.write(content)

    def _repr_svg_(self) -> str:
        return self.dumps("svg").decode()

    def _all_writers(self) -> dict[str, Writer]:
        return self._writers() | {
            format: partial(self._drawn, format) for format in PICTURE_FORMATS
        }

    def _drawn(self, format: str, marked: Marked = ()) -> bytes:
        from snugfit.core.render import render, render_pages

        cells = {tuple(cell) for cell in marked}
        return (
            render_pages(self._pages(cells))
            if format == "pdf"
            else render(self._titled(cells), format)
        )

    def _pages(self, marked: Marked) -> Iterable[Picture]:
        return [self._titled(marked)]

    def _titled(self, marked: Marked) -> Picture:
        picture = self._picture(marked)
        return picture.captioned(self._title, max(0.5, picture.width / 40), bold=True)

    @abstractmethod
    def _picture(self, marked: Marked = ()) -> Picture: ...

    @abstractmethod
    def _writers(self) -> dict[str, Writer]:
        """A function for each format. It raises InputError rather than lose anything."""
