"""Making boards of regions.

A valid shading is planted, with each region as small as it can be and every other cell a hole: that
has one solution. The regions then grow into the holes. Round a hole that would allow a second
solution, a few regions are made again, and are kept if they leave no more holes than there were.
A theme's regions are whole from the start, and those round them are replanted until they suit.
"""

from itertools import count, islice

from snugfit.core.search import Search
from snugfit.geometry.cells import Square, neighbours
from snugfit.kinds.generation import Draft, Request, first_to_suit
from snugfit.pencil.grading import Grading
from snugfit.pencil.regions.dividing import Divider, Division, Owner, Owners
from snugfit.pencil.regions.model import OPEN, RegionPuzzle
from snugfit.pencil.regions.planting import Planter
from snugfit.pencil.regions.theme import Theme

_MEDIUM_SHARE, _HARD_SHARE = 0.3, 0.15  # of the cells, that easier rules should leave open
_PLANTINGS = 200  # in each try, to find its first board
_MOST_COMPARED = 12  # solutions, of a board that has many
_MOST_CLEARED = 8  # regions at a time, for the first board
_MOST_REMADE = 3  # regions round a hole
_REPLANTING = 0.85  # how often those are replanted, and not just regrown
_PATIENCE = 1.5  # steps for each cell, after which a try with no fewer holes is given up


def generate(planter: Planter, request: Request, search: Search) -> Draft:
    request.refuse(planter.model.kind, "pieces")
    width, height = request.sides(4, 30)
    given = request.like or planter.model([OPEN * width] * height)
    theme = Theme(planter, given, bool(request.symmetric), search)
    divider = Divider(planter, theme, request.random, search, request.difficulty == "easy")

    def attempt() -> Draft | None:
        division = _first_division(divider)
        division = division and _without_holes(divider, _stirred(divider, division))
        if division and request.difficulty:
            division = _steered(divider, division, request.difficulty)
        if not division:
            return None
        grading = divider.grading(division.owners)
        puzzle = divider.board(_numbered(division.owners, divider.cells, given))
        return Draft(puzzle, grading.grade, len(grading.beyond_easy) / (width * height))

    if request.like:
        return first_to_suit(request, attempt, 60, search, "drawing less")
    return first_to_suit(request, attempt, 100, search)


def _first_division(divider: Divider) -> Division | None:
    """Find a board with one solution, by replanting wherever that leaves fewer."""
    random, drawn = divider.random, divider.theme.drawn
    best, fewest, doubtful = Division({}, {}), _MOST_COMPARED, list[Square]()
    for _ in range(_PLANTINGS):
        cleared: set[Owner] = set(drawn.values())
        if doubtful:
            most = random.randint(2, _MOST_CLEARED)
            cleared = divider.regions_round(best.owners, random.choice(doubtful), most)
        if not (planted := divider.replanted(best, cleared)):
            continue
        solutions = list(islice(divider.solutions(planted.owners), fewest + 1))
        if not solutions or min(len(solutions), _MOST_COMPARED) > fewest:
            continue
        best = Division(planted.owners, random.choice(solutions))
        if len(solutions) == 1 and not divider.doubtful_cells(best):
            return best
        fewest = min(max(len(solutions), 2), _MOST_COMPARED)
        doubtful = sorted(solutions[0].keys() ^ solutions[-1].keys()) or list(drawn or best.owners)
    return None


def _stirred(divider: Divider, division: Division) -> Division:
    for _ in range(int(divider.planter.stirs_per_cell * len(divider.cells))):
        cleared = divider.regions_round(division.owners, divider.random.choice(divider.cells), 2)
        planted = divider.replanted(division, cleared)
        if planted and not divider.doubtful_cells(planted):
            division = planted
    return division


def _without_holes(divider: Divider, division: Division) -> Division | None:
    """Most tries end soon and a few take very long, so one that stalls is given up."""
    random, tried, stalled = divider.random, set[Square](), 0
    while holes := [cell for cell in divider.cells if cell not in division.owners]:
        if stalled > _PATIENCE * len(divider.cells):
            return None
        hole = random.choice([each for each in holes if each not in tried] or holes)
        changed: Division | None = division
        if hole in tried:
            near = divider.regions_round(division.owners, hole, random.randint(2, _MOST_REMADE))
            remake = divider.replanted if random.random() < _REPLANTING else divider.shrunk
            changed = remake(division, near)
        tried.add(hole)
        before = len(division.owners)
        if changed:
            freed = (cell for cell in division.owners if cell not in changed.owners)
            division = divider.regrown(changed, [hole, *freed], before) or division
        stalled = 0 if len(division.owners) > before else stalled + 1
    return division


def _steered(divider: Divider, division: Division, grade: str) -> Division | None:
    """Hand unshaded cells to other regions, wherever that leads towards the wanted grade."""
    area, random = len(divider.cells), divider.random
    grading = divider.grading(division.owners)
    for _ in range(20 * area):
        if not (distance := _distance(grading, grade, area)):
            return division
        cell = random.choice(divider.cells)
        if not (owners := divider.handed_over(division, cell, random.choice(neighbours(cell)))):
            continue
        changed = Division(owners, division.solution)
        # A board that the rules solve has one solution, so only a hard one needs the solver.
        if grade == "hard" and divider.doubtful_cells(changed):
            continue
        after = divider.grading(owners)
        if _distance(after, grade, area) <= distance:
            division, grading = changed, after
    return division if grading.grade == grade and divider.theme.drawn else None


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


def _numbered(owners: Owners, cells: list[Square], given: RegionPuzzle) -> Owners:
    """The theme's own labels, and numbers in the order of the cells for the other regions."""
    own = given.cells_by_region
    unused = (str(number) for number in count(1) if str(number) not in own)
    order = dict.fromkeys(owners[cell] for cell in cells)
    labels = {owner: owner if owner in own else next(unused) for owner in order}
    return {cell: labels[owner] for cell, owner in owners.items()}
