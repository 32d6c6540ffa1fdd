"""Closing the gap between the best filling found and the least bound proved."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Literal

from snugfit.core.search import Search, log
from snugfit.kernels.cover.problem import Selection
from snugfit.kernels.filling.annealer import Annealer
from snugfit.kernels.filling.problem import Filling
from snugfit.kernels.filling.prover import Prover
from snugfit.kernels.filling.weights import Weights, counting_bound, suggestions

Argument = Literal["counting", "weighting", "exhaustive"]
# Another way to look for a filling, given a value to aim at and the effort that it may take.
Shortcut = Callable[[int, int], Selection | None]

_FIRST_EFFORT = 2_000_000
_EFFORT_PER_WEIGHING = 400  # for each cell of each option
_WORTH_SHORTCUT = 60_000_000


class Optimiser:
    """`best` and `bound` are right at every moment, so they still serve if it is stopped."""

    def __init__(self, problem: Filling, search: Search, shortcut: Shortcut | None = None) -> None:
        self._problem, self._search, self._shortcut = problem, search, shortcut
        self.best: Selection = ()
        self.value = 0
        self.weights: Weights | None = None  # the lightest that have been suggested
        self.bound = problem.attainable(counting_bound(problem))
        self.argument: Argument = "counting"
        self._prover: Prover | None = None

    @property
    def is_settled(self) -> bool:
        return self.value >= self.bound

    def rounds(self) -> Iterator[None]:
        """Give every method a turn in each round, and make each round twice as long as the last."""
        annealer = self._search.interruptibly(partial(Annealer, self._problem))
        self.offer(annealer.best)
        weighings = suggestions(self._problem, self._search)
        for effort in (_FIRST_EFFORT << doublings for doublings in count()):
            for method in (
                partial(self._anneal, annealer),
                partial(self._weigh, weighings),
                self._prove,
                self._take_shortcut,
            ):
                if self.is_settled:
                    return
                method(effort)
            log.info("found %d, and there can be %d at most", self.value, self.bound)
            yield

    def offer(self, options: Selection | None) -> None:
        if options and (value := self._problem.value_of(options)) > self.value:
            self.best, self.value = options, value

    def _pause(self) -> None:
        self._search.report(self.value)
        self._search.stop_if_due()

    def _anneal(self, annealer: Annealer, effort: int) -> None:
        for _ in annealer.cooling(effort, self.bound, self._search.thread_count):
            if annealer.best_value > self.value:
                self.offer(annealer.best)
            if self.is_settled:
                return
            self._pause()

    def _weigh(self, weighings: Iterator[Weights], effort: int) -> None:
        for _ in range(1 + effort // (_EFFORT_PER_WEIGHING * len(self._problem.cells))):
            weights = next(weighings, None)
            if weights is None or self.is_settled:
                return
            if not self.weights or weights.total < self.weights.total:
                self.weights = weights
                if (bound := self._problem.attainable(weights.bound)) < self.bound:
                    self.bound, self.argument = bound, "weighting"

    def _prove(self, effort: int) -> None:
        """Aim at the bound itself: that prunes best, and each failure lowers it."""
        if not self.weights or not Prover.suits(self._problem):
            return
        if self._prover is None:
            self._prover = self._search.interruptibly(partial(Prover, self._problem, self.weights))
        # With one step left it is likely that the best has been found, and only proof is lacking.
        is_close = self._problem.attainable(self.bound - 1) <= self.value
        for _ in range(0, effort * (4 if is_close else 1), _FIRST_EFFORT):
            self._pause()
            if self._prover.aim != self.bound:
                self._prover.start(self.bound)
            self.offer(self._prover.advance(_FIRST_EFFORT))
            if self._prover.is_refuted:
                self.bound, self.argument = self._problem.attainable(self.bound - 1), "exhaustive"
            if self.is_settled:
                return

    def _take_shortcut(self, effort: int) -> None:
        if self._shortcut and effort >= _WORTH_SHORTCUT:
            self.offer(self._shortcut(self.bound, effort))
