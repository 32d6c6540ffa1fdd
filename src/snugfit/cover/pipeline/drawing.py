"""Drawing the solutions of an exact-cover problem, each exactly as likely as any other.

The solutions are numbered, and a number is drawn as an integer of any size. Which numbering is
used depends on effort and counts alone, so a seed gives the same draws on any number of threads.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import accumulate, islice
from operator import itemgetter
from random import Random
from typing import Protocol

import numpy as np

from snugfit.core.search import Search
from snugfit.cover.pipeline.counting import count_of
from snugfit.cover.pipeline.listing import Listing, found_by, listed
from snugfit.cover.pipeline.work import CoverWork
from snugfit.kernels.cover.problem import Cover, Ints, Selection
from snugfit.kernels.cover.select import QUICK_TRY
from snugfit.kernels.cover.sweep.anchoring import anchored
from snugfit.kernels.cover.sweep.diagram import Diagram
from snugfit.kernels.cover.symmetry import Group
from snugfit.runs.jobs import Job

_FIRST_TRY = 5 * QUICK_TRY  # for a diagram, before an engine is built to judge the problem
_MOST_KEPT = 30_000_000  # options, in all the listed solutions
_FEW = 200  # solutions, which are sooner listed than halved


class _Numbering(Protocol):
    total: int

    def at(self, rank: int) -> Selection: ...


def draws(
    cover: Cover, group: Group | None, listing: Listing | None, random: Random, search: Search
) -> Iterator[Selection]:
    """Independent draws without end, or none if there is no solution.

    Sparse solutions are drawn from what `listing` finds. Without one, none of those are drawn.
    """
    numbering = _numbering(cover, listing, search)
    while numbering and numbering.total:
        chosen = numbering.at(random.randrange(numbering.total))
        drawn = [each for each in chosen if each < cover.option_count]
        # A list has the right weight for each symmetry class, but not for each of its members.
        if group:
            drawn = group.options[random.randrange(group.order)][drawn].tolist()
        yield tuple(drawn)


def _numbering(cover: Cover, listing: Listing | None, search: Search) -> _Numbering | None:
    sweepable = anchored(cover)
    if not (diagram := Diagram.of(sweepable, search, _FIRST_TRY)):
        budget = CoverWork([cover]).budget_for_sweep(0, search)
        if budget.effort > _FIRST_TRY:
            diagram = Diagram.of(sweepable, search, budget.effort)
    if diagram:
        search.note_method("drawing by memoisation")
        return diagram
    if not (budget.has_no_alternative and budget.effort > _FIRST_TRY):
        if not listing:
            return None
        with closing(found_by(listing, search)) as found:
            weighted = WeightedList((each, listing.weight_of(each)) for each, _ in found)
        if weighted.is_whole:
            search.note_method("drawing from a list of the solutions")
            return weighted
    search.note_method("drawing by counting halves")
    return _Halves(sweepable, search.subsearch())


class WeightedList:
    """Solutions, each with as many ranks as its weight. Their order as given does not matter."""

    def __init__(self, solutions: Iterable[tuple[Selection, int]]) -> None:
        rows, room = [], _MOST_KEPT
        for solution, weight in solutions:
            if (room := room - len(solution)) < 0:
                break
            rows.append((array("i", sorted(solution)).tobytes(), weight))
        self.is_whole = room >= 0
        self._rows = sorted(rows, key=itemgetter(0))
        self._first_ranks = [*accumulate(map(itemgetter(1), self._rows), initial=0)]
        self.total = self._first_ranks[-1]

    def at(self, rank: int) -> Selection:
        return tuple(array("i", self._rows[bisect_right(self._first_ranks, rank) - 1][0]))


class _Halves:
    """Split an item's options in two, count one half, and go on in the half that has the rank."""

    def __init__(self, cover: Cover, search: Search) -> None:
        self._cover, self._search = cover, search
        self._known: dict[tuple[bool, ...], int] = {}  # by the halves that lead there
        self.total = self._count(np.arange(cover.option_count))

    def at(self, rank: int) -> Selection:
        live, total = np.arange(self._cover.option_count), self.total
        path: tuple[bool, ...] = ()
        while total > _FEW:
            first, second = self._halves(live)
            if path not in self._known:
                self._known[path] = self._count(first)
            in_first = self._known[path]
            path += (rank < in_first,)
            if rank < in_first:
                live, total = first, in_first
            else:
                live, total, rank = second, total - in_first, rank - in_first
        work = CoverWork([self._cover.select(live)], listing=True)
        with closing(listed(work, [Job(0, 1, ())], self._search)) as found:
            return tuple(live[list(next(islice(found, rank, None)))].tolist())

    def _halves(self, live: Ints) -> tuple[Ints, Ints]:
        cover = self._cover.select(live)
        while (clashing := _clashing_with_forced(cover)).any():
            live = live[~clashing]
            cover = self._cover.select(live)
        undecided = np.flatnonzero(cover.exact & (cover.supply > 1))
        rivals = cover.owners[cover.items == undecided[cover.supply[undecided].argmin()]]
        half = len(rivals) // 2
        return np.delete(live, rivals[half:]), np.delete(live, rivals[:half])

    def _count(self, live: Ints) -> int:
        return count_of(self._cover.select(live), self._search)


def _clashing_with_forced(cover: Cover) -> np.ndarray:
    """Whether each option needs an item that another, the only one for some item, uses up."""
    forced = cover.options_with((cover.exact & (cover.supply == 1))[cover.items])
    is_used = np.zeros(cover.item_count, np.bool_)
    is_used[cover.items[forced[cover.owners]]] = True
    return cover.options_with((is_used & (cover.most == 1))[cover.items]) & ~forced
