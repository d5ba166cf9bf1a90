"""The avenue's ground. It runs north up the hill, and a level side street crosses it near the bottom."""
from collections.abc import Callable

from mesh import PAINT, Mesh, Vertex
from noise import hashed, noise
from vectors import WHITE, Vec, gradient, rgb, scale, smoothstep

KERB, FRONTAGE, KERB_HEIGHT = 6.25, 10.0, 0.14
SIDE_SOUTH, SIDE_NORTH, SIDE_END = 11.25, 18.75, 80.0
SIDE_FRONTS = (7.5, 22.5)
SOUTH_END, NORTH_END = -30.0, 110.0
SLAB = 1.25

# The slope changes only at multiples of 5 m, where every cell of the ground has an edge.
_PROFILE: list[tuple[float, Vec]] = [
    (25, (0,)),
    (30, (0.25,)),
    (35, (0.75,)),
    (90, (8.2,)),
    (100, (9.1,)),
    (105, (9.3,)),
]
_MARKING = rgb("#dedacc")


def height(y: float) -> float:
    return gradient(_PROFILE, y)[0]


def _cuts(start: float, end: float, step: float) -> list[tuple[float, float]]:
    edges = [start, *(step * i for i in range(int(start // step) + 1, -int(-end // step))), end]
    return list(zip(edges, edges[1:]))


def _patch(
    mesh: Mesh, area: Vec, cell: Vec, lift: float, material: str, color: Callable[[float, float, Vec], Vec]
) -> None:
    """The area is (west, south, east, north). `color` gets a vertex's X and Y, then the centre of its cell."""
    for south, north in _cuts(area[1], area[3], cell[1]):
        for west, east in _cuts(area[0], area[2], cell[0]):
            centre = ((west + east) / 2, (south + north) / 2)
            corners = ((west, south), (east, south), (east, north), (west, north))
            mesh.add(material, [Vertex((x, y, height(y) + lift), color(x, y, centre)) for x, y in corners])


def _asphalt(mesh: Mesh, area: Vec) -> None:
    def wear(x: float, y: float, _: Vec) -> Vec:
        gutter = smoothstep(4.5, KERB, abs(x)) * smoothstep(3.75, 7.5, abs(y - 15))
        return scale(WHITE, 0.93 + 0.06 * noise(x / 5, y / 9, 2) - 0.14 * gutter)

    _patch(mesh, area, (2.5, 5), 0, "asphalt", wear)


def _marking(mesh: Mesh, area: Vec) -> None:
    _patch(mesh, area, (100, 5), 0, PAINT, lambda x, y, _: scale(_MARKING, 0.94 + 0.06 * noise(x, y, 4)))


def _carriageway(mesh: Mesh, south: float, north: float) -> None:
    """Markings are inlaid and not laid on top, so that nothing fights in a depth buffer."""
    _asphalt(mesh, (-KERB, south, -0.08, north))
    _asphalt(mesh, (0.08, south, KERB, north))
    for a, b in _cuts(south, north, 2.5):
        (_marking if a // 2.5 % 2 else _asphalt)(mesh, (-0.08, a, 0.08, b))


def _zebra(mesh: Mesh, south: float, north: float) -> None:
    for i in range(25):
        (_marking if i % 2 else _asphalt)(mesh, (i / 2 - KERB, south, (i + 1) / 2 - KERB, north))


def _slab_color(x: float, y: float, centre: Vec) -> Vec:
    to_wall = max(FRONTAGE - abs(x), min(y - SIDE_FRONTS[0], SIDE_FRONTS[1] - y)) if y < NORTH_END else 9
    tone = 0.91 + 0.09 * hashed(int(centre[0] * 8), int(centre[1] * 8))
    return scale(rgb("#b4aca2"), tone * (0.74 + 0.26 * smoothstep(0, 1.6, to_wall)))


def _kerb(mesh: Mesh, area: Vec) -> None:
    for south, north in _cuts(area[1], area[3], 2.5):
        for west, east in _cuts(area[0], area[2], 2.5):
            plan = ((west, south), (east, south), (east, north), (west, north))
            rings = [[(x, y, height(y) + z) for x, y in plan] for z in (-0.1, KERB_HEIGHT)]
            tone = scale(rgb("#cac6be"), 0.92 + 0.08 * hashed(int(west), int(south)))
            mesh.loft(rings, scale(tone, 0.8), caps=False)
            mesh.face(rings[1], tone)


def _corner_pavements(mesh: Mesh, side: int, north: bool) -> None:
    def area(x0: float, y0: float, x1: float, y1: float) -> Vec:
        return (min(side * x0, side * x1), min(y0, y1), max(side * x0, side * x1), max(y0, y1))

    edge, front, end = (SIDE_NORTH, SIDE_FRONTS[1], NORTH_END) if north else (SIDE_SOUTH, SIDE_FRONTS[0], SOUTH_END)
    behind_kerb = edge + (0.25 if north else -0.25)
    _kerb(mesh, area(KERB, behind_kerb, KERB + 0.25, end))
    _kerb(mesh, area(KERB, edge, SIDE_END, behind_kerb))
    for pavement in (area(KERB + 0.25, behind_kerb, FRONTAGE, end), area(FRONTAGE, behind_kerb, SIDE_END, front)):
        _patch(mesh, pavement, (SLAB, SLAB), KERB_HEIGHT, PAINT, _slab_color)


def ground() -> Mesh:
    mesh = Mesh()
    _carriageway(mesh, SOUTH_END, 7.5)
    _zebra(mesh, 7.5, 10.5)
    _asphalt(mesh, (-KERB, 10.5, KERB, 19.5))
    _zebra(mesh, 19.5, 22.5)
    _carriageway(mesh, 22.5, NORTH_END)
    _asphalt(mesh, (-SIDE_END, SIDE_SOUTH, -KERB, SIDE_NORTH))
    _asphalt(mesh, (KERB, SIDE_SOUTH, SIDE_END, SIDE_NORTH))
    for side in (-1, 1):
        for north in (False, True):
            _corner_pavements(mesh, side, north)
    _patch(mesh, (-25, NORTH_END, 25, 135), (5, 5), 0, PAINT, _slab_color)
    for area, step in (((-600, -600, 600, 25), 2000), ((-600, 25, 600, 105), 5), ((-600, 105, 600, 700), 2000)):
        _patch(mesh, area, (2000, step), -0.3, PAINT, lambda x, y, _: rgb("#56664a"))
    mesh.map_texture("asphalt", 6)
    return mesh
