"""Known answers through every kernel, on every vector path that this processor has.

`make platform-check` runs this folder on other platforms too, with nothing but pytest.
"""

import logging
from itertools import combinations, islice, product

import numpy as np
import pytest

import snugfit
from snugfit.core.search import HAS_THREADS, Search
from snugfit.icosoku.search.census import census
from snugfit.kernels.cover.engine import Branch
from snugfit.kernels.cover.problem import Cover
from snugfit.kernels.cover.support import engine as support
from snugfit.kernels.cover.vector import engine as vector
from snugfit.kernels.filling.annealer import Annealer
from snugfit.kernels.filling.problem import Filling, Supply
from snugfit.kernels.native import libraries, loading
from snugfit.kernels.sat.formula import Formula, OutOfBudget

# X pentominoes in a square of side 40, which is large enough to be annealed in zones.
CENTRES = np.arange(1600).reshape(40, 40)[1:-1, 1:-1].reshape(-1, 1)
CROSSES = Filling(1600, [Supply(CENTRES + np.array([-40, -1, 0, 1, 40]), 1, 1600)])


def forget_the_library():
    for each in (libraries.vector_bits, loading._library, loading._function):
        each.cache_clear()


def use_path(bits, monkeypatch):
    monkeypatch.setenv("SNUGFIT_VECTOR_BITS", str(bits))
    forget_the_library()


@pytest.fixture(autouse=True)
def usual_path_afterwards():
    yield
    forget_the_library()


@pytest.fixture(params=libraries.supported_bits())
def bits(request, monkeypatch):
    use_path(request.param, monkeypatch)
    return request.param


@pytest.mark.parametrize(
    ("puzzle", "total", "method"),
    [
        ("solid-pentominoes-2x3x10", 96, "the vector kernel ({bits}-bit)"),
        ("n-cube", 192, "the support kernel"),
        ("any dominoes in 12x12", 53_060_477_521_960_000, "memoisation"),
    ],
)
def test_counting(bits, puzzle, total, method, caplog):
    with caplog.at_level(logging.INFO, "snugfit"):
        assert snugfit.load(puzzle).count().total == total
    assert f"counting with {method.format(bits=bits)}" in caplog.text


def assert_counts_a_strip(new_engine, length, sizes):
    """The ways to cut a strip into runs of these sizes follow a recurrence."""
    ways = [1]
    while len(ways) <= length:
        ways.append(sum(ways[-size] for size in sizes if size <= len(ways)))
    options = [range(at, at + size) for size in sizes for at in range(length - size + 1)]
    engine = new_engine(Cover.of([(1, 1)] * length, options))
    engine.start(Branch())
    assert (engine.advance(10**10), engine.finished) == (ways[length], True)


@pytest.mark.parametrize("items", [30, 60, 120, 240, 300])
def test_each_width_of_the_vector_kernel(bits, items):
    def new_engine(cover):
        return vector.VectorEngine(vector.Masks.of(cover))

    assert_counts_a_strip(new_engine, items, range(items // 6, items // 6 + 8))


@pytest.mark.parametrize("item_room", support.ITEM_ROOMS)
@pytest.mark.parametrize("option_room", support.OPTION_ROOMS)
def test_each_size_of_the_support_kernel(bits, option_room, item_room, monkeypatch):
    def new_engine(cover):
        return support.SupportEngine(support.Compatibility.of(cover))

    monkeypatch.setattr(support, "OPTION_ROOMS", [option_room])
    assert_counts_a_strip(new_engine, item_room, range(20, 20 + min(option_room // 256, 10)))


def test_listing_without_the_instruction_that_some_processors_are_slow_at(bits, monkeypatch):
    monkeypatch.setattr(vector, "has_slow_pext", lambda: True)
    assert len(list(snugfit.load("soma").solutions())) == 240


def test_the_sparse_engine_on_a_problem_with_colours(bits, caplog):
    # Eleven items each choose one of three colours, and the first two must agree.
    options = [
        f"p{n} {'x:' + colour if n < 2 else ''} q{n}:{colour}"
        for n in range(11)
        for colour in "abc"
    ]
    header = f"{' '.join(f'p{n}' for n in range(11))} | x {' '.join(f'q{n}' for n in range(11))}"
    with caplog.at_level(logging.INFO, "snugfit"):
        assert snugfit.loads("\n".join([header, *options]), kind="cover").count().total == 3**10
    assert "the sparse engine" in caplog.text


def test_an_endless_stock_overflows_nothing():
    assert snugfit.load("any fixed I3 inside 3x2 torus, fixed").count().total == 4


def test_taking_apart(bits):
    assert snugfit.load("interlock-4").solve(assemble=True).level.startswith("11.")
    assert snugfit.load("turning-cube").count(turns=True).assemblable == 1


def test_designing(bits):
    assert snugfit.design("4x4x4", 3, level=3, seed=1).level >= 3
    made = snugfit.design("3x3x2", 3, from_="pentacubes", opening={"top": "2x2", "back": "2x2"})
    assert (made.sets, made.unique_sets, made.level) == (1381, 62, 3)


def test_the_most_pieces(bits):
    assert len(snugfit.load("0-20 X in 10x10").most().solution.pieces) == 13


def test_icosoku(bits):
    assert snugfit.load("numbers1").count().total == 11_136_889_155
    assert census(Search(), [(2, 3, 4, 5, 6)]).solved == 720


def test_pictures():
    solution = snugfit.load("lits-example").with_title("Bold").solve()
    assert (solution.dumps("svg")[:5], solution.dumps("pdf")[:4]) == (b"<?xml", b"%PDF")


def test_the_sat_solver_keeps_to_a_budget():
    formula = Formula(Search())
    pigeons = [formula.choice(9) for _ in range(10)]
    for hole in zip(*pigeons, strict=True):
        for one, other in combinations(hole, 2):
            formula.add([-one, -other])
    with pytest.raises(OutOfBudget):
        formula.solve(conflicts=100)
    assert 100 <= formula.conflicts < 2_000


def test_nothing_depends_on_the_vector_path_or_the_threads(monkeypatch):
    def answers(bits, threads):
        use_path(bits, monkeypatch)
        listed = snugfit.load("solid-pentominoes-2x3x10").solutions(threads=threads)
        drawn = snugfit.load("pentominoes-4x15").solve(random=True, seed=1, threads=threads)
        apart = snugfit.load("soma").solutions(assemble=True, threads=threads)
        annealer = Annealer(CROSSES)
        list(annealer.cooling(10**7, 10**6, threads if HAS_THREADS else 1))
        return list(listed), drawn, [(s.pieces, s.level) for s in islice(apart, 20)], annealer.best

    first, *others = product(libraries.supported_bits(), (1, 2))
    expected = answers(*first)
    assert [each for each in others if answers(*each) != expected] == []
    cells = [cell for option in expected[-1] for cell in CROSSES.cells_of(option).tolist()]
    assert len(set(cells)) == len(cells) > 0.7 * CROSSES.cell_count
