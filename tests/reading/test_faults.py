"""Small inputs that are easily misread, each with its right value."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from running import run, run_json

import snugfit
from snugfit import InputError, Lits, Packing, Piece

FILES = {path.name: path for path in (Path(__file__).parent / "faults").glob("*/*")}
BOARD = "1 1 2 2 3 3\n1 2 2 2 3 3\n1 3 3 2 3 5\n3 3 3 3 3 5\n4 4 4 3 3 5\n4 3 3 3 3 5\n"
SMALL_BOARD = "1 1 2 2\n1 1 2 3\n1 2 2 3\n3 3 3 3\n"


def counted(source, *flags):
    """A fault's file by name, or any text on standard input."""
    text = None if source in FILES else source
    return run_json("count", FILES.get(source, "-"), "--threads", 1, *flags, input=text)


@pytest.mark.parametrize(
    ("source", "totals"),
    [
        ("dlx-two-gzip-members.dlx.gz", [2]),
        ("dlx-slash-comments.txt", [3]),
        ("dlx-hash-comment.dlx", [2]),
        ("dlx-attached-bar.dlx", [2]),
        ("a b\na b\na b\n", [2]),
        ("#a b\n#a\nb\n#a b\n", [2]),
        ("# a b\na b\na\nb\n", [1]),
        ("#items\n// and more\np q # two\np // one\n# between\nq\np q\n", [2]),
        ("packing-cell-list.toml", [1]),
        ("burr-name-clash.xmpuzzle", [6]),
        ("lits-two-pzprv3.txt", [1, 1]),
        ("lits-row-numbers.txt", [1]),
        ("lits-footer.txt", [1]),
        ("lits-player-link.txt", [1]),
        (f"{BOARD}\n{BOARD}", [1, 1]),
        (f"# One\n{BOARD}# Two\n{BOARD}", [1, 1]),
        (f"First board\n\n{BOARD}\nSecond board\n\n{SMALL_BOARD}", [1, 1]),
        (BOARD.replace("5\n", "5\n\n", 1), [1]),
        (BOARD + "From the Sunday paper\n", [1]),
        ("a\na\na\na\n", [1]),
        ("a | s\na s\na s\na s\n", [3]),
        ("{Easy}\n" + BOARD, [1]),
        ("2 L3 in 3x2\n2 I2 in 2x2\nI2 in 2x1\n", [2, 2, 1]),
    ],
)
def test_what_is_read(source, totals):
    status, lines = counted(source)
    assert (status, [line["total"] for line in lines]) == (0, totals)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("foreign-matrix.txt", "matrix of 0s and 1s"),
        ("| A | A | A | A |\nby Bob\n", "no format that snugfit reads|line"),
        ("## items a b\na b\na\nb\n", "looks like a title"),
        ("#a b\nb\nb\n", "looks like a title"),
        ("a b //items\na\nb\n", "//items was read as an item"),
        ("Cover a b\na b\na\nb\n", "looks like a title"),
        ("AAAA0000\nBB000000\nB0000000\n", "toy's board"),
        (
            "UUXIIIIINNNFTWYYYYZV\nUXXXPPLNNFFFTWWYZZZV\nUUXPPPLLLLFTTTWWZVVV\n",
            "solution of a packing",
        ),
        ("foreign-board-state.txt", "toy's board"),
        ("foreign-definition.txt", "polycube.*no format that snugfit reads"),
        ("foreign.json", "JSON.*no format that snugfit reads"),
        ("foreign-link.txt", r"Penpa\+ address"),
        ("Dear diary,\nit rained today.\n", "no format that snugfit reads.*DLX text"),
        ("5 3 . . 7 .\n6 . . 1 9 5\n. 9 8 . . .\n8 . . . 6 .\n", "no format that snugfit reads"),
        ("piece-list.txt", "no format that snugfit reads"),
        ("lits-extra-line.txt", "no format that snugfit reads"),
        ("AAA\nA\n\nBBB\nB\n\nCC\nCC\n", "no format that snugfit reads"),
        (BOARD.replace("1 3 3 2 3 5", "1 3 3 2 3"), "line 3.*write @ for a hole"),
        (f"One\n\n{BOARD}\nTwo\n\n{SMALL_BOARD[:-3]}", "this row has"),
        ("lits-two-grids.txt", "2 grids"),
        ("hooks-two-puzzles.txt", "line 15: a second SIZE"),
        ("lits-header-row.csv", "columns' numbers"),
        (re.sub(r"(?m)^(?=.)", lambda row: f"{row.start() // 12 + 6} ", BOARD), "rows' numbers"),
        (BOARD.replace("4 3 3 3", "7 3 3 3"), "line 6.*region 7 .* has only 1 cell"),
        ("a b\n" * 4, "--kind cover or --kind lits"),
    ],
)
def test_what_is_refused(source, cause):
    status, (line,) = counted(source)
    assert status == 2
    assert re.search(cause, line["message"])


@pytest.mark.parametrize("question", ["solve", "count", "unique", "hint"])
def test_only_a_guess_is_doubted(question):
    with pytest.raises(InputError, match="matrix"):
        getattr(snugfit.load(FILES["foreign-matrix.txt"]), question)()
    assert run(question, FILES["foreign-matrix.txt"], "--kind", "lits").exit_code in (0, 1)


def test_a_doubted_grid_that_has_a_solution_keeps_it():
    assert snugfit.loads("1 1 1 1 @ 1\n").count().total == 1


@pytest.mark.parametrize("drawn", ["####+", "#.+..", "....#", "#####", "+...."])
def test_a_narrow_board_keeps_its_marks(drawn):
    meanings = {"#": "shaded", "+": "unshaded"}
    marks = {(0, y): meanings[sign] for y, sign in enumerate(drawn) if sign in meanings}
    board = Lits(["a"] * 5, marks=marks)
    assert snugfit.loads(board.dumps("pzprv3")).marks == marks


def test_an_empty_comment_is_no_mark():
    board = Lits(SMALL_BOARD.replace(" ", "").split(), marks={(0, 0): "shaded"})
    assert snugfit.loads(board.dumps("pzprv3").replace(b"\n", b"\n#\n")).marks == board.marks


def test_a_sealed_group_is_not_assembled():
    assert run("solve", FILES["burr-sealed-group.xmpuzzle"], "--assemble").exit_code == 1
    puzzle = snugfit.load(FILES["burr-sealed-group.xmpuzzle"])
    claim = puzzle.solve().to_json() | {"moves": [], "level": "0"}
    assert [violation.rule for violation in puzzle.check(claim)] == ["unassembled"]


def test_cells_that_are_always_shaded_are_agreed():
    verdict = snugfit.load(FILES["lits-agreed-shading.txt"]).unique()
    assert verdict.agreed_marks == {(1, 0): "shaded", (1, 2): "shaded", (2, 2): "shaded"}
    assert verdict.agreed == ((1, 0), (1, 2), (2, 2))


@pytest.mark.parametrize("mask", [np.ones((3, 2), int), [[1, 1, 0], [1, 1, 0]]])
def test_a_mask_is_not_taken_for_cells(mask):
    with pytest.raises(InputError, match="0s and 1s"):
        Packing(mask, [Piece("L", "L3", count=2)])


def test_an_unfinished_problem_spares_the_others():
    name = "burr-unfinished-problem.xmpuzzle"
    assert counted(name, "--problem", 0)[0] == 0
    assert [line.get("total") for line in counted(name)[1]] == [2, None]
    assert snugfit.load(FILES[name], problem=0).count().total == 2


def test_the_stated_number_of_clues_is_read():
    assert len(snugfit.loads("SIZE 9\n" + "CELL 1 1 EMPTY\n" * 2_000).clues) == 2_000
    with pytest.raises(InputError, match="too many clues"):
        snugfit.loads("SIZE 9\n" + "CELL 1 1 EMPTY\n" * 2_001)


@pytest.mark.parametrize("command", ["solve", "count"])
@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("packing-flip-off.toml", "Turning pieces over would give solutions"),
        ("packing-max-holes.toml", "No cell may stay empty"),
        ("packing-dots-for-free-cells.toml", "'.' is outside the target, and '#' is a free cell"),
        ("L3 in 6x6", "only one copy of L3, and it takes 12 to fill 36 cells"),
    ],
)
def test_no_solution_gives_its_cause(command, source, words):
    assert words in run(command, FILES.get(source, source)).stdout


def test_flipping_is_suggested_only_if_it_would_help():
    assert "Turning" not in Packing("4x2", {"L": "L4", "S": "S4"}, flip=False).unique().reason


@pytest.mark.parametrize("puzzle", [FILES["packing-all-optional.toml"], "I2 in 2x1"])
def test_an_export_with_little_to_cover_reads_back(puzzle):
    assert snugfit.loads(snugfit.load(puzzle).dumps("dlx")).count().total == 1


def test_an_export_keeps_to_knuths_bytes():
    content = snugfit.load(FILES["dlx-non-ascii-names.dlx"]).dumps("dlx")
    words = [word for line in content.splitlines() if line[:1] != b"|" for word in line.split()]
    assert all(re.fullmatch(rb"[^:]{1,8}(:.)?", word) for word in words)
    assert snugfit.loads(content).count().total == 1


@pytest.mark.parametrize("name", ["soma", "lits-example", "hooks-11", "numbers1"])
def test_no_export_steers_a_terminal(name):
    title = snugfit.load(FILES["packing-escape-in-title.toml"]).title
    puzzle = snugfit.load(name).with_title(title)
    for format in {"toml", "dlx", "txt"}.intersection(puzzle.formats):
        assert not re.search("[\x1b\x9b]", puzzle.dumps(format).decode())


def test_a_title_with_no_outlines():
    assert snugfit.load(FILES["lits-blank-title.txt"]).dumps("png").startswith(b"\x89PNG")


def test_missing_letters_draw_a_warning(tmp_path):
    result = run("solve", FILES["packing-cjk-title.toml"], "-o", tmp_path / "x.png")
    assert (result.exit_code, "font lacks" in result.stderr) == (0, True)
    assert "font" not in run("solve", "lits-example", "-o", tmp_path / "x.png").stderr


def test_spawned_workers_stay_verbose():
    program = (
        "import multiprocessing, snugfit.cli\n"
        "spawning = multiprocessing.get_context('spawn')\n"
        "multiprocessing.get_context = lambda method=None: spawning\n"
        "snugfit.cli.main()"
    )
    flags = ["solve", "lits-example", "lits-example", "--threads", "2", "--verbose"]
    result = subprocess.run([sys.executable, "-c", program, *flags], capture_output=True, text=True)
    assert result.stderr.count("SAT:") == 2


def test_each_line_of_pegs_is_a_puzzle():
    rising = " ".join(map(str, range(1, 13)))
    falling = " ".join(map(str, range(12, 0, -1)))
    status, lines = run_json("solve", "-", "--threads", 1, input=f"{rising}\n{falling}\n")
    assert (status, [line["kind"] for line in lines]) == (0, ["icosoku"] * 2)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("| first\na b\na\nb\n| second\na b\na b\n", "line 6 repeats the items"),
        ("2 L3 inn 2x3\n2 I2 in 2x2\n", "taken for a title"),
    ],
)
def test_a_doubtful_reading_is_told(text, warning):
    assert warning in run("count", "-", input=text).stderr


def test_an_open_side_takes_in_the_optional_cells():
    puzzle = snugfit.loads('target = "1x1"\noptional = [[1, 0]]\nopening = "top"\npieces = "I2"')
    assert puzzle == Packing("1x1", "I2", optional=[(1, 0)], opening="top")
    assert puzzle.solve().level == "1"


@pytest.mark.parametrize("pieces", ["one-sided tetrominoes", "2 trominoes", "fixed L3, I2"])
def test_a_list_of_pieces_means_the_same_in_balls(pieces):
    text = f'target = "6x2"\npieces = "{pieces}"\n'
    balls = snugfit.loads(f"{text}balls = true")
    assert balls == snugfit.loads(text)
    assert all(piece.balls for piece in balls.pieces)


def test_a_piece_s_keys_may_be_in_any_letter_case():
    def loaded(keys):
        return snugfit.loads(f'target = "2x2x2"\n[Pieces.A]\n{keys}')

    assert loaded('Shapes = ["#", "##"]').pieces[0].sizes == [1, 2]
    for keys, words in [
        ('Shape = "#"\nShapes = ["##"]', "not both"),
        ('Shape = "#"\nBalls = true', "made of balls"),
        ('Shape = "#+"', "a blank for `design`"),
    ]:
        with pytest.raises(InputError, match=words):
            loaded(keys)
