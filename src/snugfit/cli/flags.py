"""Flags that commands share, in groups. A command takes a group, or a question, as one argument."""

from collections.abc import Callable
from dataclasses import Field, asdict, dataclass, fields, is_dataclass
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from snugfit.core.errors import InputError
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
    checkpoint: Annotated[
        Path | None, typer.Option(help="Record progress here; the same command resumes.")
    ] = None
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")
    ] = None

    def search(self) -> Search:
        search = super().search()
        search.checkpoint, search.cluster = self.checkpoint, self.cluster
        return search


@dataclass(frozen=True)
class Choice:
    """What to read from a puzzle's argument."""

    problem: Annotated[
        int | None, typer.Option(help="Only this problem, from 0, of a file that holds several.")
    ] = None
    kind: Annotated[str | None, typer.Option(help="Do not guess the kind of puzzle.")] = None


@dataclass(frozen=True)
class Output:
    path: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write here. The extension picks the format."),
    ] = None
    force: Annotated[bool, typer.Option("--force", help=_FORCE)] = False


def _length(help: str) -> Any:
    return typer.Option(metavar="MM", help=help)


@dataclass(frozen=True)
class Measures:
    """Of parts for a printer or a laser cutter."""

    unit: Annotated[float | None, _length("For parts: a cube's side. Default: 10.")] = None
    clearance: Annotated[
        float | None, _length("For parts: the gap between pieces. Default: 0.2.")
    ] = None
    bevel: Annotated[
        float | None, _length("For meshes: the bevel on edges. Default: a twentieth of the unit.")
    ] = None
    wall: Annotated[
        float | None, _length("For parts: a container's walls, or a cut tray's border.")
    ] = None
    kerf: Annotated[float | None, _length("For a laser: the width of its cut. Default: 0.15.")] = (
        None
    )
    bed: Annotated[
        str | None,
        typer.Option(metavar="WxD", help="For parts: the bed in mm. Each plate is a file."),
    ] = None
    plate: Annotated[
        int | None, typer.Option(metavar="N", help="With --bed: write only this plate, from 1.")
    ] = None

    @property
    def given(self) -> dict[str, Any]:
        """As keywords of `save` and `dumps`."""
        return {name: value for name, value in asdict(self).items() if value is not None}


def with_flags(function: Callable[..., int]) -> Callable[..., int]:
    """Put flags in the place of each argument that is a record, and add --verbose."""
    own = signature(function, eval_str=True).parameters
    records: dict[str, Any] = {
        name: each.annotation for name, each in own.items() if is_dataclass(each.annotation)
    }

    @wraps(function)
    def gathering(verbose: bool, **arguments: Any) -> int:
        for name, record in records.items():
            arguments[name] = record(
                **{each.name: arguments.pop(each.name) for each in fields(record)}
            )
        return function(**arguments)

    flags = [
        each.replace(kind=Parameter.KEYWORD_ONLY)
        for name, each in own.items()
        if name not in records
    ]
    flags += [_flag(each) for record in records.values() for each in fields(record)]
    flags.append(Parameter("verbose", Parameter.KEYWORD_ONLY, default=False, annotation=_Verbose))
    # Typer reads both the signature and the annotations.
    vars(gathering)["__signature__"] = signature(function).replace(parameters=flags)
    gathering.__annotations__ = {each.name: each.annotation for each in flags}
    return gathering


def _flag(field: Field[Any]) -> Parameter:
    annotation: Any = field.type
    if field.metadata:  # a question's field, which validates its own value
        choices = "|".join(field.metadata["choices"]) or None
        option = typer.Option(
            f"--{field.name.replace('_', '-')}", metavar=choices, help=field.metadata["help"]
        )
        annotation = Annotated[str | None if choices else field.type, option]
    return Parameter(
        field.name, Parameter.KEYWORD_ONLY, default=field.default, annotation=annotation
    )
