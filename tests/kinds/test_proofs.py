"""Proofs, replayed by a verified checker that is not ours."""

import re
from random import Random

import pytest
from pysat.formula import CNF
from pysat.solvers import Glucose4
from running import run

import snugfit
from snugfit import InputError, Packing, Piece
from snugfit.core.search import Search
from snugfit.cover.proofs import writing
from snugfit.cover.proofs.clauses import sections_of
from snugfit.packing.search.claims import claim_of

drup = pytest.importorskip("drup")


def passes(formula, proof):
    return drup.check_proof_from_strings(formula, proof).outcome == drup.Outcome.VALID


def read(folder):
    return (folder / "formula.cnf").read_text(), (folder / "proof.drat").read_text()


@pytest.mark.parametrize("phrase", ["9 Y in 5x9", "any T4 in 6x12"])
def test_that_there_is_no_solution(phrase, tmp_path):
    result = run("solve", phrase, "--proof", tmp_path / "proof")
    formula, proof = read(tmp_path / "proof")
    assert (result.exit_code, passes(formula, proof)) == (1, True)
    *lines, _, empty = proof.splitlines()
    assert not passes(formula, "\n".join([*lines, empty]))


@pytest.mark.parametrize(
    "text",
    ["any X in 3x3", "I in 2x2", "3 I1 in 2x1", "O4, I4 in 3x3", "3 L3 in 3x3, fixed", "I1 in 1x1"],
)
def test_a_formula_that_is_false_at_sight_is_replayed_too(text, tmp_path):
    run("unique", text, "--proof", tmp_path)
    assert passes(*read(tmp_path))


def test_that_a_kanoodle_card_is_unique(tmp_path):
    card = snugfit.generate("packing", like=snugfit.load("kanoodle"), seed=4, difficulty="easy")
    assert card.unique(proof=tmp_path).status == "unique"
    formula, proof = read(tmp_path)
    assert passes(formula, proof)
    without_the_exclusion = formula.rstrip().rpartition("\n")[0]
    assert not passes(without_the_exclusion, proof)


def test_a_placement_that_allows_a_solution_breaks_the_proof(tmp_path):
    assert snugfit.load("any T4 in 6x12").solve(proof=tmp_path) is None
    formula, proof = read(tmp_path)
    header, *clauses = formula.splitlines()
    whole = int(header.split()[2]) + 1  # a placement that covers all 72 cells
    covering = [f"{whole} {clause}" for clause in clauses[:72]]
    clashes = [f"-{whole} -{other} 0" for other in range(1, whole)]
    assert not passes("\n".join([header, *covering, *clauses[72:], *clashes]), proof)


def test_every_image_of_a_unique_solution_is_excluded(tmp_path):
    assert snugfit.load("2 L3 in 3x2").unique(proof=tmp_path).status == "unique"
    assert passes(*read(tmp_path))
    assert len(re.findall("(?m)^Solution", (tmp_path / "README.txt").read_text())) == 2


@pytest.mark.parametrize("seed", range(40))
def test_the_formula_has_just_the_puzzles_solutions(seed):
    random = Random(seed)
    counts = [1, 2, (0, 1), (0, 2), (2, 3), "any"]
    names = random.sample(["I1", "I2", "L3", "O4"], 2)
    cells = [(x, y, 0) for x in range(3) for y in range(random.randint(2, 3))]
    puzzle = Packing(
        cells,
        [Piece(name, name, random.choice(counts)) for name in names],
        optional=random.sample(cells, random.randint(0, 4)),
        max_holes=random.choice([None, 0, 1, 2]),
    )
    solutions = list(puzzle.solutions(up_to="none"))

    def has_model(excluded):
        sections = sections_of(claim_of(puzzle, excluded, Search()), Search())
        clauses = [list(clause) for section in sections for clause in section.clauses]
        with Glucose4(bootstrap_with=clauses) as solver:
            return solver.solve()

    assert not has_model(solutions)
    for left_in in random.sample(solutions, min(5, len(solutions))):
        assert has_model([each for each in solutions if each is not left_in])


def test_an_exact_cover_with_colours(tmp_path):
    cover = snugfit.loads("a b | x\na x:red\nb x:blue\nb x:red\n")
    assert cover.unique(proof=tmp_path).status == "unique"
    assert passes(*read(tmp_path))
    clauses = CNF(str(tmp_path / "formula.cnf")).clauses
    assert sorted(clauses) == [[-2, -3], [-1, -3], [-1, -2], [1], [2, 3]]


def test_a_colouring_is_written_too_and_may_stand_alone(tmp_path, monkeypatch, caplog):
    def mutilated(side):
        return Packing([(x, y, 0) for x in range(side) for y in range(side)][1:-1], "any I2")

    assert mutilated(4).solve(proof=tmp_path) is None
    assert passes(*read(tmp_path))
    monkeypatch.setattr(writing, "_CONFLICTS_BESIDE_AN_ARGUMENT", 0)
    assert mutilated(16).solve(proof=tmp_path) is None
    assert "shade the cells" in (tmp_path / "README.txt").read_text()
    assert (not (tmp_path / "proof.drat").exists(), "no DRAT proof" in caplog.text) == (True, True)


def test_a_solution_needs_no_proof(tmp_path):
    result = run("solve", "soma", "--proof", tmp_path / "proof")
    assert ("no proof is written" in result.stderr, (tmp_path / "proof").exists()) == (True, False)


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("soma", {"assemble": True}, "cannot cover moves"),
        ("soma", {"symmetric": True}, "all solutions"),
        ("lits-example", {}, "does not apply"),
        ("soma", {}, "would replace the README"),
    ],
)
def test_what_cannot_be_proved_is_refused(name, options, words, tmp_path):
    (tmp_path / "README.txt").write_text("mine")
    with pytest.raises(InputError, match=words):
        snugfit.load(name).unique(proof=tmp_path, **options)
