"""The hunt for the shortest argument that decides a cell."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from snugfit.pencil.hooks.tutor.board import Board
from snugfit.pencil.hooks.tutor.rule import Level, Rule
from snugfit.pencil.hooks.tutor.telling import Argument, difficulty
from snugfit.pencil.hooks.tutor.trail import Fact, Reckoner, Tracer, knowing

_MOST_FACTS = 60  # in one argument
_MOST_PARTS = 14  # sentences of one step
_NUDGE = 4  # parts. For a longer argument, harder rules are asked whether they have a shorter
_ARGUMENTS_COMPARED = 6
_WHAT_IF_ROUNDS = 5
_MOST_EFFORT = 2_000_000  # for one step
_SHORTCUT_EFFORT = 100_000  # for a "what if" that is shorter than an argument in hand

Facts = tuple[Fact, ...]
Goal = tuple[Fact, Fact | None]  # and the supposition, if it is a contradiction


class Arguer:
    """For one step. `truth` gives each open cell its value in one solution."""

    def __init__(
        self,
        rules: Sequence[Rule],
        reckoner: Reckoner,
        marks: Board,
        given: Facts,
        truth: Mapping[int, int],
    ) -> None:
        self._rules, self._reckoner, self._marks = rules, reckoner, marks
        self._given, self._truth = given, truth
        self._tracer = Tracer(reckoner, marks)
        self._best: Argument | None = None
        self._most_effort, reckoner.effort = _MOST_EFFORT, 0

    def shortest(self) -> Argument | None:
        facts = self._given
        for level in Level.EASY, Level.MEDIUM:
            if self._length > _NUDGE:
                facts = self._argue_directly([r for r in self._rules if r.level <= level])
        if not self._best:
            self._suppose(facts, _WHAT_IF_ROUNDS)
        if self._best and self._length > _NUDGE + 1:
            self._most_effort = self._reckoner.effort + _SHORTCUT_EFFORT
            early, _ = next(self._rounds(self._given, self._rules), (self._given, []))
            self._suppose(early, _NUDGE - 1)
        return self._best

    @property
    def _length(self) -> int:
        return self._best.length if self._best else _MOST_PARTS + 1

    def _argue_directly(self, rules: Sequence[Rule]) -> Facts:
        """It returns all that it found. Each round adds a part to an argument, at least."""
        facts = self._given
        for number, (facts, new) in enumerate(self._rounds(self._given, rules), 1):
            self._compare(self._decisions(facts, new))
            if self._best and number + 1 >= self._length:
                break
        return facts

    def _suppose(self, facts: Facts, most_rounds: int) -> None:
        """Deny each cell its value, and follow them all in step, to find a quick contradiction."""
        board, trials, before = knowing(self._marks, facts), {}, self._best
        for cell in sorted(self._truth, key=lambda cell: board.options[cell].bit_count()):
            value = self._truth[cell]
            if board.value(cell) is None and (not value or board.options[cell].bit_count() == 2):
                supposition = Fact(cell, 1 << value)
                trials[supposition] = self._rounds((*facts, supposition), self._rules)
        for _ in range(most_rounds):
            goals: list[Goal] = []
            for supposition, rounds in list(trials.items()):
                if broken := self._contradiction(*next(rounds, (facts, []))):
                    goals.append((broken, supposition))
                    del trials[supposition]
                if len(goals) == _ARGUMENTS_COMPARED:
                    break
            self._compare(goals)
            if self._best is not before:
                return

    def _decisions(self, facts: Facts, new: list[Fact]) -> list[Goal]:
        board = knowing(self._marks, facts)
        return [
            (replace(fact, removed=~board.options[fact.unknown]), None)
            for fact in new
            if fact.unknown in self._truth and board.value(fact.unknown) is not None
        ]

    def _contradiction(self, facts: Facts, new: list[Fact]) -> Fact | None:
        board = knowing(self._marks, facts)
        broken = [fact for fact in new if not board.options[fact.unknown]]
        return replace(min(broken, key=difficulty), removed=-1) if broken else None

    def _rounds(self, facts: Facts, rules: Sequence[Rule]) -> Iterator[tuple[Facts, list[Fact]]]:
        """After each round: all the facts, and the new ones."""
        while self._reckoner.effort < self._most_effort:
            if not (new := self._reckoner.next_facts(rules, self._marks, facts)):
                return
            facts += tuple(new)
            yield facts, new

    def _compare(self, goals: Iterable[Goal]) -> None:
        """Keep the shortest argument for one of the easiest goals, if it is the best so far."""
        easiest = sorted(goals, key=lambda goal: difficulty(goal[0]))[:_ARGUMENTS_COMPARED]
        arguments = filter(None, map(self._argument, easiest))
        if argument := min(arguments, key=lambda each: each.length, default=None):
            argument = self._without_detours(argument)
            if argument.length < self._length:
                self._best = argument

    def _argument(self, goal: Goal) -> Argument | None:
        if self._reckoner.effort > 2 * _MOST_EFFORT:
            return None
        premises = self._tracer.argument(goal[0], _MOST_FACTS)
        return Argument(goal[0], premises, goal[1]) if premises else None

    def _without_detours(self, argument: Argument) -> Argument:
        """A fact is traced to the first rule that found it, though a later one may give it too."""
        for spared in argument.rules():
            rules = argument.rules()
            if len(rules) > 2 and spared in rules:
                others = [rule for rule in self._rules if rule in rules and rule is not spared]
                again = self._argued_again(argument, others)
                if again and again.length < argument.length:
                    argument = again
        return argument

    def _argued_again(self, argument: Argument, rules: Sequence[Rule]) -> Argument | None:
        """By just these rules. A supposition waits until they have found all they can without."""
        facts, supposition = self._given, argument.supposition
        for facts, new in self._rounds(self._given, rules):
            if goals := self._decisions(facts, new):
                return self._argument(goals[0])
        if supposition:
            for known, new in islice(self._rounds((*facts, supposition), rules), _MOST_PARTS):
                if broken := self._contradiction(known, new):
                    return self._argument((broken, supposition))
        return None
