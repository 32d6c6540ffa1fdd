"""Puzzles from what the page sends. Nothing here ever takes text for a path."""

from functools import lru_cache
from typing import Any

from snugfit import catalog
from snugfit.core.errors import InputError
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.registry import kind_named
from snugfit.kinds.writing import kind_of
from snugfit.pictures.sketch import Values
from snugfit.questions import loading
from snugfit.text.forms import require_form
from snugfit.text.source import Source
from snugfit.text.values import entry, expect, integer
from snugfit.web.messages import collecting_warnings

_TYPED = "The text"
_SAVED_WORK = '{"format":"snugfit work'
_UNNAMED = "Problem"  # as BurrTools calls a new one. The name of its file says more.


def opened(content: bytes, name: str | None) -> Values:
    """Read the problems in a file or pasted text, and give the text to send from then on."""
    text = Source.of(content, name or _TYPED).text
    if text.startswith(_SAVED_WORK):
        raise InputError("this is saved work, which “Load saved work” opens", name or _TYPED)
    built_in = catalog.find(text.strip()) if _is_one_line(text) else None
    if built_in:
        text = built_in.source.text  # so that today's date does not become tomorrow's
    with collecting_warnings() as warnings:
        problems = _problems(text, name or _TYPED)
    if not any(isinstance(each, Puzzle) for each in problems):
        loading.all_sound(problems)
    return {"text": text, "problems": list(map(described, problems)), "warnings": warnings}


def described(problem: loading.Problem) -> Values:
    if isinstance(problem, InputError):
        return {"error": str(problem)}
    sketcher = kind_of(problem).sketcher()
    return {
        "kind": problem.kind,
        "title": "" if problem.title == _UNNAMED else problem.title,
        "sketch": sketcher.sketch_of(problem),
        "work": sketcher.saved_work(problem),
    }


def puzzle_in(given: object) -> Puzzle[Any]:
    """Read a request's puzzle, which is text, or an object with a `text` or a `sketch`."""
    values = expect({"text": given} if isinstance(given, str) else given, dict, "the puzzle")
    if "text" in values:
        problems = _remembered(expect(values["text"], str, "the text"))
        chosen = problems[integer(values.get("problem", 0), "the problem", 0, len(problems) - 1)]
        (puzzle,) = loading.all_sound([chosen])
    else:
        kind = kind_named(expect(entry(values, "kind", "a puzzle"), str, "the kind"))
        sketch = entry(values, "sketch", "a puzzle with a kind")
        sketcher = kind.sketcher()
        puzzle = sketcher.puzzle_of(require_form(sketch, sketcher.sketch_form, "sketch"))
    title = expect(values.get("title", puzzle.title), str, "the title")
    return puzzle if title == puzzle.title else puzzle.with_title(title)


@lru_cache(maxsize=4)
def _remembered(text: str) -> list[loading.Problem]:
    """Read a text only once, although a large file is sent again with every question."""
    with collecting_warnings():  # they were shown when it was opened
        return _problems(text, _TYPED)


def _problems(text: str, name: str) -> list[loading.Problem]:
    inline = loading.read_inline(text.strip()) if _is_one_line(text) else []
    return list(inline) or loading.read_problems(Source.of(text, name))


def _is_one_line(text: str) -> bool:
    return "\n" not in text.strip()
