"""Counts that are sums over several exact-cover problems, as Burnside's lemma makes them."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from snugfit.core.errors import Failure
from snugfit.core.search import Search, log
from snugfit.cover.pipeline.sorting import Sorting, counts_by_sweeping
from snugfit.cover.pipeline.work import CoverWork, Sorts, jobs_from, require_same_notes, roots_of
from snugfit.kernels.cover.problem import Cover
from snugfit.kernels.cover.select import SLICE
from snugfit.kernels.cover.sweep.engine import Budget, sweep
from snugfit.kernels.cover.sweep.plain import plain_sweep
from snugfit.kernels.cover.symmetry import Group
from snugfit.runs.checkpoint import Checkpoint, State
from snugfit.runs.jobs import Key
from snugfit.runs.tasks import Task, run_to_end

_MANY_ITEMS = 2_000


class Term(NamedTuple):
    """A problem whose number of solutions, times each factor, goes into the count of that name."""

    cover: Cover
    factors: Mapping[str, Fraction | int]
    group: Group | None = None  # its symmetries, if they are worth using
    sorting: Sorting | None = None  # if its solutions are also to be counted by their sorts
    known: int | None = None  # its number of solutions, if that was found in another way


class TaskOfTerms(Task):
    """A task whose `work` gains a part for each term. Terms are made only when they are needed."""

    work: CoverWork

    def __init__(
        self, terms: Callable[[], Iterable[Term]], identity: Callable[[], object], work: CoverWork
    ) -> None:
        self._terms, self._identity, self.work = terms, identity, work

    def identity(self) -> object:
        return self._identity()


class Counting(TaskOfTerms):
    """Counts the solutions of each term. The first term is the whole problem."""

    _first_budget: Budget | None = None  # if the first term was swept
    most_sweeping = math.inf  # effort
    _factors: list[Mapping[str, Fraction | int]]  # by part, once it is planned or restored

    def sums(self, tallies: Counter[Key]) -> Counter[str]:
        return self._sums({part: tallies[part] for part in range(len(self._factors))})

    def sums_by_sorts(self, tallies: Counter[Key]) -> dict[Sorts, Counter[str]]:
        by_part: dict[Sorts, dict[int, int]] = {}
        for (part, sorts), tally in tallies_named("sorts", tallies):
            by_part.setdefault(sorts, {})[part] = tally
        return {sorts: self._sums(each) for sorts, each in by_part.items()}

    def _sums(self, by_part: Mapping[int, int]) -> Counter[str]:
        sums: dict[str, Fraction | int] = {}
        for part, tally in by_part.items():
            for name, factor in self._factors[part].items():
                sums[name] = sums.get(name, 0) + factor * tally
        return Counter({name: whole_count(value) for name, value in sums.items()})

    def plan(self, search: Search, checkpoint: Checkpoint | None) -> State:
        """A sweep is part of the planning, and may be all of a long count."""
        state, work, self._factors = State([]), self.work, []
        for part, term in enumerate(self._terms()):
            work.covers.append(term.cover)
            self._factors.append(term.factors)
            if term.sorting:
                work.sorts[part] = term.sorting.sorts
            if (known := self._without_search(part, term, search, checkpoint)) is not None:
                state.tallies.update(known)
                continue
            roots = roots_of(work, part, term.group, search)
            state.jobs += jobs_from(roots, part)
            if not part:
                work.roots = [root.taken for root in roots]
                search.note_method(f"counting with {work.method_name(0)}")
        return state

    def notes(self) -> Any:
        terms = [
            {
                "cover": cover.to_json(),
                "factors": {name: str(factor) for name, factor in self._factors[part].items()},
                "sorts": self.work.sorts.get(part),
            }
            for part, cover in enumerate(self.work.covers)
        ]
        return {"terms": terms, "roots": self.work.roots, **self.work.notes()}

    def restore(self, notes: Any) -> None:
        if isinstance(notes, list):  # as a plain count has them before format 3
            notes = {"terms": notes, "roots": []}
        work, self._factors = self.work, []
        for part, term in enumerate(notes["terms"]):
            work.covers.append(Cover.from_json(term["cover"]))
            self._factors.append({name: Fraction(f) for name, f in term["factors"].items()})
            if term.get("sorts") is not None:
                work.sorts[part] = list(map(tuple, term["sorts"]))
        work.roots = list(map(tuple, notes["roots"]))
        if work.covers and work.must_meet(0):  # its solutions will be read as placements
            own = next(iter(self._terms())).cover.to_json()
            require_same_notes(work, notes, own == work.covers[0].to_json())

    def _without_search(
        self, part: int, term: Term, search: Search, checkpoint: Checkpoint | None
    ) -> Mapping[Key, int] | None:
        if term.cover.lacks_options:
            return {}
        if self.work.must_meet(part):
            return None
        if term.known is not None:
            return {part: term.known}
        if part:
            search = search.subsearch()  # progress is about the first term alone
        if not term.sorting:
            known = self._counted(part, search, checkpoint)
            return None if known is None else {part: known}
        counts = counts_by_sweeping(
            self.work, part, term.sorting, search, checkpoint, self.most_sweeping
        )
        if counts is None:
            return None
        return {part: counts.total(), **{("sorts", part, sorts): n for sorts, n in counts.items()}}

    def _counted(self, part: int, search: Search, checkpoint: Checkpoint | None) -> int | None:
        cover = self.work.covers[part]
        if part:
            # The later terms are mostly tiny, and done before an engine would have been built.
            if (known := plain_sweep(cover, search, SLICE / 25)) is not None:
                return known
            # Each is a fraction of the first, so what sufficed for that one is tried first.
            budget = self._first_budget
            if budget and (known := sweep(cover, search, budget, checkpoint)) is not None:
                return known
        budget = self.work.budget_for_sweep(part, search)
        budget = budget._replace(effort=min(budget.effort, self.most_sweeping))
        known = sweep(cover, search, budget, checkpoint)
        if known is not None and not part:
            search.note_method("counting with memoisation")
            self._first_budget = budget
        if known is None and budget.effort and cover.item_count > _MANY_ITEMS:
            log.warning("this is too large for memoisation, so solutions are counted one by one")
        return known


def count_of(cover: Cover, search: Search) -> int:
    return run_to_end(counting_of(cover), search)[0]


def counting_of(cover: Cover) -> Counting:
    terms = [Term(cover, {"total": 1})]
    return Counting(lambda: terms, lambda: ["count", cover.to_json()], CoverWork())


def whole_count(classes: Fraction | int) -> int:
    if classes.denominator != 1:
        raise Failure("this is a bug: the symmetry classes do not add up to a whole number")
    return int(classes)


def tallies_named(name: str, tallies: Counter[Key]) -> list[tuple[tuple[Any, ...], int]]:
    """The tallies whose keys start with this name, each with the rest of its key."""
    keyed = ((key, tally) for key, tally in tallies.items() if isinstance(key, tuple))
    return [(key[1:], tally) for key, tally in keyed if key[0] == name]
