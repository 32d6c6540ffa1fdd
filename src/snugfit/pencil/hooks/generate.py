"""Making Hooks puzzles: a random solution, then true clues until it is the only one, then fewer."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from random import Random
from string import ascii_uppercase

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.geometry.cells import Square, neighbours, reading_order, squares
from snugfit.kernels.sat.formula import Model, OutOfBudget
from snugfit.kinds.asking import first_solutions
from snugfit.kinds.generation import Draft, Request, first_to_suit
from snugfit.pencil import Level
from snugfit.pencil.hooks.check import VALUE_OF_LINE
from snugfit.pencil.hooks.clues import (
    EDGES,
    FIRST_PENTOMINO,
    REGIONS,
    CellClue,
    Clue,
    OutsideClue,
    RegionsClue,
)
from snugfit.pencil.hooks.measures import MEASURES, around, line_from
from snugfit.pencil.hooks.model import CORNERS, Hooks, HooksSolution
from snugfit.pencil.hooks.solve import HooksEncoding, obstacle
from snugfit.pencil.hooks.tutor.tutor import HooksTutor
from snugfit.pencil.solving import MOST_CONFLICTS, needed_premises
from snugfit.text.source import whole_number

_USUAL_KINDS = {"FIRST-DIGIT", FIRST_PENTOMINO, "DIGIT"}
_LATE_LETTERS = 2
_BUDGET = 100_000  # conflicts in failed tries, before the kinds of clue are deemed too weak alone
_SOLUTION_CONFLICTS = 5_000
_LAYOUTS_TRIED = 500
_LARGEST_LOOSE = 999  # above this, a loose measure's automaton takes seconds to build
_MOST_REGIONS = len(ascii_uppercase)
_RECUTS = 300


def generate(request: Request, search: Search) -> Draft:
    request.refuse("hooks", "pieces")
    like = request.like if isinstance(request.like, Hooks) else Hooks()
    sides = request.size_text(str(like.size)).lower().split("x", 1)
    size, *others = {whole_number(side.strip(), "size", 3, 9) for side in sides}
    if others:
        raise InputError("a Hooks grid is square, so its size is written like 5 or 5x5")
    rules = like.changed(
        size=size, clues=(), title="", corners=like.corners if size == like.size else None
    )
    if reason := obstacle(rules):
        raise InputError(reason)
    kinds = {clue.measure for clue in like.clues} or _USUAL_KINDS
    hardest = Level[(request.difficulty or "hard").upper()]
    budget = _BUDGET

    def attempt() -> Draft | None:
        nonlocal budget
        setter = _HooksSetter(rules, request.random, search)
        with suppress(OutOfBudget):
            if clues := setter.minimal_clues(kinds, with_digits=budget < 0):
                puzzle, level = _eased(rules.changed(clues=clues), hardest, request.random, search)
                return Draft(puzzle, level.name.lower(), dead_ends(puzzle, search))
        budget -= _BUDGET // 100 + setter.formula.conflicts
        return None

    return first_to_suit(request, attempt, 300, search)


def _eased(puzzle: Hooks, hardest: Level, random: Random, search: Search) -> tuple[Hooks, Level]:
    """Give cells until `explain` grades it no harder than this, and return that grade too.

    Nearly every minimal set of clues is hard. Each cell at which a solver would stick is given,
    and then those that later ones made needless are taken back.
    """
    (solution,) = first_solutions(puzzle, search.subsearch(), 1)
    given: list[Clue] = []
    level, (x, y) = _hardest_step(puzzle, hardest, search)
    while level > hardest:
        given.append(CellClue((x, y), "DIGIT", solution.digits[y][x]))
        puzzle = puzzle.changed(clues=[*puzzle.clues, given[-1]])
        level, (x, y) = _hardest_step(puzzle, hardest, search)
    for clue in random.sample(given, len(given)):
        fewer = puzzle.changed(clues=[other for other in puzzle.clues if other != clue])
        if (without := _hardest_step(fewer, hardest, search)[0]) <= hardest:
            puzzle, level = fewer, without
    return puzzle, level


def _hardest_step(puzzle: Hooks, allowed: Level, search: Search) -> tuple[Level, Square]:
    """Its level and its cell. The steps are slow to find, so they stop at one that settles it."""
    hardest = Level.EASY, (0, 0)
    for level, step in HooksTutor.graded_steps(puzzle, search.subsearch()):
        x, y = step.marks[0][0]
        hardest = max(hardest, (level, (x, y)))
        if level > allowed or level == Level.HARD:
            break
    return hardest


def dead_ends(puzzle: Hooks, search: Search) -> int:
    """How many conflicts a fresh SAT solver meets in solving the puzzle and proving it unique."""
    encoding = HooksEncoding(puzzle, search)
    list(encoding.models())
    return encoding.formula.conflicts


class _HooksSetter:
    def __init__(self, rules: Hooks, random: Random, search: Search) -> None:
        self._rules, self._random = rules, random
        self._encoding = HooksEncoding(rules, search)
        self.formula = self._encoding.formula

    def minimal_clues(self, kinds: set[str], with_digits: bool) -> list[Clue] | None:
        """Clues of these kinds, or None if all of them together still leave two solutions.

        `with_digits` adds given digits to choose from, which are the first to be dropped.
        """
        model = self._random_model()
        solution = self._encoding.solution(model)
        self.formula.add([-literal for literal in self._encoding.facts(model)])
        clues = true_clues(solution, kinds | {"DIGIT"} if with_digits else kinds, self._random)
        if REGIONS in kinds and all(clue.measure != REGIONS for clue in clues):
            return None
        premises = dict(zip(clues, self._encoding.add_as_premises(clues), strict=True))
        if self.formula.solve(list(premises.values()), MOST_CONFLICTS):
            return None
        order = [premises[clue] for clue in self._dropping_order(clues, kinds)]
        needed = needed_premises(self.formula, order)
        return [clue for clue in clues if premises[clue] in needed]

    def _dropping_order(self, clues: list[Clue], wanted: set[str]) -> list[Clue]:
        """Order the clues for dropping: unwanted kinds go first, and regions last.

        A pentomino's letter says nothing of the hooks, so proofs that rest on many are slow.
        """
        shuffled = self._random.sample(clues, len(clues))
        letters = [clue for clue in shuffled if clue.measure == FIRST_PENTOMINO]
        order = [clue for clue in shuffled if clue not in letters]
        for letter in letters[:_LATE_LETTERS]:
            order.insert(len(order) - self._random.randint(0, self._rules.size), letter)
        order = letters[_LATE_LETTERS:] + order
        return sorted(order, key=lambda clue: (clue.measure in wanted, clue.measure == REGIONS))

    def _random_model(self) -> Model:
        """Fill a random layout of labelled hooks. With that given, the search is short."""
        grid, formula, random = self._encoding.grid, self.formula, self._random
        for _ in range(_LAYOUTS_TRIED):
            corners = self._rules.corners or random.choices(CORNERS, k=grid.size - 1)
            layout = grid.layout(corners, _random_labels(grid.size, random))
            formula.prefer(random.choice((1, -1)) * grid.digit[cell][0] for cell in grid.cells)
            with suppress(OutOfBudget):
                if model := formula.solve(layout, _SOLUTION_CONFLICTS):
                    return model
        if model := formula.solve():
            return model
        raise InputError("these rules have no solution at this size")


def _random_labels(size: int, random: Random) -> list[int]:
    """Choose a label that fits for each hook, from the largest hook down."""
    unused, labels = list(range(1, size + 1)), []
    for cells in range(1, 2 * size, 2):
        labels.append(random.choice([label for label in unused if label <= cells]))
        unused.remove(labels[-1])
    return labels[::-1]


def true_clues(solution: HooksSolution, kinds: set[str], random: Random) -> list[Clue]:
    """The clues of these kinds that hold, with one division into regions at most."""
    clues: list[Clue] = [*_outside_clues(solution), *_cell_clues(solution)]
    if REGIONS in kinds and (regions := _equal_regions(solution, random)):
        clues.append(regions)
    return [clue for clue in clues if clue.measure in kinds]


def _outside_clues(solution: HooksSolution) -> Iterator[OutsideClue]:
    size = solution.puzzle.size
    for edge, index in product(EDGES, range(size)):
        cells = line_from(edge, index, size)
        line = [solution.digits[y][x] for x, y in cells]
        if not any(line):
            continue
        for name, measure in MEASURES.items():
            value = VALUE_OF_LINE[name](line)
            if value and not (measure.is_loose and value > _LARGEST_LOOSE):
                yield OutsideClue(edge, index, name, value)
        if letters := "".join(solution.pentominoes[y][x] for x, y in cells).lstrip("."):
            yield OutsideClue(edge, index, FIRST_PENTOMINO, letters[0])


def _cell_clues(solution: HooksSolution) -> Iterator[CellClue]:
    size, digits = solution.puzzle.size, solution.digits
    for x, y in squares(size, size):
        if digits[y][x]:
            yield CellClue((x, y), "DIGIT", digits[y][x])
        else:
            total = sum(digits[j][i] for i, j in around((x, y), size))
            yield CellClue((x, y), "NEIGHBOUR-SUM", total)


def _equal_regions(solution: HooksSolution, random: Random) -> RegionsClue | None:
    """A division into connected regions with equal sums: as many as a short search finds."""
    size = solution.puzzle.size
    values = {(x, y): solution.digits[y][x] for x, y in squares(size, size)}
    total = sum(values.values())
    counts = [n for n in range(_MOST_REGIONS, 1, -1) if total % n == 0 and total // n > size]
    for count in counts:
        if regions := _divided(values, count, random):
            regions.sort(key=lambda region: min(map(reading_order, region)))
            lettered = zip(ascii_uppercase, regions, strict=False)
            letters = {cell: letter for letter, region in lettered for cell in region}
            rows = ("".join(letters[x, y] for x in range(size)) for y in range(size))
            return RegionsClue(tuple(rows))
    return None


def _divided(values: dict[Square, int], count: int, random: Random) -> list[list[Square]] | None:
    """Divide the cells into so many connected parts with equal sums, or give up.

    Every part holds a whole number of shares. A large one is joined to neighbours, and cut anew.
    """
    share, parts = sum(values.values()) // count, [list(values)]
    for _ in range(_RECUTS):
        large = [part for part in parts if sum(map(values.__getitem__, part)) > share]
        if not large:
            return parts
        joined = [random.choice(large)]
        for _ in range(random.randint(0, 3)):
            frontier = {near for part in joined for cell in part for near in neighbours(cell)}
            beside = [
                part for part in parts if part not in joined and not frontier.isdisjoint(part)
            ]
            joined += random.sample(beside, min(1, len(beside)))
        pieces = _cut({cell: values[cell] for part in joined for cell in part}, share, random)
        if len(pieces) >= len(joined):
            parts = [part for part in parts if part not in joined] + pieces
    return None


def _cut(values: dict[Square, int], share: int, random: Random) -> list[list[Square]]:
    """Grow a random tree over the cells, and cut off each branch that holds whole shares."""
    root = random.choice(list(values))
    parents, edges = {root: root}, [(near, root) for near in neighbours(root)]
    while edges:
        cell, parent = edges.pop(random.randrange(len(edges)))
        if cell in values and cell not in parents:
            parents[cell] = parent
            edges += [(near, cell) for near in neighbours(cell)]
    branches, sums = {cell: [cell] for cell in values}, dict(values)
    left = sum(values.values())
    for cell, parent in reversed(list(parents.items())[1:]):
        if 0 < sums[cell] < left and sums[cell] % share == 0:
            left -= sums[cell]
        else:
            branches[parent] += branches.pop(cell)
            sums[parent] += sums[cell]
    return list(branches.values())
