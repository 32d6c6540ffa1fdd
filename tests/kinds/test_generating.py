import re
from itertools import islice

import pytest
from oracles import hooks, lits, packing
from oracles.squares import patches
from running import run, run_json
from using import changed

import snugfit
from snugfit import generate
from snugfit.kinds.generation import GRADES, Draft
from snugfit.packing.balance import Balance
from snugfit.packing.pieces import Placement
from snugfit.pencil.hooks.clues import RegionsClue
from snugfit.pencil.hooks.measures import readings_of


@pytest.mark.parametrize("seed", range(6))
def test_lits_is_unique_by_brute_force(seed):
    puzzle = generate("lits", size="5x5" if seed % 2 else "6x4", seed=seed)
    assert len(lits.solutions(puzzle)) == 1
    assert all(len(patches(cells)) == 1 for cells in lits.regions(puzzle))
    assert all(map(all, puzzle.regions))


@pytest.mark.parametrize("number", [2, 4, 9, 10])
def test_hooks_is_unique_by_brute_force(number):
    like = snugfit.load(f"hooks-{number}")
    puzzle = generate("hooks", size=3, seed=number, like=like)
    assert len(hooks.solutions(puzzle)) == 1
    assert {clue.measure for clue in puzzle.clues} <= {clue.measure for clue in like.clues}


@pytest.mark.parametrize(("seed", "like"), [(1, None), (2, None), (3, "hooks-8"), (3, "hooks-9")])
def test_hooks_clues_are_minimal(seed, like):
    puzzle = generate("hooks", size=5, seed=seed, like=like)
    for clue in puzzle.clues:
        fewer = changed(puzzle, clues=[other for other in puzzle.clues if other != clue])
        assert len(list(islice(fewer.solutions(), 2))) == 2
    assert like or {line.split()[0] for line in str(puzzle).splitlines()} <= {
        "#",
        "SIZE",
        "OUTSIDE",
        "CELL",
    }


def test_hooks_is_9x9_by_default():
    puzzle = generate("hooks", seed=12)
    assert (puzzle.size, puzzle.pentominoes, puzzle.unique().status) == (9, True, "unique")


@pytest.mark.parametrize("size", [5, 9])
def test_generated_regions_are_connected(size):
    puzzle = generate("hooks", size=size, seed=1, like="hooks-8")
    (regions,) = (clue for clue in puzzle.clues if isinstance(clue, RegionsClue))
    assert [len(patches(cells)) for cells, _, _ in readings_of(regions, size)] == [1] * 5


def test_digits_are_given_only_where_the_kinds_of_clue_fall_short(monkeypatch):
    found = {clue.measure for clue in generate("hooks", 5, seed=1, like="hooks-9").clues}
    assert found == {"CONCAT-GCD"}
    monkeypatch.setattr("snugfit.pencil.hooks.generate._BUDGET", -1)
    found = {clue.measure for clue in generate("hooks", 9, seed=1, like="hooks-9").clues}
    assert found == {"CONCAT-GCD", "DIGIT"}


@pytest.mark.parametrize(("size", "pieces"), [("5x4", "5"), ("3x3x2", "6,6,6"), ("4x3", None)])
def test_packing_is_unique_by_brute_force(size, pieces):
    puzzle = generate("packing", size=size, seed=1, pieces=pieces)
    classes = packing.classes(puzzle, packing.solutions(puzzle), with_mirrors=True)
    assert len(set(classes.values())) == 1
    assert puzzle.solve(assemble=True)
    assert not pieces or {str(len(piece.cells)) for piece in puzzle.pieces} == set(
        pieces.split(",")
    )


def test_a_target_from_a_file(tmp_path):
    (tmp_path / "target.txt").write_text("####\n####\n###.\n##..\n")
    assert len(generate("packing", size=tmp_path / "target.txt", seed=1).target) == 13


def test_a_challenge_needs_each_of_its_pieces():
    card = generate("packing", like="soma", seed=1)
    assert len(packing.solutions(card)) == 1
    for piece in card.placed:
        assert changed(card, placed=set(card.placed) - {piece}).count().total > 1


def test_a_challenge_keeps_its_title_and_may_need_a_turn():
    card = generate("packing", like="turning-cube", seed=1)
    assert card.title == "A cube that needs a turn: a challenge, easy, seed 1"
    assert card.solve(assemble=True, turns=True).turns
    shut_in = snugfit.Packing("2x2x2", "2 O4", opening={"top": "#"})
    with pytest.raises(snugfit.InputError, match="put this puzzle together"):
        generate("packing", like=shut_in)


@pytest.mark.parametrize("seed", range(3))
def test_no_piece_of_a_pyramids_challenge_hangs_in_the_air(seed):
    card = generate("packing", like="kanoodle-pyramid", seed=seed)
    given = {cell for _, cells in card.placed for cell in cells}

    def is_borne(x, y, z):
        under = [(x + 1, y, z + 1), (x - 1, y, z + 1), (x, y + 1, z + 1), (x, y - 1, z + 1)]
        return z == 4 or given.issuperset(under)

    assert 0 < len(card.placed) <= 6
    assert all(sum(is_borne(*ball) for ball in balls) >= 3 for _, balls in card.placed)


@pytest.mark.parametrize(
    ("pieces", "stays"),
    [
        ([[(0, 0, 1), (0, 0, 0), (1, 0, 0)]], True),
        ([[(0, 0, 1), (0, 0, 0), (1, 0, 0), (2, 0, 0)]], False),  # it tips over
        ([[(0, 0, 0), (1, 0, 0), (2, 0, 0)]], False),
        ([[(0, 0, 0), (1, 0, 0), (2, 0, 0)], [(1, 0, 1)]], True),
        ([[(0, 0, 0), (1, 0, 0)], [(0, 0, 1)]], False),  # on the very edge
    ],
)
def test_balance(pieces, stays):
    balance = Balance(snugfit.Packing("3x1x2", "6 I1"))
    assert balance.holds([Placement.of("A", cells) for cells in pieces]) == stays


def test_an_easier_challenge_shows_more_pieces():
    cards = [generate("packing", like="kanoodle-pyramid", seed=1, difficulty=g) for g in GRADES]
    assert [card.title.split(", ")[-2] for card in cards] == list(GRADES)
    assert len(cards[0].placed) > len(cards[2].placed)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_challenge_from_a_challenge_is_another_card(seed):
    card = generate("packing", like="soma", seed=1)
    other = generate("packing", like=card, seed=seed)
    assert not set(other.placed) >= set(card.placed)
    assert other.title == f"Piet Hein's Soma cube: a challenge, easy, seed {seed}"


def test_a_challenge_keeps_placed_pieces_that_leave_a_choice():
    soma = snugfit.load("soma")
    begun = changed(soma, placed=soma.solve().pieces[:1])
    assert set(generate("packing", like=begun, seed=1).placed) > set(begun.placed)


@pytest.mark.parametrize("grade", [None, "easy", "medium"])
def test_hooks_has_the_grade_of_its_explanation(grade):
    puzzle = generate("hooks", size=5, seed=35819347, difficulty=grade)
    assert puzzle.title == f"Hooks, {puzzle.explain().grade}, seed 35819347"
    assert (grade or "hard") in puzzle.title


@pytest.mark.parametrize("grade", GRADES)
def test_difficulty(grade):
    _, (line,) = run_json("generate", "lits", "--size", "8x8", "--seed", 1, "--difficulty", grade)
    assert line["difficulty"] == grade
    assert snugfit.loads(line["puzzle"]).explain().grade == grade
    assert (line["measure"] == 0) == (grade == "easy")


@pytest.mark.parametrize(("kind", "size"), [("lits", "7x6"), ("hooks", "5"), ("packing", "3x3x3")])
def test_the_printed_seed_gives_the_puzzle_again(kind, size, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 271828)
    text = run("generate", kind, "--size", size, "--threads", 1).stdout
    seed = re.search(r"seed (\d+)", text)[1]
    assert run("generate", kind, "--size", size, "--threads", 3, "--seed", seed).stdout == text


def test_icosoku_is_graded_by_its_count():
    _, (line,) = run_json("generate", "icosoku", "--seed", 1)
    assert snugfit.loads(line["puzzle"]).count().total == line["measure"]


def test_icosoku_says_that_every_one_has_many_solutions():
    text = run("generate", "icosoku", "--seed", 1).stdout
    assert "every one has many solutions" in text
    assert "Every IcoSoku has many solutions" in run("unique", "-", input=text).stdout
    puzzle = snugfit.loads(text)
    begun = changed(puzzle, placed=[puzzle.solve().tiles[0].to_json()])
    assert "Every IcoSoku" not in run("unique", "-", input=str(begun)).stdout


def test_booklets_and_numbered_files(tmp_path):
    for name, count in ("book.pdf", 7), ("board.txt", 2):
        flags = "--seed", 1, "--count", count, "-o", tmp_path / name
        run("generate", "lits", "--size", "4x4", *flags)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "book.pdf").read_bytes())) == 4
    assert snugfit.load(tmp_path / "board-2.txt") == generate("lits", "4x4", seed=2)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("hooks --size 6", 2, "no multiple of 5"),
        ("packing --size 4x4 --pieces 5,5", 2, "the pieces have 10 cells"),
        ("lits --like soma", 2, "cannot be like"),
        ("lits --size 30x30 --minutes 0.001", 3, "0 of 1 made"),
    ],
)
def test_requests_that_cannot_be_met(arguments, status, message):
    result = run("generate", *arguments.split())
    assert (result.exit_code, result.stdout, message in result.stderr) == (status, "", True)


def test_an_ambiguous_puzzle_never_escapes(monkeypatch):
    ambiguous = Draft(snugfit.Lits(["11111"] * 2), "easy", 0)
    monkeypatch.setattr("snugfit.pencil.regions.generate.generate", lambda *_: ambiguous)
    with pytest.raises(snugfit.SnugfitError, match="does not have one solution"):
        generate("lits")
