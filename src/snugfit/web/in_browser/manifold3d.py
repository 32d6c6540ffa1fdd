"""The part of manifold3d that `fabricate/` uses, on the same library's build for JavaScript.

There is no wheel of it for Pyodide, so the site installs this file under its name.
"""

from __future__ import annotations

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any, Self

import manifold_js  # which the worker's script registers
import numpy as np
from pyodide.ffi import to_js

OpType = SimpleNamespace(Add="Add")
JoinType = SimpleNamespace(Miter="Miter")


def _points(points: Any) -> Any:
    return to_js(np.asarray(points, float).tolist())


class _Wrapper:
    def __init__(self, own: Any) -> None:
        self._own = own

    def __del__(self) -> None:
        self._own.delete()

    @classmethod
    def _of(cls, own: Any) -> Self:
        shape = cls.__new__(cls)
        _Wrapper.__init__(shape, own)
        return shape

    @classmethod
    def batch_boolean(cls, shapes: Iterable[Self], _: str) -> Self:
        return cls._of(getattr(manifold_js, cls.__name__).union(to_js([s._own for s in shapes])))

    def translate(self, by: Any) -> Self:
        return self._of(self._own.translate(_points(by)))

    def simplify(self, tolerance: float) -> Self:
        return self._of(self._own.simplify(tolerance))

    def __add__(self, other: Self) -> Self:
        return self._of(self._own.add(other._own))

    def __sub__(self, other: Self) -> Self:
        return self._of(self._own.subtract(other._own))

    def __xor__(self, other: Self) -> Self:
        return self._of(self._own.intersect(other._own))


class Manifold(_Wrapper):
    @classmethod
    def cube(cls, size: Any) -> Self:
        return cls(manifold_js.Manifold.cube(_points(size)))

    @classmethod
    def sphere(cls, radius: float, segments: int) -> Self:
        return cls(manifold_js.Manifold.sphere(radius, segments))

    @classmethod
    def hull_points(cls, points: Any) -> Self:
        return cls(manifold_js.Manifold.hull(_points(points)))

    @classmethod
    def batch_hull(cls, solids: Iterable[Manifold]) -> Self:
        return cls(manifold_js.Manifold.hull(to_js([each._own for each in solids])))

    def as_original(self) -> Self:
        return self._of(self._own.asOriginal())

    def decompose(self) -> list[Self]:
        return list(map(self._of, self._own.decompose()))

    def is_empty(self) -> bool:
        return bool(self._own.isEmpty())

    def genus(self) -> int:
        return int(self._own.genus())

    def volume(self) -> float:
        return float(self._own.volume())

    def to_mesh64(self) -> SimpleNamespace:
        mesh = self._own.getMesh64()
        points = np.asarray(mesh.vertProperties.to_py()).reshape(-1, mesh.numProp)
        triangles = np.asarray(mesh.triVerts.to_py()).reshape(-1, 3)
        return SimpleNamespace(vert_properties=points, tri_verts=triangles)


class CrossSection(_Wrapper):
    def __init__(self, outlines: Iterable[Any]) -> None:
        super().__init__(manifold_js.CrossSection.new(to_js(list(map(_points, outlines)))))

    @classmethod
    def square(cls, size: Any) -> Self:
        return cls._of(manifold_js.CrossSection.square(_points(size)))

    @classmethod
    def hull_points(cls, points: Any) -> Self:
        return cls._of(manifold_js.CrossSection.hull(_points(points)))

    def offset(self, by: float, join: str, limit: float) -> Self:
        return self._of(self._own.offset(by, join, limit))

    def bounds(self) -> tuple[float, ...]:
        box = self._own.bounds()
        return (*box.min, *box.max)

    def extrude(self, height: float) -> Manifold:
        return Manifold(self._own.extrude(height))

    def to_polygons(self) -> list[Any]:
        return list(self._own.toPolygons().to_py())
