"""IcoSoku: dotted tiles on the faces of an icosahedron."""

from importlib import import_module

from snugfit.core.kind import Kind
from snugfit.core.results import Census
from snugfit.core.search import Search
from snugfit.kinds.icosoku import read
from snugfit.kinds.icosoku.sketch import IcoSokuSketch


def _census(search: Search) -> Census:
    from snugfit.kinds.icosoku.census import census

    return census(search)


KIND = Kind(
    "icosoku",
    "IcoSoku",
    read.recognises,
    read.read,
    read.is_pegs,
    census=_census,
    sketch=IcoSokuSketch,
    generator=lambda: import_module(f"{__name__}.generate").generate,
    generates_unique=False,
)
