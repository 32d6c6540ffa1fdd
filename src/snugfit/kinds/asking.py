"""Putting a question to a puzzle of any kind.

The kind does the work. This adds what must hold for every kind: options that it does not take are
refused, and no solution escapes unchecked.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from snugfit.core.errors import Failure, InputError, Stopped, located
from snugfit.core.files import format_of, replacing
from snugfit.core.questions import Count, Most, Question, Solve, Unique
from snugfit.core.results import Counts, Estimate, Explanation, Hint, Optimum, Uniqueness, Violation
from snugfit.core.search import Search
from snugfit.kinds.protocols import Checker
from snugfit.kinds.proving import require_provable, write_proof
from snugfit.kinds.solution import Solution
from snugfit.kinds.writing import kind_of
from snugfit.text.json_solutions import is_json, json_solutions
from snugfit.text.source import Text, as_source

if TYPE_CHECKING:
    from snugfit.kinds.puzzle import Puzzle

S = TypeVar("S", bound=Solution)
P = TypeVar("P", bound="Puzzle[Any]")

EXHAUSTED = "an exhaustive search found none"
ANY_SOLUTION = Solve()
_SECOND_COUNT_SECONDS = 10
_INTERRUPTED = partial(Stopped, "the search was interrupted")


def posed(puzzle: P, search: Search, question: Question) -> P:
    """The puzzle under the question's rule for moves. Options that its kind lacks are refused."""
    for name in (*question.given, *search.long_options):
        if name not in kind_of(puzzle).options:
            option = name.replace("_", "-")
            raise InputError(f"the option {option!r} does not apply to {puzzle.kind} puzzles")
    return puzzle.with_moves(question.moves) if question.moves else puzzle


class Solutions(Iterator[S]):
    """A lazy stream of checked solutions. `close()` ends the search early."""

    def __init__(
        self,
        puzzle: Puzzle[S],
        search: Search,
        question: Solve = ANY_SOLUTION,
        explains: bool = True,
    ) -> None:
        self._puzzle = puzzle = posed(puzzle, search, question)
        require_provable(puzzle, question)
        self._search, self._question, self._explains = search, question, explains
        kind = kind_of(puzzle)
        if planner := kind.planner():
            self._stream = planner.solutions(puzzle, search, question)
        else:
            self._stream = kind.solver().solutions(puzzle, search)
        self._checker = kind.checker(puzzle)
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
            stopped.solutions = tuple(checked(each, self._checker) for each in stopped.solutions)
            stopped.at_least = self._found + len(stopped.solutions)
            raise
        if solution is None:
            self._ending = StopIteration
            if self._explains and not self._found:
                self.reason = why_unsolvable(self._puzzle, self._search, self._question)
            if self._question.proof and not self._found:
                write_proof(self._puzzle, (), self._question.proof, self._search)
            raise StopIteration
        self._ending = None
        self._found += 1
        return checked(solution, self._checker)

    def close(self) -> None:
        self._ending = StopIteration
        self._stream.close()


def first_solutions(
    puzzle: Puzzle[S], search: Search, most: int, question: Solve = ANY_SOLUTION
) -> list[S]:
    """Up to `most` checked solutions. If there are none, no time is spent on finding out why."""
    with closing(Solutions(puzzle, search, question, explains=False)) as solutions:
        return list(islice(solutions, most))


def count(puzzle: Puzzle[Any], search: Search, question: Count) -> Counts:
    puzzle, kind = posed(puzzle, search, question), kind_of(puzzle)
    if planner := kind.planner():
        counts = planner.count(puzzle, search, question)
    else:
        counts = kind.count(puzzle, search) or _count_one_by_one(puzzle, search)
    if puzzle._doubt and not counts.total:
        raise copy(puzzle._doubt)
    if counts.total and (alike := puzzle.alike()):
        counts, second = replace(counts, alike=alike), search.subsearch()
        if search.long_options:  # it may be too long to count a second time without them
            second = second.within(_SECOND_COUNT_SECONDS)
        with suppress(Stopped):
            merged = count(puzzle.merged(), second, replace(question, by=None))
            counts = replace(counts, merged=merged)
    return counts


def _count_one_by_one(puzzle: Puzzle[Any], search: Search) -> Counts:
    found = 0
    for found, _ in enumerate(Solutions(puzzle, search, explains=False), 1):
        search.report(found)
    return Counts(found)


def estimate(puzzle: Puzzle[Any], search: Search, question: Count) -> Estimate:
    if not (planner := kind_of(puzzle).planner()):
        raise InputError(f"counts of {puzzle.kind} puzzles cannot be estimated")
    return planner.estimate(posed(puzzle, search, question), search, question)


def save_solutions(
    puzzle: Puzzle[Any], search: Search, question: Solve, path: Path, force: bool
) -> int:
    if format_of(path) != "jsonl":
        cause = "a listing that can be resumed or spread out needs a .jsonl file"
        raise InputError(cause, str(path))
    if question.proof:
        raise InputError("a listing that can be resumed writes no proof; ask for one solution")
    if question.random or question.hardest:
        raise InputError("a listing of all solutions is in no order, so neither random nor hardest")
    if planner := kind_of(puzzle).planner():
        puzzle = posed(puzzle, search, question)
        return planner.save_solutions(puzzle, search, question, path, force)
    found, solutions = 0, Solutions(puzzle, search, question)
    with replacing(path) as stream:
        for found, solution in enumerate(solutions, 1):
            stream.write(solution.dumps("jsonl"))
            search.report(found)
    return found


def most(puzzle: Puzzle[Any], search: Search, question: Most) -> Optimum:
    def check_best(best: Optimum) -> Optimum:
        checked(best.solution, kind_of(puzzle).checker(best.solution.puzzle))
        return best

    try:
        return check_best(kind_of(puzzle).most(posed(puzzle, search, question), search, question))
    except Stopped as why:
        why.solutions = (check_best(why.best).solution,)
        raise


def unique(puzzle: Puzzle[Any], search: Search, question: Unique) -> Uniqueness:
    puzzle, found = posed(puzzle, search, question), []
    solving = Solve(up_to=question.up_to, symmetric=question.symmetric, proof=question.proof)
    with closing(Solutions(puzzle, search, solving)) as solutions:
        try:
            for solution in islice(solutions, 2):
                found.append(solution)
        except Stopped as stopped:
            stopped.solutions = tuple(found)
            raise
    if question.proof and len(found) == 1:
        each_image = Solve(up_to="none" if "up_to" in kind_of(puzzle).options else None)
        images = list(Solutions(puzzle, search.subsearch(), each_image))
        write_proof(puzzle, images, question.proof, search)
    if len(found) < 2:
        return Uniqueness("unique" if found else "unsolvable", tuple(found), solutions.reason)
    first, second = (solution._contents() for solution in found)
    differing = sorted(cell for cell in first | second if first.get(cell) != second.get(cell))
    kind = kind_of(puzzle)
    marks = kind.explainer().agreed_marks(puzzle, found, search) if kind.explains else None
    agreed = None if marks is None else tuple(marks)
    verdict = Uniqueness("multiple", tuple(found), None, tuple(differing), agreed, marks)
    if alike := puzzle.alike():
        verdict = replace(verdict, alike=alike)
        with suppress(Stopped):
            merged = unique(puzzle.merged(), search.subsearch(), replace(question, proof=None))
            verdict = replace(verdict, merged=merged)
    return verdict


def check(puzzle: Puzzle[S], search: Search, solutions: Sequence[S]) -> list[list[Violation]]:
    """The rules that each solution breaks."""
    kind, checker = kind_of(puzzle), kind_of(puzzle).checker(puzzle)
    return [checker(kind.completed(solution, search)) for solution in solutions]


def read_solutions(puzzle: Puzzle[S], text: Text, convention: str | None) -> list[S]:
    source, solutions = as_source(text), []
    with located(source.name):
        if not is_json(source):
            solutions = list(kind_of(puzzle).read_solutions(puzzle, source, convention))
        elif convention:
            raise InputError("a convention is for numbered lines, and this is JSON")
        else:
            for line, values in json_solutions(source):
                with located(line=line):
                    solutions.append(puzzle.solution_from_json(values))
        if not solutions:
            raise InputError("it holds no solution")
    return solutions


def check_partial(
    puzzle: Puzzle[Any], search: Search, question: Question, grid: Text
) -> list[Violation]:
    hinter = kind_of(puzzle).hinter()
    return hinter.wrong_marks(_to_advise_on(puzzle, search, question), grid, search)


def hint(puzzle: Puzzle[Any], search: Search, question: Question, grid: Text | None) -> Hint:
    return kind_of(puzzle).hinter().hint(_to_advise_on(puzzle, search, question), grid, search)


def explain(
    puzzle: Puzzle[Any], search: Search, question: Question, grid: Text | None
) -> Explanation:
    explainer = kind_of(puzzle).explainer()
    return explainer.explain(_to_advise_on(puzzle, search, question), grid, search)


def _to_advise_on(puzzle: P, search: Search, question: Question) -> P:
    """Advice takes many short searches, which can be neither saved nor spread out."""
    search.refuse_long_options()
    if puzzle._doubt and not first_solutions(puzzle, search, 1):
        raise copy(puzzle._doubt)
    return posed(puzzle, search, question)


def checked(solution: S, checker: Checker) -> S:
    """Return a solver's answer if the checker passes it. No other may be shown."""
    if violations := checker(solution):
        raise Failure(f"this is a bug: the solver's answer breaks a rule ({violations[0]})")
    return solution


def why_unsolvable(puzzle: Puzzle[Any], search: Search, question: Question = ANY_SOLUTION) -> str:
    """The reason to give, for a puzzle that has been proved to have no solution."""
    if puzzle._doubt:
        raise copy(puzzle._doubt)
    puzzle = posed(puzzle, search, question)
    return kind_of(puzzle).reason(puzzle, search.subsearch(), question) or EXHAUSTED
