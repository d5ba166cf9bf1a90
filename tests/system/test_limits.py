"""What is past a limit is refused within a cap on time and memory, and a lack of memory is an error."""
import json
import shutil
import struct

from common import PROGRAM, ROOT, FolderTest, write_png

BOX = {"mesh": {"box": [1, 1, 1]}}
INPUTS = ROOT / "tests/fuzz/inputs"


def zeros(count, kind="VEC3"):
    return {"componentType": 5126, "type": kind, "count": count}


def gltf(nodes, *accessors, **more):
    meshes = [{"primitives": [{"attributes": {"POSITION": 0}}]}]
    return {"asset": {"version": "2.0"}, "nodes": nodes, "meshes": meshes, "accessors": accessors} | more


def instanced(mesh=0):
    return {"mesh": mesh, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}}


class Limits(FolderTest):
    def put(self, name, value):
        (self.folder / name).write_text(value if isinstance(value, str) else json.dumps(value))
        return name

    def capped(self, megabytes, *words, status=2):
        script = f'ulimit -v {megabytes << 10}; ulimit -t 3; exec "$0" "$@"'
        return self.command("sh", "-c", script, PROGRAM, *words, status=status)

    def refuses(self, name, says):
        self.assertIn(says, self.capped(200, "info", name).stderr)

    def test_file_size(self):
        for name in ("a.json", "a.glb", "a.obj"):
            with (self.folder / name).open("wb") as file:
                file.truncate(2 << 30)
            self.refuses(name, "larger than the limit of 1024 MiB")

    def test_nesting(self):
        self.refuses(self.put("a.json", "[" * 10**6), "limit of 2048")
        chain = [{"children": [i + 1]} for i in range(20000)] + [{}]
        self.refuses(self.put("a.gltf", gltf(chain)), "limit of 1024 nodes deep")

    def test_includes(self):
        for i in range(40):
            self.put(f"{i}.json", {"include": [f"{i + 1}.json"] * 9})
        self.put("40.json", {"objects": [BOX]})
        self.refuses("0.json", "limit of 32 includes deep")
        self.assertRegex(self.capped(200, "info", "15.json", status=0).stdout, r"objects +1\n")
        self.refuses(
            self.put("a.json", {"include": [self.put(f"b{i}.json", {}) for i in range(1001)]}), "limit of 1000"
        )

    def test_image_size(self):
        self.refuses(self.put("a.json", {"size": [16385, 1]}), "expected 1 to 16384")
        self.put("a.ppm", "P6 60000 60000 255\n")
        (self.folder / "a.tga").write_bytes(struct.pack("<2xB9xHHBB", 2, 60000, 60000, 24, 0))
        write_png(self.folder / "a.png", [[(0, 0, 0, 0)] * 16385])
        for name in ("a.ppm", "a.tga", "a.png"):
            self.refuses(self.put("a.json", {"materials": {"m": {"texture": name}}}), "16384")

    def test_triangles_and_objects(self):
        self.refuses(self.put("a.gltf", gltf([{"mesh": 0}], zeros(4 * 10**9))), "limit of 100000000 triangles")
        self.refuses(
            self.put("a.gltf", gltf([instanced()], zeros(3000), zeros(10**6))), "limit of 100000000 triangles"
        )
        self.refuses(self.put("a.gltf", gltf([instanced()], zeros(3), zeros(10**7))), "limit of 4000000 objects")
        self.put("a.gltf", gltf([{"mesh": 0}], zeros(300000)))
        self.refuses(
            self.put("a.json", {"objects": [{"mesh": "a.gltf"}] * 1001}), "objects[1000]: takes the scene past"
        )

    def test_particles_and_windows(self):
        self.refuses(self.put("a.json", {"emitters": [{"cap": 10**6 + 1}]}), "expected 1 to 1000000")
        self.refuses(self.put("a.json", {"emitters": [{"cap": 10**6, "interval": 1e-6}] * 11}), "10000000 particles")
        glass = {"mesh": {"box": [1e6, 1, 1e6]}, "material": {"glass": "home"}}
        self.refuses(self.put("a.json", {"objects": [glass]}), "limit of 4000000 windows")

    def test_too_little_memory_for_large_things(self):
        self.put("long.gltf", {"asset": {"version": "2.0", "copyright": "x" * (45 << 20)}})
        self.put("many.gltf", gltf([{"mesh": 0}], zeros(9 * 10**6)))
        self.put("small.json", {"objects": [BOX]})
        for megabytes in (40, 60, 75, 90):
            for words in (
                "info long.gltf",
                "info many.gltf",
                "render small.json --size 16384x16384 --threads 1 -o a.png --time 0.5",
            ):
                self.assertIn("out of memory", self.capped(megabytes, *words.split()).stderr)

    def test_any_one_allocation_may_fail(self):
        self.command("cc", "-shared", "-fPIC", "-o", "scarce.so", ROOT / "tests/system/scarce_memory.c")
        shutil.copy(INPUTS / "obj/street.obj", self.folder)
        shutil.copy(INPUTS / "obj/street.obj", self.folder / "input.mtl")
        shutil.copy(INPUTS / "gltf/everything.glb", self.folder)
        self.put("a.ppm", "P6 1 1 255\nabc")
        self.put("a.json", {"include": self.put("b.json", {"objects": [{"mesh": "everything.glb", "pose": {}}]})})
        for words in (
            ("info", "a.json", "--json"),
            ("info", "street.obj", "--json"),
            ("import-dat", INPUTS / "dat/everything.dat", "-o", "out"),
        ):

            def failing_at(n):
                return self.command("env", "LD_PRELOAD=./scarce.so", f"FAIL_AT={n}", PROGRAM, *words, status=None)

            whole = failing_at(0)
            count = int(whole.stderr.split()[-1])
            for n in range(1, count, count // 40):
                done = failing_at(n)
                if (done.returncode, done.stdout) != (0, whole.stdout):
                    self.assertEqual(done.returncode, 2, (words, n))
                    self.assertIn("memory", done.stderr, (words, n))
