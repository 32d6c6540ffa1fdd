"""Designing from a family of pieces, from blanks, and with an opening that is chosen."""

import itertools
from operator import itemgetter
from random import Random

import pytest
from running import run, run_json

import snugfit
from snugfit import InputError, NoDesign, Packing, Stopped
from snugfit.geometry.cells import extent, patches
from snugfit.interlock.design.burrs import burrs_named
from snugfit.kernels.carving import engine

BOX = Packing(
    "##+\n##+\n+++\n\n##+\n+++\n+++", "I1", opening={"top": "2x2", "back": "2x2"}, max_holes=3
)
STICKS = """target = "3x3x3"
[pieces.Base]
shape = "###\\n###\\n###\\n\\n+++\\n+++\\n+++"
count = 2
"""


def set_by_set(target, family, into):
    """The number of sets that fill the target, and the level of each that has one solution."""
    sets, levels = 0, []
    for pieces in itertools.combinations(family, into):
        puzzle = target.changed(pieces=pieces)
        if puzzle.solve(moves="none"):
            sets += 1
            count = puzzle.count(assemble=True)
            levels += list(count.levels) if count.assemblable == 1 else []
    return sets, levels


def assert_is_unique(made):
    assert snugfit.loads(str(made.puzzle)).count(assemble=True).levels == {made.level: 1}
    assert all(len(patches(piece.cells)) == 1 for piece in made.puzzle.pieces)


def test_every_set_of_three_pentacubes_is_tried_in_a_box():
    made = snugfit.design(BOX, 3, from_="pentacubes", top=4)
    assert (made.exhausted, made.sets, made.unique_sets, made.level) == (True, 1381, 62, 3)
    assert len({frozenset(p.cells for p in each.puzzle.pieces) for each in made.designs}) == 4
    for each in made.designs:
        assert_is_unique(each)


@pytest.mark.parametrize("seed", range(6))
def test_a_census_agrees_with_solving_set_by_set(seed):
    random = Random(seed)
    family = random.sample(snugfit.piece_set("pentacubes"), 5)
    family += [*random.sample(snugfit.piece_set("tetracubes"), 3), snugfit.Piece("L", "L3")]
    family = [piece.changed(name=f"P{number}") for number, piece in enumerate(family)]
    opening = random.choice([{"top": "2x2"}, {"top": "3x1"}, {"top": "1x2", "left": "2x2"}])
    target = Packing("3x2x2", "I1", opening=opening, optional=[(2, 1, 1), (1, 1, 1)])
    target = BOX.changed(max_holes=None) if seed % 2 else target
    sets, levels = set_by_set(target, family, 3)
    try:
        made = snugfit.design(target, 3, from_=family)
    except NoDesign as none:
        assert (none.sets, none.unique_sets, levels) == (sets, 0, [])
    else:
        assert (made.sets, made.unique_sets, made.level) == (sets, len(levels), max(levels))


def test_a_census_that_is_paused_at_every_turn_loses_nothing(monkeypatch):
    monkeypatch.setattr(engine, "_SLICE", 20_000)
    monkeypatch.setattr("snugfit.runs.schedule._BATCH_SECONDS", 0)
    made = snugfit.design(BOX, 3, from_="pentacubes", threads=2, timeout=300)
    assert (made.sets, made.unique_sets) == (1381, 62)


def test_the_best_go_into_a_table_and_numbered_files(tmp_path):
    BOX.save(path := tmp_path / "box.toml")
    arguments = "design", path, "--from", "pentacubes", "--into", 3, "--top", 3
    status, (report,) = run_json(*arguments, "-o", tmp_path / "best.toml")
    assert (status, report["exhausted"], report["sets"], report["unique_sets"]) == (
        0,
        True,
        1381,
        62,
    )
    saved = [snugfit.load(tmp_path / f"best-{rank}.toml") for rank in (1, 2, 3)]
    assert saved == [snugfit.loads(each["puzzle"]) for each in report["designs"]]
    assert "# Design  Level  Solutions  Assemblies  Cubes" in run(*arguments).stdout


def test_a_level_that_no_set_has_is_ruled_out_and_not_merely_stopped(tmp_path):
    BOX.save(path := tmp_path / "box.toml")
    status, (report,) = run_json("design", path, "--from", "pentacubes", "--into", 3, "--level", 4)
    assert (status, report["status"], report["exhausted"]) == (1, "none", True)
    assert report["reason"].endswith("is level 3")


def test_too_many_sets_are_searched_and_not_said_to_be_exhausted():
    made = snugfit.design("4x4x3", 7, level=1, seed=1, from_="hexacubes, heptacubes")
    assert_is_unique(made)
    assert "sets" not in made.to_json()
    assert {len(piece.cells) for piece in made.puzzle.pieces} <= {6, 7}
    assert (made.exhausted, len(made.puzzle.pieces)) == (False, 7)


def test_a_burrs_sticks_stay_sticks():
    made = snugfit.design("six-piece-burr", level=4, seed=1, length=8)
    assert_is_unique(made)
    assert [sorted(extent(cells)) for _, cells in made.solution.pieces] == [[2, 2, 8]] * 6


def test_notchable_pieces_are_the_59_that_a_saw_can_make():
    assert len(burrs_named("six-piece-burr", 6, True)[0].family) == 59
    made = snugfit.design("six-piece-burr", level=3, seed=1, length=6, notchable=True)
    assert_is_unique(made)
    for _, cells in made.solution.pieces:
        along = itemgetter(extent(cells).index(6))
        for _, across in itertools.groupby(sorted(cells, key=along), along):
            width, depth, height = extent(cubes := list(across))
            assert width * depth * height == len(cubes)


def test_the_18_piece_burr_has_a_colour_for_each_stick():
    made = snugfit.design("18-piece-burr", level=1, seed=1)
    assert_is_unique(made)
    assert len(made.puzzle.pieces) == len(set(made.puzzle.colours.values())) == 18


def test_blanks_are_read_from_toml_and_from_burrtools(tmp_path):
    (toml := tmp_path / "blanks.toml").write_text(STICKS)
    (xml := tmp_path / "blanks.xmpuzzle").write_text(
        f"""<?xml version="1.0"?><puzzle version="2"><shapes>
        <voxel x="3" y="3" z="3" type="0">{"#" * 27}</voxel>
        <voxel x="3" y="3" z="2" type="0">{"#" * 9}{"+" * 9}</voxel></shapes>
        <problems><problem><shapes><shape id="1" count="2"/></shapes><result id="0"/></problem>
        </problems></puzzle>"""
    )
    made = snugfit.design(toml, level=1, seed=1)
    assert made == snugfit.design(xml, level=1, seed=1)
    assert_is_unique(made)
    assert all(min(extent(cells)) <= 2 and len(cells) >= 9 for _, cells in made.solution.pieces)
    for path in (toml, xml):
        with pytest.raises(InputError, match="a blank for `design`"):
            snugfit.load(path)


def test_a_chosen_opening_resumes_from_a_checkpoint(tmp_path):
    request = {"target": "3x3x3", "into": 3, "opening": "any", "seed": 1, "top": 2}
    whole = snugfit.design(**request, level=7)
    assert_is_unique(whole)
    assert whole.puzzle.opening
    snugfit.design(**request, level=1, checkpoint=tmp_path / "run.db")
    with pytest.raises(Stopped):
        snugfit.design(**request, level=99, checkpoint=tmp_path / "run.db", timeout=0)
    assert snugfit.design(**request, level=7, checkpoint=tmp_path / "run.db") == whole


def test_a_container_goes_to_burrtools_as_a_piece(tmp_path):
    made = snugfit.design(BOX, 3, from_="pentacubes")
    made.solution.save(path := tmp_path / "box.xmpuzzle")
    puzzle = snugfit.load(path)
    assert (puzzle.pieces[-1].name, puzzle.opening) == ("Container", {})
    count = puzzle.count(assemble=True)
    assert (count.levels, run("check", path).exit_code) == ({3: 1}, 0)


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"target": "3x3x3", "into": 3, "from_": "pentacubes"}, "have 15 cubes, and the target"),
        ({"target": "3x3x3", "into": 9, "from_": "L3"}, "allow copies"),
        ({"target": "3x3x3", "into": 3, "from_": "hexiamonds"}, "made of cubes"),
        ({"target": "3x3x3", "into": 5, "from_": "pentacubes", "spread": 1}, "cut freely"),
        ({"target": "3x3x3", "into": 3, "notchable": True}, "are for six-piece-burr"),
        ({"target": "3x3x3", "into": 3, "top": 0}, "designs to keep"),
        ({"target": "six-piece-burr", "into": 5}, "each of the 6 blanks"),
        ({"target": "six-piece-burr", "length": 7}, "must be even"),
        ({"target": "six-piece-burr", "from_": "pentacubes"}, "either"),
        ({"target": "6-piece-burr"}, "six-piece-burr|18-piece-burr"),
        ({"target": "18-piece-burr", "notchable": True}, "only for"),
    ],
)
def test_a_bad_request_is_refused_at_once(request_, words):
    with pytest.raises(InputError, match=words):
        snugfit.design(**request_)


def test_a_container_that_was_exported_as_a_piece_is_not_cut_up(tmp_path):
    snugfit.load("2 O4 in 2x2x2").changed(opening={"top": None}).save(tmp_path / "box.xmpuzzle")
    with pytest.raises(snugfit.InputError, match="its container is a piece"):
        snugfit.design(start=tmp_path / "box.xmpuzzle", level=1)
