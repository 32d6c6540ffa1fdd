"""Solving and counting exact-cover problems."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from snugfit.core.search import Search
from snugfit.engines.cover.problem import Branch, Cover, Options
from snugfit.engines.cover.restarts import Restarts
from snugfit.engines.cover.select import SLICE, restart_effort
from snugfit.kinds.cover.model import ExactCover
from snugfit.runs.counting import CountPlan, run_plan
from snugfit.runs.cover_work import CoverWork
from snugfit.runs.jobs import Job
from snugfit.runs.listing import listed


def solutions(puzzle: ExactCover, search: Search) -> Iterator[Options]:
    cover, numbers = _encode(puzzle)
    for options in _solutions(cover, search):
        yield tuple(sorted([numbers[option] for option in options]))


def count(puzzle: ExactCover, search: Search) -> int:
    plan = CountPlan()
    plan.add(_encode(puzzle)[0], {"total": Fraction(1)}, None, search)
    return run_plan(plan, search)["total"]


def _solutions(cover: Cover, search: Search) -> Iterator[Options]:
    """Most problems end within a first slice, which spares them the threads."""
    work = CoverWork([cover], listing=True)
    engine = work.engine(0)
    engine.start(Branch(), listing=True)
    engine.advance(SLICE)
    early, jobs = engine.listed(), [Job(0, 1, *branch, SLICE) for branch in engine.frontier()]
    yield from early
    lucky = None
    if jobs and not early:
        lucky = next(Restarts(cover).solutions(search, restart_effort(cover, engine)), None)
        yield from [] if lucky is None else [lucky]
    for options in listed(work, jobs, search) if jobs else ():
        if lucky is None or set(options) != set(lucky):
            yield options


def _encode(puzzle: ExactCover) -> tuple[Cover, list[int]]:
    """The problem, and each of its options' numbers in the puzzle."""
    primary = puzzle.primary.keys()
    item_of = {item: number for number, item in enumerate([*primary, *puzzle.secondary])}
    numbers = [n for n, option in enumerate(puzzle.options) if not primary.isdisjoint(option)]
    options = [puzzle.options[number] for number in numbers]
    bounds = [*puzzle.primary.values(), *[(0, 1)] * len(puzzle.secondary)]
    cover = Cover.of(bounds, [list(map(item_of.__getitem__, option)) for option in options])
    if puzzle.secondary:
        codes: dict[Hashable, int] = {None: 0}
        colours = [codes.setdefault(c, len(codes)) for option in options for c in option.values()]
        cover = replace(cover, colours=np.array(colours, np.int64))
    return cover, numbers
