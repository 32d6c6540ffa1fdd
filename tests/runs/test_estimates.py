"""An estimate's interval holds the true count as often as it claims."""

import tomllib
from pathlib import Path

import pytest

import snugfit
from snugfit.core.questions import Count
from snugfit.core.search import Search
from snugfit.cover.pipeline import estimate
from snugfit.packing.planning import Pipeline, plan_for

COUNTS = tomllib.loads((Path(__file__).parents[1] / "data/packing_counts.toml").read_text())
SEARCHED = [
    "pentominoes-6x10",
    "pentominoes-5x12",
    "solid-pentominoes-3x4x5",
    "kanoodle-lonpos-5x11",
    "y-cube",
    "soma-crystal",
]


@pytest.fixture(autouse=True)
def by_samples_alone(monkeypatch):
    """A fixed number of them, in steps so short that even a small search takes several."""
    for name in ("_RUNNING_SECONDS", "_SAMPLING_SECONDS", "_MOST_SWEEPING"):
        monkeypatch.setattr(estimate, name, 0)
    monkeypatch.setattr("snugfit.cover.pipeline.work.SLICE", 300_000)


def estimated(puzzle, seed, **options):
    search = Search(threads=1)
    pipeline = Pipeline(puzzle, plan_for(puzzle, Count(**options)), search)
    return estimate.estimate_of(pipeline.counting, pipeline.measures, search, seed)


def test_over_the_catalogue():
    held, narrow = [], []
    for name in SEARCHED:
        for seed in range(5):
            found, true = estimated(snugfit.load(name), seed), COUNTS[name][0]
            held.append(abs(found.total - true) <= found.total_error)
            narrow.append(0 < found.total_error < found.total)
    assert sum(held) >= 27 and sum(narrow) >= 20


def test_of_those_that_assemble_and_those_that_are_symmetric():
    box = snugfit.Packing("3x3x2", "0-2 tetracubes, 0-2 L3", opening={"top": "2x2"})
    found = estimated(box, 0)
    assert 0 < abs(found.assemblable - box.count().assemblable) <= found.assemblable_error
    tiling = snugfit.load("any L3, any I2 in 6x4")
    found = estimated(tiling, 0, symmetric=True)
    assert 0 < abs(found.total - tiling.count(symmetric=True).total) <= found.total_error
