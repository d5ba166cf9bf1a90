"""Public test files and independent programs, which are kept beside the repository and not in it."""
import csv
import json
import math
import shutil
import sys

import hard_scenes
import plain_png
from common import ROOT, FolderTest, write_png

SHARED = ROOT.parent / "shared"
DATA = SHARED / "data"


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def sun_of(row):
    return {"heading": row["sun_heading"], "pitch": row["sun_pitch"]}


def degrees_apart(*places):
    (a, p), (b, q) = ([math.radians(float(place[key])) for key in ("heading", "pitch")] for place in places)
    return math.degrees(math.acos(min(math.sin(p) * math.sin(q) + math.cos(p) * math.cos(q) * math.cos(a - b), 1)))


class ReferenceData(FolderTest):
    def test_the_ray_caster_agrees_with_every_probe(self):
        scenes = sorted((DATA / "probes").glob("*.json"))
        self.assertTrue(scenes)
        for scene in scenes:
            self.goldenhour("render", scene, "--shot", "shot", "-o", "out.png")
            self.command(sys.executable, SHARED / "tools/probe", scene, "shot", "out.png")

    def test_the_oracle_passes_an_independent_back_end_on_hard_scenes(self):
        # The last two read a mip level of one texel.
        for seed in (0, 1, 2, 12, 18):
            scene = hard_scenes.write_scene(self.folder, seed)
            for stack in ("llvmpipe", "llvmpipe-sse2", "softpipe"):
                with self.subTest(seed=seed, stack=stack):
                    self.command(sys.executable, SHARED / "tools/peer", scene, "shot", "peer.png", stack)
                    self.goldenhour("judge", scene, "peer.png")

    def test_pairs_that_other_tools_get_wrong(self):
        says = {
            "brighter20": "20 levels brighter",
            "white-vs-clear": "only alpha",
            "size-1x1": "expected 1x1, actual 16x16",
            "gama": "colour tags differ",
            "small-object": "16x16 at (",
            "flipped": "upside down",
            "lfs": "Git LFS",
        }
        rows = table(DATA / "pairs/expected.tsv")
        self.assertLessEqual(set(says), {row["pair"] for row in rows})
        for row in rows:
            for tolerance in ("exact", "gpu"):
                done = self.goldenhour(
                    "diff",
                    *(DATA / f"pairs/{row['pair']}-{side}.png" for side in "ab"),
                    "--tolerance",
                    tolerance,
                    status=int(row[tolerance]),
                )
                self.assertIn(says.get(row["pair"], row["pair"]), done.stdout + done.stderr)

    def test_the_gpu_tolerance_on_stock_engines_and_on_hardware(self):
        for folder, count in (("engines", 29), ("hardware", 21)):
            rows = table(DATA / folder / "expected.tsv")
            self.assertGreaterEqual(len(rows), count)
            for row in rows:
                statuses = (0, 1) if row["exit"] == "either" else (int(row["exit"]),)
                for sides in ("ab", "ba"):
                    with self.subTest(expected=row[sides[0]], actual=row[sides[1]]):
                        pair = [DATA / folder / row[side] for side in sides]
                        done = self.goldenhour("diff", *pair, "--tolerance", "gpu", status=None)
                        self.assertIn(done.returncode, statuses, done.stdout + done.stderr)

    def place(self, pictures):
        """Makes these, by their names, the only screenshots."""
        shutil.rmtree(self.folder / "shots", ignore_errors=True)
        for name, path in pictures.items():
            (self.folder / "shots" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, self.folder / f"shots/{name}.png")

    def checked(self, *words):
        done = self.goldenhour("check", "--against", "shots", "--output", "out", "--json", *words, status=None)
        return {result["name"]: result for result in json.loads(done.stdout)["results"]}

    def assert_statuses(self, results, rows):
        for name, row in rows.items():
            allowed = {"0": ["passed"], "1": ["failed"], "either": ["passed", "failed"]}[row["exit"]]
            self.assertIn(results[name]["status"], allowed, results[name])

    def test_sets_of_screenshots_from_stock_engines_and_from_hardware(self):
        for folder in ("engines", "hardware"):
            rows = {row["b"].removesuffix(".png"): row for row in table(DATA / folder / "expected.tsv")}
            self.place({name: DATA / folder / row["a"] for name, row in rows.items()})
            self.goldenhour("approve", "--from", "shots", "--golden", folder, "--device", "first")
            self.place({name: DATA / folder / row["b"] for name, row in rows.items()})
            self.assert_statuses(self.checked("--golden", folder, "--device", "second"), rows)

    def test_a_known_device_fails_every_fault_and_a_third_the_clear_ones(self):
        engines = DATA / "engines"
        rows = {row["b"].removesuffix(".png"): row for row in table(engines / "expected.tsv") if "llvmpipe" in row["a"]}
        for device in ("llvmpipe", "swiftshader"):
            self.place({name: (engines / name).with_name(f"{device}.png") for name in rows})
            self.assertNotIn("outdated", self.goldenhour("approve", "--from", "shots", "--device", device).stdout)
        self.place({name: engines / row["b"] for name, row in rows.items()})
        self.assert_statuses(self.checked("--device", "third"), rows)
        strict = {name: {"exit": "0" if name.endswith("swiftshader") else "1"} for name in rows}
        self.assert_statuses(self.checked("--device", "swiftshader"), strict)

    def test_baselines_of_stock_engines_with_an_export_that_describes_only_part(self):
        """The export has the street, but not its materials, nor Babylon's sky, rain and shadows."""
        engines, causes = DATA / "engines", {}
        for engine in ("three", "babylon"):
            self.place({"three/street": engines / engine / "street/llvmpipe.png"})
            self.goldenhour("approve", engines, "--from", "shots", "--golden", engine)
            for row in table(engines / "expected.tsv"):
                if not row["b"].startswith(f"{engine}/street/"):
                    continue
                self.place({"three/street": engines / row["b"]})
                results = self.checked(engines, "--baseline", "--golden", engine)
                self.assert_statuses(results, {"three/street": row})
                causes[row["b"]] = str(results["three/street"]["causes"])
            self.assertIn("'kind': 'fog'", causes[f"{engine}/street/fog-end-20pc-short.png"])
            self.assertIn("the light lamp0 is missing", causes[f"{engine}/street/lamp0-lost.png"])

    def test_stock_three_js_is_judged_by_its_profile_alone(self):
        street = DATA / "engines/three/street"
        for picture, status, says in (
            ("llvmpipe", 0, "passed"),
            ("swiftshader", 0, "passed"),
            ("fog-end-20pc-short", 1, "cause: fog end is about 56 m"),
            ("lamp0-lost", 1, "cause: the light lamp0 is missing"),
            ("lamp2-lost", 1, "cause: the light lamp2 is missing"),
        ):
            words = ("judge", street, street / f"{picture}.png", "--profile", "three-standard")
            self.assertIn(says, self.goldenhour(*words, status=status).stdout)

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

    def calendar(self, *words, status=0):
        printed = self.goldenhour("calendar", *words, "--json", status=status).stdout
        return json.loads(printed) if status == 0 else None

    def assert_date(self, date, row, prefix):
        for key in ("year", "month", "day", "hour", "is_day", *(["season"] if prefix == "ace" else [])):
            self.assertEqual(str(int(date[key]) if key == "is_day" else date[key]), row[f"{prefix}_{key}"], row)

    def test_both_calendars_at_every_vector(self):
        rows = table(DATA / "dereth/calendar-vectors.tsv")
        self.assertEqual((len(rows), sum(row["ace_year"] == "error" for row in rows)), (127, 3))
        for row in rows:
            date = self.calendar(row["ticks"], status=2 if row["ace_year"] == "error" else 0)
            if not date:
                continue
            self.assert_date(date, row, "client")
            self.assertEqual(
                [date["day_of_year"], date["day_group_of_20"]],
                [int(row["client_day_of_year"]), int(row["client_day_group_of_20"])],
            )
            self.assertAlmostEqual(date["day_fraction"], float(row["client_day_fraction"]), delta=6e-10)
            if (
                2053649.53125 < float(row["ticks"]) % 2743200 < 2053768.59375
            ):  # ACE's month defect, which we do not repeat
                self.assertEqual(row["ace_month"], "Snowreap")
                row |= {"ace_month": "Frostfell", "ace_season": "Autumn"}
            self.assert_date(date["server"], row, "ace")

    def test_real_dates_at_every_vector(self):
        rows = table(DATA / "dereth/calendar-realdate-vectors.tsv")
        self.assertEqual(len(rows), 42)
        for row in rows:
            date = self.calendar(row["utc"], "--epoch", row["mode"], status=2 if row["ace_ticks"] == "error" else 0)
            if date:
                self.assertEqual(date["ticks"], float(row["ace_ticks"]), row)
                self.assert_date(date["server"], row, "ace")
                self.assertEqual(
                    self.calendar(date["utc"][row["mode"]], "--epoch", row["mode"])["ticks"], date["ticks"], row
                )

    def sky(self, date, place, *looks):
        words = [word for look in looks for word in ("--look", f"{look['heading']},{look['pitch']}")]
        return json.loads(self.goldenhour("sky", "--date", date, "--place", place, *words, "--json").stdout)

    def test_the_sky_is_within_a_tenth_of_a_measured_one(self):
        rows, errors = table(DATA / "sky/radiance.tsv"), []
        for date in sorted({row["date"] for row in rows}):
            # The instrument's heading drifts, which matters near the sun.
            looks = [row for row in rows if row["date"] == date and degrees_apart(row, sun_of(row)) > 15]
            luminances = self.sky(date, "42.4434,-76.4820", *looks)["luminance"]
            errors += [abs(ours / float(row["Y"]) - 1) for ours, row in zip(luminances, looks, strict=True)]
        self.assertEqual(len(errors), 1157)
        self.assertLess(sum(errors) / len(errors), 0.1)

    def test_the_sun_and_the_moon_stand_where_ephemerides_put_them(self):
        rows = table(DATA / "sky/positions.tsv")
        self.assertTrue(rows)
        for row in rows:
            body = self.sky(row["date"], row["place"])[row["body"]]
            self.assertLess(degrees_apart(body, row), {"sun": 0.1, "moon": 0.3}[row["body"]], row)
            if row["lit"]:
                self.assertAlmostEqual(body["lit"], float(row["lit"]), delta=0.02, msg=row)

    def test_flip_matches_nvidias_tool(self):
        rows = table(DATA / "flip/expected.tsv")
        self.assertTrue(rows)
        for row in rows:
            done = self.goldenhour(
                "diff",
                DATA / "flip" / row["reference"],
                DATA / "flip" / row["test"],
                "--flip",
                "--ppd",
                row["ppd"],
                "--json",
                status=None,
            )
            for figure in ("mean", "max"):
                self.assertAlmostEqual(
                    json.loads(done.stdout)["flip"][figure], float(row[figure]), delta=1e-4, msg=row["name"]
                )
