"""What is known at one moment: the options that are left for each unknown, as bits."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from snugfit.geometry.cells import Square
from snugfit.pencil.hooks.formats.solution_text import FILLED
from snugfit.pencil.hooks.model import Hooks
from snugfit.pencil.hooks.tutor.grid import Grid, Place, bits_of, grid_of, lowest, members

EMPTY = 1  # a cell's options when it is empty
NOT_EMPTY = ~EMPTY


class Board:
    """A cell's options are 0 for empty and its labels; a hook's are its places, and its labels."""

    def __init__(self, grid: Grid, options: Sequence[int]) -> None:
        self.grid, self.options = grid, options

    def without(self, removals: Iterable[tuple[int, int]]) -> Board:
        """The board with some options of some unknowns ruled out."""
        options = list(self.options)
        for unknown, removed in removals:
            options[unknown] &= ~removed
        return Board(self.grid, options)

    def replaced(self, unknown: int, options: int) -> Board:
        return Board(self.grid, [*self.options[:unknown], options, *self.options[unknown + 1 :]])

    def value(self, unknown: int) -> int | None:
        options = self.options[unknown]
        return lowest(options) if options.bit_count() == 1 else None

    def labels(self, side: int) -> list[int]:
        return list(members(self.options[self.grid.label_of(side)]))

    @cached_property
    def may_hold(self) -> list[int]:
        """The cells that may be empty, and those that may show each label."""
        alike: dict[int, int] = {}
        for cell in self.grid.cells:
            alike[self.options[cell]] = alike.get(self.options[cell], 0) | 1 << cell
        return [
            sum(cells for options, cells in alike.items() if options >> value & 1)
            for value in range(self.grid.size + 1)
        ]

    @cached_property
    def holding(self) -> list[int]:
        """The cells that are empty, and those that show each label."""
        holding = [0] * (self.grid.size + 1)
        for cell in self.grid.cells:
            if self.options[cell].bit_count() == 1:
                holding[self.options[cell].bit_length() - 1] |= 1 << cell
        return holding

    @cached_property
    def filled(self) -> int:
        return self.grid.everywhere & ~self.may_hold[0]

    @cached_property
    def places(self) -> Mapping[int, Sequence[Place]]:
        """By side: the places that are left, and that nest with those left for the other hooks."""
        return _nested(
            self.grid, tuple(self.options[self.grid.place_of(s)] for s in self.grid.sides)
        )


@lru_cache(maxsize=256)
def _nested(grid: Grid, options: tuple[int, ...]) -> dict[int, list[Place]]:
    places, squares = {}, {0}
    for side, left in zip(grid.sides, options, strict=True):
        places[side] = [
            p for p in grid.places[side] if p.square in squares and left >> p.number & 1
        ]
        squares = {place.inner for place in places[side]}
    for side in range(2, grid.size + 1):
        squares = {place.square for place in places[side - 1]}
        places[side] = [place for place in places[side] if place.inner in squares]
    return places


def blank_board(puzzle: Hooks) -> Board:
    """Before any clue or mark."""
    grid = grid_of(puzzle.size)
    options = [EMPTY | bits_of(grid.labels)] * len(grid.unknowns)
    corners = dict(zip(grid.sides, puzzle.corners or (), strict=False))
    for side in grid.sides:
        places = (p for p in grid.places[side] if corners.get(side, p.corner) == p.corner)
        options[grid.place_of(side)] = bits_of(place.number for place in places)
        labels = [side] if puzzle.label_equals_hook_size else grid.labels
        options[grid.label_of(side)] = bits_of(labels)
    return Board(grid, options)


def marked(board: Board, marks: Mapping[Square, int]) -> Board:
    return board.without(
        (board.grid.cell(square), EMPTY if mark == FILLED else ~(1 << mark))
        for square, mark in marks.items()
    )
