"""Random scenes of what GPUs disagree on: sharp and odd-sized textures, huge and crossing faces, stacked blends."""
import json
import math
from pathlib import Path
from random import Random

from common import write_png

Json = dict[str, object]


def write_texture(path: Path, random: Random) -> None:
    width, height = random.choice([(64, 64), (128, 32), (48, 48), (100, 75), (4, 4)])
    look = random.choice(["noise", "checks", "waves"])
    cell, phases = random.choice([1, 3, 8]), [random.uniform(0, 6) for _ in range(4)]

    def value(x: int, y: int, channel: int) -> int:
        if look == "noise":
            return random.randrange(256)
        if look == "checks":
            return 255 * ((x // cell + y // cell + (channel == 3)) % 2)
        return round(150 + 100 * math.sin(x / width * 6.28 + phases[channel]) * math.cos(y / height * 6.28))

    write_png(path, [[[value(x, y, channel) for channel in range(4)] for x in range(width)] for y in range(height)])


def sheet(random: Random, half: float, height: float, slope: float = 0) -> Json:
    repeats = random.uniform(1, 1 + half / 10)
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    return {
        "positions": [[x * half, y * half, height + slope * y * half] for x, y in corners],
        "uvs": [[(x + 1) * repeats, (y + 1) * repeats] for x, y in corners],
        "triangles": [[0, 1, 2], [0, 2, 3]],
    }


def write_scene(folder: Path, seed: int) -> Path:
    random = Random(seed)
    materials: Json = {}
    for name, blend in dict(ground="opaque", slope="opaque", cloud="alpha", veil="alpha", glow="add").items():
        write_texture(folder / f"{name}.png", random)
        materials[name] = {
            "texture": f"{name}.png",
            "filter": random.choice(["trilinear", "trilinear", "bilinear", "nearest"]),
            "wrap": random.choice(["repeat", "repeat", "clamp"]),
            "blend": blend,
            "opacity": random.uniform(0.1, 1),
            "unlit": blend == "add",
            "double_sided": True,
        }
    materials["plain"] = {"color": "#c09060"}
    objects: list[Json] = [{"mesh": sheet(random, random.choice([30, 100, 400]), 0), "material": "ground"}]
    for _ in range(25):
        material = random.choice(["plain", "plain", "slope", "veil", "glow"])
        box = {"box": [random.choice([0.05, 1, 4]) for _ in range(3)]}
        slope = random.choice([0, 0, random.uniform(-2, 2)])
        objects.append(
            {
                "mesh": box if material == "plain" else sheet(random, random.uniform(0.5, 5), 0, slope),
                "material": material,
                "position": [random.uniform(-15, 15), random.uniform(4, 40), random.uniform(0.05, 2)],
                "heading": random.uniform(0, 360),
            }
        )
    keyframe = {
        "begin": 0.5,
        "sun": {"heading": random.uniform(90, 270), "pitch": 50, "color": "#fff0e0", "brightness": 0.7},
        "ambient": {"color": "#c0d0ff", "brightness": 0.45},
        "fog": {"mode": "linear", "start": 20, "end": random.choice([80, 2000]), "color": "#6080c0"},
    }
    clouds = [{"mesh": sheet(random, 900, 100 + 20 * layer), "material": "cloud"} for layer in range(3)]
    scene = {
        "format": 1,
        "size": [320, 180],
        "sky": {"keyframes": [keyframe], "objects": clouds},
        "materials": materials,
        "objects": objects,
        "cameras": {"c": {"position": [0, 0, random.uniform(1, 8)], "look_at": [random.uniform(-9, 9), 30, 3]}},
        "shots": [{"name": "shot", "time": 0.5}],
    }
    (folder / "hard.json").write_text(json.dumps(scene))
    return folder / "hard.json"
