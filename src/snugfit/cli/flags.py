"""Flags that commands share, in groups. A command takes a group, or a question, as one argument."""

from collections.abc import Callable
from dataclasses import Field, asdict, dataclass, fields, is_dataclass, replace
from functools import cache, wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import typer

from snugfit.core.errors import InputError
from snugfit.core.questions import option
from snugfit.core.search import Search

_FORMS = "A file, -, a catalogue name, a phrase, a puzz.link address or twelve pegs."
PuzzleArgument = Annotated[str, typer.Argument(metavar="PUZZLE", help=_FORMS)]
Puzzles = Annotated[list[str], typer.Argument(metavar="PUZZLE...", help=_FORMS)]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Minutes = Annotated[
    float | None, typer.Option(help="Time limit for each puzzle; fractions allowed.")
]
Convention = Annotated[
    str | None, typer.Option(metavar="default|java", help="How IcoSoku's numbered lines are meant.")
]
_Verbose = Annotated[
    bool,
    typer.Option("--verbose", "-v", help="Show the plan and search figures on standard error."),
]
_NAMED = Parameter.KEYWORD_ONLY
_FORCE = "Let -o replace an input, or a listing that its checkpoint did not write."


@dataclass(frozen=True)
class Limits:
    minutes: Minutes = None
    threads: Annotated[int | None, typer.Option(min=1, help="Cores to use. Default: all.")] = None

    def search(self) -> Search:
        if self.minutes is not None and not self.minutes >= 0:
            raise InputError("--minutes must be a number, 0 or more")
        return Search(None if self.minutes is None else 60 * self.minutes, self.threads)


@dataclass(frozen=True)
class LongRun(Limits):
    checkpoint: Path | None = option(None, "Record progress here; the same command resumes.")
    cluster: str | None = option(None, "Run on this Dask scheduler.", metavar="ADDRESS")

    def search(self) -> Search:
        return replace(super().search(), checkpoint=self.checkpoint, cluster=self.cluster)


@dataclass(frozen=True)
class Choice:
    """What to read from a puzzle's argument."""

    problem: int | None = option(None, "Only this problem, from 0, of a file that holds several.")
    kind: str | None = option(None, "Do not guess the kind of puzzle.")


@dataclass(frozen=True)
class Output:
    path: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write here. The extension picks the format."),
    ] = None
    force: Annotated[bool, typer.Option("--force", help=_FORCE)] = False


def _length(help: str) -> Any:
    return option(None, help, metavar="MM")


@dataclass(frozen=True)
class Measures:
    """The flags that size the parts for a printer or a laser cutter."""

    unit: float | None = _length("For parts: a cube's side. Default: 10.")
    clearance: float | None = _length("For parts: the gap between pieces. Default: 0.2.")
    bevel: float | None = _length(
        "For meshes: the bevel on edges. Default: a twentieth of the unit."
    )
    wall: float | None = _length("For parts: a container's walls, or a cut tray's border.")
    kerf: float | None = _length("For a laser: the width of its cut. Default: 0.15.")
    bed: str | None = option(None, "For parts: the bed in mm. Each plate is a file.", metavar="WxD")
    plate: int | None = option(None, "With --bed: write only this plate, from 1.", metavar="N")
    split: bool = option(False, "For printing: make pieces that need supports in parts that snap.")

    @property
    def given(self) -> dict[str, Any]:
        """The flags that are set, as keywords for `save` and `dumps`."""
        values = asdict(self) | {"split": self.split or None}
        return {name: value for name, value in values.items() if value is not None}


def with_flags(function: Callable[..., int]) -> Callable[..., int]:
    """Put flags in the place of each argument that is a record, and add --verbose."""
    own = signature(function, eval_str=True).parameters
    records: dict[str, Any] = {
        name: each.annotation for name, each in own.items() if is_dataclass(each.annotation)
    }

    @wraps(function)
    def gathering(verbose: bool, **arguments: Any) -> int:
        for name, record in records.items():
            values = {each.name: arguments.pop(each.name) for each in fields(record)}
            arguments[name] = record(**values)
        return function(**arguments)

    flags = [each.replace(kind=_NAMED) for name, each in own.items() if name not in records]
    flags += [flag for record in records.values() for flag in _flags_of(record)]
    flags.append(Parameter("verbose", _NAMED, default=False, annotation=_Verbose))
    # Typer reads both the signature and the annotations.
    vars(gathering)["__signature__"] = signature(function).replace(parameters=flags)
    gathering.__annotations__ = {each.name: each.annotation for each in flags}
    return gathering


@cache
def _flags_of(record: Any) -> list[Parameter]:
    types = get_type_hints(record, include_extras=True)
    return [_flag(each, types[each.name]) for each in fields(record)]


def _flag(field: Field[Any], annotation: Any) -> Parameter:
    if about := field.metadata:  # made by `option`. A question validates its own choices
        name, choices = f"--{field.name.replace('_', '-')}", "|".join(about["choices"])
        flag = typer.Option(name, metavar=choices or about["metavar"], help=about["help"])
        annotation = Annotated[str | None if choices else annotation, flag]
    return Parameter(field.name, _NAMED, default=field.default, annotation=annotation)
