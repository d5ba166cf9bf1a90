"""A terrace high on a tower, above the clouds: glass, force fields and signs."""
import math

from mesh import Mesh, Vertex
from noise import Chance
from output import Json
from vectors import WHITE, Vec, add, direction, mix, rgb, scale, smoothstep

from .bake import Lamp, Light, bake
from .kit import EFFECTS, Kit, sky_card
from .shapes import arc, block, card, halo, limb, ring

CENTRE: Vec = (0, 4, 0)
IVORY, BRASS = rgb("#f4ece4"), rgb("#e8b058")
PANES = ["#ff5088", "#ffb830", "#38d8a0", "#38a0ff", "#b068ff"]
BLENDED = ("pane", "inset", "floor glass", "field", "cloud", "sign")


def _quarter_tile(u: float, v: float) -> Vec:
    """Mirroring makes the whole pattern."""
    line = min(abs(math.hypot(u, v) - 0.62), abs(u + v - 1.55) * 0.7, u + 0.012, v + 0.012)
    return mix(rgb("#c8a878"), rgb("#b8c4e4") if u + v > 1.55 else WHITE, smoothstep(0.015, 0.04, line))


def _cells(u: float, v: float) -> Vec:
    points = [(abs(u - cu) * math.sqrt(3), abs(v - cv) * 3) for cu in (0, 1) for cv in (0, 1)]
    points.append((abs(u - 0.5) * math.sqrt(3), abs(v - 0.5) * 3))
    edge = min(max(x, x / 2 + y * math.sqrt(0.75)) for x, y in points) / math.sqrt(0.75)
    return (1, 1, 1, 0.22 + 0.78 * smoothstep(0.72, 1, edge))


def _chevrons(u: float, v: float) -> Vec:
    """The top half of a sign, which a vertical mirror completes."""
    return (1, 1, 1, smoothstep(0.3, 0.22, abs((2 * u + 0.6 * (1 - v)) % 1 - 0.5)) * smoothstep(0.1, 0.16, v))


def _spire(mesh: Mesh, at: Vec, radius: float, storeys: int) -> None:
    for storey in range(storeys):
        r, foot = radius * 0.93**storey, add(at, (0, 0, 1.7 * radius * storey))
        mesh.lathe(foot, [(r, 0), (r, 1.3 * radius), (1.2 * r, 1.5 * radius), (1.2 * r, 1.7 * radius)], IVORY, sides=12)
        mesh.lathe(foot, [(1.01 * r, 0.75 * radius), (1.01 * r, 0.95 * radius)], rgb("#80e8ff"), "glow", sides=12)
    mesh.lathe(
        add(at, (0, 0, 1.7 * radius * storeys)), [(radius * 0.93**storeys, 0), (0, 3 * radius)], BRASS, sides=12
    )


def _terrace(mesh: Mesh) -> None:
    for inner in range(6, 19):
        ring(mesh, CENTRE, (inner / 2, inner / 2 + 0.5), IVORY, "tiles")
    for polygon in mesh.parts["tiles"]:
        polygon[:] = [Vertex(v.position, v.color, uv=v.position[:2]) for v in polygon]
    ring(mesh, add(CENTRE, (0, 0, 0.02)), (2.9, 3.15), BRASS, "rim")
    ring(mesh, add(CENTRE, (0, 0, -0.5)), (0, 4.5), rgb("#182868"), "glow", inner=rgb("#3050c0"))
    for radius in (0.5, 1.3, 2.1):
        ring(mesh, add(CENTRE, (0, 0, -0.2)), (radius, radius + 0.45), (0.5, 1, 1, 1), "inset", inner=(0.3, 0.5, 1, 0))
    ring(mesh, CENTRE, (0, 3), (0.5, 0.85, 1, 0.55), "floor glass", inner=(0.5, 0.85, 1, 0.1))


def _colonnade(mesh: Mesh) -> None:
    posts = [
        add(CENTRE, scale(direction(heading, 0), 9)) for heading in (-105, -80, -57, -36, -14, 14, 36, 57, 80, 105)
    ]
    for k, (at, beside) in enumerate(zip(posts, posts[1:] + posts[:1])):
        profile = [(0.5, 0), (0.5, 0.5), (0.3, 0.7), (0.27, 2.6), (0.24, 4.4), (0.42, 4.6), (0.42, 4.75)]
        mesh.lathe(at, profile, IVORY)
        mesh.lathe(at, [(0.3, 4.75), (0, 5.7)], BRASS)
        if k in (4, 9):
            continue
        for z in (0.15, 1.8):
            mesh.rod(add(at, (0, 0, z)), add(beside, (0, 0, z)), 0.06, BRASS, sides=4)
        for part in range(3):
            a, b, tint = mix(at, beside, part / 3), mix(at, beside, (part + 1) / 3), rgb(PANES[(3 * k + part) % 5])
            places = ((a, 0.15, 0.8), (b, 0.15, 0.8), (b, 1.8, 0.45), (a, 1.8, 0.45))
            mesh.add("pane", [Vertex(add(p, (0, 0, z)), (*tint, alpha)) for p, z, alpha in places])
            mesh.rod(a, add(a, (0, 0, 1.8)), 0.035, BRASS, sides=4)
    y = posts[4][1]
    limb(mesh, arc((0, y, 4.6), (2.18, 1.9), 0, 180, 12), (0.22, 0.22), IVORY)
    card(mesh, (0, y, 2.3), (2, 0, 0), (0, 0, 2.3), rgb("#40d0ff"), "field", repeats=(5, 3.3))
    halo(mesh, (0, y - 0.3, 2.2), 3.6, rgb("#185878"))
    for side in (-1, 1):
        x = 4.7 * side
        block(mesh, (x - 0.9, 5, 0), (x + 0.9, 5.3, 1.1), rgb("#404868"))
        card(mesh, (x, 5, 0.65), (-0.8 * side, 0, 0), (0, 0, -0.3 * side), rgb("#ff9020"), "sign", repeats=(2, 2))


def lists() -> Json:
    accent = {"name": "floor glass", "position": add(CENTRE, (0, 0, 0.3)), "color": "#50c0ff", "energy": 2.5}
    return {"s08a_terrace": {"lights": [accent | {"range": 7, "falloff": 1, "receivers": "actors"}]}}


def write(kit: Kit) -> None:
    mesh, sky, chance = Mesh(), Mesh(), Chance(81)
    x: float
    y: float
    size: float
    _terrace(mesh)
    _colonnade(mesh)
    for x, y, radius, storeys in ((-29, 56, 3.6, 7), (36, 70, 3.4, 6), (26, 140, 4, 6), (-36, 130, 4, 5)):
        _spire(mesh, (x, y, -20), radius, storeys)
    lamps = [Lamp((0, 12, 2), (0.1, 0.7, 1), 6)]
    light = Light(
        sky=(0.4, 0.4, 0.62),
        ground=(0.5, 0.36, 0.4),
        sun=(0.95, 0.68, 0.4),
        to_sun=direction(245, 38),
        lamps=lamps,
        haze=rgb("#e8b8c0"),
        haze_distance=210,
    )
    bake(mesh, light, skip=(*EFFECTS, *BLENDED))
    for row in range(7):
        y = 190 * 0.72**row
        for column in range(-3, 4):
            size, tint = y * chance.between(0.22, 0.34), mix(rgb("#ffd8c0"), rgb("#f0d0f0"), row / 6)
            centre = (y * 0.3 * (column + chance.between(-0.4, 0.4)), y, -1 - 0.6 * row + chance.between(-1, 1))
            card(mesh, centre, (size, 0, 0), (0, 0, 0.3 * size), tint, "cloud")
    for heading, pitch, size in ((-28, 17, 11), (22, 19, 14), (3, 12, 7)):
        sky_card(sky, heading, pitch, (size, size / 4), rgb("#ffc8c8"), "cloud")
    out, glass = kit.out, {"blend": "alpha", "double_sided": True}
    materials = {
        "tiles": {"texture": out.texture("quarter-tile", 64, 64, _quarter_tile), "wrap": "mirror"},
        "rim": {},
        "cloud": glass | {"texture": kit.textures["cloud"], "wrap": "clamp", "order": -1},
        "pane": glass,
        "floor glass": glass | {"order": 2},
        "inset": glass | {"order": 1},
        "field": glass | {"texture": out.texture("cells", 64, 128, _cells), "scroll": [0, 0.2]},
        "sign": glass
        | {"texture": out.texture("chevrons", 64, 32, _chevrons), "wrap": ["repeat", "mirror"], "offset": 0.01},
    }
    actors = [kit.actor("ranger", (-1.6, 0.4, 0), 150), kit.actor("fowl", (2.2, 0.6, 0), 220)]
    actors.append(kit.actor("crate", (4.4, 2.2, 0), 25))
    kit.scene("tower", "s08a_terrace", mesh, actors, sky, walkable=["tiles", "rim", "floor glass"], materials=materials)
