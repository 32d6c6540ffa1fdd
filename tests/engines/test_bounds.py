"""With NUMBA_BOUNDSCHECK=1, a kernel fails on an index that is out of range.

Running this folder with that setting checks every kernel. The exact-cover engines have their own
tests; those below give each other kernel some work, with tables that fill up.
"""

from pathlib import Path

import numpy as np
import pytest

import snugfit
from snugfit.core.search import Search
from snugfit.icosoku.search.census import census
from snugfit.kernels.compiling.loading import Kernels
from snugfit.kernels.motion import engine as motion
from snugfit.kernels.motion import slides


@pytest.mark.parametrize("name", ["set_element", "set_block"])
def test_an_index_out_of_range_is_caught(name, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    monkeypatch.setenv("SNUGFIT_CACHE", str(tmp_path))
    monkeypatch.syspath_prepend(Path(__file__).parent)
    memory = np.zeros((3, 32), np.uint64)
    rows = memory[1:2]
    write = Kernels("planted_kernel", "a planted bug").load(**{name: (rows, 0)})[name]
    write(rows, 31)
    assert rows[0, 31]
    for at in (32, -1):
        with pytest.raises(snugfit.SnugfitError, match="this is a bug"):
            write(rows, at)
    assert not memory[[0, 2]].any()


def test_taking_apart(monkeypatch):
    monkeypatch.setattr(slides, "_PLAIN_EFFORT", 0)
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
