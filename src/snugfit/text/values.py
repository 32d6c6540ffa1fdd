"""Checks on plain values that come from JSON, TOML or a caller."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from snugfit.core.errors import InputError, quoted

T = TypeVar("T")
LARGEST = 10**18
_NAMES = {str: "text", bool: "true or false", dict: "a table", list: "a list"}


def expect(value: object, wanted: type[T], what: str) -> T:
    if not isinstance(value, wanted):
        raise InputError(f"{what} must be {_NAMES[wanted]}, not {quoted(value)}")
    return value


def entry(table: object, key: str, what: str) -> Any:
    if not isinstance(table, Mapping) or key not in table:
        raise InputError(f"{what} needs {key!r}")
    return table[key]


def integer(value: Any, what: str, least: int = 0, most: int = LARGEST) -> int:
    is_array = getattr(value, "ndim", 0) > 0
    if isinstance(value, bool) or not hasattr(value, "__index__") or is_array:
        raise InputError(f"{what} must be a whole number, not {quoted(value)}")
    number = operator.index(value)
    if not least <= number <= most:
        bounds = f"from {least} to {most:,}"
        if most == LARGEST and number < least:
            bounds = f"at least {least}"
        shown = f" {number}" if abs(number) < LARGEST**2 else ""
        raise InputError(f"{what}{shown} is out of range: it must be {bounds}")
    return number


def sequence(value: object, what: str, length: int | None = None) -> list[Any]:
    if isinstance(value, (str, bytes, Mapping)) or not isinstance(value, Iterable):
        raise InputError(f"{what} must be a list, not {quoted(value)}")
    members = list(value)
    if length is not None and len(members) != length:
        raise InputError(f"{what} must have {length} entries, not {len(members)}")
    return members


def require_at_most(amount: int, limit: int, what: str) -> None:
    """Hold input to a limit. Each is far above real use, and is checked before allocating."""
    if amount > limit:
        shown = f"{amount:,}" if amount < LARGEST else "far more"
        raise InputError(f"too many {what}: the limit is {limit:,}, and this has {shown}")
