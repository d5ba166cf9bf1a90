"""Stock three.js and Babylon.js, by their profiles alone. stock_engines.py tries many more faults."""
import copy

import showroom
import stock_engines
from common import ROOT, FolderTest


class StockEngines(FolderTest):
    def check(self, engine, shots):
        for driver, faults in zip(stock_engines.DRIVERS, (["environment-turned", "lights-dim"], ["roughness-low"])):
            verdicts = list(stock_engines.try_engine(self.folder, engine, driver, shots, faults))
            self.assertEqual(len(verdicts), 4)
            for verdict in verdicts:
                with self.subTest(driver=driver, shot=verdict.shot, fault=verdict.fault):
                    self.assertEqual(verdict.result["status"], "failed" if verdict.fault else "passed", str(verdict))
                    self.assertTrue(not verdict.fault or verdict.is_named(), str(verdict))

    def test_three_js(self):
        self.check("three", stock_engines.showroom_shots(self.folder))

    def test_three_js_tells_apart_cubes_that_share_their_first_face(self):
        pairs = []
        for color in ("red", "blue"):
            self.command("convert", "-size", "4x4", f"xc:{color}", f"{color}.png")
            frame = showroom.COMMON | {"lighting": {}, "skybox": {"image": ["red.png", *[f"{color}.png"] * 5]}}
            empty = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{}]}
            pairs += [showroom.write_export(self.folder, color, frame, empty), f"drawn/{color}.png"]
        self.command(ROOT / "backends/three/capture.js", *pairs)
        self.goldenhour("diff", "drawn/red.png", "drawn/blue.png", status=1)

    def test_babylon_js(self):
        shots = copy.deepcopy(stock_engines.showroom_shots(self.folder))
        # It prefilters with 4096 samples a texel, which takes long in software.
        shots["day"]["frame"]["environment"]["size"] = 32
        self.check("babylon", shots)
