"""A look that no profile describes, approved on one driver and judged on the others."""
import json

from common import ROOT
from drivers import DRIVERS, SOFTWARE
from test_backends import GpuTest

SCENE = ROOT / "scenes/avenue.json"
SHOT = ("--shot", "gloaming", "--size", "320x180", "--samples", 1)


class Baseline(GpuTest):
    def draw(self, driver, *fault):
        self.gpu(driver, SCENE, *SHOT, "--look", "toon", *fault, "-o", "shots/avenue/gloaming.png", program="-faults")

    def check(self, driver, *fault, status):
        self.draw(driver, *fault)
        words = (
            "check",
            SCENE,
            *SHOT,
            "--against",
            "shots",
            "--baseline",
            "--golden",
            "base",
            "--output",
            "out",
            "--json",
        )
        return json.loads(self.goldenhour(*words, status=status).stdout)["results"][0]

    def test_it_serves_every_driver_and_still_catches_faults(self):
        self.draw(DRIVERS["llvmpipe"])
        self.goldenhour("check", SCENE, *SHOT, "--against", "shots", "--output", "out", status=1)
        self.goldenhour("approve", SCENE, *SHOT, "--from", "shots", "--golden", "base")
        for driver in SOFTWARE[1:]:
            with self.subTest(driver=driver.name):
                self.assertGreater(self.check(driver, status=0)["differing_pixels"], 0)
        for fault, kind in (("pool-lost:0.5", "missing"), ("fog-end:0.2", "fog")):
            with self.subTest(fault=fault):
                self.assertEqual(
                    self.check(DRIVERS["swiftshader"], "--fault", fault, status=1)["causes"][0]["kind"], kind
                )
