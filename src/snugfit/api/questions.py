"""The questions that front ends put to a puzzle. Each answer is a Report."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any

from snugfit.api import loading
from snugfit.api.reports import Report, stopped, unsolvable
from snugfit.api.views import text_rows
from snugfit.api.wording import (
    count_lines,
    estimate_lines,
    explanation_lines,
    step_lines,
    uniqueness_line,
)
from snugfit.core.errors import Stopped
from snugfit.core.puzzle import Puzzle, why_unsolvable
from snugfit.core.results import Names, Violation
from snugfit.core.search import Search, fresh_seed
from snugfit.core.solution import Solution
from snugfit.kinds.registry import all_kinds, kind_of
from snugfit.text.source import Source
from snugfit.text.styled import Row, rows_of
from snugfit.text.wording import listed, plural

SearchOptions = Mapping[str, Any]  # the keywords of a search
Question = Callable[[Puzzle[Any], SearchOptions], Report]


def validate(options: SearchOptions) -> None:
    """Refuse values that no puzzle would take, so that a batch complains only once."""
    search = Search.of(options)
    if any(value is not None and value is not False for value in search.own_options.values()):
        for kind in all_kinds():
            if kind.validate_options:
                kind.validate_options(search)


def solve(puzzle: Puzzle[Any], options: SearchOptions) -> Report:
    options = _seeded(options)
    with closing(Browser(puzzle, options)) as browser:
        report = browser.next()
    report = replace(report, lines=()) if report.solutions else report  # it needs no number
    return _with_seed(report, options)


class Browser:
    """Solutions one at a time, for someone who may ask for the next."""

    def __init__(self, puzzle: Puzzle[Any], options: SearchOptions) -> None:
        self._solutions = puzzle.solutions(**options)
        self._counted_as = _counted_as(puzzle, options)
        self._found = 0

    def next(self) -> Report:
        """A report with no solutions is the last."""
        try:
            solution = next(self._solutions, None)
        except Stopped as why:
            so_far = f"{plural(self._found, 'solution')} so far"
            return stopped(
                why, so_far if self._found else "no solution was found yet", solutions=[]
            )
        if solution is None and not self._found:
            return unsolvable(self._solutions.reason, solutions=[])
        if solution is None:
            total = f"{plural(self._found, 'solution')}{self._counted_as}"
            return Report("solved", [f"That is all: {total}."])
        self._found += 1
        values = {"solutions": [solution.to_json()]}
        return Report(
            "solved", [f"Solution {self._found}"], values, [solution], text_rows(solution)
        )

    def close(self) -> None:
        self._solutions.close()


def stream(
    each: Callable[[Solution, int], None],
    limit: int | None,
    puzzle: Puzzle[Any],
    options: SearchOptions,
) -> Report:
    """Hand over solutions as they come, and sum up."""
    options = _seeded(options)
    return _with_seed(_stream(each, limit, puzzle, options), options)


def _stream(
    each: Callable[[Solution, int], None],
    limit: int | None,
    puzzle: Puzzle[Any],
    options: SearchOptions,
) -> Report:
    found = 0
    try:
        with closing(puzzle.solutions(**options)) as solutions:
            for found, solution in enumerate(islice(solutions, limit), 1):
                each(solution, found)
    except Stopped as why:
        return stopped(why, f"{plural(found, 'solution')} so far", found=found)
    if not found:
        return unsolvable(solutions.reason, found=0)
    remark = "; the limit was reached" if found == limit else _counted_as(puzzle, options)
    if options.get("random"):
        remark = " drawn independently"
    return Report("solved", [f"{plural(found, 'solution')}{remark}."], {"found": found})


def save_all(path: Path, puzzle: Puzzle[Any], options: SearchOptions) -> Report:
    search = Search.of(options)  # its clock starts now
    try:
        found = puzzle.save_solutions(path, **options)
    except Stopped as why:
        return stopped(why, f"{plural(why.at_least, 'solution')} so far", found=why.at_least)
    if not found:
        return unsolvable(why_unsolvable(puzzle, search.aside()), found=0)
    line = f"{plural(found, 'solution')}{_counted_as(puzzle, options)}."
    return Report("solved", [line], {"found": found})


def count(puzzle: Puzzle[Any], options: SearchOptions) -> Report:
    search = Search.of(options)  # its clock starts now
    try:
        counts = puzzle.count(**options)
    except Stopped as why:
        return _stopped_count(why, "solution")
    values = asdict(counts, dict_factory=_without_nones)
    lines = count_lines(counts)
    if counts.alike:
        lines.append(
            _about_alike(counts.alike) + " Taken as interchangeable:" * bool(counts.merged)
        )
        lines += count_lines(counts.merged) if counts.merged else []
    if not counts.total:
        values["reason"] = why_unsolvable(puzzle, search.aside(symmetric=options.get("symmetric")))
        lines.append(f"No solution: {values['reason']}.")
    return Report("complete", lines, values)


def estimate(puzzle: Puzzle[Any], options: SearchOptions) -> Report:
    try:
        found = puzzle.estimate(**options)
    except Stopped as why:
        return stopped(why, "there is no estimate yet")
    return Report("estimated", estimate_lines(found), {"estimate": asdict(found)})


def census(kind: str, options: SearchOptions) -> Report:
    try:
        result = loading.census(kind, **options)
    except Stopped as why:
        return _stopped_count(why, "solved arrangement")
    lines = [f"{number:>9,} {name}" for name, number in asdict(result).items()]
    return Report("complete", lines, asdict(result) | {"total": result.solved})


def unique(puzzle: Puzzle[Any], options: SearchOptions, mark: str = "star") -> Report:
    """`mark` is what the front end puts on the marked cells."""
    try:
        verdict = puzzle.unique(**options)
    except Stopped as why:
        known = "nothing is known yet"
        if why.solutions:
            known = "there is a solution, but there may be more"
        return stopped(why, known, solutions=[each.to_json() for each in why.solutions])
    if verdict.status == "unsolvable":
        return unsolvable(verdict.reason, solutions=[])
    values: dict[str, Any] = {"solutions": [each.to_json() for each in verdict.solutions]}
    grids: list[Row] = []
    for solution in verdict.solutions:
        grids += [[], *text_rows(solution, set(verdict.differing))]
    if verdict.status == "multiple":
        values["differing"] = verdict.differing
    if verdict.agreed_marks is not None and (rows_showing := kind_of(puzzle).rows_showing):
        values["agreed"] = verdict.agreed
        grids += rows_of("", "All solutions agree on these cells; ? marks the others.", "")
        grids += rows_showing(puzzle, verdict.agreed_marks)
    lines = [uniqueness_line(verdict, _counted_as(puzzle, options), mark)]
    if verdict.alike:
        values["alike"] = verdict.alike
        lines.append(_about_alike(verdict.alike))
    if verdict.merged is not None:
        values["merged"] = {"status": verdict.merged.status}
        still = "unique" if verdict.merged else "still not unique"
        lines[-1] += f" Taken as interchangeable, the puzzle is {still}."
    return Report(verdict.status, lines, values, verdict.solutions, grids, verdict.differing)


def check(text: Source, convention: str | None, puzzle: Puzzle[Any]) -> Report:
    solutions, checker = puzzle.read_solutions(text, convention), kind_of(puzzle).checker(puzzle)
    violations = []
    for number, solution in enumerate(solutions, 1):
        which = f"solution {number}: " if len(solutions) > 1 else ""
        violations += [replace(each, message=which + each.message) for each in checker(solution)]
    if violations:
        report = _faults("Invalid:", violations)
    else:
        valid = "Valid." if len(solutions) == 1 else f"All {len(solutions):,} solutions are valid."
        report = Report("valid", [valid], {"violations": []})
    return replace(report, solutions=solutions)


def check_partial(grid: Source, puzzle: Puzzle[Any], options: SearchOptions) -> Report:
    try:
        violations = puzzle.check_partial(grid, **options)
    except Stopped as why:
        return stopped(why, "nothing is known yet", violations=[])
    if violations:
        return _faults("It cannot be completed:", violations)
    return Report("completable", ["So far so good: it can be completed."], {"violations": []})


def hint(grid: Source | str | None, puzzle: Puzzle[Any], options: SearchOptions) -> Report:
    try:
        found = puzzle.hint(grid, **options)
    except Stopped as why:
        return stopped(why, "no hint was found yet", cells=[], value=None, because=[])
    hint_rows = kind_of(puzzle).hint_rows
    rows = hint_rows(puzzle, found) if hint_rows else []
    return Report(
        found.status,
        found.message.splitlines(),
        found.to_json(),
        grids=[[], *rows] if rows else [],
        marked=found.cells or found.wrong,
        advice=found,
    )


def explain(grid: Source | str | None, puzzle: Puzzle[Any], options: SearchOptions) -> Report:
    try:
        found = puzzle.explain(grid, **options)
    except Stopped as why:
        steps = [step.to_json() for step in why.steps]
        report = stopped(why, f"{plural(len(steps), 'step')} so far", grade=None, steps=steps)
        return replace(report, lines=[*step_lines(why.steps), *report.lines])
    values: dict[str, Any] = {
        "grade": found.grade,
        "steps": [step.to_json() for step in found.steps],
    }
    if found.status == "unsolvable":
        values |= {"reason": found.reason, "wrong": found.wrong}
    return Report(found.status, explanation_lines(found), values, marked=found.wrong, advice=found)


def _about_alike(alike: Names) -> str:
    sets = "; so are ".join(listed(names) for names in alike[1:4])
    return (
        f"The pieces {listed(alike[0])} are alike but for their names{sets and '; so are '}{sets}."
    )


def _seeded(options: SearchOptions) -> SearchOptions:
    """Random draws get their seed here, so that the report can give it."""
    lacks_one = options.get("random") and options.get("seed") is None
    return {**options, "seed": fresh_seed()} if lacks_one else options


def _with_seed(report: Report, options: SearchOptions) -> Report:
    if not options.get("random") or report.status == "unsolvable":
        return report
    lines = [*report.lines, f"Random, with seed {options['seed']}."]
    return replace(report, lines=lines, values=report.values | {"seed": options["seed"]})


def _without_nones(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in pairs if value is not None}


def _counted_as(puzzle: Puzzle[Any], options: SearchOptions) -> str:
    counted_as = kind_of(puzzle).counted_as
    return counted_as(Search.of(options)) if counted_as else ""


def _stopped_count(why: Stopped, noun: str) -> Report:
    return stopped(why, f"at least {plural(why.at_least, noun)}", at_least=why.at_least)


def _faults(heading: str, violations: list[Violation]) -> Report:
    return Report(
        "invalid",
        [heading, *(f"  {violation}" for violation in violations)],
        {"violations": [asdict(violation) for violation in violations]},
        marked=tuple(cell for violation in violations for cell in violation.cells),
    )
