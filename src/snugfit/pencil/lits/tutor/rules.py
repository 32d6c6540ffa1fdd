"""The named rules, easiest first. Each can drop a region's options quickly, or say why."""

from __future__ import annotations

from collections.abc import Iterator

from snugfit.pencil.lits.model import LETTERS
from snugfit.pencil.lits.tutor import words
from snugfit.pencil.lits.tutor.layout import Border, Cells, Clash, Options, against_all
from snugfit.pencil.lits.tutor.network import Network, Side
from snugfit.pencil.lits.tutor.position import DARK, Objection, Position


class Rule:
    name: str

    def keeps(self, position: Position, network: Network, region: int) -> Options:
        """The options to which neither this rule nor an easier one objects."""
        raise NotImplementedError

    def objections(self, position: Position, network: Network, region: int) -> Iterator[Objection]:
        yield from ()


class Overlap(Rule):
    """Some cells lie under every tetromino that fits a region's own marks, or under none."""

    name = "overlap"

    def keeps(self, position: Position, network: Network, region: int) -> Options:
        return position.fitting[region]


class FourthCell(Rule):
    """Where three cells of a 2x2 block are shaded, the fourth is not."""

    name = "2x2"

    def keeps(self, position: Position, network: Network, region: int) -> Options:
        options = position.fitting[region]
        if options != position.unblocked[region]:
            for cell in self.cells(position, region):
                options &= ~position.layout.covering[cell]
        return options

    def cells(self, position: Position, region: int) -> dict[int, Cells]:
        """Each with its block."""
        found = {}
        for corner in position.layout.corners_of[region]:
            if corner.options & position.fitting[region] and position.is_shaded(corner.rest):
                missing = [cell for cell in corner.block if position.marks[cell] != DARK]
                if len(missing) == 1:
                    found[missing[0]] = corner.block
        return found


class NoBlock(Rule):
    """A tetromino may not fill a 2x2 block with the shading round it."""

    name = "2x2"

    def keeps(self, position: Position, network: Network, region: int) -> Options:
        return position.unblocked[region]

    def objections(self, position: Position, network: Network, region: int) -> Iterator[Objection]:
        layout = position.layout
        for corner in layout.corners_of[region]:
            if position.is_shaded(corner.rest):
                would = f"would fill the 2x2 block {words.block(layout, corner.block)}"
                owners = tuple(layout.region_of[cell] for cell in corner.rest)
                missing = [cell for cell in corner.block if position.marks[cell] != DARK]
                subject = words.any_that("on", layout, missing)
                yield Objection(corner.options, would, corner.block, owners, subject)


class SameShape(Rule):
    """A tetromino may not touch shading that can only be part of the same shape."""

    name = "same-shape"

    def keeps(self, position: Position, network: Network, region: int) -> Options:
        return position.left[region]

    def objections(self, position: Position, network: Network, region: int) -> Iterator[Objection]:
        layout = position.layout
        for there, border in layout.borders[region].items():
            if (letter := position.letters[there]) is None:
                continue
            shading = tuple(cell for cell in layout.cells[there] if position.marks[cell] == DARK)
            for mine, theirs in border.contacts:
                if theirs in shading:
                    at = words.cell(layout, theirs)
                    would = f"would touch the {LETTERS[letter]} at {at}"
                    if len(shading) < 4:
                        shape = words.a_shape(letter)
                        would = f"would touch {at}, whose region has room only for {shape}"
                    options = layout.covering[mine] & layout.shaped[region][letter]
                    subject = f"{words.a_shape(letter)} on {words.cell(layout, mine)}"
                    yield Objection(options, would, shading, (there,), subject)


class Neighbour(Rule):
    """A tetromino may not leave a neighbouring region with nothing."""

    name = "neighbour"

    def keeps(self, position: Position, network: Network, region: int) -> Options:
        left = position.left
        options = left[region]
        for there, border in position.layout.borders[region].items():
            options &= ~border.smothering(left[there], _live_junctions(position, border))
        return options

    def objections(self, position: Position, network: Network, region: int) -> Iterator[Objection]:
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
                        f"would leave nothing for {words.region(layout, there)}: "
                        f"whatever still fits there would {way}"
                    )
                    yield Objection(options, would, layout.cells[there], (there,))


class Isolation(Rule):
    """A tetromino may not be cut off from the rest of the shading, nor cut any of it off."""

    name = "isolation"

    def keeps(self, position: Position, network: Network, region: int) -> Options:
        options = NEIGHBOUR.keeps(position, network, region)
        for side in network.sides(region):
            options &= _meeting(position, region, side)
        return options

    def objections(self, position: Position, network: Network, region: int) -> Iterator[Objection]:
        layout, left = position.layout, position.left
        for side in network.sides(region):
            cut_off = position.fitting[region] & ~_meeting(position, region, side)
            if not cut_off & left[region]:
                continue
            beyond = network.reached(side, without=region)
            if 2 * len(beyond) < len(left):
                few = sorted(beyond)
                would = f"would leave {words.regions(layout, few)} cut off from the rest"
            else:
                few = sorted(set(range(len(left))) - {region, *beyond})
                company = f", along with {words.regions(layout, few)}" if few else ""
                would = f"would be cut off from the rest of the shading{company}"
            gates = sorted(
                {
                    mine
                    for there in side
                    for mine, theirs in layout.borders[region][there].contacts
                    if layout.covering[theirs] & left[there]
                    and layout.covering[mine] & left[region]
                }
            )
            at_gates = 0
            for gate in gates:
                at_gates |= layout.covering[gate]
            look = (*gates, *(cell for each in few for cell in layout.cells[each]))
            rests_on = (*few, *side)
            subject = words.any_that("that misses", layout, gates)
            yield Objection(cut_off & ~at_gates, would, look, rests_on, subject)
            others = words.regions(layout, side, "or")
            meets = f"could meet {others} only as the same shape or in a 2x2 block"
            yield Objection(cut_off & at_gates, f"{meets}, and so {would}", look, rests_on)


FOURTH_CELL, NO_BLOCK, NEIGHBOUR, ISOLATION = FourthCell(), NoBlock(), Neighbour(), Isolation()
RULES: tuple[Rule, ...] = (Overlap(), FOURTH_CELL, NO_BLOCK, SameShape(), NEIGHBOUR, ISOLATION)


def _live_junctions(position: Position, border: Border) -> tuple[Clash, ...]:
    if not border.junctions:
        return ()
    return tuple([clash for clash in border.junctions if position.is_shaded(clash.rest)])


def _meeting(position: Position, region: int, side: Side) -> Options:
    options, borders = 0, position.layout.borders[region]
    for there in side:
        options |= borders[there].meeting(position.left[there])
    return options
