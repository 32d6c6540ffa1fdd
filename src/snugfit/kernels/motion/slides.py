"""Taking rigid bodies apart by straight slides, after Bill Cutler's method.

A *move* slides some bodies together, any whole distance along one line. A breadth-first search
over the bodies' relative positions finds the fewest moves after which some can slide away for
ever. Then each half is taken apart in the same way. Where that fails, quarter turns can be
tried too.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, extent, shifted
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.grids.square import GRID as CUBES
from snugfit.geometry.quarter_turns import QuarterTurn, Transform
from snugfit.kernels.motion.engine import BeyondReach, Disassembler
from snugfit.kernels.motion.plain import PlainSpace
from snugfit.kernels.motion.routes import Bodies, Motion, Offsets, Route, moved, times
from snugfit.kernels.motion.shapes import Shapes
from snugfit.kernels.motion.turning import TurningSpace


class Slide(NamedTuple):
    bodies: Bodies
    by: Cube
    separates: bool = False  # it takes them clear of the others, for good
    turn: QuarterTurn | None = None  # which is then all that it does


class Split(NamedTuple):
    """The slides that part some bodies in two, and how each half comes apart, if it needs to."""

    slides: list[Slide]
    halves: list[Split]


def take_apart(
    grid: Grid,
    bodies: Sequence[Sequence[Cube]],
    may_stay_together: Callable[[Bodies, bool], bool],
    search: Search,
    still: int | None = None,
    turning_room: float = 0,
) -> list[Split] | None:
    """Return a list of the first split, an empty one if none is needed, or None if locked.

    `may_stay_together(bodies, stuck)` is asked before trying to part some, and again on failing.
    Moves are told so that the body `still` never makes one. With `turning_room`, cubes may turn,
    and a search for that holds so many places of bodies at most.
    """
    bodies = list(bodies)
    shortest_split = _route_finder(grid, bodies, search)
    top: list[Split] = []
    waiting = [(tuple(range(len(bodies))), ((0, 0, 0),) * len(bodies), top)]
    while waiting:
        members, offsets, siblings = waiting.pop()
        if len(members) < 2 or may_stay_together(members, False):
            continue
        route = shortest_split(members, offsets)
        before: list[Slide] = []
        if route is None and turning_room:
            for body, at in zip(members, offsets, strict=True):
                bodies[body] = shifted(bodies[body], at)
            before = _loosen(bodies, members, still, search, turning_room)
            if before:
                shortest_split = _route_finder(grid, bodies, search)
                offsets = ((0, 0, 0),) * len(members)
                route = shortest_split(members, offsets)
        if route is None:
            if may_stay_together(members, True):
                continue
            return None
        slides = [
            _slide(members, group, times(grid.slides[line], n), still)
            for group, line, n in route[:-1]
        ]
        for slide in slides:
            offsets = moved(offsets, _as_group(members, slide.bodies), slide.by)
        group, line, sign = route[-1]
        if still in _among(members, group):
            group, sign = ~group, -sign
        cells = [shifted(bodies[body], at) for body, at in zip(members, offsets, strict=True)]
        by = _until_clear(cells, group, times(grid.slides[line], sign))
        siblings.append(Split([*before, *slides, Slide(_among(members, group), by, True)], []))
        for half in (group, ~group):
            places = _among(range(len(members)), half)
            own = tuple(offsets[place] for place in places)
            waiting.append((_among(members, half), own, siblings[-1].halves))
    return top


def _loosen(
    bodies: list[Sequence[Cube]], members: Bodies, still: int | None, search: Search, room: float
) -> list[Slide]:
    """Turn and slide the members, in `bodies`, until some can slide away. If none can, no moves."""
    order = tuple(sorted(members, key=lambda body: (body == still, len(bodies[body]))))
    moves = []
    for group, how in _way_to_split([bodies[body] for body in order], search, room) or ():
        movers = tuple(sorted(_among(order, group)))
        if isinstance(how, QuarterTurn):
            move, transform = Slide(movers, (0, 0, 0), turn=how), how.transform
        else:
            move, transform = Slide(movers, how), Transform(shift=how)
        moves.append(move)
        for body in movers:
            bodies[body] = transform.apply(bodies[body])
    return moves


def _way_to_split(bodies: list[Sequence[Cube]], search: Search, room: float) -> list[Motion] | None:
    """The last body stays still. The kernel numbers them backwards, as its first one does."""
    if _suit_the_kernel(bodies):
        with suppress(BeyondReach):
            kernel = Disassembler(Shapes(CUBES, bodies[::-1]), len(bodies), room)
            way = kernel.way_to_split(search)
            return way and [(int(f"{group:0{len(bodies)}b}"[::-1], 2), how) for group, how in way]
    return TurningSpace(bodies, search, room).way_to_split()


def _suit_the_kernel(bodies: Sequence[Sequence[Cube]]) -> bool:
    longest = max(max(extent(body)) for body in bodies)
    whole = max(extent([cell for body in bodies for cell in body]))
    return Disassembler.suits(len(bodies), longest, whole)


def _route_finder(
    grid: Grid, bodies: Sequence[Sequence[Cube]], search: Search
) -> Callable[[Bodies, Offsets], Route | None]:
    """The kernel's search for the shortest split, or its twin's if the bodies are beyond it."""
    if not _suit_the_kernel(bodies):
        return PlainSpace(grid, bodies, search).shortest_split
    kernel = Disassembler(search.interruptibly(lambda: Shapes(grid, bodies)), len(bodies))
    return partial(kernel.shortest_split, search=search)


def _slide(members: Bodies, group: int, by: Cube, still: int | None) -> Slide:
    """Describe a move as made by the side with fewer bodies, unless one body must be still."""
    is_smaller = 2 * group.bit_count() <= len(members)
    if still not in _among(members, group) if still in members else is_smaller:
        return Slide(_among(members, group), by)
    return Slide(_among(members, ~group), times(by, -1))


def _until_clear(bodies: list[list[Cube]], group: int, step: Cube) -> Cube:
    """How far the group goes to be wholly beyond the others, along an axis that it moves on."""
    axis = max(axis for axis in range(3) if step[axis])
    going, staying = (
        [cell[axis] * step[axis] for at in _among(range(len(bodies)), side) for cell in bodies[at]]
        for side in (group, ~group)
    )
    return times(step, max(1, (max(staying) - min(going)) // step[axis] ** 2 + 1))


def _among(members: Sequence[int], group: int) -> Bodies:
    return tuple(member for at, member in enumerate(members) if group >> at & 1)


def _as_group(members: Bodies, some: Bodies) -> int:
    return sum(1 << at for at, member in enumerate(members) if member in some)


def in_order(splits: list[Split]) -> Iterator[Split]:
    """Yield each split before its halves', and the half that stays before the one that leaves."""
    waiting = splits[::-1]
    while waiting:
        yield (split := waiting.pop())
        waiting += split.halves[::-1]


def level(splits: list[Split]) -> str:
    """Write the moves to each split as BurrTools does, but for halves that simply fall apart."""
    ordered = list(in_order(splits))
    is_plain: dict[int, bool] = {}
    for split in reversed(ordered):
        is_plain[id(split)] = len(split.slides) == 1 and all(is_plain[id(h)] for h in split.halves)
    shown = (split for at, split in enumerate(ordered) if not at or not is_plain[id(split)])
    return ".".join(str(len(split.slides)) for split in shown) or "0"
