"""Holding a finished grid against its clues."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from snugfit.core.results import Violation
from snugfit.pencil.checking import Square, violation_at
from snugfit.pencil.hooks.clues import (
    FIRST_PENTOMINO,
    CellClue,
    Clue,
    OutsideClue,
    RegionsClue,
    name_of,
)
from snugfit.pencil.hooks.model import HooksSolution

# Some cells, what a clue finds on them, and what it wants.
Finding = tuple[list[Square], object, object]


def _runs(line: Sequence[int]) -> list[list[int]]:
    return [list(run) for is_filled, run in groupby(line, bool) if is_filled]


def _numbers(line: Sequence[int]) -> list[int]:
    return [int("".join(map(str, run))) for run in _runs(line)]


def _first_two_product(line: Sequence[int]) -> int:
    digits = [digit for digit in line if digit]
    return digits[0] * digits[1] if len(digits) > 1 else 0


# What each measure gives for a line, which has 0 for an empty cell.
VALUE_OF_LINE: Mapping[str, Callable[[Sequence[int]], int]] = {
    "SUM": sum,
    "FIRST-DIGIT": lambda line: _runs(line)[0][0] if any(line) else 0,
    "FIRST-TWO-PRODUCT": _first_two_product,
    "FIRST-RUN-SUM": lambda line: sum(_runs(line)[0]) if any(line) else 0,
    "SUM-OF-RUN-PRODUCTS": lambda line: sum(map(math.prod, _runs(line))),
    "CONCAT-PRODUCT": lambda line: math.prod(_numbers(line)),
    "CONCAT-GCD": lambda line: math.gcd(*_numbers(line)),
}


def clue_faults(clues: Sequence[Clue], solution: HooksSolution) -> Iterator[Violation]:
    for clue in clues:
        if isinstance(clue, OutsideClue):
            findings = [_outside(clue, solution)]
        elif isinstance(clue, CellClue):
            findings = _cell(clue, solution.digits)
        else:
            findings = _regions(clue, solution.digits)
        for cells, found, wanted in findings:
            if found != wanted:
                problem = f"{name_of(clue)} finds {found}, not {wanted}"
                yield violation_at("clue", cells or [(0, 0)], problem)


def _outside(clue: OutsideClue, solution: HooksSolution) -> Finding:
    span = range(len(solution.digits))
    row, column = [(x, clue.index) for x in span], [(clue.index, y) for y in span]
    cells = {"LEFT": row, "RIGHT": row[::-1], "TOP": column, "BOTTOM": column[::-1]}[clue.edge]
    if clue.measure != FIRST_PENTOMINO:
        line = [solution.digits[y][x] for x, y in cells]
        return cells, VALUE_OF_LINE[clue.measure](line), clue.value
    letters = [solution.pentominoes[y][x] for x, y in cells if solution.digits[y][x]]
    return cells, letters[0] if letters and letters[0] != "." else "none", clue.value


def _cell(clue: CellClue, digits: Sequence[Sequence[int]]) -> list[Finding]:
    x, y = clue.cell
    if clue.measure == "DIGIT":
        return [([clue.cell], digits[y][x], clue.value)]
    span = range(len(digits))
    beside = [(i, j) for j in span for i in span if abs(i - x) + abs(j - y) == 1]
    total = sum(digits[j][i] for i, j in beside)
    return [([clue.cell], digits[y][x], 0), (beside, total, clue.value)]


def _regions(clue: RegionsClue, digits: Sequence[Sequence[int]]) -> list[Finding]:
    span = range(len(digits))
    letters = dict.fromkeys("".join(clue.rows))
    regions = [[(x, y) for y in span for x in span if clue.rows[y][x] == c] for c in letters]
    sums = [sum(digits[y][x] for x, y in cells) for cells in regions]
    share = sum(sums) // len(sums)
    return [(cells, total, share) for cells, total in zip(regions, sums, strict=True)]
