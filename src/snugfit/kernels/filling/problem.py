"""The problem: options that must not share a cell, from stocks that may run out."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from snugfit.kernels.cover.problem import Ints, Selection, starts_of


class Supply(NamedTuple):
    """One stock. Any of its options is worth `value`, and at most `limit` may be chosen."""

    places: Ints  # [option]: its cells, in rising order
    value: int
    limit: int


class Filling:
    """A problem with at least one option. They are numbered through the supplies in turn."""

    def __init__(self, cell_count: int, supplies: Sequence[Supply]) -> None:
        self.cell_count, self.supplies = cell_count, supplies
        self.sizes = np.array([supply.places.shape[1] for supply in supplies])
        self.values = np.array([supply.value for supply in supplies], np.int64)
        self.limits = np.minimum([supply.limit for supply in supplies], cell_count // self.sizes)
        self.is_scarce = self.limits < cell_count // self.sizes  # or else room runs out first
        self.stocks = np.repeat(np.arange(len(supplies)), [len(s.places) for s in supplies])
        self.starts = starts_of(self.sizes[self.stocks])
        self.cells = np.concatenate([supply.places.ravel() for supply in supplies]).astype(int)

    @cached_property
    def owners(self) -> Ints:
        """The option of each entry of `cells`."""
        return np.repeat(np.arange(len(self.stocks)), np.diff(self.starts))

    def cells_of(self, option: int) -> Ints:
        return self.cells[self.starts[option] : self.starts[option + 1]]

    def value_of(self, options: Selection) -> int:
        return int(self.values[self.stocks[list(options)]].sum())

    def attainable(self, most: int) -> int:
        """The greatest total up to `most` that the stocks' values add up to."""
        return (self._totals & (2 << most) - 1).bit_length() - 1

    @cached_property
    def _totals(self) -> int:
        """Bit n says whether some of the stock is worth just n."""
        totals, every = 1, (2 << self.cell_count * int(self.values.max())) - 1
        for value, left in zip(self.values.tolist(), self.limits.tolist(), strict=True):
            batch = 1  # batches of 1, 2, 4, ... copies add up to any number of them
            while taken := min(batch, left):
                totals |= totals << taken * value & every
                left, batch = left - taken, 2 * batch
        return totals
