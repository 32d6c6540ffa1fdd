"""The hunt for a forced statement with a small reason, where no named rule has one.

It is bounded by the solver's conflicts, not by the clock, so the same marks give the same step.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from snugfit.kernels.sat.formula import Formula, OutOfBudget, holds

_PROBES = (30, 300)  # conflicts for one statement, in each pass over them all
_PROBING_CONFLICTS = 2_000  # for one step
_TRIAL_CONFLICTS = 150  # for doing without one premise
_SHRINKING_CONFLICTS = 1_200  # for one step
_CANDIDATE_CONFLICTS = 50  # what reading and testing a model is worth
_REASONS_COMPARED = 6


class Forcing:
    """Statements, marks and premises are literals. A *reason* is premises that force a statement.

    Marks may only be added from one call to the next, so whatever was proved stays proved.
    """

    def __init__(self, formula: Formula, premises: Sequence[int]) -> None:
        self._formula, self._premises = formula, list(premises)
        self._reasons: dict[int, list[int]] = {}

    def plainest(
        self, marks: Sequence[int], statements: Sequence[int]
    ) -> tuple[int, list[int]] | None:
        """A forced statement and its reason, or None if none is forced."""
        unrefuted = self._probe(marks, statements)
        if not any(each in self._reasons for each in unrefuted):
            self._prove_one(marks, unrefuted)
        proved = sorted(filter(self._reasons.__contains__, unrefuted), key=self._size)
        limit = self._effort + _SHRINKING_CONFLICTS
        for statement in proved[:_REASONS_COMPARED]:
            self._shrink(marks, statement, limit)
            if self._size(statement) <= 1:
                break
        best = min(proved, key=self._size, default=None)
        return None if best is None else (best, self._reasons[best])

    def _probe(self, marks: Sequence[int], statements: Sequence[int]) -> list[int]:
        """Prove those that are quickly proved. It returns those that were not seen to be false."""
        unrefuted, settled = dict.fromkeys(statements), set[int]()
        limit = self._effort + _PROBING_CONFLICTS
        for conflicts in _PROBES:
            for statement in statements:
                if self._effort < limit and statement in unrefuted and statement not in settled:
                    with suppress(OutOfBudget):
                        self._decide(marks, statement, unrefuted, conflicts)
                        settled.add(statement)
            if any(statement in unrefuted for statement in settled):
                break
        return list(unrefuted)

    def _prove_one(self, marks: Sequence[int], statements: Sequence[int]) -> None:
        """Whatever it costs, since without it there is no step."""
        unrefuted = dict.fromkeys(statements)
        while unrefuted and (statement := next(iter(unrefuted))) not in self._reasons:
            self._formula.prefer(-other for other in unrefuted)
            self._decide(marks, statement, unrefuted, None)

    def _decide(
        self,
        marks: Sequence[int],
        statement: int,
        unrefuted: dict[int, None],
        conflicts: int | None,
    ) -> None:
        """Keep its reason, or else strike out all that a solution without it refutes."""
        model = self._formula.solve([*marks, *self._premises, -statement], conflicts)
        if model is None:
            core = self._core_among(self._premises)
            self._reasons[statement] = min(core, self._reasons.get(statement, core), key=len)
        else:
            for refuted in [each for each in unrefuted if not holds(model, each)]:
                del unrefuted[refuted]

    def _shrink(self, marks: Sequence[int], statement: int, limit: int) -> None:
        needed, core = list[int](), self._reasons[statement]
        while core and self._effort < limit:
            *others, tried = core
            if self._fails_soon([*marks, -statement, *needed, *others]):
                core = self._core_among(others)
            else:
                needed, core = [*needed, tried], others
        self._reasons[statement] = sorted(needed + core)

    def _fails_soon(self, assumptions: list[int]) -> bool:
        with suppress(OutOfBudget):
            return self._formula.solve(assumptions, _TRIAL_CONFLICTS) is None
        return False

    def _core_among(self, literals: Sequence[int]) -> list[int]:
        failed = set(self._formula.failed_assumptions())
        return [literal for literal in literals if literal in failed]

    def _size(self, statement: int) -> int:
        return len(self._reasons[statement])

    @property
    def _effort(self) -> int:
        return self._formula.conflicts + _CANDIDATE_CONFLICTS * self._formula.candidates
