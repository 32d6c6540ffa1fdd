"""Finding the easiest rule that decides a cell, or that leaves a region with nothing."""

from __future__ import annotations

from copy import copy
from typing import NamedTuple

from snugfit.pencil.lits.tutor.layout import Layout
from snugfit.pencil.lits.tutor.network import Network
from snugfit.pencil.lits.tutor.position import CellMark, Position
from snugfit.pencil.lits.tutor.rules import ISOLATION, NEIGHBOUR, RULES, Rule


class Finding(NamedTuple):
    """What a rule decides in a region. With no marks, it is a dead end."""

    rule: Rule
    region: int
    marks: tuple[CellMark, ...]


class Reasoning:
    """A position, and for each rule the regions where it may have something new to say."""

    def __init__(self, layout: Layout) -> None:
        self.position = Position(layout)
        self.network = Network(self.position)
        self.seen: set[int] = set()  # the regions that have changed, until someone clears this
        self._waiting: dict[Rule, set[int]] = {rule: set() for rule in RULES}
        self._unknown_to_network: set[int] = set()

    def copy(self) -> Reasoning:
        twin = copy(self)
        twin.position, twin.network = self.position.copy(), self.network.copy()
        twin.seen = set()
        twin._waiting = {rule: regions.copy() for rule, regions in self._waiting.items()}
        twin._unknown_to_network = self._unknown_to_network.copy()
        return twin

    def take(self, marks: tuple[CellMark, ...]) -> None:
        for cell, value in marks:
            self.position.mark(cell, value)

    def easiest(self) -> Finding | None:
        """Among regions, one with few options is the easiest to see through."""
        if dead_end := self._catch_up():
            return dead_end
        position = self.position
        for rule, waiting in self._waiting.items():
            if rule is ISOLATION and (dead_end := self._update_network()):
                return dead_end
            for region in sorted(waiting, key=lambda at: (position.left[at].bit_count(), at)):
                if position.open_cells[region] and (finding := self._apply(rule, region)):
                    return finding
                waiting.remove(region)
        return None

    def easiest_in(self, region: int, marks: tuple[CellMark, ...]) -> Finding | None:
        """The easiest rule that gives just these marks or, given none, a dead end in the region."""
        if dead_end := self._catch_up():
            return None if marks else dead_end
        wrong = 0 if marks else self.position.fitting[region]
        for mark in marks:
            wrong |= self.position.against(mark)
        for rule in RULES:
            if rule is ISOLATION and (dead_end := self._update_network()):
                return None if marks else dead_end
            if not rule.keeps(self.position, self.network, region) & wrong:
                return Finding(rule, region, marks)
        return None

    def _apply(self, rule: Rule, region: int) -> Finding | None:
        options = rule.keeps(self.position, self.network, region)
        if not options:
            return Finding(rule, region, ())
        marks = self.position.agreed(region, options)
        return Finding(rule, region, tuple(marks)) if marks else None

    def _catch_up(self) -> Finding | None:
        """Note what the latest marks have changed. That may be a dead end in itself."""
        position = self.position
        changed = position.changed
        for region in sorted(changed):
            if not position.left[region]:
                rule = next(r for r in RULES if not r.keeps(position, self.network, region))
                return Finding(rule, region, ())
        beside = {there for region in changed for there in position.layout.borders[region]}
        for rule, waiting in self._waiting.items():
            waiting |= changed
            if rule in (NEIGHBOUR, ISOLATION):
                waiting |= beside
        self._unknown_to_network |= changed
        self.seen |= changed
        changed.clear()
        return None

    def _update_network(self) -> Finding | None:
        news = self.network.update(self.position, self._unknown_to_network)
        self._waiting[ISOLATION].update(news)
        self._unknown_to_network.clear()
        stranded = self.network.stranded
        return Finding(ISOLATION, stranded[0], ()) if stranded else None
