"""The files that we write, in other programs; and other programs' files, in ours."""
from common import ROOT, FolderTest, write_png

SCENE = ROOT / "scenes/highlands.json"


class WrittenFiles(FolderTest):
    def render(self, name, *options):
        self.goldenhour("render", SCENE, "--shot", "dawnsong", "--size", "161x90", "-o", name, *options)

    def test_every_png_passes_pngcheck(self):
        self.render("a.png")
        self.render("deep.png", "--depth", "16")
        write_png(self.folder / "small.png", [[(1, 2, 3, 4)]])
        self.goldenhour("diff", "a.png", "deep.png", "--flip", "-o", "heat.png", "--report", "r", status=1)
        self.goldenhour("diff", "a.png", "small.png", "-o", "both.png", "--report", "s", status=1)
        written = [
            *self.folder.rglob("*.png"),
            *(ROOT / "golden/images").rglob("*.png"),
            *(ROOT / "scenes").rglob("*.png"),
        ]
        self.assertGreater(len(written), 30)
        self.command("pngcheck", "-q", *written)

    def test_the_shipped_goldens_stay_light(self):
        sizes = [golden.stat().st_size for golden in (ROOT / "golden/images").rglob("*.png")]
        self.assertGreater(len(sizes), 30)
        self.assertLess(sum(sizes), 8_000_000)

    def test_imagemagick_sees_the_same_pixels_in_each_lossless_format(self):
        self.render("a.png")
        for name in ("a.tga", "a.bmp", "a.webp"):
            self.render(name)
            self.command("convert", name, "-auto-orient", "theirs.png")
            self.command("compare", "-metric", "AE", "a.png", "theirs.png", "null:")

    def test_we_see_the_same_pixels_in_imagemagicks_files(self):
        self.render("a.png")
        forms = [
            "b.bmp",
            "BMP3:b.bmp",
            "b.ppm",
            "-compress none b.ppm",
            "-depth 16 b.ppm",
            "-orient top-left b.tga",
            "-orient top-left -compress rle b.tga",
            "-interlace PNG b.png",
            "PNG64:b.png",
            "PNG32:b.png",
        ]
        for form in forms:
            self.command("convert", "a.png", *form.split())
            self.goldenhour("diff", "a.png", form[-5:])
        for form in ("", "-interlace JPEG"):
            self.command("convert", "a.png", "-quality", "95", "-sampling-factor", "1x1", *form.split(), "b.jpg")
            self.command("convert", "b.jpg", "decoded.png")
            self.goldenhour("diff", "decoded.png", "b.jpg", "--max-difference", "3")
