"""Paths that only large problems take, reached here by lowering their thresholds."""

import math
from itertools import islice

import numpy as np
import pytest
from plain_search import PlainSearch

import snugfit
from snugfit.core.search import Search
from snugfit.icosoku.search import solve
from snugfit.kernels.cover.engine import Branch
from snugfit.kernels.cover.problem import Cover
from snugfit.kernels.cover.stack.engine import aligned
from snugfit.kernels.cover.sweep.anchoring import anchored
from snugfit.kernels.cover.sweep.plain import plain_sweep
from snugfit.kernels.cover.vector.engine import Masks, VectorEngine
from snugfit.kernels.filling import weights
from snugfit.kernels.filling.plain import greatest_value
from snugfit.kernels.filling.problem import Filling, Supply


def test_gradient_steps_reach_the_bound_that_newtons_method_does(monkeypatch):
    """Every rod of four cells, in a 6x6 square, covers one of just eight cells."""
    cells = np.arange(36).reshape(6, 6)
    rods = [line[at : at + 4] for line in (*cells, *cells.T) for at in range(3)]
    problem = Filling(36, [Supply(np.array(rods), 1, 99)])
    (exact,) = weights.suggestions(problem, Search())
    monkeypatch.setattr(weights, "_MOST_DENSE_ROWS", 0)
    bounds = [each.bound for each in islice(weights.suggestions(problem, Search()), 20)]
    assert min(bounds) == exact.bound == greatest_value(problem) == 8


def test_anchoring_keeps_the_count():
    cover = Cover.of([(0, 1)] * 9, [[at, at + 1] for at in range(8)])
    listed = list(PlainSearch(cover).solutions())
    assert plain_sweep(cover, Search(), math.inf) is None
    assert plain_sweep(anchored(cover), Search(), math.inf) == len(listed) == 55


def test_a_running_total_starts_again_before_it_overflows():
    runs = [range(at, at + size) for size in (1, 2) for at in range(81 - size)]
    engine = VectorEngine(Masks.of(Cover.of([(1, 1)] * 80, runs)))
    engine.start(Branch(tuple(range(50))))
    total = engine.advance(500)
    assert not engine.finished
    engine._status["found"] += 2**61 + 1
    while not engine.finished:
        total += engine.advance(500)
    assert total == 1_346_269  # the 31st Fibonacci number


def test_a_long_icosoku_search_goes_on_if_counting_finds_solutions(monkeypatch):
    monkeypatch.setattr(solve, "_NODES_BEFORE_COUNTING", 0)
    monkeypatch.setattr(solve.kernel, "budget_of", lambda attempt: 10**6 if attempt else 1)
    assert snugfit.load("numbers1").solve()


def test_a_stack_too_large_to_have_is_a_lack_of_memory():
    with pytest.raises(MemoryError):
        aligned((2**59,), np.uint64)
