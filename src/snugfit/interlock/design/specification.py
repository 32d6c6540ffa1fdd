"""What a designer asks for, checked and turned into cells."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, extent, neighbours, patches, reading_order, shifted
from snugfit.geometry.grids.square import GRID as CUBES
from snugfit.interlock.containers import Opening, OpeningLike, container_of, opening_of
from snugfit.interlock.design.improving import FRAME, owners_in, starting_from
from snugfit.interlock.design.targets import Target, TargetLike, frame_of
from snugfit.kernels.carving.block import VOID, Block, Family, Owners
from snugfit.kernels.carving.state import LONGEST_SIDE, MOST_BODIES
from snugfit.kernels.motion.routes import times
from snugfit.kernels.motion.slides import take_apart
from snugfit.packing.model import Packing
from snugfit.text.values import integer, require_at_most
from snugfit.text.wording import place, plural

MOST_CELLS = 4_000
_USUAL_SPREAD = 0.25
_MOST_VOIDS_AMONG_BLANKS = 20  # with more, like sticks have too many assemblies to go through


@dataclass(frozen=True)
class Wishes:
    """The keywords of `design` that say how a target is to be cut."""

    into: int | None = None
    voids: int | None = None
    spread: float | None = None
    frame: TargetLike | None = None
    opening: OpeningLike | None = None
    start: Packing | None = None
    family: Family = ()
    unique: bool = True
    turns: bool = False


@dataclass(frozen=True)
class Specification:
    block: Block
    frame: tuple[Cube, ...]
    opening: Opening
    start: Owners | None
    is_unique: bool
    name: str = ""  # of a built-in target

    @property
    def target(self) -> list[Cube]:
        return [*self.block.free, *self.frame]

    @property
    def why_trivial(self) -> str | None:
        """Why no design can pass level 1, if that is plain."""
        if not self.block.voids[1] and math.prod(extent(self.target)) == len(self.target):
            return "a box with no void has no room to move in, so its level is always 1"
        every = set(self.block.free).union(*self.block.fixed)
        for body in self.block.fixed:
            if not _slides_off(body, every.difference(body)):
                continue
            if set(body) == set(self.frame):
                return "the frame slides off in one move, so the level is always 1"
            return (
                "all the pieces lift out together, so the level is always 1:"
                " make the opening smaller, as in top=2x2"
            )
        return None


def specification_of(target: Target, wishes: Wishes, search: Search) -> Specification:
    """Check a request. A design to start from gives what is not given."""
    cells, start = set(target.marks), wishes.start
    opening = wishes.opening
    if opening is None:
        opening = target.opening or (start.opening if start else ())
    openings = opening_of(opening, cells)
    container = container_of(openings, cells)
    _require_cuttable(cells, container)
    names = owners_in(start, cells, search, wishes.turns) if start else {}
    framed = {cell for cell, name in names.items() if name == FRAME}
    if wishes.frame is not None:
        framed = frame_of(wishes.frame, cells)
    fixed = tuple(tuple(sorted(body)) for body in (framed, container) if body)
    if len(fixed) > 1 and not wishes.turns and not take_apart(CUBES, fixed, _never, search):
        raise InputError("the frame cannot slide in through the opening")
    free = tuple(sorted(cells - framed, key=reading_order))
    hidden = frozenset(c for c in free if (cells | container).issuperset(neighbours(c)))
    if optional := frozenset(cell for cell in free if target.marks[cell] == "+"):
        if (in_view := optional - hidden) and not (wishes.family or target.blanks):
            cause = f"the optional cell at {place(min(in_view))} is in view, and voids are hidden"
            raise InputError(cause)
        hidden = optional
    begun = starting_from(names, free, hidden, wishes.into, wishes.voids) if start else None
    if begun:
        wishes = replace(wishes, into=max(begun) + 1, voids=begun.count(VOID))
    into = _pieces(target, wishes, len(fixed))
    voids = _voids(target, wishes, len(hidden))
    sizes = _sizes(len(free) - voids[0], into, wishes.spread)
    if begun and wishes.spread is None:
        counts = [begun.count(piece) for piece in range(into)]
        sizes = min(sizes[0], *counts), max(sizes[1], *counts)
    block = Block(free, hidden, fixed, into, sizes, voids, bool(wishes.turns))
    if target.blanks:
        block = block._replace(sizes=(1, len(free)), is_coloured=target.is_coloured)
    if family := wishes.family or target.family:
        block = _with_family(block, family)
    is_unique = bool(wishes.unique)
    return Specification(block, tuple(sorted(framed)), openings, begun, is_unique, target.name)


def _never(*_: object) -> bool:
    return False


def _require_cuttable(cells: set[Cube], container: frozenset[Cube]) -> None:
    require_at_most(len(cells), MOST_CELLS, "cells to design with")
    require_at_most(max(extent(cells | container)), LONGEST_SIDE, "cells along a side")
    if len(patches(cells)) > 1:
        raise InputError("the target must be in one part, joined by faces")
    if min(extent(cells)) < 2 and not container:
        raise InputError("a flat target cannot interlock, as its pieces simply lift out")


def _pieces(target: Target, wishes: Wishes, fixed: int) -> int:
    if target.blanks and wishes.into not in (None, len(target.blanks)):
        raise InputError(f"there is a piece for each of the {plural(len(target.blanks), 'blank')}")
    if (into := len(target.blanks) or wishes.into) is None:
        raise InputError("say how many pieces to cut it into")
    return integer(into, "the number of pieces", 1 if fixed else 2, MOST_BODIES - fixed)


def _voids(target: Target, wishes: Wishes, hidden: int) -> tuple[int, int]:
    """The least and the most. Pieces of a given sort leave as many as they happen to."""
    if wishes.voids is None and target.blanks:
        return 0, hidden if target.is_coloured else min(hidden, _MOST_VOIDS_AMONG_BLANKS)
    if wishes.voids is None and wishes.family:
        return 0, hidden if target.max_holes is None else min(hidden, target.max_holes)
    voids = min(1, hidden) if wishes.voids is None else integer(wishes.voids, "the number of voids")
    if voids > hidden:
        room = plural(hidden, "cell")
        raise InputError(f"this target hides only {room}, so it cannot have {voids} empty")
    return voids, voids


def _with_family(block: Block, family: Family) -> Block:
    """Narrow the sizes and the voids to what the pieces can make."""
    cells, pieces, side = len(block.free), block.pieces, max(extent(block.free))
    fitting = tuple((shape, copies) for shape, copies in family if max(extent(shape)) <= side)
    sizes = sorted(len(shape) for shape, copies in fitting for _ in range(min(copies, pieces)))
    if len(sizes) < pieces:
        raise InputError(
            f"the list has only {plural(len(sizes), 'piece')} short enough for the target;"
            " allow copies, as in 'any pentacubes'"
        )
    least, most = sum(sizes[:pieces]), sum(sizes[-pieces:])
    voids = max(block.voids[0], cells - most), min(block.voids[1], cells - least)
    if voids[0] > voids[1]:
        have, need = _between(least, most), _between(cells - block.voids[1], cells - block.voids[0])
        raise InputError(f"{pieces} of these pieces have {have} cubes, and the target takes {need}")
    return block._replace(sizes=(sizes[0], sizes[-1]), voids=voids, family=fitting)


def _between(least: int, most: int) -> str:
    return str(least) if least == most else f"from {least} to {most}"


def _slides_off(body: Collection[Cube], others: Collection[Cube]) -> bool:
    def meets(step: Cube) -> bool:
        paths = (shifted(body, times(step, n)) for n in range(1, LONGEST_SIDE))
        return any(cell in others for path in paths for cell in path)

    return not all(map(meets, neighbours((0, 0, 0))))


def _sizes(cells: int, pieces: int, spread: float | None) -> tuple[int, int]:
    spread = _USUAL_SPREAD if spread is None else spread
    if not isinstance(spread, int | float) or not 0 <= spread <= 10:
        raise InputError("the spread is a share of the pieces' mean size, such as 0.25")
    if cells < pieces:
        raise InputError(f"{plural(cells, 'cell')} cannot make {pieces} pieces")
    mean = cells / pieces
    # However small the spread, a whole number of cells must be allowed on either side.
    least = min(math.ceil((1 - spread) * mean), math.floor(mean))
    return max(least, 1), max(math.floor((1 + spread) * mean), math.ceil(mean))
