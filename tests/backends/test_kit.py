"""The hardware kit, moved away from the checkout and run on software drivers."""
from common import ROOT, FolderTest
from drivers import DRIVERS
from test_backends import BUILD


class Kit(FolderTest):
    def setUp(self):
        super().setUp()
        for program in BUILD.glob("goldenhour*"):
            (self.folder / program.name).symlink_to(program)
        self.command("env", "-C", ROOT, "backends/kit/pack.sh", self.folder, "gl", "vk")
        self.kit = (self.folder / "hardware-kit").rename(self.folder / "the kit")

    def run_kit(self, results, status, **settings):
        settings = DRIVERS["llvmpipe"].settings | DRIVERS["lavapipe"].settings | settings
        words = [f"{key}={value}" for key, value in settings.items()]
        return self.command("env", *words, self.kit / "run.sh", results, "--size", "96x54", status=status).stdout

    def test_it_draws_judges_and_saves_and_tells_what_it_skipped(self):
        sets = self.kit / "sets.txt"
        for line in sets.read_text().splitlines()[1:]:
            for scene, _, shot in (entry.rpartition("/") for entry in line.split()[3:]):
                self.assertIn(f'"{shot}"', (self.kit / f"scenes/{scene}.json").read_text())

        sets.write_text("four 4 1 courtyard-pbr-0/noon\neight 8 1 courtyard-0/noon\nsharp 1 16 courtyard-0/dusk\n")
        printed = self.run_kit("results", status=0)
        for words in ("four: 1 passed", "sharp: 1 passed", "eight: skipped", "This is a software driver"):
            self.assertEqual(printed.count(words), 2, printed)
        self.assertIn("subtexel_bits: 8\n", (self.folder / "results/vk/limits.txt").read_text())
        self.assertTrue(list(self.folder.glob("results/gl/four/**/noon*.png")))
        self.run_kit("results", status=2)

        sets.write_text("sharp 1 16 courtyard-0/dusk\n")
        (self.kit / "anisotropic.json").write_text('{"fog_distance": "depth", "lighting": "vertex"}')
        printed = self.run_kit("failing", status=1, VK_ICD_FILENAMES="/none.json")
        self.assertRegex(printed, "sharp: failed(.*\n)+vk: skipped(.*\n)+Not all passed")
