"""Jobs that count or list the solutions of exact-cover problems."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from snugfit.core.errors import Failure
from snugfit.core.search import Search
from snugfit.kernels.cover.engine import Branch, Engine
from snugfit.kernels.cover.problem import Cover, Selection
from snugfit.kernels.cover.select import SLICE, Method, method_for, sweep_budget
from snugfit.kernels.cover.selections import Selections
from snugfit.kernels.cover.sweep.engine import Budget
from snugfit.kernels.cover.symmetry import Group, Root, break_symmetry
from snugfit.kernels.native.libraries import vector_bits
from snugfit.runs.jobs import Job, Outcome

Sorts = tuple[int, ...]  # in order, each as often as it occurs

_MOST_LISTED = 4096  # in one outcome
_LEFTOVER_DIVES = 8
_SAMPLING_SECONDS = 0.1


class CoverWork:
    """Part k of the work is `covers[k]`. Its solutions are counted, and listed if `listing`.

    If a part has `sorts`, which say what each option brings, they are also counted by those.
    """

    def __init__(self, covers: Sequence[Cover] = (), listing: bool = False) -> None:
        self.covers = list(covers)
        self.listing = listing
        self.sorts: dict[int, Sequence[Sorts]] = {}
        self.roots: list[Selection] = []  # where the search of part 0 starts
        self._methods: dict[int, Method] = {}
        self._idle: dict[int, list[Engine]] = {}  # by part

    def __reduce__(self) -> tuple[Any, ...]:
        return CoverWork, (self.covers, self.listing), {"sorts": self.sorts}

    def notes(self) -> dict[str, Any]:
        """What the options stand for, as JSON. A checkpoint resumes only if it has the same."""
        return {}

    def must_meet(self, part: int) -> bool:
        """Whether a mere count of the part's solutions will not do."""
        return self.listing

    def take(self, job: Job, solutions: Selections, outcome: Outcome) -> None:
        """Add to an outcome the solutions that a job has found."""
        outcome.solutions += solutions

    def method(self, part: int) -> Method:
        if part not in self._methods:
            self._methods[part] = method_for(self.covers[part])
        return self._methods[part]

    def prepare(self, part: int, search: Search) -> None:
        """Build a part's first engine under the clock: its tables may be large."""
        if part not in self._idle:
            self._idle[part] = [search.interruptibly(lambda: self.method(part).new_engine())]

    def budget_for_sweep(self, part: int, search: Search) -> Budget:
        self.prepare(part, search)
        engine = self.engine(part)
        return search.interruptibly(lambda: sweep_budget(self.covers[part], engine))

    def method_name(self, part: int) -> str:
        name = self.method(part).name
        if name == "vector":
            return f"the vector kernel ({vector_bits()}-bit)"
        return "the sparse engine" if name == "sparse" else "the support kernel"

    def engine(self, part: int) -> Engine:
        """An engine for a part that is prepared. Jobs borrow it, so use it only while none run."""
        return self._idle[part][-1]

    def _borrow_engine(self, part: int) -> Engine:
        with suppress(IndexError):
            return self._idle.setdefault(part, []).pop()
        return self.method(part).new_engine()

    def run(self, jobs: Sequence[Job], pause: Callable[[], bool]) -> Outcome:
        outcome, met = Outcome(), 0
        for done, job in enumerate(jobs, 1):
            engine, sorts = self._borrow_engine(job.part), self.sorts.get(job.part)
            meets = self.must_meet(job.part)
            engine.start(job.branch, meets or sorts is not None)
            pausing = False
            while not engine.finished and not pausing:
                outcome.tallies[job.part] += job.weight * engine.advance(SLICE)
                solutions = engine.listed() if meets or sorts is not None else None
                if solutions and sorts is not None:
                    for solution in solutions:
                        own = tuple(sorted(chain(*map(sorts.__getitem__, solution))))
                        outcome.tallies["sorts", job.part, own] += job.weight
                if solutions and meets:
                    self.take(job, solutions, outcome)
                    met += len(solutions)
                pausing = met >= _MOST_LISTED or pause()
            outcome.effort += engine.effort
            if pausing:
                outcome.leftovers = [*self._leftovers(job, engine), *jobs[done:]]
            self._idle[job.part].append(engine)  # only now, as the leftovers are read from it
            if pausing:
                break
        return outcome

    def _leftovers(self, job: Job, engine: Engine) -> list[Job]:
        leftovers, effort, until = [], 0.0, time.monotonic() + _SAMPLING_SECONDS
        for seed, branch in enumerate(engine.frontier()):
            if time.monotonic() < until:  # past that, each is guessed to be like the last
                effort = engine.sample(branch, _LEFTOVER_DIVES, seed).effort
            taken, banned, path = branch
            leftovers.append(Job(job.part, job.weight, taken, banned, effort, path))
        return leftovers


def roots_of(work: CoverWork, part: int, group: Group | None, search: Search) -> list[Root]:
    """Where to start the search of a part, so as to skip most images under its symmetries."""
    work.prepare(part, search)
    if group is None:
        return [Root((), 1, work.engine(part).sample(Branch(), dives=16, seed=0).effort)]
    return break_symmetry(work.covers[part], group, work.engine(part), search)


def jobs_from(roots: Sequence[Root], part: int = 0) -> list[Job]:
    return [Job(part, weight, taken, (), effort) for taken, weight, effort in roots]


def require_same_notes(work: CoverWork, saved: Mapping[str, Any], same_cover: bool = True) -> None:
    notes = work.notes().items()  # a checkpoint of an earlier format may lack some
    if not same_cover or any(saved.get(name, value) != value for name, value in notes):
        raise Failure("this is a bug: the placements are not in the checkpoint's order")
