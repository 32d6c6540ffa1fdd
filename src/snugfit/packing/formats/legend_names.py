"""A piece's name as it stands in a legend's line, such as `A B = Y`."""

import json
from collections.abc import Collection
from contextlib import suppress

_PADDING = ' \t,;"'  # what editors and spreadsheets add or remove at the ends of a line


def written(name: str) -> str:
    """Quote a name if its ends would be lost, or its backticks be read as Markdown's fence."""
    is_safe = name == name.strip(_PADDING) and "```" not in name
    return name if is_safe else json.dumps(name, ensure_ascii=False)


def name_in(text: str, names: Collection[str]) -> str:
    """The name that the text after the `=` means, or else that text without any comment."""
    text = text.strip()
    if text.startswith('"'):
        with suppress(ValueError):
            if (name := json.JSONDecoder().raw_decode(text)[0]) in names:
                return str(name)
    if text in names:
        return text
    for meant in (text.strip(_PADDING), text.rpartition("#")[0], text.partition("#")[0]):
        # A name may have been saved without quotes, and have lost its ends.
        bare = meant.strip(_PADDING)
        alike = [name for name in names if name.strip(_PADDING) == bare]
        if bare and len(alike) == 1:
            return alike[0]
    return bare
