"""The most pieces that fit, and the smallest box that pieces fill."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from snugfit import catalog
from snugfit.core.errors import InputError, Stopped
from snugfit.core.questions import Most, Smallest, from_keywords
from snugfit.core.results import Optimum
from snugfit.core.search import Search
from snugfit.geometry.grids import grid_named
from snugfit.kinds import asking
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.writing import text_rows
from snugfit.packing.model import Packing
from snugfit.packing.optimise import smallest as boxes
from snugfit.packing.optimise.boxes import SmallestBox
from snugfit.packing.piece_lists import grid_implied
from snugfit.packing.pieces import PiecesLike
from snugfit.questions import loading
from snugfit.questions.reports import Report, stopped
from snugfit.text.wording import listed, plural

Pieces = PiecesLike | os.PathLike[str] | Puzzle[Any]
_MOST_CELLS_SHOWN_LATE = 30_000  # laying out more would overrun the time limit
_MOST_LISTED = 10  # boxes that fail for one reason


def most_report(puzzle: Puzzle[Any], search: Search, question: Most) -> Report:
    try:
        best = asking.most(puzzle, search, question)
    except Stopped as why:
        best = why.best
        report = stopped(why, f"the best so far is {_amounts(best)}", **best.to_json())
        lines = [*report.lines, f"The most is {best.at_most:,} or fewer: {best.reason}."]
        report = replace(report, lines=lines, solutions=[best.solution])
        if best.cells + best.empty > _MOST_CELLS_SHOWN_LATE:
            return replace(report, lines=[*lines, "It is too large to show now; -o writes it."])
    else:
        lines = [f"The most is {_amounts(best)}.", f"Proof: {best.reason}."]
        lines += [f"{best.remark}."] if best.remark else []
        report = Report("optimal", lines, best.to_json())
    return replace(report, solutions=[best.solution], grids=lambda: [[], *text_rows(best.solution)])


def smallest(
    pieces: Pieces,
    solid: bool = False,
    *,
    max_cells: int | None = None,
    grid: str | None = None,
    **options: Any,
) -> SmallestBox:
    """The least rectangle that pieces fill or, if `solid`, the least box two or more cells thick.

    The pieces are a list in words, shapes by name, Piece objects, or those of a packing or its
    file. A single piece stands for any number of copies. Of equal sizes the squarest is given.

    The result is false if it is proved that there is none. At the time limit, or past `max_cells`,
    it raises Stopped, whose `best` says what has been ruled out.
    """
    own = {"solid": solid, "max_cells": max_cells, "grid": grid}
    return boxes.smallest(packing_of(pieces, grid), *from_keywords(Smallest, options | own))


def smallest_report(pieces: Pieces, search: Search, question: Smallest) -> Report:
    try:
        found = boxes.smallest(packing_of(pieces, question.grid), search, question)
    except Stopped as why:
        found = why.best
        known = f"no {found.noun} of fewer than {found.at_least:,} cells can be filled"
        report = stopped(why, known, **found.to_json())
        return replace(report, lines=[*report.lines, *_failures(found)])
    if not (solution := found.solution):
        line = f"No {found.noun} can be filled: {found.reason}."
        failures = _failures(found) if found.ruled_out else []
        return Report("unsolvable", [line, *failures], found.to_json())
    used = plural(len(solution.pieces), "piece")
    lines = [f"The smallest {found.noun} is {found.box}, with {used}.", *_failures(found)]
    return Report("optimal", lines, found.to_json(), [solution], lambda: [[], *text_rows(solution)])


def smallest_stand_in(given: Packing) -> Packing:
    """A puzzle with the answer's pieces and grid, to try a format on before the search."""
    return Packing([min(given.target)], given.pieces, flip=given.flip, grid=given.grid)


def _amounts(best: Optimum) -> str:
    pieces, cells = plural(best.pieces, "piece"), plural(best.cells, "cell")
    amounts = f"{cells}, under {pieces}" if best.measure == "cells" else f"{pieces}, on {cells}"
    return f"{amounts}, with {best.empty:,} empty" if best.empty else amounts


def _failures(found: SmallestBox) -> list[str]:
    lines = [f"{why}: {listed(each, _MOST_LISTED)}." for why, each in found.ruled_out.items()]
    return [f"{found.sizes}.", *lines] if found.sizes else lines


def packing_of(pieces: Pieces, grid: str | None) -> Packing:
    """A packing with these pieces, whose target means nothing."""
    if isinstance(pieces, str) and not _names_a_file(pieces):
        try:
            return Packing([(0, 0)], pieces, grid=grid or grid_implied(pieces))
        except InputError:
            if not catalog.find(pieces) and not _is_phrase(pieces):
                raise
    if isinstance(pieces, str | os.PathLike):
        pieces = loading.load(pieces)
    if not isinstance(pieces, Puzzle):
        return Packing([(0, 0)], pieces, grid=grid or "square")
    if not isinstance(pieces, Packing):
        raise InputError(f"a {pieces.kind} puzzle has no pieces to fill a box with")
    if grid and grid_named(grid).name != pieces.grid:
        raise InputError(f"these pieces lie on the {pieces.grid} grid")
    return pieces


def _names_a_file(text: str) -> bool:
    return text == "-" or loading.is_on_disk(text) or Path(text).suffix[1:].isalpha()


def _is_phrase(text: str) -> bool:
    with suppress(InputError):
        return bool(loading.read_inline(text))
    return False
