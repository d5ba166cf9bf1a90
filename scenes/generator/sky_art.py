"""The sky's meshes and textures."""
import math
from collections.abc import Callable
from functools import cache, partial

from mesh import Mesh, Vertex
from noise import Chance, fractal, hashed, noise
from output import Output, Painter
from sky import MOON_DISC, NIGHT, PHASES, Phase
from vectors import WHITE, Vec, add, direction, dot, gradient, mix, rgb, scale, sin, smoothstep, unit

SEAM = 180  # the heading at which a gradient's two edges meet


def _dome(pitches: list[float], vertex: Callable[[float, float], Vertex]) -> Mesh:
    mesh = Mesh()
    for low, high in zip(pitches, pitches[1:]):
        for i in range(36):
            a, b = SEAM + 10 * i, SEAM + 10 * (i + 1)
            mesh.add("sky", [vertex(a, low), vertex(b, low), vertex(b, high), vertex(a, high)])
    return mesh


def _gradient_vertex(heading: float, pitch: float) -> Vertex:
    return Vertex(scale(direction(heading, pitch), 1000), WHITE, ((heading - SEAM) / 360, 1 - pitch / 90))


def _star_vertex(heading: float, pitch: float) -> Vertex:
    x, y, z = direction(heading, pitch)  # projected stereographically, which keeps stars round
    return Vertex(
        (1000 * x, 1000 * y, 1000 * z), (1, 1, 1, smoothstep(0, 22, pitch)), (2.4 * x / (1 + z), 2.4 * y / (1 + z))
    )


def _cloud_vertex(heading: float, pitch: float) -> Vertex:
    point = scale(direction(heading, pitch), 1 / (sin(pitch) + 0.2))
    return Vertex(scale(point, 1000), (1, 1, 1, smoothstep(0, 12, pitch)), (0.3 * point[0], 0.3 * point[1]))


def _card(degrees: float) -> Mesh:
    mesh, half = Mesh(), 1000 * math.tan(math.radians(degrees / 2))
    mesh.add(
        "sky",
        [
            Vertex((1000, half * (1 - 2 * u), half * (1 - 2 * v)), WHITE, (u, v))
            for u, v in ((0, 1), (1, 1), (1, 0), (0, 0))
        ],
    )
    return mesh


def _paint_gradient(phase: Phase, u: float, v: float) -> Vec:
    heading, pitch = SEAM + 360 * u, 90 * (1 - v)
    stops = list(zip((1.0, 9.0, 26.0, 70.0), map(rgb, phase.bands)))
    color = scale(tuple(map(sum, zip(*(gradient(stops, pitch * k) for k in (0.7, 0.85, 1, 1.15, 1.3))))), 1 / 5)
    for glow in phase.glows:
        away = (heading - glow.heading + 180) % 360 - 180
        color = mix(
            color,
            rgb(glow.color),
            math.exp(-((away / glow.width) ** 2) - (pitch / glow.height) ** 2) * smoothstep(0, 3, pitch),
        )
    if phase is NIGHT:
        ray = direction(heading, pitch)
        band = math.exp(-((dot(ray, unit((0.35, 0.72, -0.6))) / 0.15) ** 2)) * smoothstep(3, 22, pitch)
        color = add(
            color, scale((0.1, 0.095, 0.14), band * max(0, 0.7 + fractal(7 * ray[0] + 3 * ray[2], 7 * ray[1], 5, 3)))
        )
    return color


def _stars(size: int) -> Painter:
    field: dict[tuple[int, int], Vec] = {}
    chance = Chance(3)
    for _ in range(1500):
        x, y, strength = chance.between(0, size), chance.between(0, size), 0.2 + chance.between(0, 1) ** 7 * 1.5
        tint = chance.pick(((1, 1, 1), (0.75, 0.85, 1), (0.8, 0.88, 1), (1, 0.86, 0.7)))
        for i in range(int(x) - 2, int(x) + 3):
            for j in range(int(y) - 2, int(y) + 3):
                light = scale(tint, strength * math.exp(-((i + 0.5 - x) ** 2 + (j + 0.5 - y) ** 2) / 0.6))
                field[i % size, j % size] = add(field.get((i % size, j % size), (0, 0, 0)), light)
    return lambda u, v: field.get((int(u * size), int(v * size)), (0, 0, 0))


def _paint_sun(u: float, v: float) -> Vec:
    r = 2 * math.hypot(u - 0.5, v - 0.5)
    halo = max(0, 1 - r) ** 2 * (0.12 + 0.55 / (1 + 90 * r * r))
    return mix(scale((1, 0.86, 0.62), halo), WHITE, smoothstep(0.088, 0.072, r))


def _paint_glow(u: float, v: float) -> Vec:
    r = 2 * math.hypot(u - 0.5, v - 0.5)
    return scale((1, 0.93, 0.8), smoothstep(1, 0.25, r) * (0.2 + 0.62 / (1 + 26 * r * r)))


def _paint_moon(lit: Vec, seas: Vec, seed: int, u: float, v: float) -> Vec:
    """A full moon. The renderer shades it for its phase."""
    x, y = (2 * u - 1) / MOON_DISC, (2 * v - 1) / MOON_DISC  # the disc has radius 1
    r = math.hypot(x, y)
    halo = 0.3 * max(0, 1 - r / 2.5) ** 2.5
    ground = mix(lit, seas, smoothstep(-0.1, 0.4, fractal(1.7 * x + 9, 1.7 * y + 9, seed, 4)))
    for k in range(14):
        rim = math.hypot(x - 1.7 * hashed(seed, k, 0) + 0.85, y - 1.7 * hashed(seed, k, 1) + 0.85) / (
            0.05 + 0.14 * hashed(seed, k, 2)
        )
        ground = scale(ground, 1 - 0.09 * smoothstep(1, 0.7, rim) + 0.04 * smoothstep(0.35, 0, abs(rim - 1.1)))
    disc = smoothstep(1.015, 0.985, r)
    return (*mix(lit, ground, disc), halo + (1 - halo) * disc)


@cache
def _billows(u: float, v: float) -> float:
    puffs = sum(
        abs(noise(u * cells, v * cells, cells, cells)) * weight
        for cells, weight in ((14, 0.26), (29, 0.14), (61, 0.07))
    )
    return 0.75 * noise(5 * u, 5 * v, 21, 5) + 0.3 * noise(2 * u, 2 * v, 8, 2) + puffs - 0.14


def _paint_cumulus(u: float, v: float) -> Vec:
    density = _billows(u, v)
    slope = density - _billows((u + 3 / 512) % 1, (v - 2 / 512) % 1)
    shade = min(1, max(0, 0.85 * smoothstep(0.18, 0.65, density) - 1.5 * slope))
    return (*mix(WHITE, (0.72, 0.75, 0.86), shade), 0.95 * smoothstep(0.08, 0.3, density))


def _paint_cirrus(u: float, v: float) -> Vec:
    bent = v + 0.05 * noise(3 * u, 3 * v, 31, 3)
    strands = sum(noise(k * (u + bent), 5 * k * bent, 40 + k, k) / k for k in (2, 4, 8))
    return (1, 1, 1, 0.42 * smoothstep(-0.15, 0.6, strands) * smoothstep(-0.3, 0.6, noise(3 * u, 3 * v, 77, 3)))


def write(out: Output) -> None:
    out.mesh("sky/dome", _dome([-90, 0, 10, 20, 30, 45, 60, 75, 90], _gradient_vertex))
    out.mesh("sky/star-dome", _dome([0, 7, 14, 22, 34, 48, 62, 76, 90], _star_vertex))
    out.mesh("sky/cloud-sheet", _dome([0, 3, 6, 9, 13, 19, 27, 38, 55, 90], _cloud_vertex))
    for name, degrees in (("glow", 90), ("sun", 44), ("pale-moon", 17), ("red-moon", 8.5)):
        out.mesh(f"sky/{name}", _card(degrees))
    for phase in PHASES:
        out.texture(f"sky/{phase.name}", 384 if phase is NIGHT else 128, 96, partial(_paint_gradient, phase))
    out.texture("sky/stars", 512, 512, _stars(512))
    out.texture("sky/glow", 128, 128, _paint_glow)
    out.texture("sky/sun", 256, 256, _paint_sun)
    out.texture("sky/pale-moon", 256, 256, partial(_paint_moon, rgb("#f4f2e4"), rgb("#bcc4d2"), 4))
    out.texture("sky/red-moon", 128, 128, partial(_paint_moon, rgb("#ffc0a0"), rgb("#d88878"), 9))
    out.texture("sky/cumulus", 512, 512, _paint_cumulus)
    out.texture("sky/cirrus", 256, 256, _paint_cirrus)
