"""Finding a packing's solutions: the first by any quick means, then the rest systematically."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cached_property
from heapq import nlargest
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from snugfit.core.search import Search, log
from snugfit.engines.cover.plain import PlainSearch
from snugfit.engines.cover.problem import Selection
from snugfit.engines.cover.restarts import Restarts
from snugfit.engines.cover.select import QUICK_TRY, plain_effort, restart_effort
from snugfit.kinds.packing.assembly.assemble import assembly, first_number, require_slides
from snugfit.kinds.packing.assembly.bodies import suits_the_kernel
from snugfit.kinds.packing.assembly.work import AssemblyWork
from snugfit.kinds.packing.model import Packing, PackingSolution
from snugfit.kinds.packing.options import options_of
from snugfit.kinds.packing.search.encode import Encoding
from snugfit.kinds.packing.search.proofs import impossibility
from snugfit.kinds.packing.search.representatives import Representatives
from snugfit.kinds.packing.search.stacking import stackings
from snugfit.runs.counting import roots_of
from snugfit.runs.cover_work import CoverWork
from snugfit.runs.listing import jobs_from, listed

_LARGE = 200  # cells
_MOST_QUICK = 100  # solutions by quick means, which must be remembered


def solutions(puzzle: Packing, search: Search) -> Generator[PackingSolution]:
    options = options_of(search)
    if options.assemble:
        require_slides(puzzle, options.turns)
    encoding = Encoding(puzzle, search)
    if impossibility(encoding, search):
        return
    packings = map(encoding.decode, _solutions(encoding, search))
    if not options.assemble:
        yield from (PackingSolution(puzzle, pieces) for pieces in packings)
        return
    assembled = filter(None, (assembly(puzzle, each, search, options.turns) for each in packings))
    yield from nlargest(1, assembled, first_number) if options.hardest else assembled


def _solutions(encoding: Encoding, search: Search) -> Iterator[Selection]:
    cover, up_to = encoding.cover, options_of(search).up_to
    log.info("%d items, %d placements", cover.item_count, cover.option_count)
    sieve = _Sieve(encoding, search)
    if PlainSearch.suits(cover):
        plain = PlainSearch(cover)
        yield from sieve.new_among(plain.solutions(search, plain_effort(cover)))
        if plain.finished:
            return
    work, restarts = CoverWork([cover], listing=True), Restarts(cover, _awkwardness(encoding))
    if not sieve.has_shown or len(encoding.cells) > _LARGE:
        quick = _quick_solutions(encoding, work, restarts, search)
        yield from sieve.new_among(islice(quick, _MOST_QUICK))
        if restarts.refuted:
            return

    representatives = sieve.representatives
    roots = roots_of(work, 0, representatives.group, search)
    starts = [root.taken for root in roots]
    representatives.reached_from(starts)
    if options_of(search).assemble and suits_the_kernel(encoding.puzzle):
        work = AssemblyWork(encoding, [cover], True, starts, options_of(search).turns)
    with closing(listed(work, jobs_from(roots), search)) as every:
        for found in filter(representatives.leads, every):
            for member in representatives.members(found, up_to):
                if not sieve.strikes_off(member):
                    yield member


class _Sieve:
    """Remembers the solutions that quick means found, so that no class is shown twice."""

    def __init__(self, encoding: Encoding, search: Search) -> None:
        self._encoding, self._search = encoding, search
        self._up_to = options_of(search).up_to
        self._shown: set[Selection] = set()
        self.has_shown = False

    @cached_property
    def representatives(self) -> Representatives:
        return Representatives(self._encoding, self._search)

    def new_among(self, solutions: Iterator[Selection]) -> Iterator[Selection]:
        for solution in solutions:
            if not self.has_shown:
                self.has_shown = True
                yield solution  # before the symmetries are worked out, which one does not need
                self._shown.add(self.representatives.key(solution, self._up_to))
            elif (key := self.representatives.key(solution, self._up_to)) not in self._shown:
                self._shown.add(key)
                yield solution

    def strikes_off(self, solution: Selection) -> bool:
        """Whether its class has been shown. The systematic search meets each class just once."""
        if self._shown and (key := self.representatives.key(solution, self._up_to)) in self._shown:
            self._shown.remove(key)
            return True
        return False


def _quick_solutions(
    encoding: Encoding, work: CoverWork, restarts: Restarts, search: Search
) -> Iterator[Selection]:
    """Only a large puzzle gets more than one: a systematic search might never find its second."""
    is_large, stacked = len(encoding.cells) > _LARGE, False
    if is_large:
        for filling in stackings(encoding.puzzle, search):
            stacked = True
            yield encoding.options_of(filling)
    work.prepare(0, search)
    log.info("trying restarts with %s", work.method_name(0))
    found = next(restarts.solutions(search, QUICK_TRY), None)
    if found is None and not stacked:
        found = next(
            restarts.solutions(search, restart_effort(encoding.cover, work.engine(0))), None
        )
    if found is not None:
        yield found
        if is_large:
            yield from restarts.solutions(search, 10 * restarts.effort)


def _awkwardness(encoding: Encoding) -> NDArray[np.float64]:
    """From 0 to 1 for each option. Compact pieces with many placements are best kept for last."""
    scores, neighbours = [], encoding.puzzle.geometry.neighbours
    for stock in encoding.stocks:
        cells = set(stock.piece.cells) if stock.piece else set()
        faced = [near for cell in cells for near in neighbours(cell) if near not in cells]
        nooks = len(faced) - len(set(faced))
        scores.append((len(faced), nooks, -stock.option_count))
    ranks = np.array([sorted(scores).index(score) for score in scores], np.float64)
    return np.asarray(ranks[encoding.stock_of_option] / max(len(scores), 1))
