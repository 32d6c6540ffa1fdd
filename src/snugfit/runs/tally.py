"""Running a work's jobs to the end, for their tallies."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from snugfit.core.errors import Stopped
from snugfit.core.search import Search
from snugfit.runs.jobs import Job, Work
from snugfit.runs.schedule import Run


@dataclass
class Plan:
    work: Work
    jobs: list[Job]
    tallies: Counter[int] = field(default_factory=Counter)


def run_to_end(plan: Plan, search: Search) -> Counter[int]:
    run = Run(plan.work, plan.jobs, search)
    run.tallies.update(plan.tallies)
    try:
        for _ in run.outcomes():
            pass
    except Stopped as stopped:
        stopped.at_least = run.tallies[0]
        raise
    return run.tallies
