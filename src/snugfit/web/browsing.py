"""A puzzle's solutions by number. A search is kept for a while, in case the next is asked for."""

from __future__ import annotations

import threading
from typing import Any

from snugfit.api.questions import Browser, SearchOptions
from snugfit.api.reports import Report
from snugfit.core.puzzle import Puzzle
from snugfit.core.search import Progress

_MOST_KEPT = 6


class _KeptSearch(threading.Event):
    """It outlives its first job, and so stands in for the `cancel` and `progress` of the latest."""

    def __init__(self, puzzle: Puzzle[Any], options: SearchOptions) -> None:
        super().__init__()
        self.options, self.found = options, 0
        self.browser = Browser(puzzle, {**options, "cancel": self, "progress": self._pass_on})

    def is_set(self) -> bool:
        return bool(self.options["cancel"].is_set())

    def _pass_on(self, progress: Progress) -> None:
        self.options["progress"](progress)


_kept: dict[tuple[str, int], _KeptSearch] = {}
_lock = threading.Lock()


def nth_solution(name: str, number: int, puzzle: Puzzle[Any], options: SearchOptions) -> Report:
    """Searches that give the same solutions have the same `name`. Numbers start at 1."""
    with _lock:
        search = _kept.pop((name, number), None)
    search = search or _KeptSearch(puzzle, options)
    search.options = options
    while True:
        report = search.browser.next()
        search.found += 1
        if not report.solutions:
            search.browser.close()
            return report
        if search.found == number:
            break
    if "timeout" not in options:  # whose clock would run on between the questions
        with _lock:
            _kept[name, number + 1] = search
            if len(_kept) > _MOST_KEPT:
                _kept.pop(next(iter(_kept))).browser.close()
    return report
