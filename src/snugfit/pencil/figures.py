"""What `--verbose` and `--promising` say about a SAT search."""

from __future__ import annotations

import logging

from snugfit.core.search import Search, log
from snugfit.kernels.sat.formula import Formula

_candidates_log = logging.getLogger("snugfit.candidates")


def new_formula(search: Search) -> Formula:
    formula = Formula(search)
    if _candidates_log.isEnabledFor(logging.DEBUG):
        formula.on_candidate = _log_candidate
    return formula


def log_figures(formula: Formula) -> None:
    if formula.is_busy:
        return
    log.info(
        f"SAT: {formula.variables:,} variables, {formula.clauses:,} clauses, "
        f"{formula.conflicts:,} conflicts, {formula.candidates:,} candidates"
    )


def _log_candidate(formula: Formula, passes: bool) -> None:
    _candidates_log.debug(
        "promising candidate %d, after %.3f s: it %s the remaining rules",
        formula.candidates,
        formula.search.seconds,
        "passes" if passes else "fails",
    )
