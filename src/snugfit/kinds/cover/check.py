"""The rules of exact cover, read directly. A violation's "cells" are options."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from snugfit.core.results import Violation
from snugfit.core.styled import plural

if TYPE_CHECKING:
    from snugfit.kinds.cover.model import ExactCover

_MOST_BITS = 2_000


class Sums:
    """A quick way to pass the plainest solutions, where no item is in two chosen options.

    With a bit for each item, the options' sum has as many bits as they have just if none is shared.
    """

    def __init__(self, puzzle: ExactCover) -> None:
        items = [*puzzle.primary, *puzzle.secondary]
        self._applies = len(items) <= _MOST_BITS and all(n <= 1 for n, _ in puzzle.primary.values())
        bit_of = {item: 1 << at for at, item in enumerate(items[:_MOST_BITS])}
        self._required = sum(
            bit_of.get(item, 0) for item, (least, _) in puzzle.primary.items() if least
        )
        options = puzzle.options if self._applies else ()
        self._values = [sum(map(bit_of.__getitem__, option)) for option in options]
        # An option with no primary item is given a size that can never add up.
        primary = 2 ** len(puzzle.primary) - 1
        self._sizes = [value.bit_count() + (not value & primary) for value in self._values]

    def passes(self, chosen: Sequence[int]) -> bool:
        if not self._applies:
            return False
        total = sum(map(self._values.__getitem__, chosen))
        is_disjoint = total.bit_count() == sum(map(self._sizes.__getitem__, chosen))
        return is_disjoint and total & self._required == self._required


def violations(puzzle: ExactCover, chosen: Sequence[int]) -> list[Violation]:
    found = []
    users: dict[Hashable, list[int]] = {}
    for number in chosen:
        for item in puzzle.options[number]:
            users.setdefault(item, []).append(number)
        if puzzle.primary.keys().isdisjoint(puzzle.options[number]):
            found.append(_at("option", [number], f"option {number} has no primary item"))
    if len(set(chosen)) < len(chosen):
        twice = sorted({number for number in chosen if chosen.count(number) > 1})
        found.append(_at("repeated", twice, f"option {twice[0]} is chosen twice"))
    for item, (least, most) in puzzle.primary.items():
        if not least <= len(numbers := users.get(item, [])) <= most:
            wanted = least if least == most else f"{least} to {most}"
            found.append(
                _at(
                    "primary",
                    numbers,
                    f"{item} is covered {plural(len(numbers), 'time')}, not {wanted}",
                )
            )
    for item in puzzle.secondary:
        if len(numbers := users.get(item, [])) > 1:
            colours = {puzzle.options[number][item] for number in numbers}
            if len(colours) > 1 or None in colours:
                found.append(
                    _at("secondary", numbers, f"{item} is shared, but not under one colour")
                )
    return found


def _at(rule: str, options: Sequence[int], message: str) -> Violation:
    return Violation(rule, tuple((number,) for number in options), message)
