"""Writing any puzzle or solution as text, as a picture, or in one of its kind's own formats."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from inspect import signature
from typing import TYPE_CHECKING, Any

from snugfit.core.errors import InputError, unknown
from snugfit.core.results import Marked
from snugfit.kinds.kind import Kind
from snugfit.kinds.protocols import Writer
from snugfit.kinds.registry import KINDS
from snugfit.pictures.picture import PICTURE_FORMATS, Picture
from snugfit.text.styled import Row, plain

if TYPE_CHECKING:
    from snugfit.kinds.document import Document

_EVERY_SOLUTION_HAS: dict[str, Writer] = {
    "txt": lambda solution: f"{solution}\n",
    "json": lambda solution: json.dumps(solution.to_json()) + "\n",
    "jsonl": lambda solution: json.dumps({"solution": solution.to_json()}) + "\n",
}


def formats_of(kind: Kind, solutions: bool) -> tuple[str, ...]:
    """What a kind's solutions, or else its puzzles, can be written as."""
    own = (*_EVERY_SOLUTION_HAS, *kind.solution_formats) if solutions else kind.puzzle_formats
    return (*own, *PICTURE_FORMATS)


def writer_of(kind: Kind, format: str, solutions: bool, settings: Mapping[str, Any]) -> Writer:
    """The writer of a format. An unknown format is refused, as are settings that do not apply."""
    if format not in formats_of(kind, solutions):
        if format in kind.solution_formats:
            raise InputError(f"the format {format} holds a solution, so solve the puzzle instead")
        raise unknown("format", format, formats_of(kind, solutions))
    writer: Writer
    if format in PICTURE_FORMATS:
        writer = partial(_drawn, format)
    elif solutions and format in _EVERY_SOLUTION_HAS:
        writer = _EVERY_SOLUTION_HAS[format]
    else:
        writer = kind.writer(format, solutions)
    if settings and (stray := settings.keys() - signature(writer).parameters.keys()):
        raise InputError(f"{min(stray)} does not apply to {format} files")
    return writer


def files_of(document: Document, format: str, settings: Mapping[str, Any]) -> list[bytes]:
    """One file's content, or one for each plate."""
    writer = writer_of(kind_of(document), format.lower(), document._is_solution, settings)
    content = writer(document, **settings)
    if isinstance(content, list):
        return content
    return [content.encode() if isinstance(content, str) else content]


def text_of(document: Document) -> str:
    """A puzzle comes in the first text format that can hold it."""
    if document._is_solution:
        return plain(text_rows(document))
    for format in kind_of(document).puzzle_formats:
        with suppress(InputError):
            if isinstance(text := kind_of(document).writer(format, False)(document), str):
                return text.rstrip("\n")
    return repr(document)


def text_rows(solution: Document, marked: Marked = ()) -> list[Row]:
    return kind_of(solution).solution_text().rows(solution, marked)


def picture_of(document: Document, marked: Marked = ()) -> Picture:
    artist = kind_of(document).artist()
    draw = artist.solution_picture if document._is_solution else artist.puzzle_picture
    return draw(document, marked)


def kind_of(document: Document) -> Kind:
    return KINDS[document._puzzle.kind]


def _drawn(format: str, document: Document, marked: Marked = ()) -> bytes:
    from snugfit.pictures.render import render, render_pages  # slow to import

    cells = {tuple(cell) for cell in marked}
    has_pages = format == "pdf" and document._is_solution
    if has_pages and (pages := kind_of(document).solution_pages(document, cells)):
        return render_pages(pages)
    picture = picture_of(document, cells)
    titled = picture.captioned(document._puzzle.title, max(0.5, picture.width / 40), bold=True)
    return render(titled, format)
