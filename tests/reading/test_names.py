"""Any legal name survives being written in a solution and read back."""

from hypothesis import example, given
from hypothesis import strategies as st
from running import run

import snugfit
from snugfit import Packing, Piece

PARTS = [*' ,;"#=*\\/|:.+{AaBvx1Ł', "```", "#N/A", "layer 1", "Step 1:", "L4", "no options"]
NAMES = st.lists(st.sampled_from(PARTS), min_size=1, max_size=4).map("".join).filter(str.strip)
TARGETS = {"square": "2x2", "hex": "rhombus 2x2", "triangle": "^v^v", "sphere": "tetrahedron 2"}


def test_a_padded_name_is_checked(tmp_path):
    puzzle, saved = tmp_path / "lead.toml", tmp_path / "s.txt"
    puzzle.write_text('target = "2x1"\n[pieces]\n" lead " = "I2"\n')
    run("solve", puzzle, "-o", saved)
    assert saved.read_text().endswith('A = " lead "\n')
    assert run("check", puzzle, saved).exit_code == 0


def test_a_padded_name_that_was_saved_bare():
    assert Packing("2x1", {" lead ": "I2"}).check("A A\nA =  lead\n") == []


@given(st.lists(NAMES, min_size=4, max_size=4, unique=True), st.sampled_from(list(TARGETS)))
@example([" a", "a ", "a", '" a"'], "square")
@example(["a```", "a", "a # b", ","], "square")
def test_pieces_that_only_their_names_tell_apart(names, grid):
    puzzle = Packing(TARGETS[grid], [Piece(name, [(0, 0, 0)]) for name in names], grid=grid)
    solution = puzzle.solve()
    (read,) = puzzle.read_solutions(str(solution))
    assert set(read.pieces) == set(solution.pieces)
    assert puzzle.check_partial(str(solution)) == []


def test_many_copies_beside_an_unused_twin():
    puzzle = Packing("11x10", [Piece("used", "I2", 55), Piece("spare", "I2", (0, 1))])
    solution = puzzle.solve()
    assert puzzle.read_solutions(str(solution)) == [solution]


@given(st.lists(NAMES.filter(lambda name: not {*" |:`"} & {*name}), min_size=2, max_size=2))
def test_an_exact_covers_items(names):
    first, second = f"a{names[0]}", f"{names[1]}b"
    puzzle = snugfit.loads(f"| Names\n{first} {second}\n{first}\n{second}\n", "cover")
    solution = puzzle.solve()
    assert puzzle.read_solutions(str(solution)) == [solution]
    assert snugfit.loads(puzzle.dumps("dlx")).count().total == 1


def test_a_title_is_no_solution_of_an_exact_cover():
    puzzle = snugfit.loads("a\na\n", "cover")
    assert len(puzzle.read_solutions("# It has no options to spare\n\noption 0: a\n")) == 1
