"""Where tetrominoes can lie on a LITS board.

Sets of cells are bit masks. Those of one region start at its own *base*, a little above its first
cell, so that they stay short on a board of any size. A *tall* region's would not, so its
tetrominoes are listed instead, and are not pruned.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, reduce
from itertools import compress, count, repeat
from operator import and_, eq, ne, or_

from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.geometry.grids.square import flat_poses
from snugfit.geometry.shapes import TETROMINOES
from snugfit.pencil.lits.model import LETTERS, Lits

# A letter's index, and four cells.
Tetromino = tuple[int, int, int, int, int]

_NO_REGION = -1
_LONGEST_MASK = 4096  # bits
_OPEN_LETTER = len(LETTERS)  # for a region that can still have more than one
_TO_BITS = bytes.maketrans(b"\0\1", b"01")
_FROM_BITS = bytes.maketrans(b"01", b"\0\1")


class Board:
    """Cells are numbered in reading order, with a margin of holes so that no step wraps round."""

    def __init__(self, puzzle: Lits, search: Search) -> None:
        self.puzzle = puzzle
        self.stride = stride = puzzle.width + 1
        self.labels = list(puzzle.cells_by_region)
        index: dict[str | None, int] = {label: at for at, label in enumerate(self.labels)}
        inside = [index.get(label, _NO_REGION) for row in puzzle.regions for label in (*row, None)]
        margin = [_NO_REGION] * (stride + 1)
        self.region_of = margin + inside + margin
        firsts = (self.number(cells[0]) for cells in puzzle.cells_by_region.values())
        self._bases = [first - stride - 1 for first in firsts]
        self._search = search
        self._tall: dict[int, list[Tetromino]] = {
            region: []
            for region, cells in enumerate(puzzle.cells_by_region.values())
            if self.number(cells[-1]) - self._bases[region] > _LONGEST_MASK
        }
        self._masks = self._find_masks()  # [region][letter]

    def number(self, cell: Square) -> int:
        return (cell[1] + 1) * self.stride + cell[0] + 1

    def tetrominoes(self) -> list[list[Tetromino]]:
        """For each region, the tetrominoes that can still lie in it."""
        offsets = _offsets(self.stride)
        found: list[list[Tetromino]] = []
        regions = zip(self._bases, self._masks, strict=True)
        for base, by_letter in self._search.watching(regions, 256):
            found.append([])
            for letter, masks in enumerate(by_letter):
                for mask in masks:
                    first = (mask & -mask).bit_length() - 1
                    a, (b, c, d) = base + first, offsets[mask >> first]
                    found[-1].append((letter, a, a + b, a + c, a + d))
        for region, tetrominoes in self._tall.items():
            found[region] = tetrominoes
        return found

    def prune(self) -> bool:
        """Drop the placements that neighbours rule out. Returns whether each region has some left.

        A placement costs the SAT solver several times what it costs here.
        """
        if not all(any(masks) or self._tall.get(at) for at, masks in enumerate(self._masks)):
            return False
        if len(self.labels) == 1:
            return True
        neighbours = self._neighbouring_regions()
        summaries = [
            self._tall_summary(region) if region in self._tall else _summary(masks)
            for region, masks in enumerate(self._masks)
        ]
        sizes = [sum(map(len, masks)) for masks in self._masks]
        # A region with one tetromino left is enforced from its neighbours' side.
        is_queued = [size > 1 for size in sizes]
        queue = sorted(compress(count(), is_queued), key=sizes.__getitem__)
        for done, region in enumerate(queue):
            is_queued[region] = False
            if not done % 64:
                self._search.stop_if_due()
            if not self._narrow(region, neighbours[region], summaries):
                continue
            if not any(self._masks[region]):
                return False
            summary = _summary(self._masks[region])
            if summary == summaries[region]:
                continue
            summaries[region] = summary
            for near in neighbours[region]:
                _, certain, possible = summaries[near]
                if not is_queued[near] and certain != possible:
                    is_queued[near] = True
                    queue.append(near)
        return True

    def _tall_summary(self, region: int) -> _Summary:
        cells = self.puzzle.cells_by_region[self.labels[region]]
        is_inside = bytearray(len(self.region_of))
        for cell in cells:
            is_inside[self.number(cell)] = True
        return _OPEN_LETTER, 0, _bits(bytes(is_inside)) >> self._bases[region]

    def _neighbouring_regions(self) -> list[set[int]]:
        neighbours: list[set[int]] = [set() for _ in self.labels]
        for step in (1, self.stride):
            for a, b in set(zip(self.region_of, self.region_of[step:], strict=False)):
                if a != b and a != _NO_REGION and b != _NO_REGION:
                    neighbours[a].add(b)
                    neighbours[b].add(a)
        return neighbours

    def _narrow(self, region: int, neighbours: set[int], summaries: list[_Summary]) -> bool:
        """Keep the tetrominoes that touch another letter, none of their own, and fill no 2x2.

        Returns whether any was dropped.
        """
        stride, base = self.stride, self._bases[region]
        certain_by_letter, possible_by_letter = [0] * 5, [0] * 5  # the last is for _OPEN_LETTER
        for near in neighbours:
            letter, certain, possible = summaries[near]
            shift = self._bases[near] - base
            if shift > 0:
                certain, possible = certain << shift, possible << shift
            else:
                certain, possible = certain >> -shift, possible >> -shift
            certain_by_letter[letter] |= certain
            possible_by_letter[letter] |= possible
        # No two regions share a cell, so these sums are unions.
        shaded, maybe_shaded = sum(certain_by_letter), sum(possible_by_letter)

        changed = False
        for letter, masks in enumerate(self._masks[region]):
            if not masks:
                continue
            same, other = certain_by_letter[letter], maybe_shaded ^ possible_by_letter[letter]
            beside_same = same << 1 | same >> 1 | same << stride | same >> stride if same else 0
            beside_other = other << 1 | other >> 1 | other << stride | other >> stride
            kept = []
            for mask in masks:
                if mask & beside_other and not mask & beside_same:
                    both = mask | shaded
                    pairs = both & both >> 1  # a 2x2 block is one such pair above another
                    if not pairs & pairs >> stride:
                        kept.append(mask)
            if len(kept) < len(masks):
                self._masks[region][letter], changed = kept, True
        return changed

    def _find_masks(self) -> list[list[list[int]]]:
        """All positions of a shape are found at once, with a bit for each cell of the board."""
        region_of, bases, tall = self.region_of, self._bases, self._tall
        inside = _bits(bytes(map(ne, region_of, repeat(_NO_REGION))))
        joined = {
            step: inside & _bits(bytes(map(eq, region_of, region_of[step:])))
            for step in (1, self.stride)
        }
        for first, second in self.puzzle.walls:
            joined[self.number(second) - self.number(first)] &= ~(1 << self.number(first))

        masks: list[list[list[int]]] = [[[], [], [], []] for _ in self.labels]
        for letter, shape, joints in _shapes(self.stride):
            starts = inside
            for offset, step in joints:
                starts &= joined[step] >> offset
            self._search.stop_if_due()
            b, c, d = _offsets(self.stride)[shape]
            for start in _set_bits(starts):
                region = region_of[start]
                if region in tall:
                    tall[region].append((letter, start, start + b, start + c, start + d))
                else:
                    masks[region][letter].append(shape << start - bases[region])
        return masks


# A region's letter (or _OPEN_LETTER), the cells it must shade, and those it may.
_Summary = tuple[int, int, int]


def _summary(by_letter: list[list[int]]) -> _Summary:
    masks = by_letter[0] + by_letter[1] + by_letter[2] + by_letter[3]
    letter = by_letter.index(masks) if masks in by_letter else _OPEN_LETTER
    return letter, reduce(and_, masks), reduce(or_, masks)


def _set_bits(mask: int) -> Iterator[int]:
    """The positions of a mask's bits, found from its text, which is far quicker than shifting."""
    return compress(count(), f"{mask:b}"[::-1].encode().translate(_FROM_BITS))


def _bits(flags: bytes) -> int:
    return int(flags[::-1].translate(_TO_BITS), 2)


@cache
def _shapes(stride: int) -> list[tuple[int, int, list[tuple[int, int]]]]:
    """Each orientation's letter, its mask, and its three joints as (offset, step)."""
    shapes = []
    for index, letter in enumerate(LETTERS):
        for pose in poses_of(letter):
            if max(x for x, _ in pose) < stride - 1:
                numbers = sorted(y * stride + x for x, y in pose)
                offsets = [number - numbers[0] for number in numbers]
                joints = [(a, step) for a in offsets for step in (1, stride) if a + step in offsets]
                shapes.append((index, sum(1 << offset for offset in offsets), joints))
    return shapes


@cache
def _offsets(stride: int) -> dict[int, list[int]]:
    """For each shape's mask, how far its other cells lie from its first."""
    masks = (mask for _, mask, _ in _shapes(stride))
    return {mask: [at for at in range(1, mask.bit_length()) if mask >> at & 1] for mask in masks}


@cache
def poses_of(letter: str) -> list[tuple[Square, ...]]:
    return flat_poses(TETROMINOES[letter])
