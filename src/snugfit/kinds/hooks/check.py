"""The rules of Hooks, read directly."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from snugfit.core.results import Violation
from snugfit.core.styled import place, plural
from snugfit.geometry.cells import Square, patches, reading_order, squares
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.kinds.hooks.answers import ANSWER_RULES, empty_areas
from snugfit.kinds.hooks.clues import FIRST_PENTOMINO, name_of
from snugfit.kinds.hooks.measures import MEASURES

if TYPE_CHECKING:
    from snugfit.kinds.hooks.model import Hooks, HooksSolution


def violations(puzzle: Hooks, solution: HooksSolution) -> Iterator[Violation]:
    cells = squares(puzzle.size, puzzle.size)
    filled = {(x, y): digit for x, y in cells if (digit := solution.digits[y][x])}
    letters = {(x, y): c for x, y in cells if (c := solution.pentominoes[y][x]) != "."}
    hooks: dict[int, list[Square]] = {number: [] for number in range(puzzle.size + 1)}
    for x, y in cells:
        hooks[solution.hooks[y][x]].append((x, y))

    yield from _partition_faults(puzzle, hooks)
    yield from _label_faults(puzzle, hooks, filled)
    for island in sorted(patches(filled), key=len, reverse=True)[1:] if puzzle.connected else ():
        yield _at("connected", island, "filled cells are cut off from the rest")
    for x, y in filled if puzzle.no_2x2 else ():
        block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
        if all(cell in filled for cell in block):
            yield _at("2x2", block, "a 2x2 block is filled")
    if puzzle.pentominoes:
        yield from _pentomino_faults(filled, letters)
    yield from _clue_faults(puzzle, filled, letters)
    if list(solution.areas) != (areas := empty_areas(solution.digits)):
        yield Violation("areas", (), f"the empty regions have the areas {areas}")
    if solution.answer != (answer := ANSWER_RULES[puzzle.answer].of(solution.digits)):
        yield Violation("answer", (), f"this grid gives {answer}, not {solution.answer}")


def _partition_faults(puzzle: Hooks, hooks: dict[int, list[Square]]) -> Iterator[Violation]:
    """Each hook, with all inside it, must fill a square. That makes every hook an L."""
    inner: list[Square] = []
    for number in range(puzzle.size, 0, -1):
        side, square = puzzle.size - number + 1, inner + hooks[number]
        if len(square) != side * side or any(
            max(axis) - min(axis) != side - 1 for axis in zip(*square, strict=True)
        ):
            problem = f"hook {number} and those inside it do not fill a {side}x{side} square"
            yield _at("partition", square or [(0, 0)], problem)
            return
        if puzzle.corners and inner:
            (left, top), (inner_left, inner_top) = min(square), min(inner)
            corner = "BT"[top < inner_top] + "RL"[left < inner_left]
            if corner != (wanted := puzzle.corners[number - 1]):
                yield _at(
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
            yield _at("label", cells, f"hook {number} shows {len(set(shown))} labels, not one")
            continue
        label, side = shown[0], puzzle.size - number + 1
        if len(shown) != label:
            filling = plural(len(shown), "filled cell")
            yield _at("label-count", cells, f"hook {number} has the label {label} but {filling}")
        if owners.setdefault(label, number) != number:
            yield _at(
                "label-repeated", cells, f"hooks {owners[label]} and {number} both show {label}"
            )
        if puzzle.label_equals_hook_size and label != side:
            yield _at("label-size", cells, f"the hook of size {side} has the label {label}")


def _pentomino_faults(filled: dict[Square, int], letters: dict[Square, str]) -> Iterator[Violation]:
    if unmatched := filled.keys() ^ letters.keys():
        yield _at(
            "pentomino-cover", unmatched, "the pentominoes do not cover just the filled cells"
        )
    for letter in sorted(set(letters.values())):
        cells = [cell for cell in letters if letters[cell] == letter]
        if _outline(cells) not in _outlines(letter):
            yield _at(
                "pentomino", cells, f"the cells marked {letter} are not one {letter} pentomino"
            )
        elif (total := sum(filled.get(cell, 0) for cell in cells)) % 5:
            yield _at("pentomino-sum", cells, f"the labels on {letter} sum to {total}")


def _clue_faults(
    puzzle: Hooks, filled: dict[Square, int], letters: dict[Square, str]
) -> Iterator[Violation]:
    for clue in puzzle.clues:
        for cells, measure, value in clue.readings(puzzle.size):
            found: int | str
            if measure == FIRST_PENTOMINO:
                found = next(
                    (letters.get(cell, "none") for cell in cells if cell in filled), "none"
                )
            else:
                found = MEASURES[measure].of([filled.get(cell, 0) for cell in cells])
            if found != value:
                yield _at("clue", cells or [(0, 0)], f"{name_of(clue)} finds {found}, not {value}")


def _outline(cells: list[Square]) -> frozenset[Square]:
    left, top = (min(axis) for axis in zip(*cells, strict=True))
    return frozenset((x - left, y - top) for x, y in cells)


@cache
def _outlines(letter: str) -> set[frozenset[Square]]:
    drawn = [(x, y) for x, y, _ in PENTOMINOES[letter]]
    return {
        _outline([(a * x, b * y) for x, y in cells])
        for cells in (drawn, [(y, x) for x, y in drawn])
        for a in (1, -1)
        for b in (1, -1)
    }


def _at(rule: str, cells: Iterable[Square], what: str) -> Violation:
    ordered = tuple(sorted(cells, key=reading_order))
    return Violation(rule, ordered, f"{what}, at {place(ordered[0])}")
