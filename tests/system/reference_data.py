"""Public test files and independent programs, which are kept beside the repository and not in it."""
import csv
import json
import sys

import plain_png
from common import ROOT, FolderTest, write_png

SHARED = ROOT.parent / "shared"
DATA = SHARED / "data"


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


class ReferenceData(FolderTest):
    def test_the_ray_caster_agrees_with_every_probe(self):
        scenes = sorted((DATA / "probes").glob("*.json"))
        self.assertTrue(scenes)
        for scene in scenes:
            self.goldenhour("render", scene, "--shot", "shot", "-o", "out.png")
            self.command(sys.executable, SHARED / "tools/probe", scene, "shot", "out.png")

    def test_pairs_that_other_tools_get_wrong(self):
        says = {"brighter20": "20 levels brighter", "white-vs-clear": "only alpha", "size-1x1": "expected 1x1, actual 16x16",
                "gama": "colour tags differ", "small-object": "16x16 at (", "flipped": "upside down", "lfs": "Git LFS"}
        rows = table(DATA / "pairs/expected.tsv")
        self.assertLessEqual(set(says), {row["pair"] for row in rows})
        for row in rows:
            for tolerance in ("exact", "gpu"):
                done = self.goldenhour("diff", *(DATA / f"pairs/{row['pair']}-{side}.png" for side in "ab"), "--tolerance", tolerance, status=int(row[tolerance]))
                self.assertIn(says.get(row["pair"], row["pair"]), done.stdout + done.stderr)

    def test_valid_pngsuite_files_decode_to_their_values(self):
        files = sorted((DATA / "pngsuite").glob("[!x]*.png"))
        self.assertEqual(len(files), 161)
        for file in files:
            write_png(self.folder / "plain.png", plain_png.decode(file.read_bytes()), 16)
            self.goldenhour("diff", "plain.png", file)

    def test_broken_pngsuite_files_are_refused_by_name(self):
        files = sorted((DATA / "pngsuite").glob("x*.png"))
        self.assertEqual(len(files), 14)
        for file in files:
            self.assertIn(f"{file.name}: is a damaged PNG", self.goldenhour("diff", file, file, status=2).stderr)

    def test_flip_matches_nvidias_tool(self):
        rows = table(DATA / "flip/expected.tsv")
        self.assertTrue(rows)
        for row in rows:
            done = self.goldenhour("diff", DATA / "flip" / row["reference"], DATA / "flip" / row["test"], "--flip", "--ppd", row["ppd"], "--json", status=None)
            for figure in ("mean", "max"):
                self.assertAlmostEqual(json.loads(done.stdout)["flip"][figure], float(row[figure]), delta=1e-4, msg=row["name"])
