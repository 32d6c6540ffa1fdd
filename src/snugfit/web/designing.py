"""Designing as a job, whose progress carries the best design so far."""

import time
from typing import Any

from snugfit.core.errors import InputError, NoDesign, Stopped, located, unknown
from snugfit.core.search import Progress
from snugfit.interlock.design.burrs import BURRS
from snugfit.interlock.design.families import cube_pieces
from snugfit.interlock.design.variants import ANY_OPENING
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.registry import kind_named
from snugfit.packing.formats.blanks import read_blanks
from snugfit.pictures.sketch import Values
from snugfit.questions import designing
from snugfit.text.source import Source
from snugfit.text.values import entry, expect
from snugfit.web import reading
from snugfit.web.files import source_in
from snugfit.web.job_request import JobRequest, answer_with_sketches, require_packing


def design(request: JobRequest) -> Values:
    """Design a puzzle. The library would take a string for a path, so it is passed none."""
    values, options = request.values, request.options
    if values.get("frame") not in (None, "edges"):
        raise InputError('the only frame is "edges"')
    timeout, began = options.get("timeout"), time.monotonic()
    start = reading.puzzle_in(request.text("start")) if values.get("start") else None
    best: designing.Design | None = None

    def note_better(better: designing.Design) -> None:
        nonlocal best
        best = better
        request.job.best = _answer(best)

    def note_progress(progress: Progress) -> None:
        """Report progress by the clock, since a design counts no solutions."""
        share = min(1, (time.monotonic() - began) / timeout) if timeout else None
        request.job.note(Progress(share, 0, progress.seconds))

    options["progress"] = note_progress
    has_own_pieces = values.get("burr") or values.get("blanks")
    try:
        designing.design(
            _target(request),
            values.get("into") if has_own_pieces else entry(values, "into", "this question"),
            values.get("voids"),
            values.get("level"),
            values.get("seed"),
            frame=values.get("frame"),
            spread=values.get("spread"),
            from_=None if values.get("from") is None else cube_pieces(request.text("from")),
            top=values.get("top", 1),
            opening=ANY_OPENING if request.flag("any_opening") else None,
            length=values.get("length"),
            notchable=request.flag("notchable"),
            start=start and require_packing(start),
            on_better=note_better,
            **options,
        )
    except (Stopped, NoDesign) as why:
        return _answer(best, why)
    return _answer(best)


def _answer(best: designing.Design | None, why: Stopped | NoDesign | None = None) -> Values:
    answer = answer_with_sketches(designing.report_of(best, why))
    if best and answer["shown"]:
        answer["table"] = designing.table_of(best)
    return answer


def _target(request: JobRequest) -> str | Source | Puzzle[Any]:
    """Read the puzzle to cut up. A sketch may have no pieces, so it is lent one."""
    if request.values.get("burr"):
        if request.text("burr") not in BURRS:
            raise unknown("burr", request.text("burr"), BURRS)
        return request.text("burr")
    if request.values.get("blanks"):
        return _file_of_blanks(source_in(request.values["blanks"]))
    given = request.values.get("puzzle")
    if isinstance(given, dict) and "sketch" in given:
        sketch = expect(given["sketch"], dict, "the sketch")
        pieces = kind_named("packing").sketcher().parts({"grid": "square"}, "L3")
        given = given | {"sketch": sketch | {"pieces": pieces, "placed": []}}
        return require_packing(reading.puzzle_in(given))
    return require_packing(request.puzzle)


def _file_of_blanks(source: Source) -> Source:
    with located(source.name):
        if not read_blanks(source):
            raise InputError("no piece here has cubes that it may take, so none is a blank")
    return source
