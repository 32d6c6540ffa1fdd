"""The writer of each format. Each is imported only when wanted, as some need slow libraries."""

from collections.abc import Callable, Sequence

from snugfit.core.errors import needing_extra
from snugfit.kinds.protocols import Writer
from snugfit.packing.formats.burrtools import write as burrtools
from snugfit.packing.model import PackingSolution


def writer(format: str, for_solutions: bool) -> Writer:
    if format == "toml":
        from snugfit.packing.formats.toml import toml

        return toml
    if format == "dlx":
        from snugfit.packing.formats.dlx import as_dlx

        return as_dlx
    if format == "npy":
        from snugfit.packing.formats.arrays import solution_file

        return solution_file
    if format == "xmpuzzle":
        return burrtools.solution_file if for_solutions else burrtools.puzzle_file
    with needing_extra("mesh"):
        from snugfit.fabricate import laser, meshes

    solids: dict[str, Writer] = {"stl": meshes.stl, "3mf": meshes.three_mf, "glb": meshes.glb}
    return laser.laser if format == "laser" else solids[format]


def writer_of_several(format: str) -> Callable[[Sequence[PackingSolution]], bytes]:
    """The writer for npy or xmpuzzle, whose solutions cannot be written one by one."""
    from snugfit.packing.formats import arrays

    return arrays.solutions_file if format == "npy" else burrtools.solutions_file
