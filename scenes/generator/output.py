"""Writes scenes, OBJ meshes and PNG textures."""
import json
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mesh import Mesh
from vectors import Vec

Json = dict[str, Any]
Painter = Callable[[float, float], Vec]  # RGB or RGBA from 0 to 1, at (u, v) with v = 0 at the top


def _number(x: float) -> str:
    return f"{round(x, 3) + 0.0:.8g}"


def _rounded(value: Any) -> Any:
    if isinstance(value, float):
        return json.loads(f"{round(value, 4) + 0.0:.9g}")
    if isinstance(value, (list, tuple)):
        return [_rounded(each) for each in value]
    if isinstance(value, dict):
        return {key: _rounded(each) for key, each in value.items()}
    return value


def _laid_out(value: Any, indent: str = "") -> str:
    """JSON with one line for each object, material or shot, which keeps diffs readable."""
    flat = json.dumps(value)
    nested = isinstance(value, dict) and any(
        isinstance(v, list) and v and isinstance(v[0], dict) for v in value.values()
    )
    if (
        len(indent + flat) <= 118
        or not isinstance(value, (dict, list))
        or (len(indent) >= 4 and isinstance(value, dict) and not nested)
    ):
        return flat
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(each, inner) for each in value) + f"\n{indent}]"
    return (
        "{\n" + ",\n".join(f"{inner}{json.dumps(k)}: {_laid_out(v, inner)}" for k, v in value.items()) + f"\n{indent}}}"
    )


def _obj(mesh: Mesh) -> str:
    points: dict[str, int] = {}
    uvs: dict[str, int] = {}
    faces = []
    for material, polygons in mesh.parts.items():
        faces.append(f"usemtl {material}")
        for polygon in polygons:
            corners = []
            for corner in polygon:
                x, y, z = corner.position
                point = "v " + " ".join(_number(n) for n in (x, z, -y, *corner.color))
                index = str(points.setdefault(point, len(points) + 1))
                if corner.uv:
                    uv = f"vt {_number(corner.uv[0])} {_number(1 - corner.uv[1])}"
                    index += f"/{uvs.setdefault(uv, len(uvs) + 1)}"
                corners.append(index)
            faces.append("f " + " ".join(corners))
    return "\n".join(["# Made by scenes/generator.", *points, *uvs, *faces, ""])


def _png(width: int, height: int, paint: Painter) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = bytearray()
    above = bytes(4 * width)
    for y in range(height):
        row = bytes(
            round(255 * min(1, max(0, c))) for x in range(width) for c in paint((x + 0.5) / width, (y + 0.5) / height)
        )
        rows += b"\2" + bytes((a - b) % 256 for a, b in zip(row, above))
        above = row
    header = struct.pack(">IIBBBBB", width, height, 8, 6 if len(above) == 4 * width else 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


class Output:
    """The methods return the path that a scene names the file by."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _write(self, name: str, data: bytes) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary = path.with_suffix(".tmp")
        temporary.write_bytes(data)
        temporary.replace(path)
        return name

    def mesh(self, name: str, mesh: Mesh) -> str:
        return self._write(f"art/{name}.obj", _obj(mesh).encode())

    def texture(self, name: str, width: int, height: int, paint: Painter) -> str:
        return self._write(f"art/{name}.png", _png(width, height, paint))

    def binary(self, path: str, data: bytes) -> str:
        return self._write(path, data)

    def scene(self, name: str, scene: Json) -> str:
        return self._write(f"{name}.json", (_laid_out(_rounded(scene)) + "\n").encode())
