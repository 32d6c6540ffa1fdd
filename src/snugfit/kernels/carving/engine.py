"""Annealing dissections: the tables for the kernel, and how Python drives it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from snugfit.geometry.cells import Cube, neighbours
from snugfit.kernels.carving.state import (
    LEVEL,
    MOST_POSITIONS,
    STATUS,
    CellTables,
    Dissection,
    DissectionState,
    Space,
)
from snugfit.kernels.native.arguments import as_declared
from snugfit.kernels.native.loading import bound_kernel

_ALLOWANCES = 4096

# Of each free cell: a piece's number, or VOID. Until a piece takes it, a fixed body may own it.
Owners = tuple[int, ...]
VOID = -1


class Block(NamedTuple):
    """What is to be cut, and into what."""

    free: tuple[Cube, ...]
    hidden: frozenset[Cube]  # where voids may be
    fixed: tuple[tuple[Cube, ...], ...]  # bodies that take part, but are not cut
    pieces: int
    sizes: tuple[int, int]  # the least and the most cells in a piece
    needs_turns: bool = False  # whether slides should leave some pieces stuck, but loosely


class LevelCaps(NamedTuple):
    """The most levels that count in the score of a dissection that is uneven or locked."""

    if_uneven: int = MOST_POSITIONS
    if_locked: int = MOST_POSITIONS


class Annealed(NamedTuple):
    """Where a run of annealing ended, and the best even dissection it met that comes apart."""

    score: int
    last: Owners
    level: int  # 0 if it met none
    best: Owners


class DissectionAnnealer:
    """Anneals dissections of one block. Each thread needs its own."""

    def __init__(self, block: Block) -> None:
        self._block, self._bodies = block, block.pieces + len(block.fixed)
        tables = _cell_tables(block)
        cells = len(tables.is_hidden)
        work = DissectionState(
            status=np.zeros(1, STATUS),
            tables=tables,
            dissection=_all_void(tables, self._bodies),
            space=_space_for(tables, self._bodies),
            allowances=np.zeros(_ALLOWANCES, np.int64),
            undo=np.zeros((4, 2), np.int64),
            old_versions=np.zeros(self._bodies + 1, np.int64),
            flood=np.zeros((2, cells), np.int64),
            best_owners=np.zeros(cells, np.int64),
        )
        self._work = as_declared(work)
        self._status = status = self._work.status[0]
        status["pieces"], status["bodies"] = block.pieces, self._bodies
        status["free_cells"], status["needs_turns"] = len(block.free), block.needs_turns
        status["least_cells"], status["most_cells"] = block.sizes
        self._anneal = bound_kernel("anneal_dissection", self._work)

    def anneal(
        self, start: Owners, seed: int, effort: int, heat: float, strictness: float, caps: LevelCaps
    ) -> Annealed:
        """A fall of `heat` levels is accepted one time in e. `strictness` is the levels that it
        costs for a piece to have one cell too many or too few.
        """
        work, block, status = self._work, self._block, self._status
        fixed = [number for number, body in enumerate(block.fixed, block.pieces) for _ in body]
        work.best_owners[:] = [self._bodies if owner == VOID else owner for owner in start] + fixed
        chances = (np.arange(_ALLOWANCES) + 0.5) / _ALLOWANCES
        work.allowances[:] = -LEVEL * heat * np.log(chances)
        status["random"], status["effort"] = seed, effort
        status["unevenness_cost"] = round(LEVEL * strictness)
        status["most_if_uneven"], status["most_if_locked"] = caps
        self._anneal()
        last, best = self._owners(work.dissection.owners), self._owners(work.best_owners)
        return Annealed(int(status["score"]), last, int(status["best_level"]), best)

    def _owners(self, numbers: Any) -> Owners:
        free = numbers[: len(self._block.free)]
        return tuple(np.where(free == self._bodies, VOID, free).tolist())


def _cell_tables(block: Block) -> CellTables:
    cells: Sequence[Cube] = [*block.free, *(cell for body in block.fixed for cell in body)]
    numbers = {cell: number for number, cell in enumerate(cells)}
    places = (np.array(cells) - np.min(cells, axis=0)).T
    side = int(places.max()) + 1
    across, down = np.roll(places, -1, axis=0) + side, np.roll(places, -2, axis=0) + side
    beside = [[numbers.get(near, numbers[cell]) for near in neighbours(cell)] for cell in cells]
    return CellTables(
        side=side,
        places=places,
        rods=across * 3 * side + down,
        neighbours=beside,
        is_hidden=np.array([cell in block.hidden for cell in cells]),
    )


def _all_void(tables: CellTables, bodies: int) -> Dissection:
    count = len(tables.is_hidden)
    return Dissection(
        owners=np.full(count, bodies, np.int64),
        sizes=np.array([0] * bodies + [count]),
        cells=np.tile(np.arange(count, dtype=np.uint16), (bodies + 1, 1)),
        slots=np.arange(count),
        rods=np.zeros((bodies + 1, 3, (3 * tables.side) ** 2), np.int64),
        versions=np.zeros(bodies + 1, np.int64),
    )


def _space_for(tables: CellTables, bodies: int) -> Space:
    pairs = bodies, bodies, 3, (2 * tables.side) ** 2
    return Space(
        clash_versions=np.zeros(pairs, np.int64),
        clashes=np.zeros(pairs, np.int64),
        members=np.zeros(bodies, np.int64),
        gaps=np.zeros((3, bodies, bodies), np.int64),
        touches=np.zeros((3, bodies), np.int64),
        faces=np.zeros((3, bodies), np.int64),
        pushed=np.zeros(2**bodies, np.int64),
        positions=np.zeros((MOST_POSITIONS, bodies, 3), np.int16),
        depths=np.zeros(MOST_POSITIONS, np.int64),
        keys=np.zeros(MOST_POSITIONS, np.int64),
        weights=np.random.default_rng(0).integers(-(2**63), 2**63, (bodies, 3), np.int64),
        table=np.zeros((2 ** (MOST_POSITIONS.bit_length() + 1), 2), np.int64),
        offsets=np.zeros((bodies, 3), np.int64),
        waiting=np.zeros(bodies + 2, np.int64),
    )
