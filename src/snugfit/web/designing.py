"""Designing as a job, whose progress carries the best design so far."""

from __future__ import annotations

import time
from typing import Any

from snugfit.core.errors import InputError, Stopped
from snugfit.core.search import Progress
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.registry import kind_named
from snugfit.questions import designing
from snugfit.text.values import entry, expect
from snugfit.web import reading
from snugfit.web.asking import Asking, require_packing, shown_alone
from snugfit.web.jobs import Values


def design(asking: Asking) -> Values:
    """The library takes a string for a path, so none from the request reaches it."""
    request, options = asking.request, asking.options
    if request.get("frame") not in (None, "edges"):
        raise InputError('the only frame is "edges"')
    found: list[designing.Design] = []
    timeout, began = options.get("timeout"), time.monotonic()
    start = reading.puzzle_in(asking.text("start")) if request.get("start") else None

    def answer(why: Stopped | None = None) -> Values:
        report = designing.report_of(found[-1] if found else None, why)
        page = {"lines": report.lines, "shown": list(map(shown_alone, report.solutions))}
        return {"status": report.status, **report.values, **page}

    def note(better: designing.Design) -> None:
        found.append(better)
        asking.job.best = answer()

    def tick(progress: Progress) -> None:
        """It counts no solutions, and a search for a time ends by the clock."""
        share = min(1, (time.monotonic() - began) / timeout) if timeout else None
        asking.job.note(Progress(share, 0, progress.seconds))

    options["progress"] = tick
    try:
        designing.design(
            _target(asking),
            entry(request, "into", "this question"),
            request.get("voids"),
            request.get("level"),
            request.get("seed"),
            frame=request.get("frame"),
            spread=request.get("spread"),
            start=start and require_packing(start),
            on_better=note,
            **options,
        )
    except Stopped as why:
        return answer(why)
    return answer()


def _target(asking: Asking) -> Puzzle[Any]:
    """A sketch needs no pieces of its own: any stands in for them."""
    given = asking.request.get("puzzle")
    if isinstance(given, dict) and "sketch" in given:
        sketch = expect(given["sketch"], dict, "the sketch")
        pieces = kind_named("packing").sketcher().parts({"grid": "square"}, "L3")
        given = given | {"sketch": sketch | {"pieces": pieces, "placed": []}}
        return require_packing(reading.puzzle_in(given))
    return require_packing(asking.puzzle)
