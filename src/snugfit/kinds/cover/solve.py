"""Solving and counting exact-cover problems."""

from __future__ import annotations

from collections.abc import Generator, Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import numpy as np

from snugfit.core.puzzle import checked
from snugfit.core.results import Count, Estimate
from snugfit.core.search import Search
from snugfit.engines.cover.plain import PlainSearch
from snugfit.engines.cover.problem import Branch, Cover, Selection
from snugfit.engines.cover.restarts import Restarts
from snugfit.engines.cover.select import SLICE, restart_effort
from snugfit.kinds.cover.check import Checker
from snugfit.kinds.cover.model import CoverSolution, ExactCover
from snugfit.runs.checkpoint import State
from snugfit.runs.counting import Counting, Term, roots_of
from snugfit.runs.cover_work import CoverWork
from snugfit.runs.estimate import estimate_of
from snugfit.runs.jobs import Job
from snugfit.runs.journal import write_all
from snugfit.runs.listing import jobs_from, listed
from snugfit.runs.tally import Task

_FEW_OPTIONS = 100


def solutions(puzzle: ExactCover, search: Search) -> Generator[CoverSolution]:
    for options in chosen_options(puzzle, search):
        yield CoverSolution(puzzle, tuple(options))


def chosen_options(puzzle: ExactCover, search: Search) -> Iterator[list[int]]:
    cover, numbers = search.heeding(lambda: _encode(puzzle))
    if len(numbers) == len(puzzle.options):
        return map(sorted, _solutions(cover, search))
    return (sorted([numbers[at] for at in options]) for options in _solutions(cover, search))


def reason(puzzle: ExactCover, search: Search) -> str | None:
    offered = {item for option in puzzle.options for item in option}
    for item, (least, _) in puzzle.primary.items():
        if least and item not in offered:
            return f"no option has the item {item}"
    return None


def count(puzzle: ExactCover, search: Search) -> Count:
    return Count(_counting(puzzle, search).run(search)["total"])


def estimate(puzzle: ExactCover, search: Search) -> Estimate:
    return estimate_of(_counting(puzzle, search), search)


def _counting(puzzle: ExactCover, search: Search) -> Counting:
    cover, _ = search.heeding(lambda: _encode(puzzle))
    return Counting(lambda: [Term(cover, {"total": Fraction(1)})], cover.to_json)


def save_solutions(puzzle: ExactCover, path: Path, search: Search) -> int:
    cover, numbers = search.heeding(lambda: _encode(puzzle))
    checker = Checker(puzzle)

    def decode(options: Selection) -> list[CoverSolution]:
        chosen = tuple(sorted(numbers[option] for option in options))
        return [checked(CoverSolution(puzzle, chosen), checker)]

    return write_all(
        puzzle, _Listing(CoverWork([cover], listing=True), numbers), decode, path, search
    )


@dataclass
class _Listing(Task):
    """The options are in the file's own order, so a checkpoint needs no notes."""

    work: CoverWork
    numbers: list[int]

    def identity(self) -> object:
        return ["list", self.work.covers[0].to_json(), self.numbers]

    def plan(self, search: Search) -> State:
        return State(jobs_from(roots_of(self.work, 0, None, search)))


def _solutions(cover: Cover, search: Search) -> Iterator[Selection]:
    """The smallest problems need no kernel, and most others end before they need threads."""
    if cover.option_count <= _FEW_OPTIONS and PlainSearch.suits(cover):
        plain = PlainSearch(cover)
        every = list(plain.solutions(search, SLICE))
        if plain.finished:
            yield from every
            return
    work = CoverWork([cover], listing=True)
    work.prepare(0, search)
    engine = work.engine(0)
    engine.start(Branch(), listing=True)
    found = 0
    while not engine.finished and engine.effort < 10 * SLICE and (found or not engine.effort):
        search.stop_if_due()
        found += engine.advance(SLICE)
        yield from engine.listed()
    jobs = [Job(0, 1, taken, banned, SLICE, path) for taken, banned, path in engine.frontier()]
    if not jobs:
        return
    lucky = None  # a solution that restarts found, which the systematic search will meet again
    if not found:
        patience = search.heeding(lambda: restart_effort(cover, engine))
        lucky = next(Restarts(cover).solutions(search, patience), None)
    if lucky is not None:
        yield lucky
    for options in listed(work, jobs, search):
        if lucky is None or set(options) != set(lucky):
            yield options


def _encode(puzzle: ExactCover) -> tuple[Cover, list[int]]:
    """The problem, and each of its options' numbers in the puzzle."""
    primary = puzzle.primary.keys()
    item_of = {item: number for number, item in enumerate([*primary, *puzzle.secondary])}
    numbers, options = list(range(len(puzzle.options))), list(puzzle.options)
    if puzzle.secondary or not all(options):  # otherwise each has a primary item
        numbers = [number for number in numbers if not primary.isdisjoint(options[number])]
        options = [options[number] for number in numbers]
    bounds = [*puzzle.primary.values(), *[(0, 1)] * len(puzzle.secondary)]
    cover = Cover.of(bounds, options, item_of.__getitem__)
    if puzzle.secondary:
        codes: dict[Hashable, int] = {None: 0}
        colours = [codes.setdefault(c, len(codes)) for option in options for c in option.values()]
        cover = replace(cover, colours=np.array(colours, np.int64))
    return cover, numbers
