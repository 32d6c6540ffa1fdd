"""Writing many solutions to one file: text as they arrive, pictures as a contact sheet."""

import json
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any, BinaryIO

from snugfit.core.errors import InputError, located, unknown
from snugfit.core.files import format_of, replacing, require_writable, write_file
from snugfit.core.results import Hint, Marked
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.registry import kind_named
from snugfit.kinds.solution import Solution
from snugfit.kinds.writing import formats_of, kind_of, picture_of, writer_of
from snugfit.pictures import sheets
from snugfit.pictures.picture import PICTURE_FORMATS, Picture
from snugfit.questions.reports import Report
from snugfit.text.styled import plain

_SEPARATORS = {"txt": b"\n", "json": b"", "jsonl": b""}
ADVICE_FORMATS = {"hint": (*PICTURE_FORMATS, "txt", "json"), "explain": ("pdf", "txt", "json")}
_MOST_TOGETHER = 10_000
_MOST_PICTURES = {"pdf": 5_000, "png": 200, "svg": 200}


class SolutionFile(AbstractContextManager["SolutionFile"]):
    """A file to add solutions to. What was there stays until `keep` is called with some added."""

    def __init__(self, path: Path, several: bool, marked: Marked = (), **settings: Any) -> None:
        self._path, self._format = path, format_of(path)
        self._several, self._marked, self._settings = several, marked, settings
        self._held: list[Any] = []
        self._stream: BinaryIO | None = None
        self._replacing = ExitStack()
        if several:
            require_several(path)
        require_writable(path)

    def add(self, solution: Solution) -> None:
        if self._format not in _SEPARATORS:
            if len(self._held) == (most := _MOST_PICTURES.get(self._format, _MOST_TOGETHER)):
                cause = f"it holds only the first {most:,} solutions; use --limit"
                raise InputError(cause, str(self._path))
            self._held.append(solution)
        elif self._stream:
            self._stream.write(_SEPARATORS[self._format] + solution.dumps(self._format))
        else:
            self._stream = self._replacing.enter_context(replacing(self._path))
            self._stream.write(solution.dumps(self._format))

    def keep(self) -> None:
        self._replacing.close()
        if not self._held:
            return
        first, kind = self._held[0], kind_of(self._held[0])
        if self._several and self._format not in PICTURE_FORMATS:
            from snugfit.packing.formats.writers import writer_of_several

            with located(str(self._path)):
                content = kind.written_back(self._path, self._held)
                write_file(self._path, content or writer_of_several(self._format)(self._held))
        elif self._format not in PICTURE_FORMATS:
            first.save(self._path, **self._settings)
        elif len(self._held) == 1:
            first.save(self._path, marked=self._marked)
        else:
            write_file(self._path, _sheet(self._held, self._format, self._marked))

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """A file that was not kept is given up, as it is after an error."""
        reason = error or GeneratorExit()
        self._replacing.__exit__(type(reason), reason, reason.__traceback__)


def save_advice(path: Path, puzzle: Puzzle[Any], report: Report, paper: str | None) -> None:
    """Write a hint or an explanation to a file. A search that was stopped leaves none."""
    if report.advice is not None:
        write_file(path, advice_file(puzzle, report, format_of(path), paper))


def advice_file(puzzle: Puzzle[Any], report: Report, format: str, paper: str | None) -> bytes:
    if format == "txt":
        return f"{plain(report.rows)}\n".encode()
    if format == "json":
        return f"{json.dumps({'status': report.status, **report.values})}\n".encode()
    from snugfit.questions.lessons import explanation_pdf, hint_file  # slow to import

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


def require_several(path: Path) -> None:
    if format_of(path) not in (formats := (*_SEPARATORS, *PICTURE_FORMATS, "xmpuzzle", "npy")):
        raise InputError(f"only {', '.join(formats)} files can hold several solutions", str(path))


def require_part_settings(path: Path | None, settings: Mapping[str, Any]) -> None:
    """Refuse at once the measures that a packing's parts could not be written with."""
    if path and settings:
        with located(str(path)):
            from snugfit.fabricate.settings import settings_of

            kind, format = kind_named("packing"), format_of(path)
            writer_of(kind, format, format in formats_of(kind, solutions=True), settings)
            settings_of(format, **settings)
    elif settings:
        raise InputError(f"--{min(settings)} is for parts, so it needs a file such as -o parts.3mf")


def require_fit(path: Path, puzzles: Sequence[Any], settings: Mapping[str, Any]) -> None:
    """Refuse at once a file that could not hold the solutions of these puzzles."""
    for kind in dict.fromkeys(map(kind_of, puzzles)):
        require_format(path, formats_of(kind, solutions=True))
    require_part_settings(path, settings)
    packing, format = kind_named("packing"), format_of(path)
    if puzzles and format in packing.solution_formats:  # which no other kind has
        from snugfit.packing.formats import fit

        with located(str(path)):
            writer_of(packing, format, True, {})  # it may need an extra
            fit.require_fit(puzzles, format, settings)


def _sheet(solutions: Sequence[Solution], format: str, marked: Marked) -> bytes:
    from snugfit.pictures.render import render, render_pages  # slow to import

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
    title = titles.pop() if len(titles) == 1 else ""
    return render_pages(sheets.pages(pictures, across, down, title))
