"""The rules of exact cover, read directly. A violation's "cells" are options."""

from collections.abc import Sequence
from itertools import compress

from snugfit.core.grouping import grouped
from snugfit.core.results import Violation
from snugfit.cover.model import CoverSolution, ExactCover
from snugfit.text.wording import plural

_BITS = [1 << at for at in range(2_000)]
_CARRY_ROOM = 40


class CoverChecker:
    def __init__(self, puzzle: ExactCover) -> None:
        self._puzzle = puzzle
        self.sums = Sums(puzzle)

    def __call__(self, solution: CoverSolution) -> list[Violation]:
        if self.sums.passes(solution.options):
            return []
        return violations(self._puzzle, solution.options)


class Sums(dict[int, int]):
    """A quick way to pass the plainest solutions, where no item is in two chosen options.

    An option's value has a bit for each item, and above those its number of items. A sum of values
    has as many item bits as that number says just if no item is shared. Values are made on demand.
    """

    def __init__(self, puzzle: ExactCover) -> None:
        items = [*puzzle.primary, *puzzle.secondary]
        least = [least for least, _ in puzzle.primary.values()]
        self._applies = len(items) <= len(_BITS) and max(least, default=0) <= 1
        self._options, self._shift = puzzle.options, len(items) + _CARRY_ROOM
        self._bit_of = dict(zip(items, _BITS, strict=False))
        self._primary, self._items = 2 ** len(least) - 1, 2 ** len(items) - 1
        self._required = sum(compress(_BITS, least))

    def __missing__(self, option: int) -> int:
        bits = sum(map(self._bit_of.__getitem__, self._options[option]))
        # An option with no primary item is given a size that can never add up.
        size = bits.bit_count() if bits & self._primary else bits.bit_count() + 1
        self[option] = value = size << self._shift | bits
        return value

    def passes(self, chosen: Sequence[int]) -> bool:
        if not self._applies:
            return False
        total = sum(map(self.__getitem__, chosen))
        is_disjoint = (total & self._items).bit_count() == total >> self._shift
        return is_disjoint and total & self._required == self._required


def violations(puzzle: ExactCover, chosen: Sequence[int]) -> list[Violation]:
    found = []
    users = grouped((item, number) for number in chosen for item in puzzle.options[number])
    for number in chosen:
        if puzzle.primary.keys().isdisjoint(puzzle.options[number]):
            found.append(_at("option", [number], f"option {number} has no primary item"))
    if len(set(chosen)) < len(chosen):
        twice = sorted({number for number in chosen if chosen.count(number) > 1})
        found.append(_at("repeated", twice, f"option {twice[0]} is chosen twice"))
    for item, (least, most) in puzzle.primary.items():
        if not least <= len(numbers := users.get(item, [])) <= most:
            wanted = least if least == most else f"{least} to {most}"
            message = f"{item} is covered {plural(len(numbers), 'time')}, not {wanted}"
            found.append(_at("primary", numbers, message))
    for item in puzzle.secondary:
        if len(numbers := users.get(item, [])) > 1:
            colours = {puzzle.options[number][item] for number in numbers}
            if len(colours) > 1 or None in colours:
                message = f"{item} is shared, but not under one colour"
                found.append(_at("secondary", numbers, message))
    return found


def _at(rule: str, options: Sequence[int], message: str) -> Violation:
    return Violation(rule, tuple((number,) for number in options), message)
