"""Making packings: by cutting a target into pieces, or by pre-placing some of a given set."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations
from random import Random

import numpy as np

from snugfit.core.errors import InputError
from snugfit.core.questions import Moves, Solve, UpTo
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids import grid_named
from snugfit.interlock.assemble import assembly
from snugfit.kernels.cover.engine import Branch
from snugfit.kernels.cover.restarts import Restarts
from snugfit.kernels.cover.select import QUICK_TRY, method_for
from snugfit.kinds.asking import first_solutions
from snugfit.kinds.generation import GRADES, Draft, Request, Scale, first_to_suit
from snugfit.packing.balance import Balance
from snugfit.packing.formats import read
from snugfit.packing.formats.fit import require_fit
from snugfit.packing.formats.phrases import target_in_words
from snugfit.packing.hopeless import refuse_hopeless
from snugfit.packing.labels import labels
from snugfit.packing.model import Packing
from snugfit.packing.pieces import Piece, Placement
from snugfit.packing.search.encode import Encoding, in_reading_order
from snugfit.packing.shapes import marks_of
from snugfit.text.source import Source, split_words, whole_number
from snugfit.text.wording import listed

SCALE = Scale(medium=2e5, hard=2e6)
CARD_SCALE = Scale(medium=3e3, hard=5e4)  # a card leaves far less to search than a whole puzzle
_MOST_CELLS = 300
_SAMPLING_MARGIN = 4
_MOST_LOCKED = 30  # random solutions in a row
_CHOOSY_DRAWS = 10  # solutions that are passed over if their card would show most of the pieces
_CARD_TITLE = re.compile(r"(: a|^A) challenge(, \w+, seed \d+)?$")


def generate(request: Request, search: Search) -> Draft:
    if isinstance(like := request.like, Packing):
        request.refuse("challenge", "size", "pieces")
        if request.format == "xmpuzzle":
            raise InputError("a BurrTools file cannot hold a challenge's placed pieces")
        require_fit([like], request.format, {})
        return _challenge(like, request, search)
    board, target = _board(request.size or "4x4x4")
    if not 6 <= len(target) <= _MOST_CELLS:
        raise InputError(
            f"a target to cut must have from 6 to {_MOST_CELLS} cells, not {len(target):,}"
        )
    require_fit([board], request.format, {})
    sizes = _sizes(request.pieces, len(target)) if request.pieces else None
    refuse_hopeless(target, board.geometry, sizes, request.difficulty)
    count = max(2, round(len(target) ** 0.5))

    def attempt() -> Draft | None:
        """With no sizes given, the number of pieces drifts towards what gives the wanted grade."""
        nonlocal count
        pieces = _cut(target, sizes or _even_sizes(len(target), count), board, request.random)
        if pieces is None:
            return None
        draft = _graded(board, pieces, search)
        if draft and request.difficulty:
            count += 1 if GRADES.index(draft.grade) < GRADES.index(request.difficulty) else -1
        elif request.random.random() < 0.05:
            count -= 1
        count = max(2, min(count, len(target) // 3))
        return draft

    return first_to_suit(request, attempt, 5_000, search)


def search_effort(puzzle: Packing, search: Search) -> float:
    """The effort of trying everything, with no use of symmetry, as estimated by sampling."""
    engine = method_for(Encoding(puzzle, search).cover).new_engine()
    return engine.sample(Branch(), dives=2_000, seed=0).effort


def _refuse_too_easy(owned: Packing, difficulty: str | None, search: Search) -> None:
    """A challenge takes no more search than the puzzle that it is made from."""
    if difficulty in GRADES[1:]:
        at_most = CARD_SCALE.grade(_SAMPLING_MARGIN * search_effort(owned, search))
        if GRADES.index(at_most) < GRADES.index(difficulty):
            raise InputError(
                f"this puzzle is not {difficulty} even with no piece shown, so no challenge is"
            )


def _board(size: str | Source) -> tuple[Packing, list[Cube]]:
    """A packing whose target and rules the new one will have, and that target's cells.

    Its pieces mean nothing. Seeds rely on the cells' order, which differs for words and for files.
    """
    if isinstance(size, str):
        shape, grid = target_in_words(size)
        cells = list(marks_of(shape, grid=grid_named(grid)))
        return Packing(shape, [Piece("any", cells[:1])], grid=grid), cells
    board = read.one_packing(size) if read.recognises(size) else Packing(size.text, "I1")
    unused = {
        "optional cells": board.optional,
        "colours": board.colours,
        "pieces already placed": board.placed,
        "fixed pieces": not all(piece.turns_freely for piece in board.pieces),
    }
    if names := [name for name, given in unused.items() if given]:
        raise InputError(f"a target to cut into pieces cannot have {listed(names)}", size.name)
    return board, sorted(board.target)


def _sizes(text: str, volume: int) -> list[int]:
    sizes = [whole_number(word, "a piece's size", 1, volume) for word in split_words(text)]
    if len(sizes) == 1:
        sizes *= volume // sizes[0]
    if sum(sizes) != volume:
        raise InputError(f"the pieces have {sum(sizes)} cells, but the target has {volume}")
    return sizes


def _even_sizes(volume: int, count: int) -> list[int]:
    return [(volume + piece) // count for piece in range(count)]


def _cut(
    target: list[Cube], sizes: list[int], board: Packing, random: Random
) -> list[Placement] | None:
    """Grow each piece from the most cornered free cell. None if one runs out of room."""
    free, parts, neighbours = dict.fromkeys(target), [], board.geometry.neighbours

    def crampedness(cell: Cube) -> float:
        return sum(near in free for near in neighbours(cell)) + 2.5 * random.random()

    for size in random.sample(sizes, len(sizes)):
        part: list[Cube] = []
        while len(part) < size:
            beside = [near for cell in part for near in neighbours(cell) if near in free]
            choices = beside if part else free
            if not choices:
                return None
            part.append(min(dict.fromkeys(choices), key=crampedness))
            del free[part[-1]]
        parts.append(Placement.of("part", part))
    ordered = in_reading_order(parts)
    names = labels((), ordered)
    return [Placement(name, part.cells) for name, part in zip(names, ordered, strict=True)]


def _graded(board: Packing, placements: list[Placement], search: Search) -> Draft | None:
    """The pieces are turned to a standard pose, so that they do not give the solution away."""
    grid = board.geometry
    turns = grid.rotations if board.flip else grid.flat_rotations
    shapes = [[cell for cell, _ in grid.poses(cells, turns)[0]] for _, cells in placements]
    flat = (grid.at_origin(grid.lying_flat(shape)) for shape in sorted(shapes))
    names = [name for name, _ in placements]
    puzzle = board.changed(pieces=dict(zip(names, flat, strict=True)), title="", max_holes=None)
    found = _first_two(puzzle, "symmetry", search)
    if len(found) != 1 or _is_locked(puzzle, found[0], search):
        return None
    return _draft(puzzle, SCALE, search)


def _is_locked(puzzle: Packing, solution: tuple[Placement, ...], search: Search) -> bool:
    """Whether it is known not to go together, on a grid where that can be searched."""
    lifts_out = puzzle.geometry.is_flat(puzzle.target) and puzzle.moves == "none"
    is_searchable = bool(puzzle.geometry.slides) and not lifts_out and not puzzle.wrap
    return is_searchable and not assembly(puzzle, solution, search)


def _draft(puzzle: Packing, scale: Scale, search: Search) -> Draft:
    measure = search_effort(puzzle, search)
    return Draft(puzzle, scale.grade(measure), measure)


def _buildable(owned: Packing, random: Random, search: Search) -> Iterator[tuple[Placement, ...]]:
    """Random solutions that can be put together, for ever. A draw that failed is empty."""
    locked = 0
    while locked < _MOST_LOCKED:
        solution = _drawn(owned, random, search)
        locked = locked + 1 if solution and _is_locked(owned, solution, search) else 0
        if not locked:
            yield solution
    # They are too rare to be met by chance, as in a burr, or they need a turn.
    rules: list[Moves] = ["slides", "turns"] if owned.grid == "square" else ["slides"]
    for moves in rules if owned.moves == "none" else [owned.moves]:
        solutions = first_solutions(owned.with_moves(moves), search.subsearch(), _MOST_LOCKED)
        found = [each.pieces for each in solutions]
        while found:
            yield random.choice(found)
    raise InputError("no way was found to put this puzzle together, so it makes no challenge")


def _drawn(owned: Packing, random: Random, search: Search) -> tuple[Placement, ...]:
    encoding = Encoding(owned, search)
    noise = np.random.default_rng(random.getrandbits(64)).random(encoding.cover.option_count)
    restarts = Restarts(encoding.cover, 4 * noise)
    found = next(restarts.solutions(search, 1_000 * QUICK_TRY), None)
    if restarts.refuted:
        raise InputError("this puzzle has no solution to make a challenge from")
    return () if found is None else encoding.decode(found)


def _challenge(like: Packing, request: Request, search: Search) -> Draft:
    # Placed pieces that leave one solution are a card already, so they are lifted.
    is_card = like.placed and len(_first_two(like, "none", search)) == 1
    owned = like.changed(placed=()) if is_card else like
    name = _CARD_TITLE.sub("", like.title)
    owned = owned.with_title(f"{name}: a challenge" if name else "A challenge")
    _refuse_too_easy(owned, request.difficulty, search)
    drawn, balance = enumerate(_buildable(owned, request.random, search)), Balance(owned)

    def attempt() -> Draft | None:
        number, solution = next(drawn)
        loose = [each for each in solution if each not in owned.placed]
        request.random.shuffle(loose)
        most = len(loose) // 2 if number < _CHOOSY_DRAWS else len(loose) - 1
        subsets = (each for size in range(most + 1) for each in combinations(loose, size))
        card = _first_card(owned, solution, subsets, balance, search) if solution else None
        if card is None:
            return None
        draft = _eased(card, loose, balance, request.difficulty or "hard", search)
        return None if is_card and draft.puzzle == like else draft

    return first_to_suit(request, attempt, 40, search, "a challenge from another puzzle")


def _first_card(
    owned: Packing,
    solution: tuple[Placement, ...],
    subsets: Iterable[tuple[Placement, ...]],
    balance: Balance,
    search: Search,
) -> Packing | None:
    """Show the first subset that can be set up, and leaves just one way to place the rest."""
    rivals: list[set[Placement]] = []  # other solutions, which may rule out a subset at once
    for shown in subsets:
        search.stop_if_due()
        if not any(rival.issuperset(shown) for rival in rivals) and balance.holds(shown):
            card = owned.changed(placed=(*owned.placed, *shown))
            others = [set(each) for each in _first_two(card, "none", search) if each != solution]
            if not others:
                return card
            rivals += others
    return None


def _eased(
    card: Packing, loose: list[Placement], balance: Balance, grade: str, search: Search
) -> Draft:
    """Show more of the solution's pieces, while the card is harder than this grade."""
    while True:
        draft = _draft(card, CARD_SCALE, search)
        hidden = [each for each in loose if each not in card.placed]
        extra = next((each for each in hidden if balance.holds([*card.placed, each])), None)
        if GRADES.index(draft.grade) <= GRADES.index(grade) or len(hidden) < 2 or not extra:
            return draft
        card = card.changed(placed=(*card.placed, extra))


def _first_two(puzzle: Packing, up_to: UpTo, search: Search) -> list[tuple[Placement, ...]]:
    found = first_solutions(puzzle, search.subsearch(), 2, Solve(up_to=up_to))
    return [each.pieces for each in found]
