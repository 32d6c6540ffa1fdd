import gzip
import io
import json
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np
import pytest
import trimesh
from burrtools_samples import CUBE_FILES, TRAY
from hypothesis import given, settings
from pypdfium2 import PdfDocument
from running import run, run_json
from strategies.packing import packings

import snugfit
from snugfit import Packing, Piece
from snugfit.interlock.assemble import first_number
from snugfit.interlock.moves import Move
from snugfit.packing.formats.burrtools.write import xmpuzzle

OTHER_FILES = """
    12PieceSeparation AugmentedSecondStellation BallRoom Bermuda BrokenSticks DiagonalCube
    FourPieceTetrahedron HexSticks PermutatedThirdStellation PiecesOfEight Prisgon
""".split()  # noqa: SIM905

# A closed box, with room for one cube inside.
SHELL = [(x, y, z) for x in range(3) for y in range(3) for z in range(3) if (x, y, z) != (1, 1, 1)]


counted = cache(Packing.count)  # most puzzles read back equal, and need not be counted again


@pytest.fixture
def index(data):
    return {
        entry["file"]: entry
        for entry in json.loads((data / "burrtools/index.json").read_text())["files"]
    }


@pytest.mark.parametrize("name", [*CUBE_FILES, "Prisgon", "Bermuda"])
def test_counts_and_levels_equal_burrtools(name, data, index):
    entry, path = index[f"{name}.xmpuzzle"], data / f"burrtools/{name}.xmpuzzle"
    found = {"assemblies": 0, "solutions": 0}
    for puzzle, problem in zip(snugfit.load_all(path), entry["problems"], strict=True):
        count = puzzle.count(assemble=True)
        found["assemblies"] += count.up_to_symmetry
        found["solutions"] += count.assemblable
        shown = [first_number(each) for each in islice(puzzle.solutions(assemble=True), 12)]
        assert len(shown) == min(12, count.assemblable) and set(shown) <= set(count.levels)
        if firsts := {int(level.split(".")[0]) for level in problem["levels"]}:
            assert set(count.levels) == firsts
    assert found.items() <= entry["burrtools_0_7_1_summed_over_problems"].items()


def test_count_assemble(data):
    _, (line,) = run_json("count", data / "burrtools/CubeInCage.xmpuzzle", "--assemble")
    assert (line["up_to_symmetry"], line["assemblable"]) == (96, 1)


@pytest.mark.parametrize("name", [*CUBE_FILES, *OTHER_FILES])
def test_files_survive_writing(name, data, index, tmp_path):
    original, copy = data / f"burrtools/{name}.xmpuzzle", tmp_path / "copy.xmpuzzle"
    assert run("convert", original, "-o", copy).exit_code == 0
    assert snugfit.load_all(copy) == snugfit.load_all(original)
    for puzzle, problem in zip(
        snugfit.load_all(copy), index[original.name]["problems"], strict=True
    ):
        stored = puzzle.read_solutions(original) if problem["saved_solutions"] else []
        afresh = xmpuzzle(puzzle, stored)
        assert (
            counted(snugfit.loads(afresh)) == counted(snugfit.loads(str(puzzle))) == counted(puzzle)
        )
        if stored:
            assert puzzle.read_solutions(copy) == puzzle.read_solutions(afresh) == stored
            assert (len(stored), puzzle.check(copy)) == (problem["saved_solutions"], [])


@pytest.mark.parametrize("name", OTHER_FILES)
def test_other_grids_give_burrtools_assemblies(name, data, index):
    entry, path = index[f"{name}.xmpuzzle"], data / f"burrtools/{name}.xmpuzzle"
    found = sum(counted(puzzle).up_to_symmetry for puzzle in snugfit.load_all(path))
    assert found == entry["burrtools_0_7_1_summed_over_problems"]["assemblies"]


def test_problems_hole_limits_and_hotspots(tmp_path):
    (path := tmp_path / "tray.xmpuzzle").write_text(TRAY)
    assert [(line["problem"], line["total"]) for line in run_json("count", path)[1]] == [
        (0, 3),
        (1, 1),
    ]
    assert run("check", path, "--problem", 0).exit_code == 0
    path.write_text(TRAY.replace("3 0 0 0 x", "1 0 0 0 x"))
    assert run("check", path, "--problem", 0).exit_code == 1
    assert run("convert", path, "--to", "toml").exit_code == 2


def test_random_puzzles_survive_writing():
    solvable = set()

    @settings(max_examples=35)
    @given(packings().filter(lambda puzzle: puzzle.flip and not puzzle.placed))
    def survives(puzzle):
        solution = puzzle.solve()
        if solution:
            content = solution.dumps("xmpuzzle")
            again = snugfit.loads(content)
            assert (again.count(), again.check(content)) == (puzzle.count(), [])
            solvable.add(puzzle)

    survives()
    assert len(solvable) > 10


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<?xml version="1.0"?><!DOCTYPE p [<!ENTITY a "aa">]><puzzle>&a;</puzzle>', "DOCTYPE"),
        (gzip.compress(b" " * 2**26, 1), "unpacks to more than"),
        (
            TRAY.replace('x="4" y="1" z="1"', 'x="9999" y="9999" z="9999"').encode(),
            "too many cells",
        ),
        (b"<puzzle>" + b"<a>" * 1000, "too many levels"),
    ],
    ids=["entities", "gzip bomb", "dimensions", "depth"],
)
def test_hostile_files_are_refused_in_little_memory(content, cause):
    capped = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))"
    command = [
        sys.executable,
        "-c",
        f"{capped}\nfrom snugfit.cli import main\nmain()",
        "count",
        "-",
    ]
    result = subprocess.run(command, input=content, capture_output=True)
    assert (result.returncode, cause in result.stderr.decode()) == (2, True)


def test_a_locked_packing_comes_apart_only_as_a_group():
    locked = Packing("3x3x3", {"box": SHELL, "cube": "1x1"})
    assert (locked.count(assemble=True).assemblable, locked.solve(assemble=True)) == (0, None)
    assert "turning moves are not searched" in locked.unique(assemble=True).reason
    caged = [Piece("box", SHELL, groups={1: 1}), Piece("cube", "1x1", groups={1: 1})]
    assert Packing("3x3x3", caged).solve(assemble=True) is None
    with_lid = Packing("3x3x4", [*caged, Piece("lid", "3x3")])
    assert len(snugfit.loads(str(with_lid)).solve(assemble=True).moves) == 1


def test_the_y_cube_can_be_built(tmp_path):
    text = run("solve", "y-cube", "--assemble").stdout
    assert text.count("Bring in") == 24
    assert run("check", "y-cube", "-", input=text).exit_code == 0
    assert run("solve", "soma", "--assemble", "-o", tmp_path / "steps.pdf").exit_code == 0
    assert len(PdfDocument((tmp_path / "steps.pdf").read_bytes())) == 3


@pytest.mark.parametrize(
    ("rule", "moves"),
    [
        (None, [Move((0,), (1, 0, 0), True)]),
        ("collision", [Move((0,), (-2, 0, 0), True)]),
        ("move", [Move((0, 1), (1, 0, 0), True)]),
        ("unassembled", [Move((0,), (1, 0, 0), False)]),
    ],
)
def test_the_replay_checks_each_rule(rule, moves):
    solution = replace(Packing("2x1", [Piece("cube", "1x1", 2)]).solve(), moves=moves)
    assert [found.rule for found in solution.puzzle.check(solution)] == [rule] * bool(rule)


def test_a_piece_must_start_clear():
    solution = Packing("1x1x2", [Piece("a", "1x1"), Piece("b", "1x1")]).solve()
    tall = Packing("#.\n..\n\n##\n#.\n\n#.\n..", {"rod": "3x1", "cube": [(0, 0), (1, 1)]}).solve()
    assert solution.puzzle.check(replace(solution, moves=[Move((0,), (0, 0, 1), True)])) == []
    assert [
        v.rule for v in tall.puzzle.check(replace(tall, moves=[Move((1,), (0, 0, 1), True)]))
    ] == ["move"]


EDGE_ON = "##\n#.\n\n.#\n.#\n\n..\n##\n\n..\n#."
PINCHED = "###\n#.#\n##.\n\n###\n#.#\n###"


@pytest.mark.parametrize("format", ["stl", "3mf", "glb"])
@pytest.mark.parametrize("clearance", [0, 0.4])
@pytest.mark.parametrize("shape", [EDGE_ON, PINCHED, "#.\n.#", "2x2x2"])
def test_meshes_are_watertight(shape, clearance, format):
    solution = Packing(shape, {"A": shape}).solve()
    content = solution.dumps(format, unit=8, clearance=clearance)
    mesh = trimesh.load(io.BytesIO(content), format, force="mesh")
    mesh.merge_vertices()
    assert mesh.is_volume
    cubes = mesh.volume / (0.008 if format == "glb" else 8) ** 3
    assert 0.8 < cubes / len(solution.pieces[0].cells) < 1
    if shape == "2x2x2" and clearance and format != "glb":
        assert np.allclose(mesh.extents, 15.6, atol=0.001)


def test_a_printed_piece_keeps_its_handedness(tmp_path):
    def twist(name):
        run(
            "convert",
            f"{name} in 2x2x2",
            "-o",
            tmp_path / "piece.stl",
            "--unit",
            1,
            "--clearance",
            0,
        )
        mesh = trimesh.load(tmp_path / "piece.stl")
        corners = np.round(mesh.vertices).astype(int).tolist()
        cubes = [c for c in np.ndindex(2, 2, 2) if (2 * np.array(c)).tolist() in corners]
        return Packing(cubes, {name: name}).solve() is not None

    assert twist("A4")
    assert twist("B4")


@pytest.mark.parametrize("written_opening", ["top", ()])
def test_a_stored_solution_is_checked_against_a_puzzle_with_a_container(written_opening, tmp_path):
    puzzle = snugfit.Packing("3x2", "2 L3", opening="top")
    solution = puzzle.changed(opening=written_opening).solve()
    solution.save(path := tmp_path / "solved.xmpuzzle")
    (stored,) = puzzle.read_solutions(path)
    assert (set(stored.pieces), puzzle.check(path)) == (set(solution.pieces), [])


def test_a_container_does_not_hide_what_cannot_be_written():
    with pytest.raises(snugfit.InputError, match="cannot hold one-sided pieces"):
        snugfit.Packing("3x2", "2 L3", opening="top", flip=False).dumps("xmpuzzle")


@pytest.mark.parametrize("name", ["I1", "other"])
def test_a_piece_with_no_slot_is_not_dropped(name):
    pieces = [{"name": "I1", "cells": [[0, 0]]}, {"name": name, "cells": [[1, 0]]}]
    solution = snugfit.Packing("2x1", "I1").solution_from_json({"pieces": pieces})
    with pytest.raises(snugfit.InputError, match=f"more copies of {name}"):
        solution.dumps("xmpuzzle")
