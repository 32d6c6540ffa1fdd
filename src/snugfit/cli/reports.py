"""The questions that commands put to a puzzle. Each answer is a Report, for people and for JSON."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from snugfit.cli import status
from snugfit.core.errors import Stopped
from snugfit.core.puzzle import Puzzle
from snugfit.core.results import Cells, Violation
from snugfit.core.search import Options, Search
from snugfit.core.solution import Solution
from snugfit.core.source import Source
from snugfit.core.styled import Row, plural, rows_of
from snugfit.core.wording import count_lines, estimate_lines, uniqueness_line

_STATUSES = {
    **dict.fromkeys(["unsolvable", "multiple", "invalid", "none"], status.NO),
    "stopped": status.STOPPED,
}


@dataclass
class Report:
    status: str
    rows: list[Row] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    solutions: Sequence[Solution] = ()
    marked: Cells = ()  # in a picture of the solutions
    failure: int | None = None  # the exit status of an error

    @property
    def exit_status(self) -> int:
        return self.failure or _STATUSES.get(self.status, status.YES)


Question = Callable[[Puzzle[Any], Options], Report]


def solve(puzzle: Puzzle[Any], options: Options) -> Report:
    try:
        with closing(puzzle.solutions(**options)) as solutions:
            solution = next(solutions, None)
    except Stopped as stopped:
        return _stopped(stopped, "no solution was found yet", solutions=[])
    if solution is None:
        return unsolvable(solutions.reason, solutions=[])
    return Report("solved", solution._rows(), {"solutions": [solution.to_json()]}, [solution])


def stream(
    each: Callable[[Solution, int], None], limit: int | None, puzzle: Puzzle[Any], options: Options
) -> Report:
    """Hand over solutions as they come, and sum up."""
    found = 0
    try:
        with closing(puzzle.solutions(**options)) as solutions:
            for found, solution in enumerate(islice(solutions, limit), 1):
                each(solution, found)
    except Stopped as stopped:
        return _stopped(stopped, f"{plural(found, 'solution')} so far", found=found)
    if not found:
        return unsolvable(solutions.reason, found=0)
    remark = (
        "; the limit was reached" if found == limit else puzzle._counted_as(options.get("up_to"))
    )
    return Report("solved", rows_of(f"{plural(found, 'solution')}{remark}."), {"found": found})


def count(puzzle: Puzzle[Any], options: Options) -> Report:
    try:
        counts = puzzle.count(**options)
    except Stopped as stopped:
        return stopped_count(stopped, "solution")
    values = {name: value for name, value in asdict(counts).items() if value is not None}
    return Report("complete", rows_of(*count_lines(counts)), values)


def estimate(puzzle: Puzzle[Any], options: Options) -> Report:
    try:
        found = puzzle.estimate(**options)
    except Stopped as stopped:
        return _stopped(stopped, "there is no estimate yet")
    return Report("estimated", rows_of(*estimate_lines(found)), {"estimate": asdict(found)})


def save_all(path: Path, puzzle: Puzzle[Any], options: Options) -> Report:
    try:
        found = puzzle.save_solutions(path, **options)
    except Stopped as stopped:
        return _stopped(
            stopped, f"{plural(stopped.at_least, 'solution')} so far", found=stopped.at_least
        )
    if not found:
        return unsolvable(puzzle._reason(Search()), found=0)
    line = f"{plural(found, 'solution')}{puzzle._counted_as(options.get('up_to'))}."
    return Report("solved", rows_of(line), {"found": found})


def unique(puzzle: Puzzle[Any], options: Options) -> Report:
    try:
        verdict = puzzle.unique(**options)
    except Stopped as stopped:
        known = (
            "there is a solution, but there may be more"
            if stopped.solutions
            else "nothing is known yet"
        )
        return _stopped(stopped, known, solutions=[each.to_json() for each in stopped.solutions])
    if verdict.status == "unsolvable":
        return unsolvable(verdict.reason, solutions=[])
    rows = rows_of(uniqueness_line(verdict, puzzle._counted_as(options.get("up_to"))))
    values: dict[str, Any] = {"solutions": [each.to_json() for each in verdict.solutions]}
    for solution in verdict.solutions:
        rows += [[], *solution._rows(set(verdict.differing))]
    if verdict.status == "multiple":
        values["differing"] = verdict.differing
    if verdict.agreed is not None:
        values["agreed"] = verdict.agreed
        rows += rows_of("", "All solutions agree on these cells; ? marks the others.", "")
        rows += verdict.solutions[0]._rows_showing(set(verdict.agreed))
    return Report(verdict.status, rows, values, verdict.solutions, verdict.differing)


def check(text: Source, convention: str | None, puzzle: Puzzle[Any], options: Options) -> Report:
    solutions = puzzle.read_solutions(text, convention)
    violations = [
        Violation(
            found.rule, found.cells, f"solution {number}: " * (len(solutions) > 1) + found.message
        )
        for number, solution in enumerate(solutions, 1)
        for found in puzzle._violations(solution)
    ]
    valid = "Valid." if len(solutions) == 1 else f"All {len(solutions):,} solutions are valid."
    report = _verdict(violations, ("valid", valid), "Invalid:")
    report.solutions = solutions
    report.marked = tuple(cell for violation in violations for cell in violation.cells)
    return report


def check_partial(grid: Source, puzzle: Puzzle[Any], options: Options) -> Report:
    try:
        violations = puzzle.check_partial(grid, **options)
    except Stopped as stopped:
        return _stopped(stopped, "nothing is known yet", violations=[])
    fine = "completable", "So far so good: it can be completed."
    return _verdict(violations, fine, "It cannot be completed:")


def hint(grid: Source | None, puzzle: Puzzle[Any], options: Options) -> Report:
    try:
        found = puzzle.hint(grid, **options)
    except Stopped as stopped:
        return _stopped(stopped, "no hint was found yet", cells=[], value=None, because=[])
    values = {"cells": found.cells, "value": found.value, "because": found.because}
    if found.status == "unsolvable":
        values["reason"] = found.message
    return Report(found.status, rows_of(found.message), values)


def unsolvable(reason: str | None, **values: Any) -> Report:
    return Report("unsolvable", rows_of(f"No solution: {reason}."), values | {"reason": reason})


def stopped_count(stopped: Stopped, noun: str) -> Report:
    return _stopped(
        stopped, f"at least {plural(stopped.at_least, noun)}", at_least=stopped.at_least
    )


def _stopped(stopped: Stopped, known: str, **values: Any) -> Report:
    advice = (f"{note[0].upper()}{note[1:]}." for note in getattr(stopped, "__notes__", []))
    return Report("stopped", rows_of(f"{str(stopped).capitalize()}: {known}.", *advice), values)


def _verdict(violations: list[Violation], fine: tuple[str, str], heading: str) -> Report:
    values = {"violations": [asdict(violation) for violation in violations]}
    if not violations:
        return Report(fine[0], rows_of(fine[1]), values)
    return Report("invalid", rows_of(heading, *(f"  {each}" for each in violations)), values)
