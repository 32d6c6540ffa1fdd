"""A packing as a claim to be proved: every placement, with nothing left out for symmetry."""

from collections.abc import Hashable, Sequence

from snugfit.core.search import Search
from snugfit.cover.proofs.clauses import Claim, Option
from snugfit.geometry.cells import Cube
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.search.encode import Encoding, Stock
from snugfit.packing.search.proofs import impossibility

_HOLES = "a hole"


def claim_of(puzzle: Packing, excluded: Sequence[PackingSolution], search: Search) -> Claim:
    encoding = Encoding(puzzle, search)
    stocks = [stock for stock in encoding.stocks if stock.piece]
    holes = [cell for cell in encoding.cells if cell in puzzle.optional]
    counts_holes = puzzle.max_holes is not None and puzzle.max_holes < len(holes)
    bounds: dict[Hashable, tuple[int, int]] = {
        _cell(cell): (int(counts_holes or cell not in puzzle.optional), 1)
        for cell in encoding.cells
    }
    options: dict[tuple[str | None, frozenset[Cube]], Option] = {}
    for stock in stocks:
        assert stock.piece
        name, item = stock.piece.name, f"a copy of {stock.piece.name}"
        bounds[item] = _needed_bounds(stock, stocks, encoding)
        for places in search.watching(stock.places()):
            cells = [encoding.cells[each] for each in places]
            meaning = f"{name} on {' '.join(map(_point, cells))}"
            options[name, frozenset(cells)] = Option(
                meaning, dict.fromkeys([item, *map(_cell, cells)])
            )
    for cell in holes if counts_holes else ():
        bounds[_HOLES] = 0, puzzle.max_holes or 0
        items = dict.fromkeys([_HOLES, _cell(cell)])
        options[None, frozenset([cell])] = Option(f"{_cell(cell)} stays empty", items)
    numbers = {key: number for number, key in enumerate(options)}

    def options_in(solution: PackingSolution) -> list[int]:
        empty = set(holes).difference(*(cells for _, cells in solution.pieces))
        keys = [*solution.pieces, *((None, (cell,)) for cell in empty)]
        own = ((name, frozenset(cells)) for name, cells in keys)
        return [numbers[key] for key in own if key in numbers]  # which placed pieces are not

    title = puzzle.title or "This packing"
    title += ", round its placed pieces," * bool(puzzle.placed)
    argument = None if excluded else impossibility(encoding, search)
    if argument and puzzle.grid == "square":
        argument += ". Its columns, rows and layers count from 1, but the (x,y,z) below from 0"
    return Claim(title, bounds, list(options.values()), list(map(options_in, excluded)), argument)


def _needed_bounds(stock: Stock, stocks: list[Stock], encoding: Encoding) -> tuple[int, int]:
    """A bound that the cells imply would only lengthen the proof, unless it is of one copy."""
    required = len(encoding.cells) - int(encoding.optional.sum())
    left = required - sum(each.most * each.sizes[-1] for each in stocks if each is not stock)
    is_least_implied = stock.least > 1 and left > (stock.least - 1) * stock.sizes[-1]
    is_most_implied = stock.most > 1 and (stock.most + 1) * stock.sizes[0] > len(encoding.cells)
    most = max(2, stock.option_count) if is_most_implied else stock.most
    return 0 if is_least_implied else stock.least, most


def _point(cell: Cube) -> str:
    return "({},{},{})".format(*cell)


def _cell(cell: Cube) -> str:
    return f"the cell {_point(cell)}"
