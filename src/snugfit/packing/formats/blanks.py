"""Reading a file whose pieces have optional cells. It is no puzzle yet: `design` cuts them."""

from collections.abc import Mapping
from typing import NamedTuple

from snugfit.core.errors import InputError, located
from snugfit.geometry.cells import Cube
from snugfit.interlock.containers import OpeningLike, opening_of
from snugfit.packing.formats.burrtools import read as burrtools
from snugfit.packing.formats.burrtools.tree import parse
from snugfit.packing.formats.read_toml import is_blank, peek
from snugfit.packing.shapes import ShapeLike, marks_of
from snugfit.text.source import Source
from snugfit.text.toml import Table, has_key
from snugfit.text.values import expect, integer

Marks = Mapping[Cube, str]  # "+" for an optional cell
_MOST_COPIES = 99


class Blanks(NamedTuple):
    target: Marks
    pieces: list[Marks]  # with an entry for each copy
    opening: OpeningLike = ()


def read_blanks(source: Source) -> Blanks | None:
    """None, if no piece has an optional cell."""
    if burrtools.is_xml(source):
        return _from_burrtools(source)
    return _from_toml(Table.parse(source)) if has_key(source, "pieces") else None


def _from_toml(file: Table) -> Blanks | None:
    tables = peek(file.values, "pieces")
    if not isinstance(tables, dict) or not any(map(is_blank, tables.values())):
        return None
    file.allow(("title", "target", "opening", "pieces"))
    with file.at("target") as shape:
        target = marks_of(shape, True)
    pieces = [marks for name in tables for marks in _copies(file.table("pieces"), name)]
    return Blanks(target, pieces, file.get("opening", (), opening_of, target))


def _copies(pieces: Table, name: str) -> list[Marks]:
    with pieces.at(name) as value:
        if not isinstance(value, dict):
            return [_piece(value)]
    table = pieces.table(name)
    table.allow(("shape", "count"))
    with table.at("shape") as shape:
        marks = _piece(shape)
    return [marks] * table.get("count", 1, integer, "a count", 0, _MOST_COPIES)


def _piece(shape: ShapeLike) -> Marks:
    return _keeping_a_cell(marks_of(shape, "+" in expect(shape, str, "a blank's shape")))


def _keeping_a_cell(marks: Marks) -> Marks:
    if set(marks.values()) <= {"+"}:
        raise InputError("a blank needs a cell that it keeps")
    return marks


def _from_burrtools(source: Source) -> Blanks | None:
    root = parse(source.text)
    grid, voxels = burrtools.grid_of(root), root.nodes("shapes/voxel")
    variable = {str(number) for number, voxel in enumerate(voxels) if "+" in (voxel.text or "")}
    problems = [
        problem
        for problem in root.nodes("problems/problem")
        if any(use.get("id") in variable for use in problem.nodes("shapes/shape"))
    ]
    if not problems:
        return None
    if len(problems) > 1:
        raise InputError(f"{len(problems)} problems have variable pieces; keep one of them")
    if grid.name != "square":
        raise InputError(f"designs are made of cubes, not on the {grid.name} grid")
    results, pieces = [], []
    for use in problems[0].nodes("result") + problems[0].nodes("shapes/shape"):
        with located(line=use.line):
            number = use.number("id", most=len(voxels) - 1)
            shape = burrtools.shape_of(voxels[number], number, grid)
            if shape.colours or use.get("min") != use.get("max"):
                raise InputError("blanks cannot have colours, or a range of copies")
            if use.tag == "result":
                results.append(shape.marks)
            else:
                count = use.number("min" if "min" in use.attrib else "count", 1, 0, _MOST_COPIES)
                pieces += [_keeping_a_cell(shape.marks)] * count
    if not results or not results[0]:
        raise InputError("this problem has no result shape", line=problems[0].line)
    return Blanks(results[0], pieces)
