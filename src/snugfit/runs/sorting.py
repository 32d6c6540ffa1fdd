"""Counting the solutions of an exact-cover problem by the sorts of option that they hold."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import accumulate, chain, pairwise
from operator import mul

import numpy as np

from snugfit.core.errors import Stopped
from snugfit.core.search import Search, log
from snugfit.engines.cover.problem import Cover, starts_of
from snugfit.engines.cover.select import QUICK_TRY, sweep_stake
from snugfit.engines.cover.sweep.anchoring import anchored
from snugfit.engines.cover.sweep.diagram import Diagram
from snugfit.engines.cover.sweep.engine import sweep_to_ends
from snugfit.engines.cover.sweep.plain import plain_sweep_to_ends
from snugfit.engines.cover.sweep.stages import Ends
from snugfit.engines.cover.symmetry import Group
from snugfit.runs.cover_work import CoverWork
from snugfit.runs.weighing import weighted_solutions

Sorts = tuple[int, ...]  # in order, each as often as it occurs

_LISTING_COST = 16  # of a solution that reaches Python, against one that is only counted
_MANY_SUMS = 10_000


def counts_by_sorts(
    cover: Cover, sorts: Sequence[Sorts], most: Sequence[int], group: Group | None, search: Search
) -> Counter[Sorts]:
    """Option k brings `sorts[k]`, and no solution has more than `most[s]` of sort s.

    The symmetries must keep each option's sorts.
    """
    if (cover.least[cover.supply == 0] > 0).any():
        return Counter()
    metered = search.heeding(lambda: anchored(_with_meters(cover, sorts, most)))
    if ends := plain_sweep_to_ends(metered, search, QUICK_TRY):
        return _read_off(ends, cover.item_count, len(most))
    work = CoverWork([cover], listing=True)
    work.prepare(0, search)
    stake = search.heeding(partial(sweep_stake, cover, work.engine(0)))
    stake = stake._replace(effort=_LISTING_COST * stake.effort)
    # Meters multiply a sweep's states, the dead ends too. A diagram sheds those first.
    has_many_sums = stake.is_last_hope and math.prod(n + 1 for n in most) > _MANY_SUMS
    if has_many_sums and (diagram := Diagram.of(anchored(cover), search, stake.effort)):
        log.info("sorting along a decision diagram")
        return _weighed(diagram, sorts, most, search)
    if ends := sweep_to_ends(metered, search, stake):
        log.info("sorting with remembered subproblems")
        return _read_off(ends, cover.item_count, len(most))
    counts: Counter[Sorts] = Counter()
    with closing(weighted_solutions(work, group, search)) as found:
        try:
            for solution, weight in found:
                counts[tuple(sorted(chain(*map(sorts.__getitem__, solution))))] += weight
        except Stopped as stopped:
            stopped.at_least = counts.total()
            raise
    return counts


def _weighed(
    diagram: Diagram, sorts: Sequence[Sorts], most: Sequence[int], search: Search
) -> Counter[Sorts]:
    """Each sort is a digit of the weight."""
    units = [*accumulate((n + 1 for n in most), mul, initial=1)]
    weights = {option: sum(units[sort] for sort in own) for option, own in enumerate(sorts)}
    counts: Counter[Sorts] = Counter()
    for weight, ways in diagram.counts_by_weight(weights, search).items():
        counts[_spelt_out(weight % above // unit for unit, above in pairwise(units))] = ways
    return counts


def _read_off(ends: Ends, first_meter: int, meters: int) -> Counter[Sorts]:
    counts: Counter[Sorts] = Counter()
    for state, ways in ends.solved:
        counts[_spelt_out(ends.stages.uses(state, first_meter + n) for n in range(meters))] += ways
    return counts


def _spelt_out(numbers: Iterable[int]) -> Sorts:
    return tuple(sort for sort, number in enumerate(numbers) for _ in range(number))


def _with_meters(cover: Cover, sorts: Sequence[Sorts], most: Sequence[int]) -> Cover:
    """With a last item for each sort, which a sweep then counts the uses of until its end."""
    meters = [
        (option, cover.item_count + sort, own.count(sort))
        for option, own in enumerate(sorts)
        for sort in set(own)
    ]
    owners, items, amounts = np.array(meters, np.int64).reshape(-1, 3).T
    owners = np.append(cover.owners, owners)
    order = np.argsort(owners, kind="stable")
    limits = np.maximum(np.array(most, np.int64), 2)  # an item for one use would be forgotten
    return Cover(
        np.append(cover.least, 0 * limits),
        np.append(cover.most, limits),
        starts_of(np.bincount(owners, minlength=cover.option_count)),
        np.append(cover.items, items)[order],
        np.append(cover.amounts, amounts)[order],
        np.zeros_like(order),
    )
