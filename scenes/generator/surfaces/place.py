"""What the scenes are laid out with."""
import math
from collections.abc import Callable

import country
import figures
import goldens
from noise import Chance, fractal, noise
from output import Json, Output
from vectors import Vec, add, mix, smoothstep, turned

WALKER: Json = {"idle": "idle", "walk": {"animation": "walk", "stride": figures.WALKER_STRIDE}}
FOX: Json = {"idle": "idle", "walk": {"animation": "walk", "stride": figures.FOX_STRIDE}}
BRIGHT = {"curve": "reinhard", "white": 1.9, "exposure": 1.55}
WET = ["shelter", "reflections", "run_off", "clouds", "sway"]
SNOWY = ["shelter", "deep_snow", "clouds", "sway"]
PINES, LEAFY = ("highlands/pine-1", "highlands/pine-2"), ("town/tree-a", "town/tree-b")
BARE = ("country/bare-tree-a", "country/bare-tree-b")


class Place:
    def __init__(self, height: Callable[[float, float], float] = lambda x, y: 0) -> None:
        self.height = height
        self.objects: list[Json] = []
        self.scenery: list[Json] = []  # goes in a file of its own, to keep the scene's short
        self.lights: list[Json] = []

    def put(self, model: str, x: float, y: float, heading: float = 0, **more: object) -> None:
        """The model is named by its path under scenes/art."""
        turn = {"heading": heading} if heading else {}
        self.objects.append({"mesh": f"art/{model}.glb", "position": [x, y, self.height(x, y)], **turn, **more})

    def ground(self, model: str) -> None:
        self.objects.append({"name": "ground", "mesh": f"art/{model}.glb"})

    def light(self, at: Vec, energy: float, reach: float) -> None:
        self.lights.append({"position": at, "color": "#ffc078", "energy": energy, "range": reach, "falloff": 1})

    def cottage(self, x: float, y: float, heading: float, glow: float) -> None:
        self.put("country/cottage", x, y, heading, name="cottage", materials={"wall": "ivory", "roof": "slate"})
        self.light(add((x, y, self.height(x, y)), turned(add(country.PORCH_LAMP, (0, -0.5, 0)), heading)), glow, 8)

    def wood(self, seed: int, count: int, area: Vec, models: tuple[str, ...], size: float = 1) -> None:
        """The area is (west, south, east, north). The wood, and all that was put before it, becomes scenery."""
        chance = Chance(seed)
        for _ in range(count):
            x, y = round(chance.between(area[0], area[2]), 1), round(chance.between(area[1], area[3]), 1)
            tall = round(size * chance.between(0.75, 1.25), 2)
            self.put(chance.pick(models), x, y, round(chance.between(0, 360)), scale=tall, sway=0.4)
        self.scenery += self.objects
        self.objects = []

    def route(self, start: float, pace: float, bends: list[Vec], lift: float = 0) -> list[Json]:
        """A path at an even pace, along a curve that the bends pull on."""
        for _ in range(2):
            bends = [bends[0], *(mix(a, b, t) for a, b in zip(bends, bends[1:]) for t in (0.25, 0.75)), bends[-1]]
        keys: list[Json] = []
        for last, (x, y) in zip([bends[0], *bends], bends):
            start += math.hypot(x - last[0], y - last[1]) / pace
            keys.append(
                {"at": round(start, 2), "position": [round(x, 2), round(y, 2), round(self.height(x, y) + lift, 3)]}
            )
        return keys

    def write(self, out: Output, name: str, scene: Json) -> None:
        lights = {"lights": self.lights} if self.lights else {}
        include = ["art/country/common.json"]
        if self.scenery:
            include.append(out.scene(f"art/country/{name}-scenery", {"objects": self.scenery}))
        shots = {"shots": goldens.sized(name, scene["shots"])}
        out.scene(f"surfaces/{name}", {"include": include, **scene, **shots, **lights, "objects": self.objects})


def camera(position: Vec, look_at: Vec, fov: float = 48) -> Json:
    return {"position": position, "look_at": look_at, "fov": fov, "near": 0.3, "far": 1500}


def rise(x: float, y: float, start: float) -> float:
    """Level in the middle, with hills around."""
    away = math.hypot(x, y)
    return smoothstep(start, start + 90, away) * (3 + 4 * noise(x / 60, y / 60, 3)) + smoothstep(130, 420, away) * (
        26 + 30 * fractal(x / 190, y / 190, 8, 2)
    )
