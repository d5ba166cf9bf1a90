"""Town houses and the clock tower. A building's front is on y = 0, facing -Y, and its cellar goes below any slope."""
from dataclasses import dataclass

import facades
from facades import CREAM, IRON
from mesh import Mesh, rectangle
from noise import Chance
from vectors import WHITE, Vec, cos, rgb, scale, sin, smoothstep

DEPTH, GROUND_STOREY, STOREY, CELLAR = 10.0, 4.1, 3.0, -3.0
WALLS = {
    "ochre": "#eab868",
    "rose": "#e69a88",
    "sage": "#a4c0a0",
    "sky blue": "#94b8d0",
    "ivory": "#f0e0c4",
    "terracotta": "#d8845c",
    "lilac": "#b8a4c8",
}


@dataclass(frozen=True)
class Design:
    name: str
    width: float
    upper_storeys: int
    roof: str  # gable, steps, mansard, pitched or flat
    shop: str | None = None  # these three are colours
    canopy: str | None = None
    shutters: str | None = None
    balconies: bool = False
    sign: bool = False
    corner: bool = False  # has shop fronts on its sides too
    office: bool = False  # has bands of glass in place of windows

    @property
    def eaves(self) -> float:
        return GROUND_STOREY + STOREY * self.upper_storeys + 0.3


def _bays(width: float) -> list[float]:
    count = round(width / 2.7)
    return [(width - 0.6) * ((i + 0.5) / count - 0.5) for i in range(count)]


def _upper_floors(mesh: Mesh, design: Design, width: float, chance: Chance, ornate: bool) -> None:
    shutters = rgb(design.shutters) if design.shutters else None
    for storey in range(design.upper_storeys):
        floor = GROUND_STOREY + STOREY * storey
        if design.office:
            facades.glass(mesh, 0.6 - width / 2, width / 2 - 0.6, floor + 0.9, floor + 2.6, "home glass")
            facades.ledge(mesh, 0.4 - width / 2, width / 2 - 0.4, floor + 0.72, floor + 0.9, 0.22, CREAM)
            for i in range(10):
                x = (width - 1.2) * (i / 9 - 0.5)
                facades.ledge(mesh, x - 0.04, x + 0.04, floor + 0.9, floor + 2.6, 0.11, IRON)
            continue
        bays = _bays(width)
        has_balcony = ornate and design.balconies and storey % 2 == 0
        for x in bays:
            facades.window(mesh, x, floor + 0.8, 1.1, 1.7, shutters)
            if ornate and not has_balcony and chance.happens(0.3):
                facades.flower_box(mesh, x, floor + 0.8, chance)
        if has_balcony:
            facades.balcony(mesh, bays[0] - 0.9, bays[-1 if storey == 0 else 1] + 0.9, floor + 0.25)


def _facade(design: Design, width: float, chance: Chance, front: bool) -> Mesh:
    mesh = Mesh()
    _upper_floors(mesh, design, width, chance, front or design.corner)
    if design.shop and (front or design.corner):
        facades.shop_front(mesh, width, rgb(design.shop), rgb(design.canopy) if design.canopy else None, chance)
    else:
        facades.ledge(mesh, -width / 2, width / 2, CELLAR, 0.75, 0.02, rgb("#9a948e"))
        for i, x in enumerate(_bays(width)):
            if front and i == 1:
                facades.door(mesh, x, rgb(design.shutters or "#7a3030"))
            else:
                facades.window(mesh, x, 1.3, 1.2, 1.8)
    if design.sign and front:
        facades.hanging_sign(mesh, 0.32 - width / 2, 4.7, chance)
    return mesh


def _chimney(mesh: Mesh, x: float, y: float, base: float, top: float) -> None:
    mesh.box((x - 0.35, y - 0.6, base), (x + 0.35, y + 0.6, top), scale(WHITE, 0.85), "wall")
    mesh.box((x - 0.43, y - 0.68, top), (x + 0.43, y + 0.68, top + 0.15), CREAM)
    for pot in (-0.28, 0.28):
        mesh.lathe((x, y + pot, top + 0.15), [(0.15, 0), (0.11, 0.5)], rgb("#b86a48"), sides=5)


def _gable_roof(mesh: Mesh, half: float, z: float, stepped: bool) -> None:
    rise, front = half * 1.05, 0.4 if stepped else -0.4
    mesh.loft([[(half, y, z), (-half, y, z), (0, y, z + rise)] for y in (0, DEPTH)], WHITE, "wall")
    for side in (-1, 1):
        edge = [
            (side * (half + 0.25), z - 0.2),
            (0, z + rise + 0.06),
            (0, z + rise + 0.3),
            (side * (half + 0.25), z + 0.04),
        ][::side]
        mesh.loft([[(x, y, height) for x, height in edge] for y in (front, DEPTH + 0.3)], WHITE, "roof")
    for step in range(5 if stepped else 0):
        reach, top = half * (1 - step / 5.4), z + (rise + 0.9) * (step + 1) / 5
        mesh.box((-reach, -0.01, top - (rise + 0.9) / 5), (reach, 0.4, top), WHITE, "wall")
        mesh.box((-reach - 0.08, -0.1, top), (reach + 0.08, 0.48, top + 0.1), CREAM)
    facades.window(mesh, 0, z + 0.35, 1, 1.15)
    _chimney(mesh, half * 0.5, 4, z, z + rise + 0.3)


def _dormers(mesh: Mesh, width: float, z: float) -> None:
    for x in _bays(width):
        dormer = Mesh()
        dormer.box((-0.65, 0, 0), (0.65, 2, 1.55), CREAM)
        dormer.loft([[(0.85, y, 1.55), (-0.85, y, 1.55), (0, y, 2.1)] for y in (-0.15, 2.6)], WHITE, "roof")
        facades.window(dormer, 0, 0.3, 0.8, 1)
        mesh.include(dormer, (x, 0.25, z + 0.2))


def _roof(mesh: Mesh, design: Design) -> None:
    half, z = design.width / 2, design.eaves
    if design.roof in ("gable", "steps"):
        _gable_roof(mesh, half, z, design.roof == "steps")
        return
    mesh.loft(
        [rectangle(-half - o, -o, half + o, DEPTH + o, z + h) for o, h in ((0.02, -0.45), (0.32, -0.1), (0.32, 0.08))],
        CREAM,
    )
    if design.roof == "flat":
        mesh.box((-half, 0, z), (half, DEPTH, z + 0.7), scale(WHITE, 0.9), "wall")
        mesh.lathe((half - 2.6, 3, z + 1.9), [(1.1, 0), (1.1, 1.9), (1.25, 1.9), (0, 2.7)], rgb("#8a6a50"), sides=10)
        for x, y in ((-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)):
            mesh.rod((half - 2.6 + x, 3 + y, z), (half - 2.6 + x, 3 + y, z + 1.9), 0.07, IRON, sides=4)
        return
    if design.roof == "mansard":
        mesh.loft(
            [rectangle(i - half, i, half - i, DEPTH - i, z + h) for i, h in ((0, 0.08), (1.1, 2.7), (3.4, 3.4))],
            WHITE,
            "roof",
        )
    else:
        mesh.extrude(
            [(-0.3, z + 0.08), (DEPTH + 0.3, z + 0.08), (DEPTH / 2, z + 4)], -half + 0.05, half - 0.05, WHITE, "roof"
        )
    _dormers(mesh, design.width, z)
    for side in (-1, 1):
        _chimney(mesh, side * (half - 1.4), DEPTH / 2, z, z + 4.4)


def _finish(mesh: Mesh) -> Mesh:
    mesh.shade(lambda p: 0.7 + 0.3 * smoothstep(-2, 11, p[2]))
    mesh.map_texture("wall", 3)
    mesh.map_texture("roof", 3)
    return mesh


def house(design: Design, seed: int) -> Mesh:
    mesh, chance, half = Mesh(), Chance(seed), design.width / 2
    mesh.loft([rectangle(-half, 0, half, DEPTH, z) for z in (CELLAR, 0, GROUND_STOREY, design.eaves)], WHITE, "wall")
    mesh.box((-half - 0.1, -0.1, GROUND_STOREY - 0.08), (half + 0.1, DEPTH + 0.1, GROUND_STOREY + 0.1), CREAM)
    mesh.rod((half - 0.14, -0.12, CELLAR), (half - 0.14, -0.12, design.eaves - 0.3), 0.06, rgb("#5c6068"), sides=4)
    mesh.include(_facade(design, design.width, chance, True))
    for side in (-1, 1):
        mesh.include(_facade(design, DEPTH, chance, False), (side * half, DEPTH / 2, 0), -90 * side)
    _roof(mesh, design)
    return _finish(mesh)


def _clock_face(mesh: Mesh, z: float) -> None:
    def disc(radius: float, out: float) -> list[Vec]:
        return [(radius * cos(a), -out, z + radius * sin(a)) for a in range(0, 360, 18)]

    mesh.face(disc(2.3, 0.1), IRON)
    mesh.face(disc(2.05, 0.2), WHITE, "dial")
    for angle, start, end, thickness in [
        (140, 0, 1.15, 0.13),
        (35, 0, 1.65, 0.1),
        *((a, 1.6, 1.9, 0.07) for a in range(0, 360, 30)),
    ]:
        inner, outer = ((r * cos(angle), -0.3, z + r * sin(angle)) for r in (start, end))
        mesh.rod(inner, outer, thickness, IRON, sides=4)


def clock_tower() -> Mesh:
    mesh, side = Mesh(), Mesh()
    mesh.loft([rectangle(-3.6, -3.6, 3.6, 3.6, z) for z in (CELLAR, 8, 28)], WHITE, "wall")
    for z, reach in ((7, 3.85), (16.5, 3.85), (22.6, 4), (28, 4.2)):
        mesh.box((-reach, -reach, z), (reach, reach, z + 0.5), CREAM)
    mesh.lathe((0, 0, 28.5), [(5.5, 0), (3, 2.4), (1.5, 6), (0.12, 11.5), (0.06, 14)], rgb("#5aa08e"), sides=4)
    _clock_face(side, 19.8)
    facades.door(side, 0, rgb("#5a3828"))
    for x in (-1.3, 1.3):
        facades.window(side, x, 9, 1, 2.4)
        facades.window(side, x, 13, 1, 2.4)
    for x in (-1.9, 0, 1.9):
        facades.glass(side, x - 0.55, x + 0.55, 23.8, 27, "dark glass")
    for heading in (0, 90, 180, 270):
        mesh.include(side, (-3.6 * sin(heading), -3.6 * cos(heading), 0), heading)
    return _finish(mesh)
