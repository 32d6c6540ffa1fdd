import json
import math
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest
from oracles import turning as slow
from running import run, run_json

import snugfit
from snugfit import InputError, Packing, Piece, Stopped
from snugfit.core.search import Search
from snugfit.geometry.cells import box, neighbours
from snugfit.geometry.grids.square import GRID as CUBES
from snugfit.geometry.quarter_turns import QuarterTurn
from snugfit.interlock.assemble import assembly
from snugfit.interlock.moves import stages
from snugfit.kernels.motion import engine, sweeps
from snugfit.kernels.motion.engine import Disassembler
from snugfit.kernels.motion.shapes import Shapes
from snugfit.kernels.motion.slides import take_apart
from snugfit.kernels.motion.turning import TurningSpace
from snugfit.packing.pieces import Placement
from snugfit.packing.search import first_solutions

TURNS = {"assemble": True, "turns": True}


def rod_across_a_slot(room):
    """A rod of three in a closed box `room` wide, under a slot that lies the other way."""
    middle = room // 2 + 1
    cavity = {(x + 1, y + 1, 1) for x, y, _ in box((room, room, 1))}
    slot = {(middle + k, middle, 0) for k in (-1, 0, 1)}
    shell = set(box((room + 2, room + 2, 3))) - cavity - slot
    rod = [(middle, middle + k, 1) for k in (-1, 0, 1)]
    return Packing([*shell, *rod], [Piece("B", shell), Piece("R", "3x1")])


ROOMY, TIGHT = rod_across_a_slot(5), rod_across_a_slot(3)


def caged(seed):
    """One or two small pieces in a shell, whose hole is the first one's shape turned a quarter."""
    random = Random(seed)
    room, pieces = box(random.choice([(3, 3, 1), (4, 3, 1), (4, 4, 1), (3, 2, 2)])), []
    walls = {near for cell in room for near in neighbours(cell)} - set(room)
    for size in random.choice([[3], [3], [2], [3, 1]] if len(room) == 9 else [[3], [2]]):
        piece = [random.choice(room)]
        for _ in range(size - 1):
            beside = [n for cell in piece for n in neighbours(cell) if n in room and n not in piece]
            piece.append(random.choice(beside))
        pieces.append(piece)
        room = [cell for cell in room if cell not in piece]
    hole = {(2 - y, x, -1) for x, y, _ in pieces[0]}
    return [*pieces, sorted(walls - hole)]


def test_the_table_of_sweeps_is_what_polygons_give():
    table, verdicts = sweeps.Sweeps(8), Counter()
    for across, down, i, j in product(range(-2, 4), range(3), range(-5, 6), range(-5, 6)):
        if i % 2 == j % 2 and (across, down) != (0, 0):
            bit = (16 + i) * table.stride + 16 + j
            for mask, quarters in zip(table.hitting(across, down), (1, -1), strict=True):
                is_hit = slow.hits(across, down, (i + 1) / 2, (j + 1) / 2, quarters)
                assert mask >> bit & 1 == is_hit, (across, down, i, j, quarters)
                verdicts[is_hit] += 1
    assert min(verdicts[True], verdicts[False]) > 200


def turns_and_moves(way):
    return way and (sum(isinstance(how, QuarterTurn) for _, how in way), len(way))


def test_the_kernels_table_is_its_twins():
    seen = set()
    for bodies in map(caged, range(8)):
        kernel = Disassembler(Shapes(CUBES, bodies), len(bodies), math.inf)
        kernel.way_to_split(Search())
        hitting, reach = kernel._work.pivots.hitting, len(kernel._work.pivots.hitting) // 2
        for across, down in np.argwhere(kernel._work.pivots.is_known).tolist():
            table, side = sweeps.sweeps_within(reach), 4 * reach + 1
            masks = table.hitting(across - reach, down - reach)
            for rows, mask in zip(hitting[across, down].tolist(), masks, strict=True):
                halves = ((i, j) for i in range(side) for j in range(i % 2, side, 2))
                assert mask == sum(
                    (rows[i] >> j // 2 & 1) << i * table.stride + j for i, j in halves
                )
            seen.add((across - reach, down - reach))
    assert len(seen) > 40


@pytest.mark.parametrize("length", [20, 40])
def test_a_long_cage_needs_larger_tables_or_the_twin(length):
    """A tail on the box changes nothing, but how far the pivots range."""
    solution = ROOMY.solve(**TURNS)
    rod, cage = sorted((list(cells) for _, cells in solution.pieces), key=len)
    x, y, z = max(cage)
    cage += [(x + step, y, z) for step in range(1, length)]
    (split,) = take_apart(CUBES, [rod, cage], lambda *_: False, Search(), 1, math.inf)
    assert [bool(slide.turn) for slide in split.slides] == [True, False]


def test_the_search_agrees_with_its_slow_twin():
    seen = Counter()
    for seed in range(24):
        bodies = caged(seed)
        way = TurningSpace(bodies, Search(), 10**6).way_to_split()
        turns = None if way is None else sum(isinstance(how, QuarterTurn) for _, how in way)
        assert turns == slow.fewest_turns(bodies), seed
        seen[turns] += 1
        compiled = Disassembler(Shapes(CUBES, bodies[::-1]), len(bodies), math.inf)
        assert turns_and_moves(compiled.way_to_split(Search())) == turns_and_moves(way), seed

        pieces = [Piece(f"P{n}", cells) for n, cells in enumerate(bodies)]
        puzzle = Packing([cell for body in bodies for cell in body], pieces)
        placements = [Placement.of(f"P{n}", cells) for n, cells in enumerate(bodies)]
        by_slides, by_turns = (
            assembly(puzzle.with_moves(each), placements, Search()) for each in ("slides", "turns")
        )
        if by_slides:
            assert (by_turns.moves, by_turns.turns) == (by_slides.moves, 0)
        if by_turns:
            assert puzzle.check(by_turns) == []
            assert bool(by_turns.turns) != bool(by_slides)
    assert min(seen[None], seen[0], seen[1]) >= 2, seen


def test_a_rod_turns_only_where_it_has_room():
    assert ROOMY.solve(assemble=True) is TIGHT.solve(**TURNS) is None
    solution = ROOMY.solve(**TURNS)
    _, turn = solution.to_json()["moves"]
    assert (solution.level, solution.turns, turn["by"], turn["joins"]) == ("2", 1, [0, 0, 0], False)
    assert (turn["turn"]["axis"], turn["turn"]["through"]) == ("z", [3.5, 3.5, 0])
    assert ROOMY.check(str(solution)) == ROOMY.check(json.dumps(solution.to_json())) == []
    assert "tilts" in TIGHT.unique(**TURNS).reason
    assert "turning moves are not searched" in ROOMY.unique(assemble=True).reason


def test_the_shared_rods(data):
    for name, status in (("rod-can-turn", 0), ("rod-cannot-turn", 1)):
        path = data / f"interlocking/{name}.toml"
        assert run("solve", path, "--assemble").exit_code == 1
        assert run("solve", path, "--assemble", "--turns").exit_code == status


def test_the_replay_refuses_a_turn_that_only_its_ends_allow():
    values = TIGHT.solve().to_json()
    rod = [piece["name"] for piece in values["pieces"]].index("R")
    turn = {"axis": "z", "through": [2.5, 2.5, 0], "quarters": 1}
    values["moves"] = [
        {"pieces": [rod], "by": [0, 0, 2], "joins": True},
        {"pieces": [rod], "by": [0, 0, 0], "joins": False, "turn": turn},
    ]
    assert [found.rule for found in TIGHT.check(values)] == ["collision"]
    for change in (
        {"through": [2.5, 2, 0]},
        {"quarters": 2},
        {"axis": "w"},
        {"through": [1e9, 1e9, 0]},
    ):
        values["moves"][1]["turn"] = turn | change
        with pytest.raises(InputError, match="turn"):
            TIGHT.check(values)


def test_a_bug_in_the_table_is_caught(monkeypatch):
    monkeypatch.setattr(Disassembler, "suits", staticmethod(lambda *_: False))
    monkeypatch.setattr(sweeps, "_HALF_SIDE", 0.4)
    monkeypatch.setattr("snugfit.kernels.motion.turning.sweeps_within", sweeps.Sweeps)
    with pytest.raises(snugfit.SnugfitError, match="as they turn"):
        TIGHT.solve(**TURNS)


@pytest.mark.parametrize("axes", [(0, 1, 2), (2, 0, 1), (1, 2, 0)])
def test_turns_about_each_axis_read_back_and_are_drawn(axes):
    target = [tuple(cell[k] for k in axes) for cell in ROOMY.target]
    puzzle = Packing(target, ROOMY.pieces)
    solution = puzzle.solve(**TURNS)
    (again,) = puzzle.read_solutions(str(solution))
    assert again.moves[1].turn == solution.moves[1].turn
    assert solution.moves[1].turn.axis == axes.index(2)
    first = stages(solution.moves, 2)[0]
    at_the_start = [set(first.before[n].apply(solution.pieces[n].cells)) for n in (0, 1)]
    assert at_the_start[0].isdisjoint(at_the_start[1])
    assert solution.dumps("svg") and solution.dumps("xmpuzzle")


def test_counts_and_listings_with_turns(tmp_path, monkeypatch):
    monkeypatch.setattr(first_solutions, "_FEW_OPTIONS", -1)
    puzzle = Packing("3x3x1", "I3, 0-1 I2", optional="3x3", opening={"top": "...\n###\n..."})
    found = [
        assembly(puzzle.with_moves("turns"), each.pieces, Search())
        for each in puzzle.solutions(moves="none")
    ]
    count = puzzle.count(**TURNS, checkpoint=tmp_path / "run.db", threads=2)
    assert count.assemblable == sum(map(bool, found)) == len(list(puzzle.solutions(**TURNS)))
    assert ROOMY.count(**TURNS).levels == {2: 1}
    assert ROOMY.count(assemble=True).assemblable == 0
    with pytest.raises(InputError, match="another"):
        puzzle.count(assemble=True, checkpoint=tmp_path / "run.db")


@pytest.mark.parametrize("question", ["solve", "count"])
def test_running_out_of_room_is_not_being_locked(question, monkeypatch):
    monkeypatch.setattr(engine, "_FIRST_POSITIONS", 1)
    monkeypatch.setattr(engine, "_MOST_BYTES", 0)
    with pytest.raises(Stopped, match="positions"):
        getattr(ROOMY, question)(**TURNS)


def test_turns_need_cubes():
    assert "among cubes" in run("solve", "tetrahexes-4x7", "--assemble", "--turns").stderr
    assert run_json("solve", "soma", "--assemble", "--turns")[1][0]["solutions"][0]["turns"] == 0
    assert "turns" not in run_json("solve", "soma", "--assemble")[1][0]["solutions"][0]
