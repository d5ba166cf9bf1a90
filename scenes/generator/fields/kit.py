"""What the stages share: textures, the cast, and the frame of a scene file."""
import math

import goldens
from mesh import Mesh
from noise import Chance, fractal, hashed, noise
from output import Json, Output
from vectors import WHITE, Vec, cross, direction, mix, rgb, scale, sin, smoothstep, unit

from . import cast
from .shapes import card

EFFECTS = ("glow", "halo", "shaft")  # materials that a bake leaves alone


def _halo(u: float, v: float) -> Vec:
    r2 = (2 * u - 1) ** 2 + (2 * v - 1) ** 2
    return scale(WHITE, max(0, 1 - r2) ** 1.5 * (0.35 + 0.65 / (1 + 14 * r2)))


def _shaft(u: float, v: float) -> Vec:
    return scale(
        WHITE, sin(180 * u) * (0.8 + 0.3 * noise(7 * u, 0.5, 3)) * smoothstep(0, 0.2, v) * smoothstep(1, 0.3, v)
    )


def _ripples(u: float, v: float) -> Vec:
    wave = sin(360 * (9 * v + 2 * u + 1.1 * fractal(3 * u, 3 * v, 4, 2, 3)))
    return scale(WHITE, 0.955 + 0.025 * wave + 0.02 * hashed(int(u * 128), int(v * 128)))


def _masonry(u: float, v: float) -> Vec:
    row = int(4 * v)
    x, y = 3 * u + row % 2 / 2, 4 * v % 1
    joint = smoothstep(0, 0.05, min(x % 1, 1 - x % 1, 0.75 * y, 0.75 - 0.75 * y))
    tone = 0.88 + 0.09 * hashed(int(x) % 3, row) + 0.05 * fractal(6 * u, 6 * v, 8, 3, 6)
    return scale(WHITE, tone * (0.7 + 0.3 * joint))


def _plating(u: float, v: float) -> Vec:
    edge = min(u, 1 - u, v, 1 - v)
    rivet = math.hypot(abs(u - 0.5) - 0.42, abs(v - 0.5) - 0.42) < 0.016
    return scale(WHITE, 0.7 if edge < 0.012 or rivet else 0.95 if edge < 0.13 else 1)


def _cloud(u: float, v: float) -> Vec:
    body = 1 - math.hypot(2 * u - 1, (2 * v - 1.25) * (0.9 if v < 0.625 else 1.5)) + 0.3 * fractal(7 * u, 4 * v, 5, 3)
    edge = smoothstep(0, 0.1, min(u, 1 - u, v, 1 - v))
    light = smoothstep(0.9, 0.3, v + 0.25 * fractal(8 * u, 5 * v, 9, 2))
    return (*mix((0.78, 0.76, 0.9), WHITE, light), smoothstep(0.12, 0.42, body) * edge)


def sky_card(mesh: Mesh, heading: float, pitch: float, size: Vec, color: Vec, material: str) -> None:
    """Its size is in degrees either way from its centre."""
    towards = direction(heading, pitch)
    right = unit(cross(towards, (0, 0, 1)))
    card(
        mesh,
        scale(towards, 573),
        scale(right, 10 * size[0]),
        scale(cross(right, towards), 10 * size[1]),
        color,
        material,
    )


def stars(mesh: Mesh) -> None:
    chance = Chance(21)
    for _ in range(420):
        size, tint = 0.09 + 0.16 * chance.between(0, 1) ** 5, mix(rgb("#b0c8ff"), WHITE, chance.between(0, 1))
        sky_card(mesh, chance.between(-55, 55), chance.between(0, 36), (size, size), tint, "halo")


class Kit:
    def __init__(self, out: Output) -> None:
        self.out = out
        self.cast = {make.__name__: out.mesh(make.__name__, make()) for make in (cast.ranger, cast.fowl, cast.crate)}
        painters = {"halo": _halo, "shaft": _shaft, "ripples": _ripples, "masonry": _masonry, "plating": _plating}
        self.textures = {name: out.texture(name, 128, 128, paint) for name, paint in painters.items()}
        self.textures["cloud"] = out.texture("cloud", 256, 128, _cloud)

    def actor(self, name: str, position: Vec, heading: float) -> Json:
        role = "prop" if name == "crate" else "actor"
        return {"name": name, "mesh": self.cast[name], "position": position, "heading": heading, role: True}

    def light_material(self, texture: str) -> Json:
        return {"texture": self.textures[texture], "wrap": "clamp", "blend": "add", "double_sided": True}

    def scene(
        self, name: str, stage: str, mesh: Mesh, actors: list[Json], sky: Mesh | None = None, **more: object
    ) -> None:
        """`more` has any other keys of the scene; its materials join the usual ones."""
        usual = {
            "paint": {},
            "glow": {"double_sided": True},
            "halo": self.light_material("halo"),
            "shaft": self.light_material("shaft"),
            "cloud": {"texture": self.textures["cloud"], "wrap": "clamp", "blend": "alpha", "double_sided": True},
        }
        used = {"paint", *mesh.parts, *(sky.parts if sky else ())}
        own = more.pop("materials", {})
        assert isinstance(own, dict)
        scene: Json = {
            "include": "table/slots.json",
            "size": [960, 540],
            "samples": 4,
            "color_space": "linear",
            # With a white point of 1 this curve changes nothing, until a row raises it.
            "tone_map": {"curve": "reinhard", "white": 1},
            "world": {"stage": stage},
            "cameras": {"follow": {"position": [1, -7.5, 3.1], "look_at": [0, 8, 2.6], "fov": 52, "near": 0.5}},
            "shots": [{"name": "slot", "seconds": 20}],
            **more,
            "materials": {key: value for key, value in (usual | own).items() if key in used},
            "objects": [{"name": "stage", "mesh": self.out.mesh(name, mesh), "roles": False}, *actors],
        }
        scene["shots"] = goldens.sized(name, scene["shots"])
        if sky:
            scene["sky"] = {"objects": [{"name": "backdrop", "mesh": self.out.mesh(f"{name}-sky", sky)}]}
        self.out.scene(name, scene)
