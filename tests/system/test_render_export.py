"""render takes an export in place of a scene."""
from common import FolderTest


class RenderExport(FolderTest):
    def test_it_draws_the_shot_s_pixels_and_refuses_to_change_them(self):
        self.goldenhour("init", ".")
        shot = ("scenes/street.json", "--shot", "storm", "--size", "160x90")
        self.goldenhour("render", *shot, "-o", "shot.png")
        self.goldenhour("export", *shot, "-o", "storm")
        self.goldenhour("render", "storm", "-o", "export.png")
        self.goldenhour("diff", "shot.png", "export.png")
        refused = self.goldenhour("render", "storm", "--time", "12:00", "-o", "a.png", status=2)
        self.assertIn("--time cannot change", refused.stderr)
        self.assertIn("give -o a file", self.goldenhour("render", "storm", "-o", "pictures", status=2).stderr)
