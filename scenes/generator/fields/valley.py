"""A sandstone canyon with an oasis, and stone lanterns along its path."""
import math

from mesh import Mesh
from noise import Chance, fractal, noise
from output import Json
from vectors import Vec, add, direction, gradient, mix, rgb, scale, sin, smoothstep

from .bake import Lamp, Light, bake
from .kit import EFFECTS, Kit, sky_card
from .shapes import arc, boulder, fronds, halo, land, limb, ring, tuft

LANTERNS: list[Vec] = [(2.9, 1.6, 0), (-2.9, 7, 0), (3.8, 12, 0), (-0.6, 20, 0)]
OASIS: Vec = (-7.2, 6.5, -0.22)
STRATA = ["#c87848", "#e8a868", "#b86038", "#f0c088", "#d08050", "#e8b078", "#b86840", "#e0a068"]


def _height(x: float, y: float) -> float:
    pool = smoothstep(4, 2, math.hypot(x - OASIS[0], y - OASIS[1]))
    dunes = 0.35 * fractal(x / 6, y / 5, 3, 2) * smoothstep(4, 9, abs(x)) * (1 - pool)
    return dunes - 0.7 * pool + 3 * smoothstep(50, 200, y) * (1 + noise(x / 30, y / 30, 2))


def _sand(p: Vec) -> Vec:
    path = smoothstep(2.2, 0.9, abs(p[0] - 1.6 * sin(8 * p[1])))
    green = smoothstep(5.2, 3.4, math.hypot(p[0] - OASIS[0], p[1] - OASIS[1]))
    return mix(mix(rgb("#e4ac68"), rgb("#fadca4"), path), rgb("#88a848"), green)


def _butte(mesh: Mesh, at: Vec, radius: float, tall: float, seed: int) -> None:
    """Layers of rock, each a little in or out from the last."""
    chance = Chance(seed)
    plan = [chance.between(0.8, 1.15) for _ in range(11)]

    def outline(size: float, z: float) -> list[Vec]:
        return [
            add(at, add(scale(direction(-360 * k / 11, 0), radius * size * r * chance.between(0.96, 1.04)), (0, 0, z)))
            for k, r in enumerate(plan)
        ]

    below = outline(1.45, -0.5)
    for layer, size in enumerate((1.08, 1, 1.03, 0.9, 0.94, 0.82, 0.87, 0.7)):
        above = outline(size, tall * (layer + chance.between(0.8, 1.2)) / 8)
        mesh.loft([below, above], rgb(STRATA[layer]), caps=layer == 7)
        below = above


def _stone_lantern(mesh: Mesh, at: Vec) -> None:
    stone = rgb("#c0b8a8")
    mesh.lathe(at, [(0.48, -0.1), (0.44, 0.18), (0.18, 0.28), (0.16, 0.9), (0.42, 1.05), (0.42, 1.15)], stone, sides=6)
    mesh.lathe(at, [(0.24, 1.15), (0.24, 1.55)], rgb("#ffd070"), "glow", sides=6)
    for heading in range(0, 360, 60):
        foot = add(at, add(scale(direction(heading, 0), 0.27), (0, 0, 1.15)))
        mesh.rod(foot, add(foot, (0, 0, 0.42)), 0.045, stone, sides=4)
    mesh.lathe(at, [(0.62, 1.55), (0.6, 1.62), (0.26, 1.78), (0.07, 1.95), (0.13, 2.05), (0, 2.22)], stone, sides=6)
    halo(mesh, add(at, (0, -0.2, 1.35)), 0.8, rgb("#c07020"))


def _palm(mesh: Mesh, x: float, y: float, tall: float, lean: float, chance: Chance) -> None:
    path = [(x + lean * (i / 6) ** 2, y, _height(x, y) - 0.2 + tall * i / 6) for i in range(7)]
    limb(mesh, path, (0.24, 0.12), rgb("#a07850"))
    for length in (2.5, 1.7):
        fronds(mesh, path[-1], length, chance, rgb("#68b040"), "leaf")


def lists() -> Json:
    lantern = {"name": "stone lantern", "color": "#ffa850", "energy": 2.5, "range": 6, "falloff": 1}
    return {"s01a_lanterns": {"lights": [lantern | {"position": add(at, (0, 0, 1.35))} for at in LANTERNS]}}


def write(kit: Kit) -> None:
    mesh, chance = Mesh(), Chance(11)
    x: float
    y: float
    tall: float
    land(mesh, _height, _sand, lambda p: "sand", texture_metres=4)
    buttes = [(-17, 15, 5.5, 13), (15, 11, 5, 10), (17, 25, 7, 16), (-12, 29, 4.5, 12), (8.5, 33, 3, 9)]
    buttes += [(-30, 48, 10, 19), (-8, 120, 9, 20), (14, 170, 16, 24), (40, 90, 11, 22), (-45, 150, 20, 25)]
    for seed, (x, y, radius, tall) in enumerate(buttes):
        _butte(mesh, (x, y, 0), radius, tall, seed)
    span = [
        add(p, (0, chance.between(-0.4, 0.4), chance.between(-0.25, 0.25)))
        for p in arc((-1.5, 31, 3), (10, 9), 0, 180, 14)
    ]
    limb(mesh, span[:8], (2.3, 1.1), rgb("#e09c60"), sides=7)
    limb(mesh, span[:5:-1], (2.5, 1.1), rgb("#e09c60"), sides=7)
    ring(mesh, OASIS, (0, 3.6), rgb("#78dcd0"), "glow", inner=rgb("#1c98b8"))
    for at in LANTERNS:
        _stone_lantern(mesh, at)
    for x, y, tall, lean in ((-8.2, 10.5, 6, 1.4), (-5.2, 10.8, 4.2, -0.5), (-8.6, 3, 5.4, 1.3), (7.6, 14, 4.6, -1)):
        _palm(mesh, x, y, tall, lean, chance)
    for x, y in ((-4.2, 3), (-6, 2.2), (5.6, 2.4), (6.4, 7), (-4.4, 14)):
        fronds(mesh, (x, y, _height(x, y)), 1.05, chance, rgb("#80b848"), "leaf")
    for _ in range(40):
        x, y = chance.pick((-1, 1)) * chance.between(3.5, 10), chance.between(-1, 26)
        if _height(x, y) > -0.2 and chance.happens(0.5):
            boulder(mesh, (x, y, _height(x, y)), chance.between(0.15, 0.6), chance, rgb("#d89868"))
        elif _height(x, y) > -0.2:
            tuft(mesh, (x, y, _height(x, y)), 0.6, chance, rgb("#b8c058"), "leaf")
    lamps = [Lamp(add(at, (0, 0, 1.35)), (0.9, 0.35, 0.05), 3.2) for at in LANTERNS]
    light = Light(
        sky=(0.36, 0.36, 0.5),
        ground=(0.5, 0.34, 0.26),
        sun=(0.8, 0.74, 0.6),
        to_sun=direction(125, 52),
        lamps=lamps,
        haze=rgb("#e8d8d0"),
        haze_distance=190,
    )
    bake(mesh, light, ["sand"], (*EFFECTS, "leaf"))
    sky = Mesh()
    for heading, pitch, size in ((-16, 19, 9), (14, 21, 12), (2, 8, 7), (-30, 24, 6)):
        sky_card(
            sky, heading, pitch, (size, size / 3), gradient([(0, rgb("#fff0e0")), (20, rgb("#ffffff"))], pitch), "cloud"
        )
    kit.scene(
        "valley",
        "s01a_lanterns",
        mesh,
        [kit.actor("ranger", (0.4, 0.8, 0), 150), kit.actor("fowl", (-1.4, 2, 0), 130)],
        sky,
        walkable=["sand"],
        materials={"sand": {"texture": kit.textures["ripples"]}, "leaf": {"double_sided": True}},
        shots=[{"name": "slot", "seconds": 20}, {"name": "quest-rain", "seconds": 20, "quest_weather": "rain"}],
    )
