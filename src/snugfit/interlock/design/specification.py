"""What a designer asks for, checked and turned into cells."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from snugfit.core.errors import InputError, located
from snugfit.core.questions import Solve
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, extent, neighbours, patches, reading_order, shifted
from snugfit.geometry.grids.square import GRID as CUBES
from snugfit.interlock.containers import Opening, OpeningLike, container_of, opening_of
from snugfit.kernels.carving.engine import VOID, Block, Owners
from snugfit.kernels.carving.state import LONGEST_SIDE, MOST_BODIES
from snugfit.kernels.motion.routes import times
from snugfit.kernels.motion.slides import take_apart
from snugfit.kinds.asking import first_solutions
from snugfit.packing.formats import read
from snugfit.packing.model import Packing
from snugfit.packing.shapes import ShapeLike, marks_of
from snugfit.text.source import Source
from snugfit.text.values import integer, require_at_most
from snugfit.text.wording import place, plural

FRAME = "Frame"  # the name of a piece that is given whole
MOST_CELLS = 4_000
_USUAL_SPREAD = 0.25

Target = ShapeLike | Source | Packing


@dataclass(frozen=True)
class Specification:
    block: Block
    voids: int
    frame: tuple[Cube, ...]
    opening: Opening
    start: Owners | None
    is_unique: bool

    @property
    def target(self) -> list[Cube]:
        return [*self.block.free, *self.frame]

    @property
    def needs_level_caps(self) -> bool:
        """Whether dissections that are uneven or locked can reach levels far above any puzzle's."""
        return bool(self.block.fixed) or self.voids > 2

    @property
    def why_trivial(self) -> str | None:
        """Why no design can pass level 1, if that is plain."""
        if not self.voids and math.prod(extent(self.target)) == len(self.target):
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


def specification_of(
    target: Target | Path | None,
    search: Search,
    *,
    into: int | None = None,
    voids: int | None = None,
    size: int | None = None,
    spread: float | None = None,
    frame: Target | None = None,
    opening: OpeningLike | None = None,
    start: Packing | None = None,
    unique: bool = True,
    turns: bool = False,
) -> Specification:
    """Check a request to design. A Path is a mesh, and a `start` gives what is not given."""
    given = target if target is not None else start
    if given is None:
        raise InputError("name a target to cut up, or a design to start from")
    if isinstance(given, Source) and read.recognises(given):
        given = read.one_packing(given)
    marks = search.interruptibly(lambda: _marks_of(given, size))
    cells = set(marks)
    if isinstance(given, Packing) and given is not start and given.colours:
        raise InputError("a target to cut into pieces cannot have colours")
    if opening is None:
        boxed = (each.opening for each in (given, start) if isinstance(each, Packing))
        opening = next(filter(None, boxed), ())
    openings = opening_of(opening, cells)
    container = container_of(openings, cells)
    require_at_most(len(cells), MOST_CELLS, "cells to design with")
    require_at_most(max(extent(cells | container)), LONGEST_SIDE, "cells along a side")
    if len(patches(cells)) > 1:
        raise InputError("the target must be in one part, joined by faces")
    if min(extent(cells)) < 2 and not container:
        raise InputError("a flat target cannot interlock, as its pieces simply lift out")

    owners = _owners_in(start, cells, search, turns) if start else {}
    framed = {cell for cell, name in owners.items() if name == FRAME}
    if frame is not None:
        framed = _frame_of(frame, cells)
    free = tuple(sorted(cells - framed, key=reading_order))
    hidden = frozenset(c for c in free if (cells | container).issuperset(neighbours(c)))
    if given is not start and (optional := {cell for cell in free if marks[cell] == "+"}):
        if in_view := optional - hidden:
            cause = f"the optional cell at {place(min(in_view))} is in view, and voids are hidden"
            raise InputError(cause)
        hidden = frozenset(optional)
    names = list(dict.fromkeys(owners[cell] for cell in free if cell in owners))
    begun = None
    if start:
        begun = tuple(names.index(owners[cell]) if cell in owners else VOID for cell in free)
        _require_like(begun, free, hidden, into, voids)
        into, voids = len(names), begun.count(VOID)
    if into is None:
        raise InputError("say how many pieces to cut it into")
    fixed = tuple(tuple(sorted(body)) for body in (framed, container) if body)
    if len(fixed) > 1 and not turns and not take_apart(CUBES, fixed, lambda *_: False, search):
        raise InputError("the frame cannot slide in through the opening")
    into = integer(into, "the number of pieces", 1 if fixed else 2, MOST_BODIES - len(fixed))
    voids = min(1, len(hidden)) if voids is None else integer(voids, "the number of voids")
    if voids > len(hidden):
        room = plural(len(hidden), "cell")
        raise InputError(f"this target hides only {room}, so it cannot have {voids} empty")
    least, most = _sizes(len(free) - voids, into, spread)
    if begun and spread is None:
        counts = [begun.count(piece) for piece in range(into)]
        least, most = min(least, *counts), max(most, *counts)
    block = Block(free, hidden, fixed, into, (least, most), bool(turns))
    return Specification(block, voids, tuple(sorted(framed)), openings, begun, bool(unique))


def _slides_off(body: Collection[Cube], others: Collection[Cube]) -> bool:
    def meets(step: Cube) -> bool:
        paths = (shifted(body, times(step, n)) for n in range(1, LONGEST_SIDE))
        return any(cell in others for path in paths for cell in path)

    return not all(map(meets, neighbours((0, 0, 0))))


def _marks_of(shape: Target | Path, size: int | None = None) -> Mapping[Cube, str]:
    """Read a shape's cells. If any are marked "+", only those may be voids."""
    if isinstance(shape, Path):
        if size is None:
            raise InputError("a mesh needs a size: the number of cubes along its longest side")
        from snugfit.fabricate.voxels import cubes_of_mesh  # trimesh

        return dict.fromkeys(cubes_of_mesh(shape, integer(size, "the size", 2, LONGEST_SIDE)), "#")
    if size is not None:
        raise InputError("only a mesh takes a size")
    if isinstance(shape, Packing):
        if shape.grid != "square":
            raise InputError(f"designs are made of cubes, not on the {shape.grid} grid")
        if shape.wrap:
            raise InputError(
                "a target that wraps cannot be designed: its pieces would have to bend"
            )
        return {c: "+" if shape.fill and c in shape.optional else "#" for c in shape.target}
    if isinstance(shape, Source):
        with located(shape.name):
            return marks_of(shape.text, True)
    return marks_of(shape, True)


def _frame_of(frame: Target, cells: set[Cube]) -> set[Cube]:
    """The word "edges" stands for the cells on the twelve edges of the target's box."""
    if isinstance(frame, str) and frame.strip().lower() == "edges":
        ends = [(min(axis), max(axis)) for axis in zip(*cells, strict=True)]
        framed = {c for c in cells if sum(n in end for n, end in zip(c, ends, strict=True)) > 1}
    else:
        framed = set(_marks_of(frame))
    if outside := framed - cells:
        raise InputError(f"the frame leaves the target at {place(min(outside))}")
    if len(patches(framed)) != 1:
        raise InputError("the frame must be in one part, joined by faces")
    if len(patches(cells - framed)) != 1:
        raise InputError("the frame must leave one space, joined by faces, to cut the pieces from")
    return framed


def _owners_in(
    start: Packing, cells: Collection[Cube], search: Search, turns: bool
) -> dict[Cube, object]:
    """Each cell's piece, in the hardest solution."""
    if start.target != cells:
        raise InputError("the design to start from has another target")
    hardest = Solve(assemble=True, hardest=True, turns=turns)
    solution = next(iter(first_solutions(start, search.subsearch(), 1, hardest)), None)
    if solution is None:
        how = "slides and quarter turns" if turns else "slides; if it needs turns, ask for them"
        raise InputError(f"the design to start from cannot be put together by {how}")
    if any(len(patches(piece.cells)) > 1 for piece in solution.pieces):
        raise InputError("a piece of the design to start from is not joined by faces")
    pieces = enumerate(solution.pieces)
    return {cell: name if name == FRAME else at for at, (name, own) in pieces for cell in own}


def _require_like(
    start: Owners,
    free: tuple[Cube, ...],
    hidden: Collection[Cube],
    into: int | None,
    voids: int | None,
) -> None:
    for cell, owner in zip(free, start, strict=True):
        if owner == VOID and cell not in hidden:
            raise InputError(
                f"the design to start from has an empty cell in view, at {place(cell)}"
            )
    for piece in set(start) - {VOID}:
        if len(patches({c for c, own in zip(free, start, strict=True) if own == piece})) > 1:
            raise InputError("the frame cuts a piece of the design to start from into parts")
    if into not in (None, max(start) + 1) or voids not in (None, start.count(VOID)):
        has = f"{plural(max(start) + 1, 'piece')} and {plural(start.count(VOID), 'void')}"
        raise InputError(f"the design to start from has {has}, which cannot be changed")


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
