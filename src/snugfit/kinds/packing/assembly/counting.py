"""Counting a packing's solutions and those that come apart, in one search."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from snugfit.core.search import Search
from snugfit.engines.cover.problem import Cover
from snugfit.kinds.packing.assembly.work import AssemblyWork
from snugfit.kinds.packing.search.encode import Encoding
from snugfit.kinds.packing.search.identity import identity_of
from snugfit.runs.checkpoint import State
from snugfit.runs.counting import Counting, Term


class Assembling(Counting):
    work: AssemblyWork

    def __init__(
        self, terms: Callable[[], Iterable[Term]], encoding: Encoding, turns: bool = False
    ) -> None:
        self._turns = turns
        self._encoding, puzzle = encoding, encoding.puzzle
        super().__init__(terms, lambda: [identity_of(puzzle), [p.groups for p in puzzle.pieces]])

    @property
    def levels(self) -> dict[int, int]:
        """Once it has run."""
        return {-key: n for key, n in sorted(self.tallies.items(), reverse=True) if key < 0 and n}

    def identity(self) -> object:
        return ["turns" if self._turns else "assemble", super().identity()]

    def plan(self, search: Search, most_sweeping: float = math.inf) -> State:
        state = super().plan(search, most_sweeping)
        self.work.roots = [job.taken for job in state.jobs if job.part == 0]
        return state

    def notes(self) -> Any:
        return {"terms": super().notes(), "roots": self.work.roots}

    def restore(self, notes: Any) -> None:
        super().restore(notes["terms"])
        self.work.roots = list(map(tuple, notes["roots"]))

    def _new_work(self, covers: Sequence[Cover]) -> AssemblyWork:
        return AssemblyWork(self._encoding, covers, turns=self._turns)

    def _without_search(self, part: int, search: Search, most_sweeping: float) -> int | None:
        """Each solution of the first term must be met."""
        return super()._without_search(part, search, most_sweeping) if part else None
