"""Battleships, Statue Park and Norinori: their rules, steps and formats."""

import json
from itertools import product
from random import Random

import pytest
from oracles import shading as oracle

import snugfit
from snugfit import Battleship, InputError, Norinori, StatuePark
from snugfit.core.search import Search
from snugfit.pencil.rules.rule import Shades
from snugfit.pencil.shading.deducing import Deducer

GENRES = ["battleship", "statuepark", "norinori"]
BANKS = ["1", "2 1", "2 1 1", "3 1", "2 2", "3 2", "L3, I1", "T4", "S4, I1", "O4", "U", "none"]


def random_puzzle(kind, random):
    """Its clues are mostly true of one of its solutions, so that many have a few."""
    width, height = random.choice([(4, 4), (4, 3), (3, 4), (3, 3), (6, 2), (1, 7), (2, 2)])
    cells = list(product(range(width), range(height)))
    if kind == "norinori":
        seeds = random.sample(cells, 1 + len(cells) // random.randint(4, 9))

        def label(x, y):
            distances = [abs(x - a) + abs(y - b) + random.random() for a, b in seeds]
            return (
                "@"
                if (x, y) not in seeds and random.random() < 0.05
                else distances.index(min(distances))
            )

        return Norinori([[label(x, y) for x in range(width)] for y in range(height)])
    model, bank = Battleship if kind == "battleship" else StatuePark, random.choice(BANKS)
    grid = random.choice(oracle.solutions(model(["." * width] * height, bank)) or [None])
    shaded = {(x, y) for x, y in cells if (grid[y][x] == "#" if grid else random.random() < 0.3)}

    def clue(x, y):
        if random.random() < 0.02:
            return random.choice(model.signs).symbol
        if random.random() < 0.85:
            return "."
        if kind == "statuepark" or ((x, y) in shaded and random.random() < 0.2):
            return "ox"[(x, y) in shaded]
        return oracle.part_at(x, y, shaded)

    def counts(axis, lines):
        true = (sum(cell[axis] == line for cell in shaded) for line in range(lines))
        return [count if kind == "battleship" and random.random() < 0.4 else None for count in true]

    clues = [[clue(x, y) for x in range(width)] for y in range(height)]
    return model(clues, bank, counts(0, width), counts(1, height))


@pytest.fixture(scope="module", params=GENRES)
def cases(request):
    puzzles = [random_puzzle(request.param, Random(seed)) for seed in range(60)]
    return [(puzzle, oracle.solutions(puzzle)) for puzzle in puzzles]


def test_solutions_agree_with_a_brute_force(cases):
    assert {0, 1, 2} <= {len(grids) for _, grids in cases}
    for puzzle, grids in cases:
        assert sorted(each.grid for each in puzzle.solutions()) == grids, puzzle


def test_the_checker_agrees_with_a_brute_force(cases):
    random = Random(0)
    for puzzle, grids in cases:
        for grid in grids[:3] * 5:
            cells = list("".join(grid))
            a, b = random.sample(range(len(cells)), 2)
            cells[a], cells[b] = cells[b], random.choice([cells[a], cells[a], "#"])
            rows = [
                "".join(cells[at : at + puzzle.width]) for at in range(0, len(cells), puzzle.width)
            ]
            assert (not puzzle.check({"grid": rows})) == (tuple(rows) in grids), (puzzle, rows)


def test_no_deduction_rules_out_a_solution(cases):
    random, used = Random(0), set()
    for puzzle, grids in cases:
        deducer = Deducer(puzzle, Search())
        for grid in grids[:4] * 3:
            shaded = sum(1 << at for at, mark in enumerate("".join(grid)) if mark == "#")
            truth = Shades(shaded, deducer.grid.everywhere ^ shaded)
            seen = random.getrandbits(20) & random.getrandbits(20)
            marks = deducer.printed.plus(Shades(truth.shaded & seen, truth.unshaded & seen))
            for deduction in deducer.deductions:
                for subject in deduction.subjects(marks):
                    forced = deduction.forces(marks, subject)
                    assert not forced.clashes(truth), (puzzle, deduction.name)
                    used |= {deduction.name} if forced.cells & ~marks.cells else set()
    assert len(used) >= 4


def test_explanations_decide_just_what_all_solutions_agree_on(cases):
    for puzzle, grids in cases:
        explanation = puzzle.explain()
        assert explanation.status == ["unsolvable", "explained", "multiple"][min(len(grids), 2)]
        printed = getattr(puzzle, "signs_by_cell", {})
        agreed = {
            (x, y): "shaded" if grids[0][y][x] == "#" else "unshaded"
            for x, y in product(range(puzzle.width), range(puzzle.height))
            if len({grid[y][x] for grid in grids}) == 1 and puzzle.has_cell((x, y))
        }
        marks = dict(mark for step in explanation.steps for mark in step.marks)
        assert marks == {cell: mark for cell, mark in agreed.items() if cell not in printed}
        if len(grids) > 1:
            assert puzzle.unique().agreed_marks == agreed


def test_every_format_gives_the_puzzle_back(cases):
    for puzzle, _ in cases:
        assert snugfit.loads(str(puzzle.with_title("A # title"))).title == "A # title"
        assert snugfit.loads(str(puzzle)) == puzzle
        assert b"<svg" in puzzle.dumps("svg")
        for format in ("url", "pzprv3") if puzzle.kind != "norinori" else ():
            assert snugfit.loads(puzzle.dumps(format)) == puzzle


def test_published_puzzles_have_just_their_published_answers(data):
    lines = (data / "pencil/corpus.jsonl").read_text().splitlines()
    for number, each in enumerate(map(json.loads, lines)):
        puzzle = snugfit.load(each["url"])
        assert [list(solution.grid) for solution in puzzle.solutions()] == [each["shaded"]]
        if number % 40 == 0:
            assert puzzle.explain().status == "explained"
            for format in "txt", "url", "pzprv3":
                assert snugfit.loads(puzzle.dumps(format)) == puzzle


@pytest.mark.parametrize(
    "link",
    [
        "12/12/3g3g6000515100003ala0i003g3a0060515160003g3g0000//p",
        "7/6/0l050060i0107i//t",
        "6/5/0000591i00/2/23lg/22u",
    ],
)
def test_statue_parks_from_links(link):
    assert snugfit.load(f"https://puzz.link/p?statuepark/{link}").unique()


SHIPS = Battleship(["....", "....", "...~"], "2 1", [1, None, 1, 0], [2, 0, None])


@pytest.mark.parametrize(
    ("puzzle", "grid", "rules"),
    [
        (SHIPS, "##.. .... ..#.", []),
        (SHIPS, "##.. .... ...#", ["clue", "count"]),
        (SHIPS, "##.. ..#. ....", ["touching", "count"]),
        (SHIPS, "#.#. .... .#..", ["fleet"]),
        (StatuePark(["x..", "...", "..o"], "2 1"), "##. ... #..", []),
        (StatuePark(["x..", "...", "..o"], "2 1"), "##. ... ..#", ["circle"]),
        (StatuePark(["x..", "...", "..o"], "2 1"), "##. ..# ...", ["connected"]),
        (StatuePark(["x..", "...", "..o"], "2 1"), "### ... ...", ["bank"]),
        (Norinori(["aab", "abb", "@bb"]), "##. ... .##", []),
        (Norinori(["aab", "abb", "@bb"]), "##. ... ##.", ["count", "hole"]),
        (Norinori(["aab", "abb", "@bb"]), "### ... ..#", ["domino"]),
    ],
)
def test_the_checker_names_the_broken_rules(puzzle, grid, rules):
    assert list(dict.fromkeys(each.rule for each in puzzle.check(grid.replace(" ", "\n")))) == rules


@pytest.mark.parametrize(
    "text",
    [
        "BATTLESHIPS\nFLEET 2 1\n  1 ? 1 0\n2 . . . .\n0 . . . .\n? . . . ~",
        "Sunday\n\nbattleship\n....2\n....0  # none\n...W?\n1 ? 1 0\nships: 1, 2\n",
        "# Sunday\r\nBattleships,,,,\r\nfleet,2,1,,\r\n"
        ",1,?,1,0\r\n2,.,.,.,.\r\n0,.,.,.,.\r\n?,.,.,.,~",
        "BATTLESHIPS\nFLEET xx I1 # two\n"
        + " 1 ? 1 0\n2 . . . .\n0 . . . .\n? . . . ~".replace(" ", "\t"),
        "https://puzz.link/p?battleship/4/3/1g1020gq0/2/12o/11g",
        "pzprv3/battleship/3/4/2/11g/21o/. 1 . 1 0 /c2 . . . . /0 . . . . /. . . . 0 /",
    ],
)
def test_a_battleships_as_people_write_it(text):
    assert snugfit.loads(text) == SHIPS


def test_a_hash_is_a_black_circle_unless_words_follow():
    text = "Statue Park\nbank 2 dominoes\n# . o # a remark\n# another\n. # #"
    assert snugfit.loads(text) == StatuePark(["x.o", ".xx"], [2, 2])


def test_a_norinori_needs_its_name_or_its_kind(caplog):
    snugfit.loads("1 1 2 2\n3 3 4 4\n3 3 4 4")
    assert "if it is a Norinori" in caplog.text
    board = Norinori(["112", "122"])
    assert snugfit.loads("norinori\n1,1,2\n1,2,2") == board
    assert snugfit.loads("Monday's\n1 1 2\n1 2 2", "norinori") == board


@pytest.mark.parametrize(
    "rows", ["A A B B/C C C C/C C C C", "1 1 1 1/1 1 1 1/red red tan tan", "left left/1 1/1 1"]
)
def test_a_row_of_whole_dominoes_is_no_title_or_footer(rows):
    board, text = Norinori([row.split() for row in rows.split("/")]), rows.replace("/", "\n")
    assert snugfit.loads(f"NORINORI\n{text}") == snugfit.loads(str(board)) == board
    assert snugfit.loads(f"Monday's puzzle\n{text}\nby Ann", "norinori") == board


@pytest.mark.parametrize("rows", [["aab", "ccb"], ["aabb", "ccdd"]])
@pytest.mark.parametrize("title", ["Nori Nori", "Nori Nori 12"])
def test_a_title_may_repeat_a_word(rows, title):
    text = "\n".join([title, *map(" ".join, rows)])
    assert snugfit.loads(text, "norinori") == Norinori(rows)


@pytest.mark.parametrize(
    ("rows", "numbered"),
    [
        (["AB", "CC", "CC"], ["12", "33", "33"]),
        ([["left"], ["left"], ["rest"], ["rest"]], ["1", "1", "2", "2"]),
        (["--??", "++??"], ["11??", "22??"]),
        (["?+", "++", "++"], ["?1", "11", "11"]),
    ],
)
def test_labels_that_would_be_misread_are_written_as_numbers(rows, numbered):
    assert snugfit.loads(str(Norinori(rows))) == Norinori(numbered)


def test_a_file_of_several_gives_each(tmp_path):
    puzzles = [SHIPS.with_title("one"), Battleship(["."], [1], title="two")]
    (tmp_path / "all.txt").write_text("\n\n".join(map(str, puzzles)))
    assert [(each, each.title) for each in snugfit.load_all(tmp_path / "all.txt")] == [
        (each, each.title) for each in puzzles
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("BATTLESHIPS\n. .\n. .", "line 2: expected one line such as FLEET 4 3"),
        ("BATTLESHIPS\nFLEET 1\n1 0\n1 . .\n. .", "line 5: this row has no count"),
        ("BATTLESHIPS\nFLEET 1\n1 0 0\n1 . .\n0 . .", "line 4: this row has 2 cells"),
        ("BATTLESHIPS\nFLEET 1\n3 0\n1 . .\n0 . .", "column 1's count 3 is out of range"),
        ("BATTLESHIPS\nFLEET 1 T4 2\n. .", "line 2: among names, a number counts"),
        ("STATUE PARK\nBANK x./.x\n. .", "not all joined"),
        ("STATUE PARK\nBANK pentominos\n. .", "did you mean 'pentominoes'"),
        ("STATUE PARK\nBANK 2 x L3\n. .", "line 2: write copies with no x"),
        ("STATUE PARK\nBANK 1\n. q", "line 3: 'q' cannot stand in a cell"),
        ("STATUE PARK\nBANK 1\nx,,o\no,,x", "line 3: a cell is empty"),
        ("https://puzz.link/p?battleship/4/3/1g1020gq//c", "cut short"),
        ("https://puzz.link/p?battleship/4/3/1g1020gq00//c", "too long"),
        ("https://puzz.link/p?battleship/4/3/1g1020gq0", "it needs a fleet"),
        ("https://puzz.link/p?battleship/4/3/1g1020gq0/2/12o", "1 of its 2 pieces"),
        ("https://puzz.link/p?battleship/4/3/1g1020gqf//c", "15 is not the number of a clue"),
        ("https://puzz.link/p?statuepark/3/3/00//t", "cut short"),
        ("https://puzz.link/p?statuepark/3/3/000//q", "unknown bank"),
        ("https://puzz.link/p?norinori/101/100/" + "0" * 4000, "too many cells"),
    ],
)
def test_bad_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        snugfit.loads(text)


def test_a_ship_lies_across_the_columns_of_a_single_row():
    assert snugfit.Battleship(["..."], "2", columns=[1, 1, 0]).solve().grid == ("##.",)
    assert snugfit.Battleship([".", ".", "."], "2", rows=[1, 1, 0]).unique()


@pytest.mark.parametrize(
    "fleet",
    ["xxx xx x x", "XXX, XX, 2 X", "2 x xx xxx", "### ## # #", "2 #, ##, ###", "3 2 1 1 # ships"],
)
def test_a_fleet_may_be_drawn(fleet):
    puzzle = snugfit.loads(f"BATTLESHIPS\nFLEET {fleet}\n. . .")
    assert puzzle == snugfit.Battleship(["..."], [3, 2, 1, 1])


@pytest.mark.parametrize(
    ("pieces", "words"),
    [([2, "L3"], "I2, L3"), (["2 L3", 1], "L3, L3, I1"), ([((0, 0), (0, 0))], "1")],
)
def test_each_entry_of_a_fleet_stands_alone(pieces, words):
    assert snugfit.Battleship(["..."], pieces) == snugfit.Battleship(["..."], words)


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [([(2, 1)], "cell must be a list"), ([((0, 0, 0),)], "2 entries"), ([[1]], "must be a length")],
)
def test_a_bad_fleet_is_refused_with_its_cause(pieces, cause):
    with pytest.raises(InputError, match=cause):
        snugfit.Battleship(["..."], pieces)


@pytest.mark.parametrize("kind", GENRES)
def test_hints_lead_to_the_solution_and_name_a_wrong_mark(kind):
    puzzle = snugfit.load(f"{kind}-example")
    rows = [["?"] * puzzle.width for _ in range(puzzle.height)]
    while hint := puzzle.hint("\n".join(map(" ".join, rows))):
        for (x, y), mark in hint.step.marks:
            rows[y][x] = "#" if mark == "shaded" else "."
    solution = puzzle.solve()
    assert all(a in ("?", b) for a, b in zip(sum(rows, []), "".join(solution.grid), strict=True))  # noqa: RUF017
    assert hint.message == "No hint: every cell is marked."
    rows[y][x] = "#."[rows[y][x] == "#"]
    assert puzzle.hint("\n".join(map(" ".join, rows))).wrong == ((x, y),)


def test_a_players_marks_in_a_pzprv3_file_are_kept():
    marked = Battleship(
        SHIPS.clues, SHIPS.bank, SHIPS.columns, SHIPS.rows, marks={(3, 0): "shaded"}
    )
    assert snugfit.loads(marked.dumps("pzprv3")).hint().wrong == ((3, 0),)
    assert SHIPS.hint(marked.dumps("pzprv3")).wrong == ((3, 0),)


def test_the_reason_names_just_the_clues_that_conflict():
    puzzle = Battleship(["<...", "....", "...~"], "2 1", rows=[1, None, 1])
    assert puzzle.unique().reason == "no shading suits the clue at r1c1 and the count of row 1"
