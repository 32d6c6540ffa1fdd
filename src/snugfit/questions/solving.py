"""Solutions: one, one at a time, or a stream of them."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from snugfit.core.errors import InputError, Stopped
from snugfit.core.questions import Solve
from snugfit.core.search import Search, fresh_seed
from snugfit.kinds import asking
from snugfit.kinds.asking import Solutions, why_unsolvable
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.kinds.writing import kind_of, text_rows
from snugfit.questions.reports import Report, counted_as, stopped, unsolvable
from snugfit.text.wording import plural

_ASSEMBLING_SECONDS = 10  # for a solution that can be put together, where none was asked for
_MAY_BE_LOCKED = (
    "These pieces interlock. It is not known whether this filling, or any other, can be put"
    " together: ask to assemble it."
)
_ALL_LOCKED = (
    "These pieces interlock, and straight slides cannot put together this filling or any other."
)


def solve(puzzle: Puzzle[Any], search: Search, question: Solve) -> Report:
    question = _seeded(question)
    with closing(Browser(puzzle, search, question)) as browser:
        report = browser.next()
    if report.status == "solved":  # it needs no number
        report = replace(report, lines=report.lines[1:])
    return _with_seed(report, question)


class Browser:
    """Solutions one at a time, for someone who may ask for the next."""

    def __init__(self, puzzle: Puzzle[Any], search: Search, question: Solve) -> None:
        self._puzzle, self._search, self._question = puzzle, search, replace(question, proof=None)
        self._solutions = Solutions(puzzle, search, question)
        self._counted_as = counted_as(puzzle, question)
        self._found = self._to_skip = 0

    def next(self) -> Report:
        """Report the next solution. One that is not "solved", or has no solutions, is the last."""
        try:
            solution = next(islice(self._solutions, self._to_skip, None), None)
        except Stopped as why:
            return _stopped(why, self._found)
        if solution is None and not self._found:
            return unsolvable(self._solutions.reason, solutions=[])
        if solution is None:
            total = f"{plural(self._found, 'solution')}{self._counted_as}"
            return Report("solved", [f"That is all: {total}."])
        self._found, self._to_skip, warning = self._found + 1, 0, None
        is_unasked = self._found == 1 and not self._question.moves
        if is_unasked and kind_of(solution).may_interlock(solution):
            solution, warning = self._put_together(solution)
        values: dict[str, Any] = {"solutions": [solution.to_json()]}
        lines = [f"Solution {self._found}"]
        if warning:
            values["warning"], lines = warning, [*lines, warning]
        return Report("solved", lines, values, [solution], partial(text_rows, solution))

    def close(self) -> None:
        self._solutions.close()

    def _put_together(self, filling: Any) -> tuple[Solution, str | None]:
        """A solution that slides assemble, if one is soon found, or else this with a warning."""
        trial, kind = self._search.subsearch().within(_ASSEMBLING_SECONDS), kind_of(filling)
        sliding = self._puzzle.with_moves("slides")
        try:
            solution = kind.completed(replace(filling, puzzle=sliding), trial)
            if not kind.checker(sliding)(solution):
                return solution if solution.level != "1" else filling, None
            if self._question.random:
                return filling, "These pieces interlock: slides cannot put this filling together."
            found = asking.first_solutions(sliding, trial, 1, self._question)
        except Stopped:
            return filling, _MAY_BE_LOCKED
        if not found:
            with suppress(InputError):  # only some puzzles can be searched for turns
                sliding.with_moves("turns")
                return filling, f"{_ALL_LOCKED} Turns may: ask for them."
            return filling, _ALL_LOCKED
        self._solutions.close()
        self._solutions, self._to_skip = Solutions(sliding, self._search, self._question), 1
        self._counted_as += ", that can be put together"
        return found[0], None


def _stopped(why: Stopped, found: int) -> Report:
    if not why.solutions:
        known = f"{plural(found, 'solution')} so far" if found else "no solution was found yet"
        return stopped(why, known, solutions=[])
    (best,) = why.solutions
    report = stopped(why, "this is the hardest so far", solutions=[best.to_json()])
    return replace(report, solutions=[best], grids=partial(text_rows, best))


def stream(
    puzzle: Puzzle[Any],
    search: Search,
    question: Solve,
    each: Callable[[Solution, int], None],
    limit: int | None,
) -> Report:
    """Hand over solutions as they come, and sum up."""
    question, found = _seeded(question), 0
    try:
        with closing(Solutions(puzzle, search, question)) as solutions:
            for found, solution in enumerate(islice(solutions, limit), 1):
                each(solution, found)
    except Stopped as why:
        for solution in why.solutions:
            each(solution, found := found + 1)
        report = stopped(why, f"{plural(found, 'solution')} so far", found=found)
        return _with_seed(report, question)
    if not found:
        return unsolvable(solutions.reason, found=0)
    remark = "; the limit was reached" if found == limit else counted_as(puzzle, question)
    if question.random:
        remark = " drawn independently"
    report = Report("solved", [f"{plural(found, 'solution')}{remark}."], {"found": found})
    return _with_seed(report, question)


def save_all(
    puzzle: Puzzle[Any], search: Search, question: Solve, path: Path, force: bool
) -> Report:
    try:
        found = asking.save_solutions(puzzle, search, question, path, force)
    except Stopped as why:
        return stopped(why, f"{plural(why.at_least, 'solution')} so far", found=why.at_least)
    if not found:
        return unsolvable(why_unsolvable(puzzle, search, question), found=0)
    line = f"{plural(found, 'solution')}{counted_as(puzzle, question)}."
    return Report("solved", [line], {"found": found})


def _seeded(question: Solve) -> Solve:
    """Random draws get their seed here, so that the report can give it."""
    needs_seed = question.random and question.seed is None
    return replace(question, seed=fresh_seed()) if needs_seed else question


def _with_seed(report: Report, question: Solve) -> Report:
    if not question.random or report.status == "unsolvable":
        return report
    lines = [*report.lines, f"Random, with seed {question.seed}."]
    return replace(report, lines=lines, values=report.values | {"seed": question.seed})
