"""Pieces as watertight meshes: laid out for printing, or assembled.

`settings.py` says what each keyword measures. Parts for printing make a file for each plate.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
import trimesh

from snugfit.core.errors import InputError
from snugfit.core.search import log
from snugfit.fabricate.bodies import body, corners_and_triangles
from snugfit.fabricate.containers import container_solids
from snugfit.fabricate.pieces import pieces_to_make, puzzle_of, warn_of_losses
from snugfit.fabricate.plates import PlatePosition, laid_out
from snugfit.fabricate.resting import AXES, Rest, best_rest, ways_down
from snugfit.fabricate.settings import BedLike, Settings, settings_of
from snugfit.fabricate.splitting import split_solids
from snugfit.fabricate.three_mf import MeshPart, packaged
from snugfit.fabricate.trays import tray_solid
from snugfit.geometry.cells import Cube, extent
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.grids.prisms import Prisms
from snugfit.geometry.grids.sphere import GRID as SPHERES
from snugfit.packing.model import Packing, PackingSolution
from snugfit.text.wording import listed

_GAP = 5.0  # mm between parts on a plate, which leaves room for their supports
_AS_IT_IS = Rest(np.eye(3), needs_support=False)
_CONTAINER_COLOUR = "#b8bcc4"
# A rotation, so a piece keeps its handedness. glTF has y up, in metres.
_TO_GLTF = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]) / 1000


def _for_printing(
    format: str,
    document: Packing | PackingSolution,
    unit: float = 10,
    clearance: float = 0.2,
    bevel: float | None = None,
    wall: float | None = None,
    bed: BedLike | None = None,
    plate: int | None = None,
    split: bool = False,
) -> list[bytes]:
    settings = settings_of(format, unit, clearance, bevel, wall, bed=bed, plate=plate, split=split)
    plates, title = _on_plates(document, settings), puzzle_of(document).title
    return [_as_stl(parts) if format == "stl" else packaged(parts, title) for parts in plates]


stl, three_mf = partial(_for_printing, "stl"), partial(_for_printing, "3mf")


def _as_stl(parts: list[MeshPart]) -> bytes:
    meshes = [trimesh.Trimesh(part.points, part.triangles, process=False) for part in parts]
    return bytes(trimesh.util.concatenate(meshes).export(file_type="stl"))


def glb(
    solution: PackingSolution,
    unit: float = 10,
    clearance: float = 0.2,
    bevel: float | None = None,
    wall: float | None = None,
) -> bytes:
    settings = settings_of("glb", unit, clearance, bevel, wall)
    puzzle, scene = solution.puzzle, trimesh.Scene()

    def add(name: str, solid: Any, colour: str, opacity: float) -> None:
        points, triangles = corners_and_triangles(solid)
        mesh = trimesh.Trimesh(unit * points @ _TO_GLTF.T, triangles, process=False)
        linear = [(channel / 255) ** 2.2 for channel in bytes.fromhex(colour[1:])]
        paint = trimesh.visual.material.PBRMaterial(
            baseColorFactor=[*linear, opacity],
            metallicFactor=0,
            alphaMode="BLEND" if opacity < 1 else None,
        )
        mesh.visual = trimesh.visual.TextureVisuals(material=paint)
        scene.add_geometry(mesh, geom_name=name)

    for piece in pieces_to_make(solution, "glb"):
        cells, grid = _as_made(piece.cells, puzzle)
        solid = body(cells, grid, settings.inset, settings.bevel / unit)
        # Balls go to the middles of their squares, round which any container stands.
        shift = np.subtract(puzzle.geometry.centre(piece.cells[0]), grid.centre(cells[0]))
        add(piece.label, solid.translate(shift.tolist()), piece.colour, 1.0)
    for name, solid in _container(puzzle, settings).items():
        add(name, solid, _CONTAINER_COLOUR, 0.35)
    return bytes(scene.export(file_type="glb"))


def _container(puzzle: Packing, settings: Settings) -> dict[str, Any]:
    if puzzle.container:
        return container_solids(puzzle, settings.inset, settings.wall / settings.unit)
    # A board's labels are part of the puzzle, so its pieces are no use without it.
    if puzzle.labels and isinstance(puzzle.geometry, Prisms) and extent(puzzle.target)[2] == 1:
        return {"tray": tray_solid(puzzle, puzzle.geometry, settings)}
    return {}


def _as_made(cells: Sequence[Cube], puzzle: Packing) -> tuple[Sequence[Cube], Grid]:
    """A flat toy of balls is solved in squares, but made of balls."""
    if any(piece.balls for piece in puzzle.pieces):
        return [SPHERES.cell_at(cell) for cell in puzzle.geometry.lying_flat(cells)], SPHERES
    return cells, puzzle.geometry


def _on_plates(document: Packing | PackingSolution, settings: Settings) -> list[list[MeshPart]]:
    parts, rests = zip(*_resting_parts(document, settings), strict=True)
    names, shadows = [part.name for part in parts], [part.points[:, :2] for part in parts]
    plates = laid_out(names, shadows, settings, _GAP)
    written = sorted(number for places in plates for number in places)
    if propped := [names[number] for number in written if rests[number].needs_support]:
        log.warning("turn on supports in the slicer for %s", listed(propped, most=30))

    def placed(part: MeshPart, place: PlatePosition) -> MeshPart:
        return part._replace(
            points=np.column_stack([place.of(part.points[:, :2]), part.points[:, 2]])
        )

    return [[placed(parts[n], place) for n, place in places.items()] for places in plates]


def _resting_parts(
    document: Packing | PackingSolution, settings: Settings
) -> Iterator[tuple[MeshPart, Rest]]:
    puzzle, pieces = puzzle_of(document), pieces_to_make(document, "stl")
    bevel = settings.bevel / settings.unit
    if settings.split and _as_made(pieces[0].cells, puzzle)[1].name != "square":
        raise InputError("only pieces of cubes can be split")
    warn_of_losses(pieces, puzzle)

    @cache
    def shaped(shape: tuple[Cube, ...]) -> tuple[Any, Rest]:
        cells, grid = _as_made(shape, puzzle)
        # Bevels are too small to need support, so they have no say in how a piece lies.
        plain, is_round = body(cells, grid, settings.inset), not grid.faces(cells[0])
        rest = best_rest(plain, ways_down(cells, grid), is_round)
        return plain if is_round else body(cells, grid, settings.inset, bevel), rest

    def on_bed(name: str, colour: str, solid: Any, rest: Rest) -> tuple[MeshPart, Rest]:
        points, triangles = corners_and_triangles(solid)
        points = settings.unit * points @ rest.turn.T
        return MeshPart(name, colour, points - points.min(axis=0), triangles), rest

    for piece in pieces:
        shape = tuple(sorted(puzzle.geometry.at_origin(piece.cells)))
        solid, rest = shaped(shape)
        if settings.split and rest.needs_support:
            for number, part in enumerate(split_solids(shape, settings.inset, bevel), 1):
                yield on_bed(f"{piece.name}, part {number}", piece.colour, part, _AS_IT_IS)
        else:
            yield on_bed(piece.name, piece.colour, solid, rest)
    for name, solid in _container(puzzle, settings).items():
        if len(solid.decompose()) > 1:
            log.warning("the %s will print in parts: not all of it is joined", name)
        yield on_bed(name, _CONTAINER_COLOUR, solid, best_rest(solid, AXES))
