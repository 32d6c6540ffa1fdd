"""A tutor for any genre that lists its rules, and how it tells an argument as a step."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from snugfit.core.results import Step
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil import Level
from snugfit.pencil.bit_grid import bits_of, lowest
from snugfit.pencil.tutor.arguments import Argument, ArgumentSearch, Fact, Propagator, with_facts
from snugfit.pencil.tutor.candidate_rules import CandidateRule, Options
from snugfit.pencil.tutor.candidates import Candidates
from snugfit.pencil.tutor.tutor import WHAT_IF, Tutor, capitalised, numbered
from snugfit.text.source import Text

_MOST_RECALLED = 4
_MOST_IN_A_LINE = 2  # parts
_KNOWN = "known"  # the rule of a part of a chain that an earlier step showed
_SHORT_WHAT_IF = 4  # parts after the supposition, the contradiction included
_MOST_PARTS = {Level.EASY: 4, Level.MEDIUM: 10}


class Givens(NamedTuple):
    """What a genre says of one puzzle, before any mark is made."""

    board: Candidates
    printed: list[Fact]  # one for each cell that the puzzle itself fills in
    rules: Iterable[CandidateRule]  # not read until a step is wanted
    clue_names: list[str]  # in the order in which a step lists them


class CandidateTutor(Tutor[int]):
    """Each step is found afresh from the marks, the printed cells and what earlier steps showed."""

    rule_classes: ClassVar[Sequence[type[CandidateRule]]]  # the easiest first

    def __init__(self, puzzle: Any, grid: Text | None, search: Search, givens: Givens) -> None:
        self._board, self._printed, self._unsorted_rules, self._clue_names = givens
        self._propagator = Propagator(search)
        self._shown: list[Fact] = []
        printed = [self._board.grid.square(fact.unknown) for fact in self._printed]
        super().__init__(puzzle, grid, search, printed)

    @cached_property
    def _rules(self) -> list[CandidateRule]:
        rules = list(self._unsorted_rules)
        for rule in rules:
            rule.rank = self.rule_classes.index(type(rule))
        return sorted(rules, key=lambda rule: rule.rank)

    def _level(self, step: Step) -> Level:
        """A step is as hard as its hardest part, or harder if it has many parts."""
        names = [part.rule for part in step.chain or (step,) if part.rule != _KNOWN]
        by_length = Level(sum(len(names) > most for most in _MOST_PARTS.values()))
        if WHAT_IF in names:
            supposed = names[names.index(WHAT_IF) + 1 : -1]
            return max(by_length, Level.MEDIUM if len(supposed) <= _SHORT_WHAT_IF else Level.HARD)
        levels = {rule.name: rule.level for rule in self.rule_classes}
        return max(by_length, *(levels.get(name, Level.HARD) for name in names))

    def _step_by_rules(self, new_marks: Mapping[Square, int]) -> Step | None:
        self._board = self._board.marked(new_marks)
        visible = with_facts(self._board, self._printed)
        printed = {fact.unknown for fact in self._printed}
        cells = [c for c in visible.grid.cells if visible.value(c) is None and c not in printed]
        values = {cell: self.truth[visible.grid.square(cell)][-1] for cell in cells}
        given = (*self._printed, *self._shown)
        finder = ArgumentSearch(self._rules, self._propagator, self._board, given, values)
        if not cells or not (argument := finder.shortest()):
            return None
        narrator = _Narrator(argument, visible, self._shown, self._clue_names)
        step = narrator.step(self._decided(argument, cells))
        self._remember(argument)
        return step

    def _decided(self, argument: Argument, cells: list[int]) -> dict[int, int]:
        """The value of each cell that the argument decides."""
        goal = argument.goal
        if argument.supposition:
            return {argument.supposition.unknown: lowest(argument.supposition.removed)}
        assert goal.rule
        board = with_facts(self._board, argument.premises[goal])
        left = self._propagator.allows(goal.rule, board)
        options = {cell: board.options[cell] & left.get(cell, 0) for cell in cells}
        options[goal.unknown] = ~goal.removed
        return {cell: lowest(bits) for cell, bits in options.items() if bits.bit_count() == 1}

    def _remember(self, argument: Argument) -> None:
        """Keep what was shown of hidden unknowns. What was shown of cells is soon said again."""
        shown = {fact.unknown: fact for fact in self._shown}
        for fact in argument.premises:
            if fact.unknown in self._board.grid.hidden and not argument.is_supposed(fact):
                old = shown.get(fact.unknown, Fact(fact.unknown, 0))
                clues = old.clues | argument.clues(fact)
                shown[fact.unknown] = Fact(fact.unknown, old.removed | fact.removed, clues=clues)
        self._shown = list(shown.values())


class _Narrator:
    """Puts one argument into words. Each sentence takes as known what those before it said."""

    def __init__(
        self, argument: Argument, visible: Candidates, shown: list[Fact], clues: list[str]
    ) -> None:
        """`visible` has the marks and the printed cells, and `shown` is from earlier steps."""
        self._argument, self._shown, self._clues = argument, shown, clues
        self._before = self._told = with_facts(visible, shown)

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
            message=_joined(chain, self._told.grid.names(bits_of(values))),
            marks=tuple((self._told.grid.square(cell), value) for cell, value in values.items()),
            look=tuple(dict.fromkeys(cell for part in chain for cell in part.look)),
            because=tuple(sorted(argument.clues(argument.goal), key=self._clues.index)),
            chain=tuple(chain) if len(chain) > 1 else (),
        )

    def _recalled(self) -> list[Step]:
        unknowns = {fact.unknown for fact in self._argument.premises if fact in self._shown}
        if len(unknowns) > _MOST_RECALLED:
            return [Step(_KNOWN, f"Recall what was found about {self._before.hidden_name}.")]
        if not unknowns:
            return []
        return [Step(_KNOWN, f"As seen before, {self._before.describe(unknowns)}.")]

    def _refutation(self, supposition: Fact, value: int) -> Iterator[Step]:
        argument, cell = self._argument, supposition.unknown
        *parts, (last_rule, _) = argument.parts()
        is_supposed = argument.is_supposed
        yield from self._sentences((r, [f for f in fs if not is_supposed(f)]) for r, fs in parts)
        self._told = with_facts(self._told, [supposition])
        words = f"Suppose that {self._told.describe([cell])}."
        yield Step(WHAT_IF, words, look=self._told.grid.squares(1 << cell))
        yield from self._sentences((r, [f for f in fs if is_supposed(f)]) for r, fs in parts)
        yield self._contradiction(last_rule)
        outcome = self._before.replaced(cell, 1 << value).describe([cell])
        yield Step(WHAT_IF, f"That cannot be, so {outcome}.")

    def _sentences(self, parts: Iterable[tuple[CandidateRule, list[Fact]]]) -> Iterator[Step]:
        for rule, facts in parts:
            if news := [fact for fact in facts if self._told.options[fact.unknown] & fact.removed]:
                board = self._board_for(rule, news)
                left = rule.allows(board)
                removed = {f.unknown: f.removed | ~left.get(f.unknown, -1) for f in news}
                after = board.without(removed.items())
                yield self._sentence(rule, board, removed, after.describe(removed))
                self._told = self._told.without(removed.items())

    def _decision(self, rule: CandidateRule, values: Mapping[int, int]) -> Step:
        board = self._board_for(rule, [self._argument.goal])
        removed = {cell: ~(1 << value) for cell, value in values.items()}
        outcome = board.without(removed.items()).describe(values)
        return self._sentence(rule, board, removed, outcome)

    def _contradiction(self, rule: CandidateRule) -> Step:
        goal = self._argument.goal
        board = self._board_for(rule, [goal])
        left, unknowns = rule.allows(board).get(goal.unknown, 0), [goal.unknown]
        if goal.unknown in board.grid.hidden:
            outcome = board.replaced(goal.unknown, 0).describe(unknowns)
        elif left:
            wanted = board.replaced(goal.unknown, left).describe(unknowns)
            outcome = f"{wanted}, yet {board.describe(unknowns)}"
        else:
            outcome = ""  # the rule's own words say that it is broken
        return self._sentence(rule, board, {goal.unknown: ~left}, outcome)

    def _board_for(self, rule: CandidateRule, facts: Sequence[Fact]) -> Candidates:
        """The board on which to explain some facts.

        It has all that has been told, unless the rule then says something else: then just the
        premises.
        """
        told, left = self._told, rule.allows(self._told)

        def follows(fact: Fact) -> bool:
            before = told.options[fact.unknown]
            after = before & left.get(fact.unknown, -1)
            return (
                after != before and not after & fact.removed and bool(after or fact.removed == -1)
            )

        if all(told.options) and all(map(follows, facts)):
            return told
        premises = self._argument.premises
        return with_facts(self._before, (each for fact in facts for each in premises[fact]))

    def _sentence(
        self, rule: CandidateRule, board: Candidates, removed: Options, outcome: str
    ) -> Step:
        words, look, _ = rule.reason(board, removed)
        words = capitalised(words)
        outcome = board.with_pronoun(words, outcome)
        so = ". So" if ";" in words or ":" in words else ", so"
        message = f"{words}{so} {outcome}." if outcome else f"{words}."
        because = (rule.clue_name,) if rule.clue_name else ()
        return Step(rule.name, message, look=board.grid.squares(look), because=because)


def _joined(chain: Sequence[Step], cells: str) -> str:
    """Join the parts' messages. Many are numbered, under a line that only says where to look."""
    if len(chain) <= _MOST_IN_A_LINE:
        return " ".join(part.message for part in chain)
    return "\n".join([f"Look at {cells}.", *numbered(chain)])
