"""Why a piece is forced, or a position dead, in words that can be checked on the board."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from snugfit.core.search import Search
from snugfit.kinds.packing.advice.places import piece_at, where
from snugfit.kinds.packing.advice.sight import Sight, Trouble, members
from snugfit.kinds.packing.pieces import Placement
from snugfit.kinds.packing.search.encode import Encoding
from snugfit.text.wording import listed, plural

_MOST_WAYS = 60  # that anyone would try one by one


class _Need(NamedTuple):
    """A cell that must be covered or a piece that must go in, and the options that would do."""

    ways: int
    item: int | None = None
    stock: int | None = None


class Reasons:
    """Each method gives None if there is nothing to be seen, as in a very large position."""

    def __init__(self, encoding: Encoding, search: Search) -> None:
        self._encoding, self._puzzle, self._search = encoding, encoding.puzzle, search
        self._sight = search.heeding(lambda: Sight(encoding)) if Sight.suits(encoding) else None

    def why_forced(self, candidates: Sequence[Placement]) -> tuple[Placement, str] | None:
        """The one of these that is most plainly forced."""
        if not (sight := self._sight):
            return None
        needs = list(self._needs_met_by(sight, candidates))
        for need, option, piece in needs:
            is_alone = need.ways == 1 << option
            if is_alone and need.item is not None and sight.gap_size(need.item) == len(piece.cells):
                return piece, f"Only piece {piece.name} fits the gap at {self._where(need.item)}."
        for need, option, piece in needs:
            others = need.ways ^ 1 << option
            if not others:
                return piece, self._only_way(need, piece)
            if troubles := self._troubles(sight, others):
                return piece, self._others_fail(need, piece, troubles)
        return None

    def other_ways(self, forced: Sequence[Placement]) -> tuple[Placement, str] | None:
        """For a piece that only a search shows to be forced: what is left for a doubter to try."""
        if not (sight := self._sight):
            return None
        choices = []
        for need, option, piece in self._needs_met_by(sight, forced):
            if need.item is not None:
                others = list(members(need.ways ^ 1 << option))
                hopeful = [other for other in others if not sight.trouble_after(other)]
                choices.append((len(hopeful), len(others), need.item, piece, hopeful))
        if not choices:
            return None
        _, count, item, piece, hopeful = min(choices)
        names = sorted({self._name(int(self._encoding.stock_of_option[n])) for n in hopeful})
        later = f"(with {listed(names)}) {'gets' if len(hopeful) == 1 else 'get'} stuck later"
        if count == 1:
            return piece, f"The one other way to cover {self._where(item)} {later}."
        if count == len(hopeful):
            return piece, f"The {count} other ways to cover {self._where(item)} {later}."
        at_once = count - len(hopeful)
        return piece, (
            f"Of the {count} other ways to cover {self._where(item)}, {at_once} "
            f"{'leaves' if at_once == 1 else 'leave'} a gap or a piece that does not fit, and "
            f"{len(hopeful)} {later}."
        )

    def why_dead(self) -> str | None:
        if not (sight := self._sight):
            return None
        if trouble := sight.trouble():
            return self._described(trouble)
        for need in self._needs(sight):
            if troubles := self._troubles(sight, need.ways):
                return f"every {self._way(need)} {self._leaves(troubles)}"
        return None

    def _needs(self, sight: Sight) -> list[_Need]:
        """Those with the fewest ways first."""
        pieces = [
            _Need(sight.places[index], stock=index)
            for index, stock in enumerate(sight.stocks)
            if stock.least
        ]
        cells = [_Need(sight.covering[item], item=item) for item in members(sight.needed)]
        needs = [need for need in pieces + cells if need.ways.bit_count() <= _MOST_WAYS]
        return sorted(needs, key=lambda need: need.ways.bit_count())

    def _needs_met_by(
        self, sight: Sight, pieces: Sequence[Placement]
    ) -> Iterator[tuple[_Need, int, Placement]]:
        options = sum(1 << option for option in self._encoding.options_of(pieces))
        for need in self._search.watching(self._needs(sight), 1):
            for option in members(need.ways & options):
                if piece := self._encoding.placement(option):
                    yield need, option, piece

    def _troubles(self, sight: Sight, options: int) -> list[Trouble]:
        """What each of the options leads to, or nothing unless all lead to trouble."""
        troubles = []
        for option in members(options):
            self._search.stop_if_due()
            if not (trouble := sight.trouble_after(option)):
                return []
            troubles.append(trouble)
        return troubles

    def _only_way(self, need: _Need, piece: Placement) -> str:
        if need.item is None:
            return f"Put {piece_at(self._puzzle, piece)}: it has only one place left."
        return f"Only piece {piece.name} can cover {self._where(need.item)}, and in only one way."

    def _others_fail(self, need: _Need, piece: Placement, troubles: list[Trouble]) -> str:
        if need.item is None:
            start = f"Put {piece_at(self._puzzle, piece)}"
            way = "place for it"
        else:
            start = f"Piece {piece.name} must cover {self._where(need.item)} like this"
            way = "way to cover that cell"
        if len(troubles) == 1:
            return f"{start}: with the only other {way}, {self._described(troubles[0])}."
        return f"{start}: every other {way} (there are {len(troubles)}) {self._leaves(troubles)}."

    def _way(self, need: _Need) -> str:
        if need.item is not None:
            return f"way to cover {self._where(need.item)}"
        assert need.stock is not None
        return f"place for piece {self._name(need.stock)}"

    def _leaves(self, troubles: list[Trouble]) -> str:
        homeless = sorted({self._name(each.subject) for each in troubles if each.kind == "piece"})
        results = []
        if any(each.kind != "piece" for each in troubles):
            results.append("a gap that nothing fills")
        if homeless:
            results.append(f"no room for piece {' or '.join(homeless)}")
        return f"leaves {', or '.join(results)}"

    def _described(self, trouble: Trouble) -> str:
        if trouble.kind == "piece":
            return f"piece {self._name(trouble.subject)} fits nowhere"
        place = self._where(trouble.subject)
        gap = f"the gap of {plural(trouble.size, 'cell')} at {place}"
        if trouble.kind == "gap":
            return f"no choice of the pieces left has the right size to fill {gap}"
        largest = max((stock.size for stock in self._encoding.stocks), default=trouble.size)
        if trouble.size <= largest:
            return f"none of the pieces left fills {gap}"
        return f"none of the pieces left can cover {place}"

    def _name(self, stock: int) -> str:
        piece = self._encoding.stocks[stock].piece
        assert piece
        return piece.name

    def _where(self, item: int) -> str:
        return where(self._puzzle, self._encoding.cells[item])
