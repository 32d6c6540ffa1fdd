"""Real files, damaged at random: each must give a puzzle or a clean input error."""

import gzip
import random
import re

import pytest
from test_burrtools import CUBE_FILES, TRAY

import snugfit
from snugfit import IcoSoku, Lits, Packing, Piece, load

WALLED = Lits(["aaaaa", "aaaaa"], [[(0, 0), (1, 0)]])
COLOURED = Packing(
    "aa#\n##+", [Piece("D", "2x1", (1, 3), "BW", {1: 2})], colours="chessboard", max_holes=1
)
PLACED = IcoSoku(range(1, 13), placed=[{"area": 0, "piece": 0, "orientation": 0}])
PUZZLES = {
    "packing": str(load("diabolical-cube")),
    "coloured packing": str(COLOURED),
    "phrase": "6 1x2x2, 0-3 1x1x1 in 3x3x3",
    "xmpuzzle": TRAY,
    "lits": str(load("lits-example")),
    "link": WALLED.dumps("url").decode(),
    "pzprv3": load("lits-example").dumps("pzprv3").decode(),
    "pzprv3.1": WALLED.dumps("pzprv3").decode(),
    "hooks": str(load("hooks-1")),
    "hooks regions": str(load("hooks-7")),
    "pegs": "1,3,10,7,5,4,11,6,12,8,9,2",
    "icosoku": str(PLACED),
    "dlx": "| title\n1:2|D a b | x\nD a x:r\nD b x\n",
}
JUNK = [
    *'0-#."=[]{}<>|:,\n /x@?',
    "",
    "99999999999999999999",
    "-1",
    "\u00b2",
    "\u0663",
    "1.5",
    "true",
    "[]",
    "null",
]


def mutations(text, count):
    rng, tokens = random.Random(text), re.findall(r"\w+|.|\n", text)
    for _ in range(count):
        changed = list(tokens)
        for _ in range(rng.choice([1, 1, 2, 4])):
            at = rng.randrange(len(changed))
            changed[at : at + rng.choice([0, 1, 1, 1, 9])] = [
                rng.choice(rng.choice([JUNK, tokens]))
            ]
        yield "".join(changed[: rng.choice([None, None, None, at])])


def refusals(read, text, count):
    refused = 0
    for mutated in mutations(text, count):
        try:
            read(mutated)
        except snugfit.InputError as error:
            assert error.source, mutated
            refused += 1
    return refused


def read_all(text):
    return [str(puzzle) for puzzle in snugfit.api.read_all(snugfit.api.Source.of(text))]


@pytest.mark.parametrize("name", PUZZLES)
def test_puzzles(name):
    assert refusals(read_all, PUZZLES[name], 400) > 0


@pytest.mark.parametrize("name", CUBE_FILES)
def test_burrtools_files(name, data):
    text = gzip.decompress((data / f"burrtools/{name}.xmpuzzle").read_bytes()).decode()
    assert refusals(read_all, text, 40) > 0


@pytest.mark.parametrize("format", ["txt", "json"])
@pytest.mark.parametrize("name", ["soma", "lits-example", "hooks-11-example", "numbers1", "dlx"])
def test_solutions(name, format):
    puzzle = snugfit.loads(PUZZLES[name]) if name in PUZZLES else load(name)
    solution = puzzle.solve(assemble=name == "soma") or puzzle.read_solutions("option 0")[0]
    assert refusals(puzzle.check, solution.dumps(format).decode(), 300) > 0


def test_stored_solutions():
    puzzle = load("soma")
    assert (
        refusals(puzzle.check, gzip.decompress(puzzle.solve().dumps("xmpuzzle")).decode(), 300) > 0
    )


@pytest.mark.parametrize(
    ("name", "grid"), [("lits-example", "L ? ? . . ?\n" * 6), ("hooks-2-example", "? . 3 #\n" * 4)]
)
def test_half_finished_grids(name, grid):
    assert refusals(load(name).check_partial, grid, 100) > 0
