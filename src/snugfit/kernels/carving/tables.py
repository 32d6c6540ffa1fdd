"""Setting up the arrays of the carver's kernels for a block."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from snugfit.geometry.cells import Cube, neighbours
from snugfit.geometry.turns import CUBE_TURNS
from snugfit.kernels.carving import state
from snugfit.kernels.carving.block import Block, Family
from snugfit.kernels.carving.state import MOST_POSITIONS, CellTables, DissectionState
from snugfit.kernels.native.arguments import as_declared

MOST_FILLED = 512  # free cells, among which fillings are looked for
_ALLOWANCES, _VERDICTS = 4096, 4096
_TURNS = np.array([turn.rows for turn in sorted(CUBE_TURNS, key=lambda turn: turn.mirrors)])
_ROTATIONS = len(_TURNS) // 2


def state_for(block: Block, placements: int, rows: int = 0) -> DissectionState:
    """There is room for so many placements, and for the rows of so many fillings."""
    tables, bodies = _cell_tables(block), block.pieces + len(block.fixed)
    cells = len(tables.allowed)
    fixed = [number for number, body in enumerate(block.fixed, block.pieces) for _ in body]
    work = DissectionState(
        status=np.zeros(1, state.STATUS),
        tables=tables,
        dissection=_all_void(tables, bodies),
        space=_space_for(tables, bodies),
        catalogue=_catalogue(block.family, tables.side),
        fillings=_fillings(block, placements, rows),
        allowances=np.zeros(_ALLOWANCES),
        undo=np.zeros((4, 2)),
        old_versions=np.zeros(bodies + 1),
        flood=np.zeros((2, cells)),
        best_owners=[bodies] * len(block.free) + fixed,
    )
    status = work.status[0]
    status["pieces"], status["bodies"] = block.pieces, bodies
    status["free_cells"], status["needs_turns"] = len(block.free), block.needs_turns
    status["least_cells"], status["most_cells"] = block.sizes
    status["least_voids"], status["most_voids"] = block.voids
    status["is_coloured"] = block.is_coloured
    return as_declared(work)


def _cell_tables(block: Block) -> CellTables:
    cells: Sequence[Cube] = [*block.free, *(cell for body in block.fixed for cell in body)]
    numbers = {cell: number for number, cell in enumerate(cells)}
    places = (np.array(cells) - np.min(cells, axis=0)).T
    side = int(places.max()) + 1
    across, down = np.roll(places, -1, axis=0) + side, np.roll(places, -2, axis=0) + side
    beside = [[numbers.get(near, numbers[cell]) for near in neighbours(cell)] for cell in cells]
    points, cell_at = _steps(side) @ (places + side), np.full((3 * side) ** 3, -1)
    cell_at[points[: len(block.free)]] = np.arange(len(block.free))
    images, proper = _symmetries(block, places.T)
    return CellTables(
        side=side,
        places=places,
        rods=across * 3 * side + down,
        neighbours=beside,
        allowed=[_allowed(block, cell) for cell in cells],
        points=points,
        cell_at=cell_at,
        rotations=_steps(side) @ _TURNS[:_ROTATIONS],
        scattered=_scattered(side),
        images=_scattered(side)[images],
        proper=proper,
    )


def _steps(side: int) -> Any:
    return np.array([1, 3 * side, (3 * side) ** 2])


@lru_cache(maxsize=2)
def _scattered(side: int) -> Any:
    return np.random.default_rng(0).integers(0, 2**64, (3 * side) ** 3, np.uint64)


def _allowed(block: Block, cell: Cube) -> int:
    void = 1 << block.pieces + len(block.fixed)
    blanks = list(enumerate(block.blanks))
    if keepers := sum(1 << piece for piece, blank in blanks if cell in blank.kept):
        return keepers
    takers = sum(1 << piece for piece, blank in blanks if cell in blank.optional)
    return (takers if blanks else void - 1) | void * (cell in block.hidden)


def _symmetries(block: Block, places: Any) -> tuple[Any, int]:
    """The image of each free cell under each symmetry, and how many of those are rotations."""
    sorts = [int(cell in block.hidden) for cell in block.free]
    sorts += [number for number, body in enumerate(block.fixed, 2) for _ in body]
    turned = places @ _TURNS.transpose(0, 2, 1)
    turned -= turned.min(axis=1, keepdims=True)
    keys = turned @ _steps(int(places.max()) + 1) * (len(block.fixed) + 2) + sorts
    order = np.argsort(keys[0])
    keeps = (np.sort(keys) == keys[0, order]).all(axis=1)
    if block.is_coloured:
        keeps &= (keys == keys[0]).all(axis=1)
    images = order[np.searchsorted(keys[0, order], keys[keeps, : len(block.free)])]
    return images, int(keeps[:_ROTATIONS].sum())


@lru_cache(maxsize=2)
def _catalogue(family: Family, side: int) -> state.Catalogue:
    shapes = [np.array(cells) for cells, _ in family]
    arms = (shape @ (_steps(side) @ _TURNS[:_ROTATIONS]).T for shape in shapes)
    keys = np.array([_scattered(side)[each - each.min(axis=0)].sum(axis=0) for each in arms])
    order = np.argsort(keys, axis=None, kind="stable")
    return state.Catalogue(
        starts=np.cumsum([0, *map(len, shapes)]),
        cells=np.concatenate([np.zeros((0, 3), int), *shapes]),
        copies=[copies for _, copies in family],
        pose_keys=keys.ravel()[order],
        pose_kinds=order // _ROTATIONS,
    )


def _fillings(block: Block, placements: int, rows: int) -> state.Fillings:
    cells, kinds = len(block.free), max(len(block.family), block.pieces)
    words = -(-cells // 64)
    required = sum(1 << at for at, cell in enumerate(block.free) if cell not in block.hidden)
    return state.Fillings(
        required=np.frombuffer(required.to_bytes(8 * words, "little"), np.uint64).copy(),
        masks=np.zeros((placements, words), np.uint64),
        kinds=np.zeros(placements, np.int64),
        copies=np.zeros(kinds),
        tallies=np.zeros(kinds),
        live=np.zeros((block.pieces, placements), np.int32),
        frames=np.zeros((block.pieces + 1, 3)),
        covered=np.zeros((block.pieces + 1, words)),
        reach=np.zeros(words),
        shape=np.zeros((cells, 3)),
        arms=np.zeros(cells),
        poses=np.zeros(len(_TURNS)),
        own_owners=np.zeros(cells),
        verdicts=np.zeros((_VERDICTS, 2)),
        rows=np.zeros(rows, state.ROW),
    )


def _all_void(tables: CellTables, bodies: int) -> state.Dissection:
    count = len(tables.allowed)
    return state.Dissection(
        owners=np.full(count, bodies, np.int64),
        sizes=np.array([0] * bodies + [count]),
        cells=np.tile(np.arange(count, dtype=np.uint16), (bodies + 1, 1)),
        slots=np.arange(count),
        rods=np.zeros((bodies + 1, 3, (3 * tables.side) ** 2), np.int64),
        versions=np.zeros(bodies + 1, np.int64),
    )


def _space_for(tables: CellTables, bodies: int) -> state.Space:
    pairs = bodies, bodies, 3, (2 * tables.side) ** 2
    return state.Space(
        clash_versions=np.zeros(pairs, np.int64),
        clashes=np.zeros(pairs, np.int64),
        members=np.zeros(bodies, np.int64),
        gaps=np.zeros((3, bodies, bodies), np.int64),
        touches=np.zeros((3, bodies), np.int64),
        faces=np.zeros((3, bodies), np.int64),
        pushed=np.zeros(bodies, np.int64),
        choices=np.zeros((bodies**2 + 1, 2), np.int64),
        positions=np.zeros((MOST_POSITIONS, bodies, 3), np.int16),
        depths=np.zeros(MOST_POSITIONS, np.int64),
        keys=np.zeros(MOST_POSITIONS, np.int64),
        weights=np.random.default_rng(0).integers(-(2**63), 2**63, (bodies, 3), np.int64),
        table=np.zeros((2 ** (MOST_POSITIONS.bit_length() + 1), 2), np.int64),
        offsets=np.zeros((bodies, 3), np.int64),
        waiting=np.zeros(bodies + 2, np.int64),
    )
