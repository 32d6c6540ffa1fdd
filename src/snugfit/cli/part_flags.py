"""The flags that size parts for a printer or a laser cutter, shared by the commands with `-o`."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

PartSettings = dict[str, Any]  # the flags that were given, as keywords of `save` and `dumps`


def _length(help: str) -> Any:
    return Annotated[float | None, typer.Option(metavar="MM", help=help)]


_FLAGS = {
    "unit": _length("For parts: a cube's side. Default: 10."),
    "clearance": _length("For parts: the gap between pieces. Default: 0.2."),
    "bevel": _length("For meshes: the bevel on edges. Default: a twentieth of the unit."),
    "wall": _length("For parts: a container's walls, or a cut tray's border."),
    "kerf": _length("For a laser: the width of its cut. Default: 0.15."),
    "bed": Annotated[
        str | None,
        typer.Option(metavar="WxD", help="For parts: the bed in mm. Each plate is a file."),
    ],
    "plate": Annotated[
        int | None, typer.Option(metavar="N", help="With --bed: write only this plate, from 1.")
    ],
}


def with_part_flags(function: Callable[..., int]) -> Callable[..., int]:
    """Put the flags in the place of a command's keyword-only `settings`, which gathers them."""

    @wraps(function)
    def gathering(**arguments: Any) -> int:
        given = {name: value for name in _FLAGS if (value := arguments.pop(name, None)) is not None}
        return function(**arguments, settings=given)

    own = dict(signature(function, eval_str=True).parameters)
    del own["settings"]
    flags = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in _FLAGS.items()
    ]
    # Typer reads both the signature and the annotations.
    shown = signature(function).replace(parameters=[*own.values(), *flags])
    vars(gathering)["__signature__"] = shown
    gathering.__annotations__ = {name: each.annotation for name, each in shown.parameters.items()}
    return gathering
