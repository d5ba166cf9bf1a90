"""Writes scenes, glTF meshes and PNG textures."""
import json
import posixpath
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import glb
from mesh import Mesh
from vectors import Vec

Json = dict[str, Any]
Painter = Callable[[float, float], Vec]  # RGB or RGBA from 0 to 1, at (u, v) with v = 0 at the top


def _rounded(value: Any) -> Any:
    if isinstance(value, float):
        return json.loads(f"{round(value, 4) + 0.0:.9g}")
    if isinstance(value, (list, tuple)):
        return [_rounded(each) for each in value]
    if isinstance(value, dict):
        return {key: _rounded(each) for key, each in value.items()}
    return value


def _named_from(folder: str, value: Any, key: str = "") -> Any:
    """Rewrites the paths in a scene, which start at the top folder, so that they start at the scene's own."""
    if isinstance(value, dict):
        return {name: _named_from(folder, each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_named_from(folder, each, key) for each in value]
    is_path = key in ("mesh", "texture", "include") and not value.startswith("builtin:")
    return posixpath.relpath(value, folder) if is_path else value


def _laid_out(value: Any, indent: str = "", label: str = "") -> str:
    """JSON with one line for each object, material or shot that fits on one, which keeps diffs readable."""
    line = indent + label + json.dumps(value)
    is_entry = len(indent) >= 4 and isinstance(value, dict)
    if len(line) < (180 if is_entry else 120) or not isinstance(value, (dict, list)):
        return line
    inner = indent + "  "
    if isinstance(value, list):
        return f"{indent}{label}[\n" + ",\n".join(_laid_out(each, inner) for each in value) + f"\n{indent}]"
    members = (_laid_out(each, inner, f"{json.dumps(key)}: ") for key, each in value.items())
    return f"{indent}{label}{{\n" + ",\n".join(members) + f"\n{indent}}}"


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
    """The methods return the path that a scene names the file by, which starts at this folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def file(self, name: str, data: bytes) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary = path.with_suffix(".tmp")
        temporary.write_bytes(data)
        temporary.replace(path)
        return name

    def mesh(self, name: str, mesh: Mesh) -> str:
        return self.file(f"art/{name}.glb", glb.shape(mesh))

    def texture(self, name: str, width: int, height: int, paint: Painter) -> str:
        return self.file(f"art/{name}.png", _png(width, height, paint))

    def scene(self, name: str, scene: Json) -> str:
        contents = _named_from(posixpath.dirname(name) or ".", _rounded({"format": 2, **scene}))
        return self.file(f"{name}.json", (_laid_out(contents) + "\n").encode())
