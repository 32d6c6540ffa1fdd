"""The sweep in plain Python: the kernel's twin, and enough for small problems."""

from collections import defaultdict

from snugfit.core.search import Search
from snugfit.kernels.cover.problem import Cover
from snugfit.kernels.cover.sweep.stages import Ends, Stages

_STATE_EFFORT, _STEP_EFFORT = 200, 25


def plain_sweep(cover: Cover, search: Search, effort: float) -> int | None:
    """The number of solutions, or None if the problem does not suit or takes more effort."""
    ends = plain_sweep_to_ends(cover, search, effort)
    return ends.total if ends else None


def plain_sweep_to_ends(cover: Cover, search: Search, effort: float) -> Ends | None:
    if not Stages.suit(cover, effort):
        return None
    stages = Stages(cover, search)
    states, overflow = {stages.start: 1}, stages.overflow
    for item, transitions, kept in stages.each:
        effort -= len(states) * (_STATE_EFFORT + _STEP_EFFORT * len(transitions))
        if effort < 0:
            return None
        following: dict[int, int] = defaultdict(int)
        for state, ways in search.watching(states.items()):
            if state & item:
                following[state & kept] += ways
                continue
            for clashes, adds in transitions:
                if not state & clashes and not (state + adds) & overflow:
                    following[(state + adds) & kept] += ways
        states = following
    return Ends(stages, [end for end in states.items() if stages.is_solved(end[0])])
