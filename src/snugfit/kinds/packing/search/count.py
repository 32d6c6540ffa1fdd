"""The three counts of a packing, by Burnside's lemma.

The number of classes under a group is the mean number of solutions that its members fix. Mirrors
act only on the solutions that have a mirror image; the others keep their rotation classes:

    up_to_symmetry = up_to_rotation - (rotation classes that have an image) / 2
                     + (solutions fixed by each mirror, summed) / (2 * rotations)
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from snugfit.core.errors import InputError, Stopped
from snugfit.core.puzzle import Solutions
from snugfit.core.results import Estimate
from snugfit.core.search import Search
from snugfit.engines.cover.symmetry import fixed_solutions
from snugfit.kinds.packing.assembly.assemble import first_number, require_slides
from snugfit.kinds.packing.assembly.bodies import suits_the_kernel
from snugfit.kinds.packing.assembly.counting import Assembling
from snugfit.kinds.packing.counts import PackingCount
from snugfit.kinds.packing.model import Packing
from snugfit.kinds.packing.options import options_of
from snugfit.kinds.packing.search.encode import Encoding
from snugfit.kinds.packing.search.identity import identity_of
from snugfit.kinds.packing.search.obstacles import plain_obstacle
from snugfit.kinds.packing.search.proofs import impossibility
from snugfit.kinds.packing.search.symmetry import Symmetries, mirror_partners, mirrorable_part
from snugfit.runs.counting import Counting, Term
from snugfit.runs.estimate import estimate_of


def count(puzzle: Packing, search: Search) -> PackingCount:
    if not options_of(search).assemble:
        return _as_count(counting(puzzle, search).run(search))
    turns = options_of(search).turns
    require_slides(puzzle, turns)
    if suits_the_kernel(puzzle):
        encoding = Encoding(puzzle, search)
        task = Assembling(partial(_terms_from, encoding, search), encoding, turns)
        counts, levels = _as_count(task.run(search)), task.levels
    else:
        counts, levels = _assembling_one_by_one(puzzle, search)
    return replace(
        counts, assemblable=sum(levels.values()), levels=levels, with_turns=turns or None
    )


def _as_count(counts: dict[str, int]) -> PackingCount:
    if not counts:
        return PackingCount(0, 0, 0)
    return PackingCount(counts["total"], counts["up_to_rotation"], counts["up_to_symmetry"])


def _assembling_one_by_one(puzzle: Packing, search: Search) -> tuple[PackingCount, dict[int, int]]:
    if search.checkpoint or search.cluster:
        raise InputError(
            "assembling so many pieces cannot be checkpointed or spread over a cluster"
        )
    counts = _as_count(counting(puzzle, search).run(search))
    levels: Counter[int] = Counter()
    try:
        for solution in Solutions(
            puzzle, search.aside(assemble=True, turns=options_of(search).turns)
        ):
            levels[first_number(solution)] += 1
            search.report(levels.total())
    except Stopped as stopped:
        stopped.at_least = counts.total
        raise
    return counts, dict(sorted(levels.items()))


def estimate(puzzle: Packing, search: Search) -> Estimate:
    return estimate_of(counting(puzzle, search), search)


def counting(puzzle: Packing, search: Search) -> Counting:
    return Counting(partial(_terms, puzzle, search), partial(identity_of, puzzle))


def _terms(puzzle: Packing, search: Search) -> Iterator[Term]:
    return _terms_from(Encoding(puzzle, search), search)


def _terms_from(encoding: Encoding, search: Search) -> Iterator[Term]:
    puzzle = encoding.puzzle
    if impossibility(encoding, search):
        return
    partners = mirror_partners(puzzle)
    symmetries = Symmetries(encoding, partners, search)
    mirrorable = mirrorable_part(puzzle, partners) if symmetries.mirrors.any() else None
    yield from _terms_of(encoding, symmetries, search, whole=True, mirrorable=mirrorable is puzzle)
    if mirrorable is not None and mirrorable is not puzzle:
        encoding = Encoding(mirrorable, search)
        if not plain_obstacle(encoding):
            symmetries = Symmetries(encoding, partners, search)
            yield from _terms_of(encoding, symmetries, search, whole=False, mirrorable=True)


def _terms_of(
    encoding: Encoding, symmetries: Symmetries, search: Search, whole: bool, mirrorable: bool
) -> Iterator[Term]:
    """The terms for the whole puzzle, for its mirrorable part, or for both in one."""
    mirrors, group = symmetries.mirrors, symmetries.group
    acting = ~mirrors | mirrorable
    rotations = int(np.sum(~mirrors))
    for members in symmetries.conjugacy_classes(acting):
        turn, share = members[0], Fraction(len(members), rotations)
        if not acting[turn]:
            continue
        is_identity = turn == 0
        if mirrors[turn]:
            factors = {"up_to_symmetry": share / 2}
        else:
            classes = share if whole else Fraction(0)
            merged = share / 2 if mirrorable else Fraction(0)
            factors = {
                "total": Fraction(1 if whole and is_identity else 0),
                "up_to_rotation": classes,
                "up_to_symmetry": classes - merged,
            }
        if is_identity:
            yield Term(encoding.cover, factors, group.where(acting))
        else:
            fold = partial(fixed_solutions, encoding.cover, group.items[turn], group.options[turn])
            yield Term(search.heeding(fold), factors)
