"""The jobs of a plan: each meets some of a packing's solutions, filters them and reduces them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from snugfit.core.grouping import grouped
from snugfit.core.search import Search
from snugfit.cover.pipeline.work import CoverWork
from snugfit.interlock.judging import AssemblyFilter
from snugfit.kernels.cover.problem import Selection
from snugfit.kernels.cover.selections import Selections
from snugfit.packing.model import Packing
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.folding import Fold, folded
from snugfit.packing.search.motions import Motions
from snugfit.packing.search.plan import Plan, Reducer
from snugfit.packing.search.representatives import Representatives
from snugfit.packing.search.subsets import Stocks
from snugfit.packing.search.symmetry import Symmetries
from snugfit.runs.jobs import ASKED_FOR, Job, Outcome

# The part of a job whose solutions are found, but still to be taken apart. Its `taken` has their
# options end to end, and its `path` says where each but the first starts.
_FOUND = -1
_MOST_FOUND_JOBS = 32  # in one outcome: a job for each solution would swamp the scheduler


class SymmetryClass(NamedTuple):
    """A class of solutions as a count sees it. Its tally's key is "class" and then these fields."""

    level: int  # 0 if it is locked, or was not taken apart
    rotation_classes: int
    rows: tuple[tuple[Stocks, int, int], ...]
    """Each subset of the pieces that it has, with its members and its rotation classes there."""


class PackingWork(CoverWork):
    """Part 0 is the packing. For symmetric solutions, each part is the packing folded instead."""

    def __init__(self, puzzle: Packing, plan: Plan, search: Search, most_holes: float) -> None:
        super().__init__(listing=not plan.counts)
        self.plan, self._puzzle, self._search, self._most_holes = plan, puzzle, search, most_holes

    def __reduce__(self) -> tuple[Any, ...]:
        parts = {"covers": self.covers, "sorts": self.sorts, "roots": self.roots}
        return PackingWork, (self._puzzle, self.plan, Search(), self._most_holes), parts

    @cached_property
    def encoding(self) -> Encoding:
        # This is lazy because a plain count that resumes from a checkpoint never needs it.
        return Encoding(self._puzzle, self._search, self._most_holes)

    @cached_property
    def _filter(self) -> AssemblyFilter | None:
        return AssemblyFilter(self.encoding) if self.plan.is_filtered else None

    @cached_property
    def symmetries(self) -> Symmetries:
        return Symmetries(self.encoding, self._search)

    @cached_property
    def classes(self) -> Representatives:
        return Representatives(self.symmetries)

    @cached_property
    def motions(self) -> Motions:
        return Motions(self.symmetries)

    @cached_property
    def folds(self) -> list[Fold]:
        fold_by = partial(folded, self.encoding, self.symmetries.group)
        return [self._search.interruptibly(partial(fold_by, turn)) for turn in self._folding_turns]

    def leads(self, solution: Selection) -> bool:
        """Whether a solution represents its symmetry class, among those that the jobs find."""
        return self.plan.is_symmetric or self.classes.leads(solution, self._roots_by_option)

    def notes(self) -> dict[str, Any]:
        if not self.must_meet(0):
            return {}
        cells, options = self.encoding.cells, []
        for stock in self.encoding.stocks:
            places = [[list(cells[at]) for at in each] for each in stock.places()]
            options.append([stock.piece and stock.piece.name, places])
        folds = self.folds if self.plan.is_symmetric else ()
        return {"options": options, "folds": [list(map(list, fold.orbits)) for fold in folds]}

    def must_meet(self, part: int) -> bool:
        return self.plan.is_symmetric or (part == 0 and (self.listing or self.plan.is_filtered))

    def prepare(self, part: int, search: Search) -> None:
        if part != _FOUND:
            super().prepare(part, search)
        if self._filter:
            self._filter.prepare(search)

    def take(self, job: Job, solutions: Selections, outcome: Outcome) -> None:
        if self.plan.is_symmetric:  # a class may turn up in several folds, and several times in one
            turns, whole = self._folding_turns, map(self.folds[job.part].unfolded, solutions)
            firsts = [s for s in whole if self.classes.is_first_fixed(s, turns, turns[job.part])]
            outcome.arrays.append(Selections.of(firsts))
        elif self._filter:
            outcome.arrays.append(solutions)
        else:
            outcome.solutions += solutions

    def run(self, jobs: Sequence[Job], pause: Callable[[], bool]) -> Outcome:
        if not (self._filter or self.plan.is_symmetric):
            return super().run(jobs, pause)
        earlier = [_found_in(job) for job in takewhile(lambda job: job.part == _FOUND, jobs)]
        searching = list(takewhile(lambda job: job.part != _FOUND, jobs))
        outcome = super().run(searching, pause)
        outcome.leftovers += jobs[len(earlier) + len(searching) :]
        found = Selections.joined([*earlier, *outcome.arrays])
        outcome.arrays = []
        levels = np.zeros(len(found), np.int64)
        if self._filter:
            # A search for the hardest may be stopped long before it meets any class's leader.
            is_wanted = (lambda _: True) if self.plan.reducer is Reducer.HARDEST else self.leads
            levels, effort = self._filter.levels(found, is_wanted, pause)
            outcome.effort += effort
            waiting = found.between(len(levels), len(found))
            outcome.leftovers[:0] = _jobs_of_found(waiting, self._filter.mean_effort)
        outcome.tallies[ASKED_FOR] = 0
        # Symmetric classes are counted even if they are locked.
        counted = range(len(levels)) if self.plan.is_symmetric else np.flatnonzero(levels).tolist()
        for at in counted:
            self._reduce(found[at], int(levels[at]), outcome)
        return outcome

    def _reduce(self, solution: Selection, level: int, outcome: Outcome) -> None:
        is_kept = bool(level) or not self._filter
        outcome.tallies[ASKED_FOR] += is_kept
        if not self.listing:
            outcome.tallies["class", *self._class_of(solution, level)] += 1
        elif is_kept:
            outcome.solutions.append(solution)
            outcome.levels[solution] = level

    def _class_of(self, solution: Selection, level: int) -> SymmetryClass:
        rotation_classes = self.classes.rotation_classes(solution)
        members, classes = Counter[Stocks](), Counter[Stocks]()
        for each in rotation_classes:
            subsets = list(map(self._subset_of, each))
            members.update(subsets)
            classes.update(set(subsets))
        rows = tuple((subset, members[subset], classes[subset]) for subset in sorted(members))
        return SymmetryClass(level, len(rotation_classes), rows)

    def _subset_of(self, solution: Selection) -> Stocks:
        if self.plan.reducer is not Reducer.COUNT_BY_PIECES:
            return ()
        stocks = self.encoding.stock_of_option[list(solution)].tolist()
        return tuple(stock for stock in stocks if self.encoding.stocks[stock].piece)

    @cached_property
    def _folding_turns(self) -> list[int]:
        return self.motions.enough_to_fold_by()

    @cached_property
    def _roots_by_option(self) -> dict[int, list[frozenset[int]]]:
        return grouped((taken[0], frozenset(taken)) for taken in self.roots if taken)


def _jobs_of_found(found: Selections, effort_of_one: float) -> Iterator[Job]:
    size = len(found) // _MOST_FOUND_JOBS + 1
    for first in range(0, len(found), size):
        some = found.between(first, first + size)
        taken, path = tuple(some.options.tolist()), tuple(some.starts[1:-1].tolist())
        yield Job(_FOUND, 0, taken, effort=effort_of_one * len(some), path=path)


def _found_in(job: Job) -> Selections:
    return Selections(np.array(job.taken, int), np.array([0, *job.path, len(job.taken)]))
