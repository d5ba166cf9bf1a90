"""The faults, and the suite that scores the oracle on them."""
import io
import json
import subprocess
import sys
import unittest
from contextlib import redirect_stdout
from dataclasses import replace

import causes
import rivals
from common import ROOT, write_png
from corpus import LINE, Row
from drivers import SOFTWARE
from table import Result, broken_promises, print_held_out, score
from test_backends import BUILD, RIG, GpuTest

SUITE = (sys.executable, ROOT / "backends/mutate/run.py", "--build", BUILD, "--out", "kept")


class Suite(GpuTest):
    def test_faults_are_found_at_the_line_caught_and_drawn_only_once(self):
        faults = [
            "fog-end",
            "fog-by-depth",
            "half-pixel",
            "ambient-brightness",
            "shadows-lost",
            "upside-down",
            "vignette",
        ]
        words = [*SUITE, RIG, *(word for fault in [*faults, "windows-lost"] for word in ("--fault", fault))]
        self.command(*words, "--only", "draw")
        drawn = {path: path.stat().st_mtime_ns for path in self.folder.glob("kept/*/*.png")}
        table = self.command(*words, status=None).stdout
        self.assertEqual(drawn, {path: path.stat().st_mtime_ns for path in self.folder.glob("kept/*/*.png")})
        self.assertRegex(table, r"`judge` \| 0 of 4 \(0 %\) \| (\d+) of \1 ")
        for golden in ("our render", "another driver"):
            self.assertRegex(table, rf"gpu`, against {golden} \| 0 of 4 \(0 %\) .* \| (\d+) of \1 \(100 %\) \|\n")
        self.assertIn("| windows-lost | 0.0 |", table)
        rows = [json.loads(line) for line in (self.folder / "kept/results.jsonl").read_text().splitlines()]
        self.assertEqual({row["fault"] for row in rows if not row["pass"]}, set(faults))
        subtle = {row["fault"] for row in rows if LINE <= row["levels_outside"] <= LINE + 1}
        self.assertLessEqual({"fog-end", "ambient-brightness", "vignette"}, subtle)

    def test_a_shadows_bias_is_not_taken_for_lost_shadows(self):
        shot = ("--shot", "noon", "--samples", "1")
        self.gpu(SOFTWARE[0], RIG, *shot, "--fault", "shadow-bias:0.2", "-o", "bug.png", program="-faults")
        verdict = self.command(BUILD / "goldenhour", "judge", RIG, "bug.png", *shot, status=1).stdout
        self.assertRegex(verdict, r"about 1[2-4] times our depth bias")  # 1 texel, and a fifth of 60 more

    def test_every_fault_still_fits_the_shaders(self):
        program = BUILD / "goldenhour-gl-faults"
        names = [line.split()[0] for line in self.command(program, "--list").stdout.splitlines()]
        requests = "".join(f"{name} {self.folder}/{name}.png\n" for name in names)
        words = [program, ROOT / "tests/scenes/every-kernel.json", "--size", "16x16", "--without", "world,particles"]
        done = subprocess.run([*words, "--look", "toon", "-o", "-"], input=requests, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr, len(done.stdout.split())), (0, "", len(names)))

    def test_levels_outside_is_of_block_means_against_the_correct_range(self):
        for name, red in (("low", 100), ("high", 104)):
            write_png(self.folder / f"{name}.png", [[(red, 0, 0, 255)] * 16] * 8)
        write_png(self.folder / "bug.png", [[(102, 0, 0, 255)] * 15 + [(142, 0, 0, 255)]] * 8)
        words = [BUILD / "mutate/measure", "low.png", "low.png", "high.png"]
        found = json.loads(
            subprocess.run(words, input="bug.png\n", cwd=self.folder, capture_output=True, text=True).stdout
        )
        self.assertEqual((found["levels_outside"], found["histogram"][2], found["histogram"][42]), (3, 120, 8))

    def test_every_fault_with_a_kind_has_words_for_its_cause(self):
        listed = [line.split() for line in self.command(BUILD / "goldenhour-gl-faults", "--list").stdout.splitlines()]
        self.assertEqual([name for name, kind, *_ in listed if kind != "unknown" and name not in causes.WORDS], [])

    def test_an_unknown_fault_is_refused(self):
        self.assertIn('no fault or kind "fgo"', self.command(*SUITE, RIG, "--fault", "fgo", status=2).stderr)


def row(fault=None, kind=None, outside=0.0, pixels=()):
    histogram = [dict(pixels).get(level, 0) for level in range(256)]
    return Row("scene", [], "1x1", "driver", fault, 1.0, kind, outside, "", "", histogram)


class Scoring(unittest.TestCase):
    def test_each_promise_can_be_broken(self):
        for result, broken in (
            (Result(row(), True, "fog", ""), "a correct image failed"),
            (Result(row("f", "fog", 3.0), False, None, ""), "a fault over the line passed"),
            (Result(row("f", "fog", 3.0), True, "sun", ""), "under 80% of the first causes are right"),
            (Result(row("f", "unknown", 3.0), True, "sun", ""), "over 10% of the unknown faults were given a cause"),
        ):
            self.assertEqual(broken_promises([result]), [broken])
        self.assertEqual(broken_promises([Result(row("f", "fog", 2.9), False, None, "")]), [])

    def test_the_right_kind_is_not_yet_the_right_cause(self):
        right, wrong = (
            Result(row("fog-end", "fog", 5.0), True, "fog", detail)
            for detail in ("fog end is about 120 m, expected 80", "there is no fog")
        )
        self.assertEqual(broken_promises([right]), [])
        self.assertEqual(broken_promises([wrong]), ["under 80% of the first causes are right"])
        with redirect_stdout(io.StringIO()) as table:
            print_held_out([right, replace(wrong, row=replace(wrong.row, held_out=True))])
        self.assertRegex(table.getvalue(), r"working .* \| 1 of 1 \(100 %\) \| 1 of 1 \(100 %\) \|  \|")
        self.assertRegex(table.getvalue(), r"held out .* \| 1 of 1 \(100 %\) \| 0 of 1 \(0 %\) \|  \|")

    def test_rounding_hides_no_miss_and_no_false_alarm(self):
        self.assertEqual(score([True] * 999 + [False]), "999 of 1000 (99 %)")
        self.assertEqual(score([False] * 999 + [True]), "1 of 1000 (1 %)")
        self.assertEqual((score([True]), score([False])), ("1 of 1 (100 %)", "0 of 1 (0 %)"))

    def test_an_image_is_never_held_against_its_own_driver_or_another_shot(self):
        correct = [replace(row(), driver=name, image=name, reference=name[0]) for name in ("a1", "a2", "a3", "b1")]
        images = [replace(correct[0], image=f"{number}.png") for number in range(20)]
        self.assertEqual({rivals.another_drivers_picture(image, correct) for image in images}, {"a2", "a3"})

    def test_the_best_threshold_passes_every_correct_image(self):
        rows = [row(pixels={2: 99, 90: 1}), row("f", pixels={3: 100}), row("g", pixels={0: 99, 200: 1})]
        self.assertEqual(rivals.best_threshold(rows, [False, True, False]), (2, 0.01, [False, True, False]))
