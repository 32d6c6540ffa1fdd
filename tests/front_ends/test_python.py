"""Values that callers of the library are apt to pass."""

from datetime import timedelta

import numpy as np
import pytest

import snugfit
from snugfit import InputError, Packing, Piece

DOMINOES = Packing("2x2", "2 I2")
LETTERS = np.array([list("BW"), list("WB")])


@pytest.mark.parametrize("off", [0, np.False_])
def test_a_flag_that_is_off_suits_any_kind(off):
    assert snugfit.Norinori(["aab", "abb"]).count(symmetric=off, assemble=off).total == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: DOMINOES.count(timeout=timedelta(seconds=1)), "time limit must be a number"),
        (lambda: DOMINOES.count(threads="2"), "number of threads"),
        (lambda: DOMINOES.count(progress=True), "must be a function"),
        (lambda: DOMINOES.count(cancel=True), "must be a threading.Event"),
        (lambda: DOMINOES.count(checkpoint=True), "must be the path of a file"),
        (lambda: DOMINOES.check(DOMINOES.solve().to_array()), "expected text or a Path"),
        (lambda: snugfit.Norinori(["aab", "abb"]).hint(["???", "???"]), "expected text or a Path"),
        (lambda: Packing("2x2", "2 I2", colours=LETTERS), "colours are a picture"),
        (lambda: Packing("2x2", "2 I2", labels=LETTERS), "labels must be text"),
        (lambda: Piece("O", "2x2", colours=LETTERS), "colours are a picture"),
        (lambda: Piece("O", "2x2", count=np.array([1, 2])), "must be a whole number"),
    ],
)
def test_a_value_of_the_wrong_type_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
