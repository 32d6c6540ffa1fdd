"""Other solvers' ways to count the exact covers of items 0, 1, 2, ..."""

from collections.abc import Sequence

Options = Sequence[Sequence[int]]
CP_SAT_SECONDS = 8


def xcover(options: Options, items: Sequence[int]) -> int:
    import xcover

    return sum(1 for _ in xcover.covers(options, primary=items))


def pyxcc(options: Options, items: Sequence[int]) -> int:
    import pyxcc

    named = [pyxcc.Option(str(n), list(map(str, option)), []) for n, option in enumerate(options)]
    result = pyxcc.solve(pyxcc.Problem(list(map(str, items)), [], named), True)
    return int(result.count())


def cp_sat(options: Options, items: Sequence[int]) -> int | None:
    """None if it does not finish in time."""
    from ortools.sat.python import cp_model

    class Counter(cp_model.CpSolverSolutionCallback):
        found = 0

        def on_solution_callback(self) -> None:
            self.found += 1

    model, solver, counter = cp_model.CpModel(), cp_model.CpSolver(), Counter()
    chosen = [model.new_bool_var("") for _ in options]
    for item in items:
        model.add_exactly_one(
            c for c, option in zip(chosen, options, strict=True) if item in option
        )
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = CP_SAT_SECONDS
    finished = solver.solve(model, counter) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return counter.found if finished else None
