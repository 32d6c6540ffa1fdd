"""Generating shading puzzles: from nothing, from a theme, and with symmetry."""

import pytest

import snugfit
from snugfit import Battleship, InputError, Lits, Norinori, StatuePark
from snugfit.geometry.cells import patches

TWO_REGIONS = ["aa????", "aa????", "aa????", "??????", "?b????", "bbb???"]
THEMES = [
    Lits(TWO_REGIONS),
    Norinori(TWO_REGIONS),
    Battleship(
        [".^....", *["......"] * 4, "x....."], "3 2 2 1 1", rows=[None, None, 2, *[None] * 3]
    ),
    StatuePark(["xo....", *["......"] * 5], "L4, T4, I3"),
]


def shapes(puzzle):
    return {frozenset(cells) for cells in puzzle.cells_by_region.values()}


def turned(puzzle, cells):
    return frozenset((puzzle.width - 1 - x, puzzle.height - 1 - y) for x, y in cells)


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
@pytest.mark.parametrize("kind", ["battleship", "statuepark", "norinori"])
def test_a_puzzle_has_the_grade_that_explain_gives_it(kind, grade):
    puzzle = snugfit.generate(kind, "7x7", 1, grade)
    assert puzzle.explain().grade == grade
    assert puzzle == snugfit.generate(kind, "7x7", 1, grade)


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.kind)
def test_a_theme_is_kept(theme, symmetric, tmp_path):
    if symmetric and hasattr(theme, "regions"):
        theme = type(theme)(["aa????", "a?????", "aa????", *["??????"] * 3])
    theme.save(tmp_path / "theme.txt")
    puzzle = snugfit.generate(theme.kind, seed=1, like=tmp_path / "theme.txt", symmetric=symmetric)
    assert puzzle.unique()
    if hasattr(theme, "regions"):
        assert "?" not in puzzle.cells_by_region and len(puzzle.region_cells) == 36
        for label, cells in theme.cells_by_region.items():
            assert label == "?" or puzzle.cells_by_region[label] == cells
        assert not symmetric or {turned(puzzle, each) for each in shapes(puzzle)} == shapes(puzzle)
    else:
        assert theme.signs_by_cell.items() <= puzzle.signs_by_cell.items()
        assert all(
            given in (None, made) for given, made in zip(theme.rows, puzzle.rows, strict=True)
        )
        assert puzzle.bank == theme.bank
        assert not symmetric or turned(puzzle, puzzle.signs_by_cell) == set(puzzle.signs_by_cell)


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("kind", ["lits", "norinori"])
def test_generated_regions_are_whole_and_cover_the_board(kind, symmetric):
    for puzzle in snugfit.generate(kind, "8x7", 1, count=8, symmetric=symmetric):
        assert len(puzzle.region_cells) == 56
        assert all(len(patches(region)) == 1 for region in shapes(puzzle))
        assert not symmetric or {turned(puzzle, each) for each in shapes(puzzle)} == shapes(puzzle)


def test_a_bare_theme_is_read_as_the_kind_that_is_asked_for(tmp_path, caplog):
    (tmp_path / "theme.txt").write_text("\n".join(map(" ".join, ["??aa??", *TWO_REGIONS[3:]])))
    assert snugfit.generate("norinori", seed=1, like=str(tmp_path / "theme.txt")).unique()
    assert not caplog.records


def test_a_theme_that_names_another_genre_is_refused(tmp_path):
    Norinori(TWO_REGIONS).save(tmp_path / "theme.txt")
    with pytest.raises(InputError, match="a lits puzzle cannot be like a norinori one"):
        snugfit.generate("lits", like=tmp_path / "theme.txt")


def test_an_odd_board_is_symmetric_round_a_hole():
    theme = Norinori(["?????", "?????", "??@??", "?????", "?????"])
    puzzle = snugfit.generate("norinori", seed=1, like=theme, symmetric=True)
    assert {turned(puzzle, each) for each in shapes(puzzle)} == shapes(puzzle)


def test_a_fleet_can_be_chosen():
    puzzle = snugfit.generate("battleship", "8x8", 1, pieces="tetrominoes")
    assert puzzle.bank == Battleship(["."], "tetrominoes").bank


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"like": Lits(["aa??", "aa??", "????", "????"])}, r"region a .* cannot be shaded"),
        ({"like": Lits(["?aaa", "aaaa", "????", "????"])}, "row 1, column 1 are too few"),
        ({"like": Lits(["aaaa", "bbbb", "cccc", "dddd"])}, "leaves nothing to make"),
        (
            {"like": Lits(["aa??", "aaa?", "?aa?", "????"]), "symmetric": True},
            "cannot be symmetric",
        ),
        ({"like": Lits(TWO_REGIONS), "size": "8x8"}, "a theme has its own size"),
        ({"size": "7x7", "symmetric": True}, "needs an even side"),
        (
            {"like": Norinori(["?????", "?????", "?aaa?", "?????", "?????"]), "symmetric": True},
            "a hole, @, in the middle",
        ),
        ({"like": Lits(["????@????"] * 4)}, "the theme cannot be shaded in any way"),
        ({"like": Norinori(["??a?", "aaa?", "????", "????"])}, r"region a .* cannot be shaded"),
        ({"like": Lits(["????"] * 4, [[(0, 0), (1, 0)]])}, "wall at row 1, column 1 is in no"),
        ({"like": StatuePark(["xxx", "...", "..."], "2 1")}, "no solution: no shading suits the"),
        ({"kind": "battleship", "size": "4x4", "pieces": "4 4 4"}, "the pieces do not fit"),
        ({"kind": "hooks", "symmetric": True}, "symmetric does not apply"),
    ],
)
def test_what_cannot_be_made_is_refused_with_its_cause(request_, cause):
    kind = request_["like"].kind if "like" in request_ else "lits"
    with pytest.raises(InputError, match=cause):
        snugfit.generate(**{"kind": kind, "seed": 1} | request_)


@pytest.mark.parametrize("header", ["", "LITS REGIONS", "NORINORI"])
@pytest.mark.parametrize(
    "rows",
    [
        ["# ? ? #", "? ? ? ?", "? ? ? ?", "? ? ? ?"],
        ["? ? ? ?", "# # ? ?", "? ? ? ?", "? ? ? ?"],
        ["? ? ? ?", "? ? ? ?", "? ? ? ?", "# ? ? ?"],
        ["? ? # ? ?"] * 4,
    ],
)
def test_a_hash_that_is_meant_as_a_cell_is_refused(header, rows):
    with pytest.raises(InputError, match="# starts a comment"):
        snugfit.loads("\n".join([header, *rows]), "norinori" if header == "NORINORI" else "lits")


@pytest.mark.parametrize("comment", ["# 1 1 2 2", "# # # #", "####", "# a b c", "# 1 to 2"])
def test_a_comment_beside_a_grid_is_passed_over(comment):
    assert snugfit.loads("\n".join([comment, *["1 1 2 2"] * 4, comment]), "lits").height == 4


def test_a_norinori_keeps_its_walls_as_text():
    walled = Norinori(TWO_REGIONS, [[(0, 0), (1, 0)]])
    assert walled.walls
    assert snugfit.loads(str(walled)) == walled


def test_a_lits_with_walls_is_told_of_its_header():
    with pytest.raises(InputError, match="line 5: a board with walls needs the header"):
        snugfit.loads("1 1 2 2\n" * 4 + "WALL r1c1 r1c2", "lits")
