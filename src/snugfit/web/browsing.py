"""A puzzle's solutions by number. A search is kept for a while, in case the next is asked for."""

import threading
from dataclasses import replace
from typing import Any

from snugfit.core.questions import Solve
from snugfit.core.search import Progress, Search
from snugfit.kinds.puzzle import Puzzle
from snugfit.questions.reports import Report
from snugfit.questions.solving import Browser

_MOST_KEPT = 6


class _KeptSearch(threading.Event):
    """A search that outlives its first job, and so obeys and reports to the latest one."""

    def __init__(self, puzzle: Puzzle[Any], search: Search, question: Solve) -> None:
        super().__init__()
        self.latest, self.found = search, 0
        self.browser = Browser(
            puzzle, replace(search, cancel=self, progress=self._pass_on), question
        )

    def is_set(self) -> bool:
        return bool(self.latest.cancel and self.latest.cancel.is_set())

    def _pass_on(self, progress: Progress) -> None:
        if self.latest.progress:
            self.latest.progress(progress)


_kept: dict[tuple[str, int], _KeptSearch] = {}
_lock = threading.Lock()


def nth_solution(
    name: str, number: int, puzzle: Puzzle[Any], latest: Search, question: Solve
) -> Report:
    """Find a solution by its number, from 1. Searches of one `name` give the same solutions."""
    with _lock:
        search = _kept.pop((name, number), None)
    search = search or _KeptSearch(puzzle, latest, question)
    search.latest = latest
    while True:
        report = search.browser.next()
        search.found += 1
        if report.status != "solved" or not report.solutions:
            search.browser.close()
            if report.status == "solved":
                report.values["last"] = search.found - 1
            return report
        if search.found == number:
            break
    if latest.timeout is None:  # whose clock would run on between the questions
        with _lock:
            _kept[name, number + 1] = search
            if len(_kept) > _MOST_KEPT:
                _kept.pop(next(iter(_kept))).browser.close()
    return report
