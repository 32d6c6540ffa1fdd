"""Pieces that are printed in parts."""

from random import Random

import numpy as np
import pytest

import snugfit
from snugfit.geometry.cells import neighbours
from snugfit.geometry.grids.square import GRID

pytest.importorskip("manifold3d")

from snugfit.fabricate.bodies import body, union
from snugfit.fabricate.resting import best_rest
from snugfit.fabricate.splitting import split_solids

INSET = 0.01


def grown(seed):
    random, cells = Random(seed), {(0, 0, 0)}
    while len(cells) < 14:
        cells.add(random.choice(neighbours(random.choice(sorted(cells)))))
    return sorted(cells)


@pytest.mark.parametrize("seed", range(8))
def test_parts_need_no_support_and_make_up_the_piece(seed):
    parts = split_solids(grown(seed), INSET, 0)
    for part in parts:
        assert len(part.decompose()) == 1
        assert not best_rest(part, np.array([[0.0, 0, -1]])).needs_support
    whole = union(parts)
    assert whole.volume() == pytest.approx(sum(part.volume() for part in parts), abs=1e-4)
    assert whole.volume() == pytest.approx(body(grown(seed), GRID, INSET).volume(), rel=0.04)


def test_a_joint_holds_until_it_is_forced():
    lower, upper = split_solids([(0, 0, 0), *neighbours((0, 0, 0))], INSET, 0.05)[:2]
    assert (lower ^ upper).volume() < 1e-6
    assert (lower ^ upper.translate([0, 0, 0.15])).volume() > 1e-4


def test_only_pieces_that_would_need_supports_are_split(caplog):
    star = [(1, 1, 1), *neighbours((1, 1, 1))]
    puzzle = snugfit.Packing("3x3x3", {"Star": star, "Bar": "3x1"}, fill=False)
    puzzle.dumps("stl")
    assert "supports in the slicer for Star" in caplog.text
    caplog.clear()
    assert puzzle.dumps("stl", split=True)
    assert not caplog.text
    with pytest.raises(snugfit.InputError, match="only pieces of cubes"):
        snugfit.load("kanoodle").dumps("stl", split=True)
