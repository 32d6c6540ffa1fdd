"""Making LITS boards.

A valid shading is planted, with each tetromino as a region and every other cell a hole: that has
one solution. The regions then grow into the holes. A cell that would allow a second solution is
filled all the same if making another hole ends that, so holes wander until they are absorbed.
"""

from collections import Counter
from itertools import islice
from random import Random

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.geometry.cells import Square, neighbours, patches, squares
from snugfit.kinds.generation import Draft, Request, first_to_suit
from snugfit.pencil.lits.board import poses_of
from snugfit.pencil.lits.model import LETTERS, Lits
from snugfit.pencil.lits.solve import grids
from snugfit.pencil.lits.tutor.rules import Grading
from snugfit.text.source import whole_number

_MEDIUM_SHARE, _HARD_SHARE = 0.3, 0.15  # of the cells, that easier rules should leave open
_STEPS_PER_CELL = 12
_MOST_REFUSALS = 4  # refusals of a hole, before the pieces round it are replanted
_DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
Owners = dict[Square, int]
Shading = dict[Square, str]


def generate(request: Request, search: Search) -> Draft:
    request.refuse("lits", "like", "pieces")
    sides = request.size_text("10x10").lower().split("x")
    if len(sides) > 2:
        raise InputError("a LITS size is written like 10x10")
    width, height = (whole_number(side.strip(), "a side", 4, 30) for side in (sides[0], sides[-1]))

    def attempt() -> Draft | None:
        setter = _LitsSetter(width, height, request.random, search, request.difficulty == "easy")
        if not setter.absorb_holes():
            return None
        if request.difficulty and not setter.steer(request.difficulty):
            return None
        puzzle = setter.board(setter.owners)
        grading = Grading(puzzle, search)
        return Draft(puzzle, grading.grade, len(grading.beyond_easy) / (width * height))

    return first_to_suit(request, attempt, 100, search)


def _distance(grading: Grading, grade: str, area: int) -> float:
    """How far a board is from a grade: 0 if it is well inside it."""
    if grade == "easy":
        return len(grading.beyond_easy)
    beyond_easy, beyond_medium = len(grading.beyond_easy) / area, len(grading.beyond_medium) / area
    if grade == "medium":
        return beyond_medium + max(_MEDIUM_SHARE - beyond_easy, 0)
    # Until "what if" is needed at all, the more that the easy rules leave in doubt the better.
    shortfall = _HARD_SHARE - beyond_medium
    return shortfall + 1 / (1 + grading.log_choices) if shortfall > 0 else 0


def plant(
    shading: Shading, free: set[Square], frontier: list[Square], random: Random
) -> list[list[Square]]:
    """Add tetrominoes on free cells, spreading from the frontier until none fits. Returns them."""
    shapes, pieces = [(letter, pose) for letter in LETTERS for pose in poses_of(letter)], []

    def fits(letter: str, piece: list[Square]) -> bool:
        if not free.issuperset(piece):
            return False
        if any(shading.get(near) == letter for cell in piece for near in neighbours(cell)):
            return False
        blocks = ([(x + i, y), (x, y + j), (x + i, y + j)] for x, y in piece for i, j in _DIAGONALS)
        return not any(all(cell in shading or cell in piece for cell in block) for block in blocks)

    while frontier:
        x, y = frontier.pop(random.randrange(len(frontier)))
        tries = [
            (letter, [(x + i - a, y + j - b) for i, j in pose])
            for letter, pose in shapes
            for a, b in pose
        ]
        for letter, piece in random.sample(tries, len(tries)):
            if fits(letter, piece):
                shading |= dict.fromkeys(piece, letter)
                free.difference_update(piece)
                pieces.append(piece)
                frontier += [near for cell in piece for near in neighbours(cell) if near in free]
                break
    return pieces


class _LitsSetter:
    def __init__(
        self, width: int, height: int, random: Random, search: Search, stays_easy: bool
    ) -> None:
        self._stays_easy = stays_easy  # a finished board can seldom be steered to that
        self._width, self._height, self._random, self._search = width, height, random, search
        self._cells = squares(width, height)
        self._shaded: Shading = {}
        # Some regions grow faster than others, which gives the spread of sizes that setters have.
        self._weights: list[float] = []
        pieces = plant(self._shaded, set(self._cells), [random.choice(self._cells)], random)
        self.owners = self._as_regions(pieces)

    def board(self, owners: Owners) -> Lits:
        """Make the puzzle in which cells have these owners, numbered in reading order."""
        order = dict.fromkeys(owners[cell] for cell in self._cells if cell in owners)
        labels = {owner: label for label, owner in enumerate(order, 1)}
        rows, columns = range(self._height), range(self._width)
        return Lits([[labels.get(owners.get((x, y), -1)) for x in columns] for y in rows])

    def absorb_holes(self) -> bool:
        refusals: Counter[Square] = Counter()
        for _ in range(_STEPS_PER_CELL * len(self._cells)):
            if not (holes := [cell for cell in self._cells if cell not in self.owners]):
                return True
            cell = self._random.choice([hole for hole in holes if not refusals[hole]] or holes)
            if not (regions := [self.owners[n] for n in neighbours(cell) if n in self.owners]):
                refusals[cell] += 1
                continue
            weights = [1 if refusals[cell] else self._weights[region] for region in regions]
            (region,) = self._random.choices(regions, weights)
            if refusals[cell] > _MOST_REFUSALS and self._random.random() < 0.5:
                owners, refusals[cell] = self._replanted(cell), _MOST_REFUSALS // 2
            else:
                owners = self.owners | {cell: region}
            shading, unsettled = self._trial(owners)
            if refusals[cell] and self._move_hole(owners, unsettled - {cell}):
                shading, unsettled = self._trial(owners)
            if shading and not unsettled:
                self.owners, self._shaded = owners, shading
            refusals[cell] += 1
        return False

    def steer(self, grade: str) -> bool:
        """Hand unshaded cells to other regions, wherever that leads towards the wanted grade."""
        area, random = len(self._cells), self._random
        grading = Grading(self.board(self.owners), self._search)
        for _ in range(20 * area):
            distance = _distance(grading, grade, area)
            if not distance:
                return True
            cell = random.choice(self._cells)
            old, new = self.owners[cell], self.owners.get(random.choice(neighbours(cell)))
            if new is None or new == old or cell in self._shaded:
                continue
            if not _stays_whole(self.owners, cell):
                continue
            changed = self.owners | {cell: new}
            # A board that the rules solve has one solution, so only a hard one needs the solver.
            if grade == "hard" and len(self._shadings(changed)) > 1:
                continue
            after = Grading(self.board(changed), self._search)
            if _distance(after, grade, area) <= distance:
                self.owners, grading = changed, after
        return False

    def _trial(self, owners: Owners) -> tuple[Shading | None, set[Square]]:
        """A board's solution if it has just one, and any cells that are ambiguous or too hard."""
        shadings = self._shadings(owners)
        if not shadings:
            return None, set()
        if len(shadings) > 1:
            return None, shadings[0].keys() ^ shadings[1].keys()
        if not self._stays_easy:
            return shadings[0], set()
        beyond_easy = Grading(self.board(owners), self._search).beyond_easy
        return shadings[0], set(beyond_easy) - shadings[0].keys()

    def _shadings(self, owners: Owners) -> list[Shading]:
        """Find up to two solutions of the board in which cells have these owners."""
        found = islice(grids(self.board(owners), self._search), 2)
        return [{(x, y): grid[y][x] for x, y in self._cells if grid[y][x] != "."} for grid in found]

    def _replanted(self, hole: Square) -> Owners:
        """Clear one or two regions beside a stubborn hole, and plant their ground afresh."""
        beside = [self.owners[near] for near in neighbours(hole) if near in self.owners]
        cleared = self._random.choices(beside, k=2)
        kept = {cell: region for cell, region in self.owners.items() if region not in cleared}
        shading = {cell: letter for cell, letter in self._shaded.items() if cell in kept}
        free = [cell for cell in self._cells if cell not in kept]
        frontier = [cell for cell in free if any(near in shading for near in neighbours(cell))]
        pieces = plant(shading, set(free), frontier, self._random)
        return kept | self._as_regions(pieces) or self.owners

    def _as_regions(self, pieces: list[list[Square]]) -> Owners:
        first = len(self._weights)
        self._weights += [self._random.expovariate(1) ** 2 + 0.01 for _ in pieces]
        return {cell: region for region, piece in enumerate(pieces, first) for cell in piece}

    def _move_hole(self, owners: Owners, unsettled: set[Square]) -> bool:
        """Make a hole of one of these cells, if any can be spared."""
        for hole in self._random.sample(sorted(unsettled), len(unsettled)):
            if _stays_whole(owners, hole):
                del owners[hole]
                return True
        return False


def _stays_whole(owners: Owners, lost: Square) -> bool:
    rest = [cell for cell in owners if owners[cell] == owners[lost] and cell != lost]
    return len(patches(rest)) == 1
