"""IcoSoku, beside the C reference program and CP-SAT."""

import json
import random
import statistics
import subprocess
import tempfile
from collections.abc import Iterator

import snugfit
from benchmarks.common import agree, apart, best_of, outside, table, timed
from snugfit.core.search import Search
from snugfit.icosoku.ball import AREAS, STANDARD_TILES, kinds_of, turns_of
from snugfit.icosoku.search import census


def _cp_sat(pegs: list[int]) -> bool:
    from ortools.sat.python import cp_model

    model, solver, kinds = cp_model.CpModel(), cp_model.CpSolver(), kinds_of(STANDARD_TILES)
    moves = {
        (area, kind, dots): model.new_bool_var("")
        for area in AREAS
        for kind in kinds
        for dots in set(turns_of(kind))
    }
    for area in AREAS:
        model.add_exactly_one(made for move, made in moves.items() if move[0] == area)
    for kind, copies in kinds.items():
        model.add(sum(made for move, made in moves.items() if move[1] == kind) == copies)
    for vertex, peg in enumerate(pegs):
        around = (
            dots[a.index(vertex)] * made for (a, _, dots), made in moves.items() if vertex in a
        )
        model.add(sum(around) == peg)
    solver.parameters.num_workers = 1
    return bool(solver.solve(model) == cp_model.OPTIMAL)


def beside_peers(record: bool) -> Iterator[str]:
    examples = json.loads(outside("icosoku/icosoku.json").read_text())["examples"]
    with tempfile.TemporaryDirectory() as folder:
        program, source = f"{folder}/icosoku", outside("../spikes/icosoku.c")
        subprocess.run(["gcc", "-O3", "-march=native", source, "-o", program, "-lm"], check=True)
        census.census(Search(), [(2, 3, 4, 5, 6)])
        snugfit.load("numbers1").count()
        ours, result = best_of(2, lambda: snugfit.census("icosoku", threads=1))
        agree((result.solved, result.unsolvable), (7_983_360, 0), "the census")
        theirs, _ = best_of(2, subprocess.check_output, [program, "all"])
        rows = [["Census of 7,983,360 arrangements", ours, theirs, ours / theirs]]
        ours = theirs = 0.0
        for example in examples:
            seconds, count = best_of(2, snugfit.load(example["name"]).count)
            agree(count.total, example["total"], example["name"])
            pegs = ",".join(map(str, example["pegs"]))
            ours += seconds / len(examples)
            theirs += best_of(2, subprocess.check_output, [program, "count", pegs])[0] / len(
                examples
            )
        rows.append(["Exact count, mean of the six examples", ours, theirs, ours / theirs])
    yield from table(["Seconds, one thread", "snugfit", "`icosoku.c`", "Ratio"], rows)
    _, megabytes = apart(
        "result = [snugfit.load(f'numbers{n}').count().total for n in range(1, 7)]"
    )
    yield f"\nCounting the six peaks at {megabytes} MB.\n"

    rng = random.Random(1)
    arrangements = [rng.sample(range(1, 13), 12) for _ in range(10_000)]
    rows = []
    for name, solve, cases in (
        (
            "snugfit, in plain Python, checked",
            lambda pegs: bool(snugfit.IcoSoku(pegs).solve()),
            arrangements,
        ),
        ("CP-SAT", _cp_sat, arrangements[:50]),
    ):
        runs = [timed(solve, pegs) for pegs in cases]
        agree(all(solved for _, solved in runs), True, name)
        times = [1000 * seconds for seconds, _ in runs]
        rows.append([name, len(cases), statistics.mean(times), max(times)])
    yield from table(["One solve", "Random arrangements", "Mean ms", "Worst ms"], rows)
