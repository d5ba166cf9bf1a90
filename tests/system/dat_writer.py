"""Writes client_portal.dat files, with the cases that other writers' output lacks."""
import random
import struct
import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

REGION = 0x13000000


def u32(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *values)


def f32(*values: float) -> bytes:
    return struct.pack(f"<{len(values)}f", *values)


def listed(items: Sequence[bytes]) -> bytes:
    return u32(len(items)) + b"".join(items)


def cuint(n: int) -> bytes:
    if n < 0x4000:
        return bytes([n]) if n < 0x80 else struct.pack(">H", 0x8000 | n)
    return struct.pack(">H", 0xC000 | n >> 16) + struct.pack("<H", n & 0xFFFF)


def text(name: str, long: bool = False) -> bytes:
    """For a place that is a multiple of 4."""
    raw = name.encode("cp1252")
    whole = (b"\xff\xff" + u32(len(raw)) if long else struct.pack("<H", len(raw))) + raw
    return whole + bytes(-len(whole) % 4)


def sky_object(mesh: int, window: Sequence[float] = (0, 0, 0, 0), properties: int = 0) -> bytes:
    return f32(*window, 0, 0) + u32(mesh, 0, properties)


def replace(index: int, mesh: int = 0, transparency: float = -1, luminosity: float = 0) -> bytes:
    return u32(index, mesh) + f32(0, transparency, luminosity, 0)


def keyframe(begin: float, *replaces: bytes) -> bytes:
    light = f32(begin, 0, 90, 10) + u32(0xFFFFFFFF) + f32(0.2) + u32(0xFF000000)
    return light + f32(10, 900) + u32(0xFF808080, 1) + listed(replaces)


def group(name: bytes, objects: Sequence[bytes], keyframes: Sequence[bytes]) -> bytes:
    return f32(5) + name + listed(objects) + listed(keyframes)


def region(*groups: bytes) -> bytes:
    calendar = struct.pack("<dIfI", 3600, 10, 7620, 360) + text("P.Y.") + u32(0, 0, 0)
    sky = u32(0x10) + struct.pack("<dd", struct.unpack("<f", f32(0.8))[0], 15) + listed(groups)
    return u32(REGION, 1, 3) + text("Dereth") + bytes(1056) + calendar + sky + bytes(28)


def wall(own_id: int, surfaces: Sequence[int], x: float = 1000, physics: bytes = b"") -> bytes:
    """A square due east that faces west, in the last of the surfaces."""
    corners = [(500, -500, 0, 1), (-500, -500, 1, 1), (-500, 500, 1, 0), (500, 500, 0, 0)]
    vertices = [struct.pack("<HH", 9 - i, 1) + f32(x, y, z, -1, 0, 0, u, v) for i, (y, z, u, v) in enumerate(corners)]
    polygon = struct.pack("<HBBihh4H4x", 0, 4, 0, 0, len(surfaces) - 1, -1, 9, 8, 7, 6)
    start = u32(own_id, 3 if physics else 2) + cuint(len(surfaces)) + u32(*surfaces) + u32(1) + listed(vertices)
    return (
        start + (cuint(1) + polygon + physics if physics else b"") + bytes(12) + cuint(1) + polygon + b"FAEL" + u32(0)
    )


def surface(flags: int, source: int, translucency: float = 0, palette: int = 0) -> bytes:
    return u32(flags, source) + (u32(palette) if flags & 6 else b"") + f32(translucency, 1, 1)


def textured(n: int, flags: int, size: Sequence[int], kind: int, pixels: bytes, tail: bytes = b"") -> dict[int, bytes]:
    """Surface number n, and the records behind it."""
    return {
        0x08000000 + n: surface(flags, 0x05000000 + n),
        0x05000000 + n: u32(0x05000000 + n, 0) + b"\2" + listed([u32(0x06000000 + n)]),
        0x06000000 + n: u32(0x06000000 + n, 6, *size, kind, len(pixels)) + pixels + tail,
    }


def setup(own_id: int, part: int, script: int, placements: Sequence[bytes]) -> bytes:
    return u32(own_id, 0, 1, part, 0, 0) + listed(placements) + u32(0, 0) + bytes(48) + u32(0, 0, script, 0, 0, 0)


def script(own_id: int, *hooks: bytes) -> bytes:
    return u32(own_id) + listed([bytes(8) + hook for hook in hooks])


def emitter(own_id: int, mesh: int, interval: float) -> bytes:
    timing = struct.pack("<d3i3d", interval, 50, 0, 0, 0, 2, 0.5)
    motions = f32(0, 0, 1, 0, 10) + f32(0, 0, -4, 1, 3) + f32(0, 0, 0, 1, 1) * 2
    return u32(own_id, 0, 1, 2, mesh, 0) + timing + motions + f32(0.001, 0.001, 0, 0, 1, 0) + u32(1)


@dataclass
class Archive:
    block_size: int = 1024
    per_node: int = 61
    scattered: bool = False
    first_block: int = 1024
    compressed: Collection[int] = ()
    blocks: dict[int, bytes] = field(default_factory=dict)
    starts: dict[int, int] = field(default_factory=dict)  # of the records, by id
    root: int = 0

    def _chain(self, data: bytes) -> int:
        payload = self.block_size - 4
        offsets = [self.first_block + (len(self.blocks) + i) * self.block_size for i in range(-(-len(data) // payload))]
        if self.scattered:
            random.Random(len(self.blocks)).shuffle(offsets)
        for i, (offset, link) in enumerate(zip(offsets, [*offsets[1:], 0])):
            self.blocks[offset] = u32(link) + data[i * payload : (i + 1) * payload].ljust(payload, b"\0")
        return offsets[0]

    def _node(self, entries: Sequence[bytes]) -> int:
        children: list[int] = []
        if len(entries) > self.per_node:
            middle = len(entries) // 2
            children = [self._node(entries[:middle]), self._node(entries[middle + 1 :])]
            entries = [entries[middle]]
        return self._chain((u32(*children).ljust(248, b"\0") + listed(entries)).ljust(1716, b"\xee"))

    def write(self, path: Path, records: Mapping[int, bytes]) -> None:
        entries = []
        for own_id, data in sorted(records.items()):
            packed = own_id in self.compressed
            data = u32(len(data)) + zlib.compress(data) if packed else data
            self.starts[own_id] = self._chain(data)
            entries.append(struct.pack("<HH5I", packed, 2, own_id, self.starts[own_id], len(data), 0, 1))
        self.root = self._node(entries)
        with path.open("wb") as file:
            file.write(bytes(0x140) + u32(0x5442, self.block_size, 0, 1, 0, 0, 0, 0, self.root))
            for offset, block in self.blocks.items():
                file.seek(offset)
                file.write(block)
