"""Seeded chance and noise that do not depend on Python's version."""
import math
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

T = TypeVar("T")


def hashed(*numbers: int) -> float:
    """From 0 to 1."""
    x = 0
    for number in numbers:
        x = ((x ^ number) + 0x9E3779B9) & 0xFFFFFFFF
        x = (x ^ x >> 16) * 0x7FEB352D & 0xFFFFFFFF
        x = (x ^ x >> 15) * 0x846CA68B & 0xFFFFFFFF
        x ^= x >> 16
    return x / 2**32


class Chance:
    def __init__(self, seed: int) -> None:
        self.seed, self.drawn = seed, 0

    def between(self, low: float, high: float) -> float:
        self.drawn += 1
        return low + (high - low) * hashed(self.seed, self.drawn)

    def happens(self, share: float) -> bool:
        return self.between(0, 1) < share

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.between(0, len(choices)))]


@cache
def _slope(i: int, j: int, seed: int) -> tuple[float, float]:
    angle = math.tau * hashed(seed, i, j)
    return math.cos(angle), math.sin(angle)


def noise(x: float, y: float, seed: int, period: int = 1 << 20) -> float:
    """Gradient noise, from about -1 to 1."""
    i, j = math.floor(x), math.floor(y)
    x, y = x - i, y - j
    i0, i1, j0, j1 = i % period, (i + 1) % period, j % period, (j + 1) % period
    a, b, c, d = _slope(i0, j0, seed), _slope(i1, j0, seed), _slope(i0, j1, seed), _slope(i1, j1, seed)
    s, t = x**3 * (x * (6 * x - 15) + 10), y**3 * (y * (6 * y - 15) + 10)
    upper = (a[0] * x + a[1] * y) * (1 - s) + (b[0] * (x - 1) + b[1] * y) * s
    lower = (c[0] * x + c[1] * (y - 1)) * (1 - s) + (d[0] * (x - 1) + d[1] * (y - 1)) * s
    return 1.5 * (upper + (lower - upper) * t)


def fractal(x: float, y: float, seed: int, octaves: int, period: int = 1 << 20) -> float:
    return sum(noise(x * (1 << k), y * (1 << k), seed + k, period << k) / (1 << k) for k in range(octaves)) / 1.5
