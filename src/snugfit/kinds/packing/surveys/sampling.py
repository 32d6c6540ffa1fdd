"""A packing's solutions, drawn uniformly at random."""

from __future__ import annotations

from collections.abc import Generator
from random import Random

from snugfit.core.search import Search, fresh_seed
from snugfit.kinds.packing.model import Packing, PackingSolution
from snugfit.kinds.packing.options import UpTo
from snugfit.kinds.packing.search.encode import Encoding
from snugfit.kinds.packing.search.proofs import impossibility
from snugfit.kinds.packing.search.representatives import Representatives
from snugfit.kinds.packing.surveys.options import survey_of
from snugfit.runs.drawing import draws


def random_solutions(puzzle: Packing, search: Search) -> Generator[PackingSolution]:
    """Without end. Each filling is as likely as any other or, with `up_to`, each class."""
    up_to: UpTo = search.own_options.get("up_to") or "none"
    seed = survey_of(search).seed
    seed = fresh_seed() if seed is None else seed
    encoding = Encoding(puzzle, search)
    if impossibility(encoding, search):
        return
    classes = Representatives(encoding, search)
    for drawn in draws(encoding.cover, classes.group, Random(seed), search):
        search.stop_if_due()
        # Just one member of each class is its key, however many members it has.
        if classes.key(drawn, up_to) == tuple(sorted(drawn)):
            yield PackingSolution(puzzle, encoding.decode(drawn), seed=seed)
