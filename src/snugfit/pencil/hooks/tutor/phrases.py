"""Clues, cells, hooks and what is known of them, in words."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from snugfit.pencil.hooks.clues import FIRST_PENTOMINO, CellClue, Clue, OutsideClue
from snugfit.pencil.hooks.tutor.board import EMPTY, Board
from snugfit.pencil.hooks.tutor.grid import Grid, Place, bits_of, members
from snugfit.text.wording import listed, short_place

FEW_PLACES = 4  # so many can be gone through one by one
_EDGES = {
    "TOP": "above column",
    "BOTTOM": "below column",
    "LEFT": "left of row",
    "RIGHT": "right of row",
}
_CORNERS = {"TL": "top left", "TR": "top right", "BL": "bottom left", "BR": "bottom right"}


def clue_phrase(clue: Clue) -> str:
    if isinstance(clue, OutsideClue):
        return f"the {clue.value} {_EDGES[clue.edge]} {clue.index + 1}"
    if not isinstance(clue, CellClue):
        return "the regions' equal sums"
    if clue.measure != "DIGIT":
        return f"the circled {clue.value} at {short_place(clue.cell)}"
    return f"the {clue.value or 'cross'} at {short_place(clue.cell)}"


def measure_phrase(measure: str) -> str:
    """What an outside clue says of its line."""
    return {
        FIRST_PENTOMINO: "the first pentomino seen from there",
        "SUM": "the sum of that line",
        "FIRST-DIGIT": "the first label seen from there",
        "FIRST-TWO-PRODUCT": "the product of the first two labels seen from there",
        "FIRST-RUN-SUM": "the sum of the first run of labels from there",
        "SUM-OF-RUN-PRODUCTS": "the sum of the products of that line's runs",
        "CONCAT-PRODUCT": "the product of the numbers that the runs spell from there",
        "CONCAT-GCD": "the greatest common divisor of the numbers that the runs spell from there",
    }.get(measure, f"that line's {measure.lower().replace('-', ' ')}")


def either(words: Iterable[object]) -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} or {last}" if others else last


def cells_phrase(grid: Grid, cells: int) -> str:
    return listed((short_place(grid.square(cell)) for cell in members(cells)), len(grid.cells))


def hook_phrase(side: int) -> str:
    return f"the {side}x{side} hook"


def hooks_phrase(sides: Sequence[int]) -> str:
    """One of these hooks."""
    if len(sides) > 2 and max(sides) - min(sides) == len(sides) - 1:
        return f"a hook from {min(sides)}x{min(sides)} to {max(sides)}x{max(sides)}"
    return f"the {either(f'{side}x{side}' for side in sides)} hook"


def place_phrase(grid: Grid, place: Place) -> str:
    bend = short_place(grid.square(place.bend))
    return bend if place.cells.bit_count() == 1 else f"{bend} ({_CORNERS[place.corner]})"


def knowledge(board: Board, unknowns: Collection[int]) -> str:
    """What the board says of these unknowns, with like hooks and like cells together."""
    grid = board.grid
    hooks: dict[str, list[str]] = {}
    for side in grid.sides:
        said = [_of_place(board, side)] if grid.place_of(side) in unknowns else []
        said += [_of_label(board, side)] if grid.label_of(side) in unknowns else []
        if said:
            hooks.setdefault(" and ".join(said), []).append(f"{side}x{side}")
    clauses = [_of_hooks(sides, what) for what, sides in hooks.items()]
    alike: dict[int, int] = {}
    for cell in sorted(unknown for unknown in unknowns if unknown in grid.cells):
        alike[board.options[cell]] = alike.get(board.options[cell], 0) | 1 << cell
    for options, cells in alike.items():
        verb = "is" if cells.bit_count() == 1 else "are"
        clauses.append(f"{cells_phrase(grid, cells)} {verb} {_of_cell(grid, options)}")
    return (", and " if len(clauses) < 3 else "; ").join(clauses)


def _of_hooks(sides: Sequence[str], what: str) -> str:
    if len(sides) == 1:
        return f"the {sides[0]} hook {what}"
    each = "" if what.startswith("cannot") else "each of "
    return f"{each}the {listed(sides, len(sides))} hooks {what}"


def _of_cell(grid: Grid, options: int) -> str:
    labels = list(members(options & bits_of(grid.labels)))
    excluded = list(members(bits_of(grid.labels) & ~options))
    if not labels:
        return "empty" if options else "impossible"
    if len(labels) <= len(excluded) + 1 or (options & EMPTY and not excluded):
        return either([*labels, "empty"] if options & EMPTY else labels)
    if options & EMPTY:
        return f"not {either(excluded)}"
    return f"filled, but not with {either(excluded)}" if excluded else "filled"


def _of_label(board: Board, side: int) -> str:
    labels = board.labels(side)
    excluded = [label for label in board.grid.labels if label not in labels]
    if not labels:
        return "has no label left"
    if excluded and len(labels) > len(excluded) + 1:
        return f"cannot have the label {either(excluded)}"
    return f"has the label {either(labels)}"


def _of_place(board: Board, side: int) -> str:
    places = [place_phrase(board.grid, place) for place in board.places[side]]
    if not places:
        return "has nowhere to lie"
    return f"{'is' if side == 1 else 'bends at'} {either(places)}"
