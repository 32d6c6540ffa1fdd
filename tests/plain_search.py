"""Exact cover in plain Python: the engines' twin.

Sets of options are integers. Each node serves the needy item that has the fewest live options: one
child takes the first of them, and the other does without it.
"""

from typing import NamedTuple

import numpy as np

from snugfit.kernels.cover.problem import as_integer


class _Subproblem(NamedTuple):
    taken: tuple[int, ...]
    live: int  # the options that may still be taken
    used: list[int]  # how much of each item
    needy: list[int]


class PlainSearch:
    def __init__(self, cover):
        self._cover = cover
        self._least, self._most = cover.least.tolist(), cover.most.tolist()
        uses = np.zeros((cover.item_count, cover.option_count), np.bool_)
        uses[cover.items, cover.owners] = True
        self._holders = [as_integer(row) for row in uses]
        self._is_simple = not cover.colours.any() and not (cover.amounts > 1).any()

    def solutions(self):
        cover = self._cover
        live = as_integer(~cover.options_with(cover.amounts > cover.most[cover.items]))
        needy = cover.least.nonzero()[0].tolist()
        waiting = [_Subproblem((), live, [0] * cover.item_count, needy)]
        while waiting:
            node = waiting.pop()
            # With no need left, any live option may still be added or not.
            choices = [node.live & self._holders[item] for item in node.needy] or [node.live]
            fewest = min(choices, key=int.bit_count)
            if fewest:
                first = fewest & -fewest
                if fewest != first or not node.needy:
                    waiting.append(node._replace(live=node.live ^ first))
                waiting.append(self._taking(node, first.bit_length() - 1))
            elif not node.needy:
                yield node.taken

    def _taking(self, node, option):
        cover, live, used = self._cover, node.live ^ 1 << option, node.used.copy()
        for entry in range(cover.starts[option], cover.starts[option + 1]):
            item, colour = cover.items.item(entry), cover.colours.item(entry)
            if not colour:
                used[item] += cover.amounts.item(entry)
            room = self._most[item] - used[item]
            if not room:
                live &= ~self._holders[item]
            elif not self._is_simple:
                clashing = cover.colours != colour if colour else cover.amounts > room
                live &= ~as_integer(cover.options_with(clashing & (cover.items == item)))
        needy = [item for item in node.needy if used[item] < self._least[item]]
        return _Subproblem((*node.taken, option), live, used, needy)
