"""How pieces get in is a rule of the puzzle, which every question honours."""

import threading

import pytest
from running import run, run_json

import snugfit
from snugfit import InputError, Packing, Stopped
from snugfit.core.errors import Failure
from snugfit.core.search import Search
from snugfit.interlock.assemble import first_number
from snugfit.interlock.most_assembled import _largest_alone
from snugfit.runs import cluster

SEALED = 'target = "2x2x2"\npieces = "2 O4"\nopening = { top = "1x1" }\n'
BOX = Packing("3x2x2", "0-4 L3, 0-3 L4, 0-2 I2", opening={"top": "2x2"})


def test_nothing_goes_through_a_small_opening():
    puzzle = snugfit.loads(SEALED)
    filling = puzzle.solve(moves="none")
    assert run("solve", "-", input=SEALED).exit_code == 1
    assert [fault.rule for fault in puzzle.check(filling)] == ["unassembled"]
    assert (puzzle.hint().status, puzzle.most().pieces) == ("unsolvable", 0)
    assert (puzzle.count().assemblable, puzzle.unique().status) == (0, "unsolvable")
    with pytest.raises(InputError, match="no solution"):
        snugfit.booklet([puzzle])
    with pytest.raises(InputError, match="no challenge"):
        snugfit.generate("packing", like=puzzle)


def test_a_challenge_in_a_container_can_be_put_together():
    card = snugfit.generate("packing", like=BOX, seed=1)
    assert card.unique(up_to="none") and card.solve().moves


@pytest.mark.parametrize("moves", ["none", "slides", "turns"])
@pytest.mark.parametrize("opening", [(), "top"])
def test_the_rule_is_kept_in_a_file(moves, opening):
    puzzle = Packing("2x2x2", "2 O4", opening=opening, moves=moves)
    assert snugfit.loads(str(puzzle)).moves == puzzle.with_title("Mine").moves == moves


def test_a_bad_rule_names_its_line():
    with pytest.raises(InputError, match=r"line 4: .*did you mean 'slides'"):
        snugfit.loads(SEALED + 'moves = "slide"')


def test_a_turn_breaks_a_rule_of_slides():
    puzzle = snugfit.load("turning-cube")
    solution = puzzle.solve(turns=True)
    assert not puzzle.check(solution) and not puzzle.check(solution, turns=True)
    assert [fault.rule for fault in puzzle.check(solution, assemble=True)] == ["move"]


def test_the_hardest_are_not_the_only_ones():
    assert (
        "4 solutions"
        in run("solve", "2 L3, 2 I1 in 2x2x2", "--assemble", "--all", "--hardest").stdout
    )
    with pytest.raises(InputError, match="'hardest' does not apply"):
        snugfit.load("soma").unique(assemble=True, hardest=True)


def stopping_once_found(monkeypatch):
    """Options that cancel a search soon after it first finds something."""
    monkeypatch.setattr("snugfit.core.search._PROGRESS_SECONDS", 0)
    monkeypatch.setattr("snugfit.runs.schedule._BATCH_SECONDS", 0)
    cancel = threading.Event()
    return {"cancel": cancel, "progress": lambda now: now.found and cancel.set(), "threads": 1}


def test_the_hardest_so_far_is_kept(monkeypatch):
    puzzle = BOX
    monkeypatch.setattr("snugfit.cover.pipeline.work.SLICE", 100)
    with pytest.raises(Stopped) as caught:
        puzzle.solve(hardest=True, **stopping_once_found(monkeypatch))
    (best,) = caught.value.solutions
    assert first_number(best) and not puzzle.check(best)


def test_so_it_is_where_solutions_are_dense(monkeypatch):
    with pytest.raises(Stopped) as caught:
        snugfit.load("dominoes-4x4x4").solve(hardest=True, **stopping_once_found(monkeypatch))
    assert first_number(*caught.value.solutions) == 1


def test_a_stopped_count_counts_what_was_asked_and_keeps_its_rows(monkeypatch):
    puzzle = Packing("3x3x2", "0-1 pentacubes", fill=False, opening={"top": "1x1"})
    cancel = threading.Event()
    options = stopping_once_found(monkeypatch) | {"cancel": cancel}
    options["progress"] = lambda now: now.fraction and cancel.set()
    with pytest.raises(Stopped) as caught:
        puzzle.count(by="pieces", **options)
    assert caught.value.at_least == 0 and len(caught.value.best) > 1


@pytest.mark.parametrize(
    ("rules", "options", "is_advised"),
    [({}, {}, True), ({}, {"symmetric": True}, False), ({"opening": {"top": "#"}}, {}, False)],
)
def test_turning_over_is_advised_only_if_it_would_help(rules, options, is_advised):
    puzzle = Packing("###\n..#", {"L": "###\n#.."}, flip=False, **rules)
    assert ("Turning pieces over" in puzzle.unique(**options).reason) == is_advised


def test_a_symmetric_outline_is_no_symmetric_tiling():
    assert (
        "the tiling that must be symmetric" in run("solve", "F, T inside 5x5", "--symmetric").stdout
    )


def test_solve_shows_a_burr_that_can_be_put_together(data, monkeypatch):
    path = data / "burrtools/PelikanBurr.xmpuzzle"
    monkeypatch.setattr("snugfit.questions.solving._ASSEMBLING_SECONDS", 600)
    _, (answer,) = run_json("solve", path)
    (solution,) = answer["solutions"]
    assert solution["level"].startswith("98") and not snugfit.load(path).check(solution)


def test_or_else_says_what_it_does_not_know(monkeypatch):
    assert "cannot put together this filling or any other" in run("solve", "turning-cube").stdout
    monkeypatch.setattr("snugfit.questions.solving._ASSEMBLING_SECONDS", 0)
    status, (answer,) = run_json("solve", "turning-cube")
    assert status == 0 and "It is not known" in answer["warning"]
    assert "warning" not in run_json("solve", "soma")[1][0]


def test_the_solid_six_piece_burrs(data):
    counts = snugfit.load(data / "burrtools/SolidSixPieceBurrs.xmpuzzle").count(assemble=True)
    assert (counts.assemblable, counts.assemblable_up_to_rotation) == (179, 314)


def test_a_checkpoint_is_held_to_the_order_of_the_placements(tmp_path, monkeypatch):
    BOX.count(checkpoint=tmp_path / "run.db")
    ordered = snugfit.packing.search.encode.Encoding._places
    monkeypatch.setattr(
        "snugfit.packing.search.encode.Encoding._places", lambda *given: ordered(*given)[::-1]
    )
    with pytest.raises(Failure, match="not in the checkpoint's order"):
        BOX.count(checkpoint=tmp_path / "run.db")


def test_a_cluster_compares_all_the_source(monkeypatch):
    before, read = cluster.release.__wrapped__(), cluster.Path.read_text
    monkeypatch.setattr(
        cluster.Path,
        "read_text",
        lambda path, *_, **__: read(path, "utf-8") + "#" * (path.name == "encode.py"),
    )
    assert cluster.release.__wrapped__() != before


def test_a_filling_that_is_given_moves_keeps_its_seed_and_symmetries(monkeypatch):
    monkeypatch.setattr("snugfit.interlock.assemble._lifts_apart", lambda _: False)
    monkeypatch.setattr("snugfit.interlock.assemble.level", lambda _: "2")
    monkeypatch.setattr("snugfit.packing.check.rules.Checker.__call__", lambda *_: [])
    _, (answer,) = run_json("solve", "2 2x2 in 2x2x2", "--symmetric", "--random", "--seed", 5)
    (solution,) = answer["solutions"]
    assert solution["moves"] and solution["symmetries"] and solution["seed"] == 5


def test_the_largest_single_piece_is_sought_under_the_time_limit():
    cancel, loose = threading.Event(), snugfit.load("0-1 L3 inside 2x2")
    filled = loose.most()
    cancel.set()
    with pytest.raises(snugfit.Stopped):
        _largest_alone(loose, filled, 1, Search(cancel=cancel))


def test_a_checkpoint_of_every_filling_says_how_to_resume(tmp_path):
    every = BOX.count(moves="none", checkpoint=tmp_path / "run.db")
    with pytest.raises(InputError, match="set the moves to none"):
        BOX.count(checkpoint=tmp_path / "run.db")
    assert BOX.count(moves="none", checkpoint=tmp_path / "run.db") == every


def test_the_most_pieces_that_go_together_may_be_one():
    ring = [(x, y, 0) for x in range(3) for y in range(3) if (x, y) != (1, 1)]
    link = [(x + 1, 1, y - 1) for x, y, _ in ring]
    chain = Packing([*ring, *link], {"ring": ring, "link": link})
    assert (chain.most().pieces, chain.most(assemble=True).pieces) == (2, 1)
    assert chain.most(assemble=True, cells=True).cells == 8


@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
def test_solve_warns_of_a_locked_filling_on_every_grid_that_slides(grid):
    def solved(core):
        rest = sorted(Packing("5x3x3", "1x1", grid=grid).target - {core})
        puzzle = Packing("5x3x3", {"rest": rest, "core": [core]}, grid=grid)
        return run_json("solve", "-", input=str(puzzle))[1][0]

    warning = solved((3, 1, 1))["warning"]
    assert "interlock" in warning and ("Turns may" in warning) == (grid == "square")
    assert "warning" not in solved((3, 1, 0))


@pytest.mark.parametrize("format", ["svg", "pdf", "txt", "xmpuzzle"])
def test_moves_that_break_the_rules_can_be_shown(format):
    puzzle = Packing("3x1", "3 I1")
    values = puzzle.solve().to_json()

    def with_moves(*groups):
        moves = [{"pieces": pieces, "by": [1, 0, 0], "joins": True} for pieces in groups]
        return puzzle.solution_from_json(values | {"moves": moves})

    across_groups = with_moves([0, 1], [0])
    assert [each.rule for each in puzzle.check(across_groups)] == ["move"]
    assert across_groups.dumps(format)
    with pytest.raises(InputError, match="a move needs pieces"):
        with_moves([])


@pytest.mark.parametrize("format", ["svg", "glb"])
def test_a_piece_off_the_grid_is_not_drawn(format):
    puzzle = Packing("1x1x1", {"A": "1x1x1"}, grid="rhombic")
    solution = puzzle.solution_from_json({"pieces": [{"name": "A", "cells": [[2, 2, 2]]}]})
    with pytest.raises(InputError, match=r"the piece A has \[2, 2, 2\], but on the rhombic grid"):
        solution.dumps(format)
