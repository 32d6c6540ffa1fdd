"""The most pieces that fit in a target, or the most cells that they cover."""

from __future__ import annotations

from collections import Counter
from copy import copy

from snugfit.core.document import initialise
from snugfit.core.errors import Stopped
from snugfit.core.results import Optimum
from snugfit.core.search import Search
from snugfit.engines.filling.optimiser import Optimiser
from snugfit.engines.filling.weights import UNIT
from snugfit.kinds.packing.model import Packing, PackingSolution
from snugfit.kinds.packing.optimise.shortcuts import Shortcuts
from snugfit.kinds.packing.optimise.supplies import as_filling
from snugfit.kinds.packing.pieces import Placement
from snugfit.kinds.packing.search.encode import Encoding, in_reading_order
from snugfit.text.wording import plural

_CHECK_SECONDS = 1.5e-6  # for each cell: the search leaves time to check its answer


def most(puzzle: Packing, search: Search) -> Optimum:
    loose, by_cells = loosened(puzzle), bool(search.own_options.get("cells"))
    if search.timeout is not None:
        search = search.within(search.timeout - search.seconds - _CHECK_SECONDS * len(loose.target))
    try:
        encoding = Encoding(loose, search)
        if not any(stock.piece and stock.option_count for stock in encoding.stocks):
            return _optimum(loose, [], by_cells, 0, "counting", "no other piece fits anywhere")
        question = search.heeding(lambda: _Question(encoding, by_cells, search))
    except Stopped as why:
        why.best = _unstarted(loose, by_cells)
        raise
    try:
        question.optimiser.run()
    except Stopped as why:
        if not question.optimiser.is_settled:
            why.best = question.answer()
            raise
    return question.answer()


def loosened(puzzle: Packing) -> Packing:
    """The puzzle in which any cell may stay empty, and any piece be left out."""
    pieces = tuple(piece.with_count(0, piece.most) for piece in puzzle.pieces)
    loose = copy(puzzle)  # `changed` would validate every cell again, heedless of the clock
    initialise(loose, pieces=pieces, optional=puzzle.target, max_holes=None, origin=None)
    return loose


class _Question:
    """The engine's problem, whose values count `worth` pieces or cells each, and its answer."""

    def __init__(self, encoding: Encoding, by_cells: bool, search: Search) -> None:
        self._encoding, self._by_cells = encoding, by_cells
        self._problem, options, self._worth = as_filling(encoding, by_cells)
        self._shortcuts = Shortcuts(encoding, options, self._problem, search)
        self.optimiser = Optimiser(self._problem, search, self._shortcuts.reaching)

    def answer(self) -> Optimum:
        optimiser = self.optimiser
        return _optimum(
            self._encoding.puzzle,
            self._shortcuts.placements(optimiser.best),
            self._by_cells,
            optimiser.bound * self._worth,
            optimiser.argument,
            self._reason(),
        )

    def _reason(self) -> str:
        optimiser, problem = self.optimiser, self._problem
        noun = "cell" if self._by_cells else "piece"
        bound = plural(optimiser.bound * self._worth, noun)
        if self._encoding.puzzle.placed:
            bound += " beside those already placed"
        if optimiser.argument == "exhaustive":
            return f"an exhaustive search found no way to pass {bound}"
        if optimiser.argument == "weighting" and optimiser.weights:
            total = optimiser.weights.total * self._worth * 100 // UNIT / 100
            is_scarce = problem.is_scarce.any() or problem.cell_count > len(self._encoding.cells)
            who = "cells and the scarce pieces" if is_scarce else "cells"
            each = "as much as it has cells" if self._by_cells else "1"
            return (
                f"the {who} can be given weights that add up to {total:,.2f}, such that a piece "
                f"takes at least {each} wherever it lies, which allows {bound} at most"
            )
        if optimiser.bound == sum(supply.value * supply.limit for supply in problem.supplies):
            return "there are no other pieces that fit anywhere"
        if problem.cell_count > len(self._encoding.cells):
            return f"the pieces' sizes and counts allow {bound} at most"
        reached = len(set(problem.cells.tolist()))
        return f"pieces can reach {plural(reached, 'cell')}, and their sizes allow {bound} at most"


def _unstarted(puzzle: Packing, by_cells: bool) -> Optimum:
    free = len(puzzle.target) - sum(len(cells) for _, cells in puzzle.placed)
    room = free if by_cells else free // min(piece.sizes[0] for piece in puzzle.pieces)
    return _optimum(puzzle, [], by_cells, room, "counting", f"there are {free:,} free cells")


def _optimum(
    puzzle: Packing, added: list[Placement], by_cells: bool, room: int, proof: str, reason: str
) -> Optimum:
    """`room` is the most pieces or cells that could join those already placed."""
    pieces = in_reading_order([*puzzle.placed, *added])
    covered = sum(len(cells) for _, cells in pieces)
    placed = sum(len(cells) if by_cells else 1 for _, cells in puzzle.placed)
    return Optimum(
        solution=PackingSolution(puzzle, pieces),
        pieces=len(pieces),
        cells=covered,
        empty=len(puzzle.target) - covered,
        measure="cells" if by_cells else "pieces",
        at_most=placed + room,
        proof=proof,
        reason=reason,
        remark=_about_counts(puzzle, pieces, len(puzzle.target) - covered),
    )


def _about_counts(puzzle: Packing, placements: tuple[Placement, ...], empty: int) -> str | None:
    """Someone who writes "X in 10x10" has probably not meant that there is just one."""
    used = Counter(name for name, _ in placements)
    first, *others = puzzle.pieces
    is_spent = all(used[piece.name] == piece.most for piece in puzzle.pieces)
    if not is_spent or empty < min(piece.sizes[0] for piece in puzzle.pieces):
        return None
    if others:
        return "The pieces' counts were the limit. For free numbers, write 'any' before them"
    return (
        f"The limit was the count of {first.name}, which is {first.most:,}. For as many as fit, "
        f"write 'any {first.name}', or in a file count = \"any\""
    )
