"""The solutions that some symmetry of the target fixes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from heapq import nlargest
from itertools import islice

import numpy as np

from snugfit.core.errors import Stopped
from snugfit.core.search import Search
from snugfit.engines.cover.plain import PlainSearch
from snugfit.engines.cover.problem import Selection
from snugfit.engines.cover.restarts import Restarts
from snugfit.engines.cover.select import QUICK_TRY, plain_effort
from snugfit.kinds.packing.assembly.assemble import assembly, first_number, require_slides
from snugfit.kinds.packing.counts import PackingCount
from snugfit.kinds.packing.model import Packing, PackingSolution
from snugfit.kinds.packing.options import options_of
from snugfit.kinds.packing.search.encode import Encoding
from snugfit.kinds.packing.search.proofs import impossibility
from snugfit.kinds.packing.search.representatives import Representatives
from snugfit.kinds.packing.surveys.folding import Fold, folded
from snugfit.kinds.packing.surveys.motions import Motions
from snugfit.runs.weighing import every_solution


def symmetric_solutions(puzzle: Packing, search: Search) -> Generator[PackingSolution]:
    options = options_of(search)
    if options.assemble:
        require_slides(puzzle, options.turns)
    encoding = Encoding(puzzle, search)
    if impossibility(encoding, search):
        return
    motions, classes = Motions(encoding, search), Representatives(encoding, search)
    found = (
        PackingSolution(puzzle, encoding.decode(member), symmetries=motions.fixing(member))
        for solution in _one_of_each(encoding, motions, classes, search)
        for member in classes.members(solution, options.up_to)
    )
    if options.assemble:
        found = (
            replace(assembled, symmetries=solution.symmetries)
            for solution in found
            if (assembled := assembly(puzzle, solution.pieces, search, options.turns))
        )
    yield from nlargest(1, found, first_number) if options.hardest else found


def count_symmetric(puzzle: Packing, search: Search) -> PackingCount:
    """By listing one of each class."""
    assembles, turns = options_of(search).assemble, options_of(search).turns
    if assembles:
        require_slides(puzzle, turns)
    encoding, levels = Encoding(puzzle, search), Counter[int]()
    total = up_to_rotation = up_to_symmetry = 0
    if not impossibility(encoding, search):
        motions, classes = Motions(encoding, search), Representatives(encoding, search)
        try:
            for solution in _one_of_each(encoding, motions, classes, search):
                total += len([*classes.members(solution, "none")])
                up_to_rotation += len([*classes.members(solution, "rotation")])
                up_to_symmetry += 1
                search.report(total)
                if assembles and (
                    way := assembly(puzzle, encoding.decode(solution), search, turns)
                ):
                    levels[first_number(way)] += 1
        except Stopped as stopped:
            stopped.at_least = total
            raise
    counts = PackingCount(total, up_to_rotation, up_to_symmetry, symmetric=True)
    if not assembles:
        return counts
    in_order = dict(sorted(levels.items()))
    return replace(counts, assemblable=levels.total(), levels=in_order, with_turns=turns or None)


def _one_of_each(
    encoding: Encoding, motions: Motions, classes: Representatives, search: Search
) -> Iterator[Selection]:
    """A class may turn up in several folds, and several times in one."""
    fold_by = partial(folded, encoding, motions.group)
    folds = [search.heeding(partial(fold_by, turn)) for turn in motions.enough_to_fold_by()]
    met: set[bytes] = set()
    for solution in _unfolded_solutions(folds, search.aside()):
        search.stop_if_due()
        key = np.array(classes.key(solution, "symmetry"), np.int32).tobytes()
        if key not in met:
            met.add(key)
            yield solution


def _unfolded_solutions(folds: list[Fold], search: Search) -> Iterator[Selection]:
    """Each fold gets a quick try first, so that a hard one does not hold up an easy one."""
    unfinished = []
    for fold in folds:
        cover = fold.cover
        if (cover.least[cover.supply == 0] > 0).any():
            continue
        if PlainSearch.suits(cover):
            plain = PlainSearch(cover)
            yield from map(fold.unfolded, plain.solutions(search, plain_effort(cover)))
            if plain.finished:
                continue
        unfinished.append((fold, Restarts(cover)))
    for fold, restarts in unfinished:
        yield from map(fold.unfolded, islice(restarts.solutions(search, 10 * QUICK_TRY), 1))
    for fold, restarts in unfinished:
        if not restarts.refuted:
            with closing(every_solution(fold.cover, search)) as found:
                yield from map(fold.unfolded, found)
