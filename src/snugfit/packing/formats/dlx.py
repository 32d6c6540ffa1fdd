"""A packing as Knuth's DLX text, with no symmetry breaking: its solutions are the `total`."""

from snugfit.core.search import Search
from snugfit.packing.model import Packing
from snugfit.packing.search.encode import Encoding
from snugfit.text import dlx

_ABOUT_NAMES = "A cell is named by x, y and z from the target's corner, in base 62: 0-9, a-z, A-Z."
_SHORTEST_NAME = 4  # bytes, with its space, for all but the first few cells


def as_dlx(puzzle: Packing) -> str:
    encoding = Encoding(puzzle, Search())
    cover, positions = encoding.cover, encoding.positions.tolist()
    dlx.require_readable(cover.option_count, _SHORTEST_NAME * len(cover.items))
    if max(encoding.item_at.shape) <= len(dlx.DIGITS):
        names = ["".join(dlx.DIGITS[at] for at in position) for position in positions]
        legend = [_ABOUT_NAMES]
    else:
        names = [f"c{number}" for number in range(len(positions))]
        legend = [f"c{number} = cell {list(cell)}" for number, cell in enumerate(encoding.cells)]
    for stock in encoding.stocks:
        if stock.item is not None:
            names.append(f"p_{len(names) - len(positions)}")
            meaning = f"piece {stock.piece.name}" if stock.piece else "a hole"
            legend.append(f"{names[-1]} = {meaning}")
    legend += [f"Already placed, and left out: {name} at {cells}" for name, cells in puzzle.placed]

    pairs = zip(cover.least.tolist(), cover.most.tolist(), strict=True)
    bounds = dict(zip(names, pairs, strict=True))
    # Knuth's programs drop an option that has only secondary items.
    secondary = [name for name in names if bounds[name] == (0, 1) and cover.anchored]
    for name in secondary:
        del bounds[name]
    rows = map(cover.items_of, range(cover.option_count))
    options = (" ".join(names[item] for item in row) for row in rows)
    return dlx.text([puzzle.title, *legend], bounds, secondary, options)
