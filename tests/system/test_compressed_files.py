"""Files from gltfpack, Draco's encoder and cwebp, against the plain files that they were made from."""
import json
import re
import struct

from common import ROOT, FolderTest

FOX = ROOT / "scenes/art/country/fox.glb"
CAFE = ROOT / "scenes/art/town/cafe.glb"
TETRAHEDRON = """v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nvt 0 0\nvt 1 0\nvt 0 1\nvn -1 -1 -1\nvn 1 0 -0.5\nvn 0 1 0\nvn 0.3 -0.4 1
f 1/1/1 3/2/3 2/3/2\nf 1/1/1 2/3/2 4/2/4\nf 1/1/1 4/2/4 3/2/3\nf 2/3/2 3/2/3 4/2/4\n"""


class Compressed(FolderTest):
    def picture(self, model, name):
        self.goldenhour("render", model, "--size", "160x120", "--time", "10:00", "-o", name)
        return name

    def write(self, name, content):
        (self.folder / name).write_text(json.dumps(content))

    def test_meshopt_draws_as_the_same_model_unpacked(self):
        for model in (FOX, CAFE):
            self.command("gltfpack", "-i", model, "-o", "plain.glb")
            self.command("gltfpack", "-i", model, "-o", "packed.glb", "-c")
            self.goldenhour("diff", self.picture("plain.glb", "a.png"), self.picture("packed.glb", "b.png"))

    def test_meshopt_s_filters_give_back_normals_turns_and_moves(self):
        times, turns = struct.pack("<2f", 0, 1), struct.pack("<8f", 0, 0, 0, 1, 0.2, -0.8, 0.4, 0.4)
        (self.folder / "t.obj").write_text(TETRAHEDRON)
        self.command("gltfpack", "-i", "t.obj", "-o", "t.gltf", "-noq")
        model = json.loads((self.folder / "t.gltf").read_text())
        (self.folder / "turn.bin").write_bytes(times + turns)
        model["buffers"].append({"uri": "turn.bin", "byteLength": 40})
        model["bufferViews"].append({"buffer": 1, "byteLength": 40})
        keys = {"bufferView": len(model["bufferViews"]) - 1, "componentType": 5126, "count": 2}
        model["accessors"] += [keys | {"type": "SCALAR"}, keys | {"type": "VEC4", "byteOffset": 8}]
        sampler = {"input": len(model["accessors"]) - 2, "output": len(model["accessors"]) - 1}
        channel = {"sampler": 0, "target": {"node": 0, "path": "rotation"}}
        model["accessors"].append(keys | {"type": "VEC3", "byteOffset": 16})
        samplers = [sampler, sampler | {"output": len(model["accessors"]) - 1}]
        channels = [channel, {"sampler": 1, "target": {"node": 0, "path": "translation"}}]
        model["animations"] = [{"name": "turn", "samplers": samplers, "channels": channels}]
        self.write("t.gltf", model)
        self.command("gltfpack", "-i", "t.gltf", "-o", "packed.gltf", "-cc", "-vp", "16", "-vn", "12")
        filters = set(re.findall('"filter":"([A-Z]+)"', (self.folder / "packed.gltf").read_text()))
        self.assertEqual(filters, {"OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"})
        for name in ("t", "packed"):
            placed = {"mesh": f"{name}.gltf", "pose": {"animation": "turn", "seconds": 1}}
            camera = {"position": [5, -6, 4], "look_at": [0, 0, 0]}
            self.write(f"{name}.json", {"include": "builtin:sky.json", "objects": [placed], "cameras": {"c": camera}})
            self.picture(f"{name}.json", f"{name}.png")
        self.goldenhour("diff", "t.png", "packed.png", "--tolerance", "gpu")

    def draco_model(self):
        (self.folder / "t.obj").write_text(TETRAHEDRON)
        self.command("draco_encoder", "-i", "t.obj", "-o", "t.drc", "-qp", "16", "-qn", "12")
        size = (self.folder / "t.drc").stat().st_size
        shapes = [("VEC3", 5126, 4), ("VEC2", 5126, 4), ("VEC3", 5126, 4), ("SCALAR", 5123, 12)]
        attributes = {"POSITION": 0, "TEXCOORD_0": 1, "NORMAL": 2}
        packed = {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": attributes}}
        return {
            "asset": {"version": "2.0"},
            "extensionsRequired": list(packed),
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": attributes, "indices": 3, "extensions": packed}]}],
            "accessors": [{"type": shape, "componentType": kind, "count": count} for shape, kind, count in shapes],
            "bufferViews": [{"buffer": 0, "byteLength": size}],
            "buffers": [{"uri": "t.drc", "byteLength": size}],
        }

    def test_draco_draws_as_the_mesh_that_was_encoded(self):
        self.write("packed.gltf", self.draco_model())
        self.command("gltfpack", "-i", "t.obj", "-o", "t.gltf", "-noq")
        plain = json.loads((self.folder / "t.gltf").read_text())
        plain["meshes"][0]["primitives"][0].pop("material", None)
        self.write("t.gltf", plain)
        pictures = self.picture("t.gltf", "a.png"), self.picture("packed.gltf", "b.png")
        self.goldenhour("diff", *pictures, "--tolerance", "gpu")

    def test_damaged_meshes_are_errors_that_name_their_place(self):
        model = self.draco_model()
        model["bufferViews"][0]["byteLength"] //= 2
        self.write("cut.gltf", model)
        self.assertRegex(self.goldenhour("info", "cut.gltf", status=2).stderr, r"bufferViews\[0\].*is damaged")
        self.command("gltfpack", "-i", "t.obj", "-o", "t.gltf", "-c")
        for key, value in (("byteLength", 3), ("count", 4000000000), ("byteStride", 6), ("filter", "COLOR")):
            model = json.loads((self.folder / "t.gltf").read_text())
            model["bufferViews"][0]["extensions"]["EXT_meshopt_compression"][key] = value
            self.write("bad.gltf", model)
            self.assertIn("EXT_meshopt_compression", self.goldenhour("info", "bad.gltf", status=2).stderr)

    def test_webp_has_the_pixels_that_dwebp_gives(self):
        self.command(
            "convert",
            "rose:",
            "(",
            "-size",
            "70x46",
            "gradient:",
            ")",
            "-compose",
            "CopyOpacity",
            "-composite",
            "a.png",
        )
        for options in (("-lossless", "-exact"), ("-q", "60")):
            self.command("cwebp", *options, "a.png", "-o", "a.webp")
            self.command("dwebp", "a.webp", "-o", "b.png")
            self.goldenhour("diff", "a.webp", "b.png")
        self.goldenhour("diff", "a.webp", "a.png", status=1)
        (self.folder / "cut.webp").write_bytes((self.folder / "a.webp").read_bytes()[:-200])
        self.assertIn("cut.webp: is a damaged WebP", self.goldenhour("diff", "cut.webp", "a.png", status=2).stderr)
        self.command("img2webp", "a.png", "b.png", "-o", "two.webp")
        self.assertIn("is an animated WebP", self.goldenhour("diff", "two.webp", "a.png", status=2).stderr)

    def test_a_model_s_webp_texture_is_drawn(self):
        self.command("convert", "rose:", "rose.png")
        self.command("cwebp", "-lossless", "rose.png", "-o", "rose.webp")
        model = self.draco_model() | {"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]}
        model["meshes"][0]["primitives"][0]["material"] = 0
        for kind, texture in (("png", {"source": 0}), ("webp", {"extensions": {"EXT_texture_webp": {"source": 0}}})):
            self.write(f"{kind}.gltf", model | {"textures": [texture], "images": [{"uri": f"rose.{kind}"}]})
        self.goldenhour("diff", self.picture("png.gltf", "a.png"), self.picture("webp.gltf", "b.png"))
