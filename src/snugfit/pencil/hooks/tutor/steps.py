"""The tutor for Hooks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from snugfit.core.results import Step
from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil.hooks.model import Hooks
from snugfit.pencil.hooks.tutor.arguing import Arguer
from snugfit.pencil.hooks.tutor.board import blank_board, marked
from snugfit.pencil.hooks.tutor.givens import printed_facts
from snugfit.pencil.hooks.tutor.grid import lowest
from snugfit.pencil.hooks.tutor.rulebook import rules_for
from snugfit.pencil.hooks.tutor.telling import Argument, Teller
from snugfit.pencil.hooks.tutor.trail import Fact, Reckoner, knowing
from snugfit.pencil.tutor import Tutor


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
        values = {cell: truth[visible.grid.square(cell)][-1] for cell in cells}
        given = (*self._printed, *self._shown)
        arguer = Arguer(self._rules, self._reckoner, self._marks, given, values)
        if not cells or not (argument := arguer.shortest()):
            return None
        teller = Teller(argument, visible, self._shown, self._puzzle.clues)
        step = teller.step(self._decided(argument, cells))
        self._remember(argument)
        return step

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
