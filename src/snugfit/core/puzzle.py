"""What every kind of puzzle offers.

The work is done by the entries of the kind's table. The methods here add what must hold for every
kind: options are validated, and no solution escapes unchecked.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from snugfit.core.document import Document, initialise
from snugfit.core.errors import Failure, InputError, Stopped
from snugfit.core.files import format_of, replacing
from snugfit.core.kind import Checker, Kind, Text
from snugfit.core.results import (
    Count,
    Estimate,
    Explanation,
    Hint,
    Names,
    Optimum,
    Uniqueness,
    Violation,
)
from snugfit.core.search import EVERY_SEARCH_TAKES, Search
from snugfit.core.solution import Solution

S = TypeVar("S", bound=Solution)

EXHAUSTED = "an exhaustive search found none"
_SECOND_COUNT_SECONDS = 10
_INTERRUPTED = partial(Stopped, "the search was interrupted")


class Puzzle(Document, ABC, Generic[S]):
    """A validated, immutable puzzle of any kind.

    Every search takes the keywords `timeout`, `threads`, `progress` and `cancel`. A kind may take
    more.
    """

    kind: ClassVar[str]
    title: str
    _doubt: InputError | None = None

    def solve(self, **options: Any) -> S | None:
        """One solution, or None if there is none. The same puzzle always gives the same one."""
        with closing(self.solutions(**options)) as solutions:
            return next(solutions, None)

    def solutions(self, **options: Any) -> Solutions[S]:
        """Every solution, found as it is asked for. Packings give one of each symmetry class."""
        return Solutions(self, search_for(self._table, "solutions", options))

    def count(self, **options: Any) -> Count:
        """The exact number of solutions."""
        search = search_for(self._table, "count", options)
        count = (self._table.count or _count_one_by_one)(self, search)
        if self._doubt and not count.total:
            raise copy(self._doubt)
        if count.total and (alike := self.alike()):
            count = replace(count, alike=alike)
            # A count that needs a checkpoint is too long to make a second time without one.
            is_long = search.checkpoint or search.cluster
            limits = (search.within(_SECOND_COUNT_SECONDS) if is_long else search).limits()
            with suppress(Stopped):
                own = {**search.own_options, "by": None}
                count = replace(count, merged=self.merged().count(**own, **limits))
        return count

    def estimate(self, **options: Any) -> Estimate:
        """What to expect of `count` with the same threads, from a few seconds of sampling."""
        search = search_for(self._table, "estimate", options)
        if not self._table.estimate:
            raise InputError(f"counts of {self.kind} puzzles cannot be estimated")
        return self._table.estimate(self, search)

    def save_solutions(self, path: str | Path, **options: Any) -> int:
        """Write every solution to a .jsonl file, in no fixed order, and return how many.

        With `checkpoint`, calling this again carries on, with none lost or repeated. A file that
        the checkpoint did not write is refused, unless `force` says to begin again.
        """
        if format_of(Path(path)) != "jsonl":
            cause = "a listing that can be resumed or spread out needs a .jsonl file"
            raise InputError(cause, str(path))
        search = search_for(self._table, "save_solutions", options)
        if self._table.save_solutions:
            return self._table.save_solutions(self, Path(path), search)
        found = 0
        with replacing(Path(path)) as stream:
            for solution in Solutions(self, search):
                stream.write(solution.dumps("jsonl"))
                found += 1
                search.report(found)
        return found

    def most(self, **options: Any) -> Optimum:
        """The most pieces that fit or, with `cells`, the most cells covered, with a proof.

        Any cell may stay empty, and each piece's count is only a maximum. If it is stopped,
        Stopped has the `best` so far.
        """
        if not self._table.most:
            raise InputError(f"most is for packings, not for {self.kind} puzzles")
        try:
            best = self._table.most(self, search_for(self._table, "most", options))
        except Stopped as why:
            solution = why.best.solution
            why.solutions = (checked(solution, self._table.checker(solution.puzzle)),)
            raise
        checked(best.solution, self._table.checker(best.solution.puzzle))
        return best

    def unique(self, **options: Any) -> Uniqueness:
        """Whether there is exactly one solution and, if not, what is wrong."""
        if options.get("random"):  # two draws may be the same solution
            raise InputError("the option 'random' does not apply here")
        search = search_for(self._table, "solutions", options)
        found: list[S] = []
        with closing(Solutions(self, search)) as solutions:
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
        marks = self._table.agreed_marks(self, found, search) if self._table.agreed_marks else None
        agreed = None if marks is None else tuple(marks)
        verdict = Uniqueness("multiple", tuple(found), None, tuple(differing), agreed, marks)
        if alike := self.alike():
            verdict = replace(verdict, alike=alike)
            with suppress(Stopped):
                merged = self.merged().unique(**search.own_options, **search.limits())
                verdict = replace(verdict, merged=merged)
        return verdict

    def alike(self) -> Names:
        """The names of the pieces that nothing else tells apart, in sets."""
        return ()

    def merged(self) -> Puzzle[S]:
        """The puzzle in which pieces that are alike are copies of one piece."""
        return self

    def check(self, solution: Solution | Mapping[str, Any] | Text) -> list[Violation]:
        """The rules that a solution breaks: none if it is valid.

        It may be a Solution, its JSON values, its text or a Path. Text may hold several.
        """
        if isinstance(solution, Solution):
            solution = solution.to_json()
        if isinstance(solution, Mapping):
            solutions = [self._table.solution_from_json(self, solution)]
        else:
            solutions = self.read_solutions(solution)
        checker = self._table.checker(self)
        return [violation for each in solutions for violation in checker(each)]

    def read_solutions(self, text: Text, convention: str | None = None) -> list[S]:
        """The solutions in our text or JSON, as they stand there: valid or not.

        `convention` names another program's way of writing them.
        """
        return self._table.read_solutions(self, text, convention)

    def check_partial(self, grid: Text, **options: Any) -> list[Violation]:
        """The marks that keep a half-finished grid from being completed: none if it can be."""
        search = search_for(self._table, "check_partial", options)
        if not self._table.wrong_marks:
            raise InputError(f"{self.kind} puzzles have no half-finished grids to check")
        self._settle_doubt(search)
        return self._table.wrong_marks(self, grid, search)

    def hint(self, grid: Text | None = None, **options: Any) -> Hint:
        """The next step, from the start or from a half-finished grid."""
        search = search_for(self._table, "hint", options)
        if not self._table.hint:
            raise InputError(f"{self.kind} puzzles have no hints")
        self._settle_doubt(search)
        return self._table.hint(self, grid, search)

    def explain(self, grid: Text | None = None, **options: Any) -> Explanation:
        """Every step to the solution, from the start or from a half-finished grid, and a grade."""
        search = search_for(self._table, "explain", options)
        if not self._table.explain:
            raise InputError(f"{self.kind} puzzles have no explanations")
        self._settle_doubt(search)
        return self._table.explain(self, grid, search)

    @abstractmethod
    def with_title(self, title: str) -> Self:
        """The same puzzle under another title."""

    def doubted(self, doubt: InputError) -> Self:
        """A copy that raises this error rather than say that it has no solution.

        A reader asks for that when the text has signs of having been meant as something else.
        """
        twin = copy(self)
        initialise(twin, _doubt=doubt)
        return twin

    def _settle_doubt(self, search: Search) -> None:
        if self._doubt:
            with closing(Solutions(self, search)) as solutions:
                next(solutions, None)

    def _refuse_misplacements(self, what: str) -> None:
        assert self._table.misplacements
        if violations := self._table.misplacements(self):
            raise InputError(f"the {what} already placed break a rule: {violations[0].message}")


class Solutions(Iterator[S]):
    """A lazy stream of checked solutions. `close()` ends the search early."""

    def __init__(self, puzzle: Puzzle[S], search: Search, explains: bool = True) -> None:
        self._puzzle = puzzle
        self._explains = explains
        self._search = search
        self._stream = puzzle._table.solutions(puzzle, search)
        self._checker = puzzle._table.checker(puzzle)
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
            solution: S | None = next(self._stream, None)
        except Stopped as stopped:
            self._stream.close()
            stopped.at_least = self._found
            raise
        if solution is None:
            self._ending = StopIteration
            if self._explains and not self._found:
                self.reason = why_unsolvable(self._puzzle, self._search)
            raise StopIteration
        self._ending = None
        self._found += 1
        return checked(solution, self._checker)

    def close(self) -> None:
        self._ending = StopIteration
        self._stream.close()


def _count_one_by_one(puzzle: Puzzle[Any], search: Search) -> Count:
    found = 0
    for _ in Solutions(puzzle, search, explains=False):
        found += 1
        search.report(found)
    return Count(found)


def search_for(kind: Kind, method: str, options: Mapping[str, Any]) -> Search:
    """The search that a method's keywords ask for. One that is not set is always allowed."""
    search = Search.of(options)
    if kind.validate_options:
        kind.validate_options(search)
    allowed = {*EVERY_SEARCH_TAKES, *kind.options.get(method, ())}
    for name, value in options.items():
        if value and name not in allowed:
            where = "here" if kind.takes(name) else f"to {kind.name} puzzles"
            raise InputError(f"the option {name.replace('_', '-')!r} does not apply {where}")
    return search


def checked(solution: S, checker: Checker) -> S:
    """A solver's answer, which may be shown only if this returns."""
    if violations := checker(solution):
        raise Failure(f"this is a bug: the solver's answer breaks a rule ({violations[0]})")
    return solution


def why_unsolvable(puzzle: Puzzle[Any], search: Search) -> str:
    """Only for a puzzle that has been proved to have no solution."""
    if puzzle._doubt:
        raise copy(puzzle._doubt)
    explain = puzzle._table.reason
    reason = explain(puzzle, search) if explain else None
    return reason or EXHAUSTED
