"""The symmetries that really move a target, and what to call them."""

import numpy as np

from snugfit.kernels.cover.problem import Ints, Selection
from snugfit.kernels.cover.symmetry import orbit_heads
from snugfit.packing.search.naming import Namer
from snugfit.packing.search.symmetry import Symmetries


class Motions:
    """The symmetries that move some cell. Turning a strip over in place, for one, moves none."""

    def __init__(self, symmetries: Symmetries) -> None:
        self._symmetries, motions = symmetries, symmetries.motions
        self._cells = [*map(symmetries.images, symmetries.search.watching(motions, 8))]
        self._names: dict[int, str] = {}  # of each different motion
        self._moving: set[int] = set()
        namer, effects = Namer(symmetries.encoding), dict[bytes, int]()
        for number in np.argsort(self._symmetries.mirrors, kind="stable").tolist():
            if first := effects.setdefault(self._cells[number].tobytes(), number):
                self._moving.add(number)
                self._names[first] = namer.name(motions[first].turn, self._cells[first])

    def fixing(self, solution: Selection) -> tuple[str, ...]:
        """The names of the motions that fix a solution. A turn and its reverse are named once."""
        images = np.sort(self._symmetries.group.options[:, list(solution)], axis=1)
        fixes = (images == images[0]).all(axis=1)
        return tuple(dict.fromkeys(name for number, name in self._names.items() if fixes[number]))

    def enough_to_fold_by(self) -> list[int]:
        """A few motions, such that each symmetric solution has an image that one of them fixes.

        What a motion fixes, its powers fix too, so those of prime order will do.
        """
        classes = self._symmetries.conjugacy_classes(~self._symmetries.mirrors)
        firsts = (members[0] for members in classes if members[0] in self._moving)
        return [turn for turn in firsts if not _has_composite_order(self._cells[turn])]


def _has_composite_order(permutation: Ints) -> bool:
    lengths = np.unique(orbit_heads(permutation), return_counts=True)[1]
    order = int(np.lcm.reduce(lengths, initial=1))
    return any(order % factor == 0 for factor in range(2, order))
