"""A kind's one table: how its puzzles are read, checked, solved, drawn and written.

The entries for checking and searching are in `core/kind.py`, and the rest are here.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from inspect import signature
from typing import Any, NamedTuple

from snugfit.core.errors import InputError, located, unknown
from snugfit.core.kind import Kind, OwnPuzzle, OwnSolution, Text
from snugfit.core.results import Census, Hint, Marked, Marks, Step
from snugfit.core.search import Search
from snugfit.core.solution import Solution
from snugfit.kinds.entries import Entry
from snugfit.kinds.generation import Draft, Request
from snugfit.pictures.picture import PICTURE_FORMATS, Picture
from snugfit.pictures.sketch import Sketcher
from snugfit.text.evidence import Evidence
from snugfit.text.json_solutions import is_json, json_solutions
from snugfit.text.source import Source, as_source
from snugfit.text.styled import Row, plain

Writer = Callable[..., str | bytes | list[bytes]]  # a list is of plates, each a file of its own


class Convention(NamedTuple):
    """Another program's way of writing solutions."""

    read: Callable[[OwnPuzzle, Source], list[OwnSolution]]
    write: Callable[[OwnSolution], list[str]]


class Rules(NamedTuple):
    """In sentences. Puzzles with the same `general` ones share a section of a booklet."""

    general: Sequence[str]
    particular: Sequence[str] = ()  # such as what its clues mean; each can stand alone
    key: Picture | None = None  # of shapes that the general ones name


class WorkedAnswer(NamedTuple):
    """What a booklet prints at the back."""

    solution: Solution
    note: str
    steps: Sequence[Picture] = ()  # if the solution's picture is not enough to carry it out
    key: str = ""  # to the steps


@dataclass(frozen=True, kw_only=True)
class KindTable(Kind):
    # Reading

    reads: tuple[str, ...]
    """Its formats, in words for someone whose text is in none."""
    recognises: Callable[[Source], Evidence]
    """Positive evidence that the text is meant as this kind. It never raises."""
    refusal: Callable[[Source], str | None] | None = None
    """What to do instead, if the text goes with one of its puzzles and could pass for another."""
    is_inline: Callable[[str], bool] | None = None
    """Whether a command-line argument is itself a puzzle of this kind."""
    read_in: Callable[[str, Source, str], list[OwnPuzzle | InputError]] | None = None
    """An argument's puzzles: from words up to "in" or "inside", a file, and any word after "on"."""
    read: Callable[[Source], list[OwnPuzzle | InputError]]
    """The puzzles in the text. Among several, one that cannot be read may stand as its error."""
    read_guessed: Callable[[Source], list[OwnPuzzle | InputError]] | None = None
    """The same when nobody named the kind: a puzzle that may be something else is `doubted`."""
    solutions_from_text: Callable[[OwnPuzzle, Source], list[OwnSolution]]
    """The reverse of `rows`."""
    conventions: Mapping[str, Convention] = field(default_factory=dict)

    # Writing. A writer takes the puzzle or solution, and its settings as keywords.

    puzzle_formats: Mapping[str, Entry]
    """Text formats come first, and the kind's own first of all."""
    solution_formats: Mapping[str, Entry] = field(default_factory=dict)
    """Beyond text, JSON and pictures, which every solution has."""
    validate_settings: Callable[..., object] | None = None
    """Given a format and keywords that its writer takes, it raises if their values are bad."""
    require_fit: Callable[[Sequence[OwnPuzzle], str, Mapping[str, Any]], None] | None = None
    """Given a format and its settings, it raises if it could not hold these puzzles' solutions."""
    bundle: Callable[[Sequence[OwnPuzzle], str], bytes | None] | None = None
    """Several puzzles from one file in one file again, or None if the format cannot hold them."""
    rows: Callable[[OwnSolution, Marked], list[Row]]
    """A solution as text for people, with a star on the marked cells."""
    rows_showing: Callable[[OwnPuzzle, Marks], list[Row]] | None = None
    """A half-finished grid with these marks."""
    hint_rows: Callable[[OwnPuzzle, Hint], list[Row]] | None = None
    """The player's work with a hint taken, as text that can be handed back for the next."""
    counted_as: Callable[[Search], str] | None = None
    """Words to follow a number of solutions, where some are taken as the same."""

    # Drawing

    puzzle_picture: Callable[[OwnPuzzle, Marked], Picture]
    solution_picture: Callable[[OwnSolution, Marked], Picture]
    hint_picture: Callable[[OwnPuzzle, Hint], Picture] | None = None
    """The player's work, with what a hint adds or blames. The caller adds the words."""
    step_picture: Callable[[OwnPuzzle, Marks, Step], Picture] | None = None
    """A step of an explanation, over the marks that came before it."""
    solution_pages: Callable[[OwnSolution, Marked], Iterable[Picture] | None] | None = None
    """The pages of a PDF, for a solution that needs more than its one picture."""
    solutions_together: Mapping[str, Callable[[Sequence[Any]], bytes]] = field(default_factory=dict)
    """By format: a file of several solutions, which cannot be written one by one."""
    sketcher: Callable[[], Sketcher]
    """How the page draws, plays and shows them."""

    # Booklets

    rules_in_words: Callable[[OwnPuzzle], Rules] | None = None
    """This puzzle's rules, for someone who has only its picture."""
    examples: Callable[[OwnPuzzle], Iterable[OwnPuzzle]] | None = None
    """A few small puzzles that show its rules and have a solution, the best first."""
    worked_answer: Callable[[OwnSolution, str, Search], WorkedAnswer] | None = None
    """From the first solution and its note, where a reader may need another, or more."""

    # Making puzzles, and running many

    generator: Callable[[Request, Search], Draft] | None = None
    usual_sizes: tuple[str | None, ...] = (None,)
    generates_unique: bool = True
    census: Callable[[Search], Census] | None = None
    uses_threads: bool = False
    """If not, a batch runs several puzzles at once instead."""

    def import_solver(self) -> None:
        """Do the slow imports now, so that a caller can time the search alone."""
        if isinstance(self.solutions, Entry):
            self.solutions.load()

    def convention_named(self, name: str) -> Convention:
        if not self.conventions:
            raise InputError(f"solutions of {self.name} puzzles are written in only one convention")
        if name not in self.conventions:
            raise unknown("convention", name, self.conventions)
        return self.conventions[name]

    def read_solutions(self, puzzle: OwnPuzzle, text: Text, convention: str | None) -> list[Any]:
        source = as_source(text)
        with located(source.name):
            if is_json(source):
                if convention:
                    raise InputError("a convention is for numbered lines, and this is JSON")
                solutions = []
                for line, values in json_solutions(source):
                    with located(line=line):
                        solutions.append(self.solution_from_json(puzzle, values))
            elif convention:
                solutions = self.convention_named(convention).read(puzzle, source)
            else:
                solutions = self.solutions_from_text(puzzle, source)
            if not solutions:
                raise InputError("it holds no solution")
        return solutions

    def picture_of(self, document: OwnPuzzle | OwnSolution, marked: Marked = ()) -> Picture:
        draw = self.solution_picture if isinstance(document, Solution) else self.puzzle_picture
        return draw(document, marked)

    def formats_of_every(self, solutions: bool) -> tuple[str, ...]:
        """What its solutions, or else its puzzles, can be written as."""
        return tuple(self._writers(solutions))

    def formats_of(self, document: OwnPuzzle | OwnSolution) -> tuple[str, ...]:
        return self.formats_of_every(isinstance(document, Solution))

    def files(self, document: OwnPuzzle | OwnSolution, format: str, **settings: Any) -> list[bytes]:
        writer = self._writer(format, isinstance(document, Solution), settings)
        content = writer(document, **settings)
        if isinstance(content, list):
            return content
        return [content.encode() if isinstance(content, str) else content]

    def require_settings(self, format: str, solutions: bool, settings: Mapping[str, Any]) -> None:
        """Refuse what `dumps` would, before there is anything to write."""
        self._writer(format, solutions, settings)
        if settings and self.validate_settings:
            self.validate_settings(format, **settings)

    def _writer(self, format: str, for_solutions: bool, settings: Mapping[str, Any]) -> Writer:
        writers = self._writers(for_solutions)
        if format not in writers:
            raise unknown("format", format, writers)
        writer = writers[format]
        if isinstance(writer, Entry):
            writer = writer.load()
        if settings and (stray := settings.keys() - signature(writer).parameters.keys()):
            raise InputError(f"{min(stray)} does not apply to {format} files")
        return writer

    def text_of(self, document: OwnPuzzle | OwnSolution) -> str:
        """A puzzle comes in the first text format that can hold it."""
        if isinstance(document, Solution):
            return plain(self.rows(document, ()))
        for writer in self.puzzle_formats.values():
            with suppress(InputError):
                if isinstance(text := writer(document), str):
                    return text.rstrip("\n")
        return repr(document)

    def _writers(self, for_solutions: bool) -> dict[str, Writer]:
        pictures = {format: partial(self._drawn, format) for format in PICTURE_FORMATS}
        if for_solutions:
            return {**_EVERY_SOLUTION_HAS, **self.solution_formats, **pictures}
        return {**self.puzzle_formats, **pictures}

    def _drawn(self, format: str, document: OwnPuzzle | OwnSolution, marked: Marked = ()) -> bytes:
        from snugfit.pictures.render import render, render_pages  # Matplotlib

        cells = {tuple(cell) for cell in marked}
        has_pages = format == "pdf" and isinstance(document, Solution)
        if has_pages and self.solution_pages and (pages := self.solution_pages(document, cells)):
            return render_pages(pages)
        picture = self.picture_of(document, cells)
        titled = picture.captioned(title_of(document), max(0.5, picture.width / 40), bold=True)
        return render_pages([titled]) if format == "pdf" else render(titled, format)


def title_of(document: OwnPuzzle | OwnSolution) -> str:
    title: str = document.puzzle.title if isinstance(document, Solution) else document.title
    return title


_EVERY_SOLUTION_HAS: dict[str, Writer] = {
    "txt": lambda solution: f"{solution}\n",
    "json": lambda solution: json.dumps(solution.to_json()) + "\n",
    "jsonl": lambda solution: json.dumps({"solution": solution.to_json()}) + "\n",
}
