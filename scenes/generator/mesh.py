"""Flat-shaded polygons with vertex colours, and the solids that models are made of."""
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from noise import Chance
from vectors import WHITE, Vec, add, cos, cross, dot, mix, scale, sin, sub, turned, unit

PAINT = "paint"  # the plain white material, for parts that take all their colour from their vertices


@dataclass(frozen=True)
class Vertex:
    position: Vec
    color: Vec
    uv: Vec | None = None
    normal: Vec | None = None  # without one, the faces are flat


class Mesh:
    def __init__(self) -> None:
        self.parts: dict[str, list[list[Vertex]]] = {}

    def add(self, material: str, vertices: Sequence[Vertex]) -> None:
        self.parts.setdefault(material, []).append(list(vertices))

    def face(self, points: Sequence[Vec], color: Vec = WHITE, material: str = PAINT) -> None:
        """Counter-clockwise from the front."""
        self.add(material, [Vertex(p, color) for p in points])

    def include(self, other: "Mesh", at: Vec = (0, 0, 0), heading: float = 0) -> None:
        for material, polygons in other.parts.items():
            for polygon in polygons:
                self.add(material, [replace(v, position=add(turned(v.position, heading), at)) for v in polygon])

    def loft(
        self, rings: Sequence[Sequence[Vec]], color: Vec = WHITE, material: str = PAINT, caps: bool = True
    ) -> None:
        """Skins rings that run counter-clockwise as seen from beyond the last one."""
        for near, far in zip(rings, rings[1:]):
            for i in range(len(near)):
                vertices = (near[i - 1], near[i], far[i], far[i - 1])
                self.face(list(dict.fromkeys(vertices)), color, material)
        for ring in (rings[0][::-1], rings[-1]) if caps else ():
            if len(set(ring)) > 2:
                self.face(ring, color, material)

    def box(self, low: Vec, high: Vec, color: Vec = WHITE, material: str = PAINT) -> None:
        self.loft([rectangle(low[0], low[1], high[0], high[1], z) for z in (low[2], high[2])], color, material)

    def lathe(
        self, at: Vec, profile: Sequence[tuple[float, float]], color: Vec = WHITE, material: str = PAINT, sides: int = 8
    ) -> None:
        """The profile is (radius, height), from the bottom up."""
        turn = [360 * (i + 0.5) / sides for i in range(sides)]
        self.loft([[add(at, (r * cos(a), r * sin(a), z)) for a in turn] for r, z in profile], color, material)

    def rod(
        self,
        start: Vec,
        end: Vec,
        radius: float,
        color: Vec = WHITE,
        material: str = PAINT,
        sides: int = 5,
        taper: float = 1,
    ) -> None:
        axis = unit(sub(end, start))
        u = unit(cross((0, 1, 0) if abs(axis[2]) > 0.9 else (0, 0, 1), axis))
        v = cross(axis, u)
        ring = [add(scale(u, cos(360 * i / sides)), scale(v, sin(360 * i / sides))) for i in range(sides)]
        self.loft(
            [[add(at, scale(p, r)) for p in ring] for at, r in ((start, radius), (end, radius * taper))],
            color,
            material,
        )

    def extrude(
        self,
        side_view: Sequence[tuple[float, float]],
        left: float,
        right: float,
        color: Vec = WHITE,
        material: str = PAINT,
    ) -> None:
        """The outline is (y, z), counter-clockwise as seen from the east."""
        self.loft([[(x, y, z) for y, z in side_view] for x in (left, right)], color, material)

    def blob(
        self,
        centre: Vec,
        radii: Vec,
        chance: Chance,
        under: Vec,
        over: Vec,
        material: str = PAINT,
        sides: int = 7,
        rough: float = 0.14,
    ) -> None:
        """A lumpy ball of triangles, shading from one colour below to another above."""

        def vertex(heading: float, pitch: float) -> Vertex:
            r = chance.between(1 - rough, 1 + rough)
            offset = (
                radii[0] * r * cos(heading) * cos(pitch),
                radii[1] * r * sin(heading) * cos(pitch),
                radii[2] * r * sin(pitch),
            )
            return Vertex(add(centre, offset), mix(under, over, (1 + sin(pitch)) / 2))

        rings = [
            [vertex(360 * (i + row / 2) / sides, pitch) for i in range(sides)]
            for row, pitch in enumerate((-45, -8, 26, 58))
        ]
        bottom, top = vertex(0, -90), vertex(0, 90)
        for i in range(sides):
            self.add(material, [bottom, rings[0][i], rings[0][i - 1]])
            self.add(material, [top, rings[-1][i - 1], rings[-1][i]])
            for lower, upper in zip(rings, rings[1:]):
                self.add(material, [lower[i - 1], lower[i], upper[i - 1]])
                self.add(material, [lower[i], upper[i], upper[i - 1]])

    def shade(self, amount: Callable[[Vec], float]) -> None:
        """Bakes occlusion into the colours."""
        for polygons in self.parts.values():
            for polygon in polygons:
                polygon[:] = [replace(v, color=scale(v.color, amount(v.position))) for v in polygon]

    def map_texture(self, material: str, metres: float) -> None:
        """Lays a texture flat on each polygon, upright on walls and roofs."""
        for polygon in self.parts.get(material, []):
            normal = unit(face_normal(polygon))
            right = unit(cross((0, 0, 1), normal)) if abs(normal[2]) < 0.98 else (1, 0, 0)
            up = cross(normal, right) if abs(normal[2]) < 0.98 else (0, 1, 0)
            polygon[:] = [
                replace(k, uv=(dot(k.position, right) / metres, -dot(k.position, up) / metres)) for k in polygon
            ]


def rectangle(west: float, south: float, east: float, north: float, z: float) -> list[Vec]:
    return [(west, south, z), (east, south, z), (east, north, z), (west, north, z)]


def _turn(a: Vec, b: Vec, c: Vec) -> Vec:
    return cross(sub(b, a), sub(c, a))


def face_normal(polygon: Sequence[Vertex]) -> Vec:
    """Its length is twice the area of the polygon's first triangle."""
    return _turn(*(vertex.position for vertex in polygon[:3]))


def _is_ear(points: list[Vec], tip: int, normal: Vec) -> bool:
    """Whether the vertex is convex, with no other vertex in the triangle that it makes with its neighbours."""
    a, b, c = points[tip - 1], points[tip], points[(tip + 1) % len(points)]
    if dot(_turn(a, b, c), normal) <= 0:
        return False
    others = (point for point in points if point not in (a, b, c))
    return not any(all(dot(_turn(*edge, p), normal) >= 0 for edge in ((a, b), (b, c), (c, a))) for p in others)


def triangulate(polygon: Sequence[Vertex]) -> list[tuple[Vertex, Vertex, Vertex]]:
    """Clips ears, since a polygon may be concave. What has no ear becomes a fan."""
    left, points = list(polygon), [vertex.position for vertex in polygon]
    normal = reduce(add, (_turn(points[0], b, c) for b, c in zip(points[1:], points[2:])))
    triangles = []
    while len(left) > 3:
        tip = next((i for i in range(1, len(left)) if _is_ear(points, i, normal)), None)
        if tip is None:
            break
        triangles.append((left[tip - 1], left[tip], left[(tip + 1) % len(left)]))
        del left[tip], points[tip]
    return triangles + [(left[0], b, c) for b, c in zip(left[1:], left[2:])]
