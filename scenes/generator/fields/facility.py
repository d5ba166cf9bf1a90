"""A base on the moon: its lobby, and the dark works below."""
import math

from mesh import Mesh, Vertex
from noise import Chance, fractal, noise
from output import Json
from vectors import WHITE, Vec, add, cos, direction, dot, mix, rgb, scale, sin, smoothstep

from .bake import Lamp, Light, bake
from .kit import EFFECTS, Kit, sky_card, stars
from .shapes import block, halo, limb, panel, ring, shaft

SECTION = [(8, 0), (8.8, 2.6), (8, 5.6), (5, 8), (-5, 8), (-8, 5.6), (-8.8, 2.6), (-8, 0)]  # x and z
FIXTURES = [((-2.6, 1.6), "#ff3848"), ((2.4, 2.4), "#28d8ff"), ((0, 9), "#ffb030")]


def _hall(mesh: Mesh, length: float, wall: Vec, floor: Vec, rib: Vec, strip: Vec) -> None:
    panel(mesh, (-8, -4, 0), (16, 0, 0), (0, length + 4, 0), floor, "deck", step=0.66)
    for (x, z), (next_x, next_z) in zip(SECTION, SECTION[1:]):
        panel(mesh, (x, -4, z), (0, length + 4, 0), (next_x - x, 0, next_z - z), wall, "hull")
        for y in range(int(length), 0, -5):
            mesh.rod((x, y, z), (next_x, y, next_z), 0.55, rib, sides=4)
            ends = [(0.925 * a, y - 0.3, 0.925 * b + 0.1) for a, b in ((x, z), (next_x, next_z))]
            mesh.rod(mix(ends[0], ends[1], 0.15), mix(ends[0], ends[1], 0.85), 0.07, strip, "glow", sides=4)


def _planet() -> Mesh:
    sky, centre = Mesh(), scale(direction(3, 6.2), 640)
    stars(sky)
    sky_card(sky, 3, 6.2, (8, 8), rgb("#4888ff"), "halo")

    def vertex(out: int, around: int) -> Vertex:
        x, z = sin(4.5 * out) * cos(6 * around), sin(4.5 * out) * sin(6 * around)
        u, v = 2.4 * x / (1 + 0.6 * cos(4.5 * out)), 2.4 * z / (1 + 0.6 * cos(4.5 * out))
        color = mix(rgb("#2060d0"), rgb("#68a858"), smoothstep(0.05, 0.15, fractal(u, v, 4, 3)))
        color = mix(color, WHITE, smoothstep(0.1, 0.5, fractal(1.3 * u + v, 3 * v, 14, 2)))
        day = smoothstep(-0.2, 0.5, dot((x, cos(4.5 * out), z), (-0.7, 0.5, 0.5)))
        color = mix(rgb("#081430"), mix(color, rgb("#a0d0ff"), (out / 20) ** 5), day)
        return Vertex(add(centre, (56 * x, -3 * x, 56 * z)), color)

    rings = [[vertex(out, around) for around in range(60)] for out in range(21)]
    for inner, outer in zip(rings, rings[1:]):
        for k in range(60):
            sky.add("planet", [outer[k - 1], outer[k], inner[k], inner[k - 1]])
    return sky


def _regolith() -> Mesh:
    def point(i: int, j: int) -> Vec:
        y = 18 + 4 * 1.17**j
        x = i * y / 34
        crater = min(math.hypot(x - cx, y - cy) / r for cx, cy, r in ((-7, 44, 7), (13, 62, 10)))
        ridge = 7 * smoothstep(70, 150, y) * (1 - abs(noise(x / 30, y / 40, 6))) ** 2
        return (x, y, -2.5 + 0.3 * noise(x / 4, y / 4, 2) + ridge + 1.8 * math.exp(-9 * (crater - 1) ** 2))

    mesh = Mesh()
    for j in range(-3, 24):
        for i in range(-18, 18):
            a, b, c, d = point(i, j), point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)
            mesh.face([a, b, c], rgb("#c0c0c8"))
            mesh.face([a, c, d], rgb("#c0c0c8"))
    bake(mesh, Light(sky=(0.04, 0.05, 0.09), ground=(0, 0, 0), sun=(1.2, 1.2, 1.15), to_sun=direction(265, 20)))
    return mesh


def _scene(kit: Kit, name: str, stage: str, mesh: Mesh, actors: list[Json], **more: object) -> None:
    plating = {"texture": kit.textures["plating"]}
    mesh.map_texture("deck", 2)
    mesh.map_texture("hull", 2.5)
    materials = {"deck": plating, "hull": plating | {"double_sided": True}, "inlay": {"offset": 0.01}, "planet": {}}
    sky = _planet() if name == "moon-facility" else None
    kit.scene(name, stage, mesh, actors, sky, walkable=["deck", "inlay"], materials=materials, **more)


def _lobby(kit: Kit) -> None:
    mesh, chance, cyan = Mesh(), Chance(61), rgb("#90f0ff")
    _hall(mesh, 15, rgb("#e8ecf4"), rgb("#d0d8e8"), rgb("#98a8c4"), cyan)
    block(mesh, (-8.5, 14.7, 0), (8.5, 15.3, 0.7), rgb("#98a8c4"))
    for x in (-4, 4.4):
        mesh.rod((x * 1.1, 15, 0), (x * 0.9, 15, 8), 0.13, rgb("#98a8c4"), sides=4)
    ring(mesh, (0, 2.4, 0), (3, 3.25), rgb("#3890e0"), "inlay")
    ring(mesh, (0, 2.4, 0), (3.45, 3.52), rgb("#f09838"), "inlay")
    for x, y in ((-5.8, 3), (6, 3.4), (-5.8, 11), (6, 11)):
        mesh.lathe((x, y, 0), [(0.55, 0), (0.8, 0.7), (0.7, 0.7)], WHITE, sides=10)
        mesh.rod((x, y, 0.7), (x, y, 1.6), 0.06, rgb("#806850"))
        mesh.blob((x, y, 1.9), (0.75, 0.75, 0.7), chance, rgb("#287848"), rgb("#80d070"))
    for x in (-7.2, 6.2):
        block(mesh, (x, 5.4, 0), (x + 1, 8.8, 0.5), rgb("#f08838"))
    mesh.lathe((-3, 8, 0), [(0.8, 0), (0.45, 0.3), (0.45, 0.8), (0.75, 1)], rgb("#98a8c4"), sides=10)
    mesh.blob((-3, 8, 1.9), (0.5, 0.5, 0.5), chance, rgb("#2098e0"), cyan, "glow", sides=9, rough=0)
    halo(mesh, (-3, 7.7, 1.9), 1.4, rgb("#2880b0"))
    lamps = [Lamp((x, y, 5), (0.3, 0.42, 0.5), 8) for x in (-5, 5) for y in (4, 9)]
    lamps += [Lamp((0, 2, 4), (1.5, 1.4, 1.2), 8), Lamp((-3, 8, 1.9), (0.1, 0.8, 1.2), 4)]
    bake(mesh, Light(sky=(0.3, 0.34, 0.46), ground=(0.24, 0.28, 0.4), lamps=lamps), skip=EFFECTS)
    mesh.include(_regolith())
    actors = [kit.actor("ranger", (-0.4, 1.4, 0), 160), kit.actor("fowl", (1.4, 2.4, 0), 210)]
    shots = [{"name": "lobby"}, {"name": "others", "stage": "s06e_window"}]
    _scene(kit, "moon-facility", "s06a_window", mesh, actors, shots=shots)


def _works(kit: Kit) -> None:
    mesh, steel, green = Mesh(), rgb("#98a0b0"), rgb("#48f098")
    _hall(mesh, 25, rgb("#8890a0"), rgb("#a0a4b0"), rgb("#606878"), rgb("#d03838"))
    panel(mesh, (-9, 25, 0), (18, 0, 0), (0, 0, 8), steel, "hull")
    mesh.rod((0, 24.9, 3.6), (0, 24.6, 3.6), 3.2, rgb("#ff8828"), "glow", sides=20)
    for blade in range(0, 360, 60):
        tips = [(3.3 * cos(blade + a), 24.4, 3.6 + 3.3 * sin(blade + a)) for a in (0, 18, 36)]
        mesh.face([(0, 24.4, 3.3), *tips, (0, 24.4, 3.9)], rgb("#181418"), "glow")
    halo(mesh, (0, 23.5, 3.6), 7, rgb("#884010"))
    lamps = [Lamp((0, 22, 3.6), (2.4, 0.8, 0.15), 11)]
    for side in (-1, 1):
        for z, radius, tint in ((5.2, 0.3, "#b06848"), (5.9, 0.18, "#8098b0")):
            limb(mesh, [(side * (12.2 - z), y, z) for y in range(-4, 26, 2)], (radius, radius), rgb(tint), sides=8)
        for y in (6.5, 12.5, 17.5):
            at = (5.9 * side, y, 0)
            mesh.lathe(at, [(1.2, 0), (1.2, 0.5), (0.95, 0.8)], steel, sides=12)
            mesh.lathe(at, [(0.95, 3.2), (1.1, 3.4), (0.9, 3.8), (0.2, 4.1), (0.2, 5.2)], steel, sides=12)
            for k in range(12):
                a, b = (add(at, scale(direction(-30 * n, 0), 0.85)) for n in (k, k + 1))
                heights = ((a, 0.8, 1), (b, 0.8, 1), (b, 3.2, 0.35), (a, 3.2, 0.35))
                mesh.add("glow", [Vertex(add(p, (0, 0, z)), scale(green, g)) for p, z, g in heights])
                if k % 2:
                    mesh.rod(add(a, (0, 0, 0.8)), add(a, (0, 0, 3.2)), 0.07, steel, sides=4)
            halo(mesh, add(at, (0, -0.8, 1.6)), 2, rgb("#106038"))
            lamps.append(Lamp(add(at, (-side, -1, 1.5)), (0.08, 1, 0.4), 4.2))
        for y in range(-3, 24):
            x = 4.1 * side
            stripe = [(x - 0.2, y, 0), (x + 0.2, y + 0.3, 0), (x + 0.2, y + 0.8, 0), (x - 0.2, y + 0.5, 0)]
            mesh.face(stripe, rgb("#ffd030"), "inlay")
    for (x, y), tint in FIXTURES:
        mesh.lathe((x, y, 5.6), [(0.5, 0), (0.15, 0.35), (0.03, 0.4), (0.03, 2.4)], steel)
        mesh.lathe((x, y, 5.5), [(0.2, 0), (0.42, 0.1)], mix(rgb(tint), WHITE, 0.5), "glow")
        shaft(mesh, (x, y + 0.8, -1), (x, y + 0.8, 5.4), 1.1, scale(rgb(tint), 0.26))
        halo(mesh, (x, y, 5.5), 1.2, scale(rgb(tint), 0.8))
        lamps.append(Lamp((x, y, 1.6), tuple(4 * c**2.2 for c in rgb(tint)), 3.8))
    bake(mesh, Light(sky=(0.05, 0.06, 0.1), ground=(0.035, 0.04, 0.07), lamps=lamps), skip=EFFECTS)
    actors = [kit.actor("ranger", (-2.2, 1.8, 0), 140), kit.actor("fowl", (2.2, 2.6, 0), 220)]
    _scene(kit, "moon-works", "s06b_tanks", mesh, actors)


def lists() -> Json:
    pool = {"name": "fixture", "range": 5.5, "falloff": 1, "receivers": "actors"}
    fixtures = [pool | {"position": (x, y - 1.2, 3), "color": tint, "energy": 3.5} for (x, y), tint in FIXTURES]
    lobby = {"lights": [pool | {"position": (0.5, -1, 3), "color": "#d0f0ff", "energy": 1.6, "range": 8}]}
    return {"s06a_window": lobby, "s06e_window": lobby, "s06b_tanks": {"lights": fixtures}}


def write(kit: Kit) -> None:
    _lobby(kit)
    _works(kit)
