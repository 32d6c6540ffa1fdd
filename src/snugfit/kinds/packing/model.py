"""A packing puzzle and its solutions."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from itertools import islice, repeat
from pathlib import Path
from typing import Any, ClassVar

from snugfit.core import limits
from snugfit.core.document import Marked, Writer
from snugfit.core.errors import InputError, needing_extra
from snugfit.core.picture import Picture
from snugfit.core.puzzle import Puzzle
from snugfit.core.results import Count, Estimate, Violation
from snugfit.core.search import Search
from snugfit.core.solids import Solid
from snugfit.core.solution import Solution
from snugfit.core.source import Source
from snugfit.core.styled import Row, rows_of
from snugfit.core.values import entry, expect, integer, sequence
from snugfit.geometry.cells import Cube, at_origin, extent
from snugfit.kinds.packing import draw, layers, replay, steps, write
from snugfit.kinds.packing.burrtools import write as burrtools
from snugfit.kinds.packing.check import Checker
from snugfit.kinds.packing.moves import Move, instructions
from snugfit.kinds.packing.pieces import (
    Piece,
    PiecesLike,
    Placement,
    pieces_of,
    placements_drawn,
    set_name,
)
from snugfit.kinds.packing.shapes import ColoursLike, ShapeLike, colours_of, marks_of


@dataclass(frozen=True)
class PackingSolution(Solution):
    puzzle: Packing = field(repr=False, compare=False)
    pieces: tuple[Placement, ...]
    moves: tuple[Move, ...] | None = None  # in the order that puts it together, if asked for
    level: str | None = None

    def to_json(self) -> dict[str, Any]:
        pieces = [{"name": name, "cells": list(map(list, cells))} for name, cells in self.pieces]
        if self.moves is None:
            return {"pieces": pieces}
        return {
            "pieces": pieces,
            "moves": [move.to_json() for move in self.moves],
            "level": self.level,
        }

    def _rows(self, marked: Marked = ()) -> list[Row]:
        rows = layers.rows(self, marked)
        if self.moves is not None:
            rows += rows_of(
                "", *instructions(self.moves, self.level or "?", layers.labels(self.pieces))
            )
        return rows

    def _picture(self, marked: Marked = ()) -> Picture:
        plans = draw.packed(self.puzzle, self.pieces, marked)
        return steps.sheet(plans, self.pieces, self.moves) if self.moves else plans

    def _pages(self, marked: Marked) -> Iterable[Picture]:
        if not self.moves:
            return super()._pages(marked)
        plans = draw.packed(self.puzzle, self.pieces, marked)
        return steps.pages(
            plans, self.pieces, self.moves, f"{self._title or 'Assembly'}: level {self.level}"
        )

    def _writers(self) -> dict[str, Writer]:
        return super()._writers() | {
            "xmpuzzle": lambda: burrtools.xmpuzzle(self.puzzle, [self.pieces]),
            **{format: partial(_mesh, self.pieces, format) for format in ("stl", "3mf", "glb")},
        }

    def _solid(self) -> Solid | None:
        is_flat = extent(self.puzzle.target)[2] == 1
        return (
            None if is_flat and not self.moves else draw.solid(self.puzzle, self.pieces, self.moves)
        )

    def _contents(self) -> dict[tuple[int, ...], object]:
        return {cell: placement for placement in self.pieces for cell in placement.cells}


@dataclass(frozen=True, init=False, repr=False)
class Packing(Puzzle[PackingSolution]):
    """Pieces to put into a target without overlap.

    A shape is a box such as "10x6", a picture, or cells. `pieces` is a standard set's name,
    shapes by name, or Piece objects. `optional` cells may stay empty, at most `max_holes` of
    them. `placed` holds (name, cells) pairs. A coloured cell of a piece must lie on its own
    colour, or on those that `fits` lists for it, or on none.
    """

    kind = "packing"
    _options = frozenset({"up_to", "assemble", "checkpoint", "cluster"})
    _origin: ClassVar[burrtools.Origin | None] = None  # set on a puzzle from a BurrTools file
    _uses_threads = True

    target: frozenset[Cube]  # every cell, whether optional or under a placed piece
    optional: frozenset[Cube]
    pieces: tuple[Piece, ...]
    placed: tuple[Placement, ...]
    flip: bool
    max_holes: int | None
    colours: Mapping[Cube, str] = field(hash=False)
    fits: Mapping[str, frozenset[str]] = field(hash=False)
    title: str = field(compare=False)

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
    ) -> None:
        marks = marks_of(target, letters=True)
        if optional:
            marks |= dict.fromkeys(marks_of(optional), "+")
            marks_of(list(marks))  # together they must still be within the limits
        kinds = pieces_of(pieces)
        if flip is None:
            flip = not (isinstance(pieces, str) and set_name(pieces).startswith("one-sided"))
        if not expect(flip, bool, "flip") and extent(marks)[2] > 1:
            raise InputError("pieces can be one-sided only in a target of one layer")
        drawn = placements_drawn({c: mark for c, mark in marks.items() if mark.isalnum()}, kinds)
        given = [Placement.of(*sequence(pair, "a placed piece", 2)) for pair in placed]
        vars(self).update(
            target=frozenset(marks),
            optional=frozenset(cell for cell, mark in marks.items() if mark == "+"),
            pieces=kinds,
            placed=tuple(sorted(drawn + given)),
            flip=flip,
            max_holes=None if max_holes is None else integer(max_holes, "max_holes"),
            colours=colours_of(colours or {}, marks),
            fits={name: frozenset(others) for name, others in (fits or {}).items()},
            title=expect(title, str, "the title"),
        )
        for violation in self._checker.misplacements(self.placed):
            raise InputError(f"the pieces already placed break a rule: {violation.message}")

    def __repr__(self) -> str:
        return (
            f"<Packing {self.title!r}: {len(self.target)} cells, {len(self.pieces)} kinds of piece>"
        )

    def _changed(self, **changes: Any) -> Packing:
        """A copy with other values for some of the constructor's arguments."""
        return Packing(**{name: getattr(self, name) for name in _ARGUMENTS} | changes)

    def _identity(self) -> object:
        """What checkpoints know this puzzle by. Changing it would orphan them."""
        return [
            sorted(self.target),
            sorted(self.optional),
            [[p.name, at_origin(p.cells), p.colours, p.least, p.most] for p in self.pieces],
            self.placed,
            self.flip,
            self.max_holes,
            sorted(self.colours.items()),
            sorted([colour, sorted(others)] for colour, others in self.fits.items()),
        ]

    def _may_lie_on(self, colour: str, cell: Cube) -> bool:
        under = self.colours.get(cell)
        return not colour or not under or under in self.fits.get(colour, (colour,))

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self)

    def _import_solver(self) -> None:
        import snugfit.kinds.packing.solve  # noqa: F401

    def _violations(self, solution: PackingSolution) -> list[Violation]:
        found = self._checker.violations(solution.pieces)
        if found or solution.moves is None:
            return found
        return list(replay.violations(self, solution.pieces, solution.moves))

    def _solutions(self, search: Search) -> Generator[PackingSolution]:
        from snugfit.kinds.packing import solve
        from snugfit.kinds.packing.assemble import assembly

        for pieces in solve.solutions(self, search):
            if not search.assemble:
                yield PackingSolution(self, pieces)
            elif found := assembly(self, pieces, search):
                yield PackingSolution(self, pieces, *found)

    def _count(self, search: Search) -> Count:
        from snugfit.kinds.packing import count

        return count.count(self, search)

    def _estimate(self, search: Search) -> Estimate:
        from snugfit.kinds.packing import count
        from snugfit.runs.estimate import estimate

        return estimate(count.counting(self, search), search)

    def _save_solutions(self, path: Path, search: Search) -> int:
        from snugfit.kinds.packing import listing

        return listing.save_solutions(self, path, search)

    def _reason(self, search: Search) -> str:
        from snugfit.kinds.packing import solve

        return solve.reason(self, search.assemble)

    def _from_json(self, values: Any) -> PackingSolution:
        pieces = [
            Placement.of(entry(piece, "name", "a piece"), entry(piece, "cells", "a piece"))
            for piece in sequence(entry(values, "pieces", "a packing's solution"), "'pieces'")
        ]
        if values.get("moves") is None:
            return PackingSolution(self, tuple(pieces))
        moves = (Move.from_json(move, len(pieces)) for move in sequence(values["moves"], "'moves'"))
        return PackingSolution(self, tuple(pieces), tuple(moves), str(values.get("level", "?")))

    def _from_text(self, source: Source) -> list[PackingSolution]:
        from snugfit.kinds.packing.burrtools.read import is_xml, stored_solutions

        read = stored_solutions if is_xml(source) else layers.read
        return [PackingSolution(self, pieces) for pieces in read(self, source)]

    def _picture(self, marked: Marked = ()) -> Picture:
        return draw.unsolved(self, marked)

    def _writers(self) -> dict[str, Writer]:
        return {
            "toml": lambda: write.toml(self),
            "dlx": self._as_dlx,
            "xmpuzzle": lambda: (
                burrtools.copied([self._origin]) if self._origin else burrtools.xmpuzzle(self)
            ),
            **{format: partial(_mesh, self._loose_pieces(), format) for format in ("stl", "3mf")},
        }

    def _dumps_with(self, others: Sequence[Any], format: str) -> bytes:
        if format != "xmpuzzle" or not self._origin:
            return super()._dumps_with(others, format)
        return burrtools.copied([self._origin, *(puzzle._origin for puzzle in others)])

    def _loose_pieces(self) -> Iterator[Placement]:
        """As many copies of each as a solution could need."""
        for piece in self.pieces:
            copies = min(piece.most, max(piece.least, len(self.target) // len(piece.cells)))
            yield from repeat(Placement(piece.name, piece.cells), copies)

    def _as_dlx(self) -> str:
        from snugfit.kinds.packing.export import as_dlx

        return as_dlx(self)


_ARGUMENTS = tuple(each.name for each in fields(Packing))


def _mesh(
    pieces: Iterable[Placement], format: str, unit: float = 10, clearance: float = 0.2
) -> bytes:
    """`unit` is a cube's side, and `clearance` the gap between two pieces, in millimetres."""
    with needing_extra("mesh"):
        from snugfit.kinds.packing import meshes

    listed = list(islice(pieces, limits.TARGET_CELLS))
    if format == "glb":
        return meshes.assembled(listed, unit, clearance)
    return meshes.for_printing(listed, format, unit, clearance)
