"""Solving and checking every arrangement of the standard pegs, up to rotation.

Turning the ball brings peg 1 to the top, and then the least peg of the upper ring to vertex 1. A
job fixes the upper ring, and runs through the 720 orders of the six pegs below.
"""

from collections.abc import Callable, Sequence
from itertools import permutations
from math import factorial
from typing import Any

import numpy as np

from snugfit.core.errors import Failure
from snugfit.core.results import Census
from snugfit.core.search import Search
from snugfit.icosoku import check
from snugfit.icosoku.ball import STANDARD_TILES, kinds_of
from snugfit.icosoku.search.tables import Start, new_state, tables_for
from snugfit.kernels.native.arguments import as_declared
from snugfit.kernels.native.loading import bound_kernel
from snugfit.runs.checkpoint import Checkpoint, State
from snugfit.runs.jobs import Job, Outcome
from snugfit.runs.tasks import Task, run_to_end

SOLVED_PART, UNSOLVABLE_PART = range(2)
_JOB_EFFORT = 1_000_000


def census(search: Search, rings: Sequence[tuple[int, ...]] | None = None) -> Census:
    """Solve every arrangement, or only those whose upper ring is among `rings`."""
    tallies = run_to_end(CensusTask(rings), search)
    solved, unsolvable = tallies[SOLVED_PART], tallies[UNSOLVABLE_PART]
    return Census(solved + unsolvable, solved, unsolvable)


class CensusTask(Task):
    """A job holds its pegs themselves, so a checkpoint needs no notes."""

    def __init__(self, rings: Sequence[tuple[int, ...]] | None) -> None:
        self.rings = rings
        self.work = CensusWork()

    def identity(self) -> object:
        return ["census", "icosoku", self.rings]

    def plan(self, search: Search, checkpoint: Checkpoint | None) -> State:
        every = (ring for ring in permutations(range(2, 13), 5) if ring[0] == min(ring))
        return State([Job(SOLVED_PART, 1, ring, (), _JOB_EFFORT) for ring in self.rings or every])


class CensusWork:
    def prepare(self, part: int, search: Search) -> None:
        """Each batch makes its own arrays."""

    def run(self, jobs: Sequence[Job], pause: Callable[[], bool]) -> Outcome:
        *_, pegs, tally = arguments = _arguments()
        solve_all = bound_kernel("solve_arrangements", *arguments)
        orders, outcome = np.array(list(permutations(range(6)))), Outcome()
        for done, job in enumerate(jobs, 1):
            pegs[:, 1:6] = job.taken
            pegs[:, 6:] = np.array([peg for peg in range(2, 13) if peg not in job.taken])[orders]
            solve_all()
            solved, wrong = tally.tolist()
            if wrong:
                raise Failure(f"this is a bug: a wrong answer under the upper ring {job.taken}")
            outcome.tallies.update({SOLVED_PART: solved, UNSOLVABLE_PART: len(pegs) - solved})
            outcome.effort += job.effort
            if pause():
                outcome.leftovers = list(jobs[done:])
                break
        return outcome


def _arguments() -> tuple[Any, ...]:
    stock = list(kinds_of(STANDARD_TILES).values())
    tables = as_declared(tables_for(STANDARD_TILES))
    state = as_declared(new_state(Start([0] * 12, stock, 0)))
    corners = np.array(check.FACES, np.uint8).ravel()
    codes = np.array(check.tile_codes(STANDARD_TILES), np.int8)
    dots, scratch = np.zeros((2, check.SCRATCH_LENGTH), np.int8)
    pegs, tally = np.ones((factorial(6), 12), np.int8), np.zeros(2, np.int64)
    for_check = corners, codes, dots, scratch
    return tables, state, np.array(stock, np.int64), for_check, pegs, tally
