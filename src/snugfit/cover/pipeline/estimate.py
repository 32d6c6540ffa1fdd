"""Foreseeing a count: run it for a moment to learn its pace, then sample what is left.

A sample runs one job for a moment, then one of the jobs that it leaves, and so on until one ends.
What each step tallies is divided by the chance of coming to it. That has the whole count as its
mean, as in Knuth's estimate of a tree, whatever the work does with the solutions that it meets.
"""

import math
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from snugfit.core.errors import Stopped
from snugfit.core.results import Estimate
from snugfit.core.search import Search
from snugfit.cover.pipeline.counting import Counting
from snugfit.runs.jobs import Job, Key, SharedWork
from snugfit.runs.tasks import Recorder, finish, started

# The `total`, and perhaps the `assemblable`, that some tallies add to the count.
Measures = Callable[[Counter[Key]], dict[str, int]]

_MOST_SWEEPING = 2e9
_RUNNING_SECONDS = 1.5
_SAMPLING_SECONDS = 2.0
_LEAST_SAMPLES = 60
_STANDARD_ERRORS = 3.5  # for about 95%: the samples are skewed, and most fall short
_PACE_ERROR = 0.25  # the pace differs from one part of a search to another


def estimate_of(counting: Counting, measures: Measures, search: Search, seed: int = 0) -> Estimate:
    """Estimate a count. A checkpoint keeps the moment that is run, and shortens the time left."""
    counting.most_sweeping = _MOST_SWEEPING
    with started(counting, search) as (state, checkpoint):
        planning, effort_before = search.seconds, state.effort
        with suppress(Stopped):
            finish(counting.work, state, checkpoint, Recorder(), search.within(_RUNNING_SECONDS))
    spent, found = search.seconds, measures(state.tallies)
    if not state.jobs:
        error = 0 if "assemblable" in found else None
        return Estimate(spent, 0, found["total"], 0, found.get("assemblable"), error)
    search.stop_if_due()
    pace = (spent - planning) / max(state.effort - effort_before, 1)
    samples = _samples(counting.work, state.jobs, measures, Random(seed), search)
    effort, effort_error = _mean_and_error([sample["effort"] for sample in samples])
    time_error = pace * math.hypot(effort_error, _PACE_ERROR * effort)

    def foreseen(name: str) -> tuple[float, float | None]:
        if not any(job.part <= 0 or counting.work.must_meet(job.part) for job in state.jobs):
            return found[name], 0  # only the counts of classes are still unknown
        more, error = _mean_and_error([sample[name] for sample in samples])
        return found[name] + more, error if more else None  # no spread says nothing

    assemblable = foreseen("assemblable") if "assemblable" in found else ()
    return Estimate(spent + pace * effort, time_error, *foreseen("total"), *assemblable)


def _samples(
    work: SharedWork, jobs: Sequence[Job], measures: Measures, random: Random, search: Search
) -> list[dict[str, float]]:
    for part in {job.part for job in jobs}:
        work.prepare(part, search)
    samples: list[dict[str, float]] = []
    until = time.monotonic() + _SAMPLING_SECONDS
    while len(samples) < _LEAST_SAMPLES or time.monotonic() < until:
        sample: dict[str, float] = defaultdict(float)
        left, scale = jobs, 1.0
        while left:
            search.stop_if_due()
            # Large jobs are drawn more often. The floor allows for one that only seems small.
            floor = statistics.fmean(job.effort for job in left) / 10 + 1
            weights = [job.effort + floor for job in left]
            (job,) = random.choices(left, weights)
            scale *= sum(weights) / (job.effort + floor)
            outcome = work.run([job], lambda: True)
            for name, value in {**measures(outcome.tallies), "effort": outcome.effort}.items():
                sample[name] += scale * value
            left = outcome.leftovers
        samples.append(sample)
    return samples


def _mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    error = _STANDARD_ERRORS * statistics.stdev(values) / math.sqrt(len(values))
    return statistics.fmean(values), error
