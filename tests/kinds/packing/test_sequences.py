"""Counts at every size, and their recurrences."""

from functools import cache
from random import Random

import numpy as np
import pytest
from running import run, run_json

import snugfit
from snugfit import InputError, Stopped
from snugfit.packing.sequences import sequence as sequences

# The generating functions of three entries in the OEIS, by Alois P. Heinz, lowest power first.
PUBLISHED = {
    "X Y Z": (  # A349187
        "1 0 0 0 -3 -7 -1 -2 1 2 4 0 0 7 14 7 0 0 5 6 1",
        "1 0 0 0 -3 -13 -7 -8 -1 10 14 20 8 7 38 33 2 0 5 16 11",
    ),
    "Y U X": (  # A247268
        "1 0 0 0 -1 -7 -2 0 0 5 -3 -2 -2 -2 3 16 12 -9 -12 -10 -7 33 -3 -6 -7 -4 0 4 20 4 -23 -21"
        " 4 54 12 -2 -5 0 36 12 1",
        "1 0 0 -1 -1 -9 -2 1 7 5 -23 -14 -11 -5 -31 -6 4 -26 -36 -22 42 99 15 7 28 99 112 35 52 52"
        " 145 -23 -8 99 123 -4 -67 -12 58 29 3 -36 -12 -1",
    ),
    "N U Z": (  # A358933, whose numerator is this times x^3 - 1
        "-1 0 0 4 0 10 -2 1 -25 0 -37 10 -11 59 1 60 -7 15 -61 -45 -49 -36 1 29 44 28 4",
        "1 0 0 -5 -2 -10 4 7 35 26 34 -13 -43 -94 -115 -51 -30 124 99 276 52 131 -182 -128 -298"
        " -189 -71 30 118 118 96 56 8",
    ),
}


@pytest.mark.parametrize("letters", PUBLISHED)
def test_published_generating_functions(letters):
    numerator, denominator = (list(map(int, each.split())) for each in PUBLISHED[letters])
    if letters == "N U Z":
        numerator = np.convolve(numerator, [-1, 0, 0, 1]).tolist()
    found = snugfit.sequence(", ".join(f"any {n}" for n in letters.split()) + " in 5xN", 1000)
    assert (found.numerator, found.denominator) == (numerator, denominator)
    product = np.convolve(np.array(found.terms, object), np.array(denominator, object))[:1000]
    assert np.trim_zeros(product, "b").tolist() == numerator


def tilings(shapes, width, length):
    """Cover the first bare square with each way that each shape can lie."""
    poses = set()
    for kind, cells in enumerate(shapes):
        for turn in range(8):
            cells = [(y, x) if turn == 4 else (-y, x) for x, y in cells]
            left, top = min(cells)
            poses.add((kind, frozenset((x - left, y - top) for x, y in cells)))

    @cache
    def ways(bare):
        if not bare:
            return 1
        left, top = min(bare)
        placed = ({(x + left, y + top) for x, y in cells} for _, cells in poses)
        return sum(ways(bare - cells) for cells in placed if cells <= bare)

    return ways(frozenset((x, y) for x in range(length) for y in range(width)))


@pytest.mark.parametrize("seed", range(25))
def test_random_pieces_agree_with_a_brute_force(seed):
    random, width = Random(seed), 2 + seed % 3
    squares = [(x, y) for x in range(3) for y in range(2)]
    shapes = [random.sample(squares, random.randint(1, 4)) for _ in range(random.randint(1, 2))]
    pieces = [snugfit.Piece(f"P{n}", [(*c, 0) for c in s], "any") for n, s in enumerate(shapes)]
    found = snugfit.sequence(snugfit.Packing(f"9x{width}", pieces), 60)
    assert found.terms[:8] == [tilings(shapes, width, length) for length in range(8)]
    if found.recurrence is not None:
        follows = [
            found.terms[n] == sum(c * found.terms[n - k] for k, c in enumerate(found.recurrence, 1))
            for n in range(found.holds_from, 60)
        ]
        assert all(follows)


@pytest.mark.parametrize(
    "phrase",
    [
        "any I2 in 4xN cylinder",
        "any trominoes in 3xN cylinder",
        "any I2 in 2xNx2",
        "any L3 inside Nx2",
        "any fixed 2x1, any I1 in 3xN",
        "any one-sided-tetrominoes in 2xN",
        "any trihexes in 3xN",
        "any trihexes in Nx3",
        "any dihexes in 3xN cylinder",
        "any tetriamonds in 2xN",
        "any tetriamonds in rhombus Nx2",
        "any I2 in 3xN on sphere",
        "any L3 in Nx3 on sphere",
    ],
)
def test_strips_on_other_grids_agree_with_counts(phrase):
    found = snugfit.sequence(phrase, 9)
    counts = [snugfit.load(phrase.replace("N", str(n))).count().total for n in range(1, 9)]
    assert (found.terms, found.why_only_terms) == ([1, *counts], None)


def test_the_recurrence_is_the_shortest_and_says_where_it_starts():
    fibonacci = snugfit.sequence("any I2 in 2xN", 3)
    assert (fibonacci.terms, fibonacci.recurrence, fibonacci.holds_from) == ([1, 1, 2], [1, 1], 2)
    none = snugfit.sequence("any X in 3xN", 3)
    assert (none.terms, none.recurrence, none.holds_from) == ([1, 0, 0], [], 1)


@pytest.mark.parametrize(
    ("phrase", "terms", "why"),
    [
        ("any I2 in NxN", [1, 0, 2, 0, 36], "no strip"),
        ("any I2 in Nx2 cylinder", [1, 1, 2, 4, 9], "runs round"),
        ("2 I2 in 2xN", [0, 0, 2, 0, 0], "limited"),
    ],
)
def test_where_there_are_only_terms_it_says_so(phrase, terms, why):
    found = snugfit.sequence(phrase, 5)
    assert (found.terms, found.recurrence, why in found.why_only_terms) == (terms, None, True)


def test_a_wide_strip_has_terms_but_no_guessed_recurrence(monkeypatch):
    monkeypatch.setattr(sequences, "_MOST_ADDITIONS", 0)
    found = snugfit.sequence("any I2 in 2xN", 6)
    assert (found.terms, found.denominator) == ([1, 1, 2, 3, 5, 8], None)
    monkeypatch.setattr(sequences, "_MOST_STEPS", 0)
    assert snugfit.sequence("any I2 in 2xN", 6).terms == found.terms


def test_a_stopped_sequence_keeps_its_terms():
    with pytest.raises(Stopped) as stopped:
        snugfit.sequence("any I2 in NxN", 99, timeout=2)
    assert stopped.value.best.terms[:3] == [1, 0, 2]


def test_a_long_strip_is_counted_by_the_same_method():
    status, (report,) = run_json("count", "any X, any Y, any Z in 5x820")
    last = snugfit.sequence("any X, any Y, any Z in 5xN", 821).terms[-1]
    assert (status, report["total"], report["version"]) == (0, last, snugfit.__version__)
    assert "transfer matrix" in report["method"]
    assert (
        snugfit.load("any I2 in 2x101").count().up_to_symmetry
        == ((fibonacci := snugfit.sequence("any I2 in 2xN", 102).terms)[101] + fibonacci[50]) // 2
    )


def test_the_command_writes_a_b_file(tmp_path):
    status, (report,) = run_json(
        "sequence", "any I2 in 2xN", "--terms", 4, "-o", tmp_path / "b.txt"
    )
    assert (status, report["status"], report["denominator"]) == (0, "complete", [1, -1, -1])
    assert (tmp_path / "b.txt").read_text() == "0 1\n1 1\n2 2\n3 3\n"
    assert "(1) / (1 - x - x^2)" in run("sequence", "any I2 in 2xN").stdout


@pytest.mark.parametrize("phrase", ["any I2 in 2x5", "any I2 in Nx1..3", "soma"])
def test_a_phrase_needs_an_n(phrase):
    with pytest.raises(InputError, match=r"write N|expected a phrase"):
        snugfit.sequence(phrase)
    assert "`sequence`" in run("count", "any I2 in 2xN").stderr


def test_a_multiple_of_n_is_a_product():
    strip = snugfit.sequence("any I2 in 2x2N", terms=5)
    assert (strip.terms, strip.recurrence) == ([1, 2, 5, 13, 34], [3, -1])
    assert snugfit.sequence("any L3 in 2x3N", terms=4).terms == [1, 2, 4, 8]
    assert snugfit.sequence("any I2 in 2Nx2N", terms=4).terms == [1, 2, 36, 6728]


@pytest.mark.parametrize("size", ["2xN2", "2x0N", "2xN+1", "2x2 N", "2x2*N", "2x1.5N", "2xNN"])
def test_no_other_formula_passes_for_a_size(size):
    with pytest.raises(snugfit.InputError):
        snugfit.sequence(f"any I2 in {size}", terms=3)


def test_a_b_file_takes_no_other_formats_name(tmp_path):
    assert run("sequence", "any I2 in 2xN", "-o", tmp_path / "b.json").exit_code == 2
    assert not list(tmp_path.iterdir())
