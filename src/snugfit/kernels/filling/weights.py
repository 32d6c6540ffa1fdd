"""Bounds from weighting the cells, which is the dual of the problem's linear relaxation.

Floating point only suggests the weights. They are rounded to integers, and the bound is then worked
out from those alone, so a poor suggestion makes it weaker and never wrong.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snugfit.core.search import Search
from snugfit.kernels.cover.problem import Ints
from snugfit.kernels.filling.problem import Filling

Floats = NDArray[np.float64]
UNIT = 2**24  # the weight that stands for a value of 1
_MOST_DENSE_ROWS = 1_000
_MOST_DENSE_PAIRS = 10_000_000
_NEWTON_STEPS = 40
_GRADIENT_STEPS = 50  # between two suggestions


class Weights(NamedTuple):
    """Each option's cells, with its stock's bonus, weigh at least its value in UNITs."""

    cells: Ints
    bonuses: Ints  # [stock]
    total: int  # of the cells, and of a bonus for every copy in stock

    @property
    def bound(self) -> int:
        return self.total // UNIT


def made_exact(problem: Filling, suggested: Floats) -> Weights:
    cells = np.ceil(np.nan_to_num(suggested).clip(0, problem.values.max()) * UNIT).astype(np.int64)
    lightest = np.array([cells[supply.places].sum(axis=1).min() for supply in problem.supplies])
    bonuses = np.maximum(problem.values * UNIT - lightest, 0)
    return Weights(cells, bonuses, int(cells.sum()) + int(bonuses @ problem.limits))


def counting_bound(problem: Filling) -> int:
    """Bound the value by the best weighting in which all cells that can be covered are alike."""
    reached = np.bincount(problem.cells, minlength=problem.cell_count) > 0
    rates = sorted({0.0, *(problem.values / problem.sizes).tolist()})
    return min(made_exact(problem, np.where(reached, rate, 0.0)).bound for rate in rates)


def suggestions(problem: Filling, search: Search) -> Iterator[Weights]:
    """Yield the best weights at once for a small problem, and ever better ones for a large one."""
    matrix = _Matrix(problem)
    pairs = int(((problem.sizes[problem.stocks] + 1) ** 2).sum())
    if len(matrix.room) <= _MOST_DENSE_ROWS and pairs <= _MOST_DENSE_PAIRS:
        yield made_exact(problem, _interior_point(matrix, search)[: problem.cell_count])
    else:
        for duals in _gradient_steps(matrix, search):
            yield made_exact(problem, _lifted(matrix, duals)[: problem.cell_count])


class _Matrix:
    """The relaxation: the greatest `gains @ x` with x >= 0 and `used_by(x) <= room`.

    Its rows are the cells, and then the scarce stocks.
    """

    def __init__(self, problem: Filling) -> None:
        rows = problem.cell_count + np.cumsum(problem.is_scarce) - 1
        self.tables = [
            np.insert(supply.places, size, row, axis=1) if is_scarce else supply.places
            for supply, size, row, is_scarce in zip(
                problem.supplies, problem.sizes, rows, problem.is_scarce, strict=True
            )
        ]
        self.lengths = (problem.sizes + problem.is_scarce)[problem.stocks]
        self.firsts = np.cumsum(self.lengths) - self.lengths
        self.rows = np.concatenate([table.ravel() for table in self.tables]).astype(int)
        self.room = np.concatenate([np.ones(problem.cell_count), problem.limits[problem.is_scarce]])
        self.gains = problem.values[problem.stocks].astype(np.float64)

    def used_by(self, amounts: Floats) -> Floats:
        spread = np.repeat(amounts, self.lengths)
        return np.asarray(np.bincount(self.rows, spread, len(self.room)), np.float64)

    def weighed(self, duals: Floats) -> Floats:
        return np.add.reduceat(duals[self.rows], self.firsts)


def _interior_point(matrix: _Matrix, search: Search) -> Floats:
    """Newton's method along the central path. It ends amid the best weights, which prunes well."""
    count, options = len(matrix.room), len(matrix.gains)
    pairs = np.concatenate([(t[:, :, None] * count + t[:, None]).ravel() for t in matrix.tables])
    # The options' amounts and then the rows' slacks; and for each, its price in the dual.
    amounts = np.ones(options + count)
    amounts[:options] = 0.5 / np.bincount(matrix.rows).max()
    amounts[options:] = matrix.room - matrix.used_by(amounts[:options])
    duals, centring = np.full(count, 2 * (matrix.gains / matrix.lengths).max()), 0.2
    with suppress(np.linalg.LinAlgError), np.errstate(all="ignore"):
        for _ in range(_NEWTON_STEPS):
            search.stop_if_due()
            prices = np.concatenate([matrix.weighed(duals) - matrix.gains, duals])
            if not (gap := amounts @ prices) > 1e-4:
                break
            ratios, aims = amounts / prices, centring * gap / len(prices) / prices - amounts
            spread = np.repeat(ratios[:options], matrix.lengths**2)
            normal = np.bincount(pairs, spread, count**2).reshape(count, count)
            wanted = matrix.used_by(aims[:options]) + aims[options:]
            change = np.linalg.solve(normal + np.diag(ratios[options:]), wanted)
            price_change = np.concatenate([matrix.weighed(change), change])
            amount_change = aims - ratios * price_change
            primal, dual = _stride(amounts, amount_change), _stride(prices, price_change)
            amounts, duals = amounts + primal * amount_change, duals + dual * change
            centring = max(0.05, (1 - min(primal, dual)) ** 2)
    return duals


def _stride(values: Floats, change: Floats) -> float:
    """How much of a change can be made while all the values stay positive."""
    return 0.95 / max(0.95, float((-change / values).max()))


def _gradient_steps(matrix: _Matrix, search: Search) -> Iterator[Floats]:
    """Chambolle and Pock's primal-dual method, with their diagonal step sizes."""
    degrees = np.maximum(matrix.used_by(np.ones_like(matrix.gains)), 1)
    amounts = np.zeros_like(matrix.gains)
    duals = np.full(len(matrix.room), (matrix.gains / matrix.lengths).max())
    while True:
        for _ in range(_GRADIENT_STEPS):
            search.stop_if_due()
            before = amounts
            profits = matrix.gains - matrix.weighed(duals)
            amounts = np.maximum(amounts + profits / matrix.lengths, 0)
            excess = matrix.used_by(2 * amounts - before) - matrix.room
            duals = np.maximum(duals + excess / degrees, 0)
        yield duals


def _lifted(matrix: _Matrix, duals: Floats) -> Floats:
    """Share each option's shortfall among its rows, so that one does not spoil a whole stock."""
    shares = np.maximum(matrix.gains - matrix.weighed(duals), 0) / matrix.lengths
    lifts = np.zeros_like(duals)
    np.maximum.at(lifts, matrix.rows, np.repeat(shares, matrix.lengths))
    return duals + lifts
