"""A strip as slices that repeat, with the placements that begin in each."""

from collections.abc import Callable
from itertools import pairwise
from math import prod
from typing import NamedTuple

from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, box, extent, shifted
from snugfit.packing.model import Packing
from snugfit.packing.pieces import ANY
from snugfit.packing.search.encode import Encoding

PERIOD = 2  # in slices. On some grids every other one is offset, or upside down.


class Strip(NamedTuple):
    """The cells of one period, slice by slice."""

    placements: list[list[int]]  # [cell]: those whose first cell it is, with that as bit 0
    ends: list[int]  # [slice]: how many cells there are up to its end


def lengths_of(puzzle: Packing) -> Callable[[int], Packing] | None:
    """A plain box of squares or cubes, for any length of its longest side. None for another."""
    size = extent(puzzle.target)
    is_box = puzzle.grid == "square" and prod(size) == len(puzzle.target)
    has_marks = puzzle.colours or puzzle.placed or puzzle.opening or puzzle.max_holes is not None
    if not is_box or has_marks or (puzzle.optional and puzzle.fill):
        return None

    def of_length(length: int) -> Packing:
        longest = size.index(max(size))
        x, y, z = (length if axis == longest else side for axis, side in enumerate(size))
        return puzzle.changed(target=box((x, y, z)), optional=(), fill=puzzle.fill, labels={})

    return of_length


def why_no_strip(of_length: Callable[[int], Packing]) -> str | None:
    shorter, longer = of_length(PERIOD), of_length(2 * PERIOD)
    if any((piece.least, piece.most) != (0, ANY) for piece in longer.pieces):
        return "the pieces' numbers are limited"
    if shorter.periods != longer.periods:
        return "N runs round the target, and not along it"
    slices = _slices([of_length(PERIOD * n) for n in (1, 2, 3)])
    if not (shorter.target < longer.target and _repeats(slices[1], slices[2], longer)):
        return "the target is no strip"
    return None


def strip_of(of_length: Callable[[int], Packing], search: Search) -> Strip:
    """Read the placements off a strip so long that none that starts early can reach its end."""
    first = of_length(PERIOD)
    widest = max(sum(extent(shape.cells)) for piece in first.pieces for shape in piece.shapes)
    lengths = range(1, PERIOD + 2 * widest // first.geometry.step + 3)
    puzzles = [of_length(length) for length in search.watching(lengths, 1)]
    slices, encoding = _slices(puzzles), Encoding(puzzles[-1], search)
    numbers = {cell: n for n, cell in enumerate(cell for cells in slices for cell in cells)}
    ends = [len(puzzle.target) for puzzle in puzzles[:PERIOD]]
    placements: list[list[int]] = [[] if first.fill else [1] for _ in range(ends[-1])]
    for stock in encoding.stocks:
        for items in search.watching(stock.places()) if stock.piece else ():
            cells = [numbers[encoding.cells[item]] for item in items]
            if (start := min(cells)) < len(placements):
                placements[start].append(sum(1 << cell - start for cell in cells))
    is_even = 2 * ends[0] == ends[1] and placements[: ends[0]] == placements[ends[0] :]
    return Strip(placements[: ends[0]], ends[:1]) if is_even else Strip(placements, ends)


def _slices(puzzles: list[Packing]) -> list[list[Cube]]:
    """What each target adds to the one before."""
    targets = [frozenset[Cube](), *(puzzle.target for puzzle in puzzles)]
    return [sorted(longer - shorter) for shorter, longer in pairwise(targets)]


def _repeats(one: list[Cube], other: list[Cube], puzzle: Packing) -> bool:
    x, y, z = (b - a for a, b in zip(one[0], other[0], strict=True))
    return puzzle.geometry.is_shift((x, y, z)) and shifted(one, (x, y, z)) == other
