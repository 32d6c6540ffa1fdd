"""The rules about one label, which apply even while its hook is not known."""

from __future__ import annotations

from snugfit.pencil.hooks.tutor.board import Board
from snugfit.pencil.hooks.tutor.grid import Grid, Place, bits_of, lowest, members
from snugfit.pencil.hooks.tutor.phrases import (
    FEW_PLACES,
    cells_phrase,
    either,
    hook_phrase,
    hooks_phrase,
    place_phrase,
)
from snugfit.pencil.hooks.tutor.rule import Level, Options, Reason, Rule
from snugfit.pencil.hooks.tutor.rules.hooks import fits


class LabelDone(Rule):
    """A label shows as often as it says, and no more."""

    name, level = "label-done", Level.EASY

    def __init__(self, grid: Grid, label: int) -> None:
        self.label, self.watched = label, grid.cells

    def leaves(self, board: Board) -> Options:
        shown = members(board.holding[self.label])
        counted = bits_of(list(shown)[: self.label])
        if counted.bit_count() < self.label:
            return {}
        return dict.fromkeys(members(board.may_hold[self.label] & ~counted), ~(1 << self.label))

    def reason(self, board: Board, removed: Options) -> Reason:
        shown = board.holding[self.label] & ~bits_of(removed)
        which = "The only 1 is" if self.label == 1 else f"The {self.label}s are all placed,"
        return Reason(f"{which} at {cells_phrase(board.grid, shown)}", shown)


class _OfLabel(Rule):
    """The cells with one label lie in one hook, so those that show it say where that can be."""

    def __init__(self, grid: Grid, label: int) -> None:
        self.label, self.watched = label, grid.unknowns

    def _homes(self, board: Board) -> list[tuple[int, Place]]:
        """Each side and place with which a hook fits this label."""
        grid, label, shown = board.grid, self.label, board.holding[self.label]
        return [
            (side, place)
            for side in (grid.sides[:-1] if label > 1 else [1])
            if board.options[grid.label_of(side)] >> label & 1
            for place in board.places[side]
            if place.cells & shown == shown and fits(board, place, label)
        ]

    def _demands(self, board: Board) -> str:
        """What a hook must do, to be this label's."""
        label, shown = self.label, board.holding[self.label]
        which = f"the {label}{'s' if shown.bit_count() > 1 else ''}"
        where = cells_phrase(board.grid, shown)
        room = f"room for {label} and " if shown.bit_count() < label else ""
        return f"hold {which} at {where}, with {room}no other label"


class OneHook(_OfLabel):
    """Only one hook can take in the cells that show a label."""

    name, level = "one-hook", Level.EASY

    def leaves(self, board: Board) -> Options:
        if not board.holding[self.label] or len(homes := self._homes(board)) > 1:
            return {}
        if not homes:
            return {lowest(board.holding[self.label]): 0}
        ((side, place),) = homes
        return {
            board.grid.label_of(side): 1 << self.label,
            board.grid.place_of(side): 1 << place.number,
        }

    def reason(self, board: Board, removed: Options) -> Reason:
        shown = board.holding[self.label]
        if not self._homes(board):
            return Reason(f"No hook can {self._demands(board)}", shown)
        if self.label == 1:
            return Reason(f"The 1 at {cells_phrase(board.grid, shown)} is a hook by itself", shown)
        return Reason(f"There is just one way for a hook to {self._demands(board)}", shown)


class LabelReach(_OfLabel):
    """Several hooks can take in the cells that show a label, but they have something in common."""

    name, level = "reach", Level.MEDIUM

    def leaves(self, board: Board) -> Options:
        grid, label = board.grid, self.label
        if not board.holding[label] or not (homes := self._homes(board)):
            return {}
        room, sides = 0, {side for side, _ in homes}
        for _, place in homes:
            room |= place.cells & board.may_hold[label]
        options = dict.fromkeys(members(board.may_hold[label] & ~room), ~(1 << label))
        options |= {grid.label_of(side): ~(1 << label) for side in grid.sides if side not in sides}
        if room.bit_count() == label and len(homes) <= FEW_PLACES:
            options |= dict.fromkeys(members(room), 1 << label)
        if len(sides) == 1 and len(homes) <= FEW_PLACES:
            options[grid.label_of(*sides)] = 1 << label
            options[grid.place_of(*sides)] = bits_of(place.number for _, place in homes)
        return options

    def reason(self, board: Board, removed: Options) -> Reason:
        grid, homes, shown = board.grid, self._homes(board), board.holding[self.label]
        if len(homes) <= FEW_PLACES:
            each = (f"{hook_phrase(side)} at {place_phrase(grid, place)}" for side, place in homes)
            return Reason(f"Only {either(each)} can {self._demands(board)}", shown)
        sides = sorted({side for side, _ in homes})
        words = f"Only {hooks_phrase(sides)} can {self._demands(board)}"
        if cells := bits_of(unknown for unknown in removed if unknown in grid.cells):
            each = (cells_phrase(grid, 1 << cell) for cell in members(cells))
            words += f"; and then it cannot have a {self.label} at {either(each)} too"
        return Reason(words, shown)
