"""The specifications that a request leaves the search to choose among."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, box, extent, shifted
from snugfit.interlock.containers import SIDES
from snugfit.interlock.design.layouts import layouts_of
from snugfit.interlock.design.specification import Specification, Wishes, specification_of
from snugfit.interlock.design.targets import Target

ANY_OPENING = "any"
_CELLS_IN_ALL_VARIANTS, _FEWEST_OPENINGS = 8_000, 16
# In a box whose opening is chosen, the hardest puzzles are roomy and uneven.
_MOST_EMPTY, _SPREAD = 3, 0.6  # the first is one cell in so many


def variants_of(targets: Sequence[Target], wishes: Wishes, search: Search) -> list[Specification]:
    """There is one for each target, each opening to try, and each way that blanks can lie."""
    variants = []
    for target in targets:
        _refuse_clashes(target, wishes)
        if isinstance(wishes.opening, str) and wishes.opening.strip().lower() == ANY_OPENING:
            specs = _with_any_opening(target, wishes, search)
        else:
            specs = [specification_of(target, wishes, search)]
        layouts = layouts_of(target.blanks, specs[0].block, search) if target.blanks else [()]
        variants += [
            replace(spec, block=spec.block._replace(blanks=layout))
            for spec in specs
            for layout in layouts
        ]
    return variants


def _refuse_clashes(target: Target, wishes: Wishes) -> None:
    if wishes.family and target.blanks:
        raise InputError("pieces come either from a list or from blanks")
    if (wishes.family or target.blanks) and (wishes.start or wishes.spread is not None):
        raise InputError("a spread and a design to start from are for pieces that are cut freely")


def _with_any_opening(target: Target, wishes: Wishes, search: Search) -> list[Specification]:
    if wishes.start:
        raise InputError("a design to start from keeps its own opening")
    # A request that fails with the top wholly open has a fault that no opening would mend.
    specification_of(target, replace(wishes, opening="top"), search)
    is_cut_freely = not wishes.family and not target.blanks
    if is_cut_freely and wishes.spread is None:
        wishes = replace(wishes, spread=_SPREAD)
    specs = []
    for opening in search.watching(_openings(list(target.marks)), every=1):
        with suppress(InputError):
            spec = specification_of(target, replace(wishes, opening=opening), search)
            if not spec.why_trivial:
                specs.append(spec)
    if not specs:
        raise InputError("no opening was found that keeps these pieces in")
    return list(map(_with_any_voids, specs)) if is_cut_freely and wishes.voids is None else specs


def _with_any_voids(spec: Specification) -> Specification:
    block = spec.block
    most = min(len(block.hidden), len(block.free) // _MOST_EMPTY)
    least_cells = max(1, block.sizes[0] * (len(block.free) - most // 2) // len(block.free))
    sizes = least_cells, block.sizes[1]
    return replace(spec, block=block._replace(voids=(0, most), sizes=sizes))


def _openings(cells: list[Cube]) -> Iterator[dict[str, list[Cube]]]:
    """Rectangles in one side or in two. The sample is always the same, so that runs can resume."""
    random, size = Random(0), extent(cells)
    for _ in range(max(_FEWEST_OPENINGS, _CELLS_IN_ALL_VARIANTS // len(cells))):
        opening = {}
        for side in random.sample(list(SIDES), random.choice([1, 2, 2])):
            across, down = (n for axis, n in enumerate(size) if axis != SIDES[side][0])
            width, height = random.randint(1, across), random.randint(1, down)
            corner = random.randint(0, across - width), random.randint(0, down - height), 0
            opening[side] = shifted(box((width, height, 1)), corner)
        yield opening
