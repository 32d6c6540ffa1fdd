"""A packing folded by one symmetry: a smaller problem, of the solutions that it fixes."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from snugfit.kernels.cover.problem import Cover, Selection, starts_of
from snugfit.kernels.cover.symmetry import Group, orbit_heads
from snugfit.packing.search.encode import Encoding


class Fold(NamedTuple):
    cover: Cover
    orbits: list[Selection]  # for each of its options, those of the whole that it stands for

    def unfolded(self, solution: Selection) -> Selection:
        return tuple(member for option in solution for member in self.orbits[option])


def folded(encoding: Encoding, group: Group, turn: int) -> Fold:
    """Fold by a turn: one cell stands for each orbit of cells, and each piece keeps its count.

    So a mirror will do even if it leads some solutions out of the puzzle.
    """
    cover, cells, images = encoding.cover, len(encoding.cells), group.options[turn]
    stays = np.ones(cover.item_count, np.bool_)
    stays[:cells] = orbit_heads(group.items[turn, :cells]) == np.arange(cells)
    heads = orbit_heads(np.where(images < 0, np.arange(len(images), dtype=np.int32), images))
    kept = stays[cover.items] & (images >= 0)[cover.owners]
    renumbered = (np.cumsum(stays) - 1)[cover.items[kept]]
    keys = heads[cover.owners[kept]] * np.int64(cover.item_count) + renumbered
    pairs, amounts = np.unique(keys, return_counts=True)
    owners, items = np.divmod(pairs, cover.item_count)
    firsts, lengths = np.unique(owners, return_counts=True)
    least, most = cover.least[stays], cover.most[stays]
    whole = Cover(least, most, starts_of(lengths), items, amounts, np.zeros_like(items))
    possible = np.flatnonzero(~whole.options_with(amounts > most[items]))

    members = np.flatnonzero(np.isin(heads, firsts[possible]))
    ordered = members[np.argsort(heads[members], kind="stable")].tolist()
    starts = starts_of(np.unique(heads[members], return_counts=True)[1]).tolist()
    return Fold(whole.select(possible), [tuple(ordered[a:b]) for a, b in pairwise(starts)])
