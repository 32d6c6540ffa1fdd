"""The clues that a setter could give for a solution."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from random import Random
from string import ascii_uppercase

from snugfit.geometry.cells import Square, neighbours, reading_order, squares
from snugfit.pencil.hooks.check.clues import VALUE_OF_LINE
from snugfit.pencil.hooks.clues import (
    EDGES,
    FIRST_PENTOMINO,
    CellClue,
    Clue,
    OutsideClue,
    RegionsClue,
)
from snugfit.pencil.hooks.model import HooksSolution
from snugfit.pencil.hooks.search.measures import MEASURES
from snugfit.pencil.hooks.search.readings import around, line_from

REGIONS = "REGIONS"
_LARGEST_LOOSE = 999  # above this, a loose measure's automaton takes seconds to build
_MOST_REGIONS = len(ascii_uppercase)
_RECUTS = 300


def kind_of(clue: Clue) -> str:
    return REGIONS if isinstance(clue, RegionsClue) else clue.measure


def true_clues(solution: HooksSolution, kinds: set[str], random: Random) -> list[Clue]:
    """The clues of these kinds that hold, with one division into regions at most."""
    clues: list[Clue] = [*_outside_clues(solution), *_cell_clues(solution)]
    if REGIONS in kinds and (regions := _equal_regions(solution, random)):
        clues.append(regions)
    return [clue for clue in clues if kind_of(clue) in kinds]


def _outside_clues(solution: HooksSolution) -> Iterator[OutsideClue]:
    size = solution.puzzle.size
    for edge, index in product(EDGES, range(size)):
        cells = line_from(edge, index, size)
        line = [solution.digits[y][x] for x, y in cells]
        if not any(line):
            continue
        for name, measure in MEASURES.items():
            value = VALUE_OF_LINE[name](line)
            if value and not (measure.is_loose and value > _LARGEST_LOOSE):
                yield OutsideClue(edge, index, name, value)
        if letters := [
            solution.pentominoes[y][x] for x, y in cells if solution.pentominoes[y][x] != "."
        ]:
            yield OutsideClue(edge, index, FIRST_PENTOMINO, letters[0])


def _cell_clues(solution: HooksSolution) -> Iterator[CellClue]:
    size, digits = solution.puzzle.size, solution.digits
    for x, y in squares(size, size):
        if digits[y][x]:
            yield CellClue((x, y), "DIGIT", digits[y][x])
        else:
            total = sum(digits[j][i] for i, j in around((x, y), size))
            yield CellClue((x, y), "NEIGHBOUR-SUM", total)


def _equal_regions(solution: HooksSolution, random: Random) -> RegionsClue | None:
    """A division into connected regions with equal sums: as many as a short search finds."""
    size = solution.puzzle.size
    values = {(x, y): solution.digits[y][x] for x, y in squares(size, size)}
    total = sum(values.values())
    counts = [n for n in range(_MOST_REGIONS, 1, -1) if total % n == 0 and total // n > size]
    for count in counts:
        if regions := _divided(values, count, random):
            lettered = zip(ascii_uppercase, sorted(regions, key=_top_left), strict=False)
            letters = {cell: letter for letter, region in lettered for cell in region}
            rows = ("".join(letters[x, y] for x in range(size)) for y in range(size))
            return RegionsClue(tuple(rows))
    return None


def _top_left(region: list[Square]) -> tuple[int, ...]:
    return min(map(reading_order, region))


def _divided(values: dict[Square, int], count: int, random: Random) -> list[list[Square]] | None:
    """Every part holds a whole number of shares. Join a large one to a neighbour, and cut anew."""
    share, parts = sum(values.values()) // count, [list(values)]
    for _ in range(_RECUTS):
        large = [part for part in parts if sum(map(values.__getitem__, part)) > share]
        if not large:
            return parts
        joined = [random.choice(large)]
        for _ in range(random.randint(0, 3)):
            shore = {near for part in joined for cell in part for near in neighbours(cell)}
            beside = [part for part in parts if part not in joined and not shore.isdisjoint(part)]
            joined += random.sample(beside, min(1, len(beside)))
        pieces = _cut({cell: values[cell] for part in joined for cell in part}, share, random)
        if len(pieces) >= len(joined):
            parts = [part for part in parts if part not in joined] + pieces
    return None


def _cut(values: dict[Square, int], share: int, random: Random) -> list[list[Square]]:
    """Grow a random tree over the cells, and cut off each branch that holds whole shares."""
    root = random.choice(list(values))
    parents, edges = {root: root}, [(near, root) for near in neighbours(root)]
    while edges:
        cell, parent = edges.pop(random.randrange(len(edges)))
        if cell in values and cell not in parents:
            parents[cell] = parent
            edges += [(near, cell) for near in neighbours(cell)]
    branches, sums = {cell: [cell] for cell in values}, dict(values)
    left = sum(values.values())
    for cell, parent in reversed(list(parents.items())[1:]):
        if 0 < sums[cell] < left and sums[cell] % share == 0:
            left -= sums[cell]
        else:
            branches[parent] += branches.pop(cell)
            sums[parent] += sums[cell]
    return list(branches.values())
