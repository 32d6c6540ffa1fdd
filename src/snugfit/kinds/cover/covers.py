"""The engines as one function, with the signature of xcover's `covers`."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import Unpack

from snugfit.core.errors import InputError
from snugfit.core.search import Options, Search
from snugfit.kinds.cover.model import CoverSolution, ExactCover, option_of


def covers(
    options: Iterable[Iterable[Hashable]],
    primary: Iterable[Hashable] | None = None,
    secondary: Iterable[Hashable] | None = None,
    colored: bool = False,
    **search: Unpack[Options],
) -> Iterator[list[int]]:
    """Each exact cover, as a sorted list of positions in `options`.

    Items that are not declared are primary, or secondary if only `primary` is given. With
    `colored`, "x:red" gives the secondary item x a colour.
    """
    rows = [list(option) for option in options]
    used = dict.fromkeys(item for row in rows for item in row)
    if colored:
        used = {item.partition(":")[0] if isinstance(item, str) else item: None for item in used}
    optional = dict.fromkeys(() if secondary is None else secondary)
    required = [item for item in used if item not in optional] if primary is None else primary
    bounds = dict.fromkeys(required, (1, 1))
    if secondary is None:
        optional = {item: None for item in used if item not in bounds}
    if not bounds.keys().isdisjoint(optional):
        raise InputError("an item cannot be both primary and secondary")
    puzzle = ExactCover(
        bounds, tuple(optional), tuple([option_of(row, bounds, optional, colored) for row in rows])
    )
    return _checked_lists(puzzle, puzzle._search(search, but=("checkpoint", "cluster")))


def _checked_lists(puzzle: ExactCover, search: Search) -> Iterator[list[int]]:
    """A Solution object costs as much as finding one, so it is made only for the full checker."""
    from snugfit.kinds.cover.solve import solutions

    for chosen in solutions(puzzle, search):
        search.stop_if_due()
        if not puzzle._sums.passes(chosen):
            puzzle._checked(CoverSolution(puzzle, tuple(chosen)))
        yield chosen
