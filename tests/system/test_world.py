"""The world model stands alone, and its published vectors hold."""
from pathlib import Path

import world_vectors
from common import PROGRAM, ROOT, FolderTest


class World(FolderTest):
    def test_it_links_without_the_rasteriser_or_any_file(self):
        library = Path(PROGRAM).with_name("libgoldenhour-world.a")
        self.command(
            "cc",
            f"-I{ROOT}/include",
            ROOT / "tests/system/world_alone.c",
            "-Wl,--whole-archive",
            library,
            "-Wl,--no-whole-archive",
            "-lm",
        )
        self.assertEqual(self.command("./a.out").stdout, "Midsong\n")
        self.assertNotRegex(
            self.command("nm", "-u", library).stdout,
            r" U (f?open(64)?|read|time|clock_gettime|gettimeofday|getenv|rand)\n",
        )

    def test_the_vectors_are_those_of_a_port_made_from_the_manual(self):
        self.assertEqual(len(world_vectors.climates()), 10)
        for name, text in world_vectors.files().items():
            self.assertEqual((ROOT / "docs/vectors" / name).read_text(), text)

    def test_we_meet_the_vectors(self):
        state = ("state", ROOT / "scenes/highlands.json", "--epsilon", "1e-15", "--against")
        self.assertIn("all 280 values agree", self.goldenhour(*state, ROOT / "docs/vectors/fronts.csv").stdout)
        self.goldenhour(*state, ROOT / "docs/vectors/storm-play.csv", "--weather", "storm")
