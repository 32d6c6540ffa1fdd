"""Solutions held in arrays read back as the tuples that they stand for."""

import numpy as np
import pytest

from snugfit.kernels.cover.selections import Selections

RAGGED = [(4, 0, 7), (), (2,), (9, 9)]


@pytest.mark.parametrize("count", range(len(RAGGED) + 1))
def test_they_can_be_parted_and_joined(count):
    head, tail = Selections.of(RAGGED[:count]), Selections.of(RAGGED).between(count, len(RAGGED))
    assert (list(head), list(tail)) == (RAGGED[:count], RAGGED[count:])
    joined = Selections.joined([head, tail])
    assert [joined[at] for at in range(len(joined))] == RAGGED


def test_each_path_follows_what_was_taken():
    paths, lengths = np.array([[5, 6, 1], [7, 3, 3], [8, 8, 8]]), np.array([3, 1, 0])
    assert list(Selections.of_paths((0, 2), paths, lengths)) == [(0, 2, 5, 6, 1), (0, 2, 7), (0, 2)]
    assert list(Selections.of_paths((), paths, lengths)) == [(5, 6, 1), (7,), ()]
