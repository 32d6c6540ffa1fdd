"""Requests for packings that the generator refuses without trying."""

import pytest

import snugfit
from snugfit import InputError


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": "3x3x3", "difficulty": "hard"}, "27 cells are too few"),
        ({"size": "5x4", "difficulty": "medium"}, "20 cells are too few"),
        ({"size": "4x4x4", "pieces": 32, "difficulty": "hard"}, "fewer than 5 pieces"),
        ({"size": "3x3x3", "pieces": 3}, "must repeat their shapes"),
        ({"size": "8x6", "pieces": 4}, "must repeat their shapes"),
        ({"like": "L, Y, T in 5x3", "difficulty": "hard"}, "even with no piece shown"),
    ],
)
def test_a_hopeless_request_is_refused_at_once(options, words):
    with pytest.raises(InputError, match=words):
        snugfit.generate("packing", seed=1, timeout=5, **options)
