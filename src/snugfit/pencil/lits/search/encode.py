"""LITS as a SAT formula: a variable for each placement, and connectivity added as needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, compress, count
from operator import ne
from typing import Any

from snugfit.core.search import Search
from snugfit.kernels.sat.formula import FALSE, TRUE, Model
from snugfit.pencil.connectivity import Connectivity
from snugfit.pencil.figures import new_formula
from snugfit.pencil.lits.model import LETTERS
from snugfit.pencil.lits.search.board import Board, Tetromino

_MANY_TETROMINOES = 20  # in the average region
_LONG_LOOP = 5_000  # tetrominoes; a larger region looks at the clock as it is encoded


class Encoding:
    """With `premises`, each region obeys its rule only while its literal there is assumed."""

    def __init__(
        self,
        board: Board,
        placements: list[list[Tetromino]],
        search: Search,
        premises: bool = False,
    ) -> None:
        self.board, self.placements = board, placements
        self.formula = formula = new_formula(search)
        self.premises = formula.several(len(placements)) if premises else []
        self.choices: list[list[int]] = []  # [region]: a literal for each placement
        self.letters: list[list[int]] = []  # [region]: a literal for each letter
        self.shaded = [FALSE] * len(board.region_of)
        self.doors: list[dict[int, int]] = [{} for _ in placements]  # whether two regions touch
        for region in range(len(placements)):
            search.stop_if_due()
            self._add_region(region)
        self._forbid_blocks()
        self._add_doors()
        if len(placements) > 1 and sum(map(len, placements)) > _MANY_TETROMINOES * len(placements):
            self._relate_doors()
        doors = dict(enumerate(self.doors))
        self.connectivity = Connectivity(formula, dict.fromkeys(doors, TRUE), doors)
        formula.lazy_rules.append(self.is_connected)

    def chosen(self, model: Model) -> list[int]:
        """For each region, the index of its tetromino: only that one's literal is positive."""
        return [max(model[choices[0] : choices[-1] + 1]) - choices[0] for choices in self.choices]

    def literals(self, chosen: Iterable[int]) -> list[int]:
        return [choices[index] for choices, index in zip(self.choices, chosen, strict=True)]

    def grid(self, chosen: Iterable[int]) -> tuple[str, ...]:
        puzzle, stride = self.board.puzzle, self.board.stride
        cells = ["."] * len(self.shaded)
        for options, index in zip(self.placements, chosen, strict=True):
            letter, a, b, c, d = options[index]
            cells[a] = cells[b] = cells[c] = cells[d] = LETTERS[letter]
        text = "".join(cells)
        starts = range(stride + 1, (puzzle.height + 1) * stride + 1, stride)
        return tuple([text[start : start + puzzle.width] for start in starts])

    def islands(self, model: Model) -> list[list[int]]:
        """The groups of regions whose shading is joined, smallest first."""
        return sorted(self.connectivity.islands(model), key=len)

    def is_connected(self, model: Model) -> bool:
        """If it is not, clauses are added that rule the model out."""
        return self.connectivity.cut(self.islands(model))

    def _relate_doors(self) -> None:
        """Say outright which of a region's doors one tetromino can open together.

        This follows from the rest, but in large regions the solver is slow to learn it.
        """
        formula, region_of, stride = self.formula, self.board.region_of, self.board.stride
        for region, doors in enumerate(self.doors):
            formula.search.stop_if_due()
            unless = -self.premises[region] if self.premises else FALSE
            reaches: dict[frozenset[int], list[int]] = defaultdict(list)
            for choice, (_, *cells) in formula.search.watching(
                zip(self.choices[region], self.placements[region], strict=True)
            ):
                around = (cell + step for cell in cells for step in (1, -1, stride, -stride))
                beside = {region_of[cell] for cell in around if self.shaded[cell] != FALSE}
                reaches[frozenset(beside - {region})].append(choice)
            kinds = {reach: formula.any_of(choices) for reach, choices in reaches.items()}
            for near, door in doors.items():
                formula.add(
                    [unless, -door, *(kind for reach, kind in kinds.items() if near in reach)]
                )
            for reach, kind in kinds.items():
                formula.add([-kind, *(doors[near] for near in reach)])
                for near in doors.keys() - reach:
                    formula.add([-kind, -doors[near]])
            for a, b in combinations(doors, 2):
                both = (kind for reach, kind in kinds.items() if a in reach and b in reach)
                formula.add([unless, -doors[a], -doors[b], *both])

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
        """Just one of the choices is made, so all of them, or all but one, need no variable."""
        others = len(choices) - len(some)
        if len(some) < 2 or others > 1:
            return self.formula.any_of(some)
        return sum(some) - sum(choices) if others else TRUE  # the difference is the one left out

    def _forbid_blocks(self) -> None:
        shaded, stride, add = self.shaded, self.board.stride, self.formula.add
        for block in zip(shaded, shaded[1:], shaded[stride:], shaded[stride + 1 :], strict=False):
            if FALSE not in block:
                add([-block[0], -block[1], -block[2], -block[3]])

    def _add_doors(self) -> None:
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
                door = TRUE
            elif len(pairs) == 1 and TRUE in pairs[0]:
                ((a, b),) = pairs
                door = b if a == TRUE else a
            else:
                door, ways = formula.new(), []
                for a, b in pairs:
                    add([-a, -b, door])
                    if TRUE in (a, b):
                        ways.append(b if a == TRUE else a)
                    else:
                        both = formula.new()
                        ways.append(both)
                        add([-both, a])
                        add([-both, b])
                add([-door, *ways])
            self.doors[here][there] = self.doors[there][here] = door
            for mine, theirs in zip(self.letters[here], self.letters[there], strict=True):
                if mine != FALSE and theirs != FALSE:
                    add([-door, -mine, -theirs])
        if len(self.doors) > 1:
            for doors in self.doors:
                add(list(doors.values()))
