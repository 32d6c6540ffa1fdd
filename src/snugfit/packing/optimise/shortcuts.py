"""Tight packings, which the exact-cover engines find far sooner than local search does."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from snugfit.core.search import Search
from snugfit.kernels.cover.problem import Cover, Ints, Selection
from snugfit.kernels.cover.restarts import Restarts
from snugfit.kernels.filling.annealer import Annealer
from snugfit.kernels.filling.problem import Filling
from snugfit.packing.pieces import Placement
from snugfit.packing.search.encode import Encoding, cover_of
from snugfit.packing.search.stacking import stackings
from snugfit.runs.jobs import Job, Outcome
from snugfit.runs.schedule import Run, open_pool

_FEW_HOLES = 16
_MOST_ANNEALING = 5_000_000_000  # effort, for a job that cannot be paused
_MOST_CELLS = 1_000  # for a search; larger boxes are only stacked


class Shortcuts:
    """Quick ways to a good packing. `options` has the encoding's for each of the problem's."""

    def __init__(self, encoding: Encoding, options: Ints, problem: Filling, search: Search) -> None:
        self._encoding, self._problem, self._search = encoding, problem, search
        self._encoded = options
        self._restarts: dict[int, Restarts] = {}  # by the number of holes
        self._has_stacked = False

    def placements(self, options: Selection) -> list[Placement]:
        encoded = self._encoded[list(options)].tolist()
        return list(filter(None, map(self._encoding.placement, encoded)))

    def options_of(self, placements: list[Placement]) -> Selection:
        """The reverse of `placements`. Copies that need an extra cell each get their own."""
        chosen, taken = [], set[int]()
        for encoded in self._encoding.options_of(placements):
            alike = np.flatnonzero(self._encoded == encoded).tolist()
            free = (n for n in alike if taken.isdisjoint(self._problem.cells_of(n).tolist()))
            chosen.append(next(free))
            taken.update(self._problem.cells_of(chosen[-1]).tolist())
        return tuple(chosen)

    def reaching(self, aim: int, effort: int) -> Selection | None:
        found = self._tight(aim, effort)
        if found or not self._search.cluster:
            return found
        return self._annealed_on_cluster(aim, effort)

    def _annealed_on_cluster(self, aim: int, effort: int) -> Selection:
        """Each thread of the cluster anneals from a seed of its own."""
        work = _Annealing(self._problem)
        with closing(open_pool(work, [0], self._search)) as pool:
            jobs = [Job(0, 1, (effort + seed, aim), effort=effort) for seed in range(pool.capacity)]
            outcomes = Run(work, jobs, self._search.subsearch()).outcomes_on(pool)
            found = [best for each in outcomes for best in each.solutions]
        return max(found, key=self._problem.value_of)

    def _tight(self, aim: int, effort: int) -> Selection | None:
        problem = self._problem
        # With so few holes, whichever pieces cover the rest are worth the aim.
        holes = problem.cell_count - int((aim * problem.sizes // problem.values).max())
        if aim == problem.values @ problem.limits:
            holes = problem.cell_count - int(problem.sizes @ problem.limits)
        if holes == 0 and (stacked := self._stacked()):
            return stacked
        if not 0 <= holes <= _FEW_HOLES or problem.cell_count > _MOST_CELLS:
            return None
        if holes not in self._restarts:
            self._restarts = {holes: Restarts(_with_holes(problem, holes))}
        found = next(self._restarts[holes].solutions(self._search, effort), ())
        return tuple(option for option in found if option < len(problem.stocks))

    def _stacked(self) -> Selection | None:
        """A box that copies of one piece fill may be a stack of smaller ones."""
        puzzle = self._encoding.puzzle
        if self._has_stacked or len(puzzle.pieces) > 1 or len(puzzle.pieces[0].sizes) > 1:
            return None
        self._has_stacked, copies = True, int(self._problem.limits[0])
        full = puzzle.changed(pieces=[puzzle.pieces[0].with_count(copies, copies)], optional=())
        filling = next(stackings(full, self._search), None)
        return self._encoding.options_of(filling) if filling else None


@dataclass
class _Annealing:
    """A job takes a seed and a value to stop at, and gives the best packing that it met."""

    problem: Filling

    def prepare(self, part: int, search: Search) -> None:
        pass

    def run(self, jobs: Sequence[Job], pause: Callable[[], bool]) -> Outcome:
        (seed, aim), effort = jobs[0].taken, int(jobs[0].effort)
        annealer = Annealer(self.problem, seed)
        for _ in annealer.cooling(min(effort, _MOST_ANNEALING), aim):
            pass
        return Outcome(solutions=[annealer.best], leftovers=list(jobs[1:]), effort=effort)


def _with_holes(problem: Filling, holes: int) -> Cover:
    """The problem's options, and then a hole for each cell."""
    count = problem.cell_count
    tables = [supply.places for supply in problem.supplies]
    limits = problem.limits.tolist()
    is_counted = problem.is_scarce.tolist()
    needs_all = problem.sizes @ problem.limits + holes == count
    if holes:
        tables.append(np.arange(count).reshape(-1, 1))
        limits.append(holes)
        is_counted.append(True)
    bounds = [(1, 1)] * count
    for index in np.flatnonzero(is_counted):
        tables[index] = np.insert(tables[index], tables[index].shape[1], len(bounds), axis=1)
        bounds.append((limits[index] if needs_all else 0, limits[index]))
    return cover_of(bounds, tables)
