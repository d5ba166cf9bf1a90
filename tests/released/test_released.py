"""Holds today's build to what each release promised. Each check is also given a broken promise, and must see it."""
import json
import re
import shutil
from pathlib import Path

from common import PROGRAM, ROOT, FolderTest
from surface import declarations, narrowings, run_commands, shell
from upgrade import upgrade

BUILD = Path(PROGRAM).parent
RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/commands.txt"))

# Goldens that show a fault which has been fixed since, so that no step brings them back. In yard/wet, a lamp shone
# through a roof, and the built-in sky's light came from where it had no sun or moon.
SHOW_OLD_FAULTS = {"0.1.0": ["yard/wet"]}


def taken_back(promised, today):
    return [
        f"{subject}: {fact}"
        for subject, facts in promised.items()
        for fact in facts
        if fact not in today.get(subject, ())
    ]


class Promises:
    """For the release in `self.release`. Each test works in a copy."""

    maxDiff = None

    def setUp(self):
        super().setUp()
        shutil.copytree(self.release, self.folder, dirs_exist_ok=True)

    def edit(self, name, old, new):
        path = self.folder / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def upgrade_scenes(self):
        for scene in (self.folder / "scenes").glob("*.json"):
            upgrade(scene, (ROOT / "CHANGELOG.md").read_text())

    def revision(self):
        return int(re.search(r"arithmetic revision (\d+)", self.goldenhour("--version").stdout)[1])

    def test_the_headers_declare_all_that_they_did(self):
        today = set(declarations(ROOT / "include"))
        self.assertEqual(set(declarations(self.folder / "include")) - today, set())
        for header, old, new, seen in (
            ("image.h", "int gh_image_width(", "int gh_image_breadth(", "gh_image_breadth"),
            ("image.h", "(int width, int height,", "(long width, int height,", "gh_image_create"),
            ("image.h", "GH_PIXELS_16 = 1", "GH_PIXELS_16 = 7", "GH_PIXELS_16"),
            ("frame.h", "float range, falloff;", "float falloff, range;", "gh_light_info member 3"),
            ("frame.h", "GH_NO_SHADOW ((size_t)-1)", "GH_NO_SHADOW 0", "GH_NO_SHADOW"),
            ("error.h", "reserved[8]", "reserved[7]", "GH_SIZE_OF_gh_error"),
        ):
            self.edit(f"include/goldenhour/{header}", old, new)
            self.assertIn(seen, str(set(declarations(self.folder / "include")) - today))

    def test_the_client_runs_with_both_libraries(self):
        self.upgrade_scenes()
        compiler = ("cc", "-std=c11", "-Wall", "-Wextra", "-Werror", "client.c")
        self.command(*compiler, f"-I{ROOT}/include", "-fsyntax-only")
        self.command(*compiler, "-Iinclude", "-c")
        declared = set(re.findall(r"FunctionDecl (\w+)", str(list(declarations(self.folder / "include")))))
        self.assertEqual(declared - set(self.command("nm", "-uj", "client.o").stdout.split()), set(), "not called")

        others = self.command("make", "-s", "-C", ROOT, "print-LIBS").stdout.split()
        self.command("cc", "client.o", BUILD / "libgoldenhour.a", *others, "-o", "static")
        self.command("./static")

        # A program linked then asks for the library by this name, and for each function under this version.
        version = self.goldenhour("--version").stdout.split()[1]
        (self.folder / "libgoldenhour.so.0").symlink_to(BUILD / f"libgoldenhour.so.{version}")
        exported = self.command("nm", "-Dj", "--defined-only", "libgoldenhour.so.0").stdout.replace("@@", "@").split()
        self.assertEqual({name for name in declared if f"{name}@GOLDENHOUR_0" not in exported}, set())
        self.command("cc", "client.o", "libgoldenhour.so.0", "-o", "shared")
        self.assertIn("[libgoldenhour.so.0]", self.command("readelf", "-d", "shared").stdout)
        self.command("env", "LD_LIBRARY_PATH=.", "./shared")

        self.edit("include/goldenhour/frame.h", "int width, height, samples;", "int height, width, samples;")
        self.command(*compiler, "-Iinclude", "libgoldenhour.so.0", "-o", "shared")
        self.assertIn("info->width", self.command("env", "LD_LIBRARY_PATH=.", "./shared", status=1).stderr)

    def test_the_commands_work_and_print_all_that_they_did(self):
        today = run_commands(self.folder)
        self.assertEqual(taken_back(json.loads((self.folder / "printed.json").read_text()), today), [])
        for old, new in (
            ('"--junit="', '"--junit"'),
            ('".flip.mean:number"', '".flip.mean:text"'),
            ('"fog_exp"', '"fog"'),
        ):
            shutil.copy(self.release / "printed.json", self.folder)
            self.edit("printed.json", old, new)
            self.assertIn(new[1:-1], taken_back(json.loads((self.folder / "printed.json").read_text()), today)[0])
        (self.folder / "commands.txt").write_text("0 goldenhour diff mask.png scenes/art/tiles.png")
        self.assertRaisesRegex(AssertionError, "exits with 1, not 0", run_commands, self.folder)

    def test_the_schema_takes_every_scene_that_it_did(self):
        """tests/system/test_schema.py holds the loader to today's schema."""
        text, today = (self.folder / "scene.schema.json").read_text(), (ROOT / "docs/scene.schema.json").read_text()
        self.assertEqual(list(narrowings(json.loads(text), json.loads(today))), [])
        for old, new, seen in (
            ('"gloss":', '"sheen":', "/$defs/material/properties/gloss"),
            ('"trilinear", ', "", "/$defs/material/properties/filter/enum"),
            ('"maximum": 179', '"maximum": 120', "/$defs/camera/properties/fov/maximum"),
            ('"default": 60', '"default": 50', "/$defs/camera/properties/fov/default"),
            ('"required": ["name"]', '"required": ["name", "time"]', "/$defs/shot/required"),
        ):
            self.assertIn(seen, narrowings(json.loads(text), json.loads(text.replace(old, new))))

    def unexplained(self, golden, scenes):
        """Pixels may change only with the arithmetic revision. Then check must say so, and the picture stay the same scene."""
        results = json.loads(shell(f"goldenhour check {scenes} --golden {golden} --json", self.folder).stdout)[
            "results"
        ]
        self.assertEqual(len(results), (self.folder / golden / "manifest.jsonl").read_text().count('"name"'))

        def is_explained(result):
            scene, shot = result["name"].split("/")
            judge = f"goldenhour judge scenes/{scene}.json --shot {shot} {golden}/{scene}/{shot}.png"
            return "arithmetic" in result and (golden == "hashes" or shell(judge, self.folder).returncode == 0)

        return [result["name"] for result in results if not result["pass"] and not is_explained(result)]

    def test_the_goldens_hold_after_the_upgrade_steps(self):
        self.upgrade_scenes()
        self.assertEqual(self.unexplained("golden", "scenes/*.json"), SHOW_OLD_FAULTS.get(self.release.name, []))
        self.assertEqual(self.unexplained("hashes", "scenes/street.json"), [])

    def test_a_new_revision_explains_rounding_but_not_another_picture(self):
        self.goldenhour("approve", "scenes/street.json", "--golden", "now")
        (self.folder / "hashes/manifest.jsonl").unlink()
        self.goldenhour("approve", "scenes/street.json", "--golden", "hashes", "--hash-only")
        self.edit("scenes/street.json", '"#ffd8b0", "brightness": 0.9', '"#ffd8b0", "brightness": 0.901')
        self.edit("scenes/street.json", '"fog_end": 90', '"fog_end": 12')
        for golden in ("now", "hashes"):
            self.assertLessEqual(
                {"street/morning", "street/night"}, set(self.unexplained(golden, "scenes/street.json"))
            )
            revision = self.revision()
            self.edit(f"{golden}/manifest.jsonl", f'"arithmetic": {revision}', '"arithmetic": 0')
        self.assertEqual(self.unexplained("hashes", "scenes/street.json"), [])
        left = self.unexplained("now", "scenes/street.json")
        self.assertEqual(("street/morning" in left, "street/night" in left), (False, True))

    def test_the_exports_draw_as_they_did(self):
        frozen = re.search(r"GH_ARITHMETIC_REVISION (\d+)", (self.folder / "include/goldenhour/version.h").read_text())
        same_arithmetic = int(frozen[1]) == self.revision()

        def holds(name):
            exact = f"goldenhour render exports/{name} -o now.png; goldenhour diff exports/{name}.png now.png"
            judged = f"goldenhour judge exports/{name} exports/{name}.png"
            return shell(exact if same_arithmetic else judged, self.folder).returncode

        self.assertEqual((holds("morning"), holds("nave")), (0, 0))
        self.edit("exports/nave/frame.json", '"catcher": true', '"catcher": false')
        self.assertEqual(holds("nave"), 1)

    def test_a_newer_format_is_refused_before_anything_else_in_it(self):
        for name, line in (
            ("scenes/art/common.json", "info scenes/street.json"),
            ("scenes/yard.json", "info scenes/yard.json"),
            ("golden/manifest.jsonl", "check scenes/stage.json --golden golden"),
            ("hashes/manifest.jsonl", "approve scenes/stage.json --golden hashes"),
            ("baseline/manifest.jsonl", "judge scenes/stage.json mask.png --baseline --golden baseline"),
            ("profile.json", "judge scenes/stage.json mask.png --profile profile.json"),
            ("exports/nave/frame.json", "render exports/nave -o now.png"),
            ("results/1.json", "merge results/1.json"),
        ):
            with self.subTest(name):
                newer = '{"novelty": true, "format": 1000}\n'
                (self.folder / name).write_text(newer)
                said = self.goldenhour(*line.split(), status=2).stderr
                self.assertRegex(said, f"{name}:1:.*format: is 1000, newer .* upgrade")
                self.assertEqual((self.folder / name).read_text(), newer)
                shutil.copy(self.release / name, self.folder / name)


def load_tests(loader, tests, pattern):
    assert RELEASES
    for release in RELEASES:
        tests.addTests(loader.loadTestsFromTestCase(type(release.name, (Promises, FolderTest), {"release": release})))
    return tests
