"""The snowfield under the moon, and its caves."""
import math

from mesh import Mesh, Vertex
from noise import Chance, fractal, noise
from output import Json
from vectors import WHITE, Vec, add, cos, direction, rgb, scale, sin, smoothstep

from .bake import Light, bake
from .kit import EFFECTS, Kit, sky_card, stars
from .shapes import arc, block, boulder, halo, land, ring, shaft

MOON = (338, 19)
FIRE: Vec = (2.4, 2.2, 0)
POOLS: list[Vec] = [(4.2, 6.5, 2.3), (-3.4, 12.5, 2.0), (2.5, 20, 2.2)]  # x, y and the radius
MUSHROOMS: list[Vec] = [(-4.6, 3.4, 0), (5.2, 1.6, 0), (5.6, 13, 0)]


def _drifts(x: float, y: float) -> float:
    away = math.hypot(x, y - 1)
    rise = 0.7 * fractal(x / 7, y / 9, 2, 2) + 0.16 * max(0, abs(x - 2 * sin(6 * y)) - 5) * smoothstep(90, 30, y)
    return smoothstep(3, 11, away) * rise


def _fir(mesh: Mesh, at: Vec, tall: float) -> None:
    mesh.rod(add(at, (0, 0, -0.3)), add(at, (0, 0, 0.3 * tall)), 0.035 * tall, WHITE, "bark")
    for tier in range(4):
        foot, r, h = add(at, (0, 0, tall * (0.15 + 0.19 * tier))), tall * (0.27 - 0.052 * tier), 0.3 * tall
        mesh.lathe(foot, [(r, 0), (0.82 * r, 0.2 * h)], WHITE, "needles", sides=7)
        mesh.lathe(foot, [(0.88 * r, 0.19 * h), (0, h)], WHITE, "snow", sides=7)


def _peak(mesh: Mesh, at: Vec, tall: float, chance: Chance) -> None:
    plan = [scale(direction(-40 * k, 0), tall * chance.between(1.1, 1.9)) for k in range(9)]
    rings = [
        [
            add(at, add(scale(out, size * chance.between(0.8, 1.2)), (0, 0, tall * z * chance.between(0.85, 1.15))))
            for out in plan
        ]
        for size, z in ((1, 0), (0.55, 0.35), (0.25, 0.68))
    ]
    rings.append([add(at, (0, 0, tall))] * 9)
    for lower, upper in zip(rings, rings[1:]):
        for k in range(9):
            for triangle in ((lower[k - 1], lower[k], upper[k]), (lower[k - 1], upper[k], upper[k - 1])):
                if len(set(triangle)) == 3:
                    mesh.face(triangle, WHITE, "rock" if lower is not rings[2] and chance.happens(0.3) else "peak")


def _cabin() -> Mesh:
    mesh = Mesh()
    for log in range(8):
        mesh.rod((-2.5, 0, 0.32 * log), (2.5, 0, 0.32 * log), 0.19, WHITE, "bark")
        mesh.rod((-2.2, -0.3, 0.32 * log + 0.16), (-2.2, 4, 0.32 * log + 0.16), 0.19, WHITE, "bark")
    mesh.extrude([(0, 2.3), (4, 2.3), (2, 3.8)], -2.2, 2.2, WHITE, "bark")
    mesh.extrude([(-0.7, 2), (2, 3.8), (4.7, 2), (4.7, 2.35), (2, 4.3), (-0.7, 2.35)], -2.8, 2.8, WHITE, "snow")
    mesh.box((1, 1.6, 3), (1.7, 2.3, 5), WHITE, "rock")
    for x in (-1.6, -1.08, 0.6, 1.12):
        block(mesh, (x, -0.24, 0.85), (x + 0.44, 0, 1.65), WHITE, "flame")
    return mesh


def _night_sky() -> Mesh:
    sky = Mesh()
    stars(sky)
    sky_card(sky, *MOON, (11, 11), rgb("#7c90c8"), "halo")
    # Square to the view, or the wide lens would stretch it.
    disc = arc(scale(direction(*MOON), 570), (19, 19), 0, 348, 29)
    sky.face(disc, rgb("#f4f6ff"), "glow")
    for base, sway, seed in ((11, 3.5, 1), (17, 2.5, 2)):
        columns = []
        for step in range(121):
            heading = -14 + step * 0.55
            foot = base + sway * sin(heading * 9 + 140 * seed) + 0.06 * heading
            strength = sin(1.5 * step) * (0.62 + 0.45 * fractal(step / 5, 0.5, seed, 2)) / seed
            tints = ((-0.7, "#000000"), (0, "#38d898"), (3, "#188878"), (7, "#382868"), (12, "#000000"))
            columns.append(
                [
                    Vertex(scale(direction(heading + 0.15 * up, foot + up), 560), scale(rgb(tint), min(1, strength)))
                    for up, tint in tints
                ]
            )
        for left, right in zip(columns, columns[1:]):
            for vertices in zip(left, right, right[1:], left[1:]):
                sky.add("aurora", vertices)
    return sky


MATERIALS: Json = {
    "snow": {"color": "#f4f8ff"},
    "peak": {"color": "#ffffff", "emission": "#283050"},
    "needles": {"color": "#487868"},
    "bark": {"color": "#7c5c44"},
    "rock": {"color": "#7c84a0"},
    "flame": {"color": "#000000", "emission": "#ffb858"},
    "aurora": {"blend": "add"},
    "pool": {"color": "#103060", "emission": "#1c84f0", "gloss": 0.4},
    "ice": {"color": "#a0d8ff", "emission": "#142c58", "gloss": 0.5},
    "cap": {"color": "#e02820", "emission": "#901418"},
    "stalk": {"color": "#f0dcd0", "emission": "#806058"},
}


def _open_field(kit: Kit) -> None:
    mesh, chance = Mesh(), Chance(31)
    x: float
    y: float
    land(mesh, _drifts, lambda p: WHITE, lambda p: "snow")
    for x, y, tall in ((-8.5, 6, 7), (-6.8, 13, 5), (10.5, 7, 8.5), (-12, 15, 7.5)):
        _fir(mesh, (x, y, _drifts(x, y)), tall)
    for _ in range(70):
        y = chance.between(20, 75)
        x = chance.pick((-1, 1)) * chance.between(5 + 0.05 * y, 10 + 0.8 * y)
        _fir(mesh, (x, y, _drifts(x, y)), chance.between(3.5, 6.5))
    for x, y, tall in ((-120, 170, 36), (-62, 190, 40), (-14, 210, 33), (30, 200, 24), (80, 190, 30), (135, 170, 34)):
        _peak(mesh, (x, y, -1), tall, chance)
    mesh.include(_cabin(), (7, 15, _drifts(7, 15) + 0.1), 28)
    halo(mesh, (6.5, 13.8, 1.8), 3, rgb("#805020"))
    for x, y in ((-4.5, 3), (-5.4, 3.8), (4, 9), (-2.6, 17)):
        boulder(mesh, (x, y, _drifts(x, y)), chance.between(0.4, 0.7), chance, WHITE, "rock")
    for a in range(0, 360, 45):
        boulder(mesh, add(FIRE, (0.55 * cos(a), 0.55 * sin(a), 0)), 0.13, chance, WHITE, "rock")
        tip = add(FIRE, (0.12 * sin(a), 0, chance.between(0.4, 0.85)))
        mesh.rod(add(FIRE, (0.14 * cos(a), 0.14 * sin(a), 0.05)), tip, 0.11, WHITE, "flame", taper=0.05)
    halo(mesh, add(FIRE, (0, -0.2, 0.55)), 1.1, rgb("#ff8830"))
    light = Light(sky=(0.8, 0.88, 1), ground=(0.3, 0.36, 0.6), sun=(0.5, 0.5, 0.4), to_sun=direction(*MOON))
    bake(mesh, light, ["snow"], EFFECTS)
    actors = [kit.actor("ranger", (-0.6, 1.6, 0), 125), kit.actor("fowl", (1, 3.2, 0), 140)]
    kit.scene("snowfield", "s03a_camp", mesh, actors, _night_sky(), materials=MATERIALS)


def _vault(mesh: Mesh, is_open: bool) -> None:
    def point(around: int, along: int) -> Vec:
        y, angle = -9 + along * 1.1, -8 + around * 7
        size = (1 + 0.2 * fractal(around / 4, y / 5, 5 + is_open, 3)) * smoothstep(44, 20, y) ** 0.5
        return (9 * size * cos(angle) + 1.5 * sin(9 * y) * smoothstep(8, 20, y), y, 7.2 * size * sin(angle))

    holes = ((-3.6, 4.6, 3.2), (-2, 18, 2.4)) if is_open else ()

    def rim(p: Vec) -> Vec:
        """Pushes a point out of any hole."""
        for x, y, radius in holes:
            distance = math.hypot(p[0] - x, p[1] - y)
            if distance < radius:
                out = radius * (1 + 0.2 * noise(p[0], p[1], 4)) / distance
                return (x + (p[0] - x) * out, y + (p[1] - y) * out, p[2])
        return p

    rows = [[point(around, along) for around in range(29)] for along in range(50)]
    for near, far in zip(rows, rows[1:]):
        for a, b, c, d in zip(near, near[1:], far[1:], far):
            for triangle in ((a, b, c), (a, c, d)):
                if any(rim(p) == p for p in triangle):
                    mesh.face([rim(p) for p in triangle], WHITE, "rock")
    # A wall with no thickness lets moonlight in at its foot, unless a ledge outside shades that.
    for near, far in zip(rows, rows[1:]):
        for around in (3, -4):
            a, b, out = near[around], far[around], (math.copysign(2.5, near[around][0]), 0, 0)
            mesh.face([a, b, add(b, (out[0], 1, 0)), add(a, (out[0], -1, 0))], WHITE, "rock")


def _mushroom(mesh: Mesh, at: Vec, size: float, chance: Chance) -> None:
    mesh.lathe(at, [(0.17 * size, -0.1), (0.1 * size, 0.5 * size), (0.12 * size, size)], WHITE, "stalk", sides=6)
    dome = [(0.6 * size * cos(a), size * (0.9 + 0.42 * sin(a))) for a in (0, 25, 55, 90)]
    mesh.lathe(at, dome, WHITE, "cap", sides=10)
    for heading in range(90, 300, 38):
        x, y, z = direction(heading, chance.between(15, 55))
        spot = add(at, scale((0.57 * x, 0.57 * y, 0.9 + 0.4 * z), size))
        mesh.lathe(spot, [(0, -0.04 * size), (0.075 * size, 0), (0, 0.05 * size)], WHITE, "stalk", sides=5)


def _cave(kit: Kit, name: str, stage: str, is_open: bool) -> None:
    mesh, chance = Mesh(), Chance(33 + is_open)

    def floor(x: float, y: float) -> float:
        shore = min(math.hypot(x - px, y - py) / radius for px, py, radius in POOLS)
        return 0.22 * fractal(x / 2.5, y / 2.5, 7, 2) * smoothstep(1.5, 4, math.hypot(x, y - 1)) * smoothstep(
            1, 1.6, shore
        ) - 0.5 * smoothstep(1.1, 0.6, shore)

    land(mesh, floor, lambda p: WHITE, lambda p: "snow" if abs(p[0]) < 13 and p[1] < 46 else "beyond")
    del mesh.parts["beyond"]
    _vault(mesh, is_open)
    for x, y, radius in POOLS:
        ring(mesh, (x, y, -0.14), (0, 1.15 * radius), WHITE, "pool")
        halo(mesh, (x, y - 0.5, 0.4), 1.2 * radius, rgb("#184080"))
    for _ in range(46):
        x, y, size = chance.pick((-1, 1)) * chance.between(3.5, 7.5), chance.between(7, 28), chance.between(0.6, 2.4)
        mesh.lathe((x, y, -0.3), [(0.24 * size, 0), (0.11 * size, 0.6 * size), (0, 1.3 * size)], WHITE, "rock", 5)
        x, y = chance.between(1, 7) * (1 if is_open else chance.pick((-1, 1))), chance.between(6, 22)
        roof = 7.2 * math.sqrt(1 - (x / 9) ** 2)
        mesh.lathe((x, y, roof), [(0, -0.9 - size), (0.13 * size, 0), (0.22 * size, 1.6)], WHITE, "ice", 5)
    for at in MUSHROOMS:
        for dx, dy, size in ((0, 0.3, 1.5), (0.9, -0.3, 0.85), (-0.7, -0.5, 0.65), (0.3, -0.9, 0.4)):
            _mushroom(mesh, add(at, (dx, dy, 0)), size * (1 if is_open else 1.35), chance)
    if is_open:
        for foot in ((0.2, 3, 0), (2, 15.5, 0)):
            shaft(mesh, foot, add(foot, scale(direction(305, 55), 9)), 2.6, rgb("#405078"))
    bake(mesh, Light(sky=(0.45, 0.6, 1), ground=(0.2, 0.28, 0.6)), ["snow"], EFFECTS)
    actors = [kit.actor("ranger", (0, 1.6, 0), 215), kit.actor("fowl", (1.3, 0.6, 0), 250)]
    kit.scene(name, stage, mesh, actors, materials=MATERIALS)


def lists() -> Json:
    def light(name: str, position: Vec, color: str, energy: float, reach: float) -> Json:
        return {"name": name, "position": position, "color": color, "energy": energy, "range": reach, "falloff": 1}

    cave = {
        "lights": [light("pool", (x, y, 1.8), "#3c8cff", 3, 13) for x, y, _ in POOLS]
        + [light("mushrooms", add(at, (0, -1.4, 1)), "#ff5060", 0.9, 6.5) for at in MUSHROOMS]
        + [light("fill", (1.5, -2, 2.5), "#b0c8ff", 1.6, 8) | {"receivers": "actors"}],
        "emitters": [
            {"name": "spores", "preset": "spores", "size": [0.08, 0.11], "position": add(at, (0, 0, 1.2))}
            for at in MUSHROOMS
        ],
    }
    camp = [light("fire", add(FIRE, (0, -0.2, 0.9)), "#ff9848", 1.1, 6), light("cabin", (6, 13, 1.6), "#ffa858", 1, 6)]
    return {"s03a_camp": {"lights": camp}, "s03b_skylight": cave, "s03b_grotto": cave}


def write(kit: Kit) -> None:
    _open_field(kit)
    _cave(kit, "snow-caves", "s03b_skylight", True)
    _cave(kit, "snow-grotto", "s03b_grotto", False)
