"""A problem as stages that act on states, which are integers.

Bit 0 of a state is always set. Then comes a field for each item that may be used several times, and
then a bit for each other item, which it holds only from its first stage to its last.
"""

from __future__ import annotations

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from snugfit.core.search import Search
from snugfit.kernels.cover.problem import Cover, Words

ENTRY_EFFORT = 500  # to make the stages, for each entry of the problem
_MOST_ENTRIES = 3_000_000  # as each becomes a Python object
_WORD_BITS = 64
_Entries = list[tuple[int, int]]  # an option's items, each with its amount


class Transition(NamedTuple):
    """An option, as what it does to a state."""

    clashes: int  # the bits that must be clear
    adds: int


class Stage(NamedTuple):
    item: int  # its bit
    transitions: list[Transition]  # the options whose first exactly-once item it is
    kept: int  # the bits that still matter afterwards


class _Counter(NamedTuple):
    """A field that starts so high that using its item too often carries into the bit above."""

    shift: int
    mask: int
    least_at_end: int


class Ends(NamedTuple):
    """What a whole sweep leaves: the states that are solutions, each with its number of ways."""

    stages: Stages
    solved: list[tuple[int, int]]

    @property
    def total(self) -> int:
        return sum(ways for _, ways in self.solved)


class Stages:
    def __init__(self, cover: Cover, search: Search) -> None:
        self.start, self.overflow, self.width = 1, 0, 1
        self._shifts: dict[int, int] = {}
        self._counters: dict[int, _Counter] = {}  # by item
        self._add_counters(cover)
        self.counter_bits = 2**self.width - 1
        options, numbers = _options_by_first_item(cover, search)
        self.each = self._stages(options, search)
        self.words = -(-self.width // _WORD_BITS)  # in a state
        self.options = list(numbers.values())  # for each stage, the option of each transition

    @staticmethod
    def suit(cover: Cover, effort: float) -> bool:
        """Whether a sweep can count the problem, and its stages can be made within the effort."""
        is_small = len(cover.items) <= min(_MOST_ENTRIES, effort / ENTRY_EFFORT)
        return is_small and cover.anchored and not cover.colours.any()

    def as_words(self, states: Iterable[int]) -> Words:
        """Write each state or mask as a row of words, with the least first."""
        every = 2 ** (_WORD_BITS * self.words) - 1
        content = b"".join((state & every).to_bytes(8 * self.words, "little") for state in states)
        return np.frombuffer(content, "<u8").astype(np.uint64).reshape(-1, self.words)

    def is_solved(self, state: int) -> bool:
        """Whether a state after the last stage has used every counted item often enough."""
        return all(state >> shift & mask >= least for shift, mask, least in self._counters.values())

    def uses(self, state: int, item: int) -> int:
        """How often a state has used an item that may be used several times."""
        shift, mask, _ = self._counters[item]
        return (state - self.start) >> shift & mask

    def _add_counters(self, cover: Cover) -> None:
        largest = int(cover.amounts.max(initial=1))
        for item in ((cover.most != 1) | (cover.least > 1)).nonzero()[0].tolist():
            least, most = int(cover.least[item]), int(cover.most[item])
            bits = max(most, largest).bit_length()
            if self.width % _WORD_BITS + bits >= _WORD_BITS:  # the kernel carries within words only
                self.width += -self.width % _WORD_BITS
            first = 2**bits - 1 - most
            self._shifts[item] = self.width
            self._counters[item] = _Counter(self.width, 2**bits - 1, first + least)
            self.start |= first << self.width
            self.overflow |= 1 << (self.width + bits)
            self.width += bits + 1

    def _stages(self, options: dict[int, list[_Entries]], search: Search) -> list[Stage]:
        shifts, counted, fixed_bits = self._shifts, set(self._shifts), self.counter_bits
        items_of = {
            first: {first, *(item for entries in group for item, _ in entries)} - counted
            for first, group in search.watching(options.items(), 256)
        }
        last_stage = {item: first for first, items in items_of.items() for item in items}
        stages, kept = [], fixed_bits
        free: list[int] = []
        for first, group in search.watching(options.items(), 256):
            for item in sorted(items_of[first].difference(shifts)):
                shifts[item] = heappop(free) if free else self.width
                self.width = max(self.width, shifts[item] + 1)
                kept |= 1 << shifts[item]
            sums = [sum(amount << shifts[item] for item, amount in entries) for entries in group]
            for item in items_of[first]:
                if last_stage[item] == first:
                    kept ^= 1 << shifts[item]
                    heappush(free, shifts[item])
            transitions = [Transition(adds & ~fixed_bits, adds) for adds in sums]
            stages.append(Stage(1 << shifts[first], transitions, kept))
        return stages


def from_words(words: Words) -> int:
    return int.from_bytes(words.astype("<u8").tobytes(), "little")


def _options_by_first_item(
    cover: Cover, search: Search
) -> tuple[dict[int, list[_Entries]], dict[int, list[int]]]:
    """Group the options by their first exactly-once item, as entries and as numbers."""
    exact, most = cover.exact.tolist(), cover.most.tolist()
    entries = list(zip(cover.items.tolist(), cover.amounts.tolist(), strict=True))
    options: dict[int, list[_Entries]] = {item: [] for item in cover.exact.nonzero()[0].tolist()}
    numbers: dict[int, list[int]] = {item: [] for item in options}
    for number, (start, end) in enumerate(search.watching(pairwise(cover.starts.tolist()))):
        option = entries[start:end]
        if all(amount <= most[item] for item, amount in option):
            first = min(item for item, _ in option if exact[item])
            options[first].append(option)
            numbers[first].append(number)
    return options, numbers
