"""The built-in burrs: square sticks, two cubes wide, that cross in three bundles."""

from collections.abc import Iterator
from itertools import product

from snugfit.core.errors import InputError
from snugfit.geometry.cells import Cube, box, patches
from snugfit.interlock.design.families import canonical
from snugfit.interlock.design.targets import Target
from snugfit.kernels.carving.block import Blank, Family
from snugfit.kernels.carving.state import LONGEST_SIDE
from snugfit.text.values import integer

SIX, EIGHTEEN = "six-piece-burr", "18-piece-burr"
# A bundle's width and height in cubes, and the lengths to choose among.
BURRS = {SIX: ((4, 2), (6, 8, 10)), EIGHTEEN: ((6, 4), (8,))}


def burrs_named(name: str, length: int | None, notchable: bool) -> list[Target]:
    (width, _), lengths = BURRS[name]
    if notchable and name != SIX:
        raise InputError(f"notchable pieces are known only for the {SIX}")
    if length is None:
        return [_burr(name, each, notchable) for each in lengths]
    if integer(length, "the length", width + 2, LONGEST_SIDE) % 2:
        raise InputError("the length must be even, so that the sticks cross in the middle")
    return [_burr(name, length, notchable)]


def _burr(name: str, length: int, notchable: bool) -> Target:
    (width, height), _ = BURRS[name]

    def middle(size: int) -> range:
        return range((length - size) // 2, (length + size) // 2)

    bundle = list(product(range(length), middle(width), middle(height)))
    cells = [cell for x, y, z in bundle for cell in ((x, y, z), (y, z, x), (z, x, y))]
    stick = frozenset(box((length, 2, 2)))
    crossed = frozenset(cell for cell in stick if cell[0] in middle(width))
    blanks = (Blank(stick - crossed, crossed),) * (3 * width * height // 4)
    family = _notchable(length) if notchable else ()
    sort = f"{'notchable ' * notchable}{name.removesuffix('-burr')}"
    title = f"{sort.capitalize()} burr of length {length}"
    # Eighteen plain sticks have too many assemblies to go through, so their ends get colours.
    marks = dict.fromkeys(cells, "#")
    return Target(marks, blanks=blanks, family=family, is_coloured=name == EIGHTEEN, name=title)


def _notchable(length: int) -> Family:
    """The pieces that a saw can make: each slice across the stick is a rectangle."""
    shapes = {canonical(cells) for cells in _sawn(length) if len(patches(cells)) == 1}
    return tuple((shape, 6) for shape in sorted(shapes))


def _sawn(length: int) -> Iterator[list[Cube]]:
    """The four middle slices may be cut. The outer two of those keep the side that shows."""
    spans = [[0], [1], [0, 1]]
    whole, first = list(product((0, 1), (0, 1))), length // 2 - 2
    rectangles = [list(product(across, down)) for across, down in product(spans, spans)]
    outer = [whole, [(0, 0), (1, 0)]]
    for cut in product(outer, rectangles, rectangles, outer):
        slices = [whole] * first + list(cut) + [whole] * first
        yield [(x, y, z) for x, own in enumerate(slices) for y, z in own]
