"""Several LITS or Hooks in one file, with little to set them apart."""

import pytest
from running import run, run_json

import snugfit
from snugfit import InputError, Lits

FIRST = ["112233", "122233", "133235", "333335", "444335", "433335"]
SECOND = ["112222", "311112", "334111", "434445", "444555", "444445"]
LETTERED = [row.translate(str.maketrans("12345", "abcde")) for row in SECOND]


def grid(rows, separator=" "):
    return "".join(separator.join(row) + "\n" for row in rows)


def abreast(left, right, gutter, separator=" "):
    rows = zip(left, right, strict=True)
    return "".join(f"{separator.join(a)}{gutter}{separator.join(b)}\n" for a, b in rows)


def loaded(text, tmp_path):
    (tmp_path / "grids.txt").write_text(text)
    return snugfit.load_all(tmp_path / "grids.txt")


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        (grid(FIRST + SECOND), [FIRST, SECOND]),
        (grid(FIRST + FIRST + SECOND, ""), [FIRST, FIRST, SECOND]),
        *((abreast(FIRST, SECOND, gap), [FIRST, SECOND]) for gap in (" ", "   ", " | ", "\t")),
        (abreast(FIRST, SECOND, ",,", ","), [FIRST, SECOND]),
        (abreast(FIRST, SECOND, "  ") + "\n" + grid(FIRST), [FIRST, SECOND, FIRST]),
    ],
)
def test_lits_grids_that_run_together_are_told_apart(text, boards, tmp_path):
    assert loaded(text, tmp_path) == list(map(Lits, boards))


@pytest.mark.parametrize(
    "rows",
    [
        FIRST + LETTERED,
        FIRST + [row.replace("a", "1") for row in LETTERED],
        ["1111", "2222", "1111", "2222"],
    ],
    ids=["a straight border", "one region in patches", "stripes"],
)
def test_a_board_that_may_be_sound_stays_whole(rows, tmp_path):
    assert loaded(grid(rows), tmp_path) == [Lits(rows)]


def test_lits_grids_that_cannot_be_told_apart_are_named_as_a_cause(caplog):
    status, (report,) = run_json("solve", "-", input=grid(FIRST + LETTERED))
    assert (status, "two boards that meet below row 6" in report["reason"]) == (1, True)
    snugfit.loads(abreast(FIRST, LETTERED, "   "))
    assert "this may be 2 grids" in caplog.text
    with pytest.raises(InputError, match=r"line 7.*put several grids one below another"):
        snugfit.loads(grid(FIRST + [row[:5] for row in SECOND[:4]]))


def hooks(name):
    lines = str(snugfit.load(name)).splitlines()
    return "".join(f"{line}\n" for line in lines if not line.startswith(("#", "SIZE")))


@pytest.mark.parametrize(
    ("first", "gap", "second"),
    [
        ("hooks-3", "\n", "hooks-5"),
        ("hooks-3", "", "hooks-5"),
        ("hooks-2", "# Next\n", "hooks-10"),
        ("hooks-11", "\n", "hooks-10"),
    ],
)
def test_a_second_hooks_puzzle_is_named(first, gap, second):
    start = (hooks(first) + gap).count("\n") + 1
    text = hooks(first) + gap + hooks(second)
    for flags in [], ["--kind", "hooks"]:
        result = run("count", "-", *flags, input=text)
        assert f"a second puzzle seems to start by line {start};" in result.stderr


def test_hooks_puzzles_with_nothing_between_them_are_known_by_their_clashes():
    text = hooks("hooks-11") + hooks("hooks-11").replace("DIGIT 5", "DIGIT 6").replace(" U", " T")
    with pytest.raises(InputError, match="a second puzzle"):
        snugfit.loads(text).solve()


def test_a_setter_s_groups_and_slips_are_not_a_second_puzzle():
    text = hooks("hooks-11").replace("CELL", "\n# Inside\nCELL", 1) + "\nCELL 5 5 DIGIT 2\n"
    result = run("count", "-", input=text)
    assert ("cannot all hold" in result.stdout, "second puzzle" in result.stderr) == (True, False)
    clues = hooks("hooks-11").splitlines(keepends=True)
    result = run("hooks", "--input", "-", input="".join([*clues[::2], "\n", *clues[1::2]]))
    assert (result.exit_code, "second puzzle" in result.stderr) == (0, False)
