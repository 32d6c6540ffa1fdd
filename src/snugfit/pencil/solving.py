"""Running a SAT solver on a puzzle, with what `--verbose` and `--promising` say about it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress

from snugfit.core.search import Search, log
from snugfit.kernels.sat.formula import Formula, Model, OutOfBudget

_FIRST_CONFLICTS, MOST_CONFLICTS = 2_000, 32_000  # for deciding whether a clue is needed
_candidates_log = logging.getLogger("snugfit.candidates")


def new_formula(search: Search) -> Formula:
    formula = Formula(search)
    if _candidates_log.isEnabledFor(logging.DEBUG):
        formula.on_candidate = _log_candidate
    return formula


def each_model(
    formula: Formula,
    facts: Callable[[Model], list[int]],
    solve: Callable[[], Model | None] | None = None,
) -> Iterator[Model]:
    """A model for each solution. `facts` gives true literals that fix a model's solution."""
    try:
        while (model := (solve or formula.solve)()) is not None:
            yield model
            formula.add([-literal for literal in facts(model)])
    finally:
        if not formula.is_busy:
            log.info(
                f"SAT: {formula.variables:,} variables, {formula.clauses:,} clauses, "
                f"{formula.conflicts:,} conflicts, {formula.candidates:,} candidates"
            )


def is_unsatisfiable(formula: Formula, assumptions: list[int], conflicts: int) -> bool | None:
    """Whether the assumptions fail, or None if that is not known after so many conflicts."""
    with suppress(OutOfBudget):
        return formula.solve(assumptions, conflicts) is None
    return None


def needed_premises(formula: Formula, premises: list[int]) -> list[int]:
    """Find the clues that a generated puzzle needs, given a formula that forbids its solution.

    Each premise that the rest can do without is dropped, in order, and many at a time while they
    are plenty. One that is slow to decide is put off, which tends to leave a quick proof.
    """
    needed: list[int] = []
    conflicts, stride = _FIRST_CONFLICTS, len(premises)
    while premises:
        if conflicts > MOST_CONFLICTS:
            raise OutOfBudget
        put_off: list[int] = []
        while premises:
            stride = max(1, min(stride, len(premises) // 4))
            tried, rest = premises[:stride], premises[stride:]
            spared = is_unsatisfiable(formula, [*put_off, *rest], conflicts)
            if spared:
                for premise in tried:
                    formula.add([-premise])
            elif stride > 1:
                stride //= 2
                continue
            elif spared is None:
                put_off += tried
            else:
                needed += tried
                formula.add(tried)
            premises = rest
        premises, conflicts = put_off, 4 * conflicts
    return needed


def _log_candidate(formula: Formula, passes: bool) -> None:
    _candidates_log.debug(
        "promising candidate %d, after %.3f s: it %s the remaining rules",
        formula.candidates,
        formula.search.seconds,
        "passes" if passes else "fails",
    )
