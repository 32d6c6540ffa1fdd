"""The built-in puzzles: data files in the public formats, in a folder for each kind."""

import os
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from snugfit.catalog.blocking import what_is_blocked, with_blocked
from snugfit.text.source import Source

_FOLDER = Path(__file__).parent
_TOYS = _FOLDER / "packing/toys"


def names() -> list[str]:
    """The built-in puzzles' names, by kind, and with their numbers in order."""

    def order(name: str) -> tuple[str, str]:
        return _kind_of(_files()[name]), re.sub(r"\d+", lambda number: number[0].zfill(4), name)

    return sorted(_files(), key=order)


class BuiltIn(NamedTuple):
    kind: str
    source: Source


def find(name: str) -> BuiltIn | None:
    name = name.lower()
    path = _file_named(name)
    text = path and with_blocked(path.read_text("utf-8"), name)
    return BuiltIn(_kind_of(path), Source(name, text)) if path and text else None


def kind_named(name: str) -> str | None:
    """The kind of the built-in puzzle that has this name, if one has."""
    path = _file_named(name)
    return _kind_of(path) if path else None


def asks_for(name: str) -> str | None:
    """What may follow the name after a colon: a "date", or "blockers"."""
    return what_is_blocked(_files()[name].read_text("utf-8"))


def shelf_of(name: str) -> str:
    """The name of a built-in puzzle's folder, such as "toys"."""
    return _files()[name].parent.name


@cache
def toy_names() -> list[str]:
    """The built-in puzzles that also name their sets of pieces, which are all polyominoes."""
    return sorted(path.stem for path in _TOYS.glob("*.toml"))


def toy_text(name: str) -> str:
    return (_TOYS / f"{name}.toml").read_text("utf-8")


def _file_named(name: str) -> Path | None:
    return _files().get(name.lower().partition(":")[0].replace("_", "-"))


def _kind_of(path: Path) -> str:
    return path.relative_to(_FOLDER).parts[0]


@cache
def _files() -> dict[str, Path]:
    paths = (Path(folder, name) for folder, _, names in os.walk(_FOLDER) for name in names)
    return {path.stem: path for path in paths if path.suffix in (".txt", ".toml")}
