"""Writing many solutions to one file: text as they arrive, pictures as a contact sheet."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from snugfit.api.reports import Report
from snugfit.api.views import picture_of
from snugfit.core.errors import InputError, located, unknown
from snugfit.core.files import format_of, replacing, require_writable
from snugfit.core.puzzle import Puzzle
from snugfit.core.results import Hint, Marked
from snugfit.core.solution import Solution
from snugfit.kinds.registry import all_kinds, kind_named
from snugfit.pictures import sheets
from snugfit.pictures.picture import PICTURE_FORMATS, Picture
from snugfit.text.styled import plain

_SEPARATORS = {"txt": b"\n", "json": b"", "jsonl": b""}
ADVICE_FORMATS = {"hint": (*PICTURE_FORMATS, "txt", "json"), "explain": ("pdf", "txt", "json")}
_MOST_TOGETHER = 10_000
_MOST_PICTURES = {"pdf": 5_000, "png": 200, "svg": 200}


@contextmanager
def collecting(
    path: Path, several: bool, marked: Marked = (), **settings: Any
) -> Iterator[Callable[[Solution], None]]:
    """A function to hand solutions to. If it gets none, the file is left as it was."""
    format = format_of(path)
    together = {
        name: write for kind in all_kinds() for name, write in kind.solutions_together.items()
    }
    is_held = format in PICTURE_FORMATS or (several and format in together)
    if several and format not in (formats := (*_SEPARATORS, *PICTURE_FORMATS, *together)):
        raise InputError(f"only {', '.join(formats)} files can hold several solutions", str(path))
    require_writable(path)
    if settings and is_held:
        raise InputError(f"{min(settings)} does not apply to {format} files", str(path))
    held: list[Solution] = []
    streams: list[BinaryIO] = []

    def hold(solution: Solution) -> None:
        if len(held) == (most := _MOST_PICTURES.get(format, _MOST_TOGETHER)):
            raise InputError(f"it holds only the first {most:,} solutions; use --limit", str(path))
        held.append(solution)

    def write(solution: Solution) -> None:
        if format not in _SEPARATORS:  # then it is the only one
            solution.save(path, **settings)
            return
        with located(str(path)):
            content = solution.dumps(format, **settings)
        if streams:
            content = _SEPARATORS[format] + content
        else:
            streams.append(stack.enter_context(replacing(path)))
        streams[0].write(content)

    with ExitStack() as stack:
        yield hold if is_held else write
    if len(held) == 1 and format not in together:
        held[0].save(path, marked=marked)
    elif held:
        content = together[format](held) if format in together else _sheet(held, format, marked)
        with replacing(path) as stream:
            stream.write(content)


def save_advice(path: Path, puzzle: Puzzle[Any], report: Report, paper: str | None) -> None:
    """Words are written as they are printed. A search that was stopped leaves no file."""
    if report.advice is not None:
        content = advice_file(puzzle, report, format_of(path), paper)
        with replacing(path) as stream:
            stream.write(content)


def advice_file(puzzle: Puzzle[Any], report: Report, format: str, paper: str | None) -> bytes:
    if format == "txt":
        return f"{plain(report.rows)}\n".encode()
    if format == "json":
        return f"{json.dumps({'status': report.status, **report.values})}\n".encode()
    from snugfit.api.lessons import explanation_pdf, hint_file  # Matplotlib

    if isinstance(report.advice, Hint):
        return hint_file(puzzle, report.advice, format)
    assert report.advice is not None
    return explanation_pdf(puzzle, report.advice, paper or "a4")


def require_format(path: Path, formats: Sequence[str]) -> None:
    """Refuse at once a file that would be refused once the work was done."""
    if format_of(path) not in formats:
        with located(str(path)):
            raise unknown("format", format_of(path), formats)
    require_writable(path)


def require_part_settings(path: Path | None, settings: Mapping[str, Any]) -> None:
    """Refuse at once the measures that a packing's parts could not be written with."""
    if path and settings:
        with located(str(path)):
            kind = kind_named("packing")
            is_for_solutions = format_of(path) in kind.formats_of_every(solutions=True)
            kind.require_settings(format_of(path), is_for_solutions, settings)
    elif idle := settings.keys() - {"unit", "clearance"}:  # released commands may give these two
        raise InputError(f"--{min(idle)} is for parts, so it needs a file such as -o parts.3mf")


def _sheet(solutions: Sequence[Solution], format: str, marked: Marked) -> bytes:
    from snugfit.pictures.render import render, render_pages  # Matplotlib

    def picture(number: int, solution: Solution) -> Picture:
        drawn = picture_of(solution, marked)
        return drawn.captioned(str(number), max(0.45, drawn.width / 22), bold=True)

    pictures = (picture(*pair) for pair in enumerate(solutions, 1))
    if format != "pdf":
        return render(sheets.contact_sheet(list(pictures)), format)
    first = picture(1, solutions[0])
    across = max(1, min(4, round(36 / first.width)))
    down = max(1, round(1.35 * across * first.width / first.height))
    titles = {solution.puzzle.title for solution in solutions}
    return render_pages(
        sheets.pages(pictures, across, down, titles.pop() if len(titles) == 1 else "")
    )
