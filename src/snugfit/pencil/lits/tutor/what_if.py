"""The last rule: suppose a cell's mark, and follow the easier rules to a dead end."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from snugfit.core.results import Step
from snugfit.core.search import Search
from snugfit.pencil.lits.tutor import words
from snugfit.pencil.lits.tutor.position import DARK, LIGHT, CellMark
from snugfit.pencil.lits.tutor.reasoning import Finding, Reasoning
from snugfit.pencil.lits.tutor.telling import step_of, told

WHAT_IF = "what-if"
_LONGEST_TRIAL = 40  # findings, most of which turn out to be beside the point
_LONGEST_CHAIN = 12  # of those that are needed
_SHORT_CHAIN = 4  # with such a one in hand, the other cells are not tried afresh
_TRIALS_COMPARED = 6

Chain = list[Finding]  # the last is a dead end


class Trial(NamedTuple):
    chain: Chain | None  # None if it came to no dead end
    regions: set[int]  # that it changed or looked at


class WhatIf:
    """Trials are kept until a region near them changes, since there are many on a large board."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._trials: dict[CellMark, Trial] = {}
        self._promising: set[CellMark] = set()  # those that have come to a dead end before

    def forget(self, changed: set[int]) -> None:
        self._promising.update(supposed for supposed, trial in self._trials.items() if trial.chain)
        self._trials = {
            supposed: trial
            for supposed, trial in self._trials.items()
            if changed.isdisjoint(trial.regions)
        }

    def step(self, reasoning: Reasoning, is_shaded: Mapping[int, bool]) -> Step | None:
        """`is_shaded` gives a solution: only the opposite of that can come to a dead end."""
        cells = (cell for some in reasoning.position.open_cells for cell in some)
        doubtful = [(cell, LIGHT if is_shaded[cell] else DARK) for cell in cells]
        found = self._shortest(reasoning, filter(self._promising.__contains__, doubtful))
        if found and len(found[1]) <= _SHORT_CHAIN:
            return _told(reasoning, *found)
        had_trials = bool(self._trials)
        found = self._shortest(reasoning, doubtful)
        if not found and had_trials:  # a door that has shut far away may have changed a trial
            self._trials = {}
            found = self._shortest(reasoning, doubtful)
        return _told(reasoning, *found) if found else None

    def _shortest(
        self, reasoning: Reasoning, doubtful: Iterable[CellMark]
    ) -> tuple[CellMark, Chain] | None:
        lengths = {}
        for supposed in self._search.watching(doubtful, 16):
            if supposed not in self._trials:
                self._trials[supposed] = _trial(reasoning, supposed)
            if chain := self._trials[supposed].chain:
                lengths[supposed] = len(chain)
        best = None
        for tried, supposed in enumerate(sorted(lengths, key=lengths.__getitem__)):
            if best and (tried >= _TRIALS_COMPARED or len(best[1]) == 1):
                break
            self._search.stop_if_due()
            if chain := _trial(reasoning, supposed).chain:
                chain = _without_detours(reasoning, supposed, chain)
                if len(chain) < (len(best[1]) if best else _LONGEST_CHAIN + 1):
                    best = supposed, chain
        return best


def _trial(start: Reasoning, supposed: CellMark) -> Trial:
    reasoning = start.copy()
    chain: Chain = []
    reasoning.take((supposed,))
    while len(chain) < _LONGEST_TRIAL and (finding := reasoning.easiest()):
        chain.append(finding)
        if not finding.marks:
            break
        reasoning.take(finding.marks)
    borders = start.position.layout.borders
    changed = reasoning.seen | reasoning.position.changed
    regions = changed.union(*(borders[region] for region in changed))
    return Trial(None if not chain or chain[-1].marks else chain, regions)


def _without_detours(start: Reasoning, supposed: CellMark, chain: Chain) -> Chain:
    for index in reversed(range(len(chain) - 1)):
        shorter = chain[:index] + chain[index + 1 :]
        if _holds(start, supposed, shorter):
            chain = shorter
    return chain


def _without_spare_marks(start: Reasoning, supposed: CellMark, chain: Chain) -> Chain:
    for index in reversed(range(len(chain) - 1)):
        for mark in chain[index].marks:
            fewer = tuple(other for other in chain[index].marks if other != mark)
            plainer = [*chain[:index], chain[index]._replace(marks=fewer), *chain[index + 1 :]]
            if fewer and _holds(start, supposed, plainer):
                chain = plainer
    return chain


def _holds(start: Reasoning, supposed: CellMark, chain: Chain) -> bool:
    reasoning = start.copy()
    reasoning.take((supposed,))
    for _, region, marks in chain:
        if not reasoning.easiest_in(region, marks):
            return False
        reasoning.take(marks)
    return True


def _told(start: Reasoning, supposed: CellMark, chain: Chain) -> Step:
    layout, reasoning = start.position.layout, start.copy()
    reasoning.take((supposed,))
    links, regions = [], [layout.region_of[supposed[0]]]
    for _, region, marks in _without_spare_marks(start, supposed, chain):
        finding = reasoning.easiest_in(region, marks)
        assert finding
        links.append(told(reasoning, finding))
        regions.append(finding.region)
        reasoning.take(marks)
    cell, value = supposed
    conclusion = [(cell, LIGHT if value == DARK else DARK)]
    lines = [
        f"What if {words.decided(layout, [supposed])}?",
        *(f"({number}) {link.message}" for number, link in enumerate(links, 1)),
        f"That is a dead end, so {words.decided(layout, conclusion)}.",
    ]
    look = (layout.board.number((x, y)) for link in links for x, y in link.look)
    return step_of(layout, WHAT_IF, "\n".join(lines), conclusion, look, regions, links)
