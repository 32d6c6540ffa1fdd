"""Trying every set of pieces from a family, by listing the target's fillings once."""

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from snugfit.core.errors import NoDesign
from snugfit.core.search import Search
from snugfit.interlock.design.proving import MOST_SOLUTIONS, Design
from snugfit.interlock.design.ranking import Ranking
from snugfit.interlock.design.work import Candidate
from snugfit.kernels.carving.block import Block
from snugfit.kernels.carving.engine import FillingJudge
from snugfit.kernels.carving.state import ROW, UNSETTLED
from snugfit.kernels.carving.tables import MOST_FILLED
from snugfit.runs.jobs import Job, Outcome
from snugfit.runs.schedule import Run
from snugfit.text.wording import plural

_MOST_PLACEMENTS, _MOST_ROWS = 2_000_000, 10_000_000
_EFFORT_PER_SECOND = 1e9
_DIVES, _PLACEMENTS_IN_ALL_DIVES = 2_000, 200_000_000


class SetCensus:
    def __init__(self, ranking: Ranking, search: Search) -> None:
        self._ranking, self._search, self._spec = ranking, search, ranking.variants[0]
        self.is_complete = False

    def would_end_within(self, seconds: float) -> bool:
        """By an estimate, for one thread. Call this first."""
        block = self._spec.block
        is_plain = len(self._ranking.variants) == 1 and not block.blanks and not block.needs_turns
        if not block.family or not is_plain or len(block.free) > MOST_FILLED:
            return False
        self._judge = judge = self._search.interruptibly(lambda: FillingJudge(block))
        if judge.placements > _MOST_PLACEMENTS:
            return False
        self._branches = judge.prepare()
        dives = min(_DIVES, _PLACEMENTS_IN_ALL_DIVES // (judge.placements + 1))
        self._effort, rows = self._search.interruptibly(lambda: judge.foreseen(dives))
        return self._effort <= seconds * _EFFORT_PER_SECOND and rows <= _MOST_ROWS

    def designs(self, seed: int, goal: int) -> Generator[Design]:
        """Yield the best, unless a filling has too many positions to be judged."""
        effort = self._effort / max(1, self._branches)
        jobs = [Job(0, 1, (branch,), effort=effort) for branch in range(self._branches)]
        outcomes = Run(_FillingWork(self._spec.block), jobs, self._search).outcomes()
        rows = np.concatenate([np.zeros(0, ROW), *(a for each in outcomes for a in each.arrays)])
        sets, easiest, solutions = _grouped(rows)
        unique_sets = int((solutions == 1).sum())
        worthy = easiest[solutions <= (1 if self._spec.is_unique else MOST_SOLUTIONS)]
        for _, key, level, branch in worthy[np.argsort(-worthy["level"], kind="stable")].tolist():
            if level <= self._ranking.to_beat:
                break
            dissection = Candidate(0, self._judge.dissection(branch, key))
            if not self._ranking.holds(dissection) and self._ranking.admit(dissection, seed):
                yield self._ranking.best
        self.is_complete = not (rows["level"] == UNSETTLED).any()
        if self.is_complete and self._ranking.level < goal:
            raise NoDesign(self._why_none(sets), sets, unique_sets)
        if self.is_complete:
            yield replace(self._ranking.best, sets=sets, unique_sets=unique_sets)

    def _why_none(self, sets: int) -> str:
        if not sets:
            return "no set of these pieces fills the target"
        which = (
            "exactly one solution"
            if self._spec.is_unique
            else f"from 1 to {MOST_SOLUTIONS} solutions"
        )
        tried = f"every set was tried, and of the {plural(sets, 'set')} that can fill the target"
        if level := self._ranking.level:
            return f"{tried}, the best with {which} is level {level}"
        return f"{tried}, none has {which}"


def _grouped(rows: Any) -> tuple[int, Any, Any]:
    """Count the sets. For each that has solutions, give the easiest, and how many there are."""
    solved = rows[rows["level"] > 0]
    solved = solved[np.lexsort([solved[name] for name in ("branch", "key", "level", "pieces")])]
    is_new = np.ones(len(solved), bool)  # a mirror image has the same key
    is_new[1:] = np.diff(solved["pieces"]) | np.diff(solved["key"])
    solved = solved[is_new]
    _, firsts, counts = np.unique(solved["pieces"], return_index=True, return_counts=True)
    return len(np.unique(rows["pieces"])), solved[firsts], counts


class _FillingWork:
    def __init__(self, block: Block) -> None:
        self._block = block
        self._idle: list[FillingJudge] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return _FillingWork, (self._block,)

    def prepare(self, part: int, search: Search) -> None:
        pass

    def run(self, jobs: Sequence[Job], pause: Callable[[], bool]) -> Outcome:
        judge, outcome = self._judge(), Outcome(leftovers=list(jobs))
        while outcome.leftovers and not (outcome.arrays and pause()):
            job = outcome.leftovers.pop(0)
            judge.begin(job.taken[0], job.path)
            outcome.arrays.append(judge.advance())
            while not judge.is_done and not pause():
                outcome.arrays.append(judge.advance())
            if not judge.is_done:
                outcome.leftovers.insert(0, job._replace(path=judge.path))
                break
            outcome.effort += job.effort
        self._idle.append(judge)
        return outcome

    def _judge(self) -> FillingJudge:
        with suppress(IndexError):
            return self._idle.pop()
        judge = FillingJudge(self._block)
        judge.prepare()
        return judge
