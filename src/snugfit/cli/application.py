"""The application with its commands, which register themselves as they are imported."""

from copy import copy

import typer

from snugfit.cli import commands  # noqa: F401
from snugfit.cli.app import app


def application(wanted: str = "") -> typer.Typer:
    """The application, with just the wanted command if that is one: each takes time to set up."""
    if own := [each for each in app.registered_commands if each.name == wanted]:
        alone = copy(app)
        alone.registered_commands = own
        return alone
    from snugfit.cli import (  # noqa: F401
        advice,
        classic,
        convert,
        design,
        generate,
        optimise,
        sequence,
    )

    return app
