"""Each exact-cover engine, held against a brute force and against the engine protocol."""

import random

import pytest

from snugfit.engines.cover.dense import DenseEngine, Layout
from snugfit.engines.cover.problem import Branch, Cover
from snugfit.engines.cover.sparse import SparseEngine
from snugfit.engines.cover.support import SupportEngine, Tables

ENGINES = {
    "dense": lambda cover: DenseEngine(Layout.of(cover)),
    "support": lambda cover: SupportEngine(Tables.of(cover)),
    "sparse": SparseEngine,
}
each_engine = pytest.mark.parametrize("new_engine", ENGINES.values(), ids=ENGINES)


def random_problem(seed, exact=36, spare=4, plantings=7):
    """Several partitions into short runs of nearby items, so that their options mix."""
    rng, options = random.Random(seed), set()
    for _ in range(plantings):
        items = sorted(range(exact), key=lambda item: item + rng.uniform(0, 4))
        while items:
            size = rng.randint(2, 4)
            extra = [exact + rng.randrange(spare)] if rng.random() < 0.15 else []
            options.add(tuple(sorted(items[:size]) + extra))
            del items[:size]
    options = rng.sample(sorted(options), len(options))
    return exact, options, Cover.of([(1, 1)] * exact + [(0, 1)] * spare, options)


def brute_force(exact, options, chosen=(), banned=()):
    used = {item for option in chosen for item in options[option]}
    first = next((item for item in range(exact) if item not in used), None)
    if first is None:
        yield sorted(chosen)
        return
    for number, option in enumerate(options):
        if first in option and used.isdisjoint(option) and number not in banned:
            yield from brute_force(exact, options, (*chosen, number), banned)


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
    for seed in range(10):
        exact, options, cover = random_problem(seed)
        engine = new_engine(cover)  # one for all branches, as what it remembers must stay true
        for branch in (Branch(), Branch((0,)), Branch((), (0, 1, 2)), Branch((3,), (4,)), Branch()):
            expected = sorted(brute_force(exact, options, *branch))
            assert run(engine, branch, listing=False)[0] == len(expected)
            assert sorted(run(engine, branch, listing=True)[1]) == expected
            totals.append(len(expected))
    assert min(totals) == 0
    assert max(totals) > 300


@each_engine
def test_a_frontier_goes_on_in_the_same_order(new_engine):
    for seed in range(10):
        cover = random_problem(seed)[2]
        engine, waiting, solutions = new_engine(cover), [Branch()], []
        while waiting:
            engine.start(waiting.pop(0), listing=True)
            engine.advance(1_000)
            solutions += map(sorted, engine.listed())
            waiting[:0] = engine.frontier()
        assert solutions == run(new_engine(cover), Branch(), listing=True)[1]


@each_engine
def test_samples_average_to_the_count(new_engine):
    engine = new_engine(random_problem(1)[2])
    total = run(engine, Branch(), listing=False)[0]
    samples = [engine.sample(Branch(), 8, seed).solutions for seed in range(1_500)]
    assert total > 20
    assert sum(samples) / len(samples) == pytest.approx(total, rel=0.1)


@pytest.mark.parametrize(
    ("name", "length", "sizes", "over"),
    [
        ("dense", 140, range(12, 21), 1024),
        ("support", 140, range(12, 21), 1024),
        ("support", 256, range(20, 30), 2048),
    ],
)
def test_a_long_strip_counts_as_its_recurrence(name, length, sizes, over):
    """This needs wide sets of items and of options, and remembered subtrees at each width."""
    ways = [1]
    while len(ways) <= length:
        ways.append(sum(ways[-size] for size in sizes if size <= len(ways)))
    options = [range(at, at + size) for size in sizes for at in range(length - size + 1)]
    cover = Cover.of([(1, 1)] * length, options)
    assert cover.option_count > over
    assert run(ENGINES[name](cover), Branch(), listing=False)[0] == ways[length]
