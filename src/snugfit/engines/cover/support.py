"""The support engine: dear at each node, but it visits far fewer where the search is deep."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snugfit.engines.cover import support_kernel as kernel
from snugfit.engines.cover.problem import Branch, Cover, Options
from snugfit.engines.cover.stack import LISTING_ROWS, STATUS, StackEngine, aligned, new_memo

_OPTION_ROOMS, _ITEM_ROOMS = (1024, 2048, 4096), (128, 256)


@dataclass(frozen=True)
class Tables:
    """Which options are compatible with which. Engines on several threads share one."""

    records: kernel.Records
    options: NDArray[Any]  # then an extra one with no items, by which a search enters its branch
    holders: NDArray[Any]
    exact: NDArray[np.uint64]
    option_count: int
    depth: int  # the most options that a solution can have

    @staticmethod
    def can_hold(cover: Cover) -> bool:
        fits = cover.option_count <= _OPTION_ROOMS[-1] and cover.item_count <= _ITEM_ROOMS[-1]
        plain = (cover.most == 1).all() and (cover.least <= 1).all() and (cover.amounts == 1).all()
        few_holders = cover.supply.max(initial=0) <= kernel.MOST_SUPPLY
        return bool(fits and plain and few_holders and not cover.colours.any() and cover.anchored)

    @classmethod
    def of(cls, cover: Cover) -> Tables:
        option_room = next(room for room in _OPTION_ROOMS if cover.option_count <= room)
        item_room = next(room for room in _ITEM_ROOMS if cover.item_count <= room)
        records = kernel.records(option_room, item_room)
        # Ties go to the first item. One that began with many options disturbs the most others.
        order = np.argsort(-cover.supply, kind="stable")
        items = np.argsort(order)[cover.items]

        holds = np.zeros((item_room, option_room), np.bool_)
        holds[items, cover.owners] = True
        holders = aligned((item_room,), records.options)
        holders["words"] = _packed(holds)
        clashes = np.bitwise_or.reduceat(holders["words"][items], cover.starts[:-1])
        options = aligned((cover.option_count + 1,), records.option)
        options["compatible"][:-1] = ~clashes
        options["compatible"][-1] = ~np.uint64(0)
        options["uses"][cover.owners, items] = 1
        exact = _packed(np.pad(cover.exact[order], (0, item_room - cover.item_count)))
        return cls(records, options, holders, exact, cover.option_count, int(cover.exact.sum()))


class SupportEngine(StackEngine):
    """Frame 0 holds what is left once the branch's options are taken or banned."""

    def __init__(self, tables: Tables) -> None:
        self._tables, levels = tables, tables.depth + 2
        state = kernel.State(
            status=np.zeros(1, STATUS),
            options=tables.options,
            holders=tables.holders,
            exact=tables.exact,
            frames=aligned((levels,), tables.records.frame),
            # Siblings share an item, so no option is pending at two depths.
            pending=np.zeros(tables.option_count + levels, kernel.PENDING),
            memo=new_memo(len(tables.exact)),
            scratch=aligned((1,), tables.records.options),
            listing=np.empty((LISTING_ROWS, levels), np.int64),
        )
        super().__init__(state, kernel.advance)

    def listed(self) -> list[Options]:
        rows = self._state.listing[: self._status["listed"]].tolist()
        return [(*self._branch.taken, *row[: row.index(kernel.END)]) for row in rows]

    def frontier(self) -> list[Branch]:
        taken, banned = self._branch
        path = self._state.frames["option"].tolist()
        children = self._state.pending[: self._status["top"]][::-1].tolist()
        return [
            Branch((*taken, *path[2 : depth + 1], option) if depth else taken, banned)
            for depth, option, _ in children
            if depth >= 0
        ]

    def _push_root(self, branch: Branch) -> None:
        tables, root = self._tables, self._root
        taken = tables.options[list(branch.taken)]
        allowed = np.arange(64 * len(root["live"])) < tables.option_count
        allowed[list(branch.banned)] = False
        root["live"] = _packed(allowed) & np.bitwise_and.reduce(taken["compatible"])
        root["supply"] = np.bitwise_count(tables.holders["words"] & root["live"]).sum(axis=1)
        root["open"][: len(tables.exact)] = _packed(taken["uses"].sum(axis=0) == 0)
        self._state.pending[0] = (0, tables.option_count, 0)


def _packed(flags: NDArray[Any]) -> NDArray[np.uint64]:
    return np.packbits(flags, axis=-1, bitorder="little").view(np.uint64)
