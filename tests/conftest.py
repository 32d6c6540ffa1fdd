import json
import logging
import os
import sys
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


@pytest.fixture(autouse=True)
def settings_of_the_process():
    """The command changes these for good, and no test may depend on which ran before it."""
    loggers = [logging.getLogger("snugfit"), logging.getLogger("snugfit.candidates")]
    before = [(logger, logger.level, list(logger.handlers)) for logger in loggers]
    digits = sys.get_int_max_str_digits()
    yield
    sys.set_int_max_str_digits(digits)
    for logger, level, handlers in before:
        logger.setLevel(level)
        logger.handlers = handlers
