"""The rules that apply to a puzzle, and the grade that follows from those that it needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from snugfit.core.results import Step
from snugfit.geometry.cells import squares
from snugfit.pencil.hooks.clues import FIRST_PENTOMINO
from snugfit.pencil.hooks.model import Hooks
from snugfit.pencil.hooks.search.readings import readings_of
from snugfit.pencil.hooks.tutor.grid import Grid, grid_of
from snugfit.pencil.hooks.tutor.rule import Level, Rule
from snugfit.pencil.hooks.tutor.rules.clues import ClueLeaves, FewWays
from snugfit.pencil.hooks.tutor.rules.hooks import (
    Bend,
    ExhaustedHook,
    FullHook,
    HookLabel,
    HookSize,
    InHook,
    LabelOnce,
    LabelPair,
)
from snugfit.pencil.hooks.tutor.rules.labels import LabelDone, LabelReach, OneHook
from snugfit.pencil.hooks.tutor.rules.pentominoes import FirstPentomino, PentominoCover
from snugfit.pencil.hooks.tutor.rules.shapes import Connection, CutOff, TwoByTwo

RULES: tuple[type[Rule], ...] = (
    *(TwoByTwo, FullHook, ExhaustedHook, InHook, ClueLeaves, LabelDone, CutOff),
    *(OneHook, LabelOnce, HookSize, Bend, HookLabel),
    *(Connection, LabelPair, LabelReach, FewWays, FirstPentomino, PentominoCover),
)
"""The easiest first."""
_LEVELS = {rule.name: rule.level for rule in RULES}
KNOWN = "known"  # the rule of a part of a chain that an earlier step showed
WHAT_IF = "what-if"
_SHORT_WHAT_IF = 4  # parts after the supposition, the contradiction included
_MOST_PARTS = {Level.EASY: 4, Level.MEDIUM: 10}


def rules_for(puzzle: Hooks) -> list[Rule]:
    grid = grid_of(puzzle.size)
    rules = [*hook_rules(grid), *_shape_rules(puzzle, grid), *_clue_rules(puzzle, grid)]
    return sorted(rules, key=lambda rule: RULES.index(type(rule)))


def hook_rules(grid: Grid) -> Iterator[Rule]:
    yield from (InHook(grid), HookSize(grid))
    for rule in FullHook, ExhaustedHook, HookLabel, Bend, LabelPair:
        yield from (rule(grid, side) for side in grid.sides)
    for of_label in LabelOnce, LabelDone, OneHook, LabelReach:
        yield from (of_label(grid, label) for label in reversed(grid.labels))


def _shape_rules(puzzle: Hooks, grid: Grid) -> Iterator[Rule]:
    if puzzle.no_2x2:
        yield from (TwoByTwo(grid, x, y) for x, y in squares(grid.size - 1, grid.size - 1))
    if puzzle.connected:
        yield from (CutOff(grid), Connection(grid))
    if puzzle.pentominoes:
        yield from (PentominoCover(grid, puzzle.no_2x2, cell) for cell in grid.cells)


def _clue_rules(puzzle: Hooks, grid: Grid) -> Iterator[Rule]:
    for clue in dict.fromkeys(puzzle.clues):
        for reading in readings_of(clue, grid.size):
            if reading.measure == FIRST_PENTOMINO:
                yield FirstPentomino(grid, puzzle.no_2x2, clue, reading)
            elif len(reading.cells) > 1:
                yield from (ClueLeaves(grid, clue, reading), FewWays(grid, clue, reading))


def grade(steps: Sequence[Step]) -> str:
    return max(map(_level, steps), default=Level.EASY).name.lower()


def _level(step: Step) -> Level:
    """That of its hardest part, or more where much must be held in the head."""
    names = [part.rule for part in step.chain or (step,) if part.rule != KNOWN]
    by_length = Level(sum(len(names) > most for most in _MOST_PARTS.values()))
    if WHAT_IF in names:
        supposed = names[names.index(WHAT_IF) + 1 : -1]
        return max(by_length, Level.MEDIUM if len(supposed) <= _SHORT_WHAT_IF else Level.HARD)
    return max(by_length, *(_LEVELS.get(name, Level.HARD) for name in names))
