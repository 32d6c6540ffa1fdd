"""Which search a packing's options ask for: a survey, or the usual one."""

from __future__ import annotations

from collections.abc import Generator

from snugfit.core.search import Search
from snugfit.kinds.packing.counts import PackingCount
from snugfit.kinds.packing.model import Packing, PackingSolution
from snugfit.kinds.packing.search.count import count as usual_count
from snugfit.kinds.packing.search.solve import solutions as usual_solutions
from snugfit.kinds.packing.surveys.options import survey_of
from snugfit.kinds.packing.surveys.sampling import random_solutions
from snugfit.kinds.packing.surveys.subsets import count_by_pieces
from snugfit.kinds.packing.surveys.symmetric import count_symmetric, symmetric_solutions


def solutions(puzzle: Packing, search: Search) -> Generator[PackingSolution]:
    survey = survey_of(search)
    if survey.random:
        return random_solutions(puzzle, search)
    return (symmetric_solutions if survey.symmetric else usual_solutions)(puzzle, search)


def count(puzzle: Packing, search: Search) -> PackingCount:
    survey = survey_of(search)
    if survey.by_pieces:
        return count_by_pieces(puzzle, search)
    return (count_symmetric if survey.symmetric else usual_count)(puzzle, search)
