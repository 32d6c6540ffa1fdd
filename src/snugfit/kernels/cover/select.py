"""The one place that picks a method from a problem's shape."""

import math
from collections.abc import Callable
from typing import NamedTuple

from snugfit.kernels.cover.engine import Branch, Engine, Sample
from snugfit.kernels.cover.problem import Cover
from snugfit.kernels.cover.sparse.engine import Lists, SparseEngine
from snugfit.kernels.cover.support.engine import Compatibility, SupportEngine
from snugfit.kernels.cover.sweep.engine import Budget
from snugfit.kernels.cover.vector.engine import Masks, VectorEngine

SLICE = 5_000_000  # the effort between two looks at the clock: about 10 ms
QUICK_TRY = 30_000_000  # what restarts get before anything cleverer is prepared

_WORTH_SUPPORTS = 20  # depth. What they prune compounds with each level, and breaks even near here.
_DEEP = 40  # random descents die early beyond this depth, and understate the search
_STRIP_EFFORT = 10_000  # for each entry
_HOPELESS = 1e12
_EFFORT_PER_SOLUTION = 2_000  # below this, most of a search is spent on reaching solutions


class Method(NamedTuple):
    name: str
    new_engine: Callable[[], Engine]


def method_for(cover: Cover) -> Method:
    tables = Compatibility.of(cover) if _depth(cover) >= _WORTH_SUPPORTS else None
    if tables is not None:
        return Method("support", lambda: SupportEngine(tables))
    masks = Masks.of(cover)
    if masks is not None:
        return Method("vector", lambda: VectorEngine(masks))
    lists = Lists(cover)
    return Method("sparse", lambda: SparseEngine(lists))


def sweep_budget(cover: Cover, engine: Engine) -> Budget:
    """The effort to spend on memoisation before counting by search instead."""
    for seed, dives in enumerate((32, 200, 1_000)):  # one lucky dive makes a sample look dense
        sample = engine.sample(Branch(), dives, seed)
        if not _is_dense(sample):
            break
    else:
        return Budget(sample.effort / 4, has_no_alternative=True)
    if _depth(cover) > _DEEP:
        # A long strip has few states at each stage, but it must be allowed to pass them all.
        passing = _STRIP_EFFORT * len(cover.items)
        return Budget(max(sample.effort / 50, 10 * QUICK_TRY, passing))
    return Budget(sample.effort / 200 if sample.effort > _HOPELESS else 0)


def restart_effort(cover: Cover, engine: Engine) -> float:
    """The effort to spend on restarts before looking for a solution systematically instead."""
    effort = engine.sample(Branch(), dives=32, seed=0).effort
    return max(effort / 100, 100 * QUICK_TRY) if _depth(cover) > _DEEP else effort / 100


def foreseen_effort(cover: Cover) -> float:
    """What a systematic search will take, or infinity if it is too deep for that to be told."""
    if _depth(cover) > _DEEP:
        return math.inf
    return method_for(cover).new_engine().sample(Branch(), dives=32, seed=0).effort


def _is_dense(sample: Sample) -> bool:
    return sample.effort < _EFFORT_PER_SOLUTION * sample.solutions


def _depth(cover: Cover) -> float:
    """About how many options a solution has."""
    return int(cover.least.sum()) * cover.option_count / max(len(cover.items), 1)
