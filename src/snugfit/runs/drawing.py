"""Drawing the solutions of an exact-cover problem, each exactly as likely as any other.

The solutions are numbered, and a number is drawn as an integer of any size. Which numbering is
used depends on effort and counts alone, so a seed gives the same draws on any number of threads.
"""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing
from fractions import Fraction
from functools import partial
from itertools import islice
from random import Random
from typing import Protocol

import numpy as np

from snugfit.core.search import Search, log
from snugfit.engines.cover.problem import Cover, Ints, Selection
from snugfit.engines.cover.select import QUICK_TRY, sweep_stake
from snugfit.engines.cover.sweep.anchoring import anchored
from snugfit.engines.cover.sweep.diagram import Diagram
from snugfit.engines.cover.symmetry import Group
from snugfit.runs.counting import Counting, Term
from snugfit.runs.cover_work import CoverWork
from snugfit.runs.weighing import every_solution, weighted_solutions

_FIRST_TRY = 5 * QUICK_TRY  # for a diagram, before any kernel is loaded
_MOST_KEPT = 30_000_000  # options, in all the listed solutions
_FEW = 200  # solutions, which are sooner listed than halved


class _Numbering(Protocol):
    total: int

    def at(self, rank: int) -> Selection: ...


def draws(cover: Cover, group: Group, random: Random, search: Search) -> Iterator[Selection]:
    """Independent draws without end, or none if there is no solution."""
    numbering = _numbering(cover, group, search)
    while numbering.total:
        drawn = numbering.at(random.randrange(numbering.total))
        # A list has the right weight for each symmetry class, but not for each of its members.
        images = group.options[random.randrange(group.order)]
        yield tuple(int(images[option]) for option in drawn if option < cover.option_count)


def _numbering(cover: Cover, group: Group, search: Search) -> _Numbering:
    sweepable = anchored(cover)
    if diagram := Diagram.of(sweepable, search, _FIRST_TRY):
        log.info("drawing from remembered subproblems")
        return diagram
    work = CoverWork([cover], listing=True)
    work.prepare(0, search)
    stake = search.heeding(partial(sweep_stake, cover, work.engine(0)))
    if stake.effort > _FIRST_TRY and (diagram := Diagram.of(sweepable, search, stake.effort)):
        log.info("drawing from remembered subproblems")
        return diagram
    is_vast, listed = stake.is_last_hope and stake.effort > _FIRST_TRY, _List()
    if not is_vast and listed.fill(work, group, search):
        log.info("drawing from a list of the solutions")
        return listed
    log.info("drawing by counting halves")
    return _Halves(sweepable, search.aside())


class _List:
    """Some images of every solution, each with as many ranks as the solutions it stands for."""

    def __init__(self) -> None:
        self.total = 0
        self._options, self._starts, self._first_ranks = array("i"), array("q", [0]), array("q")

    def fill(self, work: CoverWork, group: Group, search: Search) -> bool:
        """Whether there was room for all."""
        with closing(weighted_solutions(work, group, search)) as found:
            for solution, weight in found:
                if len(self._options) > _MOST_KEPT:
                    return False
                self._options.extend(solution)
                self._starts.append(len(self._options))
                self._first_ranks.append(self.total)
                self.total += weight
        return True

    def at(self, rank: int) -> Selection:
        index = bisect_right(self._first_ranks, rank) - 1
        return tuple(self._options[self._starts[index] : self._starts[index + 1]])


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
        with closing(every_solution(self._cover.select(live), self._search)) as found:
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
        term = Term(self._cover.select(live), {"total": Fraction(1)})
        return Counting(lambda: [term], lambda: None).run(self._search)["total"]


def _clashing_with_forced(cover: Cover) -> np.ndarray:
    """Whether each option needs an item that another, the only one for some item, uses up."""
    forced = cover.options_with((cover.exact & (cover.supply == 1))[cover.items])
    is_used = np.zeros(cover.item_count, np.bool_)
    is_used[cover.items[forced[cover.owners]]] = True
    return cover.options_with((is_used & (cover.most == 1))[cover.items]) & ~forced
