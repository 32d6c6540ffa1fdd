"""Good fillings by local search: its tables, and how Python drives it."""

from __future__ import annotations

import numpy as np

from snugfit.engines.compiling.loading import Kernels
from snugfit.engines.cover.problem import Ints, Selection, starts_of
from snugfit.engines.filling.problem import Filling
from snugfit.engines.filling.state import ANNEALING, NONE, Board, Options

_KERNELS = Kernels("snugfit.engines.filling.kernel", "the local search")


class Annealer:
    """It starts with the options taken greedily, in order of their first cells."""

    def __init__(self, problem: Filling) -> None:
        self._typical_value = float(problem.values.mean())
        self._board = board = _empty_board(problem)
        self._status = board.status[0]
        kernels = _KERNELS.load(anneal=(board,), lay_greedily=(board, problem.stocks))
        self._anneal = kernels["anneal"].bound_to(board)
        rates = (problem.values / problem.sizes)[problem.stocks]
        ends = problem.cells[problem.starts[1:] - 1], problem.cells[problem.starts[:-1]]
        kernels["lay_greedily"](board, np.lexsort((*ends, -rates)))

    @property
    def best_value(self) -> int:
        return int(self._status["best"])

    @property
    def best(self) -> Selection:
        owners = self._board.best_owners
        return tuple(np.unique(owners[owners != NONE]).tolist())

    def advance(self, effort: int, heat: float, goal: int) -> None:
        """A loss of `heat` typical options is accepted one time in e."""
        losses = np.arange(len(self._board.odds)) / self._typical_value
        self._board.odds[:] = 2**32 * np.exp(-losses / heat)
        self._status["effort"], self._status["goal"] = effort, goal
        self._anneal()


def _empty_board(problem: Filling) -> Board:
    def blank(length: int | np.integer) -> Ints:
        return np.full(length, NONE, np.int64)

    degrees = np.bincount(problem.cells, minlength=problem.cell_count)
    status, holes = np.zeros(1, ANNEALING), np.flatnonzero(degrees)
    status["holes"] = len(holes)
    return Board(
        status=status,
        options=Options(
            problem.starts, problem.cells, problem.stocks, problem.values, problem.limits
        ),
        cover_starts=starts_of(degrees),
        covers=problem.owners[np.argsort(problem.cells, kind="stable")],
        owners=blank(problem.cell_count),
        best_owners=blank(problem.cell_count),
        holes=holes,
        hole_slots=np.cumsum(degrees > 0) - 1,
        used=np.zeros_like(problem.limits),
        copy_starts=starts_of(problem.limits),
        copies=blank(problem.limits.sum()),
        copy_slots=blank(len(problem.stocks)),
        rivals=blank(problem.sizes.max() + 1),
        odds=blank(2 * problem.values.max() + 1),
    )
