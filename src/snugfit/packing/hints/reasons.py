"""Why a piece is forced, or a position dead, in words that can be checked on the board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from snugfit.core.search import Search
from snugfit.packing.hints.dead_ends import Chain, DeadEnds
from snugfit.packing.hints.places import piece_at
from snugfit.packing.hints.sight import Need, Sight, Trouble, members
from snugfit.packing.hints.telling import HintWording
from snugfit.packing.pieces import Placement
from snugfit.packing.search.encode import Encoding
from snugfit.text.wording import listed

_MOST_WAYS = 60  # that anyone would try one by one
_MOST_RIVALS = 5  # that one hint follows to their dead ends
_MOST_LINKS = 6  # in all their chains


class _Case(NamedTuple):
    """A forced piece, a need that it meets, and the other options that would meet it."""

    piece: Placement
    need: Need
    troubles: list[Trouble]  # of those that fail at once
    rivals: list[int]  # the rest


class Reasons:
    """Explains a position. Each method gives None if it sees nothing, as in a very large one."""

    def __init__(self, encoding: Encoding, search: Search) -> None:
        self._encoding, self._puzzle, self._search = encoding, encoding.puzzle, search
        self._wording = HintWording(encoding)
        is_small = Sight.suits(encoding)
        self._sight = search.interruptibly(lambda: Sight(encoding)) if is_small else None

    def why_forced(self, candidates: Sequence[Placement]) -> tuple[Placement, str] | None:
        """The candidate that is most plainly forced, and a sentence that says why."""
        if not (sight := self._sight):
            return None
        needs = list(self._needs_met_by(sight, candidates))
        for need, option, piece in needs:
            is_alone = need.ways == 1 << option
            if is_alone and need.item is not None and sight.gap_size(need.item) == len(piece.cells):
                place = self._wording.where(need.item)
                return piece, f"Only piece {piece.name} fits the gap at {place}."
        for need, option, piece in needs:
            others = need.ways ^ 1 << option
            if not others:
                return piece, self._only_way(need, piece)
            if troubles := self._troubles(sight, others):
                return piece, self._others_fail(need, piece, troubles)
        return None

    def other_ways(self, forced: Sequence[Placement]) -> tuple[Placement, str] | None:
        """Of pieces that a search shows to be forced, the one whose rivals are soonest refuted."""
        if not (sight := self._sight) or not (cases := self._cases(sight, forced)):
            return None
        dead_ends, told = DeadEnds(sight, self._search), []
        for case in cases:
            if chains := _short_chains(dead_ends, case.rivals):
                told.append((len(case.troubles) + sum(3 + c.size for c in chains), case, chains))
        if not told:
            return cases[0].piece, self._too_long(cases[0])
        _, case, chains = min(told, key=lambda each: each[0])
        sentences = map(self._wording.dead_end, case.rivals, chains)
        return case.piece, "\n".join([f"{self._tally(case)}.", *sentences])

    def why_dead(self) -> str | None:
        if not (sight := self._sight):
            return None
        if trouble := sight.trouble(sight.start):
            return self._wording.trouble(trouble)
        for need in sight.needs(sight.start, _MOST_WAYS):
            if troubles := self._troubles(sight, need.ways):
                return f"every {self._wording.way(need)} leaves {self._wording.left_by(troubles)}"
        return None

    def _cases(self, sight: Sight, forced: Sequence[Placement]) -> list[_Case]:
        """A case for each need that a forced piece meets, those with the fewest rivals first."""
        cases = []
        for need, option, piece in self._needs_met_by(sight, forced):
            ways = members(need.ways ^ 1 << option)
            others = {way: sight.trouble_after(sight.start, way) for way in ways}
            rivals = [other for other, trouble in others.items() if not trouble]
            cases.append(_Case(piece, need, list(filter(None, others.values())), rivals))
        return sorted(cases, key=lambda case: len(case.rivals))

    def _tally(self, case: _Case) -> str:
        at_once, later = len(case.troubles), len(case.rivals)
        ways = f"{at_once + later} other {self._wording.way(case.need, at_once + later)}"
        if not at_once:
            return f"There {'is' if later == 1 else 'are'} {ways}"
        return (
            f"Of the {ways}, {at_once} {'leaves' if at_once == 1 else 'leave'} "
            f"{self._wording.left_by(case.troubles)}, and {later} "
            f"{'takes' if later == 1 else 'take'} longer to fail"
        )

    def _too_long(self, case: _Case) -> str:
        stocks = (int(self._encoding.stock_of_option[rival]) for rival in case.rivals)
        names = listed(sorted(set(map(self._wording.name, stocks))))
        which = "" if case.need.item is None else f" (with {names})"
        return f"{self._tally(case)}{which}. A search shows why, but it is too long to tell."

    def _needs_met_by(
        self, sight: Sight, pieces: Sequence[Placement]
    ) -> Iterator[tuple[Need, int, Placement]]:
        options = sum(1 << option for option in self._encoding.options_of(pieces))
        for need in self._search.watching(sight.needs(sight.start, _MOST_WAYS), 1):
            for option in members(need.ways & options):
                if piece := self._encoding.placement(option):
                    yield need, option, piece

    def _troubles(self, sight: Sight, options: int) -> list[Trouble]:
        """What each of the options leads to, or nothing unless all lead to trouble."""
        troubles = []
        for option in members(options):
            self._search.stop_if_due()
            if not (trouble := sight.trouble_after(sight.start, option)):
                return []
            troubles.append(trouble)
        return troubles

    def _only_way(self, need: Need, piece: Placement) -> str:
        if need.item is None:
            return f"Put {piece_at(self._puzzle, piece)}: it has only one place left."
        cell = self._wording.where(need.item)
        return f"Only piece {piece.name} can cover {cell}, and in only one way."

    def _others_fail(self, need: Need, piece: Placement, troubles: list[Trouble]) -> str:
        if need.item is None:
            start = f"Put {piece_at(self._puzzle, piece)}"
            way = "place for it"
        else:
            start = f"Piece {piece.name} must cover {self._wording.where(need.item)} like this"
            way = "way to cover that cell"
        if len(troubles) == 1:
            return f"{start}: with the only other {way}, {self._wording.trouble(troubles[0])}."
        left = self._wording.left_by(troubles)
        return f"{start}: every other {way} (there are {len(troubles)}) leaves {left}."


def _short_chains(dead_ends: DeadEnds, rivals: Sequence[int]) -> list[Chain] | None:
    """A chain for each rival, if all of them together are short enough to read."""
    if len(rivals) > _MOST_RIVALS:
        return None
    chains = []
    for rival in rivals:
        if not (chain := dead_ends.after(rival)):
            return None
        chains.append(chain)
    return chains if sum(len(chain.links) for chain in chains) <= _MOST_LINKS else None
