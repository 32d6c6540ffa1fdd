"""The rule that the shaded cells are the pieces of a bank, and that no two pieces touch."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import comb

from snugfit.pencil import Level
from snugfit.pencil.banks import Polyomino, is_straight, piece_phrase
from snugfit.pencil.bit_grid import BitGrid, lowest, members
from snugfit.pencil.rules.counts import Quota
from snugfit.pencil.rules.placing import Placing
from snugfit.pencil.rules.rule import Clauses, Deduction, Reason, Rule, Shades, agreed, in_each
from snugfit.text.wording import plural

_MOST_CHOICES = 300  # of places for the copies of one shape
_MOST_WAYS = 12  # that a person would go through


class Pieces(Rule):
    """Each piece is used once, turned or mirrored at will. With `any_number`, as often as fits.

    `lines` is the quotas of rows and columns, if there are any, which deductions can use too.
    """

    def __init__(
        self,
        grid: BitGrid,
        bank: Sequence[Polyomino],
        noun: str,
        *,
        apart_at_corners: bool = False,
        any_number: bool = False,
        lines: Sequence[Quota] = (),
    ) -> None:
        copies = dict.fromkeys(bank, len(grid.cells)) if any_number else dict(Counter(bank))
        self._grid, self._noun, self._any_number = grid, noun, any_number
        self._placing = Placing(grid, copies, apart_at_corners, lines)
        self._steps = [(1, 0), (0, 1), *([(1, 1), (-1, 1)] if apart_at_corners else [])]
        self._are_diagonals_free = apart_at_corners and all(map(is_straight, bank))

    def post(self, clauses: Clauses, known: Shades) -> None:
        formula, shaded, grid, placing = clauses.formula, clauses.shaded, self._grid, self._placing
        # A line whose count is a premise may be let off, so it must rule out no placement.
        places = placing.places(known, not clauses.with_premises)
        covering: list[list[int]] = [[] for _ in grid.cells]
        by_shape: list[list[int]] = [[] for _ in placing.shapes]
        for pose, starts in zip(placing.poses, places.starts, strict=True):
            formula.search.stop_if_due()
            offsets = list(map(grid.cell, pose.cells))
            literals = formula.several(starts.bit_count())
            by_shape[pose.shape] += literals
            for literal, start in zip(literals, members(starts), strict=True):
                for offset in offsets:
                    covering[start + offset].append(literal)
        unfinished = grid.everywhere & ~places.finished & ~known.unshaded
        for cell in formula.search.watching(members(unfinished), 256):
            formula.exactly_one([-shaded[cell], *covering[cell]])
        # Two shaded cells that touch are parts of one piece.
        for step in self._steps:
            firsts = unfinished & grid.moved(unfinished, -step[0], -step[1])
            for cell in formula.search.watching(members(firsts), 256):
                near = cell + grid.cell(step)
                both = sorted(set(covering[cell]).intersection(covering[near]))
                formula.add([-shaded[cell], -shaded[near], *both])
        if self._any_number:
            return
        for literals, copies in zip(by_shape, places.copies, strict=True):
            if len(literals) < copies:
                formula.add([])
            elif copies == 1:
                formula.exactly_one(literals)
            else:
                formula.exactly(literals, copies)

    def deductions(self) -> list[Deduction]:
        placing, noun = self._placing, self._noun
        return [
            *([Diagonals(placing, noun)] if self._are_diagonals_free else []),
            NotInBank(placing, noun),
            Extension(placing, noun, is_local=self._any_number and not placing.lines),
            NoRoom(placing, noun),
            *([] if self._any_number else [LastPlaces(placing, noun)]),
        ]

    def follow(self, marks: Shades, new: Shades) -> Shades | None:
        """Some new marks, and what a glance at the cells beside them adds. None is a dead end."""
        if self._are_diagonals_free:
            new = new.plus(Shades(0, _diagonals(self._grid, new.shaded)))
        elif self._any_number:
            for cell in members(new.shaded):
                known = marks.plus(new)
                ways = self._placing.over(Shades(), cell)
                if (forced := agreed(way for way in ways if not way.clashes(known))) is None:
                    return None
                new = new.plus(forced)
        return None if new.clashes(marks.plus(new)) else new


def _diagonals(grid: BitGrid, cells: int) -> int:
    beside = grid.moved(cells, 1, 0) | grid.moved(cells, -1, 0)
    return grid.moved(beside, 0, 1) | grid.moved(beside, 0, -1)


class _OfPieces(Deduction):
    def __init__(self, placing: Placing, noun: str) -> None:
        self._placing, self._grid, self._noun = placing, placing.grid, noun

    def _none_left(self, marks: Shades) -> str:
        has_run_out = 0 in self._placing.places(marks).copies
        return f"no {self._noun}{' that is left' if has_run_out else ''}"


class Diagonals(_OfPieces):
    """Straight pieces that may not touch at a corner leave a shaded cell's diagonals free."""

    name, level = "no-touch", Level.EASY

    def subjects(self, marks: Shades) -> Iterable[int]:
        return members(
            marks.shaded & _diagonals(self._grid, self._grid.everywhere & ~marks.unshaded)
        )

    def forces(self, marks: Shades, subject: int) -> Shades:
        return Shades(0, _diagonals(self._grid, 1 << subject) if marks.shaded >> subject & 1 else 0)

    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        words = f"{self._grid.name(subject)} is shaded, and {self._noun}s never touch at a corner"
        return Reason(words, 1 << subject)


class NotInBank(_OfPieces):
    """A group of shaded cells that cannot grow must be a piece that the bank has."""

    name, level = "bank", Level.EASY

    def forces(self, marks: Shades, subject: int) -> Shades | None:
        return None if self._placing.places(marks).stray else Shades()

    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        placing, patch = self._placing, self._placing.places(marks).stray
        what = f"is no {self._noun} of this puzzle"
        if (shape := placing.shape_at(patch)) is not None:
            what = f"is one {piece_phrase(placing.shapes[shape], self._noun)} too many"
        return Reason(f"the shading at {self._grid.names(patch)} cannot grow, and {what}", patch)


class Extension(_OfPieces):
    """The placements that cover a shaded cell agree on other cells."""

    name, level = "extension", Level.EASY

    def __init__(self, placing: Placing, noun: str, is_local: bool) -> None:
        """It is local if no mark rules out a placement from afar, by a count that runs out."""
        super().__init__(placing, noun)
        self._is_local = is_local

    def subjects_since(self, marks: Shades, new: int) -> Iterable[int]:
        if not self._is_local:
            return self.subjects(marks)
        grid, near = self._grid, new
        for _ in range(max(map(len, self._placing.shapes)) + 1):  # to the corner of a halo
            near = grid.around(near)
        growing = marks.shaded & ~self._placing.places(marks).finished
        return map(lowest, grid.patches(grid.reached(near & growing, growing)))

    def subjects(self, marks: Shades) -> Iterable[int]:
        return map(lowest, self._grid.patches(marks.shaded & ~self._placing.places(marks).finished))

    def forces(self, marks: Shades, subject: int) -> Shades | None:
        growing = marks.shaded & ~self._placing.places(marks).finished
        return agreed(self._placing.over(marks, subject)) if growing >> subject & 1 else Shades()

    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        grid, noun, ways = self._grid, self._noun, list(self._placing.over(marks, subject))
        patch = grid.reached(1 << subject, marks.shaded)
        if not ways:
            return Reason(f"{self._none_left(marks)} can cover {grid.names(patch)}", patch)
        if [way.shaded for way in ways] == [patch]:
            words = f"the {noun} at {grid.names(patch)} can grow no more, and no other may touch it"
            return Reason(words, patch)
        return Reason(f"a {noun} can cover {grid.names(patch)} in {in_each(len(ways))}", patch)


class NoRoom(_OfPieces):
    """A cell that no placement covers is unshaded."""

    name, level = "no-room", Level.EASY

    def forces(self, marks: Shades, subject: int) -> Shades:
        return Shades(0, self._grid.everywhere & ~marks.cells & ~self._placing.coverable(marks))

    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        assert forced
        if not any(self._placing.places(marks).copies):
            return Reason(f"every {self._noun} is in place", marks.shaded)
        cells = self._grid.names(forced.cells).replace(" and ", " or ")
        look = self._grid.around(forced.cells) & marks.cells
        return Reason(f"{self._none_left(marks)} fits on {cells}", look)


class LastPlaces(_OfPieces):
    """The few ways to place the remaining copies of one shape agree on a cell."""

    name, level = "last-places", Level.MEDIUM

    def subjects(self, marks: Shades) -> Iterable[int]:
        return (shape for shape, left in enumerate(self._placing.places(marks).copies) if left)

    def forces(self, marks: Shades, subject: int) -> Shades | None:
        places = self._placing.places(marks)
        poses = zip(self._placing.poses, places.starts, strict=True)
        count = sum(starts.bit_count() for pose, starts in poses if pose.shape == subject)
        if count > 2 * _MOST_WAYS or comb(count, places.copies[subject]) > _MOST_CHOICES:
            return Shades()
        common = Shades(-1, -1)
        for number, way in enumerate(self._ways(marks, subject)):
            common = Shades(common.shaded & way.shaded, common.unshaded & way.unshaded)
            if number == _MOST_WAYS or not common.cells & ~marks.cells:
                return Shades()
        return None if common.shaded < 0 else common

    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        placing, ways = self._placing, list(self._ways(marks, subject))
        left, look = placing.places(marks).copies[subject], 0
        for way in placing.of_shape(marks, subject):
            look |= way.shaded
        piece = piece_phrase(placing.shapes[subject], self._noun)
        last = "last " if left < placing.copies[subject] else ""
        which = f"the {last}{piece}" if left == 1 else f"the {last}{plural(left, piece)}"
        words = f"can lie in {in_each(len(ways))}" if ways else "cannot be placed"
        return Reason(f"{which} {words}", look)

    def _ways(self, marks: Shades, shape: int) -> Iterator[Shades]:
        placing = self._placing
        for chosen in combinations(
            placing.of_shape(marks, shape), placing.places(marks).copies[shape]
        ):
            way = Shades()
            for placement in chosen:
                way = way.plus(placement)
            after = marks.plus(way)
            if not way.shaded & way.unshaded and all(
                line.wanted(after) >= 0 for line in placing.lines
            ):
                yield way
