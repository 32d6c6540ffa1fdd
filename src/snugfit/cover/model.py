"""An exact-cover problem and its solutions."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from snugfit.core.errors import InputError, quoted, unknown
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.text.values import entry, integer, sequence

# The colour that an option gives each of its items, or None.
Option = Mapping[Hashable, Hashable]


@dataclass(frozen=True)
class CoverSolution(Solution):
    puzzle: ExactCover = field(repr=False, compare=False)
    options: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        return {"options": list(self.options)}

    def _contents(self) -> dict[tuple[int, ...], object]:
        return {(option,): True for option in self.options}


@dataclass(frozen=True, repr=False)
class ExactCover(Puzzle[CoverSolution]):
    """Items, of which the `primary` have bounds, and options. One with no primary is not chosen."""

    kind = "cover"

    primary: Mapping[Hashable, tuple[int, int]] = field(hash=False)
    secondary: tuple[Hashable, ...]
    options: tuple[Option, ...] = field(hash=False)
    title: str = field(default="", compare=False)

    def solution_from_json(self, values: Any) -> CoverSolution:
        options = sequence(entry(values, "options", "a solution"), "'options'")
        last = len(self.options) - 1
        return CoverSolution(self, tuple(integer(number, "option", 0, last) for number in options))

    def with_title(self, title: str) -> ExactCover:
        return replace(self, title=title)

    def __repr__(self) -> str:
        items = len(self.primary) + len(self.secondary)
        return f"<ExactCover: {items} items, {len(self.options)} options>"


def option_of(
    entries: Sequence[Hashable],
    primary: Mapping[Hashable, object],
    secondary: Mapping[Hashable, object],
    coloured: bool,
) -> Option:
    """Validate an option. With `coloured`, "x:red" gives the secondary item x a colour."""
    option: dict[Hashable, Hashable] = dict.fromkeys(entries)
    if len(option) == len(entries) and option.keys() <= primary.keys():
        return option
    option = {}
    for item in entries:
        colour = None
        if coloured and isinstance(item, str) and ":" in item:
            item, _, colour = item.partition(":")
            if item in primary or not colour:
                raise InputError(
                    f"{quoted(item)} needs a colour after the colon, and must be secondary"
                )
        if item not in primary and item not in secondary:
            raise unknown("item", str(item), map(str, [*primary, *secondary][:5000]))
        if item in option:
            raise InputError(f"the item {quoted(item)} is twice in one option")
        option[item] = colour
    return option
