"""An exact cover's first solutions, by several methods in turn.

Which suits a problem cannot be told beforehand. With each round twice as long as the last, they
take only a few times as long as the best would.
"""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import count, islice

from snugfit.core.search import Search
from snugfit.kernels.cover.engine import Branch, Engine
from snugfit.kernels.cover.learning import BUILDING_EFFORT, ClauseLearning
from snugfit.kernels.cover.problem import Cover, Selection
from snugfit.kernels.cover.restarts import Restarts
from snugfit.kernels.cover.select import SLICE, foreseen_effort
from snugfit.kernels.cover.sweep.engine import Budget, sweep

_PLENTY = 16  # solutions, after which the systematic search is left to find the rest
_WITHIN_REACH = 30  # rounds of this length, after which it is foreseen to end


class ByTurns:
    """Iterates over solutions until they are all found, or the engine had better go on alone."""

    def __init__(self, cover: Cover, engine: Engine, search: Search) -> None:
        self._cover, self._engine, self._search = cover, engine, search
        self._given: set[frozenset[int]] = set()
        self.are_all = False
        self._restarts = Restarts(cover)
        self._learning: ClauseLearning | None = None
        self._total: int | None = None

    def __iter__(self) -> Iterator[Selection]:
        self._engine.start(Branch(), listing=True)
        for effort in (SLICE << doublings for doublings in count()):
            for method in (self._by_search, self._by_learning, self._by_restarts, self._by_sweep):
                for solution in method(effort):
                    if not self.has_given(solution):
                        self._given.add(frozenset(solution))
                        yield solution
                if self.are_all or len(self._given) >= _PLENTY:
                    return
            if self._foreseen <= _WITHIN_REACH * effort:
                return

    def has_given(self, solution: Selection) -> bool:
        return frozenset(solution) in self._given

    @cached_property
    def _foreseen(self) -> float:
        return self._search.interruptibly(partial(foreseen_effort, self._cover))

    def _by_search(self, effort: int) -> Iterator[Selection]:
        engine, until = self._engine, self._engine.effort + effort
        while not engine.finished and engine.effort < until and len(self._given) < _PLENTY:
            self._search.stop_if_due()
            engine.advance(SLICE)
            yield from engine.listed()
        self.are_all = engine.finished

    def _by_learning(self, effort: int) -> Iterator[Selection]:
        cover = self._cover
        if effort < BUILDING_EFFORT * len(cover.items) or not ClauseLearning.suits(cover):
            return
        if self._learning is None:
            self._search.note_method("trying clause learning by turns")
            self._learning = ClauseLearning(cover, self._search)
        yield from islice(self._learning.solutions(effort), _PLENTY)
        self.are_all = self._learning.finished

    def _by_restarts(self, effort: int) -> Iterator[Selection]:
        if not self._given and self._restarts.effort < effort:
            yield from islice(self._restarts.solutions(self._search, effort / 2), 1)
            self.are_all = self._restarts.refuted

    def _by_sweep(self, effort: int) -> Iterator[Selection]:
        """This finds no solution, but it may show that there are no more."""
        if self._total is None:
            self._total = sweep(self._cover, self._search.subsearch(), Budget(effort / 2))
        self.are_all = self._total == len(self._given)
        yield from ()
