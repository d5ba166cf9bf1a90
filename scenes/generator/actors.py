"""Vehicles and people. Each stands on z = 0 and faces +Y."""
from mesh import Mesh, rectangle
from noise import Chance
from vectors import WHITE, Vec, add, cos, rgb, scale, sin, smoothstep

TYRE, STEEL, TRIM = rgb("#1e2024"), rgb("#c4c8cc"), rgb("#3a3d44")


def _wheel(mesh: Mesh, x: float, y: float, radius: float, half_width: float) -> None:
    mesh.rod((x - half_width, y, radius), (x + half_width, y, radius), radius, TYRE, sides=12)
    mesh.rod((x - half_width - 0.01, y, radius), (x + half_width + 0.01, y, radius), radius * 0.55, STEEL, sides=8)


def _rounded_plan(half_width: float, back: float, front: float, z: float) -> list[Vec]:
    w, cut = half_width, 0.16
    return [
        (cut - w, back, z),
        (w - cut, back, z),
        (w, back + 2 * cut, z),
        (w, front - 2 * cut, z),
        (w - cut, front, z),
        (cut - w, front, z),
        (-w, front - 2 * cut, z),
        (-w, back + 2 * cut, z),
    ]


def car(half_length: float, cabin_back: float, cabin_front: float, roof: float, cargo: bool = False) -> Mesh:
    mesh, waist = Mesh(), 0.95
    body = ((0.8, 0.1, 0.24), (0.88, 0.02, 0.42), (0.88, 0.02, 0.78), (0.8, 0.16, waist))
    mesh.loft([_rounded_plan(w, inset - half_length, half_length - inset, z) for w, inset, z in body], WHITE, "body")
    lean = 0.08 if cargo else 0.42
    low = rectangle(-0.78, cabin_back, 0.78, cabin_front, waist)
    high = rectangle(-0.66, cabin_back + lean, 0.66, cabin_front - 0.55, roof)
    mesh.loft([low, high], WHITE, "dark glass", caps=False)
    mesh.loft(
        [
            rectangle(i - 0.7, cabin_back + lean - 0.05 + i, 0.7 - i, cabin_front - 0.5 - i, roof + h)
            for i, h in ((0, -0.03), (0.12, 0.07))
        ],
        WHITE,
        "body",
    )
    for a, b in zip(low, high):
        mesh.rod(a, b, 0.05, WHITE, "body", sides=4)
    if cargo:
        mesh.box((-0.83, cabin_back - 0.05, waist - 0.05), (0.83, cabin_front - 1.5, roof + 0.12), WHITE, "body")
    for side in (-1, 1):
        middle = (cabin_back + cabin_front) / 2 - 0.1
        mesh.rod((side * 0.78, middle, waist), (side * 0.66, middle, roof), 0.05, WHITE, "body", sides=4)
        for end, lens in ((1, rgb("#fff8e0")), (-1, rgb("#d02820"))):
            _wheel(mesh, side * 0.79, end * (half_length - 0.8), 0.34, 0.11)
            mesh.rod(
                (side * 0.59, end * (half_length - 0.2), 0.69), (side * 0.59, end * half_length, 0.69), 0.115, lens
            )
    for end in (-1, 1):
        y = end * (half_length - 0.06)
        mesh.box((-0.82, y - 0.09, 0.33), (0.82, y + 0.09, 0.45), STEEL)
        mesh.box((-0.3, y - 0.06, 0.54), (0.3, y + 0.06, 0.7), TRIM if end > 0 else rgb("#e8d890"))
    mesh.shade(lambda p: 0.6 + 0.4 * smoothstep(0.1, 0.9, p[2]))
    return mesh


def _upper_body(mesh: Mesh, hips: Vec, hands: tuple[Vec, Vec], chance: Chance) -> None:
    skin = rgb(chance.pick(("#f0c4a0", "#c88e64", "#8a5a3c")))
    hair = rgb(chance.pick(("#2a2020", "#6a4020", "#c8a060")))
    trunk = ((0.24, 0.17, -0.22), (0.19, 0.13, 0.15), (0.23, 0.14, 0.5), (0.08, 0.07, 0.6))
    mesh.loft([[add(hips, (w * cos(a), d * sin(a), z)) for a in range(0, 360, 45)] for w, d, z in trunk], WHITE, "body")
    mesh.blob(add(hips, (0, 0.01, 0.73)), (0.11, 0.12, 0.135), chance, skin, skin, rough=0)
    mesh.blob(add(hips, (0, -0.025, 0.78)), (0.122, 0.125, 0.115), chance, hair, hair, rough=0.05)
    for side, hand in zip((-1, 1), hands):
        mesh.rod(add(hips, (side * 0.23, 0, 0.48)), hand, 0.065, scale(WHITE, 0.85), "body", taper=0.75)
        mesh.blob(hand, (0.05, 0.05, 0.06), chance, skin, skin, sides=4, rough=0)


def person(stride: float, seed: int) -> Mesh:
    mesh, chance = Mesh(), Chance(seed)
    trousers = rgb(chance.pick(("#30384c", "#4a4038", "#282a30")))
    for side in (-1, 1):
        x, y = side * 0.1, side * stride
        mesh.rod((x, 0, 0.9), (x, y, 0.05), 0.09, trousers, taper=0.65)
        mesh.box((x - 0.055, y - 0.08, 0), (x + 0.055, y + 0.17, 0.08), TYRE)
    _upper_body(mesh, (0, 0, 0.9), ((-0.3, 0.8 * stride, 0.82), (0.3, -0.8 * stride, 0.82)), chance)
    return mesh


def scooter() -> Mesh:
    mesh, mint = Mesh(), rgb("#9fd8c8")
    for y in (-0.62, 0.66):
        _wheel(mesh, 0, y, 0.24, 0.06)
    mesh.extrude([(-0.9, 0.35), (0.4, 0.22), (0.4, 0.32), (-0.1, 0.34), (-0.15, 0.72), (-0.75, 0.72)], -0.2, 0.2, mint)
    mesh.extrude([(0.38, 0.25), (0.55, 0.45), (0.9, 0.45), (0.6, 0.62), (0.5, 1.02), (0.4, 1.02)], -0.2, 0.2, mint)
    mesh.rod((-0.33, 0.44, 1.08), (0.33, 0.44, 1.08), 0.03, TRIM)
    for side in (-1, 1):
        mesh.rod((side * 0.12, -0.3, 0.82), (side * 0.2, 0.15, 0.8), 0.085, TRIM)
        mesh.rod((side * 0.2, 0.15, 0.82), (side * 0.16, 0.2, 0.33), 0.07, TRIM)
    _upper_body(mesh, (0, -0.28, 0.92), ((-0.3, 0.4, 1.1), (0.3, 0.4, 1.1)), Chance(5))
    return mesh


def bicycle() -> Mesh:
    mesh = Mesh()
    for y in (-0.55, 0.55):
        rim = [(0, y + 0.34 * cos(a), 0.36 + 0.34 * sin(a)) for a in range(0, 360, 30)]
        for i, point in enumerate(rim):
            mesh.rod(rim[i - 1], point, 0.025, TYRE, sides=3)
    back, front = (0, -0.55, 0.36), (0, 0.55, 0.36)
    crank, seat, head = (0, -0.08, 0.32), (0, -0.24, 0.88), (0, 0.38, 0.95)
    for a, b in ((back, crank), (back, seat), (crank, seat), (crank, head), (seat, head), (head, front)):
        mesh.rod(a, b, 0.022, WHITE, "body", sides=4)
    mesh.rod((-0.25, 0.36, 1.02), (0.25, 0.36, 1.02), 0.02, STEEL, sides=4)
    mesh.box((-0.07, -0.38, 0.9), (0.07, -0.12, 0.95), TYRE)
    return mesh


def trailer() -> Mesh:
    mesh = Mesh()
    mesh.box((-0.7, -1.2, 0.42), (0.7, 0.9, 0.95), WHITE, "body")
    mesh.rod((0, 0.9, 0.48), (0, 1.9, 0.4), 0.04, TRIM)
    for side in (-1, 1):
        _wheel(mesh, side * 0.8, -0.15, 0.3, 0.08)
    return mesh
