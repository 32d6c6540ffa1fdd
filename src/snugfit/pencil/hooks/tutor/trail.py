"""Applying rules round by round, and tracing a fact back to just the facts that it needs."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from snugfit.core.search import Search
from snugfit.pencil.hooks.clues import Clue
from snugfit.pencil.hooks.tutor.board import Board
from snugfit.pencil.hooks.tutor.rule import Options, Rule

_MOST_REMEMBERED = 20_000


@dataclass(frozen=True, eq=False)
class Fact:
    """That some options of an unknown are ruled out.

    With no rule it is taken as read: it is printed, was shown before, or is supposed.
    """

    unknown: int
    removed: int
    rule: Rule | None = None
    earlier: tuple[Fact, ...] = ()  # all that was known when the rule found it
    clues: frozenset[Clue] = frozenset()  # behind one that is taken as read


def knowing(board: Board, facts: Iterable[Fact]) -> Board:
    return board.without((fact.unknown, fact.removed) for fact in facts)


class Reckoner:
    """It applies rules, and remembers what they gave."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._results: dict[tuple[Rule, Hashable], Options] = {}
        self.effort = 0  # cells looked at

    def leaves(self, rule: Rule, board: Board) -> Options:
        key = rule, rule.view(board.options)
        if (left := self._results.get(key)) is None:
            self._search.stop_if_due()
            if len(self._results) > _MOST_REMEMBERED:
                self._results.clear()
            self.effort += len(board.grid.cells)
            left = self._results[key] = rule.leaves(board)
        return left

    def next_facts(
        self, rules: Sequence[Rule], start: Board, facts: tuple[Fact, ...]
    ) -> list[Fact]:
        """One round: for each unknown, the first of the facts that leave it the fewest options."""
        board = knowing(start, facts)
        best: dict[int, Fact] = {}
        for rule in rules:
            for unknown, left in self.leaves(rule, board).items():
                removed = board.options[unknown] & ~left
                rival = best[unknown].removed if unknown in best else 0
                if removed.bit_count() > rival.bit_count():
                    best[unknown] = Fact(unknown, removed, rule, facts)
        # A fact takes in what its rule found before, so that an argument need not give both.
        for old in facts:
            if (new := best.get(old.unknown)) and new.rule is old.rule:
                best[old.unknown] = replace(new, removed=new.removed | old.removed)
        return list(best.values())


class Tracer:
    """It finds what a fact rests on by leaving facts out and applying its rule again."""

    def __init__(self, reckoner: Reckoner, start: Board) -> None:
        self._reckoner, self._start = reckoner, start
        self._premises: dict[Fact, list[Fact]] = {}

    def argument(self, goal: Fact, most: int) -> dict[Fact, list[Fact]] | None:
        """The facts that lead to the goal, each with its premises, unless they are too many."""
        argument: dict[Fact, list[Fact]] = {}
        waiting, derived = [goal], 0
        while waiting:
            if (fact := waiting.pop()) not in argument:
                if (derived := derived + bool(fact.rule)) > most:
                    return None
                if fact not in self._premises:
                    self._premises[fact] = self._premises_of(fact)
                argument[fact] = self._premises[fact]
                waiting += argument[fact]
        return argument

    def _premises_of(self, fact: Fact) -> list[Fact]:
        if (rule := fact.rule) is None:
            return []

        def suffice(premises: list[Fact]) -> bool:
            board = knowing(self._start, premises)
            left = self._reckoner.leaves(rule, board).get(fact.unknown, -1)
            return not left & board.options[fact.unknown] & fact.removed

        watched = {*rule.watched, fact.unknown}
        return _fewest([], [each for each in fact.earlier if each.unknown in watched], suffice)


def _fewest(
    kept: list[Fact], facts: list[Fact], suffice: Callable[[list[Fact]], bool]
) -> list[Fact]:
    """Those of the facts that are needed besides the kept ones. Early facts are preferred."""
    if suffice(kept):
        return []
    if len(facts) < 2:
        return facts
    early, late = facts[: len(facts) // 2], facts[len(facts) // 2 :]
    late = _fewest(kept + early, late, suffice)
    return _fewest(kept + late, early, suffice) + late
