"""A sweep that keeps every stage, and so can give the solution of any rank.

Its states are the nodes of a decision diagram, and each solution is one path through it.
"""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snugfit.core.search import Search
from snugfit.kernels.cover.problem import Cover, Selection, Words
from snugfit.kernels.cover.sweep.stages import ENTRY_EFFORT, Stage, Stages, from_words

Numbers = NDArray[np.int32]
_Tally = tuple[NDArray[Any], NDArray[Any]]  # some sums of weights, in order, and the ways to each

_MOST_EDGES, _MOST_IN_A_STAGE = 25_000_000, 3_000_000
_STEP_EFFORT, _TEST_EFFORT, _EDGE_EFFORT = 10_000, 3, 100
_PASS = -1  # the option of an edge whose item was covered already


class _Edges(NamedTuple):
    """The edges that lead from the states before a stage to those after it."""

    sources: Numbers
    options: Numbers
    targets: Numbers


class Diagram:
    def __init__(self, stages: list[_Edges], solved: list[bool], search: Search) -> None:
        """Count backwards, and keep only the edges that lead to a solution."""
        ways: NDArray[Any] = np.array([*map(int, solved)], object)  # Python's integers are exact
        alive = np.flatnonzero(solved)
        self._stages: list[tuple[_Edges, NDArray[Any]]] = []
        ways, self._end_count = ways[alive], len(alive)
        while stages and len(alive):
            search.stop_if_due()
            sources, options, targets = stages.pop()
            places = np.searchsorted(alive, targets) % len(alive)
            kept = np.flatnonzero(alive[places] == targets)
            kept = kept[np.argsort(sources[kept], kind="stable")]
            alive, starts, numbers = np.unique(sources[kept], True, True)
            edges = _Edges(numbers.astype(np.int32), options[kept], places[kept].astype(np.int32))
            self._stages.append((edges, ways))
            ways = np.add.reduceat(ways[edges.targets], starts)
        self._stages.reverse()
        self.total: int = ways.sum()

    @classmethod
    def of(cls, cover: Cover, search: Search, effort: float) -> Diagram | None:
        """Build the diagram, unless the problem does not suit or needs more effort or memory."""
        if not Stages.suit(cover, effort):
            return None
        effort -= ENTRY_EFFORT * len(cover.items)
        stages, room = Stages(cover, search), _MOST_EDGES
        states = stages.as_words([stages.start])
        found: list[_Edges] = []
        for stage, options in zip(stages.each, stages.options, strict=True):
            search.report(0, len(found) / len(stages.each))
            effort -= (len(options) + 1) * (_STEP_EFFORT + _TEST_EFFORT * states.size)
            most = min(room, _MOST_IN_A_STAGE, effort / _EDGE_EFFORT)
            result = _through(stage, options, stages, states, most, search)
            if result is None:
                return None
            edges, states = result
            found.append(edges)
            room -= len(edges.sources) * states.shape[1]
            effort -= _EDGE_EFFORT * len(edges.sources)
        ends = map(from_words, states)
        return cls(found, [*map(stages.is_solved, search.watching(ends))], search)

    def at(self, rank: int) -> Selection:
        """Return the solution of this rank. Each rank from 0 up to `total` gives another."""
        taken, state = [], np.int32(0)
        for (sources, options, targets), ways in self._stages:
            edge = sources.searchsorted(state)
            while rank >= ways[targets[edge]]:
                rank -= ways[targets[edge]]
                edge += 1
            taken.append(int(options[edge]))
            state = targets[edge]
        return tuple(option for option in taken if option != _PASS)

    def counts_by_weight(self, weights: Mapping[int, int], search: Search) -> dict[int, int]:
        """How many solutions have each sum of their options' weights, which are 0 unless given."""
        if not self.total:
            return {}
        is_small = max(self.total, len(self._stages) * max(weights.values(), default=0)) < 2**63
        form = np.int64 if is_small else object
        # For each state, of what is still to come.
        tallies: list[_Tally] = [(np.zeros(1, form), np.ones(1, form))] * self._end_count
        for (sources, options, targets), _ in reversed(self._stages):
            own = (weights.get(option, 0) for option in options.tolist())
            edges = list(zip(own, targets.tolist(), strict=True))
            starts = [*np.unique(sources, return_index=True)[1].tolist(), len(edges)]
            tallies = [
                _merged([(weight, tallies[target]) for weight, target in edges[start:end]])
                for start, end in search.watching(pairwise(starts), 256)
            ]
        return dict(zip(*(each.tolist() for each in tallies[0]), strict=True))


def _merged(parts: list[tuple[int, _Tally]]) -> _Tally:
    """Merge the tallies of a state's edges, adding each edge's weight to its sums."""
    if len(parts) == 1:
        weight, (sums, ways) = parts[0]
        return (sums + weight if weight else sums), ways
    sums = np.concatenate([own + weight for weight, (own, _) in parts])
    order = sums.argsort(kind="stable")
    sums, ways = sums[order], np.concatenate([own for _, (_, own) in parts])[order]
    starts = np.flatnonzero(np.concatenate(([True], sums[1:] != sums[:-1])))
    return sums[starts], np.add.reduceat(ways, starts)


def _through(
    stage: Stage, options: list[int], stages: Stages, states: Words, most: float, search: Search
) -> tuple[_Edges, Words] | None:
    """A stage's edges and the states that they reach, unless there are more than `most` edges."""
    item, kept, too_much = stages.as_words([stage.item, stage.kept, stages.overflow])
    is_covered = (states & item).any(axis=1)
    waiting = np.flatnonzero(~is_covered)
    sources, reached = [np.flatnonzero(is_covered)], [states[is_covered]]
    before = states[waiting]
    most -= len(sources[0])
    for clashes, adds in map(stages.as_words, stage.transitions):
        search.stop_if_due()
        if most < 0:
            break
        fitting = np.flatnonzero(~(before & clashes).any(axis=1))
        after = before[fitting] + adds
        within = ~(after & too_much).any(axis=1)
        sources.append(waiting[fitting[within]])
        reached.append(after[within])
        most -= len(sources[-1])
    if most < 0:
        return None
    following, targets = _distinct(np.concatenate(reached) & kept)
    labels = np.repeat(np.array([_PASS, *options], np.int32), [*map(len, sources)])
    return _Edges(np.concatenate(sources).astype(np.int32), labels, targets), following


def _distinct(rows: Words) -> tuple[Words, Numbers]:
    """The different rows, and the place of each row among them."""
    order = np.lexsort(rows.T)
    ordered, is_new = rows[order], np.ones(len(rows), np.bool_)
    is_new[1:] = (ordered[1:] != ordered[:-1]).any(axis=1)
    places = np.empty(len(rows), np.int32)
    places[order] = np.cumsum(is_new) - 1
    return ordered[is_new], places
