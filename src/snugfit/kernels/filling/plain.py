"""The prover's twin in plain Python: settle the first free cell, and remember what is left."""

from functools import cache

from snugfit.kernels.filling.problem import Filling


def greatest_value(problem: Filling) -> int:
    options = [
        (stock, frozenset(problem.cells_of(option).tolist()))
        for option, stock in enumerate(problem.stocks.tolist())
    ]

    @cache
    def best(free: frozenset[int], left: tuple[int, ...]) -> int:
        if not free:
            return 0
        cell = min(free)
        found = best(free - {cell}, left)
        for stock, cells in options:
            if left[stock] and cell in cells and cells <= free:
                fewer = (*left[:stock], left[stock] - 1, *left[stock + 1 :])
                found = max(found, problem.supplies[stock].value + best(free - cells, fewer))
        return found

    return best(frozenset(range(problem.cell_count)), tuple(problem.limits.tolist()))
