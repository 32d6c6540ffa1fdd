"""Work for each kernel, which `make bounds-check` runs with every index checked.

The exact-cover engines have their own tests. These are for the others, with tables that fill up.
"""

import pytest

import snugfit
from snugfit.core.search import Search
from snugfit.icosoku.search.census import census
from snugfit.kernels.motion import engine as motion


def test_taking_apart(monkeypatch):
    monkeypatch.setattr(motion, "_FIRST_POSITIONS", 2)
    assert snugfit.load("interlock-4").solve(assemble=True).level
    assert snugfit.load("soma").count(assemble=True).assemblable
    assert snugfit.load("tetrahexes-4x7").solve(assemble=True).level


@pytest.mark.parametrize(
    ("target", "options"),
    [("4x4x4", {"into": 3}), ("3x3x3", {"into": 4, "voids": 3, "opening": {"top": "2x2"}})],
)
def test_designing(target, options):
    assert snugfit.design(target, level=2, seed=1, **options).level >= 2


def test_the_most_pieces():
    assert len(snugfit.load("0-20 X in 10x10").most().solution.pieces) == 13


def test_icosoku():
    assert snugfit.load("numbers1").count().total > 10**9
    assert census(Search(), [(2, 3, 4, 5, 6)]).solved == 720
