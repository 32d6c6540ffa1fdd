"""Clauses that keep all the shading joined, added to a formula as candidates break them.

Stated whole, the rule would be huge. Instead each *island* of a candidate gets a *cut*: a clause
that says that something must lead out of it.
"""

from collections.abc import Collection, Mapping
from typing import Generic, TypeVar

from snugfit.kernels.sat.formula import TRUE, Formula, Model

Node = TypeVar("Node")  # a cell or a region


class Connectivity(Generic[Node]):
    """`present` says whether a node is shaded, and `links[a][b]` whether a then leads on to b.

    Their literals must be variables, or their negations, of the formula.
    """

    def __init__(
        self,
        formula: Formula,
        present: Mapping[Node, int],
        links: Mapping[Node, Mapping[Node, int]],
    ) -> None:
        self._formula, self._present, self._links = formula, present, links

    def islands(self, model: Model) -> list[list[Node]]:
        """The groups of shaded nodes that are joined, in the order of their first nodes."""
        shaded = [node for node, literal in self._present.items() if model[abs(literal)] == literal]
        unvisited = set(shaded)
        islands = []
        for first in shaded:
            if first not in unvisited:
                continue
            unvisited.remove(first)
            island = [first]
            for node in island:
                for near, link in self._links[node].items():
                    if near in unvisited and model[abs(link)] == link:
                        unvisited.remove(near)
                        island.append(near)
            islands.append(island)
        return islands

    def cut(self, islands: Collection[Collection[Node]]) -> bool:
        """Say whether a candidate has just one island. If it has more, add a cut for each."""
        if len(islands) == 1:
            return True
        for island in islands:
            self.require_exit(island)
        return False

    def require_exit(self, island: Collection[Node]) -> None:
        """These nodes cannot be all the shading: if any is shaded, a link leads out of them."""
        inside = set(island)
        exits = [
            link
            for node in island
            for near, link in self._links[node].items()
            if near not in inside
        ]
        conditions = [self._present[node] for node in island]
        if TRUE in conditions:
            self._formula.add(exits)
            return
        exits = sorted(set(exits), key=abs)
        if len(island) > 2:  # one new variable spares each node a long clause
            exits = [-self._formula.all_of([-link for link in exits])]
        for shaded in conditions:
            self._formula.add([-shaded, *exits])
