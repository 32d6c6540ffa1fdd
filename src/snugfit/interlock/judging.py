"""Telling which of a packing's fillings come apart, and at which level."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import numpy as np

from snugfit.core.errors import Stopped
from snugfit.core.search import Search, in_background
from snugfit.interlock.assemble import assembly, first_number
from snugfit.interlock.bodies import Bodies, has_partial_groups, suits_the_kernel
from snugfit.kernels.cover.problem import Ints, Selection
from snugfit.kernels.cover.selections import Selections
from snugfit.kernels.motion.engine import Disassembler
from snugfit.kernels.motion.routes import TooManyPositions
from snugfit.kernels.motion.state import UNSETTLED
from snugfit.packing.model import PackingSolution
from snugfit.packing.search.encode import Encoding

_EFFORT_PER_SECOND = 5e8
_LEAST_SECONDS = 0.05  # of taking apart, before a pause is heeded


class AssemblyFilter:
    """Finds the levels of fillings, a little at a time. Several threads can use it at once."""

    def __init__(self, encoding: Encoding) -> None:
        self._encoding, self._search, puzzle = encoding, Search(), encoding.puzzle
        self._has_kernel = suits_the_kernel(puzzle)
        self._splits_once = has_partial_groups(puzzle)
        self._searches: dict[Selection, Future[PackingSolution | None]] = {}
        self._idle: list[Disassembler] = []
        self._paused: dict[Selection, Disassembler] = {}  # by the filling that it is on
        self._judged, self._effort = 0, 0.0

    @property
    def mean_effort(self) -> float:
        """For each filling so far. A few take far longer than most, so one batch is no guide."""
        return self._effort / max(self._judged, 1)

    def prepare(self, search: Search) -> None:
        self._search = search.subsearch()
        if self._has_kernel:
            _ = self._bodies  # while the search is planned, other cores are idle

    def levels(
        self,
        found: Selections,
        is_wanted: Callable[[Selection], bool],
        pause: Callable[[], bool],
    ) -> tuple[Ints, float]:
        """The levels of as many as there is time for, 0 if locked or unwanted, and the effort."""
        levels, effort = np.full(len(found), UNSETTLED), 0.0
        if self._has_kernel and found:
            levels, effort = self._by_kernel(found, pause)
        earliest = time.monotonic() + _LEAST_SECONDS
        for at in np.flatnonzero(levels).tolist():
            if not is_wanted(found[at]):
                levels[at] = 0
            elif levels[at] == UNSETTLED or self._splits_once:
                began = time.monotonic()
                is_late = began > earliest and pause()
                closely = None if is_late else self._step_by_step(found[at], pause)
                effort += (time.monotonic() - began) * _EFFORT_PER_SECOND
                if closely is None:
                    levels = levels[:at]
                    break
                levels[at] = closely
        self._judged, self._effort = self._judged + len(levels), self._effort + effort
        return levels, effort

    def _by_kernel(self, found: Selections, pause: Callable[[], bool]) -> tuple[Ints, float]:
        """The kernel's levels for the first few, and the effort. A long one is resumed later."""
        if not _ends_before(pause, self._bodies):
            return np.zeros(0, np.int64), 0
        bodies = self._bodies.result()
        if disassembler := self._paused.pop(found[0], None):
            disassembler.resume(bodies.of(found))
        else:
            disassembler = self._disassembler(bodies)
            disassembler.start(bodies.of(found), self._splits_once)
        effort = 0
        while True:
            is_done = disassembler.advance()
            effort += disassembler.effort
            if is_done or pause():
                break
        levels = disassembler.levels
        if is_done:
            self._idle.append(disassembler)
        else:
            self._paused[found[len(levels)]] = disassembler
        return levels, effort

    def _step_by_step(self, solution: Selection, pause: Callable[[], bool]) -> int | None:
        """The level by the search that gives moves, in the background. None until it ends."""
        if solution not in self._searches:
            puzzle, pieces = self._encoding.puzzle, self._encoding.decode(solution)
            self._searches[solution] = in_background(
                partial(assembly, puzzle, pieces, self._search)
            )
        if not _ends_before(pause, self._searches[solution]):
            return None
        try:
            assembled = self._searches.pop(solution).result()
        except TooManyPositions:
            raise
        except Stopped:  # the run stops too, and keeps this solution among its open jobs
            return None
        return first_number(assembled) if assembled else 0

    def _disassembler(self, bodies: Bodies) -> Disassembler:
        with suppress(IndexError):
            return self._idle.pop()
        room = math.inf if self._encoding.puzzle.moves == "turns" else 0
        return Disassembler(bodies.shapes, bodies.most, room)

    @cached_property
    def _bodies(self) -> Future[Bodies]:
        """They may take seconds to build, in which a run can be stopped."""
        return in_background(partial(Bodies, self._encoding))


def _ends_before(pause: Callable[[], bool], step: Future[Any]) -> bool:
    while not wait([step], _LEAST_SECONDS).done:
        if pause():
            return False
    return True
