"""Needs, troubles and dead ends, in words."""

from collections.abc import Sequence

from snugfit.packing.hints.dead_ends import Chain, Link
from snugfit.packing.hints.places import cells_in_short, where
from snugfit.packing.hints.sight import Need, Trouble
from snugfit.packing.search.encode import Encoding
from snugfit.text.wording import plural


class HintWording:
    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding

    def dead_end(self, option: int, chain: Chain) -> str:
        """A sentence that follows a wrong piece to its end."""
        clauses = list(map(self._link, chain.links))
        if chain.trouble:
            clauses.append(self.trouble(chain.trouble))
        return f"With {self._piece_on(option)}, {'; then '.join(clauses)}."

    def way(self, need: Need, count: int = 1) -> str:
        ending = "" if count == 1 else "s"
        if need.item is not None:
            return f"way{ending} to cover {self.where(need.item)}"
        assert need.stock is not None
        return f"place{ending} for piece {self.name(need.stock)}"

    def left_by(self, troubles: Sequence[Trouble]) -> str:
        """Words to follow "leaves"."""
        homeless = sorted({self.name(each.subject) for each in troubles if each.kind == "piece"})
        results = []
        if any(each.kind != "piece" for each in troubles):
            results.append("a gap that nothing fills")
        if homeless:
            results.append(f"no room for piece {' or '.join(homeless)}")
        return ", or ".join(results)

    def trouble(self, trouble: Trouble) -> str:
        if trouble.kind == "piece":
            return f"piece {self.name(trouble.subject)} fits nowhere"
        place = self.where(trouble.subject)
        gap = f"the gap of {plural(trouble.size, 'cell')} at {place}"
        if trouble.kind == "gap":
            return f"no choice of the pieces left has the right size to fill {gap}"
        largest = max((stock.sizes[-1] for stock in self._encoding.stocks), default=trouble.size)
        if trouble.size <= largest:
            return f"none of the pieces left fills {gap}"
        return f"none of the pieces left can cover {place}"

    def name(self, stock: int) -> str:
        piece = self._encoding.stocks[stock].piece
        assert piece
        return piece.name

    def where(self, item: int) -> str:
        return where(self._encoding.puzzle, self._encoding.cells[item])

    def _link(self, link: Link) -> str:
        need, option, troubles = link
        count, left = len(troubles), self.left_by(troubles)
        if option is None:
            if count == 2:
                return f"both {self.way(need, 2)} leave {left}"
            return f"all {count} {self.way(need, count)} leave {left}"
        if need.item is None:
            forced = f"{self._named(option)} can only go on {self._cells(option)}"
        else:
            cell = cells_in_short(self._encoding.puzzle, [self._encoding.cells[need.item]])
            forced = f"only {self._piece_on(option)} can cover {cell}"
        if not troubles:
            return forced
        others = "the other way leaves" if count == 1 else f"the {count} other ways leave"
        return f"{forced} ({others} {left})"

    def _piece_on(self, option: int) -> str:
        return f"{self._named(option)} on {self._cells(option)}"

    def _named(self, option: int) -> str:
        return f"piece {self.name(int(self._encoding.stock_of_option[option]))}"

    def _cells(self, option: int) -> str:
        piece = self._encoding.placement(option)
        assert piece
        return f"[{cells_in_short(self._encoding.puzzle, piece.cells)}]"
