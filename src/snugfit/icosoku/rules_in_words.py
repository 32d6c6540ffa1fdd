"""The rules of IcoSoku for someone who has never met it, and other balls that show them."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from snugfit.icosoku.ball import AREAS, STANDARD_TILES, VERTICES
from snugfit.icosoku.model import IcoSoku, is_standard
from snugfit.kinds.protocols import Rules
from snugfit.text.wording import listed

_EXAMPLE_SEEDS = range(20)


def rules_in_words(puzzle: IcoSoku) -> Rules:
    tiles = []
    for dots, copies in sorted(Counter(puzzle.tiles).items()):
        name = "\u2013".join(map(str, dots))
        tiles.append(name if copies == 1 else f"{name} ({copies} of them)")
    rules = [
        "The picture is a ball of twenty triangles, cut open and laid flat. It has twelve "
        "numbered pegs, and a peg on a cut is drawn more than once.",
        "Put a tile on each triangle, so that the dots in the five corners round each peg add up "
        "to its number.",
        "Use every tile once. A tile may be turned round, but not turned over.",
        f"The tiles have these dots in their corners, clockwise: {listed(tiles, len(tiles))}.",
    ]
    placed = ["The coloured tiles are already in place, and stay there."] if puzzle.placed else []
    return Rules(rules, placed)


def why_several(puzzle: IcoSoku) -> str | None:
    """Other tiles, other pegs or tiles in place may well leave just one solution."""
    if not is_standard(puzzle):
        return None
    return "Every IcoSoku has many solutions, usually billions. The aim is to find any one."


def examples(puzzle: IcoSoku) -> Iterator[IcoSoku]:
    """Make balls with the same tiles. The toy's fit any order of pegs; others need their own."""
    for seed in _EXAMPLE_SEEDS:
        random = Random(seed)
        if puzzle.tiles == STANDARD_TILES:
            yield IcoSoku(random.sample(range(1, VERTICES + 1), VERTICES))
            continue
        pegs = [0] * VERTICES
        for vertices, tile in zip(AREAS, random.sample(puzzle.tiles, len(AREAS)), strict=True):
            for vertex, dots in zip(vertices, tile, strict=True):
                pegs[vertex] += dots
        yield IcoSoku(pegs, puzzle.tiles)
