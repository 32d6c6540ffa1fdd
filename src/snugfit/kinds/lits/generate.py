"""Making LITS boards.

A valid shading is planted, with each tetromino as a region and every other cell a hole: that has
one solution. The regions then grow into the holes. Whenever a second solution appears, one of the
two is dropped by making a hole of a cell that it needs, so holes wander until they are absorbed.
"""

from __future__ import annotations

from itertools import islice
from random import Random

from snugfit.core.errors import InputError
from snugfit.core.generation import GRADES, Draft, Request, Scale, first_to_suit
from snugfit.core.search import Search
from snugfit.core.source import whole_number
from snugfit.geometry.cells import Square, neighbours, patches, squares
from snugfit.kinds.lits.model import LETTERS, Lits
from snugfit.kinds.lits.placements import Board, poses_of
from snugfit.kinds.lits.solve import grids

SCALE = Scale(medium=0.25, hard=0.7)
_AIMS = {"easy": (0, 0.15), "medium": (0.35, 0.6), "hard": (0.8, 1)}  # well inside each grade
Owners = dict[Square, int]


def generate(request: Request, search: Search) -> Draft:
    request.refuse("lits", "like", "pieces")
    sides = request.size_text("10x10").lower().split("x")
    if len(sides) > 2:
        raise InputError("a LITS size is written like 10x10")
    width, height = (whole_number(side.strip(), "a side", 4, 30) for side in (sides[0], sides[-1]))

    def attempt() -> Draft | None:
        setter = _Setter(width, height, request.random, search)
        if not setter.absorb_holes():
            return None
        if request.difficulty in GRADES and not setter.steer(*_AIMS[request.difficulty]):
            return None
        puzzle = setter.board(setter.owners)
        return Draft(puzzle, SCALE.grade(measure := open_share(puzzle, search)), measure)

    return first_to_suit(request, attempt, 100, search)


def open_share(puzzle: Lits, search: Search) -> float:
    """The share of regions that reasoning about neighbours alone leaves undecided."""
    board = Board(puzzle)
    board.prune(search)
    return sum(len(placements) > 1 for placements in board.placements()) / len(board.labels)


def plant(width: int, height: int, random: Random) -> Owners:
    """A valid shading that no tetromino can be added to, with a number for each of its pieces."""
    owners: Owners = {}
    letters: list[str] = []
    shapes = [(letter, pose) for letter in LETTERS for pose in poses_of(letter)]
    shore = [(random.randrange(width), random.randrange(height))]

    def fits(letter: str, piece: list[Square]) -> bool:
        if any(
            cell in owners or not (0 <= cell[0] < width and 0 <= cell[1] < height) for cell in piece
        ):
            return False
        if any(
            letters[owners[n]] == letter for cell in piece for n in neighbours(cell) if n in owners
        ):
            return False
        blocks = (
            [(x + i, y), (x, y + j), (x + i, y + j)]
            for x, y in piece
            for i in (-1, 1)
            for j in (-1, 1)
        )
        return not any(all(cell in owners or cell in piece for cell in block) for block in blocks)

    while shore:
        x, y = shore.pop(random.randrange(len(shore)))
        tries = [
            (letter, [(x + i - a, y + j - b) for i, j in pose])
            for letter, pose in shapes
            for a, b in pose
        ]
        for letter, piece in random.sample(tries, len(tries)):
            if fits(letter, piece):
                owners |= dict.fromkeys(piece, len(letters))
                letters.append(letter)
                shore += [near for cell in piece for near in neighbours(cell) if near not in owners]
                break
    return owners


class _Setter:
    def __init__(self, width: int, height: int, random: Random, search: Search) -> None:
        self._width, self._height, self._random, self._search = width, height, random, search
        self._cells = squares(width, height)
        self.owners = plant(width, height, random)
        self._shaded = set(self.owners)
        # Some regions are greedier than others, which gives the spread of sizes that setters have.
        self._greed = [random.expovariate(1) ** 2 + 0.01 for _ in range(len(self.owners) // 4)]

    def board(self, owners: Owners) -> Lits:
        """With the regions numbered in reading order."""
        order = dict.fromkeys(owners[cell] for cell in self._cells if cell in owners)
        labels = {owner: label for label, owner in enumerate(order, 1)}
        rows, columns = range(self._height), range(self._width)
        return Lits([[labels.get(owners.get((x, y), -1)) for x in columns] for y in rows])

    def absorb_holes(self) -> bool:
        for _ in range(len(self._cells)):
            holes = [cell for cell in self._cells if cell not in self.owners]
            if not holes:
                return True
            for cell in self._random.sample(holes, len(holes) // 3 + 1):
                if regions := [
                    self.owners[near] for near in neighbours(cell) if near in self.owners
                ]:
                    (self.owners[cell],) = self._random.choices(
                        regions, [self._greed[r] for r in regions]
                    )
            while len(shadings := self._shadings(self.owners)) > 1:
                self._keep_only(*self._random.sample(shadings, 2))
            (self._shaded,) = shadings
        return False

    def steer(self, low: float, high: float) -> bool:
        """Hand unshaded cells to other regions, wherever that leads towards the wanted measure."""

        def distance(owners: Owners) -> float:
            share = open_share(self.board(owners), self._search)
            return max(low - share, share - high, 0)

        current, unshaded = distance(self.owners), [c for c in self._cells if c not in self._shaded]
        for _ in range(20 * len(self._cells)):
            if not current:
                return True
            cell = self._random.choice(unshaded)
            old, new = self.owners[cell], self.owners.get(self._random.choice(neighbours(cell)))
            if new is None or new == old:
                continue
            changed = self.owners | {cell: new}
            is_whole = len(patches(each for each in changed if changed[each] == old)) == 1
            if (
                is_whole
                and (after := distance(changed)) <= current
                and len(self._shadings(changed)) == 1
            ):
                self.owners, current = changed, after
        return False

    def _shadings(self, owners: Owners) -> list[set[Square]]:
        """Two at most."""
        found = islice(grids(self.board(owners), self._search), 2)
        return [{(x, y) for x, y in self._cells if grid[y][x] != "."} for grid in found]

    def _keep_only(self, kept: set[Square], dropped: set[Square]) -> None:
        region = self.owners.pop(self._random.choice(sorted(dropped - kept)))
        for patch in patches([cell for cell in self.owners if self.owners[cell] == region]):
            for cell in patch if kept.isdisjoint(patch) else ():
                del self.owners[cell]
