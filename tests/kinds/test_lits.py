import json
from random import Random

import pytest
from hypothesis import given, settings
from oracles import lits as brute
from running import run, run_json
from strategies.grids import lits_boards

import snugfit
from snugfit import Lits
from snugfit.core.search import Search
from snugfit.pencil.lits import solve

EXAMPLE = snugfit.load("lits-example")
ANSWER = ("LLS...", "L.SS..", "L..S.I", "...T.I", "LLLTTI", "L..T.I")


def from_corpus(entry):
    regions = [[label or None for label in row] for row in entry["regions"]]
    return Lits(regions, [[cell[::-1] for cell in wall] for wall in entry.get("walls", ())])


def shape_of(puzzle):
    """The puzzle without its labels' names."""
    return sorted(brute.regions(puzzle)), puzzle.walls


def test_solution_sets_equal_brute_force(monkeypatch):
    monkeypatch.setattr("snugfit.pencil.lits.solve._FREE_ROUNDS", 0)
    solvable = set()

    @settings(max_examples=70)
    @given(lits_boards())
    def agrees_as_if_large_and_as_if_small(puzzle):
        expected = brute.solutions(puzzle)
        if expected:
            solvable.add(puzzle)
        for threshold in 0, 10**6:
            monkeypatch.setattr(solve, "_MANY_REGIONS", threshold)
            monkeypatch.setattr(solve, "_MANY_TETROMINOES", threshold)
            agrees(puzzle, expected)

    def agrees(puzzle, expected):
        assert sorted(each.grid for each in solve.solutions(puzzle, Search())) == expected
        if len(expected) > 1:
            rows = enumerate(puzzle.regions)
            cells = [(x, y) for y, row in rows for x, label in enumerate(row) if label]
            seen = {(x, y): {grid[y][x] for grid in expected} for x, y in cells}
            agreed = {cell: "shaded" for cell in cells if "." not in seen[cell]}
            alike = (cell for cell in cells if len(seen[cell]) == 1)
            agreed |= {cell: min(seen[cell]).replace(".", "unshaded") for cell in alike}
            verdict = puzzle.unique()
            assert verdict.agreed_marks == agreed
            assert list(verdict.agreed) == [cell for cell in cells if cell in agreed]

    agrees_as_if_large_and_as_if_small()
    assert len(solvable) > 20


@pytest.mark.parametrize(
    ("rule", "regions", "grid", "walls"),
    [
        ("tetromino", ["aaaa"], ["III."], []),
        ("letter", ["aaaa"], ["LLLL"], []),
        ("hole", ["aaaa@"], ["IIIIL"], []),
        ("wall", ["aaaa"], ["IIII"], [[(0, 0), (1, 0)]]),
        ("same-shape", ["aaaabbbb"], ["IIIIIIII"], []),
        ("connected", ["aaaa", "aaaa", "bbbb"], ["IIII", "....", "IIII"], []),
        ("2x2", ["aaaa", "bbbb", "bbbb"], ["IIII", "LLL.", "L..."], []),
    ],
)
def test_each_rule_alone(rule, regions, grid, walls):
    assert {found.rule for found in Lits(regions, walls).check({"grid": grid})} == {rule}


def test_nuruomino_keeps_the_separator():
    grid = "\n".join(" ".join(row) for row in EXAMPLE.regions)
    assert run("nuruomino", input=grid).stdout.splitlines()[0] == "L L S 2 3 3"
    assert (
        run("nuruomino", input=grid.replace(" ", "\t")).stdout.splitlines()[0] == "L\tL\tS\t2\t3\t3"
    )


def test_contradictions_name_few_regions():
    assert "region b (at row 1, column 5) holds no tetromino" in Lits(["aaaab"]).unique().reason
    reason = Lits(["aaaabbbbcccc", "@@@@@@@@cccc"]).unique().reason
    assert "region a " in reason
    assert "region b " in reason
    assert "region c " not in reason


def test_partial_work():
    assert EXAMPLE.check_partial("L?????\n" + "??????\n" * 5) == []
    wrong = EXAMPLE.check_partial("L.????\n" + "??????\n" * 4 + "?#????")
    assert [found.cells for found in wrong] == [((1, 0),), ((1, 5),)]


def test_marks_that_are_wrong_only_together():
    (found,) = Lits(["aaaaa"]).check_partial("#???#")
    assert (found.rule, found.cells) == ("marks", ((0, 0), (4, 0)))


def test_hints_lead_to_the_solution():
    grid = [["?"] * 6 for _ in range(6)]
    assert len(EXAMPLE.hint().because) == 1
    while hint := EXAMPLE.hint("\n".join(map(" ".join, grid))):
        ((x, y),) = hint.cells
        grid[y][x] = "#" if hint.value == "shaded" else "."
    assert [[c != "." for c in row] for row in grid] == [[c != "." for c in row] for row in ANSWER]


@pytest.mark.parametrize(
    ("puzzle", "format", "loss"),
    [
        (Lits(["aaaa@"]), "url", "holes"),
        (Lits(["aaaa@"]), "pzprv3", "holes"),
        (Lits(["aabaa"]), "url", "patch"),
    ],
)
def test_lossy_conversions_are_refused(puzzle, format, loss):
    with pytest.raises(snugfit.InputError, match=loss):
        puzzle.dumps(format)


def test_course(data):
    boards = sorted((data / "lits/course").glob("*.txt"))
    assert len(boards) == 13
    for board in boards:
        output = run("nuruomino", input=board.read_bytes()).stdout
        assert output.split() == board.with_suffix(".out").read_text().split()
    folder = boards[0].parent
    assert run("check", folder / "test10.txt", folder / "test10.out").exit_code == 0
    assert run_json("check", folder / "test10.txt", folder / "test10.out.flawed")[0] == 1


def test_corpus_is_solved_and_unique(corpus):
    for entry in corpus:
        verdict = from_corpus(entry).unique()
        shading = [[int(cell != ".") for cell in row] for row in verdict.solutions[0].grid]
        assert verdict, entry["id"]
        assert shading == (entry.get("shaded") or entry["computed_shaded"]), entry["id"]


def test_corpus_survives_each_format(corpus):
    for entry in [*corpus[::6], *(each for each in corpus if "walls" in each or "url" not in each)]:
        puzzle = from_corpus(entry)
        formats = ["txt"] + ["url", "pzprv3"] * ("url" in entry)
        for format in formats:
            assert shape_of(snugfit.loads(puzzle.dumps(format))) == shape_of(puzzle), entry["id"]


def test_links(data):
    for entry in json.loads((data / "lits/urls.json").read_text()):
        puzzle = snugfit.load(entry["url"])
        assert puzzle == from_corpus(entry)
        assert puzzle.dumps("url").decode().strip().endswith(entry["canonical"].partition("?")[2])


def test_a_hole_and_a_wall_are_written_together():
    puzzle = Lits(["1111@", "11222", "22222"], [[(1, 0), (1, 1)]], "Mine")
    assert str(puzzle) == "# Mine\nLITS REGIONS\n1 1 1 1 @\n1 1 2 2 2\n2 2 2 2 2\nWALL r1c2 r2c2"
    assert snugfit.loads(str(puzzle)) == puzzle


def test_whatever_is_drawn_reads_back_the_same():
    random = Random(1)
    for _ in range(200):
        width, height = random.randint(1, 6), random.randint(1, 6)
        labels = random.choice(["1", "12@", "AB", "123456789@"])
        rows = [random.choices(labels, k=width) for _ in range(height)]
        rows[0][0] = labels[0]
        walls = [[(x, 0), (x + 1, 0)] for x in range(width - 1) if random.random() < 0.2]
        puzzle = Lits(rows, walls, "Mine")
        again = snugfit.loads(str(puzzle))
        assert (again, again.title) == (puzzle, "Mine")


@pytest.mark.parametrize("line", ["WALL r1c1", "WALL r1c1 r2c2", "WALL r1c2 r1c3", "1 1"])
def test_a_bad_line_under_the_header_is_named(line):
    with pytest.raises(snugfit.InputError) as error:
        snugfit.loads(f"LITS REGIONS\n1 1 2\n1 1 2\n{line}")
    assert error.value.line == 4


def test_a_stray_label_of_thousands_of_digits_is_named():
    with pytest.raises(snugfit.InputError, match="has only 1 cell"):
        snugfit.loads(f"1 {'7' * 4400} 1 2 2\n" + "1 1 1 2 2\n" * 4).solve()


def test_rows_under_the_header_need_no_spaces():
    assert snugfit.loads("LITS REGIONS\naabb\naabb\naabb") == Lits(["aabb"] * 3)
    with pytest.raises(snugfit.InputError, match="line 3: this row has 3 cells"):
        snugfit.loads("LITS REGIONS\naabb\naab\naabb")


@pytest.mark.parametrize("labels", [["ab"] * 4, ["ab", "ab", "cd"]])
def test_one_column_of_long_labels_stays_one(labels):
    read = snugfit.loads(str(Lits([[label] for label in labels])))
    assert (read.width, len(read.cells_by_region)) == (1, len(set(labels)))
