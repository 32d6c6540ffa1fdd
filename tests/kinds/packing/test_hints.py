"""Hints for packings, held against a brute force and read back as positions."""

import itertools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import grids
from oracles import packing as brute
from strategies import some_of
from strategies.packing import doubtful_packings, packings

import snugfit
from snugfit import InputError, Packing, Piece, Stopped
from snugfit.core.search import Search
from snugfit.geometry.grids import grid_named
from snugfit.kinds.registry import KINDS
from snugfit.packing.hints import completions, lifting
from snugfit.packing.hints.dead_ends import DeadEnds
from snugfit.packing.hints.position import read_position
from snugfit.packing.hints.sight import Sight, members
from snugfit.packing.search.encode import Encoding
from snugfit.packing.shapes import marks_of
from snugfit.pictures.render import render
from snugfit.text.styled import plain

KANOODLE = """\
A A A D J J J J G G G
A L D D D D . . . . G
L L L B B . . . . . G
C L B B B . . . . . .
C C C C . . . . . . .
"""
SMALL_TARGETS = {
    "hex": "hexagon 2",
    "triangle": "2x2",
    "sphere": "tetrahedron 3",
    "tetra-octa": "2x1x1",
}


def as_json(pieces):
    return json.dumps(
        {"pieces": [{"name": name, "cells": sorted(cells)} for name, cells in pieces]}
    )


def next_position(puzzle, hint):
    return f"{hint}\n\n{plain(KINDS['packing'].hint_artist().hint_rows(puzzle, hint))}\n"


def hold_against(every, puzzle, mine):
    fixed, text = brute.as_set(puzzle.placed), as_json(mine)
    position = fixed | set(mine)
    ways = [solution for solution in every if position <= solution]
    hint, wrong = puzzle.hint(text), puzzle.check_partial(text)
    assert bool(wrong) == (not ways)
    if position in ways:
        assert hint.status == "none"
        after = position
    elif ways:
        piece = (hint.value, frozenset(hint.cells))
        forced = frozenset.intersection(*ways) - position
        assert piece in (forced or frozenset.union(*ways) - position)
        assert hint.forced == bool(forced)
        assert hint.completions in (len(ways), None)
        assert hint.completions or not completions._COUNTING_EFFORT
        if hint.completions and not forced:
            assert f"keeps {sum(piece in way for way in ways):,} of" in hint.message
        after = position | {piece}
    else:
        lift = brute.as_set(hint.lift)
        assert hint.status == "unsolvable"
        assert len(lift) == min((len(position - solution) for solution in every), default=0)
        assert not lift & fixed
        assert set(hint.wrong) == {cell for _, cells in lift for cell in cells}
        if not every:
            return
        after = position - lift
        assert any(after <= solution for solution in every)
        if wrong[0].rule == "lift":
            assert len(wrong) == len(lift)
    assert brute.as_set(read_position(puzzle, next_position(puzzle, hint))) == after - fixed


def positions(every, places, fixed=frozenset()):
    """Part of a solution, at times with pieces from anywhere, which may clash with it."""

    def in_order(pieces):
        return sorted(pieces - fixed, key=lambda piece: (piece[0], sorted(piece[1])))

    def some(pieces, most):
        return some_of(pieces, 0, most) if pieces else st.just([])

    solutions = sorted(map(in_order, every), key=str) or [[]]
    good = st.sampled_from(solutions).flatmap(lambda solution: some(solution, 3))
    pairs = st.tuples(good, st.just([]) | some(in_order(places), 3))
    return pairs.map(lambda pair: list(dict.fromkeys(pair[0] + pair[1])))


@settings(max_examples=70)
@given(packings() | doubtful_packings(), st.data(), st.booleans())
def test_hints_match_a_brute_force(puzzle, data, is_short_of_effort):
    every = brute.solutions(puzzle)
    mine = data.draw(positions(every, brute.placements(puzzle), brute.as_set(puzzle.placed)))
    with pytest.MonkeyPatch.context() as patch:
        if is_short_of_effort:  # small puzzles then go the way of large ones
            patch.setattr(completions, "_COUNTING_EFFORT", 0)
            patch.setattr(lifting, "_DECIDING_EFFORT", 0)
        hold_against(every, puzzle, mine)


def cut_up(grid):
    """A small target in parts of up to three cells, with its placements and its solutions."""
    geometry = grid_named(grid)
    target = sorted(marks_of(SMALL_TARGETS[grid], grid=geometry))
    free, pieces = list(target), []
    while free:
        part = [free.pop(0)]
        while len(part) < 3 and (near := [c for c in geometry.neighbours(part[-1]) if c in free]):
            part.append(near[0])
            free.remove(near[0])
        pieces.append(Piece("ABCDEFGH"[len(pieces)], part))
    places = [
        {(piece.name, frozenset(cells)) for cells in grids.motions(grid, piece.cells, target)}
        for piece in pieces
    ]
    every = {frozenset()}
    for own in places:
        pairs = itertools.product(every, own)
        every = {so_far | {new} for so_far, new in pairs if not any(new[1] & c for _, c in so_far)}
    return Packing(target, pieces, grid=grid), set().union(*places), every


@pytest.mark.parametrize("grid", SMALL_TARGETS)
def test_hints_match_a_brute_force_on_other_grids(grid):
    puzzle, places, every = cut_up(grid)

    @settings(max_examples=12)
    @given(positions(every, places))
    def holds(mine):
        hold_against(every, puzzle, mine)

    holds()


@pytest.mark.parametrize("name", ["kanoodle", "soma", "calendar-jan-25", "3 L3, 3 I3 in 3x3x2"])
def test_following_the_hints_solves_the_puzzle(name):
    puzzle, text = snugfit.load(name), KANOODLE if name == "kanoodle" else None
    while hint := puzzle.hint(text):
        text = next_position(puzzle, hint)
    assert hint.status == "none"
    assert not puzzle.check(
        plain(KINDS["packing"].hint_artist().hint_rows(puzzle, hint)).replace("-", ".")
    )


@pytest.mark.parametrize(
    ("phrase", "picture", "words"),
    [
        (
            "L4, I4, L3, I1 in 4x3",
            "aaaa\nbc..\nbbb.",
            "Only piece L3 fits the gap at row 2, column 3",
        ),
        (
            "2 L3 in 3x2",
            "...\n...",
            "No piece is forced. Try piece L3 at row 1, column 1: that keeps 1 of the 2",
        ),
        ("3 I2 in 3x2", ".AA\n...", "Only piece I2 can cover row 1, column 1"),
        (
            "2 L3 in 3x2",
            ".A.\nAA.",
            "none of the pieces left fills the gap of 1 cell at row 1, column 1",
        ),
    ],
)
def test_the_sentence_gives_the_most_visible_reason(phrase, picture, words):
    assert words in snugfit.load(phrase).hint(picture).message


@pytest.mark.parametrize(
    "text",
    [
        KANOODLE.replace(" ", ""),
        KANOODLE.replace(" ", "").lower(),
        KANOODLE.replace("A A A D", "a a a d"),
        KANOODLE.replace(".", "#"),
        KANOODLE.replace(".", "_").replace(" ", ","),
        KANOODLE.replace("L", "X"),
        f"my game\n# from the card\n{KANOODLE}",
    ],
)
def test_a_position_may_be_typed_in_many_ways(text):
    puzzle = snugfit.load("kanoodle")
    assert read_position(puzzle, text) == read_position(puzzle, KANOODLE)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (KANOODLE.replace("B B . . . . . G", "B B . . . . G"), "line 3: this row has 10 cells"),
        (KANOODLE.partition("C C C C")[0], "has 4 rows of the 5"),
        (KANOODLE * 2, "line 6: the target has only 5 rows"),
        (KANOODLE.replace(". G", "! G"), "line 2: '!' is no label"),
        (KANOODLE.replace(". G", "Q G"), "'Q' at row 2, column 10 has no piece's shape"),
        (KANOODLE + "A = orange", "line 6: unknown piece 'orange'"),
    ],
)
def test_a_slip_in_a_position_is_named_with_its_place(text, words):
    with pytest.raises(InputError, match=words):
        snugfit.load("kanoodle").hint(text)


def test_a_piece_of_the_wrong_shape_is_named_and_lifted():
    puzzle, text = snugfit.load("kanoodle"), KANOODLE.replace("C C C C .", "C C C C C")
    assert [violation.rule for violation in puzzle.check_partial(text)] == ["shape"]
    assert [piece["name"] for piece in puzzle.hint(text).to_json()["lift"]] == ["C"]


def test_a_piece_that_only_a_search_forces_comes_with_its_rivals():
    message = snugfit.load("kanoodle").hint(KANOODLE).message
    assert "it lies there in the only way to finish" in message
    assert "With piece " in message


def test_a_rival_is_followed_to_its_dead_end():
    position = "JJJJHHDDDDF\n...HHIIIDFF\n...H.I.I...\n" + "...........\n" * 2
    assert (
        "With piece L on [r3c9 r4c8 r4c9 r4c10 r5c9], only piece A on [r3c10 r3c11 r4c11 r5c11] "
        "can cover r3c10; then none of the pieces left fills the gap of 1 cell at row 5, column 10."
    ) in snugfit.load("kanoodle").hint(position).message


def test_a_dead_end_that_is_too_long_is_said_to_be():
    position = "JJJJ......F\n.....III.FF\n.....I.I...\n" + "...........\n" * 2
    assert snugfit.load("kanoodle").hint(position).message.endswith("it is too long to tell.")


@pytest.mark.parametrize("phrase", ["L4, T4, S4, L3, I1 in 4x4", "3 L3, 3 I2 in 5x3"])
def test_no_piece_of_a_solution_has_a_dead_end(phrase):
    puzzle, search = snugfit.load(phrase), Search()
    encoding, good = Encoding(puzzle, search), frozenset().union(*brute.solutions(puzzle))
    sight = Sight(encoding)
    dead_ends = DeadEnds(sight, search)
    chains = {option: dead_ends.after(option) for option in members(sight.start.live)}
    assert good and any(chain and chain.links for chain in chains.values())
    assert not good & brute.as_set([encoding.placement(n) for n in chains if chains[n]])


def test_a_stopped_hint_is_no_verdict():
    puzzle = snugfit.load("kanoodle")
    for ask in (puzzle.hint, puzzle.check_partial):
        with pytest.raises(Stopped):
            ask(KANOODLE, timeout=0)


@pytest.mark.parametrize("pieces", [[], [("L3", [(0, 0, 0), (9, 9, 9)])]])
def test_a_hint_can_be_drawn(pieces):
    puzzle = Packing("3x2x2", "4 L3", opening="top")
    assert render(
        KINDS["packing"].hint_artist().hint_picture(puzzle, puzzle.hint(as_json(pieces))), "svg"
    )


def test_an_empty_board_is_not_called_finished():
    assert "No piece has to be placed" in snugfit.load("any L3 inside 3x3").hint().message
