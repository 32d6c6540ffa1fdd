"""Real files, damaged at random: each must give a clean input error, or something that works."""

import gzip
from functools import cache

import pytest
from burrtools_samples import CUBE_FILES, TRAY
from hypothesis import given, settings
from strategies.text import damaged
from using import solve_and_draw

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


def refusals(read, text, examples, use=None):
    """How many damaged copies of the text `read` refuses. What it accepts goes on to `use`."""
    refused = set()

    @settings(max_examples=examples)
    @given(damaged(text))
    def is_refused_or_works(mutated):
        try:
            accepted = read(mutated)
        except snugfit.InputError as error:
            assert error.source
            refused.add(mutated)
            return
        if use:
            for each in accepted:
                use(each)

    is_refused_or_works()
    return len(refused)


@pytest.fixture
def read_puzzles(tmp_path):
    def read(text):
        path = tmp_path / "puzzle"
        path.write_bytes(text.encode())
        return snugfit.load_all(path)

    return read


@cache
def use_puzzle(puzzle):
    assert str(puzzle)
    solve_and_draw(puzzle)


@pytest.mark.parametrize("name", PUZZLES)
def test_puzzles(name, read_puzzles):
    assert refusals(read_puzzles, PUZZLES[name], 120, use_puzzle) > 0


@pytest.mark.parametrize("name", CUBE_FILES)
def test_burrtools_files(name, data, read_puzzles):
    text = gzip.decompress((data / f"burrtools/{name}.xmpuzzle").read_bytes()).decode()
    assert refusals(read_puzzles, text, 10, use_puzzle) > 0


@cache
def use_solution(solution):
    """A solution is read as it stands, so it may break any rule."""
    assert b"<svg" in solution.dumps("svg")


def solution_reader(puzzle):
    def read(text):
        puzzle.check(text)
        return puzzle.read_solutions(text)

    return read


@pytest.mark.parametrize("format", ["txt", "json"])
@pytest.mark.parametrize("name", ["soma", "lits-example", "hooks-11-example", "numbers1", "dlx"])
def test_solutions(name, format):
    puzzle = snugfit.loads(PUZZLES[name]) if name in PUZZLES else load(name)
    solution = puzzle.solve(assemble=name == "soma") or puzzle.read_solutions("option 0")[0]
    text = solution.dumps(format).decode()
    assert refusals(solution_reader(puzzle), text, 100, use_solution) > 0


def test_stored_solutions():
    puzzle = load("soma")
    text = gzip.decompress(puzzle.solve().dumps("xmpuzzle")).decode()
    assert refusals(solution_reader(puzzle), text, 100, use_solution) > 0


@pytest.mark.parametrize(
    ("name", "grid"), [("lits-example", "L ? ? . . ?\n" * 6), ("hooks-2-example", "? . 3 #\n" * 4)]
)
def test_half_finished_grids(name, grid):
    assert refusals(load(name).check_partial, grid, 100) > 0
