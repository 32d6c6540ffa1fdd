import subprocess
import sys

# In a process of its own, as the fault is a crash.
REPEATED_ASSUMPTIONS = """
from snugfit.core.search import Search
from snugfit.kernels.sat.formula import TRUE, Formula

formula = Formula(Search())
pigeons = [formula.choice(5) for _ in range(6)]
for hole in zip(*pigeons):
    formula.at_most(hole, 1)
print(formula.solve([TRUE] * 3_000_000))
"""


def test_more_assumptions_than_variables():
    assert subprocess.check_output([sys.executable, "-c", REPEATED_ASSUMPTIONS]).strip() == b"None"
