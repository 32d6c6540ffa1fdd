"""An exact cover as clauses that are plain enough to audit. No symmetry is used."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from pysat.card import CardEnc, EncType

from snugfit.core.grouping import grouped
from snugfit.core.search import Search
from snugfit.text.values import require_at_most

_MOST_PAIRS = 5_000_000
Clause = Sequence[int]


class Option(NamedTuple):
    meaning: str
    items: Mapping[Any, Hashable]  # with any colour that it gives each


class Claim(NamedTuple):
    """That no choice of options keeps each item within its bounds, but for those `excluded`."""

    title: str
    bounds: Mapping[Hashable, tuple[int, int]]  # by an item's name
    options: Sequence[Option]  # the variables, from 1
    excluded: Sequence[Collection[int]]  # each as its options, from 0
    argument: str | None = None  # a shorter proof, in words


class Section(NamedTuple):
    meaning: str
    clauses: Sequence[Clause]


def sections_of(claim: Claim, search: Search) -> list[Section]:
    uses = grouped(
        (item, (variable, colour))
        for variable, option in enumerate(claim.options, 1)
        for item, colour in option.items.items()
    )
    users = {item: [variable for variable, _ in uses.get(item, ())] for item in claim.bounds}
    needed = {item: own for item, own in users.items() if claim.bounds[item][0]}
    single = [own for item, own in uses.items() if claim.bounds[item][1] == 1]
    require_at_most(sum(len(own) ** 2 // 2 for own in single), _MOST_PAIRS, "clauses in a proof")
    clashes = {
        (-one, -other)
        for own in search.watching(single, 1)
        for (one, colour), (other, its_colour) in combinations(own, 2)
        if colour is None or colour != its_colour
    }
    sections = [
        *(Section(f"something uses {item}", [own]) for item, own in needed.items()),
        Section("no two options that clash are both chosen", sorted(clashes, reverse=True)),
        *_counters(claim, users),
        *(_exclusion(claim, number, clashes) for number in range(len(claim.excluded))),
    ]
    return _without_empty_clauses(claim, sections)


def last_variable(claim: Claim, clauses: Iterable[Clause]) -> int:
    highest = max((abs(literal) for clause in clauses for literal in clause), default=0)
    return max(highest, len(claim.options))


def _without_empty_clauses(claim: Claim, sections: list[Section]) -> list[Section]:
    """Some checkers misread an empty clause, so it gets a new variable that is false."""
    clauses = [clause for section in sections for clause in section.clauses]
    if all(clauses):
        return sections
    false = last_variable(claim, clauses) + 1
    filled = (Section(meaning, [each or [false] for each in own]) for meaning, own in sections)
    return [*filled, Section(f"{false} is false: it stands where no option can", [[-false]])]


def _counters(claim: Claim, users: Mapping[Hashable, list[int]]) -> Iterator[Section]:
    """Other bounds take Sinz's sequential counter, whose variables follow the options'."""
    last = len(claim.options)
    for item, own in users.items():
        least, most = claim.bounds[item]
        if least > len(own):
            yield Section(f"too few options use {item}", [[]])
            continue
        if most == 0:
            yield Section(f"nothing uses {item}", [[-each] for each in own])
        counted = [("at most", CardEnc.atmost, most)] if 1 < most < len(own) else []
        counted += [("at least", CardEnc.atleast, least)] if least > 1 else []
        for words, encode, bound in counted:
            require_at_most(len(own) * bound, _MOST_PAIRS, "clauses in a proof")
            counter = encode(own, bound, last, encoding=EncType.seqcounter)
            yield Section(f"{words} {bound} use {item}, by a sequential counter", counter.clauses)
            last = max(last, counter.nv)


def _exclusion(claim: Claim, number: int, clashes: Collection[Clause]) -> Section:
    """Another solution leaves out one of this one's options, or adds one that fits beside them."""
    chosen = sorted(option + 1 for option in claim.excluded[number])
    others = sorted(set(range(1, len(claim.options) + 1)).difference(chosen))
    fitting = [n for n in others if not any((-min(n, c), -max(n, c)) in clashes for c in chosen)]
    return Section(f"it is not solution {number + 1}", [[*(-each for each in chosen), *fitting]])
