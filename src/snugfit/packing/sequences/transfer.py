"""The transfer matrix of a strip, as one sparse factor for each cell.

A *state* is the cells ahead that are covered already, as bits. The tilings of a length are the
paths from the empty state to the empty state.
"""

from collections.abc import Iterator
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from snugfit.core.search import Search
from snugfit.packing.sequences.strips import Strip

_Steps = list[list[tuple[int, int]]]  # [cell]: from a state before it to one after it


class TooWide(Exception):
    """The strip is too wide for its matrix to be kept."""


class _Factor(NamedTuple):
    sources: Any  # [step], in the order of the states that they lead to
    starts: Any  # [state after]: its first step
    empty: int | None  # the empty state's number after it, if a slice can end so there


class TransferMatrix:
    def __init__(self, strip: Strip, most_steps: int, search: Search) -> None:
        self._search, self._ends = search, strip.ends
        steps = _without_dead_ends(_steps_of(strip, most_steps, search), strip.ends, search)
        # The empty state is always number 0 at the start, even if no tiling comes back to it.
        states = [sorted({after for _, after in each}) for each in steps]
        states[-1] = sorted({0, *states[-1]})
        self.states = sum(len(states[end - 1]) for end in strip.ends)
        """Between slices. No recurrence needs a higher order than this."""
        self.steps = sum(map(len, steps)) / len(strip.ends)
        """For each term."""
        self._first = len(states[-1])
        self._factors = [
            _factor(own, states[cell - 1], states[cell]) for cell, own in enumerate(steps)
        ]

    def terms(self) -> Iterator[int]:
        """From the length 0, without end."""
        ways = np.array([1] + [0] * (self._first - 1), object)
        yield 1
        for cell, (sources, starts, empty) in cycle(enumerate(self._factors, 1)):
            self._search.stop_if_due()
            ways = np.add.reduceat(np.append(ways, 0)[sources], starts)
            if cell in self._ends:
                yield 0 if empty is None else int(ways[empty])


def _steps_of(strip: Strip, most: int, search: Search) -> _Steps:
    cells = len(strip.placements)
    steps: _Steps = [[] for _ in range(cells)]
    met: list[set[int]] = [set() for _ in range(cells)]
    new = met[0] = {0}
    for cell, placements in cycle(enumerate(strip.placements)):
        if not new:
            break
        following = set()
        for state in search.watching(new):
            if len(steps[cell]) > most:
                raise TooWide
            for covered in [0] if state & 1 else placements:
                if not state & covered:
                    steps[cell].append((state, (state | covered) >> 1))
                    following.add((state | covered) >> 1)
        if sum(map(len, steps)) > most:
            raise TooWide
        new = following - met[(cell + 1) % cells]
        met[(cell + 1) % cells] |= new
    return steps


def _without_dead_ends(steps: _Steps, ends: list[int], search: Search) -> _Steps:
    """Keep the steps from which some slice can end with the empty state."""
    alive = [{0} if cell + 1 in ends else set[int]() for cell in range(len(steps))]  # after each
    known = 0
    while known < sum(map(len, alive)):
        known = sum(map(len, alive))
        for cell in reversed(range(len(steps))):
            search.stop_if_due()
            alive[cell - 1] |= {before for before, after in steps[cell] if after in alive[cell]}
    return [[each for each in own if each[1] in alive[cell]] for cell, own in enumerate(steps)]


def _factor(steps: list[tuple[int, int]], before: list[int], after: list[int]) -> _Factor:
    """Source -1 has no ways. It gives each state one step at least, as NumPy's sums need."""
    numbers = {state: number for number, state in enumerate(before)}
    sources: dict[int, list[int]] = {state: [] for state in after}
    for source, state in steps:
        sources[state].append(numbers[source])
    groups = [each or [-1] for each in sources.values()]
    starts = np.cumsum([0, *map(len, groups)])[:-1]
    flat = np.array([source for each in groups for source in each], int)
    return _Factor(flat, starts, 0 if after[:1] == [0] else None)
