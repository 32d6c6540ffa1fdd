"""A count at every size."""

from dataclasses import asdict
from decimal import Decimal
from functools import partial
from typing import Any

from snugfit.core.errors import InputError, Stopped
from snugfit.core.search import Search
from snugfit.packing.formats.phrases import phrase_of_size
from snugfit.packing.model import Packing
from snugfit.packing.sequences.sequence import Sequence, fill_in
from snugfit.packing.sequences.strips import lengths_of
from snugfit.questions.reports import Report, stopped
from snugfit.text.values import expect, integer
from snugfit.text.wording import plural

__all__ = ["Sequence", "b_file", "find", "report_of", "sequence"]

_MOST_TERMS = 20_000


def sequence(phrase: str | Packing, terms: int | None = None, **options: Any) -> Sequence:
    """The numbers of solutions of a phrase such as "any tetrominoes in 4xN", from N = 0.

    A packing of a plain box may stand for a phrase, and N is then its longest side.
    For a strip it also proves the shortest recurrence. If it is stopped, Stopped has the `best`
    that is known.
    """
    found = Sequence()
    try:
        find(found, phrase, terms, Search.of(options))
    except Stopped as why:
        why.best = found
        raise
    return found


def find(found: Sequence, phrase: str | Packing, terms: int | None, search: Search) -> None:
    search.refuse_long_options()
    wanted = None if terms is None else integer(terms, "the number of terms", 1, _MOST_TERMS)
    if not isinstance(phrase, Packing):
        fill_in(found, partial(phrase_of_size, expect(phrase, str, "the phrase")), wanted, search)
    elif phrase.moves == "none" and (of_length := lengths_of(phrase)):
        fill_in(found, of_length, wanted, search)
    else:
        raise InputError("only a plain rectangle or box, with no moves, can be made any length")


def b_file(found: Sequence) -> bytes:
    """As the OEIS takes it: each N and its term on a line."""
    return "".join(f"{n} {_digits(term)}\n" for n, term in enumerate(found.terms)).encode()


def report_of(found: Sequence, why: Stopped | None = None, with_terms: bool = True) -> Report:
    lines = list(stopped(why, f"{plural(len(found.terms), 'term')} so far").lines) if why else []
    if with_terms and found.terms:
        lines += ["Terms, from N = 0:", ", ".join(map(_digits, found.terms))]
    if found.numerator is None or found.denominator is None or found.recurrence is None:
        lines.append(f"There are only terms, and no recurrence: {found.why_only_terms}.")
    else:
        earlier = [f"a(n-{back})" for back in range(1, len(found.denominator))]
        powers = ["", "x", *(f"x^{n}" for n in range(2, (found.holds_from or 0) + 1))]
        over, under = (_sum(each, powers) for each in (found.numerator, found.denominator))
        lines += [
            f"The shortest recurrence, of order {len(earlier)}, for n >= {found.holds_from}:",
            f"a(n) = {_sum(found.recurrence, earlier)}",
            "The generating function:",
            f"({over}) / ({under})",
            f"Both are proved: the transfer matrix has {plural(found.states or 0, 'state')},"
            " and they were checked on twice as many terms.",
        ]
    return Report("stopped" if why else "complete", lines, asdict(found))


def _digits(number: int) -> str:
    """`str` refuses numbers of over 4,300 digits."""
    return str(Decimal(number))


def _sum(coefficients: list[int], names: list[str]) -> str:
    text = ""
    for number, name in zip(coefficients, names, strict=False):
        factors = [] if name and abs(number) == 1 else [_digits(abs(number))]
        if number:
            text += (" - " if number < 0 else " + ") + "*".join(filter(None, [*factors, name]))
    return "-" + text[3:] if text.startswith(" -") else text[3:] or "0"
