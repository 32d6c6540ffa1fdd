"""Meeting every solution of an exact-cover problem, or enough to stand for them all."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing

from snugfit.core.search import Search
from snugfit.engines.cover.problem import Cover, Selection
from snugfit.engines.cover.symmetry import Group
from snugfit.runs.counting import roots_of
from snugfit.runs.cover_work import CoverWork
from snugfit.runs.listing import jobs_from, listed


def every_solution(cover: Cover, search: Search) -> Generator[Selection]:
    work = CoverWork([cover], listing=True)
    return listed(work, jobs_from(roots_of(work, 0, None, search)), search)


def weighted_solutions(
    work: CoverWork, group: Group | None, search: Search
) -> Generator[tuple[Selection, int]]:
    """Some members of each symmetry class, with weights that add up to the size of the class."""
    roots, at = roots_of(work, 0, group, search), 0
    with closing(listed(work, jobs_from(roots), search)) as found:
        for solution in found:
            # They come root by root, and no solution has the options of two roots.
            while not all(option in solution for option in roots[at].taken):
                at += 1
            yield solution, roots[at].weight
