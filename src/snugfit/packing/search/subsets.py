"""A packing's counts for each subset of its pieces.

One pass sorts all the solutions by their pieces, so a subset that cannot fit costs nothing. A
symmetry may exchange pieces, as a mirror does left and right hands. So a subset's classes come from
Burnside's lemma over the symmetries that keep it, and the others take it to its *images*.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial

import numpy as np

from snugfit.cover.pipeline.counting import Term, whole_count
from snugfit.cover.pipeline.sorting import Sorting
from snugfit.cover.pipeline.work import Sorts
from snugfit.packing.counts import PackingCounts, Subset
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.folding import folded
from snugfit.packing.search.symmetry import Symmetries

Stocks = tuple[int, ...]  # a subset: the stock of each piece that is still to be placed, in order
Exchange = tuple[int, ...]  # what a symmetry makes of each stock: -1 if there is no such piece


class Subsets:
    """Counts by subset. Each stock whose number of copies may vary is one *sort* of option."""

    def __init__(self, symmetries: Symmetries) -> None:
        encoding, self._symmetries = symmetries.encoding, symmetries
        self._encoding, self._search = encoding, symmetries.search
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

    def terms(self) -> Iterator[Term]:
        """A term for all the solutions, and one for those that each class of symmetries fixes."""
        encoding, symmetries = self._encoding, self._symmetries
        mirrors, group, cover = symmetries.mirrors, symmetries.group, encoding.cover
        keep_pieces = np.array([each == self._exchanges[0] for each in self._exchanges]) & ~mirrors
        whole, others = Counter(total=1, rotations=1), []
        for members in symmetries.conjugacy_classes(keep_pieces)[1:]:
            fold = self._search.interruptibly(partial(folded, encoding, group, members[0]))
            factors = {"mirrors" if mirrors[members[0]] else "rotations": len(members)}
            if len(fold.orbits) == cover.option_count:  # it moves nothing
                whole.update(factors)
            else:
                sorts = [sum(map(self._sorts.__getitem__, orbit), ()) for orbit in fold.orbits]
                others.append(Term(fold.cover, factors, None, Sorting(sorts, self._most)))
        yield Term(cover, whole, group.where(keep_pieces), Sorting(self._sorts, self._most))
        yield from others

    def stocks_of(self, sorts: Sorts) -> Stocks:
        return tuple(sorted([*self._always, *map(self._varying.__getitem__, sorts)]))

    def counts(self, sums_by_sorts: Mapping[Sorts, Counter[str]]) -> PackingCounts:
        sums = {self.stocks_of(sorts): each for sorts, each in sums_by_sorts.items()}
        totals = Counter({subset: each["total"] for subset, each in sums.items()})
        actions = Counter(zip(self._exchanges, self._symmetries.mirrors.tolist(), strict=True))
        groups, up_to_rotation = [], 0
        for subset in self._search.watching(sorted(totals), 256):
            images = [
                (tuple(sorted(exchange[stock] for stock in subset)), mirrors, number)
                for (exchange, mirrors), number in actions.items()
            ]
            keeping = sum(number for image, _, number in images if image == subset)
            rotations = sum(n for image, mirrors, n in images if image == subset and not mirrors)
            fixed = sums[subset]
            classes = whole_count(Fraction(fixed["rotations"], rotations))
            merged = whole_count(Fraction(fixed["rotations"] + fixed["mirrors"], keeping))
            if subset == min(image for image, mirrors, _ in images if not mirrors):
                up_to_rotation += classes
            first = min(image for image, _, _ in images if image in totals)
            groups.append(row_of(self._encoding, subset, first, totals[subset], classes, merged))
        up_to_symmetry = sum(each.up_to_symmetry for each in groups if each.image_of is None)
        return PackingCounts(totals.total(), up_to_rotation, up_to_symmetry, groups=tuple(groups))

    def _exchange(self, images: np.ndarray) -> Exchange:
        encoding = self._encoding
        firsts = zip(encoding.stocks, encoding.stock_starts.tolist(), strict=False)
        options = (images[first] if stock.option_count else -1 for stock, first in firsts)
        return tuple(-1 if each < 0 else int(encoding.stock_of_option[each]) for each in options)


def pieces_in(encoding: Encoding, subset: Stocks) -> dict[str, int]:
    """The copies of each piece, in the puzzle's order, with those already placed."""
    puzzle, stocks = encoding.puzzle, encoding.stocks
    used = Counter(name for name, _ in puzzle.placed)
    used.update(piece.name for stock in subset if (piece := stocks[stock].piece))
    return {piece.name: used[piece.name] for piece in puzzle.pieces if piece.name in used}


def row_of(
    encoding: Encoding, subset: Stocks, first: Stocks, total: int, rotated: int, merged: int
) -> Subset:
    """A subset with its three counts. `first` is the least of its images, and may be itself."""
    image_of = None if first == subset else pieces_in(encoding, first)
    return Subset(pieces_in(encoding, subset), total, rotated, merged, image_of=image_of)
