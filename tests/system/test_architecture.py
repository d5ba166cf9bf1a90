"""The arrows between folders lead one way, as the table in docs/architecture.md has them."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import PurePath

from common import ROOT


def output(*words):
    alone = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    return subprocess.run(words, cwd=ROOT, env=alone, check=True, capture_output=True, text=True).stdout


def folder_of(path):
    return f"{PurePath(path).parent}/"


def read_table(page):
    """What each folder may use: its own row, the rows that it names, and all that those may use."""
    rows = re.search(r"^\| Folder \| Job \| May use \|\n\|[-|]+\n((?:\|.*\n)+)", page, re.MULTILINE)[1]
    allowed = {}
    for row in rows.splitlines():
        folders, _, named = (re.findall("`([^`]*)`", cell) for cell in row.split("|")[1:4])
        if later := [name for name in named if name not in allowed]:
            raise ValueError(f"{folders[0]} may use only rows above it, and not {later}")
        allowed |= dict.fromkeys(folders, set(folders).union(*(allowed[name] for name in named)))
    return allowed


def sources():
    listed = output("git", "ls-files", "--cached", "--others", "--exclude-standard", "*.[ch]", "*.cpp", ":!tests")
    return [path for path in listed.splitlines() if (ROOT / path).exists()]


def includes(paths):
    """Pairs of a file and a file of ours that it includes, found as the compiler would."""
    for path in paths:
        for name in re.findall(r'^\s*#\s*include\s*["<](.*?)[">]', (ROOT / path).read_text(), re.MULTILINE):
            found = [
                place / name for place in ((ROOT / path).parent, ROOT, ROOT / "include") if (place / name).exists()
            ]
            if found:
                yield path, str(found[0].resolve().relative_to(ROOT))


def calls():
    """Pairs of the library's objects, where one needs a symbol of the other. A public header would hide these."""
    listed = output("nm", "--print-file-name", "--extern-only", *output("make", "-s", "print-OBJECTS").split())
    symbols = re.findall(r"^build/obj/(\S+):\w* +(\w) (\S+)$", listed, re.MULTILINE)
    homes = {name: path for path, kind, name in symbols if kind != "U"}
    return [(path, f"{homes[name]} for {name}") for path, kind, name in symbols if kind == "U" and name in homes]


def wrong_way(allowed, uses):
    return [f"{user} uses {used}" for user, used in uses if folder_of(used) not in allowed.get(folder_of(user), ())]


STANDARD = set(
    "assert ctype errno fenv float inttypes limits math setjmp stdalign stdarg stdatomic stdbool stddef stdint stdio"
    " stdlib string".split()
)
PORTABLE = re.compile(r"(goldenhour|cglm|draco|webp|simde|EGL|GLES\d|vulkan)/|stb_|\w+intrin\.h|arm_neon|wasm_simd128")
LIBRARIES = {"jansson", "libdeflate", "meshoptimizer", "png", "utf8proc", "xxhash"}

# Windows gives these paths and variables in a code page, lacks aligned_alloc, and sorts equal items another way.
UNPORTABLE = {"fopen", "freopen", "remove", "rename", "tmpfile", "getenv", "system", "aligned_alloc", "qsort", "rand"}


def system_headers(text):
    names = re.findall(r"^\s*#\s*include\s*<(.*?\.h)>", text, re.MULTILINE)
    return [name for name in names if name[:-2] not in STANDARD | LIBRARIES and not PORTABLE.match(name)]


class SystemLayer(unittest.TestCase):
    def test_only_it_includes_a_system_s_headers(self):
        found = {path: names for path in sources() if (names := system_headers((ROOT / path).read_text()))}
        self.assertIn("unistd.h", found["base/os/posix/files.c"])
        self.assertEqual({path: names for path, names in found.items() if not path.startswith("base/os/")}, {})

    def test_only_it_makes_the_standard_calls_that_differ_between_systems(self):
        listed = output("nm", "--print-file-name", "--undefined-only", *output("make", "-s", "print-OBJECTS").split())
        used = [use for use in re.findall(r"^build/obj/(\S+): +U (\S+)$", listed, re.MULTILINE) if use[1] in UNPORTABLE]
        self.assertIn(("base/os/posix/system.o", "getenv"), used)
        self.assertEqual([use for use in used if not use[0].startswith("base/os/")], [])


class Arrows(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.allowed = read_table((ROOT / "docs/architecture.md").read_text())

    def test_the_table_has_exactly_the_folders_with_code(self):
        self.assertEqual(set(map(folder_of, sources())), set(self.allowed))

    def test_includes_follow_it(self):
        self.assertEqual(wrong_way(self.allowed, includes(sources())), [])

    def test_the_library_s_calls_follow_it(self):
        self.assertEqual(wrong_way(self.allowed, calls()), [])

    def test_the_renderer_and_the_verifier_link_without_scenes_clocks_or_weather(self):
        folders = "base|image|raster|ref/frame|ref/shade|golden/compare|golden/verify"
        objects = [
            name for name in output("make", "-s", "print-OBJECTS").split() if re.match(f"build/obj/({folders})/", name)
        ]
        with tempfile.TemporaryDirectory() as folder:
            words = ["tests/system/frame_alone.c", *objects, *output("make", "-s", "print-LIBS").split()]
            output("cc", "-Iinclude", "-o", f"{folder}/alone", *words)
            self.assertEqual(output(f"{folder}/alone"), "255\n")

    def test_the_same_uses_turned_round_are_refused(self):
        for uses in (includes(sources()), calls()):
            self.assertGreater(len(wrong_way(self.allowed, [(used, user) for user, used in uses])), 100)

    def test_the_table_cannot_hold_a_cycle(self):
        with self.assertRaisesRegex(ValueError, "only rows above"):
            read_table("| Folder | Job | May use |\n|---|---|---|\n| `a/` | | `b/` |\n| `b/` | | `a/` |\n")
