"""Clues as the solver reads them: cells, and an automaton that takes one digit at a time.

The checker reads clues for itself, in `check.py`, and the tests hold the two together.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple

from snugfit.core.grouping import grouped
from snugfit.geometry.cells import Square, neighbours, squares
from snugfit.pencil.hooks.clues import CellClue, Clue, OutsideClue, RegionsClue
from snugfit.pencil.hooks.model import Hooks

MET = "met"  # the state in which the clue holds, whatever follows
_SMALL_TOTAL = 2**14  # below this, the totals that are within reach are worth listing


class Reading(NamedTuple):
    """What a clue says: these cells, read in this order, have this value of this measure."""

    cells: list[Square]
    measure: str
    value: int | str


def readings_of(clue: Clue, size: int) -> list[Reading]:
    if isinstance(clue, OutsideClue):
        return [Reading(line_from(clue.edge, clue.index, size), clue.measure, clue.value)]
    if isinstance(clue, CellClue):
        if clue.measure == "DIGIT":
            return [Reading([clue.cell], "SUM", clue.value)]
        return [Reading([clue.cell], "SUM", 0), Reading(around(clue.cell, size), "SUM", clue.value)]
    return _equal_sums(clue, size)


def line_from(edge: str, index: int, size: int) -> list[Square]:
    steps = range(size) if edge in ("TOP", "LEFT") else reversed(range(size))
    is_column = edge in ("TOP", "BOTTOM")
    return [(index, step) if is_column else (step, index) for step in steps]


def around(cell: Square, size: int) -> list[Square]:
    return [(x, y) for x, y in neighbours(cell) if 0 <= x < size and 0 <= y < size]


def _equal_sums(clue: RegionsClue, size: int) -> list[Reading]:
    regions = grouped((clue.rows[y][x], (x, y)) for x, y in squares(size, size))
    return [Reading(cells, "SUM", grid_total(size) // len(regions)) for cells in regions.values()]


def grid_total(size: int) -> int:
    """Each label d shows d times, so the grid's total is known before it is solved."""
    return sum(label * label for label in range(size + 1))


@dataclass(frozen=True)
class Measure(ABC):
    """The automaton reads the line and one extra 0, and accepts if it has not returned None."""

    target: int
    size: int  # of the grid, and so the largest digit

    start: ClassVar[Any] = 0
    is_loose: ClassVar[bool] = False
    """Whether the automaton accepts too much. The solver then weeds out the rest as it meets it."""
    is_large: ClassVar[bool] = False
    """Whether it has so many states that the solver should first rule out impossible lines."""

    @abstractmethod
    def step(self, state: Any, digit: int, left: int) -> Any:
        """The next state, or None. `left` counts the steps after this one."""

    def really_holds(self, digits: Sequence[int]) -> bool:
        """Whether an accepted line has the target. A loose measure must override this."""
        return True


def _appended(number: int, digit: int) -> int:
    return number * (10 if digit < 10 else 100) + digit


class Sum(Measure):
    def step(self, state: int, digit: int, left: int) -> int | None:
        total = state + digit
        return total if total <= self.target <= total + left * self.size else None


class FirstDigit(Measure):
    def step(self, state: Any, digit: int, left: int) -> Any:
        if state == MET or (left and not digit):
            return state
        return MET if digit == self.target else None


class FirstTwoProduct(Measure):
    def step(self, first: Any, digit: int, left: int) -> Any:
        if first == MET or (left and not digit):
            return first
        if left and not first:
            return digit
        return MET if first * digit == self.target else None


class FirstRunSum(Measure):
    def step(self, total: Any, digit: int, left: int) -> Any:
        if total == MET or (left and not total and not digit):
            return total
        if digit:
            return total + digit if total + digit <= self.target else None
        return MET if total == self.target else None


class SumOfRunProducts(Measure):
    start = (0, 0)  # the sum of the finished runs, and the product of the current one
    is_large = True

    def step(self, state: tuple[int, int], digit: int, left: int) -> tuple[int, int] | None:
        total, product = (state[0], (state[1] or 1) * digit) if digit else (sum(state), 0)
        wanted = self.target - total
        if product > wanted or (not left and wanted):
            return None
        if left and self.target < _SMALL_TOTAL:
            reachable = _totals(product, left - 1, self.size)
            if not reachable >> wanted & 1:
                return None
        return total, product


@cache
def _totals(product: int, cells: int, size: int) -> int:
    """The small totals, as bits, that a run with this product and some more cells can make."""
    if product >= _SMALL_TOTAL:
        return 0
    if not cells:
        return 1 << product
    totals = _totals(0, cells - 1, size) << product
    for digit in range(1, size + 1):
        totals |= _totals((product or 1) * digit, cells - 1, size)
    return totals & ((1 << _SMALL_TOTAL) - 1)


class ConcatProduct(Measure):
    start = (1, 0)  # the product of the finished numbers, and the current one so far

    def step(self, state: tuple[int, int], digit: int, left: int) -> tuple[int, int] | None:
        product, number = state
        if digit:
            number = _appended(number, digit)
            return (product, number) if number in self._beginnings else None
        product *= number or 1
        fits = self.target % product == 0 if left else self.target == product
        return (product, 0) if fits else None

    @cached_property
    def _beginnings(self) -> set[int]:
        """The numbers with which a divisor of the target starts."""
        small = [n for n in range(1, math.isqrt(self.target) + 1) if self.target % n == 0]
        divisors = [str(d) for n in small for d in (n, self.target // n)]
        return {int(text[:end]) for text in divisors for end in range(1, len(text) + 1)}


class ConcatGcd(Measure):
    """The automaton asks only that every number is a multiple of the target."""

    is_loose = True

    def step(self, remainder: int, digit: int, left: int) -> int | None:
        """The state is the remainder of the current number, divided by the target."""
        if not digit:
            return None if remainder else 0
        if not self.target:
            return None
        remainder = _appended(remainder, digit) % self.target
        # With k more figures the number is remainder * 10**k plus something under 10**k, so the
        # gap from there to the next multiple of the target must be under 10**k too.
        for figures in range(left * len(str(self.size))):
            gap = -remainder * 10**figures % self.target
            if gap < 10**figures:
                return remainder
        return None

    def really_holds(self, digits: Sequence[int]) -> bool:
        divisor = number = 0
        for digit in (*digits, 0):
            if digit:
                number = _appended(number, digit)
            else:
                divisor, number = math.gcd(divisor, number), 0
        return divisor == self.target


MEASURES: dict[str, type[Measure]] = {
    "SUM": Sum,
    "FIRST-DIGIT": FirstDigit,
    "FIRST-TWO-PRODUCT": FirstTwoProduct,
    "FIRST-RUN-SUM": FirstRunSum,
    "SUM-OF-RUN-PRODUCTS": SumOfRunProducts,
    "CONCAT-PRODUCT": ConcatProduct,
    "CONCAT-GCD": ConcatGcd,
}


def cell_clues(puzzle: Hooks) -> Iterator[tuple[Clue, Square, int | None]]:
    """Each clue that is about a single cell, with the cell, and its value if the clue gives one."""
    for clue in dict.fromkeys(puzzle.clues):
        for cells, measure, value in readings_of(clue, puzzle.size):
            if len(cells) == 1:
                is_label = measure == "SUM" and int(value) <= puzzle.size
                yield clue, cells[0], int(value) if is_label else None


def printed_cells(puzzle: Hooks) -> set[Square]:
    return {cell for _, cell, _ in cell_clues(puzzle)}
