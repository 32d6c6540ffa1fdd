"""The generating function of a sequence whose recurrence has at most a known order."""

from typing import NamedTuple

from flint import fmpz_mod_poly_ctx, fmpz_poly

from snugfit.core.errors import Failure
from snugfit.core.search import Search

_MERSENNE_EXPONENTS = (61, 521, 2281, 9689, 44497)


class GeneratingFunction(NamedTuple):
    """In lowest terms, with the lowest power first. The denominator starts with 1."""

    numerator: list[int]
    denominator: list[int]


def generating_function(terms: list[int], order: int, search: Search) -> GeneratingFunction:
    """Two sequences of at most this order that share twice as many terms are the same.

    So a denominator may be guessed, modulo a prime, as long as it is then checked on them all.
    """
    assert len(terms) >= 2 * order
    series = fmpz_poly(terms)
    for exponent in _MERSENNE_EXPONENTS:
        search.stop_if_due()
        prime = 2**exponent - 1
        residues = [int(each) for each in fmpz_mod_poly_ctx(prime).minpoly(terms).coeffs()]
        denominator = fmpz_poly([n - prime * (n > prime // 2) for n in reversed(residues)])
        numerator = (series * denominator).truncate(len(terms))
        if numerator.degree() < order >= denominator.degree():
            common = numerator.gcd(denominator)
            common *= common[0]  # which is 1 or -1
            parts = (each // common for each in (numerator, denominator))
            return GeneratingFunction(*([int(n) for n in each.coeffs()] for each in parts))
    raise Failure("this is a bug: no recurrence fits the terms")
