"""Solving LITS by SAT, with a variable for each placement, and connectivity added as needed.

Two regions have a *link*: a literal that is true if their tetrominoes touch.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable
from functools import partial
from itertools import combinations, compress, count
from operator import ne
from typing import Any

from snugfit.core.search import Search
from snugfit.kernels.sat.formula import FALSE, TRUE, Model
from snugfit.pencil.lits.board import Board
from snugfit.pencil.lits.model import LETTERS, Lits
from snugfit.pencil.rules.connectivity import Connectivity
from snugfit.pencil.shading.model import Shading
from snugfit.pencil.solving import each_model, new_formula

_MANY_REGIONS = 50
_MANY_TETROMINOES = 20  # in the average region
_LONG_LOOP = 5_000  # tetrominoes; a larger region looks at the clock as it is encoded
_FREE_ROUNDS = 10
_VARIATIONS_TRIED = 20


def solutions(puzzle: Lits, search: Search) -> Generator[Shading]:
    board = Board(puzzle, search)
    if not board.prune():
        return
    encoding = LitsEncoding(board, search)
    solve = _IslandJoiner(encoding).solve if len(board.labels) >= _MANY_REGIONS else None
    for model in each_model(encoding.formula, encoding.facts, solve):
        yield Shading(puzzle, encoding.grid(model))


class LitsEncoding:
    """With `premises`, each region obeys its rule only while its literal there is assumed."""

    def __init__(self, board: Board, search: Search, premises: bool = False) -> None:
        self.board = board
        self.placements = placements = board.tetrominoes()
        self.formula = formula = new_formula(search)
        self.premises = formula.several(len(placements)) if premises else []
        self.choices: list[list[int]] = []  # [region]: a literal for each placement
        self.letters: list[list[int]] = []  # [region]: a literal for each letter
        self.shaded = [FALSE] * len(board.region_of)
        self.links: list[dict[int, int]] = [{} for _ in placements]  # whether two regions touch
        for region in range(len(placements)):
            search.stop_if_due()
            self._add_region(region)
        self._forbid_blocks()
        self._add_links()
        if len(placements) > 1 and sum(map(len, placements)) > _MANY_TETROMINOES * len(placements):
            self._relate_links()
        links = dict(enumerate(self.links))
        self.connectivity = Connectivity(formula, dict.fromkeys(links, TRUE), links)
        formula.lazy_rules.append(self.is_connected)

    def facts(self, model: Model) -> list[int]:
        """The literal of each region's tetromino, which is the only positive one of its choices."""
        return [max(model[choices[0] : choices[-1] + 1]) for choices in self.choices]

    def grid(self, model: Model) -> tuple[str, ...]:
        puzzle, stride = self.board.puzzle, self.board.stride
        cells = ["."] * len(self.shaded)
        for region, fact in enumerate(self.facts(model)):
            letter, a, b, c, d = self.placements[region][fact - self.choices[region][0]]
            cells[a] = cells[b] = cells[c] = cells[d] = LETTERS[letter]
        text = "".join(cells)
        starts = range(stride + 1, (puzzle.height + 1) * stride + 1, stride)
        return tuple([text[start : start + puzzle.width] for start in starts])

    def islands(self, model: Model) -> list[list[int]]:
        """The groups of regions whose shading is joined, smallest first."""
        return sorted(self.connectivity.islands(model), key=len)

    def is_connected(self, model: Model) -> bool:
        """Whether a model's shading is joined. If it is not, clauses are added that rule it out."""
        return self.connectivity.cut(self.islands(model))

    def _relate_links(self) -> None:
        """Say outright which of a region's links one tetromino can make together.

        This follows from the rest, but in large regions the solver is slow to learn it.
        """
        formula, region_of, stride = self.formula, self.board.region_of, self.board.stride
        for region, links in enumerate(self.links):
            formula.search.stop_if_due()
            unless = -self.premises[region] if self.premises else FALSE
            reaches: dict[frozenset[int], list[int]] = defaultdict(list)
            options = zip(self.choices[region], self.placements[region], strict=True)
            for choice, (_, *cells) in formula.search.watching(options):
                around = (cell + step for cell in cells for step in (1, -1, stride, -stride))
                beside = {region_of[cell] for cell in around if self.shaded[cell] != FALSE}
                reaches[frozenset(beside - {region})].append(choice)
            kinds = {reach: formula.any_of(choices) for reach, choices in reaches.items()}
            for near, link in links.items():
                reaching = (kind for reach, kind in kinds.items() if near in reach)
                formula.add([unless, -link, *reaching])
            for reach, kind in kinds.items():
                formula.add([-kind, *(links[near] for near in reach)])
                for near in links.keys() - reach:
                    formula.add([-kind, -links[near]])
            for a, b in combinations(links, 2):
                both = (kind for reach, kind in kinds.items() if a in reach and b in reach)
                formula.add([unless, -links[a], -links[b], *both])

    def _add_region(self, region: int) -> None:
        formula, options = self.formula, self.placements[region]
        certain = not self.premises
        if certain and len(options) == 1:
            letter, a, b, c, d = options[0]
            self.shaded[a] = self.shaded[b] = self.shaded[c] = self.shaded[d] = TRUE
            self.choices.append([TRUE])
            self.letters.append([TRUE if each == letter else FALSE for each in range(4)])
            return
        choices = formula.several(len(options))
        watching: Callable[[Iterable[Any]], Iterable[Any]] = iter
        if len(options) > _LONG_LOOP:
            watching = formula.search.watching
        by_letter: list[list[int]] = [[], [], [], []]
        by_cell: dict[int, list[int]] = defaultdict(list)
        for choice, (letter, a, b, c, d) in watching(zip(choices, options, strict=True)):
            by_letter[letter].append(choice)
            by_cell[a].append(choice)
            by_cell[b].append(choice)
            by_cell[c].append(choice)
            by_cell[d].append(choice)

        any_of = partial(self._one_of, choices) if certain else formula.any_of
        self.choices.append(choices)
        letters = formula.search.watching(by_letter, 1) if len(options) > _LONG_LOOP else by_letter
        self.letters.append([any_of(some) for some in letters])
        if certain:
            formula.exactly_one(choices)
            # Cells that are shaded or not together, as those of a corridor are, share a variable.
            literals: dict[tuple[int, ...], int] = {}
            for cell, covering in watching(by_cell.items()):
                key = tuple(covering)
                if key not in literals:
                    literals[key] = any_of(covering)
                self.shaded[cell] = literals[key]
            return
        premise = self.premises[region]
        formula.exactly_one([-premise, *choices])
        cells = self.board.puzzle.cells_by_region[self.board.labels[region]]
        for cell in watching(map(self.board.number, cells)):
            covered = formula.any_of(by_cell[cell])
            self.shaded[cell] = shaded = formula.new()
            formula.add([-covered, shaded])
            formula.add([-premise, -shaded, covered])

    def _one_of(self, choices: list[int], some: list[int]) -> int:
        """A literal that is true if one of `some` is chosen, given that just one choice is.

        All of the choices, or all but one, need no new variable.
        """
        others = len(choices) - len(some)
        if len(some) < 2 or others > 1:
            return self.formula.any_of(some)
        return sum(some) - sum(choices) if others else TRUE  # the difference is the one left out

    def _forbid_blocks(self) -> None:
        shaded, stride, add = self.shaded, self.board.stride, self.formula.add
        for block in zip(shaded, shaded[1:], shaded[stride:], shaded[stride + 1 :], strict=False):
            if FALSE not in block:
                add([-block[0], -block[1], -block[2], -block[3]])

    def _add_links(self) -> None:
        formula, shaded, region_of = self.formula, self.shaded, self.board.region_of
        add = formula.add
        contacts: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        for step in (1, self.board.stride):
            for cell in compress(count(), map(ne, region_of, region_of[step:])):
                a, b = shaded[cell], shaded[cell + step]
                if a != FALSE and b != FALSE:
                    here, there = region_of[cell], region_of[cell + step]
                    contacts[(here, there) if here < there else (there, here)].append((a, b))

        for done, ((here, there), pairs) in enumerate(contacts.items()):
            if not done % 64:
                formula.search.stop_if_due()
            if (TRUE, TRUE) in pairs:
                link = TRUE
            elif len(pairs) == 1 and TRUE in pairs[0]:
                ((a, b),) = pairs
                link = b if a == TRUE else a
            else:
                link, ways = formula.new(), []
                for a, b in pairs:
                    add([-a, -b, link])
                    if TRUE in (a, b):
                        ways.append(b if a == TRUE else a)
                    else:
                        both = formula.new()
                        ways.append(both)
                        add([-both, a])
                        add([-both, b])
                add([-link, *ways])
            self.links[here][there] = self.links[there][here] = link
            for mine, theirs in zip(self.letters[here], self.letters[there], strict=True):
                if mine != FALSE and theirs != FALSE:
                    add([-link, -mine, -theirs])
        if len(self.links) > 1:
            for links in self.links:
                add(list(links.values()))


class _IslandJoiner:
    """A large neighbourhood search, which joins up a large board's shading an island at a time.

    Given a free hand, the SAT solver joins some islands and makes as many new ones elsewhere.
    Holding the far regions still keeps what has been gained. Regions are let go as failures name
    them, and in the end all are, so the search stays complete.
    """

    def __init__(self, encoding: LitsEncoding) -> None:
        self._encoding, self._formula = encoding, encoding.formula
        self._last: Model | None = None
        self._turn = 0

    def solve(self) -> Model | None:
        """A connected model, or None if none is left."""
        model = self._variation() or self._start()
        while model is not None and len(islands := self._encoding.islands(model)) > 1:
            model = self._join(model, islands)
        self._last = model
        return model

    def _start(self) -> Model | None:
        """Solve a few times with nothing held still, which settles most boards made by people."""
        for _ in range(_FREE_ROUNDS):
            model = self._formula.candidate(())
            if model is None or self._encoding.is_connected(model):
                return model
        return self._formula.candidate(())

    def _variation(self) -> Model | None:
        """Another model that differs from the last solution only around one region."""
        if self._last is None:
            return None
        held = dict(enumerate(self._encoding.facts(self._last)))
        for _ in range(_VARIATIONS_TRIED):
            self._turn = (self._turn + 7) % len(held)
            free = {self._turn, *self._encoding.links[self._turn]}
            if all(held[region] == TRUE for region in free):  # pruning has left them no choice
                continue
            model = self._formula.candidate([held[at] for at in held if at not in free])
            if model is not None and self._encoding.is_connected(model):
                return model
        return None

    def _join(self, model: Model, islands: list[list[int]]) -> Model | None:
        """Find a model with fewer islands, changing as few regions as the solver needs."""
        encoding, formula = self._encoding, self._formula
        island_of = {region: island for island in islands for region in island}
        held = dict(enumerate(encoding.facts(model)))
        encoding.connectivity.require_exit(islands[0])
        while True:
            attempt = formula.candidate(list(held.values()))
            if attempt is None:
                failed = set(formula.failed_assumptions())
                if not failed:
                    return None
                held = {region: fact for region, fact in held.items() if fact not in failed}
                continue
            parts = encoding.islands(attempt)
            if len(parts) < len(islands):
                return attempt
            for part in map(set, parts[:-1]):
                # Whole islands wait their turn: their exits could not be met while they are held.
                if not all(part.issuperset(island_of[region]) for region in part):
                    encoding.connectivity.require_exit(part)
