"""The rules of Hooks, read directly. Nothing here is shared with the solver."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby

from snugfit.core.results import Violation
from snugfit.kinds.protocols import Checker
from snugfit.pencil.checking import Square, joined_groups, outline, outlines, violation_at
from snugfit.pencil.hooks.clues import (
    FIRST_PENTOMINO,
    CellClue,
    Clue,
    OutsideClue,
    RegionsClue,
    name_of,
)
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
# Some cells, what a clue finds on them, and what it wants.
_Found = tuple[list[Square], object, object]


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
        letters = {(x, y): rows[y][x] for x, y in cells if rows[y][x] != "."}
        yield from _pentomino_faults(filled, letters)
    yield from _clue_faults(puzzle.clues, solution)
    yield from _answer_faults(puzzle.answer, solution)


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
                problem = f"hook {number} bends at {corner}, not {wanted}"
                yield violation_at("corners", hooks[number], problem)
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
            problem = f"hook {number} shows {len(set(shown))} labels, not one"
            yield violation_at("label", cells, problem)
            continue
        label, side = shown[0], puzzle.size - number + 1
        if len(shown) != label:
            filling = plural(len(shown), "filled cell")
            problem = f"hook {number} has the label {label} but {filling}"
            yield violation_at("label-count", cells, problem)
        if owners.setdefault(label, number) != number:
            problem = f"hooks {owners[label]} and {number} both show {label}"
            yield violation_at("label-repeated", cells, problem)
        if puzzle.label_equals_hook_size and label != side:
            problem = f"the hook of size {side} has the label {label}"
            yield violation_at("label-size", cells, problem)


def _pentomino_faults(filled: dict[Square, int], letters: dict[Square, str]) -> Iterator[Violation]:
    if unmatched := filled.keys() ^ letters.keys():
        problem = "the pentominoes do not cover just the filled cells"
        yield violation_at("pentomino-cover", unmatched, problem)
    for letter in sorted(set(letters.values())):
        cells = [cell for cell in letters if letters[cell] == letter]
        if outline(cells) not in outlines(_PENTOMINOES[letter]):
            problem = f"the cells marked {letter} are not one {letter} pentomino"
            yield violation_at("pentomino", cells, problem)
        elif (total := sum(filled.get(cell, 0) for cell in cells)) % 5:
            yield violation_at("pentomino-sum", cells, f"the labels on {letter} sum to {total}")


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


def _clue_faults(clues: Sequence[Clue], solution: HooksSolution) -> Iterator[Violation]:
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


def _outside(clue: OutsideClue, solution: HooksSolution) -> _Found:
    span = range(len(solution.digits))
    row, column = [(x, clue.index) for x in span], [(clue.index, y) for y in span]
    cells = {"LEFT": row, "RIGHT": row[::-1], "TOP": column, "BOTTOM": column[::-1]}[clue.edge]
    if clue.measure != FIRST_PENTOMINO:
        line = [solution.digits[y][x] for x, y in cells]
        return cells, VALUE_OF_LINE[clue.measure](line), clue.value
    letters = [solution.pentominoes[y][x] for x, y in cells if solution.digits[y][x]]
    return cells, letters[0] if letters and letters[0] != "." else "none", clue.value


def _cell(clue: CellClue, digits: Sequence[Sequence[int]]) -> list[_Found]:
    x, y = clue.cell
    if clue.measure == "DIGIT":
        return [([clue.cell], digits[y][x], clue.value)]
    span = range(len(digits))
    beside = [(i, j) for j in span for i in span if abs(i - x) + abs(j - y) == 1]
    total = sum(digits[j][i] for i, j in beside)
    return [([clue.cell], digits[y][x], 0), (beside, total, clue.value)]


def _regions(clue: RegionsClue, digits: Sequence[Sequence[int]]) -> list[_Found]:
    span = range(len(digits))
    letters = dict.fromkeys("".join(clue.rows))
    regions = [[(x, y) for y in span for x in span if clue.rows[y][x] == c] for c in letters]
    sums = [sum(digits[y][x] for x, y in cells) for cells in regions]
    share = sum(sums) // len(sums)
    return [(cells, total, share) for cells, total in zip(regions, sums, strict=True)]


def _answer_faults(rule: str, solution: HooksSolution) -> Iterator[Violation]:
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
