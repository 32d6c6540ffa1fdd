"""Finding every place where some poses fit. Its twin is the tests' own list of placements."""

from snugfit.kernels.native.arguments import Ints1D, Ints2D, Ints3D
from snugfit.kernels.native.decorators import inline, kernel


@kernel
def find_places(
    item_at: Ints3D,
    poses: Ints3D,
    shifts: Ints2D,
    step: int,
    paired: Ints1D,
    places: Ints2D,
    counts: Ints1D,
) -> None:
    """Fill `places` with the items under each pose where it fits, and count each pose's rows.

    `shifts[pose, axis]` is how many steps it may take. Those on `paired` axes must add up evenly.
    """
    found = 0
    for number, pose in enumerate(poses):
        for x in range(shifts[number, 0]):
            for y in range(shifts[number, 1]):
                for z in range(shifts[number, 2]):
                    is_shift = (x * paired[0] + y * paired[1] + z * paired[2]) % 2 == 0
                    if is_shift and _lay(
                        item_at, pose, x * step, y * step, z * step, places[found]
                    ):
                        counts[number] += 1
                        found += 1


@inline
def _lay(item_at: Ints3D, pose: Ints2D, x: int, y: int, z: int, items: Ints1D) -> bool:
    """Note the item under each cell of a shifted pose. Returns whether each has one."""
    for at, cell in enumerate(pose):
        items[at] = item_at[cell[0] + x, cell[1] + y, cell[2] + z]
        if items[at] < 0:
            return False
    return True
