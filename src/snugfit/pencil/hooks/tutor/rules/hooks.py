"""The rules about one hook: where it can bend, which label it can have, and what it then holds."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence

from snugfit.pencil.hooks.tutor.board import EMPTY, Board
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
from snugfit.text.wording import listed, plural


def fits(board: Board, place: Place, label: int) -> bool:
    filled, room = place.cells & board.filled, place.cells & board.may_hold[label]
    strays = filled & ~room or board.holding[label] & ~place.cells
    return not strays and filled.bit_count() <= label <= room.bit_count()


def _misfit(board: Board, place: Place, label: int) -> Reason:
    """Why it does not fit, in words to follow "it would"."""
    grid = board.grid
    filled, room = place.cells & board.filled, place.cells & board.may_hold[label]
    if others := filled & ~room:
        other = lowest(others)
        which = "" if board.value(other) else f", which is not {label}"
        return Reason(f"hold {_content(board, other)}{which}", 1 << other)
    if missed := board.holding[label] & ~place.cells:
        return Reason(f"miss {_content(board, lowest(missed))}", 1 << lowest(missed))
    if filled.bit_count() > label:
        return Reason(f"have too many filled cells ({cells_phrase(grid, filled)})", filled)
    if not room:
        return Reason(f"have no room for a {label}", place.cells)
    return Reason(f"have room for only {room.bit_count()} of the {label}s", place.cells)


def _why_unfit(board: Board, place: Place, labels: list[int]) -> Reason:
    """Why it fits with none of these labels, in words to follow "it would"."""
    shown = [label for label in board.grid.labels if board.holding[label] & place.cells]
    cells = [lowest(board.holding[label] & place.cells) for label in shown[:2]]
    contents = listed(_content(board, cell) for cell in cells)
    if len(shown) > 1:
        return Reason(f"hold both {contents}", bits_of(cells))
    if shown and shown[0] not in labels:
        return Reason(f"hold {contents}", bits_of(cells))
    if len(labels) == 1:
        return _misfit(board, place, labels[0])
    if shown:
        words, look = _misfit(board, place, shown[0])
        words = words.replace("hold", "also", 1) if words.startswith("hold") else words
        return Reason(f"hold {contents} but {words}", look | bits_of(cells))
    missed = [label for label in labels if board.holding[label]]
    seen = (_content(board, lowest(board.holding[label])) for label in missed)
    cases = [f"miss {listed(seen)}"] if missed else []
    for label in labels:
        if label not in missed:
            cases.append(f"as the hook of {label}s {_misfit(board, place, label).words}")
    return Reason(", and ".join(cases), place.cells)


def _cases(board: Board, places: Sequence[Place], labels: list[int]) -> Reason:
    """Why each of the places fits with none of the labels."""
    alike: dict[str, list[str]] = {}
    look = 0
    for place in places:
        why = _why_unfit(board, place, labels)
        alike.setdefault(why.words, []).append(place_phrase(board.grid, place))
        look |= why.look
    cases = (f"at {either(bends)} it would {why}" for why, bends in alike.items())
    return Reason("; ".join(cases), look)


def _shown_in(board: Board, places: Sequence[Place]) -> int:
    """A cell with a label from each of the places, or nothing if one of them has none."""
    labelled = sum(board.holding[1:])
    cells = [place.cells & labelled for place in places]
    return bits_of(map(lowest, cells)) if all(cells) else 0


def _content(board: Board, cell: int) -> str:
    where, label = cells_phrase(board.grid, 1 << cell), board.value(cell)
    return f"the {label} at {where}" if label else f"the filled {where}"


class _OfHook(Rule):
    def __init__(self, grid: Grid, side: int) -> None:
        self.side = side
        self.watched = [*grid.cells, *map(grid.place_of, grid.sides), grid.label_of(side)]

    def _named(self, board: Board) -> str:
        labels = board.labels(self.side)
        return hook_phrase(self.side) + (f" (of {labels[0]}s)" if len(labels) == 1 else "")

    def _nesting(self, board: Board) -> str:
        """Words for when the other hooks have ruled out some of its places."""
        own = board.options[board.grid.place_of(self.side)]
        return ", to nest with the others" if len(board.places[self.side]) < own.bit_count() else ""


class Bend(_OfHook):
    """A hook holds all the cells of one label, and no other label."""

    name, level = "bend", Level.EASY

    def leaves(self, board: Board) -> Options:
        if len(board.places[self.side]) > FEW_PLACES:
            return {}
        fit, unfit = self._sorted(board)
        options = {board.grid.place_of(self.side): ~bits_of(place.number for place in unfit)}
        if shown := _shown_in(board, fit):
            labels = (lowest(board.options[cell]) for cell in members(shown))
            options[board.grid.label_of(self.side)] = bits_of(labels)
        return options

    def reason(self, board: Board, removed: Options) -> Reason:
        fit, unfit = self._sorted(board)
        shown = _shown_in(board, fit) if board.grid.label_of(self.side) in removed else 0
        held = either(_content(board, cell) for cell in members(shown)) if shown else ""
        if not unfit:
            wherever = "Wherever it bends, " if len(fit) > 1 else ""
            return Reason(f"{wherever}{hook_phrase(self.side)} holds {held}", shown)
        words, look = _cases(board, unfit, board.labels(self.side))
        words += f"; otherwise it holds {held}" if held else ""
        verb = "lie" if self.side == 1 else "bend"
        tried = f"Try where {self._named(board)} can {verb}{self._nesting(board)}"
        return Reason(f"{tried}: {words}", look | shown)

    def _sorted(self, board: Board) -> tuple[list[Place], list[Place]]:
        """The places that fit with some label, and the others."""
        places, labels = board.places[self.side], board.labels(self.side)
        fit = [place for place in places if any(fits(board, place, label) for label in labels)]
        return fit, [place for place in places if place not in fit]


class HookLabel(_OfHook):
    """Some labels fit a hook in none of its places."""

    name, level = "label", Level.EASY

    def leaves(self, board: Board) -> Options:
        places, labels = board.places[self.side], board.labels(self.side)
        if len(places) > FEW_PLACES:
            beyond = ~_reach(board, self.side)
            near = (label for label in labels if not board.holding[label] & beyond)
            return {board.grid.label_of(self.side): bits_of(near)}
        fitting = (label for label in labels if any(fits(board, p, label) for p in places))
        return {board.grid.label_of(self.side): bits_of(fitting)}

    def reason(self, board: Board, removed: Options) -> Reason:
        places, hook = board.places[self.side], hook_phrase(self.side)
        kept = self.leaves(board)[board.grid.label_of(self.side)]
        lost = board.options[board.grid.label_of(self.side)] & ~kept
        if len(places) > FEW_PLACES:
            beyond = ~_reach(board, self.side)
            far = [lowest(board.holding[label] & beyond) for label in members(lost)]
            missed = either(_content(board, cell) for cell in far)
            return Reason(f"Wherever it bends, {hook} cannot reach {missed}", bits_of(far))
        labels = list(members(lost))
        words, look = _cases(board, places, labels)
        which = "any label" if len(labels) == board.grid.size else f"the label {either(labels)}"
        return Reason(f"Try {hook} with {which}{self._nesting(board)}: {words}", look)


class HookSize(Rule):
    """A hook has at least as many cells as its label."""

    name, level = "hook-size", Level.EASY

    def __init__(self, grid: Grid) -> None:
        self.watched = list(map(grid.label_of, grid.sides))

    def leaves(self, board: Board) -> Options:
        grid = board.grid
        return {grid.label_of(s): bits_of(range(1 + (s > 1), 2 * s)) for s in grid.sides}

    def reason(self, board: Board, removed: Options) -> Reason:
        sides = sorted(map(board.grid.side_of, removed))
        if sides == [1]:
            return Reason("A hook has as many filled cells as its label", 0)
        words = "The label 1 is needed for the 1x1 hook"
        if small := [side for side in sides if 1 < 2 * side - 1 < board.grid.size]:
            hooks = listed(f"{side}x{side}" for side in small)
            have = "hook has" if len(small) == 1 else "hooks have"
            words += f", and the {hooks} {have} only {listed(2 * s - 1 for s in small)} cells"
        return Reason(words, 0)


class LabelOnce(Rule):
    """Each label goes to just one hook."""

    name, level = "label-once", Level.EASY

    def __init__(self, grid: Grid, label: int) -> None:
        self.label, self.watched = label, list(map(grid.label_of, grid.sides))

    def leaves(self, board: Board) -> Options:
        takers = [each for each in self.watched if board.options[each] >> self.label & 1]
        if (owner := self._owner(board)) is not None:
            return {each: ~(1 << self.label) for each in takers if each != owner}
        return {takers[0]: 1 << self.label} if len(takers) == 1 else {}

    def reason(self, board: Board, removed: Options) -> Reason:
        if (owner := self._owner(board)) is None:
            return Reason(f"No other hook can have the label {self.label}", 0)
        return Reason(
            f"The label {self.label} is taken by {hook_phrase(board.grid.side_of(owner))}", 0
        )

    def _owner(self, board: Board) -> int | None:
        return next((each for each in self.watched if board.value(each) == self.label), None)


class LabelPair(Rule):
    """Two hooks that have the same two labels left take both."""

    name, level = "label-pair", Level.MEDIUM

    def __init__(self, grid: Grid, side: int) -> None:
        self.side, self.watched = side, list(map(grid.label_of, grid.sides))

    def leaves(self, board: Board) -> Options:
        if not (pair := self._pair(board)):
            return {}
        return {each: ~board.options[pair[0]] for each in self.watched if each not in pair}

    def reason(self, board: Board, removed: Options) -> Reason:
        hooks = listed(hook_phrase(board.grid.side_of(each)) for each in self._pair(board))
        return Reason(f"{hooks} take {listed(board.labels(self.side))} between them", 0)

    def _pair(self, board: Board) -> list[int]:
        labels = board.options[board.grid.label_of(self.side)]
        alike = [each for each in self.watched if board.options[each] == labels]
        return alike[:2] if labels.bit_count() == 2 and len(alike) > 1 else []


class InHook(Rule):
    """A filled cell shows the label of a hook that can reach it."""

    name, level = "in-hook", Level.EASY

    def __init__(self, grid: Grid) -> None:
        self.watched = grid.of_hooks

    def leaves(self, board: Board) -> Options:
        options = dict.fromkeys(board.grid.cells, EMPTY)
        for side in board.grid.sides:
            labels = board.options[board.grid.label_of(side)]
            for cell in members(_reach(board, side)):
                options[cell] |= labels
        return options

    def reason(self, board: Board, removed: Options) -> Reason:
        grid = board.grid
        reach = {side: _reach(board, side) for side in grid.sides}
        alike: dict[tuple[int, ...], int] = {}
        for cell in removed:
            sides = tuple(side for side in grid.sides if reach[side] >> cell & 1)
            alike[sides] = alike.get(sides, 0) | 1 << cell
        cases = []
        for sides, cells in alike.items():
            verb = "can lie only" if len(sides) > 1 else "lies" if cells.bit_count() == 1 else "lie"
            cases.append(
                f"{cells_phrase(grid, cells)} {verb} in {_with_labels(board, sides, cells)}"
            )
        return Reason("; ".join(cases), bits_of(removed))


def _with_labels(board: Board, sides: Sequence[int], cells: int) -> str:
    """The hooks, and what matters about their labels to these cells."""
    if not sides:
        return "no hook"
    labels = sorted({label for side in sides for label in board.labels(side)})
    if len(labels) == 1:
        return f"{hooks_phrase(sides)} (of {labels[0]}s)"
    lost = [n for n in board.grid.labels if n not in labels and board.may_hold[n] & cells]
    if lost and len(lost) < len(labels):
        return f"{hooks_phrase(sides)}, which cannot have the label {either(lost)}"
    return f"{hooks_phrase(sides)}, whose label is {either(labels or ['none'])}"


def _reach(board: Board, side: int) -> int:
    cells = 0
    for place in board.places[side]:
        cells |= place.cells
    return cells


class _Count(_OfHook):
    """It applies to a hook whose place and label are known."""

    def leaves(self, board: Board) -> Options:
        places, labels = board.places[self.side], board.labels(self.side)
        if len(places) != 1 or len(labels) != 1:
            return {}
        return self._counted(board, places[0].cells, labels[0])

    @abstractmethod
    def _counted(self, board: Board, cells: int, label: int) -> Options: ...


class FullHook(_Count):
    """A hook that has all its filled cells has no more."""

    name, level = "full-hook", Level.EASY

    def _counted(self, board: Board, cells: int, label: int) -> Options:
        if (cells & board.filled).bit_count() != label:
            return {}
        return dict.fromkeys(members(cells & ~board.filled), EMPTY)

    def reason(self, board: Board, removed: Options) -> Reason:
        cells, (label,) = _reach(board, self.side), board.labels(self.side)
        filled = cells_phrase(board.grid, cells & board.filled)
        return Reason(
            f"{self._named(board)} has its {plural(label, 'filled cell')} ({filled})", cells
        )


class ExhaustedHook(_Count):
    """A hook that has no cell to spare fills all that are left."""

    name, level = "exhausted-hook", Level.EASY

    def _counted(self, board: Board, cells: int, label: int) -> Options:
        room = cells & board.may_hold[label]
        return dict.fromkeys(members(room), 1 << label) if room.bit_count() == label else {}

    def reason(self, board: Board, removed: Options) -> Reason:
        cells, (label,) = _reach(board, self.side), board.labels(self.side)
        room = cells_phrase(board.grid, cells & board.may_hold[label])
        needs = f"{self._named(board)} needs {plural(label, 'filled cell')}"
        return Reason(f"{needs}, and has just {room} to fill", cells)
