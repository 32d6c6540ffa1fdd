"""Ways to say what form a JSON value must have. Each raises InputError, naming the place."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from snugfit.core.errors import InputError, quoted, unknown
from snugfit.text.values import LARGEST, entry, expect, integer, sequence

# It is given a value, and a name for that value such as "sketch.pieces[2]".
Form = Callable[[object, str], object]


def text(value: object, place: str) -> None:
    expect(value, str, place)


def flag(value: object, place: str) -> None:
    expect(value, bool, place)


def whole(value: object, place: str) -> None:
    integer(value, place, -LARGEST)


def text_or_whole(value: object, place: str) -> None:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(f"{place} must be text or a whole number, not {quoted(value)}")


def null_or(form: Form) -> Form:
    def check(value: object, place: str) -> None:
        if value is not None:
            form(value, place)

    return check


def list_of(form: Form, length: int | None = None) -> Form:
    def check(value: object, place: str) -> None:
        for index, member in enumerate(sequence(value, place, length)):
            form(member, f"{place}[{index}]")

    return check


def table_of(key_form: Form, form: Form) -> Form:
    def check(value: object, place: str) -> None:
        for key, member in expect(value, dict, place).items():
            key_form(key, f"a key of {place}")
            form(member, f"{place}[{quoted(key)}]")

    return check


def record(
    required: Mapping[str, Form], optional: Mapping[str, Form] | None = None, closed: bool = False
) -> Form:
    """Further keys are passed over, unless it is `closed`."""
    forms = {**required, **(optional or {})}

    def check(value: object, place: str) -> None:
        table = expect(value, dict, place)
        for key in required:
            entry(table, key, place)
        for key, member in table.items():
            if key in forms:
                forms[key](member, f"{place}.{key}")
            elif closed:
                raise unknown(f"key of {place}", key, forms)

    return check
