"""Finding the solutions of an IcoSoku arrangement."""

from collections.abc import Generator
from itertools import count

from snugfit.core.errors import InputError
from snugfit.core.search import Search, log
from snugfit.icosoku.ball import Triple
from snugfit.icosoku.model import IcoSoku, IcoSokuSolution
from snugfit.icosoku.search import kernel
from snugfit.icosoku.search.kernel import FACES, LEVEL, NODES, PAUSED, SOLVED, SearchState, Tables
from snugfit.icosoku.search.obstacles import obstacle
from snugfit.icosoku.search.tables import new_state, start_of, tables_for
from snugfit.icosoku.tiles import numbered

_SLICE_NODES = 5_000
_NODES_BEFORE_COUNTING = 400_000


def solutions(puzzle: IcoSoku, search: Search) -> Generator[IcoSokuSolution]:
    """Restart the search until an attempt finds a solution. That attempt then finds them all."""
    if obstacle(puzzle):
        return
    tables, start = tables_for(puzzle.tiles), start_of(puzzle)
    placed = [(tile.area, tile.dots) for tile in puzzle.placed]
    nodes, in_doubt = 0, True
    for attempt in count():
        state = new_state(start)
        kernel.plan(tables, state, start.open_areas, attempt)
        outcome = _dive(tables, state, kernel.budget_of(attempt), search)
        nodes += state.status[NODES]
        if outcome != PAUSED:
            break
        if in_doubt and nodes > _NODES_BEFORE_COUNTING:
            in_doubt = False
            if _counts_none(puzzle, search):
                return
    log.info("%d nodes in %d attempts", nodes, attempt + 1)
    while outcome == SOLVED:
        dotted = sorted(placed + _dotted(tables, state))
        yield IcoSokuSolution(puzzle, numbered(dotted, puzzle.tiles))
        outcome = _dive(tables, state, 2**62, search)


def _dive(tables: Tables, state: SearchState, budget: int, search: Search) -> int:
    outcome = PAUSED
    while outcome == PAUSED and budget > 0:
        search.stop_if_due()
        outcome = kernel.dive(tables, state, min(budget, _SLICE_NODES))
        budget -= _SLICE_NODES
    return outcome


def _counts_none(puzzle: IcoSoku, search: Search) -> bool:
    """Counting settles in seconds what the search might not refute in years."""
    from snugfit.icosoku.search.count import count  # NumPy

    try:
        return count(puzzle, search.subsearch()).total == 0
    except InputError:  # too large to count
        return False


def _dotted(tables: Tables, state: SearchState) -> list[tuple[int, Triple]]:
    moves = state.levels[1::LEVEL][: state.status[FACES]]
    dots = tables.move_dots
    pairs = zip(state.order, moves, strict=False)
    return [(area, (dots[3 * m], dots[3 * m + 1], dots[3 * m + 2])) for area, m in pairs]
