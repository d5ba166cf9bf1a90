"""The highlands' ground: a knoll above a loch, in a ring of mountains."""
import math

from mesh import PAINT, Mesh, Vertex
from noise import fractal, hashed, noise
from vectors import Vec, cos, gradient, mix, rgb, scale, sin, smoothstep

CROFT: Vec = (92, 14)
ISLAND: Vec = (400, -125)


def _bump(x: float, y: float, centre: Vec, radii: Vec) -> float:
    return math.exp(-(((x - centre[0]) / radii[0]) ** 2) - ((y - centre[1]) / radii[1]) ** 2)


def height(x: float, y: float) -> float:
    """The water is at 0."""
    glen = abs(y + 0.26 * x + 110 * sin(x / 5.5)) * (1 if x > 0 else 0.7)  # from the line of the valley floor
    ridges = sum(
        (1 - abs(noise(x / size + 3.3, y / size + 7.1, 60 + i))) ** 2 * size / 1000
        for i, size in enumerate((1000, 430, 190, 80))
    )
    distance = math.hypot(x, y)
    walls = smoothstep(110, 900, glen) * smoothstep(120, 800, distance) + 0.75 * smoothstep(1700, 3400, distance)
    z = -9 + 8 * fractal(x / 130, y / 130, 3, 3) + walls * (50 + 235 * ridges) + 22 * smoothstep(90, 260, glen)
    z += 54 * _bump(x, y, (-20, 5), (135, 150)) + 21 * _bump(x, y, ISLAND, (42, 36)) + 0.5 * noise(x / 9, y / 9, 8)
    return z + (21 - z) * smoothstep(30, 13, math.hypot(x - CROFT[0], y - CROFT[1]))


def slope(x: float, y: float) -> float:
    return math.hypot(height(x + 4, y) - height(x - 4, y), height(x, y + 4) - height(x, y - 4)) / 8


def _color(x: float, y: float, z: float) -> Vec:
    zones = [(0.0, "#a89c78"), (3, "#6c8c58"), (60, "#829458"), (150, "#8e865e"), (250, "#847c78")]
    color = gradient(
        [(level, rgb(text)) for level, text in zones], z + 14 * noise(x / 70, y / 70, 5) * smoothstep(2, 20, z)
    )
    heather = smoothstep(0.1, 0.45, fractal(x / 38, y / 38, 17, 3)) * smoothstep(4, 25, z) * smoothstep(260, 140, z)
    color = mix(color, rgb("#94688c"), 0.75 * heather)
    color = mix(color, rgb("#7a7884"), smoothstep(0.62, 1.0, slope(x, y)))
    color = mix(color, rgb("#f4f6fc"), smoothstep(315, 360, z + 45 * noise(x / 120, y / 120, 6)))
    return scale(color, 0.94 + 0.06 * hashed(int(x), int(y)))


def ground() -> Mesh:
    """Rings that widen with distance, so that facets look alike in size from the knoll."""

    def vertex(ring: int, spoke: int) -> Vertex:
        radius = 4 * 1.068 ** (min(ring, 66) + 0.5 * hashed(ring, spoke) - 0.25) * 1.04 ** max(0, ring - 66)
        heading = 2 * (spoke + ring % 2 / 2 + 0.4 * hashed(spoke, ring, 1))
        x, y = round(radius * sin(heading), 1), round(radius * cos(heading), 1)
        z = round(height(x, y), 1 if radius > 100 else 2)
        return Vertex((x, y, z), _color(x, y, z))

    mesh = Mesh()
    rings = [[vertex(ring, spoke) for spoke in range(180)] for ring in range(18, 136)]
    centre = Vertex((0, 0, height(0, 0)), _color(0, 0, height(0, 0)))
    for i, point in enumerate(rings[0]):
        mesh.add(PAINT, [centre, point, rings[0][i - 1]])
    for number, (inner, outer) in enumerate(zip(rings, rings[1:])):
        for i in range(180):
            a, b, c, d = inner[i - 1], inner[i], outer[i], outer[i - 1]
            for triangle in ((a, b, c), (a, c, d)) if number % 2 else ((a, b, d), (b, c, d)):
                if max(k.position[2] for k in triangle) > -0.5:
                    mesh.add(PAINT, triangle)
    return mesh
