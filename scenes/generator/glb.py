"""Writes binary glTF files."""
import json
import struct
from collections.abc import Sequence
from typing import Any

from mesh import Mesh, Vertex, triangulate
from vectors import Vec

Json = dict[str, Any]

_COMPONENT_TYPES = {"B": 5121, "H": 5123, "I": 5125, "f": 5126}  # by the struct module's codes
VERTICES, INDICES = 34962, 34963  # what a buffer view is bound as

# Vertices keep the scene's axes, and their node turns them into glTF's, where Y is up.
_Z_UP_TO_Y_UP = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1]


class Buffer:
    """A file's one buffer, with a view and an accessor for each list that is added."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def add(self, rows: Sequence[Vec], code: str = "f", target: int | None = None) -> int:
        width = len(rows[0])
        layout = struct.Struct(f"<{width}{code}")
        packed = b"".join(layout.pack(*row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        if target:
            self.views[-1]["target"] = target
        self.data += packed + bytes(-len(packed) % 4)
        self.accessors.append(
            {
                "bufferView": len(self.views) - 1,
                "componentType": _COMPONENT_TYPES[code],
                "count": len(rows),
                "type": {1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}"),
                "min": [min(column) for column in zip(*rows)],
                "max": [max(column) for column in zip(*rows)],
            }
        )
        return len(self.accessors) - 1

    def file(self, contents: Json) -> bytes:
        document = {
            "asset": {"version": "2.0", "generator": "scenes/generator"},
            "scene": 0,
            **contents,
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{"byteLength": len(self.data)}],
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _rounded(values: Vec) -> Vec:
    return tuple(round(x, 3) + 0.0 for x in values)


def _quantised(vertex: Vertex) -> Vertex:
    """Rounds to thousandths, so that faces share more vertices and Git packs the file well."""
    u, v = vertex.uv or (0, 0)
    # V is rounded as measured from the bottom of the texture, which decides the way that a tie goes.
    uv = (round(u, 3) + 0.0, 1 - round(1 - v, 3))
    return Vertex(_rounded(vertex.position), _rounded((*vertex.color, 1)[:4]), uv, vertex.normal)


def _linear(srgb: float) -> float:
    """Decodes the 32-bit float, so that a scene in display space gets that same float back."""
    (srgb,) = struct.unpack("f", struct.pack("f", srgb))
    return srgb / 12.92 if srgb <= 0.04045 else float(((srgb + 0.055) / 1.055) ** 2.4)


def _primitive(buffer: Buffer, polygons: list[list[Vertex]], material: int) -> Json:
    numbers: dict[Vertex, int] = {}
    indices = [
        (numbers.setdefault(vertex, len(numbers)),)
        for polygon in polygons
        for triangle in triangulate([_quantised(each) for each in polygon])
        for vertex in triangle
    ]
    attributes = {"POSITION": buffer.add([vertex.position for vertex in numbers], target=VERTICES)}
    normals = [vertex.normal for vertex in numbers if vertex.normal]
    if len(normals) == len(numbers):
        attributes["NORMAL"] = buffer.add(normals, target=VERTICES)
    uvs = [vertex.uv or (0, 0) for vertex in numbers]
    if any(uv != (0, 0) for uv in uvs):
        attributes["TEXCOORD_0"] = buffer.add(uvs, target=VERTICES)
    colors = [(*map(_linear, vertex.color[:3]), vertex.color[3]) for vertex in numbers]
    if any(vertex.color != (1, 1, 1, 1) for vertex in numbers):
        width = 3 if all(color[3] == 1 for color in colors) else 4
        attributes["COLOR_0"] = buffer.add([color[:width] for color in colors], target=VERTICES)
    code = "H" if len(numbers) < 65536 else "I"
    return {"attributes": attributes, "indices": buffer.add(indices, code, INDICES), "material": material}


def shape(mesh: Mesh) -> bytes:
    """A mesh that only names its materials, for the scene to define."""
    buffer = Buffer()
    primitives = [_primitive(buffer, polygons, material) for material, polygons in enumerate(mesh.parts.values())]
    return buffer.file(
        {
            "extras": {"goldenhour_shape": True},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "matrix": _Z_UP_TO_Y_UP}],
            "materials": [{"name": name, "pbrMetallicRoughness": {"metallicFactor": 0}} for name in mesh.parts],
            "meshes": [{"primitives": primitives}],
        }
    )
