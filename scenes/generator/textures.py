"""Tiling textures for the ground and the buildings. They are nearly white, to be tinted by their materials."""
from noise import fractal, hashed
from vectors import WHITE, Vec, scale, smoothstep


def asphalt(u: float, v: float) -> Vec:
    return scale(WHITE, 0.9 + 0.05 * fractal(4 * u, 4 * v, 1, 5, 4) + 0.07 * hashed(int(u * 256), int(v * 256)))


def plaster(u: float, v: float) -> Vec:
    return scale(WHITE, 0.965 + 0.035 * fractal(3 * u, 3 * v, 11, 5, 3))


def _courses(u: float, v: float, columns: int, rows: int) -> tuple[float, float, float]:
    """In a running bond: the place within a unit, and a number from 0 to 1 for that unit."""
    row = int(v * rows)
    x = u * columns + row % 2 / 2
    return x % 1, v * rows % 1, hashed(int(x) % columns, row)


def brick(u: float, v: float) -> Vec:
    x, y, tone = _courses(u, v, 8, 16)
    return WHITE if x < 0.06 or y < 0.12 else scale((0.93, 0.88, 0.86), 0.86 + 0.14 * tone)


def tiles(u: float, v: float) -> Vec:
    x, y, tone = _courses(u, v, 8, 8)
    return scale(WHITE, (0.86 + 0.14 * tone) * (0.76 + 0.24 * smoothstep(0, 0.5, y)) * (0.85 if x < 0.08 else 1))
