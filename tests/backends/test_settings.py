"""Each setting that engines ship with is named and saved, then passes, and still lets no real fault through."""
import json
from random import Random

import courtyard
from drivers import DRIVERS
from test_backends import GpuTest

# The standard locations, in sixteenths of a pixel.
SAMPLES = {2: ["12,12", "4,4"], 8: ["9,5", "7,11", "13,9", "5,3", "3,13", "1,7", "11,15", "15,1"]}


class Courtyard(GpuTest):
    def setUp(self):
        super().setUp()
        self.scene = courtyard.write_scene(self.folder, rings=12)
        self.shot = ["--shot", "noon", "--size", "240x136"]

    def draw(self, *settings, driver="llvmpipe", image="gpu.png"):
        self.gpu(DRIVERS[driver], self.scene, *self.shot, *settings, "-o", image, program="-faults")

    def judge(self, *words, image="gpu.png", status):
        return json.loads(
            self.goldenhour("judge", self.scene, image, *self.shot, *words, "--json", status=status).stdout
        )

    def check_found(self, key, choice, words):
        """Of gpu.png. With the setting declared, it passes, and a picture that is 7 % darker does not."""
        profile = self.folder / "engine.json"
        profile.unlink(missing_ok=True)
        self.assertIn(words, self.judge("--write-profile", profile, status=1)["causes"][0]["detail"])
        self.assertEqual(json.loads(profile.read_text()), {"format": 2, key: choice})
        self.check_declared(key, choice)

    def check_declared(self, key, choice):
        (self.folder / "engine.json").write_text(json.dumps({key: choice}))
        self.judge("--profile", "engine.json", status=0)
        self.command("convert", "gpu.png", "-evaluate", "multiply", 0.93, "PNG24:darker.png")
        self.judge("--profile", "engine.json", image="darker.png", status=1)


class Targets(Courtyard):
    def test_formats(self):
        self.shot[-1] = "320x180"
        for target, words in (("srgb8", "8 bits of sRGB"), ("rgb10a2", "10 bits"), ("r11g11b10", "10-bit floats")):
            with self.subTest(target):
                self.shot[1] = "dusk" if target == "r11g11b10" else "noon"  # The others stop at 1, which noon exceeds.
                self.draw("--target", target)
                self.check_found("precision", target, words)
                self.draw("--target", target, "--samples", 4, driver="swiftshader")
                self.judge("--profile", "engine.json", "--samples", 4, status=0)

    def test_depth_of_16_bits(self):
        self.draw("--short-depth")
        self.check_found("depth_buffer", "16-bit", "16 bits")

    def test_2_and_8_samples(self):
        scene = json.loads(self.scene.read_text())
        del scene["tone_map"], scene["color_space"], scene["materials"]["brick"]["texture"]
        del scene["materials"]["mosaic"]["texture"]
        scene["objects"] = [thing for thing in scene["objects"] if thing["mesh"] != "gourd.obj"]
        self.scene.write_text(json.dumps(scene))
        for count, places in SAMPLES.items():
            with self.subTest(count):
                for place in places:
                    self.draw("--sample-at", place, image=f"{place}.png")
                self.command("convert", *(f"{at}.png" for at in places), "-evaluate-sequence", "mean", "PNG24:gpu.png")
                self.judge("--samples", count, status=0)
                self.check_found("samples", f"{count}x", f"{count} samples")


class Shaders(Courtyard):
    def test_centroid_interpolation(self):
        self.shot += ["--samples", 4]
        self.draw("--centroid")
        self.check_found("centroid", "on", "centroid")
        self.draw("--centroid", driver="swiftshader")
        self.judge("--profile", "engine.json", status=0)

    def test_half_precision(self):
        self.draw("--mediump", "all")
        self.assertIn("half precision", self.judge(status=1)["causes"][0]["detail"])
        self.check_declared("shader_precision", "half_everywhere")
        self.draw("--mediump", "shading")
        self.check_declared("shader_precision", "half")

    def test_rain_of_the_engine_s_own(self):
        random = Random(1)
        tops = [(random.uniform(0, 240), random.uniform(-10, 136)) for _ in range(150)]
        streaks = " ".join(f"line {x},{y} {x + 2},{y + 12}" for x, y in tops)
        self.draw()
        self.command("convert", "gpu.png", "-stroke", "#e8f0ff60", "-draw", streaks, "PNG24:gpu.png")
        self.check_found("own_rain", "on", "rain of the engine's own")


class LargeImages(Courtyard):
    def test_an_excerpt_refutes_no_true_setting(self):
        self.shot = ["--shot", "noon", "--size", "640x360"]
        for flags, key, choice, words in (
            (["--target", "srgb8"], "precision", "srgb8", "8 bits of sRGB"),
            (["--short-depth"], "depth_buffer", "16-bit", "16 bits"),
            (["--fault", "fog-by-depth"], "fog_distance", "depth", "view depth"),
        ):
            with self.subTest(key):
                self.draw(*flags)
                self.check_found(key, choice, words)


class Textures(Courtyard):
    def draw_through(self, change):
        self.draw("--textures", ".")
        for level in sorted(self.folder.glob("*-[0-9].png")):
            change(level)
        self.draw("--textures", ".")

    def test_anisotropy(self):
        self.draw("--anisotropy", 16)
        self.check_found("anisotropy", "on", "anisotropically")

    def test_mips_averaged_on_encoded_bytes(self):
        def average(level):
            texture, number = level.stem.split("-")
            self.command("convert", f"{texture}-0.png", "-scale", courtyard.SIDE >> int(number), f"PNG32:{level}")

        self.draw_through(average)
        self.check_found("mip_averaging", "encoded", "sRGB-encoded bytes")

    def test_bc1(self):
        def compress(level):
            self.command("nvcompress", "-silent", "-nocuda", "-nomips", "-bc1", level, "level.dds")
            self.command("convert", "level.dds", f"PNG32:{level}")

        self.draw_through(compress)
        self.check_found("texture_compression", "bc", "block-compressed")

    def check_compressed(self, family):
        """The narrowest family that fits is named, which need not be the encoder's."""
        self.assertEqual(set(self.judge(status=1)["suggested_profile"]), {"format", "texture_compression"})
        self.check_declared("texture_compression", family)

    def test_etc1(self):
        def compress(level):
            self.command("etc1tool", level, "--encode", "-o", "level.pkm")
            self.command("etc1tool", "level.pkm", "--decode", "-o", level)

        self.draw_through(compress)
        self.check_compressed("etc")

    def test_astc(self):
        self.draw_through(lambda level: self.command("astcenc", "-tl", level, level, "6x6", "-medium", "-j", 1))
        self.check_compressed("astc")
