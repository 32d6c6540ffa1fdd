"""Finding some solution quickly, by short searches in shuffled orders.

On a large problem one bad early choice can cost a systematic search for ever, while a fresh
start is cheap.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from snugfit.core.search import Search
from snugfit.kernels.cover.engine import Branch, Engine
from snugfit.kernels.cover.problem import Cover, Ints, Selection
from snugfit.kernels.cover.select import SLICE, method_for

_SHORTEST_TRY = 5_000_000
_BUILDING_EFFORT = 150  # for each entry of the problem


class Restarts:
    """Searches that grow in length. `eagerness`, from 0 to 1, favours trying an option early."""

    def __init__(self, cover: Cover, eagerness: NDArray[np.float64] | None = None) -> None:
        self._cover = cover
        self._eagerness = np.zeros(cover.option_count) if eagerness is None else eagerness
        self._tries = count(1)
        self.effort = 0
        self.refuted = False
        """Whether a try has run to its end without a solution, which proves there is none."""

    def solutions(self, search: Search, patience: float) -> Iterator[Selection]:
        """Yield solutions, perhaps repeated, until `patience` effort passes without one."""
        give_up = self.effort + patience
        while self.effort < give_up and not self.refuted:
            if (solution := self._try(next(self._tries), search)) is not None:
                yield solution
                give_up = self.effort + patience

    def _shuffled(self, number: int) -> tuple[Ints, Engine]:
        """An order of the options, and an engine that tries them in it."""
        noise = np.random.default_rng(number).random(self._cover.option_count)
        order = np.argsort(noise * 2.0 ** -(number % 4) - self._eagerness, kind="stable")
        return order, method_for(self._cover.select(order)).new_engine()

    def _try(self, number: int, search: Search) -> Selection | None:
        cover = self._cover
        order, engine = search.interruptibly(lambda: self._shuffled(number))
        engine.start(Branch(), listing=True)
        building = _BUILDING_EFFORT * len(cover.items)
        one_descent = cover.item_count**2
        budget = _luby(number) * (_SHORTEST_TRY + 2 * building + one_descent)
        while engine.effort < budget and not engine.finished and not engine.listed():
            search.stop_if_due()
            engine.advance(SLICE // 5)
        self.effort += building + engine.effort
        if found := engine.listed():
            return tuple(order[list(found[0])].tolist())
        self.refuted = engine.finished
        return None


def _luby(number: int) -> int:
    """Luby's sequence 1, 1, 2, 1, 1, 2, 4, ... does nearly as well as the best fixed length."""
    while (number + 1).bit_count() != 1:  # the peaks are at 1, 3, 7, 15, ...
        number -= 2 ** (number.bit_length() - 1) - 1
    return (number + 1) // 2
