"""A solution's moves as BurrTools stores them: a tree of splits, each with its positions."""

from collections.abc import Callable, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement

from snugfit.geometry.cells import Cube, shifted
from snugfit.interlock.moves import Move

_GONE = 20_000  # how far away a piece is put to say that it has been taken out


def add_separation(
    solution: Element,
    moves: Sequence[Move],
    slots: Mapping[int, int],
    hotspots: Mapping[int, Cube],
    as_theirs: Callable[[list[Cube]], list[Cube]],
) -> None:
    """`slots` and `hotspots` give each piece's number in the file, and its place when assembled."""
    places = dict(hotspots)
    nodes: dict[int, tuple[Element, list[int]]] = {}  # by piece: its split, and all in that

    def add_state(node: Element, cells: list[Cube]) -> None:
        state = SubElement(node, "state")
        for tag, axis in zip(("dx", "dy", "dz"), zip(*as_theirs(cells), strict=True), strict=True):
            SubElement(state, tag).text = " ".join(map(str, axis))

    def begin(parent: Element, pieces: list[int], **attributes: str) -> None:
        node = SubElement(parent, "separation", attributes)
        numbers = " ".join(str(slots[piece]) for piece in pieces)
        SubElement(node, "pieces", count=str(len(pieces))).text = numbers
        add_state(node, [places[piece] for piece in pieces])
        nodes.update(dict.fromkeys(pieces, (node, pieces)))

    begin(solution, sorted(slots, key=slots.__getitem__))
    for done, (moving, by, joins) in enumerate(reversed(moves), 1):
        node, pieces = nodes[moving[0]]
        x, y, z = (-_GONE * ((n > 0) - (n < 0)) if joins else -n for n in by)
        moved = dict(zip(moving, shifted(map(places.__getitem__, moving), (x, y, z)), strict=True))
        add_state(node, [moved.get(piece, places[piece]) for piece in pieces])
        if not joins:
            places |= moved
            continue
        to_come = {piece for move in moves[:-done] for piece in move.pieces}
        for name, leaves in (("removed", True), ("left", False)):
            half = [piece for piece in pieces if (piece in moving) == leaves]
            if to_come.intersection(half):  # or it is one piece, or a group that stays whole
                begin(node, half, type=name)
