"""A cottage and what stands around it, a café's terrace, and grounds. Fronts face -Y."""
from collections.abc import Callable

import facades
import props
from facades import CREAM, IRON
from mesh import PAINT, Mesh, Vertex, rectangle
from noise import Chance, hashed, noise
from vectors import WHITE, Vec, add, cos, mix, rgb, scale, sin, smoothstep, unit

WOOD, STONE = rgb("#a87848"), rgb("#9c968c")
PORCH_LAMP: Vec = (0.35, -0.32, 2.05)


def _gabled(mesh: Mesh, half: float, depth: float, eaves: float, rise: float, wall: str) -> None:
    mesh.extrude(
        [(0, -1), (depth, -1), (depth, eaves), (depth / 2, eaves + rise), (0, eaves)], -half, half, WHITE, wall
    )
    low = eaves - 0.45 * rise / (depth / 2)
    for edge in (-0.45, depth + 0.45):
        slope = [(edge, low), (depth / 2, eaves + rise), (depth / 2, eaves + rise + 0.14), (edge, low + 0.14)]
        mesh.extrude(slope if edge < 0 else slope[::-1], -half - 0.35, half + 0.35, WHITE, "roof")
    mesh.map_texture(wall, 2.4)
    mesh.map_texture("roof", 2.2)


def cottage() -> Mesh:
    mesh, side, green = Mesh(), Mesh(), rgb("#3f7a78")
    mesh.box((2.2, 2.4, 4), (3.2, 3.2, 6.3), WHITE, "brick")
    mesh.map_texture("brick", 1.6)
    mesh.lathe((2.7, 2.8, 6.3), [(0.17, 0), (0.13, 0.45)], rgb("#b86a48"))
    _gabled(mesh, 4.4, 5.6, 3.1, 2.1, "wall")
    mesh.box((-4.43, -0.03, -1), (4.43, 5.63, 0.45), STONE)
    for x in (-2.8, 2.3):
        facades.window(mesh, x, 1, 1.4, 1.3, green, "lit glass")
    facades.panel(mesh, -1.25, -0.05, 0, 2.25, 0.04, CREAM)
    facades.panel(mesh, -1.13, -0.17, 0, 2.13, 0.06, scale(green, 0.75), top_color=green)
    mesh.box((-1.4, -0.6, -0.3), (0.1, 0, 0.12), STONE)
    mesh.rod((PORCH_LAMP[0], 0, 2.45), add(PORCH_LAMP, (0, 0, 0.35)), 0.02, IRON)
    mesh.lathe(PORCH_LAMP, [(0.07, -0.14), (0.12, 0.12)], WHITE, "lantern", sides=6)
    mesh.lathe(PORCH_LAMP, [(0.17, 0.12), (0.02, 0.3)], IRON, sides=6)
    facades.window(side, 0, 1, 1.2, 1.3, green, "lit glass")
    facades.window(side, 0, 3.3, 0.7, 0.8, None, "lit glass")
    for x in (-1, 1):
        mesh.include(side, (4.4 * x, 2.8, 0), -90 * x)
    mesh.shade(lambda p: 0.8 + 0.2 * smoothstep(-1, 4, p[2]))
    return mesh


def barn() -> Mesh:
    mesh = Mesh()
    _gabled(mesh, 3.6, 5, 2.9, 1.7, "boards")
    facades.panel(mesh, -1.3, 1.3, 0, 2.3, 0.03, rgb("#7a2c24"))
    for a, b in (
        ((-1.3, 0), (-1.3, 2.3)),
        ((1.3, 0), (1.3, 2.3)),
        ((-1.3, 2.3), (1.3, 2.3)),
        ((-1.3, 0), (1.3, 2.3)),
        ((1.3, 0), (-1.3, 2.3)),
    ):
        mesh.rod((a[0], -0.04, a[1]), (b[0], -0.04, b[1]), 0.06, CREAM, sides=4)
    return mesh


def boards(u: float, v: float) -> Vec:
    plank = int(u * 12)
    return scale(
        WHITE, 0.55 if u * 12 % 1 < 0.08 else 0.82 + 0.14 * hashed(plank) + 0.04 * noise(48 * u, 2 * v, plank, 2)
    )


def crate() -> Mesh:
    mesh = Mesh()
    for row in range(4):
        mesh.box(
            (-0.55, -0.42, 0.19 * row),
            (0.55, 0.42, 0.19 * row + 0.19 - 0.015 * (row < 3)),
            scale(WOOD, 0.92 + 0.12 * hashed(row)),
        )
    for x in (-0.57, 0.47):
        for y in (-0.44, 0.34):
            mesh.box((x, y, 0), (x + 0.1, y + 0.1, 0.72), scale(WOOD, 0.72))
    return mesh


def barrel() -> Mesh:
    mesh = Mesh()
    mesh.lathe((0, 0, 0), [(0.32, -0.1), (0.4, 0.3), (0.4, 0.6), (0.33, 0.95)], scale(WOOD, 0.8), sides=12)
    for z in (0.26, 0.58):
        mesh.lathe((0, 0, z), [(0.41, 0), (0.41, 0.05)], IRON, sides=12)
    return mesh


def fence(length: float) -> Mesh:
    mesh, posts, grey = Mesh(), round(length / 2), rgb("#8a7460")
    for i in range(posts + 1):
        x = length * i / posts
        mesh.box((x - 0.07, -0.07, -0.5), (x + 0.07, 0.07, 1.15 + 0.1 * hashed(i)), grey)
    for z in (0.5, 0.92):
        mesh.box((0, -0.025, z), (length, 0.025, z + 0.11), scale(grey, 1.15))
    return mesh


def stone_wall(length: float, seed: int) -> Mesh:
    """Runs north from the origin."""
    mesh, chance = Mesh(), Chance(seed)
    mesh.box((-0.27, 0.02, -1), (0.27, length - 0.02, 1.2), scale(STONE, 0.4))
    for row in range(5):
        y = 0.0
        while y < length:
            end = y + chance.between(0.4, 0.85)
            end, out = length if end > length - 0.25 else end, chance.between(0.3, 0.35)
            tone = scale(mix(STONE, rgb("#b09878"), chance.between(0, 1)), chance.between(0.65, 1))
            mesh.box(
                (-out, y, 0.25 * row - 0.02 - 0.4 * (row == 0)), (out, end - 0.025 * (row < 4), 0.25 * row + 0.21), tone
            )
            y = end
    return mesh


def bare_tree(seed: int) -> Mesh:
    mesh, chance = Mesh(), Chance(seed)

    def grow(start: Vec, heading: float, tilt: float, length: float, radius: float, level: int) -> None:
        end = add(start, scale((sin(tilt) * sin(heading), sin(tilt) * cos(heading), cos(tilt)), length))
        mesh.rod(start, end, radius, scale(props.BARK, 0.85), sides=6 if level < 2 else 3, taper=0.68)
        for k in range(0 if level == 5 else 4 if level == 0 else 3 if level < 3 else 2):
            turn = 90 * k + chance.between(-25, 25) if level == 0 else chance.between(-70, 70)
            lean = chance.between(18, 48) if level == 0 else abs(tilt + chance.between(-34, 36))
            grow(end, heading + turn, lean, length * chance.between(0.58, 0.8), radius * 0.6, level + 1)

    grow((0, 0, -0.5), 0, 2, 2.9, 0.27, 0)
    return mesh


def tuft(seed: int) -> Mesh:
    mesh, chance = Mesh(), Chance(seed)
    for _ in range(26):
        heading, out, tall = chance.between(0, 360), chance.between(0.05, 0.4), chance.between(0.5, 1.1)
        root, tip = ((r * cos(heading), r * sin(heading), z) for r, z in ((out / 2, -0.1), (1.3 * out, tall)))
        mesh.rod(root, tip, 0.014, scale(WHITE, chance.between(0.7, 1)), "grass", sides=3, taper=0.15)
    return mesh


def canopy(half: float, reach: float, color: Vec) -> Mesh:
    mesh, stripes = Mesh(), round(half / 0.42) * 2 + 1
    for i in range(stripes):
        a, b = (half * (2 * k / stripes - 1) for k in (i, i + 1))
        tone = CREAM if i % 2 else color
        mesh.face([(a, -reach, 2.65), (b, -reach, 2.65), (b, -0.1, 3.4), (a, -0.1, 3.4)], tone, "cloth")
        mesh.face(
            [(a, -reach, 2.45), ((a + b) / 2, -reach, 2.36), (b, -reach, 2.45), (b, -reach, 2.65), (a, -reach, 2.65)],
            tone,
            "cloth",
        )
        if i % 2 == 0:
            mesh.lathe(
                ((a + b) / 2, 0.25 - reach, 2.42), [(0, -0.1), (0.05, -0.05), (0.015, 0.04)], WHITE, "lantern", sides=5
            )
    for x in (0.05 - half, half - 0.05):
        mesh.rod((x, 0.05 - reach, 0), (x, 0.05 - reach, 2.63), 0.035, IRON)
    return mesh


def parasol(color: Vec) -> Mesh:
    mesh = Mesh()
    mesh.lathe((0, 0, 0), [(0.25, 0), (0.22, 0.06), (0.025, 0.08), (0.025, 2.85)], IRON)
    rim = [(1.55 * cos(a), 1.55 * sin(a), 2.2) for a in range(0, 360, 36)]
    for i, point in enumerate(rim):
        tone = CREAM if i % 2 else color
        mesh.face([rim[i - 1], point, (0, 0, 2.78)], tone, "cloth")
        mesh.face([add(rim[i - 1], (0, 0, -0.14)), add(point, (0, 0, -0.14)), point, rim[i - 1]], tone, "cloth")
    return mesh


def table() -> Mesh:
    mesh, chair = Mesh(), Mesh()
    mesh.lathe((0, 0, 0), [(0.22, 0), (0.03, 0.06), (0.03, 0.7)], IRON)
    mesh.lathe((0, 0, 0.7), [(0.42, 0), (0.42, 0.04)], CREAM, sides=14)
    chair.lathe((0, 0, 0.43), [(0.21, 0), (0.21, 0.04)], WOOD, sides=10)
    chair.box((-0.18, -0.21, 0.68), (0.18, -0.18, 0.88), WOOD)
    for x, y, _ in rectangle(-0.15, -0.17, 0.15, 0.15, 0):
        chair.rod((1.2 * x, 1.2 * y, 0), (x, y, 0.86 if y < 0 else 0.44), 0.014, IRON, sides=4)
    for heading in (90, 270):
        mesh.include(chair, (-0.72 * sin(heading), -0.72 * cos(heading), 0), heading)
    return mesh


def flagstones(u: float, v: float) -> Vec:
    row = int(v * 6)
    x = u * 4 + hashed(row, 2)
    joint = min(x % 1, 1 - x % 1) * 1.5, min(v * 6 % 1, 1 - v * 6 % 1)
    tone = mix((1, 0.95, 0.88), (0.92, 0.93, 0.96), hashed(int(x) % 4, row, 1))
    return scale(tone, (0.84 + 0.14 * hashed(int(x) % 4, row)) * (0.55 + 0.45 * smoothstep(0.008, 0.035, min(joint))))


def spread(fine: float, step: float, farthest: float) -> list[float]:
    """Evenly out to `fine` on both sides of 0, and then ever more widely."""
    out = [0.0]
    while out[-1] < farthest:
        out.append(round(out[-1] + step + 0.22 * max(0, out[-1] - fine), 2))
    return [-x for x in out[:0:-1]] + out


def land(
    lines: list[float],
    height: Callable[[float, float], float],
    paint: Callable[[float, float], Vec],
    material: str = PAINT,
) -> Mesh:
    """Shaded smoothly, since the long faces of far hills would show as saw teeth under snow."""

    def vertex(x: float, y: float) -> Vertex:
        normal = unit((height(x - 0.5, y) - height(x + 0.5, y), height(x, y - 0.5) - height(x, y + 0.5), 1))
        return Vertex((x, y, height(x, y)), paint(x, y), (x / 5, y / 5), tuple(round(n, 4) + 0.0 for n in normal))

    mesh = Mesh()
    vertices = [[vertex(x, y) for x in lines] for y in lines]
    for south, north in zip(vertices, vertices[1:]):
        for i in range(1, len(lines)):
            mesh.add(material, [south[i - 1], south[i], north[i], north[i - 1]])
    return mesh
