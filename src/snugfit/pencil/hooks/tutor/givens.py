"""What can be read off a puzzle and a player's marks, before any step is taken."""

from __future__ import annotations

from collections.abc import Mapping

from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil.hooks.model import Hooks
from snugfit.pencil.hooks.search.readings import readings_of
from snugfit.pencil.hooks.tutor.board import blank_board, marked
from snugfit.pencil.hooks.tutor.grid import grid_of, members
from snugfit.pencil.hooks.tutor.rulebook import hook_rules
from snugfit.pencil.hooks.tutor.trail import Fact, Reckoner, knowing


def printed_facts(puzzle: Hooks) -> list[Fact]:
    """One for each clue that is about a single cell."""
    grid, facts = grid_of(puzzle.size), []
    for clue in dict.fromkeys(puzzle.clues):
        for cells, measure, value in readings_of(clue, puzzle.size):
            if len(cells) == 1:
                is_label = measure == "SUM" and int(value) <= puzzle.size
                removed = ~(1 << int(value)) if is_label else 0
                facts.append(Fact(grid.cell(cells[0]), removed, clues=frozenset([clue])))
    return facts


def printed_cells(puzzle: Hooks) -> set[Square]:
    return {grid_of(puzzle.size).square(fact.unknown) for fact in printed_facts(puzzle)}


def printed_marks(puzzle: Hooks) -> dict[Square, int]:
    facts = printed_facts(puzzle)
    board = knowing(blank_board(puzzle), facts)
    values = {board.grid.square(fact.unknown): board.value(fact.unknown) for fact in facts}
    return {cell: value for cell, value in values.items() if value is not None}


def known_hooks(puzzle: Hooks, marks: Mapping[Square, int]) -> dict[Square, int]:
    """The hooks that the marks and printed cells fix: each cell's number, 1 for the outermost."""
    board = knowing(marked(blank_board(puzzle), marks), printed_facts(puzzle))
    grid, reckoner = board.grid, Reckoner(Search())
    rules = list(hook_rules(grid))
    while all(board.options) and (facts := reckoner.next_facts(rules, board, ())):
        board = knowing(board, facts)
    if not all(board.options):
        return {}
    return {
        grid.square(cell): puzzle.size + 1 - side
        for side, places in board.places.items()
        if len(places) == 1
        for cell in members(places[0].cells)
    }
