"""The three counts of a packing, by Burnside's lemma.

The number of classes under a group is the mean number of solutions that its members fix. Mirrors
act only on the solutions that have a mirror image; the others keep their rotation classes:

    up_to_symmetry = up_to_rotation - (rotation classes that have an image) / 2
                     + (solutions fixed by each mirror, summed) / (2 * rotations)
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import numpy as np

from snugfit.cover.pipeline.counting import Term
from snugfit.kernels.cover.symmetry import fixed_solutions
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.obstacles import plain_obstacle
from snugfit.packing.search.symmetry import Symmetries


def burnside_terms(symmetries: Symmetries) -> Iterator[Term]:
    puzzle, search = symmetries.encoding.puzzle, symmetries.search
    mirrorable = symmetries.mirrorable
    yield from _terms_of(symmetries, whole=True, mirrorable=mirrorable is puzzle)
    if mirrorable is not None and mirrorable is not puzzle:
        part = Encoding(mirrorable, search)
        if not plain_obstacle(part):
            of_part = Symmetries(part, search, symmetries.partners)
            yield from _terms_of(of_part, whole=False, mirrorable=True)


def _terms_of(symmetries: Symmetries, whole: bool, mirrorable: bool) -> Iterator[Term]:
    """The terms for the whole puzzle, for its mirrorable part, or for both in one."""
    mirrors, group, cover = symmetries.mirrors, symmetries.group, symmetries.encoding.cover
    acting = ~mirrors | mirrorable
    rotations = int(np.sum(~mirrors))
    for members in symmetries.conjugacy_classes(acting):
        turn, share = members[0], Fraction(len(members), rotations)
        if not acting[turn]:
            continue
        is_identity = turn == 0
        if mirrors[turn]:
            factors = {"up_to_symmetry": share / 2}
        else:
            classes = share if whole else Fraction(0)
            merged = share / 2 if mirrorable else Fraction(0)
            factors = {
                "total": Fraction(1 if whole and is_identity else 0),
                "up_to_rotation": classes,
                "up_to_symmetry": classes - merged,
            }
        if is_identity:
            yield Term(cover, factors, group.where(acting))
        else:
            fold = partial(fixed_solutions, cover, group.items[turn], group.options[turn])
            yield Term(symmetries.search.interruptibly(fold), factors)
