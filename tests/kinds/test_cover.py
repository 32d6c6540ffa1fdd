import itertools
import logging

import pytest
import xcover
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import cover as brute
from running import run, run_json
from strategies import cover as draws
from strategies.packing import packings

import snugfit
from snugfit.cover import check, first_solutions
from snugfit.cover.pipeline import work as cover_work
from snugfit.runs import schedule

EXAMPLES = {
    "| a comment\nD M c0 c1 c2 | c3\nD c0 c1\nD c1 c2\nD c2 c3\nM c0\nM c1\nM c2\nM c3": 2,
    "p q | e\np e:r\np e:g\nq e:r\nq e\n": 1,
    "2|D a b c d\nD a b\nD c d\nD a c\nD b d\n": 2,
    "a b\na\na\nb\n": 2,
    "0:1|x a | s\na\nx\ns\n": 2,
    "a_long_name | other\na_long_name other:red\n": 1,
}


@pytest.mark.parametrize(("text", "total"), EXAMPLES.items())
def test_dlx_text(text, total):
    puzzle = snugfit.loads(text)
    assert puzzle.kind == "cover"
    assert puzzle.count().total == snugfit.loads(puzzle.dumps()).count().total == total
    assert puzzle.check(str(puzzle.solve())) == []
    assert puzzle.solve().dumps("png").startswith(b"\x89PNG")
    assert run_json("solve", "-", "--all", input=text)[1][-1]["found"] == total


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a a\na", 1, "declared twice"),
        ("a | b | c\na", 1, "second |"),
        ("3:2|a\na", 1, "out of range"),
        ("a | 2|b\na", 1, "is no item"),
        ("alpha b\n\nalpah", 3, "did you mean 'alpha'"),
        ("a b\na a", 2, "twice in one option"),
        ("a b\na:red", 2, "must be secondary"),
    ],
)
def test_bad_dlx_text(text, line, cause):
    with pytest.raises(snugfit.InputError) as error:
        snugfit.loads(text, kind="cover")
    assert (error.value.line, cause in error.value.cause) == (line, True)


@pytest.mark.parametrize(
    ("rule", "options"),
    [("primary", [0]), ("secondary", [0, 2]), ("option", [0, 1, 3]), ("repeated", [0, 1, 4, 4])],
)
def test_each_rule_alone(rule, options):
    puzzle = snugfit.loads("p q 0:2|r | e f\np e:r\nq e:r\nq e:g\nf\nr")
    assert [found.rule for found in puzzle.check({"options": options})] == [rule]


@pytest.mark.parametrize("colours", [[""], ["", ":r", ":g"]], ids=["plain", "coloured"])
@settings(max_examples=20)
@given(choices=st.data())
def test_solution_sets_equal_xcovers(colours, choices):
    primary, secondary = list("abcdef"), list("xyz")
    option = draws.options(primary, secondary, colours)
    options = choices.draw(st.lists(option, min_size=10, max_size=18))
    options += [[item] for item in primary]  # so that there is always a solution
    arguments = options, primary, secondary, len(colours) > 1
    assert sorted(snugfit.covers(*arguments)) == sorted(map(sorted, xcover.covers(*arguments)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 2, 1]],), "twice in one option"),
        (([[1, 2], [3]], [1], [2]), "unknown item"),
        (([[1]], [1], [1]), "both primary and secondary"),
        (({"A": [1, 2], "B": [3], "C": [1]},), "not mappings"),
        (([["a"], ["a"]], {"a": 2}), "not mappings"),
        (([{"p": None, "e": "r"}], ["p"]), "not mappings"),
        (([[1, 0, 1], [0, 1, 0]],), "a matrix of 0s and 1s"),
    ],
)
def test_bad_lists(arguments, cause):
    with pytest.raises(snugfit.InputError, match=cause):
        snugfit.covers(*arguments)


def test_options_without_a_primary_item_keep_their_numbers():
    assert list(snugfit.covers([[], [1], [2]])) == [[1, 2]]
    assert list(snugfit.covers([[3], iter([1]), [2]], primary=[1, 2])) == [[1, 2]]


def puzzle_of(bounds, secondary, options):
    primary = [f"{least}:{most}|{item}" for item, (least, most) in bounds.items()]
    lines = [[*primary, "|", *secondary], *options]
    return snugfit.loads("\n".join(map(" ".join, lines)), kind="cover")


def test_the_quick_check_passes_just_the_solutions_that_share_no_item():
    passed = []

    @settings(max_examples=30)
    @given(st.lists(draws.options("abcxy"), min_size=9, max_size=9))
    def agrees(options):
        puzzle = puzzle_of({"a": (1, 1), "b": (1, 1), "c": (0, 1)}, "xy", options)
        sums = check.Sums(puzzle)
        for size in range(5):
            for chosen in itertools.combinations_with_replacement(range(9), size):
                assert sums.passes(chosen) == (not check.violations(puzzle, chosen))
                passed.append(sums.passes(chosen))

    agrees()
    assert sum(passed) > 100


def test_multiplicities_equal_brute_force(monkeypatch):
    monkeypatch.setattr(cover_work, "SLICE", 50)
    monkeypatch.setattr("snugfit.cover.planning.SLICE", 50)
    monkeypatch.setattr(schedule, "_BATCH_SECONDS", 0)
    option = draws.options("abcd", "x", ["", ":r", ":g"])
    solvable = []

    @settings(max_examples=60)
    @given(draws.bounds("abcd"), st.lists(option, min_size=7, max_size=10))
    def agrees(bounds, options):
        puzzle, expected = puzzle_of(bounds, "x", options), brute.solutions(bounds, options)
        assert sorted(solution.options for solution in puzzle.solutions(threads=2)) == expected
        assert puzzle.count(threads=2).total == len(expected)
        for size in range(len(options) + 1):
            for chosen in itertools.combinations(range(len(options)), size):
                assert (puzzle.check({"options": chosen}) == []) == (chosen in expected)
        solvable.append(bool(expected))

    agrees()
    assert sum(solvable) > 15


def test_exported_packings_keep_their_total():
    solvable = set()

    @settings(max_examples=80)
    @given(packings().filter(lambda puzzle: len(puzzle.placed) < len(puzzle.pieces)))
    def keeps_its_total(puzzle):
        total = puzzle.count().total
        assert snugfit.loads(puzzle.dumps("dlx"), "cover").count().total == total
        if total:
            solvable.add(puzzle)

    keeps_its_total()
    assert len(solvable) > 25
    exported = run("convert", "soma", "--to", "dlx").stdout
    assert run_json("count", "-", input=exported)[1][0]["total"] == 11520


def guests_behind_switches(switches, guests, seats):
    """A search tries every setting of the free switches before it looks at the seats."""
    options = [[f"s{n}", f"{side}{n}"] for n in range(switches) for side in "uv"]
    options += [[f"g{guest}", f"seat{seat}"] for guest in range(guests) for seat in range(seats)]
    primary, secondary = (" ".join(dict.fromkeys(items)) for items in zip(*options, strict=True))
    return snugfit.loads("\n".join([f"{primary} | {secondary}", *map(" ".join, options)]), "cover")


def test_clause_learning_ends_a_search_that_thrashes(caplog, monkeypatch):
    monkeypatch.setattr(first_solutions, "sweep", lambda *_: None)
    with caplog.at_level(logging.INFO, "snugfit"):
        assert guests_behind_switches(60, 4, 3).solve(timeout=60) is None
    assert "clause learning" in caplog.text


def test_multiplicities_are_kept_from_clause_learning_which_would_never_pause(caplog):
    cover = snugfit.loads("51|a 50|b\n" + "a b\n" * 100, "cover")
    with caplog.at_level(logging.INFO, "snugfit"), pytest.raises(snugfit.Stopped):
        cover.solve(timeout=0.5)
    assert "clause learning" not in caplog.text


def test_a_count_by_memoisation_ends_one_that_defeats_clause_learning_too():
    board = snugfit.loads(snugfit.load("mutilated-chessboard").dumps("dlx"))
    assert board.solve(timeout=60) is None
    assert guests_behind_switches(40, 14, 13).solve(timeout=60) is None
