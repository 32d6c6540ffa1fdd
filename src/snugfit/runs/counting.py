"""Counts that are sums over several exact-cover problems, as Burnside's lemma makes them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from snugfit.core.errors import Failure
from snugfit.core.search import Search, log
from snugfit.engines.cover.plain import PlainSearch
from snugfit.engines.cover.problem import Branch, Cover
from snugfit.engines.cover.select import SLICE, sweep_stake
from snugfit.engines.cover.sweep.engine import sweep
from snugfit.engines.cover.sweep.plain import plain_sweep
from snugfit.engines.cover.symmetry import Group, Root, break_symmetry
from snugfit.runs.checkpoint import Checkpoint, State
from snugfit.runs.cover_work import CoverWork
from snugfit.runs.listing import jobs_from
from snugfit.runs.tally import NotedTask, run_to_end

_MOMENT = 600_000_000  # effort

# A way to count with no jobs, which gives None if it fails.
_Shortcut = Callable[[Cover, Search], int | None]


class Term(NamedTuple):
    """A problem whose number of solutions, times each factor, goes into the count of that name."""

    cover: Cover
    factors: Mapping[str, Fraction]
    group: Group | None = None  # its symmetries, if they are worth using


class Counting(NotedTask):
    """The first term is the whole problem, and its tally is the one that progress shows."""

    work: CoverWork

    def __init__(self, terms: Callable[[], Iterable[Term]], puzzle: Callable[[], object]) -> None:
        self._terms, self._puzzle = terms, puzzle
        self._factors: list[Mapping[str, Fraction]] = []
        self._first_method: _Shortcut | None = None
        self._checkpoint: Checkpoint | None = None
        self.work = self._new_work([])
        self.tallies: Counter[int] = Counter()

    def run(self, search: Search) -> dict[str, int]:
        """The counts by name. With no terms there are none."""
        self.tallies = run_to_end(self, search)
        sums: dict[str, Fraction] = {}
        for part, factors in enumerate(self._factors):
            for name, factor in factors.items():
                sums[name] = sums.get(name, 0) + factor * self.tallies[part]
        if any(value.denominator != 1 for value in sums.values()):
            raise Failure("this is a bug: the symmetry classes do not add up to a whole number")
        return {name: int(value) for name, value in sums.items()}

    def identity(self) -> object:
        return ["count", self._puzzle()]

    def plan(self, search: Search, most_sweeping: float = math.inf) -> State:
        state = State([])
        for part, (cover, factors, group) in enumerate(self._terms()):
            self.work.covers.append(cover)
            self._factors.append(factors)
            if (known := self._without_search(part, search, most_sweeping)) is not None:
                state.tallies[part] = known
            else:
                state.jobs += jobs_from(roots_of(self.work, part, group, search), part)
                if not part:
                    log.info("counting with %s", self.work.method_name(0))
        return state

    def plan_with(self, checkpoint: Checkpoint, search: Search) -> State:
        """A sweep is part of the planning, and may be all of a long count."""
        self._checkpoint = checkpoint
        return self.plan(search)

    def notes(self) -> Any:
        return [
            {"cover": cover.to_json(), "factors": {name: str(f) for name, f in factors.items()}}
            for cover, factors in zip(self.work.covers, self._factors, strict=True)
        ]

    def restore(self, notes: Any) -> None:
        self.work = self._new_work([Cover.from_json(part["cover"]) for part in notes])
        self._factors = [{n: Fraction(f) for n, f in part["factors"].items()} for part in notes]

    def _new_work(self, covers: Sequence[Cover]) -> CoverWork:
        return CoverWork(covers)

    def _without_search(self, part: int, search: Search, most_sweeping: float) -> int | None:
        cover = self.work.covers[part]
        if (cover.least[cover.supply == 0] > 0).any():
            return 0
        if part:
            search = search.aside()  # progress is about the first term alone
            # The later terms are mostly tiny, and done before an engine would have been built.
            if (known := plain_sweep(cover, search, SLICE / 25)) is not None:
                return known
            # Each is a fraction of the first, so what sufficed for that one is tried first.
            if self._first_method and (known := self._first_method(cover, search)) is not None:
                return known
        if not self.work.is_compiled(part, search):
            known = self._trying(_count_plainly, "plain Python", part, search)
            if known is not None:
                return known
        self.work.prepare(part, search)
        stake = search.heeding(partial(sweep_stake, cover, self.work.engine(part)))
        stake = stake._replace(effort=min(stake.effort, most_sweeping))
        method = partial(sweep, stake=stake, snapshots=self._checkpoint)
        return self._trying(method, "remembered subproblems", part, search)

    def _trying(self, method: _Shortcut, name: str, part: int, search: Search) -> int | None:
        known = method(self.work.covers[part], search)
        if known is not None and not part:
            log.info("counting with %s", name)
            self._first_method = method
        return known


def _count_plainly(cover: Cover, search: Search) -> int | None:
    """A moment of Python, in the hope of sparing someone the wait for a compiler."""
    known = plain_sweep(cover, search, _MOMENT)
    if known is not None or not PlainSearch.suits(cover):
        return known
    plain = PlainSearch(cover)
    found = sum(1 for _ in plain.solutions(search, _MOMENT / 4))
    return found if plain.finished else None


def roots_of(work: CoverWork, part: int, group: Group | None, search: Search) -> list[Root]:
    work.prepare(part, search)
    if group is None:
        return [Root((), 1, work.engine(part).sample(Branch(), dives=16, seed=0).effort)]
    return break_symmetry(work.covers[part], group, work.engine(part), search)
