"""`most` and `smallest`, against brute forces that share nothing with them."""

import json
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from running import run

import snugfit
from snugfit import Packing, Piece
from snugfit.core.search import Search
from snugfit.kernels.filling import weights
from snugfit.kernels.filling.plain import greatest_value
from snugfit.kernels.filling.problem import Filling, Supply
from snugfit.kernels.filling.prover import Prover

seeded = settings(derandomize=True, max_examples=80, deadline=None, database=None)


def cells_within(width, height, least, most):
    cell = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    return st.frozensets(cell, min_size=least, max_size=most)


def placements(shape, target):
    found = set()
    for turn in range(8):
        shape = sorted((y, x) if turn == 4 else (-y, x) for x, y in shape)
        left, top = shape[0]
        found |= {frozenset((x - left + a, y - top + b) for x, y in shape) for a, b in target}
    return [cells for cells in found if cells <= target]


def brute_most(target, stock, by_cells):
    places = [placements(shape, target) for shape, _ in stock]

    @cache
    def best(free, left):
        if not free:
            return 0
        first = min(free)
        totals = [best(free - {first}, left)]
        for k, each in enumerate(places):
            fewer = (*left[:k], left[k] - (left[k] < 99), *left[k + 1 :])
            fitting = [cells for cells in each if left[k] and first in cells and cells <= free]
            totals += [(len(c) if by_cells else 1) + best(free - c, fewer) for c in fitting]
        return max(totals)

    return best(target, tuple(count for _, count in stock))


def rectangle(width, height):
    return frozenset((x, y) for x in range(width) for y in range(height))


@seeded
@given(
    cells_within(5, 4, 1, 6),
    st.lists(
        st.tuples(cells_within(3, 2, 2, 4), st.sampled_from([1, 2, 99])), min_size=1, max_size=2
    ),
    st.booleans(),
)
def test_most_matches_a_brute_force(gaps, stock, by_cells):
    target = rectangle(5, 4) - gaps
    pieces = [Piece(f"P{k}", sorted(shape), count) for k, (shape, count) in enumerate(stock)]
    best = Packing(sorted(target), pieces).most(cells=by_cells)
    found = best.cells if by_cells else best.pieces
    assert found == best.at_most == brute_most(target, stock, by_cells)


@st.composite
def fillings(draw):
    supplies, spread = [], draw(st.sampled_from([1, 6]))  # 6 takes the cells past one word
    for size in draw(st.lists(st.integers(1, 4), min_size=1, max_size=3)):
        option = st.frozensets(st.integers(0, 12), min_size=size, max_size=size)
        places = [sorted(cells) for cells in draw(st.lists(option, min_size=1, max_size=30))]
        value, limit = draw(st.integers(1, 4)), draw(st.sampled_from([1, 2, 3, 99]))
        supplies.append(Supply(spread * np.array(places), value, limit))
    return Filling(13 * spread, supplies)


@seeded
@given(fillings())
def test_the_prover_matches_its_twin_and_no_bound_is_too_low(problem):
    truth, search = greatest_value(problem), Search()
    best = next(weights.suggestions(problem, search))
    rough = next(weights._gradient_steps(weights._Matrix(problem), search))
    rough = weights.made_exact(problem, rough[: problem.cell_count])
    assert weights.counting_bound(problem) >= truth
    for each in (best, rough):
        assert problem.attainable(each.bound) >= truth
        prover = Prover(problem, each)
        prover.start(truth + 1)
        assert prover.advance(10**9) is None and prover.is_refuted
        prover.start(truth)
        assert problem.value_of(prover.advance(10**9)) == truth


@pytest.mark.parametrize(
    ("phrase", "pieces", "proof"),
    [
        ("any X inside 10x10", 13, "exhaustive"),
        ("any Y inside 7x7", 8, "exhaustive"),
        ("any 1x4 inside 10x10", 24, "weighting"),
        ("pentominoes in 7x7", 9, "counting"),
        ("any 1x2x2 inside 3x3x3", 6, "counting"),
        ("tetrahexes in hexagon 3", 4, "counting"),
        ("hexiamonds in hexagon 2", 4, "counting"),
        ("X in 2x9", 0, "counting"),
    ],
)
def test_known_optima(phrase, pieces, proof):
    best = snugfit.load(phrase).most()
    assert (best.pieces, best.at_most, best.proof) == (pieces, pieces, proof)


def test_on_a_torus_and_with_fixed_pieces():
    assert Packing("5x5", "any X", wrap="xy").most().pieces == 5
    assert Packing("3x3", "any 2x1", rotate=False).most().pieces == 3
    assert snugfit.smallest([Piece("upright", "1x3", rotate=False)]).box == "1x3"


def test_placed_pieces_stay_and_count():
    middle = [("1x2", [(1, 0), (2, 0)])]
    best = Packing("4x1", "2 1x2", placed=middle).most()
    assert (best.pieces, best.at_most, best.empty) == (1, 1, 2)


def test_a_count_that_was_the_limit_is_pointed_out():
    assert "write 'any X'" in run("most", "X in 10x10").stdout
    assert snugfit.load("X in 3x3").most().remark is None


@pytest.mark.parametrize("seconds", [0, 0.5])
def test_a_stopped_search_has_the_best_so_far_and_a_bound(seconds):
    with pytest.raises(snugfit.Stopped) as stopped:
        snugfit.load("any X inside 30x30").most(timeout=seconds)
    best = stopped.value.best
    assert (140 if seconds else 0) <= best.pieces < best.at_most <= 180
    assert stopped.value.solutions == (best.solution,)


def test_what_is_written_reads_back(tmp_path):
    path = str(tmp_path / "best.txt")
    answer = json.loads(run("most", "any X inside 8x8", "--json", "-o", path).stdout)
    assert (answer["status"], answer["pieces"], answer["cells"]) == ("optimal", 8, 40)
    assert run("check", "any X inside 8x8", path).stdout == "Valid.\n"


def test_most_is_only_for_packings():
    with pytest.raises(snugfit.InputError, match="for packings"):
        snugfit.load("lits-example").most()


@settings(seeded, max_examples=40)
@given(cells_within(4, 2, 1, 5))
def test_smallest_matches_a_brute_force(shape):
    boxes = [(w, h) for w in range(1, 21) for h in range(1, w + 1) if w * h <= 20]
    filled = [
        w * h
        for w, h in boxes
        if not w * h % len(shape) and brute_most(rectangle(w, h), [(shape, 99)], True) == w * h
    ]
    try:
        found = snugfit.smallest({"P": sorted(shape)}, max_cells=20)
    except snugfit.Stopped as stopped:
        found = stopped.best
    assert (len(found.solution.puzzle.target) if found else None) == min(filled, default=None)


@pytest.mark.parametrize(
    ("pieces", "solid", "box"),
    [
        ("Y", False, "10x5"),
        ("T4", False, "4x4"),
        ("4 L3", False, "4x3"),
        ("pentominoes", False, "10x6"),
        ("any T4, any L3", False, "3x2"),
        ("soma", False, "3x3x3"),
        ("L3", True, "3x2x2"),
        ("tetrahexes", False, "7x4"),
    ],
)
def test_known_smallest_boxes(pieces, solid, box):
    assert snugfit.smallest(pieces, solid).box == box


@pytest.mark.parametrize("pieces", ["X", "S4", "F", "N", "T", "U", "V", "W", "Z", "tetrominoes"])
def test_pieces_that_fill_no_rectangle(pieces):
    found = snugfit.smallest(pieces)
    assert not found and found.reason


def test_a_limit_is_never_taken_for_a_proof():
    result = run("smallest", "Y", "--max-cells", "45", "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["status"], answer["at_least"]) == (3, "stopped", 50)


@pytest.mark.parametrize("arguments", [("most", "any L3 inside 2x2"), ("smallest", "L3")])
def test_parts_take_their_measures(arguments, tmp_path):
    small, large = tmp_path / "small.laser.svg", tmp_path / "large.laser.svg"
    assert run(*arguments, "-o", small).exit_code == 0
    assert run(*arguments, "-o", large, "--unit", 20).exit_code == 0
    assert small.read_text() != large.read_text()
    assert run(*arguments, "--kerf", 0.2).exit_code == 2


def test_a_checkpoint_with_moves_is_refused_once_the_groups_change(tmp_path):
    shell = Piece("S", "###\n###\n###\n\n###\n#.#\n###\n\n###\n###\n###")
    core, lid = Piece("K", "I1"), Piece("L", "3x3")
    locked = Packing("4x3x3", [shell, core, lid], moves="slides")
    rattle = locked.changed(pieces=[*(p.changed(groups={1: 1}) for p in (shell, core)), lid])
    assert not snugfit.smallest(locked, checkpoint=tmp_path / "smallest.db")
    assert snugfit.smallest(rattle).box == "4x3x3"
    with pytest.raises(snugfit.InputError, match="belongs to another"):
        snugfit.smallest(rattle, checkpoint=tmp_path / "smallest.db")
    assert rattle.most(checkpoint=tmp_path / "most.db").pieces == 3
    with pytest.raises(snugfit.InputError, match="belongs to another"):
        locked.most(checkpoint=tmp_path / "most.db")
