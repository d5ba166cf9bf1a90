"""The gallery in a real browser, and its Markdown and plots in real parsers."""
import html
import json
import re
import xml.etree.ElementTree as ElementTree
from urllib.parse import unquote

from browser import BrowserTest
from common import ROOT

HOSTILE = '<img src=x onerror=window.hacked=1> a|b `c` [d](e) &amp; "it\'s" #1 50% {{albums}} 夜'
SMALL = (
    "--size",
    "64x36",
    "--samples",
    "1",
    "--times",
    "06:00,midsong,21:00",
    "--weathers",
    "none,rain",
    "--step",
    180,
    "--weather-step",
    240,
)


class Gallery(BrowserTest):
    def setUp(self):
        super().setUp()
        scene = {"cameras": {HOSTILE: {"position": [0, 0, 2], "look_at": [0, 9, 2]}}, "shots": [{"name": HOSTILE}]}
        (self.folder / f"{HOSTILE}.json").write_text(json.dumps(scene))
        (self.folder / "scenes").symlink_to(ROOT / "scenes")
        self.goldenhour("gallery", "scenes/highlands.json", f"{HOSTILE}.json", "-o", "made", "--title", HOSTILE, *SMALL)
        self.site = (self.folder / "made").rename(self.folder / "moved #1")

    def open(self, fragment=""):
        self.browser.open((self.site / "index.html").as_uri() + fragment)

    def shown(self, within):
        self.browser.wait_for(f"document.querySelector('{within} .plate img').naturalWidth === 64")
        return self.browser.value(f"document.querySelector('{within} .plate img').getAttribute('src')").split("/")[-1]

    def text(self, selector):
        return self.browser.value(f"document.querySelector('{selector}').textContent")

    def test_an_album_of_exports_opens_its_pictures(self):
        self.goldenhour("export", "scenes/highlands.json", "--size", "64x36", "-o", "frames/loch")
        self.goldenhour("gallery", "frames", "--format", "png", "-o", "exports")
        self.browser.open((self.folder / "exports/index.html").as_uri() + "#/frames/shot-loch")
        self.assertEqual(self.shown("#viewer"), "shot-loch.png")
        self.assertIn("goldenhour render frames/loch", self.text("#viewer .facts"))

    def test_the_slider_moves_the_picture_the_numbers_and_the_cursors(self):
        self.open()
        self.assertEqual(self.shown(".day"), "2100.webp")
        self.assertIn("70\xa0% of homes", self.text(".day .facts"))
        self.browser.click(".day input", across=0.5)
        self.assertEqual((self.shown(".day"), self.text(".day output")), ("1200.webp", "12:00"))
        self.assertIn("0\xa0% of homes, 0\xa0% of shops", self.text(".day .facts"))
        self.assertEqual(self.browser.value("document.querySelectorAll('.cursor')[1].getAttribute('d')")[:5], "M164 ")
        self.browser.click(".plots svg:nth-child(3) .span", across=0.25)
        self.assertEqual(self.shown(".day"), "0600.webp")
        self.browser.press(*["ArrowLeft"] * 3)
        self.assertEqual(self.shown(".day"), "2100.webp")
        self.browser.press("p")
        self.browser.wait_for("document.querySelector('.day output').value !== '21:00'")

    def test_a_picture_opens_with_a_command_that_draws_it(self):
        self.open()
        self.browser.click("tbody tr:first-child td:nth-of-type(2) a")
        self.assertEqual(self.shown("#viewer"), "1330-none.webp")
        self.browser.press("ArrowDown", "ArrowRight")
        self.assertEqual((self.shown("#viewer"), self.text("#viewer-title")), ("2100-rain.webp", "21:00, rain"))
        self.assertEqual(self.browser.value("location.hash"), "#/highlands/2100-rain")
        self.goldenhour(*self.text("#viewer code").split()[1:])
        self.command(
            "compare", "-metric", "AE", "2100-rain.png", self.site / "images/highlands/2100-rain.webp", "null:"
        )

    def assert_drawn_by_its_command(self, within):
        words = self.text(f"{within} .plate code").split()[1:]
        self.goldenhour(*words)
        self.goldenhour("diff", words[-1], self.site / "images/highlands" / self.shown(within))
        return " ".join(words)

    def test_the_hours_and_the_layers_can_be_seen_in_each_weather(self):
        self.open()
        dry_plots = self.browser.value("document.querySelector('.day .in-weather:not([hidden])').innerHTML")
        self.browser.click(".day button[value=rain]")
        self.assertEqual(self.shown(".day"), "2100-rain.webp")
        self.browser.click(".day input", across=0.65)
        self.assertIn("--time 16:00", self.assert_drawn_by_its_command(".day"))
        self.assertIn("--weather rain", self.text(".day .plate code"))
        self.browser.press("ArrowLeft")
        self.assertEqual(self.shown(".day"), "1330-rain.webp")
        self.assertNotEqual(
            self.browser.value("document.querySelector('.day .in-weather:not([hidden])').innerHTML"), dry_plots
        )

        self.assertIn("precipitation alone", self.browser.texts(".layers figcaption"))
        self.browser.click(".layers [data-weather=rain] [data-way=alone] a")
        self.assertRegex(self.assert_drawn_by_its_command("#viewer"), "--weather rain .*only-sky-rain")

    def test_the_address_keeps_the_hour_and_the_weather(self):
        self.open()
        self.browser.click(".day input", across=0.5)
        self.browser.press("w")
        self.browser.click("nav a[href$=grid]")
        self.open(self.browser.value("location.hash"))
        self.assertEqual(self.shown(".day"), "1200-rain.webp")
        self.assertGreater(self.browser.value("document.querySelector('main').scrollTop"), 0)
        self.open("#highlands/nothing")
        self.assertEqual(self.browser.texts("#unknown-name"), ["highlands/nothing"])

    def test_back_closes_a_picture_and_so_does_its_button(self):
        self.open("#/highlands?time=06:00")
        for close in ("history.back()", "document.querySelector('#viewer form button').click()"):
            self.browser.click("tbody a")
            scrolled = self.browser.value("document.querySelector('main').scrollTop")
            self.browser.press("ArrowRight", "ArrowDown")
            self.assertEqual(self.shown("#viewer"), "1330-rain.webp")
            self.browser.value(close)
            self.browser.wait_for("!byId('viewer').open && location.hash === '#/highlands?time=06:00'")
            self.assertEqual(self.browser.value("document.querySelector('main').scrollTop"), scrolled)
        self.browser.value("history.forward()")
        self.browser.wait_for("byId('viewer').open")

    def test_row_names_stay_in_view_on_a_phone(self):
        self.use_phone()
        self.open("#/highlands/grid")
        self.browser.value("document.querySelector('.wide').scrollLeft = 300")
        self.assertLess(self.browser.box("tbody td")["left"], 0)
        name = self.browser.box("tbody th")
        seen = f"document.elementFromPoint({name['x'] + 5}, {name['y'] + 5})"
        self.assertEqual(self.browser.value(f"{seen}.closest('th').scope"), "row")

    def test_an_address_opens_a_layer_that_is_left_out(self):
        self.open("#/highlands/without-sky")
        self.assertEqual(self.shown("#viewer"), "without-sky.webp")
        self.browser.press("ArrowRight")
        self.assertEqual(self.shown("#viewer"), "without-world.webp")
        self.browser.click("#viewer form button")
        self.browser.wait_for("location.hash === '#/highlands/layers?weather=none&layers=left-out'")
        self.browser.click("button[value=alone]")
        visible = "[...document.querySelectorAll('.layers figcaption')].filter((c) => c.checkVisibility())"
        self.assertEqual(self.browser.value(f"{visible}.map((c) => c.textContent)")[:2], ["every layer", "sky alone"])

    def test_names_stay_text_and_every_picture_loads(self):
        self.open()
        self.browser.press("j")
        self.browser.wait_for("document.querySelector('article').hidden")
        self.assertEqual([self.text("h1"), self.text("article:not([hidden]) h2")], [HOSTILE] * 2)
        self.assertEqual(self.text("article:not([hidden]) .shots figcaption"), HOSTILE)
        self.browser.value("document.querySelectorAll('figure img').forEach((image) => image.loading = 'eager')")
        self.browser.wait_for("[...document.querySelectorAll('figure img')].every((image) => image.naturalWidth)")
        self.assertIsNone(self.browser.value("window.hacked"))

    def test_it_fits_a_phone_and_reads_without_its_script(self):
        self.use_phone(380, 700)
        self.open()
        self.assertLessEqual(self.browser.value("document.querySelector('main').scrollWidth"), 380)
        page = self.site / "index.html"
        page.write_text(re.sub("<script>.*?</script>", "", page.read_text(), flags=re.DOTALL))
        self.open()
        self.assertTrue(
            self.browser.value("[...document.querySelectorAll('summary')].every((s) => s.checkVisibility())")
        )

    def test_the_markdown_shows_all_but_the_other_weathers_days_and_keeps_names_as_text(self):
        page = self.command("cmark-gfm", "--unsafe", "-e", "table", self.site / "index.md").stdout
        self.assertEqual(html.unescape(re.findall("<h2>(.*)</h2>", page)[1]), HOSTILE)
        linked = {self.site / unquote(link) for link in re.findall('<(?:img src|a href)="([^"]*)"', page)}
        page_only = set(self.site.glob("images/*/*-rain.webp")) - linked
        self.assertEqual(linked, set(self.site.glob("images/*/*")) - page_only)
        self.assertIn(self.site / "images/highlands/2100-rain.webp", linked)
        self.assertNotIn("<img src=x", page)
        for plot in self.site.rglob("*.svg"):
            self.assertEqual(ElementTree.parse(plot).getroot().tag, "{http://www.w3.org/2000/svg}svg")
