"""The questions that a job can be, and their answers as JSON."""

import json
import re
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import Any

from snugfit.core.errors import InputError, unknown
from snugfit.core.questions import Count, Most, Question, Smallest, Solve, Unique
from snugfit.core.search import Search
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.registry import kind_named
from snugfit.kinds.solution import Solution
from snugfit.kinds.writing import files_of, kind_of
from snugfit.pictures.sketch import Values
from snugfit.questions import advising, checking, counting, optimising, solving
from snugfit.questions.generating import generate
from snugfit.questions.loading import is_on_disk
from snugfit.questions.reports import Report
from snugfit.questions.saving import advice_file
from snugfit.text.forms import require_form
from snugfit.text.values import entry, expect, integer
from snugfit.web import research
from snugfit.web.backups import check_backup
from snugfit.web.browsing import nth_solution
from snugfit.web.designing import design
from snugfit.web.files import encoded, zipped
from snugfit.web.job_request import JobRequest, answer_with_sketches, require_packing
from snugfit.web.jobs import Task

# A request may give these options. None of them names a file or a machine.
_OPTIONS: dict[str, Any] = {"timeout": int | float, "threads": int} | {
    each.name: str if each.metadata["choices"] else each.type
    for form in (Solve, Count)
    for each in fields(form)
    if each.name != "proof"
}
_CHECK_OPTIONS = {"timeout", "threads", *(each.name for each in fields(Question))}
_MEASURES = ("unit", "clearance", "bed", "split")


def task_for(request: object) -> Task:
    """Check a request's question and options, and return the function that answers it."""
    values = expect(request, dict, "a request")
    question = expect(entry(values, "question", "a request"), str, "the question")
    if question not in _QUESTIONS:
        raise unknown("question", question, _QUESTIONS)
    for name, value in expect(values.get("options", {}), dict, "the options").items():
        if name not in _OPTIONS:
            raise unknown("option", name, _OPTIONS)
        if not isinstance(value, _OPTIONS[name]):
            raise InputError(f"{json.dumps(value)[:60]} cannot be the value of {name}")
    return lambda job: _QUESTIONS[question](JobRequest(values, job))


def _solve(request: JobRequest) -> Values:
    number = integer(request.values.get("number", 1), "the number", 1)
    name = json.dumps([request.values.get(key) for key in ("puzzle", "options", "keep", "work")])
    report = nth_solution(name, number, request.puzzle.merged(), *request.question(Solve))
    answer = request.answer(report)
    is_dead_end = report.status == "unsolvable" and request.flag("keep")
    return answer | _pieces_to_lift(request) if is_dead_end else answer


def _pieces_to_lift(request: JobRequest) -> Values:
    """Blame the player's pieces, if the puzzle can be solved without some of them."""
    given = request.values.get("options", {})
    options = {name: given[name] for name in given.keys() & _CHECK_OPTIONS}
    check = _check(JobRequest(request.values | {"keep": False, "options": options}, request.job))
    if not check["marked"]:
        return {}
    lines = [f"No solution: {'; '.join(each['message'] for each in check['violations'])}."]
    return {"lines": lines, "marked": check["marked"], "violations": check["violations"]}


def _random(request: JobRequest) -> Values:
    return _report(solving.solve, Solve, request, random=True, seed=request.values.get("seed"))


def _most(request: JobRequest) -> Values:
    asked = request.question(Most, cells=request.flag("cells"))
    return request.answer(optimising.most_report(require_packing(request.puzzle), *asked))


def _smallest(request: JobRequest) -> Values:
    asked = request.question(Smallest, solid=request.flag("solid"))
    report = optimising.smallest_report(require_packing(request.puzzle), *asked)
    answer = answer_with_sketches(report)
    if report.solutions:
        answer["puzzle"] = str(report.solutions[0].puzzle)
    return answer


def _report(
    ask: Callable[..., Report], form: type[Question], request: JobRequest, **more: Any
) -> Values:
    return request.answer(ask(request.puzzle.merged(), *request.question(form, **more)))


def _advice(advise: Callable[..., Report], request: JobRequest) -> Values:
    return request.answer(advise(request.puzzle, *request.question(Question), request.work))


def _check(request: JobRequest) -> Values:
    if request.work is None:
        raise InputError("this question needs 'work'")
    return _advice(checking.check_partial, request)


def _is_solved(request: JobRequest) -> Values:
    puzzle, search = request.puzzle, Search(cancel=request.job.cancel)
    is_solved = kind_of(puzzle).sketcher().is_solved(puzzle, request.work_values(puzzle), search)
    return {"status": "solved" if is_solved else "unfinished"}


def _describe(request: JobRequest) -> Values:
    return {"status": "described", "aids": kind_of(request.puzzle).sketcher().aids(request.puzzle)}


def _parts(request: JobRequest) -> Values:
    """Return a standard set of parts. They depend only on the sketch's grid."""
    drawn = entry(request.values, "puzzle", "this question")
    kind = kind_named(require_form(drawn, {"kind": str, "sketch": dict}, "puzzle")["kind"])
    require_form(drawn["sketch"], {"grid": str} if kind.name == "packing" else {}, "sketch")
    parts = kind.sketcher().parts(drawn["sketch"], request.text("name"))
    return {"status": "found", "parts": parts}


def _generate(request: JobRequest) -> Values:
    """Make a new puzzle. If the request has a puzzle, the new one is like it."""
    size, seed, difficulty = map(request.values.get, ("size", "seed", "difficulty"))
    if size is not None and (not re.fullmatch(r"\d+(x\d+)*", str(size)) or is_on_disk(str(size))):
        raise InputError("a size is written like 10x10")
    like = request.puzzle if "puzzle" in request.values else None
    kind = like.kind if like else request.text("kind")
    made = generate(kind, size, seed, difficulty, like, **request.options)
    return {"status": "generated", "puzzle": str(made)}


def _complete(request: JobRequest) -> Values:
    """Complete what a setter has drawn, and return the sketch that is to replace theirs."""
    drawn = entry(request.values, "puzzle", "this question")
    kind = kind_named(require_form(drawn, {"kind": str, "sketch": dict}, "puzzle")["kind"])
    sketcher = kind.sketcher()
    sketch = require_form(drawn["sketch"], sketcher.sketch_form, "sketch")
    seed, difficulty = map(request.values.get, ("seed", "difficulty"))
    options = request.options | {"symmetric": request.flag("symmetric")}
    made = generate(kind.name, None, seed, difficulty, sketcher.theme_of(sketch), **options)
    return {"status": "generated", "sketch": sketcher.completed(sketch, made), "title": made.title}


def _export(request: JobRequest) -> Values:
    """Write the puzzle, or one of its solutions, as a file."""
    measures = expect(request.values.get("measures", {}), dict, "the measures")
    if stray := measures.keys() - _MEASURES:
        raise unknown("measure", min(stray), _MEASURES)
    if "solution" in request.values:
        return _exported(_checked_solution(request), request.format, measures)
    if not request.format:
        return _file(str(request.puzzle).encode())
    return _exported(request.puzzle, request.format, measures)


def _exported(document: Puzzle[Any] | Solution, format: str | None, measures: Values) -> Values:
    """Parts that take several plates come as one zip file."""
    format = (format or document.formats[0]).lower()
    plates = files_of(document, format, measures)
    if len(plates) == 1:
        return _file(plates[0])
    extension = "laser.svg" if format == "laser" else format
    files = {f"plate-{number}.{extension}": each for number, each in enumerate(plates, 1)}
    return _file(zipped(files)) | {"plates": len(plates)}


def _explanation(request: JobRequest) -> Values:
    report = advising.explain(request.puzzle, *request.question(Question), request.work)
    if report.advice is None:
        return request.answer(report)
    return _file(advice_file(request.puzzle, report, request.format or "pdf", None))


def _booklet(request: JobRequest) -> Values:
    from snugfit.questions.booklet import booklet  # slow to import

    return _file(booklet([request.puzzle], request.puzzle.title or None, **request.options))


def _checked_solution(request: JobRequest) -> Solution:
    values = expect(request.values["solution"], dict, "the solution")
    puzzle = request.puzzle
    if request.flag("partial"):
        from snugfit.packing.optimise.most import loosened  # slow to import

        puzzle = loosened(require_packing(puzzle))
    if values.get("moves") or request.options.get("moves") == "none":
        puzzle = puzzle.with_moves("none")  # so that only the solution's own moves are checked
    # Solve answers with alike pieces merged, and a player's own solution keeps their names.
    puzzle = puzzle.merged() if puzzle.check(values) else puzzle
    if faults := puzzle.check(values):
        raise InputError(f"this is no solution: {faults[0]}")
    solution: Solution = puzzle.solution_from_json(values)
    return solution


def _file(content: bytes) -> Values:
    return {"status": "exported", "base64": encoded(content)}


_QUESTIONS: dict[str, Callable[[JobRequest], Values]] = {
    "solve": _solve,
    "random": _random,
    "most": _most,
    "smallest": _smallest,
    "design": design,
    "sequence": research.sequence,
    "proof": research.proof,
    "count": partial(_report, counting.count, Count),
    "estimate": partial(_report, counting.estimate, Count),
    "unique": partial(_report, partial(checking.unique, mark="ring"), Unique),
    "hint": partial(_advice, advising.hint),
    "explain": partial(_advice, advising.explain),
    "check": _check,
    "solved": _is_solved,
    "describe": _describe,
    "parts": _parts,
    "backup": check_backup,
    "generate": _generate,
    "complete": _complete,
    "export": _export,
    "explanation": _explanation,
    "booklet": _booklet,
}
