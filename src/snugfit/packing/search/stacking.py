"""Filling a large box by filling small ones and stacking them.

This works when the pieces come in equal shares, as when all are alike: a small box then takes its
share of each. It works too if there are any number of each.
A stacking fills a cylinder or a torus too. Failing to find one proves nothing.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, product
from math import gcd, prod

import numpy as np
from numpy.typing import NDArray

from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, box, extent, low_corner, shifted
from snugfit.geometry.grids.square import GRID as SQUARES
from snugfit.geometry.turns import IDENTITY, Turn
from snugfit.kernels.cover.restarts import Restarts
from snugfit.kernels.cover.select import QUICK_TRY
from snugfit.packing.model import Packing
from snugfit.packing.pieces import ANY, Placement
from snugfit.packing.search.encode import Encoding, in_reading_order
from snugfit.packing.search.proofs import impossibility

Filling = tuple[Placement, ...]
_LARGEST_BLOCK = 250
_THICKEST_SLAB = 30
_MOST_VARIATIONS = 100


def stackings(puzzle: Packing, search: Search) -> Iterator[Filling]:
    """A solution, then some that differ from it by turning one block round."""
    size, shares = extent(puzzle.target), gcd(*(piece.most for piece in puzzle.pieces))
    is_marked = puzzle.optional or puzzle.placed or puzzle.colours
    is_box = puzzle.geometry is SQUARES and prod(size) == len(puzzle.target)
    is_exact = all(piece.least == piece.most and len(piece.sizes) == 1 for piece in puzzle.pieces)
    if all(piece.most == ANY for piece in puzzle.pieces):
        unit = gcd(*(each for piece in puzzle.pieces for each in piece.sizes))
    elif is_exact and shares > 1:
        unit = prod(size) // shares
    else:
        return
    if is_marked or not is_box:
        return
    blocks: dict[Cube, list[Filling]] = {}
    possible = np.zeros([side + 1 for side in size], np.bool_)
    may_turn = all(piece.turns_freely for piece in puzzle.pieces)
    rotations = SQUARES.rotations if puzzle.flip else SQUARES.flat_rotations
    turns = rotations if may_turn else [IDENTITY]
    for block in _candidates(size, unit, may_turn):
        if not possible[block] and (filling := _fill(puzzle, block, shares, search)):
            for turned, image in _turned(filling, block, turns):
                if all(a <= b for a, b in zip(turned, size, strict=True)):
                    blocks.setdefault(turned, []).append(image)
                    possible[turned] = True
            _stack_up(possible, search)
            if possible[size]:
                names = ", ".join("x".join(map(str, each)) for each in blocks)
                search.note_method(f"stacked from boxes of {names}")
                cuts = _layout(low_corner(puzzle.target), size, possible, set(blocks))
                layout = list(search.watching(cuts))
                yield from islice(_variations(layout, blocks, search), _MOST_VARIATIONS)
                return


def _candidates(size: Cube, unit: int, may_turn: bool) -> list[Cube]:
    """The small boxes that hold a whole number of shares, smallest first, one of each shape."""
    sides = [range(1, min(side, _THICKEST_SLAB) + 1) for side in size]
    largest = min(_LARGEST_BLOCK, prod(size) - 1)
    boxes = ((x, y, z) for x, y, z in product(*sides) if x * y * z <= largest)
    blocks = [block for block in boxes if prod(block) % unit == 0]
    if may_turn:
        blocks = list({tuple(sorted(block)): block for block in blocks}.values())
    return sorted(blocks, key=prod)


def _fill(puzzle: Packing, block: Cube, shares: int, search: Search) -> Filling | None:
    taken = prod(block) * shares // len(puzzle.target)
    pieces = [
        piece if piece.most == ANY else piece.with_count(*[piece.most // shares * taken] * 2)
        for piece in puzzle.pieces
    ]
    encoding = Encoding(Packing(box(block), pieces, flip=puzzle.flip), search)
    if impossibility(encoding, search):
        return None
    found = next(Restarts(encoding.cover).solutions(search, QUICK_TRY), None)
    return None if found is None else encoding.decode(found)


def _turned(filling: Filling, block: Cube, turns: Iterable[Turn]) -> Iterator[tuple[Cube, Filling]]:
    for turn in turns:
        cells = turn.apply(box(block))
        x, y, z = low_corner(cells)
        moved = ((name, shifted(turn.apply(each), (-x, -y, -z))) for name, each in filling)
        yield extent(cells), tuple(Placement.of(*placement) for placement in moved)


def _stack_up(possible: NDArray[np.bool_], search: Search) -> None:
    """Mark every box that is two marked boxes face to face, until there are no more."""
    marked = -1
    while marked < possible.sum():
        marked = int(possible.sum())
        for axis in range(3):
            slabs = np.moveaxis(possible, axis, 0)
            for length in range(2, len(slabs)):
                search.stop_if_due()
                cuts = np.arange(1, min(length // 2, _THICKEST_SLAB) + 1)
                slabs[length] |= (slabs[cuts] & slabs[length - cuts]).any(axis=0)


def _layout(
    corner: Cube, size: Cube, possible: NDArray[np.bool_], blocks: set[Cube]
) -> Iterator[tuple[Cube, Cube]]:
    """The corner and size of each block."""

    @cache
    def cut_of(size: Cube) -> tuple[int, int, Cube, Cube]:
        """An axis and a place at which a box splits into two that can be filled, and those two."""
        for axis, cut in product(range(3), range(1, _THICKEST_SLAB + 1)):
            near, far = _with(size, axis, cut), _with(size, axis, size[axis] - cut)
            if cut < size[axis] and possible[near] and possible[far]:
                return axis, cut, near, far
        raise AssertionError("a box was marked without a cut")

    waiting = [(corner, size)]
    while waiting:
        corner, size = waiting.pop()
        if size in blocks:
            yield corner, size
        else:
            axis, cut, near, far = cut_of(size)
            waiting += [(corner, near), (_with(corner, axis, corner[axis] + cut), far)]


def _with(cube: Cube, axis: int, value: int) -> Cube:
    x, y, z = (value if each == axis else cube[each] for each in range(3))
    return x, y, z


def _variations(
    layout: list[tuple[Cube, Cube]], blocks: dict[Cube, list[Filling]], search: Search
) -> Iterator[Filling]:
    def put(filling: Filling, corner: Cube) -> list[Placement]:
        return [Placement(name, tuple(shifted(cells, corner))) for name, cells in filling]

    parts = [put(blocks[size][0], corner) for corner, size in search.watching(layout)]
    yield in_reading_order(each for part in parts for each in part)
    for index, (corner, size) in enumerate(layout):
        for filling in blocks[size][1:]:
            changed = [*parts[:index], put(filling, corner), *parts[index + 1 :]]
            yield in_reading_order(each for part in changed for each in part)
