"""A boardwalk through a marsh, in three weathers."""
from mesh import Mesh, Vertex
from noise import Chance, fractal
from output import Json
from vectors import WHITE, Vec, add, cos, direction, mix, rgb, scale, sin, smoothstep, turned

from .bake import Light, bake
from .kit import EFFECTS, Kit, sky_card
from .shapes import arc, card, halo, land, limb, ring, shaft, tuft

WATER = -0.45
STRIKE = (12, 11.28)  # a seed, and the second at which a bolt of it is in view
SPECTRUM = ["#000000", "#502878", "#2048b0", "#209870", "#a0b020", "#d08018", "#c02820", "#000000"]


def _path(y: float) -> float:
    return 2.6 * sin(7 * y) * smoothstep(0, 12, y)


def _boardwalk(mesh: Mesh, chance: Chance) -> None:
    for step in range(-8, 100):
        y, plank = step * 0.42, Mesh()
        half, wood = 1.9 + chance.between(-0.08, 0.08), scale(rgb("#b8946c"), chance.between(0.82, 1))
        plank.box((-half, -0.19, -0.1), (half, 0.19, 0), wood, "planks")
        for side in (-1.85, 1.85) if step % 7 == 0 else ():
            plank.lathe((side, 0, -0.8), [(0.13, 0), (0.11, 1.45), (0.07, 1.5)], rgb("#806448"), sides=6)
        mesh.include(plank, (_path(y), y, 0), 50 * (_path(y + 0.5) - _path(y - 0.5)))


def _cypress(mesh: Mesh, x: float, y: float, tall: float, chance: Chance) -> None:
    bark, lean = rgb("#706450"), chance.between(-1, 1)
    trunk = [(x + lean * sin(50 * i), y, 0.6 + (tall - 0.6) * i / 4) for i in range(5)]
    limb(mesh, trunk, (0.075 * tall, 0.03 * tall), bark)
    for heading in range(0, 360, 72):
        out = direction(heading + 30 * lean, 0)
        root = [add(trunk[0], add(scale(out, r * tall), (0, 0, z))) for r, z in ((0, 0.9), (0.13, 0), (0.19, -1.3))]
        limb(mesh, root, (0.04 * tall, 0.015 * tall), bark, sides=4)
        crown = add(trunk[-1], add(scale(out, 0.27 * tall), (0, 0, chance.between(-0.16, 0.1) * tall)))
        mesh.rod(trunk[3], crown, 0.02 * tall, bark, sides=4)
        mesh.blob(crown, scale((0.24, 0.24, 0.09), tall), chance, rgb("#38603c"), rgb("#78a858"), sides=6)
        for _ in range(4):
            top = add(crown, (chance.between(-0.18, 0.18) * tall, -0.12 * tall, 0))
            tip = add(top, (0, 0, -chance.between(0.15, 0.38) * tall))
            mesh.face([add(top, (-0.14, 0, 0)), tip, add(top, (0.14, 0, 0))], rgb("#88a870"), "reed")


def _marsh(seed: int, trees: list[Vec]) -> Mesh:
    mesh, chance = Mesh(), Chance(seed)

    def height(x: float, y: float) -> float:
        banks = smoothstep(4, 12, abs(x - _path(y))) + smoothstep(50, 90, y)
        return (
            -1
            + 0.55 * banks
            + 0.7 * fractal(x / 7, y / 7, seed, 2) * banks
            + 7 * smoothstep(90, 220, y) * (1 + fractal(x / 50, y / 50, 1, 2))
        )

    land(mesh, height, lambda p: mix(rgb("#586840"), rgb("#88b050"), smoothstep(-0.5, 0, p[2])), lambda p: "moss")
    mesh.parts["moss"] = [face for face in mesh.parts["moss"] if max(v.position[2] for v in face) > WATER]
    for inner, outer in ((0, 9), (9, 22), (22, 50), (50, 260)):
        near, far = (mix(rgb("#306868"), rgb("#c8dcd0"), smoothstep(0, 50, r) ** 0.6) for r in (inner, outer))
        ring(mesh, (0, -4, WATER), (inner, outer), far, "water", inner=near)
    _boardwalk(mesh, chance)
    for x, y, tall in trees:
        _cypress(mesh, x, y, tall, chance)
    for _ in range(16):
        y = chance.between(32, 75)
        _cypress(mesh, chance.pick((-1, 1)) * chance.between(14, 12 + 0.7 * y), y, chance.between(6, 10), chance)
    for _ in range(230):
        y = chance.between(-1, 30)
        x = _path(y) + chance.pick((-1, 1)) * chance.between(2.6, 9 + 0.3 * y)
        if height(x, y) > WATER - 0.22:
            tuft(mesh, (x, y, WATER), chance.between(1.1, 2), chance, rgb("#a8c060"), "reed", spread=0.22)
        elif chance.happens(0.6):
            at = (x, y, WATER + chance.between(0.02, 0.05))
            size, turn = chance.between(0.25, 0.6), chance.between(0, 360)
            rim = [add(at, scale(direction(turn - a, 0), size)) for a in range(0, 331, 33)]
            mesh.face([at, *rim], scale(rgb("#78b858"), chance.between(0.8, 1)))
            if chance.happens(0.3):
                mesh.lathe(at, [(0.04, 0), (0.15, 0.1), (0.17, 0.2), (0, 0.1)], rgb("#ffb0d0"), sides=6)
    return mesh


def _lantern(mesh: Mesh, y: float, side: float) -> None:
    """The chain and the cage are the post material, so the light is found 1.2 m under the hook."""
    wood, iron = rgb("#705840"), rgb("#383430")
    foot, hook = (_path(y) + 2.5 * side, y, -0.8), (_path(y) + 1.5 * side, y, 4.3)
    limb(
        mesh,
        [foot, add(foot, (0.1 * side, 0, 3)), add(foot, (0, 0, 4.7)), add(hook, (0.5 * side, 0, 0.1)), hook],
        (0.15, 0.06),
        wood,
    )
    mesh.rod(hook, add(hook, (0, 0, -0.8)), 0.015, iron, "lamp", sides=4)
    mesh.lathe(hook, [(0.32, -0.97), (0.03, -0.74)], iron, "lamp", sides=6)
    mesh.lathe(hook, [(0.04, -1.52), (0.17, -1.42)], iron, "lamp", sides=6)
    mesh.lathe(hook, [(0.15, -1.42), (0.22, -0.97)], WHITE, "flame", sides=6)
    halo(mesh, add(hook, (0, 0, -1.2)), 1.5, rgb("#e09038"))


def _materials(lit: bool) -> Json:
    return {
        "moss": {},
        "planks": {"gloss": 0.2} if lit else {},
        "reed": {"double_sided": True},
        "water": {"color": "#607878", "gloss": 0.3, "finish": "water"} if lit else {},
        "lamp": {},
        "flame": {"color": "#000000", "emission": "#ffd890"},
        "rainbow": {"blend": "add", "double_sided": True, "opacity": 0.55},
    }


def _party(kit: Kit) -> list[Json]:
    crate = kit.actor("crate", (2, 6.2, 0), 20)
    return [kit.actor("ranger", (-0.3, 0.9, 0), 155), kit.actor("fowl", (0.9, 1.6, 0), 200), crate]


def _start(kit: Kit) -> None:
    mesh = _marsh(41, [(-8.5, 9, 8), (10, 13, 9), (-7, 22, 8), (11, 26, 7)])
    for y, side in ((2.8, 1), (10, -1), (18, 1), (27, -1), (36, 1)):
        _lantern(mesh, y, side)
    bake(mesh, Light(sky=(0.8, 0.85, 0.85), ground=(0.35, 0.4, 0.4)), ["moss"], (*EFFECTS, "water"))
    kit.scene("wetlands", "s02a_walk", mesh, _party(kit), materials=_materials(True))


def _break(kit: Kit) -> None:
    mesh, sky = _marsh(42, [(-11, 12, 8), (13, 17, 8.5), (-13, 27, 7)]), Mesh()
    light = Light(
        sky=(0.6, 0.66, 0.72),
        ground=(0.3, 0.36, 0.3),
        sun=(0.55, 0.48, 0.3),
        to_sun=direction(16, 49),
        haze=rgb("#b8ccc4"),
        haze_distance=85,
    )
    bake(mesh, light, ["moss"], (*EFFECTS, "water"))
    bands = [arc((-4, 80, -12), (42 + 0.85 * i, 42 + 0.85 * i), 12, 168, 40) for i in range(len(SPECTRUM))]
    for i in range(len(bands) - 1):
        for k in range(40):
            places = ((i, k), (i + 1, k), (i + 1, k + 1), (i, k + 1))
            mesh.add(
                "rainbow",
                [
                    Vertex(bands[b][n], scale(rgb(SPECTRUM[b]), sin(4.5 * n) ** 0.4 if 0 < n < 40 else 0))
                    for b, n in places
                ],
            )
    for x, y in ((14, 40), (21, 44), (8, 46)):
        shaft(mesh, (x, y, 0), (x + 9, y + 6, 30), 3, rgb("#686040"))
    card(mesh, (9, 26, WATER + 0.1), (5, 0, 0), (3, 22, 0), rgb("#988860"), "halo")
    sky_card(sky, 22, 21, (26, 20), rgb("#e8d098"), "halo")
    for heading, pitch, size, tint in (
        (-30, 22, 22, "#687888"),
        (-4, 27, 18, "#8894a4"),
        (38, 17, 14, "#f0e4d0"),
        (-22, 7, 14, "#b8c4cc"),
        (14, 6, 12, "#f0ecdc"),
    ):
        sky_card(sky, heading, pitch, (size, size / 3), rgb(tint), "cloud")
    kit.scene("wetlands-break", "s02e_walk", mesh, _party(kit), sky, walkable=["planks"], materials=_materials(False))


def _tentacle(mesh: Mesh, at: Vec, length: float, curl: float, heading: float) -> None:
    path, angle = [at], 90 + 0.12 * curl
    for i in range(18):
        angle -= curl * (i / 17) ** 2.2 / 5.5
        path.append(add(path[-1], turned(scale((cos(angle), 0, sin(angle)), length / 18 * (1.35 - i / 24)), heading)))
    limb(mesh, path, (0.07 * length, 0.05), rgb("#985878"), sides=7)
    for i, point in enumerate(path[1:-1], 1):
        size = 0.07 * length * (1 - i / 18)
        mesh.rod(point, add(point, (0, -1.12 * size - 0.05, 0)), 0.42 * size + 0.03, rgb("#f0d0c8"), sides=6)


def _storm(kit: Kit) -> None:
    mesh = _marsh(43, [(-12, 13, 9), (15, 20, 9)])
    for x, y, length, curl, heading in (
        (-5, 12, 11, 330, 10),
        (7.5, 12, 13, -340, -15),
        (-3, 25, 14, -300, 0),
        (5, 3.5, 4.5, -360, 20),
    ):
        _tentacle(mesh, (x, y, -1), length, curl, heading)
    bake(mesh, Light(sky=(0.8, 0.85, 0.9), ground=(0.35, 0.4, 0.45)), ["moss"], (*EFFECTS, "water"))
    shots = [{"name": "slot", "seconds": STRIKE[1], "seed": STRIKE[0]}, {"name": "between-strikes", "seconds": 0}]
    kit.scene("wetlands-storm", "s02b_ga1", mesh, _party(kit), materials=_materials(True), shots=shots)


def write(kit: Kit) -> None:
    _start(kit)
    _break(kit)
    _storm(kit)
