"""Packings on every grid: their counts, their text, their files and their pictures."""

import io
import json
import random
from itertools import combinations

import pytest
import trimesh
from oracles import grids as real
from running import run, run_json

import snugfit
from snugfit import InputError, Packing, Piece
from snugfit.fabricate.bodies import body
from snugfit.geometry.grids import GRID_NAMES, grid_named
from snugfit.packing.formats.burrtools.grids import GRID_TYPES, rotations_of
from snugfit.packing.pictures.draw import packed
from snugfit.pictures.picture import Label

# Small and symmetric, so that the three counts differ.
TARGETS = {
    "square": ["3x3", "2x2x2"],
    "hex": ["hexagon 2", "triangle 4", "rhombus 2x2x2", "rhombus 4x2"],
    "triangle": ["hexagon 1", "triangle 3", "rhombus 2x1x2", "rhombus 3x2"],
    "sphere": ["pyramid 2", "tetrahedron 3", "3x3", [(0, 0, 0), (1, 1, 0), (2, 2, 0)]],
    "rhombic": [[c for c in Packing("1x1", {"A": "1x1"}, grid="rhombic").target if c[2] < 2]],
    "tetra-octa": ["1x1", "2x1"],
}
TARGETS["sphere"].append(
    [(0, 0, 0), *(c for c in grid_named("sphere").neighbours((0, 0, 0)) if not sum(c))]
)
each_grid = pytest.mark.parametrize("grid", GRID_NAMES)


def three(count):
    return [count.total, count.up_to_rotation, count.up_to_symmetry]


def random_puzzle(grid, seed):
    """The target cut at random, so that there is a solution, with alike parts as copies."""
    chance, geometry = random.Random(seed), grid_named(grid)
    shape = TARGETS[grid][seed % len(TARGETS[grid])]
    target = sorted(Packing(shape, [Piece("A", shape, grid=grid)], grid=grid).target)
    optional = chance.sample(target, chance.choice([0, 0, 1]))
    free, parts = set(target), []
    while free:
        part = [chance.choice(sorted(free))]
        for _ in range(chance.randint(1, 4)):
            near = {n for cell in part for n in geometry.neighbours(cell)} & free - set(part)
            part += chance.sample(sorted(near), min(len(near), 1))
        free -= set(part)
        alike = (p for p in parts if len(p[0]) == len(part) and real.motions(grid, part, p[0]))
        if earlier := next(alike, None):
            earlier.append(part)
        else:
            parts.append([part])
    pieces = [
        Piece(f"P{n}", copies[0], (len(copies) - chance.randint(0, 1), len(copies)))
        for n, copies in enumerate(parts)
    ]
    return Packing(target, pieces, optional=optional, grid=grid)


@each_grid
def test_random_puzzles_match_real_geometry(grid):
    counts = []
    for seed in range(12):
        puzzle = random_puzzle(grid, seed)
        counts.append(real.three_counts(puzzle))
        assert three(puzzle.count(threads=1)) == counts[-1], puzzle
        assert len(list(puzzle.solutions(threads=1))) == counts[-1][2]
    assert sum(total > classes > 0 for total, classes, _ in counts) > 3


@each_grid
def test_text_and_files_read_back(grid):
    for seed in range(10):
        puzzle = random_puzzle(grid, seed)
        solution = puzzle.solve()
        stuck = puzzle.changed(placed=solution.pieces[:1])
        for each in (puzzle, stuck):
            again = snugfit.loads(str(each))
            assert (again.changed(pieces=each.pieces), again.count()) == (each, each.count())
        formats = ["txt", "json"] + ["xmpuzzle"] * (grid != "hex")
        for format in formats:
            (again,) = puzzle.read_solutions(solution.dumps(format))
            assert set(again.pieces) == set(solution.pieces)
        if grid != "hex":
            assert snugfit.loads(puzzle.dumps("xmpuzzle")).count() == puzzle.count()


@each_grid
def test_the_checker_knows_the_same_placements_as_real_geometry(grid):
    verdicts = set()
    for seed in range(5):
        puzzle, chance = random_puzzle(grid, seed), random.Random(seed)
        piece, target = max(puzzle.pieces, key=lambda p: len(p.cells)), sorted(puzzle.target)
        loose = Packing(target, [piece.with_count(1, 1)], optional=target, grid=grid)
        places = set(map(frozenset, real.motions(grid, piece.cells, target)))
        for cells in [*places, *(chance.sample(target, len(piece.cells)) for _ in range(60))]:
            is_sound = not loose.check({"pieces": [{"name": piece.name, "cells": list(cells)}]})
            assert is_sound == (frozenset(cells) in places)
            verdicts.add(is_sound)
    assert verdicts == {True, False}


@each_grid
def test_pictures_and_watertight_meshes(grid):
    solution = random_puzzle(grid, 1).solve()
    assert b"<svg" in solution.dumps("svg")
    assert b"<svg" in solution.puzzle.dumps("svg")
    meshes = trimesh.load(io.BytesIO(solution.dumps("3mf")), "3mf").geometry.values()
    assert [mesh.is_watertight for mesh in meshes] == [True] * len(solution.pieces)
    pieces = (body(cells, solution.puzzle.geometry, 0.01) for _, cells in solution.pieces)
    for one, other in combinations(pieces, 2):
        assert len(one.decompose()) == len(other.decompose()) == 1
        assert one.min_gap(other, 1) > 0.01


def test_published_counts(data):
    puzzles = json.loads((data / "packing/grids.json").read_text())
    for each in puzzles if isinstance(puzzles, list) else puzzles["puzzles"]:
        count = Packing(each["target"], each["pieces"], grid=each["grid"]).count()
        assert (count.total, count.up_to_symmetry) == (each["total"], each["up_to_symmetry"])


@pytest.mark.parametrize("grid", GRID_TYPES)
def test_burrtools_numbers_every_rotation_once(grid):
    assert sorted(rotations_of(grid_named(grid))) == sorted(grid_named(grid).rotations)


@pytest.mark.parametrize(
    ("name", "size"),
    {
        "trominoes": 2,
        "heptominoes": 108,
        "one-sided heptominoes": 196,
        "hexacubes": 166,
        "tetrahexes": 7,
        "one-sided-pentahexes": 33,
        "hexiamonds": 12,
        "one-sided-hexiamonds": 19,
        "tetraspheres": 25,
        "blokus": 21,
    }.items(),
)
def test_sets(name, size):
    assert len(snugfit.piece_set(name)) == size


@pytest.mark.parametrize(
    ("puzzle", "total"),
    [
        ("hexiamonds in rhombus 6x6", 624),
        ("hexiamonds-6x6", 624),
        ("tetrahexes in 4x7", 18),
        ("tetrahexes in a triangle 7", 0),
        ("12 diamonds in hexagon 2", 20),
        ("0-9 dihexes, monohexes in hexagon 2", 20),
        ("kanoodle-pyramid", 2_448),
        ("kanoodle in pyramid 5", 2_448),
        ("katamino", 4_040),
        ("genius-square:A6,B1,B5,D1,E3,F2,F4", 11),
        ("genius-square:a1 a3 a4 a5 a6 e3 e4", 22_317),
        ("12 trispheres in tetrahedron 2", 0),
    ],
)
def test_phrases_and_toys(puzzle, total):
    assert snugfit.load(puzzle).count().total == total


@pytest.mark.parametrize("day", ["02-29", "05-01", "5-1"])
def test_a_weekday_needs_a_year(day):
    with pytest.raises(InputError, match="the weekday needs a year") as refusal:
        snugfit.load(f"weekday-calendar:{day}")
    example = snugfit.load(str(refusal.value).split()[-1])
    assert example.title.split()[-2:] == snugfit.load(f"calendar:{day}").title.split()[-2:]


def test_a_day_that_no_year_has_is_no_date():
    with pytest.raises(InputError, match=r"not a date such as 2026-05-01$"):
        snugfit.load("weekday-calendar:02-30")


def test_a_calendar_leaves_its_date_open():
    puzzle = snugfit.load("weekday-calendar:2026-12-25")
    assert sorted(puzzle.labels[c] for c in puzzle.labels.keys() - puzzle.target) == [
        "25",
        "Dec",
        "Fri",
    ]
    assert puzzle.title.endswith("Friday 25 December")
    assert snugfit.loads(str(puzzle)).labels == puzzle.labels
    shapes = packed(puzzle, puzzle.solve().pieces).shapes
    assert "Fri" in [shape.text for shape in shapes if isinstance(shape, Label)]


def test_pictures_as_typed():
    flower = Packing(" # #\n# + #\n # #", "3 dihexes", grid="hex")
    assert flower.target == Packing(flower.target, "dihexes", grid="hex").target
    assert three(flower.count()) == [2, 1, 1]
    assert str(snugfit.load("3 diamonds in hexagon 1").solve()).splitlines()[0].count("/") == 2
    assert len(Packing("  ^\n ^v^\n^v^v^", "9 moniamonds", grid="triangle").solve().pieces) == 9
    assert Packing("^v^\nv^v", "3 diamonds", grid="triangle").count().total == 2


def test_colours_and_one_sided_pieces():
    bar = Piece("A", "^v^", 2, colours="B#B", grid="triangle")
    assert Packing("hexagon 1", [bar], grid="triangle").count().total == 3
    assert Packing("hexagon 1", [bar], grid="triangle", colours="chessboard").count().total == 0
    hook, mirrored = "# # #\n     #", " # # #\n#"
    assert Packing(mirrored, {"J": hook}, grid="hex").count().total == 1
    assert Packing(mirrored, {"J": hook}, grid="hex", flip=False).count().total == 0


def test_a_target_from_a_file(tmp_path):
    (tray := tmp_path / "tray.txt").write_text("####\n####\n")
    assert run_json("count", f"2 L4 in {tray}")[1][0]["total"] == 2
    (toy := tmp_path / "toy.toml").write_text(str(snugfit.load("kanoodle-pyramid")))
    assert snugfit.load(f"iq-puzzler-pro in {toy}") == snugfit.load("iq-puzzler-pro-pyramid")


def test_a_stuck_pyramid_from_a_file(tmp_path):
    layers = "#  ## ##  ### #KK #KK  #### #### #### ####  FF### F#### ####B ###BB ###BB"
    (path := tmp_path / "stuck.txt").write_text(layers.replace(" ", "\n"))
    assert snugfit.load(f"kanoodle-pyramid in {path}").solve()
    assert snugfit.load(f"kanoodle in {path} on sphere").solve()
    assert snugfit.load(f"kanoodle in {path}").solve()
    assert "read as cubes" in snugfit.load(f"kanoodle in {path} on square").unique().reason


def test_labels_follow_the_rows_of_hexagons():
    text = 'pieces = "3 dihexes"\ntarget = """\n # #\n# # #\n # #"""\nblocked = ["d"]\n'
    puzzle = snugfit.loads(text + 'labels = """\n a b\nc d e\n f g"""')
    assert (puzzle.count().total, snugfit.loads(str(puzzle)).labels) == (2, puzzle.labels)


def test_a_checkpoint_tells_grids_apart(tmp_path):
    path, pieces = tmp_path / "count.db", [Piece("D", [(0, 0), (1, 0)], 2)]
    cells = [(0, 0), (1, 0), (0, 1), (1, 1)]
    assert Packing(cells, pieces, grid="hex").count(checkpoint=path).total == 2
    with pytest.raises(InputError, match="another"):
        Packing(cells, pieces).count(checkpoint=path)


@pytest.mark.parametrize("size", ["hexagon 3 on hex", "hexagon 2 on triangle", "pyramid 3"])
def test_generating(size):
    assert snugfit.generate("packing", size=size, seed=1).unique().status == "unique"


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Packing("2x2", "soma", grid="hexx"), "did you mean 'hex'"),
        (lambda: Packing("6x6", "hexiamonds", grid="square"), "lie on the triangle grid"),
        (lambda: Packing([(1, 0, 0)], "monospheres", grid="sphere"), "even sum"),
        (lambda: Packing("##\n##", "dihexes", grid="hex"), "one space between cells"),
        (lambda: Packing("v^", "diamonds", grid="triangle"), "one more '.'"),
        (lambda: Packing("3x3", "kanoodle", grid="sphere", flip=False), "one-sided on the sphere"),
        (lambda: snugfit.load("soma in pyramid 4"), "made of cubes"),
        (lambda: snugfit.load("pentominoes in hexagon 4"), "square grid has no hexagon"),
        (lambda: snugfit.load("tetrahexes in hexagon 3x4"), "given by its side"),
        (lambda: snugfit.load("tetrahexes-4x7").dumps("xmpuzzle"), "cannot hold the hex grid"),
        (lambda: snugfit.load("genius-square:A1,A2,A3,A4,A5,A6,G7"), "unknown label 'G7'"),
        (lambda: snugfit.load("genius-square:A1,A2,A3,A4,A5,A6,a1"), "blocked twice"),
        (lambda: snugfit.load("genius-square:A1"), "7 blockers"),
        (lambda: snugfit.load("kanoodle-pyramid").solve(assemble=True), "on the sphere grid"),
    ],
)
def test_what_is_refused(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()


def test_a_short_row_is_not_read_as_a_solution():
    text = str(snugfit.load("tetrahexes-4x7").solve()).splitlines()
    text[2] = text[2][:-3]
    result = run("check", "tetrahexes-4x7", "-", input="\n".join(text))
    assert "line 3: expected 7 labels" in result.stderr
