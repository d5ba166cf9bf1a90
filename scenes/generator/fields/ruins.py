"""A forgotten city, with a forest grown through it."""
from mesh import Mesh
from noise import Chance, fractal
from vectors import Vec, add, direction, mix, rgb, scale, smoothstep

from .bake import Light, bake
from .kit import EFFECTS, Kit
from .shapes import arc, block, boulder, fronds, land, limb, shaft, tuft

STONE, LEAF = rgb("#dcd8c0"), rgb("#70b848")


def _height(x: float, y: float) -> float:
    return smoothstep(5, 14, abs(x)) * (0.8 + 0.8 * fractal(x / 8, y / 8, 5, 2))


def _ground(p: Vec) -> Vec:
    moss = smoothstep(-0.1, 0.5, fractal(p[0] / 2.5, p[1] / 2.5, 9, 2) + 0.3 * (abs(p[0]) - 2.8))
    return mix(STONE, rgb("#70a040"), moss)


def _foliage(mesh: Mesh, at: Vec, size: float, chance: Chance) -> None:
    for _ in range(4):
        centre = add(at, scale((chance.between(-1, 1), chance.between(-1, 1), chance.between(-0.3, 0.3)), 0.7 * size))
        mesh.blob(centre, scale((0.7, 0.7, 0.42), size), chance, rgb("#387040"), rgb("#90c850"), "leaf", sides=6)


def _vine(mesh: Mesh, top: Vec, length: float, chance: Chance) -> None:
    for step in range(int(length / 0.2)):
        at, side = add(top, (chance.between(-0.08, 0.08), 0, -0.2 * step)), chance.pick((-0.17, 0.17))
        leaf = [at, add(at, (side, -0.06, -0.06)), add(at, (side, -0.1, -0.26)), add(at, (0, -0.04, -0.22))]
        mesh.face(leaf, scale(LEAF, chance.between(0.7, 1)), "leaf")


def _column(mesh: Mesh, x: float, y: float, tall: float, chance: Chance) -> None:
    block(mesh, (x - 0.7, y - 0.7, -0.2), (x + 0.7, y + 0.7, 0.5), STONE, "wall")
    drums = [(0.5 - 0.012 * i, 0.5 + i * (tall - 0.5) / 4) for i in range(5)]
    mesh.lathe((x, y, 0), drums, STONE, sides=10)
    if tall > 5:
        block(mesh, (x - 0.7, y - 0.7, tall), (x + 0.7, y + 0.7, tall + 0.4), STONE, "wall")
    _foliage(mesh, (x, y, tall + 0.3), 0.55, chance)
    for dx in (-0.35, 0.25):
        _vine(mesh, (x + dx, y - 0.56, tall), chance.between(0.3, 0.8) * tall, chance)


def _tower(mesh: Mesh, x: float, y: float, half: float, storeys: int, chance: Chance) -> None:
    for storey in range(storeys):
        w, z = half * (1 - 0.12 * storey), 4.5 * storey
        block(mesh, (x - w, y - w, z), (x + w, y + w, z + 4), STONE, "wall", step=4)
        block(mesh, (x - w - 0.4, y - w - 0.4, z + 4), (x + w + 0.4, y + w + 0.4, z + 4.5), STONE, "wall", step=4)
        for across in (-0.55, 0, 0.55):
            opening = arc((x + across * w, y - w - 0.05, z + 2.5), (0.14 * w, 0.7), 0, 180, 4)
            mesh.face([*opening, add(opening[-1], (0, 0, -1.7)), add(opening[0], (0, 0, -1.7))], rgb("#304840"))
        _foliage(mesh, (x + chance.pick((-w, w)), y - w, z + 4.6), 1.6, chance)


def _tree(mesh: Mesh, x: float, y: float, tall: float, chance: Chance) -> None:
    bark, lean = rgb("#8c7458"), -0.12 * x
    trunk = [(x + lean * (i / 5) ** 2, y, tall * i / 5) for i in range(6)]
    limb(mesh, trunk, (0.1 * tall, 0.05 * tall), bark, sides=8)
    for heading in range(0, 360, 60):
        out = direction(heading + 20, 0)
        root = [add(trunk[0], add(scale(out, r * tall), (0, 0, z))) for r, z in ((0.03, 2.6), (0.13, 0.9), (0.28, 0))]
        limb(mesh, root, (0.045 * tall, 0.015 * tall), bark, sides=5)
        crown = add(trunk[-1], add(scale(out, 0.3 * tall), (0, 0, chance.between(-1, 1))))
        mesh.rod(trunk[3], crown, 0.025 * tall, bark, taper=0.5)
        _foliage(mesh, crown, 0.2 * tall, chance)


def write(kit: Kit) -> None:
    mesh, chance = Mesh(), Chance(51)
    land(mesh, _height, _ground, lambda p: "paving" if abs(p[0]) < 4.6 else "turf", texture_metres=4)
    for x, y, tall in ((-4.6, 4, 6), (4.8, 4.5, 2.4), (-4.6, 10, 3.4), (4.8, 10.5, 6), (-4.6, 16, 6), (4.8, 16, 6)):
        _column(mesh, x, y, tall, chance)
    gate = arc((0.1, 16, 6.3), (4.7, 4), 0, 180, 12)
    for a, b in zip(gate, gate[1:]):
        mesh.rod(a, b, chance.between(0.62, 0.74), STONE, sides=4)
        _vine(mesh, add(a, (0, -0.7, 0)), chance.between(0.8, 3), chance)
    mesh.rod((5.4, 1.2, 0.4), (7.6, 3, 0.55), 0.46, STONE, sides=10)
    for step in range(8):
        block(mesh, (-6 + 0.2 * step, 27 + step, 0), (6 - 0.2 * step, 38, 0.35 * step + 0.35), STONE, "wall", step=3)
    for x, y, half, storeys in ((0, 46, 6, 5), (-17, 40, 4, 4), (18, 44, 4.5, 3), (-30, 75, 6, 7), (28, 80, 6, 8)):
        _tower(mesh, x, y, half, storeys, chance)
    for x, y, tall in ((-10.5, 9, 10.5), (11.5, 12, 11), (-13, 25, 13), (16, 28, 13), (-32, 45, 15), (35, 52, 16)):
        _tree(mesh, x, y, tall, chance)
    for k in range(44):
        heading, distance = -48 + 2.2 * k, chance.between(60, 100)
        if abs(heading) > 7:
            at, size = scale(direction(heading, 0), distance), chance.between(5, 9)
            mesh.blob(add(at, (0, 0, 0.6 * size)), (size, size, 1.3 * size), chance, rgb("#306048"), rgb("#68a858"))
    for _ in range(170):
        x, y = chance.pick((-1, 1)) * chance.between(2.8, 11), chance.between(-1, 24)
        at, kind = (x, y, _height(x, y)), chance.between(0, 1)
        if kind < 0.3:
            fronds(mesh, at, chance.between(0.7, 1.4), chance, LEAF, "leaf", count=7)
        elif kind < 0.45:
            boulder(mesh, at, chance.between(0.2, 0.5), chance, STONE)
        else:
            tuft(mesh, at, 0.5, chance, rgb("#a0d060"), "leaf")
    for foot in ((-1.5, 9, 0), (2, 13, 0), (-5, 20, 0)):
        shaft(mesh, foot, add(foot, scale(direction(110, 58), 14)), 1.3, rgb("#686838"))
    mesh.map_texture("wall", 3)
    light = Light(
        sky=(0.27, 0.38, 0.38),
        ground=(0.16, 0.24, 0.15),
        sun=(0.8, 0.72, 0.48),
        to_sun=direction(125, 55),
        haze=rgb("#b8dcc8"),
        haze_distance=75,
    )
    bake(mesh, light, ["paving", "turf"], EFFECTS)
    masonry = {"texture": kit.textures["masonry"]}
    kit.scene(
        "forgotten-city",
        "s05b_gate",
        mesh,
        [kit.actor("ranger", (-0.2, 1, 0), 160), kit.actor("fowl", (1.7, 2.2, 0), 215)],
        walkable=["paving", "turf"],
        materials={"paving": masonry, "wall": masonry, "turf": {}, "leaf": {"double_sided": True}},
        shots=[
            {"name": "middle"},
            {"name": "shade", "stage": "s05a_gate"},
            {"name": "entry", "stage": "s05e_gate"},
            {"name": "city-row", "stage": "s00_gate"},
        ],
    )
