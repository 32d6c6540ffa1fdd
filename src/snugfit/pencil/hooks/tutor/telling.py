"""An argument as a step: a sentence for each of its parts, in order."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from snugfit.core.results import Cells, Step
from snugfit.pencil.hooks.clues import Clue, name_of
from snugfit.pencil.hooks.tutor.board import Board
from snugfit.pencil.hooks.tutor.grid import bits_of, members
from snugfit.pencil.hooks.tutor.phrases import cells_phrase, knowledge
from snugfit.pencil.hooks.tutor.rule import Options, Rule
from snugfit.pencil.hooks.tutor.rulebook import KNOWN, RULES, WHAT_IF
from snugfit.pencil.hooks.tutor.trail import Fact, knowing

_MOST_RECALLED = 4
_MOST_IN_A_LINE = 2  # parts
_ONE_HOOK = re.compile(r"(?:The|Wherever it bends, the) (\d+x\d+ hook) (?!and)")  # as the subject


def difficulty(fact: Fact) -> int:
    return RULES.index(type(fact.rule)) if fact.rule else 0


@dataclass(frozen=True)
class Argument:
    """Facts that lead to a goal. After a supposition, the goal is a contradiction."""

    goal: Fact
    premises: Mapping[Fact, Sequence[Fact]]
    supposition: Fact | None = None

    def parts(self) -> list[tuple[Rule, list[Fact]]]:
        """The facts that one rule finds in one round make a part. The goal's is the last.

        Each line of thought is told to its end, the longest first, before the next begins.
        """
        groups: dict[tuple[Rule | None, int], list[Fact]] = {}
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
        """A supposition counts as a part."""
        return len(self.parts()) + bool(self.supposition)

    def rules(self) -> list[Rule]:
        return list(dict.fromkeys(rule for rule, _ in self.parts()))

    def behind(self, fact: Fact) -> set[Fact]:
        """A fact and all that it rests on."""
        found, waiting = {fact}, [fact]
        while waiting:
            new = set(self.premises[waiting.pop()]) - found
            found |= new
            waiting += new
        return found

    def clues(self, fact: Fact) -> frozenset[Clue]:
        facts = self.behind(fact)
        ruling = (each.rule.clue for each in facts if each.rule and each.rule.clue)
        return frozenset(ruling).union(*(each.clues for each in facts))

    def is_supposed(self, fact: Fact) -> bool:
        return self.supposition in self.behind(fact)


class Teller:
    """It tells one argument. Each sentence takes as known what those before it have said."""

    def __init__(
        self, argument: Argument, visible: Board, shown: Collection[Fact], clues: Sequence[Clue]
    ) -> None:
        """`visible` has the marks and the printed cells, and `shown` is from earlier steps."""
        self._argument, self._shown, self._clues = argument, shown, clues
        self._before = self._told = knowing(visible, shown)

    def step(self, values: Mapping[int, int]) -> Step:
        """The step in which the argument gives cells these values."""
        argument = self._argument
        if argument.supposition:
            (value,) = values.values()
            chain = [*self._recalled(), *self._refutation(argument.supposition, value)]
        else:
            *parts, (rule, _) = argument.parts()
            chain = [*self._recalled(), *self._sentences(parts)]
            chain.append(self._decision(rule, values))
        return replace(
            chain[-1],
            message=_joined(chain, cells_phrase(self._told.grid, bits_of(values))),
            marks=tuple((self._told.grid.square(cell), value) for cell, value in values.items()),
            look=tuple(dict.fromkeys(cell for part in chain for cell in part.look)),
            because=self._names(argument.clues(argument.goal)),
            chain=tuple(chain) if len(chain) > 1 else (),
        )

    def _recalled(self) -> list[Step]:
        unknowns = {fact.unknown for fact in self._argument.premises if fact in self._shown}
        if len(unknowns) > _MOST_RECALLED:
            return [Step(KNOWN, "Recall what was found about the hooks.")]
        if not unknowns:
            return []
        return [Step(KNOWN, f"As seen before, {knowledge(self._before, unknowns)}.")]

    def _refutation(self, supposition: Fact, value: int) -> Iterator[Step]:
        argument, cell = self._argument, supposition.unknown
        *parts, (last_rule, _) = argument.parts()
        is_supposed = argument.is_supposed
        yield from self._sentences((r, [f for f in fs if not is_supposed(f)]) for r, fs in parts)
        self._told = knowing(self._told, [supposition])
        words = f"Suppose that {knowledge(self._told, [cell])}."
        yield Step(WHAT_IF, words, look=self._squares(1 << cell))
        yield from self._sentences((r, [f for f in fs if is_supposed(f)]) for r, fs in parts)
        yield self._contradiction(last_rule)
        outcome = knowledge(self._before.replaced(cell, 1 << value), [cell])
        yield Step(WHAT_IF, f"That cannot be, so {outcome}.")

    def _sentences(self, parts: Iterable[tuple[Rule, list[Fact]]]) -> Iterator[Step]:
        for rule, facts in parts:
            if news := [fact for fact in facts if self._told.options[fact.unknown] & fact.removed]:
                board = self._board_for(rule, news)
                left = rule.leaves(board)
                removed = {f.unknown: f.removed | ~left.get(f.unknown, -1) for f in news}
                after = board.without(removed.items())
                yield self._sentence(rule, board, removed, knowledge(after, removed))
                self._told = self._told.without(removed.items())

    def _decision(self, rule: Rule, values: Mapping[int, int]) -> Step:
        board = self._board_for(rule, [self._argument.goal])
        removed = {cell: ~(1 << value) for cell, value in values.items()}
        outcome = knowledge(board.without(removed.items()), values)
        return self._sentence(rule, board, removed, outcome)

    def _contradiction(self, rule: Rule) -> Step:
        goal = self._argument.goal
        board = self._board_for(rule, [goal])
        left, unknowns = rule.leaves(board).get(goal.unknown, 0), [goal.unknown]
        if goal.unknown in board.grid.of_hooks:
            outcome = knowledge(board.replaced(goal.unknown, 0), unknowns)
        elif left:
            wanted = knowledge(board.replaced(goal.unknown, left), unknowns)
            outcome = f"{wanted}, yet {knowledge(board, unknowns)}"
        else:
            outcome = ""  # the rule's own words say that it is broken
        return self._sentence(rule, board, {goal.unknown: ~left}, outcome)

    def _board_for(self, rule: Rule, facts: Sequence[Fact]) -> Board:
        """All that has been told, unless the rule then says something else: just the premises."""
        told, left = self._told, rule.leaves(self._told)

        def follows(fact: Fact) -> bool:
            before = told.options[fact.unknown]
            after = before & left.get(fact.unknown, -1)
            return (
                after != before and not after & fact.removed and bool(after or fact.removed == -1)
            )

        if all(told.options) and all(map(follows, facts)):
            return told
        premises = self._argument.premises
        return knowing(self._before, (each for fact in facts for each in premises[fact]))

    def _sentence(self, rule: Rule, board: Board, removed: Options, outcome: str) -> Step:
        words, look = rule.reason(board, removed)
        if not words.startswith("r"):  # a cell's name keeps its small letter
            words = words[0].upper() + words[1:]
        if (hook := _ONE_HOOK.match(words)) and outcome.startswith(f"the {hook[1]} "):
            outcome = outcome.replace(f"the {hook[1]}", "it", 1)
        so = ". So" if ";" in words or ":" in words else ", so"
        message = f"{words}{so} {outcome}." if outcome else f"{words}."
        because = self._names([rule.clue] if rule.clue else [])
        return Step(rule.name, message, look=self._squares(look), because=because)

    def _squares(self, cells: int) -> Cells:
        return tuple(map(self._told.grid.square, members(cells)))

    def _names(self, clues: Iterable[Clue]) -> tuple[str, ...]:
        return tuple(map(name_of, sorted(clues, key=self._clues.index)))


def _joined(chain: Sequence[Step], cells: str) -> str:
    """A long argument has a line for each part, under a nudge at which a reader can stop."""
    if len(chain) <= _MOST_IN_A_LINE:
        return " ".join(part.message for part in chain)
    numbered = (f"({number}) {part.message}" for number, part in enumerate(chain, 1))
    return "\n".join([f"Look at {cells}.", *numbered])
