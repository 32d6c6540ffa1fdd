"""Gathering values under their keys, in the order in which they come."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups: dict[K, list[V]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def keys_by_value(mapping: Mapping[K, V]) -> dict[V, list[K]]:
    return grouped(zip(mapping.values(), mapping, strict=True))
