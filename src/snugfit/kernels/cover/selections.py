"""Many solutions in two arrays, since tuples for them all can cost more than finding them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from snugfit.kernels.cover.problem import Ints, Selection, starts_of


@dataclass(frozen=True, eq=False)
class Selections:
    """Selection k has the options from `starts[k]` up to `starts[k + 1]`."""

    options: Ints
    starts: Ints

    @classmethod
    def of(cls, selections: Sequence[Selection]) -> Selections:
        options = np.fromiter(chain.from_iterable(selections), int)
        return cls(options, starts_of(map(len, selections)))

    @classmethod
    def of_paths(cls, taken: Selection, paths: Ints, lengths: Ints) -> Selections:
        """Each has the options `taken`, and then the first so many in its row of `paths`."""
        rows = np.hstack([np.full((len(paths), len(taken)), taken, int), paths])
        lengths = lengths + len(taken)
        return cls(rows[np.arange(rows.shape[1]) < lengths[:, None]], starts_of(lengths))

    @classmethod
    def joined(cls, parts: Sequence[Selections]) -> Selections:
        if not parts:
            return cls.of([])
        options = np.concatenate([part.options for part in parts])
        return cls(options, starts_of(np.concatenate([np.diff(part.starts) for part in parts])))

    def between(self, first: int, end: int) -> Selections:
        starts = self.starts[first : end + 1]
        return Selections(self.options[starts[0] : starts[-1]], starts - starts[0])

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, at: int) -> Selection:
        return tuple(self.options[self.starts[at] : self.starts[at + 1]].tolist())

    def __iter__(self) -> Iterator[Selection]:
        options = tuple(self.options.tolist())
        return (options[start:end] for start, end in pairwise(self.starts.tolist()))
