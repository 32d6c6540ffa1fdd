"""The rules of exact cover, read directly. A violation's "cells" are options."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from snugfit.core.results import Violation
from snugfit.core.styled import plural

if TYPE_CHECKING:
    from snugfit.kinds.cover.model import ExactCover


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
