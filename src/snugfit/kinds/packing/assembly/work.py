"""Jobs that find a packing's solutions, and keep those that come apart."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cached_property, partial
from itertools import takewhile
from typing import Any

from snugfit.core.errors import Stopped
from snugfit.core.search import Search, in_background
from snugfit.engines.cover.problem import Cover, Selection
from snugfit.engines.motion.engine import Disassembler
from snugfit.engines.motion.routes import TooManyPositions
from snugfit.kinds.packing.assembly.assemble import assembly, first_number
from snugfit.kinds.packing.assembly.bodies import Bodies
from snugfit.kinds.packing.model import Packing, PackingSolution
from snugfit.kinds.packing.search.encode import Encoding
from snugfit.kinds.packing.search.representatives import Representatives
from snugfit.runs.cover_work import CoverWork
from snugfit.runs.jobs import Job, Outcome

_FOUND = -1  # the part of a job that is one solution, still to be taken apart
_LEAST_SECONDS = 0.05  # of taking apart, before a pause is heeded


class AssemblyWork(CoverWork):
    """Part 0 is the packing. Tally -n is of its classes that first split after n moves."""

    def __init__(
        self,
        encoding: Encoding,
        covers: Sequence[Cover],
        listing: bool = False,
        roots: Sequence[Selection] = (),
        turns: bool = False,
    ) -> None:
        super().__init__(covers, listing)
        self.roots = roots  # where the search starts, which decides what stands for each class
        self._encoding, self._turns, self._search = encoding, turns, Search()
        self._looks: dict[Selection, Future[PackingSolution | None]] = {}
        self._has_groups = any(piece.groups for piece in encoding.puzzle.pieces)
        self._idle: list[Disassembler] = []
        self._paused: dict[Selection, tuple[Disassembler, int]] = {}  # with the place in its batch

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self._encoding.puzzle, self.covers, self.listing, self.roots, self._turns)

    def lists(self, part: int) -> bool:
        return part == 0

    def prepare(self, part: int, search: Search) -> None:
        super().prepare(max(part, 0), search)
        self._search = search.aside()
        if not self._idle:
            self._idle.append(search.heeding(self._disassembler))

    def run(self, jobs: Sequence[Job], pause: Callable[[], bool]) -> Outcome:
        found = [job.taken for job in takewhile(lambda job: job.part == _FOUND, jobs)]
        searching = list(takewhile(lambda job: job.part != _FOUND, jobs))
        outcome = super().run(searching, pause)
        outcome.leftovers += jobs[len(found) + len(searching) :]
        found, outcome.solutions = found + outcome.solutions, []
        levels, effort = self._levels(found, pause)
        outcome.effort += effort
        pace = effort / max(len(levels), 1)
        done = 0
        for solution, by_slides in zip(found, levels, strict=False):
            if (level := self._level_of(solution, by_slides, pause)) is None:
                break
            done += 1
            if level:
                outcome.tallies[-level] += 1
                outcome.solutions += [solution] * self.listing
        outcome.leftovers[:0] = [Job(_FOUND, 0, each, effort=pace) for each in found[done:]]
        return outcome

    def _levels(self, found: list[Selection], pause: Callable[[], bool]) -> tuple[list[int], int]:
        """Of the first few at least, and the effort. One that takes long is resumed later."""
        if not found:
            return [], 0
        if paused := self._paused.pop(found[0], None):
            (disassembler, first), count = paused, 1
        else:
            disassembler, first, count = self._disassembler(), 0, len(found)
            disassembler.start(*self._bodies.of(found), splits_once=self._has_groups)
        earliest, effort = time.monotonic() + _LEAST_SECONDS, 0
        while True:
            disassembler.advance()
            effort += disassembler.effort
            if len(levels := disassembler.levels[first : first + count]) == count:
                break
            if time.monotonic() > earliest and pause():
                self._paused[found[len(levels)]] = disassembler, first + len(levels)
                return levels, effort
        self._idle.append(disassembler)
        return levels, effort

    def _level_of(
        self, solution: Selection, by_slides: int, pause: Callable[[], bool]
    ) -> int | None:
        """0 if it is locked, or does not stand for its class. None if that is not known yet.

        The kernel does not try turns, and with groups it has seen only to the first split. Then a
        closer look goes on in the background, which a pause need not wait for.
        """
        needs_a_look = self._has_groups if by_slides else self._turns
        if not (by_slides or needs_a_look) or not self._representatives.leads(solution):
            return 0
        if not needs_a_look:
            return by_slides
        if solution not in self._looks:
            puzzle, pieces = self._encoding.puzzle, self._encoding.decode(solution)
            look = partial(assembly, puzzle, pieces, self._search, self._turns)
            self._looks[solution] = in_background(look)
        while not wait([self._looks[solution]], _LEAST_SECONDS).done:
            if pause():
                return None
        try:
            assembled = self._looks.pop(solution).result()
        except TooManyPositions:
            raise
        except Stopped:  # the run stops too, and keeps this solution among its open jobs
            return None
        return first_number(assembled) if assembled else 0

    def _disassembler(self) -> Disassembler:
        with suppress(IndexError):
            return self._idle.pop()
        return Disassembler(self._bodies.shapes, self._bodies.most)

    @cached_property
    def _bodies(self) -> Bodies:
        return Bodies(self._encoding)

    @cached_property
    def _representatives(self) -> Representatives:
        representatives = Representatives(self._encoding, Search())
        representatives.reached_from(self.roots)
        return representatives


def _rebuilt(puzzle: Packing, *others: Any) -> AssemblyWork:
    return AssemblyWork(Encoding(puzzle, Search()), *others)
