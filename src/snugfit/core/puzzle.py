"""The protocol that every kind of puzzle follows, and the searches built on it.

A kind fills in the methods that start with an underscore. The public methods add what must hold
for every kind: options are validated, and no solution escapes unchecked.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar, Unpack

from snugfit.core.document import Document
from snugfit.core.errors import Failure, InputError, Stopped, located
from snugfit.core.files import format_of, replacing
from snugfit.core.results import Cells, Count, Estimate, Hint, Uniqueness, Violation
from snugfit.core.search import Options, Search, UpTo
from snugfit.core.solution import Solution, is_json, json_solutions
from snugfit.core.source import Source

S = TypeVar("S", bound=Solution)
Text = str | bytes | Path | Source

EXHAUSTED = "an exhaustive search found none"
_INTERRUPTED = partial(Stopped, "the search was interrupted")
_SHARED_OPTIONS = frozenset({"timeout", "threads", "progress", "cancel"})


class Puzzle(Document, Generic[S]):
    """A validated, immutable puzzle of any kind."""

    kind: ClassVar[str]
    title: str

    _options: ClassVar[frozenset[str]] = frozenset()  # beyond those that every kind takes
    _has_hints: ClassVar[bool] = False
    _uses_threads: ClassVar[bool] = False  # if not, batches run several puzzles at once

    def solve(self, **options: Unpack[Options]) -> S | None:
        """One solution, or None if there is none. The same puzzle always gives the same one."""
        with closing(self.solutions(**options)) as solutions:
            return next(solutions, None)

    def solutions(self, **options: Unpack[Options]) -> Solutions[S]:
        """Every solution, found as it is asked for. Packings give one of each symmetry class."""
        return Solutions(self, self._search(options, but=("checkpoint", "cluster")))

    def count(self, **options: Unpack[Options]) -> Count:
        """The exact number of solutions."""
        return self._count(self._search(options, but=("up_to",)))

    def estimate(self, **options: Unpack[Options]) -> Estimate:
        """What to expect of `count` with the same threads, from a few seconds of sampling."""
        return self._estimate(self._search(options, but=tuple(self._options)))

    def save_solutions(self, path: str | Path, **options: Unpack[Options]) -> int:
        """Write every solution to a .jsonl file, in no fixed order, and return how many.

        With `checkpoint`, calling this again carries on, with none lost or repeated.
        """
        if format_of(Path(path)) != "jsonl":
            raise InputError(
                "a listing that can be resumed or spread out needs a .jsonl file", str(path)
            )
        return self._save_solutions(Path(path), self._search(options, but=("assemble",)))

    def unique(self, **options: Unpack[Options]) -> Uniqueness:
        """Whether there is exactly one solution and, if not, what is wrong."""
        found: list[S] = []
        with closing(self.solutions(**options)) as solutions:
            try:
                for solution in solutions:
                    found.append(solution)
                    if len(found) == 2:
                        break
            except Stopped as stopped:
                stopped.solutions = tuple(found)
                raise
        if len(found) < 2:
            return Uniqueness("unique" if found else "unsolvable", tuple(found), solutions.reason)
        first, second = (solution._contents() for solution in found)
        differing = sorted(cell for cell in first | second if first.get(cell) != second.get(cell))
        agreed = self._agreed_cells(found, solutions._search)
        return Uniqueness("multiple", tuple(found), None, tuple(differing), agreed)

    def check(self, solution: Solution | Mapping[str, Any] | Text) -> list[Violation]:
        """The rules that a solution breaks: none if it is valid.

        It may be a Solution, its JSON values, its text or a Path. Text may hold several.
        """
        if isinstance(solution, Solution):
            solution = solution.to_json()
        if isinstance(solution, Mapping):
            return self._violations(self._from_json(solution))
        return [found for each in self.read_solutions(solution) for found in self._violations(each)]

    def read_solutions(self, text: Text, convention: str | None = None) -> list[S]:
        """The solutions in our text or JSON, as they stand there: valid or not.

        `convention` names another program's way of writing them.
        """
        source, solutions = as_source(text), []
        with located(source.name):
            if convention and not is_json(source):
                solutions = self._from_text_in(convention, source)
            elif not is_json(source):
                solutions = self._from_text(source)
            for line, values in json_solutions(source) if is_json(source) else ():
                with located(line=line):
                    solutions.append(self._from_json(values))
            if not solutions:
                raise InputError("it holds no solution")
        return solutions

    def check_partial(self, grid: Text, **options: Unpack[Options]) -> list[Violation]:
        """The marks that keep a half-finished grid from being completed: none if it can be."""
        source = as_source(grid)
        with located(source.name):
            return self._check_partial(source, self._search(options, but=tuple(self._options)))

    def hint(self, grid: Text | None = None, **options: Unpack[Options]) -> Hint:
        """One forced step, from the start or from a half-finished grid."""
        source = None if grid is None else as_source(grid)
        with located(source.name if source else None):
            return self._hint(source, self._search(options, but=tuple(self._options)))

    def __str__(self) -> str:
        """The puzzle in the first text format that can hold it."""
        for writer in self._writers().values():
            with suppress(InputError):
                if isinstance(text := writer(), str):
                    return text.rstrip("\n")
        return repr(self)

    @property
    def _title(self) -> str:
        return self.title

    def _search(self, options: Options, but: tuple[str, ...] = ()) -> Search:
        search = Search(**options)
        for name, value in options.items():
            if value and name not in _SHARED_OPTIONS | (self._options - set(but)):
                where = "here" if name in self._options else f"to {self.kind} puzzles"
                raise InputError(f"{name.replace('_', '-')} does not apply {where}")
        return search

    def _checked(self, solution: S) -> S:
        for violation in self._violations(solution):
            raise Failure(f"this is a bug: the solver's answer breaks a rule ({violation})")
        return solution

    @abstractmethod
    def _solutions(self, search: Search) -> Generator[S]:
        """Every solution, once, in an order that does not depend on the number of threads."""

    @abstractmethod
    def _violations(self, solution: S) -> list[Violation]:
        """The independent checker. It reads the rules directly and accepts any nonsense."""

    @abstractmethod
    def _from_json(self, values: Any) -> S:
        """The reverse of `Solution.to_json`."""

    @abstractmethod
    def _from_text(self, source: Source) -> list[S]:
        """The reverse of printing solutions."""

    def _dumps_with(self, others: Sequence[Any], format: str) -> bytes:
        """This puzzle and others from the same file, in one file."""
        raise InputError(f"a {format} file holds only one of its problems; choose with --problem")

    def _counted_as(self, up_to: UpTo | None) -> str:
        """Words to follow a number of solutions, where some are taken as the same."""
        return (
            f" up to {up_to or 'symmetry'}" if "up_to" in self._options and up_to != "none" else ""
        )

    def _import_solver(self) -> None:
        """Do any slow imports now, so that a caller can time the search alone."""

    def _from_text_in(self, convention: str, source: Source) -> list[S]:
        raise InputError(f"solutions of {self.kind} puzzles are written in only one convention")

    def _count(self, search: Search) -> Count:
        found = 0
        for found, _ in enumerate(Solutions(self, search), 1):
            search.report(found)
        return Count(found)

    def _estimate(self, search: Search) -> Estimate:
        raise InputError(f"counts of {self.kind} puzzles cannot be estimated")

    def _save_solutions(self, path: Path, search: Search) -> int:
        found = 0
        with replacing(path) as stream:
            for found, solution in enumerate(Solutions(self, search), 1):
                stream.write(solution.dumps("jsonl"))
                search.report(found)
        return found

    def _reason(self, search: Search) -> str:
        """Why there is no solution. Only called once that has been proved."""
        return EXHAUSTED

    def _agreed_cells(self, two: list[S], search: Search) -> Cells | None:
        """The cells on which all solutions agree, if the kind can tell in reasonable time."""
        return None

    def _check_partial(self, grid: Source, search: Search) -> list[Violation]:
        raise InputError(f"{self.kind} puzzles have no half-finished grids to check")

    def _hint(self, grid: Source | None, search: Search) -> Hint:
        raise InputError(f"{self.kind} puzzles have no hints")


class Solutions(Iterator[S]):
    """A lazy stream of checked solutions. `close()` ends the search early."""

    def __init__(self, puzzle: Puzzle[S], search: Search) -> None:
        self._puzzle = puzzle
        self._search = search
        self._stream = puzzle._solutions(search)
        self._found = 0
        self._ending: Callable[[], Exception] | None = None
        self.reason: str | None = None
        """Why there is no solution, once the stream has run out without one."""

    def __next__(self) -> S:
        if self._ending:
            raise self._ending()
        # A generator that has raised looks exhausted, which must not pass for "no solution".
        self._ending = _INTERRUPTED
        try:
            self._search.stop_if_due()
            solution = next(self._stream, None)
        except Stopped as stopped:
            self._stream.close()
            stopped.at_least = self._found
            raise
        if solution is None:
            self._ending = StopIteration
            self.reason = None if self._found else self._puzzle._reason(self._search)
            raise StopIteration
        self._ending = None
        self._found += 1
        return self._puzzle._checked(solution)

    def close(self) -> None:
        self._ending = StopIteration
        self._stream.close()


def as_source(text: Text) -> Source:
    if isinstance(text, Source):
        return text
    return Source.from_file(text) if isinstance(text, Path) else Source.of(text)
