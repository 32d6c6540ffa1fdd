"""Taking packings apart: the kernel and its twin, containers, jobs, and what is written."""

import gzip
import json
import random
from collections import Counter
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from distributed import Client
from running import run, run_json

import snugfit
from snugfit import InputError, Packing, Piece
from snugfit.core.search import Search
from snugfit.interlock import judging
from snugfit.interlock.assemble import assembly, first_number
from snugfit.kernels.motion import engine
from snugfit.kernels.motion.engine import Disassembler
from snugfit.kernels.motion.plain import PlainSpace
from snugfit.kernels.motion.shapes import Shapes, places_of
from snugfit.kernels.motion.state import Assemblies
from snugfit.packing.pictures.step_pictures import solution_pages
from snugfit.packing.pieces import Placement

TARGETS = {"square": "5x5x5", "triangle": "rhombus 4x4x4", "hex": "rhombus 5x5x4"}
# Two L trominoes and two cubes in a cube with a small hole.
BOX = Packing("2x2x2", "2 L3, 2 I1", opening={"top": "##"})


def tangled(grid, seed):
    """A few winding pieces, in a maze that takes some of the other cells."""
    chance = random.Random(seed)
    whole = Packing(TARGETS[grid], {"A": [(0, 0)]}, grid=grid)
    free, near = set(whole.target), whole.geometry.neighbours
    inner = sorted(cell for cell in free if free.issuperset(near(cell)))
    parts = [[cell] for cell in chance.sample(inner, chance.randint(1, 3))]
    free -= {part[0] for part in parts}
    for _ in range(chance.randint(3, 12)):
        part = chance.choice(parts)
        ends = (sorted(free.intersection(near(cell), inner)) for cell in reversed(part))
        if choices := next(filter(None, ends), None):
            part.append(chance.choice(choices))
            free.remove(part[-1])
    parts.append(chance.sample(sorted(free), int(len(free) * chance.uniform(0.2, 0.7))))
    free -= set(parts[-1])
    pieces = {f"P{n}": part for n, part in enumerate(parts)}
    puzzle = Packing(whole.target, pieces, optional=free, grid=grid)
    return puzzle, tuple(Placement.of(*each) for each in pieces.items())


@pytest.mark.parametrize("grid", TARGETS)
def test_the_kernel_matches_its_twin_and_the_replay(grid, monkeypatch):
    monkeypatch.setattr(engine, "_FIRST_POSITIONS", 2)
    monkeypatch.setattr(engine, "_SLICE", 1_000)
    lengths = Counter()
    for seed in range(60):
        puzzle, placements = tangled(grid, seed)
        bodies = [cells for _, cells in placements]
        start = tuple(range(len(bodies))), ((0, 0, 0),) * len(bodies)
        route = PlainSpace(puzzle.geometry, bodies, Search()).shortest_split(*start)
        kernel = Disassembler(Shapes(puzzle.geometry, bodies), len(bodies))
        assert kernel.shortest_split(*start, Search()) == route
        lengths[len(route or ())] += 1
        if solution := assembly(puzzle, placements, Search()):
            assert puzzle.check(solution) == puzzle.check(str(solution)) == []
    assert ({0, 1} if grid == "hex" else {0, 1, 2}) <= set(lengths)  # hexagons seldom have room


def test_over_64_bodies_come_apart_as_the_twin_says():
    burr = [cells for _, cells in snugfit.load("interlock-4").solve().pieces]
    bodies = [*burr, *([(x, y, 4)] for x in range(9) for y in range(9))]
    kernel = Disassembler(Shapes(BOX.geometry, bodies), len(bodies))
    plain = PlainSpace(BOX.geometry, bodies, Search())
    for members in (tuple(range(len(bodies)))[::-1], (0, 1, 2)):
        start = members, ((0, 0, 0),) * len(members)
        assert kernel.shortest_split(*start, Search()) == plain.shortest_split(*start)
    assert snugfit.load("100 I2 in 10x10x2").solve(assemble=True).level == "1"


def test_a_disassembler_resumes_in_the_middle_of_an_assembly(monkeypatch):
    monkeypatch.setattr(engine, "_SLICE", 1)
    bodies = [cells for _, cells in snugfit.load("interlock-4").solve().pieces]
    places = np.tile(places_of(np.arange(len(bodies)), np.zeros(3, int)), 3)
    places[len(bodies)] += 50  # the second assembly has a piece out already
    chosen = np.arange(len(places))
    starts = np.arange(4) * len(bodies)
    assemblies = Assemblies(places, np.zeros_like(places), len(places), chosen, starts)

    def levels_and_effort(resumes):
        kernel = Disassembler(Shapes(BOX.geometry, bodies), len(bodies))
        kernel.start(assemblies)
        levels, effort = [], 0
        while not kernel.advance():
            effort += kernel.effort
            if resumes:
                levels += kernel.levels.tolist()
                kernel.resume(assemblies._replace(starts=starts[len(levels) :]))
        return levels + kernel.levels.tolist(), effort

    unbroken = levels_and_effort(resumes=False)
    assert unbroken[0][0] > unbroken[0][1] == 1
    assert levels_and_effort(resumes=True) == unbroken


def test_published_levels(data):
    for design in json.loads((data / "interlocking/published.json").read_text())["puzzles"]:
        width, height, _ = design["size"]
        parts = {}
        for at, name in enumerate(design["cells"]):
            parts.setdefault(name, []).append(
                (at % width, at // width % height, at // width // height)
            )
        bodies = [cells for name, cells in parts.items() if name != "0"]
        kernel = Disassembler(Shapes(BOX.geometry, bodies), len(bodies))
        start = tuple(range(len(bodies))), ((0, 0, 0),) * len(bodies)
        route = kernel.shortest_split(*start, Search())
        assert len(route) == design["level"], design["name"]
        if len(design["cells"]) < 220:
            assert PlainSpace(BOX.geometry, bodies, Search()).shortest_split(*start) == route


def test_a_slide_between_hexagons_is_a_collision():
    cells = [[[0, 1, 0]], [[1, 0, 0]]]
    puzzle = Packing([(0, 1), (1, 0)], "2 monohexes", grid="hex")

    def rules(by):
        pieces = [{"name": "monohex", "cells": each} for each in cells]
        moves = [{"pieces": [0], "by": by, "joins": True}]
        return [each.rule for each in puzzle.check({"pieces": pieces, "moves": moves})]

    assert (rules([3, 0, 0]), rules([-3, 0, 0])) == ([], ["collision"])


@pytest.mark.parametrize(
    "puzzle",
    [
        BOX,
        BOX.changed(opening={"top": "#"}),
        Packing("3x2x2", "0-4 L3, 0-3 L4", opening={"top": "##\n##"}),
    ],
)
def test_counting_agrees_with_trying_each_solution(puzzle, monkeypatch):
    monkeypatch.setattr(judging, "_LEAST_SECONDS", 0)
    monkeypatch.setattr(engine, "_SLICE", 100)
    monkeypatch.setattr("snugfit.runs.schedule._BATCH_SECONDS", 0)
    monkeypatch.setattr("snugfit.runs.pools._LEAST_SECONDS", 0)
    found = [assembly(puzzle, each.pieces, Search()) for each in puzzle.solutions(moves="none")]
    levels = Counter(map(first_number, filter(None, found)))
    count = puzzle.count(assemble=True, threads=2)
    assert (count.levels, count.assemblable) == (levels, levels.total())
    assert count.up_to_symmetry == len(found) > 0
    assert Counter(map(first_number, puzzle.solutions(assemble=True))) == levels
    hardest = list(map(first_number, puzzle.solutions(assemble=True, hardest=True)))
    assert hardest == sorted(levels.elements(), reverse=True)


def test_a_container_stays_still_and_lets_in_only_what_fits():
    assert Packing("2x2x1", "O4", opening="top").solve(assemble=True).level == "1"
    assert Packing("2x2x1", "O4", opening={"top": "##"}).solve(assemble=True) is None
    assert Packing("2x2x1", "O4", opening="left").solve(assemble=True).moves[0].by[0] > 0
    slot = Packing("2x1x1", "2 I1", opening={"top": "#"})
    solution = slot.solve(assemble=True)
    assert (len(solution.moves), slot.check(str(solution))) == (3, [])
    assert "to join the container" in str(solution)
    assert [each.rule for each in slot.changed(opening="bottom").check(solution)] == ["collision"]
    assert snugfit.loads(str(BOX)).container == BOX.container


def test_an_opening_breaks_symmetry():
    assert Packing("2x2x1", "2 I2").count().up_to_symmetry == 1
    assert Packing("2x2x1", "2 I2", opening="left").count().up_to_symmetry == 2


def test_checkpoints_and_clusters(tmp_path):
    puzzle, path = (
        snugfit.load("tetracubes-2x4x4").changed(opening={"left": "3x2"}),
        tmp_path / "count.db",
    )
    expected = puzzle.count(assemble=True)
    assert 0 < expected.assemblable < expected.up_to_symmetry
    with pytest.raises(snugfit.Stopped):
        puzzle.count(assemble=True, checkpoint=path, timeout=0.05)
    for _ in range(2):
        count = puzzle.count(assemble=True, checkpoint=path)
        assert (count, count.levels) == (expected, expected.levels)
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with Client(processes=False, n_workers=1, set_as_default=False, **local) as client:
        assert puzzle.count(assemble=True, cluster=client).levels == expected.levels


def test_running_out_of_room_is_not_being_locked(monkeypatch):
    monkeypatch.setattr(engine, "_FIRST_POSITIONS", 1)
    monkeypatch.setattr(engine, "_MOST_BYTES", 0)
    with pytest.raises(snugfit.Stopped, match="positions"):
        Packing("2x1x1", "I1, 0-1 1x1, 0-1 I2", opening={"top": "#"}, optional="#.").count(
            assemble=True
        )


def test_the_command(tmp_path):
    (path := tmp_path / "box.toml").write_text(
        'target = "2x2x2"\npieces = "2 L3, I2"\nopening = "top"'
    )
    _, (line,) = run_json("count", path, "--assemble")
    assert sum(line["levels"].values()) == line["assemblable"] > 0
    assert run("solve", path, "--assemble", "--hardest").exit_code == 0
    assert "Assembly, at level" in run("solve", "soma", "--hardest").stdout
    assert len(solution_pages(snugfit.load(path).solve(assemble=True), ())) == 3


def test_many_solutions_and_their_moves_go_into_a_burrtools_file(tmp_path):
    path = tmp_path / "soma.xmpuzzle"
    assert run("solve", "soma", "--assemble", "--limit", 5, "-o", path).exit_code == 0
    assert len(snugfit.load(path).read_solutions(path)) == 5
    for stored in ElementTree.fromstring(gzip.decompress(path.read_bytes())).iter("solution"):
        first = stored.find("separation/state")
        hotspots = zip(*(axis.text.split() for axis in first), strict=True)
        words = stored.find("assembly").text.split()
        assert [tuple(words[at : at + 3]) for at in range(0, 28, 4)] == list(hotspots)
        assert len(list(stored.iter("separation"))) == 6


@pytest.mark.parametrize("grouped", "AB")
@pytest.mark.parametrize(("rotate", "assemblable"), [(True, 8), (False, 1)])
def test_an_image_in_other_groups_is_taken_apart_for_itself(grouped, rotate, assemblable):
    """Each cage shuts the cube K in, and only one need not let it out."""
    cage = [cell for cell in product(range(3), repeat=3) if cell != (1, 1, 1)]
    shapes = {"A": [*cage, (0, 0, 3), (1, 0, 3)], "B": [*cage, (0, 0, 3), (0, 1, 3)]}
    cages = [
        Piece(name, cells, (0, 1), rotate=rotate, groups={1: 1} if name == grouped else None)
        for name, cells in shapes.items()
    ]
    cubes = [Piece("K", "1x1", groups={1: 1}), Piece("F", "1x1", 7)]
    puzzle = Packing("3x3x4", [*cages, *cubes], moves="slides")
    assert puzzle.count().assemblable_total == assemblable
    assert len(list(puzzle.solutions(up_to="none"))) == assemblable


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"opening": "tpo"}, "did you mean 'top'"),
        ({"opening": {"top": "3x1"}}, "larger than the top, which is 2x2"),
        ({"opening": "top", "grid": "hex"}, "hex grid has no containers"),
    ],
)
def test_bad_openings(settings, cause):
    with pytest.raises(InputError, match=cause):
        Packing("2x2", [Piece("A", [(0, 0)], 4)], **settings)
