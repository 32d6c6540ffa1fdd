"""How many solutions of each subset of the pieces can be put together, and at which levels."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from snugfit.core.errors import Stopped
from snugfit.core.puzzle import Solutions
from snugfit.core.search import Search
from snugfit.kinds.packing.assembly.assemble import first_number
from snugfit.kinds.packing.counts import PackingCount
from snugfit.kinds.packing.model import Packing
from snugfit.kinds.packing.options import options_of
from snugfit.kinds.packing.search.count import count
from snugfit.kinds.packing.surveys.groups import Subset

_Key = frozenset[tuple[str, int]]
_Levels = dict[_Key, Counter[int]]  # of each subset that is not an image of an earlier one


def with_levels(puzzle: Packing, counts: PackingCount, search: Search) -> PackingCount:
    subsets = counts.groups or ()
    inner = search.aside(**{**search.own_options, "by": None})
    firsts = [each for each in subsets if each.image_of is None and each.pieces]
    levels: _Levels = defaultdict(Counter)
    try:
        for done, each in enumerate(firsts):
            search.report(counts.total, done / len(firsts))
            own = count(_with_only(puzzle, each.pieces), inner)
            if own.up_to_symmetry != each.up_to_symmetry:  # leaving pieces out changed the classes
                levels = _one_by_one(puzzle, subsets, inner)
                break
            levels[_first_of(each)] = Counter(own.levels)
    except Stopped as stopped:
        stopped.at_least = counts.total
        raise
    groups = tuple(replace(each, **_fields(levels[_first_of(each)])) for each in subsets)
    overall = _fields(sum(levels.values(), Counter[int]()))
    return replace(counts, groups=groups, with_turns=options_of(search).turns or None, **overall)


def _with_only(puzzle: Packing, copies: Mapping[str, int]) -> Packing:
    used = ((piece, copies[piece.name]) for piece in puzzle.pieces if piece.name in copies)
    return puzzle.changed(pieces=[piece.with_count(n, n) for piece, n in used])


def _one_by_one(puzzle: Packing, subsets: Sequence[Subset], search: Search) -> _Levels:
    first_of = {frozenset(each.pieces.items()): _first_of(each) for each in subsets}
    levels: _Levels = defaultdict(Counter)
    for solution in Solutions(puzzle, search, explains=False):
        used = Counter(name for name, _ in solution.pieces)
        levels[first_of[frozenset(used.items())]][first_number(solution)] += 1
    return levels


def _first_of(subset: Subset) -> _Key:
    return frozenset((subset.image_of or subset.pieces).items())


def _fields(levels: Counter[int]) -> dict[str, Any]:
    return {"assemblable": levels.total(), "levels": dict(sorted(levels.items()))}
