"""A packing's counts, from the tallies of a plan's jobs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from snugfit.core.grouping import grouped
from snugfit.cover.pipeline.counting import tallies_named
from snugfit.packing.counts import PackingCounts, Subset
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.subsets import Stocks, pieces_in, row_of
from snugfit.packing.search.work import SymmetryClass
from snugfit.runs.jobs import Key

Classes = Counter[SymmetryClass]


def classes_in(tallies: Counter[Key]) -> Classes:
    classes = Counter({SymmetryClass(*key): n for key, n in tallies_named("class", tallies)})
    for key, number in tallies.items():
        if isinstance(key, int) and key < 0:  # before format 3, all that was kept was the level
            classes[SymmetryClass(-key, 0, ())] = number
    return +classes


def counts_of(classes: Classes) -> PackingCounts:
    total = sum(n * members for each, n in classes.items() for _, members, _ in each.rows)
    rotated = sum(n * each.rotation_classes for each, n in classes.items())
    return PackingCounts(total, rotated, classes.total())


def subsets_of(classes: Classes, encoding: Encoding) -> tuple[Subset, ...]:
    sums: dict[Stocks, Counter[str]] = {}
    firsts: dict[Stocks, Stocks] = {}
    for each, n in classes.items():
        for subset, members, rotated in each.rows:
            own = sums.setdefault(subset, Counter())
            own.update(total=n * members, rotated=n * rotated, merged=n)
            firsts[subset] = each.rows[0][0]
    return tuple(row_of(encoding, each, firsts[each], **sums[each]) for each in sorted(sums))


def with_levels(counts: PackingCounts, classes: Classes, encoding: Encoding) -> PackingCounts:
    """Add the counts and levels of the solutions that can be put together."""
    assembled = Counter({each: n for each, n in classes.items() if each.level})
    if all(each.rows for each in assembled):
        own = counts_of(assembled)
        counts = replace(
            counts, assemblable_up_to_rotation=own.up_to_rotation, assemblable_total=own.total
        )
    if counts.groups:
        by_pieces = grouped(
            (tuple(pieces_in(encoding, subset).items()), (each, n))
            for each, n in assembled.items()
            for subset, _, _ in each.rows
        )
        groups = (
            replace(row, **_levels(by_pieces.get(tuple(row.pieces.items()), ())))
            for row in counts.groups
        )
        counts = replace(counts, groups=tuple(groups))
    with_turns = encoding.puzzle.moves == "turns" or None
    return replace(counts, with_turns=with_turns, **_levels(assembled.items()))


def _levels(classes: Iterable[tuple[SymmetryClass, int]]) -> dict[str, Any]:
    levels = Counter[int]()
    for each, n in classes:
        levels[each.level] += n
    return {"assemblable": levels.total(), "levels": dict(sorted(levels.items()))}
