"""Finding the solutions of an IcoSoku arrangement."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING

from snugfit.core.errors import InputError
from snugfit.core.search import Search, log
from snugfit.kinds.icosoku.ball import AREAS, Triple
from snugfit.kinds.icosoku.search import (
    FACES,
    LEVEL,
    NODES,
    PAUSED,
    SOLVED,
    Position,
    Tables,
    budget_of,
    dive,
    plan,
)
from snugfit.kinds.icosoku.tables import new_position, start_of, tables_for

if TYPE_CHECKING:
    from snugfit.kinds.icosoku.model import IcoSoku

_SLICE_NODES = 5_000
_NODES_BEFORE_COUNTING = 400_000


def solutions(puzzle: IcoSoku, search: Search) -> Iterator[list[tuple[int, Triple]]]:
    """Each as (area, dots) pairs. The first attempt to find one goes on to find them all."""
    if obstacle(puzzle):
        return
    tables, start = tables_for(puzzle.tiles), start_of(puzzle)
    placed = [(tile.area, tile.dots) for tile in puzzle.placed]
    nodes, in_doubt = 0, True
    for attempt in count():
        position = new_position(start)
        plan(tables, position, start.open_areas, attempt)
        outcome = _dive(tables, position, budget_of(attempt), search)
        nodes += position.status[NODES]
        if outcome != PAUSED:
            break
        if in_doubt and nodes > _NODES_BEFORE_COUNTING:
            in_doubt = False
            if _counts_none(puzzle, search):
                return
    log.info("%d nodes in %d attempts", nodes, attempt + 1)
    while outcome == SOLVED:
        yield placed + _dotted(tables, position)
        outcome = _dive(tables, position, 2**62, search)


def obstacle(puzzle: IcoSoku) -> str | None:
    dots, pegs = sum(map(sum, puzzle.tiles)), sum(puzzle.pegs)
    if dots != pegs:
        return f"the tiles have {dots} dots, but the pegs add up to {pegs}"
    start, most = start_of(puzzle), max(map(max, puzzle.tiles))
    for vertex, (peg, need) in enumerate(zip(puzzle.pegs, start.need, strict=True)):
        faces = 5 - sum(vertex in AREAS[tile.area] for tile in puzzle.placed)
        if need < 0:
            return f"peg {peg} already has {peg - need} dots around it"
        if need > faces * most:
            return f"peg {peg} needs {need} more dots, and its open faces can give {faces * most}"
    return None


def _dive(tables: Tables, position: Position, budget: int, search: Search) -> int:
    outcome = PAUSED
    while outcome == PAUSED and budget > 0:
        search.stop_if_due()
        outcome = dive(tables, position, min(budget, _SLICE_NODES))
        budget -= _SLICE_NODES
    return outcome


def _counts_none(puzzle: IcoSoku, search: Search) -> bool:
    """Counting settles in seconds what the search might not refute in years."""
    from snugfit.kinds.icosoku.count import count

    try:
        return count(puzzle, search.aside()) == 0
    except InputError:  # too large to count
        return False


def _dotted(tables: Tables, position: Position) -> list[tuple[int, Triple]]:
    moves = position.levels[1::LEVEL][: position.status[FACES]]
    dots = tables.move_dots
    pairs = zip(position.order, moves, strict=False)
    return [(area, (dots[3 * m], dots[3 * m + 1], dots[3 * m + 2])) for area, m in pairs]
