"""scenes/highlands.json: open country under the whole sky."""
import math

import facades
import goldens
import props
import sky
import terrain
from mesh import Mesh, rectangle
from noise import Chance, fractal
from output import Json, Output
from terrain import CROFT, ISLAND, height
from vectors import WHITE, cos, rgb, scale, sin

STONE = rgb("#9a968e")

SHOTS: list[Json] = [
    *({"name": name, "time": name, "day": 2} for name in ("darktide", "dawnsong", "midsong", "gloaming")),
    {"name": "sunset", "time": "18:40", "camera": "west"},
    {"name": "clear", "time": "10:00", "weather": "clear"},
    {"name": "overcast", "time": "11:00", "weather": "overcast"},
    {"name": "storm", "time": "17:00", "weather": "storm"},
    {"name": "mist", "time": "07:30", "weather": "fog:0.12"},
    {"name": "snow", "time": "12:00", "weather": "snow"},
    {
        "name": "bolt",
        "time": "21:30",
        "weather": "storm",
        "script": "bolt {} {} 40 at 0".format(*ISLAND),
        "seconds": 0.05,
    },
]


def _croft() -> Mesh:
    mesh, front, end = Mesh(), Mesh(), Mesh()
    mesh.extrude([(0, -2), (6, -2), (6, 3), (3, 5.6), (0, 3)], -5.5, 5.5, rgb("#f0eadc"))
    mesh.extrude([(-0.5, 2.6), (3, 5.6), (6.5, 2.6), (6.5, 2.9), (3, 6), (-0.5, 2.9)], -5.8, 5.8, rgb("#a8503c"))
    for x in (-5.2, 4.3):
        mesh.box((x, 2.4, 4), (x + 0.9, 3.6, 7), STONE)
    facades.door(front, -0.9, rgb("#3c6080"))
    for x in (-3.6, 1.5, 3.8):
        facades.window(front, x, 0.9, 1.3, 1.3)
    for x, sill in ((-1.3, 0.9), (1.3, 0.9), (0, 3.1)):
        facades.window(end, x, sill, 1.1, 1.2)
    mesh.include(front)
    mesh.include(end, (5.5, 3, 0), -90)
    mesh.include(end, (-5.5, 3, 0), 90)
    return mesh


def _keep() -> Mesh:
    mesh, wall = Mesh(), Mesh()
    mesh.box((-6, -6, -6), (6, 6, 20), STONE)
    mesh.box((-5, -19, -8), (5, -6, 8), scale(STONE, 0.92))
    mesh.loft([[(5.5, y, 8), (-5.5, y, 8), (0, y, 13)] for y in (-19.4, -6)], rgb("#586078"))
    mesh.lathe((0, 0, 20), [(8, 0), (0, 8)], rgb("#586078"), sides=4)
    for x, y, _ in rectangle(-6, -6, 6, 6, 0):
        mesh.lathe((x, y, 14), [(0.4, 0), (1.7, 2), (1.7, 8)], STONE)
        mesh.lathe((x, y, 22), [(2.1, 0), (0, 4.5)], rgb("#586078"))
    for x in (-2.4, 2.4):
        for z in (5, 10, 15):
            facades.glass(wall, x - 0.8, x + 0.8, z, z + 2.4, "shop glass")
    for heading in (90, 180, 270):
        mesh.include(wall, (-6.1 * sin(heading), -6.1 * cos(heading), 0), heading)
    return mesh


def _lantern_post() -> Mesh:
    mesh = Mesh()
    mesh.rod((0, 0, -0.5), (0, 0, 3), 0.09, props.BARK)
    props.lantern(mesh, (0, 0, 3.25))
    return mesh


def _rock(seed: int, tall: float) -> Mesh:
    mesh = Mesh()
    mesh.blob((0, 0, 0.45 * tall), (1, 0.7, tall), Chance(seed), rgb("#5c6458"), rgb("#b4b0a8"), sides=5, rough=0.2)
    return mesh


def _standing(mesh: str, x: float, y: float, **more: object) -> Json:
    return {"mesh": mesh, "position": [round(x, 1), round(y, 1), round(height(x, y), 1)], **more}


def _forest(out: Output) -> list[Json]:
    kinds, chance, trees = [out.mesh(f"highlands/pine-{seed}", props.pine(seed)) for seed in (1, 2)], Chance(7), []
    for _ in range(5200):
        heading = chance.between(55, 150) + 165 * chance.happens(0.22)
        distance = 60 * 16 ** chance.between(0, 1) ** 0.75
        x, y = distance * sin(heading), distance * cos(heading)
        clear = math.hypot(x - CROFT[0] + 15, y - CROFT[1]) < 34 or math.hypot(x - ISLAND[0], y - ISLAND[1]) < 24
        in_view_of_loch = distance < 210 and 88 < heading < 124
        if (
            not clear
            and not in_view_of_loch
            and 2 < height(x, y) < 120
            and fractal(x / 110, y / 110, 12, 2) > 0.08
            and terrain.slope(x, y) < 0.7
        ):
            size = round(chance.between(0.7, 1.25) * (1 + distance / 1500), 2)
            trees.append(_standing(chance.pick(kinds), x, y, heading=round(chance.between(0, 360)), scale=size))
    return trees


def _stones(out: Output) -> list[Json]:
    menhir = out.mesh("highlands/menhir", _rock(3, 2.6))
    boulder = out.mesh("highlands/boulder", _rock(5, 0.7))
    chance = Chance(9)
    ring = [
        _standing(menhir, 52 + 6.5 * sin(a), -24 + 6.5 * cos(a), heading=a, scale=round(chance.between(0.75, 1.05), 2))
        for a in range(0, 360, 45)
    ]
    scattered = []
    for _ in range(60):
        heading, distance = chance.between(0, 360), chance.between(22, 110)
        scattered.append(
            _standing(
                boulder,
                distance * sin(heading),
                distance * cos(heading),
                heading=round(heading * 7 % 360),
                scale=round(chance.between(0.5, 1.6), 2),
            )
        )
    return ring + scattered


def _write_days(out: Output, highlands: str, fair: Json, moons: list[sky.Moon]) -> None:
    """The same country under day groups. The island never has the fair one."""
    hazy = sky.sky({"mode": "exp", "density": 0.0013}, moons, linear=False)
    for keyframe in hazy["keyframes"]:
        keyframe["sun"]["brightness"] *= 0.7
        for replacement in keyframe["replace"]:
            if replacement["object"] == "low clouds":
                replacement["transparency"] = 1
    groups = [{"name": "fair", "weight": 2, **fair}, {"name": "hazy", **hazy}]
    x, y = ISLAND
    shots: list[Json] = [
        {"name": "fair", "time": "17:30", "day": 1, "camera": "loch"},
        {"name": "hazy", "time": "17:30", "day": 3, "camera": "loch"},
        {"name": "island", "time": "18:30", "day": 1, "camera": "island"},
    ]
    out.scene(
        "day-groups",
        {
            "include": [highlands, out.scene("art/highlands/day-groups", {"sky": {"groups": groups}})],
            "areas": [{"name": "island", "min": [x - 150, y - 150], "max": [x + 150, y + 150], "bias": {"fair": 0}}],
            "cameras": {
                "island": {
                    "position": [x + 140, y - 10, 9],
                    "look_at": [x, y + 12, 22],
                    "fov": 50,
                    "near": 1,
                    "far": 8000,
                }
            },
            "shots": goldens.sized("day-groups", shots),
        },
    )


def write(out: Output) -> None:
    water = Mesh()
    water.face(rectangle(-4000, -4000, 4000, 4000, 0), WHITE, "water")
    eye = [0, 0, round(height(0, 0) + 7, 1)]
    buildings = [
        _standing(out.mesh("highlands/croft", _croft()), *CROFT, name="croft", heading=55),
        _standing(
            out.mesh("highlands/lantern-post", _lantern_post()),
            CROFT[0] - 6,
            CROFT[1] - 8,
            name="lantern",
            lamp={"head": [0, 0, 3.25], "color": "#ffa868"},
        ),
        _standing(out.mesh("highlands/keep", _keep()), *ISLAND, name="keep", heading=-12),
    ]
    land = [
        {"name": "ground", "mesh": out.mesh("highlands/ground", terrain.ground())},
        {"name": "loch", "mesh": out.mesh("highlands/water", water)},
    ]
    moons = [
        sky.Moon("pale moon", heading=4, angles=(12, 27), cycle=29.53, full_at=5.5),
        sky.Moon("red moon", heading=24, angles=(20, 9), cycle=11, full_at=6.4),
    ]
    highland_sky = sky.sky({"mode": "exp", "density": 0.00042}, moons, linear=False)
    highlands = out.scene(
        "highlands",
        {
            "include": [
                out.scene("art/highlands/sky", {"sky": highland_sky, "materials": sky.materials()}),
                out.scene("art/highlands/buildings", {"objects": buildings}),
                out.scene("art/highlands/stones", {"objects": _stones(out)}),
                out.scene("art/highlands/forest", {"objects": _forest(out)}),
            ],
            "size": [1280, 720],
            "samples": 4,
            "rig": sky.shadows(2000),
            "cameras": {
                "loch": {"position": eye, "look_at": [100, -20, eye[2] + 3], "fov": 50, "near": 1, "far": 8000},
                "west": {"position": eye, "look_at": [-100, -12, eye[2] + 9], "fov": 50, "near": 1, "far": 8000},
            },
            "shots": goldens.sized("highlands", SHOTS),
            # Open country is seen over distances ten times a street's.
            "weathers": {
                kind: {"fog_start": start, "fog_end": end}
                for kind, start, end in (
                    ("overcast", 80, 6000),
                    ("rain", 50, 4600),
                    ("storm", 40, 4200),
                    ("fog", 5, 420),
                    ("snow", 15, 3000),
                )
            },
            "materials": {
                "paint": {},
                "water": {"color": "#1c3c5c", "gloss": 0.3, "finish": "water"},
                "home glass": {"color": "#38485c", "glass": "home"},
                "shop glass": {"color": "#38485c", "glass": "shop"},
                "lantern": {"color": "#e8e4d8", "glow": "#ffd79a"},
            },
            "objects": land,
        },
    )
    _write_days(out, highlands, highland_sky, moons)
