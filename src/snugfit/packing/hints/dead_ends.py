"""Short chains of forced pieces that show a placement to be wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from snugfit.core.search import Search
from snugfit.packing.hints.sight import Need, Sight, Trouble, View, members

_MOST_LINKS = 4  # in one chain
_FEW_WAYS = 8  # that a reader can be left to try at one link
_MOST_EFFORT = 600_000  # for one hint


class Link(NamedTuple):
    """A need that only `option` meets without trouble at once. With None, no option does."""

    need: Need
    option: int | None
    troubles: tuple[Trouble, ...]  # of its other ways


class Chain(NamedTuple):
    """Forced pieces that lead to `trouble`, or else to a link with no option."""

    links: tuple[Link, ...]
    trouble: Trouble | None

    @property
    def size(self) -> int:
        """How much there is to check. A piece to imagine counts for more than one to dismiss."""
        return sum(3 + len(link.troubles) for link in self.links)


class DeadEnds:
    def __init__(self, sight: Sight, search: Search) -> None:
        self._sight, self._search = sight, search
        self._limit = sight.effort + _MOST_EFFORT
        self._chains: dict[int, Chain | None] = {}

    def after(self, option: int) -> Chain | None:
        """The shortest chain that refutes an option, or None if no short one was found."""
        if option not in self._chains:
            view = self._sight.after(self._sight.start, option)
            chains = (self._chain(view, links) for links in range(_MOST_LINKS + 1))
            self._chains[option] = next(filter(None, chains), None)
        return self._chains[option]

    def _chain(self, view: View, most_links: int) -> Chain | None:
        self._search.stop_if_due()
        if trouble := self._sight.trouble(view):
            return Chain((), trouble)
        if not most_links or self._sight.effort > self._limit:
            return None
        chains = []
        for link in self._links(view):
            if link.option is None:
                chains.append(Chain((link,), None))
            elif rest := self._chain(self._sight.after(view, link.option), most_links - 1):
                chains.append(Chain((link, *rest.links), rest.trouble))
        return min(chains, key=lambda chain: chain.size, default=None)

    def _links(self, view: View) -> Iterator[Link]:
        """For each option that is forced, the link that shows it most plainly."""
        sight, seen = self._sight, set()
        sight.effort += view.free.bit_count()
        for need in sight.needs(view, _FEW_WAYS):
            troubles = {way: sight.trouble_after(view, way) for way in members(need.ways)}
            hopeful = [way for way, trouble in troubles.items() if not trouble]
            if len(troubles) == 1:  # a lone way is named, with its trouble if it has one
                hopeful = list(troubles)
            option = hopeful[0] if hopeful else None
            if len(hopeful) <= 1 and option not in seen:
                seen.add(option)
                others = (trouble for way, trouble in troubles.items() if way != option)
                yield Link(need, option, tuple(filter(None, others)))
