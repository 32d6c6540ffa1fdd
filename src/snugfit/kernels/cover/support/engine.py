"""The side of the support engine that Python sees."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snugfit.kernels.cover.engine import Branch
from snugfit.kernels.cover.problem import Cover, Ints, Words
from snugfit.kernels.cover.selections import Selections
from snugfit.kernels.cover.stack.engine import StackEngine, aligned, new_memo
from snugfit.kernels.cover.stack.state import LISTING_ROWS, STATUS
from snugfit.kernels.cover.support import state as arrays
from snugfit.kernels.cover.support.state import ITEM_ROOMS, OPTION_ROOMS


@dataclass(frozen=True)
class Compatibility:
    """Which options are compatible with which. Engines on several threads share one."""

    records: arrays.Records
    options: NDArray[Any]  # then an extra one with no items, by which a search enters its branch
    holders: NDArray[Any]
    exact: Words
    option_count: int
    depth: int  # the most options that a solution can have

    @classmethod
    def of(cls, cover: Cover) -> Compatibility | None:
        """Make the tables, or return None if the problem is beyond this engine."""
        if cover.option_count > OPTION_ROOMS[-1] or cover.item_count > ITEM_ROOMS[-1]:
            return None
        plain = (cover.most == 1).all() and (cover.least <= 1).all() and (cover.amounts == 1).all()
        few_holders = cover.supply.max(initial=0) <= arrays.MOST_SUPPLY
        if not (plain and few_holders and cover.anchored) or cover.colours.any():
            return None
        option_room = next(room for room in OPTION_ROOMS if cover.option_count <= room)
        item_room = next(room for room in ITEM_ROOMS if cover.item_count <= room)
        records = arrays.records(option_room, item_room)
        # Ties go to the first item. One that began with many options disturbs the most others.
        order = np.argsort(-cover.supply, kind="stable")
        items = np.argsort(order)[cover.items]

        holders = aligned((item_room,), records.options)
        _include(holders["lanes"], items, cover.owners)
        clashes = np.bitwise_or.reduceat(_words(holders["lanes"])[items], cover.starts[:-1])
        options = aligned((cover.option_count + 1,), records.option)
        _words(options["compatible"])[:-1] = ~clashes
        _include(options["compatible"], -1, np.arange(cover.option_count))
        options["uses"][cover.owners, items] = 1
        exact = _packed(np.pad(cover.exact[order], (0, item_room - cover.item_count)))
        return cls(records, options, holders, exact, cover.option_count, int(cover.exact.sum()))


class SupportEngine(StackEngine):
    """Frame 0 holds what is left once the branch's options are taken or banned."""

    def __init__(self, tables: Compatibility) -> None:
        self._tables, levels = tables, tables.depth + 2
        state = arrays.SupportState(
            status=np.zeros(1, STATUS),
            options=tables.options,
            holders=tables.holders,
            exact=tables.exact,
            frames=aligned((levels,), tables.records.frame),
            # Siblings share an item, so no option is pending at two depths.
            pending=np.zeros(tables.option_count + levels, arrays.PENDING),
            memo=new_memo(len(tables.exact)),
            scratch=aligned((1,), tables.records.options),
            listing=np.empty((LISTING_ROWS, levels), np.int64),
        )
        super().__init__(state, "advance_support")

    def listed(self) -> Selections:
        rows = self._state.listing[: self._status["listed"]]
        return Selections.of_paths(self._branch.taken, rows, (rows == arrays.END).argmax(axis=1))

    def frontier(self) -> list[Branch]:
        taken, banned = self._branch.taken, self._branch.banned
        path = self._state.frames["option"].tolist()
        children = self._state.pending[: self._status["top"]][::-1].tolist()
        return [
            Branch((*taken, *path[2 : depth + 1], option) if depth else taken, banned)
            for depth, option, _ in children
            if depth >= 0
        ]

    def _push_root(self, branch: Branch) -> None:
        tables, root = self._tables, self._root
        entering = [*branch.taken, tables.option_count]
        live = np.bitwise_and.reduce(tables.options["compatible"][entering])
        if branch.banned:
            banned = np.zeros_like(live)
            _include(banned[None], 0, np.array(branch.banned))
            live &= ~banned
        root["live"] = live
        root["supply"] = np.bitwise_count(_words(tables.holders["lanes"]) & _words(live)).sum(1)
        root["open"][: len(tables.exact)] = ~_packed(tables.options["uses"][entering].max(axis=0))
        self._state.pending[0] = (0, tables.option_count, 0)


def _packed(flags: NDArray[Any]) -> Words:
    return np.packbits(flags, axis=-1, bitorder="little").view(np.uint64)


def _include(sets: NDArray[Any], which: Ints | int, options: Ints) -> None:
    """Put each option in its set, in the place that the kernel gives it."""
    bits, lanes = np.divmod(options, arrays.LANES)
    places: Any = which, lanes
    np.bitwise_or.at(sets, places, np.left_shift(1, bits, dtype=np.int64).astype(sets.dtype))


def _words(sets: NDArray[Any]) -> Words:
    """The same bits in the widest elements, on which NumPy is quickest."""
    return sets.view(np.uint64)
