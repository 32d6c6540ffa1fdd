"""Writing all of a packing's solutions to a file, in a way that can be resumed."""

from __future__ import annotations

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from snugfit.core.errors import Failure
from snugfit.core.puzzle import checked
from snugfit.core.search import Search
from snugfit.engines.cover.problem import Selection
from snugfit.kinds.packing.check.rules import Checker
from snugfit.kinds.packing.model import Packing, PackingSolution
from snugfit.kinds.packing.options import options_of
from snugfit.kinds.packing.search.encode import Encoding
from snugfit.kinds.packing.search.identity import identity_of
from snugfit.kinds.packing.search.proofs import impossibility
from snugfit.kinds.packing.search.representatives import Representatives
from snugfit.runs.checkpoint import State
from snugfit.runs.counting import roots_of
from snugfit.runs.cover_work import CoverWork
from snugfit.runs.journal import write_all
from snugfit.runs.listing import jobs_from
from snugfit.runs.tally import NotedTask


def save_solutions(puzzle: Packing, path: Path, search: Search) -> int:
    task = _Listing(puzzle, search)
    return write_all(puzzle, task, task.decode, path, search)


class _Listing(NotedTask):
    def __init__(self, puzzle: Packing, search: Search) -> None:
        self._puzzle, self._up_to = puzzle, options_of(search).up_to
        self._checker = Checker(puzzle)
        # Saved checkpoints number the options with the holes among them, however many.
        self._encoding = Encoding(puzzle, search, most_holes=math.inf)
        self._representatives = Representatives(self._encoding, search)
        self._roots: list[Selection] = []
        self.work: CoverWork = CoverWork([self._encoding.cover], listing=True)

    def identity(self) -> object:
        return ["list", self._up_to, identity_of(self._puzzle)]

    def plan(self, search: Search) -> State:
        if impossibility(self._encoding, search):
            return State([])
        roots = roots_of(self.work, 0, self._representatives.group, search)
        self._roots = [root.taken for root in roots]
        self._representatives.reached_from(self._roots)
        return State(jobs_from(roots))

    def notes(self) -> Any:
        """Which image of a solution gets written depends on the roots and the options' order."""
        cells = self._encoding.cells
        stocks = [
            [
                stock.piece and stock.piece.name,
                [[list(cells[at]) for at in each] for each in stock.places()],
            ]
            for stock in self._encoding.stocks
        ]
        return {"roots": self._roots, "options": stocks}

    def restore(self, notes: Any) -> None:
        if notes["options"] != self.notes()["options"]:
            raise Failure("this is a bug: the placements are not in the checkpoint's order")
        self._representatives.reached_from(list(map(tuple, notes["roots"])))

    def decode(self, found: Selection) -> Iterator[PackingSolution]:
        if self._representatives.leads(found):
            for member in self._representatives.members(found, self._up_to):
                solution = PackingSolution(self._puzzle, self._encoding.decode(member))
                yield checked(solution, self._checker)
