"""Booklets, and the pages of an explanation."""

import re
from itertools import pairwise
from types import SimpleNamespace

import pytest

import snugfit
from snugfit.core.results import Explanation, Step
from snugfit.kinds.writing import kind_of, picture_of
from snugfit.pictures import handouts
from snugfit.pictures.font import text_width
from snugfit.pictures.paragraphs import lines
from snugfit.pictures.picture import Label, Outline, Writing
from snugfit.questions import lessons
from tests.running import run

ONE = "1 1 2 2 3 3\n1 2 2 2 3 3\n1 3 3 2 3 5\n3 3 3 3 3 5\n4 4 4 3 3 5\n4 3 3 3 3 5\n"
SEVERAL = "1 1 1\n1 1 1\n"
NONE = "1 1\n1 1\n"


def page_sizes(pdf):
    boxes = re.findall(rb"/MediaBox\s*\[\s*0 0\s+([\d.]+)\s+([\d.]+)", pdf)
    return [(round(float(width), 1), round(float(height), 1)) for width, height in boxes]


@pytest.fixture
def pages(monkeypatch):
    """The pages that would be printed, which is quicker than printing them."""
    kept = []
    monkeypatch.setattr(handouts, "render_pages", lambda pages: kept.extend(pages) or b"")
    return kept


def words_on(*pages):
    return " ".join(s.text for page in pages for s in page.shapes if isinstance(s, Writing))


def assert_within_margins(page):
    for shape in page.shapes:
        points = shape.points if isinstance(shape, Outline) else [shape.at]
        if isinstance(shape, Writing):
            points.append((shape.at[0] + shape.size * text_width(shape.text, shape.bold), 100))
        assert all(47 < x < page.width - 47 and 47 < y < page.height - 30 for x, y in points)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595.3, 841.9)), ("Letter", (612, 792))])
def test_pages_are_the_size_of_the_paper(tmp_path, paper, size):
    (tmp_path / "two.txt").write_text(f"{ONE}\n{SEVERAL}")
    book, title = tmp_path / "book.pdf", r"$\frac{ (class) 7$ <b>"
    result = run("convert", tmp_path / "two.txt", "-o", book, "--paper", paper, "--title", title)
    assert result.exit_code == 0
    assert page_sizes(book.read_bytes()) == [size] * 3


def test_rules_come_first_and_answers_last(pages):
    puzzles = [snugfit.loads(ONE).with_title("Monday"), snugfit.loads(SEVERAL)]
    snugfit.booklet(puzzles, title="Class 7")
    rules, front, back = map(words_on, pages)
    assert rules.startswith("Class 7 LITS: the rules")
    assert "An example Its solution" in rules
    assert front == "Puzzles 1. Monday Puzzle 2 Class 7 Page 2 of 3"
    assert back == "Answers Puzzle 1 Puzzle 2 One of several solutions. Class 7 Page 3 of 3"


def test_mixed_kinds_have_their_own_rules_and_fit_their_pages(pages):
    names = ["lits-example", "hooks-2-example", "soma", "numbers1"]
    holed = snugfit.Lits(["111", "1@1"], title="long " * 100)
    snugfit.booklet([*map(snugfit.load, names), holed], title="w" * 90, paper="letter")
    words = words_on(*pages)
    assert "LITS: the rules for puzzles 1 and 5" in words
    assert "In puzzle 5: A dark cell is a hole" in words
    assert words.count("An example") == 4
    for page in pages:
        assert_within_margins(page)


def test_hooks_rules_follow_the_switches_and_clues():
    def rules(name):
        puzzle = snugfit.load(name)
        general, particular, _ = kind_of(puzzle).rulebook().rules_in_words(puzzle)
        return " ".join([*general, *particular])

    for words in ("pentomino", "2\u00d72", "one group", "A letter outside"):
        assert words in rules("hooks-11")
        assert words not in rules("hooks-2")
    assert "the sum of the numbers in its row" in rules("hooks-2")


def test_hooks_clues_stand_clear_of_the_grid_and_each_other_and_are_explained():
    lines = ["LEFT 1 CONCAT-GCD 12345", "TOP 1 SUM 100", "TOP 2 CONCAT-GCD 4321", "TOP 2 SUM 1"]
    picture = picture_of(snugfit.Hooks(5, [f"OUTSIDE {line}" for line in lines]))
    xs, ys = zip(
        *(p for s in picture.shapes if isinstance(s, Outline) for p in s.points), strict=True
    )
    labels = [shape for shape in picture.shapes if isinstance(shape, Label)]
    beside, *above = labels[:4]
    assert beside.at[0] + beside.room / 2 < min(xs) - 0.2
    assert all(a.at[1] - b.at[1] > 0.5 for a, b in pairwise(above))
    assert above[0].at[1] < min(ys) - 0.4
    notes = " ".join(label.text for label in labels[4:])
    assert "A plain number outside is the greatest common divisor" in notes
    assert "A number with \u2020 is the sum of its line." in notes


def test_an_interlocking_packing_s_answer_has_its_steps(pages):
    snugfit.booklet(map(snugfit.load, ["slothouber-graatsma", "interlock-4"]), threads=1)
    assert re.findall(r"Puzzle \d: putting it together", words_on(*pages)) == [
        "Puzzle 2: putting it together"
    ]
    labels = (s.text for page in pages for s in page.shapes if isinstance(s, Label))
    assert sum(bool(re.match(r"\d+\. (Slide|Bring)", text)) for text in labels) == 13
    for page in pages:
        assert_within_margins(page)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_an_answer_that_cannot_be_put_together_says_so(pages, grid):
    cube = [(x, y, z) for x in range(3) for y in range(3) for z in range(3)]
    pieces = {"shell": [cell for cell in cube if cell != (1, 1, 1)], "core": [(0, 0, 0)]}
    snugfit.booklet([snugfit.Packing("3x3x3", pieces, grid=grid)], threads=1)
    assert "No way was found to put rigid pieces together." in words_on(pages[-1])


def test_the_example_is_never_one_of_the_puzzles(pages):
    board = snugfit.loads(ONE)
    usual = next(iter(kind_of(board).rulebook().examples(board)))
    relabelled = snugfit.Lits([[f"x{label}" for label in row] for row in usual.regions])
    snugfit.booklet([board])
    snugfit.booklet([relabelled])
    assert "An example" in words_on(pages[3])
    assert pages[0] != pages[3]


def test_one_puzzle_alone_is_still_a_picture(tmp_path):
    assert run("convert", "lits-example", "-o", tmp_path / "one.pdf").exit_code == 0
    assert len(page_sizes((tmp_path / "one.pdf").read_bytes())) == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("convert lits-example none.txt -o book.pdf", 2, "none.txt: puzzle 2 has no solution"),
        ("convert lits-example soma -o book.png", 2, "only a PDF booklet holds several"),
        ("convert lits-example --title Monday", 2, "they need -o FILE.pdf"),
        ("convert lits-example --paper a3 -o book.pdf", 2, "unknown paper 'a3'"),
        ("convert soma soma --unit 5 -o book.pdf", 2, "unit does not apply"),
        ("convert lits-example soma --minutes 0 -o book.pdf", 3, "no answer to puzzle 1"),
        ("generate lits --paper a3 -o book.pdf", 2, "unknown paper 'a3'"),
        ("generate lits --title Monday", 2, "they need -o FILE.pdf"),
    ],
)
def test_a_refusal_leaves_the_file_as_it_was(tmp_path, monkeypatch, arguments, status, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "none.txt").write_text(NONE)
    (tmp_path / "book.pdf").write_text("old")
    result = run(*arguments.split())
    assert (result.exit_code, (tmp_path / "book.pdf").read_text()) == (status, "old")
    assert message in result.stderr


@pytest.mark.parametrize("puzzles", [[], "soma", [None]])
def test_a_booklet_needs_puzzles(puzzles):
    with pytest.raises(snugfit.InputError, match="needs one puzzle or more"):
        snugfit.booklet(puzzles)


def test_wrapping_keeps_every_letter_and_line_break():
    text = "short\n  indented " + "m" * 300 + " and more words" * 40
    shown = [line.shapes[0] for line in lines(text, 200, 10)]
    assert "".join(each.text for each in shown).replace(" ", "") == "".join(text.split())
    assert shown[0].text == "short"
    assert shown[1].at[0] > 0
    assert all(each.at[0] + 10 * text_width(each.text, False) <= 200 for each in shown)


def test_a_list_in_brackets_stays_on_one_line():
    shown = [line.shapes[0].text for line in lines("(1) It is " + "[1 . 2 3], " * 9, 130, 10)]
    assert all(text.count("[") == text.count("]") for text in shown)


def test_an_explanation_shows_each_step_whole_over_the_marks_before_it(pages, monkeypatch):
    board, seen = snugfit.loads(ONE), []
    spy = SimpleNamespace(step_picture=lambda _, marks, __: seen.append(marks) or picture_of(board))
    monkeypatch.setattr(kind_of(board), "step_artist", lambda: spy)
    long = " ".join(f"word{n}" for n in range(900))
    steps = Step("overlap", long, (((1, 0), "#"),)), Step("2x2", "Short.")
    lessons.explanation_pdf(board, Explanation("explained", steps, "easy", {(0, 0): "#"}))
    assert seen == [{(0, 0): "#"}, {(0, 0): "#", (1, 0): "#"}]
    words = words_on(*pages)
    assert re.findall(r"word\d+", words) == long.split()
    assert "Grade: easy" in words
    assert "word0" in words_on(pages[0])
    assert "Step 2: 2x2 Short." in words
    for page in pages:
        assert_within_margins(page)


def test_a_hint_is_drawn_only_as_a_picture():
    assert "unknown format" in run("hint", "lits-example", "-o", "hint.toml").stderr


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (lambda: snugfit.load("iq-fit"), "any one of them"),
        (lambda: snugfit.Packing("4x2", "4 I2", rotate="half"), "turned half round"),
        (lambda: snugfit.load("any fixed 2x1, any I1 in 3x2 torus"), "edges are joined"),
        (lambda: snugfit.Packing("2x2x2", "2 O4", opening="top"), "put together by straight"),
        (lambda: snugfit.load("tetrahexes-4x7"), "turned over"),
        (lambda: snugfit.loads("a b\na\nb\n", "cover"), "Exact cover: the rules"),
    ],
)
def test_a_booklet_states_the_puzzles_own_rules(puzzle, words, pages):
    snugfit.booklet([puzzle()])
    assert words in words_on(*pages) and "An example" in words_on(*pages)


@pytest.mark.parametrize("rotate", [True, False, "half"])
@pytest.mark.parametrize(
    ("target", "grid"), [("4x2", "square"), ("2x2x2", "square"), ("2x2", "hex"), ("2x2", "sphere")]
)
def test_a_packings_example_keeps_the_rules_that_it_stands_under(target, grid, rotate):
    puzzle = snugfit.Packing(target, {"A": target}, grid=grid, rotate=rotate)
    rulebook = kind_of(puzzle).rulebook()
    example = next(iter(rulebook.examples(puzzle)))
    assert rulebook.rules_in_words(example).general == rulebook.rules_in_words(puzzle).general
    assert example.solve()


def test_a_format_for_solutions_is_not_called_unknown():
    assert "glb holds a solution" in run("convert", "soma", "-o", "soma.glb").stderr
