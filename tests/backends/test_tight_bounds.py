"""Objects of any density are caught when lost, moved or recoloured, and pass when every driver draws them right."""
import json
import math
from random import Random

from common import write_png
from drivers import DRIVERS, SOFTWARE
from test_backends import GpuTest

SIZE = (128, 96)
FOCAL_LENGTH = SIZE[1] / 2 / math.tan(math.radians(25))


def write_blob(path, triangles, random):
    """A closed, lumpy shape whose radius is at least 1."""
    rings = max(round(math.sqrt(triangles / 4)), 2)
    around = max(triangles // (2 * rings), 3)
    lumps, depth = random.randrange(2, 6), random.uniform(0, 0.3)
    lines = []
    for i in range(rings + 1):
        for j in range(around):
            a, b = math.pi * i / rings, 2 * math.pi * j / around
            r = 1 + depth * math.sin(a) * (1 + math.sin(lumps * b + 3 * a))
            lines.append(
                f"v {r * math.sin(a) * math.cos(b):.6f} {r * math.cos(a):.6f} {r * math.sin(a) * math.sin(b):.6f}"
            )
    for i in range(rings):
        for j in range(around):
            first, second = i * around + j + 1, i * around + (j + 1) % around + 1
            lines.append(f"f {first} {second} {second + around} {first + around}")
    path.write_text("\n".join(lines))


def scene_of(things):
    wall = {"name": "wall", "mesh": {"box": [200, 1, 200]}, "position": [0, 45, -100], "material": {"color": "#789"}}
    return {
        "include": "builtin:sky.json",
        "size": SIZE,
        "objects": [wall, *things],
        "cameras": {"c": {"position": [0, 0, 0], "look_at": [0, 1, 0], "fov": 50, "near": 0.5}},
        "shots": [{"name": "shot", "time": "13:00"}],
    }


class TightBounds(GpuTest):
    def write(self, name, things):
        (self.folder / name).write_text(json.dumps(scene_of(things)))
        return name

    def test_objects_of_16_pixels_from_12_to_a_million_triangles(self):
        random = Random(15)
        for number, triangles in enumerate((12, 100, 1000, 10_000, 60_000, 250_000, 1_000_000)):
            write_blob(self.folder / "blob.obj", triangles, random)
            distance = random.uniform(5, 30)
            # A disc of 16 pixels has a radius of 2.26. The coarsest shape fills about half of its disc.
            radius = random.uniform(2.3, 4) * (1.5 if triangles < 100 else 1) * distance / FOCAL_LENGTH
            x, z = (random.uniform(-0.3, 0.3) * distance for _ in range(2))
            blob = {"name": "blob", "mesh": "blob.obj", "position": [x, distance, z], "scale": radius}
            blob["material"] = {"color": random.choice(["#e21", "#fd2", "#000"]), "gloss": random.choice([0, 0.3])}
            scene = self.write("right.json", [blob])
            for driver in SOFTWARE:
                samples = ("--samples", 4 if driver.multisamples and number % 2 else 1)
                with self.subTest(triangles=triangles, driver=driver.name):
                    self.gpu(driver, scene, *samples, "-o", "gpu.png")
                    self.goldenhour("judge", scene, "gpu.png", *samples)
            faults = {
                "lost": [],
                "moved": [blob | {"position": [x + radius * random.choice([-1, 1]), distance, z]}],
                "recoloured": [blob | {"material": {"color": "#2ef"}}],
            }
            samples = ("--samples", 4 if number % 2 else 1)
            for fault, things in faults.items():
                with self.subTest(triangles=triangles, fault=fault):
                    self.gpu(DRIVERS["llvmpipe"], self.write("wrong.json", things), *samples, "-o", "gpu.png")
                    self.goldenhour("judge", scene, "gpu.png", *samples, status=1)

    def test_an_emission_texture_of_another_shape_has_its_own_lod(self):
        random = Random(1)
        write_png(self.folder / "base.png", [[(20, 20, 20, 255)] * 256] * 4)
        write_png(self.folder / "glow.png", [[(random.randrange(256),) * 3 + (255,)] * 4 for _ in range(256)])
        material = {"texture": "base.png", "emission_texture": "glow.png", "emission": "#fff"}
        mesh = {
            "positions": [[-3, 8, -2], [3, 8, -2], [3, 8, 2], [-3, 8, 2]],
            "uvs": [[0, 1], [1, 1], [1, 0], [0, 0]],
            "triangles": [[0, 1, 2], [0, 2, 3]],
        }
        scene = self.write("sign.json", [{"mesh": mesh, "material": material}])
        self.gpu(DRIVERS["llvmpipe"], scene, "-o", "gpu.png")
        self.goldenhour("judge", scene, "gpu.png")
