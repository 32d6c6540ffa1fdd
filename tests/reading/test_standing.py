"""Balls that would balance in square trays are shown on a face, and read back either way up."""

import math
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from running import run

import snugfit
from snugfit import InputError, Packing
from snugfit.geometry.grids.sphere import GRID
from snugfit.geometry.grids.stacked import HexagonalLayers
from snugfit.packing.formats import solution_text
from snugfit.packing.pictures.draw import packed
from snugfit.packing.pictures.plans import Plans
from snugfit.packing.pictures.standing import grid_shown
from snugfit.pictures.picture import Label

FILE = Path(__file__).parent / "faults/packing/tetrahedron-on-edge.txt"
IN_TRAYS = """\
layer 1   layer 2   layer 3
B B A       D C         D
            E A         C
                        E
A B C D E = I2
"""
ON_A_FACE = """\
layer 1   layer 2   layer 3
  A         B         B
           A C       E D
                    E C D
A B C D E = I2
"""
BALLS = [cell for cell in product(range(-1, 2), repeat=3) if GRID.holds(cell)]


def test_both_layouts_hold_the_same_solution():
    puzzle = snugfit.load(FILE)
    (old,), (new,) = map(puzzle.read_solutions, (IN_TRAYS, ON_A_FACE))
    assert set(old.pieces) == set(new.pieces)
    assert puzzle.check(old) == puzzle.check_partial(IN_TRAYS) == []
    assert puzzle.check(new) == puzzle.check_partial(ON_A_FACE) == []


@pytest.mark.parametrize("side", [2, 3, 4, 7, 12])
@pytest.mark.parametrize("signs", [(1, 1, 1), (1, 1, -1)])
def test_a_tetrahedron_is_triangles(side, signs):
    cells = np.array(list(snugfit.load(f"I1 in tetrahedron {side}").target)) * signs
    puzzle = Packing(cells.tolist(), "any I1", grid="sphere")
    grid, solution = grid_shown(puzzle), puzzle.solve()
    plans = Plans(grid, puzzle.target)
    sizes = [
        sum(plans.layer_of(c) is layer for c in puzzle.target) for layer in plans.layers.values()
    ]
    assert sizes == [n * (n + 1) // 2 for n in range(1, side + 1)]
    assert puzzle.check(str(solution)) == []


def test_text_and_pictures_show_the_triangles():
    rows = run("solve", FILE).stdout.splitlines()[1:4]
    assert [len(row.split()) for row in rows] == [3, 4, 3]
    puzzle = snugfit.load(FILE)
    solved = packed(puzzle, puzzle.solve().pieces).shapes
    assert "Layer 3: bottom" in [shape.text for shape in solved if isinstance(shape, Label)]


@pytest.mark.parametrize("down", list(product((1, -1), repeat=3)))
def test_the_view_is_turned_and_not_mirrored(down):
    grid = HexagonalLayers(down, 2)
    assert [grid.cell_at(grid.spot_of(cell)) for cell in BALLS] == BALLS
    for pair in combinations(BALLS, 2):
        assert math.dist(*map(grid.centre, pair)) == pytest.approx(
            math.dist(*map(GRID.centre, pair))
        )
    corner = [(0, 0, 0), (1, 1, 0), (1, 0, 1), (0, 1, 1)]
    turned, usual = (np.diff([*map(each.centre, corner)], axis=0) for each in (grid, GRID))
    assert np.linalg.det(turned) == pytest.approx(np.linalg.det(usual))


@pytest.mark.parametrize("target", ["pyramid 3", "3x1", "##\n##\n\n.\n.#", "#\n\n#"])
def test_other_targets_stay_as_they_are_typed(target):
    assert grid_shown(Packing(target, "any I1", grid="sphere")) is GRID


def test_hints_are_handed_back_to_the_end(tmp_path):
    work = tmp_path / "work.txt"
    work.write_text(".\n\n.\n. .\n\n.\n. .\n. . .\n")
    for _ in range(5):
        work.write_text(run("hint", FILE, work).stdout)
    assert run("check", FILE, work).exit_code == 0


def test_messages_count_cells_as_they_are_shown():
    puzzle = snugfit.load(FILE)
    faults = puzzle.check(ON_A_FACE.replace("E C D\n", "E C +\n"))
    assert "1 cell left empty, at row 3, cell 3 of layer 3" in [fault.message for fault in faults]
    with pytest.raises(InputError, match="line 4: expected 3 labels"):
        puzzle.check(ON_A_FACE.replace("E C D\n", "E C\n"))


@given(st.sets(st.sampled_from(BALLS), min_size=3))
def test_any_balls_read_back_either_way_up(balls):
    puzzle = Packing(sorted(balls), "any I3, any I2, any I1", grid="sphere")
    solution = puzzle.solve()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solution_text, "grid_shown", lambda _: GRID)
        in_trays = str(solution)
    assert puzzle.check(in_trays) == puzzle.check(str(solution)) == []
    assert puzzle.check_partial(str(solution)) == []
