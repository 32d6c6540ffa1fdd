"""The rules of LITS, read directly."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from snugfit.core.results import Violation
from snugfit.kinds.protocols import Checker
from snugfit.pencil.checking import Square, joined_groups, outline, outlines, violation_at
from snugfit.pencil.lits.model import Lits
from snugfit.text.wording import plural

# Drawn here again, so that a slip in the solver's tetrominoes cannot pass.
_TETROMINOES = {"L": "### #..", "I": "####", "T": "### .#.", "S": ".## ##."}


def checker(puzzle: Lits) -> Checker:
    return lambda solution: violations(puzzle, solution.grid)


def violations(puzzle: Lits, grid: Sequence[str]) -> list[Violation]:
    shaded = {(x, y): c for y, row in enumerate(grid) for x, c in enumerate(row) if c != "."}
    labels = dict.fromkeys(chain.from_iterable(puzzle.regions))
    by_region: dict[str | None, list[Square]] = {label: [] for label in labels}
    for x, y in shaded:
        by_region[puzzle.regions[y][x]].append((x, y))

    found = [violation_at("hole", [cell], "a hole is shaded") for cell in by_region.pop(None, [])]
    for label, cells in by_region.items():
        assert label
        if set(map(shaded.get, cells)) != {letter_of(cells)}:
            found.append(_region_fault(puzzle, label, cells))
    for wall in sorted(puzzle.walls):
        if all(cell in shaded for cell in wall):
            found.append(violation_at("wall", wall, "a tetromino crosses a wall"))
    found += _faults_between_cells(puzzle, grid, shaded)
    for island in joined_groups(shaded)[1:]:
        found.append(violation_at("connected", island, "shaded cells are cut off from the rest"))
    return found


def _faults_between_cells(
    puzzle: Lits, grid: Sequence[str], shaded: Iterable[Square]
) -> Iterator[Violation]:
    rows, regions = [*(f"{row}." for row in grid), "." * (len(grid[0]) + 1)], puzzle.regions
    for x, y in shaded:
        row, next_row = rows[y], rows[y + 1]
        letter, right, below = row[x], row[x + 1], next_row[x]
        if right != "." and below != "." and next_row[x + 1] != ".":
            block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            yield violation_at("2x2", block, "a 2x2 block is shaded")
        if right == letter and regions[y][x + 1] != regions[y][x]:
            yield violation_at("same-shape", [(x, y), (x + 1, y)], f"two {letter} pieces touch")
        if below == letter and regions[y + 1][x] != regions[y][x]:
            yield violation_at("same-shape", [(x, y), (x, y + 1)], f"two {letter} pieces touch")


def letter_of(cells: Sequence[Square]) -> str | None:
    """The letter of the tetromino that these cells make, if they make one."""
    if len(cells) != 4:
        return None
    left, top = cells[0]
    return _letter_of_shape(tuple([(x - left, y - top) for x, y in cells]))


@lru_cache(maxsize=256)
def _letter_of_shape(cells: tuple[Square, ...]) -> str | None:
    shape = outline(cells)
    return next((c for c, drawing in _TETROMINOES.items() if shape in outlines(drawing)), None)


def _region_fault(puzzle: Lits, label: str, cells: list[Square]) -> Violation:
    if letter := letter_of(cells):
        problem = f"the {letter} in region {label} has another letter on it"
        return violation_at("letter", cells, problem)
    problem = f"region {label} has {plural(len(cells), 'shaded cell')}, not an L, I, T or S"
    rows = enumerate(puzzle.regions)
    region = ((x, y) for y, row in rows for x, each in enumerate(row) if each == label)
    return violation_at("tetromino", cells or region, problem)
