"""Using a problem's symmetries: to search less of it, and to count the solutions they fix."""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snugfit.core.search import Search
from snugfit.kernels.cover.engine import Branch, Engine
from snugfit.kernels.cover.problem import Cover, Ints, Selection, starts_of

_CHOOSING_SHARE = 0.015  # of a search's effort, that may go into choosing its anchor
_MOST_CHOOSING = 400_000_000
_MOST_ANCHORS = 24
_CALL_EFFORT = 40_000  # Python's part in one sample
_LEAST_TRIAL = 20 * _CALL_EFFORT  # of one anchor
_WORTH_BREAKING = 3_000_000  # below the root, smaller branches are left as they are
_WORTH_SAMPLING = 30_000_000  # smaller branches are taken to be as large as their siblings
_MOST_ROOTS = 5_000


class Group(NamedTuple):
    """Symmetries as permutations: `items[g, i]` is the image of item i under symmetry g."""

    items: NDArray[np.int32]
    options: NDArray[np.int32]

    @property
    def order(self) -> int:
        return len(self.items)

    def where(self, chosen: NDArray[Any]) -> Group:
        return Group(self.items[chosen], self.options[chosen])


class Root(NamedTuple):
    """Options to start from. Each solution that has them stands for `weight` solutions."""

    taken: Selection
    weight: int
    effort: float


@dataclass
class _Anchor:
    """A way to branch: on an item, trying one option of each orbit of the item's stabiliser."""

    item: int
    symmetries: int  # that fix the item
    options: list[int]
    orbit_sizes: list[int]
    samples: list[float] = field(default_factory=list)

    @property
    def effort(self) -> float:
        return sum(self.samples) / len(self.samples)


def break_symmetry(cover: Cover, group: Group, engine: Engine, search: Search) -> list[Root]:
    """Roots that reach some image of every solution, with weights that give the exact total."""
    breaker = _Breaker(cover, engine, search)
    return list(breaker.roots(Root((), 1, breaker.effort_of((), 16)), group))


class _Breaker:
    def __init__(self, cover: Cover, engine: Engine, search: Search) -> None:
        self.cover, self.engine, self.search = cover, engine, search
        self.random = random.Random(0)
        self.spent = 0.0
        self.root_count = 1

    def roots(self, root: Root, group: Group) -> Iterator[Root]:
        """Break the symmetry that is left below a root, each of whose options `group` fixes."""
        worthwhile = group.order > 1 and (not root.taken or root.effort > _WORTH_BREAKING)
        budget = min(_CHOOSING_SHARE * root.effort / group.order, _MOST_CHOOSING / self.root_count)
        most = min(max(1, int(budget / _LEAST_TRIAL)), _MOST_ANCHORS)
        anchors = self._anchors(root.taken, group, most) if worthwhile else []
        if not anchors or self.root_count + len(anchors[0].options) > _MOST_ROOTS:
            yield root
            return
        anchor = self._cheapest(anchors, root.taken, budget)
        self.root_count += len(anchor.options)
        stabiliser = group.where(group.items[:, anchor.item] == anchor.item)
        share = root.effort / max(sum(anchor.orbit_sizes), 1)
        for option, size in zip(anchor.options, anchor.orbit_sizes, strict=True):
            taken = (*root.taken, option)
            effort = self.effort_of(taken, 16) if share > _WORTH_SAMPLING else share
            child = Root(taken, root.weight * size, effort)
            if size == stabiliser.order:
                yield child
            else:
                fixing = stabiliser.options[:, option] == option
                yield from self.roots(child, stabiliser.where(fixing))

    def effort_of(self, taken: Selection, dives: int) -> float:
        self.search.stop_if_due()
        sample = self.engine.sample(Branch(taken), dives, self.random.getrandbits(32))
        self.spent += sample.cost + _CALL_EFFORT
        return sample.effort

    def _anchors(self, taken: Selection, group: Group, most: int) -> list[_Anchor]:
        """Offer an anchor for each orbit of the most symmetric open items, likeliest first."""
        cover, used = self.cover, self.cover.entries_of(np.array(taken, np.int64))
        room = cover.most - np.bincount(cover.items[used], cover.amounts[used], cover.item_count)
        visible = ~cover.options_with(cover.amounts > room[cover.items])
        every = np.arange(cover.item_count)
        fixing = (group.items == every).sum(axis=0)
        useful = cover.exact & (room > 0) & (group.items.min(axis=0) == every) & (fixing > 1)
        if not useful.any():
            return []
        items = np.flatnonzero(useful & (2 * fixing >= fixing[useful].max()))
        supply = np.bincount(cover.items, visible[cover.owners], cover.item_count)
        anchors = []
        for item in sorted(items.tolist(), key=lambda item: (-fixing[item], supply[item]))[:most]:
            options = cover.owners[cover.items == item]
            images = group.options[:, options[visible[options]]][group.items[:, item] == item]
            heads, sizes = np.unique(images.min(axis=0), return_counts=True)
            anchors.append(_Anchor(item, len(images), heads.tolist(), sizes.tolist()))
        return anchors

    def _cheapest(self, anchors: list[_Anchor], taken: Selection, budget: float) -> _Anchor:
        """Sample all the anchors a little, then the better half more, and so on."""
        if not all(anchor.options for anchor in anchors):
            return min(anchors, key=lambda anchor: len(anchor.options))
        rounds = (len(anchors) - 1).bit_length()
        while len(anchors) > 1:
            for anchor in anchors:
                self._sample(anchor, taken, budget / rounds / len(anchors))
            anchors = sorted(anchors, key=lambda anchor: anchor.effort)[: (len(anchors) + 1) // 2]
            budget = min(budget, _CHOOSING_SHARE * anchors[len(anchors) // 2].effort)
        return anchors[0]

    def _sample(self, anchor: _Anchor, taken: Selection, budget: float) -> None:
        until, count = self.spent + budget, len(anchor.options)
        dives = int(min(max(budget / count / 5_000, 20), 2_000))
        for turn in range(len(anchor.samples), sys.maxsize):
            # A large prime stride visits every option in turn, in a scattered order.
            at = turn * 1_000_003 % count
            # An option in a small orbit has symmetry left, which will be broken in turn.
            part = anchor.orbit_sizes[at] / anchor.symmetries
            anchor.samples.append(
                count * part * self.effort_of((*taken, anchor.options[at]), dives)
            )
            if self.spent >= until:
                return


def fixed_solutions(cover: Cover, items: NDArray[np.int32], options: NDArray[np.int32]) -> Cover:
    """A problem with one solution for each solution that a symmetry maps to itself.

    Such a solution takes whole orbits of options, so orbits become the items and the options.
    """
    # Most options move but hold an item that stays and has no room for their images too.
    stays = (items == np.arange(cover.item_count)) & (cover.most == 1)
    moves = options != np.arange(len(options))
    unmoved = cover.select(np.flatnonzero(~moves))
    if (stays & cover.exact & (unmoved.supply == 0)).any():  # as with most pieces that are unique
        return unmoved
    hopeless = cover.options_with(stays[cover.items]) & moves
    is_head = orbit_heads(items) == np.arange(cover.item_count)
    kept = is_head[cover.items] & ~hopeless[cover.owners]
    renumbered = (np.cumsum(is_head) - 1)[cover.items[kept]]
    keys = orbit_heads(options)[cover.owners[kept]] * np.int64(cover.item_count) + renumbered
    pairs, places = np.unique(keys, return_inverse=True)
    amounts = np.bincount(places, cover.amounts[kept]).astype(np.int64)
    orbits, entries = np.divmod(pairs, cover.item_count)
    starts = starts_of(np.unique(orbits, return_counts=True)[1])
    most = cover.most[is_head]
    folded = Cover(cover.least[is_head], most, starts, entries, amounts, np.zeros_like(entries))
    return folded.select(np.flatnonzero(~folded.options_with(amounts > most[entries])))


def orbit_heads(permutation: NDArray[np.integer[Any]]) -> Ints:
    """The least member of each one's orbit."""
    heads = np.arange(len(permutation))
    while True:
        lower = np.minimum(heads, heads[permutation])
        if (lower == heads).all():
            return heads
        heads = lower
