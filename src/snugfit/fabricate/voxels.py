"""A mesh file turned into cubes."""

import io
from pathlib import Path
from typing import Any

import numpy as np

from snugfit.core.errors import InputError, located, needing_extra, unknown
from snugfit.core.files import format_of
from snugfit.core.search import log
from snugfit.geometry.cells import Cube, at_origin, patches, reading_order
from snugfit.text.values import integer, require_at_most
from snugfit.text.wording import plural

MESH_FORMATS = ("stl", "obj", "3mf", "ply", "glb")
LARGEST_SIZE = 40
_MOST_BYTES = 200_000_000
_SAMPLES = 64  # at least so many along the longest side, and at least three along a cube's
_MOST_LEAKS = 0.1  # the share of the rays that meet the mesh which may enter it and never leave
_BATCH = 500_000  # pairs of a ray and a triangle that are tried at once
# Rays are a little off centre, so that none runs exactly along an edge of a regular mesh.
_OFF_CENTRE = np.array([0.500137, 0.500291])
# Both are rotations. Layers run downwards; a glTF file has y up, and the others z.
_FROM_Z_UP = np.diag([1.0, -1, -1])
_FROM_Y_UP = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])


def cubes_of_mesh(path: Path, size: int) -> list[Cube]:
    """The cubes that are at least half inside the mesh, when `size` span its longest side.

    The mesh's top is the first layer. Only the largest part that is joined by faces is kept.
    """
    size = integer(size, "the size", 1, LARGEST_SIZE)
    with located(str(path)):
        shares = _shares_inside(_triangles_in(path), size)
        parts = patches([(x, y, z) for x, y, z in np.argwhere(shares >= 0.5).tolist()])
        if not parts:
            raise InputError(f"at size {size} the mesh is too thin to half fill any cube")
    largest = max(parts, key=len)
    if dropped := sum(map(len, parts)) - len(largest):
        log.warning("%s: left out %s not joined to the largest part", path, plural(dropped, "cube"))
    return sorted(at_origin(largest), key=reading_order)


def _triangles_in(path: Path) -> Any:
    if (format := format_of(path)) not in MESH_FORMATS:
        raise unknown("mesh format", format, MESH_FORMATS)
    try:
        with path.open("rb") as stream:
            content = stream.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    require_at_most(len(content), _MOST_BYTES, "bytes in a mesh file")
    with needing_extra("mesh"):
        import trimesh

        if format == "3mf":
            import lxml  # type: ignore[import-untyped]  # noqa: F401
            import networkx  # type: ignore[import-untyped]  # noqa: F401
    if format == "obj":  # or trimesh would want another library to guess a comment's encoding
        content = content.decode(errors="replace").encode()
    try:
        # From memory, so that no other file that this one names is opened.
        scene = trimesh.load(
            io.BytesIO(content), format, force="scene", process=False, skip_materials=True
        )
        placed = (scene.graph[node] for node in scene.graph.nodes_geometry)
        parts = [
            _moved(scene.geometry[name].triangles, matrix)
            for matrix, name in placed
            if isinstance(scene.geometry[name], trimesh.Trimesh)
        ]
    except Exception:  # each of trimesh's readers fails in ways of its own
        raise InputError(f"cannot read it as {format.upper()}") from None
    if not sum(map(len, parts)):
        raise InputError(f"it holds no triangles that can be read as {format.upper()}")
    triangles = np.concatenate(parts)
    if not np.isfinite(triangles).all():
        raise InputError("some of the mesh's coordinates are not numbers")
    return triangles @ (_FROM_Y_UP if format == "glb" else _FROM_Z_UP).T


def _moved(triangles: Any, matrix: Any) -> Any:
    """Transform some triangles. A mirror turns them inside out, so their corners are reversed."""
    moved = triangles @ matrix[:3, :3].T + matrix[:3, 3]
    return moved[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0 else moved


def _shares_inside(triangles: Any, size: int) -> Any:
    """For each cube of a box centred on the mesh, how much of it is inside."""
    low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
    if not (high > low).all():
        raise InputError("the mesh is flat, so it has no inside")
    side = (high - low).max() / size
    cubes = np.maximum(1, np.round((high - low) / side)).astype(int)
    fine = max(3, -(-_SAMPLES // size))
    scaled = ((triangles - (low + high) / 2) / side + cubes / 2) * fine
    votes, leaks = np.zeros(cubes * fine, np.int8), []
    for axes in [0, 1, 2], [1, 2, 0], [2, 0, 1]:
        inside, leak = _cast(scaled[:, :, axes], (cubes * fine)[axes])
        votes += inside.transpose(np.argsort(axes))
        leaks.append(leak)
    if max(leaks) > _MOST_LEAKS:
        raise InputError("the mesh is too open to tell its inside: close its holes first")
    # Rays along two axes outvote one that went through a small hole.
    x, y, z = cubes
    return (votes >= 2).reshape(x, fine, y, fine, z, fine).mean(axis=(1, 3, 5))


def _cast(triangles: Any, shape: Any) -> tuple[Any, float]:
    """Which samples are inside, by rays along the last axis, and the share of rays that leak."""
    corners = triangles[:, :, :2] - _OFF_CENTRE
    first = np.clip(np.ceil(corners.min(axis=1)), 0, shape[:2]).astype(int)
    spans = np.clip(np.floor(corners.max(axis=1)) + 1, 0, shape[:2]).astype(int) - first
    counts = spans.prod(axis=1)
    ends = np.cumsum(counts)
    crossings, windings = np.zeros((2, shape[0], shape[1], shape[2] + 1), np.int32)
    for start in range(0, ends[-1], _BATCH):
        pairs = np.arange(start, min(start + _BATCH, ends[-1]))
        owner = np.searchsorted(ends, pairs, side="right")
        rays = first[owner] + np.stack(divmod(pairs - (ends - counts)[owner], spans[owner, 1]), 1)
        arms = corners[owner] - rays[:, None]
        after, before = np.roll(arms, -1, axis=1), np.roll(arms, 1, axis=1)
        weights = after[..., 0] * before[..., 1] - after[..., 1] * before[..., 0]
        hit = (weights > 0).all(axis=1) | (weights < 0).all(axis=1)
        areas = weights[hit].sum(axis=1)
        depths = (weights[hit] * triangles[owner[hit], :, 2]).sum(axis=1) / areas
        places = (*rays[hit].T, np.clip(np.round(depths), 0, shape[2]).astype(int))
        np.add.at(crossings, places, 1)
        np.add.at(windings, places, np.sign(areas).astype(np.int32))
    crossings, windings = crossings.cumsum(axis=2), windings.cumsum(axis=2)
    # Windings tell the inside of shells that overlap, but only if the triangles all face out.
    inside = np.where(windings[..., -1:] == 0, windings != 0, crossings % 2 == 1)
    met = crossings[crossings[..., -1] > 0, -1]
    return inside[..., :-1], float((met % 2).mean()) if met.size else 0.0
