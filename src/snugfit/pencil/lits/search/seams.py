"""Whether a board with no solution is two that were typed with no gap, and with different labels.

A sound board may have a straight border right across it too, so the reader cannot tell.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from snugfit.core.errors import InputError, Stopped
from snugfit.core.search import Search
from snugfit.pencil.lits.model import Lits
from snugfit.pencil.lits.search.solve import grids

_SHORTEST_SIDE, _LONGEST_SIDE = 4, 80
_SECONDS = 2.0

Rows = Sequence[Sequence[str | None]]


def seam_between_boards(puzzle: Lits, search: Search) -> str | None:
    """In words: a line that no region crosses, with a board of one solution on each side."""
    if max(puzzle.width, puzzle.height) > _LONGEST_SIDE or puzzle.walls:
        return None
    search, columns = search.within(_SECONDS), list(zip(*puzzle.regions, strict=True))
    with suppress(Stopped, InputError):
        for rows, where in ((puzzle.regions, "below row"), (columns, "after column")):
            for cut in range(_SHORTEST_SIDE, len(rows) - _SHORTEST_SIDE + 1):
                parts = rows[:cut], rows[cut:]
                is_uncrossed = _labels(parts[0]).isdisjoint(_labels(parts[1]))
                if is_uncrossed and all(_has_one_solution(part, search) for part in parts):
                    return f"{where} {cut}"
    return None


def _labels(rows: Rows) -> set[str]:
    return {label for row in rows for label in row if label}


def _has_one_solution(rows: Rows, search: Search) -> bool:
    return len(list(islice(grids(Lits(rows), search), 2))) == 1
