"""Counting by remembered subproblems.

The sweep covers the exactly-once items in their order. Partial solutions that have covered the
same items ahead have the same future, so they are merged and only their number is kept. This
wins where solutions are vast in number and few items lie on the sweep's edge.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import islice, pairwise

from snugfit.core.search import Search
from snugfit.engines.cover.problem import Cover

STEP_EFFORT = 200
_MOST_BYTES = 10**9
_CHUNK = 20_000


def sweep(cover: Cover, search: Search, effort: float) -> int | None:
    """The number of solutions, or None if that takes more effort, or too much memory."""
    if cover.colours.any() or not cover.anchored or 10 * len(cover.items) > effort:
        return None
    if cover.option_count * cover.item_count // 4 > _MOST_BYTES:
        return None
    fields = _Fields(cover)
    most_states = _MOST_BYTES // (2 * (150 + fields.width // 8))
    states = {fields.empty: 1}
    for item, options, relevant in fields.stages():
        following: dict[int, int] = defaultdict(int)
        waiting, overflow = iter(states.items()), fields.overflow
        while chunk := list(islice(waiting, _CHUNK // (1 + len(options)) + 1)):
            search.stop_if_due()
            search.report(0)  # nothing is known before the end, but the wait can be long
            for state, ways in chunk:
                if state & item:
                    following[state & relevant] += ways
                    continue
                for clash, value in options:
                    if not state & clash and not (after := state + value) & overflow:
                        following[after & relevant] += ways
            effort -= STEP_EFFORT * len(chunk) * (1 + len(options) / 8)
            if effort < 0 or len(following) > most_states:
                return None
        states = following
    return sum(ways for state, ways in states.items() if fields.meets_least(state))


class _Fields:
    """A state is one integer: a bit for each plain item, and a field for each counted one.

    A field starts so high that using its item too often carries into its top bit.
    """

    def __init__(self, cover: Cover) -> None:
        self._cover = cover
        self._shifts: list[int] = []
        self._counters: list[tuple[int, int, int]] = []  # shift, mask, and the least end value
        self.width = self.empty = self.overflow = 0
        largest = int(cover.amounts.max(initial=1))
        for least, most in zip(cover.least.tolist(), cover.most.tolist(), strict=True):
            self._shifts.append(self.width)
            if most == 1 and least <= 1:
                self.width += 1
                continue
            bits = max(most, largest).bit_length()
            start = 2**bits - 1 - most
            self.empty |= start << self.width
            self.overflow |= 1 << self.width + bits
            self._counters.append((self.width, 2**bits - 1, start + least))
            self.width += bits + 1

    def meets_least(self, state: int) -> bool:
        return all(state >> shift & mask >= least for shift, mask, least in self._counters)

    def stages(self) -> list[tuple[int, list[tuple[int, int]], int]]:
        """For each exactly-once item: its bit, the options that start with it as (the bits they
        clash with, what they add), and the bits that still matter afterwards."""
        cover, shifts = self._cover, self._shifts
        exact, most, starts = cover.exact.tolist(), cover.most.tolist(), cover.starts.tolist()
        entries = list(zip(cover.items.tolist(), cover.amounts.tolist(), strict=True))
        counters = sum(mask << shift for shift, mask, _ in self._counters)
        starting: dict[int, list[tuple[int, int]]] = {
            i: [] for i, is_exact in enumerate(exact) if is_exact
        }
        for first, last in pairwise(starts):
            option = entries[first:last]
            if all(amount <= most[item] for item, amount in option):
                value = sum(amount << shifts[item] for item, amount in option)
                starting[min(item for item, _ in option if exact[item])].append(
                    (value & ~counters, value)
                )
        stages, relevant = [], counters
        for item, options in reversed(starting.items()):
            stages.append((1 << shifts[item], options, relevant))
            relevant |= 1 << shifts[item]
            for clash, _ in options:
                relevant |= clash
        return stages[::-1]
