"""The HTML report in a real browser, and the other outputs in real parsers."""
import html.parser
import json
import os
import re
import xml.etree.ElementTree as ElementTree

from browser import BrowserTest
from common import FolderTest, write_png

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


class Report(BrowserTest):
    def setUp(self):
        super().setUp()
        grey = (90, 90, 90, 255)
        pairs = {
            "a-same": (flat(grey), flat(grey)),
            "b-spot": (flat(grey), flat(grey, spot=(250, 3, 77, 9))),
            "c-color": (flat((255, 0, 0, 255)), flat((0, 0, 255, 255))),
            "d-size": (flat(grey), flat(grey, 8, 8)),
        }
        for name, images in pairs.items():
            for side, rows in zip(("old", "new"), images):
                write_png(self.folder / side / f"{name}.png", rows)
        write_png(self.folder / "old/e-deep.png", flat((1000, 2, 3, 65535)), 16)
        write_png(self.folder / "new/e-deep.png", flat((1001, 2, 3, 65535)), 16)

    def open(self, fragment=""):
        self.goldenhour("diff", "old", "new", "--flip", "--report", "made", status=1)
        (self.folder / "made").rename(self.folder / "moved #1")
        self.browser.open((self.folder / "moved #1/index.html").as_uri() + fragment)
        self.browser.wait_for(
            "[...document.querySelectorAll('#stage img')].every((image) => image.naturalWidth) && byId('scale').value"
        )

    def listed(self):
        return self.browser.value(
            "[...document.querySelectorAll('#list li:not([hidden]) bdi')].map((node) => node.textContent)"
        )

    def shown(self):
        return self.browser.value("byId('name').textContent")

    def image_box(self):
        return self.browser.value("document.querySelector('#stage img').getBoundingClientRect().toJSON()")

    def seen_at(self, across):
        """The colour on screen, part of the way across the image."""
        self.browser.wait_for(
            "[...document.querySelectorAll('#stage img')].every((image) => image.naturalWidth && image.offsetWidth)"
        )
        box = self.image_box()
        self.browser.screenshot(self.folder / "screen.png")
        spot = f"%[hex:p{{{int(box['x'] + across * box['width'])},{int(box['y'] + 0.7 * box['height'])}}}]"
        return self.command("convert", "screen.png", "-format", spot, "info:").stdout[:6]

    def wait_for_values(self, *values):
        self.browser.wait_for(
            f"[...document.querySelectorAll('#loupe output')].map((node) => node.value).join('|') === {json.dumps('|'.join(values))}"
        )

    def test_failures_come_first_and_keys_walk_the_list(self):
        self.open()
        self.assertEqual(self.listed(), ["b-spot.png", "c-color.png", "d-size.png", "e-deep.png", "a-same.png"])
        self.assertEqual(self.shown(), "b-spot.png")
        self.browser.press("j", "ArrowDown", "j", "k")
        self.assertEqual(self.shown(), "d-size.png")
        self.browser.wait_for(
            "[...document.querySelectorAll('#stage img')].map((image) => image.naturalWidth).join() === '40,8'"
        )

    def test_the_filter_takes_names_causes_and_statuses(self):
        self.open()
        self.browser.press("/", *"SWAPPED")
        self.assertEqual((self.listed(), self.shown()), (["c-color.png"], "c-color.png"))
        self.browser.value("byId('filter').value = ''; document.querySelector('#statuses .failed').click()")
        self.assertEqual(self.listed(), ["a-same.png"])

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
        self.assertEqual(self.browser.value("document.querySelector('.label').textContent"), "FLIP error")

    def test_the_loupe_gives_both_stored_values(self):
        self.open()
        self.wait_for_values("90 90 90 255", "250 3 77 9")
        self.browser.press("ArrowRight", shift=True)
        self.wait_for_values("90 90 90 255", "90 90 90 255")
        self.browser.press("w", "+")
        self.assertEqual(self.image_box()["width"], 40 * 32)
        box = self.image_box()
        self.browser.mouse("Moved", box["x"] + 24.5 * 32, box["y"] + 12.5 * 32)
        self.assertIn("(24, 12)", self.browser.value("byId('position').textContent"))
        self.browser.press("j", "j", "j")
        self.wait_for_values("1000 2 3 65535", "1001 2 3 65535")

    def test_its_images_are_lossless(self):
        self.open()
        self.goldenhour(
            "diff",
            "new/b-spot.png",
            "moved #1/" + self.browser.value("document.querySelectorAll('.label')[1].getAttribute('href')"),
        )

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
        self.browser.press(*"j" * 12)
        self.assertLessEqual({f"{name}.png" for name in HOSTILE}, set(self.listed()))
        self.assertEqual(len(self.listed()), 12)
        self.assertIsNone(self.browser.value("window.hacked"))
        self.assertEqual(sorted(os.listdir(self.folder)), ["moved #1", "new", "old"])
        for name in os.listdir(self.folder / "moved #1/images"):
            self.assertRegex(name, r"^[0-9a-f]{32}\.(png|js)$")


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
