"""A player's candidates: the options that are left for each unknown of a puzzle.

The *unknowns* are numbered. The cells come first, and then any *hidden* ones that the player must
work out but never writes down, such as where a hook bends. Sets of cells, and sets of options, are
the bits of an integer. A cell's options are 0 for empty, and its labels from 1 up.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Self

from snugfit.geometry.cells import Square
from snugfit.pencil import FILLED
from snugfit.pencil.bit_grid import BitGrid, bits_of, lowest, members

EMPTY = 1  # a cell's options when it is empty
NOT_EMPTY = ~EMPTY


def either(words: Iterable[object]) -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} or {last}" if others else last


class Candidates:
    """What is known at one moment. A genre with hidden unknowns has a subclass to describe them."""

    hidden_name: ClassVar[str]  # for them all

    def __init__(self, grid: BitGrid, options: Sequence[int]) -> None:
        self.grid, self.options = grid, options

    def without(self, removals: Iterable[tuple[int, int]]) -> Self:
        """A copy of the board, with some options of some unknowns ruled out."""
        options = list(self.options)
        for unknown, removed in removals:
            options[unknown] &= ~removed
        return type(self)(self.grid, options)

    def replaced(self, unknown: int, options: int) -> Self:
        before, after = self.options[:unknown], self.options[unknown + 1 :]
        return type(self)(self.grid, [*before, options, *after])

    def value(self, unknown: int) -> int | None:
        options = self.options[unknown]
        return lowest(options) if options.bit_count() == 1 else None

    @cached_property
    def may_hold(self) -> list[int]:
        """The cells that may be empty, and those that may show each label."""
        alike: dict[int, int] = {}
        for cell in self.grid.cells:
            alike[self.options[cell]] = alike.get(self.options[cell], 0) | 1 << cell
        return [
            sum(cells for options, cells in alike.items() if options >> value & 1)
            for value in range(len(self.grid.labels) + 1)
        ]

    @cached_property
    def holding(self) -> list[int]:
        """The cells that are empty, and those that show each label."""
        holding = [0] * (len(self.grid.labels) + 1)
        for cell in self.grid.cells:
            if self.options[cell].bit_count() == 1:
                holding[self.options[cell].bit_length() - 1] |= 1 << cell
        return holding

    @cached_property
    def filled(self) -> int:
        return self.grid.everywhere & ~self.may_hold[0]

    def marked(self, marks: Mapping[Square, int]) -> Self:
        """The board with a player's marks, each of which is a label, 0 or FILLED."""
        return self.without(
            (self.grid.cell(square), EMPTY if mark == FILLED else ~(1 << mark))
            for square, mark in marks.items()
        )

    def describe(self, unknowns: Collection[int]) -> str:
        """Say what is known of these unknowns, with those that are alike together."""
        grid, clauses = self.grid, self.describe_hidden(unknowns)
        alike: dict[int, int] = {}
        for cell in sorted(unknown for unknown in unknowns if unknown in grid.cells):
            alike[self.options[cell]] = alike.get(self.options[cell], 0) | 1 << cell
        for options, cells in alike.items():
            verb = "is" if cells.bit_count() == 1 else "are"
            clauses.append(f"{grid.names(cells)} {verb} {_describe_cell(grid, options)}")
        return (", and " if len(clauses) < 3 else "; ").join(clauses)

    def describe_hidden(self, unknowns: Collection[int]) -> list[str]:
        return []

    def with_pronoun(self, reason: str, outcome: str) -> str:
        """The outcome, with "it" for a subject that the reason before it has just named."""
        return outcome


def _describe_cell(grid: BitGrid, options: int) -> str:
    labels = list(members(options & bits_of(grid.labels)))
    excluded = list(members(bits_of(grid.labels) & ~options))
    if not labels:
        return "empty" if options else "impossible"
    if len(labels) <= len(excluded) + 1 or (options & EMPTY and not excluded):
        return either([*labels, "empty"] if options & EMPTY else labels)
    if options & EMPTY:
        return f"not {either(excluded)}"
    return f"filled, but not with {either(excluded)}" if excluded else "filled"
