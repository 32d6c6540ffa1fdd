"""The box or tray round a target, which stays still while pieces come in through its opening."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product

from snugfit.core.errors import InputError, unknown
from snugfit.geometry.cells import Cube, box, extent, low_corner, shifted
from snugfit.packing.shapes import ShapeLike, marks_of
from snugfit.text.values import expect, sequence

OpeningLike = str | Sequence[str] | Mapping[str, ShapeLike | None]
Opening = Mapping[str, frozenset[Cube]]  # by side: the spots of its picture that are open
# The axis that each side faces along, and whether it is at that axis's far end.
SIDES = {
    "top": (2, False),
    "bottom": (2, True),
    "left": (0, False),
    "right": (0, True),
    "back": (1, False),
    "front": (1, True),
}


def opening_of(opening: OpeningLike, target: Collection[Cube]) -> Opening:
    """Read an opening: the sides that are wholly open, or a picture of each side's hole."""
    shapes: Mapping[str, ShapeLike | None]
    if isinstance(opening, Mapping):
        shapes = opening
    else:
        sides = [opening] if isinstance(opening, str) else sequence(opening, "the opening")
        shapes = {expect(side, str, "a side"): None for side in sides}
    found = {}
    for name, shape in shapes.items():
        if (side := name.strip().lower()) not in SIDES:
            raise unknown("side", name, SIDES)
        if side in found:
            raise InputError(f"the opening names the {side} twice")
        width, height = (n for axis, n in enumerate(extent(target)) if axis != SIDES[side][0])
        whole = frozenset(box((width, height, 1)))
        found[side] = whole if shape is None else frozenset(marks_of(shape))
        if not found[side] <= whole:
            raise InputError(f"the opening is larger than the {side}, which is {width}x{height}")
    return found


def container_of(opening: Opening, target: Collection[Cube]) -> frozenset[Cube]:
    """Return walls one cube thick round the target's box, and the rest of that box."""
    if not opening:
        return frozenset()
    size = extent(target)
    walls = set(product(*(range(-1, n + 1) for n in size)))
    for side, spots in opening.items():
        axis, is_far = SIDES[side]
        for column, row, _ in spots:
            cell = [column, row]
            cell.insert(axis, size[axis] if is_far else -1)
            walls.remove(tuple(cell))
    return frozenset(shifted(((x, y, z) for x, y, z in walls), low_corner(target))).difference(
        target
    )
