"""The named rules of LITS, and the search for the easiest one that decides a cell."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from snugfit.core.search import Search
from snugfit.geometry.cells import Square
from snugfit.pencil import Level
from snugfit.pencil.lits.model import LETTERS, Lits, a_shape
from snugfit.pencil.lits.tutor.layout import Border, Cells, Clash, Layout, Options, against_all
from snugfit.pencil.lits.tutor.position import CellMark, Exclusion, Position, Side


class RegionRule(ABC):
    """A rule drops some of a region's options quickly, and says why only when asked."""

    name: str
    level = Level.EASY

    @abstractmethod
    def keeps(self, position: Position, region: int) -> Options:
        """The options that neither this rule nor an easier one excludes."""

    def exclusions(self, position: Position, region: int) -> Iterator[Exclusion]:
        yield from ()


class Overlap(RegionRule):
    """Some cells lie under every tetromino that fits a region's own marks, or under none."""

    name = "overlap"

    def keeps(self, position: Position, region: int) -> Options:
        return position.fitting[region]


class FourthCell(RegionRule):
    """Where three cells of a 2x2 block are shaded, the fourth is not."""

    name = "2x2"

    def keeps(self, position: Position, region: int) -> Options:
        options = position.fitting[region]
        if options != position.unblocked[region]:
            for cell in self.cells(position, region):
                options &= ~position.layout.covering[cell]
        return options

    def cells(self, position: Position, region: int) -> dict[int, Cells]:
        """The cells of a region that would complete a shaded block, each with that block."""
        found = {}
        for corner in position.layout.corners_of[region]:
            if corner.options & position.fitting[region] and position.is_shaded(corner.rest):
                missing = position.unshaded(corner.block)
                if len(missing) == 1:
                    found[missing[0]] = corner.block
        return found


class NoBlock(RegionRule):
    """A tetromino may not fill a 2x2 block with the shading round it."""

    name = "2x2"

    def keeps(self, position: Position, region: int) -> Options:
        return position.unblocked[region]

    def exclusions(self, position: Position, region: int) -> Iterator[Exclusion]:
        layout = position.layout
        for corner in layout.corners_of[region]:
            if position.is_shaded(corner.rest):
                would = f"would fill {layout.block_name(corner.block)}"
                owners = tuple(layout.region_of[cell] for cell in corner.rest)
                subject = layout.any_that("on", position.unshaded(corner.block))
                yield Exclusion(corner.options, would, corner.block, owners, subject)


class SameShape(RegionRule):
    """A tetromino may not touch shading that can only be part of the same shape."""

    name = "same-shape"

    def keeps(self, position: Position, region: int) -> Options:
        return position.left[region]

    def exclusions(self, position: Position, region: int) -> Iterator[Exclusion]:
        layout = position.layout
        for there, border in layout.borders[region].items():
            if (letter := position.letters[there]) is None:
                continue
            shading = tuple(cell for cell in layout.cells[there] if position.shaded[cell])
            for mine, theirs in border.contacts:
                if theirs in shading:
                    at, shape = layout.cell_name(theirs), a_shape(LETTERS[letter])
                    would = f"would touch the {LETTERS[letter]} at {at}"
                    if len(shading) < 4:
                        would = f"would touch {at}, whose region has room only for {shape}"
                    options = layout.covering[mine] & layout.shaped[region][letter]
                    subject = f"{shape} on {layout.cell_name(mine)}"
                    yield Exclusion(options, would, shading, (there,), subject)


class Neighbour(RegionRule):
    """A tetromino may not leave a neighbouring region with nothing."""

    name, level = "neighbour", Level.MEDIUM

    def keeps(self, position: Position, region: int) -> Options:
        left = position.left
        options = left[region]
        for there, border in position.layout.borders[region].items():
            options &= ~border.conflicting(left[there], _live_junctions(position, border))
        return options

    def exclusions(self, position: Position, region: int) -> Iterator[Exclusion]:
        layout = position.layout
        for there, border in layout.borders[region].items():
            blocks = [*border.blocks, *_live_junctions(position, border)]
            ways = {
                "touch it with the same shape": border.same_shapes,
                "fill a 2x2 block with it": blocks,
                "touch it with the same shape or fill a 2x2 block": border.same_shapes + blocks,
            }
            for way, clashes in ways.items():
                if options := against_all(clashes, position.left[there]):
                    would = (
                        f"would leave nothing for {layout.region_name(there)}: "
                        f"whatever still fits there would {way}"
                    )
                    yield Exclusion(options, would, layout.cells[there], (there,))


class Isolation(RegionRule):
    """A tetromino may not be cut off from the rest of the shading, nor cut any of it off."""

    name, level = "isolation", Level.MEDIUM

    def keeps(self, position: Position, region: int) -> Options:
        options = NEIGHBOUR.keeps(position, region)
        for side in position.graph.sides(region):
            options &= _meeting(position, region, side)
        return options

    def exclusions(self, position: Position, region: int) -> Iterator[Exclusion]:
        layout, left = position.layout, position.left
        for side in position.graph.sides(region):
            cut_off = position.fitting[region] & ~_meeting(position, region, side)
            if not cut_off & left[region]:
                continue
            beyond = position.graph.reached(side, without=region)
            if 2 * len(beyond) < len(left):
                few = sorted(beyond)
                would = f"would leave {layout.region_names(few)} cut off from the rest"
            else:
                few = sorted(set(range(len(left))) - {region, *beyond})
                company = f", along with {layout.region_names(few)}" if few else ""
                would = f"would be cut off from the rest of the shading{company}"
            contacts = {
                mine
                for there in side
                for mine, theirs in layout.borders[region][there].contacts
                if layout.covering[theirs] & left[there]
            }
            exits = sorted(cell for cell in contacts if layout.covering[cell] & left[region])
            at_exits = 0
            for cell in exits:
                at_exits |= layout.covering[cell]
            look = (*exits, *(cell for each in few for cell in layout.cells[each]))
            rests_on = (*few, *side)
            subject = layout.any_that("that misses", exits)
            yield Exclusion(cut_off & ~at_exits, would, look, rests_on, subject)
            others = layout.region_names(side, "or")
            meets = f"could meet {others} only as the same shape or in a 2x2 block"
            yield Exclusion(cut_off & at_exits, f"{meets}, and so {would}", look, rests_on)


FOURTH_CELL, NO_BLOCK, NEIGHBOUR, ISOLATION = FourthCell(), NoBlock(), Neighbour(), Isolation()
RULES: tuple[RegionRule, ...] = (
    Overlap(),
    FOURTH_CELL,
    NO_BLOCK,
    SameShape(),
    NEIGHBOUR,
    ISOLATION,
)


def _live_junctions(position: Position, border: Border) -> tuple[Clash, ...]:
    if not border.junctions:
        return ()
    return tuple([clash for clash in border.junctions if position.is_shaded(clash.rest)])


def _meeting(position: Position, region: int, side: Side) -> Options:
    options, borders = 0, position.layout.borders[region]
    for there in side:
        options |= borders[there].meeting(position.left[there])
    return options


class Finding(NamedTuple):
    """What a rule decides in a region. With no marks, it is a dead end."""

    rule: RegionRule
    region: int
    marks: tuple[CellMark, ...]


class Propagation:
    """A position, and for each rule the regions where it may have something new to say."""

    def __init__(self, layout: Layout) -> None:
        self.position = Position(layout)
        self.seen: set[int] = set()  # the regions that have changed, until someone clears this
        self._waiting: dict[RegionRule, set[int]] = {rule: set() for rule in RULES}
        self._unknown_to_graph: set[int] = set()

    def copy(self) -> Propagation:
        twin = copy(self)
        twin.position, twin.seen = self.position.copy(), set()
        twin._waiting = {rule: regions.copy() for rule, regions in self._waiting.items()}
        twin._unknown_to_graph = self._unknown_to_graph.copy()
        return twin

    def take(self, marks: tuple[CellMark, ...]) -> None:
        for cell, value in marks:
            self.position.mark(cell, value)

    def easiest(self) -> Finding | None:
        """Find the easiest rule that decides a cell, trying regions with few options first."""
        if dead_end := self._catch_up():
            return dead_end
        position = self.position
        for rule, waiting in self._waiting.items():
            if rule is ISOLATION and (dead_end := self._update_graph()):
                return dead_end
            for region in sorted(waiting, key=lambda at: (position.left[at].bit_count(), at)):
                if position.open_cells[region] and (finding := self._apply(rule, region)):
                    return finding
                waiting.remove(region)
        return None

    def easiest_in(self, region: int, marks: tuple[CellMark, ...]) -> Finding | None:
        """The easiest rule that gives just these marks or, given none, a dead end in the region."""
        if dead_end := self._catch_up():
            return None if marks else dead_end
        wrong = self.position.against(region, marks)
        for rule in RULES:
            if rule is ISOLATION and (dead_end := self._update_graph()):
                return None if marks else dead_end
            if not rule.keeps(self.position, region) & wrong:
                return Finding(rule, region, marks)
        return None

    def _apply(self, rule: RegionRule, region: int) -> Finding | None:
        options = rule.keeps(self.position, region)
        if not options:
            return Finding(rule, region, ())
        marks = self.position.agreed(region, options)
        return Finding(rule, region, tuple(marks)) if marks else None

    def _catch_up(self) -> Finding | None:
        """Note what the latest marks have changed. That may be a dead end in itself."""
        position = self.position
        changed = position.changed
        for region in sorted(changed):
            if not position.left[region]:
                rule = next(r for r in RULES if not r.keeps(position, region))
                return Finding(rule, region, ())
        beside = {there for region in changed for there in position.layout.borders[region]}
        for rule, waiting in self._waiting.items():
            waiting |= changed
            if rule in (NEIGHBOUR, ISOLATION):
                waiting |= beside
        self._unknown_to_graph |= changed
        self.seen |= changed
        changed.clear()
        return None

    def _update_graph(self) -> Finding | None:
        news = self.position.graph.update(self.position, self._unknown_to_graph)
        self._waiting[ISOLATION].update(news)
        self._unknown_to_graph.clear()
        stranded = self.position.graph.stranded
        return Finding(ISOLATION, stranded[0], ()) if stranded else None


class LitsOpenCells:
    """Tells how far the rules go on a board that has a solution."""

    def __init__(self, puzzle: Lits, search: Search) -> None:
        self._propagation = Propagation(Layout(puzzle, search))

    def after(self, level: Level) -> list[Square]:
        propagation, position = self._propagation, self._propagation.position
        while (finding := propagation.easiest()) and finding.rule.level <= level:
            assert finding.marks
            propagation.take(finding.marks)
        return [position.layout.square(cell) for cells in position.open_cells for cell in cells]

    def doubt(self) -> float:
        """The logarithm of the number of ways to choose among the tetrominoes that are left."""
        return sum(math.log(options.bit_count()) for options in self._propagation.position.left)
