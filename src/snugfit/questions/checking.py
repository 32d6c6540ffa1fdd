"""Whether a puzzle is unique, and whether some work on it is right."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

from snugfit.core.errors import Stopped
from snugfit.core.questions import Question, Unique
from snugfit.core.results import Uniqueness, Violation
from snugfit.core.search import Search
from snugfit.kinds import asking
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.writing import kind_of, text_rows
from snugfit.questions.reports import Report, about_alike, counted_as, stopped, unsolvable
from snugfit.text.source import Source
from snugfit.text.styled import Row, rows_of


def unique(puzzle: Puzzle[Any], search: Search, question: Unique, mark: str = "star") -> Report:
    """`mark` is what the front end puts on the marked cells."""
    try:
        verdict = asking.unique(puzzle, search, question)
    except Stopped as why:
        known = "nothing is known yet"
        if why.solutions:
            known = "there is a solution, but there may be more"
        return stopped(why, known, solutions=[each.to_json() for each in why.solutions])
    if verdict.status == "unsolvable":
        return unsolvable(verdict.reason, solutions=[])
    values: dict[str, Any] = {"solutions": [each.to_json() for each in verdict.solutions]}
    if verdict.status == "multiple":
        values["differing"] = verdict.differing
    if verdict.agreed_marks is not None:
        values["agreed"] = verdict.agreed
    which = counted_as(puzzle, question)
    lines = [f"Unique: there is exactly one solution{which}."]
    if not verdict:
        lines = [f"Not unique{which}: here are two solutions, with a {mark} where they differ."]
        lines += filter(None, [kind_of(puzzle).why_several(puzzle)])
    if verdict.alike:
        values["alike"] = verdict.alike
        lines.append(about_alike(verdict.alike))
    if verdict.merged is not None:
        values["merged"] = {"status": verdict.merged.status}
        still = "unique" if verdict.merged else "still not unique"
        lines[-1] += f" Taken as interchangeable, the puzzle is {still}."
    grids = partial(_compared, puzzle, verdict)
    return Report(verdict.status, lines, values, verdict.solutions, grids, verdict.differing)


def _compared(puzzle: Puzzle[Any], verdict: Uniqueness) -> list[Row]:
    rows: list[Row] = []
    for solution in verdict.solutions:
        rows += [[], *text_rows(solution, set(verdict.differing))]
    if verdict.agreed_marks is not None:
        rows += rows_of("", "All solutions agree on these cells; ? marks the others.", "")
        rows += kind_of(puzzle).step_artist().rows_showing(puzzle, verdict.agreed_marks)
    return rows


def check(
    puzzle: Puzzle[Any], search: Search, question: Question, text: Source, convention: str | None
) -> Report:
    puzzle = asking.posed(puzzle, search, question)
    solutions, violations = puzzle.read_solutions(text, convention), []
    for number, own in enumerate(asking.check(puzzle, search, solutions), 1):
        which = f"solution {number}: " if len(solutions) > 1 else ""
        violations += [replace(each, message=which + each.message) for each in own]
    if violations:
        report = _faults("Invalid:", violations)
    else:
        valid = "Valid." if len(solutions) == 1 else f"All {len(solutions):,} solutions are valid."
        report = Report("valid", [valid], {"violations": []})
    return replace(report, solutions=solutions)


def check_partial(puzzle: Puzzle[Any], search: Search, question: Question, grid: Source) -> Report:
    try:
        violations = asking.check_partial(puzzle, search, question, grid)
    except Stopped as why:
        return stopped(why, "nothing is known yet", violations=[])
    if violations:
        return _faults("It cannot be completed:", violations)
    return Report("completable", ["So far so good: it can be completed."], {"violations": []})


def _faults(heading: str, violations: list[Violation]) -> Report:
    return Report(
        "invalid",
        [heading, *(f"  {violation}" for violation in violations)],
        {"violations": [asdict(violation) for violation in violations]},
        marked=tuple(cell for violation in violations for cell in violation.cells),
    )
