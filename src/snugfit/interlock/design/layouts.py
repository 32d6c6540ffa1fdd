"""The ways in which blanks can lie in a target."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, shifted
from snugfit.geometry.grids.square import GRID as CUBES
from snugfit.interlock.design.starts import joined
from snugfit.kernels.carving.block import Blank, Block
from snugfit.kernels.carving.tables import MOST_FILLED
from snugfit.text.values import require_at_most

Layout = tuple[Blank, ...]
_Placement = tuple[int, Blank]  # with the number of its kind
_MOST_LAYOUTS = 64


def layouts_of(blanks: Sequence[Blank], block: Block, search: Search) -> list[Layout]:
    """Each blank lies wholly inside, no two keep one cell, and they reach all that must be full."""
    require_at_most(len(block.free), MOST_FILLED, "cells to fill with blanks")
    kinds, free = Counter(blanks), frozenset(block.free)
    placements = [(n, each) for n, blank in enumerate(kinds) for each in _placements(blank, free)]
    every = _layouts(placements, list(kinds.values()), free - block.hidden, search)
    usable = (each for each in every if joined(block._replace(blanks=each), Random(0)))
    if not (layouts := list(islice(usable, _MOST_LAYOUTS))):
        raise InputError("the blanks cannot lie in the target so as to fill it with joined pieces")
    return layouts


def _placements(blank: Blank, free: frozenset[Cube]) -> Iterator[Blank]:
    cells = [*blank.kept, *blank.optional]
    marks = ["#" if cell in blank.kept else "+" for cell in cells]
    for pose in sorted(CUBES.poses(cells, CUBES.rotations, marks)):
        (left, back, top), _ = pose[0]
        for x, y, z in sorted(free):
            there = shifted((cell for cell, _ in pose), (x - left, y - back, z - top))
            if free.issuperset(there):
                kept = frozenset(c for c, (_, mark) in zip(there, pose, strict=True) if mark == "#")
                yield Blank(kept, frozenset(there) - kept)


def _layouts(
    placements: list[_Placement], copies: list[int], bare: frozenset[Cube], search: Search
) -> Iterator[Layout]:
    """Branch on the bare cell that fewest placements reach."""
    search.stop_if_due()
    if not any(copies):
        yield from [] if bare else [()]
        return
    reach = Counter(cell for _, each in placements for cell in each.kept | each.optional)
    cell = min(sorted(bare), key=reach.__getitem__, default=None)
    choices = [(n, b) for n, b in placements if not cell or cell in b.kept or cell in b.optional]
    for kind, chosen in choices:
        placements = [each for each in placements if each != (kind, chosen)]
        left = [count - (n == kind) for n, count in enumerate(copies)]
        fitting = [(n, b) for n, b in placements if left[n] and b.kept.isdisjoint(chosen.kept)]
        for rest in _layouts(fitting, left, bare - chosen.kept - chosen.optional, search):
            yield chosen, *rest
