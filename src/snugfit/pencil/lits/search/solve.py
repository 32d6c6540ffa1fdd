"""Finding the solutions of a LITS board."""

from __future__ import annotations

from collections.abc import Generator, Iterator

from snugfit.core.search import Search
from snugfit.pencil.figures import log_figures
from snugfit.pencil.lits.model import Lits, LitsSolution
from snugfit.pencil.lits.search.board import Board
from snugfit.pencil.lits.search.encode import Encoding
from snugfit.pencil.lits.search.mend import Mender

_MANY_REGIONS = 50


def solutions(puzzle: Lits, search: Search) -> Generator[LitsSolution]:
    for grid in grids(puzzle, search):
        yield LitsSolution(puzzle, grid)


def grids(puzzle: Lits, search: Search) -> Iterator[tuple[str, ...]]:
    board = Board(puzzle, search)
    if not board.prune():
        return
    encoding = Encoding(board, board.tetrominoes(), search)
    formula = encoding.formula
    solve = Mender(encoding).solve if len(board.labels) >= _MANY_REGIONS else formula.solve
    try:
        while (model := solve()) is not None:
            chosen = encoding.chosen(model)
            yield encoding.grid(chosen)
            formula.add([-literal for literal in encoding.literals(chosen)])
    finally:
        log_figures(formula)
