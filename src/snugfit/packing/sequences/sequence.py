"""Counting a packing at every size, by the best method that it allows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from itertools import count, islice
from operator import mul

from snugfit.core.search import Search
from snugfit.cover.pipeline.counting import count_of
from snugfit.geometry.cells import extent
from snugfit.packing.model import Packing
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.proofs import impossibility
from snugfit.packing.sequences.strips import lengths_of, strip_of, why_no_strip
from snugfit.packing.sequences.transfer import TooWide, TransferMatrix

_USUAL_TERMS, _USUAL_TERMS_ONE_BY_ONE = 30, 9
_MOST_STEPS, _MOST_STEPS_FOR_ONE_LENGTH = 3_000_000, 100_000  # a sweep is quicker on wider ones
_METHOD = "counting with a transfer matrix"
_LONG = 100  # cells
_MOST_ADDITIONS = 4e9  # of words, to prove a recurrence: about a minute


@dataclass
class Sequence:
    """`terms[n]` is the number of solutions, in total, for N = n.

    If a recurrence was proved, a(n) = c1 a(n-1) + c2 a(n-2) + ... for each n from `holds_from`,
    where `recurrence` lists the c. The generating function is `numerator` over `denominator`, in
    lowest terms and with the lowest power first. `states` is the bound that proves both. Otherwise
    these are None, and `why_only_terms` says why.
    """

    terms: list[int] = field(default_factory=list)
    recurrence: list[int] | None = None
    holds_from: int | None = None
    numerator: list[int] | None = None
    denominator: list[int] | None = None
    states: int | None = None
    why_only_terms: str | None = "the search did not end"


def fill_in(
    found: Sequence, of_size: Callable[[int], Packing], terms: int | None, search: Search
) -> None:
    """The sequence is filled in as it is found, so that it has what is known on any stop."""
    why, matrix = why_no_strip(of_size), None
    with suppress(TooWide):
        matrix = None if why else TransferMatrix(strip_of(of_size, search), _MOST_STEPS, search)
    if matrix is None:
        found.why_only_terms = why or "the strip is too wide"
        _extend(found, _one_by_one(of_size, search), terms or _USUAL_TERMS_ONE_BY_ONE, search)
        return
    search.note_method(_METHOD)
    wanted, needed, each = terms or _USUAL_TERMS, 2 * matrix.states, matrix.terms()
    if why := _why_no_proof(matrix):
        found.why_only_terms = why
        _extend(found, each, wanted, search)
        return
    _extend(found, each, min(wanted, needed), search)
    _prove(found, [*found.terms, *islice(each, needed - len(found.terms))], matrix.states, search)
    _extend(found, _by_recurrence(found), wanted, search)


def total_of_long_strip(puzzle: Packing, search: Search) -> int | None:
    """None, unless it is a long and narrow box that takes any number of each piece."""
    *_, width, length = sorted(extent(puzzle.target))
    of_length = lengths_of(puzzle) if length >= max(_LONG, 10 * width) else None
    if not of_length or why_no_strip(of_length):
        return None
    try:
        matrix = TransferMatrix(strip_of(of_length, search), _MOST_STEPS_FOR_ONE_LENGTH, search)
    except TooWide:
        return None
    search.note_method(_METHOD)
    return next(islice(matrix.terms(), length, None))


def _why_no_proof(matrix: TransferMatrix) -> str | None:
    terms = 2 * matrix.states
    if terms * matrix.steps * (16 + terms / 32) > _MOST_ADDITIONS:
        return f"its {matrix.states:,} states are too many to prove a recurrence"
    if not find_spec("flint"):
        return "that needs python-flint, which no browser has; run `snugfit sequence` instead"
    return None


def _extend(found: Sequence, more: Iterator[int], wanted: int, search: Search) -> None:
    for term in islice(more, wanted - len(found.terms)):
        found.terms.append(term)
        search.report(len(found.terms), len(found.terms) / wanted)
        if len(found.terms) < wanted:
            search.stop_if_due()


def _one_by_one(of_size: Callable[[int], Packing], search: Search) -> Iterator[int]:
    yield int(not any(piece.least for piece in of_size(2).pieces))
    for size in count(1):
        encoding = Encoding(of_size(size), search)
        yield 0 if impossibility(encoding, search) else count_of(encoding.cover, search.subsearch())


def _prove(found: Sequence, terms: list[int], states: int, search: Search) -> None:
    from snugfit.packing.sequences.recurrences import generating_function  # FLINT

    found.numerator, found.denominator = generating_function(terms, states, search)
    found.recurrence = [-each for each in found.denominator[1:]]
    found.holds_from = max(len(found.numerator), len(found.recurrence))
    found.states, found.why_only_terms = states, None


def _by_recurrence(found: Sequence) -> Iterator[int]:
    while True:
        yield sum(map(mul, found.recurrence or (), reversed(found.terms)))
