"""Choosing the easiest step."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from snugfit.core.results import Step
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.kinds.hooks.model import Hooks
from snugfit.kinds.hooks.tutor.board import blank_board, marked
from snugfit.kinds.hooks.tutor.givens import printed_facts
from snugfit.kinds.hooks.tutor.grid import lowest
from snugfit.kinds.hooks.tutor.rule import Level
from snugfit.kinds.hooks.tutor.rulebook import RULES, rules_for
from snugfit.kinds.hooks.tutor.telling import Argument, Teller
from snugfit.kinds.hooks.tutor.trail import Fact, Reckoner, Tracer, knowing
from snugfit.pencil.tutor import Tutor

_MOST_FACTS = 60  # in one argument
_MOST_PARTS = 14  # sentences of one step
_ARGUMENTS_COMPARED = 6
_WHAT_IF_ROUNDS = 5
_MOST_EFFORT = 2_000_000  # for one step

Facts = tuple[Fact, ...]


class HooksTutor(Tutor[int]):
    """Each step is found afresh from the marks, the printed cells and what earlier steps showed."""

    def __init__(self, puzzle: Hooks, search: Search) -> None:
        self._puzzle, self._marks = puzzle, blank_board(puzzle)
        self._rules, self._reckoner = rules_for(puzzle), Reckoner(search)
        self._printed = printed_facts(puzzle)
        self._shown: list[Fact] = []

    def note(self, marks: Mapping[Square, int]) -> None:
        self._marks = marked(self._marks, marks)

    def next_step(self, truth: Mapping[Square, Sequence[int]]) -> Step | None:
        visible = knowing(self._marks, self._printed)
        printed = {fact.unknown for fact in self._printed}
        cells = [c for c in visible.grid.cells if visible.value(c) is None and c not in printed]
        self._reckoner.effort = 0
        if not cells or not (argument := self._easiest(cells, truth)):
            return None
        teller = Teller(argument, visible, self._shown, self._puzzle.clues)
        step = teller.step(self._decided(argument, cells))
        self._remember(argument)
        return step

    def _easiest(self, cells: list[int], truth: Mapping[Square, Sequence[int]]) -> Argument | None:
        tracer = Tracer(self._reckoner, self._marks)
        facts = given = (*self._printed, *self._shown)
        for level in Level.EASY, Level.MEDIUM:
            for facts, new in self._rounds(given, level):
                board = knowing(self._marks, facts)
                goals = [
                    replace(fact, removed=~board.options[fact.unknown])
                    for fact in new
                    if fact.unknown in cells and board.value(fact.unknown) is not None
                ]
                if argument := self._shortest(tracer, [(goal, None) for goal in goals]):
                    return argument
        return self._what_if(tracer, facts, cells, truth)

    def _what_if(
        self, tracer: Tracer, facts: Facts, cells: list[int], truth: Mapping[Square, Sequence[int]]
    ) -> Argument | None:
        """Deny each cell its value, and follow them all in step, to find a quick contradiction."""
        board, trials = knowing(self._marks, facts), {}
        for cell in sorted(cells, key=lambda cell: board.options[cell].bit_count()):
            value = truth[board.grid.square(cell)][-1]
            if board.value(cell) is None and (not value or board.options[cell].bit_count() == 2):
                supposition = Fact(cell, 1 << value)
                trials[supposition] = self._rounds((*facts, supposition), Level.MEDIUM)
        for _ in range(_WHAT_IF_ROUNDS):
            goals: list[tuple[Fact, Fact | None]] = []
            for supposition, rounds in list(trials.items()):
                known, new = next(rounds, (facts, []))
                after = knowing(self._marks, known)
                if broken := [fact for fact in new if not after.options[fact.unknown]]:
                    goals.append((replace(min(broken, key=_difficulty), removed=-1), supposition))
                    del trials[supposition]
                if len(goals) == _ARGUMENTS_COMPARED:
                    break
            if argument := self._shortest(tracer, goals):
                return argument
        return None

    def _rounds(self, facts: Facts, level: Level) -> Iterator[tuple[Facts, list[Fact]]]:
        """After each round: all the facts, and the new ones."""
        rules = [rule for rule in self._rules if rule.level <= level]
        while self._reckoner.effort < _MOST_EFFORT:
            if not (new := self._reckoner.next_facts(rules, self._marks, facts)):
                return
            facts += tuple(new)
            yield facts, new

    def _shortest(
        self, tracer: Tracer, goals: Sequence[tuple[Fact, Fact | None]]
    ) -> Argument | None:
        best, most = None, _MOST_FACTS
        for goal, supposition in sorted(goals, key=lambda g: _difficulty(g[0]))[
            :_ARGUMENTS_COMPARED
        ]:
            if self._reckoner.effort < 2 * _MOST_EFFORT and (
                premises := tracer.argument(goal, most)
            ):
                argument = Argument(goal, premises, supposition)
                if len(argument.parts()) <= _MOST_PARTS:
                    best, most = argument, sum(bool(fact.rule) for fact in premises) - 1
        return best

    def _decided(self, argument: Argument, cells: list[int]) -> dict[int, int]:
        """The value of each cell that the argument decides."""
        goal = argument.goal
        if argument.supposition:
            return {argument.supposition.unknown: lowest(argument.supposition.removed)}
        assert goal.rule
        board = knowing(self._marks, argument.premises[goal])
        left = self._reckoner.leaves(goal.rule, board)
        options = {cell: board.options[cell] & left.get(cell, 0) for cell in cells}
        options[goal.unknown] = ~goal.removed
        return {cell: lowest(bits) for cell, bits in options.items() if bits.bit_count() == 1}

    def _remember(self, argument: Argument) -> None:
        """Keep what was shown of the hooks. What was shown of cells is soon said again."""
        shown = {fact.unknown: fact for fact in self._shown}
        for fact in argument.premises:
            if fact.unknown in self._marks.grid.of_hooks and not argument.is_supposed(fact):
                old = shown.get(fact.unknown, Fact(fact.unknown, 0))
                clues = old.clues | argument.clues(fact)
                shown[fact.unknown] = Fact(fact.unknown, old.removed | fact.removed, clues=clues)
        self._shown = list(shown.values())


def _difficulty(fact: Fact) -> int:
    return RULES.index(type(fact.rule)) if fact.rule else 0
