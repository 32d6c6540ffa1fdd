"""Solving and counting exact-cover problems."""

from collections.abc import Generator, Hashable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from snugfit.core.questions import Count, Solve
from snugfit.core.results import Counts, Estimate
from snugfit.core.search import Search, fresh_seed
from snugfit.cover.check import CoverChecker
from snugfit.cover.first_solutions import ByTurns
from snugfit.cover.model import CoverSolution, ExactCover
from snugfit.cover.pipeline.counting import Term, count_of, counting_of
from snugfit.cover.pipeline.drawing import draws
from snugfit.cover.pipeline.estimate import estimate_of
from snugfit.cover.pipeline.journal import write_all
from snugfit.cover.pipeline.listing import Listing, found_by, listed
from snugfit.cover.pipeline.work import CoverWork
from snugfit.cover.write import words
from snugfit.kernels.cover.problem import Cover, Selection
from snugfit.kernels.cover.select import SLICE
from snugfit.kinds.asking import ANY_SOLUTION, checked
from snugfit.runs.jobs import Job
from snugfit.runs.schedule import require_cluster


def solutions(
    puzzle: ExactCover, search: Search, question: Solve = ANY_SOLUTION
) -> Generator[CoverSolution]:
    if not (question.random or search.checkpoint):
        yield from (CoverSolution(puzzle, tuple(each)) for each in chosen_options(puzzle, search))
        return
    cover, numbers = search.interruptibly(lambda: _encode(puzzle))
    listing = _listing(cover, numbers, "found")
    if question.random:
        require_cluster(search)
        seed = fresh_seed() if question.seed is None else question.seed
        found = draws(cover, None, listing, Random(seed), search)
    else:
        found = (solution for solution, _ in found_by(listing, search))
    yield from (_solution(puzzle, numbers, each) for each in found)


def chosen_options(puzzle: ExactCover, search: Search) -> Iterator[list[int]]:
    require_cluster(search)
    cover, numbers = search.interruptibly(lambda: _encode(puzzle))
    if len(numbers) == len(puzzle.options):
        return map(sorted, _solutions(cover, search))
    return (sorted([numbers[at] for at in options]) for options in _solutions(cover, search))


def reason(puzzle: ExactCover) -> str | None:
    offered = {item for option in puzzle.options for item in option}
    for item, (least, _) in puzzle.primary.items():
        if least and item not in offered:
            return f"no option has the item {item}"
    return None


def count(puzzle: ExactCover, search: Search, question: Count) -> Counts:
    return Counts(count_of(search.interruptibly(lambda: _encode(puzzle)[0]), search))


def estimate(puzzle: ExactCover, search: Search, question: Count) -> Estimate:
    counting = counting_of(search.interruptibly(lambda: _encode(puzzle)[0]))
    return estimate_of(counting, lambda tallies: {"total": tallies[0]}, search)


def save_solutions(
    puzzle: ExactCover, search: Search, question: Solve, path: Path, force: bool
) -> int:
    cover, numbers = search.interruptibly(lambda: _encode(puzzle))
    checker = CoverChecker(puzzle)

    def decode(options: Selection) -> list[CoverSolution]:
        return [checked(_solution(puzzle, numbers, options), checker)]

    return write_all(puzzle, _listing(cover, numbers, "list"), decode, path, force, search)


def write_proof(
    puzzle: ExactCover, excluded: Sequence[CoverSolution], folder: Path, search: Search
) -> None:
    from snugfit.cover.proofs import clauses, writing  # python-sat

    bounds = {**puzzle.primary, **dict.fromkeys(puzzle.secondary, (0, 1))}
    usable = [n for n, items in enumerate(puzzle.options) if puzzle.primary.keys() & items]
    options = [
        clauses.Option(f"option {n}, with {words(puzzle.options[n])}", puzzle.options[n])
        for n in usable
    ]
    chosen = [list(map(usable.index, solution.options)) for solution in excluded]
    claim = clauses.Claim(puzzle.title, bounds, options, chosen, reason(puzzle))
    writing.write_proof(claim, folder, search)


def _listing(cover: Cover, numbers: list[int], purpose: str) -> Listing:
    work = CoverWork(listing=True)
    return Listing(lambda: [Term(cover, {})], lambda: [purpose, cover.to_json(), numbers], work)


def _solution(puzzle: ExactCover, numbers: list[int], options: Selection) -> CoverSolution:
    return CoverSolution(puzzle, tuple(sorted(numbers[option] for option in options)))


def _solutions(cover: Cover, search: Search) -> Iterator[Selection]:
    work = CoverWork([cover], listing=True)
    work.prepare(0, search)
    engine = work.engine(0)
    first = ByTurns(cover, engine, search)
    yield from first
    if not first.are_all:
        branches = engine.frontier()
        jobs = [Job(0, 1, taken, banned, SLICE, path) for taken, banned, path in branches]
        yield from (each for each in listed(work, jobs, search) if not first.has_given(each))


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
