"""A packing's stocks as the supplies of the filling engine, each of which has one size."""

from math import gcd
from typing import NamedTuple

import numpy as np

from snugfit.kernels.cover.problem import Ints
from snugfit.kernels.filling.problem import Filling, Supply
from snugfit.packing import limits
from snugfit.packing.search.encode import Encoding
from snugfit.text.values import require_at_most


class AsFilling(NamedTuple):
    problem: Filling
    options: Ints  # the encoding's option for each of the problem's
    worth: int  # how many pieces or cells a value of 1 stands for


def as_filling(encoding: Encoding, by_cells: bool) -> AsFilling:
    """A scarce piece of several sizes gets an extra cell for each copy, which its supplies share.

    Each of its placements takes one of those cells, so that together they keep to its count.
    """
    stocks = [stock for stock in encoding.stocks if stock.piece]
    sizes = (table.shape[1] for stock in stocks for table in stock.tables if len(table))
    worth = gcd(*sizes) if by_cells else 1
    cell_count, supplies, options = len(encoding.cells), [], []
    for stock, start in zip(stocks, encoding.stock_starts.tolist(), strict=False):
        is_shared = len(stock.tables) > 1 and stock.most < len(encoding.cells) // stock.sizes[0]
        extra_cells = np.arange(cell_count, cell_count + stock.most * is_shared)
        require_at_most(stock.option_count * len(extra_cells), limits.PLACEMENTS, "placements")
        cell_count += len(extra_cells)
        for table in filter(len, stock.tables):
            rows = np.arange(len(table))
            places, value = table, table.shape[1] // worth if by_cells else 1
            if is_shared:
                rows = np.repeat(rows, len(extra_cells))
                places = np.column_stack([table[rows], np.tile(extra_cells, len(table))])
            supplies.append(Supply(places, value, stock.most))
            options.append(start + rows)
            start += len(table)
    return AsFilling(Filling(cell_count, supplies), np.concatenate(options), worth)
