"""Runs of annealing, as jobs for threads or a cluster."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from snugfit.core.search import Search
from snugfit.kernels.carving.engine import Annealed, Block, DissectionAnnealer, LevelCaps, Owners
from snugfit.runs.jobs import Job, Outcome

_HEAT = 0.22  # levels. From 0.15 to 0.25 work; at 0.35 the levels are half as high.
_EFFORT_PER_CELL = 150_000
# The levels that a cell of unevenness costs in the end, and the runs until it does. Where the
# level is capped, less is enough, and lets the last stray cells find their way to a piece.
_STRICTNESS, _STRICTNESS_IF_CAPPED = (1, 30), (0.35, 6)


def job_for(block: Block, number: int, start: Owners, seed: int, age: int, caps: LevelCaps) -> Job:
    """Make the job that anneals a dissection which has had `age` runs already."""
    effort = _EFFORT_PER_CELL * max(len(block.free), 100)
    return Job(number, 1, start, effort=effort, path=(seed, age, *caps))


def result_in(numbers: tuple[int, ...]) -> tuple[int, Annealed]:
    """Unpack a job's number and its result from what an Outcome lists as a solution."""
    number, score, level, *owners = numbers
    half = len(owners) // 2
    return number, Annealed(score, tuple(owners[:half]), level, tuple(owners[half:]))


class AnnealingWork:
    def __init__(self, block: Block) -> None:
        self._block = block
        self._idle: list[DissectionAnnealer] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return AnnealingWork, (self._block,)

    def prepare(self, part: int, search: Search) -> None:
        if not self._idle:
            self._idle.append(search.interruptibly(self._annealer))

    def run(self, jobs: Sequence[Job], pause: Callable[[], bool]) -> Outcome:
        annealer, outcome = self._annealer(), Outcome(leftovers=list(jobs))
        while outcome.leftovers and not (outcome.solutions and pause()):
            job = outcome.leftovers.pop(0)
            seed, age, *bounds = job.path
            caps = LevelCaps(*bounds)
            cost, strict_age = _STRICTNESS if caps == LevelCaps() else _STRICTNESS_IF_CAPPED
            # Small pieces find ways to move far sooner, so evenness is asked for by degrees.
            strictness = cost * min(1, (age + 1) / strict_age) ** 2
            run = annealer.anneal(job.taken, seed, int(job.effort), _HEAT, strictness, caps)
            outcome.solutions.append((job.part, run.score, run.level, *run.last, *run.best))
            outcome.effort += job.effort
        self._idle.append(annealer)
        return outcome

    def _annealer(self) -> DissectionAnnealer:
        with suppress(IndexError):
            return self._idle.pop()
        return DissectionAnnealer(self._block)
