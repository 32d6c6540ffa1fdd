"""Requiring that an automaton accepts a sequence of values, by way of its decision diagram."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from snugfit.kernels.sat.formula import FALSE, TRUE, Formula

# The moves from a state at a position: the next state for each value that is allowed there.
Moves = Callable[[int, Hashable], Mapping[int, Hashable]]
_Exits = tuple[tuple[int, int], ...]
_MOST_STATES = 1_000_000


class TooManyStates(Exception):
    """The automaton is too large to turn into clauses."""


def require_accepted(
    formula: Formula,
    choices: Sequence[Sequence[int]],
    start: Hashable,
    moves: Moves,
    accepts: Callable[[Hashable], bool],
    premise: int = TRUE,
) -> None:
    """Require that an automaton accepts the values chosen, if `premise` holds.
    `choices[position][value]` are literals, of which one is true at each position.
    """
    layers: list[dict[Hashable, Mapping[int, Hashable]]] = []
    states = [start]
    for position in range(len(choices)):
        layers.append({})
        for state in states:
            formula.search.stop_if_due()
            layers[-1][state] = moves(position, state)
        states = list(dict.fromkeys(to for exits in layers[-1].values() for to in exits.values()))
        if len(states) > _MOST_STATES:
            raise TooManyStates

    # From the end backwards, drop the states that lead nowhere and merge those that act alike.
    nodes = {state: premise for state in states if accepts(state)}
    for layer, literals in zip(reversed(layers), reversed(choices), strict=True):
        merged: dict[_Exits, list[Hashable]] = {}
        for state, exits in layer.items():
            if live := tuple((value, nodes[to]) for value, to in exits.items() if to in nodes):
                merged.setdefault(live, []).append(state)
        layer_nodes = [premise] if len(merged) == 1 else formula.several(len(merged))
        formula.search.stop_if_due()
        _add_layer(formula, dict(zip(layer_nodes, merged, strict=True)), literals, premise)
        nodes = {s: n for n, alike in zip(layer_nodes, merged.values(), strict=True) for s in alike}
    formula.add([-premise, nodes.get(start, FALSE)])


def _add_layer(
    formula: Formula, exits_of: Mapping[int, _Exits], literals: Sequence[int], premise: int
) -> None:
    """A node is true if the path runs through it. Values and nodes support each other."""
    add = formula.add
    sources: dict[int, list[int]] = {}
    supports: list[list[int]] = [[] for _ in literals]
    for node, exits in exits_of.items():
        add([-node, *(literals[value] for value, _ in exits)])
        add([-node, *(to for _, to in exits)])
        for value, to in exits:
            add([-node, -literals[value], to])
            sources.setdefault(to, []).append(node)
            supports[value].append(node)
    for to, nodes in sources.items():
        add([-to, *nodes])
    for literal, nodes in zip(literals, supports, strict=True):
        add([-premise, -literal, *nodes])
    if len(exits_of) > 1:
        formula.exactly_one([-premise, *exits_of])
