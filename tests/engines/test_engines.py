"""Each exact-cover engine, held against a brute force and against the engine protocol."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from oracles.cover import completions
from strategies.cover import EXACT_ITEMS, SPARE_ITEMS, mixed_partitions

from snugfit.kernels.cover.engine import Branch
from snugfit.kernels.cover.problem import Cover
from snugfit.kernels.cover.sparse import engine as sparse
from snugfit.kernels.cover.sparse.engine import Lists, SparseEngine
from snugfit.kernels.cover.support.engine import Compatibility, SupportEngine
from snugfit.kernels.cover.vector.engine import Masks, VectorEngine


class AsIfHuge(SparseEngine):
    """With a tournament, and a frontier that hands most of its forks on as a path."""

    def __init__(self, cover):
        with patch.object(sparse, "_MANY_ITEMS", 0):
            super().__init__(Lists(cover))

    def frontier(self):
        with patch.object(sparse, "_MOST_BRANCHES", 1):
            return super().frontier()


ENGINES = {
    "vector": lambda cover: VectorEngine(Masks.of(cover)),
    "support": lambda cover: SupportEngine(Compatibility.of(cover)),
    "sparse": lambda cover: SparseEngine(Lists(cover)),
    "sparse as if huge": AsIfHuge,
}
each_engine = pytest.mark.parametrize("new_engine", ENGINES.values(), ids=ENGINES)


def cover_of(options):
    return Cover.of([(1, 1)] * EXACT_ITEMS + [(0, 1)] * SPARE_ITEMS, options)


def run(engine, branch, listing):
    engine.start(branch, listing)
    total, solutions = 0, []
    while not engine.finished:
        total += engine.advance(10_000)
        solutions += map(sorted, engine.listed())
    return total, solutions


@each_engine
def test_branches_match_a_brute_force(new_engine):
    totals = []

    @settings(max_examples=12)
    @given(mixed_partitions())
    def matches(options):
        # One engine for all branches, as what it remembers must stay true.
        engine = new_engine(cover_of(options))
        for branch in (Branch(), Branch((0,)), Branch((), (0, 1, 2)), Branch((3,), (4,)), Branch()):
            expected = sorted(completions(EXACT_ITEMS, options, branch.taken, branch.banned))
            assert run(engine, branch, listing=False)[0] == len(expected)
            assert sorted(run(engine, branch, listing=True)[1]) == expected
            totals.append(len(expected))

    matches()
    assert min(totals) == 0
    assert max(totals) > 300


@each_engine
@settings(max_examples=12)
@given(options=mixed_partitions())
def test_a_frontier_goes_on_in_the_same_order(new_engine, options):
    cover = cover_of(options)
    engine, waiting, solutions = new_engine(cover), [Branch()], []
    while waiting:
        engine.start(waiting.pop(0), listing=True)
        engine.advance(1_000)
        solutions += map(sorted, engine.listed())
        waiting[:0] = engine.frontier()
    assert solutions == run(new_engine(cover), Branch(), listing=True)[1]


@each_engine
def test_samples_average_to_the_count(new_engine):
    """Runs of uneven lengths, some of which compete for a spare item, make a lopsided tree."""
    options = [range(at, at + size) for size in (3, 5) for at in range(EXACT_ITEMS - size + 1)]
    options += [(at, at + 1, EXACT_ITEMS + at % SPARE_ITEMS) for at in range(0, 35, 5)]
    engine = new_engine(cover_of(options))
    total = run(engine, Branch(), listing=False)[0]
    samples = [engine.sample(Branch(), 8, seed).solutions for seed in range(1_500)]
    assert total > 20
    assert sum(samples) / len(samples) == pytest.approx(total, rel=0.1)
