"""Shapes with enough vertices to hold a bake, and the cards that blended effects are drawn on."""
import math
from collections.abc import Callable, Sequence

from mesh import PAINT, Mesh, Vertex
from noise import Chance, hashed
from vectors import WHITE, Vec, add, cos, cross, mix, scale, sin, sub, unit


def panel(mesh: Mesh, origin: Vec, across: Vec, up: Vec, color: Vec, material: str = PAINT, step: float = 1.2) -> None:
    """A grid of quads, whose normal is the cross product of `across` and `up`."""
    columns, rows = (max(1, round(math.hypot(*side) / step)) for side in (across, up))
    for i in range(columns):
        for j in range(rows):
            places = ((i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1))
            points = [add(origin, add(scale(across, a / columns), scale(up, b / rows))) for a, b in places]
            mesh.face(points, color, material)


def block(mesh: Mesh, low: Vec, high: Vec, color: Vec, material: str = PAINT, step: float = 1.6) -> None:
    """A box without the side that faces north, away from every camera."""
    w, d, h = sub(high, low)
    x, y, z = (w, 0, 0), (0, d, 0), (0, 0, h)
    sides = [(low, x, z), (add(low, x), y, z), (low, z, y), (add(low, z), x, y)]
    for origin, across, up in sides + [(low, y, x)] * (low[2] > 1):
        panel(mesh, origin, across, up, color, material, step)


def land(
    mesh: Mesh,
    height: Callable[[float, float], float],
    color: Callable[[Vec], Vec],
    material: Callable[[Vec], str],
    texture_metres: float = 0,
) -> None:
    """Fine at the origin and coarse towards the horizon."""

    def vertex(i: int, j: int) -> Vertex:
        x = round(6.5 * math.sinh((i + 0.5 * hashed(i, j) - 0.25) / 9), 2)
        y = round(3 + 7 * math.sinh((j + 0.5 * hashed(j, i, 1) - 0.25) / 10), 2)
        point = (x, y, round(height(x, y), 2))
        return Vertex(point, color(point), (x / texture_metres, y / texture_metres) if texture_metres else None)

    rows = [[vertex(i, j) for i in range(-35, 36)] for j in range(-11, 43)]
    for near, far in zip(rows, rows[1:]):
        for a, b, c, d in zip(near, near[1:], far[1:], far):
            if abs(a.position[0]) < 16 + 1.3 * a.position[1]:
                for triangle in ((a, b, c), (a, c, d)):
                    mesh.add(material(triangle[0].position), triangle)


def limb(mesh: Mesh, path: Sequence[Vec], radii: Vec, color: Vec, material: str = PAINT, sides: int = 6) -> None:
    """A tube along a path, from the first radius to the second."""
    rings = []
    side: Vec = (0.1, 1, 0.2)
    for i, point in enumerate(path):
        axis = unit(sub(path[min(i + 1, len(path) - 1)], path[max(i - 1, 0)]))
        u = unit(cross(side, axis))
        side, radius = cross(axis, u), radii[0] + (radii[1] - radii[0]) * i / (len(path) - 1)
        turn = [360 * k / sides for k in range(sides)]
        rings.append([add(point, add(scale(u, radius * cos(a)), scale(side, radius * sin(a)))) for a in turn])
    mesh.loft(rings, color, material)


def arc(centre: Vec, radii: Vec, start: float, end: float, steps: int) -> list[Vec]:
    """Points in an upright plane that faces south."""
    angles = (start + (end - start) * i / steps for i in range(steps + 1))
    return [add(centre, (radii[0] * cos(a), 0, radii[1] * sin(a))) for a in angles]


def ring(mesh: Mesh, centre: Vec, radii: Vec, color: Vec, material: str, inner: Vec | None = None) -> None:
    """A level band between two radii. `inner` is the colour of the inside edge."""
    for k in range(32):
        places = ((0, k), (1, k), (1, k + 1), (0, k + 1))
        vertices = [
            Vertex(
                add(centre, (radii[r] * cos(11.25 * a), radii[r] * sin(11.25 * a), 0)), color if r else inner or color
            )
            for r, a in places
        ]
        mesh.add(material, vertices if radii[0] else vertices[:3])


def card(mesh: Mesh, centre: Vec, right: Vec, up: Vec, color: Vec, material: str, repeats: Vec = (1, 1)) -> None:
    places = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    mesh.add(
        material,
        [
            Vertex(
                add(centre, add(scale(right, a), scale(up, b))),
                color,
                (repeats[0] * (1 + a) / 2, repeats[1] * (1 - b) / 2),
            )
            for a, b in places
        ],
    )


def halo(mesh: Mesh, centre: Vec, radius: float, color: Vec) -> None:
    card(mesh, add(centre, (0, -0.35 * min(radius, 1), 0)), (radius, 0, 0), (0, 0, radius), color, "halo")


def shaft(mesh: Mesh, foot: Vec, top: Vec, width: float, color: Vec) -> None:
    """A beam of light in dusty air."""
    card(mesh, mix(foot, top, 0.55), (width, 0, 0), scale(sub(top, foot), 0.62), color, "shaft")


def tuft(mesh: Mesh, at: Vec, size: float, chance: Chance, color: Vec, material: str, spread: float = 0.5) -> None:
    """Blades of grass or reed, for a double-sided material."""
    for _ in range(6):
        foot = add(at, (chance.between(-0.15, 0.15), chance.between(-0.15, 0.15), -0.05))
        lean = (chance.between(-spread, spread), chance.between(-spread, spread), chance.between(0.6, 1))
        half, dark = 0.025 + 0.02 * size, scale(color, 0.65)
        base = [Vertex(add(foot, (side, 0, 0)), dark) for side in (-half, half)]
        mesh.add(material, [*base, Vertex(add(foot, scale(lean, size)), color)])


def fronds(mesh: Mesh, at: Vec, length: float, chance: Chance, color: Vec, material: str, count: int = 9) -> None:
    """A palm's crown or a fern, for a double-sided material."""
    for k in range(count):
        heading, rise = 360 * k / count + chance.between(-15, 15), chance.between(0.55, 1.35)
        out, side = (sin(heading), cos(heading), 0), (cos(heading), -sin(heading), 0)
        stations = [(t / 4, (0.01, 0.11, 0.13, 0.09, 0.004)[t]) for t in range(5)]
        spine = [add(at, add(scale(out, length * t), (0, 0, length * t * (rise - 1.05 * t)))) for t, _ in stations]
        tint = scale(color, chance.between(0.85, 1))
        for hand in (-1, 1):
            edge = [
                add(p, add(scale(side, hand * length * w), (0, 0, -0.5 * length * w)))
                for p, (_, w) in zip(spine, stations)
            ]
            for i in range(4):
                mesh.face([spine[i], edge[i], edge[i + 1], spine[i + 1]][::hand], tint, material)


def boulder(mesh: Mesh, at: Vec, size: float, chance: Chance, color: Vec = WHITE, material: str = PAINT) -> None:
    radii = (size * chance.between(0.9, 1.3), size, size * chance.between(0.6, 0.9))
    mesh.blob(add(at, (0, 0, 0.25 * size)), radii, chance, scale(color, 0.8), color, material, sides=5, rough=0.2)
