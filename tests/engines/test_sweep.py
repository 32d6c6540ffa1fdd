"""The compiled sweep, against its plain twin, the plain search and known counts."""

import math

import pytest
from hypothesis import given, settings
from oracles.cover import completions
from plain_search import PlainSearch
from strategies.cover import EXACT_ITEMS, SPARE_ITEMS, mixed_partitions

import snugfit
from snugfit.core.search import Search
from snugfit.kernels.cover.problem import Cover
from snugfit.kernels.cover.sweep import engine
from snugfit.kernels.cover.sweep.engine import Budget, sweep
from snugfit.kernels.cover.sweep.plain import plain_sweep
from snugfit.packing.search.encode import Encoding

ALL = Budget(math.inf, has_no_alternative=True)


def cover_of(phrase):
    return Encoding(snugfit.load(phrase), Search()).cover


@settings(max_examples=20)
@given(mixed_partitions())
def test_all_three_match_a_brute_force(options):
    cover = Cover.of([(1, 1)] * EXACT_ITEMS + [(0, 1)] * SPARE_ITEMS, options)
    expected = sorted(completions(EXACT_ITEMS, options, (), ()))
    assert sorted(map(sorted, PlainSearch(cover).solutions())) == expected
    assert sweep(cover, Search(), ALL) == plain_sweep(cover, Search(), math.inf) == len(expected)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    "phrase",
    ["0-9 tetrominoes in 6x6", "2-5 L3, 3-20 I2, 0-2 I1 in 6x5", "0-40 I2, 0-2 1x30 in 2x32"],
)
def test_the_kernel_matches_its_twin(phrase, threads, monkeypatch):
    monkeypatch.setattr(engine, "_WORTH_THREADS", 0)
    monkeypatch.setattr(engine, "_SLICE_ROWS", 100)
    cover = cover_of(phrase)
    expected = plain_sweep(cover, Search(), math.inf)
    assert sweep(cover, Search(threads=threads), ALL) == expected > 1_000


def test_states_of_several_words():
    """Item i goes with i + 100 or with i + 101, so a hundred items lie on the edge.

    The step changes once, at any of 101 places, or else the long option is taken.
    """
    options = [[i, i + 100 + step] for i in range(100) for step in (0, 1)]
    cover = Cover.of([(1, 1)] * 100 + [(0, 1)] * 101, [*options, list(range(1, 201, 2))])
    assert sweep(cover, Search(), ALL) == plain_sweep(cover, Search(), math.inf) == 102


def test_a_count_of_many_limbs_is_exact():
    fibonacci = [1, 1]
    for _ in range(499):
        fibonacci.append(sum(fibonacci[-2:]))
    assert sweep(cover_of("500 I2 in 2x500"), Search(), ALL) == fibonacci[-1] > 2**256


def test_it_gives_way_when_memory_or_effort_runs_out(monkeypatch):
    cover = cover_of("0-16 tetrominoes in 8x8")
    assert sweep(cover, Search(), Budget(2e6)) is None
    monkeypatch.setattr(engine, "_MOST_BYTES", 100_000)
    assert sweep(cover, Search(), ALL) is None
