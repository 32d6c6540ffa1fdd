"""What the genres share, tried on a genre that is neither LITS nor Hooks."""

import subprocess
import sys

import pytest

from snugfit.core.search import Search
from snugfit.pencil.bit_grid import BitGrid
from snugfit.pencil.tutor.arguments import ArgumentSearch, Propagator
from snugfit.pencil.tutor.candidate_rules import connected_rules, no_2x2_rules
from snugfit.pencil.tutor.candidates import Candidates


@pytest.mark.parametrize(
    ("rows", "rule", "outcome"),
    [
        ("11?? 1???", "2x2", "r2c2 is empty"),
        ("1?0? ??0?", "cut-off", "r1c4 is empty"),
        ("1?1? ?0??", "connection", "r1c2 is 1"),
    ],
)
def test_the_rule_library_on_a_shaded_rectangle(rows, rule, outcome):
    grid = BitGrid(4, 2)
    signs = dict(enumerate(rows.replace(" ", "")))
    marks = {grid.square(cell): int(sign) for cell, sign in signs.items() if sign != "?"}
    board = Candidates(grid, [0b11] * len(grid.cells)).marked(marks)
    rules = [*no_2x2_rules(grid), *connected_rules(grid)]
    open_cells = {cell: 0 for cell, sign in signs.items() if sign == "?"}
    goal = ArgumentSearch(rules, Propagator(Search()), board, (), open_cells).shortest().goal
    assert goal.rule.name == rule
    assert board.without([(goal.unknown, goal.removed)]).describe([goal.unknown]) == outcome


def test_solving_imports_no_tutor_and_no_drawing():
    code = (
        "import sys, snugfit\n"
        "for name in 'lits-example', 'hooks-11-example':\n"
        "    str(snugfit.load(name).solve())\n"
        "print(*(name for name in sys.modules if '.pencil.' in name))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "hooks.solve" in loaded
    assert [part for part in ("tutor", "reasoner", "generate", "views") if part in loaded] == []
