"""Judging every filling of a target by pieces from a catalogue."""

from __future__ import annotations

from snugfit.kernels.carving.fillings import (
    CHILDREN,
    TRIED,
    add_placements,
    adopt_filling,
    begin_fillings,
    filling_key,
    go_back,
    next_filling,
    placed_at,
    take_child,
)
from snugfit.kernels.carving.judge import level_of
from snugfit.kernels.carving.owning import below, give
from snugfit.kernels.carving.state import DissectionState
from snugfit.kernels.native.decorators import inline, kernel, unsigned
from snugfit.kernels.simd.hashing import mix

_KEY_EFFORT = 4  # for each cell


@kernel
def place_catalogue(w: DissectionState) -> None:
    """Find every placement, and the root's children. The fixed bodies take their cells."""
    s, f, catalogue = w.status[0], w.fillings, w.catalogue
    for cell in range(s.free_cells, len(w.best_owners)):
        give(w, cell, w.best_owners[cell])
    s.placements, s.are_all_used = 0, False
    for kind in range(len(catalogue.copies)):
        cells = catalogue.cells[catalogue.starts[kind] : catalogue.starts[kind + 1]]
        for at in range(len(cells)):
            for axis in range(3):
                f.shape[at, axis] = cells[at, axis]
        f.copies[kind] = catalogue.copies[kind]
        add_placements(w, kind, len(cells))
    if s.placements <= len(f.kinds):
        begin_fillings(w)


@kernel
def judge_fillings(w: DissectionState) -> None:
    """Write a row for each filling, up to rotation, until the rows or the effort run out."""
    s, rows = w.status[0], w.fillings.rows
    while s.rows < len(rows) and next_filling(w):
        if _judge(w):
            s.rows += 1
            if rows[s.rows - 1].key == s.wanted:
                return


@kernel
def sample_fillings(w: DissectionState, dives: int) -> None:
    """Foresee the effort and the rows of a whole search, by Knuth's random descents."""
    s, frames = w.status[0], w.fillings.frames
    for _ in range(dives):
        weight = 1 / dives
        while frames[s.placed, CHILDREN]:
            weight *= frames[s.placed, CHILDREN]
            frames[s.placed, TRIED], s.effort = 1 + below(w, frames[s.placed, CHILDREN]), 0
            if take_child(w) and _judge(w):
                s.foreseen_fillings += weight
            s.foreseen_effort -= weight * s.effort
        while s.placed:
            go_back(w)


@inline
def _judge(w: DissectionState) -> bool:
    """Write the filling's row, unless one of its rotations is to stand for it."""
    s, f = w.status[0], w.fillings
    row = f.rows[s.rows]
    row.key, row.pieces = filling_key(w, 0), 0
    for symmetry in range(1, len(w.tables.images)):
        s.effort -= _KEY_EFFORT * s.free_cells
        image = filling_key(w, symmetry)
        if image < row.key and symmetry < w.tables.proper:
            return False
        row.key = min(row.key, image)
    for depth in range(s.pieces):
        row.pieces += mix(unsigned(1), f.kinds[placed_at(w, depth)] + 2)
    adopt_filling(w)
    row.level, row.branch = level_of(w), f.frames[0, TRIED] - 1
    return True
