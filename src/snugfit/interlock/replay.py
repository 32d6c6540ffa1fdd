"""Checking moves by playing them backwards from the finished packing, one cell at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from snugfit.core.results import Violation
from snugfit.interlock.moves import AnyMove
from snugfit.interlock.sweeping import Cube, collides, turned
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pieces import Placement
from snugfit.text.wording import listed

Cells = list[Cube]


@dataclass
class _Bundle:
    """Pieces that are still together, and what becomes of them."""

    pieces: set[int]
    moves: int = 0  # until it splits
    halves: list[_Bundle] = field(default_factory=list)  # the one that stays, then the other


def violations(puzzle: Packing, solution: PackingSolution) -> Iterator[Violation]:
    placements, moves = solution.pieces, solution.moves or ()
    if puzzle.opening:  # one more piece, which no move can name
        walls = _walls(puzzle.target, tuple(puzzle.opening.items()))
        placements += (Placement("the container", walls),)
    cells = [list(placement.cells) for placement in placements]
    bundles = [_Bundle(set(range(len(placements))))]  # each comes before its halves
    for number, move in reversed(list(enumerate(moves, 1))):
        moving = set(move.pieces)
        whole = (bundle for bundle in bundles if not bundle.halves)
        bundle = next((each for each in whole if moving and moving < each.pieces), None)
        where = _cells_of(move.pieces, placements)
        if bundle is None:
            yield Violation("move", where, f"step {number} must move some, not all, of one group")
            return
        if fault := _undo(move, number, bundle, cells, puzzle.grid):
            rule, problem = fault
            yield Violation(rule, where, problem)
            return
        bundle.moves += 1
        if move.joins:
            bundle.halves = [_Bundle(bundle.pieces - moving), _Bundle(moving)]
            bundles += bundle.halves

    left_together = [each.pieces for each in bundles if not each.halves and len(each.pieces) > 1]
    yield from _unassembled(puzzle, placements, left_together)
    level = _level(bundles)
    if solution.level not in (None, "?", level):
        yield Violation("level", (), f"these moves have the level {level}, not {solution.level}")
    turns = sum(move.turn is not None for move in moves)
    if solution.turns not in (None, turns):
        yield Violation("level", (), f"these moves have {turns} turns, not {solution.turns}")


@lru_cache(maxsize=4)  # every solution of a listing has the same
def _walls(
    target: frozenset[Cube], opening: tuple[tuple[str, frozenset[Cube]], ...]
) -> tuple[Cube, ...]:
    """The container fills a box one cube larger all round, but for the target and the opening."""
    (left, right), (back, front), (top, bottom) = bounds = [
        (min(axis) - 1, max(axis) + 1) for axis in zip(*target, strict=True)
    ]
    empty = set(target)
    for side, spots in opening:
        for across, down, _ in spots:
            if side in ("top", "bottom"):
                empty.add((left + 1 + across, back + 1 + down, top if side == "top" else bottom))
            elif side in ("back", "front"):
                empty.add((left + 1 + across, back if side == "back" else front, top + 1 + down))
            else:
                empty.add((left if side == "left" else right, back + 1 + across, top + 1 + down))
    block = product(*(range(low, high + 1) for low, high in bounds))
    return tuple((x, y, z) for x, y, z in block if (x, y, z) not in empty)


def _undo(
    move: AnyMove, number: int, bundle: _Bundle, cells: list[Cells], grid: str
) -> tuple[str, str] | None:
    """Take a move back. Returns the rule that it breaks, and how."""
    moving = set(move.pieces)
    still = {cell for piece in bundle.pieces - moving for cell in cells[piece]}
    if move.turn:
        axis, through, quarters = move.turn
        turning = [cell for piece in moving for cell in cells[piece]]
        if collides(turning, list(still), axis, through, -quarters):
            return "collision", f"in step {number}, pieces run into others as they turn"
        for piece in moving:
            cells[piece] = turned(cells[piece], axis, through, -quarters)
        return None
    is_along_a_row = grid == "triangle" and move.by[1:] == (0, 0)  # where a step is two cells
    distance = max(map(abs, move.by)) // (2 if is_along_a_row else 1)
    a, b, c = (-along // distance for along in move.by)
    for _ in range(distance):
        for piece in moving:
            brushed = [each for cell in cells[piece] for each in _brushed(cell, (a, b, c), grid)]
            cells[piece] = [(x + a, y + b, z + c) for x, y, z in cells[piece]]
            if not still.isdisjoint(cells[piece] + brushed):
                return "collision", f"in step {number}, pieces run into others"
    if move.joins:
        a = 0 if b else a  # on a slant, it is the rows that must be clear
        nearest = min(a * x + b * y + c * z for piece in moving for x, y, z in cells[piece])
        if nearest <= max(a * x + b * y + c * z for x, y, z in still):
            return "move", f"step {number} does not start clear of the others"
    return None


def _brushed(cell: Cube, step: Cube, grid: str) -> Cells:
    """What a cell sweeps through between one place and the next."""
    (x, y, z), (a, b, c) = cell, step
    if grid == "square" or c:
        return []
    if grid == "hex":  # the step turned by a sixth either way
        return [(x - b, y + a + b, z), (x + a + b, y - a, z)]
    leaves_by_its_base = b == (-1 if (x + y) % 2 else 1)
    return [(x, y + b, z) if leaves_by_its_base else (x + (1 if a > 0 else -1), y, z)]


def _unassembled(
    puzzle: Packing, placements: Sequence[Placement], left_together: list[set[int]]
) -> Iterator[Violation]:
    """Pieces may stay together only if one of the puzzle's groups has room for them all."""
    room: dict[int, Counter[str]] = {}
    for piece in puzzle.pieces:
        for group, copies in piece.groups:
            room.setdefault(group, Counter())[piece.name] = copies
    for pieces in left_together:
        names = Counter(placements[piece].name for piece in pieces)
        fitting = [group for group in room if names <= room[group]]
        if fitting and len(pieces) < len(placements):  # the whole must split at least once
            room[fitting[0]] -= names
        else:
            problem = f"no move brings {listed(names.elements())} together"
            yield Violation("unassembled", _cells_of(sorted(pieces), placements), problem)


def _level(bundles: list[_Bundle]) -> str:
    """The moves to each split, leaving out later ones from which all falls apart move by move."""
    is_easy: dict[int, bool] = {}
    for bundle in reversed(bundles):
        halves_are_easy = all(is_easy[id(half)] for half in bundle.halves)
        is_easy[id(bundle)] = not bundle.halves or (bundle.moves == 1 and halves_are_easy)
    numbers, waiting = [], [bundles[0]]
    while waiting:
        bundle = waiting.pop()
        if bundle.halves and (bundle is bundles[0] or not is_easy[id(bundle)]):
            numbers.append(str(bundle.moves))
            waiting += reversed(bundle.halves)
    return ".".join(numbers) or "0"


def _cells_of(
    pieces: Sequence[int], placements: Sequence[Placement]
) -> tuple[tuple[int, ...], ...]:
    return tuple(cell for piece in pieces for cell in placements[piece].cells)
