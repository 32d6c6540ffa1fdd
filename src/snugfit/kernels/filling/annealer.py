"""Good fillings by local search: its tables, and how Python drives it."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from operator import call
from random import Random

import numpy as np

from snugfit.kernels.cover.problem import Ints, Selection, starts_of
from snugfit.kernels.filling.problem import Filling
from snugfit.kernels.filling.state import ANNEALING, NONE, AnnealingState, Options
from snugfit.kernels.native.arguments import as_declared
from snugfit.kernels.native.loading import bound_kernel, call_kernel

_SLICE = 10_000_000
_HOTTEST, _COLDEST, _LEAST_HEATS = 0.19, 0.08, 4
_MOST_ZONES = 16
_SPANS_IN_A_ZONE = 6  # where a span is from an option's first cell to its last


class Annealer:
    """Simulated annealing, from the options taken greedily in order of their first cells.

    A large board is cut into zones, which threads anneal side by side. An option that crosses a cut
    stays as it is, so the cuts move with each temperature. They never depend on the threads.
    """

    def __init__(self, problem: Filling, seed: int = 0) -> None:
        self._typical_value = float(problem.values.mean())
        self._state = state = as_declared(_empty_state(problem))
        self._random = Random(seed)
        firsts, lasts = problem.cells[problem.starts[:-1]], problem.cells[problem.starts[1:] - 1]
        rates = (problem.values / problem.sizes)[problem.stocks]
        state.status["high"] = problem.cell_count
        call_kernel("lay_greedily", state, np.lexsort((lasts, firsts, -rates)).astype(np.int64))
        self._value = self.best_value = int(state.status[0]["gain"])
        self._best_owners = state.owners.copy()

        most = problem.cell_count // (_SPANS_IN_A_ZONE * int((lasts - firsts).max() + 1))
        count = 1 if problem.is_scarce.any() else max(1, min(most // 2 * 2, _MOST_ZONES))
        zones = [_own_zone(state) for _ in range(count)]
        self._statuses = [zone.status[0] for zone in zones]
        self._kernels = [bound_kernel("anneal_filling", zone) for zone in zones]

    @property
    def best(self) -> Selection:
        return tuple(np.unique(self._best_owners[self._best_owners != NONE]).tolist())

    def cooling(self, effort: int, goal: int, threads: int = 1) -> Iterator[None]:
        """Anneal once from hot to cold, with a pause after each temperature."""
        effort //= len(self._kernels)
        heats = max(_LEAST_HEATS, effort // _SLICE)
        with ThreadPoolExecutor(threads, "snugfit") as pool:
            for step in range(1, heats + 1):
                self._prepare(
                    effort // heats, _HOTTEST + (_COLDEST - _HOTTEST) * step / heats, goal
                )
                apply = pool.map if min(threads, len(self._kernels)) > 1 else map
                list(apply(call, self._kernels))
                self._gather()
                yield

    def _prepare(self, effort: int, heat: float, goal: int) -> None:
        """At this temperature, a loss of `heat` typical options is accepted one time in e."""
        losses = np.arange(len(self._state.odds)) / self._typical_value
        self._state.odds[:] = 2**32 * np.exp(-losses / heat)
        cells, zones = len(self._state.owners), len(self._statuses)
        shift = self._random.uniform(-0.25, 0.25)
        cuts = [0, *(round(cells * (zone + shift) / zones) for zone in range(1, zones)), cells]
        for status, (low, high) in zip(self._statuses, pairwise(cuts), strict=True):
            status["low"], status["high"], status["random"] = (
                low,
                high,
                self._random.getrandbits(63),
            )
            status["effort"], status["goal"] = effort, goal - self._value

    def _gather(self) -> None:
        """Each zone's best goes with any other's, as they changed no option in common."""
        best = self._value + sum(int(status["best"]) for status in self._statuses)
        self._value += sum(int(status["gain"]) for status in self._statuses)
        if best > self.best_value:
            self.best_value, self._best_owners = best, self._state.best_owners.copy()


def _own_zone(state: AnnealingState) -> AnnealingState:
    """What threads write most often is put on cache lines of its own."""
    status, rivals = np.zeros(8, ANNEALING)[4:5], np.zeros(len(state.rivals) + 32, np.int64)[16:-16]
    return state._replace(status=status, rivals=rivals, holes=np.empty_like(state.holes))


def _empty_state(problem: Filling) -> AnnealingState:
    def blank(length: int | np.integer) -> Ints:
        return np.full(length, NONE, np.int64)

    degrees = np.bincount(problem.cells, minlength=problem.cell_count)
    return AnnealingState(
        status=np.zeros(1, ANNEALING),
        options=Options(
            problem.starts, problem.cells, problem.stocks, problem.values, problem.limits
        ),
        cover_starts=starts_of(degrees),
        covers=problem.owners[np.argsort(problem.cells, kind="stable")],
        owners=blank(problem.cell_count),
        best_owners=blank(problem.cell_count),
        holes=blank(problem.cell_count),
        hole_slots=blank(problem.cell_count),
        is_scarce=problem.is_scarce,
        used=np.zeros_like(problem.limits),
        copy_starts=starts_of(problem.limits),
        copies=blank(problem.limits.sum()),
        copy_slots=blank(len(problem.stocks)),
        rivals=blank(problem.sizes.max() + 1),
        odds=blank(2 * problem.values.max() + 1),
    )
