"""One stage of the sweep: carrying each state of one table, with its ways, into another.

Nearly every look at a large table misses the cache. So states gather in a batch, and the rows that
they will need are fetched while the next ones are worked out.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from snugfit.kernels.cover.sweep.state import BATCH, StageArrays
from snugfit.kernels.native.arguments import Words2D
from snugfit.kernels.native.decorators import inline, kernel, unsigned
from snugfit.kernels.simd.hashing import mix, prefetch, scaled


@kernel
def carry_states(w: StageArrays, source: Words2D, table: Words2D) -> None:
    """Go on until the limit, or until the table is as full as it may be."""
    status, waiting, at = w.status[0], 0, w.status[0].at
    while at < status.limit and status.filled + len(w.batch) <= status.room:
        row = source[unsigned(at)]
        if row[0] and (status.shares == 1 or _share_of(w, row) == status.share):
            waiting = _queue_followers(w, row, at, len(table), waiting)
            if waiting >= BATCH:
                _store(w, source, table, waiting)
                waiting = 0
        at += 1
    _store(w, source, table, waiting)
    status.at = at


@inline
def _queue_followers(w: StageArrays, row: Any, at: int, size: int, waiting: int) -> int:
    """Add the states that follow this one to the batch, and return its new length."""
    words = len(w.kept)
    lacking = unsigned(0)
    for word in range(words):
        lacking |= w.item[word] & ~row[word]
    if not lacking:
        queued = w.batch[unsigned(waiting)]
        for word in range(words):
            queued[word] = row[word] & w.kept[word]
        _address(w, queued, at, size)
        return waiting + 1

    # Write first and keep afterwards: a jump here would often be mispredicted.
    fitting, first_word = 0, row[0]
    for transition in range(len(w.adds)):
        w.fitting[unsigned(fitting)] = transition
        fitting += not first_word & w.clashes[0, transition]
    for transition in w.fitting[:fitting]:
        queued, faults = w.batch[unsigned(waiting)], unsigned(0)
        for word in range(words):
            after = row[word] + w.adds[unsigned(transition), word]
            faults |= row[word] & w.clashes[word, unsigned(transition)] | after & w.overflow[word]
            queued[word] = after & w.kept[word]
        _address(w, queued, at, size)
        waiting += not faults
    return waiting


@inline
def _address(w: StageArrays, queued: Any, at: int, size: int) -> None:
    words, mixed = len(w.kept), w.status[0].salt
    for word in range(words):
        mixed = mix(mixed, queued[word])
    queued[words] = at
    queued[words + 1] = scaled(mixed, size)


@inline
def _share_of(w: StageArrays, row: Any) -> Any:
    mixed = unsigned(0)
    for word in range(len(w.kept)):
        mixed = mix(mixed, row[word] & w.untouched[word])
    return scaled(mixed, w.status[0].shares)


@inline
def _store(w: StageArrays, source: Any, table: Any, waiting: int) -> None:
    status, words = w.status[0], len(w.kept)
    for queued in w.batch[:waiting]:
        prefetch(table[queued[words + 1]])
    for queued in w.batch[:waiting]:
        row, ways = table[unsigned(_place_for(table, queued, words))], source[queued[words]]
        status.filled += not row[0]
        for word in range(words):
            row[word] = queued[word]
        carried = False
        for limb in range(words, len(row)):
            before = row[limb]
            row[limb] += (ways[limb] if limb < len(ways) else unsigned(0)) + unsigned(carried)
            carried = row[limb] <= before if carried else row[limb] < before
        status.carried |= carried


@inline
def _place_for(table: Any, queued: Any, words: int) -> int:
    """The row that holds a state, or else the empty one where it belongs."""
    place: Any = np.int64(queued[words + 1])
    while True:
        row, differences = table[unsigned(place)], unsigned(0)
        for word in range(words):
            differences |= row[word] ^ queued[word]
        if not differences or not row[0]:
            return int(place)
        place = place + 1 if place + 1 < len(table) else 0
