"""Quick means to a packing's first solutions, before the systematic search that misses none."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from snugfit.core.questions import UpTo
from snugfit.core.search import Search
from snugfit.kernels.cover.engine import Branch
from snugfit.kernels.cover.problem import Cover, Selection
from snugfit.kernels.cover.restarts import Restarts
from snugfit.kernels.cover.select import QUICK_TRY, SLICE, method_for, restart_effort
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.stacking import stackings
from snugfit.packing.search.work import PackingWork

_LARGE = 200  # cells
_FEW_OPTIONS = 5_000
_MOST_QUICK = 100  # solutions, which must be remembered, or taken apart in plain Python


class FirstSolutions:
    """Iterates over quickly found solutions, and remembers them so that no class is shown twice."""

    def __init__(self, work: PackingWork, up_to: UpTo, search: Search) -> None:
        self._work, self._up_to, self._search = work, up_to, search
        self._given: set[Selection] = set()
        self._has_given = False
        self.are_all = False  # whether the quick means proved that there are no others

    def __iter__(self) -> Iterator[Selection]:
        plan = self._work.plan
        found = self._symmetric() if plan.is_symmetric else self._of_any_sort()
        for solution in islice(found, _MOST_QUICK if plan.is_filtered else None):
            if not self._has_given:
                self._has_given = True
                yield solution  # before the symmetries are worked out, which one does not need
                self._given.add(self._work.classes.key(solution, self._up_to))
            elif (key := self._work.classes.key(solution, self._up_to)) not in self._given:
                self._given.add(key)
                yield solution

    def strikes_off(self, solution: Selection) -> bool:
        """Whether a solution's class was given already. If so it is forgotten: it cannot recur."""
        if self._given and (key := self._work.classes.key(solution, self._up_to)) in self._given:
            self._given.remove(key)
            return True
        return False

    def _of_any_sort(self) -> Iterator[Selection]:
        encoding = self._work.encoding
        found, self.are_all = _by_short_search(encoding.cover, self._search)
        yield from found
        if not self.are_all and (not self._has_given or len(encoding.cells) > _LARGE):
            restarts = Restarts(encoding.cover, _awkwardness(encoding))
            yield from islice(self._by_restarts(restarts), _MOST_QUICK)
            self.are_all = restarts.refuted

    def _by_restarts(self, restarts: Restarts) -> Iterator[Selection]:
        """Only a large puzzle gets several: a systematic search might never find its second."""
        work, encoding, search = self._work, self._work.encoding, self._search
        is_large, stacked = len(encoding.cells) > _LARGE, False
        if is_large:
            for filling in stackings(encoding.puzzle, search):
                stacked = True
                yield encoding.options_of(filling)
        work.covers = [encoding.cover]
        work.prepare(0, search)
        self._search.note_method(f"trying restarts with {work.method_name(0)}")
        found = next(restarts.solutions(search, QUICK_TRY), None)
        if found is None and not stacked:
            patience = restart_effort(encoding.cover, work.engine(0))
            found = next(restarts.solutions(search, patience), None)
        if found is not None:
            yield found
            if is_large:
                yield from restarts.solutions(search, 10 * restarts.effort)

    def _symmetric(self) -> Iterator[Selection]:
        """Each fold gets a quick try first, so that a hard one does not hold up an easy one."""
        folds = [fold for fold in self._work.folds if not fold.cover.lacks_options]
        unfinished = []
        for fold in folds:
            solutions, are_all = _by_short_search(fold.cover, self._search)
            for found in solutions:
                yield from self._work.classes.members(fold.unfolded(found), self._up_to)
            if not are_all:
                unfinished.append(fold)
        for fold in unfinished:
            for found in islice(Restarts(fold.cover).solutions(self._search, 10 * QUICK_TRY), 1):
                yield fold.unfolded(found)
        self.are_all = not unfinished


def _by_short_search(cover: Cover, search: Search) -> tuple[list[Selection], bool]:
    """The solutions that a moment's search finds in a small problem, and whether they are all."""
    if cover.option_count > _FEW_OPTIONS:
        return [], False
    search.stop_if_due()
    engine = search.interruptibly(lambda: method_for(cover).new_engine())
    engine.start(Branch(), listing=True)
    engine.advance(SLICE)
    found = list(engine.listed())
    return found[:_MOST_QUICK], engine.finished and len(found) <= _MOST_QUICK


def _awkwardness(encoding: Encoding) -> NDArray[np.float64]:
    """How early to try each option, from 0 to 1. Compact pieces with many places come last."""
    scores, neighbours = [], encoding.puzzle.geometry.neighbours
    for stock in encoding.stocks:
        cells = set(stock.piece.cells) if stock.piece else set()
        faced = [near for cell in cells for near in neighbours(cell) if near not in cells]
        nooks = len(faced) - len(set(faced))
        scores.append((len(faced), nooks, -stock.option_count))
    ranks = np.array([sorted(scores).index(score) for score in scores], np.float64)
    return np.asarray(ranks[encoding.stock_of_option] / max(len(scores), 1))
