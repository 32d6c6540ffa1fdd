"""Counting the solutions of an exact-cover problem by the sorts of option that they hold."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from operator import mul
from typing import NamedTuple

import numpy as np

from snugfit.core.search import Search
from snugfit.cover.pipeline.work import CoverWork, Sorts
from snugfit.kernels.cover.problem import Cover, starts_of
from snugfit.kernels.cover.select import QUICK_TRY
from snugfit.kernels.cover.sweep.anchoring import anchored
from snugfit.kernels.cover.sweep.diagram import Diagram
from snugfit.kernels.cover.sweep.engine import Snapshots, sweep_to_ends
from snugfit.kernels.cover.sweep.plain import plain_sweep_to_ends
from snugfit.kernels.cover.sweep.stages import Ends

_LISTING_COST = 16  # of a solution that reaches Python, against one that is only counted
_MANY_SUMS = 10_000


class Sorting(NamedTuple):
    """Option k brings `sorts[k]`, and no solution has more than `most[s]` of sort s."""

    sorts: Sequence[Sorts]
    most: Sequence[int]


def counts_by_sweeping(
    work: CoverWork,
    part: int,
    sorting: Sorting,
    search: Search,
    snapshots: Snapshots | None,
    most_effort: float,
) -> Counter[Sorts] | None:
    """Count by sorts with memoisation, or give None if the solutions are better met one by one."""
    cover, (sorts, most) = work.covers[part], sorting
    metered = search.interruptibly(lambda: anchored(_with_meters(cover, sorts, most)))
    if ends := plain_sweep_to_ends(metered, search, QUICK_TRY):
        return _read_off(ends, cover.item_count, len(most))
    budget = work.budget_for_sweep(part, search)
    budget = budget._replace(effort=min(_LISTING_COST * budget.effort, most_effort))
    # Meters multiply a sweep's states, the dead ends too. A diagram sheds those first.
    has_many_sums = budget.has_no_alternative and math.prod(n + 1 for n in most) > _MANY_SUMS
    if has_many_sums and (diagram := Diagram.of(anchored(cover), search, budget.effort)):
        search.note_method("sorting along a decision diagram")
        return _weighed(diagram, sorts, most, search)
    if ends := sweep_to_ends(metered, search, budget, snapshots):
        search.note_method("sorting with memoisation")
        return _read_off(ends, cover.item_count, len(most))
    return None


def _weighed(
    diagram: Diagram, sorts: Sequence[Sorts], most: Sequence[int], search: Search
) -> Counter[Sorts]:
    """Count along a diagram, with weights in which each sort has a digit of its own."""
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
    """Add an item for each sort, whose uses a sweep then counts until its end."""
    meters = [
        (option, cover.item_count + sort, own.count(sort))
        for option, own in enumerate(sorts)
        for sort in set(own)
    ]
    owners, items, amounts = np.array(meters, int).reshape(-1, 3).T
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
