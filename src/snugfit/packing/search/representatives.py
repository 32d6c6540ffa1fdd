"""Listing one solution of each symmetry class, without remembering any."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from snugfit.core.questions import UpTo
from snugfit.kernels.cover.problem import Selection
from snugfit.kernels.cover.symmetry import Group
from snugfit.packing.search.symmetry import Symmetries


class Representatives:
    """Picks the solutions that stand for each class, by comparing their sorted options."""

    def __init__(self, symmetries: Symmetries) -> None:
        self._encoding = encoding = symmetries.encoding
        self._images, self._mirrors = symmetries.group.options, symmetries.mirrors
        self._all_mirror = symmetries.mirrorable is encoding.puzzle
        self.group: Group = symmetries.group.where(~self._mirrors | self._all_mirror)
        """The symmetries that map every solution to a solution."""
        self._bounds = np.array([(stock.least, stock.most) for stock in encoding.stocks]).T

    def leads(self, solution: Selection, roots: Mapping[int, list[frozenset[int]]]) -> bool:
        """Whether this is the least of its images that a search will meet.

        The search starts from the `roots`, which are listed by their first options.
        """

        def is_met(image: list[int]) -> bool:
            near = (root for option in roots.keys() & image for root in roots[option])
            return not roots or any(root.issubset(image) for root in near)

        own = sorted(solution)
        rotated, mirrored = self._orbits(solution)
        return not any(image < own and is_met(image) for image in rotated + mirrored)

    def key(self, solution: Selection, up_to: UpTo) -> Selection:
        """A key that two solutions share just if they count as one."""
        if up_to == "none":
            return tuple(sorted(solution))
        rotated, mirrored = self._orbits(solution)
        return tuple(min(rotated + mirrored if up_to == "symmetry" else rotated))

    def members(self, solution: Selection, up_to: UpTo) -> Iterator[Selection]:
        """The solutions of one symmetry class that count as different."""
        yield solution
        if up_to != "symmetry":
            rotated, mirrored = self._orbits(solution)
            if up_to == "none":
                others = {*map(tuple, rotated + mirrored)} - {tuple(sorted(solution))}
                yield from sorted(others)
            elif mirrored and mirrored[0] not in rotated:
                yield tuple(mirrored[0])

    def is_first_fixed(self, solution: Selection, turns: Sequence[int], turn: int) -> bool:
        """Whether `turn` is the first to fix any of its class, and it is the least so fixed."""
        rotated, mirrored = self._orbits(solution)
        members = np.array(rotated + mirrored, np.int32)
        for each in turns:
            is_fixed = (np.sort(self._images[each][members], axis=1) == members).all(axis=1)
            if is_fixed.any():
                return each == turn and min(members[is_fixed].tolist()) == sorted(solution)
        return False

    def rotation_classes(self, solution: Selection) -> list[set[Selection]]:
        """The one or two rotation classes that a solution's symmetry class falls into."""
        rotated, mirrored = (set(map(tuple, images)) for images in self._orbits(solution))
        return [rotated, mirrored] if mirrored - rotated else [rotated]

    def _orbits(self, solution: Selection) -> tuple[list[list[int]], list[list[int]]]:
        """A solution's images under rotations, and under mirrors if those are solutions."""
        images = np.sort(self._images[:, list(solution)], axis=1)
        mirrored = images[self._mirrors]
        valid = len(mirrored) and (self._all_mirror or self._keeps_counts(mirrored[0]))
        return images[~self._mirrors].tolist(), mirrored.tolist() if valid else []

    def _keeps_counts(self, image: NDArray[np.int32]) -> bool:
        if (image < 0).any():
            return False
        stocks = self._encoding.stock_of_option[image]
        used = np.bincount(stocks, minlength=len(self._encoding.stocks))
        return not len(used) or bool(((self._bounds[0] <= used) & (used <= self._bounds[1])).all())
