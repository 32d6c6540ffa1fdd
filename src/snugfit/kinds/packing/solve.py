"""Finding a packing's solutions: a first one by restarts, then the rest systematically."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing

from snugfit.core.puzzle import EXHAUSTED
from snugfit.core.search import Search, log
from snugfit.engines.cover.problem import Options
from snugfit.engines.cover.restarts import Restarts
from snugfit.kinds.packing.classes import Classes
from snugfit.kinds.packing.encode import Encoding
from snugfit.kinds.packing.model import Packing
from snugfit.kinds.packing.obstacles import plain_obstacle
from snugfit.kinds.packing.pieces import Placement
from snugfit.runs.counting import roots_of
from snugfit.runs.cover_work import CoverWork
from snugfit.runs.jobs import Job
from snugfit.runs.schedule import Run

_PATIENCE = 30_000_000


def solutions(puzzle: Packing, search: Search) -> Iterator[tuple[Placement, ...]]:
    encoding = Encoding(puzzle, search)
    if not plain_obstacle(encoding):
        yield from map(encoding.decode, _solutions(encoding, search))


def reason(puzzle: Packing, search: Search) -> str:
    return plain_obstacle(Encoding(puzzle, Search())) or EXHAUSTED


def _solutions(encoding: Encoding, search: Search) -> Iterator[Options]:
    cover, up_to = encoding.cover, search.up_to or "symmetry"
    log.info("%d items, %d placements", cover.item_count, cover.option_count)
    restarts = Restarts(cover)
    first = next(restarts.solutions(search, _PATIENCE), None)
    if restarts.refuted:
        return
    if first is not None:
        yield first
    classes = Classes(encoding, search)
    shown = None if first is None else classes.key(first, up_to)
    work = CoverWork([cover], listing=True)
    roots = roots_of(work, 0, classes.group, search)
    classes.reached_from([root.taken for root in roots])
    jobs = [Job(0, weight, taken, (), effort) for taken, weight, effort in roots]
    with closing(Run(work, jobs, search, ordered=True).outcomes()) as outcomes:
        for found in (found for outcome in outcomes for found in outcome.solutions):
            if classes.leads(found):
                for member in classes.members(found, up_to):
                    if shown is not None and classes.key(member, up_to) == shown:
                        shown = None
                    else:
                        yield member
