"""A glTF scene and a panorama that use all of PBR, as an export that stock engines can load with their own loaders."""
import json
import math
import struct
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from common import write_png

Json = dict[str, Any]
Vector = Sequence[float]
Surface = Callable[[float, float], Vector]


def unit(v: Vector) -> list[float]:
    length = math.hypot(*v) or 1
    return [x / length for x in v]


def cross(a: Vector, b: Vector) -> list[float]:
    return [a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3] for k in range(3)]


def paint(path: Path, side: int, color: Surface) -> None:
    def pixel(x: int, y: int) -> list[int]:
        return [round(255 * min(max(c, 0), 1)) for c in [*color((x + 0.5) / side, (y + 0.5) / side), 1][:4]]

    write_png(path, [[pixel(x, y) for x in range(side)] for y in range(side)])


def tiles(u: float, v: float) -> float:
    """The height of four tiles with bevelled edges."""
    return min(1, 5 * abs(math.sin(2 * math.pi * u)), 5 * abs(math.sin(2 * math.pi * v)))


def dents(u: float, v: float) -> float:
    return math.sin(6 * math.pi * u + math.sin(4 * math.pi * v)) * math.sin(6 * math.pi * v)


def normal_map(height: Callable[[float, float], float], depth: float) -> Surface:
    def color(u: float, v: float) -> Vector:
        step = 1 / 256
        slopes = height(u - step, v) - height(u + step, v), height(u, v + step) - height(u, v - step)
        return [0.5 + 0.5 * x for x in unit([*(depth * slope / (2 * step) for slope in slopes), 1])]

    return color


TEXTURES: dict[str, tuple[int, Surface]] = {
    "tile-color": (
        128,
        lambda u, v: [
            c * (0.5 + 0.5 * tiles(u, v)) for c in ((0.75, 0.7, 0.62) if (u < 0.5) == (v < 0.5) else (0.45, 0.5, 0.55))
        ],
    ),
    "tile-normal": (256, normal_map(tiles, 0.01)),
    "tile-orm": (64, lambda u, v: (0.4 + 0.6 * tiles(u, v), 0.9 - 0.55 * tiles(u, v), 0)),
    "dent-normal": (128, normal_map(dents, 0.025)),
    "patina-orm": (128, lambda u, v: (0.65 + 0.35 * dents(u, v), 0.45 - 0.2 * dents(v, u), 0.5 + 2 * dents(v, u))),
    "stripes": (64, lambda u, v: (u, 0.6, 1 - u, 0.5 + 0.5 * math.sin(8 * math.pi * v))),
    "corner-shade": (32, lambda u, v: [0.15 + 0.85 * math.sin(math.pi * u) * math.sin(math.pi * v)] * 3),
    "sign": (32, lambda u, v: [float(abs(v - 0.5) < 0.06)] * 3),
}


def use(name: str, **more: object) -> Json:
    return {"index": list(TEXTURES).index(name), **more}


def moved(name: str, **transform: object) -> Json:
    return use(name, extensions={"KHR_texture_transform": transform})


def material(name: str, color: Vector, metallic: float, roughness: float, maps: Json = {}, **more: object) -> Json:
    pbr = {"baseColorFactor": [*color, 1][:4], "metallicFactor": metallic, "roughnessFactor": roughness, **maps}
    return {"name": name, "pbrMetallicRoughness": pbr, **more}


def ball(u: float, v: float) -> Vector:
    turn, drop = 2 * math.pi * u, math.pi * min(max(v, 1e-3), 1 - 1e-3)
    return math.sin(drop) * math.sin(turn), math.cos(drop), math.sin(drop) * math.cos(turn)


def ring(u: float, v: float) -> Vector:
    reach = 1 - 0.4 * math.cos(2 * math.pi * v)
    return reach * math.sin(2 * math.pi * u), reach * math.cos(2 * math.pi * u), -0.4 * math.sin(2 * math.pi * v)


class Model:
    def __init__(self) -> None:
        self.binary = b""
        self.gltf: Json = {key: [] for key in ("bufferViews", "accessors", "meshes", "materials", "nodes")}

    def accessor(self, rows: Sequence[Vector], kind: str = "f") -> int:
        data = b"".join(struct.pack(f"<{len(row)}{kind}", *row) for row in rows)
        self.gltf["bufferViews"].append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data
        stored = list(struct.iter_unpack(f"<{len(rows[0])}{kind}", data))
        number = len(self.gltf["accessors"])
        self.gltf["accessors"].append(
            {
                "bufferView": number,
                "componentType": 5126 if kind == "f" else 5125,
                "count": len(rows),
                "type": ["SCALAR", "VEC2", "VEC3", "VEC4"][len(rows[0]) - 1],
                "min": list(map(min, zip(*stored))),
                "max": list(map(max, zip(*stored))),
            }
        )
        return number

    def add(
        self,
        shape: Surface,
        steps: tuple[int, int],
        repeats: Vector,
        made_of: Json,
        tangents: bool = False,
        **node: object,
    ) -> None:
        """The first UVs repeat, and the second cover the shape once."""
        columns, rows = steps
        grid = [(x / columns, y / rows) for y in range(rows + 1) for x in range(columns + 1)]
        along = [unit([b - a for a, b in zip(shape(u - 1e-4, v), shape(u + 1e-4, v))]) for u, v in grid]
        up = [unit([b - a for a, b in zip(shape(u, v + 2e-3), shape(u, v - 2e-3))]) for u, v in grid]
        attributes = {
            "POSITION": self.accessor([shape(u, v) for u, v in grid]),
            "NORMAL": self.accessor([unit(cross(a, b)) for a, b in zip(along, up)]),
            "TEXCOORD_0": self.accessor([(u * repeats[0], v * repeats[1]) for u, v in grid]),
            "TEXCOORD_1": self.accessor(grid),
        }
        if tangents:
            attributes["TANGENT"] = self.accessor([[*a, 1] for a in along])
        offsets = 0, columns + 1, 1, 1, columns + 1, columns + 2
        indices = [[y * (columns + 1) + x + k] for y in range(rows) for x in range(columns) for k in offsets]
        number = len(self.gltf["meshes"])
        primitive = {"attributes": attributes, "indices": self.accessor(indices, "I"), "material": number}
        self.gltf["meshes"].append({"primitives": [primitive]})
        self.gltf["materials"].append(made_of)
        self.gltf["nodes"].append({"name": made_of["name"], "mesh": number, **node})


def furnish(model: Model) -> None:
    def standing(x: float, z: float, radius: float) -> Json:
        return {"translation": [x, radius, z], "scale": [radius] * 3}

    tiled = {"baseColorTexture": use("tile-color"), "metallicRoughnessTexture": use("tile-orm")}
    floor = material(
        "floor", (1, 1, 1), 1, 1, tiled, normalTexture=use("tile-normal"), occlusionTexture=use("tile-orm")
    )
    model.add(lambda u, v: (16 * u - 8, 0, 16 * v - 8), (8, 8), (8, 8), floor)
    wall = material(
        "wall",
        (0.7, 0.35, 0.25),
        0,
        0.8,
        normalTexture=moved("dent-normal", scale=[2, 1], rotation=0.4),
        occlusionTexture=use("corner-shade", texCoord=1),
        emissiveTexture=use("sign", texCoord=1),
        emissiveFactor=[0.9, 0.5, 0.1],
        doubleSided=True,
    )
    model.add(lambda u, v: (-1 - 3 * u, 2 - 2 * v, -2.5 + u), (2, 2), (1.5, 0.7), wall)
    model.add(ball, (32, 16), (1, 1), material("chrome", (0.9, 0.9, 0.92), 1, 0.05), **standing(0, -0.6, 0.8))
    model.add(ball, (32, 16), (1, 1), material("gold", (1, 0.77, 0.34), 1, 0.35), **standing(1.7, 0.2, 0.65))
    coat = {
        "specularFactor": 0.9,
        "specularColorFactor": [1, 0.8, 0.6],
        "specularTexture": use("stripes"),
        "specularColorTexture": use("stripes"),
    }
    extensions = {"KHR_materials_specular": coat, "KHR_materials_ior": {"ior": 2}}
    model.add(
        ball,
        (24, 12),
        (1, 1),
        material("lacquer", (0.02, 0.05, 0.2), 0, 0.2, extensions=extensions),
        **standing(0.6, 1.5, 0.45),
    )
    model.add(ball, (12, 6), (1, 1), material("plastic", (0.7, 0.03, 0.03), 0, 0.3), **standing(-0.7, 1.6, 0.4))
    worn = {"metallicRoughnessTexture": use("patina-orm")}
    copper = material(
        "copper",
        (0.95, 0.55, 0.4),
        1,
        1,
        worn,
        normalTexture=use("dent-normal", scale=0.8),
        occlusionTexture=use("patina-orm", strength=0.9),
    )
    model.add(ring, (40, 20), (3, 1), copper, tangents=True, translation=[-1.9, 0.85, 0.3], scale=[0.6, 0.6, 0.75])
    glass = material("pane", (0.2, 0.6, 0.5, 0.4), 0, 0.1, alphaMode="BLEND")
    model.add(lambda u, v: (2 + 1.5 * u, 1.4 - 1.3 * v, -1.5 + u), (1, 1), (1, 1), glass)


def sky(u: float, v: float) -> Vector:
    """Clouds, a sun and its glow, hills, and ground."""
    x, y, z = ball(u, v)
    if y < 0.06 + 0.05 * math.sin(10 * math.pi * u) * math.cos(4 * math.pi * u):
        return [c * (1 + 0.5 * x) for c in (0.14, 0.13, 0.07)]
    cloud = max(0, math.sin(5 * x / (y + 0.3)) * math.sin(4 * z / (y + 0.3)) - 0.3)
    nearness = sum(a * b for a, b in zip((x, y, z), unit((-0.7, 0.55, -0.45))))
    sun = 400 * (nearness > 0.9993) + 2 * max(nearness, 0) ** 16
    return [
        haze * (1 - y) ** 3 + blue + 1.5 * cloud + sun * tint
        for haze, blue, tint in ((0.7, 0.1, 1), (0.6, 0.22, 0.85), (0.4, 0.55, 0.6))
    ]


def write_panorama(path: Path, height: int) -> None:
    def pixel(light: Vector) -> bytes:
        exponent = math.frexp(max(light))[1]
        return bytes([*(int(math.ldexp(c, 8 - exponent)) for c in light), exponent + 128])

    def row(y: int) -> bytes:
        """In Radiance's run-length form, with no runs."""
        pixels = b"".join(pixel(sky((x + 0.5) / (2 * height), (y + 0.5) / height)) for x in range(2 * height))
        parts = [pixels[c::4][x : x + 128] for c in range(4) for x in range(0, 2 * height, 128)]
        return struct.pack(">BBH", 2, 2, 2 * height) + b"".join(bytes([len(part)]) + part for part in parts)

    header = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {2 * height}\n"
    path.write_bytes(header.encode() + b"".join(map(row, range(height))))


def write_showroom(folder: Path) -> Json:
    """Writes the binary files, and returns the glTF file's JSON."""
    for name, (side, color) in TEXTURES.items():
        paint(folder / f"{name}.png", side, color)
    write_panorama(folder / "sky.hdr", 128)
    model = Model()
    furnish(model)
    (folder / "showroom.bin").write_bytes(model.binary)
    return model.gltf | {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_materials_ior", "KHR_materials_specular", "KHR_texture_transform"],
        "buffers": [{"uri": "showroom.bin", "byteLength": len(model.binary)}],
        "images": [{"uri": f"{name}.png"} for name in TEXTURES],
        "textures": [{"source": number} for number in range(len(TEXTURES))],
        "scenes": [{"nodes": list(range(len(model.gltf["nodes"])))}],
        "scene": 0,
    }


COMMON: Json = {
    "format": 2,
    "up": "y",
    "size": [400, 224],
    "samples": 4,
    "color_space": "linear",
    "camera": {"position": [0.4, 1.7, 4.6], "forward": [-0.08, -0.22, -1], "fov": 45, "near": 0.2, "far": 200},
}
DAY: Json = COMMON | {
    "tone_map": {"curve": "aces", "exposure": 1.1},
    "lighting": {
        "sun_direction": [0.5, 0.7, 0.5],
        "sun_color": [1, 0.9, 0.8],
        "sun_brightness": 0.6,
        "sun_shadow": True,
    },
    "environment": {"image": "sky.hdr", "heading": 20, "intensity": 0.8},
    "skybox": {"intensity": 1.25, "heading": 20},
    "extras": {"anisotropy": 4, "shadow_reach": 12},
}
NIGHT: Json = COMMON | {
    "tone_map": {"curve": "neutral"},
    "lighting": {
        "ambient_color": [0.5, 0.6, 1],
        "ambient_brightness": 0.02,
        "fog_mode": "linear",
        "fog_start": 3,
        "fog_end": 25,
        "fog_color": [0.03, 0.04, 0.08],
    },
    "lights": [
        {"name": "dusk", "kind": "hemispheric", "color": [0.1, 0.13, 0.25], "ground_color": [0.04, 0.02, 0.01]},
        {"name": "moon", "kind": "directional", "color": [0.1, 0.12, 0.2], "direction": [0.5, -0.5, 0.7]},
        {"name": "lamp", "position": [-1.5, 2.2, 2], "color": [2.5, 1.8, 1], "range": 7, "fade": "gltf"},
        {"name": "candle", "position": [2.4, 0.07, 1.3], "color": [0.2, 0.1, 0.03], "range": 30},
        {
            "name": "spot",
            "position": [2, 3.5, 1.5],
            "color": [4, 5, 6],
            "range": 20,
            "direction": [-0.3, -1, -0.5],
            "cos_outer": 0.88,
            "cos_inner": 0.96,
            "shadow": True,
        },
    ],
    "extras": {"output_pass": True},
}


def write_export(folder: Path, name: str, frame: Json, gltf: Json) -> Path:
    (folder / f"{name}.gltf").write_text(json.dumps(gltf))
    path = folder / f"{name}.frame.json"
    path.write_text(json.dumps(frame | {"gltf": f"{name}.gltf"}))
    return path
