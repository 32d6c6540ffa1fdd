"""Finding the shortest argument that decides a cell, from any genre's named rules.

The rules are applied round by round, and each fact that they find is then traced back to just the
earlier facts that it needs. Where that decides no cell, a value is denied to find a contradiction.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TypeVar

from snugfit.core.search import Search
from snugfit.pencil import Level
from snugfit.pencil.tutor.candidate_rules import CandidateRule, Options
from snugfit.pencil.tutor.candidates import Candidates

_MOST_REMEMBERED = 20_000
_MOST_FACTS = 60  # in one argument
_MOST_PARTS = 14  # sentences of one step
_SHORT_ENOUGH = 4  # parts. Harder rules are tried only to beat a longer argument
_ARGUMENTS_COMPARED = 6
_WHAT_IF_ROUNDS = 5
_MOST_EFFORT = 2_000_000  # for one step
_SHORTCUT_EFFORT = 100_000  # for a "what if" that is shorter than an argument in hand

AnyBoard = TypeVar("AnyBoard", bound=Candidates)


@dataclass(frozen=True, eq=False)
class Fact:
    """A fact rules out some options of an unknown.

    With no rule it is taken as read: it is printed, was shown before, or is supposed.
    """

    unknown: int
    removed: int
    rule: CandidateRule | None = None
    earlier: tuple[Fact, ...] = ()  # all that was known when the rule found it
    clues: frozenset[str] = frozenset()  # behind one that is taken as read


Facts = tuple[Fact, ...]
Goal = tuple[Fact, Fact | None]  # and the supposition, if it is a contradiction


def with_facts(board: AnyBoard, facts: Iterable[Fact]) -> AnyBoard:
    return board.without((fact.unknown, fact.removed) for fact in facts)


class Propagator:
    """Applies rules to boards, and caches what each allowed."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._results: dict[tuple[CandidateRule, Hashable], Options] = {}
        self.effort = 0  # cells looked at

    def allows(self, rule: CandidateRule, board: Candidates) -> Options:
        key = rule, rule.view(board.options)
        if (left := self._results.get(key)) is None:
            self._search.stop_if_due()
            if len(self._results) > _MOST_REMEMBERED:
                self._results.clear()
            self.effort += len(board.grid.cells)
            left = self._results[key] = rule.allows(board)
        return left

    def next_facts(
        self, rules: Sequence[CandidateRule], start: Candidates, facts: Facts
    ) -> list[Fact]:
        """Apply each rule once, and keep the strongest new fact about each unknown."""
        board = with_facts(start, facts)
        best: dict[int, Fact] = {}
        for rule in rules:
            for unknown, left in self.allows(rule, board).items():
                removed = board.options[unknown] & ~left
                rival = best[unknown].removed if unknown in best else 0
                if removed.bit_count() > rival.bit_count():
                    best[unknown] = Fact(unknown, removed, rule, facts)
        # A fact takes in what its rule found before, so that an argument need not give both.
        for old in facts:
            if (new := best.get(old.unknown)) and new.rule is old.rule:
                best[old.unknown] = replace(new, removed=new.removed | old.removed)
        return list(best.values())


def difficulty(fact: Fact) -> int:
    return fact.rule.rank if fact.rule else 0


@dataclass(frozen=True)
class Argument:
    """The facts that lead to a goal. After a supposition, the goal is a contradiction."""

    goal: Fact
    premises: Mapping[Fact, Sequence[Fact]]
    supposition: Fact | None = None

    def parts(self) -> list[tuple[CandidateRule, list[Fact]]]:
        """The facts that one rule finds in one round make a part. The goal's is the last.

        Each line of thought is told to its end, the longest first, before the next begins.
        """
        groups: dict[tuple[CandidateRule | None, int], list[Fact]] = {}
        for fact in self.premises:
            groups.setdefault((fact.rule, len(fact.earlier)), []).append(fact)
        parts = []

        def tell(fact: Fact) -> None:
            if fact.rule and (facts := groups.pop((fact.rule, len(fact.earlier)), None)):
                premises = [premise for each in facts for premise in self.premises[each]]
                about = {each.unknown for each in facts}
                premises += [f for f in fact.earlier if f.unknown in about and f in self.premises]
                for premise in sorted(premises, key=lambda f: (-len(f.earlier), difficulty(f))):
                    tell(premise)
                parts.append((fact.rule, facts))

        tell(self.goal)
        return parts

    @cached_property
    def length(self) -> int:
        """The number of parts, counting a supposition as one."""
        return len(self.parts()) + bool(self.supposition)

    def rules(self) -> list[CandidateRule]:
        return list(dict.fromkeys(rule for rule, _ in self.parts()))

    def behind(self, fact: Fact) -> set[Fact]:
        """A fact and all that it rests on."""
        found, waiting = {fact}, [fact]
        while waiting:
            new = set(self.premises[waiting.pop()]) - found
            found |= new
            waiting += new
        return found

    def clues(self, fact: Fact) -> frozenset[str]:
        facts = self.behind(fact)
        ruling = (each.rule.clue_name for each in facts if each.rule and each.rule.clue_name)
        return frozenset(ruling).union(*(each.clues for each in facts))

    def is_supposed(self, fact: Fact) -> bool:
        return self.supposition in self.behind(fact)


class ArgumentSearch:
    """The search for one step. `truth` gives each open cell its value in one solution."""

    def __init__(
        self,
        rules: Sequence[CandidateRule],
        propagator: Propagator,
        marks: Candidates,
        given: Facts,
        truth: Mapping[int, int],
    ) -> None:
        self._rules, self._propagator, self._marks = rules, propagator, marks
        self._given, self._truth = given, truth
        self._premises: dict[Fact, list[Fact]] = {}
        self._best: Argument | None = None
        self._most_effort, propagator.effort = _MOST_EFFORT, 0

    def shortest(self) -> Argument | None:
        facts = self._given
        for level in Level.EASY, Level.MEDIUM:
            if self._length > _SHORT_ENOUGH:
                facts = self._argue_directly([r for r in self._rules if r.level <= level])
        if not self._best:
            self._suppose(facts, _WHAT_IF_ROUNDS)
        if self._best and self._length > _SHORT_ENOUGH + 1:
            self._most_effort = self._propagator.effort + _SHORTCUT_EFFORT
            early, _ = next(self._rounds(self._given, self._rules), (self._given, []))
            self._suppose(early, _SHORT_ENOUGH - 1)
        return self._best

    @property
    def _length(self) -> int:
        return self._best.length if self._best else _MOST_PARTS + 1

    def _argue_directly(self, rules: Sequence[CandidateRule]) -> Facts:
        """Look for an argument that supposes nothing, and return all the facts that were found."""
        facts = self._given
        for number, (facts, new) in enumerate(self._rounds(self._given, rules), 1):
            self._compare(self._decisions(facts, new))
            if self._best and number + 1 >= self._length:
                break
        return facts

    def _suppose(self, facts: Facts, most_rounds: int) -> None:
        """Deny each cell its value, and follow them all in step, to find a quick contradiction."""
        board, trials, before = with_facts(self._marks, facts), {}, self._best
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
        board = with_facts(self._marks, facts)
        return [
            (replace(fact, removed=~board.options[fact.unknown]), None)
            for fact in new
            if fact.unknown in self._truth and board.value(fact.unknown) is not None
        ]

    def _contradiction(self, facts: Facts, new: list[Fact]) -> Fact | None:
        board = with_facts(self._marks, facts)
        broken = [fact for fact in new if not board.options[fact.unknown]]
        return replace(min(broken, key=difficulty), removed=-1) if broken else None

    def _rounds(
        self, facts: Facts, rules: Sequence[CandidateRule]
    ) -> Iterator[tuple[Facts, list[Fact]]]:
        """Apply the rules repeatedly, giving all the facts and the new ones after each round."""
        while self._propagator.effort < self._most_effort:
            if not (new := self._propagator.next_facts(rules, self._marks, facts)):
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
        """Trace a goal back to all the facts that lead to it, unless they are too many."""
        if self._propagator.effort > 2 * _MOST_EFFORT:
            return None
        premises: dict[Fact, list[Fact]] = {}
        waiting, derived = [goal[0]], 0
        while waiting:
            if (fact := waiting.pop()) not in premises:
                if (derived := derived + bool(fact.rule)) > _MOST_FACTS:
                    return None
                if fact not in self._premises:
                    self._premises[fact] = self._premises_of(fact)
                premises[fact] = self._premises[fact]
                waiting += premises[fact]
        return Argument(goal[0], premises, goal[1])

    def _premises_of(self, fact: Fact) -> list[Fact]:
        """Find what a fact rests on, by leaving facts out and applying its rule again."""
        if (rule := fact.rule) is None:
            return []

        def suffice(premises: list[Fact]) -> bool:
            board = with_facts(self._marks, premises)
            left = self._propagator.allows(rule, board).get(fact.unknown, -1)
            return not left & board.options[fact.unknown] & fact.removed

        watched = {*rule.watched, fact.unknown}
        return _fewest([], [each for each in fact.earlier if each.unknown in watched], suffice)

    def _without_detours(self, argument: Argument) -> Argument:
        """Try to shorten an argument by leaving out each of its rules in turn."""
        for spared in argument.rules():
            rules = argument.rules()
            if len(rules) > 2 and spared in rules:
                others = [rule for rule in self._rules if rule in rules and rule is not spared]
                again = self._argued_again(argument, others)
                if again and again.length < argument.length:
                    argument = again
        return argument

    def _argued_again(self, argument: Argument, rules: Sequence[CandidateRule]) -> Argument | None:
        """Argue with just these rules, and use the supposition only once they are stuck."""
        facts, supposition = self._given, argument.supposition
        for facts, new in self._rounds(self._given, rules):
            if goals := self._decisions(facts, new):
                return self._argument(goals[0])
        if supposition:
            for known, new in islice(self._rounds((*facts, supposition), rules), _MOST_PARTS):
                if broken := self._contradiction(known, new):
                    return self._argument((broken, supposition))
        return None


def _fewest(
    kept: list[Fact], facts: list[Fact], suffice: Callable[[list[Fact]], bool]
) -> list[Fact]:
    """Find a minimal set of the facts that suffices with the kept ones, preferring early ones."""
    if suffice(kept):
        return []
    if len(facts) < 2:
        return facts
    early, late = facts[: len(facts) // 2], facts[len(facts) // 2 :]
    late = _fewest(kept + early, late, suffice)
    return _fewest(kept + late, early, suffice) + late
