"""What a SAT solver can say about a puzzle: what is forced, what is wrong, and because of what.

A *premise* is a part of the puzzle, such as a region or a clue, that holds only while its literal
is assumed. When the solver fails, it gives a *core*: some of the assumptions that are enough to
cause the failure. So a small core of premises is a short reason.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, Generic

from snugfit.core.errors import Stopped
from snugfit.core.results import Step, Violation
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.kernels.sat.formula import Formula, OutOfBudget, holds
from snugfit.pencil.formats.grids import Mark
from snugfit.pencil.rules.rule import Premise
from snugfit.pencil.solving import is_unsatisfiable
from snugfit.text.wording import listed, place, short_place

SIDE_SECONDS = 5.0  # for making an answer that is already certain more helpful
_SIDE_CONFLICTS = 3_000  # for doing without one assumption, in that time

# The search for a step is bounded by conflicts, not by the clock, so the same marks give the same
# step on any machine.
_PROBES = (30, 300)  # for one mark, in each pass over them all
_PROBING_CONFLICTS = 2_000  # for one step
_TRIAL_CONFLICTS = 150  # for doing without one premise
_SHRINKING_CONFLICTS = 1_200  # for one step
_CANDIDATE_CONFLICTS = 50  # what reading and testing a model is worth
_CORES_COMPARED = 6


class Reasoner(ABC, Generic[Mark]):
    """One puzzle as a formula, in which any mark on any cell can be assumed."""

    formula: Formula
    premises: Mapping[int, Premise]  # by literal

    def __init__(self, puzzle: Any, search: Search, with_premises: bool = True) -> None:
        """Without premises the formula may be smaller, but a failure has no reason."""
        self.puzzle = puzzle
        self._encode(search, with_premises)
        self.literal = cache(self._new_literal)  # so that what is proved serves later steps
        self._cores: dict[int, list[int]] = {}  # of the premises that force each literal

    @abstractmethod
    def _encode(self, search: Search, with_premises: bool) -> None:
        """Set `formula` and `premises`."""

    @abstractmethod
    def _new_literal(self, cell: Square, mark: Mark) -> int:
        """A literal that is true just if the mark is right, and stands for no other mark."""

    @abstractmethod
    def _words(self, mark: Mark) -> str:
        """The words for a mark that follow "this cell is"."""

    @abstractmethod
    def _possible_hints(self) -> list[tuple[Square, Mark]]:
        """The marks that a hint might give, the most welcome first."""

    def _is_final(self, mark: Mark) -> bool:
        """Whether a cell with this mark needs no other."""
        return True

    @classmethod
    def conflicting_premises(cls, puzzle: Any, search: Search) -> list[str] | None:
        """Name a few parts of an unsolvable puzzle that cannot all hold, if time allows."""
        with suppress(Stopped):
            reasoner, has_failed = cls(puzzle, search), False
            with reasoner._briefly():
                has_failed = reasoner.formula.solve(list(reasoner.premises)) is None
            if has_failed:
                return reasoner.small_core(reasoner.premises)
        return None

    def small_core(self, premises: Iterable[int]) -> list[str]:
        """Name a few of the premises that the solver has just failed with, which fail alone."""
        core = self._core_among(premises)
        with self._briefly():
            self._shrink(core, [], _SIDE_CONFLICTS)
        return [self.premises[literal].name for literal in core]

    def completion(self, marks: Mapping[Square, Mark]) -> dict[Square, list[Mark]] | None:
        """The marks of some solution that agrees with these ones, or None if there is none."""
        hints = self._by_literal(self._possible_hints())
        model = self.formula.solve([*self._by_literal(marks.items()), *self.premises])
        if model is None:
            return None
        true = {cell: [mark] for literal, (cell, mark) in hints.items() if holds(model, literal)}
        return true | {cell: [mark] for cell, mark in marks.items() if self._is_final(mark)}

    def wrong_marks(self, marks: Mapping[Square, Mark]) -> list[Violation]:
        """The marks that no solution has, or else a few that are wrong together, if any are."""
        premises, given = list(self.premises), self._by_literal(marks.items())
        if self.formula.solve([*premises, *given]) is not None:
            return []
        together = self._core_among(given)
        model = self.formula.solve(premises)
        if model is None:
            return [Violation("unsolvable", (), "the puzzle has no solution, whatever is marked")]
        if wrong := [
            Violation("mark", (cell,), f"{place(cell)} cannot be {self._words(mark)}")
            for literal, (cell, mark) in given.items()
            if not holds(model, literal) and self.formula.solve([*premises, literal]) is None
        ]:
            return wrong
        with self._briefly():
            self._shrink(together, premises, _SIDE_CONFLICTS)
        cells = tuple(given[literal][0] for literal in together)
        where = "; ".join(map(place, cells))
        return [Violation("marks", cells, f"these marks cannot all be right: {where}")]

    def agreed(self, marks: Sequence[tuple[Square, Mark]]) -> dict[Square, Mark] | None:
        """Those of the marks that hold in every solution, or None if time ran out."""
        by_literal = self._by_literal(self.formula.search.watching(marks))
        waiting, forced = list(reversed(by_literal)), []
        with self._briefly():
            while waiting:
                literal = waiting.pop()
                self.formula.prefer(-other for other in waiting[-200:])
                if (model := self.formula.solve([-literal, *self.premises])) is None:
                    forced.append(by_literal[literal])
                else:
                    waiting = [other for other in waiting if holds(model, other)]
            return dict(forced)
        return None

    def forced_step(
        self, marks: Mapping[Square, Mark], truth: Mapping[Square, Sequence[Mark]]
    ) -> Step | None:
        """A step that gives a mark which follows from few premises, or None if none is forced.

        `truth` is what one solution makes of the open cells. Marks may only be added from one call
        to the next, so that whatever was proved stays proved.
        """
        possible = (each for each in self._possible_hints() if each[1] in truth.get(each[0], ()))
        hints = self._by_literal(possible)
        best = self._best_forced(list(self._by_literal(marks.items())), list(hints))
        if best is None:
            return None
        (cell, mark), premises = hints[best], [self.premises[each] for each in self._cores[best]]
        grounds = [premise.phrase for premise in premises] or ["the rules"]
        grounds += ["the marks so far"] if marks else []
        message = (
            f"No simple rule goes further, but the solver finds that {short_place(cell)} is "
            f"{self._words(mark)}: nothing else suits {listed(grounds, most=40)}."
        )
        look = tuple(each for premise in premises for each in premise.cells)
        return Step("search", message, ((cell, mark),), look, tuple(each.name for each in premises))

    def _best_forced(self, given: list[int], literals: list[int]) -> int | None:
        """Of the literals that the given ones force, find one with a small core."""
        cores, unrefuted = self._cores, self._probe(given, literals)
        if cores.keys().isdisjoint(unrefuted):  # without one there is no step, so spare no cost
            while unrefuted and (literal := next(iter(unrefuted))) not in cores:
                self.formula.prefer(-other for other in unrefuted)
                self._decide(given, literal, unrefuted, None)
        proved = sorted(filter(cores.__contains__, unrefuted), key=lambda each: len(cores[each]))
        limit = self._effort + _SHRINKING_CONFLICTS
        for literal in proved[:_CORES_COMPARED]:
            self._shrink(cores[literal], [*given, -literal], _TRIAL_CONFLICTS, limit)
            if len(cores[literal]) <= 1:
                break
        return min(proved, key=lambda each: len(cores[each]), default=None)

    def _probe(self, given: list[int], literals: list[int]) -> dict[int, None]:
        """Prove the literals that are quick to prove, and return all that were not refuted."""
        unrefuted, settled = dict.fromkeys(literals), set[int]()
        limit = self._effort + _PROBING_CONFLICTS
        for conflicts in _PROBES:
            for literal in literals:
                if self._effort < limit and literal in unrefuted and literal not in settled:
                    with suppress(OutOfBudget):
                        self._decide(given, literal, unrefuted, conflicts)
                        settled.add(literal)
            if not settled.isdisjoint(unrefuted):
                break
        return unrefuted

    def _decide(
        self, given: list[int], literal: int, unrefuted: dict[int, None], conflicts: int | None
    ) -> None:
        """Keep the literal's core if it is forced. Otherwise drop all that a solution refutes."""
        model = self.formula.solve([*given, *self.premises, -literal], conflicts)
        if model is None:
            core = self._core_among(self.premises)
            self._cores[literal] = min(core, self._cores.get(literal, core), key=len)
        else:
            for refuted in [each for each in unrefuted if not holds(model, each)]:
                del unrefuted[refuted]

    def _shrink(
        self, core: list[int], fixed: list[int], conflicts: int, limit: float = math.inf
    ) -> None:
        """Drop what a core does not need. It changes in place, so a timeout loses no progress."""
        needed, untried = list[int](), core.copy()
        while untried and self._effort < limit:
            *others, tried = untried
            if is_unsatisfiable(self.formula, [*fixed, *needed, *others], conflicts):
                untried = self._core_among(others)
            else:
                needed, untried = [*needed, tried], others
            core[:] = sorted(needed + untried, key=abs)

    def _by_literal(self, marks: Iterable[tuple[Square, Mark]]) -> dict[int, tuple[Square, Mark]]:
        return {self.literal(*each): each for each in marks}

    def _core_among(self, literals: Iterable[int]) -> list[int]:
        failed = set(self.formula.failed_assumptions())
        return [literal for literal in literals if literal in failed]

    @property
    def _effort(self) -> int:
        return self.formula.conflicts + _CANDIDATE_CONFLICTS * self.formula.candidates

    @contextmanager
    def _briefly(self) -> Iterator[None]:
        """Abandon the block, without an error, when the time for side tasks is up."""
        search = self.formula.search
        self.formula.search = search.within(SIDE_SECONDS)
        try:
            with suppress(Stopped):
                yield
        finally:
            self.formula.search = search
