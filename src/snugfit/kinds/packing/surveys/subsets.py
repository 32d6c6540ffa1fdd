"""A packing's counts for each subset of its pieces.

One pass sorts all the solutions by their pieces, so a subset that cannot fit costs nothing. A
symmetry may exchange pieces, as a mirror does left and right hands. So a subset's classes come from
Burnside's lemma over the symmetries that keep it, and the others take it to its *images*.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import partial

import numpy as np

from snugfit.core.errors import Failure, Stopped
from snugfit.core.search import Search
from snugfit.kinds.packing.assembly.assemble import require_slides
from snugfit.kinds.packing.counts import PackingCount
from snugfit.kinds.packing.model import Packing
from snugfit.kinds.packing.options import options_of
from snugfit.kinds.packing.search.encode import Encoding
from snugfit.kinds.packing.search.proofs import impossibility
from snugfit.kinds.packing.search.symmetry import Symmetries, mirror_partners
from snugfit.kinds.packing.surveys.folding import folded
from snugfit.kinds.packing.surveys.groups import Subset
from snugfit.kinds.packing.surveys.levels import with_levels
from snugfit.runs.sorting import Sorts, counts_by_sorts

Stocks = tuple[int, ...]  # a subset: the stock of each piece that is still to be placed, in order
Exchange = tuple[int, ...]  # what a symmetry makes of each stock: -1 if there is no such piece


def count_by_pieces(puzzle: Packing, search: Search) -> PackingCount:
    options = options_of(search)
    if options.assemble:
        require_slides(puzzle, options.turns)
    encoding = Encoding(puzzle, search)
    counts = PackingCount(0, 0, 0, groups=())
    if not impossibility(encoding, search):
        counts = _Sorter(encoding, search).counts()
    return with_levels(puzzle, counts, search) if options.assemble else counts


class _Sorter:
    """The *sorts* are the stocks whose number of copies may vary."""

    def __init__(self, encoding: Encoding, search: Search) -> None:
        self._encoding, self._search = encoding, search
        self._symmetries = Symmetries(encoding, mirror_partners(encoding.puzzle), search)
        self._exchanges = [*map(self._exchange, self._symmetries.group.options)]
        self._always: list[int] = []
        self._varying: list[int] = []
        self._most: list[int] = []  # by sort
        self._sorts: list[Sorts] = []  # by option
        for index, stock in enumerate(encoding.stocks):
            own: Sorts = ()
            if stock.piece and stock.least == stock.most:
                self._always += [index] * stock.least
            elif stock.piece and stock.option_count:
                own = (len(self._varying),)
                self._varying.append(index)
                self._most.append(min(stock.most, len(encoding.cells) // stock.sizes[0]))
            self._sorts += [own] * stock.option_count

    def counts(self) -> PackingCount:
        totals, by_rotations, by_mirrors = self._fixed_solutions()
        actions = Counter(zip(self._exchanges, self._symmetries.mirrors.tolist(), strict=True))
        groups, up_to_rotation = [], 0
        for subset in self._search.watching(sorted(totals), 256):
            images = [
                (tuple(sorted(exchange[stock] for stock in subset)), mirrors, number)
                for (exchange, mirrors), number in actions.items()
            ]
            keeping = sum(number for image, _, number in images if image == subset)
            rotations = sum(n for image, mirrors, n in images if image == subset and not mirrors)
            classes = _share(by_rotations[subset], rotations)
            merged = _share(by_rotations[subset] + by_mirrors[subset], keeping)
            if subset == min(image for image, mirrors, _ in images if not mirrors):
                up_to_rotation += classes
            first = min(image for image, _, _ in images if image in totals)
            source = None if first == subset else self._pieces(first)
            groups.append(
                Subset(self._pieces(subset), totals[subset], classes, merged, image_of=source)
            )
        up_to_symmetry = sum(each.up_to_symmetry for each in groups if each.image_of is None)
        return PackingCount(totals.total(), up_to_rotation, up_to_symmetry, groups=tuple(groups))

    def _fixed_solutions(self) -> tuple[Counter[Stocks], Counter[Stocks], Counter[Stocks]]:
        """Those that the identity fixes; and the sums over the rotations and over the mirrors."""
        encoding, search, symmetries = self._encoding, self._search, self._symmetries
        mirrors, group, cover = symmetries.mirrors, symmetries.group, encoding.cover
        keep_pieces = np.array([each == self._exchanges[0] for each in self._exchanges]) & ~mirrors
        found = counts_by_sorts(cover, self._sorts, self._most, group.where(keep_pieces), search)
        totals = self._by_stocks(found)
        by_rotations, by_mirrors = totals.copy(), Counter[Stocks]()
        try:
            for members in symmetries.conjugacy_classes(keep_pieces)[1:] if totals else ():
                fold = search.heeding(partial(folded, encoding, group, members[0]))
                if len(fold.orbits) == cover.option_count:  # it moves nothing
                    fixed = totals
                else:
                    sorts = [sum(map(self._sorts.__getitem__, orbit), ()) for orbit in fold.orbits]
                    found = counts_by_sorts(fold.cover, sorts, self._most, None, search.aside())
                    fixed = self._by_stocks(found)
                sums = by_mirrors if mirrors[members[0]] else by_rotations
                sums.update({subset: len(members) * number for subset, number in fixed.items()})
        except Stopped as stopped:
            stopped.at_least = totals.total()
            raise
        return totals, by_rotations, by_mirrors

    def _exchange(self, images: np.ndarray) -> Exchange:
        encoding = self._encoding
        firsts = zip(encoding.stocks, encoding.stock_starts.tolist(), strict=False)
        options = (images[first] if stock.option_count else -1 for stock, first in firsts)
        return tuple(-1 if each < 0 else int(encoding.stock_of_option[each]) for each in options)

    def _by_stocks(self, counts: Counter[Sorts]) -> Counter[Stocks]:
        def stocks(sorts: Sorts) -> Stocks:
            return tuple(sorted([*self._always, *map(self._varying.__getitem__, sorts)]))

        return Counter({stocks(sorts): number for sorts, number in counts.items()})

    def _pieces(self, subset: Iterable[int]) -> dict[str, int]:
        """In the puzzle's order, with those already placed."""
        puzzle, stocks = self._encoding.puzzle, self._encoding.stocks
        used = Counter(name for name, _ in puzzle.placed)
        used.update(piece.name for stock in subset if (piece := stocks[stock].piece))
        return {piece.name: used[piece.name] for piece in puzzle.pieces if piece.name in used}


def _share(fixed: int, symmetries: int) -> int:
    if fixed % symmetries:
        raise Failure("this is a bug: the symmetry classes do not add up to a whole number")
    return fixed // symmetries
