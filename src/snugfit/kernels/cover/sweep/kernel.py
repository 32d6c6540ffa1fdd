"""One stage of the sweep: carrying each state of one table, with its ways, into another.

Nearly every look at a large table misses the cache. So states gather in a batch, and the rows that
they will need are fetched while the next ones are worked out.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from snugfit.kernels.cover.sweep.state import StageArrays
from snugfit.kernels.native.arguments import Words2D
from snugfit.kernels.native.decorators import inline, kernel, unsigned
from snugfit.kernels.simd.hashing import mix, prefetch, scaled


@kernel
def carry_states(w: StageArrays, source: Words2D, table: Words2D) -> None:
    """Go on until the limit, or until the table is as full as it may be."""
    # The commonest sizes are written out, so that their loops are unrolled.
    if len(w.kept) == 1 and source.shape[1] == table.shape[1] == 2:
        _carry(w, source, table, 1, 1)
    elif len(w.kept) == 1 and source.shape[1] == table.shape[1] == 3:
        _carry(w, source, table, 1, 2)
    else:
        _carry(w, source, table, len(w.kept), source.shape[1] - len(w.kept))


@inline
def _carry(w: StageArrays, source: Any, table: Any, words: int, limbs: int) -> None:
    """Rows are sorted out a chunk at a time with no jumps, which would often be mispredicted."""
    status = w.status[0]
    while status.at < status.limit and status.filled + len(w.batch) <= status.room:
        end, covered, uncovered = min(status.at + w.rows.shape[1], status.limit), 0, 0
        for at in range(status.at, end):
            row, lacking = source[unsigned(at)], unsigned(0)
            for word in range(words):
                lacking |= w.item[word] & ~row[word]
            is_own = row[0] != 0
            if status.shares > 1:
                is_own &= _share_of(w, row, words) == status.share
            w.rows[0, unsigned(covered)] = w.rows[1, unsigned(uncovered)] = at
            covered += is_own & (lacking == 0)
            uncovered += is_own & (lacking != 0)
        for waiting in range(covered):
            queued, row = w.batch[waiting], source[unsigned(w.rows[0, waiting])]
            for word in range(words):
                queued[word] = row[word] & w.kept[word]
            queued[words] = w.rows[0, waiting]
        waiting = covered
        for at in w.rows[1, :uncovered]:
            waiting = _queue_followers(w, source[unsigned(at)], at, waiting, words)
        _store(w, source, table, waiting, words, limbs)
        status.at = end


@inline
def _queue_followers(w: StageArrays, row: Any, at: int, waiting: int, words: int) -> int:
    """Add the states that follow this one to the batch, and return its new length."""
    for transition in range(len(w.adds)):
        if words > 1 and row[0] & w.clashes[transition, 0]:
            continue
        queued, faults = w.batch[unsigned(waiting)], unsigned(0)
        for word in range(words):
            after = row[word] + w.adds[transition, word]
            faults |= row[word] & w.clashes[transition, word] | after & w.overflow[word]
            queued[word] = after & w.kept[word]
        queued[words] = at
        waiting += not faults
    return waiting


@inline
def _share_of(w: StageArrays, row: Any, words: int) -> Any:
    mixed = unsigned(0)
    for word in range(words):
        mixed = mix(mixed, row[word] & w.untouched[word])
    return scaled(mixed, w.status[0].shares)


@inline
def _store(w: StageArrays, source: Any, table: Any, waiting: int, words: int, limbs: int) -> None:
    status, filled, salt = w.status[0], 0, w.status[0].salt
    for queued in w.batch[:waiting]:
        mixed = salt
        for word in range(words):
            mixed = mix(mixed, queued[word])
        queued[words + 1] = scaled(mixed, len(table))
        prefetch(table[queued[words + 1]])
    for queued in w.batch[:waiting]:
        row, ways = table[unsigned(_place_for(table, queued, words))], source[queued[words]]
        filled += not row[0]
        for word in range(words):
            row[word] = queued[word]
        carried = unsigned(0)
        for limb in range(words, words + limbs):
            before = row[limb]
            total = before + ways[limb]
            row[limb] = total + carried
            carried = unsigned((total < before) | (row[limb] < total))
        if carried:
            if len(row) > words + limbs:  # this table has one more than the source
                row[-1] += carried
            else:
                status.carried = True
    status.filled += filled


@inline
def _place_for(table: Any, queued: Any, words: int) -> int:
    """The row that holds a state, or else the empty one where it belongs."""
    place: Any = np.int64(queued[words + 1])
    while True:
        row, differences = table[unsigned(place)], unsigned(0)
        for word in range(words):
            differences |= row[word] ^ queued[word]
        if (differences == 0) | (row[0] == 0):
            return int(place)
        place = place + 1 if place + 1 < len(table) else 0
