"""A toy's card is refused with the command that reads it, and a real LITS is not."""

import re
import shlex
import string
from pathlib import Path

import pytest
from running import run, run_json

import snugfit
from snugfit import InputError, catalog
from snugfit.packing.formats.solution_text import laid_out
from snugfit.text.styled import plain

CARD = Path(__file__).parent / "faults/packing/toy-card-as-lits.txt"
DATES = {"calendar": ":2026-05-01", "weekday-calendar": ":2026-12-25"}


def advised(file):
    """The arguments of the command that counts, from the refusal."""
    result = run("count", file)
    assert (result.exit_code, "toy's board" in result.stderr) == (2, True)
    return shlex.split(re.search(r"`snugfit (count .*?)`", result.stderr)[1])


def total(*arguments):
    status, (line,) = run_json(*arguments, "--threads", 1)
    assert status == 0
    return line["total"]


def test_a_card_that_has_solutions_as_lits():
    assert advised(CARD) == ["count", f"kanoodle in {CARD}"]
    assert total(*advised(CARD)) == 948
    assert total("count", CARD, "--kind", "lits") == 66


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace(" ", ""),
        lambda text: text.replace(" ", ",").replace("\n", "\r\n"),
        lambda text: f"Level 7\n\n{text}",
        lambda text: text.lower(),
        lambda text: text.translate(str.maketrans(".AJ", "012")),
        lambda text: "\n".join(map(" ".join, zip(*map(str.split, text.splitlines()), strict=True))),
        *(lambda text, free=free: text.replace(".", free) for free in "#-_0x"),
    ],
)
def test_however_it_is_typed(retyped, tmp_path):
    file = tmp_path / "my $5 card.txt"
    file.write_text(retyped(CARD.read_text()))
    phrase = advised(file)[1].replace("iq-puzzler-pro", "kanoodle")
    assert total("count", phrase) == 948


@pytest.mark.parametrize("free", ".0")
@pytest.mark.parametrize("name", catalog.toy_names())
def test_every_toy(name, free, tmp_path):
    toy = snugfit.load(name + DATES.get(name, ""))
    placed = toy.solve().pieces[:-4]
    empty = dict.fromkeys(toy.labels, "-") | dict.fromkeys(toy.target, free)
    file = tmp_path / "card.txt"
    file.write_text(plain(laid_out(toy, placed, (), empty)))
    card = snugfit.load(advised(file)[1])
    assert card.target == toy.target
    assert card.count().total == toy.changed(placed=placed).count().total


def test_blockers_alone(tmp_path):
    file = tmp_path / "roll.txt"
    file.write_text(".....X\nX...X.\n......\nX.....\n..X...\n.X.X..\n")
    assert total(*advised(file)) == 11
    with pytest.raises(InputError, match="blocks other cells"):
        snugfit.load(f"genius-square:A1,A2,A3,A4,A5,A6,B1 in {file}")


def test_as_many_free_cells_as_blockers(tmp_path):
    toy, file = snugfit.load("genius-square"), tmp_path / "card.txt"
    placed = [each for each in toy.solve().pieces if each.name not in ("I3", "O4")]
    empty = dict.fromkeys(toy.labels, "-") | dict.fromkeys(toy.target, "0")
    file.write_text(plain(laid_out(toy, placed, (), empty)))
    with pytest.raises(InputError, match="either of two marks"):
        snugfit.load(f"genius-square in {file}")


def test_a_card_without_its_date(tmp_path):
    file = tmp_path / "card.txt"
    file.write_text(".......\n.......\n.......\n.......\nOOO....\nOOO....\n.......\n")
    assert "does not show the date" in run("count", file).stderr
    card, toy = snugfit.load(f"calendar:05-01 in {file}"), snugfit.load("calendar:05-01")
    assert (card.target, [name for name, _ in card.placed]) == (toy.target, ["O"])


def test_a_picture_of_a_target_is_still_one(tmp_path):
    file = tmp_path / "target.txt"
    file.write_text(CARD.read_text().replace(".", "#").replace("#", ".", 1))
    assert len(snugfit.load(f"kanoodle in {file}").target) == 54


def test_a_toy_that_is_not_built_in():
    text = "......\n......\nLLLL..\nL.....\n"
    with pytest.raises(InputError, match="toy's board"):
        snugfit.loads(text)
    assert snugfit.loads(text, "lits").solve()


@pytest.mark.parametrize("labels", [range(999), "0" + string.ascii_uppercase, string.ascii_letters])
def test_published_boards_are_no_cards(corpus, labels):
    for entry in corpus:
        if max(map(max, entry["regions"])) <= len(labels):
            rows = (" ".join(str(labels[n - 1]) for n in row) for row in entry["regions"])
            assert snugfit.loads("\n".join(rows)).kind == "lits"


STUCK = "AAADJJJJGGG\nALDDDDH..EG\nLLL..HH..EG\nILI.HHCBBEE\nIIICCCCBBBE\n"


def on_toy(name, text, folder):
    (folder / "card.txt").write_text(text)
    return snugfit.load(f"{name} in {folder / 'card.txt'}")


def upright(text):
    return "\n".join(map("".join, zip(*text.split(), strict=True)))


@pytest.mark.parametrize("name", catalog.toy_names())
def test_every_toy_is_a_set_of_pieces(name):
    assert len(snugfit.piece_set(name)) == len(snugfit.load(name).pieces)


@pytest.mark.parametrize("free", "0xo")
@pytest.mark.parametrize("text", [STUCK, STUCK.replace("..E", "KKE")])
@pytest.mark.parametrize("in_case", [str.upper, str.lower])
def test_a_hint_takes_a_cards_free_marks(text, free, in_case):
    assert snugfit.load("kanoodle").hint(in_case(text).replace(".", free)).value == "F"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AAA........\nA..........\n..........\n" + "...........\n" * 2, "line 3: .* 10 cells"),
        ("AAA........\nA..........\n...........\n...........\n", "4 rows of the 5"),
        (upright(STUCK.replace("GGG", "GG.")), "G does not have its shape"),
    ],
)
def test_a_slip_in_a_card_is_named(text, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        on_toy("kanoodle", text, tmp_path)


def test_a_size_in_a_file_is_no_card(tmp_path):
    assert len(on_toy("kanoodle", "9x7\n", tmp_path).target) == 63


def test_an_empty_board_is_a_card(tmp_path):
    card = on_toy("kanoodle", "...........\n" * 5, tmp_path)
    assert card.target == snugfit.load("kanoodle").target


def test_small_letters_name_pieces_that_share_a_shape(tmp_path):
    card = on_toy("iq-fit", "yy........\n" + "y.........\n" * 3 + "..........\n", tmp_path)
    assert [name for name, _ in card.placed] == ["Y"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("calendar:05-01", "VVVP-N-\nZZVPPN-\n-ZVPPNN\nYZZOOON\nYUUOOOL\nYYULLLL\nYUU----"),
        ("calendar:05-01", "VVVP.N\nZZVPPN\n.ZVPPNN\nYZZOOON\nYUUOOOL\nYYULLLL\nYUU"),
        (
            "kanoodle-pyramid",
            "C CJ DC CEJ EKK DKK CHAJ HEAG EAAG DGGG FFHLJ FHLLL HIILB EDIBB DIIBB",
        ),
    ],
)
def test_an_attempt_is_checked_as_it_is_typed(name, text):
    toy, text = snugfit.load(name), text.replace(" ", "\n")
    assert not toy.check(*toy.read_solutions(text))
    assert toy.check(*toy.read_solutions("." + text[1:]))
    with pytest.raises(InputError):
        toy.read_solutions(text[:-1])


def test_an_attempt_with_its_legend_above():
    toy = snugfit.Packing("4x2", {"red": "L4", "light green": "L4"})
    assert not toy.check(*toy.read_solutions("R = red\nG = light green\nRRRG\nRGGG"))
    with pytest.raises(InputError, match="such as R = light green"):
        toy.hint("RRR.\nR...")


@pytest.mark.parametrize(
    "text",
    [
        '[pieces]\na = "I1"\ntarget = "1x1"',
        '[pieces.a]\nshape = "I1"\ntarget = "1x1"',
        'target = "1x1"\n[pieces]\nflip = false\na = "I1"',
    ],
)
def test_a_setting_under_the_pieces(text):
    with pytest.raises(InputError, match=r"line 3: move '(target|flip)' to the top"):
        snugfit.loads(text)
