"""Reading the JSON of a request for a job, and writing a report as the JSON of its answer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from snugfit.core.errors import InputError
from snugfit.core.questions import Q, from_keywords
from snugfit.core.search import Search
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.kinds.writing import kind_of
from snugfit.packing.model import Packing
from snugfit.pictures.sketch import Values
from snugfit.questions.reports import Report
from snugfit.text.forms import require_form
from snugfit.text.source import Source
from snugfit.text.values import entry, expect
from snugfit.web import reading
from snugfit.web.jobs import BackgroundJob

_LONGEST_TEXT = 200_000  # of a solution, to show beside it


@dataclass
class JobRequest:
    values: Values
    job: BackgroundJob

    @cached_property
    def puzzle(self) -> Puzzle[Any]:
        """The puzzle in question. With `keep`, the player's pieces are given in it."""
        puzzle = reading.puzzle_in(entry(self.values, "puzzle", "this question"))
        if not self.flag("keep"):
            return puzzle
        sketcher = kind_of(require_packing(puzzle)).sketcher()
        sketch = sketcher.sketch_of(puzzle)
        placed = [*sketch["placed"], *self.work_values(puzzle).get("pieces", [])]
        return reading.puzzle_in({"kind": puzzle.kind, "sketch": sketch | {"placed": placed}})

    @property
    def options(self) -> Values:
        """The request's options as keywords for the library, tied to this job."""
        controls = {"cancel": self.job.cancel, "progress": self.job.note}
        return {**self.values.get("options", {}), **controls}

    def question(self, form: type[Q], **more: Any) -> tuple[Search, Q]:
        return from_keywords(form, self.options | more)

    @property
    def work(self) -> Source | None:
        """The player's work, which may be sent as text or as the page's own values."""
        work = self.values.get("work")
        if isinstance(work, dict):
            sketcher = kind_of(self.puzzle).sketcher()
            work = sketcher.work_text(self.puzzle, self.work_values(self.puzzle))
        return None if work is None else Source.of(expect(work, str, "the work"), "The work")

    @property
    def format(self) -> str | None:
        return self.text("format") if "format" in self.values else None

    def work_values(self, puzzle: Puzzle[Any]) -> Values:
        work: Values = entry(self.values, "work", "this question")
        require_form(work, kind_of(puzzle).sketcher().work_form, "work")
        return work

    def text(self, key: str) -> str:
        return expect(entry(self.values, key, "this question"), str, repr(key))

    def flag(self, key: str) -> bool:
        return expect(self.values.get(key, False), bool, repr(key))

    def answer(self, report: Report) -> Values:
        """Return what `--json` gives for a report, and with it what the page shows."""
        sketcher, lines = kind_of(self.puzzle).sketcher(), [line.strip() for line in report.lines]
        marked = sketcher.spots(self.puzzle, report.marked)
        if report.status in ("unsolvable", "complete") and report.values.get("reason"):
            words, blamed = sketcher.blame(self.puzzle, report.values["reason"])
            lines = [line.replace(report.values["reason"], words) for line in lines]
            marked += blamed
        shown = list(map(_shown, report.solutions))
        page = {"lines": lines, "marked": marked, "shown": shown}
        return {"status": report.status, **report.values, **page}


def require_packing(puzzle: Puzzle[Any]) -> Packing:
    if not isinstance(puzzle, Packing):
        raise InputError(f"this question is for a packing, not a {puzzle.kind} puzzle")
    return puzzle


def answer_with_sketches(report: Report) -> Values:
    """Answer with solutions of new puzzles, each of which needs its own sketch to be shown."""
    shown = [
        _shown(each) | {"sketch": kind_of(each).sketcher().sketch_of(each.puzzle)}
        for each in report.solutions
    ]
    return {"status": report.status, **report.values, "lines": report.lines, "shown": shown}


def _shown(solution: Solution) -> Values:
    return kind_of(solution).sketcher().shown(solution) | {"text": str(solution)[:_LONGEST_TEXT]}
