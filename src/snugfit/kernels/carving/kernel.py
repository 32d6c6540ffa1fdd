"""Annealing a cutting: a step hands a cell or two to a neighbouring piece, or moves a void."""

from __future__ import annotations

from typing import Any

import numpy as np

from snugfit.kernels.carving.judge import find_split, rest_comes_apart
from snugfit.kernels.carving.state import LEVEL, MOST_POSITIONS, Work
from snugfit.kernels.compiling.decorators import inline, kernel, outline, unsigned

_HOPELESS = -(10**9)
_STEP_EFFORT = 500
_POSITION_BONUS, _WAY_OUT_COST = 2, 10
# Nearly all cuttings of a large shape are locked. At lower costs the search drifts in among them.
_LOCKED_COST, _STUCK_COST = 4 * LEVEL, 3 * LEVEL  # the second, if it splits but not wholly
_LOOSENESS_BONUS, _LOOSEST = 30, 24  # for each of a stuck group's positions, up to so many
_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
_HALF = np.uint64(32)


@kernel
def anneal(w: Work) -> None:
    """From `best_owners`, until the effort is spent."""
    s, cutting = w.status[0], w.cutting
    for cell in range(len(cutting.owners)):
        _give(w, cell, w.best_owners[cell])
    s.best_level = 0
    s.score = _score(w, _HOPELESS)
    while s.effort > 0:
        s.effort -= _STEP_EFFORT
        s.changes = 0
        for owner in range(len(cutting.versions)):
            w.old_versions[owner] = cutting.versions[owner]
        is_sound = _change(w) and (_below(w, 2) == 0 or _change(w))
        least = s.score - w.allowances[_below(w, len(w.allowances))]
        score = _score(w, least) if is_sound else _HOPELESS - LEVEL
        if is_sound and score >= least:
            s.score = score
        else:
            _take_back(w)


@outline
def _score(w: Work, least: int) -> Any:
    """Mostly the level. One that is locked scores by how far it moves, since it may yet open.

    A score under `least` need not be exact. The best level so far is noted.
    """
    s, cutting = w.status[0], w.cutting
    unevenness = s.free_cells - cutting.sizes[s.bodies]  # in the end, those that no piece has yet
    for piece in range(s.pieces):
        size = cutting.sizes[piece]
        unevenness += max(0, s.least_cells - size, size - s.most_cells) - size
    for body in range(s.bodies):
        for axis in range(3):
            w.space.offsets[body, axis] = 0
    find_split(w, (1 << s.bodies) - 1)
    if s.positions == MOST_POSITIONS:
        return _HOPELESS
    level = s.depth + 1
    credit = min(level, s.most_if_uneven) if unevenness else level
    excess = LEVEL * max(0, credit - s.most_if_locked)
    extras = _POSITION_BONUS * min(s.positions, 3 * credit) - s.unevenness_cost * unevenness
    if not s.leaving and not (s.seeks_stuck and s.bodies == 2):
        return LEVEL * credit - excess - _LOCKED_COST + extras
    score = LEVEL * credit + extras - _WAY_OUT_COST * s.ways_out
    if score + s.seeks_stuck * _LOOSENESS_BONUS * _LOOSEST < least:
        return score
    is_stuck = not s.leaving or not rest_comes_apart(w)
    if is_stuck != s.seeks_stuck:
        return score - excess - _STUCK_COST
    if is_stuck:  # the more that the stuck group can slide, the likelier it is to turn
        score += _LOOSENESS_BONUS * min(s.positions, _LOOSEST)
        if s.positions < _LOOSEST // 2:
            return score
    if level > s.best_level and not unevenness:
        s.best_level = level
        for cell in range(len(cutting.owners)):
            w.best_owners[cell] = cutting.owners[cell]
    return score


@outline
def _change(w: Work) -> bool:
    """One random change. Returns whether every piece is still in one part."""
    s, solid, owners, void = w.status[0], w.solid, w.cutting.owners, w.status[0].bodies
    for _ in range(100):
        cell = _below(w, s.free_cells)
        near = solid.neighbours[cell, _below(w, 6)]
        if near >= s.free_cells or owners[cell] == owners[near] or owners[cell] == void:
            continue
        if owners[near] != void:
            return _hand_over(w, cell, owners[near])
        filler = solid.neighbours[near, _below(w, 6)]
        if solid.is_hidden[cell] and owners[filler] < s.pieces:
            return _hand_over(w, near, owners[filler]) and _hand_over(w, cell, void)
    return False


@outline
def _hand_over(w: Work, cell: int, owner: int) -> bool:
    s, loser = w.status[0], w.cutting.owners[cell]
    w.undo[s.changes, 0], w.undo[s.changes, 1] = cell, loser
    s.changes += 1
    _give(w, cell, owner)
    return bool(loser >= s.pieces or _stays_whole(w, loser, cell))


@inline
def _take_back(w: Work) -> None:
    for change in range(w.status[0].changes - 1, -1, -1):
        _give(w, w.undo[change, 0], w.undo[change, 1])
    for owner in range(len(w.old_versions)):
        w.cutting.versions[owner] = w.old_versions[owner]


@outline
def _give(w: Work, cell: int, owner: int) -> None:
    s, solid, cutting = w.status[0], w.solid, w.cutting
    loser = cutting.owners[cell]
    cutting.sizes[loser] -= 1
    last = cutting.cells[loser, cutting.sizes[loser]]
    cutting.cells[loser, cutting.slots[cell]], cutting.slots[last] = last, cutting.slots[cell]
    cutting.cells[owner, cutting.sizes[owner]], cutting.slots[cell] = cell, cutting.sizes[owner]
    cutting.sizes[owner] += 1
    cutting.owners[cell] = owner
    for axis in range(3):
        cutting.rods[loser, axis, solid.rods[axis, cell]] &= ~(1 << solid.places[axis, cell])
        cutting.rods[owner, axis, solid.rods[axis, cell]] |= 1 << solid.places[axis, cell]
    s.clock += 1
    cutting.versions[loser] = cutting.versions[owner] = s.clock


@inline
def _stays_whole(w: Work, piece: int, lost: int) -> bool:
    """Whether the piece's cells beside the one that it has lost are still joined."""
    s, neighbours, owners = w.status[0], w.solid.neighbours, w.cutting.owners
    queue, met = w.flood[0], w.flood[1]
    s.clock += 2
    sought, reached, missing = s.clock - 1, s.clock, 0
    for near in neighbours[lost]:
        if owners[near] == piece:
            met[near], queue[0] = sought, near
            missing += 1
    if not missing:
        return False
    met[queue[0]], missing, done, queued = reached, missing - 1, 0, 1
    while missing and done < queued:
        for near in neighbours[unsigned(queue[done])]:
            if owners[near] == piece and met[near] != reached:
                missing -= met[near] == sought
                met[near], queue[queued] = reached, near
                queued += 1
        done += 1
    return not missing


@inline
def _below(w: Work, bound: int) -> Any:
    """A random number, from the high bits of Knuth's linear congruential generator."""
    s = w.status[0]
    s.random = s.random * _MULTIPLIER + _INCREMENT
    return np.int64((s.random >> _HALF) * unsigned(bound) >> _HALF)
