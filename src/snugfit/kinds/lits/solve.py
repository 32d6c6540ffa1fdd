"""Finding the solutions of a LITS board."""

from __future__ import annotations

from collections.abc import Iterator

from snugfit.core.search import Search, log
from snugfit.kinds.lits.encode import Encoding
from snugfit.kinds.lits.mend import Mender
from snugfit.kinds.lits.model import Lits
from snugfit.kinds.lits.placements import Board

_MANY_REGIONS = 50


def grids(puzzle: Lits, search: Search) -> Iterator[tuple[str, ...]]:
    board = Board(puzzle)
    if not board.prune(search):
        return
    encoding = Encoding(board, board.placements(), search)
    formula = encoding.formula
    solve = Mender(encoding).solve if len(board.labels) >= _MANY_REGIONS else formula.solve
    try:
        while (model := solve()) is not None:
            chosen = encoding.chosen(model)
            yield encoding.grid(chosen)
            formula.add([-literal for literal in encoding.literals(chosen)])
    finally:
        log.info("%s", formula.figures())
