"""The ways in which a solved grid gives one number, the puzzle's answer."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from snugfit.geometry.cells import patches

Digits = Sequence[Sequence[int]]


class AnswerRule(NamedTuple):
    heading: str
    of: Callable[[Digits], int]


def empty_areas(digits: Digits) -> list[int]:
    empty = [(x, y) for y, row in enumerate(digits) for x, digit in enumerate(row) if not digit]
    return sorted(map(len, patches(empty)))


def _checkerboard_sum(digits: Digits) -> int:
    return sum(sum(row[y % 2 :: 2]) for y, row in enumerate(digits))


def _max_rook_product(digits: Digits) -> int:
    """The largest product of digits of which no two share a row or a column."""
    best = {0: 1}  # by the set of columns used, as bits
    for row in digits:
        for columns, product in list(best.items()):
            for x, digit in enumerate(row):
                if digit and not columns >> x & 1:
                    best[columns | 1 << x] = max(best.get(columns | 1 << x, 0), product * digit)
    return max(best.values())


DEFAULT_ANSWER = "EMPTY-AREA-PRODUCT"
ANSWER_RULES = {
    DEFAULT_ANSWER: AnswerRule("product", lambda digits: math.prod(empty_areas(digits))),
    "CHECKERBOARD-SUM": AnswerRule("checkerboard sum", _checkerboard_sum),
    "MAX-ROOK-PRODUCT": AnswerRule("largest rook product", _max_rook_product),
}
