"""Adding solutions to the .xmpuzzle that their puzzle came from, which keeps all else in it."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from snugfit.core.errors import InputError
from snugfit.core.files import format_of
from snugfit.packing.formats.burrtools import UNKNOWN, UNSOLVED, read
from snugfit.packing.formats.burrtools.tree import parse
from snugfit.packing.formats.burrtools.write import Frame, add_solution, packed
from snugfit.packing.model import Packing, PackingSolution
from snugfit.text.source import Source


def written_back(path: Path, solutions: Sequence[PackingSolution]) -> bytes | None:
    """The file with these solutions in it, or None if it does not hold their puzzle."""
    puzzle = solutions[0].puzzle.with_moves("none")
    if not puzzle.origin or not (source := _holding(path, puzzle, puzzle.origin.problem)):
        return None
    root = parse(source.text)
    problem = root.nodes("problems/problem")[puzzle.origin.problem]
    size, hotspots = read.size_and_hotspots(root, problem, puzzle.geometry)
    lying = [(piece.cells, at) for piece, at in zip(puzzle.pieces, hotspots, strict=True)]
    stored = next(iter(problem.nodes("solutions")), None)
    parent = SubElement(problem, "solutions") if stored is None else stored
    nodes: list[Element] = problem.findall("solutions/solution[assembly]")
    known = dict(zip(map(frozenset, read.stored_solutions(puzzle, source)), nodes, strict=True))
    for solution in solutions:
        twin = known.get(frozenset(solution.pieces))
        # One that is stored already is stored again only for the sake of its moves.
        if twin is None or (solution.moves and twin.find("separation") is None):
            add_solution(SubElement(parent, "solution"), solution, Frame(size, (0, 0, 0), lying))
    if problem.get("state", UNSOLVED) == UNSOLVED:
        problem.set("state", UNKNOWN)
    return packed(root)


def _holding(path: Path, puzzle: Packing, number: int) -> Source | None:
    """The file's text, if its problem of this number is the puzzle."""
    if format_of(path) != "xmpuzzle":
        return None
    try:
        source = Source.from_file(path)
        return source if read.read(source)[number : number + 1] == [puzzle] else None
    except InputError:  # there is no such file yet, or it is something else
        return None
