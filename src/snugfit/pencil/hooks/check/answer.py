"""Working out afresh the areas and the answer that a solution states."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache

from snugfit.core.results import Violation
from snugfit.pencil.checking import joined_groups
from snugfit.pencil.hooks.model import HooksSolution


def answer_faults(rule: str, solution: HooksSolution) -> Iterator[Violation]:
    digits = solution.digits
    span = range(len(digits))
    empty = [(x, y) for y in span for x in span if not digits[y][x]]
    areas = sorted(len(group) for group in joined_groups(empty))
    if list(solution.areas) != areas:
        yield Violation("areas", (), f"the empty regions have the areas {areas}")

    if rule == "CHECKERBOARD-SUM":
        answer = sum(digits[y][x] for y in span for x in span if (x + y) % 2 == 0)
    elif rule == "MAX-ROOK-PRODUCT":
        answer = _best_rooks(digits)
    else:
        answer = math.prod(areas)
    if solution.answer != answer:
        yield Violation("answer", (), f"this grid gives {answer}, not {solution.answer}")


def _best_rooks(digits: Sequence[Sequence[int]]) -> int:
    @cache
    def best_from(y: int, taken: frozenset[int]) -> int:
        """The largest product in the rows from y on, outside the columns that are taken."""
        if y == len(digits):
            return 1
        products = [best_from(y + 1, taken)]
        for x, digit in enumerate(digits[y]):
            if digit and x not in taken:
                products.append(digit * best_from(y + 1, taken | {x}))
        return max(products)

    return best_from(0, frozenset())
