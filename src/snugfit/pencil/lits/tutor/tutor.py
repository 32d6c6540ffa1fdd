"""The tutor for LITS, and its last rule: suppose a mark, and follow the others to a dead end."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from snugfit.core.results import Step
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil import SHADED, UNSHADED, Level
from snugfit.pencil.lits.model import LETTERS, LitsSolution
from snugfit.pencil.lits.reasoner import LitsReasoner
from snugfit.pencil.lits.solution_text import read_marks
from snugfit.pencil.lits.tutor.layout import Layout
from snugfit.pencil.lits.tutor.position import BLACK, WHITE, CellMark
from snugfit.pencil.lits.tutor.rules import RULES, Finding, Propagation
from snugfit.pencil.lits.tutor.telling import decided, simplest_part, step_of, tell
from snugfit.pencil.tutor import WHAT_IF, Tutor, numbered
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
        return dict(self.puzzle.marks) if source is None else read_marks(self.puzzle, source)

    @staticmethod
    def _true_marks(solution: LitsSolution) -> dict[Square, list[str]]:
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
                position.mark(number(square), WHITE if mark == UNSHADED else BLACK)
                if mark in LETTERS:
                    position.require(region, layout.shaped[region][LETTERS.index(mark)])
        if finding := propagation.easiest():
            return tell(position, simplest_part(position, finding))
        is_shaded = {number(square): UNSHADED not in true for square, true in self.truth.items()}
        return self._what_if.step(propagation, is_shaded)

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

    def step(self, propagation: Propagation, is_shaded: Mapping[int, bool]) -> Step | None:
        """Find a short what-if step. Only a mark against the solution, `is_shaded`, can fail."""
        self._forget(propagation.seen)
        propagation.seen.clear()
        cells = (cell for some in propagation.position.open_cells for cell in some)
        suppositions = [(cell, WHITE if is_shaded[cell] else BLACK) for cell in cells]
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
                chain = _without_detours(propagation, supposed, chain)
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


def _without_detours(start: Propagation, supposed: CellMark, chain: Chain) -> Chain:
    for index in reversed(range(len(chain) - 1)):
        shorter = chain[:index] + chain[index + 1 :]
        if _holds(start, supposed, shorter):
            chain = shorter
    return chain


def _without_spare_marks(start: Propagation, supposed: CellMark, chain: Chain) -> Chain:
    for index in reversed(range(len(chain) - 1)):
        for mark in chain[index].marks:
            fewer = tuple(other for other in chain[index].marks if other != mark)
            plainer = [*chain[:index], chain[index]._replace(marks=fewer), *chain[index + 1 :]]
            if fewer and _holds(start, supposed, plainer):
                chain = plainer
    return chain


def _holds(start: Propagation, supposed: CellMark, chain: Chain) -> bool:
    propagation = start.copy()
    propagation.take((supposed,))
    for _, region, marks in chain:
        if not propagation.easiest_in(region, marks):
            return False
        propagation.take(marks)
    return True


def _tell(start: Propagation, supposed: CellMark, chain: Chain) -> Step:
    layout, propagation = start.position.layout, start.copy()
    propagation.take((supposed,))
    parts, regions = [], [layout.region_of[supposed[0]]]
    for _, region, marks in _without_spare_marks(start, supposed, chain):
        finding = propagation.easiest_in(region, marks)
        assert finding
        parts.append(tell(propagation.position, finding))
        regions.append(finding.region)
        propagation.take(marks)
    cell, value = supposed
    conclusion = [(cell, WHITE if value == BLACK else BLACK)]
    lines = [
        f"What if {decided(layout, [supposed])}?",
        *numbered(parts),
        f"That is a dead end, so {decided(layout, conclusion)}.",
    ]
    look = (layout.board.number((x, y)) for part in parts for x, y in part.look)
    step = step_of(layout, WHAT_IF, "\n".join(lines), conclusion, look, regions)
    return replace(step, chain=tuple(parts))
