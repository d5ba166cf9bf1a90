"""The HTML report in a real browser, and the other outputs in real parsers."""
import base64
import html.parser
import json
import os
import random
import re
import shlex
import shutil
import xml.etree.ElementTree as ElementTree

from browser import BrowserTest
from common import PROGRAM, ROOT, FolderTest, write_png

HOSTILE = [
    "<img src=x onerror=window.hacked=1>",
    "<!--<script>window.hacked=1",
    "a|b `c` *d* [e](f) &amp; $g$ @h",
    '"it\'s"  ]]> {{results}}',
    "夜の街 مساء 🌆",
    "..\\..\\up",
]


def flat(color, width=40, height=30, spot=None):
    return [[spot if spot and (x, y) == (25, 10) else color for x in range(width)] for y in range(height)]


GREY = (90, 90, 90, 255)


def wall_scene(*shots, color="#666666", boxes=()):
    """An unlit wall with unlit boxes before it, so that every colour is known."""
    wall = {"mesh": {"box": [200, 1, 200]}, "position": [0, 20, -100], "material": {"color": color, "unlit": True}}
    objects = [
        {"name": name, "mesh": {"box": [2, 1, 2]}, "position": [x, 10, 0], "material": {"color": own, "unlit": True}}
        for name, x, own in boxes
    ]
    return json.dumps(
        {
            "size": [128, 64],
            "samples": 1,
            "objects": [wall, *objects],
            "cameras": {"c": {"position": [0, 0, 1], "look_at": [0, 9, 1]}},
            "shots": [{"name": name} for name in shots],
        }
    )


class ReportTest(BrowserTest):
    def load(self, folder, fragment=""):
        self.browser.open((self.folder / folder / "index.html").as_uri() + fragment)
        self.settle()

    def settle(self):
        self.browser.wait_for("!document.querySelector('#result:not([hidden]) #stage[aria-busy=true]:not([hidden])')")

    def listed(self):
        return self.browser.texts("#list bdi")

    def shown(self):
        return self.browser.texts("#name")

    def image_box(self):
        return self.browser.box("#stage canvas")

    def on_screen(self, x, y):
        box = self.image_box()
        scale = box["width"] / self.browser.value("document.querySelector('#stage canvas').width")
        return box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale

    def point_at(self, x, y):
        self.browser.mouse("Moved", *self.on_screen(x, y))

    def values(self, row):
        return " ".join(self.browser.texts(f"#{row}-values td"))

    def verdict(self):
        return " ".join(self.browser.texts("#position, #verdict strong"))

    def results(self, folder):
        return json.loads((self.folder / folder / "results.json").read_text())["results"]

    def save(self, role):
        """What the page's label offers, as a file."""
        encoded = self.browser.value(
            f"pngOf(pictureOf(viewer.pack, '{role}')).then((blob) => blob.bytes()).then((bytes) => bytes.toBase64())"
        )
        (self.folder / "saved.png").write_bytes(base64.b64decode(encoded))
        return "saved.png"

    def assert_same_samples(self, a, b):
        self.assertEqual(*(self.command("convert", f, "-alpha", "on", "-depth", "16", "txt:").stdout for f in (a, b)))

    def run_marked(self):
        (command,) = self.browser.texts("#marked code")
        self.command("sh", "-c", command)
        return shlex.split(command)


class Pairs(ReportTest):
    def setUp(self):
        super().setUp()
        pairs = {
            "a-same": (flat(GREY), flat(GREY)),
            "b-spot": (flat(GREY), flat(GREY, spot=(250, 3, 77, 9))),
            "c-color": (flat((255, 0, 0, 255)), flat((0, 0, 255, 255))),
            "d-size": (flat(GREY), flat(GREY, 8, 8)),
        }
        for name, images in pairs.items():
            for side, rows in zip(("old", "new"), images):
                write_png(self.folder / side / f"{name}.png", rows)
        write_png(self.folder / "old/e-deep.png", flat((1000, 2, 3, 65535)), 16)
        write_png(self.folder / "new/e-deep.png", flat((1001, 2, 3, 65535)), 16)

    def open(self, fragment="", *options):
        self.goldenhour("diff", "old", "new", "--flip", "--report", "made", *options, status=1)
        (self.folder / "made").rename(self.folder / "moved #1")
        self.load("moved #1", fragment)

    def seen_at(self, across):
        """The colour on screen, part of the way across the image."""
        box = self.image_box()
        self.browser.screenshot(self.folder / "screen.png")
        spot = f"%[hex:p{{{int(box['x'] + across * box['width'])},{int(box['y'] + 0.7 * box['height'])}}}]"
        return self.command("convert", "screen.png", "-format", spot, "info:").stdout[:6]

    def test_failures_come_first_and_keys_walk_the_list(self):
        self.open()
        self.assertEqual(self.listed(), ["b-spot.png", "c-color.png", "d-size.png", "e-deep.png", "a-same.png"])
        self.assertEqual(self.shown(), ["b-spot.png"])
        self.browser.press("j", "ArrowDown", "j", "k")
        self.assertEqual(self.shown(), ["d-size.png"])
        self.browser.wait_for("[...document.querySelectorAll('#stage canvas')].map((c) => c.width).join() === '40,8'")

    def test_a_chip_shows_only_its_status_and_new_is_not_deleted(self):
        write_png(self.folder / "new/fresh.png", flat(GREY))
        write_png(self.folder / "old/gone.png", flat(GREY))
        self.open()
        self.assertEqual(self.browser.texts("#statuses button"), ["all", "4 failed", "1 new", "1 deleted", "1 passed"])
        for label, name in (("new", "fresh.png"), ("deleted", "gone.png"), ("passed", "a-same.png")):
            self.browser.click(f"#statuses [value={label}]")
            self.assertEqual((self.listed(), self.shown(), self.browser.texts("#status")), ([name], [name], [label]))
        self.browser.click("#statuses [value=passed]")
        self.browser.press("/", *"SWAPPED")
        self.assertEqual((self.listed(), self.shown()), (["c-color.png"], ["c-color.png"]))

    def test_each_view_shows_the_right_pixels(self):
        self.open("#c-color.png")
        self.assertEqual(self.seen_at(0.5), "FF0000")
        self.browser.press("2")
        self.assertEqual((self.seen_at(0.3), self.seen_at(0.7)), ("FF0000", "0000FF"))
        box = self.image_box()
        middle = (box["x"] + box["width"] / 2, box["y"] + 40)
        self.browser.mouse("Pressed", *middle, held=True)
        self.browser.mouse("Moved", box["x"] + 0.9 * box["width"], middle[1], held=True)
        self.browser.mouse("Released", *middle, held=True)
        self.assertEqual(self.seen_at(0.7), "FF0000")
        self.browser.press("3")
        self.assertEqual(self.seen_at(0.5), "0000FF")
        self.browser.press("f")
        self.assertEqual(self.seen_at(0.5), "FF0000")
        self.browser.press("4")
        self.assertEqual(self.seen_at(0.5), "FFF582")
        self.browser.press("5")
        self.assertEqual(self.browser.texts(".label"), ["FLIP error"])

    def test_the_loupe_gives_values_ranges_and_verdicts(self):
        rows = flat(GREY, spot=(250, 3, 77, 9))
        rows[4][6] = (93, 90, 90, 255)
        write_png(self.folder / "new/b-spot.png", rows)
        write_png(self.folder / "new/e-deep.png", flat((1772, 2, 3, 65535)), 16)
        self.open("", "--max-difference", 3, "--ignore", "0,0,2,2")
        self.assertEqual((self.values("expected"), self.values("actual")), ("90 90 90 255", "250 3 77 9"))
        self.assertEqual((self.values("allowed"), self.verdict()), ("87–93 87–93 87–93 252–255", "(25, 10) Fails"))
        for x, y, word in ((6, 4, "Forgiven"), (7, 4, "Passes"), (1, 1, "Not judged")):
            self.point_at(x, y)
            self.assertEqual(self.verdict(), f"({x}, {y}) {word}")
        self.load("moved #1", "#e-deep")
        self.assertEqual(self.values("allowed"), "229–1771 0–773 0–774 64764–65535")
        self.assertEqual(self.browser.texts(".outside"), ["1772"])

    def test_a_click_pins_a_pixel_until_it_is_let_go(self):
        self.open()
        for action in ("Pressed", "Released"):
            self.browser.mouse(action, *self.on_screen(24, 10), held=True)
        self.point_at(3, 20)
        self.assertEqual(self.verdict(), "(24, 10) Passes")
        self.browser.press("ArrowRight", shift=True)
        self.assertEqual(self.verdict(), "(25, 10) Fails")
        self.browser.press("Escape")
        self.point_at(4, 20)
        self.assertEqual(self.verdict(), "(4, 20) Passes")

    def test_an_address_opens_its_result_with_the_view_and_the_pixel(self):
        write_png(self.folder / "new/avenue/storm 50% & ?.png", flat(GREY))
        write_png(self.folder / "new/avenue/storm.png", flat(GREY))
        self.open("#avenue/storm")
        self.assertEqual(self.shown(), ["avenue/storm.png"])
        self.load("moved #1", "#avenue%2Fstorm.png")
        self.assertEqual(self.shown(), ["avenue/storm.png"])
        self.browser.press("k")
        self.load("moved #1", self.browser.value("location.hash"))
        self.assertEqual(self.shown(), ["avenue/storm 50% & ?.png"])

        self.browser.value("location.hash = '#avenue/100%'")
        self.browser.wait_for("!byId('unknown').hidden")
        self.assertEqual((self.shown(), self.browser.texts("#unknown-name")), ([], ["avenue/100%"]))

        self.browser.click("#list button")
        self.settle()
        self.browser.press("w", "+", "4")
        self.browser.press("ArrowDown", shift=True)
        before = self.image_box()
        self.load("moved #1", self.browser.value("location.hash"))
        self.assertEqual((self.image_box(), before["width"]), (before, 40 * 32))
        self.assertEqual((self.browser.texts(".label"), self.verdict()), (["Differences"], "(25, 11) Passes"))

    def test_marked_files_are_copied_by_one_command(self):
        for name in HOSTILE:
            write_png(self.folder / "new" / f"{name}.png", flat((1, 2, 3, 255)))
        self.open()
        self.browser.press("x", "j", "x", "x", "j", "x")
        self.browser.click("#statuses [value=new]")
        self.browser.press("a")
        self.assertEqual(self.browser.texts("#marked-count"), ["8 marked"])
        self.run_marked()
        self.goldenhour("diff", "old", "new", "--report", "again", status=1)
        self.assertEqual([r["name"] for r in self.results("again") if not r["pass"]], ["c-color.png", "e-deep.png"])

    def test_its_images_are_lossless_and_its_maps_are_those_of_diff(self):
        generator = random.Random(17)
        for name, depths, width in (("bytes", (8, 8), 37), ("deep", (16, 16), 9), ("mixed", (8, 16), 1)):
            for side, depth in zip(("old", "new"), depths):
                steps = [[generator.choice((0, 0, 1, 3, 1 << depth)) for _ in range(width)] for _ in range(23)]
                rows = [[[generator.randrange(s + 1) % (1 << depth) for _ in "rgba"] for s in row] for row in steps]
                write_png(self.folder / side / f"{name}.png", rows, depth)
        options = ("--max-difference", 2, "--ignore", "0,3,5,9")
        self.open("", *options)
        for name in ("bytes.png", "deep.png", "mixed.png", "d-size.png"):
            self.load("moved #1", f"#{name}")
            self.assert_same_samples(self.save("expected"), f"old/{name}")
            self.assert_same_samples(self.save("actual"), f"new/{name}")
            for role, more in (("difference", ()), ("flip", ("--flip",))) if name != "d-size.png" else ():
                self.goldenhour("diff", f"old/{name}", f"new/{name}", *options, *more, "-o", "map.png", status=1)
                self.assert_same_samples(self.save(role), "map.png")

    def test_a_report_without_its_images_says_so(self):
        self.open()
        shutil.rmtree(self.folder / "moved #1/images")
        self.load("moved #1")
        self.assertIn("missing", self.browser.value("byId('stage').dataset.note"))

    def test_on_a_phone_it_fits_scrolls_pinches_and_pins(self):
        self.use_phone()
        self.open()
        self.assertLessEqual(self.browser.box("#loupe")["bottom"], 667)
        self.assertEqual(self.browser.value("document.documentElement.scrollWidth"), 375)
        self.browser.touch([self.on_screen(5, 20)])
        self.browser.wait_for("byId('position').textContent === '(5, 20)' && !byId('unpin').hidden")

        x, y = self.on_screen(20, 15)
        self.browser.touch(*([(x, y - 12 * step)] for step in range(8)))
        self.browser.wait_for("scrollY > 0")
        self.load("moved #1")
        width, (x, y) = self.image_box()["width"], self.on_screen(20, 15)
        self.browser.touch(*([(x - 20 * step, y + 5 * step), (x + 20 * step, y + 5 * step)] for step in (1, 2, 3)))
        self.browser.wait_for("location.hash.includes('zoom')")
        self.assertAlmostEqual(self.image_box()["width"], 3 * width, delta=1)
        self.assertEqual(self.browser.value("[scrollY, visualViewport.scale]"), [0, 1])

        self.browser.click("#show-list")
        self.browser.click("#list li:nth-child(2) button")
        self.assertEqual((self.shown(), self.listed()), (["c-color.png"], []))

    def test_it_follows_the_system_theme_until_told(self):
        background = "getComputedStyle(document.body).backgroundColor"
        self.browser.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": "dark"}])
        self.open()
        self.assertEqual(self.browser.value(background), "rgb(21, 22, 28)")
        self.browser.press("t")
        self.assertEqual(self.browser.value(background), "rgb(250, 248, 244)")

    def test_names_stay_text(self):
        for name in [*HOSTILE, "x</script><script>window.hacked=1</script>"]:
            write_png(self.folder / "new" / f"{name}.png", flat((1, 2, 3, 255)))
        self.open()
        self.browser.press(*"j" * 12, "a")
        self.assertLessEqual({f"{name}.png" for name in HOSTILE}, set(self.listed()))
        self.assertEqual(len(self.listed()), 12)
        self.assertIsNone(self.browser.value("window.hacked"))
        self.assertEqual(sorted(os.listdir(self.folder)), ["moved #1", "new", "old"])
        for name in os.listdir(self.folder / "moved #1/images"):
            self.assertRegex(name, r"^[0-9a-f]{32}\.(png|js)$")

    def test_a_report_of_the_first_release_merges_with_its_pictures(self):
        """That release kept a PNG for each hash in a result's images."""
        self.goldenhour("diff", "old/b-spot.png", "new/b-spot.png", "-o", "map.png", status=1)
        files = {"expected": "old/b-spot.png", "actual": "new/b-spot.png", "difference": "map.png"}
        run = json.loads((ROOT / "tests/released/0.1.0/results/judge.json").read_text())
        run["results"][0] |= {"images": {role: role[0] * 32 for role in files}, "max_at": [25, 10], "size": [40, 30]}
        (self.folder / "shard/images").mkdir(parents=True)
        (self.folder / "shard/results.json").write_text(json.dumps(run))
        for role, file in files.items():
            shutil.copy(self.folder / file, self.folder / f"shard/images/{role[0] * 32}.png")
        self.goldenhour("merge", "shard", "--report", "merged", status=1)
        self.load("merged")
        self.assertEqual(self.values("actual"), "250 3 77 9")
        for role, file in files.items():
            self.assert_same_samples(self.save(role), file)


# Counts the pixels by their mark, and by whether the loupe finds them out of range.
CENSUS = """(() => {
  const {layers} = viewer.pack, counts = {};
  for (let y = 0; y < layers.actual.height; y++) {
    for (let x = 0; x < layers.actual.width; x++) {
      const actual = samplesAt(layers.actual, x, y), allowed = allowedAt(viewer.result, layers, x, y);
      const outside = allowed.some(([low, high], c) => actual[c] < low || actual[c] > high);
      const key = `${verdictOn(viewer.result, samplesAt(layers.difference, x, y)[0], outside)[1]} ${outside}`;
      counts[key] = (counts[key] ?? 0) + 1;
    }
  }
  return counts;
})()"""


class Engines(ReportTest):
    def write(self, name, text):
        (self.folder / name).write_text(text)

    def test_the_oracles_ranges_agree_with_its_verdict(self):
        self.write("wall.json", wall_scene("one", boxes=[("sound", 0, "#666666")]))
        rows = flat((102, 102, 102, 255), 128, 64)
        rows[32][64] = (102, 102, 106, 255)
        for y in range(8, 24):
            rows[y][8:24] = [(102, 105, 102, 255)] * 16
        write_png(self.folder / "engine.png", rows)
        self.goldenhour("judge", "wall.json", "engine.png", "--report", "r", status=1)
        self.load("r")
        self.assertEqual(self.browser.value(CENSUS), {"Fails true": 256, "Forgiven true": 1, "Passes false": 7935})
        self.point_at(64, 32)
        self.assertEqual((self.verdict(), self.browser.texts(".outside")), ("(64, 32) Forgiven", ["106"]))
        # Rounding to 8 bits, and a level more, at a pixel that the verdict had no need to bound.
        self.point_at(100, 50)
        self.assertEqual(self.values("allowed"), "101–103 101–103 101–103 255")
        # The forgiven pixel differs more than any that fails.
        self.browser.click("#worst")
        self.assertEqual(self.verdict(), "(8, 8) Fails")

    def test_the_gpu_tolerances_ranges_agree_with_its_verdict(self):
        rows = flat(GREY, 128, 64)
        write_png(self.folder / "a.png", rows)
        rows[50][100] = (120, 90, 90, 255)
        for y in range(8, 40):
            rows[y][8:40] = [(90, 99, 90, 255)] * 32
        write_png(self.folder / "b.png", rows)
        self.goldenhour("diff", "a.png", "b.png", "--tolerance", "gpu", "--report", "r", status=1)
        self.load("r")
        self.assertEqual(self.browser.value(CENSUS), {"Fails true": 1024, "Forgiven false": 1, "Passes false": 7167})
        self.assertIn("on average", self.browser.texts("#verdict")[0])

    def test_objects_are_buttons_and_the_filter_finds_them(self):
        self.write("a.json", wall_scene("one", boxes=[("kiosk", -3, "#ff0000"), (HOSTILE[0], 3, "#00ff00")]))
        self.write("b.json", wall_scene("one"))
        self.write("wrong.json", wall_scene("one", boxes=[("", -3, "#802000"), ("", 3, "#208080")]))
        self.goldenhour("render", "wrong.json", "-o", "shots/a/one.png")
        self.goldenhour("render", "b.json", "-o", "shots/b/one.png")
        self.goldenhour("check", "a.json", "b.json", "--against", "shots", "--report", "r", status=1)
        self.load("r")
        names = self.browser.texts(".object bdi")
        self.assertEqual(set(names), {"kiosk", HOSTILE[0]})
        fitted = self.image_box()["width"]
        for name, color in (("kiosk", "255 0 0 255"), (HOSTILE[0], "0 255 0 255")):
            self.browser.click(f"#targets button:nth-child({names.index(name) + 2})")
            self.assertEqual(self.values("expected"), color)
            self.assertGreaterEqual(self.image_box()["width"], 2 * fitted)
            pane, marker = self.browser.box(".pane"), self.browser.box(".marker")
            self.assertTrue(pane["left"] < marker["x"] < pane["right"] and pane["top"] < marker["y"] < pane["bottom"])
        for word in ("kiosk", "world"):
            self.load("r")
            self.browser.press("/", *word)
            self.assertEqual(self.listed(), ["a/one"])

    def test_marked_shots_of_several_scenes_give_one_command(self):
        scenes, golden = ("it's a.json", "./-b.json"), "--golden=-the $set"
        for scene in scenes:
            self.write(scene, wall_scene("one", "two*"))
        self.goldenhour("approve", *scenes, golden)
        for scene in scenes:
            self.write(scene, wall_scene("one", "two*", "two more", color="#777777"))
        self.goldenhour("check", *scenes, golden, "--report", "r", status=1)
        self.load("r", "#it's a/two*")
        self.browser.press("x")
        self.browser.click("#list li:first-child input")
        self.assertEqual(self.run_marked().count("approve"), 1)
        self.goldenhour("check", *scenes, golden, "--report", "r", status=1)
        self.assertEqual([r["name"] for r in self.results("r") if r["pass"]], ["-b/one", "it's a/two*"])

    def test_marked_screenshots_are_approved_with_no_scene(self):
        for name in ("changed", "gone", "left/changed"):
            write_png(self.folder / f"shots/{name}.png", flat(GREY, spot=(0, 0, 0, 255)))
        self.goldenhour("approve", "--from", "shots", "--golden", "set")
        (self.folder / "shots/gone.png").unlink()
        for name in ("changed", "fresh", "left/changed"):
            write_png(self.folder / f"shots/{name}.png", flat((200, 0, 0, 255), spot=GREY))
        check = ("check", "--against", "shots", "--golden", "set", "--report", "r")
        self.goldenhour(*check, status=1)
        self.load("r", "#left/changed")
        self.assertEqual(self.browser.texts("#list b"), ["failed", "failed", "new", "deleted"])
        self.browser.press("a", "x")
        self.run_marked()
        self.goldenhour(*check, status=1)
        self.assertEqual([r["name"] for r in self.results("r") if not r["pass"]], ["left/changed"])

    def assert_no_temporary_path(self, *folders):
        for file in (file for folder in folders for file in (self.folder / folder).glob("*.*")):
            self.assertNotRegex(file.read_text(), re.escape(str(self.folder)) + r"|goldenhour-\w{6}/")

    def test_logs_show_by_lines_and_commands_outlive_the_temporary_folder(self):
        self.write("a.json", wall_scene("one", "two", "crash", "junk", boxes=[("kiosk", 0, "#ff0000")]))
        self.write(
            "engine.sh",
            'case $1 in crash) seq 30; echo "  <b>no</b> $2"; exit 3;; junk) echo text >"$2"; exit;; esac\n'
            f'exec {shlex.quote(PROGRAM)} render a.json --shot $1 -o "$2"',
        )
        (self.folder / "base").mkdir()
        check = ("check", "a.json", "--run", "sh engine.sh {shot} {out}", "--baseline", "--golden", "base")
        for shard in (1, 2):
            self.goldenhour(*check, "--shard", f"{shard}/2", "--report", f"shards/{shard}", status=None)
        self.write("printed.json", self.goldenhour(*check, "--json", status=2).stdout)
        self.goldenhour("merge", "shards", "--report", "r", status=2)
        self.goldenhour("merge", "printed.json", "--report", "printed", status=2)
        self.assert_no_temporary_path("shards/1", "shards/2", "r", "printed")
        for folder in (self.folder / "shards", *self.folder.glob("goldenhour-*")):
            shutil.rmtree(folder)

        self.load("r", "#a/crash")
        self.assertEqual(self.browser.texts("#log li"), [*map(str, range(1, 31)), "  <b>no</b> actual/a/crash.png"])
        self.browser.press("a")
        self.assertEqual(self.run_marked().count("approve"), 1)
        self.goldenhour(*check, "--shot", "one", "--shot", "two", "--report", "r")
        self.assertEqual(list((self.folder / "r").glob("images/*/**/*.png")), [])

    def test_a_720p_failure_takes_under_half_of_what_the_first_release_took(self):
        storm = (ROOT / "scenes/avenue.json", "--shot", "storm", "--size", "1280x720")
        self.goldenhour("render", *storm, "--without", "fog", "-o", "engine.png")
        self.goldenhour("judge", *storm, "engine.png", "--report", "r", status=1)
        self.assertLess(sum(file.stat().st_size for file in (self.folder / "r").rglob("*.*")), 3.2e6)
        self.load("r")
        self.goldenhour("diff", self.save("actual"), "engine.png")
        self.assertTrue(
            self.browser.value("viewer.pack.layers.difference.samples.includes(MARK.failing | MARK.onAverage)")
        )
        census = self.browser.value(CENSUS)
        self.assertEqual(census["Fails true"], self.results("r")[0]["failing_pixels"])
        self.assertFalse({"Fails false", "Passes true"} & set(census))


class TableCells(html.parser.HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


class Summaries(FolderTest):
    def test_names_stay_text_in_xml_markdown_json_and_commands(self):
        (self.folder / "old").mkdir()
        for name in [*HOSTILE, "bell\a\x1b[31m\nline", os.fsdecode(b"latin-\xe9")]:
            write_png(self.folder / "new" / f"{name}.png", flat((1, 2, 3, 255)))
        names = {f"{name}.png" for name in HOSTILE}
        printed = self.goldenhour("diff", "old", "new", "--junit", "j.xml", "--markdown", "s.md", status=1).stdout
        self.assertIsNone(re.search("[\a\x1b]", printed))

        cases = ElementTree.parse(self.folder / "j.xml").findall("testsuite/testcase[failure]")
        self.assertEqual(len(cases), 8)
        self.assertLessEqual(names, {case.get("name") for case in cases})

        page = TableCells(self.command("cmark-gfm", "--unsafe", "-e", "table", "-e", "strikethrough", "s.md").stdout)
        self.assertLessEqual(names, set(page.texts))
        self.assertEqual(page.tags, {"h3", "table", "thead", "tbody", "tr", "th", "td", "p", "pre", "code"})

        for result in json.loads(self.goldenhour("diff", "old", "new", "--json", status=1).stdout)["results"]:
            if result["name"] in names:
                self.command("sh", "-c", result["approve"])
        self.assertEqual(set(os.listdir(self.folder / "old")), names)
