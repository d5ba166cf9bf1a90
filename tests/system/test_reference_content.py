"""Public models and another program's dat, which are kept beside the repository and not in it."""
import csv
import json
import struct
import unittest

import plain_png
from common import ROOT, FolderTest

DATA = ROOT.parent / "shared/data"


def rgba(argb):
    value = int(argb, 16)
    return (value >> 16 & 255, value >> 8 & 255, value & 255, value >> 24)


def pixels_of(path):
    return [[tuple(sample >> 8 for sample in pixel) for pixel in row] for row in plain_png.decode(path.read_bytes())]


@unittest.skipUnless(DATA.exists(), "there is no ../shared")
class Models(FolderTest):
    def info(self, path):
        return json.loads(self.goldenhour("info", path, "--json").stdout)

    def picture(self, model, centre, height, **more):
        """Square on from the front, under white light."""
        x, z = centre
        camera = {"position": [x, -10 * height, z], "look_at": [x, 0, z], "fov": 5.725}
        scene = {"size": [120, 120], "sky": {"keyframes": [{"ambient": {}}]}, "cameras": {"c": camera}}
        scene |= {"objects": [{"mesh": str(DATA / "gltf" / model / f"{model}{more.pop('kind', '.glb')}")}]}
        (self.folder / "a.json").write_text(json.dumps(scene | more))
        self.goldenhour("render", "a.json", "--time", "12:00", "-o", "a.png")
        return pixels_of(self.folder / "a.png")

    def test_each_has_its_triangles_and_bounds(self):
        rows = list(csv.DictReader((DATA / "gltf/expected.tsv").read_text().splitlines(), delimiter="\t"))
        self.assertGreater(len(rows), 20)
        for row in rows:
            path = DATA / "gltf" / row["file"]
            with self.subTest(row["file"]):
                info, (low, high) = self.info(path), ([float(n) for n in row[key].split()] for key in ("min", "max"))
                self.assertEqual(info["triangles"], int(row["triangles"]))
                expected = (low[0], -high[2], low[1], high[0], -low[2], high[1])
                for found, wanted in zip(info["min"] + info["max"], expected):
                    self.assertAlmostEqual(found, wanted, delta=1e-5 * max(1, abs(wanted)))

    def test_the_sampler_test_shows_green_and_no_red(self):
        pixels = [pixel for row in self.picture("TextureSettingsTest", (0, -0.6), 10.2) for pixel in row]
        self.assertGreater(sum(g > 2 * max(r, b) for r, g, b, _ in pixels), 200)
        self.assertEqual(sum(r > 100 and r > 2 * max(g, b) for r, g, b, _ in pixels), 0)

    def test_the_offset_textures_are_green_blue_and_cyan(self):
        row = self.picture("TextureTransformTest", (0, 0.97), 3.3, kind=".gltf")[60]
        self.assertEqual([[c > 100 for c in row[x][:3]] for x in (10, 50, 90)], [[0, 1, 0], [0, 0, 1], [0, 1, 1]])

    def test_each_emissive_cube_is_twice_the_last(self):
        dark = {"sky": {"keyframes": [{}]}, "color_space": "linear", "tone_map": {"exposure": 1 / 16}}
        row = self.picture("EmissiveStrengthTest", (0, 0), 20, **dark)[60]
        for i in range(5):
            self.assertAlmostEqual(
                row[24 + 18 * i][2], 255 * (1.055 * (0.9 * 2**i / 16) ** (1 / 2.4) - 0.055), delta=1
            )

    def test_kits_get_their_lights_from_their_names(self):
        for model, key in (
            *((f"KenneyHouses/house-{n}.glb", "windows") for n in (3, 5)),
            *((f"KenneyCars/{name}.glb", "lit_vehicles") for name in ("sedan", "taxi", "police-car")),
            ("KayKitCity/car_sedan.obj", "lit_vehicles"),
            ("KayKitCity/car_taxi.gltf", "lit_vehicles"),
            ("KayKitCity/streetlight.gltf", "lit_lamps"),
            ("KayKitCity/trafficlight_A.gltf", None),
        ):
            info = self.info(DATA / "gltf" / model)
            self.assertEqual([k for k in ("windows", "lit_lamps", "lit_vehicles") if info[k]], [key] * bool(key), model)


@unittest.skipUnless(DATA.exists(), "there is no ../shared")
class SyntheticDat(FolderTest):
    def setUp(self):
        super().setUp()
        self.known = json.loads((DATA / "dereth/synthetic_portal.json").read_text())
        self.assertEqual(self.goldenhour("import-dat", DATA / "dereth/synthetic_portal.dat", "-o", ".").stderr, "")
        self.scene = json.loads((self.folder / "scene.json").read_text())

    def by_id(self, kind, own_id):
        return next((each for each in self.known[kind] if each["id"] == own_id), None)

    def test_every_group_has_its_objects_and_keyframes(self):
        for theirs, ours in zip(self.known["region"]["sky"]["day_groups"], self.scene["sky"]["groups"], strict=True):
            self.assertEqual((ours["name"], ours["weight"]), (theirs["name"], theirs["chance"]))
            for a, b in zip(theirs["objects"], ours["objects"], strict=True):
                self.assertEqual(
                    [a[key] for key in ("begin_time", "end_time", "begin_angle", "end_angle", "tex_velocity", "gfx")],
                    [
                        *(b.get(key, 0) for key in ("begin", "end", "begin_angle", "end_angle")),
                        b.get("scroll", [0, 0]),
                        b["name"],
                    ],
                )
            for a, b in zip(theirs["keyframes"], ours["keyframes"], strict=True):
                color = {key: "#" + a[f"{key}_color"][4:].lower() for key in ("dir", "amb", "fog")}
                self.assertEqual(b["begin"], a["begin"])
                self.assertEqual(
                    list(b["sun"].values()), [a["dir_heading"], a["dir_pitch"], color["dir"], a["dir_bright"]]
                )
                self.assertEqual(list(b["ambient"].values()), [color["amb"], a["amb_bright"]])
                self.assertEqual(
                    list(b["fog"].values()),
                    [["none", "linear"][a["fog_mode"]], a["fog_min"], a["fog_max"], color["fog"]],
                )
                self.assertEqual(
                    [
                        (r["object_index"], r["rotate"], r["transparent"], r["luminosity"], r["max_bright"])
                        for r in a["replaces"]
                    ],
                    [
                        (
                            r["object"],
                            r.get("heading", 0),
                            round(100 * r.get("transparency", -0.01)),
                            *(round(100 * r.get(key, 0)) for key in ("luminosity", "max_brightness")),
                        )
                        for r in b["replace"]
                    ],
                )

    def test_the_calendar_is_the_files_own(self):
        date = json.loads(self.goldenhour("calendar", 1200 * 149 + 150, "--scene", "scene.json", "--json").stdout)
        self.assertEqual((date["year"], date["day_of_year"], date["day_fraction"]), (5, 49, 0.5))

    def test_meshes_have_their_corners_and_uvs(self):
        for path in self.folder.glob("meshes/0x01??????.obj"):
            mesh, lines = self.by_id("gfx_objs", path.stem), [line.split() for line in path.read_text().splitlines()]
            vertices = {each["key"]: each for each in mesh["vertices"]}
            corners = [(vertices[key], uv) for p in mesh["polygons"] for key, uv in zip(p["vertex_ids"], p["pos_uv"])]
            places, uvs = ([[float(n) for n in line[1:]] for line in lines if line[0] == key] for key in ("v", "vt"))
            self.assertEqual([[x, -z, y] for x, y, z in places], [each["position"] for each, _ in corners], path.name)
            self.assertEqual([[u, 1 - v] for u, v in uvs], [each["uvs"][i] for each, i in corners], path.name)

    def test_textures_have_their_pixels(self):
        formats, palette = set(), [rgba(color) for color in self.known["palette"]["colors"]]
        for path in self.folder.glob("textures/*.png"):
            sizes = self.by_id("surface_textures", self.by_id("surfaces", path.stem)["texture"])["textures"]
            stored = self.by_id("render_surfaces", sizes[-1])
            data = bytes.fromhex(stored["data_hex"])
            if stored["format"] == 101:
                expected = [palette[i] for (i,) in struct.iter_unpack("<H", data)]
            elif stored["format"] in (20, 21):
                expected = [
                    (p[2], p[1], p[0], (*p, 255)[3]) for p in struct.iter_unpack(f"{stored['format'] - 17}B", data)
                ]
            else:
                expected = [rgba(color) for color in stored["decoded_by_ace_argb"]]
            found = [pixel for row in pixels_of(path) for pixel in row]
            errors = [abs(a - b) for pair in zip(found, expected, strict=True) for a, b in zip(*pair)]
            self.assertLessEqual(max(errors), "decoded_by_ace_argb" in stored, path.name)
            formats.add(stored["format"])
        self.assertEqual(len(formats), 6)
