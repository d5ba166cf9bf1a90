"""The dark shrine: a candlelit nave, and a roofless court lost in fog."""
from mesh import Mesh
from noise import Chance
from output import Json
from vectors import WHITE, Vec, add, cos, mix, rgb, scale, sin

from .bake import Lamp, Light, bake
from .kit import EFFECTS, Kit
from .shapes import arc, block, halo, limb, panel, ring, shaft

STONE, FLAME = rgb("#b0a8c0"), rgb("#ffd890")
CANDLES: list[Vec] = [(-3.2, 2.4, 0), (3.4, 3, 0), (-3.2, 9, 0), (3.2, 9.5, 0), (-2.6, 17.6, 0.9), (2.6, 17.6, 0.9)]
BRAZIERS: list[Vec] = [(-2.3, 0.6, 0), (2.5, 0.8, 0)]


def _pier(mesh: Mesh, x: float, y: float, tall: float) -> None:
    shaft_of_stone = [(0.5, 0.9 + i * (tall - 1.5) / 4) for i in range(5)]
    mesh.lathe((x, y, 0), [(0.85, 0), (0.85, 0.5), *shaft_of_stone, (0.8, tall - 0.2), (0.8, tall)], STONE)


def _candles(mesh: Mesh, at: Vec, chance: Chance) -> None:
    for k in range(6):
        foot, tall = add(at, (0.1 * k * cos(140 * k), 0.1 * k * sin(140 * k), 0)), chance.between(0.7, 1) - 0.12 * k
        mesh.lathe(foot, [(0.07, 0), (0.06, tall)], rgb("#fff0d8"), sides=6)
        mesh.lathe(foot, [(0.01, tall), (0.04, tall + 0.06), (0, tall + 0.2)], FLAME, "glow", sides=4)
    halo(mesh, add(at, (0, -0.2, 0.8)), 1, rgb("#b06828"))


def _sigil(mesh: Mesh, centre: Vec, radius: float, color: Vec, material: str) -> None:
    """A wheel of light on a wall."""
    for share, thickness in ((1, 0.035), (0.62, 0.02), (0.22, 0.03)):
        path = arc(centre, (radius * share, radius * share), 0, 360, 32)
        limb(mesh, path, (thickness * radius, thickness * radius), color, material, sides=4)
    star = arc(centre, (radius, radius), 90, 450, 8)
    for k in range(8):
        mesh.rod(star[k], star[(k + 3) % 8], 0.014 * radius, color, material, sides=4)


def _finish(kit: Kit, name: str, stage: str, mesh: Mesh, actors: list[Json], **more: object) -> None:
    masonry = {"texture": kit.textures["masonry"]}
    mesh.map_texture("flags", 3.5)
    mesh.map_texture("wall", 3)
    materials = {
        "flags": masonry,
        "wall": masonry,
        "carpet": {"offset": 0.01},
        "fire": {"color": "#000000", "emission": "#ff7828", "emission_energy": 7},
        "rune": {"color": "#000000", "emission": "#ff3030", "emission_energy": 6},
    }
    kit.scene(
        name,
        stage,
        mesh,
        actors,
        None,
        walkable=[part for part in ("flags", "carpet") if part in mesh.parts],
        materials=materials,
        **more
    )


def _nave(kit: Kit) -> None:
    mesh, chance, pale = Mesh(), Chance(71), rgb("#c8d8ff")
    panel(mesh, (-9, -4, 0), (18, 0, 0), (0, 27, 0), STONE, "flags", step=0.7)
    panel(mesh, (-1.5, -4, 0), (3, 0, 0), (0, 19, 0), rgb("#a03058"), "carpet", step=0.7)
    panel(mesh, (-9, 23, 0), (18, 0, 0), (0, 0, 15), STONE, "wall")
    panel(mesh, (-9, -4, 0), (0, 27, 0), (0, 0, 15), STONE, "wall", step=2)
    panel(mesh, (9, 23, 0), (0, -27, 0), (0, 0, 15), STONE, "wall", step=2)
    for y in (4, 10, 16, 22):
        for side in (-1, 1):
            _pier(mesh, 5 * side, y, 5.5)
            limb(mesh, arc((-2.5 * side, y, 5.5), (7.5 * side, 7), 0, 70.5, 8), (0.42, 0.3), STONE)
            x = 7.2 * side
            banner = [(x - 0.6, y, 7), (x - 0.6, y, 3), (x, y, 2.3), (x + 0.6, y, 3), (x + 0.6, y, 7)]
            mesh.face(banner, rgb("#c03868"))
    for step in range(4):
        block(mesh, (-4.4 + 0.4 * step, 15 + 0.7 * step, 0), (4.4 - 0.4 * step, 23, 0.23 * step + 0.23), STONE, "wall")
    block(mesh, (-1.3, 19, 0.9), (1.3, 20.2, 2), STONE)
    mesh.lathe((0, 19.5, 2.4), [(0, 0), (0.42, 0.7), (0, 1.7)], WHITE, "glow", sides=4)
    mesh.face(arc((0, 22.9, 7), (3.3, 3.3), 0, 350, 35), rgb("#5048b8"), "glow")
    _sigil(mesh, (0, 22.6, 7), 3.3, pale, "glow")
    halo(mesh, (0, 21.5, 7), 7.5, rgb("#6060c0"))
    halo(mesh, (0, 19, 3.2), 2.4, rgb("#90a0e0"))
    shaft(mesh, (0, 6, -1), (0, 21, 8), 2.6, rgb("#383870"))
    for at in CANDLES:
        _candles(mesh, at, chance)
    lamps = [Lamp(add(at, (0, -0.3, 1.1)), (1.9, 0.85, 0.22), 4.6) for at in CANDLES]
    lamps += [Lamp((0, 18, 6), (0.6, 0.65, 1.7), 13), Lamp((0, 1, 3), (0.7, 0.7, 1.2), 6.5)]
    bake(mesh, Light(sky=(0.06, 0.055, 0.12), ground=(0.04, 0.03, 0.08), lamps=lamps), skip=EFFECTS)
    _finish(
        kit,
        "dark-shrine",
        "s07a_nave",
        mesh,
        [kit.actor("ranger", (-0.4, 1.4, 0), 165), kit.actor("fowl", (1, 2.4, 0), 200)],
    )


def _court(kit: Kit) -> None:
    mesh, chance = Mesh(), Chance(72)
    panel(mesh, (-12, -5, 0), (24, 0, 0), (0, 19, 0), WHITE, "flags", step=0.7)
    ring(mesh, (0, -0.2, 0.01), (1.7, 1.74), WHITE, "rune")
    for x, y in ((-4, 1.6), (4.2, 1.8), (-6.5, 5), (6.5, 5)):
        _pier(mesh, x, y, 9)
    for side in (-1, 1):
        horn = arc((0, 3.6, 0), (2.9 * side, 5.4), 0, 72, 9)
        limb(mesh, horn, (0.6, 0.05), rgb("#ffe8e0"))
    _sigil(mesh, (0, 3.8, 2.5), 1.7, WHITE, "rune")
    halo(mesh, (0, 3.4, 2.5), 3.6, rgb("#ff4838"))
    for at in BRAZIERS:
        mesh.lathe(at, [(0.35, 0), (0.12, 0.2), (0.1, 0.8), (0.42, 1.05), (0.45, 1.15)], rgb("#484050"))
        for a in range(0, 360, 60):
            foot = add(at, (0.18 * cos(a), 0.18 * sin(a), 1.1))
            mesh.rod(foot, add(mix(foot, at, 0.2), (0, 0, chance.between(0.55, 0.95))), 0.13, WHITE, "fire", taper=0.05)
        halo(mesh, add(at, (0, -0.1, 1.4)), 1.2, rgb("#ff9040"))
    lamps = [Lamp(add(at, (0, -0.3, 1.6)), (2.2, 1, 0.4), 4.5) for at in BRAZIERS]
    bake(mesh, Light(sky=(0.26, 0.2, 0.3), ground=(0.3, 0.16, 0.2), lamps=lamps), skip=(*EFFECTS, "fire", "rune"))
    camera = {"position": [0.5, -4.6, 1.8], "look_at": [0, 4, 1.9], "fov": 60, "near": 0.5}
    actors = [kit.actor("ranger", (-0.8, -0.7, 0), 150), kit.actor("fowl", (0.9, -0.5, 0), 215)]
    _finish(kit, "dark-shrine-depths", "s07b_court", mesh, actors, cameras={"follow": camera})


def lists() -> Json:
    def accents(name: str, places: list[Vec], energy: float) -> Json:
        light = {"name": name, "color": "#ffa858", "energy": energy, "range": 7, "falloff": 1}
        return {"lights": [light | {"position": add(at, scale((0, -1, 1.3), 1.2))} for at in places]}

    return {"s07a_nave": accents("candles", CANDLES, 1.8), "s07b_court": accents("brazier", BRAZIERS, 3)}


def write(kit: Kit) -> None:
    _nave(kit)
    _court(kit)
