"""Runs of annealing, as jobs for threads or a cluster."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from snugfit.core.search import Search
from snugfit.interlock.design.schedules import Schedule
from snugfit.kernels.carving.block import Block, Owners
from snugfit.kernels.carving.engine import Annealed, Costs, DissectionAnnealer, LevelCaps
from snugfit.runs.jobs import Job, Outcome

_NOMINAL_EFFORT = 15_000_000  # a generation's jobs are all alike
_MOST_KEPT = 16  # variants whose annealers are kept


class Candidate(NamedTuple):
    """A dissection, with the number of the variant that it is of."""

    variant: int
    owners: Owners


def job_for(number: int, start: Candidate, seed: int, age: int, caps: LevelCaps) -> Job:
    """Make the job that anneals a dissection which has had `age` runs already."""
    return Job(
        number, 1, start.owners, effort=_NOMINAL_EFFORT, path=(start.variant, seed, age, *caps)
    )


def result_in(numbers: tuple[int, ...]) -> tuple[int, Annealed]:
    """Unpack a job's number and its result from what an Outcome lists as a solution."""
    number, score, level, flaws, *owners = numbers
    half = len(owners) // 2
    return number, Annealed(score, tuple(owners[:half]), level, tuple(owners[half:]), flaws)


class AnnealingWork:
    def __init__(self, blocks: Sequence[Block], schedule: Schedule) -> None:
        self._blocks, self._schedule = blocks, schedule
        self._idle: dict[int, list[DissectionAnnealer]] = {}  # by variant

    def __reduce__(self) -> tuple[Any, ...]:
        return AnnealingWork, (self._blocks, self._schedule)

    def prepare(self, part: int, search: Search) -> None:
        if not self._idle:
            self._idle[0] = [search.interruptibly(lambda: self._annealer(0))]

    def run(self, jobs: Sequence[Job], pause: Callable[[], bool]) -> Outcome:
        outcome = Outcome(leftovers=list(jobs))
        while outcome.leftovers and not (outcome.solutions and pause()):
            job = outcome.leftovers.pop(0)
            run = self._anneal(job)
            result = job.part, run.score, run.level, run.flaws, *run.last, *run.best
            outcome.solutions.append(result)
            outcome.effort += job.effort
        return outcome

    def _anneal(self, job: Job) -> Annealed:
        variant, seed, age, *bounds = job.path
        annealer, plan = self._annealer(variant), self._schedule
        effort = max(plan.least_effort, plan.effort_per_cell * len(job.taken))
        # Small pieces find ways to move far sooner, so evenness is asked for by degrees.
        strictness = plan.strictness * min(1, (age + 1) / plan.strict_age) ** 2
        costs = Costs(strictness, plan.void_cost)
        run = annealer.anneal(job.taken, seed, effort, plan.heat, costs, LevelCaps(*bounds))
        if len(self._idle) > _MOST_KEPT:
            self._idle = {}
        self._idle.setdefault(variant, []).append(annealer)
        return run

    def _annealer(self, variant: int) -> DissectionAnnealer:
        with suppress(LookupError):
            return self._idle[variant].pop()
        return DissectionAnnealer(self._blocks[variant])
