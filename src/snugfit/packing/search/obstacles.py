"""Reasons why a packing cannot work, found without searching and given in words."""

from snugfit.packing.hints.places import place_shown
from snugfit.packing.search.encode import Encoding


def plain_obstacle(encoding: Encoding) -> str | None:
    """A reason that anyone would look for first: the volumes, a piece or a cell with no place."""
    return _volumes(encoding) or _homeless_piece(encoding) or _unreachable_cell(encoding)


def place_of(encoding: Encoding, item: int) -> str:
    cell = encoding.cells[item]
    return place_shown(encoding.puzzle, cell if encoding.item_at.shape[2] > 1 else cell[:2])


def _volumes(encoding: Encoding) -> str | None:
    stocks = [stock for stock in encoding.stocks if stock.piece]
    least = sum(stock.least * stock.sizes[0] for stock in stocks)
    most = sum(stock.most * stock.sizes[-1] for stock in stocks)
    cells, holes = len(encoding.cells), int(encoding.optional.sum())
    if encoding.puzzle.max_holes is not None:
        holes = min(holes, encoding.puzzle.max_holes)
    pieces = "the pieces still to place" if encoding.puzzle.placed else "the pieces"
    if least > cells:
        have = f"{'' if least == most else 'at least '}{least:,}"
        return f"the volumes differ: {pieces} have {have} cells, and there is room for {cells:,}"
    if most < cells - holes:
        have = f"{'' if least == most else 'at most '}{most:,}"
        needed = cells - holes
        return f"the volumes differ: {pieces} have {have} cells, and {needed:,} must be filled"
    return None


def _homeless_piece(encoding: Encoding) -> str | None:
    for stock in encoding.stocks:
        if stock.piece and stock.least and not stock.option_count:
            return f"piece {stock.piece.name} fits nowhere"
    return None


def _unreachable_cell(encoding: Encoding) -> str | None:
    reached = encoding.optional.copy()
    for stock in encoding.stocks:
        for table in stock.tables:
            reached[table.ravel()] = True
    if reached.all():
        return None
    return f"no piece can cover {place_of(encoding, int(reached.argmin()))}"
