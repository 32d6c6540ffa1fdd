"""Clause learning, against the plain search, on problems with bounds and colours."""

import math
from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_search import PlainSearch
from strategies.cover import options

from snugfit.core.search import Search
from snugfit.kernels.cover.learning import ClauseLearning
from snugfit.kernels.cover.problem import Cover

bounds = st.fixed_dictionaries(dict.fromkeys("abc", st.sampled_from([(1, 1), (0, 1), (1, 9)])))


def test_it_finds_just_the_solutions_of_the_plain_search():
    totals = []

    @settings(max_examples=150)
    @given(bounds, st.lists(options("abc", "xy", ("", "1", "2")), max_size=9))
    def agrees(primary, rows):
        cover = Cover.of([*primary.values(), (0, 1), (0, 1)], rows, lambda e: "abcxy".index(e[0]))
        colours = [int(entry[1:] or 0) for row in rows for entry in row]
        cover = replace(cover, colours=np.array(colours, np.int64))
        learning = ClauseLearning(cover, Search())
        expected = sorted(map(sorted, PlainSearch(cover).solutions()))
        assert sorted(map(sorted, learning.solutions(math.inf))) == expected
        assert learning.finished
        totals.append(len(expected))

    agrees()
    assert min(totals) == 0
    assert max(totals) > 5
