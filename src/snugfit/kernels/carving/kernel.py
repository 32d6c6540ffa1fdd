"""Annealing a dissection: a step hands a cell or two to a neighbouring piece, or to the voids."""

from __future__ import annotations

from typing import Any

from snugfit.kernels.carving.judge import rest_comes_apart, split_whole
from snugfit.kernels.carving.membership import strangers
from snugfit.kernels.carving.owning import below, give
from snugfit.kernels.carving.state import LEVEL, MOST_POSITIONS, DissectionState
from snugfit.kernels.carving.uniqueness import has_one_solution
from snugfit.kernels.native.decorators import inline, kernel, outline, unsigned

_HOPELESS = -(10**9)
_STEP_EFFORT = 500
_POSITION_BONUS, _WAY_OUT_COST = 2, 10
# Nearly all dissections of a large shape are locked. At lower costs the search drifts among them.
_LOCKED_COST, _STUCK_COST = 4 * LEVEL, 3 * LEVEL  # the second, if it splits but not wholly
_LOOSENESS_BONUS, _LOOSEST = 30, 24  # for each of a stuck group's positions, up to so many


@kernel
def anneal_dissection(w: DissectionState) -> None:
    """Anneal from the dissection in `best_owners`, until the effort is spent."""
    s, cut = w.status[0], w.dissection
    for cell in range(len(cut.owners)):
        give(w, cell, w.best_owners[cell])
    s.best_level = s.flaws = 0
    s.score = _score(w, _HOPELESS)
    while s.effort > 0:
        s.effort -= _STEP_EFFORT
        s.changes = 0
        for owner in range(len(cut.versions)):
            w.old_versions[owner] = cut.versions[owner]
        is_sound = _change(w) and (below(w, 2) == 0 or _change(w))
        least = s.score - w.allowances[below(w, len(w.allowances))]
        score = _score(w, least) if is_sound else _HOPELESS - LEVEL
        if is_sound and score >= least:
            s.score = score
        else:
            _take_back(w)


@outline
def _score(w: DissectionState, least: int) -> Any:
    """Score a dissection, mostly by its level. A locked one scores by how far it moves.

    A score under `least` need not be exact. The best level so far is noted.
    """
    s, cut = w.status[0], w.dissection
    voids = cut.sizes[s.bodies]
    unevenness = s.free_cells - voids  # in the end, those that no piece has yet
    unevenness += max(0, s.least_voids - voids, voids - s.most_voids)
    for piece in range(s.pieces):
        size = cut.sizes[piece]
        unevenness += max(0, s.least_cells - size, size - s.most_cells) - size
    if len(w.catalogue.copies):
        unevenness += strangers(w)
    split_whole(w)
    if s.positions == MOST_POSITIONS:
        return _HOPELESS
    level = s.depth + 1
    capped = min(level, s.most_if_uneven) if unevenness else level
    excess = LEVEL * max(0, capped - s.most_if_locked)
    extras = _POSITION_BONUS * min(s.positions, 3 * capped) - s.unevenness_cost * unevenness
    extras -= s.void_cost * (voids - s.least_voids)
    if not s.leaving and not (s.needs_turns and s.bodies == 2):
        return LEVEL * capped - excess - _LOCKED_COST + extras
    score = LEVEL * capped + extras - _WAY_OUT_COST * s.ways_out
    if score + s.needs_turns * _LOOSENESS_BONUS * _LOOSEST < least:
        return score
    is_stuck = not s.leaving or not rest_comes_apart(w)
    if is_stuck != s.needs_turns:
        return score - excess - _STUCK_COST
    if is_stuck:  # the more that the stuck group can slide, the likelier it is to turn
        score += _LOOSENESS_BONUS * min(s.positions, _LOOSEST)
        if s.positions < _LOOSEST // 2:
            return score
    if level > s.to_beat and not unevenness and not has_one_solution(w):
        s.flaws += 1
        return score - LEVEL * (level - s.to_beat)
    if level > s.best_level and not unevenness:
        s.best_level = level
        for cell in range(len(cut.owners)):
            w.best_owners[cell] = cut.owners[cell]
    return score


@outline
def _change(w: DissectionState) -> bool:
    """Make one random change, and return whether every piece is still in one part."""
    s, tables, owners, void = w.status[0], w.tables, w.dissection.owners, w.status[0].bodies
    voids = w.dissection.sizes[void]
    changes_voids = not s.least_voids == voids == s.most_voids and below(w, 3) == 0
    for _ in range(100):
        cell = below(w, s.free_cells)
        near = tables.neighbours[cell, below(w, 6)]
        if changes_voids:
            owner = owners[near] if owners[cell] == void else void
            is_spared = voids < s.most_voids if owner == void else voids > s.least_voids
            if near < s.free_cells and owner != owners[cell] and is_spared and _may(w, owner, cell):
                return _hand_over(w, cell, owner)
        elif near >= s.free_cells or owners[cell] == owners[near] or owners[cell] == void:
            continue
        elif owners[near] != void:
            if _may(w, owners[near], cell):
                return _hand_over(w, cell, owners[near])
        else:
            filler = owners[tables.neighbours[near, below(w, 6)]]
            if _may(w, void, cell) and filler < s.pieces and _may(w, filler, near):
                return _hand_over(w, near, filler) and _hand_over(w, cell, void)
    return False


@inline
def _may(w: DissectionState, owner: int, cell: int) -> bool:
    return bool(w.tables.allowed[cell] >> owner & 1)


@outline
def _hand_over(w: DissectionState, cell: int, owner: int) -> bool:
    s, loser = w.status[0], w.dissection.owners[cell]
    w.undo[s.changes, 0], w.undo[s.changes, 1] = cell, loser
    s.changes += 1
    give(w, cell, owner)
    return bool(loser >= s.pieces or _stays_whole(w, loser, cell))


@inline
def _take_back(w: DissectionState) -> None:
    for change in range(w.status[0].changes - 1, -1, -1):
        give(w, w.undo[change, 0], w.undo[change, 1])
    for owner in range(len(w.old_versions)):
        w.dissection.versions[owner] = w.old_versions[owner]


@inline
def _stays_whole(w: DissectionState, piece: int, lost: int) -> bool:
    """Whether the piece's cells beside the one that it has lost are still joined."""
    s, neighbours, owners = w.status[0], w.tables.neighbours, w.dissection.owners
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
