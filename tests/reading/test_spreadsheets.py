"""A spreadsheet's error is refused by its cell, and never dropped as a comment."""

from pathlib import Path

import pytest
from running import run

import snugfit
from snugfit import InputError, Packing

FAULT = Path(__file__).parent / "faults/lits/lits-spreadsheet-error.csv"
BOARD = FAULT.read_text().replace("#DIV/0!", "1")
ERRORS = ["#DIV/0!", "#N/A", "#REF!", "#NAME?", "#VALUE!", "#NUM!", "#NULL!", "#WERT!", "Err:502"]


def spoiled(text, row, column, error="#N/A", delimiter=","):
    rows = [line.replace(",", " ").split() for line in text.splitlines()]
    rows[row - 1][column - 1] = error
    return "\n".join(map(delimiter.join, rows))


@pytest.mark.parametrize("flags", [[], ["--kind", "lits"]])
def test_a_first_row_is_not_dropped(flags):
    result = run("count", FAULT, *flags)
    assert result.exit_code == 2
    assert "cell A1 (row 1, column 1) holds the spreadsheet error #DIV/0!" in result.stderr


@pytest.mark.parametrize("error", ERRORS)
@pytest.mark.parametrize("delimiter", [",", ";", "\t", " ", '","'])
def test_wherever_it_stands(error, delimiter):
    for row, column, cell in [(1, 1, "A1"), (3, 4, "D3"), (6, 1, "A6"), (6, 6, "F6")]:
        with pytest.raises(InputError, match=f"cell {cell} "):
            snugfit.loads(spoiled(BOARD, row, column, error, delimiter))


@pytest.mark.parametrize(
    ("text", "kind", "cell"),
    [
        ("SIZE,5\nCELL,1,1,EMPTY\n#REF!,2,2,EMPTY\n", "hooks", "A3"),
        ("SIZE,5\nCELL,1,1,EMPTY,#REF!\n", "hooks", "E2"),
        ("1,2,3,4,5,6,7,8,9,10,11,12\n#N/A,1,3,4,5,6,7,8,9,10,11,12\n", "icosoku", "A2"),
        ("1,2,#N/A,4,5,6,7,8,9,10,11,12\n", "icosoku", "C1"),
        ("2 L3 in 3x2\n#VALUE!\n2 I2 in 2x2\n", "packing", "A2"),
        ("| Was #N/A\na\tb\tc\na\t#N/A\nb\tc\n", "cover", "B3"),
        ("\t\t1\t1\t#N/A\t1\n", "lits", "E1"),
        ("1," * 27 + "#N/A\n", "lits", "AB1"),
    ],
)
def test_in_every_kind(text, kind, cell):
    for named in (kind, None):
        with pytest.raises(InputError, match=f"cell {cell} "):
            snugfit.loads(text, named)


@pytest.mark.parametrize("name", ["lits-example", "hooks-2-example", "kanoodle", "numbers1"])
def test_in_a_solution(name):
    puzzle = snugfit.load(name)
    with pytest.raises(InputError, match="cell A2 "):
        puzzle.check(spoiled(str(puzzle.solve()), 2, 1))


@pytest.mark.parametrize("name", ["lits-example", "hooks-2-example", "kanoodle"])
def test_among_marks(name):
    with pytest.raises(InputError, match="cell C1 "):
        snugfit.load(name).hint("#,#,#REF!,?\n")


@pytest.mark.parametrize("comment", ["# was #N/A", "#1,#REF!,2", "#NAMES?", "#N/Ab"])
def test_a_comment_is_still_a_comment(comment):
    assert snugfit.loads(f"{comment}\n{BOARD}") == snugfit.loads(BOARD)


def test_a_name_is_still_a_name():
    assert snugfit.loads("#N/A b\n#N/A\nb\n").count().total == 1
    puzzle = Packing("2x1", {"#N/A": "I2"})
    assert puzzle.check(str(puzzle.solve())) == []
