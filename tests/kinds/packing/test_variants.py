"""Any copies, loose fits, fixed pieces, cylinders and tori; and masks, arrays, ranges and CSV."""

import csv
import io
import logging

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracles import variants as brute
from oracles import wrapped_solids
from running import run

import snugfit
from snugfit import InputError, Packing, Piece, load, loads
from snugfit.packing.pictures.sketch import PackingSketcher

SIZES = [(1, 4), (2, 2), (3, 2), (2, 3), (4, 2), (3, 3), (5, 1)]
POLYCUBES = {
    "D": [(0, 0, 0), (1, 0, 0)],
    "I": [(0, 0, 0), (1, 0, 0), (2, 0, 0)],
    "V": [(0, 0, 0), (1, 0, 0), (0, 1, 0)],
    "A": [(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)],
    "B": [(0, 0, 1), (1, 0, 1), (1, 1, 1), (1, 1, 0)],
    "P": [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)],
    "T": [(0, 0, 0), (1, 0, 0), (2, 0, 0), (1, 1, 0)],
}


def three(puzzle):
    count = puzzle.count(threads=1)
    return [count.total, count.up_to_rotation, count.up_to_symmetry]


@st.composite
def variants(draw):
    """A packing, and its periods in the plane."""
    grid = draw(st.sampled_from(["square", "square", "hex", "triangle"]))
    width, height = draw(st.sampled_from(SIZES[:4] if grid == "triangle" else SIZES))
    whole = Packing(f"{width}x{height}", {"dot": [(0, 0)]}, grid=grid)
    wrap, flip = draw(st.sampled_from(["xy", "x", "xy", ""])), draw(st.booleans())
    down = 1j if grid == "square" else complex(0.5, brute.H)
    board, pieces, seen = brute.Board(whole, []), [], set()
    turns = [*board.turns(False), *(board.turns(True) if flip else ())]
    for name in "ABC"[: draw(st.integers(1, 3))]:
        cells = [(draw(st.integers(0, 1)), 0, 0)]
        for _ in range(draw(st.sampled_from([1, 1, 2, 2, 3, 0]))):
            near = {n for cell in cells for n in whole.geometry.neighbours(cell) if not n[2]}
            cells.append(draw(st.sampled_from(sorted(near - set(cells)))))
        rotate = draw(st.booleans())
        forms = {(rotate, board.form(cells, turn)) for turn in (turns if rotate else turns[:1])}
        if not forms & seen:
            seen |= forms
            count = draw(st.sampled_from(["any", "any", "any", 1, (0, 2)]))
            pieces.append(Piece(name, whole.geometry.at_origin(cells), count, rotate=rotate))
    optional = draw(st.lists(st.sampled_from(sorted(whole.target)), max_size=2, unique=True))
    fill = len(whole.target) > 6 or draw(st.booleans())
    puzzle = whole.changed(pieces=pieces, wrap=wrap, flip=flip, optional=optional, fill=fill)
    return puzzle, [complex(width), height * down][: len(wrap)]


@settings(max_examples=100)
@given(variants())
def test_against_a_brute_force(case):
    puzzle, periods = case
    every, counts = brute.solutions_and_counts(puzzle, periods)
    assume(len(every) < 1_500)
    assert three(puzzle) == counts
    listed = [each.pieces for each in puzzle.solutions(up_to="none", threads=1)]
    assert len(listed) == len(every)
    assert {frozenset((n, frozenset(cells)) for n, cells in each) for each in listed} == every
    classes = list(puzzle.solutions(threads=1))
    assert len(classes) == counts[2]
    for solution in classes[-2:]:
        assert not solution.pieces or puzzle.check(str(solution)) == []
    assert three(loads(puzzle.dumps("toml"))) == counts
    sketcher = PackingSketcher()
    assert sketcher.puzzle_of(sketcher.sketch_of(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("changes", "counts"),
    [
        ({"optional": "##"}, [340, 135, 135]),
        ({"colours": "chessboard"}, [272, 13, 13]),
        ({"target": "..##\n####\n####\n####"}, [68, 31, 31]),
    ],
)
def test_a_torus_that_only_some_motions_keep(changes, counts):
    assert three(load("any I2 in 4x4 torus").changed(**changes)) == counts


@settings(max_examples=30)
@given(
    st.sampled_from([(2, 2, 2), (3, 2, 2), (2, 3, 2), (2, 2, 3), (4, 1, 2), (1, 2, 4), (3, 1, 3)]),
    st.sampled_from(["x", "xy"]),
    st.lists(st.sampled_from(sorted(POLYCUBES)), min_size=1, max_size=2, unique=True),
)
def test_wrapped_solids_against_a_brute_force(size, wrap, names):
    shapes = {name: POLYCUBES[name] for name in names}
    pieces = [Piece(name, cells, "any") for name, cells in shapes.items()]
    counts = three(Packing("x".join(map(str, size)), pieces, wrap=wrap))
    assume(counts[0] < 3_000)
    assert counts == wrapped_solids.counts(size, len(wrap), shapes)


@pytest.mark.parametrize(
    ("phrase", "counts"),
    [
        ("any I2 in 4x4 torus", [272, 13, 13]),
        ("any I2 in a 4x4 torus on sphere", [272, 13, 13]),
        ("any I2 in 2x2 torus", [2, 1, 1]),
        ("I3 inside 2x1 cylinder", [0, 0, 0]),
        ("any tetrominoes in 4x4", [117, 22, 22]),
        ("any fixed tetrominoes in 4x4", [117, 22, 22]),
        ("any I2 in 4x4, fixed", [1, 1, 1]),
        ("any fixed 2x1, any fixed 1x2, any fixed 1x1x2 in 2x2x2 torus", [9, 4, 4]),
        ("T4 inside 3x2", [2, 1, 1]),
        ("2 or more I2 inside 4x1", [1, 1, 1]),
    ],
)
def test_phrases(phrase, counts):
    puzzle = load(phrase)
    assert three(puzzle) == counts
    assert loads(puzzle.dumps("toml")) == puzzle
    assert b"<svg" in puzzle.dumps("svg")


@pytest.mark.parametrize("grid", ["rhombic", "tetra-octa"])
def test_cut_cubes_wrap(grid):
    cells = sorted(Packing("2x2x1", {"A": "1x1x1"}, grid=grid).target)
    puzzle = Packing(cells, {"A": cells[:1]}, grid=grid, fill=False)
    flat, wrapped = three(puzzle), three(puzzle.changed(wrap="xy"))
    assert flat[0] == wrapped[0]
    assert wrapped[2] <= flat[2]


def test_upright_frames():
    bricks = [(x - y // 2, y) for y in range(4) for x in range(4)]
    assert Packing(bricks, "dihexes", grid="hex", wrap="xy", fill=False).count().total == 48
    with pytest.raises(InputError, match="even number of rows"):
        Packing(bricks[:12], "dihexes", grid="hex", wrap="xy")


def test_a_piece_has_the_last_word_on_turning():
    text = 'rotate = false\ntarget = "2x2"\n[pieces]\nA = "2x1"\nB = {shape = "1x2", rotate = true}'
    assert [piece.rotate for piece in loads(text).pieces] == [False, True]


def test_the_checker_knows_seams_and_fixed_pieces():
    def rules(phrase, cells):
        puzzle = load(phrase)
        placed = {"name": puzzle.pieces[0].name, "cells": cells}
        return [each.rule for each in puzzle.check(str({"pieces": [placed]}).replace("'", '"'))]

    assert rules("I2 inside 4x4 cylinder", [[0, 0], [3, 0]]) == []
    assert rules("I2 inside 4x4 cylinder", [[0, 0], [0, 3]]) == ["shape"]
    assert rules("I3 inside 2x1 cylinder", [[0, 0], [1, 0]]) == ["shape"]
    assert rules("I2 inside 4x4 torus, fixed", [[0, 0], [0, 3]]) == ["rotate"]


def test_gaps_and_placed_pieces_go_round_the_seam():
    assert three(Packing("#.##\n#.##", "2 I3", wrap="x")) == [1, 1, 1]
    puzzle = Packing("A##A\n####", "4 I2", wrap="x")
    assert puzzle.count().total == 3
    assert loads(puzzle.dumps("toml")) == puzzle
    hint = load("2 I3 in 6x1 cylinder").hint("AA...A")
    assert (hint.forced, hint.completions) == (True, 1)


@pytest.mark.parametrize("phrase", ["450 I2 in 30x30, fixed", "180 Y in 30x30 torus"])
def test_stackings(phrase):
    assert load(phrase).solve(timeout=20)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Packing("2x2", "I2", wrap="z"), "'x' for a cylinder"),
        (lambda: Packing("2x2x2", "I2", wrap="x", opening="top"), "container"),
        (lambda: load("2 I2 in 2x2 torus").solve(assemble=True), "wraps"),
        (lambda: load("2 I2 in 2x2 torus").dumps("xmpuzzle"), "wraps"),
        (lambda: load("2 I2 in 2x2 fixed").dumps("xmpuzzle"), "fixed"),
        (lambda: load("any I2 in 60x60 torus").count(), "too many cells"),
        (lambda: load("I2 in 2x5..3"), "backwards"),
        (lambda: load("I2 in 2x1..99999999999"), "too many sizes"),
        (lambda: Piece("A", "I2", "many"), "or 'any'"),
        (lambda: Packing(np.ones((4, 4), int), "I2"), "0s and 1s"),
        (lambda: Packing(np.ones(4, bool), "I2"), "in rows"),
        (lambda: Packing([[True], [True, False]], "I2"), "one length"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()


def test_any_is_never_shown_as_a_number():
    puzzle = load("any I4 in 6x6")
    assert b'count = "any"' in puzzle.dumps("toml")
    assert "000" not in run("solve", puzzle.title).stdout
    assert loads(load("any I2 in 4x4").solve().dumps("xmpuzzle")).count().total == 36


@pytest.mark.parametrize("shape", [(3, 4), (2, 3, 4)])
def test_masks_and_arrays(shape):
    mask = np.ones(shape, bool)
    mask[..., 0, :] = False
    puzzle = Packing(mask, [Piece("D", [[True, True]], 2)], optional=mask)
    solution = puzzle.solve()
    labels = solution.to_array()
    assert np.array_equal(labels >= 0, mask)
    for number, (_, cells) in enumerate(solution.pieces, 1):
        assert {(*at[::-1], 0)[:3] for at in np.argwhere(labels == number).tolist()} == set(cells)
    assert not Packing(mask, "I2", optional=mask & False).optional


def test_ranges():
    titles = [each.title for each in snugfit.load_all("I1 inside 1..2x3..4 torus")]
    assert titles == [f"I1 inside {size} torus" for size in ("1x3", "1x4", "2x3", "2x4")]
    printed = run("count", "any tetrominoes in 4x1..5").stdout
    assert printed.endswith("In total:\n1, 4, 23, 117, 454\n")
    assert "Up to symmetry:\n1, 3, 8, 22, " in printed
    assert run("most", "any X inside 5x2..6").stdout.endswith("pieces:\n0, 1, 2, 2, 3\n")


def test_a_sequence_ends_before_a_size_that_was_stopped():
    printed = run("most", "any X inside 20x20..21", "--minutes", 0.001).stdout
    assert "Stopped" in printed
    assert "The most pieces" not in printed


def test_arrays_as_files(tmp_path):
    path, puzzle = tmp_path / "labels.npy", load("any I2 in 3x2")
    run("solve", puzzle.title, "-o", path)
    assert np.array_equal(np.load(path), puzzle.solve().to_array())
    run("solve", puzzle.title, "--all", "-o", path)
    assert np.array_equal(np.load(path), [each.to_array() for each in puzzle.solutions()])
    run("solve", "I2 in 2x1", "--all", "-o", path)
    assert np.load(path).tolist() == [[[1, 1]]]
    assert "of one size" in run("solve", "any I2 in 2x1..2", "-o", path).stderr
    assert np.load(path).shape == (1, 1, 2)


def test_csv_keeps_the_levels():
    for survey in ((), ("--by", "pieces")):
        printed = run("count", "interlock-4", "--assemble", "--csv", *survey).stdout
        assert next(csv.DictReader(io.StringIO(printed)))["levels"] == "1 at level 11"


def test_csv(tmp_path):
    def rows(*arguments):
        return list(csv.DictReader(io.StringIO(run("count", "--csv", *arguments).stdout)))

    path = tmp_path / "sum.toml"
    path.write_text('title = "=1+1, \\"x\\""\ntarget = "2x2"\npieces = "any I2"')
    good, bad = rows(path, "I2 in 0x0")
    assert (good["title"], good["total"]) == ('\'=1+1, "x"', "2")
    assert (bad["status"], bad["total"], bool(bad["note"])) == ("error", "", True)
    subsets = rows("--by", "pieces", "any I1, any I2 in 2x1")
    assert {(row["pieces"], row["total"]) for row in subsets} == {("2 I1", "1"), ("I2", "1")}


@pytest.mark.parametrize(
    "phrase", ["any I2 in 100x100", "any Y in 30x30", "2-any L3, any O4 in 51x50"]
)
def test_any_number_of_copies_are_stacked(phrase, caplog):
    with caplog.at_level(logging.INFO, "snugfit"):
        assert snugfit.load(phrase).solve()
    assert "stacked from boxes" in caplog.text


def test_a_torus_with_one_solution_needs_no_symmetries(monkeypatch):
    monkeypatch.setattr("snugfit.packing.search.work.Symmetries", None)
    assert three(snugfit.load("any I1 in 50x50 torus")) == [1, 1, 1]
