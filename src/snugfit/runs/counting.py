"""Counts that are sums over several exact-cover problems, as Burnside's lemma makes them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from snugfit.core.errors import Failure
from snugfit.core.search import Search, log
from snugfit.engines.cover.problem import Branch, Cover
from snugfit.engines.cover.select import SLICE, sweep_effort
from snugfit.engines.cover.sweep import sweep
from snugfit.engines.cover.symmetry import Group, Root, break_symmetry
from snugfit.runs.cover_work import CoverWork
from snugfit.runs.jobs import Job
from snugfit.runs.listing import jobs_from
from snugfit.runs.tally import Plan, run_to_end


@dataclass
class CountPlan:
    """Each named count is a sum of the parts' numbers of solutions, each times a factor.

    Part 0 is the whole problem, and its tally is the one that progress shows.
    """

    work: CoverWork = field(default_factory=lambda: CoverWork([]))
    factors: list[Mapping[str, Fraction]] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    tallies: Counter[int] = field(default_factory=Counter)

    def add(
        self, cover: Cover, factors: Mapping[str, Fraction], group: Group | None, search: Search
    ) -> None:
        part = len(self.factors)
        self.work.covers.append(cover)
        self.factors.append(factors)
        if (cover.least[cover.supply == 0] > 0).any():
            return
        # A tiny problem is swept before its engine would even have been built.
        known = sweep(cover, search, SLICE / 2) if part else None
        if known is None:
            known = sweep(cover, search, sweep_effort(cover, self.work.engine(part)))
        if known is not None:
            self.tallies[part] = known
            if not part:
                log.info("counted by remembered subproblems")
            return
        roots = roots_of(self.work, part, group, search)
        self.jobs += jobs_from(roots, part)
        if not part:
            log.info("counting with %s, from %d roots", self.work.method(0).name, len(roots))

    def counts(self, tallies: Counter[int]) -> dict[str, int]:
        sums = dict.fromkeys(self.factors[0], Fraction(0))
        for part, factors in enumerate(self.factors):
            for name, factor in factors.items():
                sums[name] += factor * tallies[part]
        if any(value.denominator != 1 for value in sums.values()):
            raise Failure("this is a bug: the symmetry classes do not add up to a whole number")
        return {name: int(value) for name, value in sums.items()}


def roots_of(work: CoverWork, part: int, group: Group | None, search: Search) -> list[Root]:
    if group is None:
        return [Root((), 1, work.engine(part).sample(Branch(), dives=16, seed=0).effort)]
    return break_symmetry(work.covers[part], group, work.engine(part), search)


def run_plan(plan: CountPlan, search: Search) -> dict[str, int]:
    return plan.counts(run_to_end(Plan(plan.work, plan.jobs, plan.tallies), search))
