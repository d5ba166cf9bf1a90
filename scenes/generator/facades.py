"""What goes on a wall. Each part is built on the plane y = 0, facing -Y, with x to the right."""
from mesh import PAINT, Mesh, Vertex
from noise import Chance
from vectors import WHITE, Vec, mix, rgb, scale

CREAM, IRON = rgb("#f1e8d6"), rgb("#2c3038")


def panel(
    mesh: Mesh,
    left: float,
    right: float,
    bottom: float,
    top: float,
    out: float,
    color: Vec,
    material: str = PAINT,
    top_color: Vec | None = None,
) -> None:
    upper = top_color or color
    mesh.add(
        material,
        [
            Vertex((left, -out, bottom), color),
            Vertex((right, -out, bottom), color),
            Vertex((right, -out, top), upper),
            Vertex((left, -out, top), upper),
        ],
    )


def ledge(mesh: Mesh, left: float, right: float, bottom: float, top: float, out: float, color: Vec) -> None:
    mesh.box((left, -out, bottom), (right, 0, top), color)


def glass(mesh: Mesh, left: float, right: float, bottom: float, top: float, material: str) -> None:
    panel(mesh, left, right, bottom, top, 0.05, scale(WHITE, 0.55), material, WHITE)


def window(
    mesh: Mesh,
    x: float,
    sill: float,
    width: float,
    height: float,
    shutters: Vec | None = None,
    material: str = "home glass",
) -> None:
    left, right, top = x - width / 2, x + width / 2, sill + height
    panel(mesh, left - 0.11, right + 0.11, sill, top + 0.11, 0.03, CREAM)
    glass(mesh, left, right, sill, top, material)
    panel(mesh, x - 0.035, x + 0.035, sill, top, 0.09, CREAM)
    panel(mesh, left, right, top - 0.3 * height - 0.03, top - 0.3 * height + 0.03, 0.1, CREAM)
    ledge(mesh, left - 0.2, right + 0.2, sill - 0.12, sill, 0.2, CREAM)
    if shutters:
        for edge in (left - 0.55, right + 0.13):
            ledge(mesh, edge, edge + 0.42, sill, top + 0.05, 0.07, shutters)
    else:
        ledge(mesh, left - 0.2, right + 0.2, top + 0.11, top + 0.25, 0.16, CREAM)


def flower_box(mesh: Mesh, x: float, sill: float, chance: Chance) -> None:
    mesh.box((x - 0.6, -0.42, sill - 0.2), (x + 0.6, -0.2, sill + 0.02), rgb("#8a5238"))
    mesh.blob(
        (x, -0.32, sill + 0.08),
        (0.66, 0.2, 0.2),
        chance,
        rgb("#35702f"),
        rgb(chance.pick(("#f0566a", "#f8b8d0", "#ffd250"))),
        sides=5,
    )


def balcony(mesh: Mesh, left: float, right: float, floor: float) -> None:
    ledge(mesh, left, right, floor - 0.16, floor, 0.85, CREAM)
    mesh.box((left, -0.85, floor + 0.95), (right, -0.8, floor + 1), IRON)
    bars = round((right - left) / 0.28)
    for i in range(bars + 1):
        x = left + 0.02 + (right - left - 0.04) * i / bars
        mesh.rod((x, -0.82, floor), (x, -0.82, floor + 0.95), 0.02, IRON, sides=3)
    for x in (left, right - 0.05):
        mesh.box((x, -0.8, floor + 0.95), (x + 0.05, 0, floor + 1), IRON)


def door(mesh: Mesh, x: float, color: Vec) -> None:
    panel(mesh, x - 0.7, x + 0.7, 0, 2.85, 0.03, CREAM)
    panel(mesh, x - 0.55, x + 0.55, 0, 2.2, 0.07, scale(color, 0.75), top_color=color)
    glass(mesh, x - 0.55, x + 0.55, 2.3, 2.74, "home glass")
    ledge(mesh, x - 0.8, x + 0.8, -1.5, 0.12, 0.4, rgb("#a8a29a"))


def awning(mesh: Mesh, left: float, right: float, color: Vec) -> None:
    stripes = round((right - left) / 0.9) * 2 + 1
    for i in range(stripes):
        a, b = (left + (right - left) * k / stripes for k in (i, i + 1))
        tone = CREAM if i % 2 else color
        mesh.face([(a, -1.45, 2.72), (b, -1.45, 2.72), (b, -0.1, 3.3), (a, -0.1, 3.3)], tone, "cloth")
        mesh.face(
            [(a, -1.45, 2.52), ((a + b) / 2, -1.45, 2.44), (b, -1.45, 2.52), (b, -1.45, 2.72), (a, -1.45, 2.72)],
            tone,
            "cloth",
        )


def _lettering(mesh: Mesh, centre: float, z: float, chance: Chance) -> None:
    """Marks that read as a shop's name from across the street."""
    widths = [chance.between(0.16, 0.3) for _ in range(int(chance.between(6, 10)))]
    x = centre - (sum(widths) + 0.1 * len(widths)) / 2
    for width in widths:
        panel(mesh, x, x + width, z - 0.13, z + chance.pick((0.08, 0.08, 0.17)), 0.21, WHITE, "sign")
        x += width + 0.1


def hanging_sign(mesh: Mesh, x: float, z: float, chance: Chance) -> None:
    mesh.box((x - 0.07, -1.15, z), (x + 0.07, -0.3, z + 2.5), IRON)
    for height in (z + 0.3, z + 2.2):
        mesh.rod((x, 0, height), (x, -0.3, height), 0.03, IRON, sides=4)
    for y in (-1.12, -0.38):
        mesh.box((x - 0.09, y, z + 0.05), (x + 0.09, y + 0.05, z + 2.45), WHITE, "neon")
    for row in range(4):
        middle = z + 0.4 + 0.57 * row
        outline = [(-0.92, middle - 0.19), (-0.55, middle - 0.19), (-0.55, middle + 0.19), (-0.92, middle + 0.19)]
        strokes = [(outline[k - 1], outline[k]) for k in range(4)] + [
            (outline[0], outline[2]),
            (outline[1], outline[3]),
        ]
        first = int(chance.between(0, 6))
        for a, b in (strokes[(first + k) % 6] for k in (0, 1, 3)):
            for side in (-0.08, 0.08):
                mesh.rod((x + side, *a), (x + side, *b), 0.035, WHITE, "neon", sides=3)


def shop_front(mesh: Mesh, width: float, color: Vec, canopy: Vec | None, chance: Chance) -> None:
    left, right = -width / 2 + 0.3, width / 2 - 0.3
    panel(mesh, left, right, -1.5, 3.3, 0.03, scale(color, 0.6), top_color=color)
    glass(mesh, left + 0.35, right - 2, 0.7, 2.9, "shop glass")
    glass(mesh, right - 1.5, right - 0.5, 0.8, 2.6, "shop glass")
    ledge(mesh, left + 0.3, right - 1.95, 0.58, 0.7, 0.16, mix(color, CREAM, 0.3))
    panes = round((right - left - 2.35) / 1.75)
    for i in range(1, panes):
        x = left + 0.35 + (right - left - 2.35) * i / panes
        panel(mesh, x - 0.04, x + 0.04, 0.7, 2.9, 0.1, color)
    for x in (left, right - 1.95, right - 0.3):
        ledge(mesh, x, x + 0.3, -1.5, 3.3, 0.14, color)
    ledge(mesh, left - 0.1, right + 0.1, 3.3, 3.95, 0.18, color)
    _lettering(mesh, 0, 3.62, chance)
    if canopy:
        awning(mesh, left + 0.15, right - 1.8, canopy)
