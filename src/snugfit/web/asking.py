"""The questions that a job can be, and their answers as JSON."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from snugfit.api import questions
from snugfit.api.generating import generate
from snugfit.api.loading import is_on_disk
from snugfit.api.reports import Report
from snugfit.api.saving import advice_file
from snugfit.api.views import kind_named, kind_of, sketcher_of
from snugfit.core.errors import InputError, unknown
from snugfit.core.puzzle import Puzzle
from snugfit.core.search import Search
from snugfit.core.solution import Solution
from snugfit.text.source import Source
from snugfit.text.values import entry, expect, integer
from snugfit.web import reading
from snugfit.web.browsing import nth_solution
from snugfit.web.jobs import Job, Task, Values

# Nothing that names a file or a machine.
_OPTIONS = {"timeout": float, "threads": int, "up_to": str, "assemble": bool, "hardest": bool}
_LONGEST_TEXT = 200_000  # of a solution, to show beside it


@dataclass
class Asking:
    request: Values
    job: Job

    @cached_property
    def puzzle(self) -> Puzzle[Any]:
        return reading.puzzle_in(entry(self.request, "puzzle", "this question"))

    @property
    def options(self) -> Values:
        return {
            **self.request.get("options", {}),
            "cancel": self.job.cancel,
            "progress": self.job.note,
        }

    @property
    def work(self) -> Source | None:
        """As text that the command line reads, or as the page's values."""
        work = self.request.get("work")
        if isinstance(work, dict):
            with reading.well_formed("work"):
                work = sketcher_of(self.puzzle).work_text(self.puzzle, work)
        return None if work is None else Source.of(expect(work, str, "the work"), "The work")

    def text(self, key: str) -> str:
        return expect(entry(self.request, key, "this question"), str, repr(key))

    def answer(self, report: Report) -> Values:
        """What `--json` gives, and then what the page shows."""
        sketcher, lines = sketcher_of(self.puzzle), [line.strip() for line in report.lines]
        marked = sketcher.spots(self.puzzle, report.marked)
        if report.status in ("unsolvable", "complete") and report.values.get("reason"):
            words, blamed = sketcher.blame(self.puzzle, report.values["reason"])
            lines = [line.replace(report.values["reason"], words) for line in lines]
            marked += blamed
        shown = [self.shown(solution) for solution in report.solutions]
        page = {"lines": lines, "marked": marked, "shown": shown}
        return {"status": report.status, **report.values, **page}

    def shown(self, solution: Solution) -> Values:
        return sketcher_of(solution).shown(solution) | {"text": str(solution)[:_LONGEST_TEXT]}


def task_for(request: object) -> Task:
    values = expect(request, dict, "a request")
    question = expect(entry(values, "question", "a request"), str, "the question")
    if question not in _QUESTIONS:
        raise unknown("question", question, _QUESTIONS)
    for name, value in expect(values.get("options", {}), dict, "the options").items():
        if name not in _OPTIONS:
            raise unknown("option", name, _OPTIONS)
        if not isinstance(value, (int, float) if _OPTIONS[name] is float else _OPTIONS[name]):
            raise InputError(f"{json.dumps(value)[:60]} cannot be the value of {name}")
    return lambda job: _QUESTIONS[question](Asking(values, job))


def _solve(asking: Asking) -> Values:
    number = integer(asking.request.get("number", 1), "the number", 1)
    search = json.dumps([asking.request.get("puzzle"), asking.request.get("options")])
    return asking.answer(nth_solution(search, number, lambda: asking.puzzle, asking.options))


def _check(asking: Asking) -> Values:
    if asking.work is None:
        raise InputError("this question needs 'work'")
    return asking.answer(questions.check_partial(asking.work, asking.puzzle, asking.options))


def _is_solved(asking: Asking) -> Values:
    puzzle, search = asking.puzzle, Search(cancel=asking.job.cancel)
    with reading.well_formed("work"):
        is_solved = sketcher_of(puzzle).is_solved(puzzle, asking.request["work"], search)
    return {"status": "solved" if is_solved else "unfinished"}


def _describe(asking: Asking) -> Values:
    return {"status": "described", "aids": sketcher_of(asking.puzzle).aids(asking.puzzle)}


def _parts(asking: Asking) -> Values:
    with reading.well_formed("sketch"):
        drawn = asking.request["puzzle"]
        parts = kind_named(drawn["kind"]).sketcher().parts(drawn["sketch"], asking.text("name"))
    return {"status": "found", "parts": parts}


def _generate(asking: Asking) -> Values:
    """With a puzzle, the new one is like it."""
    request, size = asking.request, asking.request.get("size")
    if size is not None and (not re.fullmatch(r"\d+(x\d+)*", str(size)) or is_on_disk(str(size))):
        raise InputError("a size is written like 10x10")
    like = asking.puzzle if "puzzle" in request else None
    kind = like.kind if like else asking.text("kind")
    made = generate(
        kind, size, request.get("seed"), request.get("difficulty"), like, **asking.options
    )
    return {"status": "generated", "puzzle": str(made)}


def _export(asking: Asking) -> Values:
    """The puzzle, or a `solution` of it, or its `explanation`, as a file."""
    puzzle, format = asking.puzzle, asking.text("format") if "format" in asking.request else None
    if solution := asking.request.get("solution"):
        if faults := puzzle.check(expect(solution, dict, "the solution")):
            raise InputError(f"this is no solution: {faults[0]}")
        content = kind_of(puzzle).solution_from_json(puzzle, solution).dumps(format)
    elif asking.request.get("explanation"):
        report = questions.explain(asking.work, puzzle, asking.options)
        if report.advice is None:
            return asking.answer(report)
        content = advice_file(puzzle, report, format or "pdf", None)
    elif asking.request.get("booklet"):
        from snugfit.api.booklet import booklet  # Matplotlib

        content = booklet([puzzle], puzzle.title or None, **asking.options)
    else:
        content = puzzle.dumps(format) if format else str(puzzle).encode()
    return {"status": "exported", "base64": base64.b64encode(content).decode()}


_QUESTIONS: dict[str, Callable[[Asking], Values]] = {
    "solve": _solve,
    "count": lambda a: a.answer(questions.count(a.puzzle, a.options)),
    "estimate": lambda a: a.answer(questions.estimate(a.puzzle, a.options)),
    "unique": lambda a: a.answer(questions.unique(a.puzzle, a.options, mark="ring")),
    "hint": lambda a: a.answer(questions.hint(a.work, a.puzzle, a.options)),
    "explain": lambda a: a.answer(questions.explain(a.work, a.puzzle, a.options)),
    "check": _check,
    "solved": _is_solved,
    "describe": _describe,
    "parts": _parts,
    "generate": _generate,
    "export": _export,
}
