"""Joining up the shading of a large board one island at a time.

Given a free hand, the SAT solver joins some islands and makes as many new ones elsewhere. Holding
the far regions still keeps what has been gained. Regions are let go as failures name them, and in
the end all are, so the search stays complete.
"""

from __future__ import annotations

from snugfit.kernels.sat.formula import TRUE, Model
from snugfit.pencil.lits.search.encode import Encoding

_FREE_ROUNDS = 10
_VARIATIONS_TRIED = 20


class Mender:
    def __init__(self, encoding: Encoding) -> None:
        self._encoding, self._formula = encoding, encoding.formula
        self._last: Model | None = None
        self._turn = 0

    def solve(self) -> Model | None:
        """A connected model, or None if none is left."""
        model = self._variation() or self._start()
        while model is not None and len(islands := self._encoding.islands(model)) > 1:
            model = self._join(model, islands)
        self._last = model
        return model

    def _start(self) -> Model | None:
        """The best of a few free rounds, which settle most boards made by people."""
        for _ in range(_FREE_ROUNDS):
            model = self._formula.candidate(())
            if model is None or self._encoding.is_connected(model):
                return model
        return self._formula.candidate(())

    def _variation(self) -> Model | None:
        """Another model that differs from the last solution only around one region."""
        if self._last is None:
            return None
        held = dict(enumerate(self._encoding.literals(self._encoding.chosen(self._last))))
        for _ in range(_VARIATIONS_TRIED):
            self._turn = (self._turn + 7) % len(held)
            free = {self._turn, *self._encoding.doors[self._turn]}
            if all(held[region] == TRUE for region in free):  # pruning has left them no choice
                continue
            model = self._formula.candidate([held[at] for at in held if at not in free])
            if model is not None and self._encoding.is_connected(model):
                return model
        return None

    def _join(self, model: Model, islands: list[list[int]]) -> Model | None:
        """A model with fewer islands."""
        encoding, formula = self._encoding, self._formula
        island_of = {region: island for island in islands for region in island}
        held = dict(enumerate(encoding.literals(encoding.chosen(model))))
        encoding.connectivity.require_exit(islands[0])
        while True:
            attempt = formula.candidate(list(held.values()))
            if attempt is None:
                failed = set(formula.failed_assumptions())
                if not failed:
                    return None
                held = {
                    region: literal for region, literal in held.items() if literal not in failed
                }
                continue
            parts = encoding.islands(attempt)
            if len(parts) < len(islands):
                return attempt
            for part in map(set, parts[:-1]):
                # Whole islands wait their turn: their exits could not be met while they are held.
                if not all(part.issuperset(island_of[region]) for region in part):
                    encoding.connectivity.require_exit(part)
