"""The questions that a job can be, and their answers as JSON."""

from __future__ import annotations

import base64
import io
import json
import re
import zipfile
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from snugfit.core.errors import InputError, unknown
from snugfit.core.questions import Count, Most, Question, Smallest, Solve, Unique
from snugfit.core.search import Search
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.registry import kind_named
from snugfit.kinds.solution import Solution
from snugfit.kinds.writing import files_of, kind_of
from snugfit.questions import advising, checking, counting, optimising, solving
from snugfit.questions.generating import generate
from snugfit.questions.loading import is_on_disk
from snugfit.questions.saving import advice_file
from snugfit.text.values import entry, expect, integer
from snugfit.web.asking import Asking, require_packing, shown_alone
from snugfit.web.browsing import nth_solution
from snugfit.web.designing import design
from snugfit.web.jobs import Job, Task, Values
from snugfit.web.sketch_forms import checked_sketch_for_parts

# Nothing that names a file or a machine.
_OPTIONS: dict[str, Any] = {"timeout": int | float, "threads": int} | {
    each.name: str if each.metadata["choices"] else each.type
    for form in (Solve, Count)
    for each in fields(form)
}
_MEASURES = ("unit", "clearance", "bed")


def task_for(request: object) -> Task:
    values = expect(request, dict, "a request")
    question = expect(entry(values, "question", "a request"), str, "the question")
    if question not in _QUESTIONS:
        raise unknown("question", question, _QUESTIONS)
    for name, value in expect(values.get("options", {}), dict, "the options").items():
        if name not in _OPTIONS:
            raise unknown("option", name, _OPTIONS)
        if not isinstance(value, _OPTIONS[name]):
            raise InputError(f"{json.dumps(value)[:60]} cannot be the value of {name}")

    def task(job: Job) -> Values:
        return _QUESTIONS[question](Asking(values, job))

    return task


def _solve(asking: Asking) -> Values:
    number = integer(asking.request.get("number", 1), "the number", 1)
    search = json.dumps([asking.request.get(key) for key in ("puzzle", "options", "keep", "work")])
    return asking.answer(nth_solution(search, number, asking.puzzle.merged(), *asking.asked(Solve)))


def _random(asking: Asking) -> Values:
    asked = asking.asked(Solve, random=True, seed=asking.request.get("seed"))
    return asking.answer(solving.solve(asking.puzzle.merged(), *asked))


def _most(asking: Asking) -> Values:
    asked = asking.asked(Most, cells=asking.flag("cells"))
    return asking.answer(optimising.most_report(require_packing(asking.puzzle), *asked))


def _smallest(asking: Asking) -> Values:
    asked = asking.asked(Smallest, solid=asking.flag("solid"))
    report = optimising.smallest_report(require_packing(asking.puzzle), *asked)
    answer = {"status": report.status, **report.values, "lines": report.lines}
    for solution in report.solutions:
        answer |= {"shown": [shown_alone(solution)], "puzzle": str(solution.puzzle)}
    return answer


def _count(asking: Asking) -> Values:
    return asking.answer(counting.count(asking.puzzle.merged(), *asking.asked(Count)))


def _estimate(asking: Asking) -> Values:
    return asking.answer(counting.estimate(asking.puzzle.merged(), *asking.asked(Count)))


def _unique(asking: Asking) -> Values:
    return asking.answer(
        checking.unique(asking.puzzle.merged(), *asking.asked(Unique), mark="ring")
    )


def _hint(asking: Asking) -> Values:
    return asking.answer(advising.hint(asking.puzzle, *asking.asked(Question), asking.work))


def _explain(asking: Asking) -> Values:
    return asking.answer(advising.explain(asking.puzzle, *asking.asked(Question), asking.work))


def _check(asking: Asking) -> Values:
    if asking.work is None:
        raise InputError("this question needs 'work'")
    return asking.answer(
        checking.check_partial(asking.puzzle, *asking.asked(Question), asking.work)
    )


def _is_solved(asking: Asking) -> Values:
    puzzle, search = asking.puzzle, Search(cancel=asking.job.cancel)
    is_solved = kind_of(puzzle).sketcher().is_solved(puzzle, asking.work_values(puzzle), search)
    return {"status": "solved" if is_solved else "unfinished"}


def _describe(asking: Asking) -> Values:
    return {"status": "described", "aids": kind_of(asking.puzzle).sketcher().aids(asking.puzzle)}


def _parts(asking: Asking) -> Values:
    drawn = entry(asking.request, "puzzle", "this question")
    kind = kind_named(expect(entry(drawn, "kind", "this question's puzzle"), str, "the kind"))
    sketch = checked_sketch_for_parts(kind.name, entry(drawn, "sketch", "this question's puzzle"))
    return {"status": "found", "parts": kind.sketcher().parts(sketch, asking.text("name"))}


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
    """The puzzle as a file, or one of its solutions."""
    measures = expect(asking.request.get("measures", {}), dict, "the measures")
    if stray := measures.keys() - _MEASURES:
        raise unknown("measure", min(stray), _MEASURES)
    if "solution" in asking.request:
        return _exported(_checked_solution(asking), asking.format, measures)
    if not asking.format:
        return _file(str(asking.puzzle).encode())
    return _exported(asking.puzzle, asking.format, measures)


def _exported(document: Puzzle[Any] | Solution, format: str | None, measures: Values) -> Values:
    """Parts that take several plates come as one zip file."""
    format = (format or document.formats[0]).lower()
    plates = files_of(document, format, measures)
    if len(plates) == 1:
        return _file(plates[0])
    extension, zipped = "laser.svg" if format == "laser" else format, io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, content in enumerate(plates, 1):
            archive.writestr(f"plate-{number}.{extension}", content)
    return _file(zipped.getvalue()) | {"plates": len(plates)}


def _explanation(asking: Asking) -> Values:
    report = advising.explain(asking.puzzle, *asking.asked(Question), asking.work)
    if report.advice is None:
        return asking.answer(report)
    return _file(advice_file(asking.puzzle, report, asking.format or "pdf", None))


def _booklet(asking: Asking) -> Values:
    from snugfit.questions.booklet import booklet  # Matplotlib

    return _file(booklet([asking.puzzle], asking.puzzle.title or None, **asking.options))


def _checked_solution(asking: Asking) -> Solution:
    values = expect(asking.request["solution"], dict, "the solution")
    # Solve answers with alike pieces merged, and a player's own solution keeps their names.
    puzzle = asking.puzzle.with_moves("none") if values.get("moves") else asking.puzzle
    puzzle = puzzle.merged() if puzzle.check(values) else puzzle
    if faults := puzzle.check(values):
        raise InputError(f"this is no solution: {faults[0]}")
    solution: Solution = puzzle.solution_from_json(values)
    return solution


def _file(content: bytes) -> Values:
    return {"status": "exported", "base64": base64.b64encode(content).decode()}


_QUESTIONS: dict[str, Callable[[Asking], Values]] = {
    "solve": _solve,
    "random": _random,
    "most": _most,
    "smallest": _smallest,
    "design": design,
    "count": _count,
    "estimate": _estimate,
    "unique": _unique,
    "hint": _hint,
    "explain": _explain,
    "check": _check,
    "solved": _is_solved,
    "describe": _describe,
    "parts": _parts,
    "generate": _generate,
    "export": _export,
    "explanation": _explanation,
    "booklet": _booklet,
}
