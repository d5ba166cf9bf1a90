"""run.py GOLDENHOUR [WORD]: what ten times the content costs, from the file to a PNG. WORD chooses some of the rows."""
import json
import math
import struct
import subprocess
import sys
import tempfile
from array import array
from collections.abc import Callable, Iterator
from pathlib import Path

Words = list[str]


def hills(side: int) -> Iterator[tuple[float, float, float]]:
    """A square kilometre, Y-up."""
    for row in range(side + 1):
        for column in range(side + 1):
            x, z = 1000 * column / side, 1000 * row / side
            yield x, 30 * math.sin(x / 70) * math.cos(z / 90), z


def quads(side: int) -> Iterator[tuple[int, int, int, int]]:
    for row in range(side):
        for first in range(row * (side + 1), row * (side + 1) + side):
            yield first, first + side + 1, first + side + 2, first + 1


def glb(folder: Path, triangles: int) -> Words:
    side = round(math.sqrt(triangles / 2))
    points = array("f", (n for point in hills(side) for n in point))
    corners = array("I", (n for a, b, c, d in quads(side) for n in (a, b, c, a, c, d)))
    data = points.tobytes() + corners.tobytes()
    model = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(points) // 3},
            {
                "bufferView": 0,
                "byteOffset": 4 * len(points),
                "componentType": 5125,
                "type": "SCALAR",
                "count": len(corners),
            },
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(model).encode()
    text += b" " * (-len(text) % 4)
    head = struct.pack("<4s3I4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
    (folder / "a.glb").write_bytes(head + text + struct.pack("<I4s", len(data), b"BIN") + data)
    return ["a.glb"]


def obj(folder: Path, triangles: int) -> Words:
    side = round(math.sqrt(triangles / 2))
    with (folder / "a.obj").open("w") as file:
        file.writelines("v %.3f %.3f %.3f\n" % point for point in hills(side))
        file.writelines(f"f {a + 1} {b + 1} {c + 1} {d + 1}\n" for a, b, c, d in quads(side))
    return ["a.obj"]


def town(folder: Path, count: int, material: dict[str, str], size: list[float]) -> Words:
    side = math.isqrt(count - 1) + 1
    ground = {"mesh": {"box": [30 * side, 30 * side, 1]}, "position": [15 * side, 15 * side, -1]}
    blocks = [
        {"mesh": {"box": size}, "material": "m", "position": [30 * (i % side), 30 * (i // side), 0]}
        for i in range(count)
    ]
    (folder / "a.json").write_text(json.dumps({"materials": {"m": material}, "objects": [ground, *blocks]}))
    return ["a.json"]


def objects(folder: Path, count: int) -> Words:
    return town(folder, count, {}, [10, 10, 10])


def windows(folder: Path, count: int) -> Words:
    """Forty to a block."""
    return town(folder, count // 40, {"glass": "home"}, [7, 7, 16])


def pixels(folder: Path, count: int) -> Words:
    height = round(math.sqrt(count * 9 / 16))
    return [str(Path(__file__).resolve().parents[2] / "scenes/avenue.json"), "--size", f"{height * 16 // 9}x{height}"]


def texels(folder: Path, count: int) -> Words:
    side = math.isqrt(count)
    (folder / "a.ppm").write_bytes(b"P6 %d %d 255\n" % (side, side) + bytes(i % 251 for i in range(3 * side)) * side)
    return town(folder, 1, {"texture": "a.ppm"}, [10, 10, 10])


ROWS: dict[str, tuple[Callable[[Path, int], Words], int]] = {
    "triangles in a GLB": (glb, 5_000_000),
    "triangles in an OBJ": (obj, 5_000_000),
    "objects": (objects, 400_000),
    "windows": (windows, 1_000_000),
    "pixels, up to 8K": (pixels, 7680 * 4320),
    "texels, up to 8K": (texels, 8192 * 8192),
}


def cost(program: Path, folder: Path, words: Words) -> tuple[float, float]:
    """The least processor seconds of three runs, and peak megabytes."""
    command = ["/usr/bin/time", "-f", "%U %S %M", str(program), "render", *words, "--time", "21:00", "-o", "out.png"]
    runs = [subprocess.run(command, cwd=folder, check=True, capture_output=True).stderr.split()[-3:] for _ in range(3)]
    return min(float(user) + float(system) for user, system, _ in runs), int(runs[0][2]) / 1024


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    print("| What | A hundredth | A tenth | All | All ÷ a tenth |\n|---|---|---|---|---|")
    for name, (make, most) in ROWS.items():
        if sys.argv[2:] and sys.argv[2] not in name:
            continue
        with tempfile.TemporaryDirectory() as folder:
            costs = [
                cost(Path(sys.argv[1]).resolve(), Path(folder), make(Path(folder), most // n)) for n in (100, 10, 1)
            ]
        cells = " | ".join(f"{seconds:.2f} s, {megabytes:,.0f} MB" for seconds, megabytes in costs)
        print(
            f"| {most:,} {name} | {cells} | {costs[2][0] / costs[1][0]:.1f}, {costs[2][1] / costs[1][1]:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
