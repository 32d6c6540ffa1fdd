"""The tutor for Hooks: which rules apply to a puzzle, and what is known before any step."""

from collections.abc import Iterator, Mapping

from snugfit.core.search import Search
from snugfit.geometry.cells import Square, squares
from snugfit.pencil.bit_grid import members
from snugfit.pencil.hooks.clues import FIRST_PENTOMINO, name_of
from snugfit.pencil.hooks.measures import cell_clues, readings_of
from snugfit.pencil.hooks.model import Hooks, HooksSolution
from snugfit.pencil.hooks.reasoner import HooksReasoner
from snugfit.pencil.hooks.solution_text import read_marks
from snugfit.pencil.hooks.tutor.board import HookGrid, blank_board, grid_of
from snugfit.pencil.hooks.tutor.clue_rules import ClueAllows, FewWays
from snugfit.pencil.hooks.tutor.hook_rules import (
    Bend,
    ExhaustedHook,
    FullHook,
    HookLabel,
    HookSize,
    InHook,
    LabelDone,
    LabelOnce,
    LabelPair,
    LabelReach,
    OneHook,
)
from snugfit.pencil.hooks.tutor.pentomino_rules import FirstPentomino, PentominoCover
from snugfit.pencil.tutor.arguments import Fact, Propagator, with_facts
from snugfit.pencil.tutor.candidate_rules import (
    CandidateRule,
    Connection,
    CutOff,
    TwoByTwo,
    connected_rules,
    no_2x2_rules,
)
from snugfit.pencil.tutor.candidate_tutor import CandidateTutor, Givens
from snugfit.text.source import Source, Text


class HooksTutor(CandidateTutor):
    reasoner_class = HooksReasoner
    legend = "? is undecided, . or 0 is empty, and # or x is filled"
    rule_classes = (
        *(TwoByTwo, FullHook, ExhaustedHook, InHook, ClueAllows, LabelDone, CutOff),
        *(OneHook, LabelOnce, HookSize, Bend, HookLabel),
        *(Connection, LabelPair, LabelReach, FewWays, FirstPentomino, PentominoCover),
    )

    def __init__(self, puzzle: Hooks, grid: Text | None, search: Search) -> None:
        names = list(map(name_of, puzzle.clues))
        givens = Givens(blank_board(puzzle), _printed_facts(puzzle), rules_for(puzzle), names)
        super().__init__(puzzle, grid, search, givens)

    def _read_marks(self, source: Source | None) -> dict[Square, int]:
        return {} if source is None else read_marks(self.puzzle, source)

    @staticmethod
    def _true_marks(solution: HooksSolution) -> dict[Square, list[int]]:
        size = solution.puzzle.size
        return {(x, y): [solution.digits[y][x]] for x, y in squares(size, size)}


def rules_for(puzzle: Hooks) -> Iterator[CandidateRule]:
    grid = grid_of(puzzle.size)
    yield from _hook_rules(grid)
    if puzzle.no_2x2:
        yield from no_2x2_rules(grid)
    if puzzle.connected:
        yield from connected_rules(grid)
    if puzzle.pentominoes:
        yield from (PentominoCover(grid, puzzle.no_2x2, cell) for cell in grid.cells)
    for clue in dict.fromkeys(puzzle.clues):
        for reading in readings_of(clue, grid.size):
            if reading.measure == FIRST_PENTOMINO:
                yield FirstPentomino(grid, puzzle.no_2x2, clue, reading)
            elif len(reading.cells) > 1:
                yield from (ClueAllows(grid, clue, reading), FewWays(grid, clue, reading))


def _hook_rules(grid: HookGrid) -> Iterator[CandidateRule]:
    yield from (InHook(grid.hidden), HookSize(grid.hook_labels))
    for rule in FullHook, ExhaustedHook, HookLabel, Bend, LabelPair:
        yield from (rule(grid, side) for side in grid.sides)
    for of_label in LabelOnce, LabelDone, OneHook, LabelReach:
        yield from (of_label(grid, label) for label in reversed(grid.labels))


def _printed_facts(puzzle: Hooks) -> list[Fact]:
    facts = []
    for clue, square, value in cell_clues(puzzle):
        cell, removed = grid_of(puzzle.size).cell(square), 0 if value is None else ~(1 << value)
        facts.append(Fact(cell, removed, clues=frozenset([name_of(clue)])))
    return facts


def known_hooks(puzzle: Hooks, marks: Mapping[Square, int]) -> dict[Square, int]:
    """Number the cells of each hook that the marks and clues fix, with 1 for the outermost."""
    board = with_facts(blank_board(puzzle).marked(marks), _printed_facts(puzzle))
    grid, propagator = board.grid, Propagator(Search())
    rules = list(_hook_rules(grid))
    while all(board.options) and (facts := propagator.next_facts(rules, board, ())):
        board = with_facts(board, facts)
    if not all(board.options):
        return {}
    return {
        grid.square(cell): puzzle.size + 1 - side
        for side, places in board.places.items()
        if len(places) == 1
        for cell in members(places[0].cells)
    }
