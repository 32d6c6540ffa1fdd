"""Good fillings by local search: its tables, and how Python drives it."""

from collections.abc import Iterator

import numpy as np

from snugfit.kernels.cover.problem import Ints, Selection, starts_of
from snugfit.kernels.filling.problem import Filling
from snugfit.kernels.filling.state import ANNEALING, NONE, AnnealingState, Options
from snugfit.kernels.native.arguments import as_declared
from snugfit.kernels.native.loading import bound_kernel, call_kernel

_SLICE = 10_000_000
_HOTTEST, _COLDEST, _LEAST_HEATS = 0.19, 0.08, 4


class Annealer:
    """Simulated annealing, from the options taken greedily in order of their first cells."""

    def __init__(self, problem: Filling, seed: int = 0) -> None:
        self._typical_value = float(problem.values.mean())
        self._state = state = as_declared(_empty_state(problem))
        self._status = state.status[0]
        self._status["random"] = seed
        self._anneal = bound_kernel("anneal_filling", state)
        rates = (problem.values / problem.sizes)[problem.stocks]
        ends = problem.cells[problem.starts[1:] - 1], problem.cells[problem.starts[:-1]]
        call_kernel("lay_greedily", state, np.lexsort((*ends, -rates)).astype(np.int64))

    @property
    def best_value(self) -> int:
        return int(self._status["best"])

    @property
    def best(self) -> Selection:
        owners = self._state.best_owners
        return tuple(np.unique(owners[owners != NONE]).tolist())

    def cooling(self, effort: int, goal: int) -> Iterator[None]:
        """Anneal once from hot to cold, with a pause after each temperature."""
        heats = max(_LEAST_HEATS, effort // _SLICE)
        for step in range(1, heats + 1):
            self.advance(effort // heats, _HOTTEST + (_COLDEST - _HOTTEST) * step / heats, goal)
            yield

    def advance(self, effort: int, heat: float, goal: int) -> None:
        """Anneal at one temperature: a loss of `heat` typical options is accepted one time in e."""
        losses = np.arange(len(self._state.odds)) / self._typical_value
        self._state.odds[:] = 2**32 * np.exp(-losses / heat)
        self._status["effort"], self._status["goal"] = effort, goal
        self._anneal()


def _empty_state(problem: Filling) -> AnnealingState:
    def blank(length: int | np.integer) -> Ints:
        return np.full(length, NONE, np.int64)

    degrees = np.bincount(problem.cells, minlength=problem.cell_count)
    status, holes = np.zeros(1, ANNEALING), np.flatnonzero(degrees)
    status["holes"] = len(holes)
    return AnnealingState(
        status=status,
        options=Options(
            problem.starts, problem.cells, problem.stocks, problem.values, problem.limits
        ),
        cover_starts=starts_of(degrees),
        covers=problem.owners[np.argsort(problem.cells, kind="stable")],
        owners=blank(problem.cell_count),
        best_owners=blank(problem.cell_count),
        holes=holes,
        hole_slots=np.cumsum(degrees > 0) - 1,
        used=np.zeros_like(problem.limits),
        copy_starts=starts_of(problem.limits),
        copies=blank(problem.limits.sum()),
        copy_slots=blank(len(problem.stocks)),
        rivals=blank(problem.sizes.max() + 1),
        odds=blank(2 * problem.values.max() + 1),
    )
