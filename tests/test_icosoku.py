import itertools
import json
import random

import numpy as np
import pytest
from running import run

import snugfit
from snugfit import IcoSoku
from snugfit.core.search import Search
from snugfit.kinds.icosoku import census, solve
from snugfit.kinds.icosoku.ball import AREAS, STANDARD_TILES, turns_of
from snugfit.kinds.icosoku.check import is_solution
from snugfit.kinds.icosoku.tables import kinds_of

FIRST = snugfit.load("numbers1")
TILES = FIRST.solve().to_json()["tiles"]


def plain_count(need, areas, tiles):
    if not areas:
        return not any(need)
    total = 0
    for dots in {turn for tile in tiles for turn in turns_of(tile)}:
        left, rest = list(need), list(tiles)
        rest.remove(next(tile for tile in tiles if dots in turns_of(tile)))
        for vertex, n in zip(AREAS[areas[0]], dots, strict=True):
            left[vertex] -= n
        if all(0 <= left[v] <= 3 * sum(v in AREAS[a] for a in areas[1:]) for v in AREAS[areas[0]]):
            total += plain_count(left, areas[1:], rest)
    return total


@pytest.mark.parametrize("seed", range(6))
def test_count_and_listing_equal_plain_enumeration(seed):
    rng = random.Random(seed)
    pegs = rng.sample(range(1, 13), 12)
    tiles = IcoSoku(pegs).solve().to_json()["tiles"]
    placed = tiles[:12] if seed % 2 else rng.sample(tiles, 11)
    puzzle = IcoSoku(pegs, placed=placed)
    need = [peg - sum(t["dots"].get(str(v), 0) for t in placed) for v, peg in enumerate(pegs)]
    rest = [tile for tile in tiles if tile not in placed]
    expected = plain_count(
        need, [t["area"] for t in rest], [STANDARD_TILES[t["piece"]] for t in rest]
    )
    listed = [solution.tiles for solution in puzzle.solutions()]
    assert puzzle.count().total == len(listed) == len(set(listed)) == expected > 0
    assert snugfit.loads(puzzle.dumps()) == puzzle


def test_count_is_the_same_after_turning_the_ball():
    turn = [1, 0, 5, 10, 6, 2, 4, 9, 11, 7, 3, 8]  # about the middle of the edge from 0 to 1
    assert {min(turns_of(tuple(turn[v] for v in area))) for area in AREAS} == {
        min(turns_of(a)) for a in AREAS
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
