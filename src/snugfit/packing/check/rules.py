"""Whether some pieces, where they lie, are a solution."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from snugfit.core.errors import InputError
from snugfit.core.results import Violation
from snugfit.interlock import replay
from snugfit.packing.check.seams import layings, periods_of
from snugfit.packing.check.turning import Cube, Form, form_of, turnings
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pieces import Placement
from snugfit.text.wording import place_on, plural


def misplacements(puzzle: Packing) -> list[Violation]:
    return list(Checker(puzzle).misplacements(puzzle.placed)) if puzzle.placed else []


class Checker:
    def __init__(
        self, puzzle: Packing, place: Callable[[Sequence[int]], str] | None = None
    ) -> None:
        self._puzzle = puzzle
        self._place = place or partial(place_on, puzzle.grid)
        self._pieces = {piece.name: piece for piece in puzzle.pieces}
        self._is_flat = all(z == 0 for _, _, z in puzzle.target)
        self._periods = periods_of(puzzle.wrap, puzzle.target, puzzle.grid)
        self._sound: set[Placement] = set()  # a listing meets the same placements again and again

    def __call__(self, solution: PackingSolution) -> list[Violation]:
        found = self.violations(solution.pieces)
        if found or (solution.moves is None and self._puzzle.moves == "none"):
            return found
        if self._puzzle.moves == "slides" and any(move.turn for move in solution.moves or ()):
            return [Violation("move", (), "a piece is turned, but this puzzle allows only slides")]
        if self._puzzle.wrap:
            raise InputError("moves cannot be checked in a target that wraps")
        return list(replay.violations(self._puzzle, solution))

    def violations(self, placements: Sequence[Placement]) -> list[Violation]:
        puzzle = self._puzzle
        found = list(self.misplacements(placements))
        used = Counter(name for name, _ in placements)
        for piece in puzzle.pieces:
            if used[piece.name] < piece.least:
                message = (
                    f"{piece.name} is used {plural(used[piece.name], 'time')}, not {piece.least}"
                )
                found.append(Violation("count", (), message))
        empty = puzzle.target.difference(*(cells for _, cells in placements))
        if bare := empty - puzzle.optional:
            found.append(self._at("uncovered", bare, f"{plural(len(bare), 'cell')} left empty"))
        holes = empty & puzzle.optional
        if puzzle.max_holes is not None and len(holes) > puzzle.max_holes:
            message = f"{plural(len(holes), 'hole')} where {puzzle.max_holes} may be"
            found.append(self._at("holes", holes, message))
        for name, cells in sorted(set(puzzle.placed).difference(placements)):
            found.append(self._at("placed", cells, f"the {name} that was already placed has moved"))
        return found

    def misplacements(self, placements: Sequence[Placement]) -> Iterator[Violation]:
        """What is wrong with these pieces, whatever others might join them."""
        for placement in placements:
            if placement not in self._sound:
                faults = list(self._faults(placement))
                yield from faults
                if not faults:
                    self._sound.add(placement)
        cells = [cell for placement in placements for cell in placement.cells]
        if len(set(cells)) < len(cells):
            shared = [cell for cell, times in Counter(cells).items() if times > 1]
            yield self._at("overlap", shared, "pieces overlap")
        for name, times in Counter(name for name, _ in placements).items():
            if name in self._pieces and times > (most := self._pieces[name].most):
                copies = [c for other, cells in placements if other == name for c in cells]
                yield self._at(
                    "count", copies, f"{name} is used {plural(times, 'time')}, not {most}"
                )

    def _faults(self, placement: Placement) -> Iterator[Violation]:
        puzzle, (name, cells) = self._puzzle, placement
        if outside := set(cells) - puzzle.target:
            yield self._at("outside", outside, f"{name} leaves the target")
        if name not in self._pieces:
            yield self._at("piece", cells, f"there is no piece named {name}")
            return
        piece = self._pieces[name]
        if ways := self._ways(turnings(piece, puzzle.grid, puzzle.flip, piece.rotate), cells):
            if not any(all(map(self._suits, colours, under)) for colours, under in ways):
                yield self._at("colour", cells, f"{name} lies on the wrong colours")
        elif not self._ways(turnings(piece, puzzle.grid, True), cells):
            yield self._at("shape", cells, f"{name} does not have its shape")
        elif piece.rotate is True:
            yield self._at("flip", cells, f"{name} is turned over")
        else:
            yield self._at("rotate", cells, f"{name} is turned")

    def _ways(
        self, forms: dict[Form, set[tuple[str, ...]]], cells: Sequence[Cube]
    ) -> list[tuple[tuple[str, ...], list[Cube]]]:
        """Each way to lay one of the forms on the cells: its colours, and the cell under each."""
        grid, periods, ordered = self._puzzle.grid, self._periods, sorted(cells)
        if not periods:
            return [(colours, ordered) for colours in forms.get(form_of(ordered, grid), ())]
        return [
            (colours, under)
            for form, colourings in forms.items()
            for under in layings(form, ordered, periods, grid)
            for colours in colourings
        ]

    def _suits(self, colour: str, cell: Cube) -> bool:
        """Whether a cell of a piece, with this colour or none, may lie on a cell of the target."""
        if colour == "" or not self._puzzle.colours.get(cell):
            return True
        if colour in self._puzzle.fits:
            return self._puzzle.colours[cell] in self._puzzle.fits[colour]
        return self._puzzle.colours[cell] == colour

    def _at(self, rule: str, cells: Iterable[Cube], what: str) -> Violation:
        ordered = tuple(sorted(cells, key=lambda cell: cell[::-1]))
        first = ordered[0][:2] if self._is_flat and not ordered[0][2] else ordered[0]
        return Violation(rule, ordered, f"{what}, at {self._place(first)}")
