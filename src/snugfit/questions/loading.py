"""The functions through which puzzles come into being."""

import os
import re
from collections.abc import Iterable
from typing import Any

from snugfit import catalog
from snugfit.core.errors import InputError, located, unknown
from snugfit.core.results import Census
from snugfit.core.search import Search
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.registry import KINDS, kind_named
from snugfit.questions.recognition import foreign_format, kind_of_text
from snugfit.text.source import Source

# One of a file's problems. One that is unfinished must not keep the others from being read.
Problem = Puzzle[Any] | InputError


def load(
    what: str | os.PathLike[str], kind: str | None = None, problem: int | None = None
) -> Puzzle[Any]:
    """A puzzle from a file, `-`, a catalogue name, a phrase, a puzz.link address or twelve pegs.

    The kind is recognised from the content, unless `kind` names it. `problem` picks one, from 0,
    of a file that holds several. Raises InputError.
    """
    return only(load_chosen(what, kind, problem), str(what))


def load_all(what: str | os.PathLike[str], kind: str | None = None) -> list[Puzzle[Any]]:
    """Like `load`, for a file that may hold several puzzles."""
    return all_sound(load_problems(what, kind))


def loads(text: str | bytes, kind: str | None = None) -> Puzzle[Any]:
    """A puzzle from its own text or bytes. This never touches the disk."""
    source = Source.of(text)
    return only(read_all(source, kind), source.name)


def census(kind: str, **options: Any) -> Census:
    """Solve and check every arrangement of a kind of puzzle. Only "icosoku" has a census."""
    return kind_named(kind).census(Search.of(options))


def load_chosen(
    what: str | os.PathLike[str], kind: str | None, problem: int | None
) -> list[Puzzle[Any]]:
    return all_sound(chosen(load_problems(what, kind), problem, str(what)).values())


def load_problems(what: str | os.PathLike[str], kind: str | None = None) -> list[Problem]:
    if what == "-":
        return read_problems(Source.from_stdin(), kind)
    if not isinstance(what, str) or is_on_disk(what):
        return read_problems(Source.from_file(os.fspath(what)), kind)
    if parts := _pieces_in_file(what):
        words, path, on = parts
        with located(_abridged(what)):
            return list(kind_named(kind or "packing").read_in(words, Source.from_file(path), on))
    if puzzles := read_inline(what, kind):
        return list(puzzles)
    if foreign_format(what):
        return read_problems(Source.of(what, _abridged(what)), kind)  # which says what it is
    if "." in what or "/" in what:
        raise InputError("there is no such file", what)
    raise unknown("file or puzzle", what, catalog.names())


def file_read_for(argument: str) -> str | None:
    """The file that loading this argument reads, if it reads one."""
    if is_on_disk(argument):
        return argument
    parts = _pieces_in_file(argument)
    return parts[1] if parts else None


def _pieces_in_file(argument: str) -> tuple[str, str, str] | None:
    """The words up to "in" or "inside", the file that follows, and the word after any "on"."""
    if not (preposition := re.search(" (in|inside) ", argument)):
        return None
    words, rest = argument[: preposition.end(1)], argument[preposition.end() :]
    path, _, on = (rest, "", "") if is_on_disk(rest) else rest.rpartition(" on ")
    return (words, path, on) if path and is_on_disk(path) else None


def read_inline(text: str, kind: str | None = None) -> list[Puzzle[Any]]:
    """The puzzle that a name, phrase, address or list of pegs stands for, or none."""
    if built_in := catalog.find(text):
        return read_all(built_in.source, kind or built_in.kind)
    for each in [kind_named(kind)] if kind else KINDS.values():
        if each.is_inline(text):
            return read_all(Source.of(text, _abridged(text)), each.name)
    return []


def read_all(source: Source, kind: str | None = None) -> list[Puzzle[Any]]:
    return all_sound(read_problems(source, kind))


def read_problems(source: Source, kind: str | None = None) -> list[Problem]:
    with located(source.name):
        if kind:
            return list(kind_named(kind).reader().read(source))
        return list(kind_of_text(source).reader().read_guessed(source))


def all_sound(problems: Iterable[Problem]) -> list[Puzzle[Any]]:
    puzzles = []
    for problem in problems:
        if isinstance(problem, InputError):
            raise problem
        puzzles.append(problem)
    return puzzles


def chosen(problems: list[Problem], wanted: int | None, name: str) -> dict[int, Problem]:
    """The one problem asked for, or all, by number."""
    if wanted is None:
        return dict(enumerate(problems))
    if not 0 <= wanted < len(problems):
        raise InputError(f"its problems are numbered from 0 to {len(problems) - 1}", name)
    return {wanted: problems[wanted]}


def is_range(argument: str) -> bool:
    """Whether it is a phrase with a range of sizes, such as "any tetrominoes in 4x1..20"."""
    return bool(re.search(r" .*[0-9] *(\.\.|\u2026)", argument)) and not is_on_disk(argument)


def is_path(given: object) -> bool:
    """Whether it is a path object, or text that names something on the disk."""
    return isinstance(given, os.PathLike) or (isinstance(given, str) and is_on_disk(given))


def is_on_disk(argument: str) -> bool:
    """Whether it names a file, or a folder that has no built-in puzzle's name."""
    if os.path.isdir(argument):  # noqa: PTH112 - unlike Path, this bears names that are too long
        return argument not in catalog.names()
    return os.path.exists(argument)  # noqa: PTH110


def only(puzzles: list[Puzzle[Any]], name: str) -> Puzzle[Any]:
    if len(puzzles) != 1:
        advice = "pick one with `convert --problem N`, or in Python use load_all"
        raise InputError(f"it holds {len(puzzles)} puzzles; {advice}", name)
    return puzzles[0]


def _abridged(text: str) -> str:
    return text if len(text) < 90 else text[:87] + "..."
