"""What is known of a Hooks puzzle at one moment, and how sentences say it.

Here a hook goes by its *side*, that of the square which it is cut from.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from snugfit.geometry.cells import squares
from snugfit.pencil.bit_grid import BitGrid, bits_of, members
from snugfit.pencil.hooks.model import CORNERS, Hooks
from snugfit.pencil.tutor.candidates import EMPTY, Candidates, either
from snugfit.text.wording import listed

_ONE_HOOK = re.compile(r"(?:The|Wherever it bends, the) (\d+x\d+ hook) (?!and)")  # as the subject
FEW_PLACES = 4  # so many can be gone through one by one
_CORNERS = {"TL": "top left", "TR": "top right", "BL": "bottom left", "BR": "bottom right"}


class Place(NamedTuple):
    """Where a hook lies. Its square and the square inside it go by their top left cells."""

    number: int  # among the places for its side
    corner: str
    bend: int
    cells: int
    square: int
    inner: int


class HookGrid(BitGrid):
    """After the cells, the unknowns are each hook's place and then each hook's label."""

    def __init__(self, size: int) -> None:
        super().__init__(size, size, labels=size, hidden=2 * size)
        self.size, self.sides = size, range(size, 0, -1)
        self.hook_labels = list(map(self.label_of, self.sides))
        self.places = {side: self._places(side) for side in self.sides}

    def place_of(self, side: int) -> int:
        return len(self.cells) + side - 1

    def label_of(self, side: int) -> int:
        return self.place_of(side) + self.size

    def side_of(self, unknown: int) -> int:
        return (unknown - len(self.cells)) % self.size + 1

    def _places(self, side: int) -> list[Place]:
        size, places = self.size, list[Place]()
        row, column = bits_of(range(side)), bits_of(range(0, side * size, size))
        for square in map(self.cell, squares(size - side + 1, size - side + 1)):
            for corner in CORNERS if side > 1 else CORNERS[:1]:
                is_top, is_left = corner[0] == "T", corner[1] == "L"
                down, across = 0 if is_top else (side - 1) * size, 0 if is_left else side - 1
                cells = (row << down | column << across) << square
                inner = square + is_top * size + is_left
                bend = square + down + across
                places.append(Place(len(places), corner, bend, cells, square, inner))
        return places


@cache
def grid_of(size: int) -> HookGrid:
    return HookGrid(size)


class HookBoard(Candidates):
    """A hook has two unknowns: its options are the places where it can lie, and its labels."""

    grid: HookGrid
    hidden_name = "the hooks"

    def labels(self, side: int) -> list[int]:
        return list(members(self.options[self.grid.label_of(side)]))

    @cached_property
    def places(self) -> Mapping[int, Sequence[Place]]:
        """For each hook, the places that are left and that nest with those left for the others."""
        grid = self.grid
        return _nested(grid, tuple(self.options[grid.place_of(side)] for side in grid.sides))

    def reach(self, side: int) -> int:
        """The cells that a hook covers in any of its places."""
        cells = 0
        for place in self.places[side]:
            cells |= place.cells
        return cells

    def describe_hidden(self, unknowns: Collection[int]) -> list[str]:
        grid, hooks = self.grid, dict[str, list[str]]()
        for side in grid.sides:
            said = [_of_place(self, side)] if grid.place_of(side) in unknowns else []
            said += [_of_label(self, side)] if grid.label_of(side) in unknowns else []
            if said:
                hooks.setdefault(" and ".join(said), []).append(f"{side}x{side}")
        return [_of_hooks(sides, what) for what, sides in hooks.items()]

    def with_pronoun(self, reason: str, outcome: str) -> str:
        if (hook := _ONE_HOOK.match(reason)) and outcome.startswith(f"the {hook[1]} "):
            return outcome.replace(f"the {hook[1]}", "it", 1)
        return outcome


@lru_cache(maxsize=256)
def _nested(grid: HookGrid, options: tuple[int, ...]) -> dict[int, list[Place]]:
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


def blank_board(puzzle: Hooks) -> HookBoard:
    """The candidates that the rules leave, before any clue or mark is considered."""
    grid = grid_of(puzzle.size)
    options = [EMPTY | bits_of(grid.labels)] * len(grid.unknowns)
    corners = dict(zip(grid.sides, puzzle.corners or (), strict=False))
    for side in grid.sides:
        places = (p for p in grid.places[side] if corners.get(side, p.corner) == p.corner)
        options[grid.place_of(side)] = bits_of(place.number for place in places)
        labels = [side] if puzzle.label_equals_hook_size else grid.labels
        options[grid.label_of(side)] = bits_of(labels)
    return HookBoard(grid, options)


def hook_phrase(side: int) -> str:
    return f"the {side}x{side} hook"


def hooks_phrase(sides: Sequence[int]) -> str:
    """Words for any one of these hooks, such as "the 3x3 or 4x4 hook"."""
    if len(sides) > 2 and max(sides) - min(sides) == len(sides) - 1:
        return f"a hook from {min(sides)}x{min(sides)} to {max(sides)}x{max(sides)}"
    return f"the {either(f'{side}x{side}' for side in sides)} hook"


def place_phrase(grid: HookGrid, place: Place) -> str:
    bend = grid.name(place.bend)
    return bend if place.cells.bit_count() == 1 else f"{bend} ({_CORNERS[place.corner]})"


def _of_hooks(sides: Sequence[str], what: str) -> str:
    if len(sides) == 1:
        return f"the {sides[0]} hook {what}"
    each = "" if what.startswith("cannot") else "each of "
    return f"{each}the {listed(sides, len(sides))} hooks {what}"


def _of_label(board: HookBoard, side: int) -> str:
    labels = board.labels(side)
    excluded = [label for label in board.grid.labels if label not in labels]
    if not labels:
        return "has no label left"
    if excluded and len(labels) > len(excluded) + 1:
        return f"cannot have the label {either(excluded)}"
    return f"has the label {either(labels)}"


def _of_place(board: HookBoard, side: int) -> str:
    places = [place_phrase(board.grid, place) for place in board.places[side]]
    if not places:
        return "has nowhere to lie"
    return f"{'is' if side == 1 else 'bends at'} {either(places)}"
