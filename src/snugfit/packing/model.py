"""A packing puzzle and its solutions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from snugfit.core.errors import InputError, unknown
from snugfit.core.grouping import grouped
from snugfit.core.questions import Moves
from snugfit.core.results import Names
from snugfit.geometry.cells import Cube, extent, low_corner
from snugfit.geometry.grids import grid_named
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.wrapping import Wrapping
from snugfit.interlock.containers import Opening, OpeningLike, container_of, opening_of
from snugfit.interlock.moves import AnyMove, move_from_json, turns_among
from snugfit.kinds.document import initialise
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.packing import limits
from snugfit.packing.piece_lists import grid_implied, is_one_sided, pieces_of
from snugfit.packing.pieces import (
    ANY,
    Piece,
    PiecesLike,
    Placement,
    Rotate,
    orientations,
    placements_drawn,
    rotate_of,
)
from snugfit.packing.shapes import (
    ColoursLike,
    ShapeLike,
    colours_of,
    is_empty,
    labels_of,
    marks_of,
    require_on_grid,
)
from snugfit.text.values import entry, expect, integer, require_at_most, sequence

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Origin(NamedTuple):
    """The BurrTools file that a puzzle was read from. It holds much that a puzzle does not."""

    text: str
    problem: int


@dataclass(frozen=True)
class PackingSolution(Solution):
    puzzle: Packing = field(repr=False, compare=False)
    pieces: tuple[Placement, ...]
    moves: tuple[AnyMove, ...] | None = None  # in the order that puts it together, if asked for
    level: str | None = None
    turns: int | None = None  # how many of the moves are turns, if those were looked for
    seed: int | None = field(default=None, compare=False)  # if it was drawn at random
    symmetries: tuple[str, ...] | None = field(default=None, compare=False)  # in words, if asked

    def to_json(self) -> dict[str, Any]:
        values: dict[str, Any] = {"pieces": [piece.to_json() for piece in self.pieces]}
        if self.seed is not None:
            values["seed"] = self.seed
        if self.symmetries is not None:
            values["symmetries"] = list(self.symmetries)
        if self.moves is not None:
            values |= {"moves": [move.to_json() for move in self.moves], "level": self.level}
            if self.turns is not None:
                values["turns"] = self.turns
        return values

    def to_array(self) -> NDArray[np.int64]:
        """Labels by [y, x], or [z, y, x] in a solid: n on `pieces[n - 1]`, 0 if empty, -1 outside.

        It starts at the origin, as a mask does, unless the target lies before that or far from it.
        """
        import numpy as np

        target, corner = self.puzzle.target, (0, 0, 0)
        if min(low_corner(target)) < 0 or prod(extent([corner, *target])) > limits.TARGET_CELLS:
            corner = self.puzzle.geometry.corner_of(target)
        numbers = dict.fromkeys(target, 0)
        for number, (_, cells) in enumerate(self.pieces, 1):
            numbers |= dict.fromkeys(target.intersection(cells), number)
        indices = np.subtract(list(numbers), corner)[:, ::-1]
        labels = np.full(indices.max(axis=0) + 1, -1, np.int64)
        labels[tuple(indices.T)] = list(numbers.values())
        return labels if len(labels) > 1 else labels.squeeze(0)

    def _contents(self) -> dict[tuple[int, ...], object]:
        return {cell: placement for placement in self.pieces for cell in placement.cells}


@dataclass(frozen=True, init=False, repr=False)
class Packing(Puzzle[PackingSolution]):
    """Pieces to put into a target without overlap.

    A shape is an outline such as "10x6", a picture, cells, or a boolean mask. `pieces` is a list in
    words, shapes by name, or Piece objects. `optional` cells may stay empty, at most `max_holes` of
    them; `fill=False` makes every cell optional. `placed` holds (name, cells) pairs. A coloured
    cell of a piece must lie on its own colour, or on those that `fits` lists for it, or on none.
    `labels` are only for show. With an `opening`, such as "top", the target is the inside of a
    container. `rotate=False` fixes every piece as it is given, and "half" allows half turns alone.
    Without a `grid`, it is the one that the pieces or the outline imply. `wrap` joins the target's
    edges: "x" for a cylinder, or "xy" for a torus. `moves` says how the pieces must get in: "none"
    if that does not matter, "slides", or "turns" as well. An opening makes it "slides".
    """

    kind = "packing"

    target: frozenset[Cube]  # every cell, whether optional or under a placed piece
    optional: frozenset[Cube]
    pieces: tuple[Piece, ...]
    placed: tuple[Placement, ...]
    flip: bool
    max_holes: int | None
    colours: Mapping[Cube, str] = field(hash=False)
    fits: Mapping[str, frozenset[str]] = field(hash=False)
    title: str = field(compare=False)
    origin: Origin | None = field(compare=False)
    grid: str
    labels: Mapping[Cube, str] = field(compare=False)  # some may lie outside the target
    opening: Opening = field(hash=False)
    container: frozenset[Cube]  # what follows from the opening: none without one
    moves: Moves
    rotate: bool  # what follows from the pieces: whether any may be turned
    wrap: str
    periods: tuple[Cube, ...]  # what follows from the wrap: the shifts that go once round

    def __init__(
        self,
        target: ShapeLike,
        pieces: PiecesLike,
        *,
        flip: bool | None = None,
        optional: ShapeLike = (),
        max_holes: int | None = None,
        placed: Iterable[tuple[str, Iterable[Sequence[int]]]] = (),
        colours: ColoursLike | None = None,
        fits: Mapping[str, Iterable[str]] | None = None,
        title: str = "",
        origin: Origin | None = None,
        grid: str | None = None,
        labels: ColoursLike | None = None,
        opening: OpeningLike = (),
        fill: bool = True,
        rotate: Rotate = True,
        wrap: str = "",
        moves: Moves | None = None,
    ) -> None:
        if not isinstance(pieces, str | Mapping):
            pieces = sequence(pieces, "the pieces")
        if grid is None:
            grid = grid_implied(pieces, target)
        geometry = grid_named(expect(grid, str, "the grid"))
        marks = marks_of(target, True, geometry)
        if not is_empty(optional):
            marks |= dict.fromkeys(marks_of(optional, grid=geometry), "+")
            marks_of(list(marks))  # together they must still be within the limits
        kinds = pieces_of(pieces, geometry, len(marks))
        if rotate_of(rotate) is not True:
            kinds = tuple(piece.changed(rotate=piece.rotate and rotate) for piece in kinds)
        if extent(marks)[2] > 1:  # the square grid was asked for, so balls are taken for cubes
            kinds = tuple(piece.changed(balls=False) if piece.balls else piece for piece in kinds)
        require_on_grid(marks, "the target", geometry)
        for piece in kinds:
            for shape in piece.shapes:
                require_on_grid(shape.cells, f"the piece {piece.name}", geometry)
        if flip is None:
            flip = not (isinstance(pieces, str) and is_one_sided(pieces))
        if not expect(flip, bool, "flip") and not geometry.has_layers:
            raise InputError(f"pieces cannot be one-sided on the {geometry.name} grid")
        if not flip and extent(marks)[2] > 1:
            raise InputError("pieces can be one-sided only in a target of one layer")
        openings = opening_of(opening, marks)
        if openings and geometry.name != "square":
            raise InputError(f"the {geometry.name} grid has no containers; make the box a piece")
        wrap = expect(wrap, str, "wrap").lower()
        wrapping = Wrapping(geometry, marks, wrap)
        if openings and wrap:
            raise InputError("a target that wraps cannot be the inside of a container")
        letters = {cell: mark for cell, mark in marks.items() if mark.isalnum()}
        drawn = placements_drawn(letters, kinds, geometry, wrapping)
        if not expect(fill, bool, "fill"):
            marks = dict.fromkeys(marks, "+")
        given = [Placement.of(*sequence(pair, "a placed piece", 2)) for pair in placed]
        initialise(
            self,
            target=frozenset(marks),
            optional=frozenset(cell for cell, mark in marks.items() if mark == "+"),
            pieces=kinds,
            placed=tuple(sorted(drawn + given)),
            flip=flip,
            max_holes=None if max_holes is None else integer(max_holes, "max_holes"),
            colours=colours_of(colours, marks, geometry),
            fits={name: frozenset(others) for name, others in (fits or {}).items()},
            title=expect(title, str, "the title"),
            origin=origin,
            grid=geometry.name,
            rotate=any(piece.rotate for piece in kinds),
            wrap=wrap,
            periods=wrapping.periods,
            opening=openings,
            container=container_of(openings, marks),
            labels=labels_of(labels, marks, geometry),
        )
        initialise(self, moves=self._possible(self.usual_moves if moves is None else moves))
        require_on_grid(self.labels, "a label", geometry)
        if self.labels:
            marks_of(list(marks.keys() | self.labels.keys()))
        self._refuse_misplacements("pieces")

    def __repr__(self) -> str:
        sizes = f"{len(self.target)} cells, {len(self.pieces)} kinds of piece"
        return f"<Packing {self.title!r}: {sizes}>"

    @property
    def geometry(self) -> Grid:
        """The grid that `grid` names."""
        return grid_named(self.grid)

    @property
    def fill(self) -> bool:
        """Whether any cell must be covered."""
        return self.optional != self.target

    @cached_property
    def wrapping(self) -> Wrapping:
        """Which of the target's cells touch, across its seams too if it has any."""
        return Wrapping(self.geometry, self.target, self.wrap)

    def changed(self, **changes: Any) -> Packing:
        """A copy with other values for some of the constructor's arguments."""
        arguments = {each.name: getattr(self, each.name) for each in fields(self)}
        del arguments["container"], arguments["periods"], arguments["rotate"]
        if self.moves == self.usual_moves:  # so that it follows any change to the opening
            del arguments["moves"]
        arguments["origin"] = None  # the copy is no longer what that file holds
        return Packing(**arguments | changes)

    @property
    def usual_moves(self) -> Moves:
        """What `moves` is when it is not given."""
        return "slides" if self.opening else "none"

    def with_moves(self, moves: Moves) -> Packing:
        if moves == self.moves:
            return self
        twin = copy(self)  # `changed` would validate every cell again
        initialise(twin, moves=self._possible(moves))
        return twin

    def _possible(self, moves: Moves) -> Moves:
        if expect(moves, str, "moves") not in get_args(Moves):
            raise unknown("choice of moves", moves, get_args(Moves))
        if moves == "turns":
            if self.grid != "square":
                raise InputError(f"turns are searched among cubes, not on the {self.grid} grid")
            side = max(extent(self.target))
            require_at_most(side, limits.TURNING_SIDE, "cells along a side for turns")
        if moves != "none" and self.wrap:
            raise InputError("assembling is not searched in a target that wraps")
        if moves != "none" and not self.geometry.slides:
            raise InputError(f"assembling is not searched on the {self.grid} grid")
        return moves

    def alike(self) -> Names:
        plain = (piece for piece in self.pieces if piece.most and not piece.groups)
        by_size = grouped(((*piece.sizes, piece.paint.lower()), piece) for piece in plain)
        by_poses = grouped(
            ((key, tuple(orientations(piece, self.geometry, self.flip))), piece.name)
            for key, pieces in by_size.items()
            if len(pieces) > 1
            for piece in pieces
        )
        return tuple(tuple(names) for names in by_poses.values() if len(names) > 1)

    def merged(self) -> Packing:
        pieces = {piece.name: piece for piece in self.pieces}
        names: dict[str, str] = {}  # the first of its set, for each of the others
        for first, *others in self.alike():
            alike = [pieces[name] for name in (first, *others)]
            least, most = sum(piece.least for piece in alike), sum(piece.most for piece in alike)
            pieces[first] = pieces[first].with_count(least, min(most, ANY))
            names |= dict.fromkeys(others, first)
        if not names:
            return self
        return self.changed(
            pieces=[piece for name, piece in pieces.items() if name not in names],
            placed=[(names.get(name, name), cells) for name, cells in self.placed],
        )

    def solution_from_json(self, values: Any) -> PackingSolution:
        pieces = tuple(
            Placement.of(entry(piece, "name", "a piece"), entry(piece, "cells", "a piece"))
            for piece in sequence(entry(values, "pieces", "a packing's solution"), "'pieces'")
        )
        if values.get("moves") is None:
            if values.get("level") is not None:
                raise InputError("a 'level' cannot be checked without the 'moves' that give it")
            return PackingSolution(self, pieces)
        moves = tuple(
            move_from_json(move, len(pieces), self.geometry)
            for move in sequence(values["moves"], "'moves'")
        )
        level, turns = values.get("level"), turns_among(moves) or None
        if "turns" in values:
            turns = integer(values["turns"], "'turns'")
        return PackingSolution(self, pieces, moves, "?" if level is None else str(level), turns)

    def with_title(self, title: str) -> Packing:
        return self.changed(title=title)


def may_lie_on(puzzle: Packing, colour: str, under: str | None) -> bool:
    """The rule about colours, for the solver and the writers. The checker has its own."""
    return not colour or not under or under in puzzle.fits.get(colour, (colour,))
