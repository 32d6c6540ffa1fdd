"""The tutor for LITS, and its last rule: suppose a mark, and follow the others to a dead end."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from operator import attrgetter
from typing import NamedTuple

from snugfit.core.results import Step
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil import SHADED, UNSHADED, Level
from snugfit.pencil.lits.model import LETTERS
from snugfit.pencil.lits.reasoner import LitsReasoner
from snugfit.pencil.lits.solution_text import TEXT
from snugfit.pencil.lits.tutor.layout import Layout
from snugfit.pencil.lits.tutor.position import CellMark
from snugfit.pencil.lits.tutor.rules import RULES, Finding, Propagation
from snugfit.pencil.lits.tutor.telling import simplest_part, tell
from snugfit.pencil.shading.model import Shading
from snugfit.pencil.tutor.tutor import Tutor
from snugfit.pencil.tutor.what_if import what_if_step, without_detours, without_spare_marks
from snugfit.text.source import Source

LARGEST_REGION = 1_000  # cells. A region's tables grow with the square of its size.
_LONGEST_TRIAL = 40  # findings, most of which turn out to be beside the point
_LONGEST_CHAIN = 12  # of those that are needed
_SHORT_CHAIN = 4  # with such a one in hand, the other cells are not tried afresh
_TRIALS_COMPARED = 6

Chain = list[Finding]  # the last is a dead end


class LitsTutor(Tutor[str]):
    reasoner_class = LitsReasoner
    legend = "? is undecided, . or a region's label is unshaded, and # or x is shaded"

    def _read_marks(self, source: Source | None) -> dict[Square, str]:
        return TEXT.read_marks(self.puzzle, source)

    @staticmethod
    def _true_marks(solution: Shading) -> dict[Square, list[str]]:
        letters = {(x, y): solution.grid[y][x] for x, y in solution.puzzle.region_cells}
        return {cell: [UNSHADED] if c == "." else [SHADED, c] for cell, c in letters.items()}

    def _level(self, step: Step) -> Level:
        return next((rule.level for rule in RULES if rule.name == step.rule), Level.HARD)

    def _step_by_rules(self, new_marks: Mapping[Square, str]) -> Step | None:
        if (propagation := self._propagation) is None:
            return None
        position = propagation.position
        layout, number = position.layout, position.layout.board.number
        for square, mark in new_marks.items():
            region = layout.region_of[number(square)]
            if region >= 0:  # not a hole
                position.mark(number(square), UNSHADED if mark == UNSHADED else SHADED)
                if mark in LETTERS:
                    position.require(region, layout.shaped[region][LETTERS.index(mark)])
        if finding := propagation.easiest():
            return tell(position, simplest_part(position, finding))
        # Only a mark against the solution can lead to a dead end.
        wrong = [
            (cell, SHADED if UNSHADED in self.truth[layout.square(cell)] else UNSHADED)
            for cells in position.open_cells
            for cell in cells
        ]
        return self._what_if.step(propagation, wrong)

    @cached_property
    def _propagation(self) -> Propagation | None:
        """A board that is too large for the rules has none, and is left to the solver."""
        if max(map(len, self.puzzle.cells_by_region.values())) > LARGEST_REGION:
            return None
        return Propagation(Layout(self.puzzle, self.search))

    @cached_property
    def _what_if(self) -> _WhatIf:
        return _WhatIf(self.search)


class Trial(NamedTuple):
    chain: Chain | None  # None if it came to no dead end
    regions: set[int]  # that it changed or looked at


class _WhatIf:
    """Trials are kept until a region near them changes, since there are many on a large board."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._trials: dict[CellMark, Trial] = {}
        self._promising: set[CellMark] = set()  # those that have come to a dead end before

    def _forget(self, changed: set[int]) -> None:
        self._promising.update(supposed for supposed, trial in self._trials.items() if trial.chain)
        self._trials = {
            supposed: trial
            for supposed, trial in self._trials.items()
            if changed.isdisjoint(trial.regions)
        }

    def step(self, propagation: Propagation, suppositions: list[CellMark]) -> Step | None:
        """Find one of these marks that soon leads to a dead end."""
        self._forget(propagation.seen)
        propagation.seen.clear()
        found = self._shortest(propagation, filter(self._promising.__contains__, suppositions))
        if found and len(found[1]) <= _SHORT_CHAIN:
            return _tell(propagation, *found)
        had_trials = bool(self._trials)
        found = self._shortest(propagation, suppositions)
        if not found and had_trials:  # a link that was cut far away may have changed a trial
            self._trials = {}
            found = self._shortest(propagation, suppositions)
        return _tell(propagation, *found) if found else None

    def _shortest(
        self, propagation: Propagation, suppositions: Iterable[CellMark]
    ) -> tuple[CellMark, Chain] | None:
        lengths = {}
        for supposed in self._search.watching(suppositions, 16):
            if supposed not in self._trials:
                self._trials[supposed] = _trial(propagation, supposed)
            if chain := self._trials[supposed].chain:
                lengths[supposed] = len(chain)
        best = None
        for tried, supposed in enumerate(sorted(lengths, key=lengths.__getitem__)):
            if best and (tried >= _TRIALS_COMPARED or len(best[1]) == 1):
                break
            self._search.stop_if_due()
            if chain := _trial(propagation, supposed).chain:
                chain = without_detours(chain, partial(_holds, propagation, supposed))
                if len(chain) < (len(best[1]) if best else _LONGEST_CHAIN + 1):
                    best = supposed, chain
        return best


def _trial(start: Propagation, supposed: CellMark) -> Trial:
    propagation = start.copy()
    chain: Chain = []
    propagation.take((supposed,))
    while len(chain) < _LONGEST_TRIAL and (finding := propagation.easiest()):
        chain.append(finding)
        if not finding.marks:
            break
        propagation.take(finding.marks)
    borders = start.position.layout.borders
    changed = propagation.seen | propagation.position.changed
    regions = changed.union(*(borders[region] for region in changed))
    return Trial(None if not chain or chain[-1].marks else chain, regions)


def _holds(start: Propagation, supposed: CellMark, chain: Chain) -> bool:
    propagation = start.copy()
    propagation.take((supposed,))
    for _, region, marks in chain:
        if not propagation.easiest_in(region, marks):
            return False
        propagation.take(marks)
    return True


def _without_mark(finding: Finding, mark: CellMark) -> Finding:
    """A finding keeps its last mark, since one with none is a dead end."""
    return finding._replace(marks=tuple(m for m in finding.marks if m != mark) or finding.marks)


def _tell(start: Propagation, supposed: CellMark, chain: Chain) -> Step:
    propagation, parts = start.copy(), []
    propagation.take((supposed,))
    holds = partial(_holds, start, supposed)
    for _, region, marks in without_spare_marks(chain, holds, attrgetter("marks"), _without_mark):
        finding = propagation.easiest_in(region, marks)
        assert finding
        parts.append(tell(propagation.position, finding))
        propagation.take(marks)
    cell, value = supposed
    return what_if_step(start.position.layout.square(cell), value, parts)
