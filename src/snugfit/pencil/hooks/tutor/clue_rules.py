"""What a clue about a line, a cell's neighbours or a region leaves for its cells."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from snugfit.core.grouping import keys_by_value
from snugfit.pencil import Level
from snugfit.pencil.bit_grid import bits_of, members
from snugfit.pencil.hooks.clues import CellClue, Clue, OutsideClue, name_of
from snugfit.pencil.hooks.measures import MEASURES, MET, Measure, Reading, grid_total
from snugfit.pencil.hooks.tutor.board import HookBoard, HookGrid
from snugfit.pencil.hooks.words import clue_phrase, measure_words
from snugfit.pencil.rules.rule import Reason
from snugfit.pencil.tutor.candidate_rules import CandidateRule, Options
from snugfit.pencil.tutor.candidates import either

_MOST_STATES = 1_500  # of a measure's automaton, over all the cells
_MOST_TRIES = 1_500  # of a value in a cell, when listing the ways
_MOST_WAYS = 12

Moves = list[dict[Hashable, dict[int, Hashable]]]  # by position, state and value: the next state
Way = tuple[int, ...]  # values for the first cells, as many as the clue cares about


@lru_cache(maxsize=128)  # two rules ask in each round
def _moves_of(measure: Measure, cells: tuple[int, ...]) -> Moves | None:
    """The automaton's moves that lead on to meeting the clue, or None if there are too many."""
    step, moves, count = measure.step, Moves(), 0
    states: set[Hashable] = {measure.start}
    for position, options in enumerate(cells):
        left, values = len(cells) - position, list(members(options))
        layer: dict[Hashable, dict[int, Hashable]] = {}
        reached: set[Hashable] = set()
        for state in states:
            layer[state] = {v: to for v in values if (to := step(state, v, left)) is not None}
            reached.update(layer[state].values())
            if count + len(reached) > _MOST_STATES:
                return None
        moves.append(layer)
        states, count = reached, count + len(reached)
    states = {state for state in states if step(state, 0, 0) is not None}
    for layer in reversed(moves):
        for state, ways in layer.items():
            layer[state] = {value: to for value, to in ways.items() if to in states}
        states = {state for state, ways in layer.items() if ways}
    return moves


@lru_cache(maxsize=2**16)
def _hooks_allow(labels: tuple[int, ...], is_line: bool) -> bool:
    if any(labels.count(label) > label for label in labels):
        return False
    if not is_line:
        return True
    # A line runs along an arm of one hook, and crosses others once each, outside that arm.
    runs = [len(list(run)) for _, run in groupby(labels)]
    return len(runs) == len(set(labels)) and sum(n > 1 for n in runs) <= 1


def _ways_phrase(ways: Iterable[Way]) -> str:
    return either(f"[{' '.join(str(value or '.') for value in way)}]" for way in ways)


class _OfReading(CandidateRule):
    def __init__(self, grid: HookGrid, clue: Clue, reading: Reading) -> None:
        self.clue, self.clue_name, self._reading = clue, name_of(clue), reading
        self.watched = list(map(grid.cell, reading.cells))
        self._measure = MEASURES[reading.measure](int(reading.value), grid.size)

    def _moves(self, board: HookBoard) -> Moves | None:
        return _moves_of(self._measure, tuple(board.options[cell] for cell in self.watched))

    def _ways(self, board: HookBoard, by_hooks: bool) -> list[Way] | None:
        """The ways to meet the clue, if they are few."""
        if (moves := self._moves(board)) is None:
            return None
        ways, is_line = list[Way](), isinstance(self.clue, OutsideClue)
        waiting: list[tuple[Way, Hashable]] = [((), self._measure.start)]
        for _ in range(_MOST_TRIES):
            if not waiting or len(ways) > _MOST_WAYS:
                break
            way, state = waiting.pop()
            if by_hooks and not _hooks_allow(tuple(filter(None, way)), is_line):
                continue
            if state != MET and len(way) < len(moves):
                waiting += [((*way, value), to) for value, to in moves[len(way)][state].items()]
            elif self._measure.really_holds(way):
                ways.append(way)
        return None if waiting or len(ways) > _MOST_WAYS else ways[::-1]

    def _statement(self, board: HookBoard) -> str:
        if isinstance(self.clue, OutsideClue):
            return f"{clue_phrase(self.clue)} is {measure_words(self.clue.measure).in_hint}"
        if isinstance(self.clue, CellClue):
            return f"{clue_phrase(self.clue)} is the sum of its neighbours"
        first = board.grid.name(self.watched[0])
        share = f"an equal share of the grid's {grid_total(board.grid.size)}"
        return f"The region of {first} must sum to {self._reading.value}, {share}"

    def _listing(self, board: HookBoard, ways: Sequence[Way]) -> str:
        if not ways:
            return "nothing that its cells can hold gives that"
        if not isinstance(self.clue, OutsideClue):
            return self._sum_listing(board, ways)
        verb = "read" if all(len(way) == len(self.watched) for way in ways) else "begin"
        return f"the line can only {verb} {_ways_phrase(ways)}"

    def _sum_listing(self, board: HookBoard, ways: Sequence[Way]) -> str:
        """List the ways to make a sum. Order plays no part, so decided cells are left out."""
        undecided = [at for at, cell in enumerate(self.watched) if board.value(cell) is None]
        cells = board.grid.names(bits_of(self.watched[at] for at in undecided))
        if len(undecided) < 2:
            return f"only {cells} is open" if undecided else "no cell is open"
        undecided.sort(key=self.watched.__getitem__)
        parts = (tuple(way[at] for at in undecided) for way in ways)
        return f"{cells} can only read {_ways_phrase(parts)}"


class ClueAllows(_OfReading):
    """A cell cannot hold a value with which its clue cannot be met."""

    name, level = "clue", Level.EASY

    def allows(self, board: HookBoard) -> Options:
        if (moves := self._moves(board)) is None:
            return {}
        options, states = {}, {self._measure.start}
        for cell, layer in zip(self.watched, moves, strict=True):
            options[cell] = bits_of(value for state in states for value in layer[state])
            states = {to for state in states for to in layer[state].values()}
        return options

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        words, look = self._statement(board), bits_of(self.watched)
        ways = self._ways(board, by_hooks=False)
        if self._reading.measure == "SUM" and (known := self._known_sum(board)):
            words += f"; {known}"
        if ways is not None and len(ways) <= _MOST_WAYS // 2:
            words += f"; {self._listing(board, ways)}"
        elif self._reading.measure != "FIRST-DIGIT":
            words += f"; {self._failures(board, removed)}"
        return Reason(words, look)

    def _failures(self, board: HookBoard, removed: Options) -> str:
        lost = {board.grid.name(c): board.options[c] & removed[c] for c in sorted(removed)}
        cases = (
            f"with {either(value or 'a gap' for value in members(values))} at {either(cells)}"
            for values, cells in keys_by_value(lost).items()
            if values
        )
        return f"the other cells could not bring that about {', nor '.join(cases)}"

    def _known_sum(self, board: HookBoard) -> str:
        total = sum(board.value(cell) or 0 for cell in self.watched)
        rest = int(self._reading.value) - total
        if not total or rest < 0:
            return ""
        return f"the labels in place make {total}" + (f", which leaves {rest}" if rest else "")


class FewWays(_OfReading):
    """Of the ways to meet a clue, only a few suit the hooks."""

    name, level = "few-ways", Level.MEDIUM

    def allows(self, board: HookBoard) -> Options:
        if (ways := self._ways(board, by_hooks=True)) is None:
            return {}
        cells = self.watched[: min(map(len, ways), default=1)]
        return {cell: bits_of(way[at] for way in ways) for at, cell in enumerate(cells)}

    def reason(self, board: HookBoard, removed: Options) -> Reason:
        ways, words = self._ways(board, by_hooks=True) or [], self._statement(board)
        if ways != self._ways(board, by_hooks=False):
            words += "; no label shows more often than it says"
            if isinstance(self.clue, OutsideClue):
                words += ", and in a line just one can repeat, with no other in between"
        return Reason(f"{words}; {self._listing(board, ways)}", bits_of(self.watched))
