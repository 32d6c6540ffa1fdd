"""The rules about hooks and labels: where a hook can bend, and which label it then holds.

Those about one label apply even while its hook is not known.
"""

from collections.abc import Sequence

from snugfit.core.grouping import keys_by_value
from snugfit.pencil import Level
from snugfit.pencil.bit_grid import bits_of, lowest, members
from snugfit.pencil.hooks.tutor.board import (
    FEW_PLACES,
    HookBoard,
    HookGrid,
    Place,
    hook_phrase,
    hooks_phrase,
    place_phrase,
)
from snugfit.pencil.rules.rule import Reason
from snugfit.pencil.tutor.candidate_rules import CandidateRule, Options
from snugfit.pencil.tutor.candidates import EMPTY, either
from snugfit.text.wording import listed, plural


def _fits(board: HookBoard, place: Place, label: int) -> bool:
    filled, room = place.cells & board.filled, place.cells & board.may_hold[label]
    strays = filled & ~room or board.holding[label] & ~place.cells
    return not strays and filled.bit_count() <= label <= room.bit_count()


def _misfit(board: HookBoard, place: Place, label: int) -> Reason:
    """Say why a hook in this place cannot have this label, in words to follow "it would"."""
    grid = board.grid
    filled, room = place.cells & board.filled, place.cells & board.may_hold[label]
    if others := filled & ~room:
        other = lowest(others)
        which = "" if board.value(other) else f", which is not {label}"
        return Reason(f"hold {_content(board, other)}{which}", 1 << other)
    if missed := board.holding[label] & ~place.cells:
        return Reason(f"miss {_content(board, lowest(missed))}", 1 << lowest(missed))
    if filled.bit_count() > label:
        return Reason(f"have too many filled cells ({grid.names(filled)})", filled)
    if not room:
        return Reason(f"have no room for a {label}", place.cells)
    return Reason(f"have room for only {room.bit_count()} of the {label}s", place.cells)


def _why_unfit(board: HookBoard, place: Place, labels: list[int]) -> Reason:
    """Say why a hook in this place can have none of the labels, in words to follow "it would"."""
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
        words, look, _ = _misfit(board, place, shown[0])
        words = words.replace("hold", "also", 1) if words.startswith("hold") else words
        return Reason(f"hold {contents} but {words}", look | bits_of(cells))
    missed = [label for label in labels if board.holding[label]]
    seen = (_content(board, lowest(board.holding[label])) for label in missed)
    cases = [f"miss {listed(seen)}"] if missed else []
    for label in labels:
        if label not in missed:
            cases.append(f"as the hook of {label}s {_misfit(board, place, label).words}")
    return Reason(", and ".join(cases), place.cells)


def _cases(board: HookBoard, places: Sequence[Place], labels: list[int]) -> Reason:
    """Why each of the places fits with none of the labels."""
    alike: dict[str, list[str]] = {}
    look = 0
    for place in places:
        why = _why_unfit(board, place, labels)
        alike.setdefault(why.words, []).append(place_phrase(board.grid, place))
        look |= why.look
    cases = (f"at {either(bends)} it would {why}" for why, bends in alike.items())
    return Reason("; ".join(cases), look)


def _shown_in(board: HookBoard, places: Sequence[Place]) -> int:
    """A cell with a label from each of the places, or nothing if one of them has none."""
    labelled = sum(board.holding[1:])
    cells = [place.cells & labelled for place in places]
    return bits_of(map(lowest, cells)) if all(cells) else 0


def _content(board: HookBoard, cell: int) -> str:
    where, label = board.grid.name(cell), board.value(cell)
    return f"the {label} at {where}" if label else f"the filled {where}"


class _OfHook(CandidateRule):
    def __init__(self, grid: HookGrid, side: int) -> None:
        self.side = side
        self._its_place, self._its_label = grid.place_of(side), grid.label_of(side)  # unknowns
        self.watched = [*grid.cells, *map(grid.place_of, grid.sides), self._its_label]

    def _named(self, board: HookBoard) -> str:
        labels = board.labels(self.side)
        return hook_phrase(self.side) + (f" (of {labels[0]}s)" if len(labels) == 1 else "")

    def _label_if_placed(self, board: HookBoard) -> int | None:
        """The hook's label, if both that and its place are known."""
        return board.value(self._its_label) if len(board.places[self.side]) == 1 else None

    def _nesting(self, board: HookBoard) -> str:
        """Words for when the other hooks have ruled out some of its places."""
        own = board.options[self._its_place]
        return ", to nest with the others" if len(board.places[self.side]) < own.bit_count() else ""


class Bend(_OfHook):
    """A hook holds all the cells of one label, and no other label."""

    name, level = "bend", Level.EASY

    def allows(self, board: HookBoard) -> Options:
        if len(board.places[self.side]) > FEW_PLACES:
            return {}
        fit, unfit = self._split(board)
        options = {self._its_place: ~bits_of(place.number for place in unfit)}
        if shown := _shown_in(board, fit):
            labels = (lowest(board.options[cell]) for cell in members(shown))
            options[self._its_label] = bits_of(labels)
        return options

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        fit, unfit = self._split(board)
        shown = _shown_in(board, fit) if self._its_label in removed else 0
        held = either(_content(board, cell) for cell in members(shown)) if shown else ""
        if not unfit:
            wherever = "Wherever it bends, " if len(fit) > 1 else ""
            return Reason(f"{wherever}{hook_phrase(self.side)} holds {held}", shown)
        words, look, _ = _cases(board, unfit, board.labels(self.side))
        words += f"; otherwise it holds {held}" if held else ""
        verb = "lie" if self.side == 1 else "bend"
        tried = f"Try where {self._named(board)} can {verb}{self._nesting(board)}"
        return Reason(f"{tried}: {words}", look | shown)

    def _split(self, board: HookBoard) -> tuple[list[Place], list[Place]]:
        """Split the hook's places into those that fit with some label, and the others."""
        places, labels = board.places[self.side], board.labels(self.side)
        fit = [place for place in places if any(_fits(board, place, label) for label in labels)]
        return fit, [place for place in places if place not in fit]


class HookLabel(_OfHook):
    """Some labels fit a hook in none of its places."""

    name, level = "label", Level.EASY

    def allows(self, board: HookBoard) -> Options:
        places, labels = board.places[self.side], board.labels(self.side)
        if len(places) > FEW_PLACES:
            beyond = ~board.reach(self.side)
            kept = (label for label in labels if not board.holding[label] & beyond)
        else:
            kept = (label for label in labels if any(_fits(board, p, label) for p in places))
        return {self._its_label: bits_of(kept)}

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        places, hook = board.places[self.side], hook_phrase(self.side)
        lost = list(members(board.options[self._its_label] & ~self.allows(board)[self._its_label]))
        if len(places) > FEW_PLACES:
            beyond = ~board.reach(self.side)
            far = [lowest(board.holding[label] & beyond) for label in lost]
            missed = either(_content(board, cell) for cell in far)
            return Reason(f"Wherever it bends, {hook} cannot reach {missed}", bits_of(far))
        words, look, _ = _cases(board, places, lost)
        which = "any label" if len(lost) == board.grid.size else f"the label {either(lost)}"
        return Reason(f"Try {hook} with {which}{self._nesting(board)}: {words}", look)


class HookSize(CandidateRule):
    """A hook has at least as many cells as its label."""

    name, level = "hook-size", Level.EASY

    def allows(self, board: HookBoard) -> Options:
        grid = board.grid
        return {grid.label_of(s): bits_of(range(1 + (s > 1), 2 * s)) for s in grid.sides}

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        sides = sorted(map(board.grid.side_of, removed))
        if sides == [1]:
            return Reason("A hook has as many filled cells as its label")
        words = "The label 1 is needed for the 1x1 hook"
        if small := [side for side in sides if 1 < 2 * side - 1 < board.grid.size]:
            hooks = listed(f"{side}x{side}" for side in small)
            have = "hook has" if len(small) == 1 else "hooks have"
            words += f", and the {hooks} {have} only {listed(2 * s - 1 for s in small)} cells"
        return Reason(words)


class LabelOnce(CandidateRule):
    """Each label goes to just one hook."""

    name, level = "label-once", Level.EASY

    def __init__(self, grid: HookGrid, label: int) -> None:
        self.label, self.watched = label, grid.hook_labels

    def allows(self, board: HookBoard) -> Options:
        takers = [each for each in self.watched if board.options[each] >> self.label & 1]
        if (owner := self._owner(board)) is not None:
            return {each: ~(1 << self.label) for each in takers if each != owner}
        return {takers[0]: 1 << self.label} if len(takers) == 1 else {}

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        if (owner := self._owner(board)) is None:
            return Reason(f"No other hook can have the label {self.label}")
        hook = hook_phrase(board.grid.side_of(owner))
        return Reason(f"The label {self.label} is taken by {hook}")

    def _owner(self, board: HookBoard) -> int | None:
        return next((each for each in self.watched if board.value(each) == self.label), None)


class LabelPair(CandidateRule):
    """Two hooks that have the same two labels left take both."""

    name, level = "label-pair", Level.MEDIUM

    def __init__(self, grid: HookGrid, side: int) -> None:
        self.side, self.watched = side, grid.hook_labels

    def allows(self, board: HookBoard) -> Options:
        if not (pair := self._pair(board)):
            return {}
        return {each: ~board.options[pair[0]] for each in self.watched if each not in pair}

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        hooks = listed(hook_phrase(board.grid.side_of(each)) for each in self._pair(board))
        return Reason(f"{hooks} take {listed(board.labels(self.side))} between them")

    def _pair(self, board: HookBoard) -> list[int]:
        labels = board.options[board.grid.label_of(self.side)]
        alike = [each for each in self.watched if board.options[each] == labels]
        return alike[:2] if labels.bit_count() == 2 and len(alike) > 1 else []


class InHook(CandidateRule):
    """A filled cell shows the label of a hook that can reach it."""

    name, level = "in-hook", Level.EASY

    def allows(self, board: HookBoard) -> Options:
        options = dict.fromkeys(board.grid.cells, EMPTY)
        for side in board.grid.sides:
            labels = board.options[board.grid.label_of(side)]
            for cell in members(board.reach(side)):
                options[cell] |= labels
        return options

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        grid = board.grid
        reach = {side: board.reach(side) for side in grid.sides}
        hooks = {cell: tuple(s for s in grid.sides if reach[s] >> cell & 1) for cell in removed}
        cases = []
        for sides, alike in keys_by_value(hooks).items():
            cells = bits_of(alike)
            verb = "can lie only" if len(sides) > 1 else "lies" if cells.bit_count() == 1 else "lie"
            cases.append(f"{grid.names(cells)} {verb} in {_with_labels(board, sides, cells)}")
        return Reason("; ".join(cases), bits_of(removed))


def _with_labels(board: HookBoard, sides: Sequence[int], cells: int) -> str:
    """Name the hooks, and say what matters about their labels to these cells."""
    if not sides:
        return "no hook"
    labels = sorted({label for side in sides for label in board.labels(side)})
    if len(labels) == 1:
        return f"{hooks_phrase(sides)} (of {labels[0]}s)"
    lost = [n for n in board.grid.labels if n not in labels and board.may_hold[n] & cells]
    if lost and len(lost) < len(labels):
        return f"{hooks_phrase(sides)}, which cannot have the label {either(lost)}"
    return f"{hooks_phrase(sides)}, whose label is {either(labels or ['none'])}"


class FullHook(_OfHook):
    """A hook that has all its filled cells has no more."""

    name, level = "full-hook", Level.EASY

    def allows(self, board: HookBoard) -> Options:
        if not (label := self._label_if_placed(board)):
            return {}
        cells = board.places[self.side][0].cells
        if (cells & board.filled).bit_count() != label:
            return {}
        return dict.fromkeys(members(cells & ~board.filled), EMPTY)

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        cells, (label,) = board.reach(self.side), board.labels(self.side)
        filled = board.grid.names(cells & board.filled)
        has = f"{self._named(board)} has its {plural(label, 'filled cell')}"
        return Reason(f"{has} ({filled})", cells)


class ExhaustedHook(_OfHook):
    """A hook that has no cell to spare fills all that are left."""

    name, level = "exhausted-hook", Level.EASY

    def allows(self, board: HookBoard) -> Options:
        if not (label := self._label_if_placed(board)):
            return {}
        room = board.places[self.side][0].cells & board.may_hold[label]
        return dict.fromkeys(members(room), 1 << label) if room.bit_count() == label else {}

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        cells, (label,) = board.reach(self.side), board.labels(self.side)
        room = board.grid.names(cells & board.may_hold[label])
        needs = f"{self._named(board)} needs {plural(label, 'filled cell')}"
        return Reason(f"{needs}, and has just {room} to fill", cells)


class LabelDone(CandidateRule):
    """A label shows as often as it says, and no more."""

    name, level = "label-done", Level.EASY

    def __init__(self, grid: HookGrid, label: int) -> None:
        self.label, self.watched = label, grid.cells

    def allows(self, board: HookBoard) -> Options:
        shown = members(board.holding[self.label])
        counted = bits_of(list(shown)[: self.label])
        if counted.bit_count() < self.label:
            return {}
        return dict.fromkeys(members(board.may_hold[self.label] & ~counted), ~(1 << self.label))

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        shown = board.holding[self.label] & ~bits_of(removed)
        which = "The only 1 is" if self.label == 1 else f"The {self.label}s are all placed,"
        return Reason(f"{which} at {board.grid.names(shown)}", shown)


class _OfLabel(CandidateRule):
    """The cells with one label lie in one hook, so those that show it say where that can be."""

    def __init__(self, grid: HookGrid, label: int) -> None:
        self.label, self.watched = label, grid.unknowns

    def _hooks_for(self, board: HookBoard) -> list[tuple[int, Place]]:
        """Each side and place with which a hook fits this label."""
        grid, label, shown = board.grid, self.label, board.holding[self.label]
        return [
            (side, place)
            for side in (grid.sides[:-1] if label > 1 else [1])
            if board.options[grid.label_of(side)] >> label & 1
            for place in board.places[side]
            if place.cells & shown == shown and _fits(board, place, label)
        ]

    def _demands(self, board: HookBoard) -> str:
        """Say what a hook must do in order to have this label."""
        label, shown = self.label, board.holding[self.label]
        which = f"the {label}{'s' if shown.bit_count() > 1 else ''}"
        where = board.grid.names(shown)
        room = f"room for {label} and " if shown.bit_count() < label else ""
        return f"hold {which} at {where}, with {room}no other label"


class OneHook(_OfLabel):
    """Only one hook can take in the cells that show a label."""

    name, level = "one-hook", Level.EASY

    def allows(self, board: HookBoard) -> Options:
        if not board.holding[self.label] or len(hooks := self._hooks_for(board)) > 1:
            return {}
        if not hooks:
            return {lowest(board.holding[self.label]): 0}
        ((side, place),) = hooks
        return {
            board.grid.label_of(side): 1 << self.label,
            board.grid.place_of(side): 1 << place.number,
        }

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        shown = board.holding[self.label]
        if not self._hooks_for(board):
            return Reason(f"No hook can {self._demands(board)}", shown)
        if self.label == 1:
            return Reason(f"The 1 at {board.grid.names(shown)} is a hook by itself", shown)
        return Reason(f"There is just one way for a hook to {self._demands(board)}", shown)


class LabelReach(_OfLabel):
    """Several hooks can take in the cells that show a label, but they have something in common."""

    name, level = "reach", Level.MEDIUM

    def allows(self, board: HookBoard) -> Options:
        grid, label = board.grid, self.label
        if not board.holding[label] or not (hooks := self._hooks_for(board)):
            return {}
        room, sides = 0, {side for side, _ in hooks}
        for _, place in hooks:
            room |= place.cells & board.may_hold[label]
        options = dict.fromkeys(members(board.may_hold[label] & ~room), ~(1 << label))
        options |= {grid.label_of(side): ~(1 << label) for side in grid.sides if side not in sides}
        if room.bit_count() == label and len(hooks) <= FEW_PLACES:
            options |= dict.fromkeys(members(room), 1 << label)
        if len(sides) == 1 and len(hooks) <= FEW_PLACES:
            options[grid.label_of(*sides)] = 1 << label
            options[grid.place_of(*sides)] = bits_of(place.number for _, place in hooks)
        return options

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        grid, hooks, shown = board.grid, self._hooks_for(board), board.holding[self.label]
        if len(hooks) <= FEW_PLACES:
            each = (f"{hook_phrase(side)} at {place_phrase(grid, place)}" for side, place in hooks)
            return Reason(f"Only {either(each)} can {self._demands(board)}", shown)
        sides = sorted({side for side, _ in hooks})
        words = f"Only {hooks_phrase(sides)} can {self._demands(board)}"
        if cells := bits_of(unknown for unknown in removed if unknown in grid.cells):
            each = (grid.name(cell) for cell in members(cells))
            words += f"; and then it cannot have a {self.label} at {either(each)} too"
        return Reason(words, shown)
