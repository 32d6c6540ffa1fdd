"""Making boards of regions.

A valid shading is planted, with each region as small as it can be and every other cell a hole: that
has one solution. The regions then grow into the holes. A cell that would allow a second solution is
filled all the same if making another hole ends that, so holes wander until they are absorbed.
A theme's regions are whole from the start, and those round them are replanted until they suit.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count, islice
from random import Random

from snugfit.core.search import Search
from snugfit.geometry.cells import Square, is_one_patch, neighbours, reading_order
from snugfit.kinds.generation import Draft, Request, first_to_suit
from snugfit.pencil.grading import Grading
from snugfit.pencil.regions.model import OPEN, RegionPuzzle
from snugfit.pencil.regions.planting import Ground, Letters, Planter
from snugfit.pencil.regions.theme import Theme

_MEDIUM_SHARE, _HARD_SHARE = 0.3, 0.15  # of the cells, that easier rules should leave open
# A try is given up after this many steps for each pair of cells, with no fewer holes than before.
_PATIENCE = 0.0125
_MOST_REFUSALS = 4  # of a hole, before the regions round it are replanted
_PLANTINGS = 200  # in each try, to find its first board
_MOST_COMPARED = 12  # solutions, of a board that has many
_MOST_CLEARED = 8  # regions at a time
Owner = str | int  # a drawn region's label, or the number of one that is planted
Owners = dict[Square, Owner]


def generate(planter: Planter, request: Request, search: Search) -> Draft:
    request.refuse(planter.model.kind, "pieces")
    width, height = request.sides(4, 30)
    given = request.like or planter.model([OPEN * width] * height)
    theme = Theme(planter, given, bool(request.symmetric), search)

    def attempt() -> Draft | None:
        setter = _RegionSetter(planter, theme, request.random, search, request.difficulty == "easy")
        if not setter.plant():
            return None
        setter.stir()
        if not setter.absorb_holes():
            return None
        if request.difficulty and not setter.steer(request.difficulty):
            return None
        grading = setter.grading(setter.owners)
        return Draft(
            setter.numbered(given), grading.grade, len(grading.beyond_easy) / (width * height)
        )

    if request.like:
        return first_to_suit(request, attempt, 60, search, "another difficulty, or draw less")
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
    return shortfall + 1 / (1 + grading.doubt) if shortfall > 0 else 0


class _RegionSetter:
    def __init__(
        self, planter: Planter, theme: Theme, random: Random, search: Search, stays_easy: bool
    ) -> None:
        self._stays_easy = stays_easy  # a finished board can seldom be steered to that
        self._planter, self._theme, self._random, self._search = planter, theme, random, search
        self._drawn, self._cells = (
            theme.drawn,
            sorted([*theme.drawn, *theme.open], key=reading_order),
        )
        self._shaded: Letters = {}
        self._numbers = count()
        # Some regions grow faster than others, which gives the spread of sizes that setters have.
        self._weights: dict[Owner, float] = defaultdict(lambda: random.expovariate(1) ** 2 + 0.01)
        self.owners: Owners = {}

    def numbered(self, given: RegionPuzzle) -> RegionPuzzle:
        """The puzzle, with the theme's own labels, and numbers in reading order for the rest."""
        own = given.cells_by_region
        unused = (str(number) for number in count(1) if str(number) not in own)
        order = dict.fromkeys(self.owners[cell] for cell in self._cells)
        labels = {owner: owner if owner in own else next(unused) for owner in order}
        return self._board({cell: labels[owner] for cell, owner in self.owners.items()})

    def grading(self, owners: Owners) -> Grading:
        return Grading(self._planter.solving(self._board(owners), self._search))

    def plant(self) -> bool:
        """Find a first board with one solution, by replanting wherever that leaves fewer."""
        random, fewest, doubtful = self._random, _MOST_COMPARED, list[Square]()
        for _ in range(_PLANTINGS):
            cleared: set[Owner] = set(self._drawn.values())
            if doubtful:
                cleared = self._regions_round(
                    random.choice(doubtful), random.randint(2, _MOST_CLEARED)
                )
            if not (owners := self._replanted(cleared)):
                continue
            shadings = self._shadings(owners, fewest + 1)
            if len(shadings) == 1 and self._take(owners):
                return True
            if shadings and min(len(shadings), _MOST_COMPARED) <= fewest:
                self.owners, self._shaded = owners, random.choice(shadings)
                fewest = min(max(len(shadings), 2), _MOST_COMPARED)
                doubtful = sorted(shadings[0].keys() ^ shadings[-1].keys()) or list(
                    self._drawn or owners
                )
        return False

    def stir(self) -> None:
        for _ in range(int(self._planter.stirs_per_cell * len(self._cells))):
            self._take(self._replanted(self._regions_round(self._random.choice(self._cells), 2)))

    def absorb_holes(self) -> bool:
        """Most tries end soon and a few take very long, so one that stalls is given up."""
        refusals: Counter[Square] = Counter()
        replantings: Counter[Square] = Counter()
        random, fewest, stalled = self._random, len(self._cells), 0
        while holes := [cell for cell in self._cells if cell not in self.owners]:
            fewest, stalled = (len(holes), 0) if len(holes) < fewest else (fewest, stalled + 1)
            if stalled > max(_PATIENCE * len(self._cells) ** 2, len(self._cells)):
                return False
            cell = random.choice([hole for hole in holes if not refusals[hole]] or holes)
            if refusals[cell] > _MOST_REFUSALS and random.random() < 0.5:
                # The longer a hole lasts, the more is disturbed to be rid of it.
                replantings[cell] += 1
                is_stubborn = replantings[cell] > 2
                cleared = self._regions_round(cell, random.randint(2, 4) if is_stubborn else 2)
                self._take(self._replanted(cleared), may_make_hole=is_stubborn)
                refusals[cell] = _MOST_REFUSALS // 2
            else:
                grown = self._grown_into(cell, is_first_try=not refusals[cell])
                self._take(grown, may_make_hole=bool(refusals[cell]), spared=cell)
            refusals[cell] = 1 if cell in self.owners else refusals[cell] + 1
        return True

    def steer(self, grade: str) -> bool:
        """Hand unshaded cells to other regions, wherever that leads towards the wanted grade."""
        area, random = len(self._cells), self._random
        grading = self.grading(self.owners)
        for _ in range(20 * area):
            if not (distance := _distance(grading, grade, area)):
                return True
            cell = random.choice(self._cells)
            near = random.choice(neighbours(cell))
            if not self._is_grown(cell) or not self._is_grown(near) or cell in self._shaded:
                continue
            changed = self.owners | {a: self.owners[b] for a, b in self._theme.images([cell, near])}
            if changed == self.owners or not _are_whole(changed, self.owners[cell], changed[cell]):
                continue
            # A board that the rules solve has one solution, so only a hard one needs the solver.
            if grade == "hard" and len(self._shadings(changed)) > 1:
                continue
            after = self.grading(changed)
            if _distance(after, grade, area) <= distance:
                self.owners, grading = changed, after
        return grading.grade == grade and bool(self._drawn)

    def _board(self, owners: Owners) -> RegionPuzzle:
        """The puzzle in which cells have these owners. A number must not pass for a drawn label."""
        rows: list[list[str | None]] = [
            [None] * self._theme.width for _ in range(self._theme.height)
        ]
        for (x, y), owner in owners.items():
            rows[y][x] = owner if isinstance(owner, str) else f"{OPEN} {owner}"
        return self._planter.model(rows, self._theme.walls)

    def _is_grown(self, cell: Square) -> bool:
        return cell in self.owners and cell not in self._drawn

    def _grown_into(self, hole: Square, is_first_try: bool) -> Owners | None:
        if not (beside := list(filter(self._is_grown, neighbours(hole)))):
            return None
        weights = [self._weights[self.owners[near]] if is_first_try else 1 for near in beside]
        (near,) = self._random.choices(beside, weights)
        return self.owners | {a: self.owners[b] for a, b in self._theme.images([hole, near])}

    def _take(
        self, owners: Owners | None, may_make_hole: bool = False, spared: Square | None = None
    ) -> bool:
        """Go on from these owners if their board has one solution, perhaps with one more hole."""
        if owners is None:
            return False
        shading, unsettled = self._trial(owners)
        if shading and not unsettled:
            self.owners, self._shaded = owners, shading
            return True
        doubtful = {cell for cell in unsettled if cell != spared}
        return may_make_hole and self._take(self._with_hole_among(owners, doubtful))

    def _trial(self, owners: Owners) -> tuple[Letters | None, set[Square]]:
        """A board's solution if it has just one, and any cells that are ambiguous or too hard."""
        shadings = self._shadings(owners)
        if not shadings:
            return None, set()
        if len(shadings) > 1:
            return None, shadings[0].keys() ^ shadings[1].keys()
        if not self._stays_easy:
            return shadings[0], set()
        return shadings[0], set(self.grading(owners).beyond_easy) - shadings[0].keys()

    def _shadings(self, owners: Owners, most: int = 2) -> list[Letters]:
        """Find a few solutions of the board in which cells have these owners."""
        found = islice(self._planter.grids(self._board(owners), self._search), most)
        return [{(x, y): grid[y][x] for x, y in self._cells if grid[y][x] != "."} for grid in found]

    def _regions_round(self, cell: Square, most: int) -> set[Owner]:
        """A few regions near a cell, or near the drawn region that it is part of."""
        cells = [cell]
        if cell in self._drawn:
            cells = [each for each, label in self._drawn.items() if label == self._drawn[cell]]
        near = _round(cells) if most <= 2 else _round(_round(cells))
        near = [each for each in near if each in self.owners]
        chosen = self._random.choices(near, k=most) if near else []
        return {self.owners[each] for both in self._theme.images(chosen) for each in both}

    def _replanted(self, cleared: set[Owner]) -> Owners | None:
        """Clear some regions, and plant their ground afresh."""
        owners = {cell: region for cell, region in self.owners.items() if region not in cleared}
        kept = {cell: letter for cell, letter in self._shaded.items() if cell in owners}
        if (in_drawn := self._theme.shading(kept, cleared, self._random)) is None:
            return None
        owners |= self._drawn
        free = {cell for cell in self._theme.open if cell not in owners}
        if self.owners:  # elsewhere nothing more will fit than before
            lost = (cell for cell, region in self.owners.items() if region in cleared)
            free &= set(_round(set(_round(lost))))
        ground = Ground(kept | in_drawn, free, self._random, self._theme.images)
        if not self._planter.plant(ground):
            return None
        for region in ground.regions:
            owners |= dict.fromkeys(region, next(self._numbers))
        # Open cells that no region could grow into would stay holes.
        has_room = all(not owners.keys().isdisjoint(patch) for patch in self._theme.open_patches)
        return owners if has_room else None

    def _with_hole_among(self, owners: Owners, unsettled: set[Square]) -> Owners | None:
        """Make a hole of one of these cells, if any can be spared."""
        for hole in self._random.sample(sorted(unsettled), len(unsettled)):
            lost = [cell for (cell,) in self._theme.images([hole])]
            fewer = {cell: owner for cell, owner in owners.items() if cell not in lost}
            if hole not in self._drawn and _are_whole(fewer, owners[hole]):
                return fewer
        return None


def _are_whole(owners: Owners, *regions: Owner) -> bool:
    each_region = ([cell for cell in owners if owners[cell] == region] for region in regions)
    return all(cells and is_one_patch(cells) for cells in each_region)


def _round(cells: Iterable[Square]) -> list[Square]:
    """Some cells and their neighbours, each as often as it is met."""
    return [near for cell in cells for near in (cell, *neighbours(cell))]
