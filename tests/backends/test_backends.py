"""goldenhour-gl and goldenhour-vk on real drivers, and exports in the Khronos validator."""
import json
from pathlib import Path

import hard_scenes
from common import PROGRAM, ROOT, FolderTest
from drivers import DRIVERS, SOFTWARE

BUILD = Path(PROGRAM).parent
KERNELS = ROOT / "tests/scenes/every-kernel.json"
MATERIALS = ROOT / "tests/scenes/every-material.json"
RIG = ROOT / "tests/backends/rig.json"
DEFAULTS = ROOT / "tests/backends/defaults.json"
SKY = ROOT / "tests/scenes/every-sky.json"
STORM = (ROOT / "scenes/avenue.json", "--shot", "storm", "--size", "320x180")
AWNING = (ROOT / "scenes/surfaces/awning.json", "--size", "320x180", "--samples", 1, "--seconds", 9)


class GpuTest(FolderTest):
    def gpu(self, driver, *words, program="", status=0):
        settings = [f"{key}={value}" for key, value in driver.settings.items()]
        return self.command("env", *settings, BUILD / f"goldenhour-{driver.api}{program}", *words, status=status)


class BackEnds(GpuTest):
    def test_every_driver_draws_what_the_oracle_allows_and_validates(self):
        for driver in SOFTWARE:
            samples = ("--samples", 4 if driver.multisamples else 1)
            shipped = (*STORM, *samples) if driver.name in ("llvmpipe", "swiftshader") else AWNING
            for shot in ((KERNELS, "--samples", 1), (RIG, *samples), (MATERIALS, *samples), shipped):
                with self.subTest(driver=driver.name, shot=shot):
                    self.gpu(driver, *shot, "--validate", "-o", "gpu.png")
                    self.goldenhour("judge", shot[0], "gpu.png", *shot[1:])
            notes = self.command("identify", "-format", "%[API] / %[Device]", "gpu.png").stdout
            device = {"lavapipe": "llvmpipe", "swiftshader": "SwiftShader"}.get(driver.name, driver.name)
            self.assertRegex(notes, f"^{'OpenGL ES 3' if driver.api == 'gl' else 'Vulkan 1'}.* / {device}")

    def test_a_flash_a_moon_and_the_usual_effects_are_allowed(self):
        for shot, driver in (("flash", "llvmpipe"), ("moon", "lavapipe"), ("snow", "swiftshader")):
            with self.subTest(shot):
                self.gpu(DRIVERS[driver], DEFAULTS, "--shot", shot, "-o", "gpu.png")
                self.goldenhour("judge", DEFAULTS, "gpu.png", "--shot", shot)
        self.gpu(DRIVERS["llvmpipe"], DEFAULTS, "--shot", "flash", "--without", "shadows", "-o", "gpu.png")
        self.goldenhour("judge", DEFAULTS, "gpu.png", "--shot", "flash", status=1)

    def test_both_back_ends_carry_the_physical_sky(self):
        for driver in (DRIVERS["llvmpipe"], DRIVERS["swiftshader"]):
            for shot in ("crescent", "sunset"):
                with self.subTest(driver=driver.name, shot=shot):
                    self.gpu(driver, SKY, "--shot", shot, "--size", "320x180", "-o", "gpu.png")
                    self.goldenhour("judge", SKY, "gpu.png", "--shot", shot, "--size", "320x180")

    def test_a_level_of_detail_found_half_a_pixel_nearer_the_horizon_is_allowed(self):
        scene = hard_scenes.write_scene(self.folder, 32)
        self.gpu(DRIVERS["softpipe"], scene, "-o", "gpu.png")
        self.goldenhour("judge", scene, "gpu.png")

    def test_a_folder_gets_every_shot_and_an_export_draws_alike(self):
        for driver in (DRIVERS["llvmpipe"], DRIVERS["swiftshader"]):
            listed = self.gpu(driver, KERNELS, "--validate", "-o", "all").stdout.split()
            shots = json.loads(self.goldenhour("info", KERNELS, "--json").stdout)["shots"]
            self.assertEqual(listed, [f"all/every-kernel/{shot}.png" for shot in shots])
            self.goldenhour("export", KERNELS, "--shot", shots[-1], "-o", "export")
            self.gpu(driver, "export", "-o", "export.png")
            self.goldenhour("diff", listed[-1], "export.png")

    def test_the_example_judges_its_own_draw(self):
        example = ("env", "LIBGL_ALWAYS_SOFTWARE=1", BUILD / "examples/gl/judge_draw")
        self.command(*example)
        self.assertIn("object: triangle", self.command(*example, "bug", status=1).stdout)

    def test_what_cannot_be_drawn_is_refused_by_name(self):
        for words, message in (
            (("--samples", 4), 'needs "multisampling"'),
            (("--weather", "rian"), 'did you mean "rain"'),
            (("--shot",), "--shot needs a value"),
        ):
            self.assertIn(message, self.gpu(DRIVERS["softpipe"], KERNELS, "-o", "x.png", *words, status=2).stderr)
        self.assertFalse((self.folder / "x.png").exists())


class Validator(FolderTest):
    def assert_valid(self, file):
        script = Path(__file__).with_name("validate.cjs")
        self.assertEqual(self.command("node", script, ROOT / "build/validator", file).stdout, "[]\n")

    def test_the_generator_s_models_have_no_error_and_no_warning(self):
        for model in ("town/cafe", "sky/star-dome", "country/fox"):
            self.assert_valid(ROOT / f"scenes/art/{model}.glb")

    def test_exports_have_no_error_and_no_warning(self):
        empty = (KERNELS, "--without", "sky,world,particles,precipitation")
        for shot in ((KERNELS,), (RIG,), (MATERIALS,), (SKY,), empty, STORM, AWNING):
            self.goldenhour("export", *shot, "-o", "export")
            self.assert_valid("export/frame.glb")
