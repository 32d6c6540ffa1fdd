import itertools
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import icosoku as brute
from running import run
from strategies import some_of

import snugfit
from snugfit import IcoSoku
from snugfit.core.search import Search
from snugfit.icosoku.ball import AREAS, STANDARD_TILES, kinds_of
from snugfit.icosoku.check import is_solution
from snugfit.icosoku.search import census, solve

FIRST = snugfit.load("numbers1")
TILES = FIRST.solve().to_json()["tiles"]


def dots_by_face(tiles):
    dots = {}
    for tile in tiles:
        vertices = brute.FACES[tile["area"]]
        dots[tile["area"]] = tuple(tile["dots"][str(vertex)] for vertex in vertices)
    return dots


# Bare faces that lie together have many fillings, and scattered ones have few.
BARE_FACES = st.just(range(12, 20)) | some_of(range(20), 8, 9)


@settings(max_examples=10)
@given(pegs=st.permutations(range(1, 13)), bare=BARE_FACES)
def test_count_and_listing_equal_plain_enumeration(pegs, bare):
    tiles = IcoSoku(pegs).solve().to_json()["tiles"]
    placed = [tile for tile in tiles if tile["area"] not in bare]
    puzzle = IcoSoku(pegs, placed=placed)
    expected = brute.solutions(pegs, puzzle.tiles, dots_by_face(placed))
    listed = [dots_by_face(solution.to_json()["tiles"]) for solution in puzzle.solutions()]
    assert sorted([dots[face] for face in range(20)] for dots in listed) == expected
    assert puzzle.count().total == len(expected) > 0
    assert snugfit.loads(puzzle.dumps()) == puzzle


def test_count_is_the_same_after_turning_the_ball():
    turn = [1, 0, 5, 10, 6, 2, 4, 9, 11, 7, 3, 8]  # about the middle of the edge from 0 to 1
    assert {min(brute.turns(tuple(turn[v] for v in area))) for area in AREAS} == {
        min(brute.turns(a)) for a in AREAS
    }
    turned = IcoSoku([FIRST.pegs[vertex] for vertex in turn])
    assert FIRST.count().total == turned.count().total == 11_136_889_155


def test_java_outputs(data, tmp_path):
    for example in json.loads((data / "icosoku/icosoku.json").read_text())["examples"]:
        name, lines = example["name"], "\n".join(example["java_output"])
        assert run("check", name, "-", "--convention", "java", input=lines).exit_code == 0
        assert run("check", name, "-", input=lines).exit_code == 1


@pytest.mark.parametrize("convention", ["default", "java"])
@pytest.mark.parametrize("number", range(1, 7))
def test_the_icosoku_command(number, convention):
    output = run("icosoku", f"numbers{number}", "--convention", convention).stdout
    lines = [[int(n) for n in line.split()[1::2]] for line in output.splitlines()]
    sums = [0] * 12
    for (area, piece, turns), k in itertools.product(lines, range(3)):
        corner, dot = (k, k - turns) if convention == "default" else (-k, k + turns)
        sums[AREAS[area][corner % 3]] += STANDARD_TILES[piece][dot % 3]
    assert tuple(sums) == snugfit.load(f"numbers{number}").pegs
    assert sorted(line[1] for line in lines) == list(range(20))


BLANKS = IcoSoku([0] * 12, [(0, 0, 0)] * 20)
BLANK = [{"area": n, "piece": n, "orientation": 0} for n in range(20)]


@pytest.mark.parametrize(
    ("rule", "puzzle", "tiles"),
    [
        ("sum", snugfit.load("numbers2"), TILES),
        ("empty", BLANKS, BLANK[1:]),
        ("repeated", BLANKS, [BLANK[0] | {"piece": 1}, *BLANK[1:]]),
        ("tile", FIRST, [t | {"orientation": (t["orientation"] + 1) % 3} for t in TILES]),
        ("placed", IcoSoku(FIRST.pegs, placed=[BLANK[19]]), TILES),
    ],
)
def test_each_rule_alone(rule, puzzle, tiles):
    assert {found.rule for found in puzzle.check({"tiles": tiles})} == {rule}


def test_two_tiles_on_one_face():
    found = BLANKS.check({"tiles": [BLANK[0] | {"area": 1}, *BLANK[1:]]})
    assert [violation.rule for violation in found] == ["overlap", "empty"]


def test_the_census_checker_rejects_wrong_sums_and_tiles():
    codes = np.zeros(64, int)
    for (a, b, c), copies in kinds_of(STANDARD_TILES).items():
        codes[16 * a + 4 * b + c] = copies
    corners, dots = sum(AREAS, ()), [n for tile in TILES for n in tile["dots"].values()]
    assert is_solution(FIRST.pegs, corners, codes, dots, [0] * 76)
    assert not is_solution(FIRST.pegs[::-1], corners, codes, dots, [0] * 76)
    assert not is_solution(FIRST.pegs, corners, np.roll(codes, 1), dots, [0] * 76)


def test_part_of_the_census():
    result = census.census(
        Search(threads=2), [(2, 3, 4, 5, 6), (8, 12, 11, 10, 9), (2, 12, 3, 11, 4)]
    )
    assert (result.arrangements, result.solved, result.unsolvable) == (2160, 2160, 0)


def test_impossible_sets(monkeypatch):
    assert (
        IcoSoku([*range(1, 12), 13]).unique().reason
        == "the tiles have 78 dots, but the pegs add up to 79"
    )
    monkeypatch.setattr(solve, "_NODES_BEFORE_COUNTING", 100)
    even = IcoSoku([7, 7, 7, 7, 7, 7, 7, 7, 6, 6, 6, 6], [(0, 2, 2)] * 20)
    assert even.solve() is None


def test_hints_lead_from_a_dead_end_to_a_solution():
    ball = snugfit.load("numbers1")
    work = "pegs 1 10 3 dots 3 3 3\npegs 8 9 2 dots 0 0 0"
    assert [fault.cells for fault in ball.check_partial(work)] == [((0,),)]
    assert (ball.hint(work).status, ball.hint(work).wrong) == ("unsolvable", ((0,),))
    tiles = ball.hint(work).kept
    while hint := ball.hint(json.dumps({"tiles": [tile.to_json() for tile in tiles]})):
        tiles = (*hint.kept, hint.tile)
    assert hint.status == "none"
    assert ball.check({"tiles": [tile.to_json() for tile in tiles]}) == []


def test_a_tile_that_is_used_twice_is_blamed():
    work = "pegs 1 10 3 dots 0 0 0\npegs 8 9 2 dots 0 0 0"
    assert [fault.rule for fault in snugfit.load("numbers1").check_partial(work)] == ["repeated"]


@pytest.mark.parametrize(
    "line",
    [
        "peg 8 9 2 dots 3 3 3",
        "pegs: 8 9 2 dots: 3 3 3",
        "2. pegs 8 9 2 dots 3 3 3",
        "pegs (8, 9, 2) dots (3, 3, 3)",
        "pegs 8 9 2 dots 3 3 3 3",
        "pegs 8 9 2 dots 3 3 3   pegs 1 7 10 dots 0 1 2",
        "aera 17 piece 19 orientation 0",
    ],
)
def test_a_mistyped_tile_is_not_skipped(line):
    with pytest.raises(snugfit.InputError, match=r"line 2: (expected 'area A|dots must be)"):
        FIRST.check_partial(f"pegs 1 10 3 dots 0 0 1*  (move 1)\n{line}")


def test_a_solution_may_have_lines_of_both_forms():
    by_number = run("icosoku", "numbers1").stdout.splitlines()
    by_pegs = [line for line in str(FIRST.solve()).splitlines() if line.startswith("  pegs")]
    assert FIRST.read_solutions("\n".join(by_pegs[:7] + by_number[7:])) == [FIRST.solve()]


@pytest.mark.parametrize(
    ("tile", "cause"),
    [({"peg": [1, 10, 3]}, "needs 'pegs'"), ({"pegs": [1, 1, 3]}, "the pegs 1, 1 and 3")],
)
def test_a_mistyped_placed_tile(tile, cause):
    with pytest.raises(snugfit.InputError, match=cause):
        IcoSoku(FIRST.pegs, placed=[tile | {"dots": [0, 0, 1]}])


@pytest.mark.parametrize(("sound", "kind"), [(1, "icosoku"), (2, None)])
def test_a_slip_in_a_list_of_arrangements_is_found(sound, kind):
    lines = [snugfit.load(f"numbers{n + 1}").dumps("txt").decode() for n in range(sound)]
    with pytest.raises(snugfit.InputError, match=f"line {sound + 1}: peg 11 is repeated"):
        snugfit.loads("".join(lines) + "1,2,3,4,5,6,7,8,9,10,11,11", kind=kind)


def test_a_reason_tells_equal_pegs_apart():
    placed = [{"pegs": ["1a", "1b", "1c"], "dots": [0, 2, 0]}]
    puzzle = IcoSoku([1, 1, 1, *[8] * 6, 9, 9, 9], placed=placed)
    assert puzzle.unique().reason == "peg 1b already has 2 dots around it"
