import signal
from random import Random

import pytest
from running import run, run_json, spawn

import snugfit
from snugfit import InputError, Stopped
from snugfit.core.search import Search
from snugfit.geometry.cells import neighbours, patches
from snugfit.geometry.grids.square import GRID
from snugfit.interlock.assemble import shell_of
from snugfit.interlock.design.proving import proved
from snugfit.interlock.design.specification import Wishes, specification_of
from snugfit.interlock.design.starts import chipped
from snugfit.interlock.design.targets import target_of
from snugfit.kernels.carving.engine import Costs, DissectionAnnealer, LevelCaps
from snugfit.kernels.motion.slides import take_apart


def specified(target, **wishes):
    return specification_of(target_of(target), Wishes(**wishes), Search())


def assert_is_real(made, voids=1):
    puzzle = snugfit.loads(str(made.puzzle))
    count = puzzle.count(assemble=True)
    assert (count.up_to_symmetry, count.assemblable) == (made.assemblies, made.solutions)
    assert min(count.levels) == made.level
    assert puzzle.check(made.solution.to_json()) == []
    assert all(len(patches(piece.cells)) == 1 for piece in puzzle.pieces)
    assert len(puzzle.target) - sum(len(piece.cells) for piece in puzzle.pieces) == voids
    assert all(
        (puzzle.target | puzzle.container).issuperset(neighbours(c)) for c in puzzle.optional
    )


@pytest.fixture(scope="module")
def small():
    return snugfit.design("4x4x4", 4, level=5, seed=2, threads=2)


@pytest.fixture(scope="module")
def framed():
    return snugfit.design("5x5x5", 5, frame="edges", level=2, seed=1)


def test_a_design_is_a_real_puzzle_with_even_pieces(small):
    assert_is_real(small)
    assert (small.level >= 5, small.solutions, len(small.puzzle.optional)) == (True, 1, 8)
    assert all(12 <= len(piece.cells) <= 19 for piece in small.puzzle.pieces)


def test_a_seed_gives_the_same_design_on_any_number_of_threads(small):
    assert snugfit.design("4x4x4", 4, level=5, seed=2, threads=1) == small
    one, other = (snugfit.design("4x4x4", 3, level=1, seed=seed) for seed in (1, 2))
    assert one.puzzle.pieces != other.puzzle.pieces


@pytest.mark.parametrize(
    ("target", "settings"),
    [
        ("4x4x4", {"into": 3}),
        ("4x5x3", {"into": 5, "voids": 2}),
        ("5x5x5", {"into": 4, "frame": "edges", "spread": 9}),
        ("3x3x3", {"into": 3, "voids": 3, "opening": "top"}),
    ],
)
def test_the_annealers_levels_are_the_disassemblers(target, settings):
    spec, random, levels = specified(target, **settings), Random(1), set()
    block, annealer = spec.block, DissectionAnnealer(spec.block)
    owners = chipped(block, block.voids[0], random)
    for seed in range(40):
        annealed = annealer.anneal(
            owners, seed, 3_000_000, 0.3, Costs(min(1, seed / 10)), LevelCaps(3, 2)
        )
        owners = annealed.last
        if annealed.level:
            cells = list(zip(block.free, annealed.best, strict=True))
            pieces = [[cell for cell, own in cells if own == n] for n in range(block.pieces)]
            assert all(len(patches(piece)) == 1 for piece in pieces)
            (first,) = take_apart(GRID, [*pieces, *block.fixed], lambda *_: False, Search())
            assert len(first.slides) == annealed.level
            levels.add(annealed.level)
    assert levels


def test_a_cutting_with_a_second_solution_is_not_shown():
    notched = (0,) * 6 + (1,) * 2
    assert proved(specified("2x2x2", into=2), notched, 0, 0, Search()).solutions == 1
    loose = (0, 0, 0, 0, 1, 1, 2, 2)
    several = specified("2x2x3", into=4, unique=False)
    assert proved(several, (*loose, 3, 3, 3, 3), 0, 0, Search()).solutions > 1
    assert proved(specified("2x2x3", into=4), (*loose, 3, 3, 3, 3), 0, 0, Search()) is None


def test_a_frame_stays_whole_and_still(framed):
    assert_is_real(framed)
    assert [(p.name, len(p.cells)) for p in framed.puzzle.pieces][-1] == ("Frame", 44)
    assert framed.puzzle.title.startswith("5 pieces and a frame in 5x5x5")
    shell = shell_of(framed.solution.pieces)
    assert framed.solution.pieces[shell].name == "Frame"
    assert all(shell not in move.pieces for move in framed.solution.moves)
    assert shell_of(snugfit.load("turning-cube").solve().pieces) is None


def test_the_words_that_the_page_sends_never_name_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for word in "edges", "six-piece-burr":
        (tmp_path / word).write_text("no picture")
    with pytest.raises(InputError, match="the frame must leave one space"):
        snugfit.design("2x2x2", 2, frame="edges")
    with pytest.raises(InputError, match="a burr takes a length"):
        snugfit.design("six-piece-burr", size=6)


@pytest.mark.parametrize("again", ["top=2x2", "Top"])
def test_a_side_cannot_have_two_openings(again):
    openings = "--opening", "top=3x3", "--opening", again
    result = run("design", "4x4x3", "--into", 4, *openings)
    assert result.exit_code == 2 and "twice" in result.stderr


def test_a_box_with_a_small_opening_reaches_a_level():
    arguments = "design", "4x4x3", "--into", 4, "--voids", 4, "--opening", "top=3x3", "--seed", 1
    status, (report,) = run_json(*arguments, "--level", 4, "--minutes", 2)
    puzzle = snugfit.loads(report["puzzle"])
    assert (status, len(puzzle.opening["top"]), report["level"] >= 4) == (0, 9, True)
    assert puzzle.count(assemble=True).levels == {report["level"]: 1}


def test_chips_can_all_leave_by_an_opening_of_one_cell():
    block = specified("3x3x3", into=5, opening={"top": "#"}).block
    for seed in range(5):
        cells = list(zip(block.free, chipped(block, 1, Random(seed)), strict=True))
        bodies = [[cell for cell, own in cells if own == n] for n in range(6)]
        bodies[5] += block.fixed[0]
        assert take_apart(GRID, bodies, lambda *_: False, Search())


def test_a_run_that_cannot_pass_level_1_says_so_and_ends(caplog):
    made = snugfit.design("3x3x2", 2, opening="top", seed=1, unique=False, timeout=None)
    assert_is_real(made)
    assert (made.level, "lift out together" in caplog.text) == (1, True)


def test_a_start_is_shown_first_and_then_improved(small, tmp_path):
    small.puzzle.save(path := tmp_path / "start.toml")
    found = []
    better = snugfit.design(start=path, level=small.level + 1, seed=1, on_better=found.append)
    assert_is_real(better)
    assert (found[0].level, better.level > small.level) == (small.level, True)


def test_a_start_keeps_its_box_and_its_uneven_pieces():
    start = snugfit.Packing("2x2x2", "L3, I1, O4", opening={"top": "2x2"})
    spec = specified("2x2x2", start=start)
    assert (spec.opening, spec.block.sizes) == (start.opening, (1, 4))


def test_a_cutting_with_countless_solutions_is_passed_over():
    dominoes = tuple(cell // 2 for cell in range(24))
    spec = specified("4x3x2", into=12, unique=False)
    assert proved(spec, dominoes, 0, 0, Search()) is None


def test_a_mesh_and_a_picture(tmp_path):
    trimesh = pytest.importorskip("trimesh")
    trimesh.creation.icosphere().export(tmp_path / "ball.stl")
    status, (ball,) = run_json(
        "design", tmp_path / "ball.stl", "--size", 5, "--into", 3, "--level", 2, "--seed", 1
    )
    target = snugfit.loads(ball["puzzle"]).target
    assert (status, 57 <= len(target) < 125) == (0, True)
    (tmp_path / "steps.txt").write_text(
        "####\n####\n####\n....\n\n" + "####\n####\n####\n####\n\n" * 2
    )
    assert len(snugfit.design(tmp_path / "steps.txt", 3, level=2, seed=1).puzzle.target) == 44


def test_the_command_prints_a_puzzle_and_writes_parts(tmp_path):
    arguments = "design", "4x4x4", "--into", 3, "--level", 3, "--seed", 1
    printed = run(*arguments)
    status, (report,) = run_json(*arguments, "-o", tmp_path / "a.toml")
    assert (status, report["status"], report["seed"], report["solutions"]) == (0, "designed", 1, 1)
    assert (
        snugfit.loads(printed.stdout)
        == snugfit.load(tmp_path / "a.toml")
        == snugfit.loads(report["puzzle"])
    )
    assert f"level {report['level']} after" in printed.stderr
    assert run(*arguments, "-o", tmp_path / "a.stl", "--unit", 8).exit_code == 0
    assert run(*arguments, "-o", tmp_path / "b.stl", "--unit", -8).exit_code == 2


@pytest.mark.parametrize(("bed", "status"), [("200x200", 0), ("20x20", 2)])
def test_writing_parts_never_loses_the_design(tmp_path, bed, status):
    arguments = "design", "4x4x4", "--into", 3, "--level", 3, "--seed", 1
    result = run(*arguments, "-o", tmp_path / "a.stl", "--bed", bed)
    assert (result.exit_code, result.stdout) == (status, run(*arguments).stdout)


def test_a_phrase_gives_its_target_unless_that_wraps():
    assert len(snugfit.design("any I2 in 4x4x3", 3, level=1, seed=1).puzzle.target) == 48
    with pytest.raises(InputError, match="wraps"):
        snugfit.design("any I2 in 4x4x3 torus", 3, level=1)


def test_a_run_that_finds_nothing_says_what_to_try():
    assert "more pieces" in run("design", "4x4x4", "--into", 3, "--minutes", 0).stdout


def test_the_time_limit_keeps_the_best(small, tmp_path):
    small.puzzle.save(start := tmp_path / "start.toml")
    arguments = "design", "--start", start, "--minutes", 0.02, "-o", tmp_path / "best.toml"
    assert run_json(*arguments)[1][0]["status"] == "designed"
    status, (report,) = run_json(*arguments, "--level", 99)
    assert (status, report["status"]) == (3, "stopped")
    assert snugfit.load(tmp_path / "best.toml") == snugfit.loads(report["puzzle"])
    status, (report,) = run_json("design", "4x4x4", "--into", 3, "--minutes", 0)
    assert (status, report["puzzle"]) == (3, None)


def test_ctrl_c_keeps_the_best(small, tmp_path):
    with spawn(
        "design", "5x5x5", "--into", 4, "--level", 999, "-o", tmp_path / "a.toml"
    ) as process:
        while "level" not in process.stderr.readline():
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 130
    assert snugfit.load(tmp_path / "a.toml").solve(assemble=True)


def test_a_checkpoint_resumes_to_the_same_design(tmp_path):
    whole = []
    snugfit.design("5x5x5", 4, level=15, seed=1, on_better=whole.append)
    assert len(whole) > 1
    checkpoint, rest = tmp_path / "run.db", []
    snugfit.design("5x5x5", 4, level=whole[0].level, seed=1, checkpoint=checkpoint)
    with pytest.raises(Stopped):
        snugfit.design("5x5x5", 4, level=999, seed=1, checkpoint=checkpoint, timeout=0)
    snugfit.design("5x5x5", 4, level=15, seed=1, checkpoint=checkpoint, on_better=rest.append)
    assert rest == whole
    with pytest.raises(InputError, match="another"):
        snugfit.design("5x5x5", 5, level=12, seed=1, checkpoint=checkpoint)


def test_a_cluster_gives_the_same_design(small):
    distributed = pytest.importorskip("distributed")
    with distributed.Client(processes=False, n_workers=2, dashboard_address=None) as client:
        assert snugfit.design("4x4x4", 4, level=5, seed=2, cluster=client) == small


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("4x4x4", "how many pieces"),
        ("--into 3", "name a target"),
        ("4x4x4 --into 25", "from 2 to 24"),
        ("4x4x4 --into 3 --voids 9", "hides only 8 cells"),
        ("4x4x4 --into 3 --voids 0 --level 2", "always 1"),
        ("4x4x4 --into 3 --opening top --level 2", "make the opening smaller"),
        ("4x4x4 --into 3 --opening top=5x1", "larger than the top"),
        ("4x4x4 --into 3 --frame 4x4 --level 2", "frame slides off"),
        ("4x4x4 --into 3 --frame edges --opening top=2x2", "cannot slide in"),
        ("6x6 --into 3", "flat target"),
        ("40x4x4 --into 3", "the limit is 24"),
        ("4x4x4 --into 3 --size 5", "only a mesh"),
        ("4x4x4 --into 3 --spread -1", "share"),
        ("missing.stl --into 3", "no such file"),
        ("lits-example --into 3", "not a lits puzzle"),
        ("kanoodle-pyramid --into 3", "made of cubes"),
        ("4x4x4 --start soma", "another target"),
        ("somaa --into 3", "unknown file or puzzle"),
        ("4x4x4 --into 3 -o a.laser.svg", "unknown format"),
        ("--start turning-cube", "if it needs turns"),
        ("--start interlock-4 --frame edges", "into parts"),
    ],
)
def test_requests_that_cannot_be_met(arguments, cause):
    result = run("design", *arguments.split())
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


def test_a_design_with_turns_cannot_be_solved_by_slides():
    made = snugfit.design("4x4x4", 4, voids=2, level=1, seed=3, turns=True)
    assert made.solution.turns > 0
    assert made.puzzle.check(str(made.solution)) == []
    assert made.puzzle.solve(assemble=True) is None
    assert made.puzzle.count(assemble=True, turns=True).levels == {made.level: 1}


@pytest.mark.parametrize(
    ("name", "level"),
    [("interlock-4", 11), ("interlock-5", 20), ("interlock-6", 36), ("turning-cube", 5)],
)
def test_the_catalogues_designs(name, level):
    puzzle, turns = snugfit.load(name), name == "turning-cube"
    assert puzzle.count(assemble=True, turns=turns).levels == {level: 1}
    assert bool(puzzle.solve(assemble=True)) != turns


@pytest.mark.parametrize(
    ("target", "settings", "cause"),
    [
        (None, {}, "name a target"),
        ("3x3x3", {"size": 3}, "only a mesh takes a size"),
        ("3x3x3", {"frame": "4x1"}, "the frame leaves the target"),
        ("3x3x3", {"frame": "#.#"}, "the frame must be in one part"),
        ("3x3x3", {"frame": [(x, y, 1) for x in range(3) for y in range(3)]}, "leave one space"),
        (snugfit.Packing("3x3x3", "I3", optional="#"), {}, "is in view"),
        (snugfit.Packing("2x2x2", "I2", colours="chessboard"), {}, "cannot have colours"),
    ],
)
def test_targets_and_frames_that_cannot_be_cut(target, settings, cause):
    with pytest.raises(snugfit.InputError, match=cause):
        snugfit.design(target, into=3, **settings)


def test_voids_keep_to_the_optional_cells():
    target = snugfit.Packing("4x4x4", "I2", optional=[(1, 1, 1), (2, 2, 2)])
    assert specified(target, into=3).block.hidden == target.optional


def test_blanks_pass_over_an_opening_that_they_cannot_fill(tmp_path):
    path = tmp_path / "blanks.toml"
    path.write_text('target = "3x3x2"\n[Pieces.A]\nShape = "#+\\n++\\n\\n++\\n++"\ncount = 3')
    made = snugfit.design(path, opening="any", level=1, seed=1, threads=1)
    assert made.puzzle.opening
    assert made.puzzle.check(made.solution) == []
