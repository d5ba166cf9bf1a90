"""The manual's examples work, and its links lead somewhere."""
import os
import re
import shutil
from pathlib import Path

from common import PROGRAM, ROOT, FolderTest


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


class Manual(FolderTest):
    def follow(self, page):
        """Runs a page's sh blocks in order, in a copy of the checkout. .ci/run has itself run the make commands."""
        for name in ("scenes", "docs", "backends"):
            (self.folder / name).symlink_to(ROOT / name)
        (self.folder / "build").symlink_to(Path(PROGRAM).parent)
        shutil.copytree(ROOT / "golden/images", self.folder / "golden/images")
        lines = "".join(re.findall("```sh\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)).splitlines()
        for target in re.findall(r"^make \w+", "\n".join(lines), re.MULTILINE):
            self.assertIn(target, (ROOT / ".ci/run").read_text())
        script = "\n".join(line for line in lines if not line.startswith("make "))
        self.assertIn("goldenhour", script)
        self.command("env", f"PATH={Path(PROGRAM).parent}:{os.environ['PATH']}", "bash", "-ex", "-c", script)

    def test_the_readme_works(self):
        self.follow("README.md")

    def test_checking_screenshots_works(self):
        self.follow("docs/screenshots.md")

    def test_starting_a_project_works(self):
        self.follow("docs/install.md")

    def test_the_gallery_page_works(self):
        self.follow("docs/gallery.md")

    def test_the_sky_page_works(self):
        self.follow("docs/sky.md")
        (self.folder / "a.json").write_text(example("sky.md", "json"))
        self.goldenhour("render", "a.json", "--size", "64x36", "-o", "a.png")

    def test_the_scene_draws_with_its_windows(self):
        (self.folder / "a.json").write_text(example("scenes.md", "json"))
        self.goldenhour("render", "a.json", "-o", "a.png")
        self.assertRegex(self.goldenhour("info", "a.json").stdout, r"windows +6\n")

    def test_the_worked_pixel_has_the_range_and_the_verdicts_that_are_shown(self):
        (self.folder / "a.json").write_text(example("oracle.md", "json"))
        self.goldenhour("render", "a.json", "-o", "a.png")
        page = (ROOT / "docs/oracle.md").read_text()
        low, high = re.search(r"margin is added \| \d+ \| (\d+) \| (\d+)", page).groups()
        rows = re.findall(r"\| (that one|its whole block) \| (\d+) \| (passes|fails)", page)
        self.assertEqual(len(rows), 4)
        for pixels, value, verdict in rows:
            shape = "point 128,72" if pixels == "that one" else "rectangle 128,72 135,79"
            self.command("convert", "a.png", "+antialias", "-fill", f"gray({value})", "-draw", shape, "PNG24:b.png")
            printed = self.goldenhour("judge", "a.json", "b.png", status=int(verdict == "fails")).stdout
            if verdict == "fails":
                self.assertIn(f"is {value}, allowed {low} to {high}", printed)

    def test_the_program_builds_and_passes(self):
        (self.folder / "example.c").write_text(example("api.md", "c"))
        for entry in ROOT.iterdir():
            if entry.name != "build":
                (self.folder / entry.name).symlink_to(entry)
        (self.folder / "build").symlink_to(Path(PROGRAM).parent)
        self.command("sh", "-c", example("api.md", "sh"))
        self.assertEqual(self.command("./a.out").stdout, "storm: identical\n")

    def test_the_readme_lists_every_page(self):
        readme = (ROOT / "README.md").read_text()
        self.assertEqual(
            [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in readme], []
        )

    def test_links_lead_to_files_and_headings(self):
        for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
            for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                    self.assertIn(
                        anchor, [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], page.name
                    )
