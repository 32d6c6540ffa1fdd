"""The side of the sparse engine that Python sees."""

import numpy as np

from snugfit.kernels.cover.engine import Branch, Sample
from snugfit.kernels.cover.problem import Cover, starts_of
from snugfit.kernels.cover.selections import Selections
from snugfit.kernels.cover.sparse import state as arrays
from snugfit.kernels.native.arguments import as_declared
from snugfit.kernels.native.loading import bound_kernel, call_kernel

_LISTING_ROOM = 4096
_MANY_ITEMS = 2_000  # from here a tournament is quicker than looking at each
_MOST_BRANCHES = 64  # of a frontier, each of which holds its whole path
_UNBOUNDED = 2**30
_EFFORT_PER_DIVE = 50_000  # deep problems get fewer dives, so that sampling stays brief


class Lists:
    """A problem's entries, by option and by item. Engines on several threads share one."""

    def __init__(self, cover: Cover) -> None:
        by_option = np.zeros(len(cover.items), arrays.ENTRY)
        by_option["item"], by_option["option"] = cover.items, cover.owners
        by_option["amount"], by_option["colour"] = cover.amounts, cover.colours

        items = np.zeros(cover.item_count, arrays.ITEM)
        items["need"], items["room"] = np.minimum([cover.least, cover.most], _UNBOUNDED)
        stretches = starts_of(cover.supply)
        items["first"], items["last"] = stretches[:-1], stretches[1:]
        np.maximum.at(items["largest"], cover.items, by_option["amount"])
        needy = np.flatnonzero(cover.least).astype(np.int32)
        items["slot"][needy] = np.arange(len(needy))

        # Options that take more of an item than there is are hidden for good.
        hidden = cover.options_with(cover.amounts > cover.most[cover.items])
        offered = cover.amounts * ~hidden[cover.owners]
        items["supply"] = np.bincount(cover.items, offered, cover.item_count)

        self.cover, self.items, self.needy, self.hidden = cover, items, needy, hidden
        self.by_option = by_option
        self.by_item = by_option[np.argsort(cover.items, kind="stable")]


class SparseEngine:
    def __init__(self, lists: Lists) -> None:
        cover, needy, hidden = lists.cover, lists.needy.copy(), lists.hidden.copy()
        blocks = -(-cover.item_count // arrays.BLOCK) if cover.item_count >= _MANY_ITEMS else 0
        nodes = 2 << blocks.bit_length() if blocks else 0
        state = arrays.SparseState(
            status=np.zeros(1, arrays.STATUS),
            items=lists.items.copy(),
            starts=cover.starts,
            by_option=lists.by_option,
            by_item=lists.by_item,
            hidden=hidden,
            trail=np.zeros(cover.option_count, np.int32),
            needy=needy,
            decisions=np.zeros(cover.option_count + 1, arrays.DECISION),
            tournament=np.full(nodes, arrays.NO_ITEM, np.int64),
            is_stale=np.ones(blocks, np.bool_),
            stale=np.arange(blocks),
            listing=np.zeros(cover.option_count + _LISTING_ROOM, np.int32),
        )
        self._state = as_declared(state)
        self._status = state.status[0]
        self._status["needy"], self._status["trail"] = len(needy), hidden.sum()
        self._status["stale"] = blocks
        self._advance = bound_kernel("advance_sparse", self._state)
        self._dive = bound_kernel("dive_sparse", self._state)

    @property
    def finished(self) -> bool:
        return bool(self._status["finished"])

    @property
    def effort(self) -> int:
        return int(self._status["effort"])

    def start(self, branch: Branch, listing: bool = False) -> None:
        self._status["listing"] = listing
        call_kernel(
            "begin_sparse", self._state, *(np.array(options, np.int64) for options in branch)
        )

    def advance(self, effort: int) -> int:
        status = self._status
        status["limit"], status["found"], status["listed"] = status["effort"] + effort, 0, 0
        self._advance()
        return int(status["found"])

    def listed(self) -> Selections:
        listing = self._state.listing[: self._status["listed"]].astype(int)
        lengths = np.diff(np.flatnonzero(listing < 0), prepend=-1) - 1
        return Selections(listing[listing >= 0], starts_of(lengths))

    def frontier(self) -> list[Branch]:
        if self.finished:
            return []
        decisions = self._state.decisions[: self._status["depth"]]
        options, taken = decisions["option"], decisions["taken"]
        forks = np.flatnonzero(taken & ~decisions["forced"])
        forks = forks[forks >= self._status["floor"]].tolist()

        def branch_to(depth: int, *also_banned: int) -> Branch:
            above, is_taken = options[:depth], taken[:depth]
            banned = (*above[~is_taken].tolist(), *also_banned)
            return Branch(tuple(above[is_taken].tolist()), banned)

        # Below the first forks, which hold most of the work, the search is handed on as it stands.
        cut = forks[_MOST_BRANCHES] if len(forks) > _MOST_BRANCHES else len(decisions)
        path = np.where(taken, options, ~options)[cut:]
        here = branch_to(cut)._replace(path=tuple(path.tolist()))
        others = [branch_to(fork, int(options[fork])) for fork in forks[:_MOST_BRANCHES]]
        return [here, *reversed(others)]

    def sample(self, branch: Branch, dives: int, seed: int) -> Sample:
        self.start(branch._replace(path=()))  # this counts the part before the path too
        self._status["random"] = seed * 0x9E3779B97F4A7C15 % 2**64
        results: list[tuple[float, float]] = []
        while len(results) < dives and self.effort < dives * _EFFORT_PER_DIVE:
            self._dive()
            results.append((self._status["sampled_effort"], self._status["sampled_found"]))
        effort, solutions = np.mean(results, axis=0).tolist()
        return Sample(effort, solutions, self.effort)
