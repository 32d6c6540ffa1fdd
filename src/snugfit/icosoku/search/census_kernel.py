"""The census's loop. It compiles the same search, and the same check, that Python runs."""

from __future__ import annotations

from typing import Annotated, Any

import numpy as np

from snugfit.icosoku import check
from snugfit.icosoku.search import kernel as core
from snugfit.icosoku.search.kernel import LEVEL, PAUSED, SOLVED, Bytes, SearchState, Tables
from snugfit.kernels.native.arguments import Ints1D
from snugfit.kernels.native.decorators import allow_in_kernels, kernel

_Small = Annotated[Any, np.int8]

allow_in_kernels(core.plan, core.dive, core._apply, core._price, core.budget_of)
allow_in_kernels(check.is_solution, check.tile_code)


@kernel
def solve_arrangements(
    t: Tables,
    p: SearchState,
    stock: Ints1D,
    for_check: tuple[Bytes, _Small, _Small, _Small],
    arrangements: Annotated[Any, np.int8, 2],
    tally: Ints1D,
) -> None:
    """Tally how many arrangements have a solution, and how many of those fail the check."""
    corners, codes, dots, scratch = for_check
    solved = wrong = 0
    for pegs in arrangements:
        outcome, attempt = PAUSED, 0
        while outcome == PAUSED:
            for vertex in range(12):
                p.need[vertex] = pegs[vertex]
            for kind in range(len(stock)):
                p.stock[kind] = stock[kind]
            core.plan(t, p, core.ALL_AREAS, attempt)
            outcome = core.dive(t, p, core.budget_of(attempt))
            attempt += 1
        if outcome == SOLVED:
            for depth in range(20):
                for k in range(3):
                    dots[3 * p.order[depth] + k] = t.move_dots[3 * p.levels[LEVEL * depth + 1] + k]
            solved += 1
            wrong += not check.is_solution(pegs, corners, codes, dots, scratch)
    tally[0], tally[1] = solved, wrong
