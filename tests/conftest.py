import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on the speed of the machine.
settings.register_profile(
    "snugfit",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("snugfit")
pytest.register_assert_rewrite("using")


@pytest.fixture(scope="session")
def data():
    """The folder of puzzles that belong to others, and so are not in this repository."""
    if not os.environ.get("SNUGFIT_TEST_DATA"):
        pytest.skip("SNUGFIT_TEST_DATA does not name a folder of outside puzzles")
    return Path(os.environ["SNUGFIT_TEST_DATA"])


@pytest.fixture(scope="session")
def corpus(data):
    return [json.loads(line) for line in (data / "lits/corpus.jsonl").read_text().splitlines()]
