"""The exact-cover problem.

The vocabulary is Knuth's. A problem has *items* and *options*; an option is a set of items. A
solution is a set of options that uses each item within its bounds.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int_]  # 32 bits in a browser, where NumPy takes no wider ones as counts
Words = NDArray[np.uint64]
Selection = tuple[int, ...]  # some options, by their numbers


@dataclass(frozen=True, eq=False)
class Cover:
    """Option k consists of the entries from `starts[k]` up to `starts[k + 1]`.

    An entry uses its item `amounts` times. Entries with the same non-zero colour share their
    item, which must then have the bounds 0 and 1.
    """

    least: Ints
    most: Ints
    starts: Ints
    items: Ints
    amounts: Ints
    colours: Ints

    def __post_init__(self) -> None:
        for name in ("starts", "items"):
            object.__setattr__(self, name, getattr(self, name).astype(int, copy=False))

    @classmethod
    def of(
        cls,
        bounds: Sequence[tuple[int, int]],
        options: Sequence[Collection[Any]],
        number_of: Callable[[Any], int] = int,
    ) -> Cover:
        """A problem without amounts or colours. `number_of` turns a name into its item."""
        least, most = np.fromiter(chain.from_iterable(bounds), np.int64).reshape(-1, 2).T.copy()
        items = np.fromiter(map(number_of, chain.from_iterable(options)), np.int64)
        starts = starts_of(map(len, options))
        return cls(least, most, starts, items, np.ones_like(items), np.zeros_like(items))

    @property
    def item_count(self) -> int:
        return len(self.least)

    @property
    def option_count(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def owners(self) -> Ints:
        """The option of each entry."""
        return np.repeat(np.arange(self.option_count), np.diff(self.starts))

    @cached_property
    def exact(self) -> NDArray[np.bool_]:
        """Whether each item must be used exactly once."""
        return np.asarray((self.least == 1) & (self.most == 1))

    @cached_property
    def supply(self) -> Ints:
        """How many options each item is in."""
        return np.bincount(self.items, minlength=self.item_count)

    @cached_property
    def anchored(self) -> bool:
        """Whether every option has an exactly-once item, so that branching on those suffices."""
        return bool(self.options_with(self.exact[self.items]).all())

    def items_of(self, option: int) -> Ints:
        return self.items[self.starts[option] : self.starts[option + 1]]

    def options_with(self, entries: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Whether each option has any of the chosen entries."""
        found = np.zeros(self.option_count, np.bool_)
        found[self.owners[entries]] = True
        return found

    def entries_of(self, options: Ints) -> Ints:
        lengths = self.starts[options + 1] - self.starts[options]
        shifts = self.starts[options] - (np.cumsum(lengths) - lengths)
        return np.asarray(np.repeat(shifts, lengths) + np.arange(lengths.sum()))

    @property
    def lacks_options(self) -> bool:
        """Whether an item that must be covered is in no option."""
        return bool((self.least[self.supply == 0] > 0).any())

    def select(self, options: Ints) -> Cover:
        """The problem with just these options, in this order."""
        entries = self.entries_of(options)
        starts = starts_of(np.diff(self.starts)[options])
        parts = self.items[entries], self.amounts[entries], self.colours[entries]
        return Cover(self.least, self.most, starts, *parts)

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name).tolist() for name in self.__dataclass_fields__}

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Cover:
        return cls(*(np.array(values[name], np.int64) for name in cls.__dataclass_fields__))


def starts_of(lengths: Iterable[int] | Ints) -> Ints:
    sizes = lengths if isinstance(lengths, np.ndarray) else np.fromiter(lengths, int)
    return np.concatenate(([0], np.cumsum(sizes))).astype(int)


def bit_sets(which: Ints | int, members: Ints, count: int, words: int) -> Words:
    """Make `count` sets, each a row of words, with `members[k]` in set `which[k]` just once."""
    sets = np.zeros((count, words), np.uint64)
    places: Any = which, members >> 6
    np.add.at(sets, places, np.uint64(1) << (members & 63).astype(np.uint64))
    return sets


def scattered(count: int) -> Words:
    """Some 64-bit numbers that look random, for hashing. NumPy's generators are slow to import."""
    mixed = np.arange(1, count + 1, dtype=np.uint64)
    for _ in range(3):
        mixed *= np.uint64(0xBF58476D1CE4E5B9)
        mixed ^= mixed >> np.uint64(29)
    return mixed


def as_integer(flags: NDArray[np.bool_]) -> int:
    """Return the integer whose bit k is `flags[k]`."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
