"""Proofs that a packing is impossible, in words that a person can check."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from snugfit.core.grouping import grouped
from snugfit.core.search import Search
from snugfit.geometry.cells import extent
from snugfit.kernels.cover.problem import Ints
from snugfit.packing.pieces import ANY, is_joined
from snugfit.packing.search.encode import Encoding, Stock
from snugfit.packing.search.obstacles import place_of, plain_obstacle
from snugfit.text.wording import listed, plural

_LONGEST_PERIOD = 8
_CHUNK = 20_000
_FEW_PLACEMENTS = 16


def impossibility(encoding: Encoding, search: Search) -> str | None:
    return search.interruptibly(
        lambda: plain_obstacle(encoding) or _sealed_region(encoding) or _colouring(encoding, search)
    )


def _sealed_region(encoding: Encoding) -> str | None:
    """A part of the target that no piece can leave, and whose size no pieces add up to."""
    stocks, regions = _usable(encoding), encoding.puzzle.wrapping.patches(encoding.cells)
    pieces, grid = (stock.piece for stock in stocks if stock.piece), encoding.puzzle.geometry
    if len(regions) < 2 or not all(is_joined(piece, grid) for piece in pieces):
        return None
    volumes = _volumes_within_reach(stocks, len(encoding.cells))
    for region in sorted(regions, key=len):
        needed = len(set(region) - encoding.puzzle.optional)
        that_fit = volumes & (2 ** (len(region) + 1) - 1)
        if not that_fit >> needed:
            where = place_of(encoding, encoding.cells.index(region[0]))
            sizes = listed(sorted({size for stock in stocks for size in stock.sizes}))
            return (
                f"the region of {plural(len(region), 'cell')} at {where} is sealed off, and no "
                f"choice of the pieces (of sizes {sizes}) has the right number of cells to fill it"
            )
    return None


def _volumes_within_reach(stocks: list[Stock], most: int) -> int:
    """Bit n is set if some choice of the pieces has n cells.

    A piece of several sizes counts as that many pieces, which can only set more bits.
    """
    volumes, every = 1, 2 ** (most + 1) - 1
    for stock in stocks:
        for size in stock.sizes:
            # Batches of 1, 2, 4, ... copies add up to any number of them.
            left, batch = min(stock.most, most), 1
            while left:
                taken = min(batch, left)
                volumes |= (volumes << taken * size) & every
                left, batch = left - taken, 2 * batch
    return volumes


def _colouring(encoding: Encoding, search: Search) -> str | None:
    """A way to shade cells such that the pieces cannot cover the right number of them."""
    stocks = _with_copies_settled(_usable(encoding), encoding)
    if not stocks:
        return None
    names, shadings = zip(*_shadings(encoding, stocks), strict=True)
    shaded = np.array(shadings, np.uint8).T
    # More placements only widen what the pieces can cover, and a few rule out most shadings.
    few = [replace(stock, tables=list(map(_some_rows, stock.tables))) for stock in stocks]
    hopeful = np.flatnonzero(_Coverage(few, shaded, encoding, search).refutes)
    if not len(hopeful):
        return None
    coverage = _Coverage(stocks, shaded[:, hopeful], encoding, search)
    if not coverage.refutes.any():
        return None
    at = int(coverage.refutes.argmax())
    return f"shade the cells {names[hopeful[at]]}. {coverage.argument(at)}"


class _Coverage:
    """For each shading: how many shaded cells the pieces can cover, and how many they must."""

    def __init__(
        self, stocks: list[Stock], shaded: NDArray[np.uint8], encoding: Encoding, search: Search
    ) -> None:
        self._stocks = stocks
        self._covered = [_numbers_covered(stock, shaded, search) for stock in stocks]
        self._totals = least, most, step = _totals_covered(stocks, self._covered)
        self._needed = shaded[~encoding.optional].sum(axis=0, dtype=np.int64)
        self._available = shaded.sum(axis=0, dtype=np.int64)
        low, high = np.maximum(least, self._needed), np.minimum(most, self._available)
        first_total_from_low = low + (least - low) % np.maximum(step, 1)
        self.refutes = first_total_from_low > high

    def argument(self, at: int) -> str:
        least, most, step = (each[at] for each in self._totals)
        is_endless = any(map(_is_unlimited, self._stocks)) and most > self._available[at]
        total = f"{least:,} or more" if is_endless else _span(least, most)
        total += f" in steps of {step}" if step > 1 else ""
        facts = _facts(self._stocks, [np.flatnonzero(each[at]).tolist() for each in self._covered])
        return (
            f"Wherever they lie, {facts}. So the pieces cover {total} shaded cells, but they "
            f"would have to cover {_span(self._needed[at], self._available[at])}"
        )


def _some_rows(table: Ints) -> Ints:
    return table[:: len(table) // _FEW_PLACEMENTS + 1]


def _with_copies_settled(stocks: list[Stock], encoding: Encoding) -> list[Stock]:
    """One kind of piece must be used just often enough to fill the target."""
    if len(stocks) != 1 or len(stocks[0].sizes) > 1 or encoding.optional.any():
        return stocks
    (stock,) = stocks
    copies, left_over = divmod(len(encoding.cells), stock.sizes[0])
    if left_over or not stock.piece or not stock.least <= copies <= stock.most:
        return stocks
    return [Stock(stock.piece.with_count(copies, copies), copies, copies, stock.tables)]


def _totals_covered(
    stocks: list[Stock], covered: list[NDArray[np.bool_]]
) -> tuple[Ints, Ints, Ints]:
    """For each shading: the least and most shaded cells that the pieces cover, and the step.

    Start with the fewest pieces, each covering as few as it can. Moving one changes the total by
    the difference between two of its numbers, and adding one by its own number. So every total is
    the least plus a multiple of the greatest common divisor of those changes.
    """
    least, most, step = np.zeros((3, len(covered[0])), np.int64)
    for stock, occurs in zip(stocks, covered, strict=True):
        numbers = np.arange(occurs.shape[1], dtype=np.int64)  # as a stock may have 10**9
        fewest = numbers[occurs.argmax(axis=1)]
        least += stock.least * fewest
        most += stock.most * numbers[-1 - occurs[:, ::-1].argmax(axis=1)]
        wide = step != 1  # most are 1 after the first stock, and stay so
        differences = np.where(occurs[wide], numbers - fewest[wide, None], 0)
        step[wide] = np.gcd(step[wide], np.gcd.reduce(differences, axis=1))
        if stock.least != stock.most:
            step = np.gcd(step, fewest)
    return least, most, step


def _usable(encoding: Encoding) -> list[Stock]:
    return [stock for stock in encoding.stocks if stock.piece and stock.option_count]


def _shadings(encoding: Encoding, stocks: list[Stock]) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    """Chessboards, stripes, diagonals and lattices, with periods up to the longest piece."""
    axes = 3 if encoding.item_at.shape[2] > 1 else 2
    numbers, words = (encoding.positions + encoding.corner).T[:axes], ["x", "y", "z"][:axes]
    if encoding.puzzle.grid == "square":
        numbers, words = numbers + 1, ["column", "row", "layer"][:axes]
    sums = {" + ".join(words): numbers.sum(axis=0), **dict(zip(words, numbers, strict=True))}
    sums[f"{words[0]} - {words[1]}"] = numbers[0] - numbers[1]
    shapes = [shape for stock in stocks if stock.piece for shape in stock.piece.shapes]
    longest = max(max(extent(shape.cells)) for shape in shapes)
    every_sum, every_word = np.array(list(sums.values())), listed(words)
    for period in range(2, min(max(longest, 2), _LONGEST_PERIOD) + 1):
        remainders = np.arange(period)[:, None, None]
        by_sums = every_sum % period == remainders
        lattices = (numbers % period == remainders).all(axis=1)
        for remainder in range(period):
            left = f"leaves {remainder} when divided by {period}"
            rule = ("is even", "is odd")[remainder] if period == 2 else left
            for name, shading in zip(sums, by_sums[remainder], strict=True):
                yield f"whose {name} {rule}", shading
            yield f"where each of {every_word} {rule}", lattices[remainder]


def _numbers_covered(stock: Stock, shaded: NDArray[np.uint8], search: Search) -> NDArray[np.bool_]:
    """`[shading, n]`: whether one piece can cover just n shaded cells."""
    largest = stock.sizes[-1]
    seen = np.zeros((shaded.shape[1], largest + 1), np.bool_)
    rows = np.arange(0, seen.size, largest + 1)
    chunk = max(1, 5 * _CHUNK // largest)
    for table in stock.tables:
        for first in range(0, len(table), chunk):
            search.stop_if_due()
            counts = shaded[table[first : first + chunk].T].sum(axis=0, dtype=np.int32)
            seen.ravel()[counts + rows] = True
    return seen


def _facts(stocks: list[Stock], numbers: list[list[int]]) -> str:
    facts = []
    for covers, members in grouped(zip(map(tuple, numbers), stocks, strict=True)).items():
        copies = _span(sum(s.least for s in members), sum(s.most for s in members))
        if any(map(_is_unlimited, members)):
            fewest = sum(stock.least for stock in members)
            copies = f"{fewest:,} or more" if fewest else "any"
        names = listed(stock.piece.name for stock in members if stock.piece)
        who = f"{names} covers" if copies == "1" else f"{copies} pieces ({names}) each cover"
        facts.append(f"{who} {' or '.join(map(str, covers))}")
    return "; ".join(facts)


def _is_unlimited(stock: Stock) -> bool:
    return stock.piece is not None and stock.piece.most == ANY


def _span(least: int, most: int) -> str:
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"
