"""Bakes light into vertex colours, as a level's artist would: sky, sun and lamps, shadowed through a grid of voxels."""
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from mesh import Mesh, Vertex, face_normal
from vectors import Vec, add, direction, dot, mix, scale, sub

CELL = 0.4
REACH = 34  # only what is this near to the origin blocks light
AROUND = [direction(heading + pitch, pitch) for pitch in (-50, 0, 50) for heading in range(0, 360, 72)]


@dataclass(frozen=True)
class Lamp:
    position: Vec
    color: Vec  # linear
    reach: float


@dataclass(frozen=True)
class Light:
    """Its colours are linear, but for the haze."""

    sky: Vec
    ground: Vec
    sun: Vec = (0, 0, 0)
    to_sun: Vec = (0, 0, 1)
    lamps: Sequence[Lamp] = ()
    haze: Vec = (0, 0, 0)
    haze_distance: float = math.inf


def _unit(v: Vec) -> Vec:
    return scale(v, 1 / max(math.sqrt(dot(v, v)), 1e-12))


class _Voxels:
    def __init__(self, polygons: Sequence[Sequence[Vertex]]) -> None:
        self.full: set[tuple[float, float, float]] = set()
        for polygon in polygons:
            points = [vertex.position for vertex in polygon]
            if max(abs(n) for point in points for n in point) < REACH:
                for b, c in zip(points[1:], points[2:]):
                    self._fill(points[0], b, c)

    def _fill(self, a: Vec, b: Vec, c: Vec) -> None:
        steps = 1 + int(max(math.dist(a, b), math.dist(a, c)) / CELL)
        (ux, uy, uz), (vx, vy, vz) = scale(sub(b, a), 1 / steps), scale(sub(c, a), 1 / steps)
        self.full.update(
            ((a[0] + i * ux + j * vx) // CELL, (a[1] + i * uy + j * vy) // CELL, (a[2] + i * uz + j * vz) // CELL)
            for i in range(steps + 1)
            for j in range(steps + 1 - i)
        )

    def clear(self, start: Vec, towards: Vec, steps: int) -> bool:
        (x, y, z), (dx, dy, dz) = scale(start, 1 / CELL), towards
        return not any(((x + i * dx) // 1, (y + i * dy) // 1, (z + i * dz) // 1) in self.full for i in range(steps))


def _light_at(point: Vec, normal: Vec, light: Light, voxels: _Voxels) -> Vec:
    near, start = max(abs(n) for n in point) < REACH, add(point, scale(normal, 1.5 * CELL))
    rays = [ray for ray in AROUND if near and dot(ray, normal) > 0]
    openness = sum(voxels.clear(start, ray, 5) for ray in rays) / len(rays) if rays else 1
    total = scale(mix(light.ground, light.sky, (1 + normal[2]) / 2), 0.4 + 0.6 * openness)
    facing = dot(normal, light.to_sun)
    if facing > 0 and any(light.sun):
        starts = [add(start, scale(ray, 0.15)) for ray in AROUND[5:10:2]]
        seen = sum(voxels.clear(each, light.to_sun, 36) for each in starts) / 3 if near else 1
        total = add(total, scale(light.sun, facing * seen))
    for lamp in light.lamps:
        distance = math.dist(lamp.position, point)
        if distance < lamp.reach:
            facing = max(0, 0.25 + 0.75 * dot(normal, _unit(sub(lamp.position, point))))
            total = add(total, scale(lamp.color, facing * (1 - distance / lamp.reach) ** 2))
    return total


def bake(mesh: Mesh, light: Light, smooth: Collection[str] = (), skip: Collection[str] = ()) -> None:
    """The materials in `smooth` share normals between faces; those in `skip` neither take light nor block it."""
    parts = {name: polygons for name, polygons in mesh.parts.items() if name not in skip}
    voxels = _Voxels([polygon for polygons in parts.values() for polygon in polygons])
    shared: dict[Vec, Vec] = {}
    for polygon in (polygon for name in smooth for polygon in parts.get(name, [])):
        for vertex in polygon:
            shared[vertex.position] = add(shared.get(vertex.position, (0, 0, 0)), face_normal(polygon))
    known: dict[tuple[Vec, Vec], Vec] = {}

    def lit(vertex: Vertex, normal: Vec) -> Vertex:
        key = vertex.position, tuple(round(n, 2) for n in _unit(normal))
        if key not in known:
            known[key] = _light_at(*key, light, voxels)
        color = tuple(min(1, c * amount ** (1 / 2.2)) for c, amount in zip(vertex.color, known[key]))
        haze = 1 - math.exp(-math.hypot(*vertex.position) / light.haze_distance)
        return replace(vertex, color=tuple(round(c, 2) for c in mix(color, light.haze, haze)))

    for name, polygons in parts.items():
        for polygon in polygons:
            flat = face_normal(polygon)
            polygon[:] = [lit(vertex, shared[vertex.position] if name in smooth else flat) for vertex in polygon]
