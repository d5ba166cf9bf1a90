"""A courtyard with what the shipped scenes lack: sharp textures of high contrast, and triangles smaller than a pixel."""
import json
import math
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

Json = dict[str, object]
Color = Sequence[float]
Pattern = Callable[[int, int], Color]

SIDE = 128


def write_texture(path: Path, pattern: Pattern) -> None:
    texels = (round(channel) for y in range(SIDE) for x in range(SIDE) for channel in pattern(x, y))
    path.write_bytes(f"P6 {SIDE} {SIDE} 255\n".encode() + bytes(texels))


def bricks(random: Random) -> Pattern:
    shades = [random.uniform(0.6, 1) for _ in range(64)]

    def color(x: int, y: int) -> Color:
        along = (x + y // 16 % 2 * 16) % SIDE
        grain = shades[y // 16 * 8 + along // 32] * random.uniform(0.85, 1)
        return (235, 228, 210) if along % 32 < 3 or y % 16 < 3 else (170 * grain, 48 * grain, 30 * grain)

    return color


def mosaic(random: Random) -> Pattern:
    """Its tiles do not line up with the blocks of a compressed texture."""
    glazes = [(15, 40, 130), (245, 240, 225), (20, 150, 160), (240, 180, 30), (12, 12, 20)]
    tiles = [[random.choice(glazes) for _ in range(SIDE)] for _ in range(SIDE)]
    return lambda x, y: tiles[(x + y) // 11][(x - y + SIDE) // 11]


def mortar_depth(x: int, y: int) -> float:
    """From 1 in the middle of a joint between bricks, to 0 on their faces."""
    along = x + y % SIDE // 16 % 2 * 16
    return max(0, 1 - min(abs((along + 15) % 32 - 16), abs((y + 7) % 16 - 8)) / 3)


def brick_normals(x: int, y: int) -> Color:
    across, up = mortar_depth(x + 1, y) - mortar_depth(x - 1, y), mortar_depth(x, y - 1) - mortar_depth(x, y + 1)
    return [127.5 + 127.5 * part / math.hypot(across, up, 1) for part in (across, up, 1)]


def brick_wear(x: int, y: int) -> Color:
    """Occlusion, roughness and metal."""
    return 255 - 150 * mortar_depth(x, y), 110 + 140 * mortar_depth(x, y), 0


def panorama(x: int, y: int) -> Color:
    rise = 1 - 2 * (y + 0.5) / SIDE
    if rise < 0.08 * math.sin(6 * math.pi * x / SIDE):
        return 90, 70, 55
    cloud = max(0, math.sin(8 * math.pi * x / SIDE + 9 * rise) * math.sin(14 * rise))
    blue = [low + (high - low) * abs(rise) ** 0.5 for low, high in ((225, 60), (225, 120), (230, 215))]
    return [channel + (255 - channel) * cloud for channel in blue]


def make_pbr(scene: dict[str, Any], folder: Path) -> None:
    for name, pattern in (("normals", brick_normals), ("wear", brick_wear), ("panorama", panorama)):
        write_texture(folder / f"{name}.ppm", pattern)
    scene |= {"shading": "pbr", "environment": {"image": "panorama.ppm", "size": 32, "intensity": 0.5}}
    scene["skybox"] = {"intensity": 0.6}
    materials = scene["materials"]
    materials["brick"] |= {"normal_texture": "normals.ppm", "occlusion_texture": "wear.ppm", "roughness": 1}
    materials["brick"] |= {"metallic_roughness_texture": "wear.ppm"}
    materials["mosaic"] |= {"roughness": 0.4}
    materials["glaze"] = {"color": "#1c8c6c", "roughness": 0.25}
    materials["brass"] = {"color": "#f0c878", "roughness": 0.35, "metallic": 1}
    for keyframe in scene["sky"]["keyframes"]:
        keyframe["ambient"]["brightness"] /= 8


def write_gourd(path: Path, rings: int, ribs: int) -> None:
    """A ribbed ball of 4 * rings² triangles, with smooth normals."""
    lines = []
    around = 2 * rings
    for ring in range(rings + 1):
        for step in range(around):
            drop, turn = math.pi * ring / rings, 2 * math.pi * step / around
            radius = 1 + 0.08 * math.sin(drop) * math.cos(ribs * turn)
            lean = turn + 0.08 * ribs * math.sin(ribs * turn)
            x, y, z = math.sin(drop) * math.cos(turn), math.cos(drop), math.sin(drop) * math.sin(turn)
            lines.append(f"v {radius * x:.5f} {1 + y:.5f} {radius * z:.5f}")
            lines.append(f"vn {math.sin(drop) * math.cos(lean):.4f} {y:.4f} {math.sin(drop) * math.sin(lean):.4f}")
    for ring in range(rings):
        for step in range(around):
            first, second = ring * around + step + 1, ring * around + (step + 1) % around + 1
            lines.append("f " + " ".join(f"{n}//{n}" for n in (first, second, second + around, first + around)))
    path.write_text("\n".join(lines))


def sheet(corner: Sequence[float], across: Sequence[float], up: Sequence[float], tile: float) -> Json:
    steps = [(0, 0), (1, 0), (1, 1), (0, 1)]
    return {
        "positions": [[c + s * a + t * u for c, a, u in zip(corner, across, up)] for s, t in steps],
        "uvs": [[s * math.hypot(*across) / tile, (1 - t) * math.hypot(*up) / tile] for s, t in steps],
        "triangles": [[0, 1, 2], [0, 2, 3]],
    }


def furniture(random: Random) -> list[Json]:
    things: list[Json] = [
        {"name": "paving", "mesh": sheet((-12, -4, 0), (24, 0, 0), (0, 44, 0), 2), "material": "brick"},
        {"name": "west wall", "mesh": sheet((-6, 2, 0), (0, 38, 0), (0, 0, 4), 4), "material": "mosaic"},
        {"name": "end wall", "mesh": sheet((-6, 40, 0), (18, 0, 0), (0, 0, 7), 3), "material": "plaster"},
        # A depth buffer of 16 bits cannot tell this from the wall behind it.
        {"name": "banner", "mesh": sheet((0, 39.9, 2), (6, 0, 0), (0, 0, 4), 6), "material": "cloth"},
        {"name": "pane", "mesh": sheet((2.5, 6, 0), (2, -1, 0), (0, 0, 2), 2), "material": "pane"},
    ]
    for number in range(6):
        post = {"box": [0.25, 0.25, 4]}
        things.append(
            {"name": f"post {number}", "mesh": post, "position": [6, 8 + 5 * number, 0], "material": "plaster"}
        )
    for number, material in enumerate(["glaze", "brass", "plaster", "brass", "glaze"]):
        place = [random.uniform(-1, 1) + (-2.5, 1.5)[number % 2], 5 + 3 * number, 0]
        gourd = {"name": f"gourd {number}", "mesh": "gourd.obj", "position": place, "material": material}
        things.append(gourd | {"scale": random.uniform(0.5, 0.9), "heading": random.uniform(0, 90)})
    return things


def keyframe_at(time: str, sun: Json, ambient: float, haze: str) -> Json:
    fog = {"mode": "linear", "start": 15, "end": 120, "color": haze}
    return {"begin": time, "sun": sun, "ambient": {"color": "#c0d4ff", "brightness": ambient}, "fog": fog}


def write_scene(folder: Path, seed: int = 0, rings: int = 64, pbr: bool = False) -> Path:
    """Another seed gives other textures, places and views. Each seed needs a folder of its own."""
    random = Random(seed)
    folder.mkdir(parents=True, exist_ok=True)
    write_texture(folder / "brick.ppm", bricks(random))
    write_texture(folder / "mosaic.ppm", mosaic(random))
    write_gourd(folder / "gourd.obj", rings, random.randrange(7, 12))
    noon = {"heading": random.uniform(100, 170), "pitch": 45, "color": "#fff2dc", "brightness": 1.2}
    dusk = {"heading": random.uniform(100, 170), "pitch": 10, "color": "#ff9c58", "brightness": 0.4}
    scene = {
        "size": [320, 180],
        "color_space": "linear",
        "tone_map": {"curve": "aces"},
        "sky": {"keyframes": [keyframe_at("12:00", noon, 0.35, "#9cc0ec"), keyframe_at("19:00", dusk, 0.1, "#584870")]},
        "materials": {
            "brick": {"texture": "brick.ppm"},
            "mosaic": {"texture": "mosaic.ppm"},
            "plaster": {"color": "#e4d4b4"},
            "cloth": {"color": "#18508c"},
            "glaze": {"color": "#1c8c6c", "gloss": 0.5},
            "brass": {"color": "#e8b050", "gloss": 0.3},
            "pane": {"color": "#80d0e0", "blend": "alpha", "opacity": 0.4, "double_sided": True},
        },
        "objects": furniture(random),
        "lights": [{"name": "lantern", "position": [-1, 7, 2.5], "color": "#ffc880", "energy": 4, "range": 12}],
        "cameras": {
            "along": {"position": [random.uniform(-1, 1), 0, 1.7], "look_at": [random.uniform(-2, 1), 20, 0.5]},
            "down": {"position": [random.uniform(1, 2), 1, 3], "look_at": [-3, random.uniform(6, 7), 0.5]},
        },
        "shots": [{"name": "noon", "time": "12:00"}, {"name": "dusk", "time": "19:00", "camera": "down"}],
    }
    if pbr:
        make_pbr(scene, folder)
    path = folder / f"courtyard{'-pbr' * pbr}-{seed}.json"
    path.write_text(json.dumps(scene))
    return path


if __name__ == "__main__":
    write_scene(Path(sys.argv[1]))
    write_scene(Path(sys.argv[1]), pbr=True)
