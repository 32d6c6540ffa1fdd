"""The side of the vector engine that Python sees."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snugfit.kernels.cover.engine import Branch
from snugfit.kernels.cover.problem import Cover, Ints, Words, bit_sets, scattered
from snugfit.kernels.cover.selections import Selections
from snugfit.kernels.cover.stack.engine import StackEngine, aligned, new_memo
from snugfit.kernels.cover.stack.state import LISTING_ROWS, STATUS
from snugfit.kernels.cover.vector import state as arrays
from snugfit.kernels.native.libraries import has_slow_pext
from snugfit.kernels.native.loading import call_kernel

_MOST_ROW_WORDS = 2**27


@dataclass(frozen=True)
class Masks:
    """A problem as bit masks. Engines on several threads share one."""

    masks: Words  # [word, option]
    needed: Words
    open: Words
    counted: NDArray[Any]
    capacity: Ints  # of each counter
    keys: Ints  # sorted
    option_of_key: Ints
    depth: int  # the most options that a solution can have

    @classmethod
    def of(cls, cover: Cover) -> Masks | None:
        """Make the masks, or return None if the problem is beyond this engine."""
        if cover.item_count > 2 * arrays.MOST_ITEMS or cover.colours.any() or not cover.anchored:
            return None
        is_counted = (cover.most != 1) | (cover.least > 1)
        is_counted[cover.items[cover.amounts > 1]] = True
        if (is_counted & cover.exact).any() or (cover.amounts > cover.most[cover.items]).any():
            return None

        # A counted item has a bit for each amount, and one even if no option uses it.
        counters, plain = np.flatnonzero(is_counted), np.flatnonzero(~is_counted)
        counted_entries = is_counted[cover.items]
        uses = cover.items[counted_entries].astype(np.int64) << 32 | cover.amounts[counted_entries]
        kinds = np.array(
            sorted({*uses.tolist(), *(item << 32 | 1 for item in counters.tolist())}), np.int64
        )
        bit_count = len(kinds) + len(plain)
        if len(kinds) > arrays.MOST_COUNTED or bit_count > arrays.MOST_ITEMS:
            return None
        item_bits = len(kinds) + np.cumsum(~is_counted) - 1
        entry_bits = item_bits[cover.items]
        entry_bits[counted_entries] = np.searchsorted(kinds, uses)

        keys = np.zeros(cover.option_count, np.int64)
        np.add.at(keys, cover.owners, _item_keys()[entry_bits])
        keys, option_of_key = np.unique(keys, return_index=True)
        if len(keys) < cover.option_count:  # masks cannot tell repeated options apart
            return None

        words = next(words for words in (2, 4, 8) if bit_count <= 64 * words)
        exact_entries = np.bincount(cover.owners, cover.exact[cover.items], cover.option_count)
        depth = int(cover.exact.sum() // exact_entries.min(initial=arrays.MOST_ITEMS))
        if words * depth * cover.option_count > _MOST_ROW_WORDS:
            return None
        counted = np.zeros(len(kinds), arrays.COUNTED)
        counted["counter"] = np.searchsorted(counters, kinds >> 32)
        counted["amount"] = kinds & 0xFFFFFFFF
        counted["slack"] = (cover.most - cover.least)[kinds >> 32]
        masks = bit_sets(cover.owners, entry_bits, cover.option_count, words).T.copy()
        needed, every = (
            bit_sets(0, bits, 1, arrays.MOST_ITEMS // 64)[0]
            for bits in (item_bits[cover.exact], np.arange(bit_count))
        )
        return cls(masks, needed, every, counted, cover.most[counters], keys, option_of_key, depth)


class VectorEngine(StackEngine):
    """Frame 0 holds all options. A search starts by taking a branch's options as if one."""

    def __init__(self, tables: Masks) -> None:
        self._tables = tables
        words, options = tables.masks.shape
        levels = tables.depth + 3
        length = ((levels + 1) * (options + arrays.GAP) + 7) // 8 * 8  # in whole cache lines
        state = arrays.VectorState(
            status=np.zeros(1, STATUS),
            rows=aligned((words, length), np.uint64),
            frames=np.zeros(levels, arrays.FRAME),
            # Siblings share an item, so no option is pending at two depths.
            pending=np.zeros(options + levels, arrays.PENDING),
            counted=tables.counted,
            spare=np.zeros((levels, len(tables.capacity)), np.int64),
            memo=new_memo(words),
            scratch=np.zeros(arrays.MOST_ITEMS, np.int64),
            item_keys=_item_keys(),
            listing=np.empty((LISTING_ROWS, levels), np.int64),
            avoids_pext=has_slow_pext(),
        )
        super().__init__(state, "advance_vector")
        self._root["bits"], self._root["end"] = 64 * words, options
        self._root["open"], self._root["needed"] = tables.open, tables.needed
        self._state.rows[:, :options] = tables.masks

    def _push_root(self, branch: Branch) -> None:
        masks, state = self._tables.masks, self._state
        if branch.banned != self._branch.banned:
            state.rows[:, : masks.shape[1]] = masks
            state.rows[:, list(branch.banned)] = 0
        taken = masks[:, list(branch.taken)]
        first = state.pending[0]
        first["bits"], first["depth"] = self._root["bits"], 0
        first["option"][: len(masks)] = np.bitwise_or.reduce(taken, axis=1)
        if counted := len(state.counted):
            bits = np.arange(counted, dtype=np.uint64)
            uses = (taken[0, :, None] >> bits & 1).sum(axis=0).astype(np.int64)
            state.spare[0] = self._tables.capacity
            np.subtract.at(state.spare[0], state.counted["counter"], uses * state.counted["amount"])
            first["option"][0] &= ~np.uint64(2**counted - 1)

    def listed(self) -> Selections:
        return self._options(self._state.listing[: self._status["listed"]])

    def frontier(self) -> list[Branch]:
        state, branches = self._state, []
        frames, path = state.frames.copy(), np.zeros(len(state.frames), np.int64)
        for child in state.pending[: self._status["top"]][::-1]:
            depth = int(child["depth"]) + 1
            if depth == 1:  # nothing has been searched yet
                branches.append(self._branch)
            elif depth > 1:
                frames["chosen"][depth] = child["option"]
                call_kernel("trace_path", frames, depth, state.item_keys, state.scratch, path)
                branches.append(Branch(self._options(path[None])[0], self._branch.banned))
        return branches

    def _options(self, paths: Ints) -> Selections:
        """Turn each row of keys, up to its first 0, into the options of a solution or a branch."""
        tables, taken, lengths = self._tables, self._branch.taken, (paths == 0).argmax(axis=1)
        keys = paths[:, : lengths.max(initial=0)]
        rows = tables.option_of_key.take(np.searchsorted(tables.keys, keys), mode="clip")
        return Selections.of_paths(taken, rows, lengths)


@cache
def _item_keys() -> Ints:
    """Scattered positive numbers, small enough that no sum of them overflows."""
    return (scattered(arrays.MOST_ITEMS) >> np.uint64(11)).astype(np.int64) + 1
