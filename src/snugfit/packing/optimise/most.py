"""The most pieces that fit in a target, or the most cells that they cover."""

from collections import Counter
from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any

from snugfit.core.errors import Stopped
from snugfit.core.results import Optimum
from snugfit.core.search import Search
from snugfit.interlock.most_assembled import most_assembled
from snugfit.kernels.filling.optimiser import Optimiser
from snugfit.kernels.filling.weights import UNIT
from snugfit.kinds.document import initialise
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.optimise.shortcuts import Shortcuts
from snugfit.packing.optimise.supplies import as_filling
from snugfit.packing.pieces import Placement
from snugfit.packing.search.encode import Encoding, in_reading_order
from snugfit.packing.search.identity import identity_with_moves
from snugfit.runs.tasks import Findings, findings_of
from snugfit.text.wording import plural

_CHECK_SECONDS = 1.5e-6  # for each cell: the search leaves time to check its answer


def most(puzzle: Packing, search: Search, by_cells: bool) -> Optimum:
    """Find the best packing. A checkpoint keeps the best so far and the least bound."""
    loose = loosened(puzzle)
    if search.timeout is not None:
        search = search.within(search.timeout - search.seconds - _CHECK_SECONDS * len(loose.target))
    purpose, moves = ("most", by_cells), loose.moves
    try:
        with findings_of(
            lambda: [*purpose, *identity_with_moves(loose, moves)], search
        ) as findings:
            search = replace(search, checkpoint=None)
            best = _most_filled(loose.with_moves("none"), by_cells, findings, search)
            return best if loose.moves == "none" else most_assembled(loose, best, findings, search)
    except Stopped as why:
        if why.best is None or why.best.solution.puzzle.moves != loose.moves:
            why.best = _unstarted(loose.with_moves("none"), by_cells)
        raise


def _most_filled(loose: Packing, by_cells: bool, findings: Findings, search: Search) -> Optimum:
    encoding = Encoding(loose, search)
    if not any(stock.piece and stock.option_count for stock in encoding.stocks):
        return _optimum(loose, [], by_cells, 0, "counting", "no other piece fits anywhere")
    filling = search.interruptibly(lambda: _Attempt(encoding, by_cells, search))
    filling.resume(findings.values)
    try:
        for _ in filling.optimiser.rounds():
            findings.add(**filling.findings())
    except Stopped as why:
        if not filling.optimiser.is_settled:
            why.best = filling.answer()
            raise
    finally:
        findings.add(**filling.findings())
    return filling.answer()


def loosened(puzzle: Packing) -> Packing:
    """The puzzle in which any cell may stay empty, and any piece be left out."""
    pieces = tuple(piece.with_count(0, piece.most) for piece in puzzle.pieces)
    loose = copy(puzzle)  # `changed` would validate every cell again, heedless of the clock
    initialise(loose, pieces=pieces, optional=puzzle.target, max_holes=None, origin=None)
    return loose


class _Attempt:
    """The engine's problem, whose values count `worth` pieces or cells each, and its answer."""

    def __init__(self, encoding: Encoding, by_cells: bool, search: Search) -> None:
        self._encoding, self._by_cells = encoding, by_cells
        self._problem, options, self._worth = as_filling(encoding, by_cells)
        self._shortcuts = Shortcuts(encoding, options, self._problem, search)
        self.optimiser = Optimiser(self._problem, search, self._shortcuts.reaching)

    def findings(self) -> dict[str, Any]:
        """What to save, as JSON. It has placements: a release may number the options anew."""
        optimiser = self.optimiser
        proved = optimiser.bound * self._worth if optimiser.argument == "exhaustive" else None
        return {"best": self._shortcuts.placements(optimiser.best), "bound": proved}

    def resume(self, findings: Mapping[str, Any]) -> None:
        if best := [Placement.of(*each) for each in findings.get("best", ())]:
            self.optimiser.offer(self._shortcuts.options_of(best))
        if findings.get("bound") is not None:
            self.optimiser.bound = findings["bound"] // self._worth
            self.optimiser.argument = "exhaustive"

    def answer(self) -> Optimum:
        optimiser, puzzle = self.optimiser, self._encoding.puzzle
        added, room = self._shortcuts.placements(optimiser.best), optimiser.bound * self._worth
        return _optimum(puzzle, added, self._by_cells, room, optimiser.argument, self._reason())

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
