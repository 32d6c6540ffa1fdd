"""Finding the solutions in JSON, however they were printed or saved."""

import json
from collections.abc import Iterator
from typing import Any

from snugfit.text.source import Source


def is_json(source: Source) -> bool:
    return source.text.lstrip().startswith("{")


def json_solutions(source: Source) -> Iterator[tuple[int, Any]]:
    """Each solution, with its line, in anything that `--json` prints or `save` writes."""
    text, decoder = source.text.rstrip(), json.JSONDecoder()
    at, line = 0, 1
    while at < len(text):
        if text[at].isspace():
            line += text[at] == "\n"
            at += 1
            continue
        try:
            value, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise source.error(f"bad JSON: {error.msg}", error.lineno) from None
        except (RecursionError, ValueError):
            raise source.error("bad JSON: too deep a list or too long a number", line) from None
        if not isinstance(value, dict):
            raise source.error("expected a JSON object", line)
        if "solution" in value:
            yield line, value["solution"]
        elif isinstance(value.get("solutions"), list):
            yield from ((line, solution) for solution in value["solutions"])
        elif "status" not in value:
            yield line, value
        line += text.count("\n", at, end)
        at = end
