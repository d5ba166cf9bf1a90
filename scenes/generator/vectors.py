"""Vectors and colours as tuples, in the scene's axes: X east, Y north, Z up."""
import math

Vec = tuple[float, ...]
WHITE: Vec = (1, 1, 1)


def add(a: Vec, b: Vec) -> Vec:
    return tuple(x + y for x, y in zip(a, b))


def sub(a: Vec, b: Vec) -> Vec:
    return tuple(x - y for x, y in zip(a, b))


def scale(a: Vec, factor: float) -> Vec:
    return tuple(x * factor for x in a)


def mix(a: Vec, b: Vec, weight: float) -> Vec:
    return tuple(x + (y - x) * weight for x, y in zip(a, b))


def dot(a: Vec, b: Vec) -> float:
    return sum(x * y for x, y in zip(a, b))


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a: Vec) -> Vec:
    return scale(a, 1 / math.sqrt(dot(a, a)))


def sin(degrees: float) -> float:
    return math.sin(math.radians(degrees))


def cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


def direction(heading: float, pitch: float) -> Vec:
    return (sin(heading) * cos(pitch), cos(heading) * cos(pitch), sin(pitch))


def turned(p: Vec, heading: float) -> Vec:
    return (p[0] * cos(heading) + p[1] * sin(heading), p[1] * cos(heading) - p[0] * sin(heading), p[2])


def smoothstep(start: float, end: float, x: float) -> float:
    t = min(1, max(0, (x - start) / (end - start)))
    return t * t * (3 - 2 * t)


def rgb(text: str) -> Vec:
    return tuple(int(text[i : i + 2], 16) / 255 for i in (1, 3, 5))


def gradient(stops: list[tuple[float, Vec]], x: float) -> Vec:
    for (start, a), (end, b) in zip(stops, stops[1:]):
        if x < end:
            return mix(a, b, max(0, (x - start) / (end - start)))
    return stops[-1][1]
