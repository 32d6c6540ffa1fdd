"""A growing SAT formula, solved incrementally under a search's clock.

A literal is a variable's number, negative for "not". The solver is Gluecard 4: Glucose with
native at-most constraints. On both LITS and Hooks it measured faster than CaDiCaL and Minicard.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from functools import partial

import pysolvers
from pysat.solvers import Gluecard4

from snugfit.core.search import Search, in_background

TRUE, FALSE = 1, -1
_SLICE_CONFLICTS = 2_000  # between two looks at the clock
_SLICE_PROPAGATIONS = 1_000_000
_MANY_VARIABLES = 10_000  # with fewer, a first slice is too brief to be worth a thread

# `model[v]` is v if variable v is true, and -v if not.
Model = list[int]


class OutOfBudget(Exception):
    """The solver met as many conflicts as it was allowed, with no answer."""


class Formula:
    def __init__(self, search: Search, may_stall: bool = False) -> None:
        """`may_stall` says that even a small formula of this sort can go long with no restart."""
        self.search, self._may_stall = search, may_stall
        self.variables = TRUE
        self.candidates = 0
        self.lazy_rules: list[Callable[[Model], bool]] = []
        """Rules too large to post whole. Each says whether a model obeys it, and if not adds
        clauses that exclude the model."""
        self.on_candidate: Callable[[Formula, bool], None] | None = None
        """Told of each candidate, and whether it obeys the lazy rules."""
        self._solver = Gluecard4()
        self._running: Future[bool | None] | None = None
        # Straight to the extension: python-sat's wrappers would double the cost of a clause.
        self.add: Callable[[Sequence[int]], object]
        self.at_most: Callable[[Sequence[int], int], object]
        self.add = partial(pysolvers.gluecard41_add_cl, self._solver.gluecard)
        self.at_most = partial(pysolvers.gluecard41_add_am, self._solver.gluecard)
        self.add([TRUE])
        # From now on it pauses at every restart. Budgets would do the same, but python-sat reads
        # them wrongly wherever a C long has 32 bits.
        self._solver.interrupt()

    def new(self) -> int:
        self.variables += 1
        return self.variables

    def several(self, count: int) -> list[int]:
        self.variables += count
        return list(range(self.variables - count + 1, self.variables + 1))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(literals)
        self.at_most(literals, 1)

    def exactly(self, literals: Sequence[int], count: int) -> None:
        self.at_most(literals, count)
        self.at_most([-literal for literal in literals], len(literals) - count)

    def choice(self, count: int) -> list[int]:
        """New variables of which exactly one is true."""
        literals = self.several(count)
        self.exactly_one(literals)
        return literals

    def any_of(self, literals: Sequence[int]) -> int:
        """A literal that is true just if one of these is."""
        if len(literals) < 2:
            return literals[0] if literals else FALSE
        some, add = self.new(), self.add
        add([-some, *literals])
        for literal in literals:
            add((-literal, some))
        return some

    def all_of(self, literals: Sequence[int]) -> int:
        """A new variable that is true just if all of these are."""
        every = self.new()
        self.add([every, *(-literal for literal in literals)])
        for literal in literals:
            self.add([-every, literal])
        return every

    def prefer(self, literals: Iterable[int]) -> None:
        """Try these values first."""
        self._wait_until_idle()
        self._solver.set_phases(list(literals))

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> Model | None:
        """A model that obeys the lazy rules too, or None if there is none."""
        self._wait_until_idle()
        limit = None if conflicts is None else self.conflicts + conflicts
        while (model := self.candidate(assumptions, limit)) is not None:
            # A list, not a generator: every rule should have its say on each candidate.
            verdicts = [rule(model) for rule in self.lazy_rules]
            if self.on_candidate:
                self.on_candidate(self, all(verdicts))
            if all(verdicts):
                return model
        return None

    def candidate(self, assumptions: Sequence[int], limit: int | None = None) -> Model | None:
        """A model of the clauses posted so far, found before `conflicts` reaches `limit`."""
        # Each takes a level of the solver's, whose tables have room only for one per variable.
        assumptions = list(dict.fromkeys(assumptions))
        answer, is_slow = None, self._may_stall or self.variables > _MANY_VARIABLES
        while answer is None:
            self.search.stop_if_due()
            allowed = _SLICE_CONFLICTS if limit is None else limit - self.conflicts
            if allowed <= 0:
                raise OutOfBudget
            one_slice = partial(self._slice, assumptions, min(allowed, _SLICE_CONFLICTS))
            if is_slow:
                self._running = in_background(one_slice)
                answer = self.search.wait_for(self._running)
            else:
                answer = one_slice()
            is_slow = True
        if not answer:
            return None
        self.candidates += 1
        model = [0, *self._solver.get_model()]
        model += range(-len(model), -self.variables - 1, -1)  # variables that no clause mentions
        return model

    def _slice(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        """Solve for a while. It can pause only at restarts, which may be seconds apart."""
        stats = self._solver.accum_stats()
        conflicts += stats["conflicts"]
        propagations = stats["propagations"] + _SLICE_PROPAGATIONS + 10 * self.variables
        while True:
            # Expecting an interrupt frees the GIL, and keeps python-sat's hands off SIGINT.
            answer: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
            if answer is not None:
                return answer
            stats = self._solver.accum_stats()
            if stats["conflicts"] >= conflicts or stats["propagations"] >= propagations:
                return None

    @property
    def is_busy(self) -> bool:
        """Whether a slice that was abandoned still runs. `solve` and `prefer` wait for it."""
        return self._running is not None and not self._running.done()

    def _wait_until_idle(self) -> None:
        if self._running is not None:
            self.search.wait_for(self._running)

    def failed_assumptions(self) -> list[int]:
        """After a failure, some of its assumptions that are enough to cause it."""
        return self._solver.get_core() or []

    @property
    def conflicts(self) -> int:
        return int(self._solver.accum_stats()["conflicts"])

    @property
    def effort(self) -> int:
        """The work done so far, in the units of the other searches."""
        stats = self._solver.accum_stats()
        return int(60 * stats["propagations"] + 10_000 * stats["conflicts"])

    @property
    def clauses(self) -> int:
        return int(self._solver.nof_clauses())


def holds(model: Model, literal: int) -> bool:
    return model[abs(literal)] == literal
