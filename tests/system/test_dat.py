"""import-dat, on files from our own writer."""
import json
import struct

from common import PROGRAM, FolderTest
from dat_writer import REGION, Archive, emitter, f32, group, keyframe, listed, region, replace, script, setup
from dat_writer import sky_object, surface, text, textured, u32, wall

WALL, SOLID = 0x01000001, 0x08000100
FRAME = f32(0, 0, 0, 1, 0, 0, 0)


def sky_of(*objects, keyframes=(keyframe(0),)):
    return {REGION: region(group(text("Sunny"), objects, keyframes)), SOLID: surface(1, 0xFF2040C0)}


def everything():
    """A Setup with hooks and looping scripts, a physics tree, a palette and a mesh swap."""
    leaf = b"FAEL" + bytes(24) + listed([b"\0\0"])
    tree = b"NIPB" + bytes(16) + leaf + b"nnPB" + bytes(16) + b"LOPB" + bytes(32) + bytes(16) + bytes(16)
    turned = f32(0, 0, 7, 0, 0, 0, 1)
    placements = [u32(101) + turned + listed([u32(5, 0) + b"\0\0\0\x80\0\0"]), u32(0) + FRAME + u32(0)]
    objects = [sky_object(WALL), sky_object(0x02000001, (-0.25, 0.25, 0, 100), 13), sky_object(WALL, properties=4)]
    replaces = [replace(0, transparency=50), replace(0, luminosity=30), replace(2, 0x01000002), replace(9)]
    return textured(1, 4, (2, 1), 101, b"\7\0\x08\0", u32(0x04000001)) | {
        REGION: region(
            group(text('Pluie "d\u2019\xe9t\xe9"', long=True), objects, [keyframe(0, *replaces), keyframe(0.5)])
        ),
        SOLID: surface(1, 0xFF2040C0),
        WALL: wall(WALL, [SOLID], physics=tree),
        0x01000002: wall(0x01000002, [0x08000001], x=0),
        0x04000001: u32(0x04000001) + listed([u32(0xFF102030)] * 9),
        0x02000001: setup(0x02000001, WALL, 0x33000001, placements),
        0x33000001: script(0x33000001, u32(13, 0, 0x32000001, 0) + FRAME + u32(0), u32(19, 0, 0x33000002, 0)),
        0x33000002: script(0x33000002, u32(26, 0, 0x32000002, 0) + FRAME + u32(0), u32(19, 0, 0x33000001, 0)),
        0x32000001: emitter(0x32000001, 0x01000002, 0.25),
        0x32000002: emitter(0x32000002, 0x01000002, 0.5),
    }


class ImportDat(FolderTest):
    def imported(self, records, archive=None):
        (archive or Archive()).write(self.folder / "a.dat", records)
        self.warnings = self.goldenhour("import-dat", "a.dat", "-o", "out").stderr
        return {str(p.relative_to(self.folder / "out")): p.read_bytes() for p in self.folder.glob("out/**/*.*")}

    def pixels(self, name):
        self.command("convert", name, "-depth", "8", "rgba:raw")
        return list(struct.iter_unpack("4B", (self.folder / "raw").read_bytes()))

    def test_the_containers_layout_changes_nothing(self):
        records = everything()
        plain = self.imported(records)
        self.assertEqual(len(plain), 7)
        for archive in (Archive(per_node=2), Archive(block_size=64, scattered=True), Archive(compressed=records)):
            self.assertEqual(self.imported(records, archive), plain)

    def test_it_reads_only_what_it_needs_of_900_mb(self):
        Archive(first_block=900 << 20).write(self.folder / "a.dat", everything())
        self.command("sh", "-c", 'ulimit -v 65536; ulimit -t 2; exec "$0" import-dat a.dat -o out', PROGRAM)

    def test_objects_scripts_and_replaces(self):
        files = self.imported(everything())
        scene = json.loads(files["scene.json"])
        self.assertEqual(scene["figures"]["tick_size"], struct.unpack("<f", f32(0.8))[0])
        (day,) = scene["sky"]["groups"]
        self.assertEqual(day["name"], 'Pluie "d\u2019\xe9t\xe9"')
        _, marker, curtain, second_emitter = day["objects"]
        self.assertEqual((marker["end"], marker["begin_angle"], marker["follows_camera"]), (0.25, 50, True))
        self.assertIn(b"v -1000 -493 500\n", files[marker["mesh"]])
        self.assertIn(b"v 1000 -620 -500\n", files[curtain["mesh"]])
        self.assertEqual([each["emitter"]["interval"] for each in (marker, second_emitter)], [0.25, 0.5])
        wanted = {"velocity": [0, 0, -8], "velocity_jitter": 0.5, "offset_max": [10, 10, 0], "lifespan_jitter": 0.25}
        self.assertEqual(marker["emitter"], marker["emitter"] | wanted | {"size": [1, 1]})
        self.assertEqual(
            day["keyframes"][0]["replace"],
            [
                {"object": 0, "transparency": 0.5, "luminosity": 0.3},
                {"object": 2, "mesh": "meshes/0x01000002-lowered.obj"},
            ],
        )
        self.assertIn("changes an object that its group lacks", self.warnings)
        self.assertEqual(self.pixels("out/textures/0x08000001.png"), [(0, 0, 0, 0), (16, 32, 48, 255)])

    def test_a_count_of_four_bytes(self):
        files = self.imported(sky_of(sky_object(WALL)) | {WALL: wall(WALL, [0] * 0x4000 + [SOLID])})
        self.assertIn(b"usemtl 0x08000100", files["meshes/0x01000001.obj"])

    def test_pixel_formats(self):
        self.command("convert", "-size", "1x1", "xc:rgb(128,128,128)", "grey.jpg")
        for kind, stored, expected in (
            (23, b"\x1f\xf8", (255, 0, 255, 255)),
            (26, b"\x21\x43", (51, 34, 17, 68)),
            (28, b"\x40", (255, 255, 255, 64)),
            (243, b"\1\2\3", (1, 2, 3, 255)),
            (500, (self.folder / "grey.jpg").read_bytes(), (128, 128, 128, 255)),
        ):
            self.imported(
                sky_of(sky_object(WALL)) | {WALL: wall(WALL, [0x08000001])} | textured(1, 2, (1, 1), kind, stored)
            )
            self.assertEqual(self.pixels("out/textures/0x08000001.png"), [expected], kind)

    def test_each_blend_draws_by_the_clients_factors(self):
        under, over, a = (0x20, 0x40, 0xC0), (100, 60, 20), 0.4
        for flags, source, destination in (
            (0, 1, 0),
            (0x10000, 1, 1),
            (0x100, a, 1 - a),
            (0x10100, a, 1),
            (0x200, 1 - a, a),
            (0x10200, 1 - a, 1),
            (0x4, 0, 1),
            (0x14, a, 1 - a),
        ):
            self.imported(
                sky_of(sky_object(WALL), sky_object(0x01000002))
                | {WALL: wall(WALL, [SOLID]), 0x01000002: wall(0x01000002, [0x08000001])}
                | textured(1, 2 | flags, (1, 1), 21, bytes([*reversed(over), round(255 * a)]))
            )
            self.goldenhour("render", "out/scene.json", "--time", "0.5", "--size", "1x1", "-o", "a.png")
            for found, s, d in zip(self.pixels("a.png")[0], over, under):
                self.assertAlmostEqual(found, s * source + d * destination, delta=1, msg=hex(flags))

    def test_what_is_missing_is_left_out_with_a_warning(self):
        self.imported(sky_of(sky_object(WALL), sky_object(WALL)))
        self.assertEqual(self.warnings, "goldenhour: warning: a.dat: has no record 0x01000001, so that is left out\n")
        self.goldenhour("info", "out/scene.json")

    def test_damage_is_refused_and_nothing_is_written(self):
        archive = Archive(block_size=256, per_node=2)
        archive.write(self.folder / "a.dat", everything())
        sound, start = (self.folder / "a.dat").read_bytes(), archive.starts[REGION]
        for at, value, says in (
            (0x140, 0, "is not a dat file"),
            (0x144, 3, "its blocks have 3 bytes"),
            (0x14C, 2, "is a cell or language dat"),
            (0x160, 1 << 30, "cut short"),
            (start + 256, start, "chain of blocks from byte %d forms a cycle" % start),
            (start, 0, "ends too soon"),
            (archive.root + 8, archive.root, "directory forms a cycle"),
            (archive.root + 252, 62, "has 62 entries"),
            (archive.starts[WALL] + 4 + 17, 1 << 31, "record 0x01000001, byte 21: it is too short for a list"),
        ):
            (self.folder / "a.dat").write_bytes(sound[:at] + u32(value) + sound[at + 4 :])
            self.assertIn(says, self.goldenhour("import-dat", "a.dat", "-o", "out", status=2).stderr)
            self.assertFalse((self.folder / "out").exists())
