"""Checking a file of someone's saved work before the page draws any of it."""

from typing import Any

from snugfit.core.errors import InputError, quoted
from snugfit.kinds.registry import kind_named
from snugfit.pictures.sketch import Values
from snugfit.text.forms import require_form
from snugfit.text.values import integer, sequence
from snugfit.web.job_request import JobRequest

_PROBLEM = {
    "kind?": str,
    "error?": str,
    "title": str,
    "isNamed": bool,
    "work": dict,
    "source?": {"text": int, "problem": int},
    "toy?": {"name": str, "title": str, "asks": str, "date?": str},
    "designs": [{"text": str, "headline": str}],
}
_PUZZLE = {"texts": [str], "problems": [_PROBLEM], "chosen": int, "mode": str}


def check_backup(request: JobRequest) -> Values:
    """Give each of the `puzzles` its fault, or None, so that one cannot spoil the others."""
    puzzles = sequence(request.values.get("puzzles"), "the puzzles")
    return {"status": "checked", "faults": list(map(_fault_of, puzzles))}


def _fault_of(puzzle: Any) -> str | None:
    try:
        require_form(puzzle, _PUZZLE, "puzzle")
        integer(puzzle["chosen"], "the chosen problem", 0, len(puzzle["problems"]) - 1)
        for problem in puzzle["problems"]:
            if "source" in problem:
                integer(problem["source"]["text"], "a text's number", 0, len(puzzle["texts"]) - 1)
            if "kind" in problem:
                _require_drawable(problem["kind"], problem.get("sketch"), problem["work"])
    except InputError as error:
        return str(error)
    return None


def _require_drawable(name: str, sketch: Any, work: Values) -> None:
    kind = kind_named(name)
    if kind.name != name:
        raise InputError(f"{quoted(name)} is not how the page names a kind")
    sketcher = kind.sketcher()
    require_form(sketch, sketcher.sketch_form, "sketch")
    require_form(work, sketcher.work_form, "work")
    sketcher.require_drawable(sketch, work)
