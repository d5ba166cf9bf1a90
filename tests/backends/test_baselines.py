"""A look that no profile describes, approved on one driver and judged on the others."""
import json

from common import ROOT
from drivers import DRIVERS, SOFTWARE
from test_backends import GpuTest

SCENE = ROOT / "scenes/avenue.json"


class Baseline(GpuTest):
    def draw(self, driver, *fault):
        words = (SCENE, *self.shot, "--look", "toon", *fault, "-o", "shots/avenue/gloaming.png")
        self.gpu(driver, *words, program="-faults")

    def approve(self, samples):
        self.shot = ("--shot", "gloaming", "--size", "320x180", "--samples", samples)
        self.draw(DRIVERS["llvmpipe"])
        self.goldenhour("check", SCENE, *self.shot, "--against", "shots", "--no-diagnosis", "-o", "out", status=1)
        self.goldenhour("approve", SCENE, *self.shot, "--from", "shots", "--golden", "base")

    def check(self, driver, *fault, status):
        self.draw(driver, *fault)
        words = ("--against", "shots", "--baseline", "--golden", "base", "--output", "out", "--json")
        return json.loads(self.goldenhour("check", SCENE, *self.shot, *words, status=status).stdout)["results"][0]

    def assert_it_serves(self, drivers):
        for driver in drivers:
            with self.subTest(driver=driver.name):
                self.assertGreater(self.check(driver, status=0)["differing_pixels"], 0)

    def test_it_serves_every_driver_and_still_catches_faults(self):
        self.approve(samples=1)
        self.assert_it_serves(SOFTWARE[1:])
        for fault, kind in (("pool-lost:0.5", "missing"), ("fog-start:1", "fog")):
            with self.subTest(fault=fault):
                self.assertEqual(
                    self.check(DRIVERS["swiftshader"], "--fault", fault, status=1)["causes"][0]["kind"], kind
                )
        # This moves no pixel by more than 4 levels, so only the driver that drew the baseline can show it.
        self.check(DRIVERS["llvmpipe"], "--fault", "fog-end:0.2", status=1)

    def test_it_serves_every_pattern_of_samples(self):
        self.approve(samples=4)
        self.assert_it_serves(driver for driver in SOFTWARE[1:] if driver.multisamples)
