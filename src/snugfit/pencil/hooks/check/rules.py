"""The rules about hooks, labels and pentominoes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from snugfit.core.results import Violation
from snugfit.kinds.protocols import Checker
from snugfit.pencil.checking import Square, joined_groups, violation_at
from snugfit.pencil.hooks.check.answer import answer_faults
from snugfit.pencil.hooks.check.clues import clue_faults
from snugfit.pencil.hooks.model import Hooks, HooksSolution
from snugfit.text.wording import plural

# Drawn here again, so that a slip in the solver's pentominoes cannot pass.
_PENTOMINOES = {
    "F": ".#. ### ..#",
    "I": "#####",
    "L": "...# ####",
    "N": "##.. .###",
    "P": "## ## #.",
    "T": "#.. ### #..",
    "U": "## #. ##",
    "V": "### ..# ..#",
    "W": "##. .## ..#",
    "X": ".#. ### .#.",
    "Y": "..#. ####",
    "Z": "#.. ### ..#",
}


def checker(puzzle: Hooks) -> Checker:
    return lambda solution: list(violations(puzzle, solution))


def violations(puzzle: Hooks, solution: HooksSolution) -> Iterator[Violation]:
    cells = [(x, y) for y in range(puzzle.size) for x in range(puzzle.size)]
    filled = {(x, y): solution.digits[y][x] for x, y in cells if solution.digits[y][x]}
    hooks: dict[int, list[Square]] = {number: [] for number in range(puzzle.size + 1)}
    for x, y in cells:
        hooks[solution.hooks[y][x]].append((x, y))

    yield from _partition_faults(puzzle, hooks)
    yield from _label_faults(puzzle, hooks, filled)
    if puzzle.connected:
        for island in joined_groups(filled)[1:]:
            yield violation_at("connected", island, "filled cells are cut off from the rest")
    if puzzle.no_2x2:
        for x, y in filled:
            block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            if all(cell in filled for cell in block):
                yield violation_at("2x2", block, "a 2x2 block is filled")
    if puzzle.pentominoes:
        rows = solution.pentominoes
        yield from _pentomino_faults(
            filled, {(x, y): rows[y][x] for x, y in cells if rows[y][x] != "."}
        )
    yield from clue_faults(puzzle.clues, solution)
    yield from answer_faults(puzzle.answer, solution)


def _partition_faults(puzzle: Hooks, hooks: dict[int, list[Square]]) -> Iterator[Violation]:
    """Each hook, with all inside it, must fill a square. That makes every hook an L."""
    inner: list[Square] = []
    for number in range(puzzle.size, 0, -1):
        side, square = puzzle.size - number + 1, inner + hooks[number]
        if len(square) != side * side or any(
            max(axis) - min(axis) != side - 1 for axis in zip(*square, strict=True)
        ):
            problem = f"hook {number} and those inside it do not fill a {side}x{side} square"
            yield violation_at("partition", square or [(0, 0)], problem)
            return
        if puzzle.corners and inner:
            (left, top), (inner_left, inner_top) = min(square), min(inner)
            corner = ("T" if top < inner_top else "B") + ("L" if left < inner_left else "R")
            if corner != (wanted := puzzle.corners[number - 1]):
                yield violation_at(
                    "corners", hooks[number], f"hook {number} bends at {corner}, not {wanted}"
                )
        inner = square


def _label_faults(
    puzzle: Hooks, hooks: dict[int, list[Square]], filled: dict[Square, int]
) -> Iterator[Violation]:
    owners: dict[int, int] = {}
    for number, cells in hooks.items():
        if not number or not cells:
            continue
        shown = [filled[cell] for cell in cells if cell in filled]
        if len(set(shown)) != 1:
            yield violation_at(
                "label", cells, f"hook {number} shows {len(set(shown))} labels, not one"
            )
            continue
        label, side = shown[0], puzzle.size - number + 1
        if len(shown) != label:
            filling = plural(len(shown), "filled cell")
            yield violation_at(
                "label-count", cells, f"hook {number} has the label {label} but {filling}"
            )
        if owners.setdefault(label, number) != number:
            yield violation_at(
                "label-repeated", cells, f"hooks {owners[label]} and {number} both show {label}"
            )
        if puzzle.label_equals_hook_size and label != side:
            yield violation_at(
                "label-size", cells, f"the hook of size {side} has the label {label}"
            )


def _pentomino_faults(filled: dict[Square, int], letters: dict[Square, str]) -> Iterator[Violation]:
    if unmatched := filled.keys() ^ letters.keys():
        yield violation_at(
            "pentomino-cover", unmatched, "the pentominoes do not cover just the filled cells"
        )
    for letter in sorted(set(letters.values())):
        cells = [cell for cell in letters if letters[cell] == letter]
        if _outline(cells) not in _outlines(letter):
            yield violation_at(
                "pentomino", cells, f"the cells marked {letter} are not one {letter} pentomino"
            )
        elif (total := sum(filled.get(cell, 0) for cell in cells)) % 5:
            yield violation_at("pentomino-sum", cells, f"the labels on {letter} sum to {total}")


def _outline(cells: list[Square]) -> frozenset[Square]:
    left, top = (min(axis) for axis in zip(*cells, strict=True))
    return frozenset((x - left, y - top) for x, y in cells)


@cache
def _outlines(letter: str) -> set[frozenset[Square]]:
    rows = _PENTOMINOES[letter].split()
    drawn = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    return {
        _outline([(a * x, b * y) for x, y in cells])
        for cells in (drawn, [(y, x) for x, y in drawn])
        for a in (1, -1)
        for b in (1, -1)
    }
