"""The engines as one function, with the signature of xcover's `covers`."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain, filterfalse
from typing import Any

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.cover.check import CoverChecker
from snugfit.cover.model import CoverSolution, ExactCover, Option, option_of
from snugfit.kinds.asking import checked


def covers(
    options: Iterable[Iterable[Hashable]],
    primary: Iterable[Hashable] | None = None,
    secondary: Iterable[Hashable] | None = None,
    colored: bool = False,
    **search: Any,
) -> Iterator[list[int]]:
    """Each exact cover, as a sorted list of positions in `options`.

    Items that are not declared are primary, or secondary if only `primary` is given. With
    `colored`, "x:red" gives the secondary item x a colour.
    """
    given = list(options)
    # Only a mapping's keys would be read, and its names, colours or bounds would be lost.
    if any(issubclass(form, Mapping) for form in set(map(type, [options, primary, *given]))):
        advice = "for colours write 'x:red', and for multiplicities load DLX text"
        raise InputError(f"options and items must be lists, not mappings; {advice}")
    rows = list(map(tuple, given))
    used = dict.fromkeys(chain.from_iterable(rows))
    if used.keys() <= {0, 1} and any(len(row) > 2 for row in rows):
        advice = "list each option's items, as np.flatnonzero(row) does"
        raise InputError(f"this looks like a matrix of 0s and 1s; {advice}")
    if colored:
        used = {item.partition(":")[0] if isinstance(item, str) else item: None for item in used}
    optional = dict.fromkeys(() if secondary is None else secondary)
    required = filterfalse(optional.__contains__, used) if primary is None else primary
    bounds = dict.fromkeys(required, (1, 1))
    if secondary is None:
        optional = dict.fromkeys(filterfalse(bounds.__contains__, used))
    if not bounds.keys().isdisjoint(optional):
        raise InputError("an item cannot be both primary and secondary")
    has_strays = primary is not None and bool(used.keys() - bounds - optional.keys())
    read = None if colored or has_strays else _plain_options(rows)
    if read is None:  # the slower reading, which also words the errors
        read = tuple([option_of(row, bounds, optional, colored) for row in rows])
    puzzle = ExactCover(bounds, tuple(optional), read)
    limits = Search.of(search)
    if limits.checkpoint:
        raise InputError("the option 'checkpoint' does not apply here")
    return _checked_lists(puzzle, limits)


def _plain_options(rows: list[tuple[Hashable, ...]]) -> tuple[Option, ...] | None:
    """The rows as options with no colours, or None if an item is twice in one row."""
    options = tuple(map(dict.fromkeys, rows))
    return options if sum(map(len, options)) == sum(map(len, rows)) else None


def _checked_lists(puzzle: ExactCover, search: Search) -> Iterator[list[int]]:
    """A Solution object costs as much as finding one, so it is made only for the full checker."""
    from snugfit.cover.planning import chosen_options  # NumPy

    checker = CoverChecker(puzzle)
    for chosen in chosen_options(puzzle, search):
        search.stop_if_due()
        if not checker.sums.passes(chosen):
            checked(CoverSolution(puzzle, tuple(chosen)), checker)
        yield chosen
