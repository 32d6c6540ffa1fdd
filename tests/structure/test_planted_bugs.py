"""A bug on the solver's side must be caught by the checker, and never shown as a solution."""

import pytest

import snugfit
from snugfit import Battleship, Hooks, Lits, Norinori, Packing, Piece, StatuePark
from snugfit.core.search import Search
from snugfit.geometry import wrapping
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.icosoku.ball import AREAS, STANDARD_TILES
from snugfit.icosoku.search import census, tables
from snugfit.interlock.containers import container_of, opening_of
from snugfit.packing.search import encode
from snugfit.pencil.hooks import encode as hooks_encode
from snugfit.pencil.hooks import measures
from snugfit.pencil.hooks.model import ANSWER_RULES
from snugfit.pencil.rules import counts, no_2x2, patterns, pieces, placing
from snugfit.pencil.rules.connectivity import Connectivity


def caught(rule):
    return pytest.raises(snugfit.SnugfitError, match=rf"this is a bug.*\({rule}:")


def test_colours_that_are_ignored(monkeypatch):
    puzzle = Packing("2x1", [Piece("D", "2x1", colours="BB")], colours="BW")
    monkeypatch.setattr("snugfit.packing.search.encode.may_lie_on", lambda *_: True)
    with caught("colour"):
        puzzle.solve()


def test_a_one_sided_piece_laid_on_its_back(monkeypatch):
    puzzle = Packing("###\n..#", {"L": "###\n#.."}, flip=False)
    for cached in "orientations", "_poses_by_size":
        monkeypatch.setattr(encode, cached, getattr(encode, cached).__wrapped__)
    monkeypatch.setattr(type(puzzle.geometry), "lying_flat", type(puzzle.geometry).mirrored)
    with caught("flip"):
        puzzle.solve()


def test_a_level_that_is_miscounted(monkeypatch):
    monkeypatch.setattr("snugfit.interlock.assemble.level", lambda _: "7")
    with caught("level"):
        snugfit.load("soma").solve(assemble=True)


def test_a_container_that_has_lost_its_lid(monkeypatch):
    def lidless(_, target):
        return container_of(opening_of("top", target), target)

    assert Packing("2x2", "O4", opening={"top": "#"}).solve() is None
    monkeypatch.setattr("snugfit.packing.model.container_of", lidless)
    with caught("collision"):
        Packing("2x2", "O4", opening={"top": "#"}).solve()


def test_a_torus_that_is_joined_with_a_twist(monkeypatch):
    monkeypatch.setattr(wrapping, "_frame", lambda *_: (4, 2, 1))  # width, height and slant
    with caught("shape"):
        list(Packing("4x2", "4 I2", wrap="xy").solutions())


def test_a_clue_read_from_the_wrong_edge(monkeypatch):
    line_from = measures.line_from
    monkeypatch.setattr(measures, "line_from", lambda *line: line_from(*line)[::-1])
    with caught("clue"):
        list(Hooks(4, ["OUTSIDE LEFT 1 4"], pentominoes=False).solutions())


def test_a_clue_with_the_wrong_neighbours(monkeypatch):
    around = measures.around
    monkeypatch.setattr(measures, "around", lambda *cell: around(*cell)[1:])
    with caught("clue"):
        list(Hooks(4, ["CELL 2 2 NEIGHBOUR-SUM 4"], pentominoes=False).solutions())


def test_a_measure_that_accepts_too_much(monkeypatch):
    monkeypatch.setattr(measures.ConcatGcd, "really_holds", lambda *_: True)
    with caught("clue"):
        list(Hooks(4, ["OUTSIDE LEFT 1 CONCAT-GCD 2"], pentominoes=False).solutions())


def test_pentominoes_under_each_others_letters(monkeypatch):
    swapped = {"U": "V", "V": "U"}
    monkeypatch.setitem(PENTOMINOES, "U", PENTOMINOES["V"])
    places = hooks_encode.places_of.__wrapped__
    monkeypatch.setattr(hooks_encode, "places_of", lambda c, size: places(swapped.get(c, c), size))
    with caught("pentomino"):
        list(Hooks(5).solutions())


@pytest.mark.parametrize("name", ANSWER_RULES)
def test_a_wrong_answer_rule(name, monkeypatch):
    rule = ANSWER_RULES[name]
    monkeypatch.setitem(ANSWER_RULES, name, rule._replace(of=lambda d: rule.of(d) + 1))
    with caught("answer"):
        Hooks(5, answer=name).solve()


@pytest.mark.parametrize(
    "puzzle",
    [
        Lits(["aaaabbbb"] * 2 + ["ccccdddd"] * 2),
        Hooks(4, pentominoes=False),
        StatuePark(["..."] * 3, "3"),
    ],
    ids=["lits", "hooks", "statuepark"],
)
def test_connectivity_that_is_forgotten(puzzle, monkeypatch):
    monkeypatch.setattr(Connectivity, "cut", lambda *_: True)
    with caught("connected"):
        list(puzzle.solutions())


SHIPS = Battleship(["....", "....", "...."], "L3, I1", rows=[2, None, None])
PARK = StatuePark(["x...", "....", "...."], "L3, I1")
DOMINOES = Norinori(["aaab", "abbb", "@bbb"])


@pytest.mark.parametrize(
    ("rule", "puzzle", "broken"),
    [
        (counts.Quotas, SHIPS, "count"),
        (counts.Quotas, DOMINOES, "count"),
        (pieces.Pieces, SHIPS, "fleet"),
        (pieces.Pieces, PARK, "bank"),
        (pieces.Pieces, DOMINOES, "domino"),
        (patterns.Patterns, Battleship(["....", ".<..", "...."], "2"), "clue"),
        (no_2x2.No2x2, Hooks(4, pentominoes=False), "2x2"),
    ],
)
def test_a_rule_of_the_library_that_gives_no_clauses(rule, puzzle, broken, monkeypatch):
    monkeypatch.setattr(rule, "post", lambda *_: None)
    with caught(broken):
        list(puzzle.solutions())


@pytest.mark.parametrize(
    ("puzzle", "broken"),
    [
        (Battleship(["..."] * 3, "2"), "fleet"),
        (PARK, "bank"),
        (Norinori(["abc"] * 3), "domino"),
    ],
)
def test_pieces_with_a_pose_that_is_not_theirs(puzzle, broken, monkeypatch):
    poses_of = placing.poses_of
    monkeypatch.setattr(placing, "_lying", placing._lying.__wrapped__)  # uncached
    monkeypatch.setattr(
        placing,
        "poses_of",
        lambda shape: poses_of(shape) if len(shape) < 2 else [((0, 0), (1, 0), (2, 0))],
    )
    with caught(broken):
        list(puzzle.solutions())


def test_ships_that_may_touch_at_a_corner(monkeypatch):
    make = pieces.Pieces.__init__
    monkeypatch.setattr(pieces.Pieces, "__init__", lambda *given, **_: make(*given))
    with caught("touching"):
        list(SHIPS.solutions())


def test_circles_of_the_wrong_colour(monkeypatch):
    monkeypatch.setattr(
        StatuePark, "signs", [each._replace(patterns=".????") for each in PARK.signs]
    )
    with caught("circle"):
        StatuePark(PARK.clues, PARK.bank).solve()


def test_regions_that_lose_their_borders(monkeypatch):
    puzzle = Lits(["aaaa", "aaaa", "bbbb"])
    wrong = property(lambda self: {"a": [(x, y) for y in range(2) for x in range(4)]})
    monkeypatch.setattr(Lits, "cells_by_region", wrong)
    with caught("tetromino"):
        puzzle.solve()


@pytest.fixture
def wrong_faces(monkeypatch):
    """The solver's table has one face the wrong way round."""
    monkeypatch.setattr(tables, "AREAS", (AREAS[0][::-1], *AREAS[1:]))
    tables.tables_for.cache_clear()
    yield
    tables.tables_for.cache_clear()


def test_a_wrong_face(wrong_faces):
    with caught("sum"):
        list(snugfit.load("numbers1").solutions())


def test_a_wrong_face_in_the_census(wrong_faces):
    with pytest.raises(snugfit.SnugfitError, match="this is a bug"):
        census.census(Search(), [(2, 3, 4, 5, 6)])


def test_wrong_tiles_in_the_census(monkeypatch):
    """This set has the same dots in all, but on other tiles."""
    wrong = ((0, 0, 1), (0, 0, 1), (0, 0, 1), *STANDARD_TILES[3:])
    monkeypatch.setattr(census, "kinds_of", lambda _: tables.kinds_of(wrong))
    monkeypatch.setattr(census, "tables_for", lambda _: tables.tables_for(wrong))
    with pytest.raises(snugfit.SnugfitError, match="this is a bug"):
        census.census(Search(), [(2, 3, 4, 5, 6)])
