"""Whether a value can be reached, by exhaustive search: its tables, and how Python drives it."""

import numpy as np

from snugfit.kernels.cover.problem import Ints, Selection, bit_sets, starts_of
from snugfit.kernels.filling import state as arrays
from snugfit.kernels.filling.problem import Filling
from snugfit.kernels.filling.state import NONE, Options, ProvingState
from snugfit.kernels.filling.weights import UNIT, Weights
from snugfit.kernels.native.arguments import as_declared
from snugfit.kernels.native.loading import call_kernel

_MOST_BITS = 2**28  # in a table with a set of options for each cell
_FIRST_ROWS = 2**12
_MOST_TABLE_BYTES = 2**28


class Prover:
    """Reaches a value or proves that none can. What it learns serves for the next value too."""

    def __init__(self, problem: Filling, weights: Weights) -> None:
        self._weights = weights
        loads = np.add.reduceat(weights.cells[problem.cells], problem.starts[:-1])
        loads += weights.bonuses[problem.stocks]
        # The least wasteful first, coarsely, so that rounding does not decide among equals.
        waste = (loads - UNIT * problem.values[problem.stocks]) // (UNIT // 256)
        self._order = np.lexsort((waste, problem.cells[problem.starts[:-1]]))
        self._tree = as_declared(_tree(problem, self._order, weights.cells, loads))
        self._status = self._tree.status[0]
        self._failures = np.zeros((_FIRST_ROWS, self._tree.states.shape[1] + 1), np.uint64)
        self.aim = 0

    @staticmethod
    def suits(problem: Filling) -> bool:
        return problem.cell_count * max(len(problem.stocks), problem.cell_count) <= _MOST_BITS

    @property
    def is_refuted(self) -> bool:
        return bool(self._status["outcome"] == arrays.REFUTED)

    def start(self, aim: int) -> None:
        self.aim, tree = aim, self._tree
        tree.left[:] = tree.options.limits
        tree.levels[0] = 0, 0, NONE, aim, self._weights.total
        tree.status[0] = 0, 0, arrays.SEARCHING, self._status["stored"], UNIT

    def advance(self, effort: int) -> Selection | None:
        """Search on, and return options that reach the aim if they are found within this effort."""
        while (
            self._status["stored"] > len(self._failures) // 2
            and 2 * self._failures.nbytes <= _MOST_TABLE_BYTES
        ):  # a row's new place is one of its two copies, and the other does no harm
            self._failures = np.concatenate([self._failures, self._failures])
        self._status["effort"] = effort
        call_kernel("prove_filling", self._tree, self._failures)
        if self._status["outcome"] != arrays.FOUND:
            return None
        chosen = self._tree.levels["chosen"][: self._status["depth"] + 1]
        return tuple(self._order[chosen[chosen != NONE]].tolist())


def _tree(problem: Filling, order: Ints, weights: Ints, loads: Ints) -> ProvingState:
    count, stocks = problem.cell_count, problem.stocks[order]
    numbers, words = np.argsort(order), len(order) // 64 + 1
    owners, starts = numbers[problem.owners], starts_of(problem.sizes[stocks])
    cells = problem.cells[np.argsort(owners, kind="stable")]
    covering = bit_sets(problem.cells, owners, count, words)
    has_any = covering != 0
    ends = (words - has_any[:, ::-1].argmax(axis=1)) * has_any.any(axis=1)
    horizons = np.zeros(count, np.int64)
    np.maximum.at(horizons, cells[starts[:-1]], cells[starts[1:] - 1])
    tally_words, tally_units = _tallies(problem)
    states = np.zeros((count + 1, max(tally_words) + 1), np.uint64)
    states[0] = bit_sets(0, np.arange(count), 1, states.shape[1])[0]
    live = np.zeros((count + 1, words), np.uint64)
    live[0] = np.bitwise_or.reduce(covering)
    return ProvingState(
        status=np.zeros(1, arrays.PROVING),
        options=Options(starts, cells, stocks, problem.values, problem.limits),
        firsts=np.searchsorted(cells[starts[:-1]], np.arange(count + 1)),
        horizons=np.maximum.accumulate(horizons),
        covering=covering,
        spans=np.stack([has_any.argmax(axis=1), ends], axis=1),
        stocked=bit_sets(problem.stocks, numbers, len(problem.supplies), words),
        weights=weights,
        loads=loads[order],
        tally_words=np.array(tally_words),
        tally_units=np.array(tally_units, np.uint64),
        left=problem.limits.copy(),
        levels=np.zeros(count + 1, arrays.LEVEL),
        states=states,
        live=live,
    )


def _tallies(problem: Filling) -> tuple[list[int], list[int]]:
    """Give each scarce stock a field of bits in a state, after the cells and within one word."""
    words, units, bit = [], [], problem.cell_count
    for limit, is_scarce in zip(problem.limits.tolist(), problem.is_scarce.tolist(), strict=True):
        width = limit.bit_length() * is_scarce
        if bit % 64 + width > 64:
            bit += -bit % 64
        words.append((bit + width - 1) // 64)
        units.append(is_scarce << bit % 64)
        bit += width
    return words, units
