"""What the checkers of pencil puzzles share with each other, and with no solver."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from snugfit.core.results import Violation
from snugfit.text.wording import place, plural

Square = tuple[int, int]
_STRIDE = 100_000  # wider than any board


def violation_at(rule: str, cells: Iterable[Square], what: str) -> Violation:
    ordered = tuple(sorted(cells, key=lambda cell: (cell[1], cell[0])))
    return Violation(rule, ordered, f"{what}, at {place(ordered[0])}")


def shaded_cells(grid: Sequence[str]) -> set[Square]:
    return {(x, y) for y, row in enumerate(grid) for x, mark in enumerate(row) if mark != "."}


def joined_groups(cells: Iterable[Square]) -> list[list[Square]]:
    """The groups of cells that are joined edge to edge, largest first."""
    # As numbers, which are quicker to step between than pairs.
    unvisited = {y * _STRIDE + x: (x, y) for x, y in cells}
    groups = []
    for start in list(unvisited):
        if start not in unvisited:
            continue
        numbers, group = [start], [unvisited.pop(start)]
        for number in numbers:
            for near in number + 1, number - 1, number + _STRIDE, number - _STRIDE:
                if near in unvisited:
                    numbers.append(near)
                    group.append(unvisited.pop(near))
        groups.append(group)
    return sorted(groups, key=len, reverse=True)


def outline(cells: Sequence[Square]) -> frozenset[Square]:
    """The cells, moved up and left as far as they will go."""
    left, top = (min(axis) for axis in zip(*cells, strict=True))
    return frozenset((x - left, y - top) for x, y in cells)


@cache
def outlines(drawing: str) -> set[frozenset[Square]]:
    """Every turn and reflection of a shape whose rows are given as words, such as "### .#."."""
    rows = drawing.split()
    drawn = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    return {
        outline([(a * x, b * y) for x, y in cells])
        for cells in (drawn, [(y, x) for x, y in drawn])
        for a in (1, -1)
        for b in (1, -1)
    }


def bank_faults(
    rule: str, noun: str, groups: Iterable[Sequence[Square]], bank: Iterable[Sequence[Square]]
) -> Iterator[Violation]:
    """The faults, unless the groups of shaded cells are just the bank's pieces, however turned."""
    left = Counter(map(_drawing, bank))
    for group in groups:
        shape = next((each for each in left if outline(group) in outlines(each)), None)
        if shape is None:
            yield violation_at(rule, group, f"these shaded cells are no {noun} of the {rule}")
        elif left[shape] == 0:
            yield violation_at(rule, group, f"there is one too many of this {noun}")
        else:
            left[shape] -= 1
    for shape, copies in (+left).items():
        missing = f"{plural(copies, noun)} of the shape {shape.replace(' ', '/')}"
        yield Violation(rule, (), f"the grid lacks {missing}")


def _drawing(cells: Sequence[Square]) -> str:
    xs, ys = (range(max(axis) + 1) for axis in zip(*cells, strict=True))
    return " ".join("".join(".#"[(x, y) in cells] for x in xs) for y in ys)
